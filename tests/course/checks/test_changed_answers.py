"""Every one-token change to a master's answer fails its check, or is shown to be right too."""

import ast
import pickle
from collections import Counter
from itertools import product

import numpy as np
import pytest
from sklearn.tree import DecisionTreeClassifier

import treekit as tk
from tests.course.checks.changes import changes_to
from tests.course.checks.helpers import EXERCISES, answer_from, check_of, fails_on, with_results
from treekit.course.checks import Function, Value, time_limit, verdict
from treekit.course.checks.compare import same
from treekit.course.checks.feedback import silence
from treekit.course.checks.rewrite import puts_a_list_in_itself
from treekit.course.checks.time_limit import OutOfTime, call_with_time_limit
from treekit.course.notebooks import source_of

# Their answers grow many trees.
SLOW = [
    "first_letter_tree",
    "leaf_size_by_cross_validation",
    "out_of_bag_with_copies",
    "max_features_among_noise",
    "own_forest_on_letter",
    "rows_to_match_one_tree",
    "die_that_beats_outlook",
    "span_by_leaving_one_out",
    "boost_new_rows",
    "three_switches",
    "suspect_labels",
    "leaf_wise_lead_on_noise",
    "ten_thermometers",
    "heaviest_tumours",
]

# A piece of each changed line that passes, and why it may.
HARMLESS = {
    "build_tree": {"len(counts) > 1": "there is one count for each class"},
    "extra_trees_cut": {
        "y[x < t], y[x > t]": "a cut from a continuous range falls on no row",
        "y[x <= t], y[x >= t]": "a cut from a continuous range falls on no row",
    },
    "cheapest_threshold": {"np.sort(scores)": "a threshold that is tried twice costs the same"},
    "gain_of_count_table": {
        "np.log2(2 / p)": "this adds one bit both before and after",
        "entropy(counts.mean(axis=0))": "entropy depends only on the shares",
    },
    "gain_ratio_with_gaps": {
        "strict=False": "x and y are equally long",
        "len(known_y)": "it is as long as known_x",
    },
    "variance_at_every_cut": {
        "y = y + y.mean()": "no shift changes a variance",
        "y = y - y.sum()": "no shift changes a variance",
        "y.mean() - sum_left": "y has been centred, so its mean and its sum are both 0",
        "y.sum() + sum_left": "the sum is 0, and the result is squared",
    },
    "three_switches": {"n_stages=25": "boosting has settled by then"},
    "out_of_bag_margins": {"len(cast) == -1": "the other branch gives 0 / 0, which is nan too"},
    "pv_candidates": {
        "np.ones(": "one more vote for every feature keeps their order",
        "+= 2": "so does doubling the votes",
        "for feature in ballots": "so does counting every whole ballot several times",
    },
    "pv_merged_cut": {"histograms.mean(axis=0)": "this scales every cut's score alike"},
    "suspect_labels": {"ForestClassifier(50,": "fewer trees find the same rows"},
    "lowest_brier": {"(1 - q) ** 2": "p is q", "(1 - p) * p**2": "p is q", "q**2": "p is q"},
    "shapley_from_sets": {"if feature in feature": "a set without the feature adds 0"},
    "late_yesterday": {
        "len(late)": "day and late are equally long",
        "np.sort(day)": "a day that comes twice gets the same share again",
        "len(yesterday) >= 0": "the mean of no flights is nan too",
        "len(yesterday) > -1": "the mean of no flights is nan too",
    },
}
# These are not the forests that were asked for. They pass because any seed has to.
LIKE_ANOTHER_SEED = {
    "out_of_bag_with_copies": ["ForestClassifier(25,"],
    "max_features_among_noise": ["Classifier(50,", "error(2)", "error(5)", "error(25)"],
    "own_forest_on_letter": ["(choose, 3, rng)", "(choose, 5, rng)"],
}


def gini(counts):
    return 1 - sum((n / sum(counts)) ** 2 for n in counts)


def is_blind_spot(children):
    parent = np.sum(children, axis=0)
    after = np.average([gini(child) for child in children], weights=np.sum(children, axis=1))
    return sum(map(max, children)) == max(parent) and gini(parent) - after >= 0.12 - 1e-9


