"""Which levels of a pack are out of order."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

#: A level is clearly harder than another if this many times as many plays are lost for each win.
MARGIN = 2


def out_of_order(lost: Mapping[int, Sequence[float]]) -> set[int]:
    """A few levels without which none is clearly harder than a later one. They are given in playing order.

    Each has the plays lost by several kinds of player, and is clearly harder only if it is so for them all.
    The one in the most such pairs goes first, so a spike is blamed, and not all the levels after it.

    >>> out_of_order(dict(enumerate([[1], [9], [2], [3], [4], [1]]))) == {1, 5}
    True
    >>> out_of_order({0: [9, 9], 1: [1, 8]})
    set()
    """
    levels, value = list(lost), np.array(list(lost.values()), float)
    places = np.arange(len(levels))

    def clashes(place: int) -> Any:
        harder, easier = value > MARGIN * value[place], value[place] > MARGIN * value
        return np.where(places < place, harder.all(axis=1), easier.all(axis=1))

    counts, flagged = np.array([clashes(place).sum() for place in range(len(levels))]), set()
    while counts.max(initial=0) > 0:
        worst = len(levels) - 1 - int(counts[::-1].argmax())
        flagged.add(levels[worst])
        counts -= clashes(worst)
        counts[worst] = 0
    return flagged
