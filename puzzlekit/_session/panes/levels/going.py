"""The way to another level, pack or drawing in a workbench."""

from collections.abc import Mapping
from typing import Any
from weakref import WeakKeyDictionary

from puzzlekit._core.contract.game import Game
from puzzlekit._core.contract.lineage import overrides
from puzzlekit._core.contract.parameters import UNSET, explicit, tagged
from puzzlekit._core.playing.history import History
from puzzlekit._levels.choosing import edits_of, level_changes, level_parameter, pack_of
from puzzlekit._levels.grid_game import GridGame
from puzzlekit._levels.packs.pack import Pack, parse
from puzzlekit._session.session import Session
from puzzlekit._storage.drawings import Drawing
from puzzlekit._storage.game_names import family
from puzzlekit._storage.saves.json_data import decode, encode, is_opaque

#: A game with no pack has no `level_edits`, so its session holds them, by family and level.
_left_behind: WeakKeyDictionary[Session, dict[tuple[str, Any], dict[str, Any]]] = WeakKeyDictionary()


def family_name(game: Game[Any]) -> str:
    return family(type(game)).__name__


def level_of(game: Game[Any]) -> Any:
    return game.params.get(level_parameter(game) or "")


def edit_left_at(session: Session, level: Any) -> dict[str, Any]:
    return _left_behind.get(session, {}).get((family_name(session.game), level), {})


def go(session: Session, changes: Mapping[str, Any]) -> None:
    """Make any changes of parameters, leaving each edit with its own level."""
    game, name = session.game, level_parameter(session.game) or ""
    here, edits = level_of(game), edits_of(game)
    wanted = level_changes(game, changes)
    if pack_of(game) is None and wanted.get(name, here) != here:
        wanted |= edit_left_at(session, wanted[name]) | dict(changes)
        _left_behind.setdefault(session, {})[family_name(game), here] = edits
    game.update(**wanted)
    session.mark("level")


def arrive(session: Session) -> None:
    """Go on with an unfinished play of this very level. Any other goes to the shelf, or is kept to redo."""
    play, history = session.play, session.play.history
    if session.fault or not history.line:
        return
    if history.maker(history.line[-1]).rules not in ("", session.rules):
        session.adopt(session.game, History(history.seed, history.level))
        return
    with session.guard():
        over = play.game.outcome(play.state)
    if over:
        session.restart()


def drawn_values(game: Game[Any]) -> dict[str, Any]:
    """The pictures and lists that were set by hand, as JSON data."""
    names = tagged(game, "multiline").keys() | edits_of(game).keys()
    if overrides(game, Game, "editor"):
        names |= {name for name, value in explicit(game).items() if isinstance(value, tuple)}
    names -= tagged(game, "pack").keys() | tagged(game, "level").keys()
    return _as_data({name: value for name, value in explicit(game).items() if name in names})


def rules_set(game: Game[Any]) -> dict[str, Any]:
    """The parameters that were set by hand and hold for every level."""
    apart = {*tagged(game, "pack"), *tagged(game, "display"), *edits_of(game), level_parameter(game)}
    return {name: value for name, value in explicit(game).items() if name not in apart}


def _as_data(values: Mapping[str, Any]) -> dict[str, Any]:
    return {name: data for name, value in values.items() if not is_opaque(data := encode(value))}


def as_drawing(game: Game[Any], drawing: Drawing) -> Drawing:
    """The entry, brought up to date with what is on the board."""
    pack, values = pack_of(game), drawn_values(game)
    drawing = drawing._replace(values=values, level=level_of(game))
    if not isinstance(game, GridGame):
        # A list means little without the rules that it was made for, such as the goal.
        rules = {name: data for name, data in _as_data(rules_set(game)).items() if name not in values}
        drawing = drawing._replace(rules=rules)
    if pack is None:
        return drawing
    return drawing._replace(origin=Pack((pack[drawing.level - 1]._replace(solutions=()),)).text)


def way_to(game: Game[Any], drawing: Drawing) -> dict[str, Any]:
    """The changes that put a drawing on the board, over the level that it was made on."""
    values = {name: decode(data) for name, data in (*drawing.rules.items(), *drawing.values.items())}
    if drawing.is_pack:
        return values
    lifted = dict.fromkeys(drawn_values(game), UNSET)
    if (pack := pack_of(game)) is None or not drawing.origin:
        name = level_parameter(game)
        return lifted | values | ({name: drawing.level} if name else {})
    origin = parse(drawing.origin)
    wanted = [(level.text, level.settings) for level in origin]
    for index in (drawing.level - 1, *range(len(pack))):
        if index < len(pack) and (pack[index].text, pack[index].settings) in wanted:
            return lifted | values | {"level": index + 1}
    return lifted | values | {"level_pack": origin, "level": 1}
