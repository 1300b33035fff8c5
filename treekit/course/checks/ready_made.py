"""Treekit's own versions of the exercises. An answer that hands its work to one does not pass."""

import inspect
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pkgutil import resolve_name
from types import FrameType
from typing import Any

from treekit.course.checks.feedback import CheckFailed

CORE = "algorithms.plain.core"
TREES = ["build_tree", "TreeClassifier"]
SPLIT_RULES = [
    f"{CORE}.splitrule",
    f"{CORE}.splitrule_naive",
    "splitrule_naive",
    "splitrule_cumulative",
    "choose_split",
]

# A check's name, and the paths within treekit of the functions and models that do its work.
READY_MADE = {
    "most_common_label": [f"{CORE}.majority_vote", "majority_vote"],
    "gini": [f"{CORE}.gini", "gini", "gini_from_counts"],
    "split_impurity": [f"{CORE}.split_impurity", "split_impurity"],
    "cut_score": [f"{CORE}.cut_score"],
    "splitrule": [*SPLIT_RULES, *TREES],
    "left_counts": [f"{CORE}.left_counts"],
    "fast_splitrule": [*SPLIT_RULES, *TREES],
    "choose_split": [f"{CORE}.choose_split", "choose_split", *TREES],
    "partition": [f"{CORE}.partition"],
    "build_tree": [f"{CORE}.build_tree", *TREES],
    "predict": [f"{CORE}.predict"],
    "bootstrap": [f"{CORE}.bootstrap"],
    "bagging": [f"{CORE}.bagging", "bagging"],
    "ensemble_vote": [f"{CORE}.vote", "majority_rule", "weighted_rule"],
    "out_of_bag_error": ["error_by_trees"],
    "random_chooser": [f"{CORE}.random_chooser"],
    "auc_by_pairs": ["roc_auc", "roc_curve"],
    "gain_of_count_table": ["information_gain", "algorithms.multiway.information.gain_from_counts"],
    "boost_new_rows": ["BoostingRegressor"],
    "out_of_bag_margins": ["margins"],
}


class HandedOver(CheckFailed):
    """An answer is right, but only because treekit does the exercise."""


class Watch:
    """Notices each call of treekit's functions, and each fit of its models, for one exercise."""

    def __init__(self, check: str) -> None:
        self.used: list[str] = []
        self.models: dict[type, str] = {}
        self.functions: dict[int, str] = {}
        for path in READY_MADE[check]:
            version = resolve_name(f"treekit:{path}")
            label = "treekit's own version" if "." in path else f"tk.{path}"
            if isinstance(version, type):
                self.models[version] = label
            else:
                self.functions[id(inspect.unwrap(version).__code__)] = label

    def notice(self, frame: FrameType, event: str, _: Any) -> None:
        if event != "call":
            return
        if id(frame.f_code) in self.functions:
            self.used.append(self.functions[id(frame.f_code)])
        elif frame.f_code.co_name == "fit" and type(frame.f_locals.get("self")) in self.models:
            self.used.append(self.models[type(frame.f_locals["self"])])


_watch: ContextVar[Watch | None] = ContextVar("watch", default=None)


@contextmanager
def own_work_only(check: str) -> Iterator[None]:
    """Around a check: raise HandedOver if it passes because ``watched`` code used treekit."""
    watch = Watch(check) if check in READY_MADE else None
    token = _watch.set(watch)
    try:
        yield
    finally:
        _watch.reset(token)
    if watch and watch.used:
        raise HandedOver(
            f"your answer uses {watch.used[0]}, which does this exercise for you.\n"
            "You can go on to the next exercise with it. To pass, write the steps yourself."
        )


@contextmanager
def watched() -> Iterator[None]:
    """Around the student's code alone, because the check itself may use treekit's version."""
    watch, before = _watch.get(), sys.getprofile()
    if watch is None:
        yield
        return
    notice = watch.notice  # kept alive, for the reason given in effort.stopped_when
    sys.setprofile(notice)
    try:
        yield
    finally:
        sys.setprofile(before)
