"""Searching a game with an addition, against the same game without."""

import time
from collections.abc import Iterator
from typing import Any

import puzzlekit as pk
from tests.games.giants_chase.test_additions import Muddy, Shouting
from tests.games.ink_bombs.test_additions import Drilling, hearts
from tests.games.knightfish.test_additions import Bellows
from tests.games.nibbler.test_additions import Sharing

from . import Ratio

POSITIONS, ROUNDS = 8_000, 5


class Sealed(pk.GiantsChase):
    """No search ends early, since nothing is a win."""

    def outcome_on_goal(self, giants: object, player: object) -> str:
        return "lost"


def _seconds_each(game: pk.Game[Any]) -> float:
    """From cold tables, for each position that the solver finds."""
    began = time.process_time()
    states = pk.solve(game.replace(), seed=1, max_states=POSITIONS).states
    return (time.process_time() - began) / states


def _keeping(game: pk.Game[Any]) -> pk.Game[Any]:
    """Without its estimate the solver makes two searches side by side, and counts the positions of one."""
    kept: type[pk.Game[Any]] = type("Kept", (type(game),), {"keep_shortcuts": ("search_key", "estimate")})
    return kept(**game.params)


def measure() -> Iterator[Ratio]:
    muddy = Sealed().room.replace(".", "~", 30).replace("~", ".", 27)
    loops = {"goal": "loops", "loops_to_win": 9}
    shrines = hearts(**loops)  # type: ignore[no-untyped-call]
    bare = pk.InkBombs(**{**shrines.params, "room_types": shrines.room_types.replace("h", " ")})
    pairs: dict[str, tuple[pk.Game[Any], pk.Game[Any]]] = {
        "Giants' Chase with a shout": (Sealed(), type("Both", (Shouting, Sealed), {})()),
        "Giants' Chase with mud": (Sealed(), type("Both", (Muddy, Sealed), {})(room=muddy)),
        "Ink Bombs with hearts": (bare, _keeping(shrines)),
        "Ink Bombs with a drill": (pk.InkBombs(**loops), _keeping(Drilling(**loops))),
        "Knightfish with a bellows": (pk.Knightfish(), _keeping(Bellows())),
        "Nibbler Crew with a gift": (pk.NibblerCrew(players=2), Sharing(players=2)),
    }
    for name, games in pairs.items():
        rounds = [[_seconds_each(game) for game in games] for _ in range(ROUNDS)]
        plain, added = map(min, zip(*rounds, strict=True))
        detail = f"{added * 1e6:.0f} µs a position, and {plain * 1e6:.0f} without"
        yield Ratio(f"{name}: speed of search, against none", plain / added, detail, at_least=0.8)