def is_trap(rows):
    """The label is a XOR b, which two levels can learn, and a greedy tree gets it wrong."""
    X, y = np.array(rows)[:, :3], np.array(rows)[:, 3]
    greedy = DecisionTreeClassifier(max_depth=2, random_state=0).fit(X, y)
    return (X[:, 0] ^ X[:, 1] == y).all() and greedy.score(X, y) < 1


def is_weak_but_right(votes):
    leads = [Counter(cast).most_common(2) for cast in zip(*votes, strict=True)]
    return all(2 * tree.count("a") < len(tree) for tree in votes) and all(
        first == "a" and most > second for (first, most), (_, second) in leads
    )


def is_fooled(shards):
    def best(rows):
        rows = np.array(rows)
        cuts = {j: tk.splitrule_naive(rows[:, j], rows[:, 3]) for j in range(3)}
        return min((cut.impurity, j) for j, cut in cuts.items() if cut)[1]

    return best(sum(shards, [])) == 2 and 2 not in map(best, shards)


def is_hidden(targets):
    return sum(targets[:2]) == sum(targets[2:]) and targets[:2] != targets[2:]


# Where many answers are right, the task is tested in another way.
IS_RIGHT = {
    "blind_spot": is_blind_spot,
    "greedy_trap": is_trap,
    "weak_trees_right_forest": is_weak_but_right,
    "pv_fooled_vote": is_fooled,
    "flat_partial_dependence": is_hidden,
}


@pytest.fixture
def fit_once(monkeypatch):
    """Most changes leave most of the models as they were."""

    def remembering(fit, known):
        def fit_or_recall(model, *data, **options):
            key = hash(pickle.dumps((model.get_params(), data, options)))
            if key not in known:
                known[key] = dict(vars(fit(model, *data, **options)))
            vars(model).update(known[key])
            return model

        return fit_or_recall

    for kind, task in product(["Tree", "Forest"], ["Classifier", "Regressor"]):
        model = getattr(tk, kind + task)
        monkeypatch.setattr(model, "fit", remembering(model.fit, {}))


def answer_that_passes(name, code, known):
    """The changed answer, or None if it fails. One wrong result is enough to tell."""
    check = check_of(name)
    if puts_a_list_in_itself(ast.parse(code)):  # NumPy cannot be stopped while it reads one
        return None
    answer = answer_from(name, code)
    if not any(fails_on(check, answer, *pair) for pair in known):
        return answer if verdict(check, answer, search=False).state == "passed" else None


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@pytest.mark.parametrize(
    "name", [pytest.param(n, marks=[pytest.mark.sweep] * (n in SLOW)) for n in EXERCISES]
)
def test_a_changed_answer_fails_or_is_right_too(name, monkeypatch, request):
    check = check_of(name)
    known = with_results(check, check.inputs()) if isinstance(check, Function) else []
    if name in SLOW:
        request.getfixturevalue("fit_once")
    assert answer_that_passes(name, source_of(EXERCISES[name].answer), known) is not None
    monkeypatch.setattr(time_limit, "SECONDS", 10 if name in SLOW else 0.4)
    failed, others = 0, []
    for line, code in changes_to(EXERCISES[name]):
        try:
            with silence():
                answer = call_with_time_limit(answer_that_passes, name, code, known)
        except (Exception, OutOfTime):
            answer = None
        if answer is None:
            failed += 1
        elif name in IS_RIGHT:
            assert IS_RIGHT[name](answer), line
        elif not (isinstance(check, Value) and same(answer, check.reference)):
            others.append(line)
            if isinstance(check, Function):
                assert_agrees_on_new_cases(check, answer, line)
    reasons = [*HARMLESS.get(name, ()), *LIKE_ANOTHER_SEED.get(name, ())]
    assert failed > 0
    assert [line for line in others if not any(piece in line for piece in reasons)] == []
    assert [piece for piece in reasons if not any(piece in line for line in others)] == []


def assert_agrees_on_new_cases(check, answer, line):
    for seed in range(1, 4) if callable(check.cases) else ():
        cases = check.cases(np.random.default_rng(seed))
        cases = [case if isinstance(case, tuple) else (case,) for case in cases]
        assert not any(fails_on(check, answer, *pair) for pair in with_results(check, cases)), line
