"""The slides: a deck for each core lesson, and the lecture that is cut from them."""

import re
from pathlib import Path

from docs.book.figures import with_figures

LECTURE = "From one question to a forest"


def split_deck(text: str) -> tuple[str, list[str]]:
    """A deck's title, and its slides."""
    heading, *slides = re.split(r"(?m)^(?=## )", text)
    return heading.removeprefix("# ").strip(), slides


def lecture_minutes(slide: str) -> int:
    """A slide is in the lecture if its heading ends as in ``{lecture=2}``, for two minutes."""
    marked = re.match(r".*\blecture=(\d+)", slide)
    return int(marked[1]) if marked else 0


def stage_slides(source: Path, lessons: Path, folder: Path) -> None:
    """Write every deck, and the page that lists them, as Quarto documents."""
    folder.mkdir(parents=True)
    files = sorted(source.glob("[0-9]*.md"))
    decks = {path.stem: split_deck(path.read_text(encoding="utf-8")) for path in files}
    lecture: list[str] = []
    clock = 0
    for title, slides in decks.values():
        lecture.append(f"# {title}\n\n")
        for slide in filter(lecture_minutes, slides):
            timing = (
                f"::: notes\nMinute {clock} to {(clock := clock + lecture_minutes(slide))}.\n\n"
            )
            lecture.append(slide.replace("::: notes\n", timing))

    header = (source / "format.yml").read_text(encoding="utf-8")
    rows = []
    for name, (title, slides) in ({"lecture": (LECTURE, lecture)} | decks).items():
        body = with_figures("".join(slides), lessons, folder)
        text = f'---\ntitle: "{title}"\n{header}---\n\n{body}'
        (folder / f"{name}.qmd").write_text(text, encoding="utf-8")
        about = f"**The {clock}-minute lecture**" if name == "lecture" else title
        rows.append(f"| {about} | [HTML]({name}.qmd) | [PowerPoint]({name}.pptx) |\n")
    listing = (source / "index.md").read_text(encoding="utf-8") + "".join(rows)
    (folder / "index.md").write_text(listing, encoding="utf-8")
