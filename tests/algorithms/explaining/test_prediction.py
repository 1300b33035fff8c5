import numpy as np
import pytest
from sklearn.compose import make_column_transformer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, OneHotEncoder, StandardScaler

import treekit as tk
from treekit import explain


def numbers(text):
    return [
        float(line.split()[0]) for line in text.splitlines() if line.lstrip()[0] in "+-0123456789"
    ]


def test_a_forests_lines_add_up_to_its_probability_largest_first():
    X, y = tk.load("penguins")
    forest = tk.ForestClassifier(10, random_state=0).fit(X, y)
    text = explain(forest, X.iloc[3])
    baseline, *steps, total = numbers(text)
    assert total == pytest.approx(forest.predict_proba(X.iloc[[3]]).max(), abs=0.001)
    assert baseline + sum(steps) == pytest.approx(total, abs=0.005)
    assert np.all(np.diff(np.abs(steps)) <= 0) and len(steps) == 7
    assert "body_mass_g is missing" in text and "island is Torgersen" in text
    assert text.splitlines()[-1].startswith(f"Prediction: {forest.predict(X.iloc[[3]])[0]}")


def test_the_smallest_contributions_share_a_line_and_another_class_can_be_asked_for():
    X, y = tk.load("kyphosis")
    model = tk.BoostingClassifier(5).fit(X, y)
    text = explain(model, X.iloc[0], positive="present", top=2)
    assert "2 other features" in text and "log-odds of present for this row" in text
    assert numbers(text)[-1] == pytest.approx(model.decision_function(X[:1])[0], abs=0.001)
    assert "Prediction: absent" in text


def test_a_list_of_trees_gives_its_vote():
    X, y = tk.load("kyphosis")
    trees = tk.bagging(X, y, n_trees=4, random_state=0)
    for i, label in enumerate(tk.predict_ensemble(trees, X[:12])):
        assert explain(trees, X.iloc[i]).endswith(f"Prediction: {label}.")


def test_a_pipeline_is_explained_on_the_transformed_row():
    X, y = tk.load("kyphosis")
    pipeline = make_pipeline(StandardScaler(), tk.TreeClassifier(max_depth=2)).fit(X, y)
    scaled = pipeline[0].transform(X)
    for i, label in enumerate(pipeline.predict(X[:12])):
        note, first, *_, last = explain(pipeline, X.iloc[i]).splitlines()
        assert "pipeline" in note and last.startswith(f"Prediction: {label}")
        assert first.startswith(f"Start is {scaled[i, 2]}:")
    assert explain(pipeline, dict(X.iloc[0][::-1])) == explain(pipeline, X.iloc[0])


def test_nested_pipelines_and_steps_that_rename_or_cannot_name():
    X, y = tk.load("weather")
    one_hot = make_column_transformer((OneHotEncoder(sparse_output=False), ["outlook"]))
    inner = make_pipeline("passthrough", tk.ForestClassifier(5, random_state=0))
    assert "outlook_sunny is 1" in explain(make_pipeline(one_hot, inner).fit(X, y), X.iloc[0])
    bare = make_pipeline(FunctionTransformer(np.asarray), tk.TreeClassifier()).fit(X, y)
    assert "x0 is sunny" in explain(bare, X.iloc[0])


@pytest.mark.parametrize("model", [tk.TreeClassifier(), tk.ForestClassifier(5, random_state=0)])
@pytest.mark.parametrize("position", [3, 8])  # most cells are missing, or only the sex
def test_a_row_whose_word_is_missing_passes_an_encoder(model, position):
    X, y = tk.load("penguins")
    encode = make_column_transformer((OneHotEncoder(), ["island", "sex"]), remainder="passthrough")
    pipeline = make_pipeline(encode, model).fit(X, y)
    assert explain(pipeline, X.iloc[position]) == explain(pipeline, X.iloc[[position]])
