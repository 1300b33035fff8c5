"""What lesson 02 says about its results."""

import pytest

pytestmark = pytest.mark.slow


@pytest.fixture
def n(lesson):
    return lesson("02_splitrule_naive")


def test_the_guess_beats_its_neighbours_but_is_not_the_best(n):
    score = {t: round(n.cut_score(n.x, n.y, t), 3) for t in range(1, 18)}
    assert (score[8], score[12], score[17]) == (0.248, 0.259, 0.331)
    assert score[11] > score[12] < score[13] and min(score, key=score.get) == 8
    assert (n.x > 17).sum() == 1 and (n.y[n.x > 12] == "present").sum() == 2


def test_sixteen_values_give_fifteen_candidates(n):
    assert len(n.distinct) == 16 and [t for t in n.midpoints(n.x) if t % 1 == 0] == [4, 7]
    assert n.splitrule_naive([3, 3], n.y[:2]) is None


def test_the_risk_lies_in_the_middle_ages(n):
    assert [(band == "present").sum() for band in n.bands.values()] == [1, 16, 0]


def test_the_estimate_uses_the_last_size_that_was_timed_before_a_stop(run_of):
    run = run_of("02_splitrule_naive")
    (source,) = (source for source in run.sources if "growth =" in source)
    with run.restored():
        run.namespace["seconds"] = {2_000: 1.0, 4_000: 3.6}
        assert "work of 4,000" in run.run(source)
        assert run.namespace["hours"] == pytest.approx(62.5, rel=0.001)
