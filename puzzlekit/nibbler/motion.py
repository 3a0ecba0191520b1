"""What a move looks and sounds like, so that a player sees where their fruit went."""

from collections.abc import Mapping, Sequence

from puzzlekit.kit import Animate, Art, Chime, Cue, Cues, Event, Look, Move, Say, Scene, Show, Sound, act_out

from . import signs
from .layout import CENTRES, MIDDLE, MIDDLES, STANDS
from .lines import FRUITS, LINES, where
from .state import Board, rung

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


def animate(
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
        moves: list[Move | Show] = []
        for fruit in FRUITS:
            before, after = where(event.before, fruit), where(event.after, fruit)
            stay = [cell for cell in before if cell in after]
            origins, goals = ([*stay, *(c for c in cells if c not in stay)] for cells in (before, after))
            for origin, goal in zip(origins, goals, strict=False):
                at, to = CENTRES[origin], CENTRES[goal]
                if board.at(goal) == fruit:
                    moves.append(Move("glide", f"piece {goal}", origin=at, to=to, after=0.2))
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
            Move("glide", f"cart {e.line}", origin="line", to=STANDS[e.line], seconds=0.35), Sound("knock")
        ),
        "filled": lambda e: Cue(lit(e.line), Chime([2, 4, 7])),
        "lock": Cue(Sound("click")),
        "round": round_ends,
    }
    act_out(scene, events, cues, place=CENTRES.get)
