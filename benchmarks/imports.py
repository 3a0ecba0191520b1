"""How long `import puzzlekit` takes, beside `import ipywidgets`, each in a new interpreter."""

import statistics
import subprocess
import sys
from collections.abc import Iterator

from . import Ratio

_ROUNDS = 9
_TIMED = "import time; began = time.perf_counter(); {}; print(time.perf_counter() - began)"
_PEER, _IMPORT = "import ipywidgets", "import puzzlekit"
# The names load on first use, so the bare import alone would flatter us.
_FIRST_GAME = "import puzzlekit; puzzlekit.GiantsChase().start(0)"


def _seconds(code: str) -> float:
    return float(subprocess.check_output([sys.executable, "-c", _TIMED.format(code)]))


def measure() -> Iterator[Ratio]:
    rounds = [[_seconds(code) for code in (_PEER, _IMPORT, _FIRST_GAME)] for _ in range(_ROUNDS)]
    peer, bare, game = (1000 * statistics.median(times) for times in zip(*rounds, strict=True))
    for name, ours, target in ((_IMPORT, bare, 1 / 3), (f"{_IMPORT} and start a game", game, None)):
        yield Ratio(f"{name} / {_PEER}", ours / peer, f"{ours:.1f} ms, {peer:.0f} ms", at_most=target)
