"""Find whose files are whose in a download. Zip files are unpacked into a scratch folder."""

import os
import re
import zipfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import mkdtemp

from treekit.course.saved import Saved, open_saved

Place = tuple[str, ...]  # the parts of a path, in which a zip file counts as a folder

DOWNLOAD_LIMIT = 5000, 200_000  # megabytes and files, once unpacked
STUDENT_LIMIT = 200, 10_000
MOODLE = re.compile(r"(?P<name>.*?)_(?P<id>\d*)_?assignsubmission_[a-z]+_?(?P<file>.*)")
CANVAS = re.compile(
    r"(?:LATE_)?(?P<name>.*?)_(?:LATE_)?(?P<id>[1-9]\d*|(?<=anon_)[^\W_]+)_"
    r"(?:[1-9]\d*_|(?=(?:text|link)\.html$))(?P<file>.+)"
)
BLACKBOARD = re.compile(r"(?P<name>.+)_attempt_(?P<time>\d{4}(?:-\d\d){5})_?(?P<file>.*)")
CLUTTER = re.compile(r"\..*|__MACOSX|__pycache__|desktop\.ini|Thumbs\.db", re.I)
ARCHIVE = re.compile(r"\.(zip|rar|7z|tar|tgz|tar\.gz)$", re.I)


@dataclass
class Submission:
    """What one student handed in. ``platform`` is '' for a folder that was made by hand."""

    platform: str
    name: str
    id: str = ""
    files: dict[Place, Path] = field(default_factory=dict)
    notebooks: dict[Place, Saved] = field(default_factory=dict)

    @property
    def student(self) -> str:
        return f"{self.name}_{self.id}".strip("_. ") or "unnamed"


def find_submissions(
    download: Path, scratch: Path, set_as: Callable[[Saved], str]
) -> list[Submission]:
    """One submission for each student. ``set_as`` names the notebook that a file answers, or ''."""
    if download.is_file():
        download = _unpack(download, scratch, *DOWNLOAD_LIMIT)
    found = dict(_walk(download, (), scratch))
    # A browser may save a notebook as name.ipynb.txt or name.json.
    notebooks = {
        place: open_saved(path)
        for place, path in found.items()
        if re.search(r"\.ipynb|\.json$", place[-1], re.I) and path.is_file()
    }
    answers = {place: name for place, saved in notebooks.items() if (name := set_as(saved))}
    around = _folder_around(answers)
    # Files named like hw_1_2026001_x.ipynb look like one Canvas student's, but they are a class.
    ids = [m["id"] for place in answers if (m := CANVAS.fullmatch(place[len(around)]))]
    canvas = len(set(ids)) > 1 or len(ids) <= len(set(answers.values()))
    students: dict[str, Submission] = {}
    for place, path in found.items():
        if owned := _owner(place, around, canvas, path.is_dir(), answers.get(place, "")):
            owner, own_place = owned
            owner = students.setdefault(owner.student, owner)
            if path.is_file():
                owner.files[own_place] = path
            if place in answers or (place in notebooks and ".ipynb" in place[-1].lower()):
                owner.notebooks[own_place] = notebooks[place]
    # Blackboard puts the assignment's title before each user name, and both may hold a _.
    titled = [each for each in students.values() if each.platform == "Blackboard"]
    title = os.path.commonprefix([each.name for each in titled]).rpartition("_")[0]
    for each in titled:
        each.name = each.name.removeprefix(f"{title}_")
    return sorted(students.values(), key=lambda each: each.student.casefold())


def _walk(folder: Path, above: Place, scratch: Path) -> Iterator[tuple[Place, Path]]:
    """Every file and folder. A link is left out, since it could lead to the teacher's files."""
    for path in sorted(folder.iterdir()):
        if CLUTTER.fullmatch(path.name) or path.is_symlink():
            continue
        inside, is_nested = path, any(map(ARCHIVE.search, above))
        if path.suffix.lower() == ".zip" and not is_nested:
            with suppress(ValueError):  # it stays packed, and the student's row says so
                inside = _unpack(path, scratch, *STUDENT_LIMIT)
        yield (*above, path.name), inside
        if inside.is_dir():
            yield from _walk(inside, (*above, path.name), scratch)


def _unpack(path: Path, scratch: Path, megabytes: int, files: int) -> Path:
    """zipfile keeps each member inside the folder, and within the size that it declares."""
    folder = Path(mkdtemp(dir=scratch))
    try:
        with zipfile.ZipFile(path) as archive:
            members = archive.infolist()
            if len(members) > files or sum(each.file_size for each in members) > megabytes * 1e6:
                raise ValueError(f"it holds more than {megabytes} MB or {files} files")
            for member in members:
                member.filename = member.filename.replace("\\", "/")  # as PowerShell writes it
                archive.extract(member, folder)
    except Exception as error:  # each way of packing has errors of its own
        raise ValueError(f"cannot unpack {path.name}: {error}.") from None
    return folder


def _folder_around(answers: dict[Place, str]) -> Place:
    """The folder that holds all the work, if several of its entries answer the same notebook."""
    common = tuple(os.path.commonprefix([place[:-1] for place in answers]))
    entries = {(place[len(common)], name) for place, name in answers.items()}
    return common if len(entries) > len(set(answers.values())) else ()


def _owner(
    place: Place, around: Place, canvas: bool, is_folder: bool, answers: str
) -> tuple[Submission, Place] | None:
    """Whose a file or folder is, and its place among that student's own."""
    for depth, part in enumerate(place, 1):
        if found := MOODLE.fullmatch(part):
            own = filter(None, (found["file"], *place[depth:]))
            return Submission("Moodle", found["name"], found["id"]), tuple(own)
        if found := BLACKBOARD.fullmatch(part):
            own_place = found["time"], found["file"], *place[depth:]
            return Submission("Blackboard", found["name"]), own_place
    if place[: len(around)] != around or place == around:
        return None
    entry, *inside = place[len(around) :]
    if canvas and (found := CANVAS.fullmatch(entry)):
        return Submission("Canvas", found["name"], found["id"]), (found["file"], *inside)
    if inside or is_folder or ARCHIVE.search(entry):
        return Submission("", ARCHIVE.sub("", entry)), (entry, *inside)
    name = re.sub(r"\.(ipynb.*|json)$", "", entry, flags=re.I)
    owner = Submission("", name.replace(answers, "").strip("_- ") or name)
    return (owner, (entry,)) if answers or ".ipynb" in entry.lower() else None
