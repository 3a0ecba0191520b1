"""The board as one seat sees it, and how a move is acted out. Only `reveal` ever reads a solution."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING

import puzzlekit.kit as kit
from puzzlekit.kit import (
    Action,
    Animate,
    Art,
    Chime,
    Cue,
    Cues,
    Event,
    Look,
    Note,
    Say,
    Scene,
    Show,
    Sound,
    Ui,
    View,
    a,
    act_out,
    count,
    explain,
    listed,
    number_from,
    remembered,
)

from . import signs
from .board import (
    CELLS,
    EMPTY,
    FRUITS,
    GEM,
    HOLE,
    LINES,
    PIECES,
    ROWS,
    SIZE,
    Board,
    Move,
    State,
    Tally,
    cells_of,
    heading,
    is_open,
    parts_of,
    placements,
    put,
    rung,
    title,
    where,
)
from .clues import Clue, clues_of
from .signs import CENTRES, CLUE_LENGTH, EDGE, FIRST, MIDDLE, MIDDLES, STANDS, extent
from .theme import SPRITES, theme_of

if TYPE_CHECKING:
    from .crew import NibblerCrew
    from .rules import Nibbler, Placing

TOOLS = (*FRUITS, "cracker")
_NEXT_TONGUE = {"": "pirate", "pirate": "english", "english": ""}
_NOTES = {cell: [f"{cell} {fruit}" for fruit in FRUITS] for cell in CELLS}
_NEXT_NOTE = {"not": "is", "is": ""}
_MATES_WIDTH = 1.35


class Picture:
    """One seat's scene in the making: the parts that both generations show."""

    #: Room beside and below the cells.
    border = 0.0
    #: The word for a board that takes no moves.
    closed = "ended"

    def __init__(self, game: Placing, state: State, seat: int, ui: Ui) -> None:
        self.game, self.state, self.seat, self.ui = game, state, seat, ui
        self.board, self.mates, self.theme = state.board(seat), state.mates(seat), theme_of(game)
        self.fruits = dict(zip(FRUITS, self.theme.fruits_in(self.board.basket), strict=True))
        self.pictures = {number: fruit.picture for number, fruit in self.fruits.items()}
        for key, name in (GEM, "gem"), (HOLE, "hole"), ("cracker", "cracker"):
            self.pictures[key] = self.theme.picture_of(name)
        self.stamp = self.board.stamp
        self.entries = _current(ui, self.stamp)
        self.tool = ui["tool"] if ui.get("tool") in TOOLS else TOOLS[0]
        self.tray_y = FIRST + SIZE + 0.25 + self.border
        self.width = FIRST + SIZE + self.border + (_MATES_WIDTH if self.mates else 0)
        self.scene = Scene(1, 1)
        self.scene.view = View(EDGE, EDGE, self.width - 0.4 - EDGE, self.tray_y + 0.6 - EDGE)
        self.scene.help = self.theme.say("help")

    def draw(self, events: Sequence[Event]) -> Scene:
        scene = self.scene
        # A picture is placed by the middle of its file's viewBox.
        scene.add("ground", SPRITES["ground"], 3, 3, layer=0)
        scene.add("tray", SPRITES["tray"], FIRST, self.tray_y, layer=0)
        self.clues()
        self.cells()
        self.tray()
        self.thumbnails()
        self.own_parts()
        # A round's result takes the place of what led to it. The round's table has the other seats' pay.
        first = max((at for at, event in enumerate(events) if event.kind == "round"), default=0)
        news = [event for event in events[first:] if event.kind != "pay" or event.seat == self.seat]
        scene.log += [event.text for event in news if event.text]
        _animate(scene, events, self.board, self.seat, self.pictures)
        return scene

    def own_parts(self) -> None:
        """What only one generation shows."""

    def pointing(self, target: str) -> Action | None:
        """What a click on a cell or a clue does instead of its usual work."""
        return None

    def remarks(self, cell: str) -> str:
        """More for a cell's label."""
        return ""

    def clues(self) -> None:
        scene, board = self.scene, self.board
        # A translation takes the status line, so it lasts only until the next placement.
        moment = f"{self.stamp} {board.used}"
        spoken, _, tongue = _current(self.ui, moment).get("clue", "").partition(" ")
        for line, spelling in zip(LINES, board.clues, strict=True):
            clue = clues_of(self.game)[spelling]
            picture, words = _card(self.game, clue, board.basket, line)
            english = f"{heading(line)} {words}."
            hidden = f"hide {line}" in self.entries
            hide = _write(f"hide {line}", self.stamp, "" if hidden else "yes")
            now = tongue if spoken == line and tongue in _NEXT_TONGUE and not hidden else ""
            turn = _write("clue", moment, _NEXT_TONGUE[now] and f"{line} {_NEXT_TONGUE[now]}")
            if not hidden:
                scene.add(f"clue {line}", picture, *CENTRES[line])
            if now:
                pirate = (
                    f"Arr! {heading(line)} {self.theme.words_for(clue, line, board.basket, pirate=True)}!"
                )
                scene.log.append(english if now == "english" else pirate)
                scene.add(f"spoken {line}", signs.frame(line, "accent"), *MIDDLES[line])
            label = f"{heading(line)}: clue hidden" if hidden else english
            click, (w, h) = self.pointing(line) or (hide if hidden else turn), extent(line, CLUE_LENGTH, 1)
            scene.spot(*CENTRES[line], label, click, right=hide, keys={"x": hide}, w=w, h=h)

    def cells(self) -> None:
        scene, board = self.scene, self.board
        checking = self.aid("check", "Check notes")
        odds = self.aid("chances", "Chances")
        chances = self.game.chances(self.state, self.seat) if odds else {}
        noted = (key for keys in _NOTES.values() for key in keys if self.entries.get(key) in _NEXT_NOTE)
        pencilled = {key: self.entries[key] == "is" for key in noted}
        wrong = self.game.wrong_notes(self.state, pencilled, self.seat) if checking else []

        for cell, moves in placements(self.seat, self.game.players).items():
            (x, y), held = CENTRES[cell], board.at(cell)
            label = f"{cell}: {self.theme.called(held, board.basket)}{self.remarks(cell)}"
            keys: dict[str, Action] = dict(zip("123h", moves, strict=True))
            cycles = None
            if held == EMPTY:
                label += self.answer(cell) + self.pencil(cell, pencilled, wrong) + self.odds(cell, chances)
                cycles = _next_notes(self.game, self.stamp, cell, *map(self.entries.get, _NOTES[cell]))
                keys.update(zip("qwe", cycles, strict=True))
            elif held in self.pictures:
                scene.add(f"piece {cell}", self.pictures[held], x, y, layer=2)
            move = moves[TOOLS.index(self.tool)] if self.tool in TOOLS else None
            scene.spot(x, y, label, self.pointing(cell) or move, right=cycles, middle=move, keys=keys)

        if checking and pencilled:
            cells = ", ".join(sorted({note[:2] for note in wrong if board.at(note[:2]) == EMPTY}))
            scene.log.append(self.theme.say("wrong_notes" if cells else "right_notes", cells=cells))

    def aid(self, key: str, label: str) -> bool:
        """Add an aid's button, and say whether it is on."""
        on, tip = self.ui.get(key) is True, self.theme.say(f"{key}_tip")
        self.scene.button(label, Note(**{key: not on or None}), pressed=on, tip=tip, group="Aids")  # type: ignore[arg-type]
        return on

    # Each of these three draws on an empty cell, and gives the words for its label.

    def answer(self, cell: str) -> str:
        if not self.game.reveal:
            return ""
        fruit = self.fruits[self.board.answer(cell)]
        self.scene.add(f"answer {cell}", fruit.picture, *CENTRES[cell], scale=0.6, opacity=0.4)
        return f", {fruit.one} belongs here"

    def pencil(self, cell: str, pencilled: dict[str, bool], wrong: list[str]) -> str:
        if not pencilled:
            return ""
        (x, y), words = CENTRES[cell], ""
        for (number, fruit), dx in zip(self.fruits.items(), signs.THIRDS, strict=True):
            if (key := f"{cell} {number}") in pencilled:
                self.scene.add(
                    f"note {key}", signs.pencil(fruit, pencilled[key], key in wrong), x + dx, y + 0.28
                )
                words += f", noted {'as' if pencilled[key] else 'not'} {fruit.one}"
                words += " (cannot be right)" if key in wrong else ""
        return words

    def odds(self, cell: str, chances: dict[str, list[float]]) -> str:
        if not chances:
            return ""
        shares = tuple(
            (fruit, 100 if chance == 1 else min(99, max(1, round(100 * chance))))
            for fruit, chance in zip(self.fruits.values(), chances[cell], strict=True)
            if chance
        )
        self.scene.add(f"chances {cell}", signs.chances(shares), *CENTRES[cell])
        return "".join(f", {fruit.name} {percent}%" for fruit, percent in shares)

    def tray(self) -> None:
        crackers = self.board.crackers
        for (number, fruit), x in zip(self.fruits.items(), signs.SLOTS, strict=False):
            self.add_tool(number, number, fruit.name, fruit.picture, x)
        usable = any(parts_of(move).verb == "cracker" for move in self.game.moves(self.state, self.seat))
        name, x = f"{self.theme.cracker}, {crackers} left", signs.SLOTS[-1]
        self.add_tool("cracker", "h", name, self.pictures["cracker"], x, 1 if usable else 0.35)
        self.scene.add("crackers", signs.badge(str(crackers), "brown"), x + 0.36, self.tray_y + 0.36, layer=3)

    def add_tool(self, tool: str, key: str, name: str, picture: Art, x: float, opacity: float = 1) -> None:
        scene, pick, picked = self.scene, Note(tool=tool), tool == self.tool
        scene.add(f"tray {tool}", picture, x, self.tray_y, opacity=opacity)
        scene.spot(x, self.tray_y, f"Tray: {name}{', picked' if picked else ''}", pick, tip=name.capitalize())
        scene.key(key, pick)
        if picked:
            scene.add("picked", SPRITES["picked"], x, self.tray_y, layer=2)

    def actions(self, left: int) -> None:
        self.scene.add("actions", signs.pips(left, min(self.board.used + left, len(CELLS))), 0.15, 0.25)
        self.scene.add("actions left", signs.caption(count(left, "action")), 0.15, -0.25)

    def thumbnails(self) -> None:
        """Where each teammate has fruit, gems and holes. Which fruit, and their clues, they must tell."""
        scene, x = self.scene, self.width - 1.05
        top = FIRST + 0.1 - (1.45 if len(self.mates) > 4 else 0)
        kinds = {self.theme.fruit: FRUITS, self.theme.gem: GEM, "hole": HOLE}
        for slot, (seat, mate) in enumerate(self.mates.items()):
            y, shape = top + 1.45 * slot, put(mate.cells, where(mate.cells, FRUITS), FRUITS[0])
            scene.add(f"mate {seat}", signs.thumbnail(shape), x, y, opacity=0.55 if mate.closed else 1)
            scene.add(f"mate's seat {seat}", signs.caption(f"Seat {seat}"), x, y - 0.7, scale=0.8)
            if mate.closed:
                scene.add(f"mate's lock {seat}", SPRITES["lock"], x + 0.32, y + 0.3, scale=0.6, layer=2)
            places = {word: where(shape, held) for word, held in kinds.items()}
            held = "; ".join(f"{word} on {' '.join(cells)}" for word, cells in places.items() if cells)
            label = f"Seat {seat}{f' ({self.closed})' if mate.closed else ''}: {held or 'empty'}"
            scene.spot(x, y, label, tip=label)

    def stat(self, name: str, value: object, **parts: object) -> None:
        """A figure, with its label and its tip from words.toml."""
        self.scene.stat(self.theme.say(name), value, tip=self.theme.say(f"{name}_tip", **parts))

    def points(self, seat: int | None) -> str:
        return f"{self.game.score(self.state, seat):,}"


