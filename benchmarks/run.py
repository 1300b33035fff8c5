"""Time treekit and other libraries in turn, and print Markdown tables of the median ratios."""

import argparse
import platform
import re
import time
import warnings
from collections.abc import Iterator
from importlib.metadata import distributions
from pathlib import Path
from statistics import geometric_mean
from typing import Any

import numpy as np
from measure import Race, line, seconds, table, time_and_memory
from threadpoolctl import threadpool_limits
from workloads import ORDINARY, load, models

PAGE = Path(__file__).parents[1] / "docs" / "performance.md"
LIBRARIES = ("numpy", "scikit-learn", "scikit-learn-intelex", "lightgbm", "xgboost", "xgboost-cpu")
OTHER_MODELS = ("random-cuts", "bagging", "tree", "boosting")
HARD_CASES = [
    ("forest", "one-hot", {}),
    ("tree", "mostly-missing", {}),
    ("forest", "letter-16000", {"max_leaf_nodes": 1000}),
    ("forest", "digits", {"max_leaf_nodes": 100}),
    ("tree", "1000-classes", {}),
]


def race(model: str, workload: str, repeats: int, **extra: Any) -> Race:
    X, y, X_test, y_test = load(workload)
    return Race(
        [models(model, X, y, seed, **extra) for seed in range(repeats)], X, y, X_test, y_test
    )


def with_peers(model: str, workloads: list[str], repeats: int) -> Iterator[str]:
    """One model against every library that has it."""
    races = {workload: race(model, workload, repeats) for workload in workloads}
    libraries = races[workloads[0]].libraries
    peers = libraries[1:]
    yield table(
        "Workload",
        "Fit (s)",
        *(f"Fit ratio to {peer}" for peer in peers),
        *(f"Predict ratio to {peer}" for peer in peers),
        "Test error: " + " / ".join(libraries),
    )
    for workload, result in races.items():
        ratios = (f"{ratio:.2f}" for ratio in (*result.fit_ratios, *result.predict_ratios))
        yield line(workload, f"{result.fit_seconds:.2g}", *ratios, result.errors)
    columns = np.transpose([[*r.fit_ratios, *r.predict_ratios] for r in races.values()])
    yield line("Geometric mean", "", *(f"{geometric_mean(column):.2f}" for column in columns), "")


def forests(options: argparse.Namespace) -> Iterator[str]:
    return with_peers("forest", options.workloads, options.repeats)


def histogram_boosting(options: argparse.Namespace) -> Iterator[str]:
    return with_peers("hist-boosting", ["large", "continuous"], options.repeats)


def against_scikit_learn(
    cases: list[tuple[str, str, dict[str, Any]]], repeats: int
) -> Iterator[str]:
    yield table("Model", "Workload", "Fit (s)", "Fit ratio", "Predict ratio", "Test error")
    for model, workload, extra in cases:
        result = race(model, workload, repeats, only_scikit_learn=True, **extra)
        name = ", ".join([model, *(f"`{key}={value}`" for key, value in extra.items())])
        ratios = f"{result.fit_ratios[0]:.2f}", f"{result.predict_ratios[0]:.2f}"
        yield line(name, workload, f"{result.fit_seconds:.2g}", *ratios, result.errors)


def hard_cases(options: argparse.Namespace) -> Iterator[str]:
    return against_scikit_learn(HARD_CASES, options.repeats)


def other_models(options: argparse.Namespace) -> Iterator[str]:
    cases = [(model, workload, {}) for model in options.models for workload in options.workloads]
    return against_scikit_learn(cases, options.repeats)


def jobs(options: argparse.Namespace) -> Iterator[str]:
    """How much sooner a forest is ready with two jobs than with one."""
    yield table("Workload", "Speed-up with two jobs", "Same votes")
    for workload in ("letter-16000", "regression"):
        X, y, X_test, _ = load(workload)
        one, two = (forest_pair(X, y, n_estimators=50, n_jobs=n_jobs) for n_jobs in (1, 2))
        two[0].fit(X, y)  # starts the processes
        times = [
            [[seconds(m.fit, X, y, clock=time.perf_counter) for m in pair] for pair in (one, two)]
            for _ in range(options.repeats)
        ]
        speed_up = np.median([np.divide(*both) for both in times], axis=0)
        same = np.array_equal(one[0].votes(X_test), two[0].votes(X_test))
        yield line(workload, "{:.2f} / {:.2f}".format(*speed_up), same)


def forest_pair(X: np.ndarray, y: np.ndarray, **extra: Any) -> list[Any]:
    return list(models("forest", X, y, only_scikit_learn=True, **extra).values())


def scaling(options: argparse.Namespace) -> Iterator[str]:
    """A forest on ten times the rows, with ten times the trees, and predicting a million rows."""

    def task(name: str, pair: list[Any], method: str, *arguments: Any) -> str:
        ours, theirs = (time_and_memory(getattr(model, method), *arguments) for model in pair)
        return line(name, f"{ours[0]:.2f} / {theirs[0]:.2f}", f"{ours[1]:.0f} / {theirs[1]:.0f}")

    yield table("Task", "Time (s)", "Added memory (MB)")
    for n_rows in (200_000, 20_000):
        X, y, _, _ = load("continuous", n_rows)
        yield task(
            f"Fit 10 trees, {n_rows:,} rows", forest_pair(X, y, n_estimators=10), "fit", X, y
        )
    fitted = [model.fit(X, y) for model in forest_pair(X, y, n_estimators=10)]
    yield task("Predict 1,000,000 rows with those trees", fitted, "predict", np.tile(X, (50, 1)))
    for n_trees in (30, 300):  # shallow trees take no room, so what is added is working memory
        pair = forest_pair(X, y, n_estimators=n_trees, max_depth=3)
        yield task(f"Fit {n_trees} trees of depth 3, 20,000 rows", pair, "fit", X, y)


def versions(options: argparse.Namespace) -> Iterator[str]:
    installed = {
        package.name.lower().replace("_", "-"): package.version for package in distributions()
    }
    found = ", ".join(f"{name} {installed[name]}" for name in LIBRARIES if name in installed)
    yield f"{platform.system()} {platform.machine()}, Python {platform.python_version()}, {found}."
    yield f"Repeats of each measurement: {options.repeats}."


PARTS = {
    part.__name__: part
    for part in (versions, forests, histogram_boosting, hard_cases, other_models, jobs, scaling)
}


def save(part: str, text: str) -> None:
    """Replace what the page has between this part's two comments."""
    pattern = re.compile(f"(?<=<!-- {part} -->\n).*?(?=<!-- end -->)", re.DOTALL)
    page = pattern.sub(f"\n{text}\n\n", PAGE.read_text(encoding="utf-8"), count=1)
    PAGE.write_text(page, encoding="utf-8", newline="\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--models", nargs="+", choices=OTHER_MODELS, default=OTHER_MODELS)
    parser.add_argument("--workloads", nargs="+", choices=ORDINARY, default=list(ORDINARY))
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--save", action="store_true", help=f"also put the tables in {PAGE.name}")
    options = parser.parse_args()
    warnings.filterwarnings("ignore", "X does not have valid feature names|The number of unique")
    with threadpool_limits(1):
        for part in options.parts:
            text = "\n".join(PARTS[part](options))
            print(f"{part}\n\n{text}\n", flush=True)
            if options.save:
                save(part, text)


if __name__ == "__main__":
    main()
