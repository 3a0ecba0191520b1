"""`diverge`: the first move at which two sets of rules part ways."""

from collections.abc import Iterable, Sequence
from operator import length_hint
from typing import Any, NamedTuple

from puzzlekit._core import text
from puzzlekit._core.chance import Stream, settle_seed
from puzzlekit._core.contract.game import Game
from puzzlekit._core.errors import IllegalMove, brief
from puzzlekit._core.facts import Facts, differences, shown
from puzzlekit._core.playing.move_lists import read_moves
from puzzlekit._lab.levels import coverage, numbered, pairs
from puzzlekit._lab.results import figures
from puzzlekit._lab.results.progress import Progress
from puzzlekit._lab.steps import Work

from .searches import breadth_first
from .solve import snapshot, spelt, state_limit

MAX_STATES = 30_000
#: Moves of random play, tried after the search's limit: some rules only bite late in a game.
_RANDOM_MOVES = 20_000
_LONGEST_RANDOM_PLAY = 400
_APART = object(), object()


class _Step(NamedTuple):
    """Where a move leads under both sets of rules. A state is None where the move is refused."""

    states: tuple[Any, Any]
    facts: Facts


class Divergence(figures.Illustrated):
    """Where two sets of rules first part ways.

    `index` is the number of that move, from 0, or None if no difference was found; `move` is the move, and
    `moves` the play up to and including it. If the openings already differ, `index` is 0 and `move` is None.
    `state_a` and `state_b` are the positions that it leads to (None where it is refused), and `facts` maps
    each fact that differs to its two values. `game_a`, `game_b` and `seed` record the question.
    `level` is the level of the difference, where the whole pack was searched.
    `interrupted` says that the search was stopped before it found a difference.
    """

    def __init__(self, pair: "_Pair", moves: Sequence[str], step: _Step, remark: str = "") -> None:
        self.game_a, self.game_b = pair.games
        self.seed = pair.seed
        self.moves = list(moves)
        self.index = max(len(moves) - 1, 0) if step.facts else None
        self.move = moves[-1] if moves and step.facts else None
        self.state_a, self.state_b = step.states
        self.facts = step.facts
        self.interrupted = False
        self.level: Any = None
        #: How many positions agree, if that is all of them.
        self.agreeing = 0
        self._opening = pair.opening
        self.remark = remark

    def __repr__(self) -> str:
        if self.index is None:
            return self.remark
        where = (
            f"Move {self.index + 1} ({self.move}) goes differently" if self.move else "The openings differ"
        )
        if self.level is not None:
            where = f"On level {self.level}, {where[0].lower()}{where[1:]}"
        told = [f"{name} ({' → '.join(shown(pair))})" for name, pair in self.facts.items()]
        more = f", and {len(told) - 3} more" if len(told) > 3 else ""
        return f"{where} in {', '.join(told[:3])}{more}. {self.remark}".strip()

    def _page(self) -> figures.Page:
        games, states = (self.game_a, self.game_b), (self.state_a, self.state_b)
        names = _labels(*games)
        boards = []
        for game, state, opening, name in zip(games, states, self._opening, names, strict=True):
            if state is None:
                state, name = opening, f"{name}: refuses the move"
                for move in self.moves[:-1]:
                    state = game.apply(state, move)
            boards.append(figures.board(game.replace(reveal=True).scene(state), name, 260, figures=True))
        rows = [("", *names), *((name, *shown(pair)) for name, pair in self.facts.items())]
        return figures.Page(repr(self), boards, table=rows if self.facts else ())


def _labels(a: Game[Any], b: Game[Any]) -> tuple[str, str]:
    def label(letter: str, game: Game[Any], other: Game[Any]) -> str:
        theirs = other.params
        own = [f"{n}={brief(v, 20)}" for n, v in game.params.items() if n in theirs and theirs[n] != v]
        return f"{letter}: {type(game).__name__}" + (f"({', '.join(own[:3])})" if own else "")

    return label("a", a, b), label("b", b, a)


