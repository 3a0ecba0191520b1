"""What the board says of the rules. The stock words stand only for a rule that gives the stock answers."""

import inspect
from collections.abc import Callable, Iterable, Iterator
from random import Random
from typing import Any

from puzzlekit.kit import PackGame, count, overrides, table

from ..parameters import room_of, stock_level
from ..rules import Rules, standing
from ..state import LINES, STEPS, Effect, Giant, Square, State
from ..tables import STOCK_EFFECTS, name_of, tables_of

_CHOICE = "A move that attacks you, then the closest to you, then the closest to the exit."
_AIM = "The giants want to catch you. Reach the rabbit hole."
_GAIT = ("directions", "strides", "may_stand", "may_capture")
_CHOOSING = ("act", "weigh", "preference")
#: The stock words of these effects also speak for another rule.
_LEANS_ON = {"swap": "precedence", "push": "slide", "lure": "slide"}
_PROBES = 200


def _probes(rules: Rules) -> Iterator[dict[str, Any]]:
    """Arguments to try a rule with, under the names that the stock rules give them.

    They are always the same.
    """
    rng, floor = Random(0), sorted(rules.floor)
    kinds = [giant.kind for giant in room_of(rules).giants][: len(floor) - 1] or ["giant"]
    for _ in range(_PROBES if len(floor) > 1 else 0):
        player, *squares = rng.sample(floor, len(kinds) + 1)
        giants = tuple(
            Giant(at, rng.choice(list(LINES)), kind) for at, kind in zip(squares, kinds, strict=True)
        )
        yield {
            "giants": giants,
            "giant": rng.choice(giants),
            "player": player,
            "square": rng.choice(floor),
            "step": rng.choice(list(STEPS)),
            "attacks": rng.random() < 0.5,
            "way": lambda giant: "N",
        }


def _always(rules: Rules, holds: Callable[[dict[str, Any]], bool]) -> bool:
    try:
        return all(map(holds, _probes(rules)))
    except Exception:
        # A rule need not cope with a position that play never reaches. It is not the stock rule, though.
        return False


def _agrees(rules: Rules, name: str) -> bool:
    stock, own = getattr(Rules, name), getattr(rules, name)
    takes = list(inspect.signature(stock).parameters)[1:]

    def alike(probe: dict[str, Any]) -> bool:
        given = [probe[each] for each in takes]
        ours, theirs = stock(rules, *given), own(*given)
        return bool(list(ours) == list(theirs) if isinstance(ours, Iterable) else ours == theirs)

    return not overrides(rules, Rules, name) or _always(rules, alike)


@table
def _changed(rules: Rules) -> set[str]:
    """The rules that were seen to answer otherwise than the stock ones."""
    names = ["is_edge", "destination", "effects", "while_escaping", "precedence", "slide"]
    return {name for name in (*names, *STOCK_EFFECTS, *_GAIT, *_CHOOSING) if not _agrees(rules, name)}


@table
def _changed_ends(rules: Rules) -> list[str]:
    """The rules under which the game is no longer simply won on a goal, and lost when caught."""
    goals = sorted(rules.goals)

    def goal(probe: dict[str, Any]) -> Square:
        return goals[int(probe["square"].column) % len(goals)]

    def welcomes(probe: dict[str, Any]) -> bool:
        return rules.outcome_on_goal(frozenset(probe["giants"]), goal(probe)) == "won"

    def follows_the_state(probe: dict[str, Any]) -> bool:
        free = standing(tables_of(rules), probe["player"], probe["giants"])
        ends = State(goal(probe), free.giants, "won"), State(probe["giant"].square, free.giants, "lost")
        return all(rules.outcome(state) == state.outcome for state in (free, *ends))

    tests = {"outcome_on_goal": welcomes, "outcome": follows_the_state}
    return [
        name for name, holds in tests.items() if overrides(rules, Rules, name) and not _always(rules, holds)
    ]


def _first_line(method: object) -> str:
    return (method.__doc__ or "").strip().split("\n")[0]


def _own_words(rules: Rules, names: Iterable[str]) -> str:
    """The docstrings of a designer's rules, or neutral words for those that have none."""
    told = (_first_line(getattr(rules, name)) or f"As {type(rules).__name__} says." for name in names)
    return " ".join(dict.fromkeys(told))


@table
def aim_in_words(rules: Rules) -> str:
    """How to win, for the help."""
    if not (names := _changed_ends(rules)):
        return "Reach the grass around the rabbit hole, and don't get caught."
    own = " ".join(filter(None, (_first_line(getattr(rules, name)) for name in names)))
    return own or f"{type(rules).__name__} has its own rule for how the game ends."


@table
def motto(rules: Rules) -> str:
    """The level's motto, while what it says of the rules is still true."""
    if _changed_ends(rules):
        return aim_in_words(rules)
    level = stock_level(rules)
    if not level or _changed(rules):
        return _AIM
    own = PackGame.level_defaults(rules)
    kept = all(getattr(rules, name) == value for name, value in own.items())
    return (kept and level.notes.partition("\n")[0]) or _AIM


@table
def rules_in_force(rules: Rules) -> list[tuple[str, str]]:
    """A table for the designer's view. Effects speak through their docstrings, so a designer's own do too."""

    def changes(*names: str) -> str:
        return _own_words(rules, [name for name in names if name in _changed(rules)])

    steps: dict[str, list[str]] = {}
    for step in STEPS:
        steps.setdefault(_described(rules, rules.effects(step)), []).append(step)
    rows = [("When", "What happens")]
    rows += [("You step", told)] if (told := changes("destination")) else []
    rows += [(f"You step {' '.join(named)}", told) for told, named in steps.items()]
    rows.append(("You reach a goal", _on_a_goal(rules)))
    rows += [("The game ends", _own_words(rules, ["outcome"]))] * ("outcome" in _changed_ends(rules))
    gait = changes(*_GAIT, "is_edge")
    for kind in dict.fromkeys(giant.kind for giant in room_of(rules).giants):
        told = f"{gait} The hatched squares are attacked." if gait else _gait(rules, kind)
        rows.append((f"A {kind} moves", told))
    rows.append(("A giant chooses", changes(*_CHOOSING) or _CHOICE))
    return rows


def _described(rules: Rules, effects: Iterable[Effect]) -> str:
    def words(effect: Effect) -> str:
        name = name_of(rules, effect)
        if name in STOCK_EFFECTS and effect == getattr(rules, name) and name not in _changed(rules):
            return "" if _LEANS_ON.get(name) in _changed(rules) else _first_line(getattr(Rules, name))
        return _first_line(effect)

    return " ".join(words(e) or f"The effect {name_of(rules, e)}." for e in effects) or "Nothing."


def _on_a_goal(rules: Rules) -> str:
    waits = list(rules.while_escaping())
    told = f"You must last {count(len(waits), 'more turn')}." if waits else ""
    if any(effect != rules.chase for effect in waits):
        told = f"You must last through this. {_described(rules, waits)}"
    if "outcome_on_goal" in _changed_ends(rules):
        return f"{told} {_own_words(rules, ['outcome_on_goal'])}".strip()
    return told or "You escape at once."


def _gait(rules: Rules, kind: str) -> str:
    if kind == "sentry":
        return "Only to capture, any distance along its four lines."
    if kind == "leaper":
        far = "Exactly 2 squares, over anything,"
    elif kind == "strider" or rules.reach is None:
        far = "Any distance"
    else:
        far = f"{'Exactly' if rules.exact_reach else 'Up to'} {count(rules.reach, 'square')}"
    return f"{far} along its four lines." + " It enters the edge only to capture." * (not rules.open_edges)
