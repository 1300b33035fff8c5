import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import make_scorer, roc_auc_score
from sklearn.model_selection import cross_validate

import treekit as tk

rows = st.lists(st.tuples(st.booleans(), st.integers(-3, 3)), max_size=30).map(
    lambda more: [(True, 0), (False, 1), *more]
)


@given(rows, st.integers(-4, 4), st.sampled_from(["ill", "well"]))
def test_counts_and_rates_equal_scikit_learn(rows, threshold, positive):
    ill, score = np.array(rows).T
    y, predicted = np.where(ill, "ill", "well"), np.where(score >= threshold, "ill", "well")
    tn, fp, fn, tp = metrics.confusion_matrix(y == positive, predicted == positive).ravel()
    assert tk.confusion_counts(y, predicted, positive=positive) == (tp, fp, fn, tn)
    assert tk.accuracy(y, predicted) == pytest.approx(metrics.accuracy_score(y, predicted))
    assert tk.false_alarm_rate(y, predicted, positive=positive) == fp / (fp + tn)
    for ours, theirs in [
        (tk.recall, metrics.recall_score),
        (tk.precision, metrics.precision_score),
    ]:
        wanted = theirs(y, predicted, pos_label=positive, zero_division=np.nan)
        assert ours(y, predicted, positive=positive) == pytest.approx(wanted, nan_ok=True)


@given(rows)
def test_roc_equals_scikit_learn_with_tied_scores(rows):
    y, score = np.array(rows).T
    fpr, tpr, thresholds = metrics.roc_curve(y, score, drop_intermediate=False)
    np.testing.assert_allclose(tk.roc_curve(y, score), np.column_stack([thresholds, fpr, tpr]))
    assert tk.roc_auc(y, score) == pytest.approx(metrics.roc_auc_score(y, score))
    assert tk.roc_auc(y, score, positive=0) == pytest.approx(metrics.roc_auc_score(1 - y, score))


@pytest.mark.parametrize(("no", "yes"), [(False, True), (0, 1), (-1, 1), (0.0, 1.0)])
def test_true_or_one_is_positive_by_default(no, yes):
    assert tk.confusion_counts([yes, yes, no], [yes, no, no]) == (1, 0, 1, 1)
    assert tk.confusion_counts([no, no], [no, no]) == (0, 0, 0, 2)


@pytest.mark.parametrize("labels", [["no", "yes"], [1, 2], [0, 1, 2], ["0", "1"]])
def test_any_other_positive_class_must_be_named(labels):
    with pytest.raises(ValueError, match="positive="):
        tk.recall(labels, labels)
    with pytest.raises(ValueError, match="positive="):
        tk.roc_auc(labels, range(len(labels)))


def test_one_class_against_the_rest():
    assert tk.confusion_counts(list("abcc"), list("bbca"), positive="c") == (1, 0, 1, 2)


def test_labels_of_any_dtype_are_paired_by_position():
    y = pd.Series([True, False, False], index=[7, 1, 0], dtype="boolean")
    assert tk.confusion_counts(y, pd.Series([1, 1, 0])) == (1, 1, 0, 1)
    assert tk.accuracy(pd.Categorical(["a", "b"]), np.array(["a", "a"])) == 0.5
    assert tk.accuracy(["a", "a"], ["b", "b"]) == 0
    assert tk.accuracy(pd.Categorical([0.5, 1.5]), np.array([0.5, 0.5])) == 0.5


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: tk.recall(["a", "b"], ["a", "b"], positive="A"), "not among"),
        (lambda: tk.accuracy(["a", "b"], [True, False]), "same way"),
        (lambda: tk.accuracy([0, 1], [0.2, 0.9]), "holds scores"),
        (lambda: tk.accuracy([0, 1], [0]), "Unequal"),
        (lambda: tk.accuracy([], []), "empty"),
        (lambda: tk.roc_auc([1, 1], [0.2, 0.9]), "stratify"),
        (lambda: tk.roc_auc([0, 1], [[0.8, 0.2], [0.1, 0.9]]), "predict_proba"),
        (lambda: tk.roc_auc([0, 1], [0.2, np.nan]), "scores is missing"),
        (lambda: tk.roc_auc([0, 1], ["a", "b"]), "must hold numbers"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_labels_are_taken_as_they_are_written():
    assert tk.accuracy([0, 1], [2, 2]) == 0
    assert tk.accuracy(["no", "yes", "?"], ["No", "yes", "?"]) == 2 / 3
    assert tk.accuracy([0.5, 1.5], [0.5, 2.5]) == 0.5


@pytest.mark.parametrize("labels", [("absent", "present"), (0, 1), (False, True)])
@pytest.mark.parametrize("method", ["predict_proba", "decision_function"])
def test_a_scorer_gives_the_area_for_either_class(labels, method):
    X, y = tk.load("kyphosis")
    y = np.where(y == "absent", *labels)
    model = LogisticRegression().fit(X, y)
    for positive, shares in zip(labels, model.predict_proba(X).T, strict=True):
        wanted = roc_auc_score(y == positive, shares)
        scorer = make_scorer(tk.roc_auc, response_method=method, positive=positive)
        assert wanted > 0.8 and scorer(model, X, y) == pytest.approx(wanted)
        assert tk.roc_auc(y, shares, positive=positive) == pytest.approx(wanted)


def test_a_scorer_gives_the_area_when_another_has_already_asked_for_the_probabilities():
    scorer = make_scorer(tk.roc_auc, response_method="predict_proba", positive="absent")
    scoring = {"loss": "neg_log_loss", "ours": scorer, "theirs": "roc_auc"}
    scores = cross_validate(LogisticRegression(), *tk.load("kyphosis"), scoring=scoring, cv=3)
    assert scores["test_ours"] == pytest.approx(scores["test_theirs"])
    assert scores["test_ours"].mean() > 0.7
