"""What the tests of Giants' Chase share."""

from hypothesis import strategies as st

EFFECTS = ("chase", "turn", "freeze", "push", "lure", "swap")
ESCAPE = "NE N E NW NE NE NE NE"


def after(game, moves, state=None):
    state = state or game.start()
    for move in moves.split():
        state = game.apply(state, move)
    return state


def giants(game, moves):
    """The giants after some moves, as in "e6 straight, d5 diagonal"."""
    return ", ".join(" ".join(giant) for giant in game.facts(after(game, moves))["giants"])


def last_events(game, moves):
    *before, last = moves.split()
    return [event for event in game.events(after(game, " ".join(before)), last) if event.text]


def scene_after(game, moves):
    return game.scene(after(game, moves), events=last_events(game, moves) if moves else ())


@st.composite
def rooms(draw, largest=7, most_giants=4):
    columns, rows = draw(st.integers(4, largest)), draw(st.integers(4, largest))
    cells = draw(st.permutations(range(columns * rows)))
    pieces = draw(st.lists(st.sampled_from("+x+x+xrbljty"), min_size=1, max_size=most_giants))
    marks = dict(zip(cells, ["@", *pieces, *"#" * draw(st.integers(0, 4))], strict=False))
    for cell in draw(st.sets(st.sampled_from(cells), min_size=1, max_size=3)):
        marks[cell] = "G" if marks.get(cell, "#") == "#" else f"[{marks[cell]}]"
    return "\n".join(" ".join(marks.get(y * columns + x, ".") for x in range(columns)) for y in range(rows))


@st.composite
def parameters(draw, **sizes):
    reach, effect = draw(st.sampled_from([2, 1, 3, None])), st.sampled_from(EFFECTS)
    return {
        "room": draw(rooms(**sizes)),
        "reach": reach,
        "exact_reach": bool(reach) and draw(st.booleans()),
        "open_edges": draw(st.booleans()),
        "may_stay": draw(st.booleans()),
        "distance": draw(st.sampled_from(["euclidean", "manhattan", "chebyshev"])),
        "vulnerable_turns": draw(st.integers(0, 2)),
        "on_straight": draw(st.just("chase") | effect),
        "on_diagonal": draw(st.just("turn") | effect),
        "on_south": draw(st.none() | effect),
        "on_north_east": draw(st.none() | effect),
    }
