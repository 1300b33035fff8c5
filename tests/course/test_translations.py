"""The Chinese course: its catalogues, and what a student gets from them."""

import json
import os
import re
import subprocess
import sys
from unittest.mock import patch

import polib
import pytest

import treekit as tk
from tests.course.translations import faults
from treekit.course import catalogues
from treekit.course.cli import main
from treekit.course.language import catalogue, languages, speaking
from treekit.course.notebooks import read_notebook, source_of, write_notebook
from treekit.course.translation import translated_markdown, translation_note

TEXTS = catalogues.texts_by_catalogue()
CHINESE = re.compile(r"[\u4e00-\u9fff]")
MY_GINI = """def my_gini(labels):
    return np.mean(labels != np.array(labels)[:, None])"""


@pytest.mark.parametrize("language", languages()[1:])
@pytest.mark.parametrize("name", TEXTS)
def test_every_text_is_translated_and_keeps_its_code_numbers_and_links(language, name):
    known = catalogue(language)
    missing = [text for text in TEXTS[name] if text not in known]
    assert missing == [], f"Run: python -m treekit.course.catalogues {language}"
    assert {text: found for text in TEXTS[name] if (found := faults(text, known[text]))} == {}


def test_no_sentence_is_only_copied_from_the_english():
    sentences = (text for texts in TEXTS.values() for text in texts if text.count(" the ") > 1)
    assert [text for text in sentences if not CHINESE.search(catalogue("zh")[text])] == []


@pytest.mark.parametrize(
    ("english", "wrong"),
    [
        ("It is 0.48.", "它是 0.84。"),
        ("Call `gini`.", "调用 `基尼`。"),
        ("So $p^2$.", "所以 $p$。"),
        ("See [it](a.ipynb).", "见[它](b.ipynb)。"),
        ("## Trees", "树"),
        ("Look at {name}.", "看看{名字}。"),
        ("**Why.** So.", "**原因。**所以。"),
    ],
)
def test_a_changed_number_name_formula_link_or_mark_is_noticed(english, wrong):
    assert faults(english, wrong)
    assert not faults(english, english)


def test_only_the_words_of_a_page_are_translated():
    page = (
        "## Title\n\nOne line,\nand more.\n\n- first\n- second\n\n```python\nsome code\n\nmore\n```"
        "\n\n$$\\text{cost} = 1$$\n\n| Name | `code` |\n| --- | --- |\n| left | 0.5 |\n\n"
        "<details><summary>Why?</summary>\n\nBecause.\n\n</details>\n\n"
        "| Term | Meaning |\n| --- | --- |\n| leaf | an end |"
    )
    kept = re.findall("[a-z]{2,}", translated_markdown(page, str.upper))
    assert kept == [
        *["python", "some", "code", "more", "text", "cost", "code"],
        *["details", "summary", "summary", "details", "erm", "leaf"],
    ]


def test_changed_english_is_listed_and_shown_and_its_old_translation_is_kept(tmp_path):
    def update(*texts):
        with patch.object(catalogues, "texts_by_catalogue", lambda: {"page": list(texts)}):
            return catalogues.update(tmp_path)

    assert update("A tree.") == {"page": ["A tree."]}
    file = polib.pofile(str(tmp_path / "page.po"))
    file[0].msgstr = "一棵树。"
    file.save()
    assert update("A tree.") == {}
    assert update("A tall tree.") == {"page": ["A tall tree."]}
    assert update("A tree.") == {}
    with speaking("zh"):
        assert translated_markdown("A tree that nobody wrote of.") == "A tree that nobody wrote of."


@pytest.fixture(scope="module")
def folders(tmp_path_factory):
    found = {language: tmp_path_factory.mktemp(language) for language in ("en", "zh")}
    for language, folder in found.items():
        main(["init", str(folder), "--language", language])
    return found


