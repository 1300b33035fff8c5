import io
import re
import shlex
from collections import Counter
from html import escape

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from treekit.course import language
from treekit.course.cli import main
from treekit.course.exam.papers import KINDS, choose_kinds, deal_papers


def exam(folder, options=""):
    main(["exam", str(folder), *shlex.split(options)])
    files = sorted(folder.rglob("*.html"))
    return {path.relative_to(folder).as_posix(): path.read_text("utf-8") for path in files}


def test_a_drawn_seed_is_only_in_the_key_and_makes_the_same_papers_again(tmp_path, capsys):
    first = exam(tmp_path / "first", "--papers 3 --lessons 1-5,9,20")
    assert list(first) == [
        "answers.html",
        "key.html",
        *(f"papers/{name}.html" for name in (1, 2, 3, "all")),
    ]
    options, seed = re.search(r"treekit exam DIR (.* --seed (\d+))", first["key.html"]).groups()
    assert seed not in capsys.readouterr().out
    assert [name for name, text in first.items() if seed in text] == ["key.html"]
    assert exam(tmp_path / "again", options) == first
    assert exam(tmp_path / "other", "--papers 3 --lessons 1-5,9,20") != first


def in_lessons(lessons):
    return [kind for kind in KINDS.values() if kind.lesson in lessons]


def test_papers_differ_and_hold_no_working(tmp_path):
    files = exam(tmp_path, "--seed 4")
    papers = deal_papers(choose_kinds(in_lessons(range(1, 25)), 10, 4), 30, 4)
    assert len({repr(paper) for paper in papers}) == 30
    for number, questions in enumerate(papers, 1):
        text = files[f"papers/{number:02}.html"]
        assert text.count("<section>") == 10 and "KEY" not in text
        for line in (escape(question.working[0]) for question in questions):
            assert line in files["key.html"] and line not in text


def test_only_the_chosen_lessons_are_asked_about(tmp_path, capsys):
    key = exam(tmp_path, "--papers 1 --lessons '02, 20-21' --seed 0")["key.html"]
    assert re.findall(r"See lesson (\d+)", key) == ["02"] * 2 + ["20"] * 3 + ["21"] * 2
    assert "no more kinds" in capsys.readouterr().out


@settings(derandomize=True, deadline=None)
@given(st.sets(st.integers(0, 24), min_size=1), st.integers(1, 70), st.integers())
def test_no_lesson_gets_ahead_of_one_that_still_has_kinds(lessons, n, seed):
    offered = in_lessons(lessons)
    chosen = choose_kinds(offered, n, seed)
    assert len(set(chosen)) == len(chosen) == min(n, len(offered))
    asked = Counter(kind.lesson for kind in chosen)
    for waiting in set(offered) - set(chosen):
        assert asked[waiting.lesson] >= max(asked.values()) - 1


def test_the_midterm_covers_the_core_and_is_mostly_calculation():
    for seed in range(50):
        chosen = choose_kinds(in_lessons(range(1, 9)), 10, seed)
        assert {kind.lesson for kind in chosen} == set(range(1, 9))
        assert sum(kind.has_numbers for kind in chosen) in (6, 7)


def test_the_lessons_left_out_are_named_with_the_cure(tmp_path, capsys):
    key = exam(tmp_path / "short", "--papers 1 --lessons 1-8 --questions 5")["key.html"]
    missed, cure = re.search(r"left out: (.*)\. (--\w+ \d+)", capsys.readouterr().out).groups()
    asked = re.findall(r"See lesson (\d+)", key)
    assert sorted(asked + missed.split(", ")) == [f"{n:02}" for n in range(1, 9)]
    exam(tmp_path / "long", f"--papers 1 --lessons 1-8 {cure}")
    assert "left out" not in capsys.readouterr().out