# Room for six seats. Each game has its own, or the tables of one host would push each other's out.
@partial(remembered, most=128)
def _card(game: Placing, clue: Clue, basket: int, line: str) -> tuple[Art, str]:
    """A clue's picture, for a row or for a column, and its words."""
    theme = theme_of(game)
    picture = signs.clue_picture(clue, theme.fruits_in(basket), line in ROWS)
    return picture, theme.words_for(clue, line, basket)


class HarvestPicture(Picture):
    """Harvest adds its figures, the lines that teammates have marked, and the team's table."""

    game: Nibbler

    def own_parts(self) -> None:
        scene, game, board = self.scene, self.game, self.board
        left = game.actions_left(board)
        if left is not None:
            self.actions(left)
        marked = list(dict.fromkeys(line for _, line in board.marks))
        for line in marked:
            scene.add(f"mark {line}", signs.frame(line, "orange", 0.18), *MIDDLES[line])
        scene.status = self.status(marked)
        scene.help += " " + _explained(game, "reset_trigger", "reset_cost")

        self.stat("score", self.points(self.seat))
        self.stat("streak", board.streak, rule=_explained(game, "streak_after", "placement_points"))
        self.stat("crackers", board.crackers, rule=_explained(game, "reset_cost"))
        self.stat("actions", "no limit" if left is None else left)
        if self.mates:
            self.stat("team", self.points(None))
            rows: list[Sequence[object]] = [("Player", "Score", "Lines", self.theme.say("crackers"), "Board")]
            for seat, each in enumerate(self.state.boards, 1):
                stage = "ended" if each.closed else "playing"
                rows.append((f"Seat {seat}", self.points(seat), each.harvested, each.crackers, stage))
            scene.table("The team", rows)

    def status(self, marked: list[str]) -> str:
        game, board, say = self.game, self.board, self.theme.say
        if game.outcome(self.state):
            return say("harvest_over")
        if board.closed:
            return say("ended")
        if marked:
            lines = [line for line in LINES if is_open(board.cells, line)]
            pays = any(number_from(game.cooperation_points, a, b) > 0 for a in lines for b in marked)
            return say("marked_for_bonus" if pays else "marked", lines=" and ".join(map(title, marked)))
        if game.next_reset_ends(board):
            return say("last_deal", few="Too few" if board.crackers else "No")
        return say("harvest_aim")


