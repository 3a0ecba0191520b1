"""The board as one seat sees it. Only `reveal` ever reads a solution."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache

from puzzlekit.kit import Action, Art, Event, Item, Note, Scene, Spot, Ui, View, art, table
from puzzlekit.nibbler.grids.lines import (
    CELLS,
    EMPTY,
    FRUITS,
    GEM,
    HOLE,
    LINES,
    ROWS,
    SIZE,
    heading,
    where,
)
from puzzlekit.nibbler.narration import called, log_for
from puzzlekit.nibbler.notation import notes
from puzzlekit.nibbler.notation.moves import placements
from puzzlekit.nibbler.rules.boards import theme_of
from puzzlekit.nibbler.rules.clues import clues_of
from puzzlekit.nibbler.rules.deduction import Deduction, sight_of, verbs_open
from puzzlekit.nibbler.state import State, board_of

from . import motion, signs
from .layout import CLUE_LENGTH, EDGE, FIRST, MIDDLE, centre, extent, middle

_TOOLS = (*FRUITS, "cracker")
_CENTRES = [centre(name) for name in CELLS]
_SPOT_IDS = [f"{x:g},{y:g}" for x, y in _CENTRES]
_NO_MARKS = (None, None, None)
_NEXT_TONGUE = {"": "pirate", "pirate": "english", "english": ""}
_ANY_FRUIT = str.maketrans(FRUITS, FRUITS[0] * len(FRUITS))
_MATES_WIDTH = 1.35
_GHOST_SCALE = 0.6
_CLUES_KEPT = 256
_HELP = (
    "Every row and column holds two of each {fruit}. Take a {fruit} or {cracker} from the tray, then "
    "click a cell; or move with the arrows and press 1, 2, 3 or H. Long-press, right-click or Ctrl+click "
    "a third of a cell, or press Q, W or E, for a note. Click a clue for Pirate, again for English; a long "
    "press, a right click or X hides it."
)
#: What a right click does on each third of a cell, and what its keys do.
_Inputs = tuple[tuple[Note, ...] | None, dict[str, Action]]


@lru_cache(maxsize=4)
def _ground(tray_y: float) -> dict[str, Item]:
    tiles: Art = art.rect(SIZE + 0.08, SIZE + 0.08, MIDDLE, MIDDLE, 0.14, fill=("#d9c9a0", "#16181d"))
    for x, y in _CENTRES:
        tiles += art.rect(0.95, 0.95, x, y, 0.1, fill="tile2" if (x + y) % 2 else "tile")
    for line in LINES:
        x, y = centre(line)
        dx, dy = extent(line, CLUE_LENGTH / 2 - 0.14, 0)
        tiles += art.rect(
            *extent(line, CLUE_LENGTH, 0.9),
            x,
            y,
            0.12,
            fill=("#ffffff", "#292d35"),
            stroke="line",
            width=0.02,
        )
        tiles += art.text(line, 0.26, x + dx, y + dy, fill="muted", bold=True)
    for slot, key in enumerate("123H"):
        x = _slot(slot)
        tiles += art.rect(0.95, 0.95, x, tray_y, 0.1, fill="tile", stroke="line", width=0.02)
        tiles += art.text(key, 0.2, x - 0.36, tray_y - 0.34, fill="muted", bold=True)
    return {"ground": Item("ground", tiles, layer=0)}


def _slot(slot: int) -> float:
    return FIRST + 1.15 * slot + (0.25 if slot >= len(FRUITS) else 0)


class Drawing:
    """One seat's scene in the making: the parts that both generations show."""

    tools: Sequence[str] = _TOOLS
    #: Room beside and below the cells.
    border = 0.0
    closed = "ended"

    def __init__(self, game: Deduction, state: State, seat: int, ui: Ui, left: int | None) -> None:
        """`left` is the number of actions left, or None for no limit."""
        self.left, self.verbs = left, verbs_open(game, state, seat)
        self.game, self.state, self.seat, self.ui = game, state, seat, ui
        self.board = board = board_of(state, seat)
        self.theme = theme = theme_of(game)
        self.fruits = theme.fruits_in(board.basket)
        self.stamp = board.stamp
        self.entries = notes.current(ui, self.stamp)
        self.tool = ui["tool"] if ui.get("tool") in self.tools else self.tools[0]
        self.pictures = {f: fruit.picture for f, fruit in zip(FRUITS, self.fruits, strict=True)}
        self.pictures |= {GEM: theme.picture_of("gem"), HOLE: theme.picture_of("hole")}
        self.pictures["cracker"] = theme.picture_of("cracker")
        self.tray_y = FIRST + SIZE + 0.25 + self.border
        self.width = FIRST + SIZE + self.border + _MATES_WIDTH * (game.players > 1)
        self.mates = {each: mate for each, mate in enumerate(state.boards, 1) if each != seat}
        self.scene = Scene(1, 1)
        self.scene.view = View(EDGE, EDGE, self.width - 0.4 - EDGE, self.tray_y + 0.6 - EDGE)
        self.scene.items.update(_ground(self.tray_y))
        self.scene.help = _HELP.format(fruit=theme.fruit, cracker=theme.cracker)

    def draw(self, events: Sequence[Event]) -> Scene:
        self.clues()
        self.cells()
        self.tray()
        self.thumbnails()
        self.aids()
        self.scene.log += log_for(self.game, self.theme, self.state, self.seat, events)
        motion.animate(self.scene, self.pictures, self.board, self.seat, events)
        return self.scene

    def pointing(self, target: str) -> Action | None:
        """What a click on a cell or a clue does instead of its usual work."""
        return None

    def remarks(self, cell: int) -> str:
        """More for a cell's label."""
        return ""

    def clues(self) -> None:
        scene, basket = self.scene, self.board.basket
        # A translation takes the status line, so it lasts only until the next placement.
        moment = f"{self.stamp} {self.board.used}"
        spoken, _, tongue = notes.current(self.ui, moment).get("clue", "").partition(" ")
        drawn = _clues(self.game, self.board.clues, basket)
        for line, spelling, (picture, english) in zip(LINES, self.board.clues, drawn, strict=True):
            x, y = centre(line)
            hidden = f"hide {line}" in self.entries
            hide = _note(f"hide {line}", self.stamp, "" if hidden else "yes")
            now = tongue if spoken == line and tongue in _NEXT_TONGUE and not hidden else ""
            turn = _note("clue", moment, _NEXT_TONGUE[now] and f"{line} {_NEXT_TONGUE[now]}")
            if not hidden:
                scene.add(f"clue {line}", picture, x, y)
            if now:
                pirate = self.theme.words_for(clues_of(self.game)[spelling], basket, pirate=True)
                scene.log.append(english if now == "english" else f"Arr! {heading(line)} {pirate}!")
                scene.add(f"spoken {line}", signs.frame(line, "accent"), *middle(line))
            label = f"{heading(line)}: clue hidden" if hidden else english
            w, h = extent(line, CLUE_LENGTH, 1)
            click = self.pointing(line) or (hide if hidden else turn)
            scene.spot(x, y, label, click, right=hide, keys={"x": hide}, w=w, h=h)

    def cells(self) -> None:
        scene, board, game = self.scene, self.board, self.game
        spelt, pencilled = placements(self.seat, game.players), notes.pencilled(self.entries)
        unmarked = _unmarked(self.seat, game.players, self.stamp)
        wrong = (
            notes.wrong(sight_of(game, self.state, self.seat), pencilled)
            if self.ui.get("check") is True
            else []
        )
        noted = {key[:2] for key in pencilled}
        tool = _TOOLS.index(self.tool) if self.tool in _TOOLS else None
        words = {held: called(self.theme, board, held) for held in FRUITS + GEM + HOLE + EMPTY}
        for cell, (name, held, (x, y)) in enumerate(zip(CELLS, board.cells, _CENTRES, strict=True)):
            label = f"{name}: {words[held]}{self.remarks(cell)}"
            cycles, keys = unmarked[cell] if held == EMPTY else (None, _keys(spelt[cell]))
            if held != EMPTY:
                scene.add(f"piece {name}", self.pictures[held], x, y, layer=2)
            elif game.reveal:
                scene.add(f"answer {name}", self.pictures[board.solution[cell]], x, y, 0, _GHOST_SCALE, 0.4)
                label += f", {words[board.solution[cell]]} belongs here"
            if held == EMPTY and name in noted:
                marks = tuple(pencilled.get(f"{name} {fruit}") for fruit in FRUITS)
                label += self.pencil(name, marks, wrong)
                cycles, keys = _inputs(spelt[cell], name, self.stamp, marks)
            move = None if tool is None else spelt[cell][tool]
            spot = _SPOT_IDS[cell]
            scene.spots[spot] = Spot(spot, x, y, label, self.pointing(name) or move, cycles, move, keys)
        if self.ui.get("check") is True and pencilled:
            cells = ", ".join(
                sorted({key[:2] for key in wrong if board.cells[CELLS.index(key[:2])] == EMPTY})
            )
            scene.log.append(
                f"A note cannot be right on {cells}." if cells else "Each of your notes could be right."
            )

    def pencil(self, name: str, marks: Sequence[bool | None], wrong: list[str]) -> str:
        """Draw a cell's notes, and give their words."""
        (x, y), words = centre(name), ""
        for f, fruit, dx, mark in zip(FRUITS, self.fruits, signs.THIRDS, marks, strict=True):
            if mark is not None:
                flagged = f"{name} {f}" in wrong
                self.scene.add(f"note {name} {f}", signs.pencil(fruit, mark, flagged), x + dx, y + 0.28)
                words += f", noted {'as' if mark else 'not'} {fruit.one}{' (cannot be right)' * flagged}"
        return words

    def tray(self) -> None:
        scene, board, cracker = self.scene, self.board, self.theme.cracker
        names = [*(fruit.name for fruit in self.fruits), f"{cracker}, {board.crackers} left"]
        for slot, (tool, name) in enumerate(zip(_TOOLS, names, strict=True)):
            x, spent = _slot(slot), tool == "cracker" and tool not in self.verbs
            scene.add(f"tray {tool}", self.pictures[tool], x, self.tray_y, opacity=0.35 if spent else 1)
            label, pick = f"Tray: {name}{', picked' * (tool == self.tool)}", Note(tool=tool)
            scene.spot(x, self.tray_y, label, pick, tip=name.capitalize())
            scene.key("123h"[slot], pick)
            if tool == self.tool:
                scene.add("picked", signs.PICKED, x, self.tray_y, layer=2)
        scene.add(
            "crackers", signs.badge(str(board.crackers), "brown"), x + 0.36, self.tray_y + 0.36, layer=3
        )
        if (left := self.left) is not None:
            total = min(board.used + left, len(CELLS))
            scene.add("actions", signs.pips(left, total), 0.15, 0.25)
            scene.add("actions left", _caption(f"{left} action{'s' * (left != 1)}"), 0.15, -0.25)

    def thumbnails(self) -> None:
        """Where each teammate has fruit, gems and holes. Which fruit, and their clues, they must tell."""
        x = self.width - 1.05
        for slot, (seat, mate) in enumerate(self.mates.items()):
            y, shape = (
                FIRST + 0.1 + 1.45 * slot - 1.45 * (len(self.mates) > 4),
                mate.cells.translate(_ANY_FRUIT),
            )
            self.scene.add(f"mate {seat}", signs.thumbnail(shape), x, y, opacity=0.55 if mate.closed else 1)
            self.scene.add(f"mate's seat {seat}", _caption(f"Seat {seat}"), x, y - 0.7, scale=0.8)
            if mate.closed:
                self.scene.add(f"mate's lock {seat}", signs.LOCK, x + 0.32, y + 0.3, scale=0.6, layer=2)
            held = _held(shape, self.theme.fruit, self.theme.gem)
            label = f"Seat {seat}{f' ({self.closed})' * mate.closed}: {held}"
            self.scene.spot(x, y, label, tip=label)

    def aids(self) -> None:
        checking, odds = self.ui.get("check") is True, self.ui.get("chances") is True
        tip = "Flag the notes that the clues rule out"
        self.scene.button(
            "Check notes", Note(check=not checking or None), pressed=checking, tip=tip, group="Aids"
        )
        tip = "Show each cell's chances, from what is in sight"
        self.scene.button("Chances", Note(chances=not odds or None), pressed=odds, tip=tip, group="Aids")
        if not odds:
            return
        chances = self.game.chances(self.state, self.seat)
        for name, held, spot in zip(CELLS, self.board.cells, _SPOT_IDS, strict=True):
            if held != EMPTY:
                continue
            shares = tuple(
                (fruit, 100 if p == 1 else min(99, max(1, round(100 * p))))
                for fruit, p in zip(self.fruits, chances[name], strict=True)
                if p
            )
            told = [f"{fruit.name} {percent}%" for fruit, percent in shares]
            self.scene.add(f"chances {name}", signs.chances(shares), *centre(name))
            old = self.scene.spots[spot]
            self.scene.spots[spot] = old._replace(label=", ".join([old.label, *told]))