def test_listed_kinds_can_be_picked_in_any_order(tmp_path, capsys):
    main(["exam", "--list", "--lessons", "1-4"])
    listed = re.findall(r"^(\d\d) (\w+)", capsys.readouterr().out, re.M)[::-1]
    assert len(listed) == 11
    key = exam(tmp_path, f"--papers 1 --kinds {','.join(name for _, name in listed)}")["key.html"]
    assert re.findall(r"See lesson (\d+)", key) == [lesson for lesson, _ in listed]


def test_the_list_prints_on_a_gbk_console(monkeypatch):
    monkeypatch.setattr("sys.stdout", console := io.TextIOWrapper(io.BytesIO(), "gbk"))
    main(["exam", "--list"])
    assert b"what_variance_means" in console.buffer.getvalue()


def test_every_question_of_the_key_is_stamped_and_the_table_repeats_its_answers(tmp_path):
    files = exam(tmp_path, "--papers 3 --seed 1")
    stamps = re.findall(r"<section><p><small>(.*?)</small>", files["key.html"])
    assert stamps == [f"KEY to paper {n}" for n in (1, 2, 3) for _ in range(10)]
    answers = re.findall(r": <b>(.*?)</b>", files["key.html"])
    assert len(answers) > 30 and re.findall(r"<div>(.*?)</div>", files["answers.html"]) == answers


def test_a_catalogue_alone_translates_every_word_and_changes_no_answer(tmp_path, monkeypatch):
    def translate(text, /, **values):
        text = re.sub(r"({\w+})|[A-Za-z]{2,}", lambda m: m[1] or cipher(m[0]), text)
        return text.format(**values)

    def cipher(word):
        return "".join(chr(0x4E00 + ord(letter)) for letter in word)

    options = "--papers 2 --lessons 0-24 --questions 99 --seed 3"
    english = exam(tmp_path / "en", options)
    monkeypatch.setattr("treekit.course.exam.command.languages", lambda: ["en", "zh"])
    monkeypatch.setattr(language, "languages", lambda: ["en", "zh"])
    monkeypatch.setattr(language, "_", translate)
    for name, page in exam(tmp_path / "zh", f"{options} --language zh").items():
        assert '<html lang="zh">' in page
        text = re.sub(r"<(style|code)>.*?</\1>|<.*?>|&.*?;", " ", page, flags=re.S)
        assert set(re.findall("[A-Za-z]{2,}", text)) <= {"mask", "mean", "sum", "ln"}
        answers = r": <b>(.*?)</b>|<div>(.*?)</div>|<td>([−\d./ ]*)</td>"
        assert re.findall(answers, page) == re.findall(answers, english[name])
    assert language.spoken() == "en"


def test_a_large_year_outlasts_every_kinds_numbers_and_keeps_the_first_papers():
    kinds = [KINDS[name] for name in ("gini", "features_drawn", "largest_gini")]
    assert deal_papers(kinds, 400, 0)[:5] == deal_papers(kinds, 5, 0)


def test_nothing_is_overwritten(tmp_path):
    (tmp_path / "key.html").write_text("last year's")
    for target in (tmp_path, tmp_path / "key.html"):
        with pytest.raises(SystemExit, match="not an empty folder"):
            exam(target)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["last year's"]


@pytest.mark.parametrize(
    "options, message",
    [
        ("--papers 0", "from 1 to 1000"),
        ("--questions many", "from 1 to 1000"),
        ("--lessons 8-1", "'8-1' is not a lesson"),
        ("--lessons 1-99", "'1-99' is not a lesson"),
        ("--kinds gini,ginni", "'ginni' is not a kind"),
        ("--kinds gini --lessons 2", "not allowed with"),
        ("--language xx", "invalid choice"),
    ],
)
def test_a_bad_option_is_named_and_nothing_is_written(options, message, tmp_path, capsys):
    with pytest.raises(SystemExit):
        exam(tmp_path / "exam", options)
    assert message in capsys.readouterr().err and not (tmp_path / "exam").exists()
