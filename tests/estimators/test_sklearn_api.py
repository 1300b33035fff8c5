import pickle

import pandas as pd
import pytest
from sklearn.base import clone, is_classifier
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import Pipeline
from sklearn.utils.estimator_checks import check_class_weight_classifiers, parametrize_with_checks

import treekit as tk


def expected_failures(estimator):
    failures = {}
    if getattr(estimator, "bootstrap", False):
        failures["check_sample_weight_equivalence_on_dense_data"] = (
            "A bootstrap of repeated rows is another random sample than one of weighted rows."
        )
    if isinstance(estimator, tk.TreeClassifier):
        failures["check_class_weight_classifiers"] = (
            "No weight changes the vote of a pure leaf. The check stops scikit-learn's trees early "
            "with min_weight_fraction_leaf, and the test below stops these with min_impurity."
        )
    return failures


@parametrize_with_checks(
    [
        tk.TreeClassifier(),
        tk.TreeRegressor(),
        tk.ForestClassifier(10),
        tk.ForestRegressor(10),
        tk.AdaBoostClassifier(5),
        tk.HistBoostingClassifier(10, learning_rate=0.5),
        tk.HistBoostingRegressor(10, learning_rate=0.5),
        tk.HistBoostingRegressor(10, loss="absolute_error", learning_rate=0.5),
    ],
    expected_failed_checks=expected_failures,
)
def test_check_estimator(estimator, check):
    check(estimator)


@pytest.mark.parametrize("kind", [tk.TreeClassifier, tk.ForestClassifier])
def test_class_weights_in_trees_that_stop_early(kind):
    check_class_weight_classifiers(kind.__name__, kind(min_impurity=0.01))


@pytest.mark.parametrize(
    "read", [{}, {"dtype_backend": "numpy_nullable"}], ids=["plain", "nullable"]
)
@pytest.mark.parametrize(("name", "target"), [("penguins", "species"), ("housevotes84", "Class")])
@pytest.mark.parametrize("model", [tk.TreeClassifier(), tk.ForestClassifier(15, random_state=0)])
def test_a_csv_goes_through_a_pipeline_a_search_and_pickle(model, name, target, read):
    X = pd.read_csv(tk.dataset_path(name), **read)
    y = X.pop(target)
    search = GridSearchCV(Pipeline([("m", model)]), {"m__max_depth": [1, 4]}, cv=3).fit(X, y)
    assert search.best_score_ > 0.9
    assert pickle.loads(pickle.dumps(search)).predict(X).tolist() == search.predict(X).tolist()


@pytest.mark.parametrize("model", [tk.TreeRegressor(), tk.ForestRegressor(15, random_state=0)])
def test_a_regressor_goes_through_a_pipeline_a_search_and_pickle(model):
    X = pd.read_csv(tk.dataset_path("penguins")).dropna(subset="body_mass_g")
    X = X.sample(frac=1, random_state=0)
    y = X.pop("body_mass_g")
    search = GridSearchCV(Pipeline([("m", model)]), {"m__max_depth": [1, 3]}, cv=3).fit(X, y)
    assert search.best_params_ == {"m__max_depth": 3} and search.best_score_ > 0.75
    assert pickle.loads(pickle.dumps(search)).predict(X).tolist() == search.predict(X).tolist()


BOOSTING = [tk.AdaBoostClassifier(5), tk.HistBoostingClassifier(5), tk.HistBoostingRegressor(5)]
GOOD_X, GOOD_Y = pd.DataFrame({"x": [1.0, 2.0, 3.0, 4.0]}), pd.Series([0, 0, 1, 1])


@pytest.mark.parametrize("model", BOOSTING, ids=lambda model: type(model).__name__)
@pytest.mark.parametrize(
    "call",
    [
        lambda m: m.fit(GOOD_X, GOOD_Y[:3]),
        lambda m: m.fit(GOOD_X, GOOD_Y[::-1]),
        lambda m: m.fit(GOOD_X, [0, None, 1, 1]),
        lambda m: m.fit(GOOD_X / 0, GOOD_Y),
        lambda m: m.fit(GOOD_X[:0], GOOD_Y[:0]),
        lambda m: m.fit(GOOD_X, GOOD_Y, [1, 1, -1, 1]),
        lambda m: m.fit(GOOD_X, GOOD_Y).predict(GOOD_X.rename(columns={"x": "z"})),
        lambda m: m.set_params(n_estimators=10**9).fit(GOOD_X, GOOD_Y),
        lambda m: m.set_params(learning_rate=0).fit(GOOD_X, GOOD_Y),
        lambda m: m.set_params(max_features=7).fit(GOOD_X, GOOD_Y),
    ],
)
def test_bad_input_gets_the_message_that_other_boosting_gives(model, call):
    usual = tk.BoostingClassifier(5) if is_classifier(model) else tk.BoostingRegressor(5)
    messages = []
    for estimator in clone(model), usual:
        with pytest.raises(ValueError) as error:
            call(estimator)
        messages.append(str(error.value))
    assert messages[0] == messages[1]
