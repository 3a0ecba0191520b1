"""A sweep as a chart: one parameter runs across, and the mixes of the others are rows or lines."""

from collections.abc import Mapping, Sequence
from typing import Any

import pandas as pd

from puzzlekit._core.errors import brief
from puzzlekit._lab.results import charts, statistics
from puzzlekit._lab.results.charts import Spec, layer, number, word
from puzzlekit._lab.results.result import capital, settings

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
    return {key: f"{index}. {label}" for index, (key, label) in enumerate(labels.items(), 1)}


def _across(title: str, cells: Sequence[Mapping[str, Any]]) -> Spec:
    slanted = max(len(cell["column"]) for cell in cells) > 5 and len({cell["column"] for cell in cells}) > 4
    axis = {"labelAngle": -40 * slanted, "ticks": False, "labelPadding": 6, "labelOverlap": True}
    return word("column", sort=None, title=title, axis=axis)


def _tiles(across: str, cells: list[dict[str, Any]], title: str, colour: Spec) -> Spec:
    columns, rows = (len({cell[key] for cell in cells}) for key in ("column", "row"))
    step = max(44, min(90, 8 * max(len(cell["column"]) for cell in cells)))
    down = word("row", sort=None, title=None, axis={"ticks": False, "domain": False, "labelLimit": 260})
    place = {"x": _across(across, cells), "y": down}
    layers = [layer("rect", place | {"color": colour, "tooltip": word("tip")}, stroke="white", strokeWidth=2)]
    if columns <= 24 and rows <= 80:
        layers.append(layer("text", place | {"text": word("mark")}, color=charts.INK, fontSize=12))
    if any(cell["broke"] for cell in cells):
        outline = layer("rect", place, filled=False, color=charts.RED, strokeWidth=2)
        layers.append(outline | {"transform": [{"filter": "datum.broke"}]})
        title += ". Outlined: damaged by the change"
    width, height = min(step * columns, 620), min(30 * rows, 1200)
    return charts.figure([charts.plot(cells, *layers, title=title, width=width, height=height)])


def by_solver(mixes: Mixes, found: pd.DataFrame) -> Spec:
    across, cells = _placed(mixes)
    for cell, mix, row in zip(cells, mixes, found.to_dict("records"), strict=True):
        status = row["status"]
        mark = _STATUS_MARKS.get(status) or str(row["shortest"])
        tip = f"{settings(mix)}: {status}" + (f", {row['count']} shortest" if status == "solved" else "")
        cell |= {
            "status": status,
            "mark": mark,
            "tip": tip,
            "broke": bool(row.get("broke") or row.get("collapsed")),
        }
    shown = [status for status in _STATUS_COLOURS if status in set(found["status"])]
    scale = {"domain": shown, "range": [_STATUS_COLOURS[status] for status in shown]}
    key = "".join(f", {_STATUS_MARKS[status]} {status}" for status in shown if status != "solved")
    return _tiles(across, cells, f"Moves in the shortest win{key}", word("status", scale=scale, legend=None))


def by_bot(mixes: Mixes, found: pd.DataFrame, measure: str) -> Spec:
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
        shades = number("value", scale={"range": ["#f3f7fc", "#7fb0ea"], "interpolate": "lab"}, legend=None)
        return _tiles(across, cells, title, shades)
    return _lines(across, cells, f"{title}, with its 95% interval", statistics.is_rate(measure), lines > 1)


def _lines(across: str, cells: list[dict[str, Any]], title: str, is_rate: bool, several: bool) -> Spec:
    width = min(max(60 * len({cell["column"] for cell in cells}), 300), 520)
    order = list(dict.fromkeys(cell["row"] for cell in cells))
    colours = [charts.BLUE, charts.ORANGE, charts.GREEN, charts.RED, charts.INK][: len(order)]
    legend: dict[str, Any] = {"title": None} if several else {"title": None, "legend": None}
    y = number("value", title=None, axis={"format": charts.number_format(is_rate), "tickCount": 5})
    colour = word("row", scale={"domain": order, "range": colours}, **legend)
    place = {"x": _across(across, cells), "y": y, "color": colour}
    shape = word("row", scale={"domain": order}, **legend)
    dots = layer("point", place | {"shape": shape, "tooltip": word("tip")}, filled=True, size=70, opacity=1)
    span = {"y": y | {"field": "low"}, "y2": {"field": "high"}}
    whiskers = layer("rule", place | span, strokeWidth=2, opacity=0.6)
    line = layer("line", place, strokeWidth=1.5)
    return charts.figure([charts.plot(cells, line, whiskers, dots, title=title, width=width, height=200)])
