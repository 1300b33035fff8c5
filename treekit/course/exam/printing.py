"""Papers and their key as HTML pages that print well and need nothing else."""

import re
from html import escape

from treekit.course.exam.question import Question, Table, show

PAGE = """<!doctype html>
<html lang="en"><meta charset="utf-8"><title>{title}</title>
<style>
@page {{margin: 16mm}}
body {{font: 11pt/1.35 sans-serif; max-width: 180mm; margin: auto; color: black}}
article + article {{break-before: page}}
section {{break-inside: avoid; border-top: 1px solid #888; margin-top: 3mm}}
h1 {{font-size: 16pt}}
p, ol, ul {{margin: 2mm 0}}
table {{border-collapse: collapse; display: inline-table; margin: 1mm 5mm 1mm 0}}
th, td {{border: 1px solid #888; padding: 0.7mm 2.2mm; text-align: center; white-space: nowrap}}
th {{text-align: left}}
.space {{height: 30mm}}
.line {{display: flex; gap: 2mm; margin-top: 4mm}}
.line::after {{content: ""; flex: 1 0 35mm; border-bottom: 1px solid #888}}
small {{float: right; margin-left: 4mm; color: #555}}
.working {{font-size: 10pt}}
</style>
{body}
</html>
"""
RULES = (
    "Each part earns one mark, so there are {marks} marks. Show your working. Give exact answers, "
    "as fractions or decimals, unless a part tells you to round. You need no calculator."
)


def page(title: str, articles: list[str]) -> str:
    return PAGE.format(title=title, body="\n".join(articles))


def paper(number: int, questions: list[Question]) -> str:
    """One student's paper. It holds no answer and no seed."""
    sections = [
        f'<section>{statement(number, place, question)}<div class="space"></div><ol type="a">'
        + "".join(f'<li><div class="line">{escape(task)}:</div></li>' for task in question.parts)
        + "</ol></section>"
        for place, question in enumerate(questions, 1)
    ]
    rules = RULES.format(marks=sum(len(question.parts) for question in questions))
    head = f'<h1>Trees and forests: paper {number}</h1><p class="line">Name:</p><p>{rules}</p>'
    return "\n".join(["<article>", head, *sections, "</article>"])


def key(number: int, questions: list[Question], lessons: list[int], command: str) -> str:
    """One paper's questions again, each with its working and answers."""
    sections = [
        f'<section>{statement(number, place, question)}<ul class="working">'
        + "".join(f"<li>{escape(line)}</li>" for line in question.working)
        + '</ul><ol type="a">'
        + "".join(f"<li>{escape(t)}: <b>{show(a)}</b></li>" for t, a in question.parts.items())
        + f'</ol><p class="working">See lesson {lesson:02}.</p></section>'
        for place, (question, lesson) in enumerate(zip(questions, lessons, strict=True), 1)
    ]
    head = (
        f"<h1>Key to paper {number}</h1><p>For the teacher only. Accept an equal fraction or "
        f"decimal. To make these papers again: <code>{escape(command)}</code></p>"
    )
    return "\n".join(["<article>", head, *sections, "</article>"])


def statement(number: int, place: int, question: Question) -> str:
    """The question, with its paper's number in case the printed pages are mixed up."""
    text = re.sub(" ([≤=−]) ", r"&nbsp;\1&nbsp;", escape(question.text))
    tables = "".join(map(grid, question.tables))
    return f"<p><small>paper {number}</small><b>{place}.</b> {text}</p>{tables}"


def grid(table: Table) -> str:
    lines = (
        f"<tr><th>{escape(name)}</th>{''.join(f'<td>{show(cell)}</td>' for cell in cells)}</tr>"
        for name, cells in table.items()
    )
    return f"<table>{''.join(lines)}</table>"
