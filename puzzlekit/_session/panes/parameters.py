"""The parameter panel, made from the game's traits."""

import contextlib
import math
import re
from typing import Any

from traitlets import Bool, Enum, Float, Int, TraitType, Unicode

from puzzlekit._core import syntax, text
from puzzlekit._core.chance import settle_seed
from puzzlekit._core.contract.game import Game, title_of
from puzzlekit._core.contract.parameters import class_defaults, explicit, tagged, traits_of
from puzzlekit._core.contract.secrets import hides
from puzzlekit._core.errors import ParameterError
from puzzlekit._core.frozen import plain
from puzzlekit._levels.choosing import level_parameter, level_values
from puzzlekit._levels.pack_game import PackGame, redrawn_parts
from puzzlekit._session.messages import Topics
from puzzlekit._session.pane import Pane
from puzzlekit._session.session import Session
from puzzlekit._session.viewer import Viewer

from .levels.as_code import as_code
from .levels.going import go, way_to_level, way_to_preset

#: A range with more steps than this is easier to type into than to drag.
_MAX_SLIDER_STEPS = 200
#: As many answers as can be read under a slider.
_MAX_STOPS = 11


class Parameters(Pane):
    name = "parameters"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._model: dict[str, Any] = {}
        self._refusal: list[str] | None = None

    def changed(self, what: Topics) -> None:
        if what & {"rules", "display"}:
            game, self._refusal = self.session.play.game, None
            self._model = {
                "title": title_of(game),
                "byline": byline(game),
                "presets": list(game.presets),
                "controls": controls(game),
                "code": as_code(game),
            }

    def model(self, viewer: Viewer) -> Any:
        return self._model | {"refusal": self._refusal}

    def on_set(self, viewer: Viewer, name: str, value: Any) -> None:
        game = self.session.game
        try:
            changes = {name: _meant(game, name, value)}
            if name == level_parameter(game):
                go(self.session, way_to_level(self.session, changes[name]))
            else:
                game.update(**changes)
                self.session.mark("typed")
            self._refusal = None
        except ParameterError as error:
            self._refusal = [name, str(error)]

    def on_reset(self, viewer: Viewer, name: str | None = None) -> None:
        """Resetting all leaves the level, its pictures and the display options, which are not rules."""
        game = self.session.game
        rules = (
            tagged(game, "display", False).keys()
            - tagged(game, "level").keys()
            - tagged(game, "multiline").keys()
        )
        self._refusal = None
        game.unset(*([name] if name else rules))
        self.session.mark("typed")

    def on_preset(self, viewer: Viewer, name: str) -> None:
        """A preset is a fresh game at the same level. What was played stays, to redo or on the shelf."""
        session, game = self.session, self.session.game
        self._refusal = None
        go(session, way_to_preset(session, name))
        play = session.play
        if (play.history.last_by_hand is None and not play.at) or session.fault:
            return
        with session.guard():
            luck = hides(play.game, play.states[0])
        if luck:
            session.controller.adopt(game, play.history_for(game, settle_seed(None)))
        else:
            session.controller.restart()


def byline(game: Game[Any]) -> str:
    """A subclass written outside the package or notebook that names the designer is only "after" them."""
    signed = next(cls for cls in type(game).__mro__ if "designer" in vars(cls))
    same_hand = signed.__module__.partition(".")[0] == type(game).__module__.partition(".")[0]
    return game.designer and f"{'by' if same_hand else 'after'} {game.designer}"


def controls(game: Game[Any]) -> list[dict[str, Any]]:
    """In the order that they are written, but a subclass's own first and tall fields last.

    The level map has the rest.
    """
    mapped = {*tagged(game, "pack"), level_parameter(game) if level_values(game) else None}
    traits = traits_of(type(game))
    written = dict.fromkeys(name for cls in type(game).__mro__ for name in vars(cls) if name in traits)
    specs = [control(game, name, traits[name]) for name in written if name not in mapped]
    return sorted(specs, key=lambda spec: (spec["group"] == "Display", spec["kind"] == "lines"))


def control(game: Game[Any], name: str, trait: TraitType[Any, Any]) -> dict[str, Any]:
    """What the page needs to show one parameter."""
    value = getattr(game, name)
    spec = {
        "name": name,
        "label": str(trait.metadata.get("label", "")),
        "help": trait.help,
        "group": "Display" if trait.metadata.get("display") else trait.metadata.get("group", ""),
        "set": name in explicit(game) or (isinstance(game, PackGame) and name in redrawn_parts(game)),
        "optional": trait.allow_none,
    }
    if isinstance(trait, Bool) and not trait.allow_none:
        return spec | {"kind": "switch", "value": value}
    if isinstance(trait, Bool | Enum):
        options = _options(trait)
        return spec | {"kind": "choice", "options": [*map(str, options)], "value": options.index(value)}
    if isinstance(trait, Int | Float):
        low, high = (None if b is None or math.isinf(b) else b for b in (trait.min, trait.max))
        span = math.inf if low is None or high is None else high - low
        step = 1 if isinstance(trait, Int) else _step_across(span)
        kind = "slider" if step != "any" and span / float(step) <= _MAX_SLIDER_STEPS else "number"
        shown = None if value is None or math.isinf(value) else value
        if kind == "slider":
            usual = game.level_defaults().get(name, class_defaults(type(game)).get(name, trait.default()))
            spec["stops"] = _stops(trait.min, trait.max, float(step), usual)
        return spec | {"kind": kind, "min": low, "max": high, "step": step, "value": shown}
    written = value if isinstance(value, str) else "" if value is None else repr(plain(value))
    tall = trait.metadata.get("multiline") or "\n" in written or len(written) > 60
    return spec | {"kind": "lines" if tall else "text", "value": written}


def _stops(low: Any, high: Any, step: float, usual: float | None) -> list[float]:
    """The values of a slider: every one near the usual value, and ever fewer on the way to each end."""
    centre = min(high, max(low, high if usual is None else usual))
    growth = 1.0
    while True:
        stops, distance = {low, centre, high}, 1.0
        while distance * step < high - low:
            near = (round(centre + way * round(distance) * step, 10) for way in (-1, 1))
            stops |= {stop for stop in near if low < stop < high}
            distance = max(distance + 1, distance * growth)
        if len(stops) <= _MAX_STOPS:
            return [int(stop) if stop == int(stop) else stop for stop in sorted(stops)]
        growth *= 1.1


def _step_across(span: float) -> float | str:
    return 10 ** math.floor(math.log10(span / 20)) if 0 < span < math.inf else "any"


def _options(trait: TraitType[Any, Any]) -> list[Any]:
    values = list(getattr(trait, "values", (False, True)))
    return [*values, None] if trait.allow_none else values


def _meant(game: Game[Any], name: str, value: Any) -> Any:
    """A control's value as the parameter's. Text may be a Python literal, or items with any separators."""
    trait = traits_of(type(game)).get(name)
    if trait is None:
        return value
    if control(game, name, trait)["kind"] == "choice":
        return _options(trait)[value]
    if not isinstance(value, str):
        return value
    typed = text.clean(value, error=ParameterError).strip()
    if trait.allow_none and typed.casefold() in ("", "none"):
        return None
    if isinstance(trait, Unicode):
        return value
    items = [_literal(item) for item in re.findall(r"[^\s,;\[\]()]+", typed)]
    readings = [_literal(typed), value, items]
    for reading in readings:
        with contextlib.suppress(ParameterError):
            game.replace(**{name: reading})
            return reading
    return readings[0]


def _literal(typed: str) -> Any:
    try:
        return syntax.literal(typed)
    except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
        return typed
