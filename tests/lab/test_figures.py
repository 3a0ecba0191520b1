import base64
import io

import pytest
from IPython.core.formatters import DisplayFormatter
from PIL import Image

import puzzlekit as pk
from tests.lab.known_odds import Walk


@pytest.mark.parametrize(
    "result",
    [
        lambda: pk.solve(Walk()),
        lambda: pk.diverge(Walk(), Walk(leap=2)),
        lambda: pk.check(Walk()),
        lambda: pk.explore(Walk()),
    ],
)
def test_the_boards_survive_in_an_untrusted_notebook(result):
    data, _ = DisplayFormatter().format(result())
    assert {"text/html", "image/png"} <= data.keys()
    assert "<svg" not in data["text/html"] and '<img src="data:image/svg+xml;base64,' in data["text/html"]
    colours = Image.open(io.BytesIO(base64.b64decode(data["image/png"]))).convert("RGB").getcolors(10**6)
    assert any(max(colour) - min(colour) > 80 for _, colour in colours)
