"""What the kernel is doing now, and which widgets it has open."""

import gc
import sys
import weakref
from collections.abc import Collection
from types import FrameType
from typing import Any, NamedTuple

import ipywidgets
from IPython.core.getipython import get_ipython

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
#: Every open widget, by its model's id. ipywidgets 7, which Colab has, keeps them in another place.
OPEN_WIDGETS: dict[str, Any] = (
    ipywidgets.Widget.widgets
    if ipywidgets.__version__.startswith("7.")
    else vars(ipywidgets.widgets.widget)["_instances"]
)


class Run(NamedTuple):
    """One run of one cell."""

    cell: str
    id: str
    code: str


def _request() -> dict[str, Any]:
    kernel = getattr(get_ipython(), "kernel", None)
    return (kernel.get_parent() if hasattr(kernel, "get_parent") else None) or {}  # type: ignore[union-attr]


def header(field: str) -> str:
    """Of the message that the kernel is answering. Its "session" is one page's connection."""
    return str(_request().get("header", {}).get(field, ""))


def running_cell() -> Run | None:
    cell = _request().get("metadata", {}).get("cellId")
    return Run(cell, header("msg_id"), _request()["content"].get("code", "")) if cell else None


def running_form() -> Any:
    """The form of `interact` whose function is running, if one is."""
    frame: FrameType | None = sys._getframe()
    while frame and frame.f_code is not ipywidgets.interactive.update.__code__:
        frame = frame.f_back
    return frame and frame.f_locals["self"]


def open_widgets(kind: type) -> dict[str, Any]:
    return {id: widget for id, widget in list(OPEN_WIDGETS.items()) if isinstance(widget, kind)}


def with_its_boxes(id: str) -> list[str]:
    """The id of a widget, and those of all the boxes around it."""
    boxes, found = open_widgets(ipywidgets.Box), [id]
    for inner in found:
        found += [box for box in boxes if box not in found and OPEN_WIDGETS[inner] in boxes[box].children]
    return found


def shows(output: Any, id: str) -> bool:
    """Whether an Output widget shows this one, alone or in a box."""
    shown = {each.get("data", {}).get(WIDGET_VIEW, {}).get("model_id") for each in output.outputs}
    return not shown.isdisjoint(with_its_boxes(id))


def close_unless_held(ids: Collection[str]) -> None:
    """Close those of these widgets that the designer's program can no longer reach.

    The kernel lets go of them, and the collector closes whichever nothing holds. It takes back the rest.
    """
    _forget_results(ids)
    handlers = {id: _let_go(id) for id in ids}
    try:
        gc.collect()
    finally:
        for id, reference in handlers.items():
            if (handler := reference()) and (widget := handler.__self__).comm:
                OPEN_WIDGETS[id] = widget
                widget.comm.on_msg(handler)


def _let_go(id: str) -> Any:
    widget = OPEN_WIDGETS.pop(id)
    reference = weakref.WeakMethod(widget._handle_msg)  # noqa: SLF001
    # A click may come on another thread meanwhile.
    widget.comm.on_msg(lambda message: (handler := reference()) and handler(message))
    return reference


def _forget_results(ids: Collection[str]) -> None:
    """IPython keeps each cell's last value as `Out[n]`, `_n` and `_`, which would keep every run's play."""
    shell: Any = get_ipython()
    results = shell.user_ns.get("_oh", {}) if shell else {}
    for number, result in list(results.items()):
        if any(result is OPEN_WIDGETS[id] for id in ids):
            del results[number]
            for names in (shell.user_ns, shell.user_ns_hidden, vars(shell.displayhook)):
                names.pop(f"_{number}", None)
                names.update({name: "" for name in ("_", "__", "___") if names.get(name) is result})
