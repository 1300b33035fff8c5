"""Models fitted on a Dask cluster through joblib equal those fitted in one process."""

import joblib
import pandas as pd
import pytest

import treekit as tk

distributed = pytest.importorskip("distributed", reason="needs the dask extra")

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def client():
    options = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    with (
        distributed.LocalCluster(n_workers=2, **options) as cluster,
        distributed.Client(cluster) as client,
    ):
        yield client


def fit_on_cluster(client, model, X, y):
    def tasks_run():
        return sum(client.run(lambda dask_worker: dask_worker.state.executed_count).values())

    before = tasks_run()
    with joblib.parallel_config(backend="dask"):
        model.fit(X, y)
    assert tasks_run() >= before + 2
    return model


def test_forest(client):
    X, y = tk.load("letter")
    options = {"n_estimators": 30, "max_depth": 3, "oob_score": True, "random_state": 0}
    here = tk.ForestClassifier(progress=False, **options).fit(X, y)
    there = fit_on_cluster(client, tk.ForestClassifier(n_jobs=-1, progress=False, **options), X, y)
    assert there.oob_score_ == here.oob_score_
    for ours, theirs in zip(here.trees_, there.trees_, strict=True):
        pd.testing.assert_frame_equal(ours.table, theirs.table, check_exact=True)


@pytest.mark.parametrize("size", [{"max_depth": 4}, {"max_leaf_nodes": 5}])
def test_pv_tree(client, size):
    X, y = (part[:2000] for part in tk.load("letter"))
    here = tk.PVTreeClassifier(top_k=2, random_state=0, **size).fit(X, y)
    there = tk.PVTreeClassifier(top_k=2, random_state=0, n_jobs=-1, **size)
    fit_on_cluster(client, there, X, y)
    pd.testing.assert_frame_equal(here.tree_.table, there.tree_.table, check_exact=True)
    pd.testing.assert_series_equal(here.traffic_, there.traffic_)
