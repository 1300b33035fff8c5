"""Figures as small images that can be written inside HTML."""

from base64 import b64encode
from io import BytesIO

import matplotlib.pyplot as plt
from matplotlib.figure import Figure
from PIL import Image

WIDEST_WEBP = 16383
# Every fifth level of a colour looks the same as all 256, and makes a smaller file.
LEVELS = [round(level / 5) * 5 for level in range(256)] * 3


def photograph(figure: Figure) -> Image.Image:
    """The figure's pixels. The figure is closed, or the notebook would show it a second time."""
    plt.close(figure)
    file = BytesIO()
    figure.savefig(file, format="png", dpi="figure", pil_kwargs={"compress_level": 0})
    return Image.open(file).convert("RGB")


def contact_sheet(frames: list[Image.Image], size: tuple[int, int], across: int) -> Image.Image:
    """The frames in rows of ``across``, each at the top left of a white cell of this size."""
    width, height = size
    sheet = Image.new("RGB", (width * across, height * -(-len(frames) // across)), "white")
    for number, frame in enumerate(frames):
        row, column = divmod(number, across)
        sheet.paste(frame, (column * width, row * height))
    return sheet


def data_url(image: Image.Image, kind: str) -> str:
    """The image as a "png", which every viewer shows, or as a smaller "webp"."""
    file = BytesIO()
    image.point(LEVELS).save(file, kind, lossless=True, method=1, quality=80)
    return f"data:image/{kind};base64,{b64encode(file.getvalue()).decode()}"
