"""Playing moves from a line of text, and showing a sheet as a picture."""

import textwrap
from random import Random


def play(game, moves, state=None):
    state = game.start(0) if state is None else state
    for move in filter(None, map(str.strip, moves.split(","))):
        state = game.apply(state, move)
    return state


def wander(game, seed, moves=60):
    """Each position of a random game that is slow to waste its bombs."""
    rng, state = Random(seed), game.start(seed)
    yield state
    while (legal := game.moves(state)) and (moves := moves - 1):
        weights = [
            1 if move.startswith("bomb") else 8 if move.startswith("discover") else 4 for move in legal
        ]
        state = game.apply(state, rng.choices(legal, weights)[0])
        yield state


def hall(game, length, **facts):
    """A closed passage running north from the player, unless they are put elsewhere."""
    return game.position(0, floor=[[0, y] for y in range(length)], **facts)


def drawn(state):
    """`x` is the player, `.` a monster, `o` a bomb and `#` blank paper."""
    tiles = state.sheet.tiles
    west, south, east, north = state.sheet.bounds
    bombs = [square for squares in state.loot.values() for square in squares]

    def walled(square, side, facing):
        x, y = square
        mine, theirs = tiles.get(square), tiles.get((x, y + 1) if side == "N" else (x - 1, y))
        return (mine and side in mine.walls) or (theirs and facing in theirs.walls)

    def held(square):
        if square not in tiles:
            return "#"
        return "x" * (square == state.at) + "." * (square in state.monsters) + "o" * bombs.count(square)

    lines = []
    for y in range(north, south - 2, -1):
        lines.append(
            "+" + "".join("---+" if walled((x, y), "N", "S") else "   +" for x in range(west, east + 1))
        )
        row = "".join(
            " |"[bool(walled((x, y), "W", "E"))] + held((x, y)).center(3) for x in range(west, east + 2)
        )
        lines.append(row[:-3].rstrip())
    return "\n".join(lines[:-1])


def picture(text):
    return textwrap.dedent(text).strip("\n")
