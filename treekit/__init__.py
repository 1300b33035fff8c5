"""Decision trees, bagging and random forests, built from scratch in NumPy."""

import ast as _ast
from importlib import import_module as _import
from pathlib import Path as _Path

# Each public name is imported when it is first used, so that pandas, scikit-learn and matplotlib
# load only if something needs them. __init__.pyi lists the names and their modules.
_HOMES = {
    alias.name: statement.module
    for statement in _ast.parse(_Path(__file__).with_suffix(".pyi").read_bytes()).body
    if isinstance(statement, _ast.ImportFrom)
    for alias in statement.names
}
__all__ = sorted(_HOMES)


def __getattr__(name: str) -> object:
    if name == "__version__":
        return _import("importlib.metadata").version("treekit")
    if name == "algorithms":  # for help(tk.algorithms.engine)
        _import("treekit.algorithms.engine")
        return globals()[name]
    if name not in _HOMES:
        raise AttributeError(f"module 'treekit' has no attribute {name!r}")
    return getattr(__import__(str(_HOMES[name]), fromlist=[name]), name)


def __dir__() -> list[str]:
    return __all__
