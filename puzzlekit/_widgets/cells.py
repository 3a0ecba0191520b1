"""Running a cell again closes the workbenches that its last run opened."""

from typing import Any, Protocol

from IPython.core.getipython import get_ipython


class Closable(Protocol):
    def close(self) -> None: ...


_opened: dict[str, tuple[str, list[Closable]]] = {}


def close_with_cell(bench: Closable) -> None:
    """Close this workbench when a later run of the cell that is running opens another."""
    shell: Any = get_ipython()
    kernel = getattr(shell, "kernel", None)
    request = kernel.get_parent() if kernel is not None and hasattr(kernel, "get_parent") else None
    cell = (request or {}).get("metadata", {}).get("cellId")
    if not request or not cell:
        return
    run = request["header"]["msg_id"]
    last_run, benches = _opened.get(cell, (run, []))
    while benches and last_run != run:
        old = benches.pop()
        old.close()
        _drop_from_outputs(shell, old)
    _opened[cell] = run, [*benches, bench]


def _drop_from_outputs(shell: Any, bench: Closable) -> None:
    """IPython keeps each cell's last value as `Out[n]` and `_n`, which would keep every run's whole play."""
    outputs = shell.user_ns.get("_oh", {})
    for number in [number for number, value in outputs.items() if value is bench]:
        del outputs[number]
        for names in (shell.user_ns, shell.user_ns_hidden):
            if names.get(f"_{number}") is bench:
                del names[f"_{number}"]
