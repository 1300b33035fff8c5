"""Choose an exam's kinds of question, and deal each paper its own numbers."""

from collections.abc import Collection, Iterator
from itertools import pairwise
from random import Random

from treekit.course.exam import core, family, today
from treekit.course.exam.question import Kind, Question

LESSON_OF = core.KINDS | family.KINDS | today.KINDS
PATIENCE = 200


def choose_kinds(lessons: Collection[int], n_questions: int, seed: int) -> list[Kind]:
    """At most n kinds, in the course's order: one from each of n equal stretches of it."""
    kinds = [kind for kind, lesson in LESSON_OF.items() if lesson in lessons]
    n = min(n_questions, len(kinds))
    rng = Random(f"{seed} kinds")
    edges = [stretch * len(kinds) // n for stretch in range(n + 1)]
    return [rng.choice(kinds[begin:end]) for begin, end in pairwise(edges)]


def versions(kind: Kind, seed: int) -> Iterator[Question]:
    """One question for each paper. None repeats until the kind has run out of new numbers, and
    two papers in a row never share all their answers."""
    rng = Random(f"{seed} {kind.__name__}")
    seen: set[str] = set()
    previous, repeats = None, 0
    while True:
        question = kind(rng)
        if question is None or question.parts == previous:
            continue
        if repr(question) in seen and (repeats := repeats + 1) < PATIENCE:
            continue
        if repeats == PATIENCE:
            seen.clear()
        seen.add(repr(question))
        previous, repeats = question.parts, 0
        yield question


def deal_papers(kinds: list[Kind], n_papers: int, seed: int) -> list[list[Question]]:
    """The questions of each paper. Asking for more papers leaves the first ones as they were."""
    streams = [versions(kind, seed) for kind in kinds]
    return [[next(stream) for stream in streams] for _ in range(n_papers)]
