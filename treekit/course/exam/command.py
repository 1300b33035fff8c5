"""Write printable exam papers, and apart from them their key."""

import argparse
import re
import secrets
import sys
from pathlib import Path

from treekit.course.exam import printing
from treekit.course.exam.papers import LESSON_OF, choose_kinds, deal_papers

LAST_LESSON = 24
MOST = 1000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="DIR", help="a new or empty folder")
    parser.add_argument("--papers", type=count, default=30, metavar="N", help="default: 30")
    parser.add_argument(
        "--questions", type=count, default=10, metavar="N", help="on each paper (default: 10)"
    )
    parser.add_argument(
        "--lessons",
        type=lesson_numbers,
        default=f"1-{LAST_LESSON}",
        metavar="LIST",
        help="such as 1-8 or 1-5,9,20 (default: all)",
    )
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


def lesson_numbers(text: str) -> list[int]:
    """The lessons in a list such as "1-5,9" that have questions."""
    chosen: set[int] = set()
    for part in text.split(","):
        ends = re.fullmatch(r"\s*(\d+)\s*(?:-\s*(\d+)\s*)?", part)
        if not ends or not int(ends[1]) <= int(ends[2] or ends[1]) <= LAST_LESSON:
            raise argparse.ArgumentTypeError(
                f"{part!r} is not a lesson up to {LAST_LESSON}, or a range such as 1-8"
            )
        chosen.update(range(int(ends[1]), int(ends[2] or ends[1]) + 1))
    if not (asked := sorted(chosen & set(LESSON_OF.values()))):
        raise argparse.ArgumentTypeError(
            f"only lessons 1 to {max(LESSON_OF.values())} have exam questions"
        )
    return asked


def run(options: argparse.Namespace) -> None:
    folder = options.folder.expanduser()
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        sys.exit(
            f"treekit: {folder} is not an empty folder, and nothing is overwritten. "
            "Name a new folder."
        )
    seed = secrets.randbelow(10**15) if options.seed is None else options.seed
    kinds = choose_kinds(options.lessons, options.questions, seed)
    dealt = list(enumerate(deal_papers(kinds, options.papers, seed), 1))
    again = (
        f"treekit exam DIR --papers {options.papers} --questions {len(kinds)} "
        f"--lessons {ranges(options.lessons)} --seed {seed}"
    )
    lessons = [LESSON_OF[kind] for kind in kinds]
    papers = {number: printing.paper(number, questions) for number, questions in dealt}
    width = len(str(options.papers))
    pages = {f"papers/{n:0{width}}.html": (f"Paper {n}", [text]) for n, text in papers.items()}
    pages["papers/all.html"] = "Papers", [*papers.values()]
    pages["key.html"] = "Key", [printing.key(*each, lessons, again) for each in dealt]
    (folder / "papers").mkdir(parents=True)
    for name, (title, articles) in pages.items():
        (folder / name).write_text(printing.page(title, articles), encoding="utf-8")
    print(f"Papers: {options.papers}. Questions on each: {len(kinds)}.")
    if len(kinds) < options.questions:
        print("These lessons have no more kinds of question. For a longer paper, choose more.")
    print(f"To print them all, open {folder / 'papers' / 'all.html'} in a browser.")
    print(f"The answers and the seed are in {folder / 'key.html'}. Keep it from the students.")


def ranges(numbers: list[int]) -> str:
    """Sorted numbers in the short form that --lessons takes."""
    firsts = [n for n in numbers if n - 1 not in numbers]
    lasts = [n for n in numbers if n + 1 not in numbers]
    return ",".join(f"{a}-{b}" if a < b else str(a) for a, b in zip(firsts, lasts, strict=True))
