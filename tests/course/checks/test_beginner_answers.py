"""Wrong answers as beginners write them: each fails, and is told what is really wrong."""

import ast
import math
from itertools import chain

import numpy as np
import pytest

import treekit as tk
from tests.course.checks.helpers import answer_to, diagnosis
from treekit.algorithms.plain import core
from treekit.course.checks.edits import LOOSE_REWRITES, REWRITES
from treekit.course.checks.rewrite import _parse, _read_rule, edits_of, puts_a_list_in_itself

ANSWERS = []


def wrong(name, *advice, never=(), search=True):
    def keep(function):
        ANSWERS.append(pytest.param(name, function, advice, never, search, id=function.__name__))
        return function

    return keep


@wrong("gini", "return 1 - total", "inside the loop")
def returns_in_the_loop(labels):
    total = 0
    for c in set(labels):
        total += np.mean(labels == c) ** 2
        return 1 - total


@wrong("gini", "not the rows", "for c in labels:")
def loops_over_rows(labels):
    total = 0
    for c in labels:
        total += np.mean(labels == c) ** 2
    return 1 - total


@wrong("cut_score", "x is not already sorted")
def takes_x_for_sorted(x, y, t):
    n_left = np.sum(x <= t)
    return tk.split_impurity(y[:n_left], y[n_left:])


@wrong("splitrule", "should be None", never=["two values"], search=False)
def last_tie_and_never_none(x, y):
    values = np.unique(x)
    best = (0, 1)
    for t in (values[1:] + values[:-1]) / 2:
        score = tk.split_impurity(y[x <= t], y[x > t])
        if score <= best[1]:
            best = (t, score)
    return best


@wrong("partition", never=["another order"], search=False)
def fills_the_slice_with_one_row(index, begin, end, goes_left):
    index[begin:end] = index[begin]
    return int(goes_left.sum())


@wrong("out_of_bag_error", "that the check tried", never=["whatever"], search=False)
def accuracy_of_the_trees_that_saw_the_row(votes, y, samples):
    seen = [votes[(samples == i).any(axis=1), i] for i in range(len(y))]
    return np.mean([tk.majority_vote(v) == y[i] for i, v in enumerate(seen) if len(v)])


@wrong("gini", "`^` is not a power")
def caret_on_floats(labels):
    shares = np.unique(labels, return_counts=True)[1] / len(labels)
    return 1 - sum(shares ^ 2)


@wrong("gini", "`^` is not a power")
def caret_on_whole_numbers_twice(labels):
    counts = np.unique(labels, return_counts=True)[1]
    return 1 - sum(counts ^ 2) / (len(labels) ^ 2)


@wrong("gini", "Is a `return` missing?")
def no_return(labels):
    result = 1 - sum(np.mean(labels == c) ** 2 for c in set(labels))  # noqa: F841


@wrong("gini", "belongs to lists")
def list_method_on_an_array(labels):
    return 1 - sum((labels.count(c) / len(labels)) ** 2 for c in set(labels))


SEEN = []


@wrong("gini", "keep something from one call")
def keeps_state(labels):
    SEEN.extend(labels.tolist())
    return 1 - sum((SEEN.count(c) / len(SEEN)) ** 2 for c in set(SEEN))


@wrong("split_impurity", "does not join them")
def adds_arrays(left, right):
    n = len(left + right)
    return (len(left) * core.gini(left) + len(right) * core.gini(right)) / n


def doubles(labels):
    return 1 - sum(np.mean(labels == c) * 2 for c in set(labels))


@wrong("split_impurity", "in doubles", "does not square")
def calls_a_wrong_helper(left, right):
    return (len(left) * doubles(left) + len(right) * doubles(right)) / (len(left) + len(right))


@wrong("splitrule", "x.sort()", "passes without")
def sorts_in_place(x, y):
    x.sort()
    cuts = [(t, core.cut_score(x, y, t)) for t in core.midpoints(x)]
    return min(cuts, key=lambda cut: cut[1], default=None)


