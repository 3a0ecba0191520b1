"""A game that hides something and has no `redraw` gets no help that would peek."""

from typing import NamedTuple

import pytest

import puzzlekit as pk
from puzzlekit._lab.live.assist import bot_move, hint, solution
from puzzlekit._lab.steps import finish


class Hall(NamedTuple):
    seed: int
    wallpaper: int
    prize: int
    opened: int = 0


class Prize(pk.Game):
    def start(self, seed):
        return Hall(seed, 0, pk.roll(seed, range(1, 7), "prize"))

    def moves(self, state):
        return [f"d{door}" for door in range(1, 7)]

    def apply(self, state, move):
        return state._replace(opened=int(move[1]))

    def outcome(self, state):
        return None if not state.opened else "won" if state.opened == state.prize else "lost"

    def scene(self, state):
        return pk.Scene(1, 1, f"{state.wallpaper} {state.opened} {state.prize if self.reveal else ''}")


class Papered(Prize):
    """No two deals look the same."""

    def start(self, seed):
        return super().start(seed)._replace(wallpaper=seed)


class DealtLater(Prize):
    def start(self, seed):
        return Hall(seed, 0, 0)

    def moves(self, state):
        return super().moves(state) if state.prize else ["deal"]

    def apply(self, state, move):
        return super().apply(state, move) if state.prize else super().start(state.seed)


class Idle(Prize):
    def redraw(self, state, seat, rng):
        return state


class InSight(Prize):
    def scene(self, state):
        return pk.Scene(1, 1, f"{state.prize} {state.opened}")


class Redrawn(Prize):
    def redraw(self, state, seat, rng):
        return state if state.opened else self.start(rng.getrandbits(32))


@pytest.mark.parametrize("game", [Prize(), Prize(reveal=True), Papered(), DealtLater(), Idle()], ids=repr)
def test_hints_and_bots_refuse_to_peek(game):
    for job in (hint(game, game.start(1), 1, 0), bot_move(game, game.start(1), 1, "expert", 0)):
        with pytest.raises(pk.ParameterError, match=r"would peek.*'prize'.*redraw"):
            finish(job)
    assert bool(finish(solution(game, game.start(1), 1)).moves) == game.reveal


@pytest.mark.parametrize("cls", [InSight, Redrawn, pk.GiantsChase, pk.Knightfish, pk.InkBombs, pk.Nibbler])
def test_a_game_that_shows_or_redraws_everything_gets_its_bot(cls):
    game = cls()
    assert finish(bot_move(game, game.start(1), 1, "greedy", 0)).moves
