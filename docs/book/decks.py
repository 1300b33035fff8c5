"""The slides: the lessons' decks, and the lecture that is cut from them."""

import re
from pathlib import Path

from treekit.course.language import _


def split_deck(text: str) -> tuple[str, list[str]]:
    """A deck's title, and its slides."""
    heading, *slides = re.split(r"(?m)^(?=## )", text)
    return heading.removeprefix("# ").strip(), slides


def lecture_minutes(slide: str) -> int:
    """A slide is in the lecture if its heading ends as in ``{lecture=2}``, for two minutes."""
    marked = re.match(r".*\blecture=(\d+)", slide)
    return int(marked[1]) if marked else 0


def stage_slides(folder: Path) -> None:
    """Write each deck in the folder as a Quarto document, and list them in its index.md."""
    files = sorted(folder.glob("[0-9]*.md"))
    decks = {path.stem: split_deck(path.read_text(encoding="utf-8")) for path in files}
    lecture: list[str] = []
    clock = 0
    for title, slides in decks.values():
        if any(map(lecture_minutes, slides)):
            lecture.append(f"# {title}\n\n")
        for slide in filter(lecture_minutes, slides):
            start, clock = clock, clock + lecture_minutes(slide)
            timing = _("Minute {start} to {end}.", start=start, end=clock)
            lecture.append(slide.replace("::: notes\n", f"::: notes\n{timing}\n\n"))

    header = (folder / "format.yml").read_text(encoding="utf-8")
    decks = {"lecture": (_("From one question to a forest"), lecture)} | decks
    timed, rows = _("The {minutes}-minute lecture", minutes=clock), []
    for name, (title, slides) in decks.items():
        text = f'---\ntitle: "{title}"\n{header}---\n\n' + "".join(slides)
        (folder / f"{name}.qmd").write_text(text, encoding="utf-8")
        about = f"**{timed}**" if name == "lecture" else title
        rows.append(f"| {about} | [HTML]({name}.qmd) | [PowerPoint]({name}.pptx) |\n")
    listing = (folder / "index.md").read_text(encoding="utf-8") + "".join(rows)
    (folder / "index.md").write_text(listing, encoding="utf-8")
