"""The board: squares that change with each strike, where the next may fall, and how a strike is acted out."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING

import puzzlekit.kit as kit
from puzzlekit.kit import (
    Animate,
    Art,
    Change,
    Chime,
    Cue,
    Cues,
    Event,
    Look,
    Say,
    Scene,
    Show,
    Sound,
    art,
    remembered,
)

from .state import BLANK, WILD, State
from .theme import CRAFTS, figure

if TYPE_CHECKING:
    from .rules import Knightfish

_MARGIN = 0.42
#: The combo's figure always has this many icons, so that it keeps its width.
_SLOTS = 5
#: Seconds from the click to the blow.
_BLOW = 0.09
_SWING: Look = (0, {"angle": 55}), (_BLOW, {"angle": 0}), (0.2, {"angle": 16}), (0.36, {"opacity": 0})
_SPIN_IN: Look = (
    (0, {"scale": 0.2, "angle": -180}),
    (0.4, {"scale": 2.4, "angle": 0}),
    (1.1, {"scale": 0.8, "opacity": 0}),
)


def draw(game: Knightfish, state: State, events: Sequence[Event]) -> Scene:
    legal, theme = game.moves(state), game.theme
    scene = Scene(game.size, game.size, _status(game, state, legal), _MARGIN)
    scene.help = _help(game)
    scene.log = [event.text for event in events if event.text]
    scene.clock = game.seconds_per_move if legal and state.at is not None else 0
    scene.add("anvil", _frame(game), layer=0)
    for at in range(len(state.strikes)):
        _draw_square(scene, game, state, at, legal)
    if state.at is not None:
        scene.add("hammer", theme.sprites["here"], *game.layout.places[game.layout.names[state.at]], layer=3)
    _add_figures(scene, game, state)
    # A subclass with a theme of its own has no other craft.
    if theme is CRAFTS[str(game.craft)]:
        for name in CRAFTS:
            scene.button(name.capitalize(), Change(craft=name), pressed=name == game.craft, group="Craft")
    kit.act_out(scene, events, _cues(game), place=game.layout.places.get)
    return scene


def _draw_square(scene: Scene, game: Knightfish, state: State, at: int, legal: list[str]) -> None:
    theme, name, struck, is_here = game.theme, game.layout.names[at], state.strikes[at], at == state.at
    x, y = game.layout.places[name]
    symbol = game.steering_symbol(state) if is_here else state.symbols[at]
    scene.add(f"iron {name}", _square(game, struck), x, y)
    label = f"{name}, {'finished' if struck >= game.strikes else 'blank'}"
    if symbol != BLANK:
        scene.add(f"symbol {name}", _face(game, symbol), x, y - 0.05, layer=2)
        label = f"{name}, {game.known_symbols[symbol].name}, {_left(game, struck)}"
    # The symbol fills the square, so what a subclass lays there goes in a corner.
    for key, thing in game.additions.things.items():
        if game.layout.squares[at] in getattr(state, key):
            scene.add(f"{key} {x},{y}", _tag(game, thing.picture), x + 0.3, y + 0.28, scale=0.42, layer=3)
            label += f", {thing.label}"
    if game.reveal and (coming := game.next_symbol(state, at, struck if is_here else struck + 1)) != BLANK:
        scene.add(f"next {name}", _token(game, coming), x - 0.29, y - 0.29, scale=0.3, layer=3)

    if name in legal:
        if state.at is not None:
            scene.add(f"lit {name}", theme.sprites["lit"], x, y, layer=2)
        after = game.apply(state, name)
        price = _price(game, _signed(game.score(after) - game.score(state)), x, y)
        preview = _onward(game, tuple(game.moves(after))) + price
        scene.spot(x, y, f"{label}, in reach", name, tip=prospect(game, state, name, after), preview=preview)
    else:
        if legal and symbol != BLANK and not is_here:
            scene.add(f"dim {name}", theme.sprites["dim"], x, y, layer=2)
        scene.spot(x, y, f"{label}, {theme.say('here')}" if is_here else label, name if legal else None)


def _add_figures(scene: Scene, game: Knightfish, state: State) -> None:
    say, sequence = game.theme.say, state.sequence
    scene.stat("Score", figure(game.score(state)), tip=say("score_tip"))
    made = f"{sum(state.strikes)} of {game.strikes * len(state.strikes)}"
    scene.stat(say("strikes_label"), made, tip=say("strikes_tip", each=game.strikes))
    combo = game.strike_worth(sequence[:-1], sequence[-1])[1] if sequence else None
    shown = min(combo.length, _SLOTS) if combo else 2 if game.may_grow(sequence[-2:]) else 1
    tokens = [_token(game, symbol) for symbol in sequence[-shown:]]
    free = [game.theme.sprites["free-slot"]] * (_SLOTS - len(tokens))
    combo_tip = f"{say('combo_tip')} {kit.explain(game, 'combos')}"
    scene.stat("Combo", combo or "none", tokens + free, combo_tip)


# Words


@kit.table
def _help(game: Knightfish) -> str:
    return " ".join(
        [game.theme.say("help"), *(kit.explain(game, rule) for rule in ("reach", "stops", "combos"))]
    )


@remembered
def _left(game: Knightfish, struck: int) -> str:
    return f"{game.theme.strikes(game.strikes - struck)} left"


def _status(game: Knightfish, state: State, legal: list[str]) -> str:
    say, names = game.theme.say, game.layout.names
    if not legal:
        left, outcome = game.strikes_left(state), game.outcome(state)
        stranded = outcome != "won" and game.is_stranded(state)
        end = "Stranded" if stranded else f"The game is {outcome or 'at a stop'}"
        return f"{end} with {game.theme.strikes(left)} to go." if left else say("won")
    # An added move has a button to speak for it, unless it is the only way on.
    legal = [move for move in legal if not kit.added_move(game, move)] or legal
    symbol, moves = game.steering_symbol(state), kit.listed(legal, most=8, joint="or")
    unfinished = {names[at] for at, n in enumerate(state.strikes) if n < game.strikes and at != state.at}
    if symbol == WILD and unfinished.issubset(legal):
        return say("begin" if state.at is None else "anywhere")
    # A subclass's own `moves` may list more than the symbol reaches.
    if state.at is None or not {names[to] for to in game.in_reach(state)}.issuperset(legal):
        return f"Play {moves}."
    return say("steered", symbol=game.known_symbols[symbol].name, square=names[state.at], moves=moves)


def prospect(game: Knightfish, state: State, move: str, after: State) -> str:
    """What a move would score, and the choice that it would leave."""
    gain, reasons = game.score(after) - game.score(state), []
    layer = min(after.strikes) if min(after.strikes) > min(state.strikes) else 0
    if (to := game.layout.number_named.get(move)) is not None:
        points, combo, _ = game.strike_worth(state.sequence, state.symbols[to])
        # A subclass may score in its own way, and then the combo explains nothing.
        if combo and math.isclose(gain, points + (game.layer_bonus(layer) if layer else 0), abs_tol=1e-6):
            reasons.append(str(combo).lower())
    if layer:
        reasons.append("completes a layer")
    scores = f"Scores {figure(gain)}" + (f" ({', '.join(reasons)})" if reasons else "")
    if onward := game.moves(after):
        return f"{scores} and leaves {kit.count(len(onward), 'move')}."
    outcome = game.outcome(after)
    if outcome == "won" and not game.strikes_left(after):
        return f"{scores} and finishes the board."
    return (
        f"{scores} and {'wins' if outcome == 'won' else 'loses' if outcome == 'lost' else 'ends'} the game."
    )


def _signed(points: float) -> str:
    return f"+{figure(points)}" if points >= 0 else figure(points)


# Pictures


@remembered
def _frame(game: Knightfish) -> Art:
    size, colours = game.size, game.theme.colours
    middle, side = (size - 1) / 2, size + 2 * _MARGIN - 0.04
    frame = art.rect(side, side, middle, middle, 0.24, fill=colours["frame"])
    frame += art.rect(size + 0.1, size + 0.1, middle, middle, 0.14, fill=colours["ground"])
    for n in range(size):
        frame += art.text(chr(ord("a") + n), 0.22, n, size - 0.29, fill=colours["coordinates"])
        frame += art.text(size - n, 0.22, -0.72, n, fill=colours["coordinates"])
    return frame


@remembered
def _square(game: Knightfish, struck: int) -> Art:
    """A square in the colour of its stage, with a dot for each strike that it still takes."""
    sprites, colours, left = game.theme.sprites, game.theme.colours, game.strikes - struck
    if left <= 0:
        return sprites["finished"]
    progress = struck / max(game.strikes - 1, 1)
    square = art.tinted(sprites["square"], {colours["stages"][0].lower(): _stage_colour(game, progress)})
    if progress < 1:
        square += art.place(sprites["glow"], opacity=(1 - progress) ** 1.5)
    gap = min(0.14, 0.75 / game.strikes)
    for n in range(left):
        x = (n - (left - 1) / 2) * gap
        square += art.circle(gap * 0.3, x, 0.34, fill=colours["pale"], stroke=colours["edge"], width=0.016)
    return square


def _stage_colour(game: Knightfish, progress: float) -> str:
    """The colour of a square that is this far from its first strike (0) to its last (1)."""
    stages = [bytes.fromhex(colour[1:]) for colour in game.theme.colours["stages"]]
    stage, share = divmod(progress * (len(stages) - 1), 1)
    before, after = stages[int(stage)], stages[min(int(stage) + 1, len(stages) - 1)]
    return "#" + bytes(round(a + (b - a) * share) for a, b in zip(before, after, strict=True)).hex()


@remembered
def _face(game: Knightfish, symbol: str) -> Art:
    """A symbol that came with no picture shows its letter."""
    colours = game.theme.colours
    disc = art.circle(0.27, fill=colours["pale"], stroke=colours["edge"], width=0.026)
    return game.known_symbols[symbol].picture or disc + art.text(
        symbol, 0.36, fill=colours["edge"], bold=True
    )


@remembered
def _token(game: Knightfish, symbol: str) -> Art:
    tile = art.rect(0.94, 0.94, corner=0.16, fill=_stage_colour(game, 0.5))
    return tile + art.place(_face(game, symbol), scale=1.25)


def _tag(game: Knightfish, picture: Art) -> Art:
    colours = game.theme.colours
    return art.circle(0.5, fill=colours["frame"], stroke=colours["pale"], width=0.06) + art.place(
        picture, scale=0.85
    )


def _onward(game: Knightfish, moves: Sequence[str]) -> Art:
    """A corner mark on each square that the next strike could reach, as one path."""
    places, colours = filter(None, map(game.layout.places.get, moves)), game.theme.colours
    marks = "".join(f"M{x - 0.42:g} {y + 0.42:g}h.27l-.27 -.27z" for x, y in places)
    return art.path(marks, fill=colours["onward"], stroke=colours["edge"], width=0.025) if marks else ()


@remembered
def _price(game: Knightfish, points: str, x: int, y: int) -> Art:
    gold, edge = game.theme.colours["gold"], game.theme.colours["edge"]
    tag = art.rect(0.15 + 0.15 * len(points), 0.3, x, y + 0.36, 0.15, fill=gold, stroke=edge, width=0.025)
    return tag + art.text(points, 0.23, x, y + 0.36, fill=edge, bold=True)


# Motion and sound


@kit.table
def _cues(game: Knightfish) -> Cues:
    theme, size, effects = game.theme, game.size, game.theme.effects

    def plaque(words: str, height: float, after: float, above: float = 0, look: str = "float") -> Say:
        pale, edge, gold = (theme.colours[name] for name in ("pale", "edge", "gold"))
        return Say(words, pale, size=height, look=look, above=above, plate=edge, edge=gold, after=after)

    def strike(event: Event) -> Cue:
        x, y = game.layout.places.get(event.square, (0, 0))
        # Hot iron thuds, and cold iron rings.
        progress = event.strikes / game.strikes
        return Cue(
            Show("flash", ((0, {"opacity": 0.8}), (0.25, {"opacity": 0})), after=_BLOW),
            Show(effects["strike"], after=_BLOW),
            Show(theme.sprites["tool"], _SWING, at=(x + 1, y - 0.3)),
            Sound(effects["strike_sound"], pitch=2**progress, length=1 + 3 * progress, after=_BLOW),
            plaque(_signed(event.points), 0.24, after=0.22, above=0.3),
        )

    def combo(event: Event) -> Cue:
        notes = range(1, min(event.length, 8) + 1)
        words = plaque(f"{event.name} ×{event.multiplier:g}", 0.26, after=_BLOW, above=-0.85)
        return Cue(words, Chime(notes, gap=0.06, wave="sine", after=0.17))

    def layer(event: Event) -> Cue:
        is_last = event.layer == game.strikes
        words = theme.say("last_layer_banner" if is_last else "layer_banner", layer=event.layer)
        words += f"  {_signed(event.bonus)}" if event.bonus else ""
        flashes = (Show("flash", at=(x, y), after=0.2 + 0.3 * (x + y) / size) for x, y in game.layout.plate)
        notes = (0, 2, 3, 5, 3, 5, 7, 8, 10) if is_last else (0, 2, 3, 5)
        banner = plaque(words, size / 14, after=0.25, look="proclaim")
        return Cue(*flashes, banner, Chime(notes, gap=0.12, wave="sine", after=0.35))

    return {
        "symbol": lambda event: Cue(Animate("pop", f"symbol {event.square}")),
        "strike": strike,
        "combo": combo,
        "silver": Cue(Show(theme.sprites["glint"], "twinkle", after=0.2)),
        "layer": layer,
        "wild": Cue(
            Show(_face(game, WILD), _SPIN_IN, after=1.2), Sound("rise", pitch=9, length=2.5, after=1.2)
        ),
        "stranded": Cue(Sound(effects["stranded_sound"], after=0.35), Sound("fall", length=3, after=0.35)),
    }
