"""The notebook's Sokoban, and a smaller game whose floor is a dot."""

import json
from pathlib import Path

from traitlets import Int

import puzzlekit as pk

NOTEBOOK = json.loads((Path(__file__).parents[2] / "notebooks" / "sokoban.ipynb").read_text("utf-8"))
CELLS = ["".join(cell["source"]) for cell in NOTEBOOK["cells"] if cell["cell_type"] == "code"]

_names = {"__name__": __name__}
exec("\n".join(CELLS[:2]), _names)
Sokoban, Warehouse = _names["Sokoban"], _names["Warehouse"]


class Dotted(Sokoban):
    level_legend = pk.Legend(
        {".": "floor", "#": "wall", "o": "goal", "B": "box", "@": "player", "O": "box on goal"}, one="player"
    )
    level_packs = {
        "Cellar": "Steps\n@Bo\n\nSlope\n@.Bo\nstrength: 2\nusing: E, W\n\nstrength 3\n@B.o",
        "Attic": "@B..o\n.....",
    }
    strength = Int(1, min=1, max=5)


def marked(marks, **members):
    """A game that has only levels, in these marks."""
    legend = pk.Legend({".": "floor", "#": "wall", "@": "player", **marks}, one="player")
    return type("Marked", (pk.GridGame,), {"level_legend": legend, "level_pack": "Start\n@.", **members})