@wrong("splitrule", "in place and returns None")
def keeps_what_sort_returns(x, y):
    values = np.unique(x).sort()
    cuts = [(t, core.cut_score(x, y, t)) for t in (values[1:] + values[:-1]) / 2]
    return min(cuts, key=lambda cut: cut[1], default=None)


@wrong("splitrule", "starting value `0.5`", never=["`return`"])
def starts_at_a_half(x, y):
    best, lowest = None, 0.5
    for t in core.midpoints(x):
        score = core.cut_score(x, y, t)
        if score < lowest:
            best, lowest = (t, score), score
    return best


@wrong("choose_split", "starting value", never=["constant"])
def chooser_starts_at_a_half(X, y, splitrule):
    best, lowest = None, 0.5
    for j in range(X.shape[1]):
        cut = splitrule(X[:, j], y)
        if cut is not None and cut[1] < lowest:
            best, lowest = (j, cut[0]), cut[1]
    return best


@wrong("choose_split", "`lowest` is not updated")
def never_updates_the_lowest(X, y, splitrule):
    best, lowest = None, np.inf
    for j in range(X.shape[1]):
        cut = splitrule(X[:, j], y)
        if cut is not None and cut[1] < lowest:
            best = (j, cut[0])
    return best


@wrong("partition", "does not join them")
def adds_the_sides(index, begin, end, goes_left):
    rows = index[begin:end]
    left, right = rows[goes_left], rows[~goes_left]
    index[begin:end] = left + right
    return begin + len(left)


@wrong("build_tree", "not one of the labels", "gives a position")
def predicts_a_position(X, y, choose):
    index = np.arange(len(y))
    table = [{"begin": 0, "end": len(y)}]
    for node in table:
        rows = index[node["begin"] : node["end"]]
        classes, counts = np.unique(y[rows], return_counts=True)
        node.update(prediction=counts.argmax(), left=-1, right=-1)
        if len(classes) > 1 and (found := choose(X[rows], y[rows])):
            goes_left = X[rows, found[0]] <= found[1]
            middle = core.partition(index, node["begin"], node["end"], goes_left)
            node.update(feature=found[0], threshold=found[1], left=len(table), right=len(table) + 1)
            table += [
                {"begin": node["begin"], "end": middle},
                {"begin": middle, "end": node["end"]},
            ]
    return table


@wrong("build_tree", "whole table every time", search=False)
def chooses_on_all_the_rows(X, y, choose):
    return core.build_tree(X, y, lambda *rows: choose(X, y))


@wrong("build_tree", "majority of its own rows", never=["are tied"], search=False)
def predicts_the_first_rows_label(X, y, choose):
    return [node | {"prediction": y[node["begin"]]} for node in core.build_tree(X, y, choose)]


def leaf_of(table, row):
    return core.predict(table, [row])[0]


@wrong("predict", "fixed type and width")
def one_letter_predictions(table, X):
    labels = np.empty(len(X), dtype=str)
    for i, row in enumerate(X):
        labels[i] = leaf_of(table, row)
    return labels


@wrong("predict", "longer labels are cut")
def predicts_along_an_axis(table, X):
    return np.apply_along_axis(lambda row: leaf_of(table, row), 1, X)


@wrong("ensemble_vote", "longer labels are cut")
def votes_along_an_axis(votes):
    return np.apply_along_axis(core.majority_vote, 0, votes)


@wrong("ensemble_vote", "labels are cut")
def one_letter_votes(votes):
    return core.vote(votes).astype("U1" if votes.dtype.kind == "U" else int)


@wrong("ensemble_vote", "gives a position", "gives a position")
def votes_for_a_position(votes):
    winners = []
    for column in votes.T:
        labels, counts = np.unique(column, return_counts=True)
        winners.append(np.argmax(counts))
    return np.array(winners)


