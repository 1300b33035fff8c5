"""The right choice must not give itself away."""

from collections import Counter

import numpy as np
import pytest
from scipy import stats

from treekit.course.exam.papers import KINDS, UNDERSTANDING, versions


def test_each_has_four_different_choices_and_a_name_of_its_own():
    assert len(UNDERSTANDING) == sum(not kind.has_numbers for kind in KINDS.values()) >= 25
    for entry in UNDERSTANDING.values():
        assert len(entry["wrong"]) == 3 and len({entry["right"], *entry["wrong"]}) == 4


def test_picking_by_length_earns_about_a_quarter():
    earned = np.zeros(4)  # by always picking the shortest, the next shortest, and so on
    for entry in UNDERSTANDING.values():
        lengths = np.sort([len(choice) for choice in (entry["right"], *entry["wrong"])])
        tied = lengths == len(entry["right"])
        earned += tied / tied.sum()
    assert earned / len(UNDERSTANDING) == pytest.approx(0.25, abs=0.07)


def test_the_keys_letter_is_the_right_choice_and_is_equally_often_each():
    letters = Counter()
    for name, entry in UNDERSTANDING.items():
        for seed in range(30):
            question = next(versions(KINDS[name], seed))
            (letter,) = question.parts.values()
            assert question.choices["ABCD".index(letter)] == entry["right"]
            letters[letter] += 1
    assert stats.chisquare([letters[letter] for letter in "ABCD"]).pvalue > 0.001
