"""Write printable exam papers and their key, or homework for Moodle."""

import argparse
import re
import secrets
from pathlib import Path

from treekit.course.console import say
from treekit.course.exam import moodle, printing
from treekit.course.exam.papers import KINDS, choose_kinds, deal_papers, versions
from treekit.course.exam.question import Kind
from treekit.course.exam.working import _
from treekit.course.language import ENGLISH, languages, speaking

LAST_LESSON = max(kind.lesson for kind in KINDS.values())
MOST = 1000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    job = parser.add_mutually_exclusive_group(required=True)
    job.add_argument("folder", nargs="?", type=Path, metavar="DIR", help="a new or empty folder")
    job.add_argument("--list", action="store_true", help="show the kinds of question")
    parser.add_argument("--papers", type=count, default=30, metavar="N", help="default: 30")
    parser.add_argument(
        "--questions", type=count, metavar="N", help="on each paper (default: 10, or all --kinds)"
    )
    topics = parser.add_mutually_exclusive_group()
    topics.add_argument(
        "--lessons",
        type=kinds_in_lessons,
        default=f"1-{LAST_LESSON}",
        metavar="LIST",
        help="such as 1-8 or 1-5,9,20 (default: %(default)s)",
    )
    topics.add_argument("--kinds", type=kinds_named, metavar="LIST", help="such as gini,best_cut")
    parser.add_argument("--format", choices=["html", "moodle"], default="html")
    parser.add_argument("--language", choices=languages(), default=ENGLISH)
    parser.add_argument(
        "--seed",
        type=int,
        metavar="S",
        help="the same seed gives the same papers and key, so keep it secret "
        "(default: a new one, printed only in the key)",
    )


def count(text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= MOST:
        raise argparse.ArgumentTypeError(f"give a whole number from 1 to {MOST}, not {text!r}")
    return int(text)


def kinds_in_lessons(text: str) -> list[Kind]:
    """The kinds of the lessons in a list such as "1-5,9"."""
    chosen: set[int] = set()
    for part in text.split(","):
        ends = re.fullmatch(r"\s*(\d+)\s*(?:-\s*(\d+)\s*)?", part)
        if not ends or not int(ends[1]) <= int(ends[2] or ends[1]) <= LAST_LESSON:
            raise argparse.ArgumentTypeError(
                f"{part!r} is not a lesson up to {LAST_LESSON}, or a range such as 1-8"
            )
        chosen.update(range(int(ends[1]), int(ends[2] or ends[1]) + 1))
    return [kind for kind in KINDS.values() if kind.lesson in chosen]


def kinds_named(text: str) -> list[Kind]:
    try:
        return list(dict.fromkeys(KINDS[name.strip()] for name in text.split(",")))
    except KeyError as name:
        raise argparse.ArgumentTypeError(f"{name} is not a kind in: treekit exam --list") from None


def run(options: argparse.Namespace) -> None:
    offered = options.kinds or options.lessons
    with speaking(options.language):
        if options.list:
            show_kinds(offered)
        else:
            write_exam(options.folder.expanduser(), offered, options)


def show_kinds(kinds: list[Kind]) -> None:
    for kind in kinds:
        example = next(versions(kind, 0))
        asks = "; ".join(example.parts) if kind.has_numbers else example.text
        style = "calculation" if kind.has_numbers else "understanding"
        say(f"{kind.lesson:02} {kind.name} ({style})\n     {asks}")


def write_exam(folder: Path, offered: list[Kind], options: argparse.Namespace) -> None:
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise ValueError(f"{folder} is not an empty folder. Name a new one.")
    seed = secrets.randbelow(10**15) if options.seed is None else options.seed
    wanted = options.questions or (len(offered) if options.kinds else 10)
    kinds = choose_kinds(offered, wanted, seed)
    names = ",".join(kind.name for kind in kinds)
    again = (
        f"treekit exam DIR --papers {options.papers} --kinds {names} "
        f"--format {options.format} --language {options.language} --seed {seed}"
    )
    if options.format == "moodle":
        bank = moodle.bank(folder.resolve().name, kinds, options.papers, seed, again)
        files = {"moodle.xml": bank}
        advice = f"Versions of each calculation: {options.papers}. --papers sets that.\n"
        advice += f"Import {folder / 'moodle.xml'} into Moodle's question bank, as Moodle XML."
    else:
        files = pages(kinds, options.papers, seed, again)
        advice = f"To print all {options.papers}, open {folder / 'papers/all.html'} in a browser."
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    print(f"Questions for each student: {len(kinds)}.\nKinds: {names}")
    if len(kinds) < wanted:
        print("There are no more kinds of question. For a longer paper, choose more lessons.")
    if missed := sorted({kind.lesson for kind in offered} - {kind.lesson for kind in kinds}):
        numbers = ", ".join(f"{lesson:02}" for lesson in missed)
        print(f"Lessons left out: {numbers}. --questions {wanted + len(missed)} covers them all.")
    secret = " and ".join(name for name in files if not name.startswith("papers/"))
    say(f"{advice}\nThe answers are in {secret}, which the students must not see.")


def pages(kinds: list[Kind], n_papers: int, seed: int, again: str) -> dict[str, str]:
    """Each file's name and its HTML."""
    dealt, lessons = deal_papers(kinds, n_papers, seed), [kind.lesson for kind in kinds]
    files, papers, keys = {}, [], []
    for n, questions in enumerate(dealt, 1):
        papers.append(printing.paper(n, questions))
        keys.append(printing.key(n, questions, lessons, again))
        name = f"papers/{n:0{len(str(n_papers))}}.html"
        files[name] = printing.page(_("Paper {n}", n=n), papers[-1:])
    return files | {
        "papers/all.html": printing.page(_("Exam papers"), papers),
        "key.html": printing.page(_("KEY"), keys),
        "answers.html": printing.page(_("KEY"), [printing.answer_table(dealt)]),
    }
