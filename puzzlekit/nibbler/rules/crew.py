"""Nibbler's second generation, by Tcarr: a crew loads carts together, round by round.

Points come at a round's end, and no board resets before. A line is filled when the boards that have a cart
on it cover its six cells between them. When most players have locked, each is paid for their own full carts,
and the team's points for its filled lines are shared by who brought how much. Carted lines are then emptied,
and each board gets a new solution that agrees with the fruit left on it.
"""

from numbers import Number

from traitlets import Int

import puzzlekit.kit as kit
from puzzlekit.kit import Event, IllegalMove, Stream, blame, brief, listening, rule
from puzzlekit.nibbler.grids.fitting import draw_agreeing
from puzzlekit.nibbler.grids.lines import (
    CELLS,
    EMPTY,
    GEM,
    HOLE,
    INDEX,
    LINES,
    PIECES,
    SIZE,
    cells_of,
    heading,
    is_full,
    put,
    read,
    title,
    where,
)
from puzzlekit.nibbler.narration import agree_with_score, itemised, who, whose
from puzzlekit.nibbler.notation.moves import Move, prefix, spellings
from puzzlekit.nibbler.state import Board, Pay, State, Tally

from .answers import list_from, number_from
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

_EXAMPLES = "'place B3 2', 'cracker B3', 'cart B', 'uncart 3' or 'lock'"
_PIECES = frozenset(PIECES)


class CrewRules(Deduction):
    """What scores in crew, and what ends a round."""

    rounds = Int(4, min=1, max=20, help="Rounds in a game.")
    crackers_per_round = Int(4, min=0, max=36, help="The most crackers that a player may use in one round.")

    @rule
    def ladder(self, lines: int) -> int:
        """Points for this many lines: 10, 25, 40, 55, 70, then 15 more each."""
        return 15 * lines - 5 if lines else 0

    @rule
    def gem_points(self, gems: int) -> int:
        """Extra points for the gems in one scoring line."""
        return 10 * gems

    @rule
    def piggyback_points(self, pieces: int) -> int:
        """Extra team points for a filled line whose carts carry this many fruits and gems."""
        return pieces - SIZE

    @rule
    def shares(self, points: int, pieces: list[int]) -> list[int]:
        """The team's points for each seat, in proportion to its `pieces` in the filled lines that it carted.

        Odd points go to the largest remainders, and on a tie to the lower seat.
        """
        parts = [divmod(points * brought, sum(pieces) or 1) for brought in pieces]
        odd = int(points - sum(share for share, _ in parts)) if any(pieces) else 0
        lucky = sorted(range(len(parts)), key=lambda seat: -parts[seat][1])[:odd]
        return [share + (seat in lucky) for seat, (share, _) in enumerate(parts)]

    @rule
    def may_cart(self, holes: int) -> bool:
        """Whether a board may have a cart on a line in which it has this many holes."""
        return not holes

    @rule
    def round_ends(self, locked: int) -> bool:
        """Whether the round is scored once this many players have locked. It always is when all have."""
        return locked > self.players / 2

    @rule
    def emptied(self, carted: list[str], filled: list[str]) -> list[str]:
        """The lines that a board loses after a round: all that it carted, whether or not they were filled."""
        return carted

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


def _moves_of(game: CrewRules, board: Board, seat: int) -> list[str]:
    start = prefix(seat, game.players)
    carts = [
        f"{start}{'uncart' if line in board.carts else 'cart'} {line}"
        for line in LINES
        if line in board.carts or cartable(game, board, line)
    ]
    crackers = not placing_refused(game, board, "cracker")
    placing = [] if placing_refused(game, board, "place") else placing_moves(game, board, seat, crackers)
    return [*placing, *carts, f"{start}lock"]


def cartable(game: CrewRules, board: Board, line: str) -> bool:
    return game.may_cart(read(board.cells, line).count(HOLE))


def _refused(game: CrewRules, board: Board, move: Move) -> str:
    line, cart = move.target, theme_of(game).cart
    if board.closed:
        return f"{whose(game, move.seat)} board is locked until the next round."
    if move.verb == "cart":
        if line in board.carts:
            return f"{whose(game, move.seat)} {cart} is on {title(line)} already."
        if cartable(game, board, line):
            return ""
        barred = "pass the hole in" if HOLE in read(board.cells, line) else "go on"
        return f"No {cart} can {barred} {title(line)}."
    if move.verb == "uncart":
        return "" if line in board.carts else f"This board has no {cart} on {title(line)}."
    if move.verb == "lock":
        return ""
    return cell_refused(game, board, move) or placing_refused(game, board, move.verb)


def placing_refused(game: CrewRules, board: Board, verb: str) -> str:
    if board.used >= game.actions:
        return f"No actions are left this round. You can still set {theme_of(game).cart}s, then lock."
    if verb == "cracker" and board.crackers and board.nibbled >= game.crackers_per_round:
        return f"A round allows {kit.count(game.crackers_per_round, theme_of(game).cracker)} at most."
    return cracker_refused(game, board, verb)


