"""The one graph of positions. Every search and every map is this graph, grown in an order of its own.

Only here is it decided whether two positions are the same, how one has ended, and when there are too many.
"""

import gc
from array import array
from collections.abc import Generator, Hashable, Iterable, Iterator, Mapping, Sequence
from time import perf_counter
from typing import Any, ClassVar, NamedTuple, TypeAlias

from puzzlekit._core.contract.game import Game
from puzzlekit._core.contract.shortcuts import Shortcuts, for_proofs
from puzzlekit._core.contract.tables import unchanging

from .memory import Memory
from .soundness import Audit, Unsound

#: What is known of a position: its moves have not been followed, they have, or play ends there.
OPEN, MAPPED, WON, DRAWN, LOST, FINISHED = range(6)
#: A position that the search would not admit, so that nothing is known of what lies beyond it.
PRUNED = 6
_KINDS = {None: OPEN, "won": WON, "drawn": DRAWN, "lost": LOST, "finished": FINISHED}
_SLICE_SECONDS = 0.003
#: How often the first moves are made again before it is said that there is no win.
_LAST_DOUBTS = 8


class Finding(NamedTuple):
    """What a search knows so far. No win is shorter than `at_least`."""

    status: str = "unknown"
    states: int = 0
    at_least: int = 0
    moves: tuple[str, ...] = ()
    wins: int | None = None
    note: str = ""
    #: A win that is known, though not proved shortest.
    known_win: tuple[str, ...] = ()
    #: With best play: "won", "drawn" or "lost". None if that is not known.
    value: str | None = None
    #: Where rivals can force a loss, a line on which they do.
    loss: tuple[str, ...] = ()
    #: Each word of `using` or `without` that no move matched, with a sentence that says so.
    unmet: Mapping[str, str] = {}
    #: From a count with no rivals: how many different won positions the wins that were counted end in.
    endings: int | None = None
    #: Whether the order of the moves does not matter, so that `endings` counts the solutions and `wins` not.
    reordered: bool = False
    #: Whether seats move at once, and the result turns on which of them guesses the other's move.
    guesswork: bool = False

    @property
    def solutions(self) -> int | None:
        """How many shortest wins a designer would say that there are."""
        return self.endings if self.reordered else self.wins

    @property
    def at_most(self) -> int | None:
        return len(self.known_win) or None


Search: TypeAlias = Generator[Finding, None, Finding]
#: Each move of a position, with the state that it leads to.
Children: TypeAlias = Sequence[tuple[str, Any]]


