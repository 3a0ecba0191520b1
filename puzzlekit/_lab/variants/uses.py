"""Which rules and events some win uses."""

from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple, NoReturn

from puzzlekit._core.contract.game import Game
from puzzlekit._core.contract.parameters import explicit
from puzzlekit._core.contract.telling import kinds_told
from puzzlekit._lab.measuring.damage import kinds_in
from puzzlekit._lab.measuring.table import Setting, measure_each
from puzzlekit._lab.players.runner import Runner
from puzzlekit._lab.results.progress import Progress
from puzzlekit._lab.solver.requirement import Condition, Requirement
from puzzlekit._lab.solver.solve import search
from puzzlekit._lab.steps import finish

from .parts import subclass

_RANDOM_GAMES, _RANDOM_MOVES = 20, 100
_MOST_STATES = 10_000


class Use(NamedTuple):
    """A "rule" or an "event", by name."""

    kind: str
    name: str


class _Called(BaseException):
    """Not an Exception, so that no rule can catch it by the way."""


def _trap(*given: Any, **named: Any) -> NoReturn:
    raise _Called


class _Needs:
    """Whether a move needs a rule. A copy that raises there remembers no answer that could hide the call."""

    def __init__(self, game: Game[Any], rule: str) -> None:
        self._cls, self._params = subclass(type(game), rule, _trap), explicit(game)
        self._copy: Any = None

    def to_start(self, seed: int) -> bool:
        try:
            self._copy = self._cls(**self._params)
            self._copy.start(seed)
        except _Called:
            return True
        return False

    def __call__(self, state: Any, move: str) -> bool:
        try:
            self._copy.outcome(self._copy.apply(state, move))
        except _Called:
            return True
        return False

    def on_the_way(self, game: Game[Any], seed: int, moves: Sequence[str]) -> bool:
        state = game.start(seed)
        if self.to_start(seed):
            return True
        for move in moves:
            if self(state, move):
                return True
            state = game.apply(state, move)
        return False


def unused(
    wins: Sequence[tuple[Game[Any], Sequence[str] | None]], seed: int, limit: int, bar: Progress
) -> dict[Use, bool]:
    """What no win that was found uses, and whether no win can. Each level comes with any known win.

    The events are those that random play meets, and the moves and things that were added to the game.
    """
    game, won = wins[0][0], [(each, moves) for each, moves in wins if moves is not None]
    kinds = {*game.additions.moves}.union(*(_kinds_met(each) for each, _ in wins))
    kinds = kinds.difference(*(kinds_in(each, seed, moves) for each, moves in won))
    rules = [
        rule
        for rule in game.rules()
        if not any(_Needs(each, rule).on_the_way(each, seed, moves) for each, moves in won)
    ]
    found = {}
    for use in (*(Use("rule", rule) for rule in rules), *(Use("event", kind) for kind in sorted(kinds))):
        question = partial(_wins_using, use, seed, min(limit, _MOST_STATES))
        # One level that is not a proof settles all that can be said, and may have taken long.
        statuses = (measure_each([Setting(each)], question, 1, bar)[0] for each, _ in wins)
        status = next((status for status in statuses if status != "unsolvable"), "unsolvable")
        if status is None:
            raise KeyboardInterrupt
        if status != "solved":
            found[use] = status == "unsolvable"
    return found


def _kinds_met(game: Game[Any]) -> set[str]:
    runner = Runner(game, "random", 0, None, _RANDOM_MOVES)
    # Random play keeps coming back, and a move that is listened to runs its rules afresh.
    steps = {step for number in range(_RANDOM_GAMES) for step in runner.steps(number)}
    return set[str]().union(*(kinds_told(game, *step)[1] for step in steps))


def _wins_using(use: Use, seed: int, limit: int, game: Game[Any]) -> str:
    needs: Requirement | None = Requirement.of(use.name, None)
    if use.kind == "rule":
        calls = _Needs(game, use.name)
        needs = None if calls.to_start(seed) else Requirement(using=(Condition(use.name, calls),))
    return finish(search(game, game.start(seed), 1, limit, False, needs)).status
