"""Bots playing whole games. No table library is loaded, so workers and the verdict start fast."""

from __future__ import annotations

from collections.abc import Generator, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

from puzzlekit._core.chance import Stream, mix, settle_seed, stir
from puzzlekit._core.contract.game import Bot, Game
from puzzlekit._core.contract.lineage import overrides
from puzzlekit._core.contract.secrets import hides, refuse_peeking
from puzzlekit._core.contract.telling import kinds_told
from puzzlekit._core.errors import ParameterError, brief
from puzzlekit._core.playing.play import check_state
from puzzlekit._core.text import listed
from puzzlekit._core.whole import check_whole
from puzzlekit._lab.results.outcomes import CUT, STUCK
from puzzlekit._lab.solver.solve import has_rivals, snapshot

from .bots import choose, name_of, random, resolve

MAX_MOVES = 1000
#: Before the name of an added move or thing, the column that counts the moves that used it.
USED = "used_"
_DEALS_COMPARED = 32

#: One bot for every seat, or one for each: in a list, or by seat number.
Bots: TypeAlias = str | Bot | Sequence[str | Bot] | Mapping[int, str | Bot]


class Row(NamedTuple):
    """One game. `outcome` is seat 1's, `score` the total, and `choices` the mean number of legal moves."""

    seed: int
    outcome: str
    score: float
    moves: int
    choices: float
    ending: str
    measures: Mapping[str, float]


class Runner:
    """An endless, numbered series of games. Game `index` depends on the seed and on that number alone.

    From a given `state`, each game begins by redrawing what the first seat to move cannot see.
    """

    def __init__(
        self,
        game: Game[Any],
        bot: Bots = "random",
        seed: int | None = 0,
        state: Any = None,
        max_moves: int = MAX_MOVES,
    ) -> None:
        self.game = snapshot(game)
        self.bots = _seated(self.game, bot)
        self.seed = settle_seed(seed)
        self.state = state
        if state is not None:
            check_state(self.game, state)
        self.max_moves = check_whole("max_moves", max_moves, 1)
        self._prepare()
        if any(player is not random for player in self._players):
            refuse_peeking(self.game, "A bot")

    def _prepare(self) -> None:
        self._added = added(self.game)
        self._prefix = mix(self.seed, "playtest")
        self._players = [resolve(self.game, bot) for bot in self.bots]

    def __getstate__(self) -> dict[str, Any]:
        # A game's own bots may hold on to its tables, which are never pickled.
        return {name: value for name, value in vars(self).items() if not name.startswith("_")}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._prepare()

    def seed_of(self, index: int) -> int:
        """Forty-eight bits, which a spreadsheet and JSON both keep exactly."""
        return stir(self._prefix, index) >> 16

    def opening(self, seed: int) -> Any:
        if self.state is None:
            return self.game.start(seed)
        seat = (self.game.to_move(self.state) or (1,))[0]
        return self.game.redraw(self.state, seat, Stream(seed, "opening"))

    def steps(self, index: int, pausing: bool = True) -> Generator[tuple[Any, str], None, Row]:
        """Play a game, pausing at each position with the move made there. Returns its row."""
        game, players, seed = self.game, self._players, self.seed_of(index)
        legal_moves, apply, alone = game.moves, game.apply, len(players) == 1
        seat, player, rng = 1, players[0], _stream(seed)
        if not alone:
            seat, streams = 0, [_stream(stir(seed, each)) for each in range(len(players))]
        choices, uses = 0, dict.fromkeys(self._added, 0)
        state = self.opening(seed)
        for made in range(self.max_moves):  # noqa: B007
            if alone:
                legal = legal_moves(state)
            else:
                seat, legal = next_to_move(game, state, seat)
                player, rng = players[seat - 1], streams[seat - 1]
            if not legal:
                break
            # The same draw as `choose` makes for the random bot, without listing the moves again.
            move = rng.choice(legal) if player is random else choose(game, state, seat, player, rng)
            if pausing:
                yield state, move
            if uses:
                state, kinds = kinds_told(game, state, move)
                for name in kinds & uses.keys():
                    uses[name] += 1
            else:
                state = apply(state, move)
            choices += len(legal)
        else:
            made = self.max_moves
        row = self._ended(seed, state, made, choices)
        return row._replace(measures={**row.measures, **{USED + n: uses[n] for n in uses}}) if uses else row

    def meets_luck(self) -> bool:
        """Whether two games could differ: by their deal, by what is hidden, or by a bot's own draws."""
        game, seat, rng = self.game, 0, Stream()
        state, *others = (self.opening(self.seed_of(index)) for index in range(_DEALS_COMPARED))
        # By their facts, since a state may carry a seed that nothing reads.
        if any(game.facts(other) != game.facts(state) for other in others):
            return True
        undrawn = rng.getstate()
        for _ in range(self.max_moves):
            seat, legal = next_to_move(game, state, seat)
            if not legal:
                break
            move = choose(game, state, seat, self._players[seat - 1], rng)
            if hides(game, state) or rng.getstate() != undrawn:
                return True
            state = game.apply(state, move)
        return False

    def _ended(self, seed: int, state: Any, made: int, choices: int) -> Row:
        game, alone = self.game, len(self._players) == 1
        if outcome := game.outcome(state):
            ending = game.ending(state)
        elif made == self.max_moves:
            outcome, ending = CUT, f"cut at move {made:,}"
        else:
            outcome, ending = STUCK, "no move, and no outcome"
        measures = game.measures(state) if alone else {**_by_seat(game, state), **game.measures(state)}
        return Row(seed, outcome, game.score(state), made, choices / (made or 1), ending, measures)

    def row(self, index: int) -> Row:
        """Play a game to its end."""
        try:
            # Not `finish`, which would add a tenth to a game of four moves.
            steps = self.steps(index, pausing=False)
            while True:
                next(steps)
        except StopIteration as end:
            return end.value  # type: ignore[no-any-return]
        except Exception as error:
            error.add_note(f"In game {index} (seed {self.seed_of(index)}) of {brief(self.game, 120)}.")
            raise

    @property
    def who(self) -> str:
        """The bots, as the subject of a sentence."""
        names = [name_of(bot) for bot in self.bots]
        if len(set(names)) == 1:
            return f"the {names[0]} bot"
        return f"the bots {listed(names, most=None)}"


