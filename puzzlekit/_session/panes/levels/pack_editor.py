"""Arranging the pack that the map shows, and opening and saving packs as files."""

import base64
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from puzzlekit._core.contract.game import Game
from puzzlekit._core.errors import SaveError
from puzzlekit._core.text import count
from puzzlekit._levels.choosing import YOUR_ROOMS, pack_of
from puzzlekit._levels.grid_game import GridGame
from puzzlekit._levels.packs import own_format
from puzzlekit._levels.packs.level import Level, new_id
from puzzlekit._levels.packs.merging import merged
from puzzlekit._levels.packs.pack import Pack
from puzzlekit._session.pane import Pane
from puzzlekit._session.session import Session
from puzzlekit._session.viewer import Viewer
from puzzlekit._storage.drawings import fits

from .going import go, uncovered, way_into
from .level_map import shown_pack, view_of
from .library import Library, key_of, library_of
from .rooms import place_of

MAX_TITLE = 80
_ENDINGS = (".txt", ".xsb", ".sok", ".slc")
_MOST_LISTED = 200
_MOST_PROBLEMS = 50
_MOST_STEPS = 100


class _Step(NamedTuple):
    """A change to a pack, and the id of the level to pick after it. `deleted` names a room or a pack."""

    before: Pack
    after: Pack
    pick: str | None = None
    deleted: str = ""