def _play(game: CrewRules, state: State, move: Move, events: list[Event]) -> State:
    seat, line, board, cart = move.seat, move.target, state.boards[move.seat - 1], theme_of(game).cart
    if move.verb == "lock":
        events.append(Event("lock", f"{who(game, seat, 'lock')}.", seat=seat))
        state = state.with_board(seat, board._replace(closed=True))
        locked = sum(each.closed for each in state.boards)
        return _end_round(game, state, events) if locked == game.players or game.round_ends(locked) else state
    if move.verb == "cart":
        board = board._replace(carts=tuple(each for each in LINES if each in (*board.carts, line)))
        told = f"{who(game, seat, 'set')} a {cart} on {title(line)}."
        events.append(Event("cart", told, seat=seat, line=line))
    elif move.verb == "uncart":
        board = board._replace(carts=tuple(each for each in board.carts if each != line))
        told = f"{who(game, seat, 'take')} the {cart} off {title(line)}."
        events.append(Event("uncart", told, seat=seat, line=line))
    else:
        board = place(game, state, move, events)
        if board.cells[INDEX[move.target]] == HOLE:
            board = _derail(game, board, seat, events)
    after = state.with_board(seat, board)
    for line in sorted(set(filled_lines(after)) - set(filled_lines(state))):
        told = f"{heading(line)} is filled."
        events.append(Event("filled", told, "its carts cover all six cells", seat=seat, line=line))
    return after


def _derail(game: CrewRules, board: Board, seat: int, events: list[Event]) -> Board:
    kept = tuple(line for line in board.carts if cartable(game, board, line))
    for line in board.carts:
        if line not in kept:
            told = f"{whose(game, seat)} {theme_of(game).cart} comes off {title(line)}."
            events.append(Event("uncart", told, "the line has a hole", seat=seat, line=line))
            events.append(Event("derail"))
    return board._replace(carts=kept)


def filled_lines(state: State) -> tuple[str, ...]:
    carted = {line for board in state.boards for line in board.carts}
    return tuple(
        line
        for line in LINES
        if line in carted and all(set(held) & _PIECES for held in zip(*_loads(state, line), strict=True))
    )


def tally_of(game: CrewRules, state: State) -> Tally:
    """What the round would pay if it ended now."""
    filled = filled_lines(state)
    loads = ["".join(_loads(state, line)) for line in filled]
    gems = sum(number_from(game.gem_points, load.count(GEM)) for load in loads)
    piggyback = sum(number_from(game.piggyback_points, len(where(load, PIECES))) for load in loads)
    team = Tally(filled, number_from(game.ladder, len(filled)), gems, piggyback, ())
    pieces = [
        sum(board.cells[cell] in PIECES for cell in cells_of(set(board.carts) & set(filled)))
        for board in state.boards
    ]
    shares = list_from(game.shares, team.total, list(pieces))
    if len(shares) != len(pieces) or not all(isinstance(share, Number) for share in shares):
        told = f"shares must give one number for each of {len(pieces)} seats, not {brief(shares)}."
        blame(game.shares, ValueError(told))
    pay = []
    for board, brought, share in zip(state.boards, pieces, shares, strict=True):
        own = tuple(line for line in board.carts if is_full(board.cells, line))
        own_gems = sum(number_from(game.gem_points, read(board.cells, line).count(GEM)) for line in own)
        pay.append(Pay(own, number_from(game.ladder, len(own)), own_gems, brought, share))
    return team._replace(pay=tuple(pay))


def _end_round(game: CrewRules, state: State, events: list[Event]) -> State:
    tally, last = tally_of(game, state), state.round >= game.rounds
    in_proportion = CrewRules.shares(game, tally.total, [pay.pieces for pay in tally.pay])
    by_pieces = in_proportion == [pay.share for pay in tally.pay]
    told = " ".join(itemised(game, theme_of(game), tally, state.round, by_pieces))
    events.append(
        Event("round", told, "enough players have locked", round=state.round, tally=tally, points=tally.total)
    )
    events += [
        Event(kind) for kind, paid in (("gem line", tally.gems), ("piggyback", tally.piggyback)) if paid
    ]
    boards = []
    for seat, (board, pay) in enumerate(zip(state.boards, tally.pay, strict=True), 1):
        filled = [line for line in board.carts if line in tally.filled]
        board = board._replace(score=board.score + pay.total, harvested=board.harvested + len(filled))
        boards.append(
            board._replace(closed=True) if last else _sail(game, board, filled, state, seat, events)
        )
    return State(tuple(boards), state.seed, state.round + (not last), (*state.tallies, tally))


def _sail(
    game: CrewRules, board: Board, filled: list[str], state: State, seat: int, events: list[Event]
) -> Board:
    """The board at the start of the next round."""
    lines = list_from(game.emptied, list(board.carts), list(filled))
    for line in lines:
        if line not in LINES:
            blame(
                game.emptied,
                ValueError(f"emptied must give lines, such as 'B' or '3', not {brief(line)}."),
                line,
            )
    why = "carted lines are emptied" if set(lines) == set(board.carts) else "emptied chose these lines"
    taken = {CELLS[c]: board.cells[c] for c in sorted(cells_of(lines)) if board.cells[c] in PIECES}
    cells = put(board.cells, map(INDEX.__getitem__, taken), EMPTY)
    events.append(Event("haul", "", why, seat=seat, lines=lines, pieces=taken))
    solution = draw_agreeing(cells, Stream(state.seed, "solution", seat, board.deal + 1))
    board = dealt(game, board._replace(cells=cells, carts=(), closed=False), solution, state.seed, seat)
    return with_gem(game, board, len(filled), lambda cells: where(cells, EMPTY), state.seed, seat, events)


def _loads(state: State, line: str) -> list[str]:
    """The line as it stands on each board that has a cart on it."""
    return [read(board.cells, line) for board in state.boards if line in board.carts]


def rounds_scored(state: State) -> int:
    """Only after the last round do all the boards stay locked."""
    return state.round - (not all(board.closed for board in state.boards))