@wrong("out_of_bag_error", "fixed type and width")
def compares_cut_labels(votes, y, samples):
    winners, judged = np.empty(len(y), dtype=str), []
    for i in range(len(y)):
        if (voters := (samples != i).all(axis=1)).any():
            winners[i] = core.majority_vote(votes[voters, i])
            judged.append(i)
    return np.mean(winners[judged] != y[judged])


@wrong("best_pruning_score", "children count as leaves", "wrong direction")
def walks_forwards(left, right, cost, alpha):
    score = cost + alpha
    for node in range(len(cost)):
        if left[node] != -1:
            score[node] = min(score[node], score[left[node]] + score[right[node]])
    return score[0]


@wrong("best_pruning_score", "off by one", never=["children"])
def walks_backwards_but_stops_short(left, right, cost, alpha):
    score = cost + alpha
    for node in range(len(cost) - 1, 0, -1):
        if left[node] != -1:
            score[node] = min(score[node], score[left[node]] + score[right[node]])
    return score[0]


@wrong("bagging", "runs only once", never=["rng that you are given"])
def draws_once(X, y, n_trees, build, rng):
    rows = rng.integers(len(y), size=len(y))
    trees = []
    for _ in range(n_trees):
        trees.append(build(X[rows], y[rows]))
    return trees


@wrong("bagging", "same seed gives different", search=False)
def bags_with_its_own_generator(X, y, n_trees, build, rng):
    samples = np.random.default_rng().integers(len(y), size=(n_trees, len(y)))
    return [build(X[rows], y[rows]) for rows in samples]


@wrong("random_chooser", "runs only once")
def draws_once_per_tree(choose, m, rng):
    drawn = rng.choice(6, m, replace=False)

    def at_node(X, y):
        found = choose(X[:, drawn], y)
        return (drawn[found[0]], found[1]) if found else choose(X, y)

    return at_node


@wrong("random_chooser", "can draw the same item twice")
def draws_with_replacement(choose, m, rng):
    def at_node(X, y):
        drawn = rng.choice(X.shape[1], m)
        found = choose(X[:, drawn], y)
        return (drawn[found[0]], found[1]) if found else choose(X, y)

    return at_node


@wrong("random_chooser", "Only a few sets", search=False)
def draws_neighbouring_columns(choose, m, rng):
    def at_node(X, y):
        drawn = (rng.integers(X.shape[1]) + np.arange(m)) % X.shape[1]
        found = choose(X[:, drawn], y)
        return (drawn[found[0]], found[1]) if found else choose(X, y)

    return at_node


@wrong("stratified_rows", "floats", never=["flat"])
def appends_to_an_empty_array(y, share, rng):
    drawn = np.array([])
    for label in np.unique(y):
        rows = np.flatnonzero(y == label)
        drawn = np.append(drawn, rng.choice(rows, round(share * len(rows)), replace=False))
    return drawn


@wrong("stratified_rows", "positions in y", never=["replacement"], search=False)
def counts_within_the_class(y, share, rng):
    sizes = np.unique(y, return_counts=True)[1]
    return np.concatenate([rng.choice(n, round(share * n), replace=False) for n in sizes])


@wrong("boost_new_rows", "drops every fraction", never=["residuals"])
def predicts_whole_numbers(X, y, X_new, n_stages, learning_rate):
    fitted, new = np.full(len(y), y.mean()), np.full_like(X_new[:, 0], y.mean())
    for _ in range(n_stages):
        stump = tk.TreeRegressor(max_depth=1).fit(X, y - fitted)
        fitted = fitted + learning_rate * stump.predict(X)
        new = new + learning_rate * stump.predict(X_new)
    return new


@wrong("boost_new_rows", "range(1, n_stages)", never=["residuals", "floats"])
def one_stage_short(X, y, X_new, n_stages, learning_rate):
    fitted, new = np.full(len(y), y.mean()), np.full(len(X_new), y.mean())
    for _ in range(1, n_stages):
        stump = tk.TreeRegressor(max_depth=1).fit(X, y - fitted)
        fitted += learning_rate * stump.predict(X)
        new += learning_rate * stump.predict(X_new)
    return new


