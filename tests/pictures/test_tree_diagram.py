import warnings
from itertools import combinations

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from matplotlib.colors import to_hex
from matplotlib.patches import FancyBboxPatch
from sklearn.exceptions import NotFittedError
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import treekit as tk
from treekit.pictures import lettering
from treekit.pictures.style import INK, class_colour
from treekit.pictures.tree_cards import make_cards
from treekit.pictures.tree_layout import lay_out, size_of

pytestmark = pytest.mark.filterwarnings("error")


def boxes_of(ax):
    boxes = (patch for patch in ax.patches if isinstance(patch, FancyBboxPatch))
    return {int(box.get_gid().removeprefix("node ")): box for box in boxes}


def words_in(ax, node):
    frame = boxes_of(ax)[node].get_bbox()
    return " ".join(text.get_text() for text in ax.texts if frame.contains(*text.get_position()))


def marked(ax):
    return {node for node, box in boxes_of(ax).items() if to_hex(box.get_edgecolor()) == INK}


def assert_legible(ax, smallest=9.5):
    """As rendered: nothing overlaps or leaves the Axes, and no text crosses a box's border."""
    ax.figure.canvas.draw()
    boxes = [box.get_window_extent() for box in boxes_of(ax).values()]
    texts = [text.get_window_extent().padded(-1) for text in ax.texts]
    for group in (boxes, texts):
        assert not any(a.overlaps(b) for a, b in combinations(group, 2))
        assert all(ax.bbox.padded(1).count_contains(item.corners()) == 4 for item in group)
    for text in texts:
        assert all(box.count_contains(text.corners()) == 4 for box in boxes if box.overlaps(text))
    assert min(text.get_fontsize() for text in ax.texts) >= smallest


def test_every_box_matches_its_row_of_the_table():
    tree = tk.build_tree(*tk.load("kyphosis"))
    ax = tk.plot_tree(tree)
    assert_legible(ax)
    for node, row in tree.table.iterrows():
        title = row["prediction"] if row["leaf"] else row["feature"]
        assert words_in(ax, node).startswith(f"{title} #{node} · {row['size']} row")
        if row["leaf"]:
            colour = class_colour(["absent", "present"].index(title))
            assert to_hex(boxes_of(ax)[node].get_edgecolor()) == colour.lower()
        else:
            left, right = boxes_of(ax)[row["left"]], boxes_of(ax)[row["right"]]
            assert left.get_x() < right.get_x()
            assert left.get_y() > boxes_of(ax)[node].get_y()


def test_a_row_in_any_form_marks_its_path():
    X, y = tk.load("penguins")
    model = tk.TreeClassifier(max_depth=3).fit(X, y)
    for i in (3, 200):  # the first has missing values
        path = set(model.tree_.path_to(model.apply(X.iloc[[i]])[0]))
        for row in (X.iloc[i], X.iloc[[i]], X.iloc[i].to_dict()):
            ax = tk.plot_tree(model, row=row)
            assert marked(ax) == path
        assert_legible(ax)


def test_a_row_that_c45_divides_marks_every_branch_that_it_takes():
    X, y = tk.load("weather")
    model = tk.C45Classifier().fit(X, y)
    row = X.iloc[0].to_dict() | {"outlook": None}
    ax = tk.plot_tree(model, row=row)
    assert marked(ax) > set(model.tree_.children(0))
    assert ax.get_title().endswith(f"3 leaves: {model.predict(pd.DataFrame([row]))[0]}")
    assert "row has no value" in words_in(ax, 0)


@pytest.mark.parametrize("shape", ["balanced", "lopsided"])
def test_all_of_64_leaves_are_legible(shape):
    if shape == "balanced":
        model = tk.TreeRegressor().fit(np.arange(64)[:, None], np.arange(64))
    else:
        model = tk.TreeClassifier(max_leaf_nodes=64).fit(*(p[:1000] for p in tk.load("letter")))
    ax = tk.plot_tree(model)
    assert len(boxes_of(ax)) == 127
    assert ax.figure.get_figwidth() < 12
    assert_legible(ax)


def test_a_very_deep_tree_shows_its_top_and_counts_the_rest():
    x = np.arange(1500)
    model = tk.TreeClassifier().fit(x[:, None], x % 2)
    ax = tk.plot_tree(model, row=[1499])
    assert_legible(ax)
    shown = boxes_of(ax)
    (folded,) = (node for node, box in shown.items() if box.get_linestyle() == "--")
    assert f"+{2999 - len(shown):,} nodes" in words_in(ax, folded)
    assert folded in marked(ax)


def test_a_big_tree_stays_open_along_the_rows_path():
    X, y = (part[:800] for part in tk.load("letter"))
    model = tk.TreeClassifier(max_depth=12).fit(X, y)
    deepest = model.tree_.depth[model.apply(X)].argmax()
    ax = tk.plot_tree(model, row=X.iloc[deepest])
    assert len(marked(ax)) == 13
    assert_legible(ax)


def test_max_depth_folds():
    tree = tk.build_tree(*tk.load("kyphosis"))
    assert set(boxes_of(tk.plot_tree(tree, max_depth=0))) == {0}
    ax = tk.plot_tree(tree, max_depth=2)
    assert set(boxes_of(ax)) == set(np.flatnonzero(tree.depth <= 2))
    assert ax.get_title() == "The top 7 of 33 nodes"


