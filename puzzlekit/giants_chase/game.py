"""Giants' Chase as the workbench and the lab meet it."""

import math
from collections.abc import Hashable, Iterable, Mapping, Sequence
from functools import partial
from operator import attrgetter
from random import Random
from typing import Any, TypeAlias

import puzzlekit.kit as kit
from puzzlekit.kit import (
    UNSET,
    Bot,
    Change,
    Event,
    IllegalMove,
    Memo,
    ParameterError,
    Scene,
    Ui,
    brief,
    check_fact_names,
    listening,
    next_level,
    settable,
    settle_seed,
    shortcut,
    table,
)

from . import bot, editor
from .levels import vary
from .levels.dungeon import DUNGEON, FIRST_DRAFT
from .narration.turn import fate, tell
from .notation import redrawn
from .parameters import room_of, stock_level
from .picture import board
from .picture.ground import place
from .rules import Rules, aim, standing, take_turn, welcome
from .state import LINES, STEPS, Giant, Phase, Square, State, captor, square_named
from .tables import STOCK_EFFECTS, Stage, steps_to_goal, tables_of

#: About how many turns are remembered.
_MEMORY = 600_000

#: What comes of one step, by where the giants stand.
Results: TypeAlias = Memo[tuple[Giant, ...], State | None]


