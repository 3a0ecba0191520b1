"""A game whose levels are pictures on squares."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from random import Random
from typing import Any

from traitlets import Unicode

from puzzlekit._core import text
from puzzlekit._core.contract.additions import Additions
from puzzlekit._core.contract.events import Event
from puzzlekit._core.contract.game import Game, State, Ui
from puzzlekit._core.contract.lineage import overrides
from puzzlekit._core.contract.parameters import chosen
from puzzlekit._core.contract.tables import table
from puzzlekit._core.frozen import FrozenDict, fields
from puzzlekit._scene.scene import Scene

from .choosing import title_at
from .grids import drawing, painting, varying
from .grids.grid import Grid, Place
from .grids.legend import Legend
from .grids.reading import read_grid
from .pack_game import PackGame, edited, edits_of, pack_level
from .packs.level import Level
from .settings import REQUIREMENTS, Setting, read_settings, settable, spelt


class GridGame(PackGame[State]):
    """A game on squares. Write `level_legend`, `level_pack`, `start`, `moves`, `apply` and `outcome`.

    `start` reads `self.level_grid`. The board is drawn for you if each thing that moves is a field of the
    state, named as in the legend or in the plural: `player`, `boxes`.
    """

    level_legend: Legend

    room = Unicode(help="The level's picture. Lines of key: value may follow.").tag(
        multiline=True, picture=True
    )

    def __init_subclass__(cls, **kwargs: Any) -> None:
        # The pack is read with the legend, so that comes first.
        things, legend = Additions(cls).things, getattr(cls, "level_legend", None)
        if things and isinstance(legend, Legend):
            cls.level_legend = _with_things(legend, things, cls.__name__)
        super().__init_subclass__(**kwargs)

    def level_defaults(self) -> Mapping[str, Any]:
        if not isinstance(getattr(self, "level_legend", None), Legend):
            raise ValueError(f'{type(self).__name__} needs level_legend = pk.Legend({{".": "floor", ...}}).')
        own = {"room": pack_level(self).text, **super().level_defaults()}
        typed = _read(self, self.room).settings if self.room.strip() and "room" in chosen(self) else ()
        return own | read_settings(type(self), typed, "The room")

    def level_with(self, level: Level, edits: Mapping[str, Any]) -> Level:
        level = super().level_with(level, {name: value for name, value in edits.items() if name != "room"})
        if "room" not in edits:
            return level
        grid = _read(self, edits["room"])
        typed = {each.key: each.value for each in grid.settings}
        return level._replace(
            title=grid.title or level.title,
            text=level.text if _shows(self, level, grid) else self.level_legend.picture(grid),
            author=typed.pop("author", level.author),
            notes=typed.pop("note", level.notes),
            solutions=(typed.pop("solution"),) if "solution" in typed else level.solutions,
            settings=FrozenDict({**level.settings, **typed}),
        )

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
        name_the_level(self, scene)
        return scene

    def named_squares(self, state: State, seat: int = 1) -> Mapping[str, tuple[Place, tuple[float, float]]]:
        grid = self.level_grid
        return {grid.name(place): (place, grid.centre(place)) for place in grid.squares}

    def starting_squares(self, thing: str) -> Iterable[Place]:
        return self.level_grid[thing]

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


def name_the_level(game: GridGame[Any], scene: Scene) -> None:
    scene.status = game.level_grid.title or pack_level(game).title
    scene.stat("Level", f"{game.level:,} of {len(game.level_pack):,}")


def _with_things(legend: Legend, things: Mapping[str, Any], owner: str) -> Legend:
    """A legend that also has the things that a class adds."""
    new = {name: thing for name, thing in things.items() if legend.marks.get(thing.mark) != (name,)}
    for name, thing in new.items():
        if thing.mark in legend.marks:
            taken = " on ".join(legend.marks[thing.mark]) or "floor"
            raise TypeError(f"{owner}.{name} needs another mark, since {thing.mark!r} is the {taken}.")
    marks = {mark: " on ".join(cell) or "floor" for mark, cell in legend.marks.items()}
    named = {name: stock for name, stock in legend.stock_names.items() if name in legend.pictures}
    return Legend(
        marks | {thing.mark: name for name, thing in new.items()},
        {**legend.pictures, **named, **{name: thing.picture for name, thing in things.items()}},
        one=legend.one,
        some=legend.some,
        solid=legend.layers,
        joined=legend.joined,
        hexagons=legend.hexagons,
        edges=legend.edges,
        spaced=legend.spaced,
        largest=legend.largest,
    )


def _read(game: GridGame[Any], typed: str) -> Grid:
    return read_grid(typed, game.level_legend, tuple(settable(type(game))))


def _shows(game: GridGame[Any], level: Level, grid: Grid) -> bool:
    try:
        return game.level_legend.picture(_read(game, level.text)) == game.level_legend.picture(grid)
    except ValueError:
        return False


def is_redrawn(game: GridGame[Any]) -> bool:
    """Whether the picture differs from that of `pack_level`."""
    return not _shows(game, pack_level(game), game.level_grid)


def current_level(game: Game[Any]) -> Level:
    """The level as it is being played, with any edit and changed rules, ready to be put in a pack."""
    if not isinstance(game, PackGame):
        return Level(title_at(None, game.params["level"]) if game.has_trait("level") else "")
    level, edits = pack_level(game), edits_of(game)
    if isinstance(game, GridGame) and is_redrawn(game):
        level = Level(settings=level.settings)
    level, values = edited(game, level, edits), game.params
    rules = {
        name: spelt(values[name])
        for name in settable(type(game))
        if name in level.settings or values[name] != game.trait_defaults(name)
    }
    needs = {key: level.settings[key] for key in REQUIREMENTS if key in level.settings}
    return level._replace(settings=FrozenDict(rules | needs))
