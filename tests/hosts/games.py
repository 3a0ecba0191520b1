"""One game of each kind, played to its end in whatever window shows it."""

import random
from pathlib import Path
from typing import NamedTuple

import puzzlekit as pk

SEED = 12
ENTER, UP = "\ue007", "\ue013"
HARNESS = Path(__file__).parents[1] / "browser" / "harness.js"


class Sitting(NamedTuple):
    """`source` makes the game. Its `first` move is made by `clicks` on the spots so named, or by `keys`."""

    source: str
    first: str
    clicks: tuple[str, ...] = ()
    keys: str = ""

    def game(self):
        return eval(self.source, {"pk": pk})

    def rest(self, seed=SEED):
        """The moves that end it soonest, of a few tries by chance."""
        game = self.game()

        def attempt(number):
            chance, moves = random.Random(number), []
            state = game.apply(game.start(seed), self.first)
            while not game.outcome(state) and len(moves) < 300:
                moves.append(chance.choice(list(game.moves(state))))
                state = game.apply(state, moves[-1])
            return moves

        return min(map(attempt, range(8)), key=len)


SITTINGS = {
    "giants_chase": Sitting("pk.GiantsChase()", "NE", keys="e"),
    "knightfish": Sitting("pk.Knightfish(size=4)", "b2", clicks=("b2",)),
    "nibbler": Sitting("pk.Nibbler()", "cracker D4", clicks=("Tray: cracker", "D4")),
    "nibbler_crew": Sitting("pk.NibblerCrew(players=1)", "cracker D4", clicks=("Tray: cracker", "D4")),
    "ink_bombs": Sitting("pk.InkBombs(level=5)", "N", keys=UP),
}
_IS_DRAWN = """
const canvases = [...arguments[0].querySelectorAll(".pk-canvases canvas")];
const colours = (canvas) => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return new Set(new Uint32Array(data.buffer));
};
if (arguments[0].dataset.painter === "canvas") return canvases.some((canvas) => colours(canvas).size > 3);
const paths = [...arguments[0].querySelectorAll("path")];
return new Set(paths.map((path) => getComputedStyle(path).fill)).size > 3;
"""


def play_to_the_end(window, sitting, within=None, seed=SEED):
    """On the last workbench: a move by mouse or key, then typed moves, and it must end when the rules say."""
    bench = window.find(".pk-workbench.pk-live", within)
    stage = window.find(".pk-stage[data-revision]", bench)

    def shows(moves):
        count = window.find(".pk-count", bench)
        window.until(lambda: window.text(count) == f"{moves} / {moves}", f"move {moves} of {sitting.source}")

    window.run("arguments[0].scrollIntoView({ block: 'center' })", stage)
    window.until(lambda: window.run(_IS_DRAWN, stage), "a board in several colours")
    for name in sitting.clicks:
        window.until(lambda: bench.get_dom_attribute("data-busy") is None, "an answer")
        window.click(window.find(f'.pk-spots [aria-label^="{name}"]', bench))
    if sitting.keys:
        window.type(sitting.keys, into=stage)
    shows(1)
    assert not window.all(".pk-outcome:not([hidden])", bench)
    for tab in window.all(".pk-card.pk-play:not([open]) > summary", bench):
        window.click(tab)
    rest = sitting.rest(seed)
    window.type(", ".join(rest) + ENTER, into=window.find(".pk-typed", bench))
    shows(1 + len(rest))
    window.find(".pk-outcome:not([hidden])", bench)
    assert [window.text(fault) for fault in window.all(".pk-fault:not([hidden])", bench)] == []
    assert window.errors() == []


class Notebook:
    """A notebook in JupyterLab or JupyterLite, which must expose its application to the page."""

    def __init__(self, window, address):
        self.window = window
        window.visit(address)
        window.run(HARNESS.read_text("utf-8"))
        window.until(lambda: window.run("return !!(window.jupyterapp && harness.ready(true))"), "a kernel")
        window.until(lambda: window.run("return harness.kernel.status") == "idle", "an idle kernel")

    def run(self, cell):
        """Add a cell of this source and run it, or run the cell of this index. Returns what it prints."""
        if isinstance(cell, str):
            cell = self.window.run("return harness.add(arguments[0])", cell)
        # WebKit's driver does not wait for a promise that a script returns.
        script = "harness.run(arguments[0], true).then(arguments[1])"
        outputs = self.window.driver.execute_async_script(script, cell)
        errors = [output["traceback"] for output in outputs if output["output_type"] == "error"]
        assert not errors, "\n".join(errors[0])
        return "".join("".join(output.get("text", "")) for output in outputs).strip()

    def play(self, sitting):
        self.run(f"import puzzlekit as pk\nbench = pk.play({sitting.source}, seed={SEED})\nbench")
        play_to_the_end(self.window, sitting, self.window.run("return harness.select(-1).node"))
        # Pyodide's kernel ignores user expressions. Every kernel's reply has an error's words.
        ask = "harness.execute('raise ValueError(bench.history)', 'None').then(arguments[0])"
        reply = self.window.driver.execute_async_script(ask)
        assert reply["evalue"] == str([sitting.first, *sitting.rest()]), reply
        self.window.run("harness.clear()")
