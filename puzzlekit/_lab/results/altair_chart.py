"""A result's chart as an Altair object, to change, combine or save."""

import json
import os
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import altair as alt

from puzzlekit._core.disk import write_sparing
from puzzlekit._core.seals import digest, is_untouched_page, sealed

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

    def save(self, fp: Any, format: Any = None, *args: Any, overwrite: bool = False, **options: Any) -> None:
        """As Altair's. A picture replaces any with its ending, and a page or JSON only one that is as saved.

        Any other file is replaced only with `overwrite`.
        """
        if not isinstance(fp, str | os.PathLike):
            super().save(fp, format, *args, **options)
            return
        target = Path(fp).expanduser()
        ending = target.suffix[1:].lower()
        kind: Any = format or ending
        with TemporaryDirectory() as folder:
            super().save(draft := Path(folder, "chart"), kind, *args, **options)
            content = draft.read_bytes()
        if kind == "html":
            write_sparing(target, sealed(content), overwrite, is_untouched_page)
        elif kind in ("json", "vega"):
            text = json.dumps(_sealed_spec(json.loads(content)), **options.get("json_kwds") or {})
            write_sparing(target, text.encode(), overwrite, _is_untouched_spec)
        else:
            write_sparing(target, content, overwrite, lambda old: ending == kind)

    def __or__(self, other: Any) -> Any:
        return Figure(
            vconcat=[alt.hconcat(self, other).resolve_scale(color="independent", shape="independent")]
        )

    def __and__(self, other: Any) -> Any:
        return Figure(vconcat=[self, other]).resolve_scale(color="independent", shape="independent")

    def _repr_mimebundle_(self, *args: Any, **kwargs: Any) -> Any:
        with alt.data_transformers.enable("default", max_rows=None):
            return charts.bundle(self.to_dict(validate=False))


def _sealed_spec(spec: charts.Spec) -> charts.Spec:
    """JSON has no comments, but Vega leaves `usermeta` alone."""

    def marked(mark: str) -> charts.Spec:
        return spec | {"usermeta": spec.get("usermeta", {}) | {"puzzlekit": mark}}

    return marked(digest(json.dumps(marked(""), sort_keys=True).encode()))


def _is_untouched_spec(content: bytes) -> bool:
    try:
        spec = json.loads(content)
        return bool(_sealed_spec(spec) == spec)
    except (ValueError, TypeError, AttributeError):
        return False


def _chart(spec: charts.Spec) -> Any:
    """`from_dict` makes the inner charts bare schema objects, which lack a chart's methods."""
    parts = dict(spec)
    for name, kind in _COMPOUNDS.items():
        if name in parts:
            parts[name] = list(map(_chart, parts[name]))
            return kind(**parts)
    parts["encoding"] = alt.FacetedEncoding(**parts.get("encoding", {}))
    return alt.Chart(**parts)