@remembered
def _explained(game: Nibbler, *rules: str) -> str:
    """The docstrings of the rules in force, in the craft's words."""
    return theme_of(game).reword(" ".join(explain(game, rule) for rule in rules))


def _seats(seats: Sequence[int]) -> str:
    return f"seat{'s' if len(seats) > 1 else ''} {listed(map(str, seats))}"


class CrewPicture(Picture):
    """Crew adds teammates' plus signs, carts, green checks, locks, advice and the tally."""

    game: NibblerCrew
    border = 0.8
    closed = "locked"

    def __init__(self, game: NibblerCrew, state: State, seat: int, ui: Ui) -> None:
        super().__init__(game, state, seat, ui)
        if self.mates and ui.get("tool") == "point":
            self.tool = "point"
        self.filled = game.filled_lines(state)
        self.checked = cells_of(self.filled)
        entries = _current(ui, f"round{state.round}")
        targets = {each: entries.get(f"advice {each}", "") for each in range(1, game.players + 1)}
        self.pointed = {each: target for each, target in targets.items() if target in CENTRES}
        self.holders = {
            cell: [mate for mate, board in self.mates.items() if board.at(cell) in PIECES] for cell in CELLS
        }

    def pointing(self, target: str) -> Action | None:
        if self.tool != "point":
            return None
        again = self.pointed.get(self.seat) == target
        return point(self.seat, self.state.round, "" if again else target)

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
        scene.help += " " + self.theme.say("crew_help")
        if self.mates:
            name = "flag, to point the crew at a cell or a clue's line"
            self.add_tool("point", "p", name, SPRITES["slot"] + SPRITES["flag"], FIRST - 1.4)
            scene.help += " " + self.theme.say("mates_help")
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
        game, board = self.game, self.board
        left = max(0, game.actions - board.used)
        allowed = max(0, min(board.crackers, game.crackers_per_round - board.nibbled))
        crackers = board.crackers if allowed == board.crackers else f"{board.crackers} ({allowed} this round)"
        self.actions(left)
        self.stat("round", f"{self.state.round} of {game.rounds}")
        self.stat("score", self.points(self.seat))
        self.stat("crackers", crackers, rule=self.theme.say("ration", most=game.crackers_per_round))
        self.stat("round_actions", left)

    def status(self) -> str:
        game, state, board, say = self.game, self.state, self.board, self.theme.say
        if game.outcome(state):
            return say("crew_over")
        told = say("crew_aim")
        if board.closed:
            told = say("locked")
        elif board.used >= game.actions:
            told = say("spent")
        elif self.filled:
            told = f"Filled: {listed(map(title, self.filled))}."
        elif state.tallies and not board.used and not board.carts:
            told = f"Round {state.round - 1} paid you {state.tallies[-1].pay[self.seat - 1].total}. {told}"
        if locked := [seat for seat, mate in self.mates.items() if mate.closed]:
            told += f" {_seats(locked).capitalize()} {'has' if len(locked) == 1 else 'have'} locked."
        return told

    def crew_table(self) -> None:
        names = ("Player", "Score", "Crackers", "Actions", "Carts", "Board")
        rows: list[Iterable[object]] = [map(self.theme.reword, names)]
        for seat, board in enumerate(self.state.boards, 1):
            who = f"Seat {seat} (you)" if seat == self.seat else f"Seat {seat}"
            left = max(0, self.game.actions - board.used)
            carts, stage = " ".join(board.carts) or "–", "locked" if board.closed else "open"
            rows.append((who, self.points(seat), board.crackers, left, carts, stage))
        self.scene.table("The crew", rows)

    def tally_table(self, tally: Tally) -> None:
        rows = []
        for seat, pay in enumerate(tally.pay, 1):
            own = f"{pay.ladder} ({rung(pay.lines)}: {' '.join(pay.lines)})" if pay.lines else pay.ladder
            rows.append((f"Seat {seat}", own, pay.gems, pay.pieces, pay.share, pay.total))
        names = ("Player", "Own lines", self.theme.reword("Gems"), "Pieces carted", "Team share", "Total")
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


