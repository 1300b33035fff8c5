"""The kinds of check that a lesson can declare. docs/writing_exercises.md has examples."""

import copy
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import partial
from typing import Any

import numpy as np

from treekit.course.checks.compare import form, is_pandas, leaves, plain, same
from treekit.course.checks.diagnosis import Case, Trial
from treekit.course.checks.errors import meaning_of
from treekit.course.checks.feedback import (
    Advice,
    CheckFailed,
    HandedOver,
    report,
    require_attempt,
    show,
    silence,
)
from treekit.course.checks.judging import SEED, blame
from treekit.course.checks.ready_made import treekit_names
from treekit.course.checks.repair import SEVERAL, plain_faults, repair
from treekit.course.checks.slips import REVERSED, is_rounding_of, is_true, typed_slip, wrong_form
from treekit.course.checks.student import Crashed, StudentFunction
from treekit.course.language import _

UNKNOWN = "The check does not recognise this mistake."
UNSTEADY = (
    "Two calls with the same input give different results. Does the function draw random numbers, "
    "or keep something from one call to the next, such as a list made outside it?"
)


DECLARED: dict[str, "Check"] = {}  # so that tk.check finds the checks of a master that is open


@dataclass(repr=False)
class Check:
    """What every kind of check has.

    Attributes
    ----------
    name
        As in the exercise's ``tk.check`` line.
    points
        Its marks. Write a whole number, because this is read without running the master.
    ready_made
        The names of treekit's functions and models that do the exercise. An answer whose code
        names one does not pass.
    """

    name: str
    points: int = field(default=1, kw_only=True)
    ready_made: Sequence[str] = field(default=(), kw_only=True)

    def __post_init__(self) -> None:
        DECLARED[self.name] = self

    def __repr__(self) -> str:
        return f"{type(self).__name__} check {self.name!r}, points={self.points}"

    def verify(self, answer: Any, search: bool = True) -> None:
        """Raise CheckFailed unless the answer is right and the student's own. Print nothing."""
        require_attempt(answer)
        with silence():
            self._verify(answer, search)
        if used := treekit_names(answer).intersection(self.ready_made):
            raise HandedOver(
                _(
                    "your answer uses treekit's {name}, which does this exercise for you.\n"
                    "You can go on with it. To pass, write the steps yourself.",
                    name=min(used),
                )
            )

    def _verify(self, answer: Any, search: bool) -> None:
        raise NotImplementedError


@dataclass(repr=False)
class Value(Check):
    """An answer worked by hand, predicted or measured. The right one is never shown.

    Attributes
    ----------
    reference
        The master's answer: a number, text, or a list, set or dict of them.
    mistakes
        Advice, and the wrong value that earns it, or a function that computes that value.
    relations
        Advice, and a test of (got, wanted), for a whole family of wrong values. It is tried on
        an answer of the right form that is no known mistake or slip.
    tolerance
        How far a number may be from the answer.
    choices
        The options, if it is multiple choice.
    hint
        A way to look for the fault, for a wrong answer that is not recognised.
    """

    reference: Any
    _options: KW_ONLY
    mistakes: Mapping[str, Any] = field(default_factory=dict)
    relations: Mapping[str, Callable[[Any, Any], bool]] = field(default_factory=dict)
    tolerance: float = 1e-9
    choices: Sequence[Any] = ()
    hint: str = ""

    def _verify(self, answer: Any, search: bool) -> None:
        if not self._agree(answer, self.reference):
            if is_pandas(answer, "Series") and isinstance(self.reference, Mapping):
                answer = answer.to_dict()
            mistake = self._known_mistake(answer, self.reference)
            where, seen = ("", mistake) if mistake else self._advice(answer, self.reference)
            advice = where if seen is None else f"{where} {_(seen) or _unknown(self.hint)}"
            raise CheckFailed(
                _lines(_("{answer} is not right.", answer=show(answer)), advice.strip()), seen or ""
            )

    def _agree(self, answer: Any, wanted: Any) -> bool:
        return same(_fold_case(answer), _fold_case(wanted), self.tolerance)

    def _advice(self, answer: Any, wanted: Any) -> tuple[str, str | None]:
        """Where the answer is wrong, and the slip. That is None if the form itself is wrong."""
        if self.choices and not any(self._agree(answer, choice) for choice in self.choices):
            return _("Choose one of {choices}.", choices=", ".join(map(show, self.choices))), None
        got, right = plain(_fold_case(answer)), plain(_fold_case(wanted))
        if form(got) != form(right) and not (isinstance(right, set) and isinstance(got, list)):
            forms = {"wanted": form(right), "got": form(got)}
            return _("The answer should be {wanted}, and yours is {got}.", **forms), None
        if isinstance(right, list | set) and len(got) != len(right):
            many = len(got) > len(right)
            return _("It has too many entries.") if many else _("It has too few entries."), None
        where, slip = "", ""
        if isinstance(right, dict):
            if set(got) != set(right):
                return _("Its keys should be {keys}.", keys=", ".join(map(show, wanted))), None
            where, slip = self._wrong_entries([got[key] for key in right], wanted)
        elif isinstance(right, list):
            where, slip = self._wrong_entries(got, right)
        elif not isinstance(right, set):
            slip = typed_slip(got, right, self.tolerance)
        facts = (a for a, holds in self.relations.items() if is_true(holds, got, right))
        return where, slip or next(facts, "")

    def _known_mistake(self, answer: Any, wanted: Any) -> str:
        """The mistake that gives this value: exactly, or else nearly, or else after rounding."""
        values = {a: wrong() if callable(wrong) else wrong for a, wrong in self.mistakes.items()}
        for tolerance in (0, self.tolerance):
            for advice, wrong in values.items():
                if same(_fold_case(answer), _fold_case(wrong), tolerance):
                    return advice
        if is_true(is_rounding_of, answer, wanted):
            return ""
        return next(
            (a for a, wrong in values.items() if is_true(is_rounding_of, answer, wrong)), ""
        )

    def _wrong_entries(self, given: list[Any], wanted: Any) -> tuple[str, str]:
        """Where a list or dict is wrong, and the slip that all its wrong entries share."""
        right = plain(list(wanted.values())) if isinstance(wanted, Mapping) else wanted
        if self._agree(given[::-1], right):
            return "", REVERSED
        wrong = [i for i in range(len(right)) if not self._agree(given[i], right[i])]
        slips = {typed_slip(given[i], right[i], self.tolerance) for i in wrong}
        if isinstance(wanted, Mapping):
            where = _("Look again at {keys}.", keys=", ".join(show(list(wanted)[i]) for i in wrong))
        else:
            where = _("The first wrong entry is at position {i}, counting from 0.", i=wrong[0])
        return where, slips.pop() if len(slips) == 1 else ""


