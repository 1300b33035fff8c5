"""The three forms of a master's answer: the stub, the last hint and the answer in full."""

import ast
import re
import textwrap

from treekit.course.language import _
from treekit.course.masters import Exercise, MasterError
from treekit.course.notebooks import REGION, source_of

BLANK = "____"
# A line of code and its blanks, which stand at its end or on the line above.
MARKED = re.compile(r"^(?: *# blank: (.+)\n(.*)|(.*?\S) +# blank: (.+))$", re.M)
NEW_NAMES = re.compile(r" *(\w+(, \w+)* = |for .+? in )|")  # these are never blanked


def stub(exercise: Exercise) -> str:
    """The answer's cell as a student gets it. It runs, so that it is the check that speaks."""

    def replace(region: re.Match[str]) -> str:
        indent, solution = region.groups()
        if indent:
            return f"{indent}# YOUR CODE HERE\n{indent}raise NotImplementedError"
        try:
            statements = ast.parse(solution).body
        except SyntaxError as error:
            raise MasterError(exercise.master, exercise.answer, f"{error}.") from None
        match statements:
            case [*working, ast.Assign(targets=[ast.Name(id=name)])]:
                is_program = any(isinstance(step, ast.For | ast.FunctionDef) for step in working)
                return "# YOUR CODE HERE\n" * is_program + f"{name} = ...  # YOUR ANSWER HERE"
        problem = (
            "a solution must be inside a function, below its `def` line, "
            "or end with `name = answer`."
        )
        raise MasterError(exercise.master, exercise.answer, problem)

    return REGION.sub(replace, source_of(exercise.answer))


def in_full(exercise: Exercise) -> str:
    """The answer's cell without its markers."""
    code = REGION.sub(lambda region: region[2].rstrip(), source_of(exercise.answer))
    return MARKED.sub(lambda line: line[2] or line[3], code)


def with_blanks(exercise: Exercise) -> tuple[str, list[str]]:
    """The solution with a blank for each marked piece, and what fills the blanks, in order."""
    fillings: list[str] = []

    def blank_line(marked: re.Match[str]) -> str:
        line, pieces = marked[2] or marked[3], (marked[1] or marked[4]).split(";")
        pieces = sorted((piece.strip() for piece in pieces), key=len, reverse=True)
        anywhere = re.compile("|".join(map(_whole, pieces)))
        start = next(NEW_NAMES.finditer(line)).end()
        found = anywhere.findall(line[start:])
        if missing := set(pieces) - set(found):
            problem = f"the blank `{missing.pop()}` is not a piece of the line `{line.strip()}`."
            raise MasterError(exercise.master, exercise.answer, problem)
        fillings.extend(found)
        return line[:start] + anywhere.sub(BLANK, line[start:])

    regions = REGION.findall(source_of(exercise.answer))
    code = "\n".join(textwrap.dedent(solution).strip("\n") for _indent, solution in regions)
    return MARKED.sub(blank_line, code), fillings


def last_hint(exercise: Exercise) -> str:
    """The fold that holds the answer with blanks, or "" if the answer has none marked."""
    code, fillings = with_blanks(exercise)
    summary = _("Last hint: fill in the blanks")
    fold = f"<details>\n<summary>{summary}</summary>\n\n```python\n{code}\n```\n\n</details>"
    return fold if fillings else ""


def _whole(piece: str) -> str:
    """A pattern for a piece of code that is not part of a longer name, number or quoted word."""
    before = r"(?<![\w.])" if piece[:1].isdigit() else r"""(?<![\w"'])"""
    after = r"""(?![\w"']|\.\d)"""
    return before * piece[:1].isalnum() + re.escape(piece) + after * piece[-1:].isalnum()
