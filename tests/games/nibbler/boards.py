"""Positions for the tests, written as pictures."""

from random import Random

from scipy.stats import chisquare

SOLUTION = """
    112233
    223311
    331122
    123123
    231231
    312312
"""
EMPTY = "/".join(["......"] * 6)


def board(cells=EMPTY, **facts):
    """A board's facts under SOLUTION. In `cells`, an o stands for the right fruit."""
    held = "".join(cells.replace("/", " ").split()).ljust(36, ".")
    filled = "".join(right if c == "o" else c for c, right in zip(held, flat(SOLUTION), strict=True))
    return {"cells": filled, "solution": SOLUTION, **facts}


def flat(rows):
    return "".join("".join(rows).split())


def at(game, *boards, seed=1, **facts):
    return game.position(seed, boards=list(boards), **facts)


def seen(game, state, seat=1):
    return game.facts(state)["boards"][seat - 1]


def held(game, state, seat=1):
    return flat(seen(game, state, seat)["cells"])


def placing(game, state, cell, seat=1, right=True):
    """The move that puts the right fruit on a cell, or a wrong one."""
    fruit = int(seen(game, state, seat)["solution"]["ABCDEF".index(cell[0])][int(cell[1]) - 1])
    return game.parse(state, f"{seat}: place {cell} {fruit if right else fruit % 3 + 1}")


def play(game, state, *moves):
    """A bare cell, such as "B3" or "2: B3", places the right fruit, and "B3?" a wrong one."""
    for move in moves:
        seat, _, rest = move.rpartition(": ")
        if len(rest) <= 3:
            move = placing(game, state, rest[:2], int(seat or 1), not rest.endswith("?"))
        state = game.apply(state, game.parse(state, move))
    return state


def playout(game, bot, seed, slips=()):
    """Each (state, move) of a game in which the seats take turns, and the last state.

    The moves numbered in `slips` are made at random.
    """
    state, rng, steps = game.start(seed), Random(seed), []
    while seats := game.to_move(state):
        seat = seats[len(steps) % len(seats)]
        if bot == "random" or len(steps) in slips:
            move = rng.choice(game.moves(state, seat))
        else:
            move = game.bots()[bot](game, game.redraw(state, seat, rng), seat, rng)
        steps.append((state, move))
        state = game.apply(state, move)
    return steps, state


def lines_of(grid):
    return [grid[i : i + 6] for i in range(0, 36, 6)] + [grid[i::6] for i in range(6)]


def assert_even(draws, everything):
    """A chi-squared test that `draws` come evenly from `everything`."""
    counts = dict.fromkeys(everything, 0)
    assert 1 < len(counts) <= len(draws) / 10
    for drawn in draws:
        counts[drawn] += 1
    assert chisquare(list(counts.values())).pvalue > 0.001
