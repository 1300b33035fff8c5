"""The companions give each book's published figures, or differ for the reason that they state."""

import re
import warnings
from functools import cache
from types import SimpleNamespace

import matplotlib.pyplot as plt
import nbformat
import numpy as np
import pytest
from sklearn.ensemble import GradientBoostingRegressor, RandomForestRegressor
from sklearn.model_selection import GridSearchCV
from sklearn.tree import DecisionTreeClassifier

import treekit as tk
from tests.notebooks.course import NOTEBOOKS, cells
from treekit.course.notebooks import source_of
from treekit.pictures import lettering

BOOKS = ["islp", "li_hang", "zhou_zhihua"]
pytestmark = pytest.mark.slow


def path_of(book):
    return NOTEBOOKS / "textbooks" / f"{book}.ipynb"


@cache
def run(book):
    """A companion's variables, after Run All with no Chinese font and every warning an error."""
    names = {}
    lettering.hint_at_fonts.cache_clear()
    with pytest.MonkeyPatch.context() as patch, warnings.catch_warnings():
        patch.setattr(lettering, "CJK_FONTS", ())
        warnings.simplefilter("error", UserWarning)
        for cell in cells(path_of(book), "code"):
            exec(source_of(cell), names)
            for number in plt.get_fignums():
                plt.figure(number).canvas.draw()
            plt.close("all")
    return SimpleNamespace(**names)


def rounded(values, places):
    return np.round(np.asarray(values, float), places).tolist()


@pytest.mark.parametrize("book", BOOKS)
def test_it_is_saved_whole_and_each_figure_has_a_description(book):
    nbformat.validate(nbformat.read(path_of(book), as_version=4))
    assert path_of(book).stat().st_size < 700 * 1024
    for count, cell in enumerate(cells(path_of(book), "code"), 1):
        assert cell["execution_count"] == count
        assert all(output.get("name") != "stderr" for output in cell["outputs"])
        has_figure = any("image/png" in output.get("data", {}) for output in cell["outputs"])
        assert has_figure == bool(re.fullmatch(r"[A-Z].+\.", cell["metadata"].get("alt", "")))


class TestLiHang:
    def test_gains_ginis_and_trees(self):
        n = run("li_hang")
        assert set(rounded(n.gains["entropy"], 3)) == {0.971}
        assert rounded(n.gains["gain"], 3) == [0.083, 0.324, 0.420, 0.363]
        assert n.gains["gain ratio"].idxmax() == "有自己的房子"
        published = {
            **{"年龄 = 青年": 0.44, "年龄 = 中年": 0.48, "年龄 = 老年": 0.44},
            **{"有工作 = 是": 0.32, "有自己的房子 = 是": 0.27},
            **{"信贷情况 = 非常好": 0.36, "信贷情况 = 好": 0.47, "信贷情况 = 一般": 0.32},
        }
        assert {question: round(n.ginis[question], 2) for question in published} == published
        for model in (n.id3, tk.TreeClassifier().fit(n.X, n.y)):
            assert model.tree_.table["feature"].dropna().tolist() == ["有自己的房子", "有工作"]

    def test_the_books_alpha_is_ours_times_the_rows(self):
        n = run("li_hang")
        one_leaf = -9 * np.log2(9 / 15) - 6 * np.log2(6 / 15)
        assert n.path["alpha"].iloc[-1] * 15 == pytest.approx(one_leaf / 2)

    def test_adaboost_differs_by_a_tie_the_rounding_and_the_half(self):
        n = run("li_hang")
        assert n.first_errors[2.5, 1] == n.first_errors[8.5, 1] == min(n.first_errors.values())
        assert n.rounds["cut"].tolist() == [2.5, 8.5, 5.5]
        assert rounded([*n.rounds["e"][:2], n.rounded_e], 4) == [0.3, 0.2143, 0.1820]
        assert rounded([*n.rounds["alpha"][:2], n.rounded_alpha], 4) == [0.4236, 0.6496, 0.7514]
        assert n.rounds["e"][3] == pytest.approx(4 / 22)
        assert n.rounds["training error"][3] == 0
        assert np.allclose(n.library.estimator_weights_, 2 * n.rounds["alpha"])

    def test_the_bound_holds(self):
        n = run("li_hang")
        e = n.ten_rounds["e"]
        assert np.allclose(n.ten_rounds["Z"], 2 * np.sqrt(e * (1 - e)))
        assert (n.ten_rounds["training error"] < n.bound).all()

    def test_the_boosting_tree_differs_by_the_rounding_and_not_by_its_start(self):
        n = run("li_hang")
        for stages in (n.stages, n.rounded_stages):
            assert stages["cut"].tolist() == [6.5, 3.5, 6.5, 4.5, 6.5, 2.5]
        assert rounded(n.rounded_stages["loss"], 2) == [1.93, 0.79, 0.47, 0.30, 0.23, 0.17]
        assert rounded(n.stages["loss"], 2) == [1.93, 0.80, 0.48, 0.31, 0.23, 0.17]
        assert np.allclose(n.model.predict(n.points), n.fitted)


