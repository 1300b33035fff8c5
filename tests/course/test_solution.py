import re

import pytest
from IPython.core.formatters import DisplayFormatter

import treekit as tk
from treekit.course.masters import masters, role_of
from treekit.course.notebooks import REGION, source_of


@pytest.fixture
def shown(monkeypatch):
    pages = []
    monkeypatch.setattr("IPython.display.display", pages.append)

    def show(name):
        assert tk.solution(name) is None
        return DisplayFormatter().format(pages.pop())[0]

    return show


@pytest.mark.parametrize("lesson", masters())
def test_every_exercise_has_its_answer_and_why_it_works(lesson, shown):
    for name, exercise in masters()[lesson].exercises.items():
        page = shown(name)
        answer = REGION.search(source_of(exercise.answer))[2]
        lines = [line.split("# blank:")[0].rstrip() for line in answer.splitlines()]
        reasons = [source_of(cell)[-40:] for cell in exercise.cells if role_of(cell) == "worked"]
        assert reasons and all(text in page["text/markdown"] for text in lines + reasons), name
        assert not re.search("SOLUTION|# blank|tk.checks", page["text/markdown"])
        assert "base64" not in page["text/plain"]


def test_it_shows_one_exercise_and_writes_nothing(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    tk.solution("gini")
    said = capsys.readouterr().out
    assert "def my_gini" in said and "Worked solution" in said and "def my_split_imp" not in said
    assert not any(tmp_path.iterdir())


def test_a_wrong_name_gets_a_suggestion():
    with pytest.raises(AssertionError, match="Did you mean 'gini'"):
        tk.solution("my_gini")
    with pytest.raises(AssertionError, match="in quotes"):
        tk.solution(tk.gini)
