"""Charts that draw with no network. Data is summed up first, so a notebook stays small.

They are written as plain Vega-Lite, since importing Altair and nesting its objects take seconds.
"""

from __future__ import annotations

import base64
import math
import re
import textwrap
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from puzzlekit._scene.palette import shade
from puzzlekit._scene.shape import FONT

from .statistics import share

INK, MUTED, LINE, BLUE, GREEN, RED, ORANGE = (
    shade(name, dark=False) for name in ("ink", "muted", "line", "blue", "green", "red", "orange")
)
#: JupyterLab draws this itself, offline, and knows no later version.
VEGA_LITE = "application/vnd.vegalite.v5+json"
_MOST_BARS = 24
_LINE_LENGTH = 96
_ZOOM = 2

Rows = Sequence[Mapping[str, Any]]
Spec = dict[str, Any]

#: What only a whole chart may have. It is on its own paper, so that it reads on a dark page too.
STYLE: Spec = {
    "background": "white",
    "padding": 12,
    "config": {
        "font": FONT,
        "view": {"stroke": None},
        "title": {"anchor": "start", "fontSize": 12, "color": INK},
        "axis": {"gridColor": "#eeebe4", "domainColor": LINE, "tickColor": LINE, "labelColor": INK}
        | {"labelFontSize": 11, "titleFontWeight": "normal", "titleColor": MUTED},
        "legend": {"titleFontWeight": "normal", "titleColor": MUTED, "labelFontSize": 11},
    },
}
#: A chart is drawn as SVG, which may hold none of these.
_UNDRAWABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
#: Altair writes a chart unescaped inside a <script>. An invisible joiner after the "<" keeps these as text.
_SCRIPT_MARKUP = re.compile("<(?=/?script|!--)", re.IGNORECASE)


