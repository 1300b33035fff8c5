import numpy as np
import pandas as pd

import treekit as tk
from tests.course.checks.helpers import fails

LEAKS = {"air_time", "late_today", "carrier_year"}


def test_leaking_columns():
    tk.check("leaking_columns", sorted(LEAKS))
    assert fails("leaking_columns", LEAKS - {"carrier_year"})
    assert fails("leaking_columns", LEAKS | {"flights_planned"})
    assert fails("leaking_columns", {"dep_delay"})
    assert fails("leaking_columns", "air_time")


def folds(trains=lambda other, m: other < m, skip=1):
    return lambda month: [
        [[trains(other, m) for other in month], [other == m for other in month]]
        for m in sorted(set(month))[skip:]
    ]


def test_time_folds():
    tk.check("time_folds", folds())
    assert fails("time_folds", lambda month: [])
    assert fails("time_folds", folds(lambda other, m: other != m))
    assert fails("time_folds", folds(lambda other, m: other <= m))
    assert fails("time_folds", folds(skip=0))


def daily(day, late):
    return pd.Series(late).groupby(day).mean()


def test_late_yesterday():
    name = "late_yesterday"
    tk.check(name, lambda day, late: daily(day, late).reindex(day - 1).to_numpy())
    assert fails(name, lambda day, late: 0.5)
    assert fails(name, lambda day, late: daily(day, late)[day].to_numpy())
    assert fails(name, lambda d, y: daily(d, y).shift()[d].to_numpy())
    assert fails(name, lambda day, late: np.nan_to_num(daily(day, late).reindex(day - 1)))


def test_warning_saving():
    def by_counts(share, recall, precision, cost):
        tp, fn = 1000 * share * recall, 1000 * share * (1 - recall)
        return (cost * (tp + fn) - (cost * fn + tp / precision - tp)) / 1000

    tk.check("warning_saving", by_counts)
    assert fails("warning_saving", lambda s, r, p, c: 0.1)
    assert fails("warning_saving", lambda s, r, p, c: s * r * c)
    assert fails("warning_saving", lambda s, r, p, c: s * c - by_counts(s, r, p, c))
