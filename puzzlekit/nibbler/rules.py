"""The rules of Nibbler, by Tcarr.

Each player has a 6×6 board with a hidden solution: two of each of three fruits in every row and column.
Every line has one clue that is true of the solution, and the clues seldom settle all of it.

A turn reads from `apply` downwards. `Placing` holds what both generations share: a placement, a cracker, a
booch and a gem. `Nibbler` is the first generation, harvest, and goes on with the streak, a harvest and a
reset. The second is in crew.py. The clues are in clues.py, and the parameters and legal moves in base.py.
"""

from collections.abc import Mapping, Sequence
from functools import partial
from itertools import product
from random import Random
from typing import Any

from traitlets import Int

from puzzlekit.kit import (
    Bot,
    Event,
    ParameterError,
    Scene,
    Stream,
    Ui,
    a,
    check_fact_names,
    count,
    explain,
    list_from,
    listed,
    number_from,
    rule,
)

from . import bot, grids, positions
from .base import Boards
from .board import (
    CELLS,
    EMPTY,
    FRUITS,
    GEM,
    HOLE,
    LINES,
    PIECES,
    ROWS,
    Board,
    Move,
    State,
    cells_of,
    heading,
    is_full,
    is_open,
    parts_of,
    put,
    read,
    title,
    where,
)
from .clues import deal_clues
from .picture import HarvestPicture
from .theme import theme_of

_TRIGGERS = {"booch": "a booch", "line": "a finished line", "actions": "the last action"}
#: A board that would take this many placements without a reset is said to have no limit.
_MOST_ACTIONS = 1000


class Placing(Boards):
    """What a placement does to a board. Only its own seat hears of it, since which fruit is a secret."""

    def apply(self, state: State, move: str) -> State:
        seat, verb, cell, fruit = parts_of(move)
        if verb == "cracker":
            return self.finish_turn(state, self.use_cracker(state, seat, cell), seat)
        return self.finish_turn(state, self.place(state, seat, cell, fruit), seat)

    # A placement

    @rule
    def place(self, state: State, seat: int, cell: str, fruit: str) -> State:
        """Try a fruit, "1" to "3", on a cell such as "B3". The right one stays, and any other is a booch."""
        board = state.board(seat)
        if fruit != board.answer(cell):
            return self.booch(state, seat, cell, fruit)
        told = f"{self.who(seat, 'place')} {theme_of(self).called(fruit, board.basket)} on {cell}."
        self.tell("place", told, audience=seat, seat=seat, square=cell)
        return self.score_placement(self.enter(state, seat, cell), seat, cell, False)

    @rule
    def use_cracker(self, state: State, seat: int, cell: str) -> State:
        """Spend a cracker to have the right fruit put on a cell."""
        board, theme = state.board(seat), theme_of(self)
        found = theme.called(board.answer(cell), board.basket)
        told = f"{self.whose(seat)} {theme.cracker} finds {found} on {cell}."
        self.tell("cracker", told, audience=seat, seat=seat, square=cell)
        state = self.enter(state.adding(seat, crackers=-1, nibbled=1), seat, cell)
        return self.score_placement(state, seat, cell, True)

    @rule
    def enter(self, state: State, seat: int, cell: str) -> State:
        """The right fruit lands on a cell, by a placement or a cracker. It takes one action."""
        board = state.board(seat)
        state = state.changed(seat, cells=put(board.cells, [cell], board.answer(cell)))
        return state.adding(seat, used=1, placed=1)

    @rule
    def score_placement(self, state: State, seat: int, cell: str, cracker: bool) -> State:
        """The right fruit has landed on a cell. In crew, that scores nothing."""
        return state

    @rule
    def booch(self, state: State, seat: int, cell: str, fruit: str) -> State:
        """A wrong fruit makes its cell a hole for good, and may shake pieces off. It takes one action."""
        board = state.board(seat)
        told = f"Booch! {cell} is not {theme_of(self).called(fruit, board.basket)}, and now it is a hole."
        self.tell("booch", told, "a wrong fruit", audience=seat, seat=seat, square=cell, fruit=fruit)

        pieces, luck = where(board.cells, PIECES), Stream(state.seed, "booch", seat, board.holes)
        chosen = list_from(self.booch_losses, list(pieces), luck)
        if lost := {each: board.at(each) for each in pieces if each in chosen}:
            told = f"It shakes off {listed(lost) if len(lost) < 4 else f'{len(lost)} pieces'}."
            why = partial(explain, self, "booch_losses")
            self.tell("spill", told, why, audience=seat, seat=seat, pieces=lost)

        cells = put(put(board.cells, lost, EMPTY), [cell], HOLE)
        return state.changed(seat, cells=cells).adding(seat, used=1)

    @rule
    def booch_losses(self, pieces: list[str], rng: Random) -> list[str]:
        """A booch removes as many of the board's fruits and gems as `booch_removes` says.

        `pieces` are the cells that hold one, such as "B3". Give those that are emptied.
        """
        if self.booch_removes == "one" and pieces:
            return [rng.choice(pieces)]
        return pieces if self.booch_removes == "all" else []

    def finish_turn(self, before: State, state: State, seat: int) -> State:
        """The rest of a turn, which each generation has of its own."""
        raise NotImplementedError

    # When lines are done

    @rule
    def haul(self, state: State, seat: int, lines: Sequence[str]) -> State:
        """Take the fruit and gems off these lines, such as "B" or "3"."""
        board = state.board(seat)
        taken = {cell: board.at(cell) for cell in cells_of(lines) if board.at(cell) in PIECES}
        self.tell("haul", audience=seat, seat=seat, lines=lines, pieces=taken)
        return state.changed(seat, cells=put(board.cells, taken, EMPTY))

    @rule
    def new_deal(self, state: State, seat: int, solution: str) -> State:
        """A board gets its next solution, with new clues. Its actions and its streak start over."""
        deal = state.board(seat).deal + 1
        clues = deal_clues(self, solution, state.seed, seat, deal)
        return state.changed(seat, solution=solution, clues=clues, deal=deal, used=0, nibbled=0, streak=0)

    @rule
    def roll_for_gem(self, state: State, seat: int, lines: int, rng: Random) -> State:
        """One roll for one new gem, when a player has just filled this many lines."""
        board, odds = state.board(seat), number_from(self.gem_odds, lines)
        if rng.random() >= odds or not (homes := list_from(self.gem_homes, board, among=CELLS)):
            return state
        cell = rng.choice(homes)
        told = f"{self.who(seat, 'find')} {a(theme_of(self).gem)} on {cell}."
        self.tell("gem", told, f"a chance of {min(odds, 1):.0%}", audience=seat, seat=seat, square=cell)
        return state.changed(seat, cells=put(board.cells, [cell], GEM))

    @rule
    def gem_odds(self, lines: int) -> float:
        """The chance of one new gem, when a player has just filled this many lines."""
        return self.gem_chance * lines

    @rule
    def gem_homes(self, board: Board) -> list[str]:
        """A new gem takes an empty cell."""
        return where(board.cells, EMPTY)