@wrong("id3_predict", "has to be repeated")
def takes_one_step(tree, row, default):
    if isinstance(tree, tuple):
        tree = tree[1].get(row[tree[0]], default)
    return tree


@wrong("level_running_counts", "is off by one")
def has_edits_that_never_end(counts, node):
    sums, i = [counts[0]], 1
    while i < len(counts) - 1:
        sums.append(counts[i] + sums[-1] * (node[i] == node[i - 1]))
        i += 1
    return sums


@wrong("gini", "either of these places", "shares = -(", "return 1 - shares", never=["sign is"])
def has_a_sign_that_two_lines_can_mend(labels):
    shares = -((np.unique(labels, return_counts=True)[1] / len(labels)) ** 2)
    return 1 - shares.sum()


@wrong("best_pruning_score", "does not belong", never=["either", "taken away"])
def has_a_step_that_a_later_line_could_undo(left, right, cost, alpha):
    score = cost + alpha
    for node in reversed(np.flatnonzero(left != -1)):
        with_split = score[left[node]] + score[right[node]] + alpha
        score[node] = min(score[node], with_split)
    return score[0]


@wrong("choose_split", "wrong one of the parts", never=["opposite"])
def keeps_the_impurity(X, y, splitrule):
    cuts = {j: cut for j in range(X.shape[1]) if (cut := splitrule(X[:, j], y))}
    j = min(cuts, key=lambda j: cuts[j][1], default=None)
    return None if j is None else (j, cuts[j][1])


@wrong("choose_split", "`cut[0]` takes the wrong one of the parts", never=["off by one"])
def swaps_threshold_and_impurity(X, y, splitrule):
    found = []
    for j in range(X.shape[1]):
        if cut := splitrule(X[:, j], y):
            found.append((cut[0], j, cut[1]))
    return min(found)[1:] if found else None


@wrong("ensemble_vote", "`column` is needed here in sorted order.", never=["repeats"])
def gives_a_tie_to_the_first_voter(votes):
    return np.array([max(column, key=column.count) for column in votes.T.tolist()])


@wrong("column_means_of_a_class", "does not suit every input")
def keeps_the_examples_label(X, y, label):
    return X[y == "cat"].mean(axis=0)


@wrong("calibration_error", "on an edge", never=["opposite share"])
def has_a_known_mistake_that_an_odd_edit_undoes(positive, p, n_bins):
    bins = np.digitize(p, np.linspace(0, 1, n_bins + 1)[1:-1], right=True)
    return np.abs(np.bincount(bins, p - positive)).sum() / len(p)


@wrong("gain_ratio_with_gaps", "`y` is not the variable")
def has_edits_that_put_a_list_in_itself(x, y):
    branches = [str(value) for value in x]  # noqa: F841
    values, labels = [], []
    for value, label in zip(x, y, strict=True):
        if value is not None:
            values.append(value)
            labels.append(label)
    return tk.information_gain(values, labels) * len(values) / len(x) / tk.entropy(y)


@wrong("time_folds", "keeps repeated values")
def has_a_fold_for_each_row(month):
    return [(month < m, month == m) for m in month[1:]]


@wrong("late_yesterday", "starts the array with the wrong values")
def starts_from_zeros(day, late):
    shares = np.zeros(len(day))
    for today in day:
        if len(before := late[day == today - 1]):
            shares[day == today] = int(before.sum()) / len(before)
    return shares


@wrong("choose_split", "cannot tell None from 0", never=["slice"])
def skips_a_perfect_cut(X, y, splitrule):
    best, lowest = None, np.inf
    for j in range(X.shape[1]):
        cut = splitrule(X[:, j], y)
        if cut and cut[1] and cut[1] < lowest:
            best, lowest = (j, cut[0]), cut[1]
    return best


