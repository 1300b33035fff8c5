import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

import treekit as tk
from treekit.course.datasets import ALL_NUMBERS, FROM_SKLEARN, TARGETS
from treekit.course.files import course_folder

SHAPES = {
    "boston": (506, 12),
    "breast_cancer": (569, 30),
    "carseats": (400, 10),
    "diabetes": (442, 10),
    "digits": (1797, 64),
    "environmental": (111, 3),
    "flights": (30000, 13),
    "housevotes84": (435, 16),
    "iris": (150, 4),
    "kyphosis": (81, 3),
    "labor": (57, 16),
    "letter": (20000, 16),
    "loans": (15, 4),
    "mcycle": (133, 1),
    "penguins": (344, 7),
    "watermelon": (17, 8),
    "watermelon_missing": (17, 6),
    "weather": (14, 4),
    "weather_numeric": (14, 4),
}


@pytest.mark.parametrize("name", [*TARGETS, *FROM_SKLEARN])
def test_each_data_set_loads_and_passes_the_checks(name):
    X, y = tk.load(name)
    assert X.shape == SHAPES[name]
    checked, target = tk.features_and_target(pd.concat([X, y], axis="columns"), y.name)
    assert checked.equals(X) and target.equals(y)


@pytest.mark.parametrize("name", [*ALL_NUMBERS, "weather", "diabetes"])
def test_the_arrays_are_the_frames_values(name):
    for array, frame in zip(tk.load(name, as_frame=False), tk.load(name), strict=True):
        np.testing.assert_array_equal(array, frame.to_numpy(), strict=True)


def test_tables_of_numbers_load_with_numpy_alone():
    program = (
        "import sys; sys.modules.update(pandas=None, sklearn=None, scipy=None, matplotlib=None);"
        "import treekit as tk; print(tk.load('kyphosis', as_frame=False)[0][0])"
    )
    assert subprocess.check_output([sys.executable, "-c", program]).strip() == b"[71  3  5]"


def test_each_file_can_be_loaded_and_has_its_credit():
    folder = course_folder("datasets")
    assert {path.stem for path in folder.glob("*.csv")} == set(TARGETS)
    credits = (folder / "README.md").read_text(encoding="utf-8")
    assert all(f"`{name}`" in credits for name in SHAPES)


def test_flights_are_as_their_credit_describes_them():
    X, y = tk.load("flights")
    assert X["date"].is_monotonic_increasing and set(X["date"].dt.year) == {2013}
    assert round((y == "late").mean(), 3) == 0.088
    assert X[["tailnum", "dest"]].nunique().tolist() == [3459, 100]


def test_a_changed_table_does_not_change_the_next():
    X, _ = tk.load("kyphosis")
    X["Age"] = 0
    assert tk.load("kyphosis")[0]["Age"].max() == 206


def test_an_unknown_name_lists_the_known_ones():
    with pytest.raises(ValueError, match="'penguins'.*not 'penguin'"):
        tk.load("penguin")
    with pytest.raises(ValueError, match="scikit-learn.*tk.load"):
        tk.dataset_path("digits")
