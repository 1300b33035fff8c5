"""What the scripts in js/ say. They fill in the ``{fields}``."""

from treekit.course.language import _
from treekit.course.translation import translation_note


def words() -> dict[str, str]:
    return {
        "translated": translation_note().removeprefix("> ").replace("`", ""),
        "skip": _("Skip to the content"),
        "course": _("Download the whole course"),
        "solution": _("Show the worked solution"),
        "enlarge": _("Enlarge the picture"),
        "shrink": _("Fit the picture to the page"),
        "progress": _("Exercises passed in this browser: {done} of {all}"),
        "given": _("Given code"),
        "next": _("Next lesson: {title}"),
        "answer": _("Your answer"),
        "run": _("Run"),
        "check": _("Check"),
        "stop": _("Stop"),
        "reset": _("Start again"),
        "sure": _("Put back the first text of this cell? What you typed in it will be lost."),
        "download": _("Download the notebook with your answers"),
        "loading": _("Loading Python. Only the first time is slow."),
        "running": _("Running..."),
        "silent": _("The code ran, and printed nothing."),
        "passed": _("Passed"),
        "stopped": _("Stopped. Your code is still here."),
        "tooLong": _("Stopped after {minutes} minutes. Does a loop never end?"),
        "noPython": _("Python did not start, or it crashed. Check your connection and try again."),
        "notKept": _("This browser cannot keep your answer. Download it before you leave."),
        "number": _("Type a fraction such as 3/8, or a decimal rounded to three places."),
        "right": _("Right."),
        "wrong": _("Not right. The answer is: {solution}"),
        "another": _("Another question"),
    }
