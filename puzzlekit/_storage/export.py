"""Positions and plays as files to post, print or pass on."""

import base64
import os
from collections.abc import Iterable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from functools import singledispatch
from pathlib import Path
from typing import Any

from puzzlekit._core.contract.game import Bot, Game, title_of
from puzzlekit._core.disk import write_sparing
from puzzlekit._core.errors import brief
from puzzlekit._core.playing.move_lists import read_moves
from puzzlekit._core.playing.play import Play
from puzzlekit._core.seals import is_untouched_page, sealed
from puzzlekit._core.text import count
from puzzlekit._scene import raster
from puzzlekit._scene import strip as strips
from puzzlekit._scene.scene import Scene

from .notebook import notebook
from .replacing import is_untouched_notebook

MAX_MOVES_DRAWN = 300

MEDIA_TYPES = {
    "svg": "image/svg+xml",
    "png": "image/png",
    "gif": "image/gif",
    "pdf": "application/pdf",
    "ipynb": "application/x-ipynb+json",
    "html": "text/html",
}
#: A picture may be replaced, as is usual.
_MAY_GO = {"ipynb": is_untouched_notebook, "html": is_untouched_page}
_WHOLE_MAP = {"view": {"fit": True}}


class Export:
    """An exported file: its `data`, and its `path` if it was written. A picture shows itself.

    `files` names the files of yours that a web page carries.
    """

    def __init__(self, format: str, data: bytes, path: Path | None, files: Sequence[str] = ()) -> None:
        self.files = tuple(files)
        self.format = format
        self.data = data
        self.path = path

    def __repr__(self) -> str:
        where = f", written to {self.path}" if self.path else ""
        where += f", carrying {', '.join(self.files)}" if self.files else ""
        return f"<{self.format.upper()} export: {count(len(self.data), 'byte')}{where}>"

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        kind = MEDIA_TYPES[self.format]
        if not kind.startswith("image/"):
            return {}
        return {kind: (self.data if self.format == "svg" else base64.b64encode(self.data)).decode()}


def export(
    what: Any,
    path: str | os.PathLike[str] | None = None,
    *,
    format: str | None = None,
    state: Any = None,
    moves: str | Iterable[str] | None = None,
    seed: int | None = None,
    seat: int | None = None,
    strip: bool = False,
    between: tuple[int, int] | None = None,
    columns: int = 4,
    seconds: float = 0.6,
    zoom: float = 1,
    dark: bool = False,
    hints: bool = False,
    designer: str | None = None,
    about: str | None = None,
    bots: Mapping[int, str | Bot] | None = None,
    offline: bool | str | os.PathLike[str] = False,
    files: Sequence[str | os.PathLike[str]] = (),
    overwrite: bool = False,
) -> Export:
    """Write a picture, a film, a notebook or a web page of a game.

    `what` is a workbench, a Scene or a game. A game begins at `state`, or else at the opening for `seed`, and
    then `moves` are played. The path's ending, or `format`, says what to write:

    - "svg" or "png" is the last position. With `strip` it is every position, in this many `columns`.
    - "gif" is a film that rests `seconds` on each position.
    - "pdf" is the strip, on pages.
    - "ipynb" is a notebook with the rules, the parameters and the play.
    - "html" is a web page on which anyone can play the game.

    Pictures show what `seat` sees. `zoom` multiplies their size, `dark` picks the dark theme, and
    `between=(10, 20)` draws only the positions from after move 10 to after move 20.

    A page has `hints` only if you allow them, `designer` and `about` on its title screen, and `bots` in their
    seats. With `offline`, which is True or the folder of Pyodide's files, it needs no network. If your rules
    read a file that the page turns out to lack, name it in `files`.

    `what` may also be a result of the lab, which is written as a web page. Without `overwrite`, a notebook or
    a page replaces only one that was exported and has not been edited since.
    """
    target = None if path is None else Path(path).expanduser()
    kind = _format(target, format)
    for name, value, highest in (("columns", columns, 50), ("seconds", seconds, 60), ("zoom", zoom, 8)):
        if not isinstance(value, int if name == "columns" else int | float) or not 0 < value <= highest:
            raise ValueError(f"{name} is a number above 0 and up to {highest}, not {brief(value)}.")
    if not isinstance(what, Game) and any(given is not None for given in (state, moves, seed)):
        raise TypeError("state, moves and seed go with a game. A workbench or a Scene has its own position.")
    is_position = kind in ("svg", "png") and not strip
    if is_position and between is not None:
        raise ValueError("between picks the moves of a GIF or a strip. For a strip, add strip=True.")

    if kind != "html" and (hints or designer or about or bots or offline or files):
        raise ValueError(
            "hints, designer, about, bots, offline and files are for a web page, ending in .html."
        )
    if kind == "html" and (moves is not None or between is not None):
        raise ValueError("A web page opens at the start of play, so it takes no moves. Give it a state.")

    carried: list[str] = []
    if hasattr(what, "as_page"):
        if kind != "html" or hints or designer or about or bots or offline or files:
            raise ValueError('A result is exported as a page with no options: pk.export(result, "why.html").')
        data = what.as_page().encode(errors="replace")
    elif isinstance(what, Scene):
        if not is_position:
            raise ValueError(
                "A Scene is one position, for SVG or PNG. For a play, export a workbench or a game."
            )
        data = _picture(what.svg(dark), kind, zoom)
    else:
        source = _played(what, state, moves, seed) if isinstance(what, Game) else what
        with holding(source) as (play, own_seat):
            seat = _seat(play, own_seat if seat is None else seat)
            if is_position:
                ui = play.history.ui.get(seat, {}) | _WHOLE_MAP
                data = _picture(play.game.scene(play.state, seat, ui).svg(dark), kind, zoom)
            elif kind == "ipynb":
                data = notebook(play)
            elif kind == "html":
                from .web.page import Options, web_page

                options = Options(hints, designer, about, offline, files)
                data, carried = web_page(play, seat, bots_of(what) if bots is None else bots, options)
            else:
                title, panels, animate = _title(play), _panels(play, seat, between), play.game.animation
        if kind == "gif":
            from puzzlekit._scene import film

            data = film.gif([panel.scene for panel in panels], dark, zoom, seconds, animate)
        elif kind == "pdf":
            data = strips.pdf(title, panels, columns, dark)
        elif strip and kind in ("svg", "png"):
            data = _picture(strips.sheet(title, panels, columns, dark), kind, zoom)
    data = sealed(data) if kind == "html" else data
    if target:
        is_picture = target.suffix[1:].lower() == kind
        write_sparing(target, data, overwrite, _MAY_GO.get(kind, lambda old: is_picture))
    return Export(kind, data, target, carried)


