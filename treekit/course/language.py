"""The language that the course speaks. Each has a gettext catalogue in ``translations``."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from treekit.course.files import course_folder
from treekit.words import TRANSLATIONS
from treekit.words import _ as _

ENGLISH = "en"
_spoken = ENGLISH


def use_language(language: str) -> None:
    """Choose the language of the checks' advice, the solutions and the folds.

    A notebook from ``treekit init --language zh`` does this in its first cell.

    Parameters
    ----------
    language
        "en" for English, or "zh" for Simplified Chinese.

    Examples
    --------
    >>> use_language("en")
    """
    global _spoken
    if language not in languages():
        raise ValueError(f"The language must be one of {languages()}, but it is {language!r}.")
    _spoken = language
    TRANSLATIONS.clear()
    TRANSLATIONS.update(catalogue(language))


def spoken() -> str:
    return _spoken


@contextmanager
def speaking(language: str) -> Iterator[None]:
    before = _spoken
    use_language(language)
    try:
        yield
    finally:
        use_language(before)


def languages() -> list[str]:
    folders = course_folder("notebooks").glob("translations/*/")
    return [ENGLISH, *sorted(folder.name for folder in folders)]


@cache
def catalogue(language: str) -> dict[str, str]:
    """Each English text that has a current translation, and that translation."""
    if language == ENGLISH:
        return {}
    import polib

    files = sorted(course_folder("notebooks").glob(f"translations/{language}/*.po"))
    entries = (entry for file in files for entry in polib.pofile(str(file)).translated_entries())
    return {entry.msgid: entry.msgstr for entry in entries}