class PackEditor(Pane):
    """Levels are named by their ids, so a click that comes twice, or late, touches no other level."""

    name = "pack"
    # It asks for verdicts, and a pack's text holds solutions.
    spoils = True

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        #: The steps that undo and redo, and the library that they are for.
        self._undo: list[_Step] = []
        self._redo: list[_Step] = []
        self._library: Library | None = None
        #: By the key of a pack, the file that it was saved to or opened from, as that was then.
        self._files: dict[str, tuple[Path, int]] = {}

    def model(self, viewer: Viewer) -> Any:
        if self._library is not library_of(self.session):
            self._library, self._undo, self._redo = library_of(self.session), [], []
        pack = pack_of(self.session.play.game)
        problems = pack.problems if pack else ()
        return {
            "checking": view_of(viewer).checking,
            "pack": pack is not None,
            "name": f"{type(self.session.game).__name__} levels.txt",
            "folder": self.session.stores.saves is not None,
            "undo": bool(self._undo),
            "redo": bool(self._redo),
            "deleted": next((step.deleted for step in reversed(self._undo) if step.deleted), ""),
            "problems": [repr(problem) for problem in problems[:_MOST_PROBLEMS]],
            "left_out": len(problems),
        }

    def handle(self, viewer: Viewer, do: str, **values: Any) -> None:
        try:
            super().handle(viewer, do, **values)
        except ValueError as refusal:
            self._say(str(refusal), bad=True)
        except OSError as error:
            self._say(f"{error.strerror}: {Path(error.filename or '').name}", bad=True)

    def _say(self, text: str, **more: Any) -> None:
        self.send({"text": text, **more})

    def _shown(self, viewer: Viewer) -> Pack:
        if (pack := shown_pack(self.session, view_of(viewer))) is None:
            raise ValueError("This game's levels are not in a pack.")
        return pack

    def on_check(self, viewer: Viewer, checking: bool) -> None:
        view_of(viewer).checking = checking

    # Arranging

    def on_add(self, viewer: Viewer, room: str | None = None) -> None:
        """One of the designer's rooms, which then leaves the level that it was drawn on, or an empty room."""
        library, view_of(viewer).own = library_of(self.session), False
        before = after = self._shown(viewer)
        if room is None:
            level = _emptied(self.session.game)
        elif (index := library.rooms().index_of(room)) is None:
            return
        else:
            level = library.rooms()[index]._replace(author="", notes="")
        for place, origin in list(library.origins.items()):
            if origin.room == room and (index := after.index_of(place)) is not None:
                after = after.replace(index, library.origins.pop(place).level)
        self._do(_Step(before, after.add(level._replace(id=(id := new_id()))), id))

    def on_copy(self, viewer: Viewer, id: str) -> None:
        def copied(pack: Pack, index: int) -> _Step:
            copy = pack[index]._replace(id=new_id(), title=f"{pack[index].title} (copy)".strip())
            return _Step(pack, pack.add(copy, index + 1), copy.id)

        self._arrange(viewer, id, copied)

    def on_rename(self, viewer: Viewer, id: str, title: str) -> None:
        title = " ".join(title.split())
        if not 0 < len(title) <= MAX_TITLE:
            raise ValueError(f"A name has from 1 to {MAX_TITLE} characters.")
        self._arrange(viewer, id, lambda pack, index: _Step(pack, pack.rename(index, title)))

    def on_move(self, viewer: Viewer, id: str, index: int) -> None:
        to = max(0, min(index, len(self._shown(viewer)) - 1))
        self._arrange(viewer, id, lambda pack, at: _Step(pack, pack.move(at, to), id))

    def on_delete(self, viewer: Viewer, id: str) -> None:
        def deleted(pack: Pack, index: int) -> _Step:
            if pack.id == YOUR_ROOMS:
                return _Step(pack, pack.delete(index), deleted=pack[index].title)
            if len(pack) == 1:
                raise ValueError("A pack needs at least one level.")
            return _Step(pack, pack.delete(index))

        self._arrange(viewer, id, deleted)

    def on_forget(self, viewer: Viewer, id: str) -> None:
        """Delete a kept pack."""
        library = library_of(self.session)
        if (listed := library.packs().get(id)) and library.is_kept(listed.pack):
            self._do(_Step(listed.pack, replace(listed.pack, levels=()), deleted=listed.title))

    def on_step(self, viewer: Viewer, by: int) -> None:
        """Undo (-1) or redo (1) a change."""
        source, other = (self._undo, self._redo) if by < 0 else (self._redo, self._undo)
        if source:
            other.append(self._take(source[-1]))
            source.pop()

    def on_restore(self, viewer: Viewer) -> None:
        """Bring back the last room or pack to be deleted, whatever has been done since."""
        if indexes := [index for index, step in enumerate(self._undo) if step.deleted]:
            self._take(self._undo.pop(indexes[-1]))

    def _arrange(self, viewer: Viewer, id: str, change: Callable[[Pack, int], _Step]) -> None:
        pack = self._shown(viewer)
        if (index := pack.index_of(id)) is not None and (step := change(pack, index)).after.text != pack.text:
            self._do(step)

    def _do(self, step: _Step) -> None:
        """A pack that is not kept never changes, so the first change makes a copy that is."""
        if not step.before.id:
            step = step._replace(
                after=self._to_keep(step.after, library_of(self.session).id_for_copy(step.before))
            )
        self._undo, self._redo = [*self._undo[1 - _MOST_STEPS :], self._take(step)], []

    def _to_keep(self, pack: Pack, id: str) -> Pack:
        if fits(pack.text):
            return replace(pack, id=id)
        self._say("This pack is too large to be kept for you. Save it or download it.", bad=True)
        return replace(pack, id="")

    def _take(self, step: _Step) -> _Step:
        """Change the store, and the board if it has the pack. Returns the step that undoes that."""
        session, library, (before, after, pick, deleted) = self.session, library_of(self.session), step
        game = uncovered(session.play.game)
        here, board = place_of(game), pack_of(game)
        listed = library.packs().get(key_of(before))
        # A level that goes must come back as it is now, with whatever has been drawn on it since.
        now = library.rooms() if before.id == YOUR_ROOMS else listed.pack if listed else before
        going = {level.id: level for level in now if after.index_of(level.id) is None}
        before = replace(before, levels=tuple(going.get(level.id, level) for level in before))
        kept = library.keep(before, after, f"{listed.title}, edited" if listed else "")
        if board is not None and key_of(board) == key_of(before):
            kept = replace(merged(board, before, after), id=kept.id)
            pick = pick if pick and kept.index_of(pick) is not None else here
        if board is not None and pick is not None:
            pack = kept or library.home_pack() or board
            index = pack.index_of(pick)
            nearest = min(game.params["level"], len(pack)) - 1 if kept else 0
            go(session, way_into(session, pack, nearest if index is None else index))
        return _Step(after, before, here if before.index_of(here) is not None else None, deleted)

    # Files

    def on_look(self, viewer: Viewer) -> None:
        stores, names = self.session.stores, []
        for path in sorted(stores.saves.iterdir()) if stores.saves else ():
            with suppress(OSError, SaveError):
                if path.suffix.lower() in _ENDINGS:
                    names.append(stores.named_file(path.name, *_ENDINGS).name)
        self.send({"names": names[:_MOST_LISTED]})

    def on_open(self, viewer: Viewer, name: str) -> None:
        path = self.session.stores.named_file(name, *_ENDINGS)
        if not path.exists():
            raise SaveError(f"There is no {path.name} beside the notebook.")
        self._files[self._open(Pack.read(path, self.session.play.game), path.name)] = _stamp(path)

    def on_upload(self, viewer: Viewer, name: str, data: str) -> None:
        self._open(Pack.read(base64.b64decode(data), self.session.play.game), name)

    def _open(self, pack: Pack, name: str) -> str:
        """Keep it under its own name, unless the menu has the very same. Returns its key."""
        session, library = self.session, library_of(self.session)
        if not pack:
            raise SaveError(" ".join([f"{name} has no level for this game.", *map(repr, pack.problems[:3])]))
        same = [
            each.pack for each in library.packs().values() if each.pack == pack and library.is_kept(each.pack)
        ]
        if same:
            pack = replace(same[0], problems=pack.problems)
        else:
            pack = library.keep(
                replace(pack, id=""), self._to_keep(pack, new_id()), pack.title or Path(name).stem
            )
        go(session, way_into(session, pack, 0))
        self._say(f"Opened {count(len(pack), 'level')} from {name}.")
        return key_of(pack)

    def on_save(self, viewer: Viewer, name: str, replace: bool = False) -> None:
        path, pack = self.session.stores.named_file(name, *_ENDINGS), self._shown(viewer)
        if path.suffix.lower() != ".txt":
            raise SaveError("A pack is saved in puzzlekit's own format, so its name ends in .txt.")
        if path.exists():
            if not _is_saved_pack(path):
                raise SaveError(
                    f"{path.name} is not a pack that puzzlekit wrote, so it stays. Pick another name."
                )
            if not replace and self._files.get(key_of(pack)) != _stamp(path):
                self._say(f"{path.name} holds another pack.", replace=path.name)
                return
        _for_a_file(pack).write(path)
        self._files[key_of(pack)] = _stamp(path)
        self._say(f"Saved as {path.name}, beside the notebook.")

    def on_download(self, viewer: Viewer) -> None:
        self._say("", download=_for_a_file(self._shown(viewer)).text)


def _for_a_file(pack: Pack) -> Pack:
    """A file is a pack of its own from then on. Drawing on it must not change the kept one."""
    return replace(pack, id="")


def _stamp(path: Path) -> tuple[Path, int]:
    return path, path.stat().st_mtime_ns


def _is_saved_pack(path: Path) -> bool:
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        return own_format.is_own(file.readline(100))


def _emptied(game: Game[Any]) -> Level:
    """A room of the same size, with only the things that every level must have."""
    if not isinstance(game, GridGame):
        return Level("New level")
    grid, legend = game.level_grid, game.level_legend
    needed = {*legend.one, *legend.some}
    bare = grid.painted({place: () for place, cell in grid.squares.items() if needed.isdisjoint(cell)})
    return Level("New level", legend.picture(bare))