@singledispatch
def holding(source: object) -> AbstractContextManager[tuple[Play, int]]:
    """The play and the seat of whatever has them. A front end registers its own kind."""
    if not isinstance(source, Play):
        raise TypeError(f"Expected a workbench from pk.play, not {brief(source)}.")
    return nullcontext((source, 1))


@singledispatch
def bots_of(source: object) -> Mapping[int, str | Bot]:
    """The bots in the seats of whatever `holding` takes."""
    return {}


def _format(path: Path | None, format: str | None) -> str:
    ending = path.suffix[1:].lower() if path else ""
    kind = str(format).strip().lstrip(".").lower() if format else ending if path else "png"
    if kind not in MEDIA_TYPES:
        raise ValueError(
            f"Cannot export {brief(format or (path and path.name))}. "
            f"The formats are: {', '.join(MEDIA_TYPES)}."
        )
    if ending in MEDIA_TYPES and ending != kind:
        raise ValueError(f"The format is {kind}, but the file's name ends in .{ending}.")
    return kind


def _played(game: Game[Any], state: Any, moves: str | Iterable[str] | None, seed: int | None) -> Play:
    play = Play.begin(game, seed, state)
    for move in [] if moves is None else read_moves(play.game, play.state, moves):
        play.move(move)
    return play


def _seat(play: Play, seat: object) -> int:
    if not isinstance(seat, int) or not 1 <= seat <= play.game.players:
        raise ValueError(f"There is no seat {brief(seat)}: this game has {count(play.game.players, 'seat')}.")
    return seat


def _picture(drawn: str, kind: str, zoom: float) -> bytes:
    return drawn.encode() if kind == "svg" else raster.png(drawn, zoom)


def _title(play: Play) -> str:
    outcome = play.game.outcome(play.state)
    return f"{title_of(play.game)}: {count(play.at, 'move')}{f', {outcome}' if outcome else ''}"


def _panels(play: Play, seat: int, between: tuple[int, int] | None) -> list[strips.Panel]:
    first, last = between or (0, play.at)
    if not 0 <= first <= last <= play.at:
        raise ValueError(f"between is two move numbers in order, from 0 to {play.at}, not {brief(between)}.")
    if last - first > MAX_MOVES_DRAWN:
        raise ValueError(
            f"That is {last - first:,} moves, and a GIF or a strip holds {MAX_MOVES_DRAWN} at most. "
            f"Pick some, as in between=({last - MAX_MOVES_DRAWN}, {last})."
        )
    game, moves, panels = play.game, play.moves, []
    # Notes are about the latest position, so earlier ones are drawn without.
    ui: dict[str, Any] = {}
    for at in range(first, last + 1):
        events = game.events(play.states[at - 1], moves[at - 1]) if at else ()
        scene = game.scene(play.states[at], seat, ui, events)
        ui = {"view": scene.camera} if scene.camera else {}
        panels.append(strips.Panel(f"{at}. {moves[at - 1]}" if at else "Start", scene))
    return panels
