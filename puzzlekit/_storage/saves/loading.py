"""From a save back to a play, which can never silently be another game."""

from enum import Enum
from typing import Any, NamedTuple

from puzzlekit._core.contract.game import Game
from puzzlekit._core.contract.parameters import checked_values, class_defaults, explicit, tagged, traits_of
from puzzlekit._core.errors import ParameterError, SaveError, brief
from puzzlekit._core.faults import Fault
from puzzlekit._core.frozen import freeze, shaped_like
from puzzlekit._core.playing.history import ROOT
from puzzlekit._core.playing.play import Play, opening, replay
from puzzlekit._core.values import decode, encode, is_opaque, revived
from puzzlekit._levels.old_edits import upgraded
from puzzlekit._sending.script import source_of
from puzzlekit._storage.game_names import game_named

from .digests import UNREACHED, digests
from .older import same_source, with_todays_keys
from .reading import Saved

AnyGame = Game[Any]


class OtherRules(SaveError):
    """The save is sound, but not of the rules at hand. It opens if rules are given."""

    def __init__(self, reason: str, saved: Saved) -> None:
        self.reason, self.source, self._saved = reason, "" if saved.module else saved.source or "", saved
        if saved.source is None:
            advice = f"To open it all the same, call pk.load(..., game=pk.{saved.name})."
        elif saved.module:
            advice = f"Then call pk.load(..., game={saved.name})."
        else:
            advice = f"Define or import the class, then call pk.load(..., game={saved.name})."
        listing = self.source and f" Read this, and run it in a cell if you trust it:\n\n{self.source}"
        super().__init__(f"{reason} {advice}{listing}")

    def __reduce__(self) -> tuple[Any, ...]:
        return OtherRules, (self.reason, self._saved)


class Loaded(NamedTuple):
    """`game` is the live one to put on a workbench, and `remarks` say what is not as it was saved."""

    play: Play
    game: AnyGame
    remarks: list[str]
    #: The one of them that names the first position to differ, if any does.
    difference: str


def restore(saved: Saved, game: AnyGame | type[AnyGame] | None = None) -> Loaded:
    """With `game`, a difference is a remark. Without, it is an error."""
    if not (game is None or isinstance(game, Game) or (isinstance(game, type) and issubclass(game, Game))):
        raise TypeError(f"game is a Game or a subclass of Game, not {brief(game)}.")
    strict = game is None
    rules = _own_class(saved) if game is None else game
    try:
        saved = up_to_date(saved, type(rules) if isinstance(rules, Game) else rules)
        live = rules if isinstance(rules, Game) else with_parameters(rules, saved, strict)
        play = _replayed(live, saved)
        difference = _first_difference(play, saved)
    except SaveError:
        raise
    except ParameterError as error:
        raise SaveError(f"This save cannot be opened. {error}") from None
    except Exception as error:
        raise SaveError(f"This save cannot be replayed. {Fault.of(error)}") from error
    version = _version_remarks(live, saved)
    if strict and difference:
        told = ["This save no longer replays as it was played.", difference, *version]
        raise OtherRules(" ".join(told), saved)
    remarks = [*_class_remarks(type(live), saved), *version, *_parameter_remarks(live, saved)]
    if difference:
        remarks.append(difference)
    elif remarks:
        remarks.append("Every position is as it was saved.")
    return Loaded(play, live, remarks, difference)


def _own_class(saved: Saved) -> type[AnyGame]:
    if saved.source is not None:
        kind = f"a subclass of {saved.extends}" if saved.extends else "a game of the designer's own"
        told = f"This save was played under {saved.name}, {kind}, and loading never runs code."
        if saved.module:
            told += f" If you have its files and trust them, run: from {saved.module} import {saved.name}."
        raise OtherRules(told, saved)
    cls = game_named(saved.name)
    if cls is None:
        raise SaveError(f"This release has no game {saved.name}. The save may be from a newer puzzlekit.")
    if saved.rules_version > cls.rules_version:
        raise OtherRules(
            f"This save is from a newer puzzlekit: it has version {brief(saved.rules_version)} of the "
            f"rules of {saved.name}, and this release has {cls.rules_version}.",
            saved,
        )
    return cls


def up_to_date(saved: Saved, cls: type[AnyGame]) -> Saved:
    """With its parameters as this release has them."""
    if "level_edits" not in saved.parameters:
        return saved
    picking = ("level", "level_pack", "level_edits")
    given = {name: decode(data) if name in picking else data for name, data in saved.parameters.items()}
    parameters, explicit = upgraded(cls, given, saved.explicit)
    return saved._replace(parameters=parameters, explicit=explicit)


