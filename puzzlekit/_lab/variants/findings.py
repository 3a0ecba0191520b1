"""What an audit found, and how it is told."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from puzzlekit._core.contract.game import Game, title_of
from puzzlekit._core.text import count, listed
from puzzlekit._lab.levels import coverage, numbered
from puzzlekit._lab.results import charts, figures
from puzzlekit._lab.results.result import Result
from puzzlekit._lab.results.tables import Table
from puzzlekit._scene import art

from .parts import Part
from .uses import Use

_MOST_BOARDS = 24
_RING = art.circle(0.44, stroke="paper", width=0.16) + art.circle(0.44, stroke="red", width=0.08)
_WORDS = {True: "matters", False: "makes no difference", None: "not known"}


class Verdict(NamedTuple):
    matters: bool | None
    note: str


class Audit(Result):
    """`table` has a row for each level and part: `level`, `kind`, `name`, `square`, `matters` and `note`.

    The `kind` is "thing", "rule" or "parameter", and a thing's `square` is its (x, y). `matters` is False
    only where that is proved, and None where it is not known. Each part is tried alone, so two that make no
    difference may still not both be spared.

    `unused_rules` and `unused_events` name what provably no win of any length uses, on any of the levels.
    """

    def __init__(
        self,
        game: Game[Any],
        games: Mapping[Any, Game[Any]],
        parts: Mapping[Any, Sequence[Part]],
        verdicts: Mapping[Any, Sequence[Verdict]],
        uses: Mapping[Use, bool],
        seed: int,
        judge: str,
        interrupted: bool,
    ) -> None:
        self.game, self.seed, self.interrupted = game, seed, interrupted
        self._games, self._uses, self._judge = games, uses, judge
        self._found = [
            (level, *each) for level in games for each in zip(parts[level], verdicts[level], strict=True)
        ]
        rows = [(level, *part[:3], *verdict) for level, part, verdict in self._found]
        columns = ["level", "kind", "name", "square", "matters", "note"]
        self.table = Table(rows, columns=columns, dtype=object)
        self.unused_rules, self.unused_events = (
            [use.name for use, proved in uses.items() if proved and use.kind == kind]
            for kind in ("rule", "event")
        )

    def _sentences(self) -> Iterator[str]:
        tally = Counter(verdict.matters for *_, verdict in self._found)
        covered = coverage(self.game, list(self._games))
        tried = f"Of {count(len(self._found), 'part')} of {title_of(self.game)}{covered and f' on {covered}'}"
        unknown = f", and {tally[None]:,} could not be settled" if tally[None] else ""
        yield f"{tried}, {tally[False]:,} made no difference to the shortest wins{unknown}."
        if self._judge != "solver":
            yield f"The {self._judge} bot played. It can show that a part matters, never that it does not."
        levels: dict[tuple[str, str], list[Any]] = {}
        for level, part, verdict in self._found:
            if verdict.matters is False and level not in levels.setdefault(part[:2], []):
                levels[part[:2]].append(level)
        if things := [f"{name}{_on(each)}" for (kind, name), each in levels.items() if kind == "thing"]:
            yield f"Needless things, each tried alone: {'; '.join(things)}."
        for (kind, name), each in levels.items():
            if kind != "thing":
                yield f"The change to the {kind} {name} makes no difference{_on(each)}."
        for proved, opening, end in (
            (True, "No win", ""),
            (False, "No win that was found", ", though one may"),
        ):
            if names := [f"the {use.kind} {use.name}" for use, sure in self._uses.items() if sure == proved]:
                yield f"{opening} uses {listed(names, joint='or')}{end}."

    def _page(self) -> figures.Page:
        needless: dict[Any, list[Part]] = {}
        for level, part, verdict in self._found:
            if part.square and verdict.matters is False:
                needless.setdefault(level, []).append(part)
        boards = []
        for level, parts in list(needless.items())[:_MOST_BOARDS]:
            scene = self._games[level].scene(self._games[level].start(self.seed))
            for part in parts:
                assert part.square
                scene.add(f"needless {part.name} {part.square}", _RING, *part.square, layer=9)
            names = Counter(part.name for part in parts)
            things = listed(name if times == 1 else f"{name} × {times}" for name, times in names.items())
            boards.append(figures.board(scene, f"Level {level}: {things}", 200))
        return figures.Page(repr(self), boards)

    def _as_html(self) -> str:
        return figures.as_html(self._page())

    def _repr_mimebundle_(self, include: object = None, exclude: object = None) -> Any:
        return {"text/plain": repr(self), **figures.bundle(self._page())}, {}

    def _spec(self) -> charts.Spec:
        tally = Counter((str(level or ""), _WORDS[verdict.matters]) for level, _, verdict in self._found)
        bars = [
            {"level": level, "verdict": verdict, "parts": parts} for (level, verdict), parts in tally.items()
        ]
        scale = {"domain": list(_WORDS.values()), "range": [charts.BLUE, charts.ORANGE, charts.LINE]}
        place = {
            "x": charts.word("level", sort=None, axis={"labelAngle": 0, "labelOverlap": True}),
            "y": charts.number("parts", axis={"tickMinStep": 1}),
            "color": charts.word("verdict", title=None, scale=scale),
        }
        width = min(36 * len(self._games), 620)
        return charts.figure([charts.plot(bars, charts.layer("bar", place), title="Parts", width=width)])


def _on(levels: list[Any]) -> str:
    return "" if levels == [None] else f" on {numbered(levels)}"
