"""5,000 moves, 200 parameter changes and 100 runs of a cell in one JupyterLab page."""

from collections.abc import Iterator

from tests.browser.harness import Lab
from tests.browser.soak import FLAT, soak

from . import Ratio

_BOUNDS = {
    "resident_bytes": ("the kernel's resident memory", FLAT),
    "allocations": ("the kernel's Python objects", FLAT),
    "widgets": ("open widgets", 1),
    "saved_bytes": ("the saved notebook", FLAT),
    "elements": ("the page's elements", FLAT),
}


def measure() -> Iterator[Ratio]:
    with Lab() as lab:
        sizes = soak(lab.open())
        lab.check()
    for field, (name, bound) in _BOUNDS.items():
        rounds = [getattr(each, field) for each in sizes]
        detail = "after each round: " + "; ".join(f"{size:,}" for size in rounds)
        yield Ratio(f"soak: {name}, last round / third", rounds[-1] / rounds[2], detail, at_most=bound)
