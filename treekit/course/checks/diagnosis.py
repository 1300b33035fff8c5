"""Work out why a function's results are wrong, and say only what the evidence supports."""

import copy
import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from numbers import Real
from typing import Any

import numpy as np

from treekit.course.checks.compare import plain, same
from treekit.course.checks.feedback import Advice, mistake_in
from treekit.course.checks.slips import relation
from treekit.course.checks.student import Crashed
from treekit.course.language import _

Case = tuple[Any, ...]
# A known mistake need not match on every input: rounding may settle a tie another way, and a
# second fault may crash on some.
SHARE_TO_MATCH, FEWEST_TO_MATCH = 0.85, 5
# A pattern among the failing inputs is mentioned only if chance would give it this rarely.
CHANCE = 0.05
TIMES = "Every result is the right one multiplied by {0}."
OVER = "Every result is the right one divided by {0}."
SORTED = "That is the result if you sort `{0}` alone, or treat it as if it were already sorted."
OTHER_INPUTS = "The next remark fits most of your wrong results, but not the one above."


@dataclass
class Trial:
    """What a student's function gave on each case, and what was wanted."""

    cases: list[Case]
    got: list[Any]
    wanted: list[Any]
    tolerance: float

    def __post_init__(self) -> None:
        self.failed = [i for i, right in enumerate(self.wanted) if not self._gave(i, right)]
        self.answered = [i for i, got in enumerate(self.got) if not isinstance(got, Crashed)]

    def _gave(self, i: int, result: Any) -> bool:
        return same(self.got[i], result, self.tolerance)

    def known_mistake(self, mistakes: Mapping[str, Callable[..., Any]]) -> str:
        """The advice for the wrong implementation that behaves most as the student's does."""
        alike = {advice: self._cases_like(wrong) for advice, wrong in mistakes.items()}
        best = max(alike, key=lambda advice: self._likeness(alike[advice]), default="")
        if not best or self._likeness(alike[best]) < SHARE_TO_MATCH:
            return ""
        if self.failed[0] in alike[best]:
            return best
        return Advice(f"{_(OTHER_INPUTS)}\n{_(best)}", mistake_in(best))

    def _cases_like(self, wrong: Callable[..., Any]) -> set[int]:
        """The cases on which this mistake gives the student's result."""
        alike = set()
        for i, case in enumerate(self.cases):
            try:
                matches = self._gave(i, wrong(*copy.deepcopy(case)))
            except Exception:  # a mistake may be one that crashes on some inputs
                matches = i not in self.answered
            alike |= {i} if matches else set()
        return alike

    def _likeness(self, alike: set[int]) -> float:
        """The share of the student's results, and of the wrong ones, that are in ``alike``."""
        if self.answered and len(alike) == len(self.cases):
            return math.inf
        # Inputs that have no result are a matter of their own.
        answered = {i for i in self.answered if self.wanted[i] is not None}
        wrong_results = answered.intersection(self.failed)
        if len(alike & wrong_results) < FEWEST_TO_MATCH or len(alike) < 2 / 3 * len(self.cases):
            return 0
        return min(len(alike & group) / len(group) for group in (answered, wrong_results))

    def sameness(self) -> str:
        """Advice if all the results are the same."""
        if all(result is None for result in self.got):
            return "Your function returned None on every input that the check tried."
        if len(self.answered) == len(self.got) > 1 and all(
            same(result, plain(self.got[0]), 0) for result in self.got
        ):
            return "Your function gave the same answer on every input that the check tried."
        return ""

    def relation(self, particular: Mapping[str, Callable[[Any, Any], bool]]) -> str:
        """Advice if every result is related to the right one in the same way."""
        if len(self.answered) < FEWEST_TO_MATCH:
            return ""
        got, wanted = ([side[i] for i in self.answered] for side in (self.got, self.wanted))
        return relation(got, wanted, particular)

    def factor(self, names: Sequence[str]) -> str:
        """Advice if each result is the right one times an argument, its length or a constant."""
        if len(self.failed) < FEWEST_TO_MATCH:
            return ""
        try:
            pairs = [np.array(pair, float) for pair in zip(self.got, self.wanted, strict=True)]
        except (TypeError, ValueError):  # a crash, text, or results of the wrong shape
            return ""
        factors = dict(_factors(names, self.cases))
        got, wanted = (np.abs(result).sum() for result in pairs[self.failed[-1]])
        if got and wanted and abs(got / wanted - 1) > 0.01:
            factors[TIMES, f"{got / wanted:.3g}"] = np.full(len(pairs), got / wanted)
        for words, by in factors.items():
            if all(same(a, b * factor) for (a, b), factor in zip(pairs, by, strict=True)):
                return Advice.filled(*words)
        return ""

    def pattern(self, tests: Mapping[str, Callable[..., Any]]) -> str:
        """The advice for the narrowest kind of input that holds every failure."""
        chances = {}
        for advice, applies in tests.items():
            fitting = {i for i, case in enumerate(self.cases) if applies(*case)}
            if fitting.issuperset(self.failed):
                chances[advice] = math.comb(len(fitting), len(self.failed)) / math.comb(
                    len(self.cases), len(self.failed)
                )
        best = min(chances, key=chances.__getitem__, default="")
        return best if best and chances[best] <= CHANCE else ""


def _factors(
    names: Sequence[str], cases: list[Case]
) -> Iterator[tuple[tuple[str, str], np.ndarray]]:
    """Each argument that is a number or has a length, as a factor for each case."""
    for name, values in zip(names, zip(*cases, strict=False), strict=False):
        if all(isinstance(value, np.ndarray | list) for value in values):
            name, values = f"len({name})", tuple(map(len, values))
        if all(isinstance(value, Real) for value in values):
            yield (TIMES, f"`{name}`"), np.array(values)
            if all(values):
                yield (OVER, f"`{name}`"), 1 / np.array(values)


def sorted_alone(
    reference: Callable[..., Any], inputs: Mapping[str, Any]
) -> Iterator[tuple[str, Callable[..., Any]]]:
    """The mistakes of sorting one argument alone. Taking it for sorted gives the same results."""

    def with_sorted(position: int, *case: Any) -> Any:
        return reference(*case[:position], np.sort(case[position]), *case[position + 1 :])

    for position, (name, value) in enumerate(inputs.items()):
        if isinstance(value, np.ndarray) and value.ndim == 1:
            yield Advice.filled(SORTED, name), partial(with_sorted, position)
