"""A play explained, as a resumable job: the moves, the point of no return, the other wins."""

from collections.abc import Generator, Sequence
from functools import partial
from typing import Any, NamedTuple

from puzzlekit._core.contract.game import Game
from puzzlekit._core.contract.secrets import hides
from puzzlekit._core.playing.play import replay
from puzzlekit._lab.explore.marks import Mark, NoReturn, marked, no_return

from .atlas import Atlas, Solutions, atlas_of
from .verdict import ends_on_points

#: Seconds of processor time for each position, in each round. The easy moves need not wait for the hard ones.
ROUNDS = (0.03, 0.3, 1.5)
#: What all the moves of a position share, in one round.
ROUND_SECONDS = 12.0

HIDDEN = "This would give away what is hidden, or the luck to come."
FOR_POINTS = "This game is played for points, so there is no win to explain."


class Explanation(NamedTuple):
    """A part is None until it is worked out. `refusal` says why there will be none."""

    #: For each legal move at the cursor.
    marks: dict[str, Mark] | None = None
    #: Of the whole line, also beyond the cursor.
    no_return: NoReturn | None = None
    #: From the start.
    solutions: Solutions | None = None
    refusal: str = ""
    done: bool = False

    @property
    def proved(self) -> bool:
        unsure = any(mark.kind == "unknown" for mark in (self.marks or {}).values())
        return bool(self.no_return and self.no_return.proved) and not unsure


def explanation(
    game: Game[Any], start: Any, moves: Sequence[str], cursor: int, seat: int
) -> Generator[Explanation | None, None, Explanation]:
    """For the line `moves` from `start`, with the board after `cursor` of them. Each part comes as news."""
    states, _ = replay(game, start, moves)
    for state in states:
        if hides(game, state, seat):
            return Explanation(refusal=HIDDEN, done=True)
        yield None
    atlas, here = atlas_of(game, start, seat), states[min(cursor, len(states) - 1)]
    if (yield from atlas.judge(seat, ROUNDS[0], start)).value != "won" and ends_on_points(game, start):
        opening = yield from atlas.judge(seat, ROUNDS[-1], start)
        if opening.status == "unsolvable":
            return Explanation(refusal=FOR_POINTS, done=True)
    told = Explanation(solutions=atlas.solutions)
    for seconds in ROUNDS:
        told = yield from _judged(told, atlas, states, here, seconds)
        if told.proved:
            break
    told = told._replace(solutions=(yield from atlas.find_solutions()))
    if seconds > ROUNDS[0]:
        # Searching is slow here, so a map of everything would repay its cost in a few moves.
        yield told
        if (yield from atlas.map_everything()):
            told = yield from _judged(told._replace(solutions=atlas.solutions), atlas, states, here, seconds)
    return told._replace(done=True)


def _judged(
    told: Explanation, atlas: Atlas, states: Sequence[Any], here: Any, seconds: float
) -> Generator[Explanation | None, None, Explanation]:
    game, legal = atlas.game, atlas.game.moves(here, atlas.seat)
    judge = partial(atlas.judge, atlas.seat, min(seconds, ROUND_SECONDS / (len(legal) or 1)))
    told = told._replace(marks=(yield from marked(game, here, legal, judge)))
    yield told
    told = told._replace(
        no_return=(yield from no_return(game, states, partial(atlas.judge, atlas.seat, seconds)))
    )
    yield told
    return told
