"""Which rules answer otherwise than the stock ones. Both are asked, so the board says nothing untrue."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

from puzzlekit.kit import Stream, overrides, table

from .parameters import room_lists
from .rules import Rules
from .rules.moves import Engine, agrees, own_words
from .state import State
from .state.sheet import DIRECTIONS

_WALKS, _MOVES_A_WALK = 4, 60
_COUNTS = ("health", "poise", "bombs", "discovered", "kills", "loops", "turns")
_AMOUNTS = (0, 1, 2, 3, 5, 10, 30, 1000)

#: For each rule that the board speaks of, the arguments after the state with which to ask it.
_QUESTIONS: dict[str, Callable[[State], list[tuple[Any, ...]]]] = {
    **dict.fromkeys(("has_won", "clears_level", "attackers", "take_hit"), lambda state: [()]),
    **dict.fromkeys(
        ("backtracks", "multiplies", "makes_loop"),
        lambda state: [(square,) for square in state.sheet.neighbours(state.at)],
    ),
    "regain_poise": lambda state: [(steps,) for steps in (1, 2, 3, 20)],
    "explosion": lambda state: [(side,) for side in DIRECTIONS],
    "follower_steps": lambda state: [(side,) for side in DIRECTIONS],
    "splash": lambda state: [(side, 9) for side in DIRECTIONS],
}


@table
def _trials(game: Engine) -> list[State]:
    """Positions from random play, and the last of each game with other figures, its goal met or not."""
    found: list[State] = []
    for seed in range(_WALKS):
        rng, walk = Stream(seed, "trials"), [game.start(seed)]
        # A rule that fails does so again in real play, where the designer is told.
        with suppress(Exception):
            while len(walk) < _MOVES_A_WALK and (legal := game.moves(walk[-1])):
                weights = [1 if "bomb" in move else 30 if "discover" in move else 6 for move in legal]
                walk.append(game.apply(walk[-1], rng.choices(legal, weights)[0]))
        found += walk
        for state in (walk[0], walk[-1]):
            met = state._replace(
                levels_won=len(room_lists(game)), loops=game.loops_to_win, reached=frozenset(game.checkpoints)
            )
            for name in _COUNTS:
                changes: list[dict[str, Any]] = [{name: amount} for amount in _AMOUNTS]
                found += [each._replace(**change) for each in (state, met) for change in changes]
    return found


def _wins_as_usual(game: Engine, state: State) -> bool:
    """Another way to lose leaves the goal as it was."""
    outcome, usual = game.outcome(state), state.health > 0 and Rules.has_won(game, state)
    return outcome is not None if usual else outcome != "won"


@table
def changed_rules(game: Engine) -> frozenset[str]:
    def answers(name: str) -> Iterator[bool]:
        for state in _trials(game):
            if name == "outcome":
                yield _wins_as_usual(game, state)
            else:
                yield from (agrees(game, name, state, *rest) for rest in _QUESTIONS[name](state))

    def is_usual(name: str) -> bool:
        # The stock rules can answer for any of these positions, so one that cannot is another rule.
        with suppress(Exception):
            return not overrides(game, Engine, name) or all(answers(name))
        return False

    return frozenset(name for name in (*_QUESTIONS, "outcome") if not is_usual(name))


def in_other_words(game: Engine, *names: str, otherwise: str) -> str:
    """Nothing if these rules answer as the stock ones do. If not, their docstrings, or `otherwise`."""
    changed = [name for name in names if name in changed_rules(game)]
    return " ".join(filter(None, (own_words(game, name) for name in changed))) or otherwise * bool(changed)


def own_goal(game: Engine) -> str:
    """What to say of the goal, if the stock words would be untrue."""
    way = {"rooms": ["clears_level"], "campaign": ["clears_level"], "loops": ["makes_loop"]}.get(
        game.goal, []
    )
    return in_other_words(game, "outcome", "has_won", *way, otherwise="This game has a goal of its own.")
