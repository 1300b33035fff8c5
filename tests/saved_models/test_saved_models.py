"""Models that were pickled with a released version load whole, and go on working."""

import gzip
import pickle
from pathlib import Path

import numpy as np
import pytest
from sklearn.base import clone

from tests.saved_models.cases import CASES, behaviour

SAVED = {
    (path.name, case): saved
    for path in sorted(Path(__file__).parent.glob("*.pickle.gz"))
    for case, saved in pickle.loads(gzip.decompress(path.read_bytes())).items()
}
pytestmark = pytest.mark.parametrize(("release", "case"), SAVED)


def test_the_trees_predictions_and_bootstraps_are_the_same(release, case):
    pickled, expected = SAVED[release, case]
    model, X = pickle.loads(pickled), CASES[case][2][0]
    for again in (model, pickle.loads(pickle.dumps(model))):
        found = behaviour(again, X)
        for name, array in expected.items():
            if array.dtype == float:
                np.testing.assert_allclose(found[name], array, rtol=1e-12, err_msg=name)
            else:
                np.testing.assert_array_equal(found[name], array, err_msg=name)


def test_it_prints_scores_clones_and_fits_again(release, case):
    model, (kind, parameters, data) = pickle.loads(SAVED[release, case][0]), CASES[case]
    fresh = type(model)(**parameters)
    assert model.get_params() == clone(model).get_params() == fresh.get_params()
    assert repr(model) == repr(fresh) and kind in repr(model)
    assert model.score(*data) > 0.3
    for tree in [model.tree_] if hasattr(model, "tree_") else getattr(model, "trees_", []):
        assert len(str(tree).splitlines()) == max(1, len(tree.table) - 1)
    # The other columns of the mixed table are there to test loading, and today's fit may differ.
    X = data[0].drop(columns="spelling", errors="ignore") if hasattr(data[0], "drop") else data[0]
    refitted, expected = (m.fit(X, *data[1:]).predict(X) for m in (model, fresh))
    np.testing.assert_array_equal(refitted, expected)
