"""The rules of Nibbler Crew, Tcarr's second generation: a crew loads carts together, round by round.

A placement is as in rules.py, but it scores nothing, and no board resets. When most players have locked, each
is paid for their own full carts, and the team's points for its filled lines are shared by who brought how
much. Carted lines are then emptied, and each board gets a new solution that agrees with the fruit left on it.
"""

from collections.abc import Mapping, Sequence
from numbers import Number
from random import Random
from typing import Any

from traitlets import Int

from puzzlekit.kit import (
    Bot,
    Event,
    Hint,
    Note,
    ParameterError,
    Scene,
    Stream,
    Ui,
    a,
    check_fact_names,
    check_whole,
    count,
    list_from,
    number_from,
    plain,
    refuse_answer,
    rule,
)

from . import bot, positions
from .board import (
    EMPTY,
    FRUITS,
    GEM,
    HOLE,
    LINES,
    PIECES,
    SIZE,
    Board,
    Move,
    Pay,
    State,
    Tally,
    cells_of,
    heading,
    is_full,
    parts_of,
    put,
    read,
    title,
    where,
)
from .grids import draw_agreeing
from .picture import CrewPicture
from .rules import Placing
from .theme import WORDS, theme_of

_STORYBOARD = {"players": 3, "level": 2, "crackers": 6}


