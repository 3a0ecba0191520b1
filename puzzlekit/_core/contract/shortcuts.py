"""Which of a game's shortcuts a proof may use: those whose assumptions nobody has overridden."""

from collections.abc import Callable, Hashable, Iterable
from typing import Any, NamedTuple

from puzzlekit._core.states import added_values
from puzzlekit._core.text import listed

from .lineage import PLAY, overridden, writers
from .marks import mark_of
from .parameters import traits_of
from .tables import table

NAMES = ("search_key", "estimate", "successors")


class Shortcuts(NamedTuple):
    """`search_key` and `estimate` are None where a proof has none. `dropped` names those that it gave up."""

    search_key: Callable[[Any], Hashable] | None
    estimate: Callable[[Any], float] | None
    successors: Callable[[Any], Iterable[tuple[str, Any]]]
    dropped: tuple[str, ...] = ()
    #: Why they were dropped, and the line that keeps them.
    note: str = ""

    def key(self, state: Any) -> Hashable:
        return self.search_key(state) if self.search_key else state


@table
def for_proofs(game: Any) -> Shortcuts:
    cls = type(game)
    sound = {name: trusted(cls, name) for name in NAMES}
    key, estimate = (
        method and method.__get__(game) for method, _ in (sound["search_key"], sound["estimate"])
    )
    if key and cls.additions.widens and sound["search_key"][1]:
        key = keyed_with_fields(key)
    dropped = tuple(name for name, (_, causes) in sound.items() if causes)
    causes = dict.fromkeys(cause for _, each in sound.values() for cause in each)
    noun, pronoun = ("shortcuts", "they") if len(dropped) > 1 else ("shortcut", "it")
    verb = "adds" if causes.keys() <= cls.additions.moves.keys() else "overrides"
    note = (
        f"{cls.__name__} {verb} {listed(causes, 3)}, so this went without the {noun} {listed(dropped)}. "
        f"If {pronoun} cannot be wrong for your rules, add this line to the class: "
        f"keep_shortcuts = {', '.join(map(repr, dropped))}"
    )
    return Shortcuts(key, estimate, game.successors, dropped, note if dropped else "")


def keyed_with_fields(key: Callable[[Any], Hashable]) -> Callable[[Any], Hashable]:
    return lambda state: (key(state), added_values(state))


def trusted(cls: type, name: str) -> tuple[Any, list[str]]:
    """The function that a proof may use or None, and the overrides that cost it the class's own."""
    *written, default = writers(cls, name)
    method = getattr(cls, name)
    if not written or method is getattr(default, name):
        return None, []
    # A class that keeps a shortcut answers for it, as if it had written it.
    keeper = next((base for base in cls.__mro__ if name in _kept_by(base)), None)

    def broken(since: type, names: Iterable[str]) -> list[str]:
        return overridden(cls, keeper if keeper and issubclass(keeper, since) else since, names)

    # An added move may read anything and lead anywhere. `successors` is given it, so that still holds.
    moves = () if name == "successors" else cls.additions.moves  # type: ignore[attr-defined]
    if causes := broken(written[0], [*PLAY, *moves]):
        return None, causes
    for since in written:
        declared = mark_of(getattr(since, name), "shortcut")
        if causes := broken(since, declared.methods if declared else _all_rules(since, default)):
            weaker = declared and declared.otherwise
            while (inner := mark_of(weaker, "shortcut")) and broken(since, inner.methods):
                weaker = inner.otherwise
            return weaker, causes
        if declared:
            break
        # An override that declares nothing may lean on its base's shortcut, so that must hold too.
    return method, []


def _all_rules(cls: type, root: type) -> list[str]:
    """All that a shortcut could assume: whatever the class has, but for its parameters and the kit's own."""
    names = set(dir(cls)) - set(dir(root)) - traits_of(cls).keys()
    return [*PLAY, *sorted(name for name in names if name.isidentifier() and not name.startswith("__"))]


def _kept_by(cls: type) -> tuple[object, ...]:
    kept = vars(cls).get("keep_shortcuts", ())
    return tuple(kept) if isinstance(kept, tuple | list | set) else (kept,)
