import pytest

import puzzlekit as pk


@pytest.fixture
def play():
    """`pk.play`, with each workbench closed at the end of the test."""
    opened = []
    yield lambda *args, **options: opened.append(pk.play(*args, **options)) or opened[-1]
    for bench in opened:
        bench.close()
