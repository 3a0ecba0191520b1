"""The level editor: while it is open, the board shows the game's editing scene. All that is drawn is kept."""

import itertools
from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any

from puzzlekit._core.contract.game import Game
from puzzlekit._core.contract.lineage import overrides
from puzzlekit._core.contract.parameters import UNSET, class_defaults, explicit
from puzzlekit._core.level_text import stamped
from puzzlekit._levels.choosing import drawn_over, pack_of
from puzzlekit._levels.grid_game import GridGame
from puzzlekit._levels.pack_game import PackGame, picked_level
from puzzlekit._levels.packs.level import new_id
from puzzlekit._session.messages import Topics
from puzzlekit._session.mode import Editing, Playing
from puzzlekit._session.pane import Pane
from puzzlekit._session.panes.consent import over_the_play
from puzzlekit._session.session import Session
from puzzlekit._session.viewer import Viewer

from .as_code import as_cell
from .going import from_presets
from .library import Origin, key_of, library_of
from .rooms import place_of, room_on

MOST_STROKES = 500
#: Typing that changes more characters than this is another room, and the one that it replaces stays.
_A_CORRECTION = 4


@dataclass
class _Steps:
    """A step is the values that parameters had before a stroke, or before it was undone."""

    undo: list[dict[str, Any]] = field(default_factory=list)
    redo: list[dict[str, Any]] = field(default_factory=list)


class Editor(Pane):
    name = "editor"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._before = session.play.game
        #: By the place of the level, so that they stay with it.
        self._steps: dict[Any, _Steps] = defaultdict(_Steps)
        #: While the pointer is down: whether its stroke has a step yet.
        self._stroke: bool | None = None
        self._stepped = False
        self._texts: dict[str, str] | None = None

    def _available(self) -> bool:
        return overrides(self.session.play.game, Game, "editor")

    def changed(self, what: Topics) -> None:
        session, before, game = self.session, self._before, self.session.play.game
        if session.editing and not self._available():
            session.controller.enter(Playing())
        if not what & {"rules", "display"}:
            return
        stepped, self._stepped, self._before, self._texts = self._stepped, False, game, None
        if type(game) is not type(before):
            self._steps.clear()
        elif place_of(game) == place_of(before) and _drawn(game) != _drawn(before):
            if "history" in what or _pack_key(game) != _pack_key(before):
                self._steps.pop(place_of(game), None)
                return
            if not stepped:
                self._remember(before, game)
            if session.asker and (session.editing or "typed" in what) and not from_presets(game):
                self._keep(before, game, "typed" in what and _distance(before, game) > _A_CORRECTION)

    def _remember(self, before: Game[Any], game: Game[Any]) -> None:
        steps, old, new = self._steps[place_of(game)], explicit(before), explicit(game)
        names = {*old, *new} - {"level_pack"}
        step = {name: before.params[name] for name in names if old.get(name, UNSET) != new.get(name, UNSET)}
        if self._stroke and steps.undo:
            step |= steps.undo.pop()
        steps.undo, steps.redo = [*steps.undo[1 - MOST_STROKES :], step], []
        self._stroke = None if self._stroke is None else True

    def _keep(self, before: Game[Any], game: Game[Any], is_another: bool) -> None:
        """In its own pack, if that is a kept one. Otherwise a room of "Your rooms" follows the level."""
        library, old, new = library_of(self.session), pack_of(before), pack_of(game)
        if old and new and library.is_kept(new):
            library.keep(old, new)
            if is_another:
                rooms = library.rooms()
                library.keep(rooms, rooms.add(room_on(before)._replace(id=new_id())))
            return
        if old and new:
            library.keep_copy(old, new)
        if drawn_over(game):
            library.refresh()
            self._keep_as_room(before, game, is_another)

    def _keep_as_room(self, before: Game[Any], game: Game[Any], is_another: bool) -> None:
        library, place, room = library_of(self.session), place_of(game), room_on(game)
        rooms, origin = library.rooms(), library.origins.get(place)
        index = rooms.index_of(origin.room) if origin and not is_another else None
        # A room that holds anything else has gone its own way, or the level has, so it is not written over.
        if index is not None and rooms[index].key in (room_on(before).key, room.key):
            library.keep(rooms, rooms.replace(index, room, title=rooms[index].title))
            return
        titles = {each.title for each in rooms}
        numbered = (title for number in itertools.count(1) if (title := f"My room {number}") not in titles)
        typed = game.level_grid.title if isinstance(game, GridGame) else ""
        room = room._replace(id=new_id(), title=typed or next(numbered))
        library.keep(rooms, rooms.add(room))
        library.origins[place] = Origin(room.id, origin.level if origin else room_on(before))

    def model(self, viewer: Viewer) -> Any:
        if not self._available():
            return None
        if not self.session.editing:
            return {"editing": False}
        game = self.session.play.game
        steps = self._steps[place_of(game)]
        self._texts = self._texts or {"text": stamped(game.level_text()), "cell": as_cell(game)}
        return {"editing": True, "undo": bool(steps.undo), "redo": bool(steps.redo), **self._texts}

    def on_toggle(self, viewer: Viewer) -> None:
        """Play starts afresh. The moves that were made are there to redo."""
        if self.session.editing:
            self._toggle()
        else:
            over_the_play(self.session, viewer, "edit the level", self._toggle)

    def _toggle(self) -> None:
        controller, self._stroke = self.session.controller, None
        controller.enter(Playing() if self.session.editing else Editing())
        controller.restart()

    def on_stroke(self, viewer: Viewer, down: bool) -> None:
        """All that is painted until the pointer is lifted is one step."""
        self._stroke = False if down else None

    def on_step(self, viewer: Viewer, by: int) -> None:
        """Undo (-1) or redo (1) a stroke."""
        game = self.session.game
        steps = self._steps[place_of(game)]
        source, other = (steps.undo, steps.redo) if by < 0 else (steps.redo, steps.undo)
        if not (self.session.editing and source):
            return
        back = {name: game.params[name] for name in source[-1]}
        usual = {name: game.trait_defaults(name) for name in back}
        usual |= {**game.level_defaults(), **class_defaults(type(game))}
        game.update(**{name: UNSET if value == usual[name] else value for name, value in source[-1].items()})
        source.pop()
        other.append(back)
        self._stroke, self._stepped = None, True


def _drawn(game: Game[Any]) -> object:
    return picked_level(game).key if isinstance(game, PackGame) else drawn_over(game)


def _pack_key(game: Game[Any]) -> str | None:
    return key_of(game.level_pack) if isinstance(game, PackGame) else None


def _distance(before: Game[Any], game: Game[Any]) -> int:
    """In how many characters their pictures and lists differ."""
    names = [*drawn_over(before), *drawn_over(game)]
    texts = (repr({name: each.params[name] for name in names}) for each in (before, game))
    return sum(a != b for a, b in itertools.zip_longest(*texts))
