"""Closing a workbench once another has taken its place, unless something still holds it.

Its place is the cell that made it, or the Output widget that shows it. One that a callback made has none, and
lasts for as long as a box or a variable holds it.
"""

import threading
import weakref
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any

import ipywidgets
from IPython.core.getipython import get_ipython

from . import kernel
from .comm import Comm
from .kernel import OPEN_WIDGETS, Run


@dataclass(eq=False)
class _Opened:
    """It holds neither the workbench nor its play."""

    id: str
    comm: Comm
    run: Run | None
    #: The boxes that were there before it, which outlast its place in an Output.
    older_boxes: frozenset[str]
    output: Any = None
    #: The form of `interact` that made it, and the arguments of that step.
    form: Any = None
    step: object = None
    #: Whether its Output has been seen to show it, whether it has no place now, and whether a cell shows it.
    arrived: bool = False
    dropped: bool = False
    in_a_cell: bool = False


_lock = threading.RLock()
_opened: list[_Opened] = []
#: By cell, the id of its latest run.
_latest: dict[str, str] = {}
#: The run that made each box, and the one that first put a workbench in each Output.
_box_runs: dict[str, Run | None] = {}
_output_runs: weakref.WeakKeyDictionary[Any, Run | None] = weakref.WeakKeyDictionary()


def played_elsewhere(is_same: Callable[[Any], bool]) -> Any:
    """The workbench that this very cell opened for another page, which this page has yet to join. Or None."""
    run = kernel.running_cell()
    for old in _still_open():
        again = run and old.run and old.run != run and old.run._replace(id=run.id) == run
        elsewhere = again and old.comm.has_other_players() and not old.comm.is_shown_here()
        if elsewhere and is_same(OPEN_WIDGETS[old.id]):
            old.run = run
            return OPEN_WIDGETS[old.id]
    return None


def made(id: str, comm: Comm) -> None:
    """Called as a workbench is made."""
    _follow_cells()
    if run := kernel.running_cell():
        _latest[run.cell] = run.id
    with _lock:
        new = _Opened(id, weakref.proxy(comm), run, frozenset(kernel.open_widgets(ipywidgets.Box)))
        if _place(new):
            # Whatever moves its slider later, an Output's workbenches go with the cell that first filled it.
            first = _output_runs.get(new.output)
            new.run = _output_runs[new.output] = run if first is None or _is_over(first) else first
        in_a_callback = kernel.header("msg_type") == "comm_msg"
        if in_a_callback or new.output is not None:
            sweep()
        new.dropped = in_a_callback and new.output is None
        _opened.append(new)


def displayed(id: str) -> None:
    with _lock:
        for opened in _still_open():
            if opened.id == id:
                opened.dropped = opened.arrived = False
                opened.in_a_cell |= not _place(opened)


def _place(opened: _Opened) -> bool:
    """Note the Output that would get whatever was displayed now. Returns whether there is one."""
    form, outputs = kernel.running_form(), kernel.open_widgets(ipywidgets.Output).values()
    capturing = (each for each in outputs if each.msg_id and each.msg_id == kernel.header("msg_id"))
    if (output := form.out if form else next(capturing, None)) is None:
        return False
    opened.output, opened.form = output, form
    opened.step = form.kwargs if form and form.clear_output else None
    for other in _opened:
        other.dropped |= other.output is output and opened.step is not None and other.step is not opened.step
    output.observe(_follow_output, "outputs")
    return True


def _follow_output(change: Any) -> None:
    """A page reports what an Output holds with gaps, so one that a later one has overtaken is gone too."""
    with _lock:
        overtaken = False
        for opened in reversed([each for each in _still_open() if each.output is change.owner]):
            if kernel.shows(change.owner, opened.id):
                opened.arrived = overtaken = True
            else:
                opened.dropped |= opened.arrived or overtaken
        sweep()


@cache
def _follow_cells() -> None:
    _note_boxes(None)
    if shell := get_ipython():
        shell.events.register("pre_run_cell", lambda _: _note_boxes(None))
        shell.events.register("post_run_cell", _after_cell)


def _note_boxes(run: Run | None) -> None:
    with _lock:
        runs = {id: _box_runs.get(id, run) for id in kernel.open_widgets(ipywidgets.Box)}
        _box_runs.clear()
        _box_runs.update(runs)


def _after_cell(_: object) -> None:
    """Only now has `bench = pk.play(...)` let go of the last run's workbench."""
    if run := kernel.running_cell():
        _note_boxes(run)
        _latest[run.cell] = run.id
        runs = (*_box_runs.values(), *(each.run for each in _still_open()))
        if any(each and each.cell == run.cell and each != run for each in runs):
            sweep()
            for new in _still_open():
                if new.run == run:
                    # It may have come on the page while the play that it could resume was still open.
                    new.comm.look_at_the_store()
    for each in _still_open():
        each.comm.follow_variables()


def _still_open() -> list[_Opened]:
    with _lock:
        _opened[:] = [each for each in _opened if each.id in OPEN_WIDGETS]
        return list(_opened)


def _is_over(run: Run | None) -> bool:
    return run is not None and _latest.get(run.cell, run.id) != run.id


def sweep() -> None:
    """Close all that have lost their places. If there are any, it costs a full collection."""
    with _lock:
        if unseen := {id for opened in _still_open() for id in _unseen(opened)}:
            kernel.close_unless_held(unseen)


def _unseen(opened: _Opened) -> list[str]:
    """The ids of a workbench that has lost its place, and of the boxes that lost theirs with it."""
    if _is_over(opened.run):
        if opened.comm.has_other_players():
            return []
    elif not opened.dropped or opened.in_a_cell or _shown_elsewhere(opened):
        return []
    bench, *boxes = kernel.with_its_boxes(opened.id)
    in_its_output = set() if opened.output is None else set(boxes) - opened.older_boxes
    ids = [bench, *(box for box in boxes if box in in_its_output or _is_over(_box_runs.get(box)))]
    if opened.form and any(opened.form.result is OPEN_WIDGETS[id] for id in ids):
        opened.form.result = None
    return ids


def _shown_elsewhere(opened: _Opened) -> bool:
    outputs = kernel.open_widgets(ipywidgets.Output).values()
    return any(kernel.shows(each, opened.id) for each in outputs if each is not opened.output)