@wrong("splitrule", "passes without this statement", never=["drops repeated"])
def has_no_cut_for_one_class(x, y):
    if len(set(y)) == 1:
        return None
    cuts = [(t, core.cut_score(x, y, t)) for t in core.midpoints(x)]
    return min(cuts, key=lambda cut: cut[1], default=None)


@wrong("loss_factor", "The places are `e` and `1 - e`.")
def has_one_root_of_two(e):
    return 2 * e * np.sqrt(1 - e)


@wrong("partition", "`goes_left` picks the opposite entries", never=["share"])
def sorts_the_right_rows_first(index, begin, end, goes_left):
    index[begin:end] = index[begin:end][np.argsort(goes_left, kind="stable")]
    return begin + goes_left.sum()


@wrong("trees_needed", "`rho` is the opposite share", never=["opposite entries"])
def takes_rho_for_the_rest(rho, excess):
    return rho / (rho * excess)


@wrong("bootstrap", "how many to draw")
def draws_one_row(n, rng):
    return rng.integers(n)


@wrong("most_common_label", "set has no order")
def leaves_a_tie_to_a_set(labels):
    return max(set(labels), key=list(labels).count)


@wrong("partition", "in one list or tuple", never=["cannot be indexed"])
def joins_without_a_list(index, begin, end, goes_left):
    rows = index[begin:end]
    index[begin:end] = np.concatenate(rows[goes_left], rows[~goes_left])
    return begin + goes_left.sum()


@wrong("left_counts", "A shape is one argument", "in one list or tuple")
def gives_a_shape_without_brackets(x, y):
    values, classes = np.unique(x), np.unique(y)
    table = np.zeros(len(values), len(classes))
    np.add.at(table, (values.searchsorted(x), classes.searchsorted(y)), 1)
    return table.cumsum(axis=0)


@wrong("splitrule", 'print("best"', "does not return it", search=False)
def prints_the_best_cut(x, y):
    if len(set(x)) == 1:
        return None
    print("best", min((core.cut_score(x, y, t), t) for t in core.midpoints(x)))


@wrong("share_above", "does not return it", search=False)
def returns_what_print_returns(x, t):
    return print(np.mean(x > t))


@wrong("make_a_question", "itself never returns a value")
def keeps_its_inner_function(t):
    def question(x):
        return x > t


@wrong("share_above", "wrong on", never=["never returns"], search=False)
def yields_its_share(x, t):
    yield np.mean(x > t)


@wrong("split_impurity", "does not join them")
def adds_arrays_twice(a, b):
    return len(a) / len(a + b) * core.gini(a) + len(b) / len(a + b) * core.gini(b)


@wrong("pv_merged_cut", "`b` is off by one", never=["`len(counts)`"])
def has_a_slip_in_two_of_three_indices(histograms):
    counts, scores = histograms.sum(axis=0), []
    for b in range(len(counts)):
        sides = counts[:b].sum(axis=0), counts[b:].sum(axis=0)
        scores.append(sum(side.sum() * tk.gini_from_counts(side) for side in sides))
    return np.argmin(scores)


@wrong("pv_merged_cut", "`b` is off by one", never=["`len(counts)`"])
def has_a_slip_in_two_different_indices(histograms):
    counts, scores = histograms.sum(axis=0), []
    for b in range(len(counts)):
        start = b
        sides = counts[:b].sum(axis=0), counts[start:].sum(axis=0)
        scores.append(sum(side.sum() * tk.gini_from_counts(side) for side in sides))
    return np.argmin(scores)


@wrong("pv_candidates", "leaves out entries", never=["off by one"])
def reads_two_votes_of_each_ballot(ballots, n_features, k):
    votes = np.zeros(n_features)
    for ballot in ballots:
        votes[ballot[:2]] += 1
    return np.argsort(-votes, kind="stable")[: 2 * k]


