"""What a subclass can add to any game: a counter, a thing and a move. Each knows how a scene shows it."""

from collections.abc import Callable, Collection, Iterable, Mapping
from functools import cache
from typing import Any, TypeVar

from traitlets import Int

from puzzlekit._core import text
from puzzlekit._core.contract.added_moves import AddedMove
from puzzlekit._core.contract.additions import Field
from puzzlekit._core.contract.marks import marked
from puzzlekit._core.contract.tables import table
from puzzlekit._core.errors import ParameterError, brief
from puzzlekit._core.faults import blame
from puzzlekit._core.frozen import FrozenDict, freeze, plain
from puzzlekit._core.given import check_list, check_number
from puzzlekit._core.squares import Squares

from . import art
from .parts import Action, Item, Note
from .scene import Scene
from .shape import Art

F = TypeVar("F", bound=Callable[..., Any])

_ARROWS = {"N": "↑", "NE": "↗", "E": "→", "SE": "↘", "S": "↓", "SW": "↙", "W": "←", "NW": "↖"}
_TARGET = art.rect(0.86, 0.86, corner=0.12, stroke="accent", width=0.07)
_ABOVE_ALL = 50


def _spaced(name: str) -> str:
    return name.replace("_", " ")


def _explain(scene: Scene, label: str, words: str) -> None:
    if words:
        opening = "" if words.startswith(f"{label} ") else f"{label}: "
        scene.help = f"{scene.help} {opening}{words}".strip()


class BySeat(FrozenDict):
    """A number for each seat: `state.gifts[seat]`."""

    def plus(self, seat: int, amount: float) -> "BySeat":
        """These numbers, with an amount added to one seat's."""
        return BySeat({**self, seat: self[seat] + amount})

    def __reduce__(self) -> tuple[Any, ...]:
        return BySeat, (dict(self),)


class Counter(Int, Field):  # type: ignore[type-arg]
    """A number in the state, and the parameter of the same name that gives its first value.

    With `shouts = pk.Counter(1)`, rules read `state.shouts` and change it with `state._replace`. With
    `per_seat`, they read `state.gifts[seat]`, and `state.gifts.plus(seat, -1)` is the changed value.
    `min` and `max` are the ends of the parameter's slider.
    """

    name: Any

    def __init__(self, first: int = 0, help: str = "", *, per_seat: bool = False, **limits: Any) -> None:
        if type(first) is not int:
            raise TypeError(f"A counter starts at a whole number, as in pk.Counter(1), not {brief(first)}.")
        slider: dict[str, Any] = {"min": min(0, 5 * first), "max": max(20, 5 * first)}
        super().__init__(first, help=help, **slider | limits)
        self.per_seat = per_seat

    def first(self, game: Any, state: Any) -> Any:
        value = getattr(game, self.name)
        return BySeat(dict.fromkeys(range(1, game.players + 1), value)) if self.per_seat else value

    def fact(self, value: Any) -> Any:
        return list(value.values()) if self.per_seat else value

    def read(self, game: Any, state: Any, fact: Any) -> Any:
        if not self.per_seat:
            return check_number(self.name, fact)
        numbers = check_list(self.name, fact, game.players)
        return BySeat({seat: check_number(self.name, each) for seat, each in enumerate(numbers, 1)})

    def change(self, game: Any, state: Any, before: Any, after: Any) -> str:
        label = _spaced(self.name).capitalize()
        if not self.per_seat or game.players == 1:
            return f"{label}: {after[1] if self.per_seat else after}."
        changed = [f"seat {seat} has {after[seat]}" for seat in after if after[seat] != before[seat]]
        return f"{label}: {text.listed(changed)}."

    def show(self, game: Any, scene: Scene, state: Any, seat: int) -> None:
        value, label = getattr(state, self.name), _spaced(self.name).capitalize()
        if all(stat.label.rstrip(":") != label for stat in scene.stats):
            scene.stat(label, value[seat] if self.per_seat else value, tip=self.help)


class _Opening:
    """A game's first position, made only if it is read: `start` may ask a rule that reads a thing."""

    def __init__(self, game: Any) -> None:
        self._start = cache(lambda: game.start(0))

    def __getattr__(self, name: str) -> Any:
        return getattr(self._start(), name)


