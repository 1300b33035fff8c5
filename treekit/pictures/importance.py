"""Which features a model leans on."""

from collections.abc import Mapping
from typing import Any, cast

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from treekit.algorithms.unwrap import unwrap
from treekit.columns.parameters import check_integer
from treekit.pictures.lettering import shorten
from treekit.pictures.style import GREY, INK, new_axes, picture, series_colour, tint
from treekit.tree.importance import impurity_importance
from treekit.tree.table import Tree

BARS_INCHES = 6.8  # the width of the figure apart from the names


@picture
def plot_importance(
    source: Any,
    names: Any = None,
    *,
    top: int = 15,
    title: str | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw each feature's importance as a bar, the largest at the top.

    Parameters
    ----------
    source
        A fitted tree or ensemble, for its impurity importance. Or the result of scikit-learn's
        ``permutation_importance``, whose single shuffles are drawn as dots. Or a Series.
    names
        The features' names, such as ``X.columns``. A permutation result does not hold them.
    top
        How many features to show at most.

    Examples
    --------
    >>> import treekit as tk
    >>> ax = plot_importance(tk.TreeClassifier(max_depth=2).fit(*tk.load("kyphosis")))
    >>> ax.get_yticklabels()[0].get_text()
    'Start'
    """
    check_integer("top", top, 1)
    values, known, kind, measure = read_importance(source)
    if names is None and known is None:
        raise ValueError("These importances have no feature names. Pass names=X.columns.")
    names = shorten(known if names is None else names)
    if len(names) != len(values):
        raise ValueError(f"There are {len(names)} names for {len(values)} features.")

    means = values.mean(axis=1)
    shown = np.argsort(-means, kind="stable")[:top]
    places = np.arange(len(shown))
    is_ours = ax is None
    ax = new_axes(ax, figsize=(BARS_INCHES, 1.3 + 0.28 * len(shown)))
    ax.barh(places, means[shown], color=tint(series_colour(0), 0.65))
    if values.shape[1] > 1:
        dots = values[shown].ravel(), places.repeat(values.shape[1])
        ax.plot(*dots, ".", color=INK, alpha=0.5, clip_on=False)
    ax.axvline(0, color=GREY, lw=1)
    ax.set_yticks(places, [names[j] for j in shown], parse_math=False)
    ax.set_ylim(len(shown) - 0.4, -0.6)
    part = f"the top {top} of {len(names)} features" if len(names) > top else "feature"
    ax.set(xlabel=measure, ylabel=part, title=title or kind)
    if is_ours:  # the names get room of their own, so that they cannot squeeze the bars
        pixels = max(label.get_window_extent().width for label in ax.get_yticklabels())
        cast(Figure, ax.figure).set_figwidth(BARS_INCHES + pixels / ax.figure.dpi)
    return ax


def read_importance(source: Any) -> tuple[np.ndarray, Any, str, str]:
    """The values (features, repeats), the names if it has them, a title and an axis label."""
    if isinstance(source, pd.Series):
        measure = "importance" if source.name is None else str(source.name)
        return source.to_numpy(float)[:, None], source.index, "Importance", measure
    if isinstance(source, Mapping) and "importances" in source:
        measure = "fall in score when shuffled (a dot per shuffle)"
        return source["importances"], None, "Permutation importance", measure
    inner = unwrap(source)
    source = inner.model
    names: Any
    if isinstance(source, Tree):
        values, names = impurity_importance(source), source.columns.names
    elif hasattr(type(source), "feature_importances_"):
        values = source.feature_importances_
        names = getattr(source, "feature_names_in_", None)
        names = inner.named(source.columns_).names if hasattr(source, "columns_") else names
    else:
        raise ValueError(
            f"A {type(source).__name__} has no importances. Pass a fitted tree or ensemble, the "
            "result of permutation_importance, or a Series."
        )
    return values[:, None], names, "Impurity importance", "share of the impurity removed"