def bundle(spec: Spec, sentence: str = "") -> tuple[dict[str, Any], dict[str, Any]]:
    """What a notebook shows for a chart, under its sentence."""
    spec = spec | {"$schema": "https://vega.github.io/schema/vega-lite/v5.json"}
    if sentence:
        lines = textwrap.wrap(sentence, _LINE_LENGTH, break_on_hyphens=False)
        style = {"anchor": "start", "fontSize": 14, "fontWeight": "normal", "lineHeight": 19, "offset": 14}
        spec |= _drawable({"description": sentence, "title": {"text": lines, **style}})
    data = {"text/plain": sentence or "<A chart>", VEGA_LITE: spec}
    metadata: dict[str, Any] = {VEGA_LITE: {"embed_options": {"renderer": "svg"}}}
    try:
        import vl_convert
    except ImportError:
        return data, metadata
    # For an untrusted notebook, where JupyterLab runs no Vega, and for GitHub and nbconvert.
    png = vl_convert.vegalite_to_png(spec, scale=_ZOOM, allowed_base_urls=[])
    data["image/png"] = base64.b64encode(png).decode()
    metadata["image/png"] = {"width": int.from_bytes(png[16:20]) // _ZOOM}
    return data, metadata


def figure(*rows: Sequence[Spec]) -> Spec:
    """Charts side by side, row under row."""
    apart = {"scale": {"color": "independent", "shape": "independent"}}
    parts = [{"hconcat": _drawable(list(row)), "spacing": 24, "resolve": apart} for row in rows]
    return {"vconcat": parts, "resolve": apart, "spacing": 14, **STYLE}


def _drawable(part: Any) -> Any:
    if isinstance(part, dict):
        return {name: _drawable(each) for name, each in part.items()}
    if isinstance(part, list):
        return list(map(_drawable, part))
    if isinstance(part, str):
        return _SCRIPT_MARKUP.sub("<\u2060", _UNDRAWABLE.sub("\ufffd", part))
    return part


def as_svg(spec: Spec) -> str:
    """Nothing where there is no converter, as in JupyterLite."""
    try:
        import vl_convert
    except ImportError:
        return ""
    return vl_convert.vegalite_to_svg(spec, allowed_base_urls=[])


def plot(rows: Rows, *layers: Spec, title: str = "", width: int = 180, height: int = 130) -> Spec:
    """Layers over the same rows, from back to front."""
    size = {"width": width, "height": height}
    return {"data": _data(rows), "layer": list(layers), **size, **({"title": title} if title else {})}


def layer(mark: str, encoding: Mapping[str, Any], **style: Any) -> Spec:
    return {"mark": {"type": mark, **style}, "encoding": dict(encoding)}


def number(field: str, **options: Any) -> Spec:
    """Field names are always ours: Vega-Lite would read a dot or bracket in a designer's as a path."""
    return {"field": field, "type": "quantitative", **options}


def word(field: str, **options: Any) -> Spec:
    return {"field": field, "type": "nominal", **options}


def _data(rows: Rows) -> Spec:
    return {"values": [{name: _json(value) for name, value in row.items()} for row in rows]}


def _json(value: Any) -> Any:
    value = value.item() if isinstance(value, np.generic) else value
    return None if value is pd.NA or (isinstance(value, float) and not math.isfinite(value)) else value


def number_format(is_rate: bool) -> str:
    return "~%" if is_rate else ",~r"


def histogram(title: str, values: pd.Series[Any], ghost: pd.Series[Any] | None = None) -> Spec:
    """How the values are spread, with another set as an outline to compare against."""
    samples = [each[np.isfinite(each)] for each in (values, ghost) if each is not None]
    edges = _edges(pd.concat(samples))

    def bars(sample: pd.Series[Any]) -> Rows:
        shares = np.histogram(sample, edges)[0] / max(len(sample), 1)
        return [{"from": a, "to": b, "share": n} for a, b, n in zip(edges, edges[1:], shares, strict=False)]

    whole = {"tickMinStep": 1} if edges[1] - edges[0] >= 1 else {}
    axis = {"grid": False, "tickCount": 5, "format": ",~r", **whole}
    x = number("from", title=None, scale={"zero": False, "nice": False}, axis=axis)
    y = number("share", title=None, axis={"format": "~%", "tickCount": 4})
    shape: Spec = {"x": x, "x2": {"field": "to"}, "y": y, "y2": {"datum": 0}}
    solid = layer("rect", shape, color=BLUE, stroke="white", strokeWidth=0.5)
    outline = layer("rect", shape, filled=False, color=INK, strokeDash=[3, 2])
    ghosts = [outline | {"data": _data(bars(sample))} for sample in samples[1:]]
    return plot(bars(samples[0]), solid, *ghosts, title=title)


def _edges(values: pd.Series[Any]) -> Any:
    """Whole numbers get bars of a whole width, or some bars would catch more numbers than others."""
    low, high = (float(values.min()), float(values.max())) if len(values) else (0.0, 0.0)
    size = max(abs(low), abs(high), 1)
    if high - low < size * 1e-9 and (high > low or size > 1e15):
        # They differ only by rounding, and no bar can be that narrow.
        return np.array([low - size / 100, high + size / 100])
    if (values % 1 == 0).all():
        step = math.ceil((high - low + 1) / _MOST_BARS)
        margin = 2 * (high - low < 3)
        return low - 0.5 - margin + step * np.arange((high - low + 2 * margin) // step + 2)
    return np.histogram_bin_edges(values, _MOST_BARS)


def shares(title: str, counts: pd.Series[int], most: int = 7) -> Spec:
    """A bar for each name, the commonest first."""
    parts = counts / counts.sum()
    bars: list[Spec] = [{"name": str(name), "share": part} for name, part in parts[:most].items()]
    if len(parts) > most:
        bars.append({"name": f"{len(parts) - most:,} others", "share": parts[most:].sum()})
    bars = [bar | {"label": share(bar["share"])} for bar in bars]
    place = {
        "x": number("share", axis=None, scale={"domain": [0, 1.3]}),
        "y": word("name", sort=None, title=None, axis={"ticks": False, "labelPadding": 6, "labelLimit": 170}),
    }
    labels = layer("text", place | {"text": word("label")}, align="left", dx=4, color=INK)
    height = min(130, 28 * len(bars))
    return plot(bars, layer("bar", place, color=BLUE), labels, title=title, width=110, height=height)


def intervals(
    rows: Rows,
    title: str,
    is_rate: bool,
    width: int = 260,
    mark: float | None = None,
    domain: tuple[float, float] | None = None,
) -> Spec:
    """A dot with its interval for each row of name, value, low and high. A `faint` row's dot is hollow."""
    y = word("name", sort=None, title=None, axis={"ticks": False, "domain": False, "labelLimit": 280})
    axis = {"format": number_format(is_rate), "tickCount": 5}
    scale = {"domain": list(domain), "nice": False} if domain else {"zero": False, "padding": 10}
    x = number("value", title=title or None, axis=axis, scale=scale)
    colour = MUTED if all(row.get("faint") for row in rows) else BLUE
    fill = {"condition": {"test": "datum.faint", "value": "white"}, "value": colour}
    tip = [number(name, format=".3~r") for name in ("value", "low", "high")]
    whisker = {"x": x | {"field": "low"}, "x2": {"field": "high"}, "y": y}
    layers = [
        layer("rule", whisker, color=colour, strokeWidth=2),
        layer("point", {"x": x, "y": y, "fill": fill, "tooltip": tip}, color=colour, size=60, opacity=1),
    ]
    if mark is not None:
        layers.insert(
            0, layer("rule", {"x": x}, color=INK, strokeDash=[3, 3]) | {"data": _data([{"value": mark}])}
        )
    return plot(rows, *layers, width=width, height=26 * len(rows))


def density(places: pd.DataFrame) -> Spec:
    """A square for each row of x, y and share, with y running down as on a board."""
    rows = [{"x": x, "y": y, "share": part} for x, y, part in places[["x", "y", "share"]].to_numpy()]
    colour = number("share", title="of moves", scale={"scheme": "oranges"}, legend={"format": "~%"})
    place = {axis: {"field": axis, "type": "ordinal"} for axis in "xy"}
    return plot(rows, layer("rect", {**place, "color": colour}), width=280, height=280)


def changes(dots: Sequence[tuple[Mapping[str, Any], bool]], title: str) -> Spec:
    """Intervals in different units: each has its own scale, and all have nought in the middle."""
    rows = []
    for dot, is_rate in dots:
        ends = [abs(dot[end]) for end in ("value", "low", "high") if math.isfinite(dot[end])]
        reach = 1.1 * max(ends, default=0) or 1
        rows.append(intervals([dot], "", is_rate, 220, mark=0, domain=(-reach, reach)))
    return {"vconcat": rows, "spacing": 2, "title": title}
