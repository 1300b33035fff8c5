"""Bring a language's gettext catalogues up to date, and list the text that is not translated."""

import argparse
import ast
import re
from collections.abc import Iterator
from pathlib import Path

import polib

from treekit.course.carry import parse_cell
from treekit.course.console import say
from treekit.course.exam.papers import UNDERSTANDING
from treekit.course.files import PACKAGE, course_folder
from treekit.course.loading import template_of
from treekit.course.masters import masters, role_of
from treekit.course.notebooks import read_notebook, source_of
from treekit.course.translation import PAGES, has_words, translated, translated_markdown

SENTENCE = re.compile(r"\S \S.*[.?]\Z", re.S)
FIELD = re.compile(r"\{[a-z]+\}")
WITH_TABLES = ("init.py", "progress.py", "thread.py")  # these keep some of their texts in a dict
HEADER = "Model-translated. To correct it, see docs/translating.md."


def texts_by_catalogue() -> dict[str, list[str]]:
    """Every text to translate, in reading order. A text goes in the first catalogue that has it."""
    notebooks, root = course_folder("notebooks"), PACKAGE.parent
    exam = sorted(PACKAGE.glob("course/exam/*.py"))
    code = sorted({*PACKAGE.rglob("*.py"), *root.glob("docs/book/*.py")} - set(exam))
    sources = {"treekit": code, "exam": exam}
    for master in masters().values():
        stem = master.path.stem
        deck = root.glob(f"docs/slides/{stem}.md")
        sources[stem] = [notebooks / master.path.name, master.path, *deck]
    sources |= {path.stem: [path] for path in sorted(notebooks.glob("textbooks/*.ipynb"))}
    sources["pages"] = [*sorted(notebooks.glob("[!0-9]*.ipynb")), *(root / page for page in PAGES)]
    home: dict[str, str] = {}
    for name, paths in sources.items():
        texts = [text for path in paths for text in _texts_of(path)]
        for entry in UNDERSTANDING.values() if name == "exam" else ():
            texts += [entry["question"], entry["right"], *entry["wrong"], entry["why"]]
        home |= {text: name for text in texts if text not in home and has_words(text)}
    return {name: [text for text in home if home[text] == name] for name in sources}


def _texts_of(path: Path) -> list[str]:
    texts: list[str] = []

    def note(text: str) -> str:
        texts.append(text)
        return text

    if path.suffix == ".md":
        translated_markdown(path.read_text("utf-8"), note)
    elif path.suffix == ".ipynb":
        notebook = read_notebook(path)
        translated(notebook, note)
        for cell in filter(lambda cell: role_of(cell) == "declaration", notebook["cells"]):
            for statement in parse_cell(source_of(cell), str(path)):
                texts += _texts_in(statement, SENTENCE, f_strings=True)
    else:
        unmarked = FIELD if path.name in WITH_TABLES else None
        is_checker = path.parent.name == "checks"
        texts += _texts_in(ast.parse(path.read_bytes()), SENTENCE if is_checker else unmarked)
    return texts


def _texts_in(node: ast.AST, unmarked: re.Pattern | None, f_strings: bool = False) -> Iterator[str]:
    """What is given to ``_``, and other strings that match a pattern. They get there later."""
    match node:
        case ast.Call(func=ast.Name("_"), args=[ast.Constant(str() as text), *_]):
            yield text
        case ast.Constant(str() as text) if unmarked and unmarked.search(text):
            yield text
        case ast.JoinedStr() if f_strings:
            yield template_of(node)[0]
            return
        case ast.JoinedStr() | ast.Expr(ast.Constant()) | ast.Raise() if not f_strings:
            unmarked = None  # a piece of a sentence, a docstring, or an error for a programmer
        case ast.Expr(ast.Constant()) | ast.Raise():
            return
    for child in ast.iter_child_nodes(node):
        yield from _texts_in(child, unmarked, f_strings)


def update(folder: Path) -> dict[str, list[str]]:
    """Write a language's catalogues afresh. Return the texts that each one lacks.

    If its English has changed, a translation stays as a comment until none is missing.
    """
    folder.mkdir(parents=True, exist_ok=True)
    old = {path.stem: polib.pofile(str(path)) for path in folder.glob("*.po")}
    known = {entry.msgid: entry for catalogue in old.values() for entry in catalogue}
    wanted, missing = texts_by_catalogue(), {}
    in_use = {text for texts in wanted.values() for text in texts}
    for name, texts in wanted.items():
        new = polib.POFile(wrapwidth=0)
        new.header = old[name].header if name in old else HEADER
        new.metadata = {"Language": folder.name, "Content-Type": "text/plain; charset=UTF-8"}
        for text in texts:
            new.append(known.get(text) or polib.POEntry(msgid=text))
            new[-1].obsolete = False
        if lacking := [entry.msgid for entry in new if not entry.translated()]:
            missing[name] = lacking
            for entry in (e for e in old.get(name, []) if e.msgid not in in_use and e.msgstr):
                entry.obsolete = True
                new.append(entry)
        new.save(str(folder / f"{name}.po"), newline="\n")
    return missing


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser("python -m treekit.course.catalogues", description=__doc__)
    parser.add_argument("language", help="its code, such as zh. A new code starts a new language.")
    language = parser.parse_args(arguments).language
    missing = update(course_folder("notebooks") / "translations" / language)
    for name, texts in missing.items():
        say("\n".join(f"{name}.po: {text[:90]!r}" for text in texts))
    say(f"{sum(map(len, missing.values()))} texts have no translation, and stay in English.")


if __name__ == "__main__":
    main()
