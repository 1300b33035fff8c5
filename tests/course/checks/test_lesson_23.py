from itertools import permutations, product

import numpy as np
import pandas as pd

import treekit as tk
from tests.course.checks.helpers import fails


def test_dry_day_shapley_is_what_the_library_gives():
    trips = pd.DataFrame(product([0, 1], repeat=3), columns=["rain", "rush", "roadworks"])
    model = tk.TreeRegressor().fit(trips, 20 + 16 * trips.rain * trips.rush + 4 * trips.roadworks)
    table = tk.shap_values(model, trips).table
    tk.check("dry_day_shapley", table.iloc[3].to_dict())
    assert fails("dry_day_shapley", table.iloc[7].to_dict())
    assert fails("dry_day_shapley", {"rain": -4, "rush": 0, "roadworks": 2})


def fitting_orders(s, k):
    return [order[s] == s and max(order[: s + 1]) == s for order in permutations(range(k))]


def test_order_share():
    tk.check("order_share", lambda s, k: np.mean(fitting_orders(s, k)))
    assert fails("order_share", lambda s, k: 1 / 6)
    assert fails("order_share", lambda s, k: sum(fitting_orders(s, k)))
    assert fails("order_share", lambda s, k: 1 / k)


def by_orders(guesses, feature):
    befores = [order[: order.index(feature)] for order in permutations(max(guesses, key=len))]
    pairs = [("".join(sorted((*known, feature))), "".join(sorted(known))) for known in befores]
    return np.mean([guesses[after] - guesses[before] for after, before in pairs])


def test_shapley_from_sets():
    def unweighted(guesses, f):
        return np.mean([guesses[s] - guesses[s.replace(f, "")] for s in guesses if f in s])

    tk.check("shapley_from_sets", by_orders)
    assert fails("shapley_from_sets", lambda guesses, f: 3)
    assert fails("shapley_from_sets", unweighted)
    assert fails("shapley_from_sets", lambda g, f: g[f] - g[""])


def test_flat_partial_dependence():
    for targets in ([0, 1, 1, 0], (0.1, 0.5, 0.2, 0.4)):
        tk.check("flat_partial_dependence", targets)
    assert fails("flat_partial_dependence", [0, 0, 0, 1])
    assert fails("flat_partial_dependence", [0, 1, 0, 1])
    assert fails("flat_partial_dependence", [2, 2, 2, 2])
    assert fails("flat_partial_dependence", [0, 1])
