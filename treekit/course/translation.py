"""Put Markdown and notebooks into the spoken language, one paragraph at a time."""

import html
import json
import re
from collections.abc import Callable

from treekit.course.language import ENGLISH, _, spoken
from treekit.course.notebooks import Cell, Notebook, source_of

# The pages that are translated, beside the notebooks and the lessons' slides.
PAGES = (
    "notebooks/glossary.md",
    "docs/book/index.md",
    "docs/install.md",
    "docs/exercises.md",
    "docs/final_project.md",
    "docs/slides/index.md",
)
# What all languages share is tried first. Then comes the text, a piece at a time.
PIECE = re.compile(
    r"""
      ^[ ]*```.*?^[ ]*```[ ]*$                  # fenced code
    | ^\$\$[^$]*\$\$$                           # a formula on lines of its own
    | ^<!--.*?-->$
    | ^:::[^\n]*$                               # the ends of a block in a slide
    | ^(?:</?details[^>\n]*>)
    | <summary>(?P<summary>[^\n]*?)</summary>
    | ^(?P<table>\|[^\n]*(?:\n\|[^\n]*)*)
    | ^(?P<paragraph>[ ]*\S[^\n]*               # with the lines that begin nothing new
        (?:\n(?![ ]*(?:$|```|[-*][ ]|\d+\.[ ]|\||:::|</?details))[^\n]*)*)
    """,
    re.M | re.S | re.X,
)
SHARED = re.compile(r"`[^`\n]*`|\$\$[^$]*\$\$|\$[^$\n]*\$|\]\([^)\s]*\)|<[^>\n]*>")
TABLE_CELL = r"(?:\\\||[^|\n])+?(?= \|)"
CONTROLS = (
    "Show the result",
    "(To move the slider, choose Run All Cells in the Run menu.)",
    "Double-click the picture to enlarge it.",
)
FIRST_IMPORT = re.compile(r"^import treekit as tk$", re.M)


def has_words(text: str) -> bool:
    """Whether a text has anything to translate, beside code, formulas, links and numbers."""
    return bool(re.search(r"[A-Za-z]{2}", SHARED.sub("", text)))


def translated_markdown(text: str, translate: Callable[[str], str] = _) -> str:
    """Translate each paragraph, heading, list item, cell of a table and summary of a fold."""

    def words(text: str) -> str:
        return translate(text) if has_words(text) else text

    def piece(found: re.Match[str]) -> str:
        if found["summary"]:
            return f"<summary>{words(found['summary'])}</summary>"
        if found["table"]:  # a glossary keeps its English terms
            start = r"(?<= \| )" if found[0].startswith("| Term |") else r"(?<=\| )"
            return re.sub(start + TABLE_CELL, lambda cell: words(cell[0]), found[0])
        return words(found[0]) if found["paragraph"] else found[0]

    return PIECE.sub(piece, text)


def translated(notebook: Notebook, translate: Callable[[str], str] = _) -> Notebook:
    """A notebook with its text translated, and a line that tells treekit its language."""

    def cell_of(cell: Cell) -> Cell:
        source, metadata = source_of(cell), dict(cell["metadata"])
        if cell["cell_type"] == "markdown":
            source = translated_markdown(source, translate)
        elif spoken() != ENGLISH:
            source = FIRST_IMPORT.sub(rf'\g<0>\n\ntk.use_language("{spoken()}")', source)
        if alt := metadata.get("alt"):
            metadata["alt"] = translate(alt) if isinstance(alt, str) else [*map(translate, alt)]
        if "outputs" in cell and spoken() != ENGLISH:
            cell = cell | {"outputs": _with_translated_controls(cell["outputs"])}
        return cell | {"source": source.splitlines(keepends=True), "metadata": metadata}

    return notebook | {"cells": [cell_of(cell) for cell in notebook["cells"]]}


def translation_note() -> str:
    """What the first page of a translation says about itself, or "" in English."""
    note = _(
        "This text is model-translated from English. Code, outputs and figures stay in English. "
        "To correct a sentence, search for it in treekit's `notebooks/translations` folder."
    )
    return f"> {note}" * (spoken() != ENGLISH)


def _with_translated_controls(outputs: list[dict]) -> list[dict]:
    """Saved outputs are shared, but for the words on a fold or a slider."""
    text = json.dumps(outputs)
    for words in CONTROLS:
        text = text.replace(words, json.dumps(html.escape(_(words)))[1:-1])
    return json.loads(text)
