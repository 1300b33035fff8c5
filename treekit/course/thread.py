"""Carry a student's own functions from one exercise notebook of Part I to the next."""

import ast
import io
import linecache
import re
from collections.abc import Callable
from contextlib import redirect_stdout, suppress
from pathlib import Path
from typing import Any, NamedTuple

from treekit.algorithms.plain import core
from treekit.columns.parameters import check_choice
from treekit.course.checks import check
from treekit.course.checks.feedback import CheckFailed, NotAttempted
from treekit.course.notebooks import read_notebook, source_of


class Step(NamedTuple):
    """Where a function is written, the check that it must pass, and what stands in for it."""

    notebook: str
    check: str
    spare: Callable[..., Any]


# In course order: a function may call those above it.
STEPS = {
    "my_gini": Step("01_gini", "gini", core.gini),
    "my_split_impurity": Step("01_gini", "split_impurity", core.split_impurity),
    "my_cut_score": Step("02_splitrule_naive", "cut_score", core.cut_score),
    "my_splitrule": Step("02_splitrule_naive", "splitrule", core.splitrule),
    "my_left_counts": Step("03_splitrule_cumulative", "left_counts", core.left_counts),
    "my_fast_splitrule": Step("03_splitrule_cumulative", "fast_splitrule", core.splitrule),
    "my_choose_split": Step("03_splitrule_cumulative", "choose_split", core.choose_split),
    "my_partition": Step("04_tree_table", "partition", core.partition),
    "my_build_tree": Step("04_tree_table", "build_tree", core.build_tree),
    "my_predict": Step("04_tree_table", "predict", core.predict),
    "my_bootstrap": Step("06_bagging", "bootstrap", core.bootstrap),
    "my_bagging": Step("06_bagging", "bagging", core.bagging),
    "my_vote": Step("06_bagging", "ensemble_vote", core.vote),
    "my_random_chooser": Step("07_random_forest", "random_chooser", core.random_chooser),
}


def bring(*names: str) -> Any:
    """Fetch functions that you wrote in earlier exercises, or treekit's for a step you skipped.

    This reads the saved exercise notebooks in the current folder. It runs their imports, function
    definitions and simple constants such as ``TINY = 1e-12``, and nothing else. A function that
    is missing or fails its check gives way to treekit's spare, also where a later function of
    yours calls it. One line is printed for each name, to say whose function you have.

    Parameters
    ----------
    *names
        Function names as the exercises give them, such as "my_gini".

    Returns
    -------
    function, or tuple of functions
        One for each name.

    Examples
    --------
    >>> my_gini = bring("my_gini")
    my_gini: treekit's spare, because 01_gini.ipynb is not in this folder.
    >>> my_gini(["a", "b"])
    0.5
    """
    for name in names or [""]:
        check_choice("Each name", name, STEPS)
    functions: dict[str, Any] = {}
    notes = {}
    namespaces: dict[Path, dict[str, Any]] = {}
    for name, step in STEPS.items():
        path = Path(f"{step.notebook}.ipynb")
        if not path.is_file():
            fault = f"{path} is not in this folder"
        else:
            if path not in namespaces:
                namespaces[path] = definitions(path, functions)
            fault = find_fault(namespaces[path].get(name, ...), step, path)
            if fault:
                namespaces[path][name] = step.spare
        functions[name] = step.spare if fault else namespaces[path][name]
        notes[name] = f"treekit's spare, because {fault}" if fault else f"yours, from {path}"
        if functions.keys() >= set(names):
            break
    for name in names:
        print(f"{name}: {notes[name]}.")
    return functions[names[0]] if len(names) == 1 else tuple(functions[name] for name in names)


def find_fault(function: Any, step: Step, path: Path) -> str:
    """Why the student's function cannot be used, or '' if it can."""
    try:
        with redirect_stdout(io.StringIO()):
            check(step.check, function)
    except NotAttempted:
        return f"the saved {path} has no attempt at it"
    except CheckFailed:
        return f"the one saved in {path} does not pass its check when only its definitions are run"
    return ""


def definitions(path: Path, earlier: dict[str, Any]) -> dict[str, Any]:
    """Run a notebook's definitions from top to bottom, in a namespace with the earlier steps."""
    from IPython.core.inputtransformer2 import TransformerManager  # too slow for `import treekit`

    namespace = {"__name__": path.stem, **earlier}
    code = [source_of(cell) for cell in read_notebook(path)["cells"] if cell["cell_type"] == "code"]
    for number, source in enumerate(code, 1):
        source = re.sub(r"\A\s*%%(time|capture)\b.*", "", source)
        source, place = TransformerManager().transform_cell(source), f"{path}, code cell {number}"
        linecache.cache[place] = (len(source), None, source.splitlines(True), place)  # tracebacks
        # A half-written cell must not cost the student the rest of the notebook.
        with suppress(SyntaxError):
            for statement in filter(is_definition, ast.parse(source).body):
                with suppress(Exception):
                    exec(compile(ast.Module([statement], []), place, "exec"), namespace)
    return namespace


def is_definition(statement: ast.stmt) -> bool:
    """Whether a statement gives something a name, without starting one of the notebook's jobs."""
    if isinstance(statement, ast.Assign):
        calls = any(
            isinstance(part, ast.Call) and ast.unparse(part) not in ("dict()", "list()", "set()")
            for part in ast.walk(statement.value)
        )
        names = all(isinstance(target, ast.Name) for target in statement.targets)
        return names and (isinstance(statement.value, ast.Lambda) or not calls)
    return isinstance(statement, ast.Import | ast.ImportFrom | ast.FunctionDef | ast.ClassDef)