@wrong("splitrule", "the second part should decide")
def takes_the_smallest_pair(x, y):
    cuts = [(t, core.cut_score(x, y, t)) for t in core.midpoints(x)]
    return min(cuts) if cuts else None


@wrong("fast_splitrule", "last line of the counts is not a cut", "either of these places")
def scores_the_totals_as_a_cut(x, y):
    values, left = np.unique(x), core.left_counts(x, y)
    if len(values) == 1:
        return None
    sides = left, left[-1] - left
    scores = sum(side.sum(axis=1) * tk.gini_from_counts(side) for side in sides) / len(y)
    best = np.argmin(scores)
    return (values[best] + values[best + 1]) / 2, scores[best]


@wrong("choose_split", "one feature with no cut ends", search=False)
def gives_up_at_a_constant_feature(X, y, splitrule):
    cuts = [splitrule(x, y) for x in X.T]
    if None in cuts:
        return None
    j = np.argmin([cut[1] for cut in cuts])
    return j, cuts[j][0]


@wrong("build_tree", "is 2, and should be 1", search=False)
def counts_children_from_one(X, y, choose):
    table = core.build_tree(X, y, choose)
    return [node | {"left": node["left"] + (node["left"] != -1)} for node in table]


@wrong("shapley_from_sets", "may be in any order", search=False)
def takes_the_last_key_for_the_full_set(guesses, feature):
    k, total = len(list(guesses)[-1]), 0
    for known in (known for known in guesses if feature in known):
        added = guesses[known] - guesses[known.replace(feature, "")]
        total += added / (k * math.comb(k - 1, len(known) - 1))
    return total


@wrong("auc_by_pairs", "before comparisons", never=["Text"], search=False)
def joins_masks_without_brackets(is_positive, scores):
    return np.mean([np.sum(scores < s & ~is_positive) for s in scores[is_positive]])


@wrong("loss_factor", "square root needs", search=False)
def takes_the_root_of_a_negative(e):
    return 2 * math.sqrt(e * (e - 1))


@wrong("gini", "has no `.append`", never=['["append"]'], search=False)
def appends_to_a_dict(labels):
    return {}.append(labels)


@wrong("gini", "either of these places", "`list(labels).count(c) / n ** 2`", never=["repeated"])
def squares_only_n(labels):
    """A loop over the rows would cancel this slip, but the set is not the mistake."""
    n = len(labels)
    return 1 - sum(list(labels).count(c) / n**2 for c in set(labels))


@wrong("share_above", "but not the one above.\nThat is a count", search=False)
def counts_and_refuses_two_values(x, t):
    return np.sum(x > t) if len(x) > 2 else -1


@wrong("share_above", "That is a count", never=["the one above"], search=False)
def counts_on_every_input(x, t):
    return np.sum(x > t)


@wrong("correlation_of_trees", "`len(votes)` is the length of axis 0", never=["rows", "columns"])
def counts_training_sets_as_trees(votes):
    n_trees = len(votes)
    ratio = votes.mean(axis=1).var(axis=0).mean() / votes.var(axis=0).mean()
    return (n_trees * ratio - 1) / (n_trees - 1)


@wrong("ensemble_vote", "`len(votes)` is the length of axis 0", never=["counts the rows"])
def counts_trees_as_rows(votes):
    return np.array([tk.majority_vote(votes[:, i]) for i in range(len(votes))])


@wrong("ensemble_vote", "goes through axis 0 of `votes`", never=["visits its rows"])
def loops_over_the_trees(votes):
    winners = []
    for column in votes:
        winners.append(tk.majority_vote(column))
    return np.array(winners)


@wrong("left_counts", "does not use the `axis`", never=["wrong axis"])
def adds_up_with_no_axis(x, y):
    values, line = np.unique(x, return_inverse=True)
    classes, column = np.unique(y, return_inverse=True)
    counts = np.zeros((len(values), len(classes)))
    np.add.at(counts, (line, column), 1)
    return np.cumsum(counts)


