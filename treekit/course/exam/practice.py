"""Questions in a form that a machine can mark: the book's practice, and Moodle."""

from html import escape
from itertools import chain, zip_longest
from typing import Any

from treekit.course.exam.papers import KINDS, screen_versions
from treekit.course.exam.printing import statement, working
from treekit.course.exam.question import Question
from treekit.course.exam.working import show

# Rounding to three places moves a number by at most 0.0005. The rest allows for binary fractions.
TOLERANCE = 0.00051


def practice(lesson: str, count: int, seed: int) -> list[dict[str, Any]]:
    """That many questions on a lesson such as "04", ready for JSON. Its kinds take turns."""
    streams = [
        [{"kind": kind.name, **markable(each)} for each in screen_versions(kind, count, seed)]
        for kind in KINDS.values()
        if kind.lesson == int(lesson)
    ]
    return [question for question in chain(*zip_longest(*streams)) if question][:count]


def markable(question: Question) -> dict[str, Any]:
    """The question as HTML, with a box for each number or choice that its answers hold."""
    options = [escape(option) for option in question.choices or question.letters]
    parts = []
    for task, answer in question.parts.items():
        boxes: list[dict[str, Any]]
        if isinstance(answer, str):
            boxes = [{"choices": options, "answer": question.letters.index(answer)}]
            solution = options[boxes[0]["answer"]]
        else:
            numbers = answer if isinstance(answer, list) else [answer]
            boxes = [{"answer": round(float(n), 6), "tolerance": TOLERANCE} for n in numbers]
            solution = show(answer)
        prompt = "" if question.choices else escape(task)
        parts.append({"prompt": prompt, "boxes": boxes, "solution": solution})
    return {"question": statement(question), "parts": parts, "working": working(question)}
