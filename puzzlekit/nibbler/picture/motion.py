"""What a move looks and sounds like, so that a player sees where their fruit went."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from puzzlekit.kit import Art, Colour, Event, Keyframe, Scene, art
from puzzlekit.nibbler.grids.lines import CELLS, FRUITS, LINES, where
from puzzlekit.nibbler.narration import rung
from puzzlekit.nibbler.state import Board

from . import signs
from .layout import MIDDLE, cart_stand, centre, middle

_SCALE = (0, 2, 4, 7, 9)
_GLIDE = 0.55
_Frames = tuple[Keyframe, ...]


def animate(
    scene: Scene, pictures: Mapping[str, Art], board: Board, seat: int, events: Sequence[Event]
) -> None:
    show = _Show(scene, pictures, board)
    for event in events:
        shared = event.kind in ("filled", "round") or event.data.get("mate") == seat
        if (event.data.get("seat") == seat or shared) and (act := getattr(show, f"on_{event.kind}", None)):
            act(event)


def _pitch(step: int) -> float:
    octave, note = divmod(min(step, 14), len(_SCALE))
    return round(330 * 2 ** (octave + _SCALE[note] / 12), 1)


@lru_cache(maxsize=256)
def _shout(words: str, size: float, colour: Colour) -> Art:
    plate = art.rect(
        size * (0.62 * len(words) + 0.6), size * 1.35, corner=size / 2, fill="paper", opacity=0.9
    )
    return plate + art.text(words, size, fill=colour, bold=True)


def _points(event: Event) -> str:
    return f" {event.points:+}" if event.data.get("points") else ""


def _at(name: str) -> dict[str, float]:
    x, y = centre(name)
    return {"x": x, "y": y}


class _Show:
    """Plays one move's events in turn. `now` is when the next may start."""

    def __init__(self, scene: Scene, pictures: Mapping[str, Art], board: Board) -> None:
        self.scene, self.pictures, self.board = scene, pictures, board
        self.now = 0.0
        self.gone: set[str] = set()

    def lead(self, item: str, *frames: Keyframe) -> None:
        if item in self.scene.items:
            self.scene.animate(item, *frames)

    def float_up(self, words: str, x: float, y: float, size: float = 0.4, colour: Colour = "green") -> None:
        start = self.now
        frames = (start, {"scale": 0.6}), (start + 0.15, {"scale": 1}), (start + 0.8, {"y": y - 0.4})
        self.scene.effect(_shout(words, size, colour), x, y, *frames, (start + 1.05, {"opacity": 0}))

    def chime(self, *steps: int) -> None:
        for i, step in enumerate(steps):
            self.scene.tone(_pitch(step), self.now + 0.07 * i, 0.22, "triangle", 0.16)

    def on_place(self, event: Event) -> None:
        self.lead(f"piece {event.cell}", (0, {"scale": 0.5}), (0.09, {"scale": 1.18}), (0.18, {"scale": 1}))
        self.chime(self.board.streak or self.board.used)

    def on_cracker(self, event: Event) -> None:
        self.lead(f"piece {event.cell}", (0, {"scale": 0.2}), (0.3, {"scale": 1}))
        crumble: _Frames = (0, {}), (0.3, {"scale": 1.5, "angle": 40, "opacity": 0})
        self.scene.effect(self.pictures["cracker"], *centre(event.cell), *crumble)
        self.scene.tone(900, 0, 0.09, "noise", 0.14)

    def on_streak(self, event: Event) -> None:
        x, y = centre(event.cell)
        if event.points:
            self.float_up(f"{event.points:+}", x + 0.25, y - 0.4, 0.3)

    def on_booch(self, event: Event) -> None:
        x, y = centre(event.cell)
        wobble = [(0.07 * i, {"angle": angle}) for i, angle in enumerate((0, -18, 18, -12))]
        self.scene.effect(self.pictures[event.piece], x, y, *wobble, (0.55, {"angle": 160, "scale": 0}))
        self.lead(f"piece {event.cell}", (0, {"scale": 0}), (0.15, {}), (0.35, {"scale": 1}))
        self.float_up("Booch!", x, y - 0.6, colour="red")
        self.scene.tone(220, 0, 0.45, "sawtooth", 0.12, slide_to=70)
        self.now = 0.55

    def on_spill(self, event: Event) -> None:
        for name, held in event.pieces.items():
            x, y = centre(name)
            fall = (self.now + 0.4, {"y": y + 1.4, "angle": 70, "opacity": 0})
            self.scene.effect(self.pictures[held], x, y, (0, {}), (self.now, {}), fall)
        self.now += 0.3

    def carry_off(self, pieces: Mapping[str, str], line: str) -> None:
        """Roll a line's fruit off its far end."""
        x, y = cart_stand(line)
        for i, name in enumerate(CELLS[cell] for cell in LINES[line]):
            if name in pieces and name not in self.gone:
                self.gone.add(name)
                swell: _Frames = (0, {}), (0.04 * i + 0.1, {"scale": 1.25}), (0.04 * i + 0.25, {"scale": 1})
                away = (0.75, {"x": x, "y": y, "scale": 0.5, "opacity": 0.2})
                self.scene.effect(self.pictures[pieces[name]], *centre(name), *swell, away)

    def on_harvest(self, event: Event) -> None:
        self.now = 0.1
        self.scene.effect(
            signs.frame(event.line, "green"), *middle(event.line), (0, {}), (0.8, {"opacity": 0})
        )
        self.carry_off(event.pieces, event.line)
        if event.points:
            self.float_up(f"{event.points:+}", *middle(event.line), 0.6)
        self.chime(5, 7, 8, 10)
        self.now = 0.7

    def on_cooperation(self, event: Event) -> None:
        self.float_up(f"Together{_points(event)}", MIDDLE, MIDDLE - 1.2, 0.5, "orange")
        self.chime(8, 10, 12)

    def new_clues(self) -> None:
        for line in LINES:
            self.lead(f"clue {line}", (0, {"opacity": 0}), (self.now, {}), (self.now + 0.4, {"opacity": 1}))

    def on_reset(self, event: Event) -> None:
        start = self.now = max(self.now, 0.3)
        for fruit in FRUITS:
            before, after = where(event.before, fruit), where(event.after, fruit)
            stay = [cell for cell in before if cell in after]
            sources, goals = ([*stay, *(c for c in cells if c not in stay)] for cells in (before, after))
            for source, goal in zip(sources, goals, strict=True):
                frames: _Frames = (0, _at(CELLS[source])), (start, {}), (start + _GLIDE, _at(CELLS[goal]))
                if self.board.cells[goal] == fruit:
                    self.lead(f"piece {CELLS[goal]}", *frames)
                else:
                    melt = (start + _GLIDE + 0.2, {"scale": 0})
                    self.scene.effect(self.pictures[fruit], *centre(CELLS[source]), *frames, melt)
        self.new_clues()
        self.scene.tone(260, start, 0.4, "sine", 0.08, slide_to=520)
        self.now += _GLIDE

    def on_gem(self, event: Event) -> None:
        grow = (self.now + 0.2, {"scale": 1.4}), (self.now + 0.35, {"scale": 1})
        self.lead(f"piece {event.cell}", (0, {"scale": 0}), (self.now, {}), *grow)
        self.chime(12, 14)

    def on_cart(self, event: Event) -> None:
        x, y = cart_stand(event.line)
        self.lead(f"cart {event.line}", (0, _at(event.line)), (0.35, {"x": x, "y": y}))
        self.scene.tone(140, 0, 0.2, "triangle", 0.18)

    def on_filled(self, event: Event) -> None:
        self.scene.effect(
            signs.frame(event.line, "green"), *middle(event.line), (0, {}), (0.9, {"opacity": 0})
        )
        self.chime(5, 7, 10)

    def on_lock(self, event: Event) -> None:
        self.scene.tone(520, 0, 0.06, "square", 0.08)

    def on_round(self, event: Event) -> None:
        if event.tally.filled:
            words = f"{rung(len(event.tally.filled))}!{_points(event)}"
            self.float_up(words, MIDDLE, MIDDLE, 0.7)
            self.chime(*range(5, 7 + min(len(event.tally.filled), 6)))

    def on_haul(self, event: Event) -> None:
        for line in event.lines:
            self.carry_off(event.pieces, line)
        self.now = 0.7
        self.new_clues()
