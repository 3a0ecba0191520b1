"""What every worker process needs, whether it plays batches of games or works out a verdict."""

import os
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from multiprocessing import current_process

#: Without this a new Python looks in the working folder first, and takes a designer's token.py for its own.
SAFE_PATH = "PYTHONSAFEPATH"
_environment = threading.RLock()


@contextmanager
def starting_workers() -> Iterator[None]:
    """loky also starts helpers of its own, and these can only be reached through our environment."""
    with _environment:
        if os.environ.get(SAFE_PATH):
            yield
            return
        os.environ[SAFE_PATH] = "1"
        try:
            yield
        finally:
            del os.environ[SAFE_PATH]


def ignore_interrupts() -> None:
    """Jupyter interrupts the whole process group, but it is for the kernel to say what stops."""
    if current_process().name.startswith("LokyProcess"):
        signal.signal(signal.SIGINT, signal.SIG_IGN)
