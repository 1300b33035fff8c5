"""The starter notebook, with the settings that students change and the slips that they make."""

import re

import numpy as np
import pandas as pd
import pytest

from tests.notebooks.runner import sources

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def houses(tmp_path_factory):
    rng = np.random.default_rng(0)
    df = pd.DataFrame({"area": rng.integers(700, 3000, 120), "street": np.arange(120) % 15})
    df["sold"] = pd.Timestamp("2024-01-01") + pd.to_timedelta(rng.integers(40, size=120), "D")
    df["price"] = df["area"] // 100 * 10_000 + rng.integers(9, size=120) * 1000
    path = tmp_path_factory.mktemp("project") / "houses.xlsx"
    df.to_excel(path, index=False)
    return {"FILE": str(path), "TARGET": "price", "MEASURE": "r2"}


def run(**settings):
    names = {}
    for source in sources("final_project"):
        for name, value in settings.items():
            source = re.sub(rf"(?m)^{name} = .*", lambda m, v=value, n=name: f"{n} = {v!r}", source)
        exec(source.replace("Forest(", "Forest(5, "), names)
    return names


def test_a_price_is_predicted_and_its_error_shown_in_its_unit(houses, capsys):
    n = run(**houses)
    assert n["results"]["forest"].mean() > 0.9 > 0 >= n["results"]["baseline"].mean()
    error = (n["y_test"] - n["models"]["forest"].predict(n["X_test"])).abs().mean()
    assert f"wrong by {error:,.3f}" in capsys.readouterr().out


def test_the_baseline_can_be_chosen():
    n = run(CHOSEN="baseline")
    assert set(n["models"]["baseline"].predict(n["X_test"])) == {n["y_train"].mode()[0]}


@pytest.mark.parametrize("column", ["street", "sold"])
def test_groups_stay_whole_and_the_future_stays_hidden(houses, column):
    n = run(**houses, SPLIT_BY=column, CHOSEN="tree")
    train = n["X_train"][column]
    parts = [(train.iloc[a], train.iloc[b]) for a, b in n["folds"]]
    for seen, hidden in [*parts, (train, n["X_test"][column])]:
        assert len(hidden) and not set(seen) & set(hidden)
        assert column == "street" or seen.max() < hidden.min()


@pytest.mark.parametrize(
    ("slip", "advice"),
    [
        ({"TARGET": "bill_length_mm"}, "missing (NaN)"),
        ({"TARGET": "Species"}, "Did you mean 'species'"),
        ({"MEASURE": "r2"}, "Set MEASURE = 'accuracy'"),
        ({"MEASURE": "roc_auc"}, "needs 2 classes"),
        ({"MEASURE": "R2"}, "Set MEASURE"),
        ({"SPLIT_BY": "isle"}, "Set SPLIT_BY"),
        ({"SPLIT_BY": "island"}, "at least 8"),
        ({"CHOSEN": "Forest"}, "Set CHOSEN"),
        ({"FILE": "my_table.csv"}, "my_table.csv"),
    ],
)
def test_a_slip_gets_one_line(slip, advice):
    with pytest.raises(ValueError) as caught:
        run(**slip)
    (line,) = caught.value._render_traceback_()
    assert advice in line


def test_a_price_is_not_taken_for_classes(houses):
    with pytest.raises(ValueError, match="Set MEASURE = 'r2'"):
        run(**houses | {"MEASURE": "accuracy"})
