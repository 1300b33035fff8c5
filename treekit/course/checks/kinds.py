"""The kinds of check that a lesson can declare. docs/writing_exercises.md has examples."""

import copy
from collections.abc import Callable, Iterable, Mapping, Sequence, Sized
from dataclasses import KW_ONLY, dataclass, field
from functools import partial
from typing import Any, Protocol

import numpy as np
import pandas as pd

from treekit.course.checks.compare import form, leaves, plain, same
from treekit.course.checks.diagnosis import Case, Trial, sorted_alone
from treekit.course.checks.errors import meaning_of
from treekit.course.checks.feedback import CheckFailed, NotAttempted, report, show
from treekit.course.checks.repair import SEVERAL, plain_faults, repair
from treekit.course.checks.slips import REVERSED, is_rounding_of, is_true, typed_slip, wrong_form
from treekit.course.checks.student import Crashed, StudentFunction

SEED = 0  # the same inputs every time, so that a mark can be reproduced
UNKNOWN = "The check does not recognise this mistake."
OTHER_SOURCE = "The same seed gives different results. Draw only from the rng that you are given."
UNSTEADY = (
    "Two calls with the same input give different results. Does the function draw random numbers, "
    "or keep something from one call to the next, such as a list made outside it?"
)


class Check(Protocol):
    def verify(self, answer: Any) -> None:
        """Raise CheckFailed unless the answer is right."""


@dataclass
class Value:
    """An answer worked by hand, predicted or measured. The right one is never shown.

    Attributes
    ----------
    expected
        Computes the answer: a number, text, or a list, set or dict of them.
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

    expected: Callable[[], Any]
    _: KW_ONLY
    mistakes: Mapping[str, Any] = field(default_factory=dict)
    relations: Mapping[str, Callable[[Any, Any], bool]] = field(default_factory=dict)
    tolerance: float = 1e-9
    choices: Sequence[Any] = ()
    hint: str = ""

    def verify(self, answer: Any) -> None:
        _require_attempt(answer)
        wanted = self.expected()
        if not self._agree(answer, wanted):
            raise CheckFailed(
                report(f"{show(answer)} is not right.", {}, self._advice(answer, wanted))
            )

    def _agree(self, answer: Any, wanted: Any) -> bool:
        return same(_fold_case(answer), _fold_case(wanted), self.tolerance)

    def _advice(self, answer: Any, wanted: Any) -> str:
        if isinstance(answer, pd.Series) and isinstance(wanted, Mapping):
            answer = answer.to_dict()
        if advice := self._known_mistake(answer, wanted):
            return advice
        if self.choices and not any(self._agree(answer, choice) for choice in self.choices):
            return f"Choose one of {', '.join(map(show, self.choices))}."
        got, right = plain(_fold_case(answer)), plain(_fold_case(wanted))
        if isinstance(right, set) and isinstance(got, list | set):
            if len(got) != len(right):
                return _wrong_length(got, right)
        elif form(got) != form(right):
            return f"The answer should be {form(right)}, and yours is {form(got)}."
        where, slip = "", ""
        if isinstance(right, dict):
            if set(got) != set(right):
                return f"Its keys should be {', '.join(map(show, wanted))}."
            where, slip = self._wrong_entries([got[key] for key in right], wanted)
        elif isinstance(right, list):
            if len(got) != len(right):
                return _wrong_length(got, right)
            where, slip = self._wrong_entries(got, right)
        else:
            slip = typed_slip(got, right, self.tolerance)
        facts = (a for a, holds in self.relations.items() if is_true(holds, got, right))
        advice = slip or next(facts, f"{UNKNOWN} {self.hint}")
        return f"{where} {advice}".strip()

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
            where = f"Look again at {', '.join(show(list(wanted)[i]) for i in wrong)}."
        else:
            where = f"The first wrong entry is at position {wrong[0]}, counting from 0."
        return where, slips.pop() if len(slips) == 1 else ""


@dataclass
class Function:
    """A function that must agree with a reference on every case.

    Attributes
    ----------
    reference
        A correct implementation.
    cases
        Takes a random generator and yields tuples of arguments. The smallest failure is shown.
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
    cases: Callable[[np.random.Generator], Iterable[tuple[Any, ...]]]
    _: KW_ONLY
    # The values are functions. With Callable here, mypy refuses lambdas of mixed signatures.
    mistakes: Mapping[str, Any] = field(default_factory=dict)
    fails_only_when: Mapping[str, Any] = field(default_factory=dict)
    relations: Mapping[str, Callable[[Any, Any], bool]] = field(default_factory=dict)
    observe: Callable[..., Any] = lambda function, *arguments: function(*arguments)
    method: Callable[[StudentFunction], str | None] = lambda function: None
    tolerance: float = 1e-9
    hint: str = "Call your function on this input, and print the result of each step."

    def verify(self, answer: Any) -> None:
        student = StudentFunction(answer)
        cases = sorted(self.cases(np.random.default_rng(SEED)), key=lambda case: len(leaves(case)))
        got = [self._try_student(student, case) for case in cases]
        wanted = [self.observe(self.reference, *copy.deepcopy(case)) for case in cases]
        trial = Trial(cases, got, wanted, self.tolerance)
        if not trial.failed:
            if complaint := self.method(student):
                raise CheckFailed(complaint)
            return
        first = trial.failed[0]
        advice = self._advice(student, trial)
        if isinstance(got[first], Crashed):
            raise CheckFailed(_lines(str(got[first]), meaning_of(got[first]), advice))
        student.arguments = cases[first]
        values = student.inputs() | {"wanted": show(wanted[first]), "got": show(got[first])}
        headline = f"wrong on {len(trial.failed)} of {len(cases)} inputs. This is the smallest."
        advice = advice or f"{UNKNOWN} {self.hint}"
        raise CheckFailed(report(headline, values, advice))

    def _try_student(self, student: StudentFunction, case: Case) -> Any:
        student.arguments = case
        try:
            return self.observe(student.call_in_place, *copy.deepcopy(case))
        except Crashed as crash:
            return crash
        except CheckFailed:
            raise
        except Exception as error:
            return _unreadable(student, error)

    def _advice(self, student: StudentFunction, trial: Trial) -> str:
        """What the results show, and then the line at fault if it can be found."""
        for i in sorted(set(trial.failed).intersection(trial.answered))[:10]:
            if not _repeats(self._try_student(student, trial.cases[i]), trial.got[i]):
                return _lines(UNSTEADY, plain_faults(student.function))
        student.arguments = trial.cases[-1]
        inputs = dict(zip(student.inputs(), student.arguments, strict=False))
        mistakes = dict(self.mistakes)
        for advice, wrong in sorted_alone(self.reference, inputs):
            mistakes.setdefault(advice, wrong)
        seen = trial.known_mistake({a: partial(self.observe, m) for a, m in mistakes.items()})
        line = repair(student.function, partial(self._passes, trial), loose=not seen)
        if line and not line.startswith(SEVERAL):  # several places come with no advice
            return _lines(seen, line)
        seen = seen or trial.sameness() or trial.relation(self.relations)
        seen = seen or trial.factor(list(inputs)) or trial.pattern(self.fails_only_when)
        if not seen and (first := trial.failed[0]) in trial.answered:
            seen = wrong_form(trial.got[first], trial.wanted[first])
        return _lines(seen, line or plain_faults(student.function))

    def _passes(self, trial: Trial, function: Callable[..., Any]) -> bool:
        return all(
            same(
                self.observe(function, *copy.deepcopy(trial.cases[i])),
                trial.wanted[i],
                self.tolerance,
            )
            for i in dict.fromkeys([trial.failed[0], *range(len(trial.cases))])
        )


