"""What the rules say, asked once and kept.

A giant's choice depends on the other giants only through the squares that they block. So its moves are
ranked once for each square of the player's, and those that somebody blocks are passed over.
"""

import inspect
from collections import deque
from collections.abc import Iterator
from functools import partial
from operator import itemgetter
from typing import Any, NamedTuple, TypeAlias, cast

from puzzlekit.kit import Memo, blame, brief, overrides, table

from .parameters import EFFECTS, Parameters
from .state import LINES, STEPS, Effect, Giant, Giants, Square, square_named

STOCK_EFFECTS = (*EFFECTS, "pounce")

#: Squares that must all be empty.
Way: TypeAlias = tuple[Square, ...]
#: An effect's name, and the effect as a function of the giants and the player's square.
Stage: TypeAlias = tuple[str, Effect]


class Option(NamedTuple):
    """A move, weighed as one that attacks the player or as one that does not."""

    weight: Any
    moved: Giant
    way: Way
    attacks: bool
    sights: tuple[Way, ...]


class Tables:
    """Each table is filled by calling the rules, as play reaches it."""

    def __init__(self, rules: Any) -> None:
        self._rules = rules
        self.stages = {step: tuple(self._stage(e, step) for e in rules.effects(step)) for step in STEPS}
        self.escape = tuple(self._stage(effect, None) for effect in rules.while_escaping())
        self.steps: Memo[Square, list[tuple[str, Square]]] = Memo(self._steps)
        self.sights: Memo[Giant, dict[Square, tuple[Way, ...]]] = Memo(self._sights)
        self.walks: Memo[Giant, list[tuple[Giant, Way]]] = Memo(self._walks)
        self.options: Memo[Giant, Memo[Square, list[Option]]] = Memo(
            lambda giant: Memo(partial(self._options, giant))
        )
        self.precedence: Memo[Square, Memo[Giant, Any]] = Memo(
            lambda player: Memo(lambda giant: rules.precedence(giant, player))
        )

    def _steps(self, player: Square) -> list[tuple[str, Square]]:
        """Each step that ends on the floor, and where."""
        ends = ((step, self._rules.destination(player, step)) for step in STEPS)
        return [(step, square_named(end)) for step, end in ends if end in self._rules.floor]

    def _stage(self, effect: Effect, step: str | None) -> Stage:
        rules = self._rules
        if not callable(effect):
            told = f"An effect is a method such as self.turn, not {brief(effect)}."
            blame(rules.effects if step else rules.while_escaping, ValueError(told))
        name = name_of(rules, effect)
        given: Effect = effect
        if "step" in inspect.signature(effect).parameters:
            given = partial(effect, step=step)
        elif name == "push":
            given = partial(_with_step, effect, step)
        # The stock effects cannot break the room, so they are spared the check.
        stock = next(base for base in type(rules).__mro__ if Parameters in base.__bases__)
        sound = getattr(effect, "__func__", effect) is vars(stock).get(name) and not overrides(
            rules, stock, "act", "slide"
        )
        return name, given if sound else cast(Effect, _Checked(rules, name, effect, given))

    def _routes(self, giant: Giant) -> Iterator[Way]:
        """Each run of squares that the giant could go along in an empty room, in the order of ties."""
        strides = set(self._rules.strides(giant))
        for direction in self._rules.directions(giant):
            route: Way = ()
            square = giant.square.step(direction)
            while square in self._rules.floor and square not in (giant.square, None):
                assert square
                route += (square,)
                if len(route) in strides:
                    yield route
                square = square.step(direction)

    def _sights(self, giant: Giant) -> dict[Square, tuple[Way, ...]]:
        """For each square that the giant could attack, the ways there."""
        sights: dict[Square, tuple[Way, ...]] = {}
        for *between, square in self._routes(giant):
            if self._rules.may_capture(giant, square):
                sights[square] = (*sights.get(square, ()), tuple(between))
        return sights

    def _walks(self, giant: Giant) -> list[tuple[Giant, Way]]:
        rules = self._rules
        walks = [(giant.at(way[-1]), way) for way in self._routes(giant) if rules.may_stand(giant, way[-1])]
        return [*walks, (giant, ())] if rules.may_stay else walks

    def _options(self, giant: Giant, player: Square) -> list[Option]:
        options = []
        for moved, way in self.walks[giant]:
            if player in way:
                continue
            sights = self.sights[moved].get(player, ())
            if sights:
                # The square that it leaves no longer blocks its view.
                sights = tuple(tuple(s for s in sight if s is not giant.square) for sight in sights)
            for attacks in (True, False) if sights else (False,):
                weight = self._rules.weigh(giant, moved.square, player, attacks)
                options.append(Option(weight, moved, way, attacks, sights))
        options.sort(key=itemgetter(0))
        return options


tables_of = table(Tables)


def ranked_moves(game: Parameters, giant: Giant, giants: Giants, player: Square) -> Iterator[Giant]:
    """The giant after each move that is open to it, the best by `weigh` first.

    A capture is not among them.
    """
    is_clear = {other.square for other in giants}.isdisjoint
    for _, moved, way, attacks, sights in tables_of(game).options[giant][player]:
        if is_clear(way) and (not sights or any(map(is_clear, sights)) is attacks):
            yield moved


def name_of(game: Parameters, effect: Effect) -> str:
    stock = (name for name in STOCK_EFFECTS if getattr(game, name) == effect)
    return next(stock, getattr(effect, "__name__", "effect"))


def _with_step(effect: Effect, step: str | None, giants: Giants, player: Square) -> Giants:
    return effect(giants, player, step)


class _Checked(NamedTuple):
    """A designer's effect, which might leave the giants anywhere."""

    game: Parameters
    name: str
    written: Effect
    effect: Effect

    def __call__(self, giants: Giants, player: Square) -> Giants:
        given = self.effect(giants, player)
        after = [given] if isinstance(given, Giant) and len(giants) == 1 else given
        if fault := self._fault(after):
            blame(self.written, ValueError(f"The effect {self.name} {fault}. It gave {brief(given)}."))
        return after

    def _fault(self, after: object) -> str | None:
        if not isinstance(after, list | tuple) or not all(isinstance(giant, Giant) for giant in after):
            return "must return a list of giants"
        if len({giant.square for giant in after} & self.game.floor) < len(after):
            return "left a giant on another, or off the floor"
        if any(giant.stance not in LINES or giant.kind not in self.game.kinds for giant in after):
            return "made a giant whose kind is not in kinds, or whose stance is not straight or diagonal"
        return None


@table
def steps_to_goal(game: Parameters) -> dict[Square, int]:
    """The fewest steps that end on a goal, were there no giants. A square with no way is left out."""
    sources: dict[Square, list[Square]] = {square: [] for square in game.floor}
    for square in sources:
        for _, end in tables_of(game).steps[square]:
            sources[end].append(square)
    steps = {source: 1 for goal in game.goals for source in sources[goal]}
    queue = deque(steps)
    while queue:
        square = queue.popleft()
        for source in sources[square]:
            if source not in steps:
                steps[source] = steps[square] + 1
                queue.append(source)
    return steps
