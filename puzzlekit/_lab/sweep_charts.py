"""A sweep as a chart: one parameter runs across, and the mixes of the others are rows or lines."""

from collections.abc import Mapping, Sequence
from typing import Any

import altair as alt
import pandas as pd

from .._core.errors import brief
from . import charts, statistics
from .result import capital, settings

Mixes = Sequence[Mapping[str, Any]]

_MOST_LINES = 5
_STATUS_MARKS = {"unsolvable": "✕", "unknown": "?", "invalid": "–"}
_STATUS_COLOURS = {"solved": "#cfe8d6", "unsolvable": "#f6d3d0", "unknown": "#f9ebc0", "invalid": "#e8e8e8"}


def _placed(mixes: Mixes) -> tuple[str, list[dict[str, Any]]]:
    """The parameter that runs across, and for each mix its column and its row."""
    kinds = {name: list(dict.fromkeys(mix[name] for mix in mixes)) for name in mixes[0]}
    across = "level" if "level" in kinds else max(kinds, key=lambda name: len(kinds[name]))
    columns = _distinct({value: brief(value, 24) for value in kinds[across]})
    others = [{name: value for name, value in mix.items() if name != across} for mix in mixes]
    rows = _distinct({tuple(other.values()): settings(other) for other in others})
    pairs = zip(mixes, others, strict=True)
    return across, [
        {"column": columns[mix[across]], "row": rows[tuple(other.values())]} for mix, other in pairs
    ]


def _distinct(labels: dict[Any, str]) -> dict[Any, str]:
    """Long values, such as pictures of rooms, may look alike once they are cut short."""
    if len(set(labels.values())) == len(labels):
        return labels
    return {key: f"{number}. {label}" for number, (key, label) in enumerate(labels.items(), 1)}


def _across(title: str, cells: Sequence[Mapping[str, Any]]) -> alt.X:
    slanted = max(len(cell["column"]) for cell in cells) > 5 and len({cell["column"] for cell in cells}) > 4
    axis = {"labelAngle": -40 * slanted, "ticks": False, "labelPadding": 6, "labelOverlap": True}
    return alt.X("column:N", sort=None, title=title, axis=axis)


def _tiles(across: str, cells: list[dict[str, Any]], title: str, colour: alt.Color) -> charts.Figure:
    columns, rows = (len({cell[key] for cell in cells}) for key in ("column", "row"))
    step = max(44, min(90, 8 * max(len(cell["column"]) for cell in cells)))
    base = charts.plot(cells, width=min(step * columns, 620), height=min(30 * rows, 1200)).encode(
        x=_across(across, cells),
        y=alt.Y("row:N", sort=None, title=None, axis={"ticks": False, "domain": False, "labelLimit": 260}),
    )
    layers = [base.mark_rect(stroke="white", strokeWidth=2).encode(color=colour, tooltip="tip:N")]
    if columns <= 24 and rows <= 80:
        layers.append(base.mark_text(color=charts.INK, fontSize=12).encode(text="mark:N"))
    if any(cell["broke"] for cell in cells):
        outline = base.mark_rect(filled=False, color=charts.RED, strokeWidth=2)
        layers.append(outline.transform_filter("datum.broke"))
        title += ". Outlined: broken by the change"
    return charts.figure([alt.layer(*layers, title=title)])


def by_solver(mixes: Mixes, found: pd.DataFrame) -> charts.Figure:
    across, cells = _placed(mixes)
    for cell, mix, row in zip(cells, mixes, found.to_dict("records"), strict=True):
        status = row["status"]
        mark = _STATUS_MARKS.get(status) or str(row["shortest"])
        tip = f"{settings(mix)}: {status}" + (f", {row['count']} shortest" if status == "solved" else "")
        cell |= {"status": status, "mark": mark, "tip": tip, "broke": row.get("broke", False)}
    shown = [status for status in _STATUS_COLOURS if status in set(found["status"])]
    scale = {"domain": shown, "range": [_STATUS_COLOURS[status] for status in shown]}
    key = "".join(f", {_STATUS_MARKS[status]} {status}" for status in shown if status != "solved")
    return _tiles(
        across, cells, f"Moves in the shortest win{key}", alt.Color("status:N", scale=scale, legend=None)
    )


def by_bot(mixes: Mixes, found: pd.DataFrame, measure: str) -> charts.Figure:
    across, cells = _placed(mixes)
    for cell, mix, row in zip(cells, mixes, found.to_dict("records"), strict=True):
        value = statistics.Estimate(row[measure], row[f"{measure}_low"], row[f"{measure}_high"])
        mark = "–" if pd.isna(value.value) else statistics.figure(measure, value.value)
        cell |= {
            **value._asdict(),
            "mark": mark,
            "tip": f"{settings(mix)}: {mark}",
            "broke": row.get("broke"),
        }
    title, lines = capital(statistics.spoken(measure)), len({cell["row"] for cell in cells})
    if lines > _MOST_LINES or any(cell["broke"] for cell in cells):
        shades = alt.Color(
            "value:Q", scale={"range": ["#f3f7fc", "#7fb0ea"], "interpolate": "lab"}, legend=None
        )
        return _tiles(across, cells, title, shades)
    return _lines(across, cells, f"{title}, with its 95% interval", statistics.is_rate(measure), lines > 1)


def _lines(
    across: str, cells: list[dict[str, Any]], title: str, is_rate: bool, several: bool
) -> charts.Figure:
    width = min(max(60 * len({cell["column"] for cell in cells}), 300), 520)
    order = list(dict.fromkeys(cell["row"] for cell in cells))
    colours = [charts.BLUE, charts.ORANGE, charts.GREEN, charts.RED, charts.INK][: len(order)]
    legend: dict[str, Any] = {"title": None} if several else {"title": None, "legend": None}
    base = charts.plot(cells, width=width, height=200).encode(
        x=_across(across, cells),
        color=alt.Color("row:N", scale={"domain": order, "range": colours}, **legend),
    )
    y: dict[str, Any] = {"title": None, "axis": {"format": charts.number_format(is_rate), "tickCount": 5}}
    dots = base.mark_point(filled=True, size=70, opacity=1).encode(
        y=alt.Y("value:Q", **y), shape=alt.Shape("row:N", scale={"domain": order}, **legend), tooltip="tip:N"
    )
    whiskers = base.mark_rule(strokeWidth=2, opacity=0.6).encode(y=alt.Y("low:Q", **y), y2="high:Q")
    line = base.mark_line(strokeWidth=1.5).encode(y=alt.Y("value:Q", **y))
    return charts.figure([alt.layer(line, whiskers, dots, title=title)])
