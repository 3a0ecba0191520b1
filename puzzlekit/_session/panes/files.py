"""Save, load, download, share and export, and the autosaves on offer."""

import base64
from contextlib import suppress
from pathlib import Path
from typing import Any

from puzzlekit._core.contract.game import title_of
from puzzlekit._core.contract.parameters import tagged
from puzzlekit._core.disk import write_atomically
from puzzlekit._core.errors import SaveError
from puzzlekit._core.text import count
from puzzlekit._session import turns
from puzzlekit._session.autosave import Autosaver, live_slots
from puzzlekit._session.messages import Topics
from puzzlekit._session.pane import Pane
from puzzlekit._session.session import Session
from puzzlekit._session.viewer import Viewer
from puzzlekit._storage import autosaves
from puzzlekit._storage.export import MAX_MOVES_DRAWN, MEDIA_TYPES, export
from puzzlekit._storage.saves import reading, writing
from puzzlekit._storage.saves.loading import OtherRules, restore

from .consent import over_the_play

_MOST_LISTED = 200
_REPLACE_THE_PLAY = ("load", "upload", "paste", "resume", "anyway", "carry_on")


class Files(Pane):
    """Answers go to the view that asked. Only Save writes in the kernel; exports are downloads."""

    name = "files"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._folder = session.stores.saves
        self._autosaver = Autosaver(session)
        self._earlier: list[autosaves.Listed] = []
        self._live: dict[str, str] = {}
        self._listed_group = ""
        #: Where the offer to resume is: "board", "toolbar" once play has begun here, or "" once it is taken.
        self._offering = "board"
        self._furthest: int | None = None
        self._progress_seen: object = None
        #: The file that this play was saved to or loaded from, as it was then.
        self._own: tuple[Path, int] | None = None
        self._refused: reading.Saved | None = None

    def changed(self, what: Topics) -> None:
        session = self.session
        self._autosaver.changed(what)
        if self._offering == "board" and self._begun(what):
            self._offering = "toolbar"
        if not session.viewers:
            return
        if self._listed_group != self._autosaver.group or "progress" in what:
            self._list()
        if self._offering == "board" and (now := self._progress_now()) != self._progress_seen:
            with session.guard():
                self._furthest = session.stores.progress.furthest(session.play.game)
            self._progress_seen = now

    def _begun(self, what: Topics) -> bool:
        """Whether this workbench has been put to any use. A bot's opening move is none."""
        session, history = self.session, self.session.play.history
        chosen = session.asker is not None and "rules" in what
        return chosen or session.editing or any(by.who != "bot" for by in history.hands_in_attempt)

    def _progress_now(self) -> object:
        return self.session.play.game, self.session.stores.progress.revision

    def _list(self) -> None:
        session = self.session
        self._earlier = autosaves.listed(session.stores.store, self._autosaver.group, session.game)
        self._listed_group, self._live = self._autosaver.group, live_slots()

    def model(self, viewer: Viewer) -> Any:
        autosaver, game = self._autosaver, self.session.play.game
        further = self._furthest and self._furthest > tagged(game, "level").get("level", self._furthest)
        earlier = [each for each in self._earlier if each.slot != autosaver.slot]
        ours = [e.slot for e in earlier if e.offer_to == type(game).__name__ and e.slot not in self._live]
        return {
            "game": type(game).__name__,
            "group": autosaver.group,
            "earlier": [each._asdict() for each in earlier],
            "offer": autosaves.offer_for(autosaver.board, ours, set(self._live.values())),
            "offering": self._offering,
            "furthest": self._furthest if further and self._offering == "board" else None,
            "folder": self._folder is not None,
            "browser": self.session.stores.browser,
            "hides": autosaver.hides,
            "allowed": autosaver.allowed,
        }

    def handle(self, viewer: Viewer, do: str, **values: Any) -> None:
        if do in _REPLACE_THE_PLAY:
            over_the_play(self.session, viewer, "open another game", lambda: self._handle(viewer, do, values))
        else:
            self._handle(viewer, do, values)

    def _handle(self, viewer: Viewer, do: str, values: dict[str, Any]) -> None:
        try:
            super().handle(viewer, do, **values)
        except OtherRules as refusal:
            self._say(refusal.reason, bad=True, source=refusal.source, ask="anyway")
        except SaveError as refusal:
            self._say(str(refusal), bad=True)
        except OSError as error:
            self._say(f"{error.strerror}: {Path(error.filename or '').name}", bad=True)

    def leaving(self) -> None:
        self._autosaver.flush()

    def close(self) -> None:
        self._autosaver.close()

    def _save_bytes(self) -> bytes:
        return writing.save_bytes(self.session.play, self.session.seating.named())

    def _say(self, text: str, **more: Any) -> None:
        self.send({"text": text, **more})

    # Saving

    def on_save(self, viewer: Viewer, name: str, replace: bool = False) -> None:
        path = self._path(name)
        if path.exists():
            try:
                reading.read_file(path)
            except SaveError:
                raise SaveError(
                    f"{path.name} is not a save that this release can read, so it stays. Pick another name."
                ) from None
            if not replace and self._own != _stamp(path):
                self._say(f"{path.name} holds another save.", ask="replace", name=path.name)
                return
        write_atomically(path, self._save_bytes())
        self._own = _stamp(path)
        self._say(f"Saved as {path.name}, beside the notebook.")

    def _path(self, name: str) -> Path:
        return self.session.stores.named_file(name, ".json")

    def on_download(self, viewer: Viewer) -> None:
        self._hand_over("json", "application/json", self._save_bytes())

    def on_code(self, viewer: Viewer) -> None:
        self._say(
            "This code opens the game as it is on the board.", code=writing.share_code(self.session.play)
        )

    def on_export(self, viewer: Viewer, format: str, dark: bool = False) -> None:
        if viewer.watching:
            self.session.require_seat(viewer.seat)
        play, between, remark = self.session.play, None, ""
        if format in ("gif", "pdf") and play.at > MAX_MOVES_DRAWN:
            between = (play.at - MAX_MOVES_DRAWN, play.at)
            remark = f"It has the last {MAX_MOVES_DRAWN} moves. pk.export can draw any others."
        zoom = 2 if format == "png" else 1
        with self.session.guard(moves=100 * MAX_MOVES_DRAWN):
            made = export(
                play,
                format=format,
                seat=viewer.seat,
                dark=dark and format != "pdf",
                zoom=zoom,
                between=between,
            )
        self._hand_over(made.format, MEDIA_TYPES[made.format], made.data, remark)

    def on_page(self, viewer: Viewer, hints: bool = False) -> None:
        session = self.session
        if hints:
            session.require_hints()
        with session.guard(moves=100 * MAX_MOVES_DRAWN):
            made = export(
                session.play, format="html", seat=viewer.seat, hints=hints, bots=session.seating.bots
            )
        carried = f" It carries your {', '.join(made.files)}." if made.files else ""
        remark = f"Anyone can play it, beginning at the level on the board.{carried}"
        self._hand_over(made.format, MEDIA_TYPES[made.format], made.data, remark)

    def _hand_over(self, ending: str, kind: str, content: bytes, remark: str = "") -> None:
        self._say(
            remark, download={"ending": ending, "type": kind, "data": base64.b64encode(content).decode()}
        )

    # Loading

    def on_look(self, viewer: Viewer) -> None:
        self._list()
        names = []
        for path in sorted(self._folder.glob("*.json"))[:_MOST_LISTED] if self._folder else ():
            with suppress(OSError, SaveError), self._path(path.name).open("rb") as file:
                if writing.FORMAT.encode() in file.read(100):
                    names.append(path.name)
        self.send({"names": names})

    def on_load(self, viewer: Viewer, name: str) -> None:
        path = self._path(name)
        if not path.exists():
            raise SaveError(f"There is no {path.name} beside the notebook.")
        self._open(reading.read_file(path))
        self._own = _stamp(path)

    def on_upload(self, viewer: Viewer, data: str) -> None:
        self._open(reading.read(base64.b64decode(data)))

    def on_paste(self, viewer: Viewer, text: str) -> None:
        self._open(reading.read(text))

    def on_resume(self, viewer: Viewer, slot: str) -> None:
        kept = self.session.stores.store.records(autosaves.AUTOSAVES, self._autosaver.group)
        if slot not in kept:
            raise SaveError("That autosave is no longer there.")
        self._open(reading.read(kept[slot].content))

    def on_anyway(self, viewer: Viewer) -> None:
        if self._refused:
            self._open(self._refused, these_rules=True)

    def _open(self, save: reading.Saved, these_rules: bool = False) -> None:
        session, cls = self.session, type(self.session.game)
        these_rules |= save.source is not None and save.name == cls.__name__
        self._refused = save
        if not session.hints and "reveal" in save.parameters:
            # A board that gives nothing away stays so, whichever board the play was made on.
            save = save._replace(parameters=save.parameters | {"reveal": session.game.reveal})
        with session.guard(moves=2 * len(save.history.moves)):
            play, game, remarks, _ = restore(save, cls if these_rules else None)
        session.controller.open(play, game)
        if save.bots is not None:
            turns.reseat(session, save.bots)
        self._autosaver.begin()
        self._refused, self._own, self._offering = None, None, ""
        self._list()
        opened = f"Opened {title_of(game)} after {count(play.at, 'move')}."
        self._say(" ".join([opened, *remarks]), opened=True, remarks=bool(remarks))

    # Autosaves

    def on_dismiss(self, viewer: Viewer) -> None:
        self._offering = self._offering and "toolbar"

    def on_carry_on(self, viewer: Viewer) -> None:
        if self._furthest is not None:
            self.session.game.update(level=self._furthest)

    def on_allow(self, viewer: Viewer, allowed: bool) -> None:
        self._autosaver.allowed = allowed
        if allowed:
            self._autosaver.touch()


def _stamp(path: Path) -> tuple[Path, int]:
    return path, path.stat().st_mtime_ns