def test_both_languages_have_the_same_code_outputs_and_folds(folders):
    names = [path.relative_to(folders["en"]) for path in folders["en"].rglob("*.ipynb")]
    assert len(names) > 50
    with speaking("zh"):
        note = translation_note()
    assert note in source_of(read_notebook(folders["zh"] / "start_here.ipynb")["cells"][0])
    for name in names:
        english, chinese = (read_notebook(folder / name)["cells"] for folder in folders.values())
        assert CHINESE.search(source_of(chinese[0])), name
        code = [source_of(cell) for cell in chinese if cell["cell_type"] == "code"]
        assert any('tk.use_language("zh")' in source for source in code), name
        for ours, theirs in zip(english, chinese, strict=True):
            source = source_of(theirs).replace('\n\ntk.use_language("zh")', "")
            if ours["cell_type"] == "code":
                assert source == source_of(ours)
                a, b = (json.dumps(cell["outputs"]) for cell in (ours, theirs))
                assert re.findall(r"<details.|base64,\S{40}", a) == re.findall(
                    r"<details.|base64,\S{40}", b
                )
                assert "Show the result" not in b
            else:
                shape = r"(?m)</?details.*?>|</?summary>|^```.*|^#+ |^\||\n\n"
                source = source.removesuffix(f"\n\n{note}")
                assert re.findall(shape, source) == re.findall(shape, source_of(ours)), name


def test_a_student_changes_language_and_keeps_their_work(tmp_path, monkeypatch, capsys):
    main(["init", str(tmp_path)])
    path = tmp_path / "exercises" / "01_gini.ipynb"
    notebook = read_notebook(path)
    next(cell for cell in notebook["cells"] if "def my_gini" in source_of(cell))["source"] = MY_GINI
    write_notebook(notebook, path)
    work = path.read_bytes()
    main(["init", str(tmp_path), "--language", "zh"])
    main(["init", str(tmp_path)])  # the folder remembers
    assert path.read_bytes() == work
    assert CHINESE.search((tmp_path / "exercises" / "02_splitrule_naive.ipynb").read_text("utf-8"))
    monkeypatch.chdir(tmp_path / "exercises")
    capsys.readouterr()
    tk.progress()
    assert "Next" not in capsys.readouterr().out
    with speaking("zh"):
        assert tk.bring("my_gini").__module__ == "01_gini"
    main(["init", str(tmp_path), "--language", "en"])
    assert not CHINESE.search((tmp_path / "01_gini.ipynb").read_text("utf-8"))


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("basket_gini", ...),
        ("basket_gini", 0.38),
        ("basket_gini", "much"),
        ("gini", lambda labels: 1 - tk.gini(labels)),
        ("gini", tk.gini),
        ("blind_spot", [[2, 0], [4, 4]]),
        ("bootstrap", lambda n, rng: rng.permutation(n)),
        ("bootstrap", lambda n, rng: rng.integers(n + 1, size=n)),
        ("leaking_columns", {"weekday"}),
    ],
)
def test_the_advice_is_chinese(name, answer):
    with speaking("zh"), pytest.raises(AssertionError) as failure:
        tk.check(name, answer)
    lines = [line for line in str(failure.value).splitlines() if not line.startswith("    ")]
    assert all(CHINESE.search(line) for line in lines)
    assert not re.search(r"[a-z]+ [a-z]+ [a-z]+", "\n".join(lines))


@pytest.mark.slow
@pytest.mark.parametrize("encoding", ["gbk", "cp1252"])
def test_it_works_on_a_console_that_is_not_utf_8(folders, encoding):
    program = (
        "import sys, treekit as tk; from treekit.course.cli import main;"
        "main(['init', sys.argv[1]]); main(['progress', sys.argv[1]]); tk.use_language('zh');"
        "tk.check('basket_gini', 0.62); tk.bring('my_gini'); tk.solution('gini')"
    )
    environment = os.environ | {"PYTHONIOENCODING": encoding}
    command = [sys.executable, "-c", program, folders["zh"]]
    printed = subprocess.check_output(command, env=environment).decode(encoding)
    assert "def my_gini" in printed
    assert ("basket_gini: 正确" in printed) == (encoding == "gbk")


def test_no_translated_text_links_to_a_heading_whose_anchor_changes_with_its_language():
    link = re.compile(r"\]\((?:[^)]*\.ipynb)?#")
    assert [text for texts in TEXTS.values() for text in texts if link.search(text)] == []
