"""A slider over a picture. All its frames are drawn once, and the browser switches between them."""

import json
from base64 import b64encode
from collections.abc import Callable, Iterable
from html import escape
from io import BytesIO
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from PIL import Image

from treekit.pictures.style import picture
from treekit.words import _

MOST_FRAMES, WIDEST_WEBP = 40, 16383
# Every fifth level of a colour looks the same as all 256, and makes a smaller file.
LEVELS = [round(level / 5) * 5 for level in range(256)] * 3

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
if (this.closest('.reveal') && parent !== window) parent.opener?.postMessage(
  {slider: [...document.querySelectorAll('.treekit-slider')].indexOf(box), value: this.value}, '*');
"""

# The slides' speaker view is a second copy of the deck, which sends its moves to the projector's.
FOLLOW = """
const box = this.closest('.reveal .treekit-slider'), handle = box?.querySelector('input');
if (box) window.addEventListener('message', ({data}) => {
  if (document.querySelectorAll('.treekit-slider')[data?.slider] !== box) return;
  handle.value = data.value;
  handle.oninput();
});
"""

# The slider keeps four keys. Any other is for the notebook or the slides, which need the focus.
KEYS = """
if (/^(ArrowLeft|ArrowRight|Home|End)$/.test(event.key)) event.stopPropagation();
else if (!/^(Tab|Shift|Control|Alt|Meta)$/.test(event.key)) {
  this.blur();
  this.closest('.jp-Cell')?.focus({preventScroll: true});
}
"""

# Where a notebook is not trusted, viewers drop <style> and the scripts, and lock the handle. Then
# the still picture, the handle and the value agree, and the note comes into view.
# Without autocomplete="off", a browser would put the handle back after a reload, but not the frame.
# The picture sets no width of its own, so that JupyterLab's double click can enlarge it.
PAGE = """<div class="treekit-slider tex2jax_ignore mathjax_ignore">
<style onload="{follow}">.treekit-slider input:enabled ~ .locked {{display: none}}
@media (max-width: 1400px) {{.jp-Cell .treekit-slider .enlarge {{display: inline !important}}}}
</style>
<div style="font-size: 16px; margin-bottom: 4px">
<input type="range" min="0" max="{last}" value="{start}" autocomplete="off" aria-label="{label}"
 aria-valuetext="{value}" style="width: 45%; margin-right: 12px; vertical-align: middle"
 data-frames="{frames}" data-zoom="{zoom}" data-sheet="{sheet}" oninput="{move}" onkeydown="{keys}">
<span>{label}:</span> <b>{value}</b> <span class="locked" style="font-size: 13px">{locked}</span>
</div>
<div style="overflow-x: auto"><img src="{still}" alt="{description}"></div>
<span class="enlarge" style="display: none">{enlarge}</span>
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
    show
        Turns a value into the text beside the slider.
    """

    def __init__(
        self,
        draw: Callable[[Any], Axes | Figure],
        values: Iterable[Any],
        label: str,
        start: Any = None,
        show: Callable[[Any], str] = lambda v: f"{v:.6g}" if isinstance(v, float) else str(v),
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
        self.label, self.show = label, show
        self.start = values[len(values) // 2] if start is None else start
        kept = {*np.linspace(0, len(values) - 1, MOST_FRAMES).round(), values.index(self.start)}
        self.values = [value for place, value in enumerate(values) if place in kept]

    def frame(self, value: Any) -> Image.Image:
        """The picture at this value."""
        drawing = self.draw(value)
        figure: Any = drawing if isinstance(drawing, Figure) else drawing.figure
        plt.close(figure)  # or the notebook would show it a second time
        file = BytesIO()
        figure.savefig(file, format="png", dpi="figure", pil_kwargs={"compress_level": 0})
        return Image.open(file).convert("RGB")

    def _repr_html_(self) -> str:
        frames = [self.frame(value) for value in self.values]
        size = max(frame.width for frame in frames), max(frame.height for frame in frames)
        across = min(len(frames), WIDEST_WEBP // size[0])
        down = -(-len(frames) // across)
        places = [
            f"{column / max(across - 1, 1):.4%} {row / max(down - 1, 1):.4%}"
            for row, column in (divmod(number, across) for number in range(len(frames)))
        ]
        texts = [self.show(value) for value in self.values]
        start = self.values.index(self.start)
        return PAGE.format(
            last=len(frames) - 1,
            start=start,
            label=escape(self.label),
            value=escape(texts[start]),
            frames=escape(json.dumps(list(zip(texts, places, strict=True)))),
            zoom=f"{across}00% {down}00%",
            sheet=sheet_url(frames, size, across, "webp"),
            still=sheet_url([frames[start]], size, 1, "png"),
            move=" ".join(MOVE.split()),
            follow=" ".join(FOLLOW.split()),
            keys=" ".join(KEYS.split()),
            locked=escape(_("(To move the slider, choose Run All Cells in the Run menu.)")),
            enlarge=escape(_("Double-click the picture to enlarge it.")),
            description=escape(_("The picture for the chosen {label}", label=self.label)),
        )

    def __repr__(self) -> str:
        return f"Slider for {self.label}: run this cell in Jupyter to move it."


def sheet_url(frames: list[Image.Image], size: tuple[int, int], across: int, kind: str) -> str:
    """The frames in rows of ``across`` cells, as a "png" for any viewer or a smaller "webp"."""
    width, height = size
    sheet = Image.new("RGB", (width * across, height * -(-len(frames) // across)), "white")
    for number, frame in enumerate(frames):
        row, column = divmod(number, across)
        sheet.paste(frame, (column * width, row * height))
    file = BytesIO()
    sheet.point(LEVELS).save(file, kind, lossless=True, method=1, quality=80)
    return f"data:image/{kind};base64,{b64encode(file.getvalue()).decode()}"
