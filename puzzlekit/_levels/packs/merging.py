"""Making a change to a pack that may have been changed in other ways since."""

from dataclasses import replace

from .level import Level, new_id
from .pack import Pack


def merged(pack: Pack, before: Pack, after: Pack) -> Pack:
    """`pack`, changed as `before` was changed into `after`. Levels are told apart by their ids.

    Where `pack` has a picture that the change knew nothing of, that is kept as a further level.
    """
    ours, old, new = ({level.id: level for level in each} for each in (pack, before, after))
    levels, spared = dict(ours), []
    for id, level in new.items():
        if id not in ours or id not in old:
            if level != old.get(id):
                levels[id] = level
        elif level != old[id]:
            levels[id] = Level._make(
                own if now == was else now for own, was, now in zip(ours[id], old[id], level, strict=True)
            )
            if ours[id].key not in (old[id].key, levels[id].key):
                spared.append(ours[id]._replace(id=new_id()))
    order = ours if list(old) == list(new) else new
    kept = [levels[id] for id in {**order, **levels} if id in levels and (id in new or id not in old)]
    return replace(pack, levels=(*kept, *spared))
