"""One student is one submission, however the download is laid out."""

import json
import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.course.grading.classes import GINI, lay_out, zipped
from tests.course.students import Work
from treekit.course.grading import submissions

ONE, TWO = (json.dumps(Work.released(stem).notebook) for stem in ("01_gini", "02_splitrule_naive"))
STEMS = {"01": "01_gini", "02": "02_splitrule_naive"}
WHEN = "attempt_2026-03-02-10-15-00"
# Two students, of whom the first has two notebooks and a module.
LAYOUTS = {
    "Moodle 4": (
        "Student One_11_assignsubmission_file/{}",
        "Student One_12_assignsubmission_file/{}",
        ["Student One_11", "Student One_12"],
        ["Student One_11_assignsubmission_onlinetext/onlinetext.html"],
    ),
    "Moodle 3": (
        "学生一_11_assignsubmission_file_/{}",
        "学生二_12_assignsubmission_file_/{}",
        ["学生一_11", "学生二_12"],
        [],
    ),
    "Moodle, flat": (
        "Student One_11_assignsubmission_file_{}",
        "Student Two_12_assignsubmission_file_{}",
        ["Student One_11", "Student Two_12"],
        ["Student Two_12_assignsubmission_onlinetext_onlinetext.html"],
    ),
    "Canvas": (
        "onestudent_LATE_11_456_{}",
        "twostudent_12_457_{}",
        ["onestudent_11", "twostudent_12"],
        ["twostudent_12_text.html"],
    ),
    "Canvas, anonymous": (
        "LATE_anon_aB3x9_456_{}",
        "anon_zQ7k2_457_{}",
        ["anon_aB3x9", "anon_zQ7k2"],
        [],
    ),
    "Blackboard": (
        f"Lab_1_a_student_{WHEN}_{{}}",
        f"Lab_1_b_student_{WHEN}_{{}}",
        ["a_student", "b_student"],
        [f"Lab_1_a_student_{WHEN}.txt"],
    ),
    "folders": ("s1/course/exercises/{}", "s2/{}", ["s1", "s2"], ["list.csv", "s1/Thumbs.db"]),
}


def find(folder, files, as_zip=False):
    download = folder / ("lab.zip" if as_zip else "lab")
    download.write_bytes(zipped(files)) if as_zip else lay_out(download, files)
    (folder / "scratch").mkdir()
    found = submissions.find_submissions(
        download, folder / "scratch", lambda saved: STEMS.get(saved.lesson, "")
    )
    return {each.student: each for each in found}


def lessons(submission):
    return sorted(saved.lesson for saved in submission.notebooks.values())


@pytest.mark.parametrize("as_zip", [False, True])
@pytest.mark.parametrize("around", ["", "Lab 1/", "downloads/Lab 1/"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_one_student_is_one_submission(layout, around, as_zip, tmp_path):
    first, second, students, extras = LAYOUTS[layout]
    files = {first.format(GINI): ONE, first.format("b.IPYNB"): TWO, first.format("mine.py"): ""}
    files[second.format("work.zip")] = zipped({f"work/{GINI}": ONE, f"__MACOSX/._{GINI}": ""})
    files |= dict.fromkeys([*extras, "desktop.ini", ".DS_Store"], "")
    found = find(tmp_path, {around + name: files[name] for name in files}, as_zip)
    assert list(found) == students
    assert [lessons(each) for each in found.values()] == [["01", "02"], ["01"]]
    place = next(iter(found[students[0]].notebooks))
    assert (*place[:-1], "mine.py") in found[students[0]].files


@pytest.mark.parametrize(
    "files, expected",
    [
        ({f"s1/{GINI}": ONE, "s1/2.ipynb": TWO}, {"s1": ["01", "02"]}),
        ({f"s1_{GINI}": ONE, "s1_02_splitrule_naive.ipynb": TWO}, {"s1": ["01", "02"]}),
        ({"s1.ipynb": ONE, "s2.ipynb.txt": ONE}, {"s1": ["01"], "s2": ["01"]}),
        ({"s1.zip": zipped({f"a\\{GINI}": ONE}), "s2.rar": ""}, {"s1": ["01"], "s2": []}),
        ({"all.zip": zipped({f"s1/{GINI}": ONE, f"s2/{GINI}": ONE})}, {"s1": ["01"], "s2": ["01"]}),
        (
            {
                "s1/hw_1_2_a.ipynb": ONE,
                "s2/hw_1_2_a.ipynb": ONE,
                f"s2/.ipynb_checkpoints/{GINI}": ONE,
            },
            {"s1": ["01"], "s2": ["01"]},
        ),
        (
            {"hw_1_2026001_a.ipynb": ONE, "hw_1_2026002_a.ipynb": ONE},
            {"hw_1_2026001_a": ["01"], "hw_1_2026002_a": ["01"]},
        ),
    ],
)
def test_folders_made_by_hand(files, expected, tmp_path):
    assert {name: lessons(each) for name, each in find(tmp_path, files).items()} == expected


@settings(max_examples=25, derandomize=True, deadline=None)
@given(
    st.lists(st.text("ab 1-'é李.", min_size=1, max_size=6), min_size=1, max_size=4), st.booleans()
)
def test_any_names_in_a_moodle_download_keep_their_numbers(names, flat):
    end = "_" if flat else "/"
    files = {f"x{name}_{n}_assignsubmission_file{end}{GINI}": ONE for n, name in enumerate(names)}
    with tempfile.TemporaryDirectory() as folder:
        found = find(Path(folder), files, as_zip=True).values()
    assert {int(each.id): each.name[1:] for each in found} == dict(enumerate(names))


def test_a_zip_writes_only_inside_its_folder(tmp_path):
    outside = {"../../out.txt": "", str(tmp_path / "absolute.txt"): "", "..\\..\\back.txt": ""}
    find(tmp_path, outside | {"s1/work.zip": zipped(outside), f"s1/{GINI}": ONE}, as_zip=True)
    written = [path.relative_to(tmp_path).parts for path in tmp_path.rglob("*.txt")]
    assert len(written) == 6 and all(len(parts) > 2 and parts[0] == "scratch" for parts in written)


def test_a_zip_past_the_limit_is_refused_before_it_is_unpacked(tmp_path, monkeypatch):
    monkeypatch.setattr(submissions, "DOWNLOAD_LIMIT", (1, 10))
    with pytest.raises(ValueError, match="more than 1 MB"):
        find(tmp_path, {"s1/zeros": bytes(2_000_000)}, as_zip=True)
    assert not any(path.is_file() for path in (tmp_path / "scratch").rglob("*"))


def test_a_students_zip_past_the_limit_stays_packed(tmp_path, monkeypatch):
    monkeypatch.setattr(submissions, "STUDENT_LIMIT", (1, 10))
    found = find(tmp_path, {"s1/a.zip": zipped({"zeros": bytes(2_000_000)}), f"s2/{GINI}": ONE})
    assert [path.name for path in found["s1"].files.values()] == ["a.zip"]


def test_a_link_is_not_followed(tmp_path):
    lay_out(tmp_path, {"private.txt": "", f"lab/s1/{GINI}": ONE})
    try:
        (tmp_path / "lab/s1/link.txt").symlink_to(tmp_path / "private.txt")
    except OSError:
        pytest.skip("this account cannot make links")
    assert [place[-1] for place in find(tmp_path, {})["s1"].files] == [GINI]