@dataclass(repr=False)
class Function(Check):
    """A function that must agree with a reference on every case.

    Attributes
    ----------
    reference
        The master's answer.
    cases
        Tuples of arguments, or a function that takes a random generator and yields them. The
        smallest failure is shown.
    mistakes
        Advice, and a wrong implementation. It is given if the answer behaves as that does.
    fails_only_when
        Advice, and a test of the arguments. It is given if every failing case passes that test,
        and enough other cases fail it for that to be no accident.
    relations
        Advice, and a test of (got, wanted). It is given if every case passes that test.
    observe
        ``observe(function, *arguments)`` gives what to compare, if not the result as it is.
    method
        ``method(function)`` is asked once the results are right, and returns what is wrong with
        the way that they were found, or None.
    tolerance, hint
        As in Value.
    """

    reference: Callable[..., Any]
    cases: Sequence[Case] | Callable[[np.random.Generator], Iterable[Case]]
    _options: KW_ONLY
    # The values are functions. With Callable here, mypy refuses lambdas of mixed signatures.
    mistakes: Mapping[str, Any] = field(default_factory=dict)
    fails_only_when: Mapping[str, Any] = field(default_factory=dict)
    relations: Mapping[str, Callable[[Any, Any], bool]] = field(default_factory=dict)
    observe: Callable[..., Any] = lambda function, *arguments: function(*arguments)
    method: Callable[[StudentFunction], str | None] = lambda function: None
    tolerance: float = 1e-9
    hint: str = "Call your function on this input, and print the result of each step."

    def inputs(self) -> list[Case]:
        """The cases, smallest first."""
        cases = self.cases(np.random.default_rng(SEED)) if callable(self.cases) else self.cases
        tuples = (case if isinstance(case, tuple) else (case,) for case in cases)
        return sorted(tuples, key=lambda case: len(leaves(case)))

    def _verify(self, answer: Any, search: bool) -> None:
        student, cases = StudentFunction(answer), self.inputs()
        got = [self._try_student(student, case) for case in cases]
        wanted = [self.observe(self.reference, *copy.deepcopy(case)) for case in cases]
        trial = Trial(cases, got, wanted, self.tolerance)
        if not trial.failed:
            if complaint := self.method(student):
                raise CheckFailed(_(complaint), complaint)
            return
        first = trial.failed[0]
        seen, line = self._advice(student, trial, search)
        if isinstance(got[first], Crashed):
            raise Crashed(_lines(str(got[first]), meaning_of(got[first]), seen, line), seen)
        student.arguments = cases[first]
        results = {_("wanted"): show(wanted[first]), _("got"): show(got[first])}
        headline = _(
            "wrong on {wrong} of {all} inputs. This is the smallest.",
            wrong=len(trial.failed),
            all=len(cases),
        )
        advice = _lines(seen or wrong_form(got[first], wanted[first]), line) or _unknown(self.hint)
        raise CheckFailed(report(headline, student.inputs() | results, advice), seen)

    def _try_student(self, student: StudentFunction, case: Case) -> Any:
        student.arguments = case
        try:
            return self.observe(student.call_in_place, *copy.deepcopy(case))
        except Crashed as crash:
            return crash
        except (CheckFailed, ImportError):
            raise
        except Exception as error:
            return _unreadable(student, error)

    def _advice(self, student: StudentFunction, trial: Trial, search: bool) -> tuple[str, str]:
        """What the results show, and then the line at fault if it can be found."""
        for i in sorted(set(trial.failed).intersection(trial.answered))[:10]:
            if not _repeats(self._try_student(student, trial.cases[i]), trial.got[i]):
                return UNSTEADY, plain_faults(student.function)
        seen = trial.known_mistake({a: partial(self.observe, m) for a, m in self.mistakes.items()})
        line = ""
        if search:
            passes = partial(self._passes, trial)
            line = repair(student.function, passes, self.reference, loose=not seen)
        if line and _(SEVERAL) not in line:  # several places come with no advice
            return seen, line
        seen = seen or trial.sameness() or trial.relation(self.relations)
        seen = seen or trial.pattern(self.fails_only_when)
        return seen, line or plain_faults(student.function)

    def _passes(self, trial: Trial, function: Callable[..., Any]) -> bool:
        return all(
            same(
                self.observe(function, *copy.deepcopy(trial.cases[i])),
                trial.wanted[i],
                self.tolerance,
            )
            for i in dict.fromkeys([trial.failed[0], *range(len(trial.cases))])
        )


