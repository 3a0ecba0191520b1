"""Parameters: traitlets traits that are immutable, change together, and are never silently wrong."""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar, Self, final
from weakref import WeakKeyDictionary, WeakValueDictionary

from traitlets import Bool, Enum, Float, HasTraits, Int, MetaHasTraits, Set, TraitError, TraitType

from puzzlekit._core.errors import ParameterError, brief, did_you_mean
from puzzlekit._core.frozen import freeze

from .surroundings import forget_surroundings
from .tables import forget_tables, watch_attribute


class _Unset:
    def __repr__(self) -> str:
        return "UNSET"


#: As a value in `replace` or `update`: forget the explicit value, and go back to the default.
UNSET: Any = _Unset()
_EXPLICIT, _CLASS_DEFAULTS = "_puzzlekit explicit", "_puzzlekit defaults"
_IN_ORDER = "_puzzlekit parameters in order"
#: Each class's games that still exist, by their `id`.
_GAMES: WeakKeyDictionary[type, WeakValueDictionary[int, object]] = WeakKeyDictionary()


class _Guarded(MetaHasTraits):
    def __setattr__(cls, name: str, value: Any) -> None:
        """A plain value in a parameter's place would be played, while saves went by the old one."""
        if isinstance(getattr(cls, name, None), TraitType) and not isinstance(value, TraitType):
            raise ParameterError(
                f"{name} is a parameter, so it cannot be assigned on the class. "
                f"Set it inside a class, or make a game with {cls.__name__}({name}={brief(value)})."
            )
        super().__setattr__(name, value)
        # A name with a space in it is a note of the kit's, and no rule.
        if " " not in name:
            _forget_answers(cls)

    def __delattr__(cls, name: str) -> None:
        super().__delattr__(name)
        _forget_answers(cls)


def _forget_answers(cls: type) -> None:
    """What the games of a changed class remember was worked out under its earlier rules."""
    forget_surroundings(cls)
    # `valuerefs` is a copy, so another thread may make a game meanwhile.
    for reference in _GAMES[cls].valuerefs() if cls in _GAMES else ():
        if (game := reference()) is not None:
            forget_tables(game)
    subclasses: list[type] = cls.__subclasses__()
    for subclass in subclasses:
        _forget_answers(subclass)


