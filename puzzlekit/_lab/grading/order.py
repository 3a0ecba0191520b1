"""Which levels of a pack are out of order."""

from collections.abc import Mapping
from typing import Any

import numpy as np

#: A level is clearly harder than another if this many times as many plays are lost for each win.
MARGIN = 2


def out_of_order(lost: Mapping[int, float]) -> set[int]:
    """A few levels without which none is clearly harder than a later one. They are given in playing order.

    The one in the most such pairs goes first, so a spike is blamed, and not all the levels after it.

    >>> out_of_order(dict(enumerate([1, 9, 2, 3, 4, 1]))) == {1, 5}
    True
    """
    levels, value = list(lost), np.array(list(lost.values()), float)
    places = np.arange(len(levels))

    def clashes(place: int) -> Any:
        return np.where(places < place, value > MARGIN * value[place], value[place] > MARGIN * value)

    counts, flagged = np.array([clashes(place).sum() for place in range(len(levels))]), set()
    while counts.max(initial=0) > 0:
        worst = len(levels) - 1 - int(counts[::-1].argmax())
        flagged.add(levels[worst])
        counts -= clashes(worst)
        counts[worst] = 0
    return flagged
