"""What a translation must share with its English."""

import re

SHARED = {
    "code": r"`[^`\n]+`",
    "formulas": r"\$\$[^$]+\$\$|\$[^$\n]+\$",
    "links": r"\]\([^)\s]*\)|https?://[\w./#%?=-]*\w",
    "HTML": r"</?[a-z][^>\n]*>",
    "fields": r"\{[^{}\s]*\}|\\\d",
    "numbers": r"\d+(?:[.,]\d+)*",
}
START = re.compile(r" *(?:#+ |> |[-*] |\d+\. |!\[)*")
# Markdown ignores a ** that has punctuation inside it and a letter outside.
DEAD_BOLD = re.compile(r"(?<=\w)\*\*(?=[^\w\s])|(?<=[^\w\s])\*\*(?=\w)")


def faults(english, translation):
    """What differs between a text and its translation, other than the words."""
    found, texts = [], [english, translation]
    for kind, pattern in SHARED.items():
        ours, theirs = (set(re.findall(pattern, text)) for text in texts)
        if ours != theirs:
            found.append(f"{kind}: lacks {sorted(ours - theirs)}, adds {sorted(theirs - ours)}")
        texts = [re.sub(pattern, "`" if kind in ("code", "formulas") else " ", t) for t in texts]
    if START.match(english)[0] != START.match(translation)[0]:
        found.append(f"it should begin with {START.match(english)[0]!r}")
    if english.count("**") != translation.count("**"):
        found.append("the bold parts differ")
    for i, mark in enumerate(re.finditer(r"\*\*", texts[1])):
        dead = DEAD_BOLD.match(texts[1], mark.start())
        if dead and texts[1][mark.start() - 1].isalnum() == (i % 2 == 0):
            found.append("a bold part that begins or ends with punctuation needs a space outside")
    if any(english.count(mark) != translation.count(mark) for mark in ("\n\n", "|")):
        found.append("it changes the paragraphs, or the columns of a table")
    if (english.startswith("*") and "* · " in english) != ("* · " in translation):
        found.append("a lesson's heading keeps the form '*Part* · Summary'")
    return found
