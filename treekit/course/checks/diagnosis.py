"""Work out why a function's results are wrong, and say only what the evidence supports."""

import copy
import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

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
