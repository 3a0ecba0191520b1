"""Whether a search must stop before it gets its process killed for want of memory."""

import os
from contextlib import suppress
from pathlib import Path

#: The rest is for a table that doubles, and for what is then made of the search.
_SHARE = 0.7
#: A search that has taken less than this share goes on, since stopping it would free nothing.
_SMALL = 0.02
#: For each version of Linux's control groups: the limit, the figures of use, and the one that counts.
_CONTAINERS = (
    ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory.stat", "anon"),
    ("/sys/fs/cgroup/memory/memory.limit_in_bytes", "/sys/fs/cgroup/memory/memory.stat", "total_rss"),
)


class Memory:
    """One search's watch on the limits: `MEM_LIMIT`, which JupyterHub and Binder set, and the container's."""

    def __init__(self) -> None:
        self._began: int | None = None
        #: Each limit in bytes, with where to read what all the processes under it use.
        self._limits: list[tuple[float, tuple[str, str] | None]] = []
        #: Once a limit is near, a sentence that says so.
        self.note = ""

    def is_short(self) -> bool:
        own = _resident()
        if self._began is None:
            self._began, self._limits = own, _limits()
        for limit, shared in self._limits:
            if own - self._began > _SMALL * limit and (_used(*shared) if shared else own) > _SHARE * limit:
                self.note = f"It stopped short of the memory limit of {limit / 2**20:,.0f} MB."
        return bool(self.note)


def _limits() -> list[tuple[float, tuple[str, str] | None]]:
    limits: list[tuple[float, tuple[str, str] | None]] = []
    with suppress(KeyError, ValueError):
        limits.append((float(os.environ["MEM_LIMIT"]), None))
    for limit, figures, name in _CONTAINERS:
        # With no limit, the file says "max".
        with suppress(OSError, ValueError):
            limits.append((int(Path(limit).read_text()), (figures, name)))
    return [each for each in limits if each[0] > 0]


def _resident() -> int:
    """The bytes that this process holds. Containers run Linux, and elsewhere this is 0."""
    try:
        with open("/proc/self/statm", "rb") as figures:
            return int(figures.read().split()[1]) * os.sysconf("SC_PAGE_SIZE")
    except OSError:
        return 0


def _used(figures: str, name: str) -> int:
    with suppress(OSError, ValueError):
        words = Path(figures).read_text().split()
        return int(words[words.index(name) + 1])
    return _resident()
