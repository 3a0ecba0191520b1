"""Positions, plays and changed games that several test modules share."""

from random import Random

from traitlets import Int

import puzzlekit as pk


def only(game, symbol, at):
    """The hammer has just struck this symbol on an otherwise untouched board."""
    return game.position(0, at=at, symbols=[symbol * game.size] * game.size)


def played(game, seed, bot=None):
    """Each position of a game, with the move made from it and the position that follows."""
    state, rng = game.start(seed), Random(seed)
    while moves := game.moves(state):
        move = game.bots()[bot](game, state, 1, rng) if bot else rng.choice(moves)
        before, state = state, game.apply(state, move)
        yield before, move, state


def end(game, seed, bot=None):
    return list(played(game, seed, bot))[-1][2]


def scores(game, sequence):
    """What each symbol scores when they are struck in this order, away from any bonus."""
    state, each = game.start(0), []
    for symbol in sequence:
        symbols = [symbol * game.size] * game.size
        ready = game.position(0, symbols=symbols, sequence=state.sequence)
        state = game.apply(ready, "a1")
        each.append(game.score(state))
    return each


def shown(game, state, square):
    return game.facts(state)["symbols"][game.size - int(square[1:])][ord(square[0]) - ord("a")]


class WithCamel(pk.Knightfish):
    camel_points = Int(7, min=0, max=50, help="Points for a camel.")

    def legend(self):
        camel = self.Symbol("camel", self.camel_points, "chess", leaps=[(1, 3)], picture=pk.art.star(0.3))
        return super().legend() | {"C": camel}


class Sandwich(pk.Knightfish):
    """Its first two symbols are no combo at all, so the game must remember them on trust."""

    def combos(self, sequence):
        made = super().combos(sequence)
        if len(sequence) == 3 and sequence[0] == sequence[2] != sequence[1]:
            made["Sandwich"] = 40
        return made


class FreeSliders(pk.Knightfish):
    def stops(self, line):
        """Pieces stop anywhere on their line."""
        return line
