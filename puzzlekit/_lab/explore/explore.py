"""`explore`: the map of a level, and what it says of the wins and the traps."""

import math
from collections.abc import Iterator, Sequence
from functools import cached_property, partial
from importlib import import_module
from typing import Any

from puzzlekit._core import text
from puzzlekit._core.contract.game import Game
from puzzlekit._core.playing.move_lists import read_moves
from puzzlekit._core.playing.play import check_state, replay
from puzzlekit._core.whole import check_whole
from puzzlekit._lab.results import figures
from puzzlekit._lab.solver.requirement import Requirement, Restricted, Wanted, restricted
from puzzlekit._lab.solver.solve import (
    about_the_deal,
    has_rivals,
    snapshot,
    spelt,
    starting_point,
    state_limit,
)
from puzzlekit._lab.solver.waiting import time_limit, wait_for
from puzzlekit._lab.steps import finish
from puzzlekit._scene import raster
from puzzlekit._scene.scene import Scene
from puzzlekit._scene.svg import picture

from .map import Map
from .marks import Judge, marked, no_return
from .picture import draw
from .wins import Line, count_shortest, each_win, grouped

#: Lower than the solver's, since a map keeps each position whole.
MAX_STATES = 500_000
#: How much longer than the shortest a win may be, to count among the ideas that a map shows.
SLACK = 2
#: The solver's time for each position that the map cannot settle.
_JUDGE_SECONDS = 3.0
_PIXELS = 54


class Idea(figures.Illustrated):
    """One way to win. `moves` is its shortest form, and `wins` is how many wins are variations on it."""

    def __init__(self, game: Game[Any], state: Any, seat: int, line: Line) -> None:
        self.moves, self.wins = list(line.moves), line.wins
        self._game, self._state, self._seat = game, state, seat

    def play(self) -> Any:
        """A workbench with this win on its timeline, ready to be stepped through."""
        bench = import_module("puzzlekit").play(self._game.replace(), state=self._state, seat=self._seat)
        bench.move(self.moves)
        bench.restart()
        return bench

    def __repr__(self) -> str:
        others = f" It has {text.count(self.wins - 1, 'variation')}." if self.wins > 1 else ""
        return f"A win in {text.count(len(self.moves), 'move')}: {spelt(self.moves)}.{others}"

    def _page(self) -> figures.Page:
        return figures.Page(repr(self), figures.film(self._game, self._state, self.moves, self._seat))