@pytest.mark.parametrize("size", [(3, 2.5), (6.5, 4.5), (4, 9)])
def test_fits_the_axes_that_it_is_given(size):
    figure, ax = plt.subplots(figsize=size, layout="constrained")
    assert tk.plot_tree(tk.build_tree(*tk.load("kyphosis")), ax=ax) is ax
    assert tuple(figure.get_size_inches()) == size
    assert_legible(ax, smallest=6)


def odd_models():
    days = pd.DataFrame({"day": pd.date_range("2024-01-01", periods=4)})
    ids = pd.DataFrame({"id": pd.Categorical([f"customer {i}" for i in range(300)])})
    empty = pd.DataFrame({"a": list("xxxyyyy"), "b": list("ppqpqrr")})
    long = pd.DataFrame({"a very long name " * 9: [1, 2]})
    return {
        "2024-01-02": tk.TreeClassifier().fit(days, [True, True, False, False]),
        "276 more": tk.ID3Classifier().fit(ids, np.arange(300) % 2),
        "0 rows": tk.ID3Classifier().fit(empty, [0, 0, 1, 2, 2, 2, 2]),
        "$a_$": tk.TreeClassifier().fit(pd.DataFrame({"$a_$": [1, 2]}), ["<b>", "_$x_$"]),
        "1 row": tk.TreeClassifier().fit([[0]], [7]),
        "2.5": tk.TreeRegressor().fit([[0], [1]], [2.5, 2.5]),
        "weight 1.5": tk.TreeClassifier().fit([[0], [1]], [0, 1], [0.5, 1]),
        "…": tk.TreeClassifier().fit(long, [0, 1]),
    }


def test_odd_trees():
    for words, model in odd_models().items():
        ax = tk.plot_tree(model)
        assert words in " ".join(text.get_text() for text in ax.texts)
        assert_legible(ax)


def test_without_a_cjk_font_there_is_one_hint(monkeypatch):
    monkeypatch.setattr(lettering, "CJK_FONTS", ())
    lettering.hint_at_fonts.cache_clear()
    model = tk.TreeClassifier().fit(pd.DataFrame({"温度": [1, 2, 3]}), ["冷", "热", "冷"])
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        assert_legible(tk.plot_tree(model))
    assert len(caught) == 1


@settings(max_examples=25)
@given(st.integers(0, 10_000), st.sampled_from(["full", "short", "sideways", "outline"]))
def test_no_layout_overlaps_on_random_multiway_trees(seed, form):
    rng = np.random.default_rng(seed)
    X = pd.DataFrame({"n" * n: rng.choice(["a", "bb b" * n, "c" * 9], 25) for n in (1, 4, 12)})
    tree = tk.ID3Classifier().fit(X.astype("category"), rng.integers(0, 3, 25)).tree_
    places = []
    for box in lay_out(make_cards(tree, rng.random(tree.n_nodes) < 0.9, None), form, True).boxes:
        (x, y), (width, height) = box.branch_at, size_of(box.branch)
        places += [(box.x, box.y, box.width, box.height), (x - width / 2, y, width, height)]
    for (x, y, w, h), (X0, Y0, W, H) in combinations(places, 2):
        assert min(x + w, X0 + W) - max(x, X0) < 1e-6 or min(y + h, Y0 + H) - max(y, Y0) < 1e-6


def test_a_row_goes_through_a_pipelines_steps_first():
    X, y = tk.load("kyphosis")
    pipeline = make_pipeline(StandardScaler(), tk.TreeClassifier(max_depth=1)).fit(X, y)
    assert tk.plot_tree(pipeline, row=X.iloc[0]).get_title() == "The row ends in leaf #1: present"


def test_mistakes_are_named():
    X, y = tk.load("kyphosis")
    with pytest.raises(NotFittedError):
        tk.plot_tree(tk.TreeClassifier())
    with pytest.raises(TypeError, match=r"model.trees_\[0\]"):
        tk.plot_tree(tk.ForestClassifier(n_estimators=2).fit(X, y))
    model = tk.TreeClassifier(max_depth=1).fit(X, y)
    for row in (3, X):
        with pytest.raises(ValueError, match="exactly one row"):
            tk.plot_tree(model, row=row)
    with pytest.raises(ValueError, match="max_depth"):
        tk.plot_tree(model, max_depth=-1)


def written(ax):
    return [text.get_text() for text in ax.texts]


def test_a_shortened_threshold_never_contradicts_the_marked_row():
    model = tk.TreeClassifier().fit({"x": [0.1, 0.123456, 0.135791, 0.2]}, [0, 0, 1, 1])
    assert "> 0.1297" in written(tk.plot_tree(model, row={"x": 0.2}))
    assert "> 0.1296235" in written(tk.plot_tree(model, row={"x": 0.12965}))


def test_long_names_break_between_words_and_keep_their_ends():
    model = tk.TreeClassifier().fit({"flipper_length_mm": [1, 2]}, [0, 1])
    assert {"flipper_length_", "mm"} <= set(written(tk.plot_tree(model)))
    question = "How satisfied were you with the service that you received from the nurse"
    model = tk.TreeClassifier().fit({question: [1, 2]}, [0, 1])
    assert any(line.endswith("the nurse") for line in written(tk.plot_tree(model)))
