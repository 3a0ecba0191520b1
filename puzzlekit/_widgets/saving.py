"""Saving a workbench, and loading one."""

import glob
import os
import warnings
from pathlib import Path
from typing import Any

from puzzlekit._core.contract.game import Game
from puzzlekit._core.disk import write_sparing
from puzzlekit._core.errors import SaveError, brief, did_you_mean
from puzzlekit._storage.export import MEDIA_TYPES, holding
from puzzlekit._storage.replacing import is_earlier_save
from puzzlekit._storage.saves import reading, share_codes
from puzzlekit._storage.saves.loading import Loaded, restore
from puzzlekit._storage.saves.writing import save_bytes

from .workbench import Workbench, session_of

Rules = Game[Any] | type[Game[Any]] | None


class MissingSave(SaveError, FileNotFoundError):
    """Text that is no share code, and names no file."""


def save(bench: Workbench, path: str | os.PathLike[str], *, overwrite: bool = False) -> Path:
    """Write the game, its parameters, every line played and the notes, as JSON. Returns the path.

    Without `overwrite`, it replaces only a save, and only if no move that a person made there would be lost.
    """
    if not isinstance(path, str | os.PathLike):
        raise TypeError(f'Write pk.save(bench, "run.json"). The path is {brief(path)}, which is not one.')
    target = Path(path).expanduser()
    if target.suffix[1:].lower() in MEDIA_TYPES:
        raise SaveError(
            f"A save is JSON. For a {target.suffix} file, use pk.export(bench, {brief(target.name)})."
        )
    with holding(bench) as (play, _):
        content = save_bytes(
            play, session_of(bench).seating.named() if isinstance(bench, Workbench) else None
        )
    write_sparing(target, content, overwrite, lambda old: is_earlier_save(old, content))
    return target


def load(source: str | os.PathLike[str], game: Rules = None, **options: Any) -> Workbench:
    """A workbench from a save's path or from a share code. It runs no code and changes no file.

    Raises SaveError unless every position is as it was. With `game`, a class or an instance, it opens under
    those rules and says what differs. `seat`, `bots`, `board` and `view` are as for `play`.

    Every parameter comes back as it was, even if a later release has another default. Picking another `level`
    afterwards still brings that level's defaults. A parameter that held a function or another Python object
    was not saved, and the load says so.

    An instance given as `game` brings its own parameters. A class gets those of the save, but a default
    written in the class wins, unless you had set that parameter yourself. A position that differs raises a
    Python warning.

    No bots are seated unless you pass `bots`. The workbench's own Load and Resume do seat the bots again. A
    bot that was your own function gives way to the bot that is already in that seat, or else to the expert.
    """
    loaded = open_play(source, game)
    bench = Workbench(loaded.play, loaded.game, **options)
    with session_of(bench).change():
        session_of(bench).say(" ".join(loaded.remarks))
    if loaded.difference:
        # Without a page, nobody sees the notice.
        warnings.warn(loaded.difference, stacklevel=2)
    return bench


def open_play(source: str | os.PathLike[str], game: Rules = None) -> Loaded:
    return restore(_read(source), game)


def _read(source: str | os.PathLike[str]) -> reading.Saved:
    if not isinstance(source, str | os.PathLike):
        raise TypeError(f"Expected a save's path or a share code, not {brief(source)}.")
    path = os.path.expanduser(source) if "\0" not in os.fspath(source) else ""
    if os.path.isfile(path):
        return reading.read_file(path)
    if isinstance(source, str) and (source.lstrip("\ufeff \t\r\n")[:1] == "{" or share_codes.is_code(source)):
        return reading.read(source)
    if os.path.exists(path):
        raise SaveError(f"{brief(path, 200)} is not a file.")
    folder, name = os.path.split(path)
    offer = did_you_mean(name, glob.glob("*.json", root_dir=folder or None))
    raise MissingSave(
        f"There is no file {brief(os.fspath(source), 200)}, and that is not a share code.{offer}"
    )
