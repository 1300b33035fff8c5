"""The feedback pages and the class page. Each is one file, with no script and no network."""

import re
from pathlib import Path
from typing import Any

import mistune
import nh3
from jinja2 import Environment, FileSystemLoader

from treekit.course.grading.marks import Run
from treekit.course.language import ENGLISH, _, languages, speaking
from treekit.course.notebooks import source_of


def page(template: str, **values: Any) -> bytes:
    return _templates.get_template(template).render(values).encode(errors="replace")


def feedback_page(run: Run, student: str) -> bytes:
    code = "\n".join(map(source_of, run.saved.code))
    asked = re.findall(r"""^[^#\n]*use_language\(\s*["'](\w+)""", code, re.M)
    language = next((each for each in asked if each in languages()), ENGLISH)
    with speaking(language):
        words = {
            "heading": _("Feedback on {notebook}", notebook=run.task.name),
            "columns": [_("Exercise"), _("Marks"), _("Result")],
            "notebook": _("Your notebook"),
            "no_outputs": _("The outputs are left out, because they could show the hidden tests."),
        }
        return page("feedback.html", run=run, student=student, language=language, _=_, **words)


def _clean(html: str) -> str:
    """A student's HTML, without its scripts, styles and links."""
    return nh3.clean(html, tags=nh3.ALLOWED_TAGS - {"a", "area"}, url_schemes={"data"})


_templates = Environment(loader=FileSystemLoader(Path(__file__).parent), autoescape=True)
_templates.filters.update(clean=_clean, markdown=mistune.html, source=source_of)
_templates.globals["re"] = re
