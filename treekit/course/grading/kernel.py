"""The part of marking that runs inside the student's Python. It takes the place of tk.check."""

import builtins
import io
import os
import re
import shutil
from contextlib import redirect_stdout
from pathlib import Path, PureWindowsPath
from typing import Any

from IPython import get_ipython

import treekit
from treekit.course.checks import verdict
from treekit.course.checks.feedback import CheckFailed
from treekit.course.language import _
from treekit.course.loading import load_check
from treekit.course.masters import masters, read_master
from treekit.course.thread import bring

VERDICT = "application/vnd.treekit.verdict+json"
INSTALL = re.compile(r"\b(pip3?|conda|mamba|micromamba|uv|apt|apt-get|brew)\b.*install", re.S)


class Marker:
    """Starts in the teacher's files, which it reads and removes, and moves to the student's."""

    current: "Marker"

    def __init__(self, master: str, private: bool, folder: str, shared: list[str]) -> None:
        Marker.current, self.private = self, private
        path = Path(master)
        self.exercises = (read_master(path) if private else masters()[path.name[:2]]).exercises
        for exercise in self.exercises.values() if private else []:
            load_check(exercise)  # which keeps it
        self.states: dict[str, str] = {}
        self.tried: dict[str, Any] = {}
        teachers = Path.cwd()
        os.chdir(folder)
        shutil.rmtree(teachers)
        self.shell: Any = get_ipython()
        self.publish = self.shell.display_pub.publish  # %%capture does not reach this one
        self.usual_check = treekit.check
        vars(treekit).update(check=self.check, bring=_bring)
        _carry_on_after_errors(self.shell)
        _leave_the_computer_alone(self.shell)
        _find_moved_data(self.shell, [Path(folder, name) for name in shared])

    def check(self, name: str, answer: Any, *more: Any, **options: Any) -> None:
        if not isinstance(name, str) or name not in self.exercises:
            return self.usual_check(name, answer, *more, **options)
        state, message = self.attempt(name, answer)
        if state == "passed":
            print(f"✓ {name}")
        # If a private check raised on a wrong value, a loop could search for the right one.
        elif not self.private or state in ("not attempted", "endless"):
            raise CheckFailed(f"✗ {name}: {message}")

    def put_back(self, name: str) -> None:
        """For a check that was deleted, or that ran before its answer was finished."""
        variable, state = self.exercises[name].variable, self.states.get(name)
        answer = self.shell.user_ns.get(variable)
        is_new = answer is not self.tried.get(name) and (callable(answer) or not self.private)
        if variable not in self.shell.user_ns:
            if not state:
                self.record(name, "missing")
        elif state in (None, "not attempted", "crashed") or (state == "wrong" and is_new):
            self.attempt(name, answer)

    def attempt(self, name: str, answer: Any) -> tuple[str, str]:
        try:
            check = load_check(self.exercises[name])
            state, message, mistake = verdict(check, answer, search=not self.private)
        except Exception as error:
            state, message, mistake = "fault", f"{type(error).__name__}: {error}", ""
        before, self.tried[name] = self.states.get(name), answer
        if before not in ("passed", "replaced") or state == "passed":
            if not before or state != "not attempted":
                self.record(name, state, message, mistake)
        elif self.private and state == "wrong" and not callable(answer):
            self.record(name, "replaced")  # or a student could hand in every choice
        return state, message

    def record(self, name: str, state: str, message: str = "", mistake: str = "") -> None:
        self.states[name] = state
        self.publish({VERDICT: [name, state, message, mistake]})


def _bring(*names: str) -> Any:
    """The earlier notebooks are seldom handed in, so tk.bring's own report would mislead."""
    with redirect_stdout(io.StringIO()):
        functions = bring(*names)
    print(_("In marking, treekit's spares stand in for your earlier work. This costs no marks."))
    return functions


def _carry_on_after_errors(shell: Any) -> None:
    """A line that works only on the student's computer must not take its cell's other lines."""
    run_statement = shell.run_code

    async def run_code(code: Any, result: Any = None, **options: Any) -> bool:
        failed = await run_statement(code, result, **options)
        error = getattr(result, "error_in_exec", None)
        return failed and isinstance(error, CheckFailed | KeyboardInterrupt)

    shell.run_code = run_code


def _find_moved_data(shell: Any, shared: list[Path]) -> None:
    """A student may read the handout's data from wherever it was on their own computer."""
    usual_open = io.open

    def open_file(file: Any, mode: str = "r", *more: Any, **options: Any) -> Any:
        if isinstance(file, str | Path) and mode in ("r", "rt", "rb") and not os.path.exists(file):
            namesakes = [path for path in shared if path.name == PureWindowsPath(file).name]
            file = namesakes[0] if len(namesakes) == 1 else file
        return usual_open(file, mode, *more, **options)

    builtins.open = io.open = shell.user_ns["open"] = open_file


def _leave_the_computer_alone(shell: Any) -> None:
    """Install nothing, open no window, and do not let exit() end the run."""

    def skip(line: str = "") -> None:
        print(_("This line is skipped in marking."))

    for magic in "pip", "conda", "mamba", "micromamba", "uv", "matplotlib":
        shell.register_magic_function(skip, "line", magic)
    system, shell.ask_exit = shell.system, skip
    shell.system = lambda line: skip(line) if INSTALL.search(line) else system(line)
