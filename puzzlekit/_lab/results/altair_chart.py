"""A result's chart as an Altair object, to change, combine or save."""

import json
from typing import Any

import altair as alt

from . import charts


class _InScript(json.JSONEncoder):
    """Altair puts a chart's JSON inside a <script>, which a designer's words must not be able to close."""

    def encode(self, o: Any) -> str:
        return super().encode(o).replace("<", "\\u003c")


class Figure(alt.VConcatChart):
    """Shows itself whichever renderer Altair is set to, since the default one needs the web.

    Altair combines no chart that has a style of its own, so ours is added only as the whole is written out.
    """

    @classmethod
    def of(cls, spec: charts.Spec) -> "Figure":
        return cls.from_dict({name: part for name, part in spec.items() if name not in charts.STYLE})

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

    def save(self, *args: Any, **options: Any) -> None:
        super().save(*args, **_in_script(options))

    def to_html(self, *args: Any, **options: Any) -> str:
        return super().to_html(*args, **_in_script(options))

    def _repr_mimebundle_(self, *args: Any, **kwargs: Any) -> Any:
        with alt.data_transformers.enable("default", max_rows=None):
            return charts.bundle(self.to_dict(validate=False))


def _in_script(options: dict[str, Any]) -> dict[str, Any]:
    return options | {"json_kwds": {"cls": _InScript, **(options.get("json_kwds") or {})}}
