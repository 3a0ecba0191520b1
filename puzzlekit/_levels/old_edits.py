"""Saves up to version 2 kept the edits to other levels in a parameter, `level_edits`."""

from collections.abc import Mapping, Sequence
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
    pack = game.level_pack
    everywhere = [level for each in (pack, *own_packs(game).values()) for level in each]
    by_key = {f"{level.key} {level.title}": level for level in reversed(everywhere)}
    for key, edit in edits.items():
        level = by_key.get(key) or Level(str(key).partition(" ")[2])
        level, index = edited(game, level, checked_values(cls, edit)), pack.index_of(level.id)
        pack = pack.add(level) if index is None else pack.replace(index, level)
    return values | {"level_pack": pack.text}, list(dict.fromkeys([*names, "level_pack"]))
