"""Choose an exam's kinds of question, and deal each paper its own numbers."""

import tomllib
from collections.abc import Iterator
from itertools import islice, pairwise
from pathlib import Path
from random import Random
from typing import Any

from treekit.course.exam import core, family, today
from treekit.course.exam.question import Kind, Question, Redraw, shuffled
from treekit.course.exam.working import _

PATIENCE = 200
UNDERSTANDING = tomllib.loads(Path(__file__).with_name("understanding.toml").read_text("utf-8"))


def on_understanding(name: str, entry: dict[str, Any]) -> Kind:
    def draw(rng: Random) -> Question:
        order = shuffled(rng, [entry["right"], *entry["wrong"]])
        parts = {_("The right choice"): "ABCD"[order.index(entry["right"])]}
        return Question(
            _(entry["question"]), [], parts, [_(entry["why"])], "ABCD", [*map(_, order)]
        )

    return Kind(name, entry["lesson"], draw, has_numbers=False)


_found = [k for file in (core, family, today) for k in vars(file).values() if type(k) is Kind]
_found += [on_understanding(name, entry) for name, entry in UNDERSTANDING.items()]
# In the course's order. Within a lesson, those with numbers come first.
KINDS = {kind.name: kind for kind in sorted(_found, key=lambda kind: kind.lesson)}


def choose_kinds(kinds: list[Kind], n_questions: int, seed: int) -> list[Kind]:
    """At most n of the kinds, in their order, of which about one in three is on understanding.

    Each round takes one from every lesson. A round that has no room for all takes a lesson from
    each of several equal stretches of the course.
    """
    rng = Random(f"{seed} kinds")
    unused = shuffled(rng, kinds)
    chosen: list[Kind] = []
    while unused and len(chosen) < n_questions:
        lessons = sorted({kind.lesson for kind in unused})
        n = min(n_questions - len(chosen), len(lessons))
        edges = [stretch * len(lessons) // n for stretch in range(n + 1)]
        for lesson in shuffled(rng, [rng.choice(lessons[a:b]) for a, b in pairwise(edges)]):
            numbers = sum(not kind.has_numbers for kind in chosen) >= (len(chosen) + 1) // 3
            best = min(unused, key=lambda k: (k.lesson != lesson, k.has_numbers != numbers))
            unused.remove(best)
            chosen.append(best)
    return sorted(chosen, key=kinds.index)


def versions(kind: Kind, seed: int) -> Iterator[Question]:
    """One question for each paper. None repeats until the kind has run out of new numbers, and
    two papers in a row never share all their answers."""
    rng = Random(f"{seed} {kind.name}")
    seen: set[str] = set()
    previous, repeats = None, 0
    while True:
        try:
            question = kind.draw(rng)
        except Redraw:
            continue
        if question.parts == previous:
            continue
        if repr(question) in seen and (repeats := repeats + 1) < PATIENCE:
            continue
        if repeats == PATIENCE:
            seen.clear()
        seen.add(repr(question))
        previous, repeats = question.parts, 0
        yield question


def screen_versions(kind: Kind, n: int, seed: int) -> Iterator[Question]:
    """Up to n versions. Only paper needs several that differ just in the order of the choices."""
    return islice(versions(kind, seed), n if kind.has_numbers else 1)


def deal_papers(kinds: list[Kind], n_papers: int, seed: int) -> list[list[Question]]:
    """The questions of each paper. Asking for more papers leaves the first ones as they were."""
    streams = [versions(kind, seed) for kind in kinds]
    return [[next(stream) for stream in streams] for paper in range(n_papers)]
