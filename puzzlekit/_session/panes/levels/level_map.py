"""The level map: a page of levels at a time, with the player's progress at each."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from puzzlekit._core.contract.game import Game
from puzzlekit._core.errors import ParameterError
from puzzlekit._levels.choosing import YOUR_ROOMS, level_of, level_values, pack_of, rules_set, title_at
from puzzlekit._levels.pack_game import PackGame, original
from puzzlekit._levels.packs.level import id_from
from puzzlekit._levels.packs.pack import Pack
from puzzlekit._session.messages import Topics
from puzzlekit._session.pane import Pane
from puzzlekit._session.panes.consent import over_the_play
from puzzlekit._session.session import Session
from puzzlekit._session.viewer import Viewer
from puzzlekit._storage.progress import Standing

from .going import go, uncovered, way_into, way_to_level
from .library import Origin, key_of, library_of
from .rooms import place_of, room_on
from .thumbnail import thumbnail
from .verdicts import Verdicts

PAGE = 24
#: The designer's check covers this many levels from the first, and the page that is shown.
MOST_CHECKED = 200
_MOST_REMEMBERED = 20 * PAGE


class _Entry(NamedTuple):
    """`id` is a level's, or its index in a game with no pack. `content` is the same for the same puzzle."""

    id: int | str
    number: int
    title: str
    content: str
    changes: Mapping[str, Any]
    edited: bool = False


@dataclass
class MapView:
    """What one viewer is looking at. With no `page`, it is that of the level on the board."""

    open: bool = False
    #: Whether it is "Your rooms", in place of the levels on the board.
    own: bool = False
    page: int | None = None
    #: Whether the designer has asked for every level's verdict.
    checking: bool = False
    made_for: object = None
    model: Any = None
    entries: list[_Entry] = field(default_factory=list)
    to_judge: dict[str, Mapping[str, Any]] = field(default_factory=dict)


def view_of(viewer: Viewer) -> MapView:
    view: MapView = viewer.memory.setdefault(LevelMap.name, MapView())
    return view


def shown_pack(session: Session, view: MapView) -> Pack | None:
    """The pack that a viewer's map shows. It is None for the levels of a game that has no pack."""
    game, library = session.play.game, library_of(session)
    if view.own or not level_values(game):
        return library.rooms()
    pack = pack_of(game)
    return library.home_pack() if pack and pack.id == YOUR_ROOMS else pack


