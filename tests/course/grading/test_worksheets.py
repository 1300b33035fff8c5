"""The platforms' own files come back with the marks in them, and otherwise as they were."""

import csv
import io
from math import nan

import pytest

from tests.course.grading.classes import MOODLE_HEADER, moodle_row
from treekit.course.grading.submissions import Submission
from treekit.course.grading.worksheet import Worksheet

MOODLE = (
    "\ufeff"
    + MOODLE_HEADER
    + moodle_row(11, "Student One", comment='- see me,\n""soon""')
    + moodle_row(12, "Student One", grade="40.00")
    + moodle_row(13, "Student_Three", grade="55.00")
)
CHINESE = (
    "识别码,全名,状态,成绩,最高分,最后修改（教师）,评语反馈\n参与者11,学生一,已提交,,20.00,-,好\n"
)
ANONYMOUS = 'Identifier,Status,Grade,"Maximum Grade"\n"Participant 11",Submitted,,10.00\n'
CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Quiz (7),Lab 1 (789),Current Score
,,,,,,Manual Posting,
    Points Possible,,,,,5.00,20.00,(read only)
"One, Student",11,007,student001,A,4.00,,80.00
"Two, Student",12,008,student002,A,,EX,
"""


def sheet(text, folder, column=None):
    (folder / "in.csv").write_bytes(text.encode())
    return Worksheet(folder / "in.csv", column)


def changes(text, folder, shares, column=None, gap=","):
    replaced = sheet(text, folder, column).fill(shares, folder / "out.csv")
    texts = text, (folder / "out.csv").read_bytes().decode()
    before, after = (csv.reader(io.StringIO(each, newline=""), delimiter=gap) for each in texts)
    rows = enumerate(zip(before, after, strict=True))
    cells = {(n, at): ab for n, pair in rows for at, ab in enumerate(zip(*pair, strict=True))}
    return {place: new for place, (old, new) in cells.items() if new != old}, replaced


def test_moodle_gets_marks_on_its_own_scale_and_keeps_its_comments(tmp_path):
    changed, replaced = changes(MOODLE, tmp_path, {"11": 5 / 7, "12": 0, "13": nan})
    assert changed == {(1, 4): "71.43", (2, 4): "0.00"} and replaced == [
        "Student One (12) had 40.00"
    ]


def test_a_chinese_worksheet(tmp_path):
    assert changes(CHINESE, tmp_path, {"11": 0.5}) == ({(1, 3): "10.00"}, [])


def test_another_language_needs_the_column(tmp_path):
    german = "ID;Name;Bewertung;Bestwertung\nTeilnehmer/in11;Student One;;7,50\n"
    with pytest.raises(ValueError, match="--column.*Bewertung"):
        sheet(german, tmp_path)
    assert changes(german, tmp_path, {"11": 1}, "Bewertung", ";")[0] == {(1, 2): "7.50"}


@pytest.mark.parametrize("column", ["Lab 1", "Lab 1 (789)"])
def test_canvas_keeps_its_other_columns_and_an_excused_student(column, tmp_path):
    assert changes(CANVAS, tmp_path, {"11": 0.5, "12": 1}, column) == ({(3, 6): "10.00"}, [])


def test_a_name_is_never_a_formula(tmp_path):
    text = MOODLE_HEADER + moodle_row(11, "=1+1")
    assert changes(text, tmp_path, {})[0] == {(1, 1): "'=1+1"}


@pytest.mark.parametrize(
    "text, who, number",
    [
        (MOODLE, ("Moodle", "Student One", "12"), "12"),
        (MOODLE, ("Moodle", "Student Three", "13"), "13"),
        (MOODLE, ("Moodle", "Group A", "12"), ""),  # a group's id is not a participant's number
        (MOODLE, ("Moodle", "Student One", "99"), ""),
        (MOODLE, ("Canvas", "Student One", "11"), ""),
        (MOODLE, ("", "S13"), "13"),
        (MOODLE, ("", "Student One"), ""),  # there are two
        (ANONYMOUS, ("Moodle", "Participant", "11"), "11"),
        (CANVAS, ("Canvas", "onestudent", "11"), "11"),
        (CANVAS, ("", "student002"), "12"),
    ],
)
def test_a_mark_goes_to_the_right_row_or_to_none(text, who, number, tmp_path):
    column = "Lab 1" if text is CANVAS else None
    assert sheet(text, tmp_path, column).number_of(Submission(*who)) == number


@pytest.mark.parametrize(
    "text, message",
    [
        ("", "not a CSV file as Moodle or Canvas"),
        ("name,mark\ns1,3\n", "not a CSV file as Moodle or Canvas"),
        (CANVAS, r"--column.*Lab 1 \(789\)"),
        (MOODLE_HEADER + moodle_row(11, "Student One", maximum="Pass"), "in points"),
    ],
)
def test_a_file_that_cannot_be_filled_is_refused(text, message, tmp_path):
    with pytest.raises(ValueError, match=message):
        sheet(text, tmp_path)
