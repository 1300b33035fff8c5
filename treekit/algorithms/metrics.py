"""Confusion counts, the rates made from them, and the ROC curve."""

import inspect
import math
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from treekit.columns.alignment import check_aligned
from treekit.columns.targets import as_series, encode_labels, encode_numbers


class Confusion(NamedTuple):
    """True positives, false positives, false negatives and true negatives, with their rates.

    A rate with nothing to divide by is NaN: a model that raises no alarm has no precision.

    Examples
    --------
    >>> counts = Confusion(tp=3, fp=1, fn=3, tn=9)
    >>> counts.accuracy, counts.recall, counts.false_alarm_rate, counts.precision
    (0.75, 0.5, 0.1, 0.75)
    """

    tp: int
    fp: int
    fn: int
    tn: int

    @property
    def accuracy(self) -> float:
        """The share of all rows that are rightly called positive or negative."""
        return _share(self.tp + self.tn, self.fp + self.fn)

    @property
    def recall(self) -> float:
        """The share of positive rows that raise an alarm."""
        return _share(self.tp, self.fn)

    @property
    def false_alarm_rate(self) -> float:
        """The share of negative rows that raise an alarm."""
        return _share(self.fp, self.tn)

    @property
    def precision(self) -> float:
        """The share of alarms that are right."""
        return _share(self.tp, self.fp)


def confusion_counts(y: ArrayLike, predicted: ArrayLike, *, positive: Any = None) -> Confusion:
    """Count true and false positives and negatives.

    Parameters
    ----------
    y, predicted
        The true and the predicted label of each row, paired by position.
    positive
        The class to look for. Every other class is negative. It may be left out only when the
        labels are booleans, 0 and 1, or -1 and 1: then True or 1 is positive. It is never guessed
        from the alphabet.

    Examples
    --------
    >>> confusion_counts(["ill", "ill", "well"], ["ill", "well", "well"], positive="ill")
    Confusion(tp=1, fp=0, fn=1, tn=1)
    """
    classes, true, called = encode_together(y, predicted)
    code = _positive_code(classes, positive)
    return count_alarms(true == code, called == code)


def accuracy(y: ArrayLike, predicted: ArrayLike) -> float:
    """The share of rows predicted rightly, for any number of classes.

    Examples
    --------
    >>> accuracy(["a", "b", "c", "c"], ["a", "b", "c", "a"])
    0.75
    """
    _, true, called = encode_together(y, predicted)
    return float(np.mean(true == called))


def recall(y: ArrayLike, predicted: ArrayLike, *, positive: Any = None) -> float:
    """TP / (TP + FN), the true positive rate. See ``confusion_counts`` for the parameters.

    Examples
    --------
    >>> recall([1, 1, 0, 0], [1, 0, 0, 0])
    0.5
    """
    return confusion_counts(y, predicted, positive=positive).recall


def false_alarm_rate(y: ArrayLike, predicted: ArrayLike, *, positive: Any = None) -> float:
    """FP / (FP + TN), the false positive rate. See ``confusion_counts`` for the parameters.

    Examples
    --------
    >>> false_alarm_rate([1, 0, 0, 0, 0], [1, 1, 0, 0, 0])
    0.25
    """
    return confusion_counts(y, predicted, positive=positive).false_alarm_rate


def precision(y: ArrayLike, predicted: ArrayLike, *, positive: Any = None) -> float:
    """TP / (TP + FP), or NaN with no alarms. See ``confusion_counts`` for the parameters.

    Examples
    --------
    >>> precision([1, 0, 0, 0, 0], [1, 1, 0, 0, 0])
    0.5
    """
    return confusion_counts(y, predicted, positive=positive).precision


def roc_curve(y: ArrayLike, scores: ArrayLike, *, positive: Any = None) -> pd.DataFrame:
    """The false-alarm rate and recall of the rule ``score >= threshold``, at every threshold.

    Parameters
    ----------
    y
        The true labels.
    scores
        One number per row, higher where the positive class is more likely.
    positive
        The class to look for, as in ``confusion_counts``.

    Returns
    -------
    DataFrame
        A first row that raises no alarm, then one for each distinct score from the highest down.

    Examples
    --------
    >>> roc_curve([1, 1, 0, 0], [0.9, 0.5, 0.5, 0.1])
       threshold  false_alarm_rate  recall
    0        inf               0.0     0.0
    1        0.9               0.0     0.5
    2        0.5               0.5     1.0
    3        0.1               1.0     1.0
    """
    is_positive, score = encode_scores(y, scores, positive)
    order = np.argsort(-score)
    score, is_positive = score[order], is_positive[order]
    last_of_tie = np.append(score[1:] < score[:-1], True)  # no threshold separates equal scores
    tp, fp = is_positive.cumsum()[last_of_tie], (~is_positive).cumsum()[last_of_tie]
    return pd.DataFrame(
        {
            "threshold": np.append(np.inf, score[last_of_tie]),
            "false_alarm_rate": np.append(0, fp / fp[-1]),
            "recall": np.append(0, tp / tp[-1]),
        }
    )


