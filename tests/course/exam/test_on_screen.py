"""Practice and Moodle's bank must give the marks that the printed key gives."""

import json
import re
from html import escape
from itertools import islice
from xml.etree import ElementTree

import pytest

from treekit.course.cli import main
from treekit.course.exam.papers import KINDS, UNDERSTANDING, versions
from treekit.course.exam.practice import practice

# A strict part of the grammar that Moodle's importer reads.
GAP = re.compile(r"\{([1-9]\d*):(?:NUMERICAL:=(-?[\d.]+):([\d.]+)|MULTICHOICE:([=~\w]+))\}")


def as_list(answer):
    return answer if isinstance(answer, list) else [answer]


def assert_fair(exact, answer, tolerance):
    """Rounding to three places passes, either way at a half. The next thousandth does not."""
    for nudge in (-1e-9, 1e-9):
        assert abs(round(float(exact) + nudge, 3) - answer) <= tolerance
    assert all(abs(float(exact) + slip - answer) > tolerance for slip in (-0.001, 0.001))


@pytest.mark.parametrize("lesson", range(25))
def test_every_lesson_has_practice_with_new_numbers_that_agrees_with_the_key(lesson):
    questions = json.loads(json.dumps(practice(f"{lesson:02}", 20, 5)))
    assert len({q["question"] for q in questions}) == len(questions) == 20
    streams = {name: versions(kind, 5) for name, kind in KINDS.items() if kind.lesson == lesson}
    assert [q["kind"] for q in questions[: len(streams)]] == list(streams)
    for question in questions:
        key = next(streams[question["kind"]])
        for part, answer in zip(question["parts"], key.parts.values(), strict=True):
            for box, exact in zip(part["boxes"], as_list(answer), strict=True):
                if "choices" in box:
                    right = UNDERSTANDING.get(question["kind"], {"right": exact})["right"]
                    assert box["choices"][box["answer"]] == part["solution"] == escape(right)
                else:
                    assert_fair(exact, box["answer"], box["tolerance"])


@pytest.fixture(scope="module")
def bank(tmp_path_factory):
    folder = tmp_path_factory.mktemp("moodle") / "R&D 第1周"
    options = "--format moodle --lessons 0-24 --questions 99 --papers 8 --seed 6"
    main(["exam", str(folder), *options.split()])
    assert [path.name for path in folder.iterdir()] == ["moodle.xml"]
    categories = {}
    for question in ElementTree.parse(folder / "moodle.xml").getroot():
        if question.get("type") == "category":
            path = question.findtext("category/text")
            inside = categories[re.fullmatch(r"\$course\$/top/R&D 第1周/\d\d (\w+)", path)[1]] = []
        else:
            inside.append(question)
    assert list(categories) == list(KINDS)
    return categories


def test_moodle_has_a_version_for_each_paper_and_weighs_its_parts_equally(bank):
    for name in KINDS.keys() - UNDERSTANDING.keys():
        for question, key in zip(bank[name], islice(versions(KINDS[name], 6), 8), strict=True):
            text = question.findtext("questiontext[@format='html']/text")
            assert question.get("type") == "cloze" and "never fractions" in text
            assert "{" not in GAP.sub("", text)
            assert all(escape(s) in question.findtext("generalfeedback/text") for s in key.working)
            parts = [gaps for line in text.split("<p>") if (gaps := GAP.findall(line))]
            assert len({sum(int(gap[0]) for gap in gaps) for gaps in parts}) == 1
            for gaps, answer in zip(parts, key.parts.values(), strict=True):
                for (_, number, margin, letters), exact in zip(gaps, as_list(answer), strict=True):
                    if letters:
                        assert re.findall(r"=(\w)", letters) == [exact] and "~" in letters
                    else:
                        assert_fair(exact, float(number), float(margin))


def test_moodle_shuffles_the_choices_and_rewards_only_the_right_one(bank):
    for name, entry in UNDERSTANDING.items():
        (question,) = bank[name]
        assert question.get("type") == "multichoice"
        assert question.findtext("shuffleanswers") == "true"
        marks = {a.findtext("text"): a.get("fraction") for a in question.iter("answer")}
        assert marks == {escape(entry["right"]): "100"} | {escape(w): "0" for w in entry["wrong"]}
