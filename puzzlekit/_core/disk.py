"""Writing a file so that a crash or a full disk leaves the old one whole."""

import os
import shutil
import time
from contextlib import suppress
from pathlib import Path

_DRAFTS = f".{'[0-9a-f]' * 12}.part"
#: A draft this old is no longer being written by anyone.
_ABANDONED_SECONDS = 3600
_PAUSES = (0.01, 0.03, 0.1, 0.3)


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
