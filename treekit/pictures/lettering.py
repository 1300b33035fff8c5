"""Show users' text as they typed it, in a font that has its characters."""

from collections import Counter
from collections.abc import Iterable
from functools import cache
from typing import Any

import matplotlib
from matplotlib import font_manager
from matplotlib.axis import Axis
from matplotlib.font_manager import FontProperties
from matplotlib.text import Text

from treekit.warning import warn

LONGEST_LABEL = 40
CJK_FONTS = (
    *("Noto Sans CJK SC", "Noto Sans CJK JP", "Noto Sans SC", "Source Han Sans SC"),
    *("WenQuanYi Micro Hei", "WenQuanYi Zen Hei", "Droid Sans Fallback"),
    *("PingFang SC", "Hiragino Sans GB", "Arial Unicode MS"),
    *("Microsoft YaHei", "SimHei", "Yu Gothic", "Malgun Gothic"),
)


def shorten(labels: Iterable[Any]) -> list[str]:
    """Keep only the two ends of each long label, unless two labels would then look the same."""
    whole, half = [str(label) for label in labels], LONGEST_LABEL // 2
    short = {t: t if len(t) <= LONGEST_LABEL else f"{t[:half]}…{t[1 - half :]}" for t in whole}
    uses = Counter(short.values())
    return [short[text] if uses[short[text]] == 1 else text for text in whole]


def show_as_typed(drawing: Any) -> None:
    """Keep dollar signs from starting mathematics, and give every character a font."""
    for axis in drawing.findobj(Axis):
        # Asking for the labels also creates them, which matplotlib leaves until it draws.
        labels = axis.get_majorticklabels()
        shown = [with_font(label.get_text(), label.get_fontproperties())[0] for label in labels]
        if shown != [label.get_text() for label in labels]:
            axis.set_ticks(axis.get_majorticklocs(), shown)
    for text in drawing.findobj(Text):
        words, font = with_font(text.get_text(), text.get_fontproperties())
        # matplotlib writes its own powers of ten with \mathdefault.
        text.set_parse_math("$" not in words or r"\mathdefault" in words)
        text.set_text(words)
        text.set_fontproperties(font)


def with_font(words: str, font: FontProperties) -> tuple[str, FontProperties]:
    """The words and a font that can draw them. A character that no font has becomes a box."""
    if words.isascii() or not lacking(words, font):
        return words, font
    installed = font_manager.get_font_names()
    font = font.copy()
    font.set_family([*font.get_family(), *(name for name in CJK_FONTS if name in installed)])
    font.set_weight("normal")  # many CJK fonts have no bold, and matplotlib would log that
    if missing := lacking(words, font):
        hint_at_fonts()
    return "".join("□" if character in missing else character for character in words), font


def lacking(words: str, font: FontProperties) -> set[str]:
    """The characters that none of the font's families has."""
    missing = set(words) - {"\n"}
    for family in font.get_family():
        face = font_manager.get_font(font_manager.findfont(FontProperties(family=[family])))
        missing = {character for character in missing if not face.get_char_index(ord(character))}
    return missing


@cache
def hint_at_fonts() -> None:
    """Say, only once, how to fix the boxes."""
    warn(
        "Some characters show as □ because matplotlib knows no font for them. For Chinese, "
        "Japanese or Korean, install Noto Sans CJK, delete the fontlist file in "
        f"{matplotlib.get_cachedir()} and restart the kernel. For another script, add its font to "
        "plt.rcParams['font.family']."
    )
