"""A game being played: rules, a history, and the positions that the one gives the other."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from puzzlekit._core.chance import settle_seed
from puzzlekit._core.contract.game import Game
from puzzlekit._core.contract.parameters import tagged
from puzzlekit._core.contract.surroundings import surroundings_of
from puzzlekit._core.errors import IllegalMove, ParameterError, brief
from puzzlekit._core.frozen import fields

from .history import History
from .journal import UNKNOWN, Hand

#: Given the rules and position that are about to be taken up; it refuses them by raising.
Probe = Callable[[Game[Any], Any], None]


class Stop(NamedTuple):
    """The first move of a line that the rules refuse, counting from 0."""

    at: int
    move: str
    reason: str

    def __str__(self) -> str:
        return f"Move {self.at + 1} ({self.move}) cannot be played under these rules. {self.reason}"


def as_game(given: object, example: str) -> Game[Any]:
    """A game, or one with the defaults of its class."""
    game = given() if isinstance(given, type) and issubclass(given, Game) else given
    if not isinstance(game, Game):
        raise TypeError(f"Expected a game such as {example}, not {brief(game)}.")
    return game


def check_state(game: Game[Any], state: Any) -> None:
    """Fields are compared, not classes: running a cell again makes a new class for the same states."""
    if isinstance(state, dict) and not isinstance(state, Hashable):
        raise ParameterError("state is a dict. To make a position from facts, pass game.position(**facts).")
    if not fields(game.start(0)).keys() <= fields(state).keys():
        raise ParameterError(
            f"{brief(state)} is not a position of {type(game).__name__}. "
            "Pass one from its start, apply or position, or bench.state."
        )


def opening(game: Game[Any], seed: int, setup: dict[str, Any] | None = None) -> Any:
    return game.start(seed) if setup is None else game.position(**{"seed": seed, **setup})


def replay(game: Game[Any], state: Any, moves: Iterable[str]) -> tuple[list[Any], Stop | None]:
    """Every position from `state` on, as far as the moves are legal."""
    states = [state]
    for index, move in enumerate(moves):
        try:
            states.append(game.apply(states[-1], move))
        except IllegalMove as refusal:
            return states, Stop(index, move, str(refusal))
    return states, None


class Play:
    """Each method either does all of its work or, if a rule raises, none of it.

    `game` is a snapshot that nothing else changes. `states[n]` follows n moves of the history's line, and
    `stop` says why there are no more. `shelf` holds the histories of other levels and seeds.
    """

    def __init__(self, game: Game[Any], history: History, shelf: Sequence[History] = ()) -> None:
        self.shelf = list(shelf)
        self.history = history
        self._open(game.replace(), history)

    @classmethod
    def begin(cls, game: Game[Any], seed: int | None = None, state: Any = None) -> "Play":
        if state is not None:
            check_state(game, state)
        seed = settle_seed(getattr(state, "seed", None) if seed is None else seed)
        setup = None if state is None or state == game.start(seed) else game.setup(state)
        play = cls(game, History(seed, tagged(game, "level"), setup))
        if state is not None:
            play.states[0] = state
        return play

    def _open(
        self, game: Game[Any], history: History, line: list[int] | None = None, probe: Probe | None = None
    ) -> None:
        line = history.line if line is None else line
        states, stop = replay(game, opening(game, history.seed, history.setup), history.spelt(line))
        if probe:
            probe(game, states[min(history.cursor, len(states) - 1)])
        self.game, self.states, self.stop = game, states, stop
        self._surroundings = surroundings_of(type(game))
        history.line, history.level, history.level_id = line, tagged(game, "level"), _level_id(game)
        if history is not self.history:
            self.shelf = [kept for kept in self.shelf if kept is not history]
            if self.history.moves or self.history.setup is not None:
                self.shelf.append(self.history)
            self.history = history

    def is_outdated(self) -> bool:
        """Whether the class, or a variable that its rules read, has changed since the line was replayed."""
        return surroundings_of(type(self.game)) is not self._surroundings

    @property
    def at(self) -> int:
        """How many moves have led to the position on the board."""
        return min(self.history.cursor, len(self.states) - 1)

    @property
    def state(self) -> Any:
        return self.states[self.at]

    @property
    def moves(self) -> list[str]:
        return self.history.spelt(self.history.line[: self.at])

    def spelt(self, index: int) -> str:
        """The line's move number `index`, from 0."""
        return self.history.moves[self.history.line[index]]

    def ui(self, seat: int) -> dict[str, Any]:
        return self.history.ui.setdefault(seat, {})

    def move(self, move: str, after: Any = None, by: Hand = UNKNOWN) -> None:
        """`after` is the position that the move leads to, if that has been worked out."""
        at, history = self.at, self.history
        after = self.game.apply(self.states[at], move) if after is None else after
        known = at + 1 < len(self.states) and self.spelt(at) == move and self.states[at + 1] == after
        history.record(at, move, by)
        if not known:
            self.states[at + 1 :], self.stop = [after], None

    @contextmanager
    def all_or_nothing(self) -> Iterator[None]:
        """If the block is left by any exception, an interrupt included, its moves were never played."""
        history, at = self.history, self.at
        sizes = len(history.moves), len(history.journal)
        # Moves change nothing before the position on the board, and copying that would slow a long play.
        before = history.line[at:], history.cursor, self.states[at:], self.stop
        try:
            yield
        except BaseException:
            history.line[at:], history.cursor, self.states[at:], self.stop = before
            history.cut_back(*sizes)
            raise

    def go(self, index: int) -> None:
        """Stand after `index` moves of the line, or as near as the rules allow."""
        line = self.history.line
        index = max(0, min(index, len(line)))
        done = len(self.states) - 1
        if index > done and not self.stop:
            more, stop = replay(self.game, self.states[-1], self.history.spelt(line[done:index]))
            self.states += more[1:]
            self.stop = stop and stop._replace(at=stop.at + done)
        self.history.cursor = index

    def follow(self, node: int) -> None:
        """Stand at the end of another line of the tree."""
        self._open(self.game, self.history, self.history.path(node))
        self.history.cursor = len(self.history.line)

    def history_for(self, game: Game[Any], seed: int | None = None) -> History:
        """The history that goes with a game's level and a seed: this one, a shelved one, or a new one."""
        seed, level = self.history.seed if seed is None else settle_seed(seed), tagged(game, "level")
        known = (kept for kept in (self.history, *reversed(self.shelf)) if kept.seed == seed)
        return next((kept for kept in known if kept.is_at(level, _level_id(game))), None) or History(
            seed, level
        )

    def change(self, game: Game[Any], history: History | None = None, probe: Probe | None = None) -> None:
        """Replay under other rules. A change of display options alone replays nothing."""
        game = game.replace()
        history = history or self.history_for(game)
        if history is self.history and same_rules(game, self.game) and not self.is_outdated():
            self.game = game
        else:
            self._open(game, history, probe=probe)


def _level_id(game: Game[Any]) -> str:
    return getattr(game, "level_id", "") if game.has_trait("level_pack") else ""


def same_rules(a: Game[Any], b: Game[Any]) -> bool:
    return a is b or (type(a) is type(b) and tagged(a, "display", False) == tagged(b, "display", False))
