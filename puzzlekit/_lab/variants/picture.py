"""Variants against levels: as a grid whose cells open, which needs no script, and as a chart."""

import os
from collections.abc import Mapping, Sequence
from html import escape
from importlib.resources import files
from typing import Any

from puzzlekit._lab.results import charts, figures, statistics
from puzzlekit._lab.results.charts import Spec, layer, word

from .cells import Cell

Rows = Mapping[str, Sequence[Cell]]

#: Each bears dark ink, on a light page or a dark one.
_COLOURS = {
    "same": "#ecebe6",
    "other solution": "#e3d9f5",
    "longer": "#cfe2f7",
    "higher": "#cfe2f7",
    "shorter": "#fbe7b9",
    "lower": "#fbe7b9",
    "collapsed": "#f9bd85",
    "broken": "#f3a6a0",
    "mended": "#bfe3c9",
    "unknown": "#ffffff",
}


def grid(rows: Rows, pages: Mapping[tuple[str, Any], figures.Page]) -> str:
    levels = list(dict.fromkeys(cell.place.level for row in rows.values() for cell in row))
    # Ids must differ from those of every other result in the notebook.
    prefix, lines, panels = f"pk-{os.urandom(4).hex()}", [], list[str]()
    for name, row in rows.items():
        shown = {}
        for cell in row:
            level, id = cell.place.level, ""
            if page := pages.get((name, level)):
                id = f"{prefix}-{len(panels)}"
                heading = escape(name if level is None else f"{name}, level {level}")
                words = f"<p><b>{heading}: {cell.change}.</b> {escape(cell.words)}</p>"
                close = f'<button class="pk-close" popovertarget="{id}">Close</button>'
                panels.append(f'<div popover id="{id}">{close}{words}{figures.as_html(page)}</div>')
            shown[level] = _tile(cell, id)
        tiles = "".join(f"<td>{shown.get(level, '')}</td>" for level in levels)
        lines.append(f'<tr><th scope="row">{escape(name)}</th>{tiles}</tr>')
    heads = "".join(f'<th scope="col">{"" if each is None else escape(str(each))}</th>' for each in levels)
    style = files(__package__).joinpath("grid.css").read_text(encoding="utf-8")
    return (
        f'<div class="pk-variants"><style>{style}</style><div class="pk-scroll"><table class="pk-grid">'
        f'<tr><th scope="row">{"" if levels == [None] else "Level"}</th>{heads}</tr>'
        f"{''.join(lines)}</table></div>"
        f"{'<p><small>Click a changed cell to see where the two plays part.</small></p>' if panels else ''}"
        f"{''.join(panels)}</div>"
    )


def _tile(cell: Cell, opens: str) -> str:
    change = "may be luck" if (cell.status, cell.change) == ("played", "unknown") else cell.change
    inside = f"{escape(cell.mark)} <small>{change if cell.now and change != 'same' else '&nbsp;'}</small>"
    colours = f"background:{_COLOURS[cell.change]};color:{charts.INK}"
    look = f'class="pk-cell" title="{escape(cell.words)}" style="{colours}"'
    return (
        f'<button {look} popovertarget="{opens}">{inside}</button>'
        if opens
        else f"<span {look}>{inside}</span>"
    )


def tiles(rows: Rows) -> Spec:
    cells = [
        {
            "row": name,
            "level": str(cell.place.level or ""),
            "change": cell.change,
            "mark": cell.mark,
            "tip": cell.words,
        }
        for name, row in rows.items()
        for cell in row
    ]
    shown = [change for change in _COLOURS if any(cell["change"] == change for cell in cells)]
    colour = word("change", title=None, scale={"domain": shown, "range": [_COLOURS[each] for each in shown]})
    place = {
        "x": word("level", sort=None, axis={"labelAngle": 0, "ticks": False, "labelOverlap": True}),
        "y": word("row", sort=None, title=None, axis={"ticks": False, "domain": False, "labelLimit": 260}),
    }
    columns = max(map(len, rows.values()))
    layers = [layer("rect", place | {"color": colour, "tooltip": word("tip")}, stroke=charts.LINE)]
    if columns <= 24:
        layers.append(layer("text", place | {"text": word("mark")}, color=charts.INK, fontSize=12))
    size = {"width": min(44 * columns, 620), "height": 30 * len(rows)}
    return charts.figure([charts.plot(cells, *layers, title="Moves in the shortest win", **size)])


def intervals(rows: Rows, measure: str) -> Spec:
    dots = [
        {
            "name": name if cell.place.level is None else f"{name}, level {cell.place.level}",
            "value": cell.columns["difference"],
            "low": cell.columns["low"],
            "high": cell.columns["high"],
            "faint": cell.change not in ("higher", "lower"),
        }
        for name, row in rows.items()
        for cell in row
        if "difference" in cell.columns
    ]
    title = f"Change in {statistics.spoken(measure)}, with its 95% interval (hollow: may be chance)"
    return charts.figure([charts.intervals(dots, title, statistics.is_rate(measure), 380, mark=0)])
