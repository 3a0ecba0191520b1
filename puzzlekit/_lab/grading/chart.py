"""A pack's curve: the levels run across, with a panel for each figure that is known."""

from typing import Any

from puzzlekit._core.errors import brief
from puzzlekit._lab.results import charts
from puzzlekit._lab.results.charts import Rows, Spec, layer, number, word
from puzzlekit._lab.results.statistics import figure, share

_TITLES = {
    "attempts": "Estimated plays for each win",
    "testers": "Your testers' attempts for each win",
    "shortest": "Moves in the shortest win",
    "traps": "Share of positions that are traps",
}
#: Each flag's colour and shape.
_FLAGS = {
    "no flag": (charts.BLUE, "circle"),
    "out of order": (charts.ORANGE, "triangle-up"),
    "shortcut": (charts.RED, "diamond"),
    "both": (charts.INK, "cross"),
}
_GAPS = {"unsolvable": "✕", "invalid": "–"}
_MOST_LABELLED = 24


def curve(rows: Rows) -> Spec:
    others = [
        name for name in ("testers", "shortest", "traps") if any(row.get(name) is not None for row in rows)
    ]
    return charts.figure([_curve(rows, "attempts")], *([_bars(rows, name)] for name in others))


def _cells(rows: Rows, name: str) -> list[dict[str, Any]]:
    return [
        {
            "level": f"{row['level']}" if isinstance(row["level"], int | str) else brief(row["level"], 20),
            "value": row[name],
            "low": row.get(f"{name}_low"),
            "high": row.get(f"{name}_high"),
            "flag": list(_FLAGS)[row["out_of_order"] + 2 * row["shortcut"]],
            "rough": name != "shortest" and not row["mapped"] and row[name] is not None,
            "gap": _GAPS.get(row["status"], "?") if row[name] is None else "",
            "tip": f"{row['title']}. {row['note']}".strip(),
        }
        for row in rows
    ]


def _panel(cells: Rows, name: str, height: int, *layers: Spec) -> Spec:
    axis = {"labelAngle": 0, "ticks": False, "labelPadding": 6, "labelOverlap": True}
    x = word("level", title=None, axis=axis, scale={"domain": [cell["level"] for cell in cells]})
    gaps = layer("text", {"text": word("gap"), "y": {"value": height - 9}}, color=charts.MUTED, fontSize=13)
    width = min(max(44 * len(cells), 280), 600)
    panel = charts.plot(cells, *layers, gaps, title=f"{_TITLES[name]}, by level", width=width, height=height)
    return panel | {"encoding": {"x": x, "tooltip": word("tip")}}


def _curve(rows: Rows, name: str) -> Spec:
    cells = _cells(rows, name)
    values = [cell["value"] for cell in cells if cell["value"] is not None]
    steep = bool(values) and min(values) > 0 and max(values) > 12 * min(values)
    ticks = [step * 10**power for power in range(5) for step in (1, 2, 5)]
    axis = {"format": ",~r", "minExtent": 36} | ({"values": ticks} if steep else {"tickCount": 5})
    y = number(
        "value", title=None, axis=axis, scale={"type": "log", "nice": False, "padding": 12} if steep else {}
    )
    shown = [flag for flag in _FLAGS if any(cell["flag"] == flag for cell in cells)]
    legend = None if shown == ["no flag"] else {"title": None, "orient": "top", "offset": 6}
    colour, shape = (
        word("flag", scale={"domain": shown, "range": [_FLAGS[flag][part] for flag in shown]}, legend=legend)
        for part in range(2)
    )
    whiskers = layer("rule", {"y": y | {"field": "low"}, "y2": {"field": "high"}}, color=charts.MUTED)
    line = layer("line", {"y": y}, color=charts.BLUE, strokeWidth=1.5, opacity=0.5)
    size = 90 if len(cells) <= _MOST_LABELLED else 30
    dots = layer("point", {"y": y, "color": colour, "shape": shape}, filled=True, size=size, opacity=1)
    holes = layer("point", {"y": y, "shape": shape}, filled=True, color="white", size=size / 3, opacity=1)
    holes |= {"transform": [{"filter": "datum.rough"}]}
    whiskers |= {"transform": [{"filter": "isValid(datum.low) && isValid(datum.high)"}]}
    panel = _panel(cells, name, 190, line, whiskers, dots, holes)
    if any(cell["rough"] for cell in cells):
        panel["title"] += " (hollow: judged by one win)"
    return panel


def _bars(rows: Rows, name: str) -> Spec:
    style = ".0%" if name == "traps" else ",.3~r"
    y = number("value", title=None, axis={"format": style, "tickCount": 2, "minExtent": 36})
    cells = [cell | {"label": _label(name, cell["value"])} for cell in _cells(rows, name)]
    bars = layer("bar", {"y": y}, color=charts.BLUE, opacity=0.55, width={"band": 0.7})
    labels = layer("text", {"y": y, "text": word("label")}, dy=-7, color=charts.INK, fontSize=10)
    return _panel(cells, name, 60, *([bars, labels] if len(rows) <= _MOST_LABELLED else [bars]))


def _label(name: str, value: float | None) -> str:
    return "" if value is None else share(value, 0) if name == "traps" else figure(name, value)
