"""What crew adds to the board: teammates' plus signs, carts, green checks, locks, advice and the tally."""

from collections.abc import Sequence
from functools import lru_cache

from puzzlekit.kit import Action, Art, Event, Note, Scene, Spot, Ui, art, listed
from puzzlekit.nibbler.grids.lines import CELLS, LINES, PIECES, SIZE, cells_of, title, where
from puzzlekit.nibbler.narration import line_titles, rung, team_points
from puzzlekit.nibbler.notation import notes
from puzzlekit.nibbler.notation.moves import Move
from puzzlekit.nibbler.rules.boards import theme_of
from puzzlekit.nibbler.rules.crew import CrewRules, cartable, filled_lines, rounds_scored
from puzzlekit.nibbler.state import State, Tally, board_of

from . import signs
from .board import Drawing
from .layout import FIRST, cart_stand, centre, extent, middle

_PLUS = art.path("M-.09 0H.09M0-.09V.09", stroke="paper", width=0.11) + art.path(
    "M-.09 0H.09M0-.09V.09", stroke="blue", width=0.055
)
_CHECK = art.circle(0.13, fill="green") + art.path("M-.065 0L-.02 .05L.065-.05", stroke="paper", width=0.04)
_STAND = art.rect(0.7, 0.7, corner=0.12, stroke="line", width=0.03, dash=0.08)
_RING = art.rect(0.92, 0.92, corner=0.12, stroke="purple", width=0.06, dash=0.14)
_BUTTON = art.rect(0.95, 0.95, corner=0.1, fill="tile", stroke="line", width=0.02)


def _seats(seats: Sequence[int]) -> str:
    return f"seat{'s' * (len(seats) > 1)} {listed([str(seat) for seat in seats])}"


@lru_cache(maxsize=1024)
def _remarks(holders: tuple[int, ...], checked: bool) -> str:
    return (f", covered by {_seats(holders)}" if holders else "") + ", in a filled line" * checked


@lru_cache(maxsize=16)
def _stand(cart: Art) -> Art:
    return _STAND + art.place(cart, scale=0.7, opacity=0.25)


@lru_cache(maxsize=2048)
def _cart_spot(move: Move, players: int, word: str, others: tuple[int, ...], filled: bool) -> Spot:
    line = move.target
    label = f"Set a {word} on {title(line)}" if move.verb == "cart" else f"Take your {word} off {title(line)}"
    label += f" (carted by {_seats(others)})" if others else ""
    (x, y), (w, h) = cart_stand(line), extent(line, 0.8, 1)
    return Spot(f"{x:g},{y:g}", x, y, label + ", filled" * filled, move.spelt(players), tip=label, w=w, h=h)


class _CrewDrawing(Drawing):
    game: CrewRules
    border = 0.8
    closed = "locked"

    def __init__(self, game: CrewRules, state: State, seat: int, ui: Ui) -> None:
        self.tools = (*Drawing.tools, "point") if game.players > 1 else Drawing.tools
        super().__init__(game, state, seat, ui, max(0, game.actions - board_of(state, seat).used))
        self.filled = filled_lines(state)
        self.checked = cells_of(self.filled)
        self.pointed = notes.pointed(ui, state.round, range(1, game.players + 1))
        self.holders: dict[int, tuple[int, ...]] = {}
        for each, board in self.mates.items():
            for cell in where(board.cells, PIECES):
                self.holders[cell] = (*self.holders.get(cell, ()), each)

    def pointing(self, target: str) -> Action | None:
        if self.tool != "point":
            return None
        return notes.point(
            self.seat, self.state.round, "" if self.pointed.get(self.seat) == target else target
        )

    def remarks(self, cell: int) -> str:
        return _remarks(self.holders.get(cell, ()), cell in self.checked)

    def teammates(self) -> None:
        for cell in sorted(self.holders):
            x, y = centre(CELLS[cell])
            self.scene.add(f"plus {CELLS[cell]}", _PLUS, x + 0.33, y - 0.33, layer=3)
        for cell in sorted(self.checked):
            x, y = centre(CELLS[cell])
            self.scene.add(f"check {CELLS[cell]}", _CHECK, x - 0.32, y - 0.32, layer=3)

    def carts(self) -> None:
        scene, word, picture = self.scene, self.theme.cart, self.theme.picture_of("cart")
        stand = _stand(picture)
        for line in LINES:
            (x, y), mine = cart_stand(line), line in self.board.carts
            others = [each for each, board in self.mates.items() if line in board.carts]
            if mine:
                scene.add(f"cart {line}", picture, x, y, layer=2)
            elif cartable(self.game, self.board, line):
                scene.add(f"stand {line}", stand, x, y, layer=0)
            if others:
                badge = signs.badge(",".join(map(str, others)), "blue")
                scene.add(f"carts {line}", badge, x + 0.16, y + 0.3, layer=3)
            move = Move(self.seat, "uncart" if mine else "cart", line)
            spot = _cart_spot(move, self.game.players, word, tuple(others), line in self.filled)
            scene.spots[spot.id] = spot

    def lock_and_flag(self) -> None:
        scene, x, y = self.scene, FIRST + SIZE - 0.2, self.tray_y
        scene.add("lock", _BUTTON + signs.LOCK, x, y, opacity=0.35 if self.board.closed else 1)
        label = "Locked" if self.board.closed else "Lock your board for this round"
        scene.spot(x, y, label, Move(self.seat, "lock").spelt(self.game.players), tip=label)
        if "point" in self.tools:
            x = FIRST - 1.4
            scene.add("tray point", _BUTTON + signs.FLAG, x, y)
            label = "Tray: flag, to point the crew at a cell or a clue's line"
            scene.spot(
                x,
                y,
                label + ", picked" * (self.tool == "point"),
                Note(tool="point"),
                tip=label[6:].capitalize(),
            )
            scene.key("p", Note(tool="point"))
            if self.tool == "point":
                scene.add("picked", signs.PICKED, x, y, layer=2)

    def advice(self) -> str:
        """Draw what is pointed at, and say what the teammates mean."""
        told = []
        for target in dict.fromkeys(self.pointed.values()):
            seats = [seat for seat, each in self.pointed.items() if each == target]
            if target in LINES:
                (x, y), (w, h) = middle(target), extent(target, SIZE, 1)
                outline = signs.frame(target, "purple", 0.14, 0.08)
            else:
                (x, y), (w, h), outline = centre(target), (1, 1), _RING
            self.scene.add(f"advice {target}", outline, x, y)
            badge = signs.badge(",".join(map(str, seats)), "purple")
            self.scene.add(f"adviser {target}", badge, x - w / 2 + 0.1, y + h / 2 - 0.1, layer=4)
            if others := [seat for seat in seats if seat != self.seat]:
                place = title(target) if target in LINES else target
                told.append(f"{_seats(others).capitalize()} point{'s' * (len(others) == 1)} at {place}.")
        return " ".join(told)


