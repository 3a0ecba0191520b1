"""The people at a table, and the secrets by which it knows them again."""

import hashlib
import secrets
import time
import unicodedata
from dataclasses import dataclass, field

from puzzlekit._core.errors import IllegalMove

from . import limits
from .limits import Allowance

#: Control characters, halves of a pair, and the marks that turn the text after them around.
_UNSHOWABLE = ("Cc", "Cs")
_TURNING = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


@dataclass(eq=False)
class Person:
    """`id` is the digest of a key that only their browser has. With no `seat`, they watch."""

    id: str
    name: str = ""
    seat: int | None = None
    #: Their open pages, oldest first, and when the last one closed.
    pages: list[str] = field(default_factory=list)
    left: float = field(default_factory=time.monotonic)
    talk: Allowance = field(default_factory=lambda: Allowance(limits.CHAT_RATE, limits.CHAT_BURST))

    @property
    def has_gone(self) -> bool:
        return not self.pages and time.monotonic() >= self.left + limits.GRACE_SECONDS


def new_secret() -> str:
    return secrets.token_urlsafe(18)


def digest(secret: str) -> str:
    """Secrets are looked up by this, so the time that a look-up takes tells nothing of them."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def one_line(typed: str, most: int, what: str) -> str:
    shown = (" " if unicodedata.category(c) in _UNSHOWABLE else c for c in typed if c not in _TURNING)
    line = " ".join("".join(shown).replace("\ufeff", "").split())
    if len(line) > most:
        raise IllegalMove(f"{what} may have {most} characters at most.")
    return line if any(unicodedata.category(c)[0] not in "CZM" for c in line) else ""
