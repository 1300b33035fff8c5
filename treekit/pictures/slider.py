"""A slider over a picture. All its frames are drawn once, and the browser switches between them."""

import json
from collections.abc import Callable, Iterable
from html import escape
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from PIL.Image import Image

from treekit.pictures.images import WIDEST_WEBP, contact_sheet, data_url, photograph
from treekit.pictures.style import picture

MOST_FRAMES = 40

# The frames are one image, because what they share is then stored only once. A move pushes the
# still picture out of its box, and shows the right part of that image behind it.
MOVE = """
const box = this.closest('.treekit-slider'), style = box.querySelector('img').style;
const [text, place] = JSON.parse(this.dataset.frames)[this.value];
style.backgroundImage ||= 'url(' + this.dataset.sheet + ')';
style.backgroundSize = this.dataset.zoom;
style.backgroundPosition = place;
style.objectPosition = '-99999px 0';
box.querySelector('b').textContent = text;
this.setAttribute('aria-valuetext', text);
"""

# Where a notebook is not trusted, viewers drop <style> and oninput, and lock the handle. Then the
# still picture, the handle and the value agree, and the note that <style> hides comes into view.
# Without autocomplete="off", a browser would put the handle back after a reload, but not the frame.
PAGE = """<div class="treekit-slider tex2jax_ignore mathjax_ignore">
<style>.treekit-slider small {{display: none}}</style>
<div style="font-size: 16px; margin-bottom: 4px">
<input type="range" min="0" max="{last}" value="{start}" autocomplete="off" aria-label="{label}"
 style="width: 45%; margin-right: 12px; vertical-align: middle" data-lm-suppress-shortcuts="true"
 data-frames="{frames}" data-zoom="{zoom}" data-sheet="{sheet}" oninput="{move}">
<span>{label}:</span> <b>{value}</b> <small>(Run this cell to move the slider.)</small>
</div>
<img src="{still}" alt="The picture for the chosen {label}" style="max-width: 100%">
</div>"""


class Slider:
    """A picture for each of a few values. End a notebook cell with it to show it.

    The output is plain HTML, so it needs no kernel once drawn: it works after a reload, in a
    saved notebook and on an exported page.

    Parameters
    ----------
    draw
        Takes one value, draws a new figure and returns its Axes or the Figure.
    values
        The slider's positions, from left to right. Of more than 40, it keeps 40 evenly spread.
    label
        What the value is, such as "depth".
    start
        The value that shows first. By default it is the middle one.
    """

    def __init__(
        self,
        draw: Callable[[Any], Axes | Figure],
        values: Iterable[Any],
        label: str,
        start: Any = None,
    ) -> None:
        values = list(values)
        if not values:
            raise ValueError(f"The slider for {label} needs at least one value.")
        if start is not None and start not in values:
            raise ValueError(
                f"The slider for {label} cannot start at {start!r}. Choose one of its values, "
                f"which run from {values[0]} to {values[-1]}."
            )
        self.draw = picture(draw)
        self.label = label
        self.start = values[len(values) // 2] if start is None else start
        kept = {*np.linspace(0, len(values) - 1, MOST_FRAMES).round(), values.index(self.start)}
        self.values = [value for place, value in enumerate(values) if place in kept]

    def frame(self, value: Any) -> Image:
        """The picture at this value."""
        drawing = self.draw(value)
        figure: Any = drawing if isinstance(drawing, Figure) else drawing.figure
        return photograph(figure)

    def _repr_html_(self) -> str:
        frames = [self.frame(value) for value in self.values]
        size = max(frame.width for frame in frames), max(frame.height for frame in frames)
        across = min(len(frames), WIDEST_WEBP // size[0])
        down = -(-len(frames) // across)
        places = [
            f"{column / max(across - 1, 1):.4%} {row / max(down - 1, 1):.4%}"
            for row, column in (divmod(number, across) for number in range(len(frames)))
        ]
        texts = [f"{v:.6g}" if isinstance(v, float) else str(v) for v in self.values]
        start = self.values.index(self.start)
        return PAGE.format(
            last=len(frames) - 1,
            start=start,
            label=escape(self.label),
            value=escape(texts[start]),
            frames=escape(json.dumps(list(zip(texts, places, strict=True)))),
            zoom=f"{across}00% {down}00%",
            sheet=data_url(contact_sheet(frames, size, across), "webp"),
            still=data_url(contact_sheet([frames[start]], size, 1), "png"),
            move=" ".join(MOVE.split()),
        )

    def __repr__(self) -> str:
        return f"Slider for {self.label}: run this cell in Jupyter to move it."