class _Pair:
    """Two games, played in step from the same seed."""

    def __init__(self, game_a: object, game_b: object, seed: int | None) -> None:
        self.games = a, b = snapshot(game_a), snapshot(game_b)
        self.seed = settle_seed(seed)
        self.opening = a.start(self.seed), b.start(self.seed)
        #: What has been shown so far, for an interrupt to keep.
        self.known = "The openings agree."

    def compared(self, states: tuple[Any, Any]) -> _Step:
        return _Step(states, differences(self.games[0], states[0], self.games[1], states[1]))

    def step(self, states: tuple[Any, Any], move: str) -> _Step:
        after, verdicts = [], []
        for game, state in zip(self.games, states, strict=True):
            try:
                after.append(game.apply(state, move))
                verdicts.append("legal")
            except IllegalMove as refusal:
                after.append(None)
                verdicts.append(f"refused: {str(refusal).removesuffix('.')}")
                if len(verdicts) == 2 and verdicts[0] != "legal":
                    raise
        if verdicts[0] == verdicts[1]:
            return self.compared((after[0], after[1]))
        return _Step((after[0], after[1]), {"the move": (verdicts[0], verdicts[1])})

    def moves(self, states: tuple[Any, Any]) -> list[str]:
        return list(dict.fromkeys([*self.games[0].moves(states[0]), *self.games[1].moves(states[1])]))

    def read(self, states: tuple[Any, Any], typed: Any) -> list[str]:
        """Typed moves as either game reads them, since they need only be legal in one."""
        try:
            return read_moves(self.games[0], states[0], typed)
        except IllegalMove as refusal:
            try:
                return read_moves(self.games[1], states[1], typed)
            except IllegalMove:
                raise refusal from None

    def follow(self, moves: str | Iterable[str], bar: Progress) -> Divergence:
        step, played = _Step(self.opening, {}), []
        listed = isinstance(moves, Iterable) and not isinstance(moves, str | bytes)
        line = moves if listed else self.read(self.opening, moves)
        self.known = "No difference in 0 moves."
        for typed in line:
            bar.total = max(length_hint(line), bar.n + 1)
            try:
                played += self.read(step.states, [typed])
            except IllegalMove as refusal:
                number = f"Move {len(played) + 1}, {brief(typed)},"
                raise IllegalMove(f"{number} is refused by both games. {refusal}") from None
            step = self.step(step.states, played[-1])
            if step.facts:
                return Divergence(self, played, step)
            self.known = f"No difference in {text.count(len(played), 'move')}."
            bar.update()
        return Divergence(self, played, step, self.known)

    def search(self, limit: int, bar: Progress) -> Divergence:
        both = _InStep.of(self)
        for found in (work := Work(breadth_first(both, self.opening, 1, limit, False))):
            self.known = f"{_agreement(found.at_least - 1)}."
            bar.update(found.states - bar.n)
        found, step = work.latest, _Step(self.opening, {})
        if found.status == "unknown":
            return self.wander(found.at_least - 1, bar)
        for move in found.moves:
            step = self.step(step.states, move)
        if found.moves:
            remark = f"The shortest play that tells them apart is {spelt(found.moves)}."
        else:
            remark = f"No play tells them apart: all {text.count(found.states, 'position')} agree."
        result = Divergence(self, found.moves, step, remark)
        result.agreeing = 0 if found.moves else found.states
        return result

    def wander(self, agreed: int, bar: Progress) -> Divergence:
        rng, step = Stream(self.seed, "diverge"), _Step(self.opening, {})
        line: list[str] = []
        proved = _agreement(agreed)
        for _ in range(_RANDOM_MOVES):
            bar.update()
            moves = self.moves(step.states)
            if not moves or len(line) >= _LONGEST_RANDOM_PLAY:
                step, line = _Step(self.opening, {}), []
                continue
            line.append(rng.choice(moves))
            step = self.step(step.states, line[-1])
            if step.facts:
                remark = (
                    f"{proved}. Random play found this one, which may not be the shortest: {spelt(line)}."
                )
                return Divergence(self, line, step, remark)
        remark = f"No difference was found, but the search hit its limit. {proved}, and in some random play."
        return Divergence(self, [], _Step(self.opening, {}), remark)


class _InStep(Game[tuple[Any, Any]]):
    """A pair as one game, which is won by telling the two apart.

    It has no search key, since the games' own may drop the score, which is one of the things compared.
    """

    _pair: _Pair

    @classmethod
    def of(cls, pair: _Pair) -> "_InStep":
        both = cls()
        both._pair = pair
        return both

    def moves(self, state: tuple[Any, Any], seat: int | None = None) -> list[str]:
        return self._pair.moves(state)

    def apply(self, state: tuple[Any, Any], move: str) -> tuple[Any, Any]:
        step = self._pair.step(state, move)
        return _APART if step.facts else step.states

    def outcome(self, state: tuple[Any, Any], seat: int | None = None) -> str | None:
        return "won" if state is _APART else None


def _agreement(moves: int) -> str:
    return f"They agree on every play of up to {text.count(moves, 'move')}"


def diverge(
    game_a: Game[Any],
    game_b: Game[Any],
    moves: str | Iterable[str] | None = None,
    seed: int | None = None,
    max_states: int = MAX_STATES,
) -> Divergence:
    """The first of `moves` that goes differently in two games, which both start from `seed`.

    With no moves, it searches up to `max_states` positions for the shortest play that tells them apart. It
    does so on each level in turn until it finds one, unless either game names its level.
    """
    max_states, seed = state_limit(max_states), settle_seed(seed)
    a, b = snapshot(game_a), snapshot(game_b)
    levels = pairs(a, b) if moves is None else []
    if len(levels) < 2:
        found = _on_one_level(_Pair(a, b, seed), moves, max_states)
        if found.index is None and levels and (covered := coverage(b, [None])):
            found.remark += f" This covers {covered}."
        return found
    agreeing: dict[Any, int] = {}
    for level, *settings in levels:
        found = _on_one_level(_Pair(settings[0].build(), settings[1].build(), seed), None, max_states)
        if found.index is not None or found.interrupted:
            found.level = level
            found.remark += f" That was on level {level}." if found.interrupted else ""
            if agreeing:
                found.remark = (
                    f"{found.remark} No difference was found on {numbered(list(agreeing))}.".strip()
                )
            return found
        agreeing[level] = found.agreeing
    covered = coverage(b, list(agreeing))
    if unproved := [level for level, positions in agreeing.items() if not positions]:
        found.remark = (
            f"No difference was found on {covered}, but the search hit its limit on {numbered(unproved)}."
        )
    else:
        positions = text.count(sum(agreeing.values()), "position")
        found.remark = f"No play tells them apart: on {covered}, all {positions} agree."
    return found


def _on_one_level(pair: _Pair, moves: str | Iterable[str] | None, max_states: int) -> Divergence:
    if (opening := pair.compared(pair.opening)).facts:
        return Divergence(pair, [], opening)
    try:
        with Progress("Looking for a difference", max_states + _RANDOM_MOVES, "position") as bar:
            return pair.search(max_states, bar) if moves is None else pair.follow(moves, bar)
    except KeyboardInterrupt:
        so_far = Divergence(pair, [], opening, f"Interrupted. {pair.known}")
        so_far.interrupted = True
        return so_far
