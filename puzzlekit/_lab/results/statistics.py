"""Estimates with confidence intervals, from tables of games."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import lru_cache
from statistics import NormalDist
from typing import TYPE_CHECKING, NamedTuple

from puzzlekit._core.errors import ParameterError, brief
from puzzlekit._lab.results.outcomes import CUT

if TYPE_CHECKING:
    import pandas as pd

CONFIDENCE = 0.95


class Estimate(NamedTuple):
    value: float
    low: float
    high: float


def check_confidence(confidence: float) -> None:
    if not isinstance(confidence, float) or not 0 < confidence < 1:
        raise ParameterError(
            f"confidence is a number between 0 and 1, such as 0.95, not {brief(confidence)}."
        )


def measures_of(games: pd.DataFrame) -> pd.DataFrame:
    """A column of numbers for each thing that can be averaged over games."""
    numbers = games.drop(columns="seed").select_dtypes("number")
    numbers = numbers.rename(columns={name: f"own_{name}" for name in ("win_rate", "cut_rate")})
    numbers.insert(0, "win_rate", games["outcome"] == "won")
    numbers["cut_rate"] = games["outcome"] == CUT
    return numbers.astype(float)


def keeps_score(games: pd.DataFrame) -> bool:
    """Whether the score says more than who won, which is all that the default score does."""
    wins = games.filter(regex=r"^won_\d+$").sum(axis=1) if "won_1" in games else games["outcome"] == "won"
    seats = 1 if "won_1" in games else max(1, games.filter(regex=r"^score_\d+$").shape[1])
    return bool((games["score"] != wins * seats).any())


def is_rate(measure: str) -> bool:
    return measure in ("win_rate", "cut_rate") or (measure.startswith("won_") and measure[4:].isdigit())


def _normal_quantile(confidence: float) -> float:
    return NormalDist().inv_cdf((1 + confidence) / 2)


@lru_cache
def _student_quantile(confidence: float, freedom: int) -> float:
    """Where t is √freedom · tan(angle), the angle's density is its cosine to the power of freedom − 1."""
    import numpy as np

    points, weights = np.polynomial.legendre.leggauss(48)

    def area_up_to(angle: float) -> float:
        # By way of the sine, since a cosine that is nearly 1 has too few digits for a high power.
        log_cosines = np.log1p(-(np.sin(angle * (points + 1) / 2) ** 2)) / 2
        return float(weights @ np.exp((freedom - 1) * log_cosines)) * angle / 2

    # The area beyond ten standard deviations is too small for a float to add.
    low, high = 0.0, min(math.pi / 2, 10 / math.sqrt(freedom))
    wanted = confidence * area_up_to(high)
    while low < (middle := (low + high) / 2) < high:
        low, high = (middle, high) if area_up_to(middle) < wanted else (low, middle)
    return math.sqrt(freedom) * math.tan(high)


def rate(hits: float, games: int, confidence: float = CONFIDENCE) -> Estimate:
    """Wilson's interval, which still has a width when a bot wins every game or none."""
    if not games:
        return Estimate(math.nan, 0, 1)
    z = _normal_quantile(confidence)
    centre = (hits + z * z / 2) / (games + z * z)
    half = z * math.sqrt(hits * (games - hits) / games + z * z / 4) / (games + z * z)
    return Estimate(hits / games, centre - half if hits else 0.0, centre + half if hits < games else 1.0)


def mean(values: pd.Series[float], confidence: float = CONFIDENCE) -> Estimate:
    """Student's interval."""
    count = int(values.count())
    return student(float(values.mean()), float(values.std()) / math.sqrt(count or 1), count, confidence)


def student(value: float, error: float, count: int, confidence: float = CONFIDENCE) -> Estimate:
    """The same from a mean, its standard error, and how many values it had."""
    if count < 2:
        return Estimate(value, -math.inf, math.inf)
    half = float(_student_quantile(confidence, count - 1) * error)
    return Estimate(value, value - half, value + half)


def estimate(measure: str, values: pd.Series[float], confidence: float = CONFIDENCE) -> Estimate:
    if is_rate(measure):
        return rate(float(values.sum()), int(values.count()), confidence)
    return mean(values, confidence)


def difference(measure: str, gaps: pd.Series[float], confidence: float = CONFIDENCE) -> Estimate:
    """The mean of paired differences. A rate has Bonett and Price's interval, sound for rare events."""
    if not is_rate(measure):
        return mean(gaps, confidence)
    # Their adjustment is one more pair that went each way. A gap may be a fraction, as a mean over seats is.
    count, value = int(gaps.count()) + 2, float(gaps.mean())
    centre, square = float(gaps.sum()) / count, (float((gaps**2).sum()) + 2) / count
    half = _normal_quantile(confidence) * math.sqrt((square - centre**2) / count)
    return Estimate(value, max(centre - half, -1), min(centre + half, 1))


def changed(measures: Sequence[str], gaps: pd.DataFrame, confidence: float = CONFIDENCE) -> list[bool]:
    """Which differences still stand when the chance of any false alarm is shared among all (Bonferroni)."""
    risk = (1 - confidence) / len(measures)

    def stands(measure: str) -> bool:
        _, low, high = difference(measure, gaps[measure], 1 - risk)
        # A handful of games can all lean one way by luck, however narrow the interval that they give.
        all_one_way = 2.0 ** (1 - int((gaps[measure].abs() > 0).sum()))
        return (low > 0 or high < 0) and all_one_way <= risk

    return [stands(measure) for measure in measures]


def share(value: float, places: int = 1, sign: str = "") -> str:
    """As a percentage. Only all is 100% and only none is 0%, so it takes more places where it must.

    >>> share(0.998, 0), share(0.99996), share(1), share(0.0002), share(0.5)
    ('99.8%', '99.996%', '100%', '0.02%', '50%')
    """
    while 1e-12 < abs(value) < 1 - 1e-12 and round(100 * abs(value), places) in (0, 100):
        places += 1
    return f"{value:{sign}.{places}%}".replace(".0%", "%")


def figure(measure: str, value: float, sign: str = "") -> str:
    """
    >>> figure("win_rate", 0.3125), figure("score", 1234.5678), figure("moves", 0.51234, "+")
    ('31.2%', '1,235', '+0.512')
    """
    if is_rate(measure):
        return share(value, 1, sign)
    return f"{value:{sign},.0f}" if abs(value) >= 100 else f"{value:{sign}.3g}"


def spoken(measure: str) -> str:
    if measure.startswith("won_") and is_rate(measure):
        return f"seat {measure[4:]}'s win rate"
    if measure.startswith("score_") and measure[6:].isdigit():
        return f"seat {measure[6:]}'s score"
    return {"choices": "choices a move", "cut_rate": "games cut"}.get(measure, measure.replace("_", " "))


def with_interval(measure: str, found: Estimate, sign: str = "") -> str:
    """
    >>> with_interval("win_rate", rate(30, 100))
    '30% (21.9% to 39.6%)'
    """
    value, low, high = (figure(measure, each, sign) for each in found)
    return f"{value} ({low} to {high})" if math.isfinite(found.high - found.low) else value
