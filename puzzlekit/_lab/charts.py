"""Altair charts that draw with no network. Data is summed up first, so a notebook stays small."""

from __future__ import annotations

import base64
import math
import textwrap
from collections.abc import Mapping, Sequence
from typing import Any

import altair as alt
import numpy as np
import pandas as pd

from .._core.palette import shade
from .._core.shape import FONT

INK, MUTED, LINE, BLUE, GREEN, RED, ORANGE = (
    shade(name, dark=False) for name in ("ink", "muted", "line", "blue", "green", "red", "orange")
)
#: JupyterLab draws this itself, offline, and knows no later version.
VEGA_LITE = "application/vnd.vegalite.v5+json"
_MOST_BARS = 24
_LINE_LENGTH = 96
_ZOOM = 2

Rows = Sequence[Mapping[str, Any]]


class Figure(alt.VConcatChart):
    """Shows itself whichever renderer Altair is set to, since the default one needs the web."""

    def _repr_mimebundle_(self, *args: Any, **kwargs: Any) -> Any:
        return self._bundle()

    def _bundle(self, sentence: str = "") -> tuple[dict[str, Any], dict[str, Any]]:
        with alt.data_transformers.enable("default", max_rows=None):
            spec = self.to_dict(validate=False)
        spec["$schema"] = "https://vega.github.io/schema/vega-lite/v5.json"
        if sentence:
            lines = textwrap.wrap(sentence, _LINE_LENGTH, break_on_hyphens=False)
            style = {
                "anchor": "start",
                "fontSize": 14,
                "fontWeight": "normal",
                "lineHeight": 19,
                "offset": 14,
            }
            spec |= {"description": sentence, "title": {"text": lines, **style}}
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


def figure(*rows: Sequence[Any]) -> Figure:
    """Charts side by side, row under row, on their own paper so that they read on a dark page too."""
    apart: dict[str, Any] = {"scale": {"color": "independent", "shape": "independent"}}
    return Figure(
        vconcat=[alt.hconcat(*row, spacing=24, resolve=apart) for row in rows],
        resolve=apart,
        background="white",
        padding=12,
        spacing=14,
        config={
            "font": FONT,
            "view": {"stroke": None},
            "title": {"anchor": "start", "fontSize": 12, "color": INK},
            "axis": {"gridColor": "#eeebe4", "domainColor": LINE, "tickColor": LINE, "labelColor": INK}
            | {"labelFontSize": 11, "titleFontWeight": "normal", "titleColor": MUTED},
            "legend": {"titleFontWeight": "normal", "titleColor": MUTED, "labelFontSize": 11},
        },
    )


def plot(rows: Rows, title: str = "", width: int = 180, height: int = 130) -> alt.Chart:
    """Field names are always ours: Vega-Lite would read a dot or bracket in a designer's as a path."""
    values = [{name: _json(value) for name, value in row.items()} for row in rows]
    return alt.Chart({"values": values}, width=width, height=height, title=title or alt.Undefined)


def _json(value: Any) -> Any:
    value = value.item() if isinstance(value, np.generic) else value
    return None if value is pd.NA or (isinstance(value, float) and not math.isfinite(value)) else value


def number_format(is_rate: bool) -> str:
    return "~%" if is_rate else ",~r"


def histogram(title: str, values: pd.Series[Any], ghost: pd.Series[Any] | None = None) -> Any:
    """How the values are spread, with another set as an outline to compare against."""
    samples = [each[np.isfinite(each)] for each in (values, ghost) if each is not None]
    edges = _edges(pd.concat(samples))
    layers = []
    for sample in samples:
        shares = np.histogram(sample, edges)[0] / max(len(sample), 1)
        bars = [{"from": a, "to": b, "share": n} for a, b, n in zip(edges, edges[1:], shares, strict=False)]
        layers.append(plot(bars))
    whole = {"tickMinStep": 1} if edges[1] - edges[0] >= 1 else {}
    axis = {"grid": False, "tickCount": 5, "format": ",~r", **whole}
    x = alt.X("from:Q", title=None, scale={"zero": False, "nice": False}, axis=axis)
    y = alt.Y("share:Q", title=None, axis={"format": "~%", "tickCount": 4})
    shape: dict[str, Any] = {"x": x, "x2": "to:Q", "y": y, "y2": alt.datum(0)}
    drawn = [layers[0].mark_rect(color=BLUE, stroke="white", strokeWidth=0.5).encode(**shape)]
    drawn += [
        layer.mark_rect(filled=False, color=INK, strokeDash=[3, 2]).encode(**shape) for layer in layers[1:]
    ]
    return alt.layer(*drawn, title=title)