def my_gini(labels):
    return sum(np.mean(labels == c) ** 2 for c in set(labels))


@wrong("split_impurity", "with a right `my_gini`", "in my_gini", never=["in builds_on"])
def builds_on_a_wrong_gini(left, right):
    """`1 - ...` on the last line would cancel the slip in my_gini."""
    share = len(left) / (len(left) + len(right))
    return share * my_gini(left) + (1 - share) * my_gini(right)


def my_split_impurity(left, right):
    return tk.split_impurity(left, right)


@wrong("cut_score", "in misuses_a_right_helper", never=["with a right"])
def misuses_a_right_helper(x, y, t):
    return my_split_impurity(y[x <= t], y[x >= t])


@wrong("best_pruning_score", "`0` is off by one", never=["sort"])
def stops_before_the_root(left, right, cost, alpha):
    best = cost + alpha
    for node in range(len(cost) - 1, 0, -1):
        if left[node] != -1:
            best[node] = min(best[node], best[left[node]] + best[right[node]])
    return best[0]


@wrong("share_above", "their number is needed", never=["x[x > t]"])
def adds_up_the_values(x, t):
    above = x[x > t]
    return sum(above) / len(x)


@wrong("cut_score", "two names to one list")
def fills_one_list_twice(x, y, t):
    left = right = []
    for value, label in zip(x, y, strict=True):
        (left if value <= t else right).append(label)
    return tk.split_impurity(left, right)


@wrong("gini", "their total is needed")
def divides_by_the_classes(labels):
    counts = np.unique(labels, return_counts=True)[1]
    return 1 - sum((counts / len(counts)) ** 2)


@wrong("pv_merged_cut", "running total is missing")
def takes_one_bin_for_the_left(histograms):
    counts = histograms.sum(axis=0)
    left = counts[:-1]
    sides = left, counts.sum(axis=0) - left
    return sum(side.sum(axis=1) * tk.gini_from_counts(side) for side in sides).argmin()


@wrong("gain_of_count_table", "sign is the wrong way", "either of these", "np.log2(p)")
def forgets_the_minus_of_entropy(counts):
    """Turning the last line round would cancel this slip, but that line is right."""

    def entropy(some):
        p = some[some > 0] / some.sum()
        return np.sum(p * np.log2(p))

    after = sum(branch.sum() / counts.sum() * entropy(branch) for branch in counts)
    return entropy(counts.sum(axis=0)) - after


@wrong("splitrule", "`best[0]` takes the wrong one of the parts")
def compares_with_the_threshold(x, y):
    best = None
    for t in core.midpoints(x):
        score = round(core.cut_score(x, y, t), 12)
        if best is None or score < best[0]:
            best = (t, score)
    return best


@wrong("build_tree", "`range(len(table))` is worked out once")
def visits_only_the_root(X, y, choose):
    table = [{"begin": 0, "end": len(y), "rows": np.arange(len(y))}]
    for cur in range(len(table)):
        node, rows = table[cur], table[cur]["rows"]
        node.update(prediction=tk.majority_vote(y[rows]), left=-1, right=-1)
        if len(set(y[rows])) > 1 and (cut := choose(X[rows], y[rows])):
            goes_left = X[rows, cut[0]] <= cut[1]
            middle = node["begin"] + goes_left.sum()
            node.update(feature=cut[0], threshold=cut[1], left=len(table), right=len(table) + 1)
            table.append({"begin": node["begin"], "end": middle, "rows": rows[goes_left]})
            table.append({"begin": middle, "end": node["end"], "rows": rows[~goes_left]})
    return table


@wrong("stratified_rows", "`len(rows)` counts the entries, and here they themselves")
def draws_positions_within_the_class(y, share, rng):
    drawn = []
    for label in np.unique(y):
        rows = np.flatnonzero(y == label)
        drawn.append(rng.choice(len(rows), size=round(share * rows.size), replace=False))
    return np.concatenate(drawn)


