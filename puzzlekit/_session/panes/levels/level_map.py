"""The level map: a page of levels at a time, with the player's progress at each."""

import hashlib
import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from puzzlekit._core.contract.game import Game
from puzzlekit._core.contract.parameters import UNSET, class_defaults
from puzzlekit._core.errors import ParameterError
from puzzlekit._core.frozen import plain
from puzzlekit._levels.choosing import (
    edit_key,
    edits_of,
    level_changes,
    level_parameter,
    level_values,
    pack_of,
    title_at,
)
from puzzlekit._session import turns
from puzzlekit._session.panes.consent import over_the_play
from puzzlekit._session.session import Pane, Session
from puzzlekit._session.viewer import Viewer
from puzzlekit._storage.drawings import Drawing
from puzzlekit._storage.progress import Standing

from .going import arrive, drawn_values, edit_left_at, family_name, go, level_of, rules_set, way_to
from .thumbnail import thumbnail
from .verdicts import Verdicts

PAGE = 24
#: The designer's check covers this many levels from the first, and the page that is shown.
MOST_CHECKED = 200
_MOST_REMEMBERED = 20 * PAGE


class _Entry(NamedTuple):
    """`id` is a level's index or a drawing's id. `content` is the same for the same puzzle."""

    id: int | str
    title: str
    content: str
    changes: Mapping[str, Any]
    current: bool
    edited: bool = False


