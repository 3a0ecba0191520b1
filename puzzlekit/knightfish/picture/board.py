"""The plate on its anvil: squares that cool from red to silver, and where the hammer may go next."""

from collections.abc import Sequence
from functools import lru_cache

import puzzlekit.kit as kit
from puzzlekit.kit import Art, Event, Scene, art

from .. import narration
from ..pieces import EDGE, GOLD, HAMMER, PALE, lettered
from ..rules import Rules, legend_of, may_grow
from ..state import BLANK, WILD, State
from ..tables import listed_squares, tables_of
from . import motion

_MARGIN = 0.42
#: The combo's figure always has this many icons, so that it keeps its width.
_SLOTS = 5
_FREE_SLOT = art.rect(0.86, 0.86, corner=0.16, stroke="line", width=0.06)
#: Light red, dark red and black, as red, green and blue.
_HEATS = ((244, 112, 88), (150, 34, 32), (36, 33, 38))
_LIT = (
    art.rect(0.94, 0.94, corner=0.12, stroke=GOLD, width=0.15, opacity=0.35)
    + art.rect(0.89, 0.89, corner=0.1, stroke=EDGE, width=0.105)
    + art.rect(0.905, 0.905, corner=0.11, stroke="#ffe680", width=0.07)
)
_OUT_OF_REACH = art.rect(0.92, 0.92, corner=0.1, fill="#120c0c", opacity=0.3)
_HERE = (
    art.rect(0.92, 0.92, corner=0.1, stroke="#ffffff", width=0.05, dash=0.115)
    + art.circle(0.2, 0.35, -0.35, fill=PALE, stroke=EDGE, width=0.025)
    + art.place(HAMMER, 0.46, -0.23, scale=0.235, angle=45)
)
_SILVER = (
    art.rect(0.9, 0.9, corner=0.09, fill="#c6cdd6", stroke="#eef2f6", width=0.025)
    + art.polygon([(-0.44, 0.12), (0.12, -0.44), (0.34, -0.44), (-0.44, 0.34)], fill="#ffffff", opacity=0.5)
    + art.polygon([(-0.3, 0.44), (0.44, -0.3), (0.44, -0.22), (-0.22, 0.44)], fill="#ffffff", opacity=0.35)
    + sum((art.circle(0.035, x, y, fill="#7b8490") for x in (-0.33, 0.33) for y in (-0.33, 0.33)), ())
)


