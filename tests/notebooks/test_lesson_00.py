"""What lesson 00 says about its results."""

import numpy as np
import pytest

pytestmark = pytest.mark.slow


@pytest.fixture
def n(lesson):
    return lesson("00_numpy_and_pandas")


def test_the_answers_to_the_opening_questions(n):
    w = n.weight[:3]
    assert w.tolist() == [4, 30, 5] and w[w < 10].tolist() == [4, 5]
    assert (w < 10).mean() == pytest.approx(2 / 3) and w.argmax() == 1
    assert (len(n.X[:, 0]), len(n.X.sum(axis=0))) == (6, 2)


def test_each_loop_equals_its_numpy_form(n):
    assert n.grams == (n.weight * 1000).tolist() and n.running == n.weight.cumsum().tolist()
    assert n.tally == dict(zip(n.kinds, n.counts, strict=True))
    assert n.light.sum() == 3 and np.array_equal(n.X[:, 0], n.weight)
