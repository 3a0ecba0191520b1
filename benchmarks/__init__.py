"""Speed and memory targets, each as a ratio to a peer measured in the same run.

Every module here whose name has no leading underscore has `measure()`, which yields `Ratio`s.
"""

from typing import NamedTuple


class Ratio(NamedTuple):
    """`value` must be at least `at_least` and at most `at_most`. `detail` gives the raw figures."""

    name: str
    value: float
    detail: str
    at_least: float | None = None
    at_most: float | None = None

    @property
    def met(self) -> bool:
        high_enough = self.at_least is None or self.value >= self.at_least
        return high_enough and (self.at_most is None or self.value <= self.at_most)

    def __str__(self) -> str:
        bounds = [(">=", self.at_least), ("<=", self.at_most)]
        target = ", ".join(f"{sign} {round(bound, 3):g}" for sign, bound in bounds if bound is not None)
        verdict = ("met" if self.met else "MISSED") if target else ""
        return f"{verdict:6} {self.name:68} {self.value:8.2f}  {target:10} {self.detail}"