class Nibbler(Placing):
    """Deduce where the fruit goes, and harvest full lines before the crackers run out."""

    title = "Nibbler"
    presets = {
        "pair": {"players": 2, "level": 2},
        "tailoring": {"theme": "tailoring"},
        "costly booch": {"level": 2, "booch_removes": "all"},
    }
    example_moves = "'place B3 2' or 'cracker B3'"

    line_points = Int(50, min=0, max=1000, help="Points for a finished line, before gems double them.").tag(
        group="Score"
    )

    # The rest of a turn

    @rule
    def score_placement(self, state: State, seat: int, cell: str, cracker: bool) -> State:
        """The right fruit has landed on a cell. The streak changes, and scores unless a cracker did it."""
        board = state.board(seat)
        streak = number_from(self.streak_after, board.streak, cracker)
        points = 0 if cracker else number_from(self.placement_points, streak)
        if points:
            told, why = f"Streak {streak}: {points:+}.", partial(explain, self, "placement_points")
            self.tell("streak", told, why, audience=seat, seat=seat, square=cell, points=points)
        state = state.changed(seat, streak=streak, best_streak=max(streak, board.best_streak))
        return state.adding(seat, score=points)

    @rule
    def streak_after(self, streak: int, cracker: bool) -> int:
        """Each right fruit lengthens the streak by one, and a cracker sets it to zero."""
        return 0 if cracker else streak + 1

    @rule
    def placement_points(self, streak: int) -> int:
        """A right fruit scores the streak that it makes."""
        return streak

    @rule
    def finish_turn(self, before: State, state: State, seat: int) -> State:
        """The rest of a turn that began at `before`: full lines are harvested, and the board may reset."""
        board = state.board(seat)
        booched = board.holes > before.board(seat).holes
        lines = [line for line in LINES if is_full(board.cells, line)]
        if lines:
            state = self.harvest(state, seat, lines)
        state = self.cooperate(state, seat, lines)
        if trigger := self.reset_trigger(booched, len(lines), board.used):
            state = self.reset(state, seat, trigger, len(lines))
        if state.board(seat).spoilt and not state.board(seat).closed:
            self.tell("end", f"{self.whose(seat)} board ends: every line has a hole.", seat=seat)
            state = state.changed(seat, closed=True)
        return state

    # A harvest

    @rule
    def harvest(self, state: State, seat: int, lines: list[str]) -> State:
        """Each of these full lines scores, and then they are emptied."""
        for line in lines:
            gems = read(state.board(seat).cells, line).count(GEM)
            points = number_from(self.harvest_points, line, gems)
            told = f"{self.who(seat, 'harvest')} {title(line)}: {points:+}."
            why = f"a full line with {count(gems, 'gem')}"
            self.tell("harvest", told, why, seat=seat, line=line, points=points)
            if gems:
                self.tell("gem line", seat=seat)
            state = state.adding(seat, score=points, harvested=1)
        return self.haul(state, seat, lines)

    @rule
    def harvest_points(self, line: str, gems: int) -> int:
        """Points for finishing a line ("B" or "3") that holds this many gems."""
        return int(self.line_points * 2**gems)

    @rule
    def cooperate(self, state: State, seat: int, lines: list[str]) -> State:
        """Finished lines answer the marks on this board, and are marked on the others for one move."""
        marks, new_marks = state.board(seat).marks, {(seat, line) for line in lines}
        for mate, board in state.mates(seat).items():
            theirs = [marked for marker, marked in marks if marker == mate]
            if lines and theirs:
                pairs = product(lines, theirs)
                matches = [(number_from(self.cooperation_points, *pair), *pair) for pair in pairs]
                points, line, marked = max(matches)
                told = f"Seats {seat} and {mate} work together: {points:+} each."
                why = f"{title(line)} answers {title(marked)}"
                self.tell("cooperation", told, why, seat=seat, mate=mate, points=points)
                state = state.adding(seat, score=points).adding(mate, score=points)
            if lines and not board.closed:
                state = state.changed(mate, marks=tuple(sorted(new_marks.union(board.marks))))
        return state.changed(seat, marks=())

    @rule
    def cooperation_points(self, line: str, marked: str) -> int:
        """What each of two players gets when one answers the other's `marked` line by finishing `line`."""
        if (line in ROWS) != (marked in ROWS):
            return 10
        return 40 - 5 * abs(ord(line) - ord(marked))

    # A reset

    @rule
    def reset_trigger(self, booched: bool, lines: int, used: int) -> str | None:
        """A booch, a finished line or your last action resets the board, with a new solution and new clues.

        This names what resets it after a move: "booch", "line", "actions", or None for nothing.
        """
        if booched:
            return "booch"
        if lines:
            return "line"
        return "actions" if used >= self.actions else None

    @rule
    def reset_cost(self, trigger: str) -> int:
        """A reset costs one cracker, and a board that cannot pay has ended."""
        return 1

    @rule
    def reset(self, state: State, seat: int, trigger: str, lines: int) -> State:
        """Pay for a new solution and new clues. The `lines` that were just harvested may earn a gem."""
        board, cracker = state.board(seat), theme_of(self).cracker
        cost = number_from(self.reset_cost, trigger)
        why = _TRIGGERS.get(trigger, trigger) if isinstance(trigger, str) else explain(self, "reset_trigger")
        if cost > board.crackers:
            lack = f"are too few {cracker}s" if board.crackers else f"is no {cracker}"
            told = f"{self.whose(seat)} board ends: a reset is due, and there {lack} to pay for it."
            self.tell("end", told, why, seat=seat)
            return state.changed(seat, closed=True)

        moved = self.reshuffle(board, Stream(state.seed, "solution", seat, board.deal + 1))
        told = f"{self.whose(seat)} board resets, for {count(cost, cracker)}."
        self.tell("reset", told, why, audience=seat, seat=seat, before=board.cells, after=moved.cells)
        state = state.with_board(seat, moved).adding(seat, crackers=-cost)
        state = self.new_deal(state, seat, moved.solution)
        return self.roll_for_gem(state, seat, lines, Stream(state.seed, "gem", seat, board.deal + 1))

    @rule
    def reshuffle(self, board: Board, rng: Random) -> Board:
        """Draw a new solution, and move each fruit to a cell where that solution has it.

        Holes and gems stay put, and no line may come out full. Each solution that allows this is as likely.
        """
        fixed = where(board.cells, GEM + HOLE)
        open_lines = [line for line in LINES if is_open(board.cells, line)]
        for solution in grids.solutions_to_try(board.cells, rng):
            homes = {
                fruit: [cell for cell in where(solution, fruit) if cell not in fixed] for fruit in FRUITS
            }
            spare = {fruit: len(homes[fruit]) - board.cells.count(fruit) for fruit in FRUITS}
            if min(spare.values()) < 0:
                continue
            # The spare homes stay empty, and each open line needs one of them.
            gaps = grids.find_gaps(homes, spare, open_lines, rng)
            if gaps is None:
                continue
            cells = put(board.cells, gaps, EMPTY)
            for fruit in FRUITS:
                cells = put(cells, [cell for cell in homes[fruit] if cell not in gaps], fruit)
            return board._replace(cells=cells, solution=solution)
        # The present solution always allows it, so even the worst run of luck ends.
        return board

    @rule
    def gem_homes(self, board: Board) -> list[str]:
        """A new gem replaces a fruit. If there is none, it takes an empty cell that completes no line."""
        return where(board.cells, FRUITS) or [
            cell
            for cell in where(board.cells, EMPTY)
            if not any(is_full(put(board.cells, [cell], GEM), line) for line in cell)
        ]

    # What follows from the rules, for the board and the bots

    def actions_left(self, board: Board) -> int | None:
        """How many more placements bring a reset, if none is a booch or ends a line. None is no limit."""
        if board.closed:
            return 0
        more = range(1, _MOST_ACTIONS)
        return next((each for each in more if self.reset_trigger(False, 0, board.used + each)), None)

    def next_reset_ends(self, board: Board) -> bool:
        """Whether a reset may come, and the board could pay for none of them."""
        used = range(board.used + 1, board.used + 1 + (self.actions_left(board) or 1))
        moves = (True, 0), (False, 0), (False, 1), (False, 2)
        triggers = {self.reset_trigger(booched, lines, each) for booched, lines in moves for each in used}
        costs = [number_from(self.reset_cost, trigger) for trigger in triggers if trigger]
        return bool(costs) and min(costs) > board.crackers

    def refusal(self, board: Board, move: Move) -> str:
        if move.verb not in ("place", "cracker"):
            return f"Only NibblerCrew has carts and locks. Moves here look like {self.example_moves}."
        return f"{self.whose(move.seat)} board has ended." if board.closed else super().refusal(board, move)

    # For the lab and the workbench

    def scene(self, state: State, seat: int = 1, ui: Ui | None = None, events: Sequence[Event] = ()) -> Scene:
        return HarvestPicture(self, state, seat, ui or {}).draw(events)

    def position(self, seed: int | None = None, **facts: Any) -> State:
        """Each of `boards` is a dict of facts. A solution or clues that are left out are drawn to fit."""

        def checked(board: Board) -> Board:
            for line in LINES:
                if is_full(board.cells, line):
                    raise ParameterError(f"{heading(line)} is full, so it would have been harvested.")
            if board.carts:
                raise ParameterError("Only NibblerCrew has carts.")
            return board._replace(closed=board.closed or board.spoilt)

        check_fact_names(self, facts, ["boards"])
        return positions.read_boards(self, seed, facts, checked)

    def bots(self) -> Mapping[str, Bot]:
        return {"expert": bot.expert, "careful": bot.careful}

    def evaluate(self, state: State, seat: int) -> float:
        """The score, and for each cracker the line that its reset could follow."""
        return self.score(state) + self.line_points * sum(board.crackers for board in state.boards)

    def measures(self, state: State) -> dict[str, float]:
        return super().measures(state) | {
            "resets": sum(board.deal for board in state.boards),
            "best_streak": max(board.best_streak for board in state.boards),
        }

    def ending(self, state: State) -> str:
        if not self.outcome(state) or not all(board.closed for board in state.boards):
            return super().ending(state)
        return "a hole in every line" if all(board.spoilt for board in state.boards) else "out of crackers"

    def summary(self, state: State, seat: int) -> Sequence[str]:
        return [
            f"{self.who(each, 'score')} {self.score(state, each):,}: {count(board.harvested, 'line')}, "
            f"a best streak of {board.best_streak}, {count(board.holes, 'hole')}."
            for each, board in enumerate(state.boards, 1)
        ]

    def records(self, state: State, seat: int) -> Mapping[str, float]:
        board = state.board(seat)
        return {"Score": self.score(state, seat), "Lines": board.harvested, "Streak": board.best_streak}