class Parameterised(HasTraits, metaclass=_Guarded):
    """A value comes from the first of: the caller, a plain attribute of a subclass, the level, the trait.

    Two trait tags matter. `display=True` marks an option that changes only what is shown. `level=True` marks
    one that picks another puzzle, so a workbench starts a new history instead of replaying.
    """

    presets: ClassVar[Mapping[str, Mapping[str, Any]]] = {}

    def __init_subclass__(cls, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        defaults: dict[str, Any] = {}
        for base in reversed(cls.__mro__[1:]):
            # A base that declares a parameter afresh ends the default that an older base gave it.
            defaults = {n: v for n, v in defaults.items() if not isinstance(vars(base).get(n), TraitType)}
            defaults.update(class_defaults(base))
        inherited = {
            n: t for base in reversed(cls.__bases__) for n, t in getattr(base, "_traits", {}).items()
        }
        for name, trait in inherited.items():
            value = next(vars(base)[name] for base in cls.__mro__ if name in vars(base))
            if isinstance(value, TraitType):
                if name in vars(cls):
                    defaults.pop(name, None)
            elif callable(value) or hasattr(value, "__get__"):
                raise ParameterError(
                    f"{cls.__name__}.{name} would hide the parameter {name!r}. "
                    f"Give the method another name, or set a new default with {name} = ..."
                )
            else:
                defaults[name] = _checked(cls.__name__, name, trait, value)
                setattr(cls, name, trait)
        setattr(cls, _CLASS_DEFAULTS, defaults)

    def __init__(self, /, **params: Any) -> None:
        super().__init__()
        forget_tables(self)
        _settle(self, params)
        if type(self) not in _GAMES:
            _GAMES[type(self)] = WeakValueDictionary()
        _GAMES[type(self)][id(self)] = self

    @classmethod
    @final
    def preset(cls, name: str, **changes: Any) -> Self:
        """The game with one of its named sets of parameters."""
        for known, params in cls.presets.items():
            if known.casefold() == str(name).strip().casefold():
                return cls(**{**params, **changes})
        offer = did_you_mean(str(name), cls.presets) or " It has none."
        raise ParameterError(f"{cls.__name__} has no preset {brief(name)}.{offer}")

    @property
    @final
    def params(self) -> dict[str, Any]:
        """Every parameter's resolved value."""
        return {name: self._trait_values[name] for name in traits_of(type(self))}

    @final
    def replace(self, **changes: Any) -> Self:
        """An independent copy, with changes."""
        return self._with_parameters(changes)

    def _with_parameters(self, changes: Mapping[str, Any]) -> Self:
        """The kit's games with packs add to this and the next, so that an edit stays with its level."""
        return _rebuild(type(self), {**explicit(self), **changes})  # type: ignore[no-any-return]

    def _without_parameters(self, names: Sequence[str]) -> Self:
        return self.replace(**dict.fromkeys(names, UNSET))

    @final
    def update(self, **changes: Any) -> None:
        """Change several parameters at once. If any is refused, none changes."""
        become(self, self.replace(**changes))

    @final
    def unset(self, *names: str) -> None:
        """Forget values that were set by hand, and go back to what the level or the class supplies."""
        _check_names(type(self), names)
        become(self, self._without_parameters(names))

    def level_defaults(self) -> Mapping[str, Any]:
        """The defaults that the chosen level or difficulty supplies for other parameters."""
        return {}

    def check_parameters(self) -> None:
        """Raise a ValueError, with the reason, if the parameters do not make a game together."""

    def __setattr__(self, name: str, value: Any) -> None:
        # traitlets swaps notify_change while it holds notifications.
        if name.startswith("_") or name == "notify_change":
            super().__setattr__(name, value)
            watch_attribute(self, name, value)
        elif not self.has_trait(name) and callable(getattr(type(self), name, None)):
            raise ParameterError(f"{name!r} is a method, not a parameter. Override it in a subclass.")
        else:
            self.update(**{name: value})

    def set_trait(self, name: str, value: Any) -> None:
        self.update(**{name: value})

    def __reduce__(self) -> tuple[Any, ...]:
        return _rebuild, (type(self), explicit(self))

    def __repr__(self) -> str:
        written = ", ".join(f"{name}={value!r}" for name, value in explicit(self).items())
        return f"{type(self).__name__}({written})"


def traits_of(cls: Any) -> dict[str, TraitType[Any, Any]]:
    """A game class's parameters in the order they were written, a subclass's after its base's."""
    traits, known = cls._traits, vars(cls).get(_IN_ORDER)
    if known is None or known[0] is not traits or known[1] != len(traits):
        written = (name for base in reversed(cls.__mro__) for name in vars(base) if name in traits)
        known = traits, len(traits), {name: traits[name] for name in written if not name.startswith("_")}
        setattr(cls, _IN_ORDER, known)
    return known[2].copy()  # type: ignore[no-any-return]


def explicit(game: Parameterised) -> dict[str, Any]:
    """The parameters that were set by hand, with their values."""
    return vars(game)[_EXPLICIT]  # type: ignore[no-any-return]


def class_defaults(cls: type) -> dict[str, Any]:
    """The defaults that a subclass wrote as plain attributes, such as `reach = 3`."""
    return vars(cls).get(_CLASS_DEFAULTS, {})  # type: ignore[no-any-return]


def chosen(game: Parameterised) -> dict[str, Any]:
    """The parameters that a level may not supply, since they were set by hand or in a subclass."""
    return class_defaults(type(game)) | explicit(game)


def tagged(game: Parameterised, tag: str, wanted: bool = True) -> dict[str, Any]:
    """The resolved values of the parameters that have, or lack, a tag."""
    return {n: v for n, v in game.params.items() if bool(game._traits[n].metadata.get(tag)) == wanted}


def checked_values(cls: type, params: Mapping[str, Any]) -> dict[str, Any]:
    """Each value as a game class's parameter takes it, whatever the others are. Raises ParameterError."""
    _check_names(cls, params)
    traits = traits_of(cls)
    return {name: _checked(cls.__name__, name, traits[name], value) for name, value in params.items()}


def _check_names(cls: Any, names: Iterable[str]) -> None:
    for name in names:
        if name not in cls._traits or name.startswith("_"):
            offer = did_you_mean(name, traits_of(cls))
            raise ParameterError(f"{cls.__name__} has no parameter {brief(name)}.{offer}")


def become(game: Parameterised, other: Parameterised) -> None:
    """Take another game's parameters, and tell the observers."""
    before, after = game.params, other.params
    repinned = explicit(game).keys() ^ explicit(other).keys()
    vars(game)[_EXPLICIT] = explicit(other)
    game._trait_values.update(after)
    forget_tables(game)
    for name in after:
        # An observer may itself have changed the value by now.
        if game._trait_values[name] != before[name] or name in repinned:
            game._notify_trait(name, before[name], game._trait_values[name])


def _settle(game: Parameterised, params: Mapping[str, Any]) -> None:
    cls, values = type(game), game._trait_values
    vars(game)[_EXPLICIT] = checked_values(cls, {n: v for n, v in params.items() if v is not UNSET})
    values.update(fixed := chosen(game))
    try:
        values.update(checked_values(cls, {n: v for n, v in game.level_defaults().items() if n not in fixed}))
        for name, trait in traits_of(cls).items():
            value = trait.get(game)
            if name in game._trait_validators:
                value = trait._cross_validate(game, value)
            values[name] = freeze(value)
        forget_tables(game)
        game.check_parameters()
    except ParameterError:
        raise
    except (TraitError, ValueError) as error:
        raise ParameterError(str(error)) from error


def _rebuild(cls: type[Parameterised], params: Mapping[str, Any]) -> Any:
    return cls(**params)


def _checked(owner: str, name: str, trait: TraitType[Any, Any], value: Any) -> Any:
    """The value as the trait takes it, frozen."""
    try:
        frozen = freeze(value)
        if isinstance(trait, Enum) and isinstance(frozen, str):
            frozen = _choice(trait.values or (), frozen)
        if isinstance(trait, Int | Float) and isinstance(frozen, bool):
            raise TraitError
        if isinstance(frozen, float) and math.isnan(frozen):
            raise TraitError
        # Against a stand-in, since validators that look at other parameters must wait for all of them.
        alone = HasTraits()
        with alone.cross_validation_lock:
            return freeze(
                trait._validate(
                    alone, set(frozen) if isinstance(trait, Set) and isinstance(frozen, frozenset) else frozen
                )
            )
    except ValueError as error:
        raise ParameterError(f"{owner}: {name}: {error}") from None
    except (TraitError, OverflowError):
        offer = did_you_mean(value, map(str, getattr(trait, "values", ()))) if isinstance(value, str) else ""
        raise ParameterError(
            f"{owner}: {name} must be {_wanted(trait)}, not {brief(value)}.{offer}"
        ) from None


def _choice(options: Sequence[Any], typed: str) -> Any:
    """The one option that is typed, whatever its letter case."""
    alike = [
        each for each in options if isinstance(each, str) and each.casefold() == typed.strip().casefold()
    ]
    return alike[0] if len(alike) == 1 else typed


def _wanted(trait: TraitType[Any, Any]) -> str:
    if isinstance(trait, Bool):
        wanted = "True or False"
    elif isinstance(trait, Int | Float):
        wanted = "a whole number" if isinstance(trait, Int) else "a number"
        for word, bound in (("from", trait.min), ("up to", trait.max)):
            if bound is not None and math.isfinite(bound):
                wanted += f" {word} {bound:,}"
    else:
        return trait.info()
    return wanted + (", or None" if trait.allow_none else "")