def roc_auc(y: ArrayLike, scores: ArrayLike, *, positive: Any = None) -> float:
    """The area under the ROC curve. See ``roc_curve`` for the parameters.

    It is the chance that a positive row outscores a negative one, with a tie counting as half.
    It also works in scikit-learn's ``make_scorer``, whichever class is ``positive``.

    Examples
    --------
    >>> roc_auc([1, 1, 0, 0], [0.9, 0.5, 0.5, 0.1])
    0.875
    """
    curve = roc_curve(y, scores, positive=positive)
    area = float(np.trapezoid(curve["recall"], curve["false_alarm_rate"]))
    # A scorer does not know our `positive`. It always sends the scores of the last class, and only
    # the caller's name shows that. The first class's own scores are in the reverse order.
    frame = inspect.currentframe()
    caller = frame.f_back.f_globals.get("__name__", "") if frame and frame.f_back else ""
    if caller.startswith("sklearn.metrics") and positive == encode_labels(y)[0].tolist()[0]:
        return 1 - area
    return area


def count_alarms(is_positive: np.ndarray, alarm: np.ndarray) -> Confusion:
    """The confusion counts of two boolean arrays."""
    tn, fp, fn, tp = np.bincount(2 * is_positive + alarm, minlength=4).tolist()
    return Confusion(tp, fp, fn, tn)


def encode_scores(y: ArrayLike, scores: Any, positive: Any) -> tuple[np.ndarray, np.ndarray]:
    """Return whether each row is positive, and its score."""
    check_aligned(y, scores, ("y", "scores"))
    classes, codes = encode_labels(y)
    if len(classes) == 1:
        raise ValueError(
            f"Every label in y is {classes.tolist()[0]!r}, and a ROC curve needs positive and "
            "negative rows. Split the rows with stratify=y."
        )
    code = _positive_code(classes.tolist(), positive)
    if np.ndim(scores) == 2 and np.shape(scores)[1] > 1:
        raise ValueError(
            "scores must hold one number per row. From predict_proba, take the column of the "
            "positive class: proba[:, list(model.classes_).index(positive)]."
        )
    return codes == code, encode_numbers(scores, len(codes), "scores")


def encode_like(classes: np.ndarray | None, y: Any, n_rows: int, name: str) -> np.ndarray:
    """y as a model predicts it: numbers, or positions among the model's classes."""
    if classes is None:
        return encode_numbers(y, n_rows, name)
    (found, codes), known = encode_labels(y, n_rows), classes.tolist()
    if new := [label for label in found.tolist() if label not in known]:
        raise ValueError(f"{name} holds {new[:4]}, but the model's classes are {known[:10]}.")
    return np.array([known.index(label) for label in found.tolist()])[codes]


def encode_together(y: ArrayLike, predicted: ArrayLike) -> tuple[list, np.ndarray, np.ndarray]:
    """Return the classes found in either, and both as positions among them."""
    check_aligned(y, predicted, ("y", "predicted"))
    true = as_series(y)
    called = as_series(predicted, len(true), "predicted")
    if _has_fractions(called) and not _has_fractions(true):
        raise ValueError(
            "predicted holds scores, and labels are needed. Use model.predict(X), or give the "
            "scores to roc_curve."
        )
    classes, true_codes = encode_labels(true)
    guesses, called_codes = encode_labels(called)
    both = list(dict.fromkeys(classes.tolist() + guesses.tolist()))
    if len({isinstance(label, str) for label in both}) > 1:
        raise ValueError(
            f"y holds {classes[:4].tolist()}, but predicted holds {guesses[:4].tolist()}. "
            "Write the labels in the same way in both."
        )
    position = np.array([both.index(guess) for guess in guesses.tolist()])
    return both, true_codes, position[called_codes]


def _has_fractions(labels: pd.Series) -> bool:
    values = np.asarray(labels)
    return values.dtype.kind == "f" and bool((values != np.floor(values)).any())


def _positive_code(classes: list, positive: Any) -> int:
    """The positive class's position, or -1 if labels such as 0 and 1 happen to hold no 1."""
    if (set(classes) <= {0, 1} or set(classes) <= {-1, 1}) and positive in (None, 1):
        return classes.index(1) if 1 in classes else -1
    if positive is None:
        raise ValueError(
            f"Say which class you are looking for: pass positive= one of {classes[:10]}."
        )
    if positive not in classes:
        raise ValueError(f"positive={positive!r} is not among the labels {classes[:10]}.")
    return classes.index(positive)


def _share(part: int, rest: int) -> float:
    return part / (part + rest) if part + rest else math.nan