@dataclass
class MapView:
    """What one viewer is looking at. With no `page`, it is that of the level on the board."""

    open: bool = False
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
        self._last = session.play, session.play.game, session.play.state

    def settle(self) -> None:
        """A level that was offered is entered as if from the map."""
        session, (play, game, state) = self.session, self._last
        now = level_of(session.play.game)
        if session.asker and play is session.play and now != level_of(game):
            with session.guard():
                offer = game.outcome(state) and game.offer(state)
            if offer and offer[1].changes.get(level_parameter(game) or "") == now:
                serial = session.serial
                arrive(session)
                if serial != session.serial:
                    turns.wake(session)

    def changed(self, what: set[str]) -> None:
        game = self.session.play.game
        self._last = self.session.play, game, self.session.play.state
        if "rules" in what:
            self._serial += 1
            if (rules := (type(game), rules_set(game))) != self._rules:
                self._rules, self._standings = rules, {}
                self._edition += 1
                self._verdicts.rules_changed()
            if level_of(game) != self._level:
                self._level = level_of(game)
                for view in map(view_of, self.session.viewers.values()):
                    view.page = view.page if view.own else None
        if "seats" in what:
            self._ask_for_verdicts()

    def close(self) -> None:
        self._verdicts.close()

    def model(self, viewer: Viewer) -> Any:
        view, stores = view_of(viewer), self.session.stores
        revisions = stores.progress.revision, stores.drawings.revision, self._verdicts.revision
        wanted = self._serial, view.open, view.own, view.page, view.checking, view.open and revisions
        if (wanted, stores.drawings.revision) != view.made_for:
            view.made_for, view.to_judge = (wanted, stores.drawings.revision), {}
            with self.session.guard():
                view.model = self._describe(view)
            self._ask_for_verdicts()
        return view.model

    def _ask_for_verdicts(self) -> None:
        views = map(view_of, self.session.viewers.values())
        self._verdicts.want({name: way for view in views for name, way in view.to_judge.items()})

    def _describe(self, view: MapView) -> dict[str, Any] | None:
        game = self.session.play.game
        values, kept = level_values(game), self.session.stores.drawings.of(family_name(game))
        rooms = [each for each in kept if not each.is_pack]
        if not (values or rooms or view.own):
            return None
        if not view.open:
            return {}
        own = view.own or not values
        total, here = len(rooms if own else values), level_of(game)
        page = values.index(here) // PAGE if view.page is None and not own and here in values else view.page
        page = max(0, min(page or 0, (total - 1) // PAGE))
        span = range(page * PAGE, min(total, (page + 1) * PAGE))
        view.entries = [self._room(rooms[index]) if own else self._level_at(index) for index in span]
        return {
            "own": own,
            "rooms": len(rooms),
            "levels": len(values),
            "packs": self._packs(kept),
            "span": [span.start, span.stop, total],
            "page": page,
            "cards": [self._card(entry, view) for entry in view.entries],
            "check": self._check(view) if view.checking else None,
        }

    def _packs(self, kept: list[Drawing]) -> list[dict[str, Any]]:
        game = self.session.play.game
        if (pack := pack_of(game)) is None:
            return []
        chosen, names = game.params["level_pack"], list(getattr(game, "level_packs", ()))
        packs = [{"name": name, "title": name, "current": name == chosen} for name in names]
        if not names and (written := class_defaults(type(game)).get("level_pack")):
            packs.append({"name": "", "title": "The game's levels", "current": chosen == written})
        for each in kept:
            if each.is_pack:
                current = chosen == each.values["level_pack"]
                packs.append({"kept": each.id, "title": each.title, "current": current})
        if not any(each["current"] for each in packs):
            packs.append({"title": pack.title or "This pack", "current": True})
        return packs

    def _level_at(self, index: int) -> _Entry:
        game = self.session.play.game
        pack, value = pack_of(game), level_values(game)[index]
        changes, current = {level_parameter(game) or "": value}, value == level_of(game)
        if current:
            supplied = game.level_defaults()
            edit = {name: each for name, each in edits_of(game).items() if each != supplied[name]}
        elif pack is None:
            changes |= (edit := edit_left_at(self.session, value))
        else:
            edit = game.params["level_edits"].get(edit_key(pack, value), {})
        content = _name(value if pack is None else pack[index].key, edit)
        return _Entry(index, title_at(pack, value), content, changes, current, bool(edit))

    def _room(self, drawing: Drawing) -> _Entry:
        game, changes = self.session.play.game, {}
        with suppress(ValueError, TypeError):
            changes = way_to(game, drawing)
        content = _name(drawing.origin or drawing.level, [drawing.values, drawing.rules])
        return _Entry(drawing.id, drawing.title, content, changes, drawing.values == drawn_values(game))

    def _game_at(self, entry: _Entry) -> Game[Any]:
        game = self.session.play.game
        if not entry.changes:
            raise ParameterError(f"{entry.title} cannot be read.")
        return game.replace(**level_changes(game, entry.changes))

    def _standing(self, entry: _Entry) -> Standing:
        progress = self.session.stores.progress
        if len(self._standings) > _MOST_REMEMBERED:
            self._standings = {}
        if (key := (entry.content, progress.revision)) not in self._standings:
            self._standings[key] = Standing()
            with suppress(ParameterError):
                self._standings[key] = progress.of(self._game_at(entry))
        return self._standings[key]

    def _card(self, entry: _Entry, view: MapView) -> dict[str, Any]:
        standing, verdict = self._standing(entry), None
        if self.session.hints and (standing.won or view.checking) and entry.changes:
            view.to_judge[entry.content] = entry.changes
            verdict = self._verdicts.known.get(entry.content)
        return {
            "id": entry.id,
            "title": entry.title,
            "picture": f"{self._edition} {entry.content}",
            "current": entry.current,
            "edited": entry.edited,
            "won": standing.won,
            "fewest": standing.fewest,
            "best": dict(standing.best),
            "shortest": verdict.shortest if verdict and standing.won else None,
            "verdict": list(verdict[:2] if verdict else ("working", "Checking…")) if view.checking else None,
        }

    def _check(self, view: MapView) -> dict[str, Any]:
        verdicts, total = self._verdicts, len(level_values(self.session.play.game))
        shown = [entry.id for entry in view.entries if isinstance(entry.id, int)]
        entries = [self._level_at(index) for index in sorted({*range(min(total, MOST_CHECKED)), *shown})]
        view.to_judge |= {entry.content: entry.changes for entry in entries}
        judged = [(each, verdicts.known[each.content]) for each in entries if each.content in verdicts.known]
        return {
            "checked": len(judged),
            "of": len(entries),
            "sound": sum(verdict.tone == "good" for _, verdict in judged),
            "faults": [
                {"id": each.id, "title": each.title, "broke": each.content in verdicts.once_sound}
                for each, verdict in judged
                if verdict.tone == "bad"
            ],
            "trouble": verdicts.trouble,
        }

    # What the page sends

    def on_show(self, viewer: Viewer, open: bool = True, own: bool = False, page: int | None = None) -> None:
        view, stores = view_of(viewer), self.session.stores
        view.open, view.own, view.page = bool(open), bool(own), None if page is None else int(page)
        if open:
            stores.progress.refresh(self.session.play.game)
            stores.drawings.refresh(family_name(self.session.game))

    def on_thumbnail(self, viewer: Viewer, name: str) -> None:
        for entry in view_of(viewer).entries:
            if name == f"{self._edition} {entry.content}":
                picture = None
                # What is wrong with a level is told when someone goes there, or checks it.
                with suppress(Exception), self.session.guard():
                    picture = thumbnail(self._game_at(entry), viewer.seat)
                return self.session.tell(self.name, {"name": name, "picture": picture})
        return None

    def on_go(self, viewer: Viewer, id: int | str) -> None:
        """To a level by its index, or to a drawing or a kept pack by its id."""
        game = self.session.game
        if isinstance(id, str):
            changes = way_to(game, self.session.stores.drawings.find(family_name(game), id))
        elif id in range(len(values := level_values(game))):
            changes = {level_parameter(game) or "": values[id]}
        else:
            raise ParameterError(f"The levels here run from 1 to {len(values):,}.")
        over_the_play(self.session, viewer, "go to another level", lambda: self._go(changes))

    def on_pack(self, viewer: Viewer, name: str) -> None:
        """To one of the game's own packs. With no name, the one that is written in its class."""
        if name and name not in getattr(self.session.game, "level_packs", ()):
            raise ParameterError("The game has no pack of that name.")
        over_the_play(
            self.session, viewer, "open another pack", lambda: self._go({"level_pack": name or UNSET})
        )

    def _go(self, changes: Mapping[str, Any]) -> None:
        before = self.session.play.game
        go(self.session, changes)
        if self.session.play.game is not before:
            arrive(self.session)
        game = self.session.game
        if own := [name for name in game.level_defaults() if name in rules_set(game) and name not in changes]:
            self.session.say(f"You set {', '.join(own)} yourself. Reset that to get this level's own.")


def _name(level: Any, edit: Any) -> str:
    return hashlib.blake2b(
        json.dumps(plain([level, edit]), sort_keys=True).encode(), digest_size=8
    ).hexdigest()
