"""Everything that the engine knows about each criterion. To add one, add a class to ``CRITERIA``.

The engine rates a side of a cut from sums alone. A side of weight w with class weights c has
gini 1 - sum(c**2) / w**2, so the children's weighted gini is lowest where sum(c**2) / w, added over
both sides, is highest. With the sum of the residuals in place of c, the same formula minimises the
variance. Entropy has sum(c log c) - w log w.
"""

from abc import ABC, abstractmethod

import numpy as np

from treekit.tree.impurity import x_log_x

TINY = 1e-300  # added to a divisor, it turns 0 / 0 into 0


class Criterion(ABC):
    """How to rate one side of a cut. A higher *purity* is better."""

    # Whether a term is a plain square, which allows some shortcuts.
    squares: bool

    @abstractmethod
    def term(self, sums: np.ndarray) -> np.ndarray:
        """What one class's weight, or the sum of the residuals, adds to its side's terms."""

    @abstractmethod
    def purity(self, terms: np.ndarray, weight: np.ndarray) -> np.ndarray:
        """A side's purity, from its summed terms and its weight. It is a float64."""

    @abstractmethod
    def purity_of_node(self, impurity: np.ndarray) -> np.ndarray:
        """The purity of a whole node with this impurity, for each unit of its weight."""

    def summed_terms(self, sums: np.ndarray) -> np.ndarray:
        """Add up the terms of sums (cuts, classes, slots, nodes) over the classes."""
        if self.squares:
            return np.einsum("rcsn,rcsn->rsn", sums, sums)  # in one pass
        return self.term(sums).sum(axis=1)


class ClassCriterion(Criterion):
    """A criterion for classes."""

    @abstractmethod
    def impurity_term(self, share: np.ndarray) -> np.ndarray:
        """What a class with this share of a node adds to its impurity."""

    @abstractmethod
    def with_class(self, mixed: np.ndarray, weight: np.ndarray, new: np.ndarray) -> np.ndarray:
        """A side's weight times its impurity, ``mixed``, once a class of weight ``new`` joins it.

        It must not subtract, so that it keeps its digits however uneven the two weights are.
        """


class Squares(Criterion):
    """What gini and squared error share."""

    squares = True

    def term(self, sums: np.ndarray) -> np.ndarray:
        return sums * sums

    def purity(self, terms: np.ndarray, weight: np.ndarray) -> np.ndarray:
        divisor = np.add(weight, TINY, dtype=float)
        return np.divide(terms, divisor, out=divisor)


class SquaredError(Squares):
    def purity_of_node(self, impurity: np.ndarray) -> np.ndarray:
        return np.zeros_like(impurity)  # a node's residuals add up to 0


class Gini(Squares, ClassCriterion):
    def purity_of_node(self, impurity: np.ndarray) -> np.ndarray:
        return 1 - impurity

    def impurity_term(self, share: np.ndarray) -> np.ndarray:
        return share * (1 - share)

    def with_class(self, mixed: np.ndarray, weight: np.ndarray, new: np.ndarray) -> np.ndarray:
        return (mixed + 2 * new) * (weight / np.maximum(weight + new, TINY))


class Entropy(ClassCriterion):
    squares = False

    def term(self, sums: np.ndarray) -> np.ndarray:
        return x_log_x(sums)

    def purity(self, terms: np.ndarray, weight: np.ndarray) -> np.ndarray:
        return terms - x_log_x(weight)

    def purity_of_node(self, impurity: np.ndarray) -> np.ndarray:
        return -impurity

    def impurity_term(self, share: np.ndarray) -> np.ndarray:
        return -x_log_x(share)

    def with_class(self, mixed: np.ndarray, weight: np.ndarray, new: np.ndarray) -> np.ndarray:
        for one, other in ((weight, new), (new, weight)):
            mixed = mixed + one * np.log1p(other / np.maximum(one, TINY)) / np.log(2)
        return mixed


CRITERIA: dict[str, Criterion] = {
    "gini": Gini(),
    "entropy": Entropy(),
    "squared_error": SquaredError(),
}


def criterion_names(for_classes: bool) -> list[str]:
    """The criteria that a classification tree may use, or those of a regression tree."""
    return [name for name, c in CRITERIA.items() if isinstance(c, ClassCriterion) == for_classes]
