"""Inside the background process: the tasks that are under way, and a turn of one of them."""

import contextlib
import faulthandler
import math
import os
import threading
import time
import traceback
from collections.abc import Collection, Generator
from functools import lru_cache
from importlib import import_module
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any, NamedTuple

from puzzlekit._core.watchdog import watchdog
from puzzlekit._lab import files_read
from puzzlekit._lab.steps import take_turn
from puzzlekit._sending.parcels import Unsendable, faithfully, unpack

from .processes import ignore_interrupts

#: A rule that the watchdog cannot reach, as in compiled code, ends the process this long after its time.
#: It is long, since on a busy machine this process gets little of a processor.
GRACE_SECONDS = 30.0
_TURN_SECONDS = 0.2
#: Play comes first, but on a busy machine the verdict must still get its turn.
_NICENESS, _SESSION_NICENESS = 5, 10

_under_way: dict[int, Generator[Any, None, Any]] = {}
_hurry = threading.Event()


@lru_cache(maxsize=6)
def _game(data: bytes, edition_of_files: int) -> Any:
    """The same rules give the same game, whose tables are then warm."""
    return unpack(data)


class Order(NamedTuple):
    """The packed game, and the packed job with its other arguments."""

    game: bytes
    call: bytes


class Turn(NamedTuple):
    """What a turn brought. A stack goes as (file, line, function), since only the kernel has the cells."""

    value: Any = None
    finished: bool = True
    error: str = ""
    stack: tuple[tuple[str, int | None, str], ...] = ()
    #: Whether the job cannot be done faithfully in this process.
    stranded: bool = False
    files: files_read.Stamps | None = None


def settle_in(kernel: Connection) -> None:
    ignore_interrupts()
    threading.Thread(target=_listen, args=(kernel,), daemon=True).start()
    for stream in range(3):
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)
    # loky takes a process that has grown by 300 MB for a leak and ends it, with every search that it holds.
    vars(import_module("joblib.externals.loky.process_executor"))["_MEMORY_LEAK_CHECK_DELAY"] = math.inf
    # Loaded before the priority drops, and before anyone waits for it.
    import_module("puzzlekit._lab.live.assist")
    with contextlib.suppress(AttributeError, OSError):
        os.nice(_NICENESS)
        # Linux may share processors out by session first, and then niceness counts only inside one.
        os.setsid()
        Path("/proc/self/autogroup").write_text(str(_SESSION_NICENESS))


def _listen(kernel: Connection) -> None:
    """Any message cuts the turn short. The line closes when the kernel ends, however it does."""
    try:
        while True:
            kernel.recv_bytes()
            _hurry.set()
    finally:
        os._exit(0)


def keep_only(numbers: Collection[int]) -> None:
    for number in _under_way.keys() - numbers:
        del _under_way[number]


def turn(number: int, order: Order | None, wanted: Collection[int], patience: float, grace: float) -> Turn:
    """Go on with a task, or begin it from its `order`. One step of it may take `patience` seconds."""
    _hurry.clear()
    keep_only(wanted)
    faulthandler.dump_traceback_later(patience + grace, exit=True)
    try:
        if order:
            game, classes = _game(order.game, files_read.edition())
            (job, arguments), _ = unpack(order.call, classes)
            _under_way[number] = job(game, *arguments)
        with faithfully(), watchdog(patience, time.process_time):
            value, finished = take_turn(_under_way[number], _TURN_SECONDS, _hurry.is_set)
        return Turn(value, finished, files=files_read.stamps())
    except Unsendable:
        # A game's tables may now hold what a file that is out of date gave.
        _game.cache_clear()
        return Turn(stranded=True)
    except BaseException as error:
        stack = tuple(
            (each.filename, each.lineno, each.name) for each in traceback.extract_tb(error.__traceback__)
        )
        return Turn(error=f"{type(error).__name__}: {error}", stack=stack)
    finally:
        faulthandler.cancel_dump_traceback_later()
