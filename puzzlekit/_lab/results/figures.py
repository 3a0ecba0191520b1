"""Boards with captions, as results show them in a notebook: in HTML, with a PNG of the same beside it."""

import base64
import textwrap
from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import suppress
from html import escape
from typing import Any, NamedTuple

from puzzlekit._core.contract.game import Game
from puzzlekit._scene import art
from puzzlekit._scene.parts import View
from puzzlekit._scene.raster import png
from puzzlekit._scene.scene import Scene
from puzzlekit._scene.svg import document, markup, picture

_MOST_FRAMES = 12
#: A board with a longer SVG is shown as a PNG, or a dozen small pictures would take megabytes.
_LONGEST_SVG = 100_000
#: The PNG's measures, in pixels.
_WIDTH, _GAP, _LETTER, _LINE = 660, 10, 13, 18


class Board(NamedTuple):
    svg: str
    caption: str

    @property
    def size(self) -> tuple[int, int]:
        width, height = (
            int(self.svg.split(f' {side}="', 1)[1].split('"', 1)[0]) for side in ("width", "height")
        )
        return width, height


class Page(NamedTuple):
    """A sentence, boards under it, and then lines of text or a table whose first row is its heading."""

    sentence: str
    boards: Sequence[Board]
    lines: Sequence[str] = ()
    table: Sequence[Sequence[str]] = ()


class Illustrated(ABC):
    """A result that shows itself as a page."""

    @abstractmethod
    def _page(self) -> Page: ...

    def _repr_html_(self) -> str:
        return as_html(self._page())

    def as_page(self) -> str:
        """The text of a web page to read, which `pk.export(result, "why.html")` writes."""
        from . import reading

        return reading.page(type(self).__name__, [self._repr_html_()], reading.games_of(self))

    def _repr_mimebundle_(self, include: object = None, exclude: object = None) -> dict[str, str]:
        return bundle(self._page())


def bundle(page: Page) -> dict[str, str]:
    """What a notebook shows: HTML and, but for Pyodide, which has no rasteriser, a PNG."""
    shown = {"text/html": as_html(page)}
    with suppress(ImportError):
        shown["image/png"] = base64.b64encode(png(_sheet(page))).decode()
    return shown


def board(scene: Scene, caption: str, pixels: int = 150, figures: bool = False) -> Board:
    """One board, whose longer side is `pixels`. `figures` writes the scene's own status under it."""
    svg = picture(scene, caption=figures, scale=pixels / max(scene.view.width, scene.view.height))
    return Board(svg, caption)


def film(game: Game[Any], state: Any, moves: Sequence[str], seat: int = 1) -> list[Board]:
    """A line of play as a row of boards. A long line is sampled evenly, first and last included."""
    shown = {round(frame * len(moves) / (_MOST_FRAMES - 1)) for frame in range(_MOST_FRAMES)}
    frames = [board(game.scene(state, seat), "Start", 150 if moves else 260)]
    for number, move in enumerate(moves, 1):
        state = game.apply(state, move)
        if number in shown:
            frames.append(board(game.scene(state, seat), f"{number}. {move}"))
    return frames


def image(svg: str, words: str) -> str:
    """An untrusted notebook prefers HTML to PNG, and strips every <svg> from it, but not an <img>."""
    return _img("svg+xml", svg.encode(), words)


def _board_image(board: Board) -> str:
    if len(board.svg) > _LONGEST_SVG:
        # Pyodide has no rasteriser.
        with suppress(ImportError):
            return _img("png", png(board.svg, 2), board.caption, f' width="{board.size[0]}"')
    return image(board.svg, board.caption)


def _img(kind: str, content: bytes, words: str, more: str = "") -> str:
    return (
        f'<img src="data:image/{kind};base64,{base64.b64encode(content).decode()}"{more} '
        f'alt="{escape(words)}" style="border-radius:6px;margin:0;max-width:100%">'
    )


def as_html(page: Page) -> str:
    boards = "".join(
        f'<figure style="margin:0;text-align:center">{_board_image(each)}'
        f'<figcaption style="font-size:0.9em;max-width:{max(each.size)}px">'
        f"{escape(each.caption)}</figcaption></figure>"
        for each in page.boards
    )
    lines = "".join(f"<div>{escape(line)}</div>" for line in page.lines)
    rows = "".join(
        "<tr>" + "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in row) + "</tr>"
        for row, tag in zip(page.table, ["th", *["td"] * len(page.table)], strict=False)
    )
    return (
        f'<div><p style="margin:0 0 8px">{escape(page.sentence)}</p>'
        f'<div style="display:flex;flex-wrap:wrap;gap:8px">{boards}<div>{lines}</div></div>'
        f"{rows and f'<table>{rows}</table>'}</div>"
    )


def _sheet(page: Page) -> str:
    """The page as one SVG picture, on its own paper so that it reads on a dark page too."""
    parts: list[str] = []

    def write(words: str, left: float, top: float, width: float) -> float:
        for line in textwrap.wrap(words, max(8, int(width / _LETTER / 0.56))):
            parts.append(markup(art.text(line, _LETTER, left, top + _LINE / 2, anchor="start"), False))
            top += _LINE
        return top

    across = max([_WIDTH, *(each.size[0] + 2 * _GAP for each in page.boards)])
    left: float = _GAP
    top = bottom = write(page.sentence, _GAP, _GAP, _WIDTH - 2 * _GAP) + _GAP
    for each in page.boards:
        width, height = each.size
        if left + width > across:
            left, top = _GAP, bottom
        parts.append(f'<g transform="translate({left} {top})">{each.svg}</g>')
        bottom = max(bottom, write(each.caption, left, top + height, width) + _GAP)
        left += width + _GAP
    for line in [*page.lines, *(" | ".join(filter(None, row)) for row in page.table)]:
        bottom = write(line, _GAP, bottom, _WIDTH - 2 * _GAP)
    paper = f'<rect width="{across}" height="{bottom + _GAP}" fill="white"/>'
    return document(paper + "".join(parts), View(0, 0, across, bottom + _GAP), 1, page.sentence)