class Thing(table[Squares], Field):
    """An item or a terrain: its `mark` in a level's picture, and its `picture` on the board.

    With `coin = pk.Thing("$", "🪙")`, `state.coin` is the squares that have one. A rule takes it off with
    `state._replace(coin=state.coin - {square})`, and puts it on with `|`. A thing that is `fixed` stays where
    the level has it, so a rule that is given no state may read `self.mud`.

    The picture is an emoji, a stock name, an SVG file or `pk.art`. `at` names squares that have it at the
    start, for a game whose levels have no picture.
    """

    is_thing = True

    def __init__(
        self,
        mark: str,
        picture: str | Art = "",
        help: str = "",
        at: str | Iterable[str] = (),
        *,
        fixed: bool = False,
    ) -> None:
        if not isinstance(mark, str) or len(text.characters(mark)) != 1 or mark.isspace():
            raise TypeError(f'A thing\'s mark is one character, as in pk.Thing("~"), not {brief(mark)}.')
        super().__init__(self._in_level)
        self.mark, self.help, self.fixed = mark, help, fixed
        self.picture: Art = art.sprite(picture) if picture else art.token("purple", mark)
        self.at = tuple(at.replace(",", " ").split() if isinstance(at, str) else at)

    @property
    def label(self) -> str:
        return _spaced(self.name)

    def _in_level(self, game: Any) -> Squares:
        if not self.fixed:
            name = self.name
            where = f'world.all("{name}")' if game.keeps_things else f"state.{name}"
            way_out = "" if game.keeps_things else " If it never does, declare it with fixed=True."
            raise AttributeError(f"There is no self.{name}, since it may move: read {where}.{way_out}")
        return self.first(game, _Opening(game))

    def first(self, game: Any, state: Any) -> Squares:
        return Squares(game.starting_squares(self.name)) | self.read(game, state, self.at)

    def fact(self, value: Any) -> Any:
        return [plain(square) for square in Squares(value)]

    def read(self, game: Any, state: Any, fact: Any) -> Squares:
        """Each square is given as the facts have it, or by its name."""
        if not isinstance(fact, list | tuple | set | frozenset):
            raise ParameterError(f"{self.name} must be a list of squares, not {brief(fact)}.")
        squares = game.named_squares(state) if fact else {}
        named = {name.lower(): square for name, (square, _) in squares.items()}
        known = {square: square for square in named.values()} | named
        given = [each.strip().lower() if isinstance(each, str) else freeze(each) for each in fact]
        for square in (each for each in given if each not in known):
            raise ParameterError(f"{self.name}: {brief(square)} is not a square where it can lie.")
        return Squares(known[square] for square in given)

    def change(self, game: Any, state: Any, before: Any, after: Any) -> str:
        names = {square: name for name, (square, _) in game.named_squares(state).items()}
        gone, new = (
            text.listed([names.get(square, str(square)) for square in Squares(squares)], 4)
            for squares in (before - after, after - before)
        )
        if gone and new:
            return f"The {self.label} moves from {gone} to {new}."
        return f"The {self.label} is gone from {gone}." if gone else f"The {self.label} appears on {new}."

    def show(self, game: Any, scene: Scene, state: Any, seat: int) -> None:
        squares = Squares(getattr(state, self.name))
        places = dict(game.named_squares(state, seat).values()) if squares else {}
        _explain(scene, self.label.capitalize(), self.help if squares else "")
        self.draw(scene, [places[square] for square in squares if square in places], game.things_layer)

    def draw(self, scene: Scene, places: Iterable[tuple[float, float]], layer: int = 1) -> None:
        """Put it on these places of a scene, beneath whatever else is on its layer."""
        items = {}
        for x, y in places:
            if (name := f"{self.name} {x:g},{y:g}") not in scene.items:
                items[name] = Item(name, self.picture, x, y, layer=layer)
                if spot := scene.spots.get(f"{x:g},{y:g}"):
                    tip = spot.tip or self.help
                    scene.spots[spot.id] = spot._replace(label=f"{spot.label}, {self.label}", tip=tip)
        scene.items = items | scene.items


