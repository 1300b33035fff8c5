"""Fill in Moodle's grading worksheet or Canvas's gradebook export."""

import csv
import io
import re
from codecs import BOM_UTF8
from pathlib import Path

from treekit.course.grading.submissions import Submission


def as_text(value: str) -> str:
    """Keep a spreadsheet from reading a name or a note as a formula."""
    return f"'{value}" if re.match(r"\s*[=+\-@].", value, re.S) else value


class Worksheet:
    """A platform's CSV file. ``students`` has each student's row, under the platform's number."""

    def __init__(self, path: Path, column: str | None) -> None:
        self.encoding = "utf-8-sig" if path.read_bytes().startswith(BOM_UTF8) else "utf-8"
        text = path.read_bytes().decode(self.encoding, "surrogateescape")
        self.gap = max(",;\t", key=text.partition("\n")[0].count)
        self.rows = list(csv.reader(io.StringIO(text, newline=""), delimiter=self.gap)) or [[]]
        header = self.rows[0]
        whole = [row for row in self.rows if len(row) == len(header) > 2]
        is_canvas = header[:1] in (["Student"], ["LastName"]) and "ID" in header
        self.platform, self.name = ("Canvas", 0) if is_canvas else ("Moodle", 1)
        at = header.index("ID") if is_canvas else 0
        self.students = {
            m[1]: row for row in whole[1:] if (m := re.fullmatch(r"\D*(\d+)", row[at]))
        }
        if not self.students:
            raise ValueError(f"{path.name} is not a CSV file as Moodle or Canvas gives it.")
        # Canvas ends an assignment's title with its number, as in 'Lab 1 (789)'.
        usual = r".* \(\d+\)" if is_canvas else "Grade|成绩"
        wanted = rf"{re.escape(column)}( \(\d+\))?" if column else usual
        fitting = [n for n, title in enumerate(header) if re.fullmatch(wanted, title)]
        if len(fitting) != 1:
            raise ValueError(f"name the column for the marks with --column. There are {header}.")
        [self.column] = fitting
        stated = [row[self.column] for row in whole if "Points Possible" in row[0]]
        maximum = "".join(stated if is_canvas else whole[1][self.column + 1 :][:1])
        if not re.fullmatch(r"[1-9]\d*([.,]\d\d?)?", maximum):
            raise ValueError(f"{path.name} has no maximum grade. Grade the assignment in points.")
        self.maximum = float(maximum.replace(",", "."))

    def number_of(self, submission: Submission) -> str:
        """The student's number in this file, or '' if there is any doubt."""
        if not submission.id:  # a folder that is named after a login or a person
            own = re.compile(rf"{re.escape(submission.name)}(@.*)?", re.I)
            numbers = [n for n, row in self.students.items() if any(map(own.fullmatch, row[:5]))]
            return numbers[0] if len(numbers) == 1 else ""
        row = self.students.get(submission.id) if submission.platform == self.platform else None
        if row and self.platform == "Moodle":  # a group's number may also be some student's
            names = row[self.name], row[0].removesuffix(submission.id)  # the second if anonymous
            return submission.id * any(_letters(n) in _letters(submission.name) for n in names)
        return submission.id if row else ""

    def who(self, number: str) -> str:
        """With the number, since two students may share a name, and anonymous ones have none."""
        return f"{self.students[number][self.name]} ({number})"

    def fill(self, shares: dict[str, float], path: Path) -> list[str]:
        """Write a copy, with shares of the maximum. Return whose grades that replaces."""
        replaced = []
        for number, row in self.students.items():
            before, row[self.name] = row[self.column], as_text(row[self.name])
            if 0 <= shares.get(number, -1) <= 1 and before.upper() != "EX":  # not NaN, or excused
                row[self.column] = f"{shares[number] * self.maximum:.2f}"
                if before.replace(",", ".") not in ("", row[self.column]):
                    replaced.append(f"{self.who(number)} had {before}")
        with path.open("x", encoding=self.encoding, errors="surrogateescape", newline="") as file:
            csv.writer(file, delimiter=self.gap).writerows(self.rows)
        return replaced


def _letters(name: str) -> str:
    """A name without what a file name may lose."""
    return re.sub(r"[\W_]", "", name).casefold()
