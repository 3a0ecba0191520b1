"""Nibbler's first generation, by Tcarr: harvest lines before the crackers run out.

A right fruit lengthens the streak and scores it; a cracker zeroes it. A finished line scores and is emptied.
A booch, a finished line or the last action resets the board, at the price of a cracker: it gets a new
solution and new clues, and its fruit moves to suit. The board ends when it cannot pay, or when every line has
a hole. Finishing a line straight after a teammate pays you both.
"""

from traitlets import Int

import puzzlekit.kit as kit
from puzzlekit.kit import Event, IllegalMove, Stream, listening, rule
from puzzlekit.nibbler.grids.lines import (
    CELLS,
    EMPTY,
    GEM,
    HOLE,
    INDEX,
    LINES,
    ROWS,
    cells_of,
    is_full,
    put,
    read,
    title,
)
from puzzlekit.nibbler.grids.reshuffle import gem_homes, reshuffle
from puzzlekit.nibbler.narration import agree_with_score, who, whose
from puzzlekit.nibbler.notation.moves import Move, spellings
from puzzlekit.nibbler.state import Board, State

from .answers import number_from
from .boards import (
    cell_refused,
    cracker_refused,
    dealt,
    parse_move,
    place,
    placing_moves,
    refusal,
    theme_of,
    with_gem,
)
from .deduction import Deduction

_EXAMPLES = "'place B3 2' or 'cracker B3'"
_REASONS = {"booch": "a booch", "line": "a finished line", "actions": "the last action"}
#: A board that would take this many placements without a reset is said to have no limit.
_MOST_ACTIONS = 1000


class HarvestRules(Deduction):
    """What scores in harvest, and what resets a board."""

    line_points = Int(50, min=0, max=1000, help="Points for a finished line, before gems double them.")

    @rule
    def streak_after(self, streak: int, cracker: bool) -> int:
        """The streak after a right placement: one longer, or back to nothing if a cracker made it."""
        return 0 if cracker else streak + 1

    @rule
    def placement_points(self, streak: int) -> int:
        """Points for a right fruit that brings the streak to this length."""
        return streak

    @rule
    def harvest_points(self, line: str, gems: int) -> int:
        """Points for finishing a line ("B" or "3") that holds this many gems."""
        return int(self.line_points * 2**gems)

    @rule
    def cooperation_points(self, line: str, marked: str) -> int:
        """What each of two players gets when one answers the other's `marked` line by finishing `line`."""
        if (line in ROWS) != (marked in ROWS):
            return 10
        return 40 - 5 * abs(ord(line) - ord(marked))

    @rule
    def reset_trigger(self, booched: bool, lines: int, used: int) -> str | None:
        """What resets the board after a move: "booch", "line", "actions", or None for nothing."""
        if booched:
            return "booch"
        if lines:
            return "line"
        return "actions" if used >= self.actions else None

    @rule
    def reset_cost(self, trigger: str) -> int:
        """The crackers that a reset costs. A board that cannot pay has ended."""
        return 1

    def moves(self, state: State, seat: int | None = None) -> list[str]:
        seats = [each for each in self.to_move(state) if seat in (None, each)]
        return [move for each in seats for move in _moves_of(self, state.boards[each - 1], each)]

    def apply(self, state: State, move: str) -> State:
        told: list[Event] = []
        after = self._play(state, move, told if listening() else None)
        for event in told:
            self.tell(event.kind, event.text, event.why, **event.data)
        return after

    def _play(self, state: State, move: str, events: list[Event] | None = None) -> State:
        if reason := refusal(self, state, move, _refused, _EXAMPLES):
            raise IllegalMove(reason)
        after = _play(self, state, spellings()[move], [] if events is None else events)
        if events:
            agree_with_score(self, state, after, events)
        return after

    def parse(self, state: State, typed: str) -> str:
        return parse_move(self, state, typed, _EXAMPLES)

    def why_not(self, state: State, move: str) -> str:
        return refusal(self, state, move, _refused, _EXAMPLES) or super().why_not(state, move)


def _moves_of(game: HarvestRules, board: Board, seat: int) -> list[str]:
    return placing_moves(game, board, seat, bool(board.crackers))


def _refused(game: HarvestRules, board: Board, move: Move) -> str:
    if move.verb not in ("place", "cracker"):
        return f"Only NibblerCrew has carts and locks. Moves here look like {_EXAMPLES}."
    if board.closed:
        return f"{whose(game, move.seat)} board has ended."
    return cell_refused(game, board, move) or cracker_refused(game, board, move.verb)


def _play(game: HarvestRules, state: State, move: Move, events: list[Event]) -> State:
    seat, board = move.seat, place(game, state, move, events)
    booched = board.cells[INDEX[move.target]] == HOLE
    if not booched:
        board = _streak(game, board, move, events)
    finished = [line for line in move.target if is_full(board.cells, line)]
    board = _harvest(game, board, finished, seat, events)
    state = _cooperate(game, state.with_board(seat, board), seat, finished, events)
    board = state.boards[seat - 1]
    if trigger := game.reset_trigger(booched, len(finished), board.used):
        board = _reset(game, board, trigger, len(finished), state.seed, seat, events)
    if not board.closed and is_spoilt(board):
        board = board._replace(closed=True)
        events.append(Event("end", f"{whose(game, seat)} board ends: every line has a hole.", seat=seat))
    return state.with_board(seat, board)