class _Move(AddedMove):
    def show(
        self, game: Any, scene: Scene, state: Any, seat: int, ui: Mapping[str, Any], legal: Collection[str]
    ) -> None:
        moves = {word: self.spelt(game, seat, word) for word in self.choices(game, state, seat)}
        # While a move is aimed, some keys are that move's.
        if not ui.get("aiming"):
            self._check_key(game, scene, [*moves.values(), Note(aiming=self.name)])
        # A scene may give a plain button to each move that it does not know.
        scene.buttons = [each for each in scene.buttons if not (each.label == each.click in moves.values())]
        label = self.words[0].upper() + self.words[1:]
        keyed = f" Key: {self.key.upper() if len(self.key) == 1 else self.key}." if self.key else ""
        tip = f"{self.help}{keyed}".strip()
        _explain(scene, label, tip)
        playable = {word: move for word, move in moves.items() if move in legal}
        if len(moves) == 1 and self.slot != "square":
            ((word, move),) = moves.items()
            scene.button(f"{label} {word}".strip(), playable.get(word), tip=tip)
            scene.key(self.key, move)
            return
        aiming = ui.get("aiming") == self.name and bool(playable)
        aim = Note(aiming=None if aiming else self.name)
        scene.key(self.key, aim)
        if self.slot == "square":
            scene.button(label, aim if playable else None, pressed=aiming, tip=tip, repeats=False)
        else:
            for word in moves:
                shown = _ARROWS.get(word, f"Seat {word}")
                click = _then(moves[word]) if aiming and word in playable else playable.get(word)
                scene.button(shown, click, tip=f"{label} {word}. {tip}".strip(), group=label)
        if aiming:
            scene.status = f"{label}: choose a {self.slot}."
            scene.key("Escape", aim)
            self._aim(game, scene, state, seat, playable if self.slot == "square" else moves)

    def _check_key(self, game: Any, scene: Scene, own: Collection[Action]) -> None:
        """A game binds its keys as it draws, so a clash shows only then."""
        wanted = self.key.lower().split()
        for keys in (scene.keys, *(spot.keys for spot in scene.spots.values())) if wanted else ():
            for key, action in keys.items():
                if key.lower() in wanted and action not in own:
                    use = f"the move {action!r}" if isinstance(action, str) else "one of its controls"
                    clash = f"{self.name} has the key {key!r}, which {type(game).__name__} uses for {use}."
                    blame(getattr(game, self.name), TypeError(f"{clash} Choose another key."))

    def _aim(self, game: Any, scene: Scene, state: Any, seat: int, moves: Mapping[str, str]) -> None:
        """The next click or key fills the slot."""
        if self.slot == "square":
            for word, (_, (x, y)) in game.named_squares(state, seat).items():
                if word in moves:
                    scene.add(f"target {word}", _TARGET, x, y, layer=_ABOVE_ALL)
                    scene.spot(x, y, f"{self.words} {word}", _then(moves[word]))
            return
        if self.slot == "seat":
            for word, move in moves.items():
                scene.key(word, _then(move))
            return
        for key, action in scene.keys.items():
            if (way := _way_of(action)) in moves:
                scene.keys[key] = _then(moves[way])
        for spot in scene.spots.values():
            if (way := _way_of(spot.click)) in moves:
                scene.spots[spot.id] = spot._replace(click=_then(moves[way]))


def _way_of(action: object) -> str:
    """The direction of a move such as "N" or "discover N"."""
    return action.rpartition(" ")[2] if isinstance(action, str) else ""


def _then(move: str) -> Action:
    return Note(then=move, aiming=None)


def move(pattern: str, key: str = "") -> Callable[[F], F]:
    """Add a move to a game. The method gives the next state, or None where the move is not legal.

    It may raise `IllegalMove` instead, to give the reason. The pattern may end with `{direction}`, `{square}`
    or `{seat}`, and the method is then given that after the state. If it takes one argument more, it is first
    given the seat that moves. Its docstring is its help. A `key` that the game uses is refused.
    """
    declared = _Move(pattern, key)
    return lambda method: marked(method, move=declared, new=True)
