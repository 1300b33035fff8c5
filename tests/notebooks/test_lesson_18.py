import numpy as np
import pandas as pd
import pytest

import treekit as tk
from tests.columns.fixing import refusal, table
from tests.inspection.test_spreadsheets import CLEAN, FAULTY, assert_penguins, saved
from tests.notebooks.runner import sources

pytestmark = pytest.mark.slow
NAME = "18_your_own_data"


@pytest.fixture
def n(lesson):
    return lesson(NAME)


def test_the_table_and_its_fixes(n):
    assert n.X.isna().any().sum() == 5 and n.X.select_dtypes(exclude="number").shape[1] == 2
    assert str(n.small.tree_).splitlines()[0].endswith("or missing")
    assert round(n.first_try["body_mass_g"].mean(), 1) == 4.2
    assert "Total" in set(n.first_try["species"])
    assert n.second_try.equals(CLEAN)
    assert "decimal=','" in refusal(table, n.houses)


def test_a_text_id_that_rows_share_is_memorised(n):
    patient = np.repeat(np.arange(100), 5)
    coin = np.random.default_rng(0).integers(2, size=100)[patient]
    visits = pd.DataFrame({"patient": [f"patient {i}" for i in patient]})
    assert n.cross_val_score(tk.TreeClassifier(), visits, coin, cv=n.folds).mean() > 0.9


def test_a_text_id_is_harmless_and_a_numeric_one_leaks(n):
    assert [round(run.mean(), 2) for run in (n.no_tags, n.highest_gain)] == [0.96, 0.56]
    assert n.default.tolist() == n.no_tags.tolist()
    assert tk.TreeClassifier().fit(n.X_tagged, n.y).feature_importances_[-1] == 0
    assert n.numbered.mean() > 0.99


def test_tuning_changes_less_than_the_folds_do(n):
    assert abs(n.with_shape.mean() - n.without_shape.mean()) < n.without_shape.std()
    best_two = n.results.nlargest(2, "accuracy")
    assert np.ptp(best_two["accuracy"]) < best_two["sd over folds"].min()
    assert n.test_accuracy > 2 * n.baseline


def test_impurity_importance_follows_the_candidate_splits(n):
    other_seeds = [n.fit_with_noise(seed)[0].feature_importances_ for seed in range(5, 15)]
    for importance in (n.impurity.to_numpy(), np.mean(other_seeds, axis=0)):
        coin, digit, letter, number = importance[-4:]
        assert coin < digit < number < 1.1 * letter and letter > 2 * digit
    assert np.abs(n.shuffled.importances_mean[-4:]).max() < 0.02


def your_turn(path, text, target="species", task="classification"):
    """The last section's cells, for this file."""
    path.write_bytes(text.encode())
    cells = sources(NAME)
    first, *rest = cells[next(i for i, cell in enumerate(cells) if "FILE =" in cell) :]
    first = first.replace('tk.dataset_path("penguins")', repr(str(path)))
    first = first.replace('"species"', repr(target)).replace('"classification"', repr(task))
    return [first, *rest]


def test_your_turn_reads_an_untidy_file(tmp_path):
    exec(your_turn(tmp_path / "table.csv", FAULTY["thousands points"])[0], names := {})
    assert_penguins(names["df"])


def test_your_turn_with_a_whole_number_price(tmp_path, capsys):
    birds = CLEAN.dropna().astype({"body_mass_g": int}).rename(columns={"body_mass_g": "price"})
    birds["sold"] = pd.date_range("2024-01-01", periods=len(birds))
    birds["name"] = [f"bird {i}" for i in range(len(birds))]
    path, text, names = tmp_path / "table.csv", saved(birds, sep=";"), {}
    assert "'regression'" in refusal(exec, your_turn(path, text, "price")[0], {})
    for cell in your_turn(path, text, "price", "regression"):
        exec(cell, names)
    assert "forest R²" in capsys.readouterr().out and names["by_fold"].mean() > 0.8
