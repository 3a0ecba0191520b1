"""`diverge`: the first move at which two sets of rules part ways."""

from collections.abc import Iterable, Iterator, Sequence
from html import escape
from typing import Any, NamedTuple, TypeAlias

from .._core import text
from .._core.chance import Stream, settle_seed
from .._core.errors import IllegalMove, brief
from .._core.game import Game
from .._core.move_lists import read_moves
from . import figures
from .solve import snapshot, spelt, state_limit

#: Each fact that differs, with its value under either set of rules.
Facts: TypeAlias = dict[str, tuple[Any, Any]]

MAX_STATES = 30_000
#: Moves of random play, tried after the search's limit: some rules only bite late in a game.
_RANDOM_MOVES = 20_000
_LONGEST_RANDOM_PLAY = 400
_LONG_LIST = 6


def differences(game_a: Game[Any], state_a: Any, game_b: Game[Any], state_b: Any) -> Facts:
    """What tells two positions apart: the facts that both games have, the score and the outcome."""
    found: Facts = {}
    if state_a != state_b or type(game_a).facts is not type(game_b).facts:
        found.update(_unequal("", game_a.facts(state_a), game_b.facts(state_b)))
    for name in ("score", "outcome"):
        pair = getattr(game_a, name)(state_a), getattr(game_b, name)(state_b)
        if pair[0] != pair[1]:
            found.setdefault(name, pair)
    return found


def _unequal(name: str, a: Any, b: Any) -> Iterator[tuple[str, tuple[Any, Any]]]:
    if a == b:
        return
    if isinstance(a, dict) and isinstance(b, dict) and (a.keys() == b.keys() or (not name and a.keys() & b)):
        for key in (key for key in a if key in b):
            yield from _unequal(f"{name}.{key}" if name else key, a[key], b[key])
    elif _are_records(a) and _are_records(b) and len(a) == len(b):
        for index, pair in enumerate(zip(a, b, strict=True)):
            yield from _unequal(f"{name}[{index}]", *pair)
    else:
        yield name or "facts", (a, b)


def _are_records(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(item, dict) for item in value)


def shown(pair: tuple[Any, Any]) -> tuple[str, str]:
    """Two values of a fact as short text. Of long lists, only the items that the other lacks."""
    a, b = pair
    if isinstance(a, list) and isinstance(b, list) and max(len(a), len(b)) > _LONG_LIST:
        in_a, in_b = set(map(repr, a)), set(map(repr, b))
        if in_a != in_b and in_a & in_b:
            return _surplus(a, in_b), _surplus(b, in_a)
    return _words(a), _words(b)


def _surplus(items: list[Any], others: set[str]) -> str:
    own = [item for item in items if repr(item) not in others]
    return text.count(len(items), "item") + (f", with {_words(own)}" if own else "")


def _words(value: Any) -> str:
    if isinstance(value, list):
        nested = any(isinstance(item, list) for item in value)
        words = ("; " if nested else " ").join(map(_words, value[:40])) or "none"
    else:
        words = "none" if value is None else str(value)
    return words if len(words) <= 120 else words[:119] + "…"


class _Step(NamedTuple):
    """Where a move leads under both sets of rules. A state is None where the move is refused."""

    states: tuple[Any, Any]
    facts: Facts


class Divergence:
    """Where two sets of rules first part ways.

    `index` is the number of that move, from 0, or None if no difference was found; `move` is the move, and
    `moves` the play up to and including it. If the openings already differ, `index` is 0 and `move` is None.
    `state_a` and `state_b` are the positions that it leads to (None where it is refused), and `facts` maps
    each fact that differs to its two values. `game_a`, `game_b` and `seed` record the question.
    """

    def __init__(self, pair: "_Pair", moves: Sequence[str], step: _Step, remark: str = "") -> None:
        self.game_a, self.game_b = pair.games
        self.seed = pair.seed
        self.moves = list(moves)
        self.index = max(len(moves) - 1, 0) if step.facts else None
        self.move = moves[-1] if moves and step.facts else None
        self.state_a, self.state_b = step.states
        self.facts = step.facts
        self._opening = pair.opening
        self._remark = remark

    def __repr__(self) -> str:
        if self.index is None:
            return self._remark
        where = (
            f"Move {self.index + 1} ({self.move}) goes differently" if self.move else "The openings differ"
        )
        told = [f"{name} ({' → '.join(shown(pair))})" for name, pair in self.facts.items()]
        more = f", and {len(told) - 3} more" if len(told) > 3 else ""
        return f"{where} in {', '.join(told[:3])}{more}. {self._remark}".strip()

    def _repr_html_(self) -> str:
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
        cells = [
            "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in row)
            for row, tag in zip(rows, ["th", *["td"] * len(self.facts)], strict=True)
        ]
        table = f"<table><tr>{'</tr><tr>'.join(cells)}</tr></table>" if self.facts else ""
        return figures.page(repr(self), boards, table)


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

    def follow(self, moves: str | Iterable[str]) -> Divergence:
        step, played = _Step(self.opening, {}), []
        listed = isinstance(moves, Iterable) and not isinstance(moves, str | bytes)
        for typed in moves if listed else self.read(self.opening, moves):
            try:
                played += self.read(step.states, [typed])
            except IllegalMove as refusal:
                number = f"Move {len(played) + 1}, {brief(typed)},"
                raise IllegalMove(f"{number} is refused by both games. {refusal}") from None
            step = self.step(step.states, played[-1])
            if step.facts:
                return Divergence(self, played, step)
        return Divergence(self, played, step, f"No difference in {text.count(len(played), 'move')}.")

    def search(self, limit: int) -> Divergence:
        # Whole states, not search keys: those may drop the score, which is one of the things compared.
        trails: dict[tuple[Any, Any], Any] = {self.opening: None}
        queue = [self.opening]
        for states in queue:
            for move in self.moves(states):
                step = self.step(states, move)
                if step.facts:
                    line = [*_unwound(trails[states]), move]
                    remark = f"The shortest play that tells them apart is {spelt(line)}."
                    return Divergence(self, line, step, remark)
                if step.states not in trails:
                    if len(queue) >= limit:
                        return self.wander(len(_unwound(trails[states])))
                    trails[step.states] = (trails[states], move)
                    queue.append(step.states)
        remark = f"No play tells them apart: all {text.count(len(queue), 'position')} agree."
        return Divergence(self, [], _Step(self.opening, {}), remark)

    def wander(self, agreed: int) -> Divergence:
        rng, step = Stream(self.seed, "diverge"), _Step(self.opening, {})
        line: list[str] = []
        proved = f"They agree on every play of up to {text.count(agreed, 'move')}"
        for _ in range(_RANDOM_MOVES):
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


def _unwound(trail: Any) -> list[str]:
    moves = []
    while trail:
        trail, move = trail
        moves.append(move)
    return moves[::-1]


def diverge(
    game_a: Game[Any],
    game_b: Game[Any],
    moves: str | Iterable[str] | None = None,
    seed: int | None = None,
    max_states: int = MAX_STATES,
) -> Divergence:
    """The first of `moves` that goes differently in two games, which both start from `seed`.

    With no moves, it searches up to `max_states` positions for the shortest play that tells them apart.
    """
    max_states = state_limit(max_states)
    pair = _Pair(game_a, game_b, seed)
    if (opening := pair.compared(pair.opening)).facts:
        return Divergence(pair, [], opening)
    return pair.search(max_states) if moves is None else pair.follow(moves)