def _edges(values: pd.Series[Any]) -> Any:
    """Whole numbers get bars of a whole width, or some bars would catch more numbers than others."""
    low, high = (float(values.min()), float(values.max())) if len(values) else (0.0, 0.0)
    if (values % 1 == 0).all():
        step = math.ceil((high - low + 1) / _MOST_BARS)
        margin = 2 * (high - low < 3)
        return low - 0.5 - margin + step * np.arange((high - low + 2 * margin) // step + 2)
    return np.histogram_bin_edges(values, _MOST_BARS)


def shares(title: str, counts: pd.Series[int], most: int = 7) -> Any:
    """A bar for each name, the commonest first."""
    parts = counts / counts.sum()
    bars = [{"name": str(name), "share": share} for name, share in parts[:most].items()]
    if len(parts) > most:
        bars.append({"name": f"{len(parts) - most:,} others", "share": parts[most:].sum()})
    base = plot(bars, width=110, height=min(130, 28 * len(bars))).encode(
        x=alt.X("share:Q", axis=None, scale={"domain": [0, 1.3]}),
        y=alt.Y("name:N", sort=None, title=None, axis={"ticks": False, "labelPadding": 6, "labelLimit": 170}),
    )
    labels = base.mark_text(align="left", dx=4, color=INK).encode(text=alt.Text("share:Q", format=".1~%"))
    return alt.layer(base.mark_bar(color=BLUE), labels, title=title)


def intervals(
    rows: Rows,
    title: str,
    is_rate: bool,
    width: int = 260,
    mark: float | None = None,
    domain: tuple[float, float] | None = None,
) -> Any:
    """A dot with its interval for each row of name, value, low and high. A `faint` row's dot is hollow."""
    base = plot(rows, width=width, height=26 * len(rows)).encode(
        y=alt.Y("name:N", sort=None, title=None, axis={"ticks": False, "domain": False, "labelLimit": 280})
    )
    axis = {"format": number_format(is_rate), "tickCount": 5}
    scale = {"domain": list(domain), "nice": False} if domain else {"zero": False, "padding": 10}
    x: dict[str, Any] = {"title": title or None, "axis": axis, "scale": scale}
    colour = MUTED if all(row.get("faint") for row in rows) else BLUE
    layers = [
        base.mark_rule(color=colour, strokeWidth=2).encode(x=alt.X("low:Q", **x), x2="high:Q"),
        base.mark_point(color=colour, size=60, opacity=1).encode(
            x=alt.X("value:Q", **x),
            fill=alt.condition("datum.faint", alt.value("white"), alt.value(colour)),
            tooltip=[alt.Tooltip(f"{name}:Q", format=".3~r") for name in ("value", "low", "high")],
        ),
    ]
    if mark is not None:
        rule = alt.Chart({"values": [{"value": mark}]}).mark_rule(color=INK, strokeDash=[3, 3])
        layers.insert(0, rule.encode(x=alt.X("value:Q", **x)))
    return alt.layer(*layers)


def density(places: pd.DataFrame) -> Any:
    """A square for each row of x, y and share, with y running down as on a board."""
    rows = [{"x": x, "y": y, "share": share} for x, y, share in places[["x", "y", "share"]].to_numpy()]
    colour = alt.Color("share:Q", title="of moves", scale={"scheme": "oranges"}, legend={"format": "~%"})
    return plot(rows, width=280, height=280).mark_rect().encode(x="x:O", y="y:O", color=colour)


def changes(dots: Sequence[tuple[Mapping[str, Any], bool]], title: str) -> Any:
    """Intervals in different units: each has its own scale, and all have nought in the middle."""
    rows = []
    for dot, is_rate in dots:
        ends = [abs(dot[end]) for end in ("value", "low", "high") if math.isfinite(dot[end])]
        reach = 1.1 * max(ends, default=0) or 1
        rows.append(intervals([dot], "", is_rate, 220, mark=0, domain=(-reach, reach)))
    return alt.vconcat(*rows, spacing=2, title=title)
