"""A question bank in Moodle XML, with a category for each kind."""

from html import escape
from math import lcm
from typing import Any

from treekit.course.exam.papers import screen_versions
from treekit.course.exam.practice import markable
from treekit.course.exam.question import Kind
from treekit.course.exam.working import _

# Moodle's own tables have no lines and no space between their numbers.
CELL = 'style="border: 1px solid #888; padding: 0.2em 0.6em; text-align: center"'


def bank(title: str, kinds: list[Kind], n_versions: int, seed: int, command: str) -> str:
    lines = ['<?xml version="1.0" encoding="UTF-8"?>', "<quiz>"]
    for kind in kinds:
        name = f"{kind.lesson:02} {kind.name}"
        path = element("category", f"$course$/top/{title}/{name}")
        lines.append(f'<question type="category">{path}{element("info", command)}</question>')
        for number, question in enumerate(screen_versions(kind, n_versions, seed), 1):
            marked = markable(question)
            style, body = cloze(marked) if kind.has_numbers else multiple_choice(marked)
            feedback = marked["working"] + _("See lesson {n}.", n=f"{kind.lesson:02}")
            body += element("generalfeedback", feedback, 'format="html"')
            label = element("name", f"{name} {number}")
            lines.append(f'<question type="{style}">{label}{body}</question>')
    return "\n".join([*lines, "</quiz>\n"])


def element(tag: str, text: str, attributes: str = "") -> str:
    return f"<{tag} {attributes}><text>{escape(text)}</text></{tag}>"


def cloze(marked: dict[str, Any]) -> tuple[str, str]:
    """Moodle takes only whole weights, and the boxes of each part must weigh the same in all."""
    weight = lcm(*(len(part["boxes"]) for part in marked["parts"]))
    text = marked["question"].replace("<td>", f"<td {CELL}>").replace("<th>", f"<th {CELL}>")
    rule = _(
        "Type decimals with a point, such as 0.375, and never fractions: Moodle reads 3/8 as 3. "
        "Round to three decimal places, unless a part says otherwise."
    )
    text += f"<p><em>{escape(rule)}</em></p>"
    for part in marked["parts"]:
        boxes = (f"{{{weight // len(part['boxes'])}:{gap(box)}}}" for box in part["boxes"])
        text += f"<p>{part['prompt']}: {' '.join(boxes)}</p>"
    return "cloze", element("questiontext", text, 'format="html"')


def gap(box: dict[str, Any]) -> str:
    if "choices" not in box:
        return f"NUMERICAL:={box['answer']:g}:{box['tolerance']}"
    marks = ("=" * (i == box["answer"]) + letter for i, letter in enumerate(box["choices"]))
    return f"MULTICHOICE:{'~'.join(marks)}"


def multiple_choice(marked: dict[str, Any]) -> tuple[str, str]:
    (box,) = marked["parts"][0]["boxes"]
    body = element("questiontext", marked["question"], 'format="html"')
    for i, choice in enumerate(box["choices"]):
        body += element("answer", choice, f'format="html" fraction="{100 * (i == box["answer"])}"')
    return "multichoice", body + "<single>true</single><shuffleanswers>true</shuffleanswers>"
