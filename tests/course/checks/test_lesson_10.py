import numpy as np
import pytest

import treekit as tk
from tests.course.checks.helpers import fails

H = tk.entropy_from_counts


def test_journey_gain():
    tk.check("journey_gain", 0.704)
    assert fails("journey_gain", 0.25)
    assert fails("journey_gain", 0.621)


def by_chain_rule(counts):
    return H(counts.sum(axis=0)) + H(counts.sum(axis=1)) - H(counts.ravel())


def test_gain_of_count_table():
    tk.check("gain_of_count_table", by_chain_rule)


@pytest.mark.parametrize(
    "answer",
    [
        lambda counts: 0.5,
        lambda counts: H(counts.sum(axis=0)) - H(counts).mean(),
        lambda counts: by_chain_rule(counts) * np.log(2),
        lambda counts: by_chain_rule(counts) if counts.all() else np.nan,
        lambda counts: by_chain_rule(counts[:2]),
    ],
)
def test_gain_of_count_table_mistakes(answer):
    assert fails("gain_of_count_table", answer)


def test_id3_predict():
    def recursive(tree, row, default):
        if isinstance(tree, str):
            return tree
        feature, branches = tree
        return recursive(branches.get(row[feature], default), row, default)

    def one_step(tree, row, default):
        return tree if isinstance(tree, str) else tree[1].get(row[tree[0]], default)

    def no_default(tree, row, default):
        while isinstance(tree, tuple):
            tree = tree[1][row[tree[0]]]
        return tree

    tk.check("id3_predict", recursive)
    assert fails("id3_predict", lambda tree, row, default: "walk")
    assert fails("id3_predict", one_step)
    assert fails("id3_predict", no_default)


def test_die_that_beats_outlook():
    tk.check("die_that_beats_outlook", 60)
    assert fails("die_that_beats_outlook", 6)
    assert fails("die_that_beats_outlook", 120)
    assert fails("die_that_beats_outlook", 30)