@dataclass
class Property:
    """A function with no single right result, such as a random one.

    ``judge(function, rng)`` calls it as often as it likes and returns what is wrong, or None.
    ``blame(function, advice)`` adds the last call's input and result to the advice.
    """

    judge: Callable[[StudentFunction, np.random.Generator], str | None]

    def verify(self, answer: Any) -> None:
        if complaint := self._complaint(answer):
            # A judge accepts many results, so a loose edit could satisfy it by accident.
            line = repair(answer, lambda edited: not self._complaint(edited), loose=False)
            raise CheckFailed(_lines(complaint, line or plain_faults(answer)))

    def _complaint(self, answer: Any) -> str | None:
        student = StudentFunction(answer)
        try:
            return self.judge(student, np.random.default_rng(SEED))
        except Crashed as crash:
            return _lines(str(crash), meaning_of(crash))
        except CheckFailed:
            raise
        except Exception as error:
            return str(_unreadable(student, error))


@dataclass
class Example:
    """A value of which many are right, such as a table that fools a greedy tree.

    ``judge(answer)`` returns what is wrong, or None.
    """

    judge: Callable[[Any], str | None]

    def verify(self, answer: Any) -> None:
        _require_attempt(answer)
        try:
            complaint = self.judge(answer)
        except Exception as error:
            complaint = (
                f"{show(answer)} does not have the form that the exercise asks for.\n"
                f"{type(error).__name__}: {error}"
            )
        if complaint:
            raise CheckFailed(complaint)


def blame(student: StudentFunction, advice: str, wanted: Any = ...) -> str:
    """Feedback on the last call: its input, its result, and what was wanted if that is given."""
    values = student.inputs() | ({} if wanted is ... else {"wanted": show(wanted)})
    if student.result is None and wanted is not None:
        advice = "Your function returned None, and this input has a result."
    return report("wrong on this input.", values | {"got": show(student.result)}, advice)


def ignores_rng(student: StudentFunction, *arguments: Any) -> str | None:
    """Feedback if the function, whose last parameter is a generator, draws from another source."""
    results = [student(*arguments, np.random.default_rng(SEED)) for _ in range(5)]
    if all(same(result, results[0], 0) for result in results):
        return None
    return OTHER_SOURCE


def _lines(*parts: str) -> str:
    """Join pieces of advice, and leave out those that are empty or that a later one repeats."""
    return "\n".join(p for i, p in enumerate(parts) if p and p not in "".join(parts[i + 1 :]))


def _wrong_length(got: Sized, wanted: Sized) -> str:
    return f"It has too {'many' if len(got) > len(wanted) else 'few'} entries."


def _repeats(again: Any, before: Any) -> bool:
    """Whether two results look alike. Objects such as generators have no better test."""
    return same(again, before, 0) or (type(again) is type(before) and " at 0x" in show(again))


def _unreadable(student: StudentFunction, error: Exception) -> Crashed:
    advice = "The result does not have the form that the exercise asks for"
    return Crashed(blame(student, f"{advice} ({type(error).__name__}: {error})."))


def _require_attempt(answer: Any) -> None:
    if answer is None or any(leaf is ... for leaf in leaves(answer)):
        raise NotAttempted(
            "not attempted yet.\n"
            "Replace the ... with your answer, run its cell, then run this check again."
        )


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
    if isinstance(value, pd.Series | pd.Index):
        folded = value.map(_fold_case)
        return folded.rename(index=_fold_case) if isinstance(folded, pd.Series) else folded
    return value
