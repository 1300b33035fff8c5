"""Lesson 24: when each column becomes known, and two ways to hold rows out."""

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.dates import DateFormatter, MonthLocator
from matplotlib.figure import Figure
from matplotlib.patches import Patch

from treekit.pictures.lessons.boxes import arrow, blank, card, write
from treekit.pictures.style import INK, PALE, legend, new_axes, picture, series_colour, tint


@picture
def plot_timeline() -> Axes:
    """The columns of the flights table, each at the moment when it becomes known."""
    known, too_late = tint(series_colour(2), 0.3), tint(series_colour(1), 0.35)
    moments = [
        (0, "days before", "date, sched_dep_time,\ncarrier, origin,\ndest, distance", known),
        (1, "that morning", "tailnum, and\na forecast of\nthe weather", known),
        (2.4, "the plane leaves", "dep_delay", too_late),
        (3.3, "the plane arrives", "arrival\n(the label)", too_late),
    ]
    ax = blank(new_axes(None, (10, 2.8)), (-0.6, 3.8), (-1.5, 0.7))
    arrow(ax, (-0.5, 0), (3.8, 0), INK)
    for x, moment, columns, colour in moments:
        ax.plot([x, x], [0, -0.7], color=INK, lw=1, marker="o", markevery=[0])
        card(ax, x, -0.8, columns, colour)
        write(ax, x, 0.25, moment)
    ax.plot([1.7, 1.7], [-1.4, 0.35], color=INK, ls="--")
    write(ax, 1.7, 0.55, "we must predict here", weight="bold")
    ax.set_title("A feature must be known before the prediction is needed")
    return ax


@picture
def plot_splits(
    dates: pd.Series, late: pd.Series, splits: dict[str, tuple[pd.Series, ...]]
) -> Figure:
    """Each day's share of late flights, over strips that show how each split divides the days.

    A split is a mask of its training rows and a mask of its validation rows.
    """
    figure, (top, *strips) = plt.subplots(
        1 + len(splits), figsize=(11, 4.8), sharex=True, height_ratios=[3.5] + [1] * len(splits)
    )
    daily = late.groupby(dates).mean()
    top.bar(daily.index, daily, width=1, color=INK)
    top.set(ylabel="share late", title="Late flights come together, on bad days")
    colours = tint(series_colour(0), 0.75), tint(series_colour(1), 0.75), PALE
    year = dates.min(), dates.min() + pd.DateOffset(years=1)
    for ax, (name, (training, validation)) in zip(strips, splits.items(), strict=True):
        share = training[training | validation].groupby(dates).mean()
        ax.set_facecolor(PALE)
        ax.stackplot(share.index, np.array([share, 1 - share]), colors=colours, step="mid")
        ax.set(ylim=(0, 1), yticks=[], xlim=year)
        ax.set_ylabel(name, rotation=0, ha="right", va="center")
    ax.xaxis.set_major_locator(MonthLocator(bymonthday=15))
    ax.xaxis.set_major_formatter(DateFormatter("%b"))
    names = ["training rows", "validation rows", "test rows, locked away"]
    legend(figure, [Patch(color=c) for c in colours], names, loc="outside lower center", ncols=3)
    return figure
