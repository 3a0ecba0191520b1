"""Files, folders and chat text, read as reports. What cannot be read is named, and costs nothing else."""

import glob
import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

from puzzlekit._core.errors import SaveError, brief
from puzzlekit._core.playing.journal import Entry
from puzzlekit._storage import reports
from puzzlekit._storage.reports import End, LevelPlay, PlayReport
from puzzlekit._storage.saves import json_data, reading, share_codes, writing
from puzzlekit._storage.saves.reading import Saved

Source: TypeAlias = str | bytes | os.PathLike[str] | Iterable["Source"]

MAX_FILES = 20_000
_LONGEST_PATH = 1_000
_CODES = re.compile(rf"(?:{reports.PREFIX}1|pk1(?=p[a-z2-7]{{20}}))(?=([a-z2-7]*))")
_NEWER_CODES = re.compile(r"\bpk(?:play)?(?!1-)\d{1,3}-p[a-z2-7]{20}", re.IGNORECASE)


class Sent(NamedTuple):
    """A report and where it was found. `saved` is the save that it was made from, if it was.

    `people` has the name in each seat, for a game that was played at a table. `changes` tells how
    its host changed the rules during it, and `under_way` that it was still being played.
    """

    source: str
    report: PlayReport
    saved: Saved | None = None
    people: Mapping[int, str] = {}
    changes: tuple[str, ...] = ()
    under_way: bool = False

    @property
    def when(self) -> float:
        return max(
            (entry.when or 0 for each in self.report.plays for entry in each.history.journal), default=0
        )


class Left(NamedTuple):
    """Something that a study does not count, and why."""

    source: str
    reason: str

    def __repr__(self) -> str:
        return f"{self.source}: {self.reason}"


class Gathered:
    """`sent` is oldest first."""

    def __init__(self, plays: Source) -> None:
        self.sent: list[Sent] = []
        self.skipped: list[Left] = []
        self._code_numbers = count(1)
        self._add(plays)
        self.sent.sort(key=lambda each: each.when)

    def _add(self, source: Source) -> None:
        if isinstance(source, os.PathLike) or (isinstance(source, str) and _is_path(source)):
            for label, path in _files(os.path.expanduser(source)):
                self._try(label, partial(self._file, label, path))
        elif isinstance(source, str | bytes):
            self._try("The text", partial(self._text, "", source))
        elif isinstance(source, Iterable):
            for each in source:
                self._add(each)
        else:
            raise TypeError(
                f"Expected a file, a folder, a code or a list of them, not {brief(source)}. "
                "For a workbench, call pk.save first."
            )

    def _try(self, label: str, read: Callable[[], None]) -> None:
        try:
            read()
        except SaveError as error:
            self.skipped.append(Left(label, str(error).replace("This save is", "It is")))
        except OSError as error:
            self.skipped.append(Left(label, f"It cannot be read: {error.strerror}."))

    def _file(self, label: str, path: Path) -> None:
        if not path.is_file():
            raise SaveError(
                "It is not a file." if path.exists() else "There is no such file, folder or code."
            )
        with path.open("rb") as file:
            self._text(label, file.read(json_data.MAX_BYTES + 1))

    def _text(self, label: str, content: str | bytes) -> None:
        typed = reading.as_text(content)
        if typed.lstrip()[:1] == "{" and (reports.FORMAT in typed or writing.FORMAT in typed):
            self._data(label or "The text", typed)
            return
        codes, newer = _CODES.findall(share_codes.unwrapped(typed)), _NEWER_CODES.search(typed)
        for number, letters in enumerate(codes, 1):
            if label:
                where = f"{label}, code {number}" if len(codes) > 1 else label
            else:
                where = f"Code {next(self._code_numbers)}"
            self._try(where, partial(self._code, where, letters))
        if newer:
            raise SaveError("It holds a code from a newer puzzlekit. Upgrade to open it.")
        if not codes:
            raise SaveError("It holds no play, save or code, or it is damaged.")

    def _code(self, label: str, letters: str) -> None:
        self._data(label, share_codes.inflated(letters))

    def _data(self, label: str, written: str) -> None:
        data = json_data.loads(written)
        if reports.is_report(data):
            self.sent.append(Sent(label, reports.read_report(data)))
        else:
            saved = reading.saved_from(data)
            changes, under_way = tuple(map(_shown, data.get("changes", ()))), data.get("under_way", False)
            self.sent.append(Sent(label, _as_report(saved), saved, _people(data), changes, under_way))


def _is_path(typed: str) -> bool:
    if len(typed) > _LONGEST_PATH or "\0" in typed or not typed.strip():
        return False
    if os.path.exists(os.path.expanduser(typed)):
        return True
    return not (
        "\n" in typed
        or "{" in typed
        or _CODES.search(share_codes.unwrapped(typed))
        or _NEWER_CODES.search(typed)
    )


def _files(name: str) -> Iterator[tuple[str, Path]]:
    if os.path.isdir(name):
        found: list[Path] = []
        for folder, inner, files in os.walk(name):
            inner[:] = [each for each in inner if not each.startswith((".", "__"))]
            found += [Path(folder, each) for each in files if not each.startswith(".")]
            if len(found) > MAX_FILES:
                raise SaveError(
                    f"{name} has over {MAX_FILES:,} files. Put the plays in a folder of their own."
                )
        yield from ((_shown(path.relative_to(name).as_posix()), path) for path in sorted(found))
    else:
        matches = [name] if os.path.exists(name) else sorted(glob.glob(name)) or [name]
        yield from ((_shown(Path(each).name), Path(each)) for each in matches)


def _shown(name: str) -> str:
    return reading.UNSHOWABLE.sub("\ufffd", name)


def _people(data: dict[str, Any]) -> dict[int, str]:
    people = data.get("people", {})
    for seat, name in people.items():
        if len(name) > reports.MAX_NAME:
            raise json_data.damaged(f"it gives seat {brief(seat)} to {brief(name)}")
    return {int(seat): " ".join(_shown(name).split()) for seat, name in people.items()}


def _as_report(saved: Saved) -> PlayReport:
    kept = [*saved.shelf, saved.history]
    for history in kept:
        if all(entry.when is None for entry in history.journal):
            # With no journal, the order in which the tree grew is all that tells of earlier lines.
            history.journal[:] = [Entry("move", node) for node in range(len(history.moves))]
    ends = {node: End(digest) for node, digest in saved.digests.items()}
    plays = [LevelPlay(each, "", "", "", ends if each is saved.history else {}) for each in kept]
    chosen: dict[str, Any] = {name: saved.parameters[name] for name in saved.explicit}
    player = reports.player_of(kept)
    if saved.history.journal[:1] == [Entry("move", 0)]:
        player += repr((saved.parameters.get("level"), saved.digests))
    return PlayReport(player, "", saved.name, saved.source is None, saved.rules_version, chosen, plays)
