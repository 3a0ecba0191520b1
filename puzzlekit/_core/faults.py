"""An exception, told so that a designer can find their own line in it."""

import inspect
import os
import sys
import sysconfig
import traceback
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple, NoReturn

# The folder of `os` is listed too, since sysconfig's path for it may be a link that no module's path goes
# through.
_LIBRARIES = tuple(
    os.path.join(os.path.realpath(folder), "")
    for folder in (
        os.path.dirname(os.path.dirname(__file__)),
        os.path.dirname(os.__file__),
        *map(sysconfig.get_path, ("stdlib", "purelib", "platlib")),
    )
)


@lru_cache(maxsize=4096)
def is_installed(path: str) -> bool:
    """Whether a file is part of Python or of a package, and so not one that the designer is writing."""
    return path.startswith("<frozen") or "-packages" in path or os.path.realpath(path).startswith(_LIBRARIES)


def is_designers(module: object) -> bool:
    """A notebook, or a file that may be edited. A compiled module cannot be reloaded, so it is neither."""
    names = getattr(module, "__dict__", {})
    if isinstance(path := names.get("__file__"), str):
        return path.endswith(".py") and not is_installed(path)
    return names.get("__name__") == "__main__" or not all(map(is_installed, names.get("__path__", ())))


def written_by_designer(definition: object) -> bool:
    """A class or a function. One that `exec` made may name no module at all."""
    module = sys.modules.get(getattr(definition, "__module__", None) or "")
    return module is None or is_designers(module)


class Fault(NamedTuple):
    """Plain text, so it crosses a process boundary whatever was raised."""

    message: str
    where: str = ""
    code: str = ""

    @classmethod
    def of(cls, error: BaseException) -> "Fault":
        return cls.at(f"{type(error).__name__}: {error}", traceback.extract_tb(error.__traceback__))

    @classmethod
    def at(cls, message: str, frames: Sequence[traceback.FrameSummary]) -> "Fault":
        """Point at the innermost line that is the designer's, or failing that the innermost of all."""
        if not frames:
            return cls(message)
        frame = ([frame for frame in frames if not is_installed(frame.filename)] or frames)[-1]
        return cls(message, f"in {frame.name}, line {frame.lineno}", frame.line or "")

    def __str__(self) -> str:
        return " ".join(filter(None, [self.message, self.where and f"({self.where})", self.code]))


def blame(rule: Callable[..., Any], error: Exception) -> NoReturn:
    """Raise an error as if from the first line of the rule that gave a bad answer."""
    code = getattr(inspect.unwrap(rule), "__code__", None)
    if code is None:
        raise error
    raising = compile("raise error", code.co_filename, "exec")
    exec(raising.replace(co_name=code.co_name, co_firstlineno=code.co_firstlineno), {"error": error})
    raise error
