"""Where puzzlekit keeps what outlasts a kernel: autosaves and best scores."""

import os
from pathlib import Path


def home() -> Path:
    """The folder named by PUZZLEKIT_HOME, or else the user's data folder. It may not exist yet."""
    if chosen := os.environ.get("PUZZLEKIT_HOME"):
        return Path(chosen).expanduser()
    import platformdirs

    return platformdirs.user_data_path("puzzlekit", appauthor=False)
