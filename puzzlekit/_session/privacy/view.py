"""The one place that decides what a viewer may know and do."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from puzzlekit._core.contract.game import Game
from puzzlekit._core.contract.secrets import keeps_secrets
from puzzlekit._core.faults import Fault
from puzzlekit._scene.scene import Scene
from puzzlekit._session.controller import Controller
from puzzlekit._session.mode import Editing, Showing
from puzzlekit._session.viewer import Viewer

from .names import named, named_scene
from .pictures import Pictures

#: In place of an exception, whose words and code are for the designer.
_GUESTS_FAULT = Fault("Something went wrong in the game's rules. The host can see what.")


class View(NamedTuple):
    """The play as one viewer may know it. It keeps nothing and changes nothing."""

    viewer: Viewer
    controller: Controller
    pictures: Pictures
    everyone: Iterable[Viewer]

    @property
    def game(self) -> Game[Any]:
        return self.pictures.game(self.viewer.guest)

    @property
    def has_secrets(self) -> bool:
        """Whether another seat may know what this viewer may not."""
        return keeps_secrets(self.game, self.viewer.guest)

    @property
    def in_lobby(self) -> bool:
        """There is no board to see until the game begins."""
        return self.viewer.guest and self.controller.seating.gathering

    @property
    def name(self) -> str:
        seating, viewer = self.controller.seating, self.viewer
        if seating.hosted and not viewer.guest:
            return "The host"
        return seating.people.get(viewer.seat, f"Seat {viewer.seat}")

    @property
    def others(self) -> dict[int, str]:
        """By seat, the names of the other people who are playing."""
        seating, viewer = self.controller.seating, self.viewer
        if seating.hosted:
            own = viewer.own_seat if viewer.guest else None
            found = {seat: name for seat, name in seating.people.items() if seat != own}
            here = found.keys() & {each.own_seat or 0 for each in self.everyone if each.guest}
            if viewer.guest and viewer.watching and here:
                # Whoever asks for a seat does not wait for those who have left, and may be one of them.
                found = {seat: found[seat] for seat in here}
        else:
            others = (each for each in self.everyone if each.person != viewer.person and not each.watching)
            found = {each.seat: f"seat {each.seat}" for each in others if self.game.players > 1}
        return {seat: found[seat] for seat in sorted(found) if seat not in seating.bots}

    def why_not_act(self, seat: int) -> str:
        """Why the viewer may not act for a seat. It is empty if they may."""
        seating = self.controller.seating
        if self.viewer.watching:
            return "You are watching. Take a seat to play."
        if self.in_lobby:
            return "The game has not begun."
        if self.viewer.guest:
            return "The host is changing the level." if isinstance(self.controller.mode, Editing) else ""
        if seat in seating.people:
            return f"{seating.people[seat]} has seat {seat}. To play, open the table's link."
        return ""

    # The board

    @property
    def editor(self) -> Editing | None:
        """Guests and watchers go on seeing the game while the designer edits."""
        mode = self.controller.mode
        return mode if isinstance(mode, Editing) and not (self.viewer.guest or self.viewer.watching) else None

    def scene(self) -> Scene:
        viewer, names = self.viewer, self.controller.seating.names
        if viewer.watching:
            return named_scene(self.pictures.public_scene(viewer.seat), names)
        editing = self.editor and self.game.editor(self.editor.ui)
        return editing or named_scene(self.pictures.scene(viewer.seat, viewer.guest), names)

    @property
    def shown_move(self) -> str | None:
        """The move that is pointed out on their board."""
        mode, viewer = self.controller.mode, self.viewer
        if not isinstance(mode, Showing) or viewer.guest or viewer.watching:
            return None
        return mode.move if viewer.seat == mode.seat or not (self.has_secrets or self.others) else None

    # Around the board

    def moves(self, nodes: Iterable[int]) -> list[str]:
        """Moves of the history. Where there are secrets, only who made each of the others' moves."""
        history = self.controller.play.history
        if not self.has_secrets:
            return history.spelt(nodes)
        makers = ((node, history.maker(node).seat) for node in nodes)
        return [
            history.moves[node] if by == self.viewer.own_seat else self._hidden_move(by)
            for node, by in makers
        ]

    def _hidden_move(self, seat: int) -> str:
        return self.named(f"a hidden move by seat {seat}") if seat else "a hidden move"

    def named(self, words: str) -> str:
        """The game's words, with names for the seats that have one."""
        return named(words, self.controller.seating.names)

    @property
    def stop(self) -> tuple[int, str] | None:
        """Where the rules refuse the rest of the line, and why."""
        stop = self.controller.play.stop
        if stop and (self.viewer.guest or self.has_secrets):
            return stop.at, f"Move {stop.at + 1} cannot be played under these rules."
        return stop and (stop.at, str(stop))

    @property
    def seed(self) -> int | None:
        return self.controller.play.history.seed if self.game.reveal else None

    def summaries(self, by_seat: list[list[str]]) -> list[list[str]]:
        """Of the other seats' summaries of a game, only the lines that all of them have."""
        viewer = self.viewer
        by_seat = [[self.named(line) for line in lines] for lines in by_seat]
        if not (viewer.watching or viewer.guest or self.has_secrets):
            return by_seat
        common = [line for line in by_seat[0] if all(line in lines for lines in by_seat)]
        return [lines if seat == viewer.own_seat else common for seat, lines in enumerate(by_seat, 1)]

    def fault(self, fault: Fault | None) -> dict[str, str] | None:
        return fault and (_GUESTS_FAULT if self.viewer.guest else fault)._asdict()

    def may_see(self, guest_verbs: tuple[str, ...] | None) -> bool:
        """Whether they are sent a pane that allows guests these verbs."""
        return not self.viewer.guest or guest_verbs is not None

    def may_ask(self, guest_verbs: tuple[str, ...] | None, verb: object) -> bool:
        return not self.viewer.guest or verb in (guest_verbs or ())


def scene_for_anyone(controller: Controller, pictures: Pictures) -> Scene:
    """For whoever opens a saved notebook, whichever seat they go on to take."""
    game, seating = controller.play.game, controller.seating
    shared = keeps_secrets(game) and game.players - len(seating.bots) > 1
    return pictures.public_scene(seating.seat) if shared else pictures.scene(seating.seat)
