"""Papers and their key as HTML pages that print well and need nothing else."""

import re
from html import escape
from pathlib import Path

from treekit.course.exam.question import Question, Table
from treekit.course.exam.working import _, show
from treekit.course.language import spoken


def page(title: str, articles: list[str]) -> str:
    style = Path(__file__).with_name("printing.css").read_text("utf-8")
    head = f'<html lang="{spoken()}"><meta charset="utf-8"><title>{title}</title>'
    return "\n".join(["<!doctype html>", head, f"<style>{style}</style>", *articles, "</html>\n"])


def paper(number: int, questions: list[Question]) -> str:
    """One student's paper. It holds no answer and no seed."""
    rules = _(
        "Each part earns one mark, so there are {marks} marks. Show the working of each "
        "calculation. Give exact answers, as fractions or decimals, unless a part tells you to "
        "round. You need no calculator.",
        marks=sum(len(question.parts) for question in questions),
    )
    title = _("Trees and forests: paper {n}", n=number)
    lines = [f'<h1>{title}</h1><p class="line">{_("Name:")}</p><p>{rules}</p>']
    for place, question in enumerate(questions, 1):
        space = "" if question.choices else '<div class="space"></div>'
        blanks = [f'<div class="line">{escape(task)}:</div>' for task in question.parts]
        lines.append(section(_("Paper {n}", n=number), place, question, space, blanks))
    return "\n".join(["<article>", *lines, "</article>"])


def key(number: int, questions: list[Question], lessons: list[int], command: str) -> str:
    """One paper's questions again, each with its working and answers."""
    title = _("KEY to paper {n}", n=number)
    rules = _("For the teacher only. Accept an equal fraction or decimal. To make this again:")
    lines = [f"<h1>{title}</h1><p>{rules} <code>{escape(command)}</code></p>"]
    for place, (question, lesson) in enumerate(zip(questions, lessons, strict=True), 1):
        steps = f"{working(question)}<p>{_('See lesson {n}.', n=f'{lesson:02}')}</p>"
        answers = [f"{escape(task)}: <b>{show(a)}</b>" for task, a in question.parts.items()]
        lines.append(section(title, place, question, steps, answers))
    return "\n".join(['<article class="key">', *lines, "</article>"])


def answer_table(papers: list[list[Question]]) -> str:
    """A line for each paper. The head is printed again on every page."""
    title = _("KEY: a line for each paper, a column for each question, and part a above part b")
    width = len(papers[0]) + 1
    places = "".join(f"<th>{place or ''}</th>" for place in range(width))
    lines = [f'<thead><tr><th colspan="{width}">{title}</th></tr><tr>{places}</tr></thead>']
    for number, questions in enumerate(papers, 1):
        cells = ("".join(f"<div>{show(a)}</div>" for a in q.parts.values()) for q in questions)
        lines.append(f"<tr><th>{number}</th>{''.join(f'<td>{cell}</td>' for cell in cells)}</tr>")
    return "\n".join(['<table class="answers">', *lines, "</table>"])


def section(stamp: str, place: int, question: Question, middle: str, parts: list[str]) -> str:
    """A question never spans two pages, so its stamp tells whose every printed page is."""
    text = statement(question, f"<small>{stamp}</small><b>{place}.</b> ")
    choices = listed('ol type="A"', [escape(choice) for choice in question.choices])
    answers = listed('ol type="a"', parts) if len(parts) > 1 else parts[0]
    return f"<section>{text}{choices}{middle}{answers}</section>"


def statement(question: Question, start: str = "") -> str:
    text = re.sub(" ([≤=−]) ", r"&nbsp;\1&nbsp;", escape(question.text))
    return f"<p>{start}{text}</p>{''.join(map(grid, question.tables))}"


def working(question: Question) -> str:
    return listed("ul", [escape(line) for line in question.working])


def listed(tag: str, items: list[str]) -> str:
    return f"<{tag}><li>{'</li><li>'.join(items)}</li></{tag.split()[0]}>" if items else ""


def grid(table: Table) -> str:
    lines = (
        f"<tr><th>{escape(name)}</th>{''.join(f'<td>{show(cell)}</td>' for cell in cells)}</tr>"
        for name, cells in table.items()
    )
    return f"<table>{''.join(lines)}</table>"
