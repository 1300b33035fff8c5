"""Run a lesson's cells in this process, in any order, as a reader might."""

import ast
import configparser
import contextlib
import io
import re
from types import SimpleNamespace

import matplotlib.pyplot as plt
import numpy as np

from tests.notebooks.course import NOTEBOOKS, ROOT, cells, lesson
from treekit.course.notebooks import source_of
from treekit.pictures.slider import Slider

SETTING = re.compile(r"^(\w+) = .*?  # try: (.*)$", re.M)


def masked(text):
    """The text without its timings and addresses, by nbval's own rules."""
    rules = configparser.ConfigParser(interpolation=None)
    rules.read(ROOT / "tests" / "nbval_sanitize.cfg", encoding="utf-8")
    for name in rules.sections():
        text = re.sub(rules[name]["regex"], rules[name]["replace"], text)
    return text


def sources(name):
    return [source_of(cell) for cell in cells(lesson(name), "code")]


def settings(name):
    """Each (cell's position, setting, value) that a lesson invites the reader to try."""
    return [
        (position, setting, value)
        for position, source in enumerate(sources(name))
        for setting, values in SETTING.findall(source)
        for value in ast.literal_eval(f"[{values}]")
    ]


class Run:
    """A lesson after Run All. ``shown`` holds each cell's output, or outputs if it was repeated."""

    def __init__(self, name, repeats=1):
        self.sources = sources(name)
        self.namespace = {"__name__": "__main__", "display": lambda value: print(repr(value))}
        self.shown = [[self.run(source) for _ in range(repeats)] for source in self.sources]
        self.final = dict(self.namespace)
        self.names = SimpleNamespace(**self.final)

    def run(self, source):
        """What a cell shows: its prints, its last value, and the titles of its figures."""
        tree = ast.parse(source)
        last = tree.body.pop().value if tree.body and isinstance(tree.body[-1], ast.Expr) else None
        with contextlib.chdir(NOTEBOOKS), contextlib.redirect_stdout(io.StringIO()) as shown:
            exec(compile(tree, "<cell>", "exec"), self.namespace)
            value = last and eval(compile(ast.Expression(last), "<cell>", "eval"), self.namespace)
            if isinstance(value, Slider):
                value.draw(value.values[0]), value.draw(value.values[-1])
            print(repr(value))
            for figure in map(plt.figure, plt.get_fignums()):
                print(figure.get_suptitle(), [ax.get_title() for ax in figure.axes])
        plt.close("all")
        return masked(shown.getvalue())

    def numbers(self, code):
        """The decimal numbers that were shown by the one cell with this code, line by line."""
        (place,) = (place for place, source in enumerate(self.sources) if code in source)
        lines = [re.findall(r"-?\d+\.\d+", line) for line in self.shown[place][0].splitlines()]
        return np.array([line for line in lines if line], dtype=float)

    def changed(self, until=None, **values):
        """Run again from the first changed setting, up to the cell with the code ``until``.

        Returns the variables afterwards, and what each of those cells showed.
        """
        edited = list(self.sources)
        for setting, value in values.items():
            edited = [re.sub(rf"(?m)^{setting} = .*", f"{setting} = {value!r}", s) for s in edited]
        first = next(place for place, source in enumerate(edited) if source != self.sources[place])
        shown = []
        with self.restored():
            for source in edited[first:]:
                shown.append(self.run(source))
                if until and until in source:
                    break
            return SimpleNamespace(**self.namespace), shown

    @contextlib.contextmanager
    def restored(self):
        """Afterwards, every name means again what it meant after Run All."""
        try:
            yield
        finally:
            self.namespace.clear()
            self.namespace.update(self.final)
