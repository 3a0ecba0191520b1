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
from puzzlekit._core.disk import write_sparing
from puzzlekit._core.errors import brief
from puzzlekit._core.text import listed

if TYPE_CHECKING:
    import pandas as pd

    from .altair_chart import Figure
    from .charts import Spec

_MOST_ROWS = 500
#: How every table of ours begins.
_OPENING = '"'.encode("utf-8-sig")
_FORMULA_MARKS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")


class Tabled:
    """Something whose `table` saves as CSV."""

    table: pd.DataFrame

    def to_csv(self, path: str | os.PathLike[str], overwrite: bool = False) -> None:
        """Save the table for a spreadsheet. Text that it would run as a formula gets an apostrophe first.

        A file of another kind is replaced only with `overwrite`.
        """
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
            is_csv = ".csv" in target.name.lower()
            write_sparing(
                target, draft.read_bytes(), overwrite, lambda old: is_csv or old.startswith(_OPENING)
            )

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

        return Figure.of(self._spec())

    def _repr_mimebundle_(self, include: object = None, exclude: object = None) -> Any:
        from . import charts

        return charts.bundle(self._spec(), repr(self))

    def as_page(self) -> str:
        """The text of a web page to read, which `pk.export(result, "why.html")` writes."""
        from . import charts, figures, reading

        chart = charts.as_svg(self._spec())
        rows = self.table.to_html(max_rows=_MOST_ROWS, border=0)
        parts = [
            self._as_html(),
            f"<p>{figures.image(chart, 'The chart of the table below')}</p>" if chart else "",
            f'<details><summary>The table</summary><div class="wide">{rows}</div></details>',
        ]
        return reading.page(type(self).__name__, parts, self._rules(), self._names())

    def _names(self) -> list[str]:
        """What the result calls each of its sets of rules."""
        return list(map(named, self._rules()))

    def _rules(self) -> list[Game[Any]]:
        from .reading import games_of

        return games_of(self)

    def _as_html(self) -> str:
        """The sentence, over the opening board of each game that can be drawn."""
        from . import figures

        drawn = [game for game in self._rules() if type(game).scene is not Game.scene]
        boards = [figures.board(game.scene(game.start(0)), named(game), 220) for game in drawn]
        return figures.as_html(figures.Page(repr(self), boards))


def _as_text(value: Any) -> Any:
    is_formula = isinstance(value, str) and value.lstrip().startswith(_FORMULA_MARKS)
    return f"'{value}" if is_formula else value


def capital(sentence: str) -> str:
    return sentence[:1].upper() + sentence[1:]


def settings(params: Mapping[str, Any]) -> str:
    return ", ".join(f"{name}={brief(value, 30)}" for name, value in params.items())


def named(game: Game[Any]) -> str:
    """As a designer would call it, such as `Frost(speed=1)`."""
    rules = tagged(game, "display", False)
    given = settings(
        {name: value for name, value in explicit(game).items() if name in rules and name != "level"}
    )
    return f"{type(game).__name__}({given})" if given else type(game).__name__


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
