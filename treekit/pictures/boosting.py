"""Boosting, one stage at a time."""

from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.figure import Figure

from treekit.algorithms.unwrap import unwrap
from treekit.columns.alignment import check_aligned
from treekit.columns.parameters import check_integer
from treekit.columns.targets import encode_numbers
from treekit.estimators.boosting import BoostingRegressor
from treekit.pictures.slider import Slider
from treekit.pictures.style import GREY, INK, PALE, series_colour

FIRST_STAGES, LATER_STAGES = 6, 6  # the slider's stops


def stage_slider(model: Any, X: Any, y: Any, start: int = 1) -> Slider:
    """Step through boosting: each stage's tree on the residuals, beside the sum so far.

    The slider stops at each of the first six stages, at six later ones up to the last, and at
    ``start``.

    Parameters
    ----------
    model
        A ``BoostingRegressor``, fitted on one numeric feature. It may be the end of a Pipeline.
    X, y
        The rows to draw, usually the training rows. Rows with a missing value are left out.
    start
        The stage that shows first.

    Examples
    --------
    >>> import treekit as tk
    >>> X, y = tk.load("mcycle")
    >>> stage_slider(tk.BoostingRegressor(3).fit(X, y), X, y).values
    [1, 2, 3]
    """
    check_aligned(X, y)
    inner = unwrap(model)
    model, X = inner.model, inner.transform(X)
    if not isinstance(model, BoostingRegressor):
        raise TypeError(f"stage_slider draws a BoostingRegressor, not {type(model).__name__}.")
    columns = inner.named(model.columns_)
    if len(columns) != 1 or not columns.is_number[0]:
        raise ValueError(
            f"stage_slider draws one numeric feature, and the model has {columns.names}. "
            "Fit it on one, such as X[['name']]."
        )
    x, target = model.columns_.encode(X)[:, 0], str(getattr(y, "name", None) or "y")
    known = ~np.isnan(x)
    x, y = x[known], encode_numbers(y, len(known))[known]

    # The sum is flat between cuts, so the right end of each stretch gives all of it exactly.
    trees, rate = model.trees_, model.learning_rate_
    cuts = np.concatenate([tree.threshold for tree in trees])
    ends = np.unique([x.min(), *cuts[(x.min() < cuts) & (cuts < x.max())], x.max()])
    steps = np.array([tree.predict_encoded(ends[:, None]) for tree in trees])
    sums = model.start_ + rate * np.vstack([0 * ends, steps]).cumsum(axis=0)
    residuals = y - sums[:, ends.searchsorted(x)]

    def draw(stage: int) -> Figure:
        figure, (left, right) = plt.subplots(1, 2, figsize=(11, 4.4), sharex=True)
        left.axhline(0, color=PALE, zorder=0)
        left.update_datalim([(x[0], residuals.min()), (x[0], residuals.max())])  # a steady axis
        left.scatter(x, residuals[stage - 1], s=16, color=GREY)
        right.scatter(x, y, s=16, color=GREY)
        left.step(ends, steps[stage - 1], color=series_colour(1), lw=2.5, label=f"tree {stage}")
        right.step(ends, sums[stage - 1], color=INK, ls=":", lw=1.5, label="prediction before")
        right.step(ends, sums[stage], color=series_colour(0), lw=2.5, label="prediction after")
        left.set(xlabel=columns.names[0], ylabel="residual")
        left.set_title(f"Tree {stage} fits the residuals")
        right.set(xlabel=columns.names[0], ylabel=target)
        error = np.mean(residuals[stage] ** 2)
        right.set_title(f"Add {rate:g} of it: mean squared error {error:,.4g}")
        figure.legend(loc="outside lower center", ncols=3)
        return figure

    check_integer("start", start, 1)
    later = np.geomspace(FIRST_STAGES, len(trees), LATER_STAGES + 1).round().astype(int).tolist()
    stops = {*range(1, FIRST_STAGES + 1), *later, start}
    return Slider(draw, sorted(stop for stop in stops if stop <= len(trees)), "stage", start)
