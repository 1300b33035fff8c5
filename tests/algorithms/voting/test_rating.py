import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import treekit as tk


@given(st.lists(st.lists(st.integers(1, 10), min_size=1), min_size=1), st.integers(0, 30))
def test_it_equals_the_mean_after_adding_imaginary_votes(films, m):
    means = [np.mean(stars) for stars in films]
    expected = [np.mean(stars + [np.mean(means)] * m) for stars in films]
    assert tk.weighted_rating(means, list(map(len, films)), m).tolist() == pytest.approx(expected)


def test_a_film_with_no_votes_gets_the_mean_of_the_others():
    ratings = pd.Series({"Film A": 9, "Film B": 5, "Film C": 0})
    result = tk.weighted_rating(ratings, [10, 30, 0], 10)
    assert result.to_dict() == {"Film A": 8, "Film B": 5.5, "Film C": 7}


def test_no_votes_of_either_kind_give_no_rating():
    np.testing.assert_array_equal(tk.weighted_rating([9, np.nan], [4, 0], 0), [9, np.nan])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (([9, 5], [1, -1], 1), "n_votes is negative"),
        (([9, 5], [1, 1], -1), "min_votes must be"),
        (([9, 5], [1], 1), "Unequal lengths"),
        (([9, None], [1, 1], 1), "ratings is missing"),
        ((["good", "bad"], [1, 1], 1), "ratings must hold numbers"),
        (([None], [0], 1), "Pass overall_mean"),
        (([9], [1], 1, np.nan), "overall_mean must be"),
        ((pd.Series([9, 5]), pd.Series([1, 2])[::-1], 1), "same order"),
    ],
)
def test_bad_input_is_named(arguments, message):
    with pytest.raises(ValueError, match=message):
        tk.weighted_rating(*arguments)
