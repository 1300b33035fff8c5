import json
from base64 import b64decode
from html.parser import HTMLParser
from io import BytesIO

import matplotlib.pyplot as plt
import numpy as np
import pytest
from PIL import Image

from treekit.course import language
from treekit.pictures.evaluation import roc_slider
from treekit.pictures.slider import Slider
from treekit.pictures.style import new_axes


def draw(height):
    ax = new_axes(figsize=(2, 2))
    ax.bar(["$a_$"], [height])
    return ax


def tags_of(slider):
    tags = {}
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.update({tag: dict(attributes)})
    parser.feed(slider._repr_html_())
    return tags


def pixels(url):
    return np.array(Image.open(BytesIO(b64decode(url.partition(",")[2]))).convert("RGB"), int)


def test_the_still_picture_and_the_sheet_hold_the_frames_and_no_figure_stays_open():
    slider = Slider(draw, [1, 2, 3], "height")
    tags = tags_of(slider)
    assert plt.get_fignums() == []
    assert slider.start == 2 and tags["input"]["value"] == "1"
    frames = [np.array(slider.frame(value)) for value in (1, 2, 3)]
    assert np.abs(pixels(tags["img"]["src"]) - frames[1]).max() <= 2
    assert np.abs(pixels(tags["input"]["data-sheet"]) - np.hstack(frames)).max() <= 2


def test_users_text_stays_text():
    text = '"><script>$x$'
    tags = tags_of(Slider(lambda _: draw(1), [text], text))
    assert "script" not in tags and tags["input"]["aria-label"] == text
    assert json.loads(tags["input"]["data-frames"])[0][0] == text


def test_its_words_are_in_the_spoken_language(monkeypatch):
    words = {"The picture for the chosen {label}": '"{label}" 的图'}
    monkeypatch.setattr(language, "languages", lambda: ["en", "zh"])
    monkeypatch.setattr(language, "catalogue", {"en": {}, "zh": words}.get)
    slider = Slider(draw, [1], "height")
    with language.speaking("zh"):
        assert tags_of(slider)["img"]["alt"] == '"height" 的图'
    assert tags_of(slider)["img"]["alt"] == "The picture for the chosen height"


@pytest.mark.parametrize(
    "scores, texts",
    [([3 / 13, 0.5], ["0.231", "0.5"]), ([0.99991, 0.99992], ["0.99991", "0.99992"])],
)
def test_a_roc_slider_shows_short_thresholds_that_differ(scores, texts):
    slider = roc_slider([0, 1], scores)
    assert [slider.show(value) for value in slider.values] == [*texts, "above every score"]


def test_a_long_range_keeps_its_ends_and_its_start():
    values = Slider(draw, range(1, 501), "height", start=2).values
    assert len(values) <= 41 and values[:2] == [1, 2] and values[-1] == 500
    assert Slider(draw, range(40), "height").values == list(range(40))


def test_bad_ranges_are_refused():
    with pytest.raises(ValueError, match="at least one value"):
        Slider(draw, [], "height")
    with pytest.raises(ValueError, match="from 1 to 3"):
        Slider(draw, [1, 2, 3], "height", start=9)
