"""How well `grade`'s attempts rank Sokoban levels that people have played, on authors left out of the fit.

    python -m benchmarks.difficulty sokoban-plays.csv

The file has the columns `author`, `rows` (joined by |), `plays` and `wins`. This also prints the weights that
fit all of it, for `puzzlekit/_lab/grading/difficulty.py`.
"""

import csv
import os
import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd
from joblib import Parallel, delayed

from puzzlekit._lab.grading import difficulty
from puzzlekit._lab.grading.grade import MAX_STATES
from puzzlekit._lab.grading.level import graded
from tests.world.games import Sokoban

from . import Ratio


def measure(path: str = os.environ.get("SOKOBAN_PLAYS", "")) -> Iterator[Ratio]:
    if path:
        rows = csv.DictReader(Path(path).read_text("utf-8").splitlines())
        yield from ranked(pd.DataFrame(Parallel(-1)(map(delayed(measured), rows))))
    else:
        print("Skipped: set SOKOBAN_PLAYS to a file of people's plays.")


def measured(row: dict[str, str]) -> dict[str, object]:
    grade = graded(Sokoban(room=row["rows"].replace("|", "\n")), 0, MAX_STATES, None)
    lost = int(row["plays"]) / max(int(row["wins"]), 0.5) - 1
    return {"author": row["author"], "truth": np.log(lost + difficulty.FLOOR), **(grade.signs or {})}


def ranked(levels: pd.DataFrame) -> Iterator[Ratio]:
    won = levels.dropna(subset="length").copy()
    mapped = won.dropna(subset=list(difficulty.BY_THE_MAP.weights))
    won["estimate"] = left_out(won, list(difficulty.BY_ONE_WIN.weights))
    won.loc[mapped.index, "estimate"] = left_out(mapped, list(difficulty.BY_THE_MAP.weights))
    for name, some in (("whole maps", won.loc[mapped.index]), ("every level that was won", won)):
        ours, length = (some[each].corr(some["truth"], "spearman") for each in ("estimate", "length"))
        detail = f"Spearman {ours:.3f} against {length:.3f}, on {len(some)} of {len(levels)} levels"
        yield Ratio(f"grade: above the length of the win, {name}", ours - length, detail, at_least=0.1)


def left_out(levels: pd.DataFrame, signs: list[str]) -> np.ndarray:
    """Each level's estimate, by weights that were fitted to the other authors' levels."""
    given, truth = np.c_[np.ones(len(levels)), levels[signs]], levels["truth"].to_numpy()
    estimates = np.zeros(len(levels))
    for author in set(levels["author"]):
        own = (levels["author"] == author).to_numpy()
        estimates[own] = given[own] @ np.linalg.lstsq(given[~own], truth[~own])[0]
    base, *weights = np.linalg.lstsq(given, truth)[0].round(2).tolist()
    spread = np.quantile(abs(estimates - truth), 0.9)
    print(f"Fit({base}, {dict(zip(signs, weights, strict=True))}, {spread:.2f})")
    return estimates


if __name__ == "__main__":
    print(*measure(sys.argv[1]), sep="\n")