@dataclass(repr=False)
class Property(Check):
    """A function with no single right result, such as a random one.

    ``judge(function, rng)`` calls it as often as it likes and returns what is wrong, or None.
    ``blame(function, advice)`` adds the last call's input and result to the advice.
    """

    judge: Callable[[StudentFunction, np.random.Generator], str | None]

    def _verify(self, answer: Any, search: bool) -> None:
        if complaint := self._complaint(answer):
            line = ""
            if search:  # a judge accepts many results, so a loose edit could pass by accident
                line = repair(answer, lambda f: not self._complaint(f), self.judge, loose=False)
            raise CheckFailed(_lines(complaint, line or plain_faults(answer)), complaint)

    def _complaint(self, answer: Any) -> str | None:
        student = StudentFunction(answer)
        try:
            return self.judge(student, np.random.default_rng(SEED))
        except Crashed as crash:
            return Advice(_lines(str(crash), meaning_of(crash)))
        except (CheckFailed, ImportError):
            raise
        except Exception as error:
            return Advice(str(_unreadable(student, error)))


@dataclass(repr=False)
class Example(Check):
    """A value of which many are right, such as a table that fools a greedy tree.

    ``judge(answer)`` returns what is wrong, or None.
    """

    judge: Callable[[Any], str | None]

    def _verify(self, answer: Any, search: bool) -> None:
        try:
            complaint = self.judge(answer)
        except ImportError:
            raise
        except Exception as error:
            problem = _(
                "{answer} does not have the form that the exercise asks for.", answer=show(answer)
            )
            raise CheckFailed(f"{problem}\n{type(error).__name__}: {error}") from None
        if complaint:
            raise CheckFailed(_(complaint), complaint)


def _lines(*parts: str) -> str:
    """Translate and join pieces of advice, but not those that are empty or are said again."""
    said = [_(part) for part in parts if part]
    return "\n".join(part for i, part in enumerate(said) if part not in "".join(said[i + 1 :]))


def _unknown(hint: str) -> str:
    return f"{_(UNKNOWN)} {_(hint)}".strip()


def _repeats(again: Any, before: Any) -> bool:
    """Whether two results look alike. Objects such as generators have no better test."""
    return same(again, plain(before), 0) or (
        type(again) is type(before) and " at 0x" in show(again)
    )


def _unreadable(student: StudentFunction, error: Exception) -> Crashed:
    advice = _(
        "The result does not have the form that the exercise asks for ({error}).",
        error=f"{type(error).__name__}: {error}",
    )
    return Crashed(blame(student, advice))


def _fold_case(value: Any) -> Any:
    """Let 'Age ' pass for 'age' in a typed answer."""
    if isinstance(value, str):
        return value.strip().casefold()
    if isinstance(value, Mapping):
        return {_fold_case(key): _fold_case(item) for key, item in value.items()}
    if isinstance(value, set):
        return {_fold_case(item) for item in value}
    if isinstance(value, list | tuple | np.ndarray) and np.iterable(value):
        return tuple(_fold_case(item) for item in value)
    if is_pandas(value, "Series"):
        return value.map(_fold_case).rename(index=_fold_case)
    if is_pandas(value, "Index"):
        return value.map(_fold_case)
    return value
