"""What lesson 08 says about its results."""

import pytest
from scipy import stats

pytestmark = pytest.mark.slow


@pytest.fixture
def n(lesson):
    return lesson("08_letter_comparison")


def test_the_ensembles_get_a_fifth_wrong_and_one_tree_far_more(n):
    means = n.errors.mean()
    assert 0.33 < means["one tree"] < 0.42 and means.drop("one tree").between(0.2, 0.25).all()
    assert abs(means["bagging, best cut"] - means["bagging, random cut"]) < 0.01


def test_the_mean_errors_are_in_line_with_r(n):
    # R's means over 20 seeds. For random cuts there is only one published run.
    from_r = {
        "one tree": 0.395,
        "bagging, best cut": 0.227,
        "bagging, random cut": 0.235,
        "forest, best cut": 0.208,
        "forest, random cut": 0.215,
        "scikit-learn forest": 0.208,
    }
    # Three standard errors of a difference of means, when R's runs have a deviation of 0.028.
    assert n.errors.mean().to_dict() == pytest.approx(from_r, abs=0.024)


def test_a_forest_of_150_on_16000_rows_is_wrong_on_at_most_four_in_a_hundred(n):
    forest = n.seven_models(150, seed=0)["forest, best cut"].fit(n.X_large, n.y_large)
    assert forest.score(n.X_last, n.y_last) >= 0.96


def test_only_the_paired_interval_tells_bagging_from_the_forest(n):
    low, high = stats.ttest_rel(n.bagging, n.forest).confidence_interval()
    assert n.half_width(n.difference) == pytest.approx((high - low) / 2)
    assert low > 0 and n.difference.mean() < n.unpaired and high - low < n.unpaired
    assert n.verdict(n.differences["one tree"]) == "worse"
    assert n.verdict(n.differences["scikit-learn forest"]) == "cannot tell"


def test_the_numbers_of_standard_errors():
    assert stats.t.ppf(0.975, [4, 29]).round(2).tolist() == [2.78, 2.05]


def test_on_all_the_rows_the_forest_beats_bagging_and_is_level_with_scikit_learn(n):
    wrong = {name: predicted != n.y_last for name, predicted in n.predictions.items()}
    assert wrong["one tree"].mean() < 0.15 and 0.035 < n.we_are_wrong.mean() < 0.045

    def p_value(name):
        differ = wrong[name] != n.we_are_wrong
        return stats.binomtest(
            wrong[name][differ].sum(), differ.sum(), alternative="greater"
        ).pvalue

    assert p_value("bagging, best cut") < 0.001 and 0.025 < p_value("scikit-learn forest") < 0.975


def test_five_seeds_cannot_tell_bagging_from_the_forest(n):
    assert n.verdict(n.difference[:5]) == "cannot tell"
    assert n.verdict(n.differences["one tree"][:5]) == "worse"
    assert n.errors[:5].mean().drop("one tree").between(0.2, 0.25).all()
