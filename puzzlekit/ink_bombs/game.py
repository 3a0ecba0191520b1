"""Ink Bombs as the workbench and the lab meet it."""

from collections.abc import Hashable, Mapping, Sequence
from random import Random
from typing import Any, Self

from puzzlekit.kit import (
    COMPASS,
    Bot,
    Change,
    Event,
    Hint,
    Pack,
    ParameterError,
    Scene,
    Ui,
    brief,
    check_fact_names,
    count,
    level_changes,
    next_level,
    pack_level,
    settable,
    shortcut,
)

from .bot import expert, search
from .editor import pages
from .levels import WALLET
from .notation import positions
from .notation.level_text import LISTS
from .notation.typed import read_level
from .parameters import monster_kinds, room_lists, room_pictures, to_come
from .picture import board, paper
from .rules import Rules
from .rules.moves import MOVES, Engine, rolls
from .state import State
from .state.sheet import beside
from .tables import own_goal

_LONGEST_VARIED = 8
_SOLVED_AT_ONCE = 15


class InkBombs(Engine):
    """A dungeon that is drawn on graph paper as you walk, with a trail of monsters growing behind you."""

    title = "Ink Bombs"
    default_board = "canvas"

    def scene(self, state: State, seat: int = 1, ui: Ui | None = None, events: Sequence[Event] = ()) -> Scene:
        return board.board(self, state, ui or {}, events)

    def why_not(self, state: State, move: str) -> str:
        if self.outcome(state):
            return "The game is over."
        if not isinstance(move, str) or move not in MOVES:
            return f"{brief(move)} is not a move. The moves here are: {', '.join(self.moves(state))}."
        kind, side = MOVES[move]
        way = COMPASS[side]
        if kind == "bomb":
            return super().why_not(state, move) if state.bombs else "You have no bombs left."
        if state.sheet.has_wall(state.at, side):
            advice = " A bomb would open it." * (f"bomb {side}" in self.moves(state))
            return f"There is a wall to the {way}.{advice}"
        if state.sheet.is_drawn(beside(state.at, side)):
            return f"The square to the {way} is already drawn." if kind else super().why_not(state, move)
        if not to_come(self, state):
            return "Every room of this list is drawn." + " Make your way into the last one." * (
                not own_goal(self)
            )
        return (
            super().why_not(state, move)
            if kind
            else f"To the {way} is blank paper. Discover a room there first."
        )

    def blank_sheet(self) -> Scene:
        """Graph paper with the entryway drawn, to print: `pk.export(game.blank_sheet(), "sheet.svg")`."""
        return paper.blank_sheet(self)

    def wallet_cards(self) -> Scene:
        """The room types, the levels and the rules, on cards the size of a bank card."""
        return paper.wallet_cards(self)

    def facts(self, state: State) -> dict[str, Any]:
        return positions.facts(state, monster_kinds(self), self.follow_range > 0)

    def position(self, seed: int | None = None, **facts: Any) -> State:
        check_fact_names(self, facts, positions.NAMES)
        return positions.position(self.start(seed), facts, monster_kinds(self))

    def setup(self, state: State) -> dict[str, Any]:
        return positions.setup(state, monster_kinds(self))

    def digest(self, state: State) -> str:
        return positions.digest(state, self.score(state), self.outcome(state))

    def redraw(self, state: State, seat: int, rng: Random) -> State:
        return state._replace(seed=rng.getrandbits(48)) if rolls(self) else state

    # The key leaves out parts of a state that no stock rule reads, and that any other might.
    @shortcut(*(name for name in Rules.rules() if name != "points"))
    def search_key(self, state: State) -> Hashable:
        return search.search_key(self, state)

    @shortcut("what_fits", "has_won", "clears_level", otherwise=search.for_any_shapes)
    def estimate(self, state: State) -> float:
        return search.estimate(self, state)

    def evaluate(self, state: State, seat: int) -> float:
        return expert.promise(self, state)

    def bots(self) -> Mapping[str, Bot]:
        return {"plain": expert.plain, "expert": expert.Expert()}

    def hint(self, state: State, seat: int, rng: Random) -> Hint | None:
        """The solver is left to answer where it can do so at once."""
        near = self.estimate(state) <= (_SOLVED_AT_ONCE if self.goal in ("rooms", "campaign") else 4)
        if self.outcome(state) or (near and not rolls(self)):
            return None
        move = expert.plan(self, state, rng)[0]
        return Hint(move, f"The expert would play {move}. {board.preview(self, state, move).words}".strip())

    def measures(self, state: State) -> dict[str, float]:
        return {
            "turns": state.turns,
            "rooms_drawn": state.discovered,
            "squares": len(state.sheet.tiles),
            "levels_won": state.levels_won,
            "kills": state.kills,
            "loops": state.loops,
            "health_left": state.health,
            "bombs_left": state.bombs,
        }

    def vary_level(self, rng: Random) -> Mapping[str, Any]:
        """The list with one room changed, added, removed or moved. In a campaign, one of its lists."""
        index = rng.randrange(len(room_lists(self)))
        rooms, kinds = list(room_lists(self)[index]), list(room_pictures(self))
        edits = ["change"] + ["add"] * (len(rooms) < _LONGEST_VARIED) + ["remove", "move"] * (len(rooms) > 1)
        edit = rng.choice(edits)
        taken = rooms.pop(rng.randrange(len(rooms))) if edit != "add" else 0
        if edit != "remove":
            rooms.insert(rng.randrange(len(rooms) + 1), taken if edit == "move" else rng.choice(kinds))
        if self.goal == "campaign":
            return {"levels": (*self.levels[:index], tuple(rooms), *self.levels[index + 1 :])}
        return {"rooms": tuple(rooms)}

    def symmetries(self) -> int:
        """How many turned copies each win has, itself included: only checkpoints tell north from east."""
        flags = set(self.checkpoints) if self.goal == "checkpoints" else set()
        if flags == {(y, -x) for x, y in flags}:
            return 4
        return 2 if flags == {(-x, -y) for x, y in flags} else 1

    def landing(self, state: State, move: str) -> tuple[float, float] | None:
        x, y = beside(state.at, MOVES[move][1]) if move in MOVES else state.at
        return x, -y

    def summary(self, state: State, seat: int) -> Sequence[str]:
        gains = [count(state.kills, "kill"), f"{count(len(state.entered) - 1, 'room')} entered"]
        for number, name in (
            (state.loops, "loop"),
            (len(state.reached), "checkpoint"),
            (state.levels_won, "level"),
        ):
            gains += [count(number, name)] * bool(number)
        earned = ":" if self.score(state) == Rules.points(self, state) else ", with"
        return (
            f"{self.score(state):,.0f} points{earned} {', '.join(gains)}.",
            f"A map of {count(len(state.sheet.tiles), 'square')}, in {count(state.turns, 'step')}.",
        )

    def records(self, state: State, seat: int) -> Mapping[str, float]:
        return {"score": self.score(state), "kills": state.kills, "squares": len(state.sheet.tiles)}

    def offer(self, state: State) -> tuple[str, Change] | None:
        own = self.level_defaults()
        if self.outcome(state) != "won" or (self.goal, self.rooms) != (
            own.get("goal", "rooms"),
            own["rooms"],
        ):
            return None
        onward = next_level(self)
        if not onward and self.level_pack is WALLET:
            onward = "Play the campaign", Change(goal="campaign", **level_changes(self, {"level": 1}))
        try:
            self.replace(**onward[1].changes if onward else {})
        except ParameterError:
            return None
        return onward

    def editor(self, ui: Ui) -> Scene:
        return pages.editor(self, ui)

    def level_text(self) -> str:
        """`from_level_text` reads this back. Of the rules, it has those that the level itself sets."""
        level = pack_level(self)
        lines = [f"name: {level.title}"] * bool(level.title)
        if self.goal == "campaign":
            told = (str(each if isinstance(each, int) else list(each)) for each in self.levels)
            lines.append(f"levels: [{', '.join(told)}]")
        else:
            lines.append(f"rooms: {', '.join(map(str, self.rooms))}")
        if self.goal == "checkpoints":
            lines.append(f"checkpoints: {'; '.join(f'{x}, {y}' for x, y in self.checkpoints)}")
        implied = {*LISTS, "goal"} if self.goal == "campaign" else LISTS
        rules = (name for name in level.settings if name not in implied)
        lines += (f"{name}: {self.params.get(name, level.settings[name])}" for name in rules)
        return "\n".join([*lines, "", self.room_types])

    @classmethod
    def from_level_text(cls, text: str, **params: Any) -> Self:
        """The game of one level, from its title, lists, settings and room pictures."""
        try:
            level = read_level(text, settable(cls))
        except ValueError as fault:
            raise ParameterError(f"{cls.__name__}: {fault}") from None
        return cls(**{"level_pack": Pack((level,)), "level": 1, **params})
