"""The verdict as a program reads it, in `bench.verdict`."""

from typing import NamedTuple


class Verdict(NamedTuple):
    """Whether the position on the board can be won.

    `status` is "working" until it is "solved", "unsolvable" or "unknown". `shortest` counts the moves that a
    win still needs, once that is proved.
    """

    status: str
    shortest: int | None
    sentence: str

    def __str__(self) -> str:
        return self.sentence
