"""Checks on the endings that random play does not reach."""

from typing import Any

from puzzlekit._core.chance import Stream
from puzzlekit._core.contract.game import Game
from puzzlekit._lab.players import bots
from puzzlekit._lab.players.runner import next_to_move
from puzzlekit._lab.solver.solve import search
from puzzlekit._lab.steps import finish

from .samples import Position

_SEARCHED = 1000


def by_solver(game: Game[Any], start: Position, max_moves: int) -> list[Position]:
    """The way to a win, if a short search finds one."""
    found, play = finish(search(game, start.state, 1, _SEARCHED)), [start]
    for move in (found.moves or found.known_win)[:max_moves]:
        play.append(play[-1].after(game, move))
    return play


def by_bot(game: Game[Any], start: Position, max_moves: int) -> list[Position]:
    play, seat, rng = [start], 0, Stream(start.seed, "check", "bot")
    for _ in range(max_moves):
        seat, legal = next_to_move(game, play[-1].state, seat)
        if not legal:
            break
        play.append(play[-1].after(game, bots.choose(game, play[-1].state, seat, bots.greedy, rng)))
    return play
