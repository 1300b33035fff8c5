from collections import Counter

import numpy as np
import pytest

import treekit as tk
from tests.course.checks.helpers import fails


def test_traffic():
    tk.check("pv_traffic", (480_000, 7_680))
    assert fails("pv_traffic", (480_000, 3_840))
    assert fails("pv_traffic", (48_000, 768))
    assert fails("pv_traffic", (480_000, 7_720))


def by_counter(ballots, n_features, k):
    tally = Counter(dict.fromkeys(range(n_features), 0))
    tally.update(sum(ballots, []))
    return {feature for feature, _ in tally.most_common(2 * k)}


def test_candidates():
    tk.check("pv_candidates", by_counter)
    assert fails("pv_candidates", lambda ballots, n_features, k: [0, 1])
    assert fails(
        "pv_candidates", lambda b, n, k: sorted(range(n), key=lambda j: -sum(b, []).count(j))[:k]
    )
    assert fails("pv_candidates", lambda b, n, k: by_counter(b, n, k) & set(sum(b, [])))
    assert fails("pv_candidates", lambda b, n, k: by_counter([ballot[:1] for ballot in b], n, k))


def from_rows(histograms):
    cells = np.argwhere(histograms).repeat(histograms[histograms > 0], axis=0)
    x, y = cells[:, 1], cells[:, 2]
    return x[x <= tk.splitrule_naive(x, y).threshold].max()


def test_merged_cut():
    tk.check("pv_merged_cut", from_rows)
    assert fails("pv_merged_cut", lambda histograms: 0)
    assert fails("pv_merged_cut", lambda h: from_rows(h) + 1)

    def unweighted(histograms):
        counts = histograms.sum(axis=0)
        gini = tk.gini_from_counts
        cuts = [b for b in range(1, len(counts)) if counts[:b].any() and counts[b:].any()]
        return (
            min(cuts, key=lambda b: round(gini(counts[:b].sum(0)) + gini(counts[b:].sum(0)), 9)) - 1
        )

    assert fails("pv_merged_cut", unweighted)


FOOLED = [[[0, 0, 0, 0]] * 3 + [[1, 0, 0, 1]], [[0, 0, 1, 1]] * 3 + [[1, 0, 1, 0]]]


def test_a_fooled_vote_also_fools_the_estimator():
    tk.check("pv_fooled_vote", FOOLED)
    rows = np.vstack(FOOLED)
    for top_k, finds_x2 in [(1, False), (None, True)]:
        model = tk.PVTreeClassifier(n_workers=2, top_k=top_k, max_depth=1, shuffle=False)
        assert (model.fit(rows[:, :3], rows[:, 3]).tree_.feature[0] == 2) == finds_x2


@pytest.mark.parametrize(
    "answer",
    [
        [[[0, 0, 0, 0]], [[0, 0, 1, 1]]],
        [[[0, 0, 0, 0], [0, 0, 1, 1]]],
        [[[0, 0, 0, 0], [1, 0, 0, 1]]],
        [[[0, 0, 0, 0], [1, 1, 0, 1]]],
        [[0, 0, 0, 0]],
    ],
)
def test_votes_that_are_not_fooled(answer):
    assert fails("pv_fooled_vote", answer)
