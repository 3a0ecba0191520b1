"""What the lab's results share: a sentence, a picture, and a table that saves as CSV."""

from __future__ import annotations

import csv
import os
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any

from puzzlekit._core.contract.game import Game
from puzzlekit._core.contract.parameters import explicit, tagged
from puzzlekit._core.disk import write_atomically
from puzzlekit._core.errors import brief
from puzzlekit._core.text import listed

if TYPE_CHECKING:
    import pandas as pd

    from .altair_chart import Figure
    from .charts import Spec

_FORMULA_MARKS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")


class Tabled:
    """Something whose `table` saves as CSV."""

    table: pd.DataFrame

    def to_csv(self, path: str | os.PathLike[str]) -> None:
        """Save the table for a spreadsheet. Text that it would run as a formula gets an apostrophe first."""
        from .tables import as_written

        table = as_written(self._exported().map(_as_text).rename(columns=_as_text))
        # Without the byte-order mark, Excel misreads every letter outside ASCII.
        options: dict[str, Any] = {"index": False, "encoding": "utf-8-sig", "quoting": csv.QUOTE_NONNUMERIC}
        if not isinstance(path, str | os.PathLike):
            table.to_csv(path, **options)
            return
        target = Path(path).expanduser()
        # pandas picks a compression by the file's name, so the draft has the same one.
        with TemporaryDirectory() as folder:
            table.to_csv(draft := Path(folder, target.name), **options)
            write_atomically(target, draft.read_bytes())

    def _exported(self) -> pd.DataFrame:
        return self.table.reset_index(drop=self.table.index.name is None)


class Result(Tabled, ABC):
    """`repr` is the sentence. `interrupted` says that the work was stopped, and only part of it is here.

    A result keeps its own copy of the game. Its table shows a missing value as None, which `isna()` finds.
    """

    interrupted = False

    def __repr__(self) -> str:
        return " ".join(["Interrupted.", *self._sentences()] if self.interrupted else self._sentences())

    @abstractmethod
    def _sentences(self) -> Iterator[str]: ...

    @abstractmethod
    def _spec(self) -> Spec: ...

    @property
    def chart(self) -> Figure:
        """The picture, as an Altair chart that draws with no network."""
        from .altair_chart import Figure

        return Figure.from_dict(self._spec())

    def _repr_mimebundle_(self, include: object = None, exclude: object = None) -> Any:
        from . import charts

        return charts.bundle(self._spec(), repr(self))


def _as_text(value: Any) -> Any:
    is_formula = isinstance(value, str) and value.lstrip().startswith(_FORMULA_MARKS)
    return f"'{value}" if is_formula else value


def capital(sentence: str) -> str:
    return sentence[:1].upper() + sentence[1:]


def settings(params: Mapping[str, Any]) -> str:
    return ", ".join(f"{name}={brief(value, 30)}" for name, value in params.items())


def what_changed(a: Game[Any], b: Game[Any]) -> str:
    """How `b` differs from `a`, or nothing if they have the same class and parameters."""
    before, after = tagged(a, "display", False), tagged(b, "display", False)
    differing = [name for name in before if name in after and before[name] != after[name]]
    # What a level supplies goes without saying.
    chosen = [name for name in differing if name in explicit(a) or name in explicit(b)] or differing
    changes = [f"{name} {brief(before[name], 30)} → {brief(after[name], 30)}" for name in chosen]
    if type(a) is not type(b):
        changes.insert(0, f"{type(a).__name__} → {type(b).__name__}")
    return listed(changes, 4)