class TestZhouZhihua:
    def test_gains_differ_by_the_rounding(self):
        n = run("zhou_zhihua")
        assert set(rounded(n.gains["entropy"], 3)) == {0.998}
        assert rounded(n.gains["gain"], 3) == [0.108, 0.143, 0.141, 0.381, 0.289, 0.006]
        assert round(n.rounded_gain, 3) == 0.109
        assert n.gains["gain ratio"].idxmax() == n.gains["gini index"].idxmin() == "纹理"
        assert list(n.clear_gains.index[n.clear_gains.round(3) == 0.458]) == [
            "根蒂",
            "脐部",
            "触感",
        ]
        nodes = n.id3.tree_.table
        assert nodes.loc[nodes["size"] == 0, "prediction"].tolist() == ["是"]

    def test_pruning_is_the_books_with_its_order_of_ties(self):
        n = run("zhou_zhihua")
        by_book, by_column = n.three_trees(n.book_order), n.three_trees(list(n.categories))
        assert by_book.to_numpy().tolist() == [[11, 42.9], [3, 71.4], [7, 71.4]]
        assert by_column["% right"].tolist() == [28.6, 57.1, 57.1]

    def test_each_of_the_two_cuts_puts_one_row_right(self):
        n = run("zhou_zhihua")
        feature, whole = n.full
        pruned = n.post_prune(n.full, n.train, n.check)[1]
        changed = [value for value in whole if whole[value] != pruned[value]]
        right = [n.n_right((feature, whole | {v: pruned[v]}), n.check) for v in changed]
        assert rounded(np.divide(right, 7), 3) == [0.571, 0.571]

    def test_numbers_and_missing_values(self):
        n = run("zhou_zhihua")
        assert n.cuts["threshold"].tolist() == pytest.approx([(0.360 + 0.403) / 2, 0.126])
        assert ((n.melons["密度"] <= 0.381) == (n.melons["密度"] <= 0.3815)).all()
        assert rounded(n.cuts["gain"], 3) == [0.262, 0.349]
        assert rounded(n.gap_gains["gain"], 3) == [0.252, 0.171, 0.145, 0.424, 0.289, 0.006]
        assert n.gap_gains.loc["色泽", "known share"] == pytest.approx(14 / 17)

    def test_the_oblique_split_is_the_best_line_of_all(self):
        n = run("zhou_zhihua")
        # Any line can be moved until it touches two melons, which may then go to either side.
        points, best = n.numbers.to_numpy(), 0
        for i, j in zip(*np.triu_indices(17, 1), strict=True):
            side = (points - points[i]) @ ((points[j] - points[i])[::-1] * [1, -1]) > 0
            for side[i], side[j] in [(0, 0), (0, 1), (1, 0), (1, 1)]:
                after = sum(s.mean() * tk.entropy(n.good[s]) for s in (side, ~side) if s.any())
                best = max(best, tk.entropy(n.good) - after)
        assert n.by_angle.max() == pytest.approx(best)
        assert best > n.cuts["gain"].max()
        assert set(n.oblique.predict(n.numbers[n.good == "是"])) == {"是"}

    def test_the_stack_beats_the_tree_and_is_close_to_the_ensembles(self):
        n = run("zhou_zhihua")
        wrong = n.is_wrong.sum()
        assert wrong["stack"] < wrong["tree"] - 10
        assert abs(wrong[["forest", "AdaBoost"]] - wrong["stack"]).max() <= 5
        assert (n.is_wrong["forest"] != n.is_wrong["AdaBoost"]).mean() < 0.05
        shared = (n.is_wrong["forest"] & n.is_wrong["AdaBoost"]).sum()
        assert np.allclose(shared / wrong[["forest", "AdaBoost"]], 0.5, atol=0.1)


