"""Put Markdown and notebooks into the spoken language, one paragraph at a time."""

import re
from collections.abc import Callable

from treekit.course.language import ENGLISH, _, spoken
from treekit.course.notebooks import Cell, Notebook, source_of

# What all languages share is tried first. Then comes the text, a piece at a time.
PIECE = re.compile(
    r"""
      ^[ ]*```.*?^[ ]*```[ ]*$                  # fenced code
    | ^\$\$[^$]*\$\$$                           # a formula on lines of its own
    | ^<!--.*?-->$
    | ^:::[^\n]*$                               # the ends of a block in a slide
    | ^(?:</?details[^>\n]*>)
    | <summary>(?P<summary>[^\n]*?)</summary>
    | ^(?P<row>\|[^\n]*)$
    | ^(?P<paragraph>[ ]*\S[^\n]*               # with the lines that begin nothing new
        (?:\n(?![ ]*(?:$|```|[-*][ ]|\d+\.[ ]|\||:::|</?details))[^\n]*)*)
    """,
    re.M | re.S | re.X,
)
SHARED = re.compile(r"`[^`\n]*`|\$\$[^$]*\$\$|\$[^$\n]*\$|\]\([^)\s]*\)|<[^>\n]*>")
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
        if found["row"]:
            return re.sub(r"(?<=\| )(?:\\\||[^|])+?(?= \|)", lambda cell: words(cell[0]), found[0])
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
        return cell | {"source": source.splitlines(keepends=True), "metadata": metadata}

    return notebook | {"cells": [cell_of(cell) for cell in notebook["cells"]]}