def draw(game: Rules, state: State, events: Sequence[Event]) -> Scene:
    tables, size, legal = tables_of(game), game.size, game.moves(state)
    scene = Scene(size, size, narration.status(game, state, legal), _MARGIN)
    scene.help = narration.help_text(game, state, legal)
    scene.log = [event.text for event in events if event.text]
    scene.clock = game.seconds_per_move if legal and state.at is not None else 0
    scene.add("anvil", _anvil(size), layer=0)
    wild_now = state.at is not None and tables.steering(state) == WILD
    for square, (name, symbol, count) in enumerate(
        zip(tables.names, state.symbols, state.strikes, strict=True)
    ):
        y, x = divmod(square, size)
        scene.add(f"iron {name}", _iron(count, tables.depth), x, y)
        label = f"{name}, {'finished' if count >= tables.depth else 'blank'}"
        if symbol != BLANK:
            symbol = WILD if wild_now and square == state.at else symbol
            scene.add(f"symbol {name}", _face(game, symbol), x, y - 0.05, layer=2)
            label = f"{name}, {tables.legend[symbol].name}, {kit.count(tables.depth - count, 'strike')} left"
        if name in legal:
            after = game.apply(state, name)
            if state.at is not None:
                scene.add(f"lit {name}", _LIT, x, y, layer=2)
            onward = tuple(listed_squares(game, after))
            preview = _onward(onward, size) + _price(
                narration.signed(game.score(after) - game.score(state)), x, y
            )
            scene.spot(
                x,
                y,
                f"{label}, in reach",
                name,
                tip=narration.prospect(game, state, name, after),
                preview=preview,
            )
        else:
            if legal and symbol != BLANK and square != state.at:
                scene.add(f"dim {name}", _OUT_OF_REACH, x, y, layer=2)
            scene.spot(x, y, label + ", the hammer is here" * (square == state.at), name if legal else None)
    if game.reveal:
        _draws_to_come(scene, game, state)
    if state.at is not None:
        scene.add("hammer", _HERE, state.at % size, state.at // size, layer=3)
    _figures(scene, game, state)
    motion.add(scene, game, events)
    return scene


def _draws_to_come(scene: Scene, game: Rules, state: State) -> None:
    """In the corner of each square, the symbol that it will draw next unless it earns a wild."""
    tables = tables_of(game)
    for square, (symbol, count) in enumerate(zip(state.symbols, state.strikes, strict=True)):
        count += square != state.at
        if count < tables.depth:
            face = _face(game, tables.next_symbol(state, square, symbol, count))
            y, x = divmod(square, game.size)
            scene.add(f"next {tables.names[square]}", _token(face), x - 0.29, y - 0.29, scale=0.3, layer=3)


def _figures(scene: Scene, game: Rules, state: State) -> None:
    tables = tables_of(game)
    score_tip, strikes_tip, combo_tip = narration.figure_tips(game)
    scene.stat("Score", narration.figure(game.score(state)), tip=score_tip)
    scene.stat("Strikes", f"{sum(state.strikes)} of {tables.depth * len(state.strikes)}", tip=strikes_tip)
    combo = tables.combo(state.sequence)
    latest = state.sequence[-min(combo.length, _SLOTS) if combo else -2 :]
    if not combo and not may_grow(game, latest):
        latest = latest[-1:]
    tokens = [_token(_face(game, symbol)) for symbol in latest]
    scene.stat("Combo", combo or "none", tokens + [_FREE_SLOT] * (_SLOTS - len(tokens)), combo_tip)


def _face(game: Rules, symbol: str) -> Art:
    return legend_of(game)[symbol].picture or lettered(symbol)


@lru_cache(maxsize=64)
def _token(face: Art) -> Art:
    return art.rect(0.94, 0.94, corner=0.16, fill=_heat(0.5)) + art.place(face, scale=1.25)


@lru_cache(maxsize=16)
def _anvil(size: int) -> Art:
    middle, side = (size - 1) / 2, size + 2 * _MARGIN
    anvil = art.rect(side - 0.04, side - 0.04, middle, middle, 0.24, fill=("#3c3f47", "#3a3e47"))
    anvil += art.rect(size + 0.1, size + 0.1, middle, middle, 0.14, fill="#120d0d")
    for n in range(size):
        anvil += art.text(chr(ord("a") + n), 0.22, n, size - 0.29, fill="#d5d9e0")
        anvil += art.text(size - n, 0.22, -0.72, n, fill="#d5d9e0")
    return anvil


def _heat(cooled: float) -> str:
    """The colour of iron that is this far from its first strike (0) to its last (1)."""
    hot, cold = _HEATS[:2] if cooled <= 0.5 else _HEATS[1:]
    share = 2 * cooled if cooled <= 0.5 else 2 * cooled - 1
    return "#" + "".join(f"{round(a + (b - a) * share):02x}" for a, b in zip(hot, cold, strict=True))


@lru_cache(maxsize=128)
def _iron(count: int, depth: int) -> Art:
    left = depth - count
    if left <= 0:
        return _SILVER
    cooled = count / max(depth - 1, 1)
    iron = art.rect(0.91, 0.91, corner=0.09, fill=_heat(cooled))
    if cooled < 1:
        for radius in (0.4, 0.31, 0.22):
            iron += art.circle(radius, y=-0.03, fill="#ffb060", opacity=0.13 * (1 - cooled) ** 1.5)
    iron += art.rect(0.88, 0.88, corner=0.08, stroke="#ffffff", width=0.02, opacity=0.17)
    gap = min(0.14, 0.75 / depth)
    for n in range(left):
        iron += art.circle(gap * 0.3, (n - (left - 1) / 2) * gap, 0.34, fill=PALE, stroke=EDGE, width=0.016)
    return iron


@lru_cache(maxsize=1024)
def _onward(squares: tuple[int, ...], size: int) -> Art:
    """A corner mark on each square that the next strike could reach, as one path."""
    marks = "".join(
        f"M{square % size - 0.42:g} {square // size + 0.42:g}h.27l-.27 -.27z" for square in squares
    )
    return art.path(marks, fill="#8fe3ff", stroke=EDGE, width=0.025) if marks else ()


@lru_cache(maxsize=1024)
def _price(points: str, x: int, y: int) -> Art:
    tag = art.rect(0.15 + 0.15 * len(points), 0.3, x, y + 0.36, 0.15, fill=GOLD, stroke=EDGE, width=0.025)
    return tag + art.text(points, 0.23, x, y + 0.36, fill=EDGE, bold=True)
