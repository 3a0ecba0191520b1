"""What `variants` found, and how it is told."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

from puzzlekit._core.contract.game import Game
from puzzlekit._core.contract.secrets import hides, unkept_secret
from puzzlekit._core.errors import ParameterError, brief, did_you_mean
from puzzlekit._core.text import count, listed
from puzzlekit._lab.experiments.cautions import cut_games, never_used, unfelt
from puzzlekit._lab.experiments.series import table_of
from puzzlekit._lab.levels import coverage, numbered
from puzzlekit._lab.measuring.damage import kinds_in
from puzzlekit._lab.measuring.playing import Play
from puzzlekit._lab.measuring.solving import Solved
from puzzlekit._lab.players.runner import keeps_score
from puzzlekit._lab.results import charts, figures, statistics
from puzzlekit._lab.results.result import Result
from puzzlekit._lab.results.tables import Table, by_setting
from puzzlekit._lab.solver.diverge import Divergence, diverge
from puzzlekit._lab.solver.solve import has_rivals

from . import picture
from .cells import Answer, Cell, Place, by_bot, by_solver, first_unlike, games_in, parting, wins_told

#: What a variant does to a level, the worst first.
_VERBS = {
    "broken": "breaks",
    "collapsed": "collapses",
    "lower": "lowers the {} on",
    "higher": "raises the {} on",
    "shorter": "shortens",
    "longer": "lengthens",
    "mended": "mends",
    "other solution": "changes the solution of",
}
#: Each cell that opens holds two boards, and a notebook keeps them all. A bot must also play again.
_MOST_OPENING, _MOST_PLAYED_AGAIN = 60, 12
#: A notebook shows the grid. Beside it goes a PNG of the chart, which by bot has a row for each cell.
_MOST_PICTURED = 24


class Variants(Result):
    """`table` has a row for each variant and level, and `games` has each variant's rules by its name.

    By solver, the columns are `variant`, `level`, `status`, `shortest`, `change`, `was_shortest`, `solution`
    and `note`. The `change` from the same level under the baseline is one of these:

    - "same": the baseline's win is still a shortest one, or there is still none.
    - "other solution": it is as long, but the baseline's win no longer works.
    - "longer" or "shorter".
    - "collapsed": it takes at most half the moves and at least three fewer, or it no longer needs what its
      `using:` line says.
    - "broken": it could be won and now provably cannot, or not as its `without:` line says. "mended": it
      could not be won, and now can.
    - "unknown": the solver hit a limit on either side.

    By bot, there are `games`, `cut`, the `score` or `win_rate`, and the paired `difference` with its 95%
    interval from `low` to `high`. The `change` is "higher" or "lower" if that stands once the number of cells
    is allowed for, "same" if every game had the same figures, and otherwise "unknown". Where neither the game
    nor the bot has any luck, one game settles it, and "same" means that the measure is.
    """

    def __init__(
        self,
        games: dict[str, Game[Any]],
        places: Sequence[Place],
        answers: Sequence[Answer],
        seed: int,
        play: Play | None,
        interrupted: bool,
        measure: str | None,
    ) -> None:
        self.games, self.seed, self._play, self.interrupted = games, seed, play, interrupted
        self.baseline = next(iter(games.values()))
        self._measure = measure or ("score" if keeps_score(self.baseline) else "win_rate")
        self._rows: dict[str, list[Cell]] = {name: [] for name in games}
        comparisons = max(sum(place.before != place.after for place in places), 1)
        for place, was, now in zip(places, answers[::2], answers[1::2], strict=True):
            cell = (
                by_bot(place, was, now, play, self._measure, comparisons)
                if play
                else by_solver(place, was, now, seed)
            )
            self._rows[place.variant].append(cell)
        self._cells = [cell for row in self._rows.values() for cell in row]
        names = [{"variant": place.variant, "level": place.level} for place in places]
        self.table: Table = by_setting(names, list(map(_columns, self._cells)))

    def cell(self, variant: str | int, level: Any = None) -> Divergence:
        """The baseline and a variant side by side on one level, at the first move that differs.

        A variant goes by its name, or by its place, with 1 for the first after the baseline.
        """
        names = list(self.games)
        name = names[variant] if type(variant) is int and 0 <= variant < len(names) else variant
        if name not in names:
            raise ParameterError(f"There is no variant {brief(variant)}.{did_you_mean(str(variant), names)}")
        row = self._rows[str(name)]
        cell = next(
            (each for each in row if each.place.level == level or (len(row), level) == (1, None)), None
        )
        if cell is None:
            raise ParameterError(f"Name one of {numbered([each.place.level for each in row])}.")
        found = parting(cell, self.seed, self._play)
        return found or diverge(cell.place.before.build(), cell.place.after.build(), seed=self.seed)

    def picture(self, opens: bool = True) -> str:
        """The grid as HTML. With `opens`, a click on a changed cell shows the two plays."""
        return picture.grid(self._rows, self._openings if opens else {})

    @cached_property
    def _openings(self) -> dict[tuple[str, Any], figures.Page]:
        order, pages = [*_VERBS, "unknown"], {}
        changed = [cell for cell in self._cells if cell.change != "same" and cell.now]
        changed.sort(key=lambda cell: order.index(cell.change))
        for number, cell in enumerate(changed):
            name, level = cell.place.variant, cell.place.level
            page = figures.Page(f"For the boards, call cell({name!r}, {level!r}) on this result.", ())
            if number < (_MOST_PLAYED_AGAIN if self._play else _MOST_OPENING):
                found = (
                    parting(cell, self.seed, self._play)
                    if type(self.baseline).scene is not Game.scene
                    else None
                )
                page = found._page() if found else figures.Page("", ())  # noqa: SLF001
            pages[name, level] = page._replace(lines=wins_told(cell))
        return pages

    def _rules(self) -> list[Game[Any]]:
        return list(self.games.values())

    def _names(self) -> list[str]:
        return list(self.games)

    def _as_html(self) -> str:
        return figures.as_html(figures.Page(repr(self), ())) + self.picture()

    def _spec(self) -> charts.Spec:
        return picture.intervals(self._rows, self._measure) if self._play else picture.tiles(self._rows)

    def _repr_mimebundle_(self, include: object = None, exclude: object = None) -> Any:
        if self._play and len(self._cells) > _MOST_PICTURED:
            return {"text/plain": repr(self), "text/html": self._as_html()}, {}
        data, metadata = super()._repr_mimebundle_()
        # A notebook might prefer the chart, whose cells do not open.
        del data[charts.VEGA_LITE], metadata[charts.VEGA_LITE]
        return data | {"text/html": self._as_html()}, metadata

    def _sentences(self) -> Iterator[str]:
        return iter(self._told)

    @cached_property
    def _told(self) -> list[str]:
        (first, own), *others = self._rows.items()
        covered = coverage(self.baseline, [cell.place.level for cell in own])
        how = (
            f"{count(self._play.games, 'game')} a cell by {self._play.runner(self.baseline).who}"
            if self._play
            else ""
        )
        basis = (covered and f", on {covered}") + (how and f", with {how}")
        told = [f"{count(len(others), 'variant')} against {first}{basis}."]
        if len(others) > 1 and not self.interrupted:
            weights = {name: _weight(row) for name, row in others}
            least = [name for name, weight in weights.items() if weight == min(weights.values())]
            if len(least) < len(others):
                told.append(f"{listed(least)} change{'' if len(least) > 1 else 's'} least.")
        if lost := [cell.place.level for cell in own if cell.status == "unsolvable"]:
            how = " by force" if has_rivals(self.baseline) else ""
            told.append(f"Under {first}, {_where(lost)} cannot be won{how}.")
        for name, row in others:
            told += [self._doing(name, row), *self._unused(name, row)]
        if self._play:
            played = [table_of(rows) for rows in (games_in(cell.now) for cell in self._cells) if rows]
            told += cut_games(played, self._play.max_moves)
        elif any(hides(game, game.start(self.seed)) or unkept_secret(game) for game in self.games.values()):
            told.append(f"The solver saw everything, also what is hidden and the luck of seed {self.seed}.")
        return told

    def _doing(self, name: str, row: list[Cell]) -> str:
        deeds = []
        for change, verb in _VERBS.items():
            if cells := [cell for cell in row if cell.change == change]:
                sizes = (_size(cell, self._measure) for cell in cells)
                size = (
                    f" ({', '.join(sizes)})"
                    if change in ("collapsed", "higher", "lower") and len(cells) < 5
                    else ""
                )
                where = _where([cell.place.level for cell in cells])
                deeds.append(f"{verb.format(statistics.spoken(self._measure))} {where}{size}")
        if unsure := [cell.place.level for cell in row if cell.change == "unknown"]:
            deeds.append(
                f"{'cannot be told from luck' if self._play else 'is not settled'} on {_where(unsure)}"
            )
        if deeds:
            return f"{name} {'; '.join(deeds).replace(' on the game', '')}."
        if any(first_unlike(games_in(cell.was), games_in(cell.now)) is not None for cell in row):
            return f"{name} leaves the {statistics.spoken(self._measure)} as it was."
        if self._play:
            pairs = [
                (cell.place.before.build(), cell.place.after.build()) for cell in row if games_in(cell.now)
            ]
            felt = unfelt(pairs, self._play.bot, self._play.max_moves)
            return f"{name}: {felt}" if felt else f"{name} gave the same figures in every game."
        return f"{name} leaves every shortest win as it was."

    def _unused(self, name: str, row: list[Cell]) -> Iterator[str]:
        game = self.games[name]
        if games := [each for cell in row for each in games_in(cell.now)]:
            yield from never_used(game, table_of(games), f" in {name}")
        elif game.additions.moves and not self._play:
            told = set[str]().union(*(self._kinds(cell) for cell in row))
            if unused := [move for move in game.additions.moves if move not in told]:
                yield f"The new move {listed(unused)} was never used in the wins that were found for {name}."

    def _kinds(self, cell: Cell) -> set[str]:
        if not isinstance(cell.now, Solved):
            return set()
        return kinds_in(cell.place.after.build(), self.seed, cell.now.found.moves)


def _columns(cell: Cell) -> dict[str, Any]:
    return {
        "status": cell.status,
        "shortest": None,
        "change": cell.change,
        **cell.columns,
        "note": cell.words,
    }


def _weight(row: list[Cell]) -> tuple[int, int, float]:
    """Damage counts first, then how many levels are not known to be the same, and then by how much."""
    gaps = [
        cell.columns.get("difference")
        or (cell.columns.get("shortest") or 0) - (cell.columns.get("was_shortest") or 0)
        for cell in row
    ]
    damaged = sum(cell.change in ("broken", "collapsed") for cell in row)
    return damaged, sum(cell.change != "same" for cell in row), sum(map(abs, gaps))


def _where(levels: list[Any]) -> str:
    return "the game" if levels == [None] else numbered(levels)


def _size(cell: Cell, measure: str) -> str:
    if not isinstance(cell.now, Solved):
        return statistics.figure(measure, cell.columns["difference"], "+")
    if cell.now.ruling and cell.now.ruling.bypass is not None:
        return "its idea is no longer needed"
    return f"from {cell.columns['was_shortest']} to {count(cell.columns['shortest'], 'move')}"
