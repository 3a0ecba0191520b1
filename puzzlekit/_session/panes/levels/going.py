"""The way to another level or pack in a workbench."""

from collections.abc import Mapping
from typing import Any, TypeVar

from puzzlekit._core.contract.game import Game
from puzzlekit._core.contract.parameters import UNSET, become, checked_values, explicit, tagged
from puzzlekit._core.errors import ParameterError
from puzzlekit._core.playing.history import History
from puzzlekit._levels.choosing import drawn_over, level_of, level_parameter, pack_of, rules_set, way_to
from puzzlekit._levels.packs.pack import Pack
from puzzlekit._session.session import Session

from .library import library_of
from .rooms import parameters_in

G = TypeVar("G", bound=Game[Any])


def from_presets(game: Game[Any]) -> list[str]:
    """The pictures and lists that a preset brought. They only cover the level, and are no edit of it."""
    return [name for name in drawn_over(game) if _brought(game, name)]


def _brought(game: Game[Any], name: str) -> bool:
    values = (checked_values(type(game), each)[name] for each in game.presets.values() if name in each)
    return name in explicit(game) and explicit(game)[name] in values


def uncovered(game: G) -> G:
    names = from_presets(game)
    return game.replace(**dict.fromkeys(names, UNSET)) if names else game


def way_to_level(session: Session, value: Any) -> dict[str, Any]:
    """To a level by the value that picks it. With no pack to hold it, a drawing comes back from its room."""
    game, library = session.play.game, library_of(session)
    if pack_of(game) is None and (origin := library.origins.get(value)):
        for room in library.rooms():
            if room.id == origin.room:
                return parameters_in(game, room)
    return way_to(game, value)


def way_into(session: Session, pack: Pack, index: int) -> dict[str, Any]:
    """To a level of any pack."""
    game = session.play.game
    if (own := pack_of(game)) is None:
        return parameters_in(game, pack[index])
    if pack is own:
        return {"level": index + 1}
    return {"level_pack": library_of(session).value_for(pack), "level": index + 1}


def way_back(session: Session, history: History) -> dict[str, Any]:
    """To the level that a history was played on, wherever it is now."""
    library, own = library_of(session), pack_of(session.play.game)
    if own is None or not history.level_id:
        return dict(history.level)
    for pack in (own, *(each.pack for each in library.packs().values()), library.rooms()):
        if (index := pack.index_of(history.level_id)) is not None:
            return history.level | way_into(session, pack, index)
    raise ParameterError("That level is no longer in any pack.")


def go(session: Session, changes: Mapping[str, Any]) -> None:
    """Make changes that pick a level, and play it."""
    before = session.play.game
    become(session.game, uncovered(session.game).replace(**changes))
    if session.play.game is not before:
        arrive(session)


def way_to_preset(session: Session, name: str) -> dict[str, Any]:
    """Its rules replace all that were set. A room or a list that it brings only covers a drawing."""
    game = uncovered(session.play.game)
    preset, pack = game.presets[name], pack_of(game)
    changes = dict.fromkeys([*rules_set(game).keys() - tagged(game, "level").keys(), "reveal"], UNSET)
    if pack is None and from_presets(session.play.game) and level_parameter(game):
        changes = way_to_level(session, level_of(game)) | changes
    elif pack is not None and "level_pack" not in preset and _brought(game, "level_pack"):
        changes["level_pack"] = UNSET
    elif pack is not None and drawn_over(game).keys() & preset.keys():
        changes["level_pack"] = pack
    return changes | dict(preset)


def arrive(session: Session) -> None:
    """An unfinished play of the level goes on. One that is over starts again, and is kept to redo."""
    with session.guard():
        over = not session.fault and session.play.at and session.play.game.outcome(session.play.state)
    if over:
        session.controller.restart()