@wrong("level_running_counts", "total += counts[i]\nThis line is inside a block")
def adds_only_in_the_else(counts, node):
    sums, total = [], 0
    for i in range(len(counts)):
        if i > 0 and node[i] != node[i - 1]:
            total = 0
        else:
            total += counts[i]
        sums.append(total)
    return sums


@wrong("level_running_counts", "wrong on", never=["indentation"])
def adds_only_in_an_elif(counts, node):
    sums, total = [], 0
    for i in range(len(counts)):
        if i > 0 and node[i] != node[i - 1]:
            total = 0
        elif counts[i]:
            total += counts[i]
        sums.append(total)
    return sums


@wrong("poisson_gradients", "take one number", search=False)
def gives_an_array_to_math(y, F):
    return math.exp(F) - y, math.exp(F)


@wrong("pruning_estimates", "smallest class", search=False)
def counts_one_wrong_class(counts):
    leaves = [tk.pessimistic_errors(sum(c), min(c)) for c in [*counts, sum(counts)]]
    return sum(leaves[:-1]), leaves[-1]


@wrong("averaged_perceptron", "first weight, not the last", search=False)
def puts_the_constant_first(weights, survival, X):
    mean = np.average(weights, axis=0, weights=survival)
    return np.where(X @ mean[1:] + mean[0] > 0, 1, -1)


@pytest.mark.slow
@pytest.mark.parametrize(("name", "answer", "advice", "never", "search"), ANSWERS)
def test_the_mistake_is_named(name, answer, advice, never, search):
    message = diagnosis(name, answer, search)
    assert [words for words in advice if words not in message] == [], message
    assert [words for words in never if words in message] == [], message


def test_the_search_leaves_the_students_functions_as_they_were():
    before = doubles(np.array([1, 2]))
    diagnosis("split_impurity", calls_a_wrong_helper, search=True)
    assert doubles(np.array([1, 2])) == before == -1


def test_no_edit_assigns_to_anything_outside_the_function():
    tree = ast.parse("def f(x):\n    np.nan == x\n    SEEN[0] == x\n    x[0] == 1").body[0]
    assigned = set()
    for edit in chain(*edits_of(tree)):
        with edit.applied():
            lines = [line for line in tree.body if isinstance(line, ast.Assign)]
            assigned |= {ast.unparse(line.targets[0]) for line in lines}
    assert assigned == {"x[0]"}


@pytest.mark.parametrize(
    ("code", "is_endless"),
    [
        ("a.append(a)", True),
        ("a.append((1, a))", True),
        ("a[0][1] = a", True),
        ("a += [a]", True),
        ("a.append(b); b.append(a)", True),
        ("a.append(b); b.append(len(a)); a[0] = a[1]; np.append(a, a)", False),
    ],
)
def test_a_list_that_would_hold_itself_is_seen(code, is_endless):
    assert puts_a_list_in_itself(ast.parse(f"def f(a, b): {code}").body[0]) == is_endless


def test_every_rule_can_be_read():
    for rule in sum([*REWRITES.values(), *LOOSE_REWRITES.values()], []):
        for place, old, new in _read_rule(rule):
            assert _parse(old, place) and _parse(new, place) and old != new


@pytest.mark.parametrize(
    ("name", "answer", "advice"),
    [
        ("divided_row_share", 0.5 * 0.4 + 0.2 * 0.25, "the leaves get wrong"),
        ("three_switches", {1: 1e-30, 3: 0.0}, "square the mean error"),
        ("next_weights_by_hand", [0.233, 0.1, 0.467, 0.2, 0.4], "add up to 1"),
    ],
)
def test_a_wrong_value_is_named(name, answer, advice):
    assert advice in diagnosis(name, answer)


def test_errors_with_no_root_are_named():
    squares = {span: rmse**2 for span, rmse in answer_to("span_by_leaving_one_out").items()}
    assert "square of the result" in diagnosis("span_by_leaving_one_out", squares)
