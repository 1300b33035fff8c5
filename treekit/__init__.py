"""Decision trees, bagging and random forests, built from scratch in NumPy."""

from importlib import import_module
from importlib.metadata import version
from typing import Any

from treekit.algorithms.explaining.dependence import ice_curves, partial_dependence
from treekit.algorithms.explaining.permutation import oob_importance
from treekit.algorithms.explaining.prediction import explain
from treekit.algorithms.explaining.shapley import shap_values
from treekit.algorithms.metrics import (
    Confusion,
    accuracy,
    confusion_counts,
    false_alarm_rate,
    precision,
    recall,
    roc_auc,
    roc_curve,
)
from treekit.algorithms.multiway.information import (
    branch_table,
    conditional_entropy,
    gain_ratio,
    gain_table,
    information_gain,
    joint_entropy,
    split_information,
)
from treekit.algorithms.multiway.pessimistic import pessimistic_errors
from treekit.algorithms.plain.bagging import bagging, predict_ensemble
from treekit.algorithms.plain.features import choose_split
from treekit.algorithms.plain.growth import build_tree
from treekit.algorithms.plain.splits import (
    Split,
    split_impurity,
    splitrule_cumulative,
    splitrule_naive,
    splitrule_random,
)
from treekit.algorithms.pruning import prune, pruning_path
from treekit.algorithms.pruning_cv import prune_by_cv
from treekit.algorithms.smoothing import bag_smoother, loess
from treekit.algorithms.voting.margins import error_by_trees, margins, strength_and_correlation
from treekit.algorithms.voting.rating import weighted_rating
from treekit.algorithms.voting.rules import (
    bayesian_rule,
    majority_rule,
    threshold_rule,
    unanimous_rule,
    weighted_rule,
)
from treekit.course.checks import check
from treekit.course.datasets import dataset_path, load
from treekit.course.progress import progress
from treekit.course.reading import show_core
from treekit.course.solution import solution
from treekit.course.thread import bring
from treekit.estimators.adaboost import AdaBoostClassifier
from treekit.estimators.boosting import BoostingClassifier, BoostingRegressor
from treekit.estimators.forest import ForestClassifier, ForestRegressor
from treekit.estimators.hist_boosting import HistBoostingClassifier, HistBoostingRegressor
from treekit.estimators.multiway import C45Classifier, ID3Classifier
from treekit.estimators.perceptron import Perceptron, VotedPerceptron
from treekit.estimators.pvtree import PVTreeClassifier
from treekit.estimators.tree import TreeClassifier, TreeRegressor
from treekit.inspection.report import features_and_target
from treekit.tree.impurity import (
    entropy,
    entropy_from_counts,
    gini,
    gini_from_counts,
    majority_vote,
    misclassification_from_counts,
)
from treekit.tree.table import Tree

__version__ = version("treekit")

# Pictures need pyplot, so each module is imported when it is first used.
_PICTURES = {
    "depth_slider": "size_sliders",
    "folded": "folding",
    "growth_slider": "growth",
    "plot_calibration": "probabilities",
    "plot_comparison": "comparison",
    "plot_confusion": "evaluation",
    "plot_curves": "curves",
    "plot_explanation": "explanation",
    "plot_gain": "impurity",
    "plot_groups": "impurity",
    "plot_growth": "growth",
    "plot_importance": "importance",
    "plot_impurity_curves": "impurity",
    "plot_information_gain": "information",
    "plot_local_line": "smoothing",
    "plot_margins": "margins",
    "plot_partial_dependence": "explanation",
    "plot_perceptron": "perceptron",
    "plot_precision_recall": "probabilities",
    "plot_race": "race",
    "plot_regions": "regions",
    "plot_roc": "evaluation",
    "plot_root_features": "votes",
    "plot_smooth": "smoothing",
    "plot_threshold_scan": "scan",
    "plot_tree": "tree_diagram",
    "plot_votes": "votes",
    "roc_slider": "evaluation",
    "span_slider": "smoothing",
    "stage_slider": "boosting",
    "steps_slider": "smoothing",
    "threshold_slider": "scan",
    "trees_slider": "size_sliders",
}

__all__ = [
    "AdaBoostClassifier",
    "BoostingClassifier",
    "BoostingRegressor",
    "C45Classifier",
    "Confusion",
    "ForestClassifier",
    "ForestRegressor",
    "HistBoostingClassifier",
    "HistBoostingRegressor",
    "ID3Classifier",
    "PVTreeClassifier",
    "Perceptron",
    "Split",
    "Tree",
    "TreeClassifier",
    "TreeRegressor",
    "VotedPerceptron",
    "accuracy",
    "bag_smoother",
    "bagging",
    "bayesian_rule",
    "branch_table",
    "bring",
    "build_tree",
    "check",
    "choose_split",
    "conditional_entropy",
    "confusion_counts",
    "dataset_path",
    "entropy",
    "entropy_from_counts",
    "error_by_trees",
    "explain",
    "false_alarm_rate",
    "features_and_target",
    "gain_ratio",
    "gain_table",
    "gini",
    "gini_from_counts",
    "ice_curves",
    "information_gain",
    "joint_entropy",
    "load",
    "loess",
    "majority_rule",
    "majority_vote",
    "margins",
    "misclassification_from_counts",
    "oob_importance",
    "partial_dependence",
    "pessimistic_errors",
    "precision",
    "predict_ensemble",
    "progress",
    "prune",
    "prune_by_cv",
    "pruning_path",
    "recall",
    "roc_auc",
    "roc_curve",
    "shap_values",
    "show_core",
    "solution",
    "split_impurity",
    "split_information",
    "splitrule_cumulative",
    "splitrule_naive",
    "splitrule_random",
    "strength_and_correlation",
    "threshold_rule",
    "unanimous_rule",
    "weighted_rating",
    "weighted_rule",
    *_PICTURES,
]


def __getattr__(name: str) -> Any:
    if name not in _PICTURES:
        raise AttributeError(f"module 'treekit' has no attribute {name!r}")
    return getattr(import_module(f"treekit.pictures.{_PICTURES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
