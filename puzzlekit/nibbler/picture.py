"""The board as one seat sees it. Only `reveal` ever reads a solution."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from puzzlekit.kit import Action, Art, Event, Note, Scene, Ui, View, count, explain, table

from . import motion, notes, signs
from .answers import number_from
from .clues import Clue, clues_of
from .layout import CENTRES, CLUE_LENGTH, EDGE, FIRST, MIDDLES, extent
from .lines import CELLS, EMPTY, FRUITS, GEM, HOLE, LINES, ROWS, SIZE, heading, is_open, put, title, where
from .notation import parts_of, placements
from .state import State
from .theme import SPRITES, Theme, theme_of

if TYPE_CHECKING:
    from .rules import Nibbler, Placing

TOOLS = (*FRUITS, "cracker")
_NEXT_TONGUE = {"": "pirate", "pirate": "english", "english": ""}
_NOTES = [f"{cell} {fruit}" for cell in CELLS for fruit in FRUITS]
_NEXT_NOTE = {"not": "is", "is": ""}
_MATES_WIDTH = 1.35
_HELP = (
    "Every row and column holds two of each fruit. Take a fruit or cracker from the tray, then click a cell; "
    "or move with the arrows and press 1, 2, 3 or H. Long-press, right-click or Ctrl+click a third of a "
    "cell, or press Q, W or E, for a note. Click a clue for Pirate, again for English; a long press, a right "
    "click or X hides it."
)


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
        self.entries = notes.current(ui, self.stamp)
        self.tool = ui["tool"] if ui.get("tool") in TOOLS else TOOLS[0]
        self.tray_y = FIRST + SIZE + 0.25 + self.border
        self.width = FIRST + SIZE + self.border + (_MATES_WIDTH if self.mates else 0)
        self.scene = Scene(1, 1)
        self.scene.view = View(EDGE, EDGE, self.width - 0.4 - EDGE, self.tray_y + 0.6 - EDGE)
        self.scene.help = self.theme.reword(_HELP)

    def draw(self, events: Sequence[Event]) -> Scene:
        scene = self.scene
        scene.add("ground", signs.ground(self.tray_y), layer=0)
        self.clues()
        self.cells()
        self.tray()
        self.thumbnails()
        self.own_parts()
        scene.log += [event.text for event in events if event.text]
        motion.animate(scene, events, self.board, self.seat, self.pictures)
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
        spoken, _, tongue = notes.current(self.ui, moment).get("clue", "").partition(" ")
        for line, spelling in zip(LINES, board.clues, strict=True):
            clue = clues_of(self.game)[spelling]
            picture, words = _card(self.theme, clue, board.basket, line in ROWS)
            english = f"{heading(line)} {words}."
            hidden = f"hide {line}" in self.entries
            hide = notes.write(f"hide {line}", self.stamp, "" if hidden else "yes")
            now = tongue if spoken == line and tongue in _NEXT_TONGUE and not hidden else ""
            turn = notes.write("clue", moment, _NEXT_TONGUE[now] and f"{line} {_NEXT_TONGUE[now]}")
            if not hidden:
                scene.add(f"clue {line}", picture, *CENTRES[line])
            if now:
                pirate = f"Arr! {heading(line)} {self.theme.words_for(clue, board.basket, pirate=True)}!"
                scene.log.append(english if now == "english" else pirate)
                scene.add(f"spoken {line}", signs.frame(line, "accent"), *MIDDLES[line])
            label = f"{heading(line)}: clue hidden" if hidden else english
            click, (w, h) = self.pointing(line) or (hide if hidden else turn), extent(line, CLUE_LENGTH, 1)
            scene.spot(*CENTRES[line], label, click, right=hide, keys={"x": hide}, w=w, h=h)

    def cells(self) -> None:
        scene, board = self.scene, self.board
        checking = self.aid("check", "Check notes", "Flag the notes that the clues rule out")
        odds = self.aid("chances", "Chances", "Show each cell's chances, from what is in sight")
        chances = self.game.chances(self.state, self.seat) if odds else {}
        pencilled = {key: self.entries[key] == "is" for key in _NOTES if self.entries.get(key) in _NEXT_NOTE}
        wrong = self.game.wrong_notes(self.state, pencilled, self.seat) if checking else []

        for cell, moves in placements(self.seat, self.game.players).items():
            (x, y), held = CENTRES[cell], board.at(cell)
            label = f"{cell}: {self.theme.called(held, board.basket)}{self.remarks(cell)}"
            keys: dict[str, Action] = dict(zip("123h", moves, strict=True))
            cycles = None
            if held == EMPTY:
                label += self.answer(cell) + self.pencil(cell, pencilled, wrong) + self.odds(cell, chances)
                cycles = tuple(self.next_note(f"{cell} {fruit}") for fruit in FRUITS)
                keys.update(zip("qwe", cycles, strict=True))
            elif held in self.pictures:
                scene.add(f"piece {cell}", self.pictures[held], x, y, layer=2)
            move = moves[TOOLS.index(self.tool)] if self.tool in TOOLS else None
            scene.spot(x, y, label, self.pointing(cell) or move, right=cycles, middle=move, keys=keys)

        if checking and pencilled:
            cells = ", ".join(sorted({note[:2] for note in wrong if board.at(note[:2]) == EMPTY}))
            told = f"A note cannot be right on {cells}." if cells else "Each of your notes could be right."
            scene.log.append(told)

    def aid(self, key: str, label: str, tip: str) -> bool:
        """Add an aid's button, and say whether it is on."""
        on = self.ui.get(key) is True
        self.scene.button(label, Note(**{key: not on or None}), pressed=on, tip=tip, group="Aids")  # type: ignore[arg-type]
        return on

    def next_note(self, key: str) -> Note:
        """A note goes from blank to "not this", to the fruit's initial, and back."""
        return notes.write(key, self.stamp, _NEXT_NOTE.get(self.entries.get(key, ""), "not"))

    # Each of these three draws on an empty cell, and gives the words for its label.

    def answer(self, cell: str) -> str:
        if not self.game.reveal:
            return ""
        fruit = self.fruits[self.board.answer(cell)]
        self.scene.add(f"answer {cell}", fruit.picture, *CENTRES[cell], scale=0.6, opacity=0.4)
        return f", {fruit.one} belongs here"

    def pencil(self, cell: str, pencilled: dict[str, bool], wrong: list[str]) -> str:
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

    def points(self, seat: int | None) -> str:
        return f"{self.game.score(self.state, seat):,}"