def with_parameters(cls: type[AnyGame], saved: Saved, strict: bool) -> AnyGame:
    """Every value as saved, with no more of them explicit than that takes, so a level still supplies its own.

    A default that a subclass sets is one of its rules, so it beats a value that was only a default too.
    """
    for name in saved.parameters.keys() - traits_of(cls).keys() if strict else ():
        raise OtherRules(
            f"{cls.__name__} has no parameter {brief(name)}. The save may be from a newer puzzlekit.", saved
        )
    own = class_defaults(cls)
    wanted: dict[str, Any] = {}
    for name in saved.parameters:
        if (name in saved.explicit or name not in own) and not is_opaque(saved.parameters[name]):
            try:
                wanted |= checked_values(cls, {name: revived(_value(cls, saved, name), cls)})
            except (ParameterError, SaveError):
                if strict:
                    raise
    chosen = {name: wanted[name] for name in saved.explicit if name in wanted}
    try:
        game = cls(**chosen)
        for level_first in (True, False):
            now = tagged(game, "level", level_first)
            drifted = [name for name in now if name in wanted and now[name] != wanted[name]]
            game = game.replace(**{name: wanted[name] for name in drifted})
    except ParameterError:
        return cls(**wanted)
    settled = all(game.params[name] == wanted[name] for name in wanted)
    return game if settled else cls(**wanted)


def _value(cls: type[AnyGame], saved: Saved, name: str) -> Any:
    """Up to version 2, an enum's member was written as its name, and a NamedTuple as a list."""
    value = freeze(revived(decode(saved.parameters[name]), cls, strict=False))
    default = traits_of(cls)[name].default() if name in traits_of(cls) else None
    return shaped_like(default, value) if isinstance(default, Enum) or hasattr(default, "_make") else value


def _replayed(game: AnyGame, saved: Saved) -> Play:
    level = tagged(game, "level")
    history, shelf = saved.history.copy(), [kept.copy() for kept in saved.shelf]
    history.level = level
    for kept in shelf:
        kept.level = {name: freeze(kept.level.get(name, value)) for name, value in level.items()}
    for kept in (history, *shelf):
        kept.level, kept.ui = revived((kept.level, kept.ui), type(game), strict=False)
    history, *shelf = (with_todays_keys(kept, game, saved) for kept in (history, *shelf))
    return Play(game, history, shelf)


def _first_difference(play: Play, saved: Saved) -> str:
    """The line being played is looked at first."""
    history, now = play.history, digests(play)
    nodes = (ROOT, *history.line, *range(len(history.moves)))
    node = next((node for node in nodes if not now[node].startswith(saved.digests[node])), None)
    if node is None:
        return ""
    if node == ROOT:
        return "The opening position differs from the saved one, before move 1."
    moves = history.spelt(history.path(node))
    side = "" if node in history.line else " of a side line"
    which = f"Move {len(moves)} ({brief(moves[-1])[1:-1]}){side} is the first that differs"
    if saved.digests[node] == UNREACHED:
        return f"{which}: it could not be played when it was saved, and now it can."
    if now[node] != UNREACHED:
        return f"{which}: it leads to another position."
    _, stop = replay(play.game, opening(play.game, history.seed, history.setup), moves)
    return f"{which}: it is no longer legal. {stop.reason if stop else ''}".strip()


def _class_remarks(cls: type[AnyGame], saved: Saved) -> list[str]:
    if cls.__name__ != saved.name:
        return [f"It was played under {saved.name}, and is now under {cls.__name__}."]
    if saved.source and source_of(cls).text and not same_source(saved, cls):
        return [f"The source of {saved.name} is not the same as when it was saved."]
    return []


def _version_remarks(game: AnyGame, saved: Saved) -> list[str]:
    if game.rules_version == saved.rules_version:
        return []
    return [
        f"It was played under version {saved.rules_version} of the rules, and this is {game.rules_version}."
    ]


def _parameter_remarks(game: AnyGame, saved: Saved) -> list[str]:
    remarks = []
    for name, data in saved.parameters.items():
        if name not in game.params:
            remarks.append(f"{type(game).__name__} has no parameter {brief(name)}.")
        elif is_opaque(data):
            if name in saved.explicit and name not in explicit(game):
                remarks.append(f"{name} was a Python object, which a save cannot hold. It has its default.")
        elif name not in tagged(game, "display"):
            was, now = _value(type(game), saved, name), game.params[name]
            if was != now and data != encode(now):
                remarks.append(f"{name} was {brief(was)}, and is now {brief(now)}.")
    return remarks