class LevelMap(Pane):
    """Only the page that is being looked at is worked out, and its pictures are asked for one by one."""

    name = "levels"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._verdicts = Verdicts(session)
        self._rules: object = None
        self._level: object = None
        #: They count changes to the rules that hold for every level, and to any parameter.
        self._edition = self._serial = 0
        self._standings: dict[tuple[str, int], Standing] = {}

    def changed(self, what: Topics) -> None:
        game = self.session.play.game
        if "rules" in what:
            self._serial += 1
            library_of(self.session).meet(uncovered(game))
            if (rules := (type(game), rules_set(game))) != self._rules:
                self._rules, self._standings = rules, {}
                self._edition += 1
                self._verdicts.rules_changed()
        if what & {"rules", "position"} and (level := (self._place(), level_of(game))) != self._level:
            self._level, pack = level, pack_of(game)
            for view in map(view_of, self.session.viewers.values()):
                view.own = pack.id == YOUR_ROOMS if pack else view.own
                view.page = None
        if "seats" in what:
            self._ask_for_verdicts()

    def close(self) -> None:
        self._verdicts.close()

    def model(self, viewer: Viewer) -> Any:
        view = view_of(viewer)
        revisions = (
            self.session.stores.progress.revision,
            library_of(self.session).revision,
            self._verdicts.revision,
        )
        wanted = self._serial, self._level, view.open, view.own, view.page, view.checking, revisions
        if wanted != view.made_for:
            view.made_for, view.to_judge = wanted, {}
            with self.session.guard():
                view.model = self._describe(view)
            self._ask_for_verdicts()
        return view.model

    def _ask_for_verdicts(self) -> None:
        views = map(view_of, self.session.viewers.values())
        self._verdicts.want({name: way for view in views for name, way in view.to_judge.items()})

    def _place(self) -> Any:
        """That of the level which the position is in."""
        game, state = self.session.play.game, self.session.play.state
        return game.level_pack[game.level_in(state) - 1].id if isinstance(game, PackGame) else place_of(game)

    def _describe(self, view: MapView) -> dict[str, Any] | None:
        session, library = self.session, library_of(self.session)
        values = level_values(session.play.game)
        if not (values or view.own or library.rooms()):
            return None
        if not view.open:
            return {}
        pack = shown_pack(session, view)
        total, here = len(values if pack is None else pack), self._index_here(pack)
        page = max(0, min((here or 0) // PAGE if view.page is None else view.page, (total - 1) // PAGE))
        span = range(page * PAGE, min(total, (page + 1) * PAGE))
        view.entries = [self._entry(pack, index) for index in span]
        home = library.home_pack()
        return {
            "own": pack is not None and pack.id == YOUR_ROOMS,
            "rooms": len(library.rooms()),
            "levels": len(home or values),
            "packs": [
                {
                    "id": key,
                    "title": title,
                    "current": key == key_of(home or each),
                    "kept": library.is_kept(each),
                }
                for key, (title, each) in library.packs().items()
            ],
            "span": [span.start, span.stop, total],
            "page": page,
            "cards": [
                self._card(entry, view) | {"current": entry.number - 1 == here} for entry in view.entries
            ],
            "check": self._check(view, pack, total) if view.checking else None,
        }

    def _index_here(self, pack: Pack | None) -> int | None:
        """Where the map has the level on the board, or the room that keeps what is drawn on it."""
        place, values = self._place(), level_values(self.session.play.game)
        if pack is None:
            return values.index(place) if place in values else None
        origin = library_of(self.session).origins.get(place)
        return pack.index_of(origin.room if origin and pack.id == YOUR_ROOMS else place)

    def _entry(self, pack: Pack | None, index: int) -> _Entry:
        session, game = self.session, self.session.play.game
        if pack is None:
            value = level_values(game)[index]
            changes = way_to_level(session, value)
            content = room_on(game).text if value == level_of(game) else repr(changes)
            drawn_on = value in library_of(session).origins
            return _Entry(index, index + 1, title_at(None, value), id_from(content), changes, drawn_on)
        level = pack[index]
        own = original(game, level.id) if isinstance(game, PackGame) and not pack.id else None
        changes = way_into(session, pack, index)
        return _Entry(
            level.id,
            index + 1,
            title_at(pack, index + 1),
            level.key,
            changes,
            (own or level).key != level.key,
        )

    def _game_at(self, entry: _Entry) -> Game[Any]:
        return self.session.play.game.replace(**entry.changes)

    def _standing(self, entry: _Entry) -> Standing:
        stores = self.session.stores
        if len(self._standings) > _MOST_REMEMBERED:
            self._standings = {}
        if (key := (entry.content, stores.progress.revision)) not in self._standings:
            self._standings[key] = Standing()
            with suppress(ParameterError):
                self._standings[key] = stores.progress.of(self._game_at(entry))
        return self._standings[key]

    def _headline(self, standing: Standing) -> tuple[str, float] | None:
        """The score, or else the game's first figure. A best that is not above 0 is never stored."""
        if not standing.best:
            return None
        play = self.session.play
        names = [*map(str, play.game.records(play.state, 1)), *standing.best]
        name = next((each for each in names if each.lower() == "score"), names[0])
        return name, standing.best.get(name, 0)

    def _card(self, entry: _Entry, view: MapView) -> dict[str, Any]:
        standing, verdict = self._standing(entry), None
        if self.session.hints and (standing.won or view.checking):
            view.to_judge[entry.content] = entry.changes
            verdict = self._verdicts.known.get(entry.content)
        return {
            "id": entry.id,
            "number": entry.number,
            "title": entry.title,
            "picture": f"{self._edition} {entry.content}",
            "edited": entry.edited,
            "won": standing.won,
            "fewest": standing.fewest,
            "best": self._headline(standing),
            "shortest": verdict.shortest if verdict and standing.won else None,
            "verdict": list(verdict[:2] if verdict else ("working", "Checking…")) if view.checking else None,
        }

    def _check(self, view: MapView, pack: Pack | None, total: int) -> dict[str, Any]:
        verdicts, shown = self._verdicts, (entry.number - 1 for entry in view.entries)
        entries = [self._entry(pack, index) for index in sorted({*range(min(total, MOST_CHECKED)), *shown})]
        view.to_judge |= {entry.content: entry.changes for entry in entries}
        judged = [(each, verdicts.known[each.content]) for each in entries if each.content in verdicts.known]
        return {
            "checked": len(judged),
            "of": len(entries),
            "sound": sum(verdict.tone == "good" for _, verdict in judged),
            "faults": [
                {
                    "id": each.id,
                    "number": each.number,
                    "title": each.title,
                    "broke": each.content in verdicts.once_sound,
                }
                for each, verdict in judged
                if verdict.tone == "bad"
            ],
            "trouble": verdicts.trouble,
        }

    # What the page sends

    def on_show(self, viewer: Viewer, open: bool = True, own: bool = False, page: int | None = None) -> None:
        view = view_of(viewer)
        view.open, view.own, view.page = open, own, page
        if open:
            self.session.stores.progress.refresh(self.session.play.game)
            library_of(self.session).refresh()

    def on_thumbnail(self, viewer: Viewer, name: str) -> None:
        for entry in view_of(viewer).entries:
            if name == f"{self._edition} {entry.content}":
                picture = None
                # What is wrong with a level is told when someone goes there, or checks it.
                with suppress(Exception), self.session.guard():
                    picture = thumbnail(self._game_at(entry), viewer.seat)
                return self.send({"name": name, "picture": picture})
        return None

    def on_go(self, viewer: Viewer, id: int | str) -> None:
        """To a level by its id, or to the one at an index."""
        session, library = self.session, library_of(self.session)
        pack = shown_pack(session, view_of(viewer))
        if isinstance(id, str):
            pack = library.rooms() if library.rooms().index_of(id) is not None else pack
            if pack is None or (index := pack.index_of(id)) is None:
                raise ParameterError("That level has been deleted.")
        elif (index := id) not in range(total := len(level_values(session.game) if pack is None else pack)):
            raise ParameterError(f"The levels here run from 1 to {total:,}.")
        over_the_play(session, viewer, "go to another level", lambda: self._go(pack, index))

    def on_pack(self, viewer: Viewer, id: str) -> None:
        if (listed := library_of(self.session).packs().get(id)) is None:
            raise ParameterError("That pack has been deleted.")
        over_the_play(self.session, viewer, "open another pack", lambda: self._go(listed.pack, 0))

    def _go(self, pack: Pack | None, index: int) -> None:
        session, entry = self.session, self._entry(pack, index)
        if pack is not None and pack is pack_of(session.play.game) and entry.id == self._place():
            return
        go(session, entry.changes)
        game = session.play.game
        if pack is not None and pack_of(game) is None:
            library_of(session).origins[place_of(game)] = Origin(pack[index].id, pack[index])
            # The room was picked, and not drawn over the one before.
            session.mark("history")
        elif self._place() != place_of(game):
            # Its play has run on into a later level.
            session.controller.restart()
        if own := [
            name for name in game.level_defaults() if name in rules_set(game).keys() - entry.changes.keys()
        ]:
            session.say(f"You set {', '.join(own)} yourself. Reset that to get this level's own.")