_note = lru_cache(maxsize=2048)(notes.write)


@cache
def _keys(moves: tuple[str, ...]) -> dict[str, Action]:
    return dict(zip("123h", moves, strict=True))


def _inputs(moves: tuple[str, ...], name: str, stamp: str, marks: tuple[bool | None, ...]) -> _Inputs:
    cycles = notes.cycles(name, stamp, marks)
    return cycles, _keys(moves) | dict(zip("qwe", cycles, strict=True))


@lru_cache(maxsize=128)
def _unmarked(seat: int, players: int, stamp: str) -> list[_Inputs]:
    """For each cell of a deal, while it is empty and has no notes."""
    cells = zip(placements(seat, players), CELLS, strict=True)
    return [_inputs(moves, name, stamp, _NO_MARKS) for moves, name in cells]


@lru_cache(maxsize=1024)
def _held(shape: str, fruit: str, gem: str) -> str:
    kinds = {fruit: FRUITS, gem: GEM, "hole": HOLE}
    places = {word: [CELLS[cell] for cell in where(shape, held)] for word, held in kinds.items()}
    return "; ".join(f"{word} on {' '.join(names)}" for word, names in places.items() if names) or "empty"


@lru_cache(maxsize=1024)
def _caption(words: str) -> Art:
    return art.text(words, 0.3, fill="muted", bold=True)


@table
def _clue_pictures(game: Deduction) -> dict[tuple[object, ...], tuple[Art, str]]:
    """Each clue's picture and words, filled in as scenes ask for them."""
    return {}


def _clues(game: Deduction, spellings: Sequence[str], basket: int) -> Iterator[tuple[Art, str]]:
    """Each line's picture and sentence."""
    theme, kept = theme_of(game), _clue_pictures(game)
    if len(kept) > _CLUES_KEPT:
        kept.clear()
    fruits = theme.fruits_in(basket)
    names = tuple(fruit.name for fruit in fruits)
    for line, spelling in zip(LINES, spellings, strict=True):
        if (key := (spelling, line in ROWS, names)) not in kept:
            clue = clues_of(game)[spelling]
            kept[key] = signs.clue_picture(clue, fruits, line), theme.words_for(clue, basket)
        picture, words = kept[key]
        yield picture, f"{heading(line)} {words}."
