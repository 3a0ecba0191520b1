"""Every pack that a workbench can open: the game's own, those that it was given, and those that are kept."""

import itertools
import time
from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from puzzlekit._core.contract.game import Game
from puzzlekit._core.contract.parameters import UNSET
from puzzlekit._core.errors import SaveError
from puzzlekit._core.values import decode
from puzzlekit._levels.choosing import YOUR_ROOMS
from puzzlekit._levels.pack_game import PackGame, own_packs
from puzzlekit._levels.packs.level import Level, id_from, new_id
from puzzlekit._levels.packs.merging import merged
from puzzlekit._levels.packs.pack import Pack, parse
from puzzlekit._session.session import Session
from puzzlekit._storage.drawings import DRAWINGS, ID, Drawing, fits
from puzzlekit._storage.game_names import family
from puzzlekit._storage.owners import stored_name
from puzzlekit._storage.store import Store

from .rooms import room_from


class Listed(NamedTuple):
    """A pack, with its name in the menu."""

    title: str
    pack: Pack


class Origin(NamedTuple):
    """The room that keeps what is drawn on a level, and that level as it was before."""

    room: str
    level: Level


def key_of(pack: Pack) -> str:
    """A kept pack has an id. Any other is known by the levels in it, so it outlasts drawing on them."""
    return pack.id or id_from(" ".join([pack.title, *(level.id for level in pack)]))


def _copy_id(pack: Pack) -> str:
    return id_from(f"copy of {key_of(pack)}")


