import io
import shutil
import sys
from contextlib import closing

import nbformat
import pytest
from nbformat.sign import NotebookNotary

from tests.course.students import RELEASED, Work, code_cell
from tests.notebooks.course import NOTEBOOKS, broken_links
from treekit.course import cli, exercises, files, init
from treekit.course.masters import masters
from treekit.course.notebooks import read_notebook

LESSON, EXERCISES, GLOSSARY = "01_gini.ipynb", "exercises/01_gini.ipynb", "glossary.md"


def files_in(folder):
    return sorted(p.relative_to(folder).as_posix() for p in folder.rglob("[!.]*") if p.is_file())


def run_and_save(path):
    """What JupyterLab changes when every cell is run with Shift+Enter."""
    work = Work(read_notebook(path))
    for cell in work.cells:
        cell["metadata"]["trusted"] = True
        if cell["cell_type"] == "code":
            cell["execution_count"] = 99
            cell["outputs"] = [{"output_type": "stream", "name": "stdout", "text": "mine"}]
    work.cells.append(code_cell(""))
    work.notebook["metadata"]["language_info"]["version"] = "3.13.1"
    work.save(path)


def type_in(path):
    if path.suffix == ".md":
        path.write_bytes(path.read_bytes() + b"A note")
    else:
        work = Work(read_notebook(path))
        work.cells.append(code_cell("# A note"))
        work.save(path)


def is_trusted(path):
    notary = NotebookNotary()
    with closing(notary.store):
        return notary.check_signature(nbformat.read(path, as_version=4))


@pytest.fixture(autouse=True)
def own_jupyter(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path_factory.mktemp("jupyter")))


@pytest.fixture
def clone(tmp_path, monkeypatch):
    """A small course that a test can change, as a new version would."""
    source = tmp_path / "package" / "notebooks"
    (source / "solutions").mkdir(parents=True)
    for name in LESSON, GLOSSARY, f"solutions/{LESSON}":
        shutil.copy(NOTEBOOKS / name, source / name)
    monkeypatch.setattr(files, "PACKAGE", source.parent)
    # In place of the cached masters, and with no next lesson to link to.
    for module in init, exercises:
        monkeypatch.setattr(module, "masters", masters.__wrapped__)
    return source


def new_version(clone):
    for name in LESSON, GLOSSARY, f"solutions/{LESSON}":
        type_in(clone / name)


@pytest.fixture
def course(clone, tmp_path):
    cli.main(["init", str(tmp_path / "course")])
    return tmp_path / "course"


@pytest.mark.parametrize(
    "options, folders", [([], ["exercises"]), (["--solutions"], ["exercises", "solutions"])]
)
def test_it_copies_a_course_whose_links_work(tmp_path, options, folders, capsys):
    target = tmp_path / "new" / "my 课程"
    cli.main(["init", str(target), *options])
    top = [path.name for path in NOTEBOOKS.glob("[!.]*") if path.is_file()]
    inside = [f"{folder}/{m.path.name}" for folder in folders for m in masters().values()]
    inside += [f"textbooks/{path.name}" for path in NOTEBOOKS.glob("textbooks/*.ipynb")]
    assert files_in(target) == sorted(top + inside) and GLOSSARY in top
    for name in files_in(target):
        if not name.startswith("solutions/"):  # these gain nbgrader's metadata
            assert (target / name).read_bytes() == (NOTEBOOKS / name).read_bytes()
        assert broken_links(target / name) == [], name
    assert f'jupyter lab "{target / "start_here.ipynb"}"' in capsys.readouterr().out


def test_textbook_guides_are_copied_and_translations_are_not(clone, tmp_path):
    for name in "textbooks/book.ipynb", "translations/zh/01.po", "translations/01.ipynb":
        (clone / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(NOTEBOOKS / "start_here.ipynb", clone / name)
    cli.main(["init", str(tmp_path / "new")])
    assert files_in(tmp_path / "new") == [LESSON, EXERCISES, GLOSSARY, "textbooks/book.ipynb"]
    assert is_trusted(tmp_path / "new/textbooks/book.ipynb")


def test_it_trusts_its_own_lessons_and_nobody_elses_outputs(clone, course, capsys):
    assert is_trusted(course / LESSON)
    run_and_save(course / LESSON)  # the same text, so it counts as up to date
    shutil.copy(course / LESSON, clone / "02_from_a_friend.ipynb")
    cli.main(["init", str(course)])
    assert "3 up to date" in capsys.readouterr().out
    assert not is_trusted(course / LESSON) and not is_trusted(course / "02_from_a_friend.ipynb")


def test_the_course_is_copied_where_jupyter_cannot_keep_signatures(
    clone, tmp_path, monkeypatch, capsys
):
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(clone / GLOSSARY / "under a file"))
    cli.main(["init", str(tmp_path / "new")])
    said = capsys.readouterr().out
    assert "3 copied" in said and "Sliders move only after" in said and "jupyter lab" in said


