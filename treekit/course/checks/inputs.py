"""Inputs that catch weak answers, for any master to use."""

from collections.abc import Iterator
from itertools import pairwise
from string import ascii_lowercase

import numpy as np

from treekit.algorithms.plain import core

# Of different lengths and with a shared beginning, so that a label that is cut short shows.
ANIMALS = np.array(["ant", "bear", "beaver", "caterpillar"])
# A set's order changes from run to run. It takes many different ties to be sure to catch one.
TIES = [np.array([second, first]) for first, second in pairwise(ascii_lowercase)]


def animals(letters: str) -> np.ndarray:
    """Labels from a short spelling, in which a to d stand for the four animals."""
    return np.array([str(ANIMALS["abcd".index(letter)]) for letter in letters])


def counts_of(labels: np.ndarray) -> np.ndarray:
    return np.unique(labels, return_counts=True)[1]


def features(rng: np.random.Generator) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Features with labels. The one tie is a mirror image, so rounding cannot pick the best cut."""
    small = ["12 ab", "44 ab", "31 aa", "512 baa", "122 aab", "777 aba", "149 abb", "1234 abba"]
    small += ["0011 abba", "6129 baab", "3381 abca", "12345 aabab", "122233 aabbbb"]
    for digits, letters in map(str.split, small):
        yield np.array(list(digits), dtype=float), np.array(list(letters))
    yield np.array([1 / 64, 1 / 32]), np.array(["a", "b"])
    for n in range(5, 40):
        x = rng.integers(-3, 9, n) / (1 + n % 2)
        y = rng.choice(np.array([list("ab"), list("abcd"), [2, 5, 9]][n % 3]), n)
        scores = [round(core.cut_score(x, y, t), 12) for t in core.midpoints(x)]
        if scores and scores.count(min(scores)) == 1:
            yield x, y
