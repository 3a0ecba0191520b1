"""A game whose levels are pictures on squares."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from random import Random
from typing import Any

from traitlets import Unicode

from puzzlekit._core import text
from puzzlekit._core.contract.events import Event
from puzzlekit._core.contract.game import Game, State, Ui
from puzzlekit._core.contract.lineage import overrides
from puzzlekit._core.contract.parameters import chosen, tagged
from puzzlekit._core.contract.tables import table
from puzzlekit._core.frozen import FrozenDict, fields
from puzzlekit._scene.scene import Scene

from .choosing import pack_of, title_at
from .grids import drawing, painting, varying
from .grids.grid import Grid
from .grids.legend import Legend
from .grids.reading import read_grid
from .pack_game import PackGame, pack_level
from .packs.level import Level
from .settings import REMARKS, REQUIREMENTS, Setting, as_settings, read_settings, settable


class GridGame(PackGame[State]):
    """A game on squares. Write `level_legend`, `level_pack`, `start`, `moves`, `apply` and `outcome`.

    `start` reads `self.level_grid`. The board is drawn for you if each thing that moves is a field of the
    state, named as in the legend or in the plural: `player`, `boxes`.
    """

    level_legend: Legend

    room = Unicode(help="The level's picture. Lines of key: value may follow.").tag(
        multiline=True, picture=True
    )

    def level_defaults(self) -> Mapping[str, Any]:
        if not isinstance(getattr(self, "level_legend", None), Legend):
            raise ValueError(f'{type(self).__name__} needs level_legend = pk.Legend({{".": "floor", ...}}).')
        own = {"room": pack_level(self).text, **super().level_defaults()}
        typed = _read(self, self.room).settings if self.room.strip() and "room" in chosen(self) else ()
        return own | read_settings(type(self), typed, "The room")

    def check_parameters(self) -> None:
        try:
            _read(self, self.room)
        except ValueError as fault:
            raise ValueError(
                str(fault) if "room" in chosen(self) else f"Level {self.level}: {fault}"
            ) from None

    @table
    def level_grid(self) -> Grid:
        """Where each thing is at the start."""
        return _read(self, self.room)

    def scene(self, state: State, seat: int = 1, ui: Ui | None = None, events: Sequence[Event] = ()) -> Scene:
        moving = drawing.things_in(fields(state), self.level_legend)
        scene = drawing.draw_grid(self.level_grid, self.level_legend, moving)
        drawing.add_controls(scene, self.moves(state, seat), self.level_legend, moving)
        if not moving and not overrides(self, GridGame, "scene"):
            things = text.listed(self.level_legend.things, joint="or")
            raise NotImplementedError(
                f"{type(self).__name__} needs a method scene(self, state), "
                f"or a state with a field named after a thing that moves: {things}."
            )
        scene.status = self.level_grid.title or pack_level(self).title
        scene.stat("Level", f"{self.level:,} of {len(self.level_pack):,}")
        return scene

    def vary_level(self, rng: Random) -> Mapping[str, Any]:
        return {"room": self.level_legend.write(varying.neighbour(self.level_grid, self.level_legend, rng))}

    def editor(self, ui: Ui) -> Scene | None:
        grid, legend = self.level_grid, self.level_legend
        scene = drawing.draw_grid(grid, legend, whole=True)
        return painting.add_editor(scene, grid, legend, ui, painting.tools_for(legend))

    def level_text(self) -> str:
        level = current_level(self)
        told = (Setting(0, key, value) for key, value in level.settings.items())
        return self.level_legend.write(replace(self.level_grid, title=level.title, settings=tuple(told)))


def _read(game: GridGame[Any], typed: str) -> Grid:
    return read_grid(typed, game.level_legend, tuple(settable(type(game))))


def current_level(game: Game[Any]) -> Level:
    """The level as it is being played, with any edit and changed rules, ready to be put in a pack."""
    pack = pack_of(game)
    if not isinstance(game, PackGame) or pack is None:
        return Level(title_at(None, game.params["level"]) if game.has_trait("level") else "")
    level = pack_level(game)
    names = settable(type(game))
    changed = [n for n in names if n in level.settings or game.params[n] != game.trait_defaults(n)]
    settings = {each.key: each.value for each in as_settings({name: game.params[name] for name in changed})}
    settings |= {key: level.settings[key] for key in REQUIREMENTS if key in level.settings}
    if isinstance(game, GridGame):
        grid = game.level_grid
        if is_redrawn(game):
            level = Level(text=game.level_legend.picture(grid))
        remarks = {
            each.key: each.value for each in grid.settings if each.key in REMARKS and each.key not in names
        }
        settings |= {key: remarks[key] for key in REQUIREMENTS if key in remarks}
        level = level._replace(
            title=grid.title or level.title,
            author=remarks.get("author", level.author),
            notes=remarks.get("note", level.notes),
        )
    else:
        for name, picture in tagged(game, "picture").items():
            if name in chosen(game):
                level = level._replace(text=picture, solutions=())
    return level._replace(settings=FrozenDict(settings))


def is_redrawn(game: GridGame[Any]) -> bool:
    """Whether the picture differs from the one in the pack."""
    try:
        return _read(game, pack_level(game).text).cells != game.level_grid.cells
    except ValueError:
        return True