def _streak(game: HarvestRules, board: Board, move: Move, events: list[Event]) -> Board:
    streak = number_from(game.streak_after, board.streak, move.verb == "cracker")
    points = number_from(game.placement_points, streak) if move.verb == "place" else 0
    if points:
        told = f"Streak {streak}: {points:+}."
        why = "a right fruit scores the streak" if points == streak else "placement_points gives this"
        events.append(Event("streak", told, why, seat=move.seat, cell=move.target, points=points))
    best = max(streak, board.best_streak)
    return board._replace(streak=streak, best_streak=best, score=board.score + points)


def _harvest(game: HarvestRules, board: Board, finished: list[str], seat: int, events: list[Event]) -> Board:
    if not finished:
        return board
    score = board.score
    for line in finished:
        gems = read(board.cells, line).count(GEM)
        score += (points := number_from(game.harvest_points, line, gems))
        pieces = {CELLS[cell]: board.cells[cell] for cell in LINES[line]}
        told = f"{who(game, seat, 'harvest')} {title(line)}: {points:+}."
        why = f"a full line with {kit.count(gems, 'gem')}"
        events.append(Event("harvest", told, why, seat=seat, line=line, points=points, pieces=pieces))
        if gems:
            events.append(Event("gem line"))
    cells = put(board.cells, cells_of(finished), EMPTY)
    return board._replace(cells=cells, score=score, harvested=board.harvested + len(finished))


def _cooperate(
    game: HarvestRules, state: State, seat: int, finished: list[str], events: list[Event]
) -> State:
    """Pay for the marks that this move answers, clear the rest, and mark its lines for the others."""
    marks = state.boards[seat - 1].marks
    if not marks and not finished:
        return state
    boards, earned = list(state.boards), 0
    for mate, board in enumerate(state.boards, 1):
        if mate == seat:
            continue
        theirs = [marked for who, marked in marks if who == mate]
        matches = [(number_from(game.cooperation_points, a, b), a, b) for a in finished for b in theirs]
        points, line, marked = max(matches, default=(0, "", ""))
        if matches:
            told = f"Seats {seat} and {mate} work together: {points:+} each."
            why = f"{title(line)} answers {title(marked)}"
            events.append(Event("cooperation", told, why, seat=seat, mate=mate, points=points))
        new = () if board.closed else ((seat, line) for line in finished)
        marked_now = tuple(sorted({*board.marks, *new}))
        boards[mate - 1] = board._replace(score=board.score + points, marks=marked_now)
        earned += points
    boards[seat - 1] = boards[seat - 1]._replace(score=boards[seat - 1].score + earned, marks=())
    return state._replace(boards=tuple(boards))


def _reset(
    game: HarvestRules, board: Board, trigger: str, lines: int, seed: int, seat: int, events: list[Event]
) -> Board:
    cost, why, cracker = (
        number_from(game.reset_cost, trigger),
        _REASONS.get(trigger, trigger) if isinstance(trigger, str) else "reset_trigger calls for it",
        theme_of(game).cracker,
    )
    if cost > board.crackers:
        lack = f"are too few {cracker}s" if board.crackers else f"is no {cracker}"
        told = f"{whose(game, seat)} board ends: a reset is due, and there {lack} to pay for it."
        events.append(Event("end", told, why, seat=seat))
        return board._replace(closed=True)
    before = board.cells
    cells, solution = reshuffle(before, board.solution, Stream(seed, "solution", seat, board.deal + 1))
    board = dealt(game, board._replace(cells=cells, crackers=board.crackers - cost), solution, seed, seat)
    told = f"{whose(game, seat)} board resets, for {kit.count(cost, cracker)}."
    events.append(Event("reset", told, why, seat=seat, before=before, after=cells))
    return with_gem(game, board, lines, gem_homes, seed, seat, events)


def is_spoilt(board: Board) -> bool:
    return HOLE in board.cells and all(HOLE in read(board.cells, line) for line in LINES)


def actions_left(game: HarvestRules, board: Board) -> int | None:
    """How many more placements bring a reset, if none is a booch or ends a line.

    None if there is no limit.
    """
    if board.closed:
        return 0
    more = range(1, _MOST_ACTIONS)
    return next((count for count in more if game.reset_trigger(False, 0, board.used + count)), None)


def next_reset_ends(game: HarvestRules, board: Board) -> bool:
    """Whether a reset may come, and the board could pay for none of them."""
    costs = reset_costs(game, range(board.used + 1, board.used + 1 + (actions_left(game, board) or 1)))
    return bool(costs) and min(costs) > board.crackers


def reset_costs(game: HarvestRules, counts: range) -> set[int]:
    """What a reset may cost, after any of these numbers of placements."""
    moves = (True, 0), (False, 0), (False, 1), (False, 2)
    triggers = {game.reset_trigger(booched, lines, used) for booched, lines in moves for used in counts}
    return {number_from(game.reset_cost, trigger) for trigger in triggers if trigger}