class TestISLP:
    def test_the_small_trees_are_the_books(self):
        n = run("islp")
        assert n.small.score(n.dummies, n.high) == 0.79
        assert round(n.log_loss(n.high, n.small.predict_proba(n.dummies)), 4) == 0.4711
        assert (n.direct.predict(n.shops) == n.small.predict(n.dummies)).all()
        assert n.shallow.score(n.X_test, n.y_test) == 0.685
        assert round(n.tree_mse, 2) == 28.07

    def test_the_full_tree_differs_by_ties(self):
        n = run("islp")
        assert n.full.get_n_leaves() == 35
        assert min(n.by_order) < 0.735 < max(n.by_order)

    def test_our_pruned_tree_and_the_books_are_within_a_standard_error(self):
        n = run("islp")
        assert n.pruned.tree.n_leaves == 10
        assert n.sizes["error"][30] - n.sizes["error"][10] == pytest.approx(3 / 200)
        assert (n.sizes.loc[5:34, "error"] < n.limit).all()
        assert n.pruned.model.score(n.X_test, n.y_test) <= n.full.score(n.X_test, n.y_test)

    @pytest.mark.sweep
    def test_ties_alone_move_the_labs_own_pruned_tree(self):
        n = run("islp")
        sizes = []
        for seed in range(10):
            tree = DecisionTreeClassifier(criterion="entropy", random_state=seed)
            alphas = tree.cost_complexity_pruning_path(n.X_train, n.y_train).ccp_alphas
            search = GridSearchCV(tree, {"ccp_alpha": alphas}, cv=n.folds)
            sizes.append(search.fit(n.X_train, n.y_train).best_estimator_.get_n_leaves())
        assert min(sizes) <= 10 and max(sizes) >= 30

    def test_the_forests_differ_by_their_seeds(self):
        n = run("islp")
        low, high = n.by_seed["bagging"].agg(["min", "max"])
        assert low < 14.61 < 14.63 < high and low < n.many_mse < high
        assert high < n.by_seed["forest"].min() and n.by_seed["forest"].max() < 20.04
        assert set(n.train.columns[n.forest.feature_importances_ > 0.2]) == {"lstat", "rm"}

    @pytest.mark.sweep
    @pytest.mark.parametrize("forest", [tk.ForestRegressor, RandomForestRegressor])
    def test_the_books_forest_had_an_unlucky_seed(self, forest):
        n = run("islp")
        errors = [n.mse_on_test(forest(100, max_features=6, random_state=s)) for s in range(40)]
        assert (round(np.mean(errors)), round(max(errors))) == (18, 20)

    def test_boosting_differs_by_ties(self):
        n = run("islp")
        first, last = n.by_ties.to_numpy()
        assert (first < [14.48, 14.50]).all() and (last > [14.48, 14.50]).all()
        assert first[0] == pytest.approx(n.slow_mse, abs=0.1)
        ours = tk.BoostingRegressor(100, learning_rate=0.01, progress=False)
        peer = GradientBoostingRegressor(n_estimators=100, learning_rate=0.01, random_state=0)
        assert np.allclose(*(m.fit(n.train, n.train_value).predict(n.train) for m in (ours, peer)))

    @pytest.mark.sweep
    def test_at_the_high_rate_the_last_4500_trees_change_little(self):
        n = run("islp")
        whole = n.mse_on_test(tk.BoostingRegressor(5000, learning_rate=0.2, progress=False))
        assert whole == pytest.approx(n.by_ties["rate 0.2"].iloc[0], abs=0.1)
