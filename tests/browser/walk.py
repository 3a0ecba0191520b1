"""A game that is easy to read off the screen, and in which any lost or swapped move shows."""

from typing import NamedTuple

from traitlets import Bool, Enum, Float, Int, Unicode

import puzzlekit as pk
from tests.browser.pixels import image

SIZE = 5
STEPS = {"N": (0, -1), "E": (1, 0), "S": (0, 1), "W": (-1, 0)}
KEYS = {"N": "w ArrowUp", "E": "d ArrowRight", "S": "s ArrowDown", "W": "a ArrowLeft"}
_COLOURS = {".": (200, 200, 200), ",": (60, 60, 60), "@": (0, 0, 255), "G": (0, 160, 0), "x": (255, 0, 0)}


class Place(NamedTuple):
    x: int
    y: int


class Walk(pk.Game):
    """Walk from the top left to the goal. A right click marks a square."""

    stride = Int(1, min=1, max=4, help="Squares a step.")
    wrap = Bool(True, help="Whether the edges join.")
    goal = Enum(("corner", "nowhere"), "corner", help="Where the goal is.")
    name = Unicode("Pat", help="Who walks.")
    clock = Float(0, min=0, max=60, help="Seconds a move.")
    presets = {"leaps": {"stride": 2, "wrap": False}}

    def start(self):
        return Place(0, 0)

    @pk.rule
    def destination(self, place, move):
        """Where a step leads."""
        x, y = (at + self.stride * by for at, by in zip(place, STEPS[move], strict=True))
        return Place(x % SIZE, y % SIZE) if self.wrap else Place(x, y)

    def moves(self, state):
        inside = [move for move in STEPS if set(self.destination(state, move)) <= set(range(SIZE))]
        return [] if self.outcome(state) else inside

    def apply(self, state, move):
        return self.destination(state, move)

    def outcome(self, state):
        return "won" if state == (4, 4) and self.goal == "corner" else None

    def scene(self, state, ui):
        scene = pk.Scene(SIZE, SIZE, f"{self.name} is at {state.x},{state.y}.")
        steps = {self.destination(state, move): move for move in self.moves(state)}
        for x in range(SIZE):
            for y in range(SIZE):
                colour = "#00a000" if self.outcome(Place(x, y)) else ("#c8c8c8", "#3c3c3c")
                scene.add((x, y), pk.art.rect(0.9, 0.9, fill=colour), x, y, layer=0)
                scene.spot(x, y, f"Square {x},{y}", steps.get((x, y)), right=pk.Note(mark=[x, y]))
        if "mark" in ui:
            scene.add("mark", pk.art.circle(fill="#ff0000"), *ui["mark"])
        scene.add("walker", pk.art.circle(fill="#0000ff"), *state)
        for move, keys in KEYS.items():
            scene.key(keys, move)
        scene.clock = self.clock
        return scene


def read(picture):
    """The rows of a picture of the board: @ the walker, x a mark, G the goal, . or , (dark) bare ground."""

    def sign(x, y):
        pixel = picture.getpixel(tuple(int((at + 0.65) / (SIZE + 0.3) * picture.width) for at in (x, y)))
        near = [
            s for s, rgb in _COLOURS.items() if all(abs(a - b) < 12 for a, b in zip(rgb, pixel, strict=True))
        ]
        return "".join(near) or "?"

    return " ".join("".join(sign(x, y) for x in range(SIZE)) for y in range(SIZE))


def sees(board, rows):
    """Wait until these are the very pixels on the screen."""
    notebook = board.notebook
    # A square under the pointer is tinted.
    notebook.page.mouse.move(0, 0)
    notebook.wait(lambda: read(image(notebook.screenshot(of=board.stage))), rows, "The board")