class Library:
    """The packs of one game and its variants. Only a pack with an id is kept, and "Your rooms" is one."""

    def __init__(self, store: Store, game: Game[Any]) -> None:
        self._store, self._group, self._game = store, stored_name(store, family(type(game))), game
        #: The packs that a cell, a page or a save gave, and the game's own if they were drawn on.
        self._given: dict[str, Pack] = {}
        #: The key of the last pack on the board, other than "Your rooms".
        self._home = ""
        #: By id, each drawing's text and its pack, so that a stroke on a large pack reads nothing again.
        self._read: dict[str, tuple[str, Pack]] = {}
        #: By the place of each level that is not kept itself, and has been drawn on.
        self.origins: dict[Any, Origin] = {}

    def meet(self, game: Game[Any]) -> None:
        """Take the rules on the board, and list their pack from now on."""
        self._game = game
        if not isinstance(game, PackGame) or (pack := game.level_pack).id == YOUR_ROOMS:
            return
        self._home = key_of(pack)
        self._given.pop(self._home, None)
        if not self.is_kept(pack) and pack not in self._own().values():
            self._given[self._home] = pack

    @property
    def revision(self) -> int:
        return self._store.revisions[DRAWINGS]

    def refresh(self) -> None:
        self._store.refresh(DRAWINGS, self._group)

    def packs(self) -> dict[str, Listed]:
        """By key, in the order of the menu, and without "Your rooms"."""
        listed = {
            key_of(pack): Listed(name or "The game's levels", pack) for name, pack in self._own().items()
        }
        for key, pack in self._given.items():
            title = listed[key].title if key in listed else pack.title or "Your pack"
            listed[key] = Listed(title if key in listed else unused(title, _titles(listed)), pack)
        for id, drawing in self._drawings().items():
            with suppress(ValueError):
                listed |= {} if drawing.is_room else {id: Listed(drawing.title, self._pack(drawing))}
        return listed

    def home_pack(self) -> Pack | None:
        """The last pack on the board other than "Your rooms", or the game's first if that is deleted."""
        listed = self.packs()
        return next((listed[key].pack for key in (self._home, *listed) if key in listed), None)

    def rooms(self) -> Pack:
        """Newest first. One that these rules cannot read stays in the store for those that can."""
        levels = []
        for drawing in self._drawings().values():
            with suppress(ValueError):
                levels += [self._room(drawing)] if drawing.is_room else []
        return Pack(tuple(levels), "Your rooms", id=YOUR_ROOMS)

    def is_kept(self, pack: Pack) -> bool:
        return pack.id == YOUR_ROOMS or pack.id in self._drawings()

    def value_for(self, pack: Pack) -> Any:
        """What to set `level_pack` to. One of the game's own packs goes by its name."""
        own = [name for name, each in self._own().items() if key_of(each) == key_of(pack) and each == pack]
        return pack if not own else UNSET if own[0] == next(iter(self._own())) else own[0]

    def keep(self, before: Pack, after: Pack, title: str = "") -> Pack:
        """Make a change to a kept pack, whatever else has changed it meanwhile, and return the result.

        If `before` has no id, `after` is a new pack with this title. If `after` has none, that is undone.
        """
        self.refresh()
        if not (id := after.id or before.id):
            return after
        if id == YOUR_ROOMS:
            return self._keep_rooms(before, after)
        known = self._drawings(deleted_too=True).get(id)
        pack = replace(merged(self._pack(known) if known and known.pack else before, before, after), id=id)
        title = known.title if known else unused(title or pack.title or "Levels", _titles(self.packs()))
        if not after.id and pack == after:
            self._put(id, title, None)
            return after
        self._put(id, title, pack)
        return pack

    def keep_copy(self, before: Pack, after: Pack) -> None:
        """A cell gives its pack afresh each time that it runs, so what is drawn on it is kept in a copy."""
        key = key_of(after)
        if key in self._given and key not in map(key_of, self._own().values()) and fits(after.text):
            id, title = _copy_id(after), f"{self.packs()[key].title}, edited"
            self.keep(replace(before, id=id), replace(after, id=id), title)

    def id_for_copy(self, pack: Pack) -> str:
        """That of the copy which drawing made, if it holds the same, so that the menu gets no second one."""
        copy = self.packs().get(_copy_id(pack))
        return copy.pack.id if copy and copy.pack == pack else new_id()

    def _keep_rooms(self, before: Pack, after: Pack) -> Pack:
        """Each room is a record of its own, so that the rooms of two browsers add up."""
        old = {level.id: level for level in self.rooms()}
        for level in merged(self.rooms(), before, after):
            if old.pop(level.id, None) != level:
                self._put(level.id, level.title, Pack((level,)), is_room=True)
        for level in old.values():
            self._put(level.id, level.title, None, is_room=True)
        return self.rooms()

    def _put(self, id: str, title: str, pack: Pack | None, is_room: bool = False) -> None:
        # An id may come from someone else's save, and it names a file.
        id, known = id if ID.fullmatch(id) else id_from(id), self._drawings(deleted_too=True)
        if pack:
            if not fits(pack.text):
                raise SaveError(f"{title} has grown too large to be kept. Save it or download it.")
            self._read[id] = pack.text, pack
        # Later than all the others, even if they came from a machine whose clock is ahead.
        now = round(max([time.time(), *(each.when + 0.01 for each in known.values())]), 3)
        made = known[id].made if id in known else now
        self._store.put(
            DRAWINGS, self._group, id, Drawing(id, title, pack.text if pack else "", is_room, made, now)
        )

    def _drawings(self, deleted_too: bool = False) -> dict[str, Drawing]:
        newest_first = sorted(
            self._store.records(DRAWINGS, self._group).values(), key=lambda each: -each.made
        )
        return {each.id: each for each in newest_first if deleted_too or not each.is_deleted}

    def _pack(self, drawing: Drawing) -> Pack:
        if drawing.id not in self._read or self._read[drawing.id][0] != drawing.pack:
            self._read[drawing.id] = drawing.pack, replace(parse(drawing.pack), id=drawing.id)
        return self._read[drawing.id][1]

    def _room(self, drawing: Drawing) -> Level:
        level = next(iter(self._pack(drawing)), Level()) if drawing.pack else Level()
        if old := drawing.version_1:
            values = {name: decode(data) for name, data in (old["rules"] | old["values"]).items()}
            level = room_from(self._game, level, values, old["level"])
        return level._replace(title=drawing.title, id=drawing.id)

    def _own(self) -> dict[str, Pack]:
        return own_packs(self._game) if isinstance(self._game, PackGame) else {}


def library_of(session: Session) -> Library:
    game = session.play.game
    libraries: dict[str, Library] = session.memory.setdefault("libraries", {})
    name = family(type(game)).__name__
    if name not in libraries:
        libraries[name] = Library(session.stores.store, game)
    return libraries[name]


def unused(title: str, titles: Collection[str]) -> str:
    numbered = (f"{title} {number}" for number in itertools.count(2))
    return next(each for each in itertools.chain([title], numbered) if each not in titles)


def _titles(listed: dict[str, Listed]) -> set[str]:
    return {each.title for each in listed.values()}
