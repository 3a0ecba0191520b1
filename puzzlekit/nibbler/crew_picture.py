"""What crew adds to the board: teammates' plus signs, carts, green checks, locks, advice and the tally."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from puzzlekit.kit import Action, Ui, listed

from . import notes, signs
from .layout import CENTRES, FIRST, MIDDLES, STANDS, extent
from .lines import CELLS, LINES, PIECES, SIZE, cells_of, title
from .notation import Move
from .picture import Picture
from .state import State, Tally, rung
from .theme import SPRITES, a, theme_of

if TYPE_CHECKING:
    from .crew import NibblerCrew


def _seats(seats: Sequence[int]) -> str:
    return f"seat{'s' if len(seats) > 1 else ''} {listed(map(str, seats))}"


class CrewPicture(Picture):
    game: NibblerCrew
    border = 0.8
    closed = "locked"

    def __init__(self, game: NibblerCrew, state: State, seat: int, ui: Ui) -> None:
        super().__init__(game, state, seat, ui)
        if self.mates and ui.get("tool") == "point":
            self.tool = "point"
        self.filled = game.filled_lines(state)
        self.checked = cells_of(self.filled)
        self.pointed = notes.pointed(ui, state.round, game.players)
        self.holders = {
            cell: [mate for mate, board in self.mates.items() if board.at(cell) in PIECES] for cell in CELLS
        }

    def pointing(self, target: str) -> Action | None:
        if self.tool != "point":
            return None
        again = self.pointed.get(self.seat) == target
        return notes.point(self.seat, self.state.round, "" if again else target)

    def remarks(self, cell: str) -> str:
        covered = f", covered by {_seats(self.holders[cell])}" if self.holders[cell] else ""
        return covered + (", in a filled line" if cell in self.checked else "")

    def own_parts(self) -> None:
        scene = self.scene
        for cell in CELLS:
            x, y = CENTRES[cell]
            if self.holders[cell]:
                scene.add(f"plus {cell}", SPRITES["plus"], x + 0.33, y - 0.33, layer=3)
            if cell in self.checked:
                scene.add(f"check {cell}", SPRITES["check"], x - 0.32, y - 0.32, layer=3)
        self.carts()
        self.lock()
        self.figures()
        scene.status = " ".join([self.status(), *self.advice()])
        scene.help += (
            f" Click the end of a line to set {a(self.theme.cart)} on it, and the lock to end your round."
        )
        if self.mates:
            name = "flag, to point the crew at a cell or a clue's line"
            self.add_tool("point", "p", name, SPRITES["slot"] + SPRITES["flag"], FIRST - 1.4)
            scene.help += (
                " A + is a teammate's piece. Pick the flag, or press P, to point the crew at something."
            )
            self.crew_table()
        if self.state.tallies:
            self.tally_table(self.state.tallies[-1])

    def carts(self) -> None:
        scene, cart, picture = self.scene, self.theme.cart, self.theme.picture_of("cart")
        stand = signs.stand(picture)
        for line, (x, y) in STANDS.items():
            mine = line in self.board.carts
            label = f"Take your {cart} off {title(line)}" if mine else f"Set {a(cart)} on {title(line)}"
            if mine:
                scene.add(f"cart {line}", picture, x, y, layer=2)
            elif self.game.cartable(self.board, line):
                scene.add(f"stand {line}", stand, x, y, layer=0)
            if others := [mate for mate, board in self.mates.items() if line in board.carts]:
                badge = signs.badge(",".join(map(str, others)), "blue")
                scene.add(f"carts {line}", badge, x + 0.16, y + 0.3, layer=3)
                label += f" (carted by {_seats(others)})"
            move = Move(self.seat, "uncart" if mine else "cart", line).spelt(self.game.players)
            w, h = extent(line, 0.8, 1)
            scene.spot(x, y, label + (", filled" if line in self.filled else ""), move, tip=label, w=w, h=h)

    def lock(self) -> None:
        x, y, locked = FIRST + SIZE - 0.2, self.tray_y, self.board.closed
        self.scene.add("lock", SPRITES["slot"] + SPRITES["lock"], x, y, opacity=0.35 if locked else 1)
        label = "Locked" if locked else "Lock your board for this round"
        self.scene.spot(x, y, label, Move(self.seat, "lock").spelt(self.game.players), tip=label)

    def advice(self) -> list[str]:
        """Draw what is pointed at, and say what the teammates mean."""
        told = []
        for target in dict.fromkeys(self.pointed.values()):
            seats = [seat for seat, each in self.pointed.items() if each == target]
            if target in LINES:
                (x, y), (w, h) = MIDDLES[target], extent(target, SIZE, 1)
                outline = signs.frame(target, "purple", 0.14, 0.08)
            else:
                (x, y), (w, h), outline = CENTRES[target], (1, 1), SPRITES["pointed"]
            self.scene.add(f"advice {target}", outline, x, y)
            badge = signs.badge(",".join(map(str, seats)), "purple")
            self.scene.add(f"adviser {target}", badge, x - w / 2 + 0.1, y + h / 2 - 0.1, layer=4)
            if others := [seat for seat in seats if seat != self.seat]:
                place = title(target) if target in LINES else target
                told.append(
                    f"{_seats(others).capitalize()} point{'s' if len(others) == 1 else ''} at {place}."
                )
        return told

    def figures(self) -> None:
        scene, game, board, reword = self.scene, self.game, self.board, self.theme.reword
        left = max(0, game.actions - board.used)
        allowed = max(0, min(board.crackers, game.crackers_per_round - board.nibbled))
        self.actions(left)
        tip = "The round being played. Points are paid at the end of each."
        scene.stat("Round", f"{self.state.round} of {game.rounds}", tip=tip)
        scene.stat("Score", self.points(self.seat), tip="Your own points so far.")
        crackers = board.crackers if allowed == board.crackers else f"{board.crackers} ({allowed} this round)"
        tip = "Each puts the right fruit on a cell. They must last the game, and a round allows"
        scene.stat(reword("Crackers"), crackers, tip=f"{reword(tip)} {game.crackers_per_round}.")
        tip = "The fruits and crackers that you may still place this round."
        scene.stat("Actions left", left, tip=reword(tip))

    def status(self) -> str:
        game, state, board, cart = self.game, self.state, self.board, self.theme.cart
        if game.outcome(state):
            return "The ship is loaded."
        told = f"Cover a line, and set {a(cart)} on it."
        if board.closed:
            told = "You have locked, and wait for the crew."
        elif board.used >= game.actions:
            told = f"No actions are left. Set your {cart}s, then lock."
        elif self.filled:
            told = f"Filled: {listed(map(title, self.filled))}."
        elif state.tallies and not board.used and not board.carts:
            told = f"Round {state.round - 1} paid you {state.tallies[-1].pay[self.seat - 1].total}. {told}"
        if locked := [seat for seat, mate in self.mates.items() if mate.closed]:
            told += f" {_seats(locked).capitalize()} {'has' if len(locked) == 1 else 'have'} locked."
        return told

    def crew_table(self) -> None:
        rows = [
            (
                f"{seat} (you)" if seat == self.seat else seat,
                self.points(seat),
                board.crackers,
                max(0, self.game.actions - board.used),
                " ".join(board.carts) or "–",
                "locked" if board.closed else "open",
            )
            for seat, board in enumerate(self.state.boards, 1)
        ]
        names = ("Seat", "Score", "Crackers", "Actions", "Carts", "Board")
        self.scene.table("The crew", [map(self.theme.reword, names), *rows])

    def tally_table(self, tally: Tally) -> None:
        rows = []
        for seat, pay in enumerate(tally.pay, 1):
            own = f"{pay.ladder} ({rung(pay.lines)}: {' '.join(pay.lines)})" if pay.lines else pay.ladder
            rows.append((seat, own, pay.gems, pay.pieces, pay.share, pay.total))
        names = ("Seat", "Own lines", self.theme.reword("Gems"), "Pieces carted", "Team share", "Total")
        self.scene.table(
            f"Round {self.state.rounds_scored}. {_team_points(self.game, tally)}", [names, *rows]
        )


def _team_points(game: NibblerCrew, tally: Tally) -> str:
    if not tally.filled:
        return "The team fills no line."
    extras = (tally.gems, f"for {theme_of(game).gem}s"), (tally.piggyback, "piggyback")
    more = "".join(f" + {points} {words}" for points, words in extras if points)
    sum_up = f"{more} = {tally.total}" if more else ""
    return (
        f"The team fills {listed(map(title, tally.filled))}: {tally.ladder} ({rung(tally.filled)}){sum_up}."
    )


def round_in_words(game: NibblerCrew, tally: Tally, number: int) -> str:
    """A round's points: the team's, then each seat's."""
    told = [f"Round {number} ends.", _team_points(game, tally)]
    brought = sum(pay.pieces for pay in tally.pay)
    for seat, pay in enumerate(tally.pay, 1):
        parts = []
        if pay.lines:
            parts.append(f"{pay.ladder} for {listed(map(title, pay.lines))} ({rung(pay.lines)})")
        if pay.gems:
            parts.append(f"{pay.gems} for {theme_of(game).gem}s")
        if pay.share:
            parts.append(f"a share of {pay.share}, with {pay.pieces} of the {brought} pieces")
        told.append(f"{game.who(seat, 'get')} {pay.total}{': ' if parts else ''}{listed(parts)}.")
    return " ".join(told)