# What a seat has pencilled, picked and pointed at lives in `ui`, which may hold anything. All that belongs to
# one solution starts with that deal's stamp, and is passed over under any other.


def _current(ui: Ui, stamp: str) -> dict[str, str]:
    """The entries that were made under this stamp, without it."""
    start = stamp + " "
    return {k: v.removeprefix(start) for k, v in ui.items() if isinstance(v, str) and v.startswith(start)}


@partial(remembered, most=256)
def _next_notes(game: Placing, stamp: str, cell: str, *notes: str | None) -> tuple[Note, ...]:
    """Each of a cell's notes goes from blank to "not this", to the fruit's initial, and back."""
    following = (_NEXT_NOTE.get(note or "", "not") for note in notes)
    return tuple(_write(key, stamp, note) for key, note in zip(_NOTES[cell], following, strict=True))


def _write(key: str, stamp: str, value: str) -> Note:
    return Note(**{key: f"{stamp} {value}" if value else None})  # type: ignore[arg-type]


def point(seat: int, number: int, target: str) -> Note:
    """Point every teammate at a cell or a line for the rest of round `number`, or at nothing."""
    return Note(everyone=True, **{f"advice {seat}": f"round{number} {target}" if target else None})


# What a move looks and sounds like, so that a player sees where their fruit went

