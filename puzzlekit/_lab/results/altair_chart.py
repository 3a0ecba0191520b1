"""A result's chart as an Altair object, to change, combine or save."""

from typing import Any

import altair as alt

from . import charts

_COMPOUNDS = {"vconcat": alt.VConcatChart, "hconcat": alt.HConcatChart, "layer": alt.LayerChart}


class Figure(alt.VConcatChart):
    """Shows itself whichever renderer Altair is set to, since the default one needs the web.

    Altair combines no chart that has a style of its own, so ours is added only as the whole is written out.
    """

    @classmethod
    def of(cls, spec: charts.Spec) -> "Figure":
        own = {name: part for name, part in spec.items() if name not in charts.STYLE}
        own["vconcat"] = list(map(_chart, spec["vconcat"]))
        return cls(**own)

    def to_dict(self, *args: Any, **options: Any) -> dict[str, Any]:
        whole = (options.get("context") or {}).get("top_level", True)
        spec = super().to_dict(*args, **options)
        if not whole:
            return spec
        return charts.STYLE | spec | {"config": spec.get("config", {}) | charts.STYLE["config"] | self._own()}

    def _own(self) -> dict[str, Any]:
        return {} if self.config is alt.Undefined else self.config.to_dict()

    def __or__(self, other: Any) -> Any:
        return Figure(
            vconcat=[alt.hconcat(self, other).resolve_scale(color="independent", shape="independent")]
        )

    def __and__(self, other: Any) -> Any:
        return Figure(vconcat=[self, other]).resolve_scale(color="independent", shape="independent")

    def _repr_mimebundle_(self, *args: Any, **kwargs: Any) -> Any:
        with alt.data_transformers.enable("default", max_rows=None):
            return charts.bundle(self.to_dict(validate=False))


def _chart(spec: charts.Spec) -> Any:
    """`from_dict` makes the inner charts bare schema objects, which lack a chart's methods."""
    parts = dict(spec)
    for name, kind in _COMPOUNDS.items():
        if name in parts:
            parts[name] = list(map(_chart, parts[name]))
            return kind(**parts)
    parts["encoding"] = alt.FacetedEncoding(**parts.get("encoding", {}))
    return alt.Chart(**parts)
