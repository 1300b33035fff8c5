import re
import shlex

import pytest

from treekit.course.cli import main
from treekit.course.exam.papers import LESSON_OF, choose_kinds, deal_papers


def exam(folder, options=""):
    main(["exam", str(folder), *shlex.split(options)])
    files = sorted(folder.rglob("*.html"))
    return {path.relative_to(folder).as_posix(): path.read_text("utf-8") for path in files}


def test_a_drawn_seed_is_only_in_the_key_and_makes_the_same_papers_again(tmp_path, capsys):
    first = exam(tmp_path / "first", "--papers 3 --lessons 1-5,9,20")
    assert list(first) == ["key.html", *(f"papers/{name}.html" for name in (1, 2, 3, "all"))]
    options, seed = re.search(r"treekit exam DIR (.* --seed (\d+))", first["key.html"]).groups()
    assert seed not in capsys.readouterr().out
    assert [name for name, text in first.items() if seed in text] == ["key.html"]
    assert exam(tmp_path / "again", options) == first
    assert exam(tmp_path / "other", "--papers 3 --lessons 1-5,9,20") != first


def test_papers_differ_and_hold_no_working(tmp_path):
    files = exam(tmp_path, "--seed 4")
    papers = deal_papers(choose_kinds(range(25), 10, 4), 30, 4)
    assert len({repr(paper) for paper in papers}) == 30
    for number, questions in enumerate(papers, 1):
        text = files[f"papers/{number:02}.html"]
        assert text.count("<section>") == 10
        for line in (question.working[0].replace(">", "&gt;") for question in questions):
            assert line in files["key.html"] and line not in text


def test_only_the_chosen_lessons_are_asked_about(tmp_path, capsys):
    key = exam(tmp_path, "--papers 1 --lessons '01, 20-21' --seed 0")["key.html"]
    assert re.findall(r"See lesson (\d+)", key) == ["01", "01", "20", "21"]
    assert "no more kinds" in capsys.readouterr().out


def test_a_large_year_outlasts_every_kinds_numbers_and_keeps_the_first_papers():
    kinds = [kind for kind, lesson in LESSON_OF.items() if lesson in (1, 7)]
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
        ("--lessons 24", "only lessons 1 to 23"),
    ],
)
def test_a_bad_option_is_named_and_nothing_is_written(options, message, tmp_path, capsys):
    with pytest.raises(SystemExit):
        exam(tmp_path / "exam", options)
    assert message in capsys.readouterr().err and not (tmp_path / "exam").exists()
