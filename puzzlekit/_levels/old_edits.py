"""Saves up to version 2 kept the edits to other levels in a parameter, `level_edits`."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from puzzlekit._core.contract.parameters import checked_values
from puzzlekit._core.errors import ParameterError, brief

from .pack_game import PackGame, edited, own_packs
from .packs.level import Level


def upgraded(
    cls: type, parameters: Mapping[str, Any], explicit: Sequence[str]
) -> tuple[dict[str, Any], list[str]]:
    """Stored parameters and the names of those set by hand, with each such edit written into `level_pack`.

    An edit to a level of another pack becomes a further level of this one, so that none is lost.
    """
    values, names = dict(parameters), [name for name in explicit if name != "level_edits"]
    edits = values.pop("level_edits", None)
    if not edits or not issubclass(cls, PackGame):
        return values, names
    if not isinstance(edits, Mapping) or not all(isinstance(edit, Mapping) for edit in edits.values()):
        raise ParameterError(f"level_edits cannot be {brief(edits)}.")
    game = cls(**{name: values[name] for name in ("level_pack", "level") if name in values})
    levels = {level.id: level for level in game.level_pack}
    everywhere = [*levels.values(), *(level for pack in own_packs(game).values() for level in pack)]
    by_key = {f"{level.key} {level.title}": level for level in reversed(everywhere)}
    for key, edit in edits.items():
        level = edited(game, by_key.get(key) or Level(str(key).partition(" ")[2]), checked_values(cls, edit))
        # A room stays as it was typed, which is what the progress and plays of that time go by.
        levels[level.id or key] = level._replace(text=edit.get("room", level.text))
    pack = replace(game.level_pack, levels=tuple(levels.values()))
    return values | {"level_pack": pack.text}, list(dict.fromkeys([*names, "level_pack"]))
