"""The wheel holds the whole course, and works away from the repository."""

import os
import subprocess
import sys
import zipfile

import pytest

from tests.notebooks.course import LESSONS, ROOT

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def unpacked(tmp_path_factory):
    wheel = pytest.importorskip("hatchling.builders.wheel", reason="pip install hatchling")
    folder = tmp_path_factory.mktemp("wheel")
    (built,) = wheel.WheelBuilder(str(ROOT)).build(directory=str(folder), versions=["standard"])
    with zipfile.ZipFile(built) as archive:
        archive.extractall(folder / "site")
    return folder / "site"


def test_the_wheel_holds_the_code_data_and_notebooks(unpacked):
    package = unpacked / "treekit"
    assert [path.name for path in unpacked.iterdir() if path.suffix != ".dist-info"] == ["treekit"]
    for source in [*ROOT.glob("treekit/**/*.py"), ROOT / "treekit" / "py.typed"]:
        assert (unpacked / source.relative_to(ROOT)).is_file()
    for source in ROOT.glob("datasets/*"):
        assert (package / "datasets" / source.name).read_bytes() == source.read_bytes()
    for folder in ("notebooks", "notebooks/solutions"):
        assert sorted(path.stem for path in (package / folder).glob("[0-9]*.ipynb")) == LESSONS


def test_the_wheel_loads_data_fits_a_forest_and_copies_the_course(unpacked, tmp_path):
    def python(*arguments):
        environment = os.environ | {"PYTHONPATH": str(unpacked), "PYTHONUTF8": "1"}
        return subprocess.check_output(
            [sys.executable, *arguments], cwd=tmp_path, env=environment, encoding="utf-8"
        )

    location, accuracy = python(
        "-c",
        "import treekit as tk; X, y = tk.load('iris'); print(tk.dataset_path('iris'));"
        "print(tk.ForestClassifier(20, random_state=0).fit(X, y).score(X, y))",
    ).splitlines()
    assert (unpacked / "treekit" / "datasets" / "iris.csv").samefile(location)
    assert float(accuracy) > 0.95
    python("-m", "treekit", "init", "course")
    assert len(list(tmp_path.glob("course/**/[0-9]*.ipynb"))) == 2 * len(LESSONS)
