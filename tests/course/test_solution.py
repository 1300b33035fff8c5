import pytest
from IPython.core.formatters import DisplayFormatter

import treekit as tk
from treekit.course.masters import exercises_of, masters
from treekit.course.notebooks import REGION, is_worked, source_of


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
    for name, exercise in exercises_of(lesson).items():
        page = shown(name)
        answers = [code for cell in exercise.cells for _, code in REGION.findall(source_of(cell))]
        reasons = [source_of(cell)[-40:] for cell in exercise.cells if is_worked(cell)]
        assert answers and reasons
        assert all(text.rstrip() in page["text/markdown"] for text in answers + reasons), name
        assert "SOLUTION" not in page["text/markdown"] and "base64" not in page["text/plain"]


def test_it_shows_one_exercise_and_writes_nothing(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    tk.solution("gini")
    said = capsys.readouterr().out
    assert "def my_gini" in said and "Why it works" in said and "def my_split_imp" not in said
    assert not any(tmp_path.iterdir())


def test_a_wrong_name_gets_a_suggestion():
    with pytest.raises(AssertionError, match="Did you mean 'gini'"):
        tk.solution("my_gini")
    with pytest.raises(AssertionError, match="in quotes"):
        tk.solution(tk.gini)