def keeps_score(game: Game[Any]) -> bool:
    """Whether the game has a score of its own, in place of a point for a win."""
    return overrides(game, Game, "score")


def added(game: Game[Any]) -> list[str]:
    """The names of the moves and things that were added to it. Each is told as a kind when it is used."""
    return [*game.additions.moves, *game.additions.things] if game.additions else []


def _stream(word: int) -> Stream:
    """A bot's own luck, from a word that is already mixed. Mixing it again would slow a short game."""
    stream = Stream.__new__(Stream)
    stream.gauss_next = None
    stream.setstate((word << 64 | 1,))
    return stream


def next_to_move(game: Game[Any], state: Any, last: int) -> tuple[int, list[str]]:
    """A seat and its legal moves. Where several may move, they take turns, going on from the seat `last`."""
    for seat in sorted(game.to_move(state), key=lambda seat: (seat <= last, seat)):
        if legal := game.moves(state, seat):
            return seat, legal
    return last, []


def _by_seat(game: Game[Any], state: Any) -> dict[str, float]:
    seats = range(1, game.players + 1)
    columns = {f"score_{seat}": game.score(state, seat) for seat in seats}
    if has_rivals(game):
        columns |= {f"won_{seat}": int(game.outcome(state, seat) == "won") for seat in seats}
    return columns


def _seated(game: Game[Any], bot: Bots) -> tuple[str | Bot, ...]:
    seats = range(1, game.players + 1)
    if isinstance(bot, Mapping):
        if set(bot) != set(seats):
            raise ParameterError(
                f"Give a bot for each of the seats {list(seats)}, not for {brief(list(bot))}."
            )
        bots = [bot[seat] for seat in seats]
    elif isinstance(bot, str) or not isinstance(bot, Sequence):
        bots = [bot] * len(seats)
    elif len(bot) == len(seats):
        bots = list(bot)
    else:
        raise ParameterError(
            f"Give one bot, or one for each seat: the game has {len(seats)}, not {len(bot)}."
        )
    return tuple(bots)