class Graph:
    """Positions by number, in the order that they were met, with 0 for the start.

    Unless it is `whole`, a finished position gets no number: a move that ends play leads to `~kind`.
    """

    #: Whether it keeps every position with its state. If not, it keeps only what a proof needs.
    whole: ClassVar[bool] = False
    #: Whether `admits` and `link` are called. A plain search is a third quicker without them.
    linked: ClassVar[bool] = False

    def __init__(
        self, game: Game[Any], start: Any, seat: int, limit: int, tools: Shortcuts | None = None
    ) -> None:
        self.game, self.start, self.seat, self.limit = game, start, seat, limit
        self.tools = tools or for_proofs(game)
        self.numbers: dict[Hashable, int] = {self.tools.key(start): 0}
        self.states, self.parents = [start], array("i", [0])
        self.kinds = bytearray([_KINDS[game.outcome(start, seat)]])
        #: For each kind of ending that has been met, the first position with a move to it.
        self.endings: dict[int, int] = {}
        #: No win is shorter than this. It is for the search to say.
        self.at_least = 0
        self._memory, self._audit = Memory(), Audit(game, start)
        #: Positions from this number on are due to be examined. It grows, so that few of them are.
        self._examine_from = 0
        #: When this slice of time ends. It runs on from one `expand` to the next, since each may be brief.
        self._due = perf_counter() + _SLICE_SECONDS

    def admits(self, state: Any) -> bool:
        """Whether a new, unfinished position is worth keeping."""
        return True

    def link(self, source: int, children: Children, targets: list[int]) -> None:
        """Called once a position's moves are followed. At the limit, only the first few have targets."""

    def progress(self) -> Finding:
        return Finding("unknown", len(self.kinds), self.at_least, note=self._memory.note)

    def expand(self, order: Iterable[int], until_won: bool = False) -> Generator[Finding, None, bool]:
        """Follow the moves of these positions, pausing now and then. False if a limit came first.

        The next position is asked for only once the last is done, so `order` may depend on what was found.
        """
        waiting = iter(order)
        while True:
            if perf_counter() > self._due:
                if self._memory.is_short():
                    return False
                self._due = perf_counter() + _SLICE_SECONDS
            # The collector would walk every position again and again, and take a quarter of the time.
            collecting = gc.isenabled()
            gc.disable()
            try:
                searched, before = list[Any](), self._audit.luck()
                with unchanging():
                    fits = self._slice(waiting, until_won, searched)
                if self._audit.luck() != before:
                    self._audit.explain_luck(searched)
                if fits is not None:
                    return fits
            finally:
                if collecting:
                    gc.enable()
                    # Sweeping up just this slice's leavings keeps a full collection from falling due.
                    gc.collect(0)
            yield self.progress()

    def _slice(self, order: Iterator[int], until_won: bool, searched: list[Any]) -> bool | None:
        """A few milliseconds of `expand`, whose states go to `searched`. None if there is more to do."""
        numbers, states, parents, kinds = self.numbers, self.states, self.parents, self.kinds
        successors, key_of, outcome = self.tools.successors, self.tools.search_key, self.game.outcome
        seat, whole, linked, link = self.seat, self.whole, self.linked, self.link
        due = self._due
        for source in order:
            searched.append(state := states[source])
            if source >= self._examine_from:
                self._audit.examine(state)
                self._examine_from = 0 if self._audit.always else 4 * source + 1
            children: Any = successors(state)
            if linked:
                children = list(children)
                targets: list[int] = []
            for _, child in children:
                key = child if key_of is None else key_of(child)
                if (target := numbers.get(key)) is None:
                    kind = _KINDS[outcome(child, seat)]
                    if linked and kind == OPEN and not self.admits(child):
                        kind = PRUNED
                    if kind != OPEN:
                        self.endings.setdefault(kind, source)
                        if kind == WON and until_won:
                            return True
                    if kind != OPEN and not whole:
                        target = ~kind
                    elif (target := len(kinds)) >= self.limit:
                        if linked:
                            link(source, children, targets)
                        return False
                    else:
                        # With no links nobody asks for the number, which would be a third of the memory.
                        numbers[key] = target if linked else 0
                        states.append(child)
                        parents.append(source)
                        kinds.append(kind)
                if linked:
                    targets.append(target)
            if linked:
                link(source, children, targets)
            kinds[source] = MAPPED
            if not whole:
                states[source] = None
            if perf_counter() > due:
                return None
        return True

    def number(self, state: Any) -> int | None:
        """Where a move to this state leads, in a graph that is `linked`. None if it has not been met."""
        kind = _KINDS[self.game.outcome(state, self.seat)]
        return self.numbers.get(self.tools.key(state)) if kind == OPEN or self.whole else ~kind

    def solved(self, wins: int | None = None) -> Finding:
        """The first win that was met. Finding its moves again is cheaper than keeping them all."""
        game, keys, path = self.game, list(self.numbers), [self.endings[WON]]
        while path[-1]:
            path.append(self.parents[path[-1]])
        state, moves = self.start, []
        for wanted in (*reversed(path[:-1]), None):
            for move, state in self.tools.successors(state):  # noqa: B020
                ended = game.outcome(state, self.seat)
                if ended == "won" if wanted is None else not ended and self.tools.key(state) == keys[wanted]:
                    moves.append(move)
                    break
            else:
                raise unsound(game)
        check_win(game, self.start, self.seat, moves)
        return Finding("solved", len(self.kinds), len(moves), tuple(moves), wins)

    def unsolvable(self, wins: int | None = None) -> Finding:
        """A draw may lie beyond a position that was pruned for having no win."""
        self._audit.examine(self.start, _LAST_DOUBTS)
        value = "drawn" if DRAWN in self.endings else None if PRUNED in self.endings else "lost"
        return Finding("unsolvable", len(self.kinds), wins=wins, value=value)


def check_win(game: Game[Any], state: Any, seat: int, moves: Iterable[str]) -> None:
    """Replay a win by the rules alone, with no shortcut."""
    for move in moves:
        if move not in game.moves(state):
            raise unsound(game)
        state = game.apply(state, move)
    if game.outcome(state, seat) != "won":
        raise unsound(game)


def unsound(game: Game[Any]) -> Unsound:
    return Unsound(
        f"The win that was found does not replay. Either a shortcut of {type(game).__name__} (search_key or "
        "successors) is wrong, or a rule depends on more than the state and the parameters. "
        "pk.check(game) can tell."
    )
