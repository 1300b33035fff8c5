"""Time treekit and other libraries in turn, and print Markdown tables of the median ratios."""

import argparse
import platform
import re
import time
import warnings
from collections.abc import Callable, Iterator
from functools import partial
from importlib import import_module
from importlib.metadata import distributions
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np
from measure import error, joined, line, megabytes, ratios, rounds, seconds, table
from sklearn.inspection import partial_dependence
from threadpoolctl import threadpool_limits
from workloads import load, models, with_onedal

import treekit as tk

PAGE = Path(__file__).parents[1] / "docs" / "performance.md"
LIBRARIES = "numpy scikit-learn scikit-learn-intelex lightgbm xgboost xgboost-cpu shap"
FOREST_TABLES = ("letter-800", "letter-16000", "digits", "continuous", "wide", "diabetes")
HISTOGRAM_TABLES = ("continuous", "flights", "digits", "diabetes", "large")

# For each table on the page: a model, a workload, and the settings that are not the defaults.
RACES: dict[str, list[tuple[str, str, dict[str, Any]]]] = {
    "forests": [("Forest", workload, {}) for workload in FOREST_TABLES],
    "histogram_boosting": [
        *(("HistBoosting", workload, {}) for workload in HISTOGRAM_TABLES),
        ("HistBoosting", "regression", {"loss": "quantile", "quantile": 0.9}),
    ],
    "other_models": [
        *((model, "letter-16000", {}) for model in ("Tree", "ID3", "C45")),
        ("Tree", "letter-800", {}),
        ("Forest", "letter-16000", {"splitter": "random"}),
        ("Boosting", "diabetes", {}),
        ("Boosting", "regression", {}),
        ("AdaBoost", "digits", {}),
        ("AdaBoost", "continuous", {}),
    ],
    "hard_cases": [
        ("Forest", "one-hot", {}),
        ("Forest", "one-hot", {"max_features": 1}),
        ("Forest", "one-hot-300-classes", {}),
        ("Forest", "text-5-classes", {}),
        ("Forest", "digits", {"max_leaf_nodes": 100}),
        ("Tree", "mostly-missing", {}),
        ("Tree", "1000-classes", {}),
    ],
}


def races(part: str, options: argparse.Namespace) -> Iterator[str]:
    """Fit and test each row's models in turn."""
    yield table("Model and table", "Peers", "Fit (s)", "Fit ratio", "Predict ratio", "Test error")
    every_ratio = []
    for model, workload, extra in RACES[part]:
        settings = ", ".join(f"{key}={value!r}" for key, value in extra.items())
        name = f"`{model}({settings})` {workload}"
        if not re.search(options.rows, name):
            continue
        (X, y, X_test, y_test), results = load(workload), []
        for seed in rounds(options.repeats):
            found = models(model, X, y, seed, **extra)
            found = with_onedal(found) if part == "forests" else found
            for m in found.values():
                times = seconds(m.fit, X, y), seconds(m.predict, X_test)
                results.append((*times, error(m, X_test, y_test, extra.get("quantile"))))
        fit, predict, errors = np.transpose(results).reshape(3, -1, len(found))
        every_ratio.append((ratios(fit), ratios(predict)))
        peers, ours = " / ".join(list(found)[1:]), f"{np.median(fit[:, 0]):.2g}"
        yield line(name, peers, ours, *map(joined, every_ratio[-1]), joined(errors.mean(axis=0), 3))
    if part == "forests" and len(every_ratio) > 1:
        means = np.exp(np.log(every_ratio).mean(axis=0))
        yield line("Geometric mean", peers, "", *map(joined, means), "")


def one_row(ours: Any, peer: Any, X: np.ndarray) -> list[Callable[[], Any]]:
    return [partial(model.predict, X[:1]) for model in (ours, peer)]


def dependence(ours: Any, peer: Any, X: np.ndarray) -> list[Callable[[], Any]]:
    theirs = partial(partial_dependence, peer, X, [2], grid_resolution=20, method="brute")
    return [partial(tk.partial_dependence, ours, X, 2), theirs]


def shap(ours: Any, peer: Any, X: np.ndarray) -> list[Callable[[], Any]]:
    explainer = import_module("shap").TreeExplainer
    return [partial(tk.shap_values, ours, X[:100]), lambda: explainer(peer).shap_values(X[:100])]


