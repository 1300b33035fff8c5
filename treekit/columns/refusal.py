"""An error that says what is wrong with a table, and then how to fix it."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any

# Up to this many different values are a plausible list of categories, whatever they look like.
FEW = 12


class Refusal(ValueError):
    """A fault and its fixes. Each fix is a sentence and a line of code, which may be empty."""

    def __init__(self, fault: str, fixes: dict[str, str] | None = None) -> None:
        self.fault, self.fixes = fault, fixes or {}
        lines = [f"{say}:\n    {code}" if code else f"{say}." for say, code in self.fixes.items()]
        super().__init__("\n".join([fault, *lines]))


@dataclass(frozen=True)
class Place:
    """Where some cells are: in the column ``label``, in an argument such as y, or both."""

    label: Hashable
    argument: str | None = None

    def __str__(self) -> str:
        if self.argument is None:
            return f"Column {self.label!r}"
        return self.argument + ("" if self.label is None else f" (column {self.label!r})")

    def line(self, expression: str) -> str:
        """The line that replaces the cells by an expression in which @ stands for them."""
        if self.argument is not None and self.label is None:
            return f"{self.argument} = {expression.replace('@', f'pd.Series({self.argument})', 1)}"
        column = f"df[{self.label!r}]"
        return f"{column} = {expression.replace('@', column, 1)}"

    def as_category(self) -> dict[str, str]:
        return {"If they really are different categories": self.line("@.astype('category')")}

    def keep_or_drop(self) -> dict[str, str]:
        drop = {"If it is an ID, or not needed": f"df = df.drop(columns=[{self.label!r}])"}
        return self.as_category() | ({} if self.argument else drop)


def read_with(when: str = "To fix it", **options: Any) -> dict[str, str]:
    """The fix that reads the file again. It has no code, since only the user knows the file."""
    written = ", ".join(f"{name}={value!r}" for name, value in options.items())
    return {f"{when}, read the file again with {written} in pd.read_csv": ""}


def examples(values: list[Any]) -> str:
    """The first three values, as a user would type them."""
    shown = (v[:50] + "…" if isinstance(v, str) and len(v) > 50 else v for v in values[:3])
    return ", ".join(map(repr, shown)) + ", ..." * (len(values) > 3)