def crew_scene(game: CrewRules, state: State, seat: int, ui: Ui, events: Sequence[Event]) -> Scene:
    drawing = _CrewDrawing(game, state, seat, ui)
    drawing.teammates()
    drawing.carts()
    drawing.lock_and_flag()
    advice = drawing.advice()
    scene, board, theme = drawing.draw(events), drawing.board, drawing.theme
    crackers = f"{theme.cracker.capitalize()}s"
    scene.help += f" Click the end of a line to set a {theme.cart} on it, and the lock to end your round."
    if game.players > 1:
        scene.help += " A + is a teammate's piece. Pick the flag, or press P, to point the crew at something."
    allowed = max(0, min(board.crackers, game.crackers_per_round - board.nibbled))
    scene.stat(
        "Round",
        f"{state.round} of {game.rounds}",
        tip="The round being played. Points are paid at the end of each.",
    )
    scene.stat("Score", f"{game.score(state, seat):,}", tip="Your own points so far.")
    scene.stat(
        crackers,
        board.crackers if allowed == board.crackers else f"{board.crackers} ({allowed} this round)",
        tip=f"Each puts the right {theme.fruit} on a cell. They must last the game, "
        f"and a round allows {game.crackers_per_round}.",
    )
    scene.stat(
        "Actions left",
        drawing.left,
        tip=f"The {theme.fruit}s and {theme.cracker}s that you may still place this round.",
    )
    scene.status = " ".join(filter(None, [_status(drawing), advice]))
    if game.players > 1:
        rows = [
            (
                f"{each} (you)" if each == seat else each,
                f"{game.score(state, each):,}",
                b.crackers,
                max(0, game.actions - b.used),
                " ".join(b.carts) or "–",
                "locked" if b.closed else "open",
            )
            for each, b in enumerate(state.boards, 1)
        ]
        scene.table(
            "The crew",
            [("Seat", "Score", crackers, "Actions", f"{theme.cart.capitalize()}s", "Board"), *rows],
        )
    if state.tallies:
        _tally_table(scene, game, state.tallies[-1], rounds_scored(state))
    return scene


def _status(drawing: _CrewDrawing) -> str:
    game, board, cart = drawing.game, drawing.board, drawing.theme.cart
    if game.outcome(drawing.state):
        return "The ship is loaded."
    locked = [each for each, mate in drawing.mates.items() if mate.closed]
    told = f" {_seats(locked).capitalize()} {'has' if len(locked) == 1 else 'have'} locked." if locked else ""
    if board.closed:
        return f"You have locked, and wait for the crew.{told}"
    if board.used >= game.actions:
        return f"No actions are left. Set your {cart}s, then lock.{told}"
    if drawing.filled:
        return f"Filled: {line_titles(drawing.filled)}.{told}"
    return f"{_last_pay(drawing)}Cover a line, and set a {cart} on it.{told}"


def _last_pay(drawing: _CrewDrawing) -> str:
    """What the last round paid, until this seat begins the next. A `score` of the designer's may differ."""
    state, board, seat = drawing.state, drawing.board, drawing.seat
    if not state.tallies or board.used or board.carts or drawing.game.score(state, seat) != board.score:
        return ""
    return f"Round {state.round - 1} paid you {state.tallies[-1].pay[seat - 1].total}. "


def _tally_table(scene: Scene, game: CrewRules, tally: Tally, number: int) -> None:
    rows = [
        (
            seat,
            f"{pay.ladder} ({rung(len(pay.lines))}: {' '.join(pay.lines)})" if pay.lines else pay.ladder,
            pay.gems,
            pay.pieces,
            pay.share,
            pay.total,
        )
        for seat, pay in enumerate(tally.pay, 1)
    ]
    heading = (
        "Seat",
        "Own lines",
        f"{theme_of(game).gem.capitalize()}s",
        "Pieces carted",
        "Team share",
        "Total",
    )
    scene.table(f"Round {number}. {team_points(theme_of(game), tally)}", [heading, *rows])
