"""Running a cell again closes the workbenches that its last run opened."""

from collections.abc import Callable

from IPython.core.getipython import get_ipython

_opened: dict[str, tuple[str, list[Callable[[], None]]]] = {}


def close_with_cell(close: Callable[[], None]) -> None:
    """Call `close` when a later run of the cell that is running opens a workbench."""
    kernel = getattr(get_ipython(), "kernel", None)
    request = kernel.get_parent() if kernel is not None and hasattr(kernel, "get_parent") else None
    cell = (request or {}).get("metadata", {}).get("cellId")
    if not request or not cell:
        return
    run = request["header"]["msg_id"]
    last_run, closers = _opened.get(cell, (run, []))
    while closers and last_run != run:
        closers.pop()()
    _opened[cell] = run, [*closers, close]
