"""An exception, told so that a designer can find their own line in it."""

import sysconfig
import traceback
from pathlib import Path
from typing import NamedTuple

_LIBRARIES = (
    str(Path(__file__).parent.parent),
    "<frozen",
    *(sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")),
)


class Fault(NamedTuple):
    """Plain text, so it crosses a process boundary whatever was raised."""

    message: str
    where: str = ""
    code: str = ""

    @classmethod
    def of(cls, error: BaseException) -> "Fault":
        """Point at the innermost line that is the designer's, or failing that the innermost of all."""
        message = f"{type(error).__name__}: {error}"
        frames = traceback.extract_tb(error.__traceback__)
        if not frames:
            return cls(message)
        own = [frame for frame in frames if not frame.filename.startswith(_LIBRARIES)]
        frame = (own or frames)[-1]
        return cls(message, f"in {frame.name}, line {frame.lineno}", frame.line or "")

    def __str__(self) -> str:
        return " ".join(filter(None, [self.message, self.where and f"({self.where})", self.code]))