class GiantsChase(Rules):
    """Slip past the giants to the rabbit hole. A chase puzzle by Surya Pasupuleti.

    >>> game = GiantsChase()
    >>> game.facts(game.apply(game.start(), "NE"))
    {'player': 'b2', 'giants': [['e6', 'diagonal'], ['d5', 'straight']]}
    """

    title = "Giants' Chase"
    designer = "Surya Pasupuleti"
    presets = {
        "v0.2": {},
        "v0.1": {
            "room": FIRST_DRAFT + "\nname: Version 0.1",
            "reach": None,
            "open_edges": True,
            "reveal": True,
        },
    }

    __tables = tables_of
    __steps_to_goal = steps_to_goal

    # Play

    def start(self, seed: int | None = None) -> State:
        if seed is not None:
            settle_seed(seed)
        return self.__opening

    @table
    def __opening(self) -> State:
        return standing(self.__tables, room_of(self).player, room_of(self).giants)

    def moves(self, state: State, seat: int | None = None) -> list[str]:
        if state.outcome or seat not in (None, 1):
            return []
        taken = [giant.square for giant in state.giants]
        return [step for step, square in self.__tables.steps[state.player] if square not in taken]

    def apply(self, state: State, move: str) -> State:
        told: list[Event] = []
        after = self._play(state, move, told if listening() else None)
        for event in told:
            self.tell(event.kind, event.text, event.why, **event.data)
        return after

    def _play(self, state: State, move: str, events: list[Event] | None = None) -> State:
        results = self.__results[state.player].get(move) if isinstance(move, str) else None
        after = None if results is None or state.outcome else results[state.giants]
        if after is None:
            raise IllegalMove(self.why_not(state, move))
        if events is not None:
            phases: list[Phase] = []
            take_turn(self, self.__tables, after.player, self.__tables.stages[move], state.giants, phases)
            events += tell(self, state, move, phases, after)
        return after

    @table
    def __results(self) -> Memo[Square, dict[str, Results]]:
        """For each square, the results of its steps. Those that end alike, with the same effects, share."""
        tables, room_for = self.__tables, _MEMORY // len(self.floor)
        shared: Memo[tuple[Square, tuple[Stage, ...]], Results] = Memo(
            lambda key: Memo(partial(take_turn, self, tables, *key), room_for)
        )
        return Memo(
            lambda player: {step: shared[end, tables.stages[step]] for step, end in tables.steps[player]}
        )

    def score(self, state: State, seat: int | None = None) -> float:
        return 1 if self.outcome(state, seat) == "won" else 0

    def parse(self, state: State, typed: str) -> str:
        """A compass point, an arrow, a word such as "up-left", or the name of a square next to the player."""
        words = kit.squeeze(kit.clean(typed, kit.MAX_MOVE, IllegalMove))
        for verb in ("move", "step", "go", "to"):
            words = words.removeprefix(verb)
        if step := kit.direction(words):
            return step
        for step in STEPS:
            if words == self.destination(state.player, step):
                return step
        return super().parse(state, typed)

    def why_not(self, state: State, move: str) -> str:
        if state.outcome:
            return "The game is over."
        if not isinstance(move, str) or move not in STEPS:
            return f"{brief(move)} is not a step from {state.player}. The steps are {' '.join(STEPS)}."
        square = aim(self, state.player, move)
        if square is None:
            return f"There is no way {kit.COMPASS[move]} from {state.player}."
        if square in room_of(self).walls:
            return f"A wall stands on {square}."
        if giant := captor(state.giants, square):
            return f"A {giant.kind} stands on {square}."
        return super().why_not(state, move)

    def scene(self, state: State, seat: int = 1, ui: Ui | None = None, events: Sequence[Event] = ()) -> Scene:
        return board.draw(self, state, events)

    # Positions as data

    def facts(self, state: State) -> dict[str, Any]:
        """The player's square, and each giant's square and stance. A giant of another kind adds its kind."""
        giants = [[str(g.square), g.stance] + [g.kind] * (g.kind != "giant") for g in state.giants]
        return {"player": str(state.player), "giants": giants}

    def position(self, seed: int | None = None, **facts: Any) -> State:
        """A position from `player` and `giants`. A free player on a goal has won, unless `arrived=False`."""
        check_fact_names(self, facts, ("player", "giants", "arrived"))
        start = self.start(seed)
        try:
            player = _on_floor(self, facts.get("player", start.player))
            giants = _giants(self, facts["giants"]) if "giants" in facts else start.giants
        except ValueError as error:
            raise ParameterError(str(error)) from None
        if captor(giants, player):
            return State(player, giants, "lost")
        arrived = player in self.goals and facts.get("arrived", (player, giants) != start[:2])
        if arrived and (outcome := welcome(self, giants, player)):
            return State(player, giants, outcome)
        return standing(self.__tables, player, giants)

    def setup(self, state: State) -> dict[str, Any]:
        return self.facts(state) | {"arrived": bool(state.outcome)}

    # For the lab

    @shortcut()
    def successors(self, state: State) -> Iterable[tuple[str, State]]:
        player, giants, outcome = state
        steps = () if outcome else self.__results[player].items()
        return [(step, after) for step, results in steps if (after := results[giants])]

    @shortcut(*STOCK_EFFECTS, "act", "precedence", "slide")
    def search_key(self, state: State) -> Hashable:
        player, giants, outcome = state
        line_up = self.__line_ups[giants]
        return state if line_up == giants else (player, line_up, outcome)

    @table
    def __line_ups(self) -> Memo[tuple[Giant, ...], tuple[Giant, ...]]:
        # Under the stock effects all giants turn together, and the order of the list only breaks ties within
        # a stance. A stable sort by stance forgets the rest of the order, and nothing else. A parameter can
        # bring in another effect with no override at all, so the effects in use are looked at here.
        in_use = [*self.__tables.stages.values(), self.__tables.escape]
        if all(name in STOCK_EFFECTS for stages in in_use for name, _ in stages):
            return Memo(lambda giants: tuple(sorted(giants, key=attrgetter("stance"))))
        return Memo(tuple)

    @shortcut()
    def estimate(self, state: State) -> float:
        if state.outcome:
            return 0 if state.outcome == "won" else math.inf
        return self.__steps_to_goal.get(state.player, math.inf)

    def measures(self, state: State) -> dict[str, float]:
        return {"steps_from_goal": self.__steps_from_goal[state.player]}

    @table
    def __steps_from_goal(self) -> Memo[Square, int]:
        return Memo(lambda at: 0 if at in self.goals else self.__steps_to_goal.get(at, len(self.floor)))

    def ending(self, state: State) -> str:
        if self.outcome(state) == "lost" and captor(state.giants, state.player):
            return self.__captures[state.player]
        return fate(self, state) or "unfinished"

    @table
    def __captures(self) -> Memo[Square, str]:
        def words(square: Square) -> str:
            if square in self.goals:
                return "caught on the goal"
            return "caught on the edge" if self.is_edge(square) else "caught in the open"

        return Memo(words)

    def bots(self) -> Mapping[str, Bot]:
        return {"expert": bot.expert}

    def vary_level(self, rng: Random) -> Mapping[str, Any]:
        varied = redrawn(self.level_grid, vary.neighbour(room_of(self), rng))
        return {"room": self.level_legend.write(varied)}

    def landing(self, state: State, move: str) -> tuple[float, float] | None:
        return place(room_of(self), self.apply(state, move).player)

    # For the workbench

    def summary(self, state: State, seat: int) -> Sequence[str]:
        last = self.outcome(state) == "won" and stock_level(self) and self.level == len(self.level_pack)
        whole = "dungeon" if self.level_pack is DUNGEON else "pack"
        return [f"That was the last room of the {whole}."] if last else []

    def offer(self, state: State) -> tuple[str, Change] | None:
        if self.outcome(state) != "won" or not (onward := next_level(self)):
            return None
        # Each level is proved under its own rules, so none of this one's may follow the player there.
        return onward[0], Change(**dict.fromkeys(settable(Rules), UNSET), **onward[1].changes)

    def editor(self, ui: Ui) -> Scene:
        return editor.draw(self, ui)


def _on_floor(game: Rules, name: object) -> Square:
    square = square_named(name)
    if square not in game.floor:
        raise ValueError(f"{square} is {'a wall' if room_of(game).holds(square) else 'outside the room'}.")
    return square


def _giants(game: Rules, listed: object) -> tuple[Giant, ...]:
    giants: list[Giant] = []
    for entry in listed if isinstance(listed, list | tuple) else [listed]:
        if not isinstance(entry, list | tuple) or len(entry) not in (2, 3):
            raise ValueError(
                f"giants is a list such as [['e6', 'straight']], and {brief(entry)} is no giant."
            )
        stance, kind = (str(word).strip().lower() for word in [*entry, "giant"][1:3])
        kind = next((known for known in game.kinds if known.lower() == kind), kind)
        for word, known in ((stance, LINES), (kind, game.kinds)):
            if word not in known:
                raise ValueError(f"A giant cannot be {brief(word)}. Choose from: {', '.join(known)}.")
        square = _on_floor(game, entry[0])
        if captor(giants, square):
            raise ValueError(f"Two giants stand on {square}.")
        giants.append(Giant(square, stance, kind))
    return tuple(giants)
