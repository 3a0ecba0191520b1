"""Where a session keeps what must outlast it. A front end may give its session stores of its own."""

import os
import re
from pathlib import Path

from puzzlekit._core.errors import SaveError, brief

from .home import home, notebook_path
from .progress import Progress
from .store import Store

_PLAIN_NAME = re.compile(r"\w[\w ()',+.-]{0,79}")
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d) *(\..*)?", re.IGNORECASE)


class Stores:
    """With no `folder` nothing is kept on disk, and with no `saves` a page cannot save or load by name.

    `browser` says whether the viewers' browsers keep copies, which suits only a session that is all theirs.
    """

    def __init__(self, folder: Path | None = None, saves: Path | None = None, browser: bool = True) -> None:
        self.folder, self.saves, self.browser = folder, saves, browser
        self.store = Store(folder, browser)
        self.progress = Progress(self.store)

    def named_file(self, name: str, *endings: str) -> Path:
        """The file in `saves` that a page has named. A name with none of the endings is given the first."""
        if self.saves is None:
            raise SaveError("No files are kept on this server. Use Download and Upload.")
        name = name.strip()
        if not _PLAIN_NAME.fullmatch(name) or ".." in name or _WINDOWS_DEVICE.fullmatch(name):
            raise SaveError(
                f"{brief(name)} is not a plain file name. "
                "Use letters, digits, spaces and dashes, with no folder."
            )
        path = self.saves / (name if name.lower().endswith(endings) else name + endings[0])
        if path.is_symlink() or (path.exists() and not path.is_file()):
            raise SaveError(f"{path.name} is a link or a folder, not a plain file. Pick another name.")
        return path

    @classmethod
    def usual(cls) -> "Stores":
        """The user's own folder and the notebook's, unless PUZZLEKIT_STORE is "browser"."""
        if os.environ.get("PUZZLEKIT_STORE", "").strip().lower() == "browser":
            return cls()
        return cls(home(), notebook_path().parent)
