"""Show a lesson's part of the core in a notebook."""

import inspect
import re

from treekit.algorithms.plain import core
from treekit.columns.parameters import check_choice


class Listing(str):
    """Source code, which a notebook shows in colour."""

    def __repr__(self) -> str:
        return str(self)

    def _repr_markdown_(self) -> str:
        return f"```python\n{self}\n```"


def show_core(lesson: int | None = None) -> Listing:
    """The source code that ``build_tree`` and ``bagging`` run. End a cell with it to read it.

    Parameters
    ----------
    lesson
        A number from 1 to 7, for the part that this lesson builds. By default, the whole file.

    Examples
    --------
    >>> show_core(6).splitlines()[0]
    '# Lesson 06: bagging'
    """
    source = inspect.getsource(core)
    _, *parts = re.split(r"^(?=# Lesson )", source, flags=re.MULTILINE)
    check_choice("lesson", lesson, [*range(1, len(parts) + 1), None])
    return Listing((source if lesson is None else parts[int(lesson) - 1]).strip())