def using(options: argparse.Namespace) -> Iterator[str]:
    """What is done with a fitted model, against the model's first peer."""
    yield table("Task and model", "Peer's model", "Time (ms)", "Ratio")
    X, y, _, _ = load("diabetes")
    tasks = {"Predict one row": one_row, "Partial dependence": dependence}
    tasks |= {"SHAP values of 100 rows": shap} if find_spec("shap") else {}
    for task, calls_of in tasks.items():
        for model in ("Tree", "Forest", "HistBoosting"):
            if re.search(options.rows, name := f"{task}, `{model}()`"):
                (_, ours), (library, peer), *_ = models(model, X, y).items()
                calls = calls_of(ours.fit(X, y), peer.fit(X, y), X)
                times = np.array([list(map(seconds, calls)) for _ in rounds(options.repeats)])
                median = 1000 * np.median(times[:, 0])
                yield line(name, library, f"{median:.3g}", joined(ratios(times)))


def jobs(options: argparse.Namespace) -> Iterator[str]:
    """How much sooner a forest is ready with two jobs than with one."""
    yield table("Workload", "Speed-up with two jobs", "Same votes")
    for workload in ("letter-16000", "continuous"):
        X, y, X_test, _ = load(workload)
        one, two = (forest_pair(X, y, n_estimators=50, n_jobs=n_jobs) for n_jobs in (1, 2))
        two[0].fit(X, y)  # starts the processes
        times = [
            [[seconds(m.fit, X, y, clock=time.perf_counter) for m in pair] for pair in (one, two)]
            for _ in rounds(options.repeats)
        ]
        speed_up = np.median([np.divide(*both) for both in times], axis=0)
        same = np.array_equal(one[0].votes(X_test), two[0].votes(X_test))
        yield line(workload, joined(speed_up), same)


def forest_pair(X: np.ndarray, y: np.ndarray, **extra: Any) -> list[Any]:
    return list(models("Forest", X, y, **extra).values())


def scaling(options: argparse.Namespace) -> Iterator[str]:
    """A forest on ten times the rows, with ten times the trees, and predicting a million rows."""

    def task(name: str, pair: list[Any], method: str, *arguments: Any) -> str:
        times = (seconds(getattr(model, method), *arguments) for model in pair)
        return line(name, joined(times), round(megabytes(getattr(pair[0], method), *arguments)))

    yield table("Task", "Time (s)", "treekit's added memory (MB)")
    for n_rows in (200_000, 20_000):
        X, y, _, _ = load("continuous", n_rows)
        pair = forest_pair(X, y, n_estimators=10)
        yield task(f"Fit 10 trees, {n_rows:,} rows", pair, "fit", X, y)
    yield task("Predict 1,000,000 rows with those trees", pair, "predict", np.tile(X, (50, 1)))
    for n_trees in (30, 300):  # shallow trees take no room, so what is added is working memory
        pair = forest_pair(X, y, n_estimators=n_trees, max_depth=3)
        yield task(f"Fit {n_trees} trees of depth 3, 20,000 rows", pair, "fit", X, y)


def versions(options: argparse.Namespace) -> Iterator[str]:
    installed = {
        package.name.lower().replace("_", "-"): package.version for package in distributions()
    }
    found = ", ".join(f"{n} {installed[n]}" for n in LIBRARIES.split() if n in installed)
    yield f"Processor: {options.processor}. Rounds: up to {options.repeats}."
    yield f"{platform.system()} {platform.machine()}, Python {platform.python_version()}, {found}."


WITH_ROWS = {**{part: partial(races, part) for part in RACES}, "using": using}
PARTS: dict[str, Any] = {"versions": versions, **WITH_ROWS, "jobs": jobs, "scaling": scaling}


def save(part: str, text: str) -> None:
    """Replace what the page has between this part's two comments."""
    pattern = re.compile(f"(?<=<!-- {part} -->\n).*?(?=<!-- end -->)", re.DOTALL)
    page = pattern.sub(f"\n{text}\n\n", PAGE.read_text(encoding="utf-8"), count=1)
    PAGE.write_text(page, encoding="utf-8", newline="\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--parts", nargs="+", choices=PARTS)
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--processor", default=platform.processor() or platform.machine())
    either = parser.add_mutually_exclusive_group()
    either.add_argument("--rows", default="", help="a pattern that a row's first cell must contain")
    either.add_argument("--save", action="store_true", help=f"also put the tables in {PAGE.name}")
    options = parser.parse_args()
    warnings.filterwarnings("ignore", "X does not have valid feature names|The number of unique")
    with threadpool_limits(1):
        for part in options.parts or (WITH_ROWS if options.rows else PARTS):
            lines = list(PARTS[part](options))
            if len(lines) > 1:
                print(part, "", *lines, "", sep="\n", flush=True)
            if options.save:
                save(part, "\n".join(lines))


if __name__ == "__main__":
    main()
