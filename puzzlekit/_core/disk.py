"""Writing a file so that a crash or a full disk leaves the old one whole."""

import os
import shutil
import stat
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from .errors import SaveError

_DRAFTS = f".{'[0-9a-f]' * 12}.part"
#: A draft this old is no longer being written by anyone.
_ABANDONED_SECONDS = 3600
_PAUSES = (0.01, 0.03, 0.1, 0.3)


class FileInTheWay(SaveError, FileExistsError):
    """Writing would destroy something that puzzlekit cannot make again."""


def write_sparing(path: Path, content: bytes, overwrite: bool, may_go: Callable[[bytes], bool]) -> None:
    """Write to a path that a user named. `may_go` judges the content of a file that is there already."""
    if not overwrite and path.is_file():
        if not path.stat().st_mode & stat.S_IWUSR:
            raise FileInTheWay(f"{path} is read-only. Pick another name, or pass overwrite=True.")
        if (old := path.read_bytes()) and old != content and not may_go(old):
            raise FileInTheWay(
                f"{path} is another kind of file, or holds work of yours that would be lost. "
                "Pick another name, or pass overwrite=True."
            )
    write_atomically(path, content)


def write_atomically(path: Path, content: bytes) -> None:
    # Through a link, the file that it points to is replaced and the link stays.
    path = Path(os.path.realpath(path))
    draft = path.with_name(f".{os.urandom(6).hex()}.part")
    try:
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if path.is_file():
            shutil.copymode(path, draft)
        _rename(draft, path)
    except OSError as error:
        raise type(error)(error.errno, error.strerror, str(path)) from None
    finally:
        if draft.exists():
            draft.unlink()
    _clear_drafts(path.parent)


def _rename(draft: Path, path: Path) -> None:
    """Windows refuses while another program, such as a virus scanner, has either file open."""
    for pause in _PAUSES:
        with suppress(PermissionError):
            draft.replace(path)
            return
        time.sleep(pause)
    draft.replace(path)


def _clear_drafts(folder: Path) -> None:
    """Remove what a killed process left half written."""
    with suppress(OSError):
        for draft in folder.glob(_DRAFTS):
            if time.time() - draft.stat().st_mtime > _ABANDONED_SECONDS:
                draft.unlink()


def set_aside(path: Path) -> Path:
    """Rename a damaged file, so that it is neither read again nor written over. Returns where it is."""
    return path.replace(path.with_name(f"{path.name}.{os.urandom(3).hex()}.damaged"))