# Not `remembered`: a picture is large, and a long play would keep thousands.
@lru_cache(maxsize=256)
def _card(theme: Theme, clue: Clue, basket: int, across: bool) -> tuple[Art, str]:
    """A clue's picture, for a row or for a column, and its words."""
    return signs.clue_picture(clue, theme.fruits_in(basket), across), theme.words_for(clue, basket)


class HarvestPicture(Picture):
    """Harvest adds its figures, the lines that teammates have marked, and the team's table."""

    game: Nibbler

    def own_parts(self) -> None:
        scene, game, board, reword = self.scene, self.game, self.board, self.theme.reword
        left = game.actions_left(board)
        if left is not None:
            self.actions(left)
        marked = list(dict.fromkeys(line for _, line in board.marks))
        for line in marked:
            scene.add(f"mark {line}", signs.frame(line, "orange", 0.18), *MIDDLES[line])
        scene.status = self.status(marked)

        streak, crackers = _tips(game)
        scene.stat("Score", self.points(self.seat), tip="Your own points so far.")
        scene.stat("Streak", board.streak, tip=streak)
        scene.stat(reword("Crackers"), board.crackers, tip=crackers)
        tip = "The most placements before the board resets, with a new solution and new clues."
        scene.stat("Actions left", "no limit" if left is None else left, tip=tip)
        if self.mates:
            scene.stat("Team", self.points(None), tip="The score of the whole team.")
            rows = [
                (
                    seat,
                    self.points(seat),
                    each.harvested,
                    each.crackers,
                    "ended" if each.closed else "playing",
                )
                for seat, each in enumerate(self.state.boards, 1)
            ]
            scene.table("The team", [("Seat", "Score", "Lines", reword("Crackers"), "Board"), *rows])

    def status(self, marked: list[str]) -> str:
        game, board = self.game, self.board
        if game.outcome(self.state):
            return "The harvest is in."
        if board.closed:
            return "Your board has ended. The others play on."
        if marked:
            lines = [line for line in LINES if is_open(board.cells, line)]
            pays = any(number_from(game.cooperation_points, a, b) > 0 for a in lines for b in marked)
            told = f"A teammate finished {' and '.join(map(title, marked))}."
            return f"{told} Finish a line now for a bonus." if pays else told
        if game.next_reset_ends(board):
            few = "Too few" if board.crackers else "No"
            return f"{few} {self.theme.cracker}s are left, so the next reset ends this board."
        return "Fill a row or a column."


@table
def _tips(game: Nibbler) -> tuple[str, str]:
    """For the streak and the crackers, from the docstrings of the rules in force."""
    streak = f"{explain(game, 'streak_after')} {explain(game, 'placement_points')}"
    crackers = f"Each puts the right fruit on a cell. {explain(game, 'reset_cost')}"
    return theme_of(game).reword(streak), theme_of(game).reword(crackers)