class Exploration(figures.Illustrated):
    """The map that `explore` made.

    `positions` counts the distinct positions, finished ones too, and `winnable` those from which a win can be
    reached, won ones too. If a limit was hit, `complete` is False, and `undecided` positions may or may not
    be winnable. `game`, `state`, `seed` and `seat` record the question.

    Two wins are one idea if they make the same moves in another order, or if they part for up to three moves
    (and at most half the win) and then meet or both win. So are two wins that a chain of such changes joins.
    Where the wins are too many to compare, only some are grouped, and the sentence says so.

    If the map is not complete, `marks` and `point_of_no_return` ask the solver about what it cannot settle,
    for up to three seconds a position.

    Against rivals, `winnable`, `traps`, `solutions` and `ideas` are about the wins that `seat` can reach,
    perhaps because the others play badly. `value`, `marks` and `point_of_no_return` are about best play,
    where only a forced win counts. With luck or secrets, the map is of one seed, with everything seen.

    A small map is drawn whole. A large one is drawn as a row for each of the five shortest ideas, and a bar
    for each distance from the start. A bar shows the shares of its positions that can be won, are traps, or
    are over.
    """

    def __init__(self, graph: Map, seed: int | None, stopped: str) -> None:
        self.game, self.state, self.seat = graph.question
        self.seed = seed
        self._graph, self._stopped = graph, stopped
        self._unmet = graph.game.unmet() if isinstance(graph.game, Restricted) else {}
        self._known = known = graph.analysed()
        self.positions, self.complete = known.size, known.complete
        self.winnable, self.undecided = int(known.winnable.sum()), int(known.undecided.sum())
        self._ideas: dict[int, tuple[list[Line], bool]] = {}

    @property
    def shortest(self) -> int | None:
        """The length of a shortest win, if one is proved to be that."""
        length = int(self._known.to_win[0])
        if not self._known.winnable[0]:
            return len(self._graph.proof.moves) or None
        proved = self.complete or length <= max(self._known.exact_to + 1, len(self._graph.proof.moves))
        return length if proved else None

    @cached_property
    def value(self) -> str | None:
        """With best play: "won", "drawn" or "lost". None if that is not known."""
        if not has_rivals(self.game) and (self._known.winnable[0] or self._graph.proof.moves):
            return "won"
        return finish(self._judge(self.seat)(self._graph.start)).value

    @cached_property
    def traps(self) -> list[Any]:
        """The positions where the game goes on but is proved not to be winnable, nearest the start first."""
        numbers = self._known.traps.nonzero()[0]
        return [
            self._graph.state(number) for number in numbers[self._known.depth[numbers].argsort(kind="stable")]
        ]

    @property
    def bottlenecks(self) -> list[Any]:
        """The positions, start and end apart, that every win is proved to pass through, in order."""
        return [self._graph.state(number) for number in self._known.bottlenecks]

    def solutions(self, slack: int = 0) -> Iterator[list[str]]:
        """Each win on the map, as a list of moves, up to `slack` longer than the shortest. Shorter first."""
        return each_win(self._known, check_whole("slack", slack, 0))

    def ideas(self, slack: int = SLACK) -> list[Idea]:
        """Those wins in groups. Reorderings are one idea, and so are wins that differ by a short detour."""
        lines, _ = self._grouped(check_whole("slack", slack, 0))
        return [Idea(self.game, self.state, self.seat, line) for line in lines]

    def marks(self, state: Any = None) -> dict[str, str]:
        """Each legal move as "winning", "slower", "fatal", "drawing" or "unknown", for the seat making it.

        All that `using` asks for is taken as still to do.
        """
        state = self.state if state is None else state
        check_state(self.game, state)
        marks, rivals = dict.fromkeys(self.game.moves(state), "fatal"), has_rivals(self.game)
        for seat in self.game.to_move(state) if rivals else (self.seat,):
            game, here = restricted(self.game, state, self.seat, self._graph.needs)
            moves = game.moves(here, seat if rivals else None)
            judged = finish(marked(game, here, moves, self._judge(seat)))
            marks |= {move: mark.kind for move, mark in judged.items()}
        return marks

    def point_of_no_return(self, moves: str | Sequence[str]) -> int | None:
        """Which move, counting from 0, is the first after which the win is proved to be gone for good.

        None if there is no such move: the line can still win, or there was no win to lose.
        """
        game, line = self._graph.game, read_moves(self.game, self.state, moves)
        states, forbidden = replay(game, self._graph.states[0], line)
        judge = self._judge(self.seat)
        if forbidden and finish(judge(states[-1])).status != "unsolvable":
            return len(states) - 1
        return finish(no_return(game, states, judge)).move_index

    def _judge(self, seat: int) -> Judge:
        return partial(self._graph.judge, seat, math.inf if self.complete else _JUDGE_SECONDS)

    def _grouped(self, slack: int) -> tuple[list[Line], bool]:
        if slack not in self._ideas:
            self._ideas[slack] = grouped(self._known, slack)
        return self._ideas[slack]

    def scene(self) -> Scene:
        """The picture of the map."""
        return draw(self._known, self._grouped(SLACK)[0])

    def svg(self, dark: bool = False) -> str:
        """The picture, as SVG text."""
        return picture(self.scene(), dark, scale=_PIXELS)

    def png(self) -> bytes:
        """The picture, as the bytes of a PNG file."""
        return raster.png(self.svg())

    def _page(self) -> figures.Page:
        return figures.Page(repr(self), [figures.Board(self.svg(), "")])

    def __repr__(self) -> str:
        deal = about_the_deal(self.game, self.state, self.seed, self.seat)
        told = [*self._of_positions(), *self._of_wins(), *self._of_rivals(), *self._unmet.values(), *deal]
        return " ".join(filter(None, told))

    def _of_positions(self) -> Iterator[str]:
        positions, traps = text.count(self.positions, "position"), int(self._known.traps.sum())
        how = f" {self._graph.needs}" if self._graph.needs else ""
        trapped = f"{traps:,} {'is a trap' if traps == 1 else 'are traps'}"
        if self.complete:
            yield f"Of {positions}, {self.winnable:,} can reach a win{how} and {trapped}."
            return
        yield f"The map is not complete: it stopped at {positions}."
        yield self._stopped
        yield f"It proves that {self.winnable:,} can reach a win{how} and {trapped}."
        yield f"{self.undecided:,} {'is' if self.undecided == 1 else 'are'} undecided."

    def _of_wins(self) -> Iterator[str]:
        known, length = self._known, int(self._known.to_win[0])
        if not known.winnable[0]:
            if self.shortest:
                yield f"The shortest win takes {text.count(self.shortest, 'move')}, and lies off the map."
            elif known.undecided[0]:
                floor = max(known.exact_to + 1, self._graph.proof.at_least)
                yield f"No win was found, and none is shorter than {text.count(floor, 'move')}."
            else:
                yield "No line of play wins."
            return
        if not length:
            yield "The game is already won."
            return
        moves, wins = text.count(length, "move"), count_shortest(known)
        if self.shortest is None:
            yield f"There is a win in {moves}, which may not be the shortest."
        elif length > known.exact_to:
            yield f"The shortest win takes {moves}, and there may be more than the {wins:,} found."
        else:
            others = "It is the only one." if wins == 1 else f"There are {wins:,} that short."
            yield f"The shortest win takes {moves}. {others}"
        ideas, whole = self._grouped(SLACK)
        which = "The wins" if whole and length + SLACK <= known.exact_to else "The wins that were looked at"
        yield f"{which}, up to {SLACK} moves longer, follow {text.count(len(ideas), 'idea')}."
        if necks := len(known.bottlenecks):
            yield f"On its way, every win passes through {text.count(necks, 'fixed position')}."

    def _of_rivals(self) -> Iterator[str]:
        if has_rivals(self.game):
            yield f"These are seat {self.seat}'s wins, where the other seats may play badly."
            told = {"won": "it wins", "drawn": "the game is a draw", "lost": "it loses"}.get(self.value or "")
            yield f"With best play {told}." if told else ""


def explore(
    game: Game[Any],
    state: Any = None,
    seed: int | None = None,
    max_states: int = MAX_STATES,
    *,
    seat: int = 1,
    using: Wanted = None,
    without: Wanted = None,
    seconds: float | None = None,
) -> Exploration:
    """Map the positions that can be reached from `state`, or from the start with `seed`.

    The map holds at most `max_states` positions. Past that, after `seconds`, or if interrupted, it is not
    `complete`, and says what it proves. `using` and `without` are as for `solve`.

    The map grows outwards from the start, and `search_key` merges no positions in it. If half of `max_states`
    brings no win, it asks the solver for one and maps the positions around it next.

    With `without`, the forbidden moves are left off the map. With `using`, a position is counted once before
    the thing has been used and once after, and a win that has not used it counts as a loss.
    """
    game = snapshot(game)
    check_whole("seat", seat, 1, game.players)
    max_states, seconds = state_limit(max_states), time_limit(seconds)
    state, seed = starting_point(game, state, seed)
    graph = Map(game, state, seat, max_states, Requirement.of(using, without))
    advice = "Set seconds= or a lower max_states= to wait less."
    return Exploration(
        graph, seed, wait_for(graph.everything(), "Exploring", max_states, seconds, advice).note
    )
