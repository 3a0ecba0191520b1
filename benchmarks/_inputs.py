"""A designer's game, and inputs of any size for it."""

from collections.abc import Iterator
from random import Random
from typing import Any

from traitlets import Int

import puzzlekit as pk
from puzzlekit._core.playing.journal import Hand
from puzzlekit._core.playing.play import Play
from puzzlekit._storage.keys import rules_key
from puzzlekit._storage.reports import report_code


class Coins(pk.WorldGame):
    """Pick up every coin, and keep out of the pits. You can push crates."""

    level_legend = pk.Legend(
        {".": "floor", "#": "wall", "@": "player", "o": "coin", "c": "crate", "x": "pit"},
        one="player",
        solid=["wall", "crate", "player"],
    )
    level_pack = "The Hall\n@.o"
    wins_when = pk.none_left("coin")
    loses_when = pk.any_on("player", "pit")
    strength = Int(1, min=1, max=20, help="How many crates in a row you can push.")

    def turn(self, world: Any, way: str) -> None:
        player = world.one("player")
        world.step(player, way, pushing="crate", chain=self.strength)
        world.remove(world.at(player, "coin"))


def room(side: int, seed: int = 0, crates: int = 1) -> str:
    """The top row and the right column are clear, and lead to the coin."""
    rng = Random(f"{side} {seed}")
    rows = [["."] * side for _ in range(side)]
    inner = [(x, y) for x in range(side - 1) for y in range(1, side)]
    marks = "c" * crates + "x" + "#" * (len(inner) // 4)
    for (x, y), mark in zip(rng.sample(inner, len(marks)), marks, strict=True):
        rows[y][x] = mark
    rows[0][0], rows[-1][-1] = "@", "o"
    return "\n".join(map("".join, rows))


def collection(levels: int) -> str:
    """Each size has levels of its own, so that none has been measured before."""
    return "\n\n".join(f"Room {number}\n{room(5, 10_000 * levels + number)}" for number in range(levels))


def pacing(moves: int) -> list[str]:
    """To and fro along the top row."""
    return ["E", "E", "W", "W"] * (moves // 4)


def testers(game: pk.Game[Any], players: int, levels: int) -> Iterator[str]:
    """The code that each sends, after two random attempts at each level."""
    games = [game.replace(level=number + 1) for number in range(levels)]
    for number in range(players):
        rng, play = Random(number), Play.begin(games[0], number)
        for each in games:
            play.change(each)
            hand = Hand("person", 1, rules_key(each))
            for _ in range(2):
                play.go(0)
                while play.at < 30 and (moves := each.moves(play.state)):
                    play.move(rng.choice(moves), by=hand)
        yield report_code(play)