class NibblerCrew(Placing):
    """Deduce where the fruit goes, and cover lines together before the crew locks."""

    title = "Nibbler Crew"
    presets = {"storyboard": _STORYBOARD, "fresh fruit": _STORYBOARD | {"fruit_kept": 3}}
    move_patterns = WORDS["typed"]["placing"] | WORDS["typed"]["carting"]
    example_moves = "'place B3 2', 'cracker B3', 'cart B', 'uncart 3' or 'lock'"

    rounds = Int(4, min=1, max=20, help="Rounds in a game.")
    crackers_per_round = Int(4, min=0, max=36, help="The most crackers that a player may use in one round.")
    fruit_kept = Int(36, min=0, max=36, help="The most fruit that a board keeps for the next round.")

    # A turn

    def apply(self, state: State, move: str) -> State:
        seat, verb, target, fruit = parts_of(move)
        if verb == "lock":
            return self.lock(state, seat)
        if verb == "place":
            after = self.place(state, seat, target, fruit)
        elif verb == "cracker":
            after = self.use_cracker(state, seat, target)
        elif verb == "cart":
            after = self.set_cart(state, seat, target)
        else:
            after = self.take_cart(state, seat, target)
        return self.finish_turn(state, after, seat)

    @rule
    def set_cart(self, state: State, seat: int, line: str) -> State:
        """Set a cart on a line, such as "B" or "3". It takes no action."""
        told = f"{self.who(seat, 'set')} {a(theme_of(self).cart)} on {title(line)}."
        self.tell("cart", told, seat=seat, line=line)
        carts = (*state.board(seat).carts, line)
        return state.changed(seat, carts=tuple(each for each in LINES if each in carts))

    @rule
    def take_cart(self, state: State, seat: int, line: str) -> State:
        """Take a cart back."""
        told = f"{self.who(seat, 'take')} the {theme_of(self).cart} off {title(line)}."
        self.tell("uncart", told, seat=seat, line=line)
        return state.changed(seat, carts=tuple(each for each in state.board(seat).carts if each != line))

    @rule
    def may_cart(self, holes: int) -> bool:
        """Whether a board may have a cart on a line in which it has this many holes."""
        return not holes

    @rule
    def finish_turn(self, before: State, state: State, seat: int) -> State:
        """The rest of a turn that began at `before`: a new hole knocks carts off, and lines may be filled."""
        board = state.board(seat)
        derailed = [line for line in board.carts if not self.cartable(board, line)]
        for line in derailed:
            told = f"{self.whose(seat)} {theme_of(self).cart} comes off {title(line)}."
            self.tell("uncart", told, "the line has a hole", seat=seat, line=line)
            self.tell("derail", seat=seat, line=line)
        state = state.changed(seat, carts=tuple(line for line in board.carts if line not in derailed))
        for line in sorted(set(self.filled_lines(state)) - set(self.filled_lines(before))):
            self.tell("filled", f"{heading(line)} is filled.", "its carts cover all six cells", line=line)
        return state

    @rule
    def filled_lines(self, state: State) -> tuple[str, ...]:
        """A line is filled when the boards that have a cart on it cover its six cells between them."""
        carted = {line for board in state.boards for line in board.carts}
        return tuple(
            line
            for line in LINES
            if line in carted
            and all(set(held) & set(PIECES) for held in zip(*_loads(state, line), strict=True))
        )

    @rule
    def lock(self, state: State, seat: int) -> State:
        """A player is done with this round, which may end it."""
        self.tell("lock", f"{self.who(seat, 'lock')}.", seat=seat)
        state = state.changed(seat, closed=True)
        locked = sum(board.closed for board in state.boards)
        return self.end_round(state) if locked == self.players or self.round_ends(locked) else state

    @rule
    def round_ends(self, locked: int) -> bool:
        """Whether the round is scored once this many players have locked. It always is when all have."""
        return locked > self.players / 2

    # The end of a round

    @rule
    def end_round(self, state: State) -> State:
        """Everyone is paid. Unless that was the last round, the boards are made ready for the next."""
        tally, number = self.tally(state), state.round
        told = f"Round {number} ends. The team gets {tally.total} for {count(len(tally.filled), 'line')}."
        self.tell("round", told, "enough players have locked", round=number, tally=tally, points=tally.total)
        if tally.gems:
            self.tell("gem line")
        if tally.piggyback:
            self.tell("piggyback")

        last = number >= self.rounds
        for seat, pay in enumerate(tally.pay, 1):
            why = f"{pay.ladder + pay.gems} for lines filled alone, and a share of {pay.share}"
            self.tell("pay", f"{self.who(seat, 'get')} {pay.total}.", why, seat=seat, points=pay.total)
            filled = [line for line in state.board(seat).carts if line in tally.filled]
            state = state.adding(seat, score=pay.total, harvested=len(filled))
            state = state.changed(seat, closed=True) if last else self.next_round(state, seat, filled)
        return state._replace(round=number if last else number + 1, tallies=(*state.tallies, tally))

    @rule
    def tally(self, state: State) -> Tally:
        """What the round would pay if it ended now."""
        filled = self.filled_lines(state)
        loads = ["".join(_loads(state, line)) for line in filled]
        team = Tally(
            filled,
            ladder=number_from(self.ladder, len(filled)),
            gems=sum(number_from(self.gem_points, load.count(GEM)) for load in loads),
            piggyback=sum(number_from(self.piggyback_points, sum(map(load.count, PIECES))) for load in loads),
            pay=(),
        )

        pieces = [
            sum(board.at(cell) in PIECES for cell in cells_of(set(board.carts) & set(filled)))
            for board in state.boards
        ]
        shares = list_from(self.shares, team.total, list(pieces))
        if len(shares) != len(pieces) or not all(isinstance(share, Number) for share in shares):
            refuse_answer(self.shares, f"one number for each of {len(pieces)} seats", shares)

        pay = []
        for board, brought, share in zip(state.boards, pieces, shares, strict=True):
            own = tuple(line for line in board.carts if is_full(board.cells, line))
            gems = sum(number_from(self.gem_points, read(board.cells, line).count(GEM)) for line in own)
            pay.append(Pay(own, number_from(self.ladder, len(own)), gems, brought, share))
        return team._replace(pay=tuple(pay))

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
    def next_round(self, state: State, seat: int, filled: list[str]) -> State:
        """A board loses some lines, and gets a solution that fits the rest. `filled` may earn a gem."""
        lines = list_from(self.emptied, list(state.board(seat).carts), list(filled), among=list(LINES))
        state = self.haul(state, seat, lines).changed(seat, carts=(), closed=False)
        state = self.spoil(state, seat, Stream(state.seed, "spoil", seat, state.round))

        board = state.board(seat)
        solution = draw_agreeing(board.cells, Stream(state.seed, "solution", seat, board.deal + 1))
        state = self.new_deal(state, seat, solution)
        return self.roll_for_gem(state, seat, len(filled), Stream(state.seed, "gem", seat, board.deal + 1))

    @rule
    def emptied(self, carted: list[str], filled: list[str]) -> list[str]:
        """The lines that a board loses after a round: all that it carted, whether or not they were filled."""
        return carted

    @rule
    def spoil(self, state: State, seat: int, rng: Random) -> State:
        """A board keeps its gems and up to `fruit_kept` fruit between rounds. The rest spoil, at random."""
        board = state.board(seat)
        fruit = where(board.cells, FRUITS)
        if len(fruit) <= self.fruit_kept:
            return state
        lost = {cell: board.at(cell) for cell in sorted(rng.sample(fruit, len(fruit) - self.fruit_kept))}
        told = f"{self.whose(seat)} board loses {count(len(lost), 'piece')}."
        why = f"it keeps only {self.fruit_kept} between rounds"
        self.tell("spill", told, why, audience=seat, seat=seat, pieces=lost)
        return state.changed(seat, cells=put(board.cells, lost, EMPTY))

    # Which moves there are

    def board_moves(self, board: Board, seat: int) -> list[str]:
        others = [
            Move(seat, "uncart" if line in board.carts else "cart", line)
            for line in LINES
            if line in board.carts or self.cartable(board, line)
        ]
        others.append(Move(seat, "lock"))
        return super().board_moves(board, seat) + [move.spelt(self.players) for move in others]

    def cartable(self, board: Board, line: str) -> bool:
        return self.may_cart(read(board.cells, line).count(HOLE))

    def tool_refusal(self, board: Board, verb: str) -> str:
        if board.used >= self.actions:
            return theme_of(self).say("no_actions")
        if verb == "cracker" and board.crackers and board.nibbled >= self.crackers_per_round:
            return f"A round allows {count(self.crackers_per_round, theme_of(self).cracker)} at most."
        return super().tool_refusal(board, verb)

    def refusal(self, board: Board, move: Move) -> str:
        line, cart = move.target, theme_of(self).cart
        if board.closed:
            return f"{self.whose(move.seat)} board is locked until the next round."
        if move.verb == "cart" and line in board.carts:
            return f"{self.whose(move.seat)} {cart} is on {title(line)} already."
        if move.verb == "cart" and not self.cartable(board, line):
            barred = "pass the hole in" if HOLE in read(board.cells, line) else "go on"
            return f"No {cart} can {barred} {title(line)}."
        if move.verb == "uncart" and line not in board.carts:
            return f"This board has no {cart} on {title(line)}."
        return super().refusal(board, move) if move.verb in ("place", "cracker") else ""

    # For the lab and the workbench

    def scene(self, state: State, seat: int = 1, ui: Ui | None = None, events: Sequence[Event] = ()) -> Scene:
        return CrewPicture(self, state, seat, ui or {}).draw(events)

    def facts(self, state: State) -> dict[str, Any]:
        return super().facts(state) | {"round": state.round}

    def setup(self, state: State) -> dict[str, Any]:
        return super().setup(state) | {"tallies": plain(state.tallies)}

    def position(self, seed: int | None = None, **facts: Any) -> State:
        """Each of `boards` is a dict of facts. A solution or clues that are left out are drawn to fit."""

        def checked(board: Board) -> Board:
            for line in board.carts:
                if not self.cartable(board, line):
                    why = ", which has a hole" if HOLE in read(board.cells, line) else ""
                    raise ParameterError(f"No cart can be on {title(line)}{why}.")
            return board

        check_fact_names(self, facts, ["boards", "round", "tallies"])
        return positions.read_boards(self, seed, facts, checked)._replace(
            round=check_whole("round", facts.get("round", 1), 1, self.rounds),
            tallies=positions.read_tallies(facts.get("tallies", ()), self.players),
        )

    def bots(self) -> Mapping[str, Bot]:
        return {"expert": bot.crew_expert, "loner": bot.loner, "hoarder": bot.hoarder}

    def hint(self, state: State, seat: int = 1, rng: Random | None = None) -> Hint | None:
        """A cart that is due, or else the forced cell that is easiest to explain."""
        hint = bot.cart_hint(self, state, seat)
        return hint if hint and hint.move in self.moves(state, seat) else super().hint(state, seat, rng)

    def advice(self, state: State, seat: int, rng: Random) -> Note | None:
        return bot.advice(self, state, seat)

    def evaluate(self, state: State, seat: int) -> float:
        """The score with this round's pay so far, and what the board promises."""
        return self.score(state) + (0 if self.outcome(state) else bot.prospects(self, state, seat))

    def measures(self, state: State) -> dict[str, float]:
        return super().measures(state) | {
            "lines": sum(len(tally.filled) for tally in state.tallies),
            "piggyback": sum(tally.piggyback for tally in state.tallies),
            "crackers_left": sum(board.crackers for board in state.boards),
        }

    def summary(self, state: State, seat: int) -> Sequence[str]:
        lines = count(sum(len(tally.filled) for tally in state.tallies), "line")
        seats = range(1, self.players + 1)
        scores = [f"{self.who(each, 'score')} {self.score(state, each):,}." for each in seats]
        return [f"The crew filled {lines} in {count(state.rounds_scored, 'round')}.", *scores]

    def records(self, state: State, seat: int) -> Mapping[str, float]:
        return {"Score": self.score(state, seat), "Crew's score": self.score(state)}


def _loads(state: State, line: str) -> list[str]:
    """The line as it stands on each board that has a cart on it."""
    return [read(board.cells, line) for board in state.boards if line in board.carts]