def test_unchanged_files_are_updated_also_after_a_run_and_again_later(clone, course, capsys):
    for _ in range(2):
        run_and_save(course / LESSON)
        run_and_save(course / EXERCISES)
        new_version(clone)
        cli.main(["init", str(course)])
        assert "3 updated." in capsys.readouterr().out
        for name, content in init.course_files(course, False).items():
            assert (course / name).read_bytes() == content


def test_a_lesson_with_no_new_version_keeps_its_outputs(course, capsys):
    run_and_save(course / LESSON)
    cli.main(["init", str(course)])
    assert b'"mine"' in (course / LESSON).read_bytes() and "3 up to date" in capsys.readouterr().out


@pytest.mark.parametrize("name", [LESSON, EXERCISES, GLOSSARY])
@pytest.mark.parametrize("edit", [type_in, lambda path: path.write_bytes(b"half a fi")])
def test_a_changed_file_is_kept_and_listed_however_often_it_is_run(
    name, edit, clone, course, capsys
):
    edit(course / name)
    mine = (course / name).read_bytes()
    for path in clone / LESSON, clone / GLOSSARY, clone / "solutions" / LESSON:
        path.write_bytes(path.read_bytes().replace(b"gini", b"Gini"))
    for _ in range(2):
        cli.main(["init", str(course)])
        said = capsys.readouterr().out
        assert (course / name).read_bytes() == mine
        assert "1 kept" in said and f"  {(course / name).relative_to(course)}\n" in said


def test_a_missing_file_is_restored_and_solutions_are_updated_if_they_are_there(clone, course):
    cli.main(["init", str(course), "--solutions"])
    (course / LESSON).unlink()
    new_version(clone)
    cli.main(["init", str(course)])
    for name in LESSON, f"solutions/{LESSON}":
        assert b"# A note" in (course / name).read_bytes()


def test_without_its_record_it_keeps_what_it_cannot_vouch_for(clone, course):
    type_in(course / GLOSSARY)
    mine = (course / GLOSSARY).read_bytes()
    (course / init.RECORD).write_bytes(b"{")
    cli.main(["init", str(course)])
    assert (course / GLOSSARY).read_bytes() == mine


@pytest.mark.parametrize("edit, updated", [(run_and_save, True), (type_in, False)])
@pytest.mark.parametrize("release", ["", "_second"])
def test_a_folder_made_by_a_release_is_updated(release, edit, updated, clone, tmp_path):
    handed_out = read_notebook(RELEASED / f"untouched_01_gini{release}.json")
    path = Work(handed_out).save(tmp_path / EXERCISES)
    if release:  # the first left no record
        shutil.copy(RELEASED / "record_second.json", tmp_path / init.RECORD)
    edit(path)
    before = path.read_bytes()
    new_version(clone)
    cli.main(["init", str(tmp_path)])
    assert path.read_bytes() == (
        init.course_files(tmp_path, False)[EXERCISES] if updated else before
    )


def test_a_clone_does_not_hand_out_its_owners_answers(clone, tmp_path):
    shutil.copytree(clone / "solutions", clone / "exercises")
    cli.main(["init", str(tmp_path / "class")])
    assert b"SOLUTION" not in (tmp_path / "class" / EXERCISES).read_bytes()


def test_a_file_in_place_of_the_folder_gets_a_message(clone, tmp_path):
    (tmp_path / "notes").write_bytes(b"mine")
    with pytest.raises(SystemExit, match="cannot write to .*notes.*Name a folder"):
        cli.main(["init", str(tmp_path / "notes")])
    assert (tmp_path / "notes").read_bytes() == b"mine"


def test_a_console_that_lacks_the_folders_letters_is_no_obstacle(clone, tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), encoding="cp1252"))
    cli.main(["init", str(tmp_path / "课程")])
    assert b"3 copied" in sys.stdout.buffer.getvalue()