_GLIDE = 0.55
_HIGHEST_NOTE = 11
_WOBBLE: Look = (
    (0, {}),
    (0.07, {"angle": -18}),
    (0.14, {"angle": 18}),
    (0.21, {"angle": -12}),
    (0.55, {"angle": 160, "scale": 0}),
)
_ROLL_OFF: Look = (
    (0, {}),
    (0.1, {"scale": 1.25}),
    (0.25, {"scale": 1}),
    (0.7, {"scale": 0.5, "opacity": 0.2}),
)
_MELT: Look = ((0, {}), (_GLIDE, {}), (_GLIDE + 0.2, {"scale": 0}))


def _animate(
    scene: Scene, events: Sequence[Event], board: Board, seat: int, pictures: Mapping[str, Art]
) -> None:
    """Act out what happened on this seat's board, or to the whole team."""
    events = [event for event in events if seat in (event.data.get("seat", seat), event.data.get("mate"))]
    # What is hauled off goes first, so that the points for it are written over it.
    events.sort(key=lambda event: event.kind != "haul")
    kinds = {event.kind for event in events}
    clues = [f"clue {line}" for line in LINES]

    def landed(event: Event) -> list[str]:
        """After a reset, the fruit on that cell is another."""
        return [] if "reset" in kinds else [f"piece {event.square}"]

    def lit(line: str) -> Show:
        return Show(signs.frame(line, "green"), "fade", at=MIDDLES[line], seconds=0.8)

    def booch(event: Event) -> Cue:
        fruit = Show(pictures[event.fruit], _WOBBLE)
        hole = Animate("grow", f"piece {event.square}", after=0.15)
        return Cue(fruit, hole, Say("Booch!", "red"), Sound("buzz"), seconds=0.5)

    def spill(event: Event) -> Cue:
        lost = event.pieces.items()
        falling = [Show(pictures[held], "fall", at=CENTRES[cell], waits=True) for cell, held in lost]
        return Cue(*falling, seconds=0.2)

    def haul(event: Event) -> Cue:
        """Each piece rolls off the far end of its line."""
        ends = {cell: STANDS[line] for line in reversed(event.lines) for cell in LINES[line]}
        rolling = [
            Show(pictures[held], _ROLL_OFF, at=CENTRES[cell], to=ends[cell], after=0.02 * number, waits=True)
            for number, (cell, held) in enumerate(event.pieces.items())
        ]
        return Cue(*rolling, Animate("fade in", clues if "round" in kinds else [], seconds=0.4, after=0.7))

    def reset(event: Event) -> Cue:
        """Each fruit glides to its new cell. One that a new gem replaces melts there."""
        moves: list[kit.Move | Show] = []
        for fruit in FRUITS:
            before, after = where(event.before, fruit), where(event.after, fruit)
            stay = [cell for cell in before if cell in after]
            origins, goals = ([*stay, *(c for c in cells if c not in stay)] for cells in (before, after))
            for origin, goal in zip(origins, goals, strict=False):
                at, to = CENTRES[origin], CENTRES[goal]
                if board.at(goal) == fruit:
                    moves.append(kit.Move("glide", f"piece {goal}", origin=at, to=to, after=0.2))
                else:
                    moves.append(Show(pictures[fruit], _MELT, at=at, to=to, after=0.2, waits=True))
        whoosh = Sound("rise", pitch=2.6, length=1.7, volume=0.55, after=0.2)
        return Cue(*moves, Animate("fade in", clues, seconds=0.4, after=0.2), whoosh, seconds=0.2 + _GLIDE)

    def round_ends(event: Event) -> Cue:
        if not (filled := event.tally.filled):
            return Cue(seconds=0.7)
        cheer = Say(f"{rung(filled)}! {event.points:+}", "green", size=0.7, at=(MIDDLE, MIDDLE), above=0)
        return Cue(cheer, Chime(range(2, 4 + min(len(filled), 6))), seconds=0.7)

    note = Chime([min((board.streak or board.used) - 3, _HIGHEST_NOTE)])
    cues: Cues = {
        "place": lambda e: Cue(Animate("pop", landed(e), seconds=0.18), note),
        "cracker": lambda e: Cue(
            Animate("grow", landed(e)), Show(pictures["cracker"], "crumble"), Sound("crunch")
        ),
        "streak": lambda e: Cue(Say(f"{e.points:+}", "green", size=0.3, above=0.4)),
        "booch": booch,
        "spill": spill,
        "harvest": lambda e: Cue(
            lit(e.line),
            Say(f"{e.points:+}", "green", size=0.6, at=MIDDLES[e.line], above=0),
            Chime([2, 4, 5, 7]),
            seconds=0.5,
            together=True,
        ),
        "haul": haul,
        "cooperation": lambda e: Cue(
            Say(f"Together {e.points:+}", "orange", size=0.5, at=(MIDDLE, MIDDLE), above=1.2),
            Chime([5, 7, 9]),
        ),
        "reset": reset,
        "gem": lambda e: Cue(Animate("pop", f"piece {e.square}", seconds=0.35), Chime([9, 11])),
        "cart": lambda e: Cue(
            kit.Move("glide", f"cart {e.line}", origin="line", to=STANDS[e.line], seconds=0.35),
            Sound("knock"),
        ),
        "filled": lambda e: Cue(lit(e.line), Chime([2, 4, 7])),
        "lock": Cue(Sound("click")),
        "round": round_ends,
    }
    act_out(scene, events, cues, place=CENTRES.get)
