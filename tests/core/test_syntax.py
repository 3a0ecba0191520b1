"""Each table has a thread, and any of them may read a designer's source."""

import gc
import time
from concurrent.futures import ThreadPoolExecutor

from puzzlekit._core import syntax


def test_two_threads_can_parse_at_once():
    def statements(depth):
        return statements(depth - 1) if depth else len(syntax.parse("x = [(1, f(2))]\n" * 500).body)

    def give_way(phase, info):
        time.sleep(0.001)

    gc.callbacks.append(give_way)
    try:
        with ThreadPoolExecutor(2) as pool:
            assert list(pool.map(statements, range(6))) == [500] * 6
    finally:
        gc.callbacks.remove(give_way)
