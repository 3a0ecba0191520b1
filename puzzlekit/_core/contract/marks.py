"""The marks that a game puts on its methods, and the help that their docstrings give."""

import inspect
import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar

F = TypeVar("F", bound=Callable[..., Any])


class Assumptions(NamedTuple):
    methods: tuple[str, ...]
    otherwise: Callable[..., Any] | None


def marked(method: F, **marks: object) -> F:
    vars(method).setdefault("puzzlekit", {}).update(marks)
    return method


def mark_of(method: object, name: str) -> Any:
    marks = getattr(method, "puzzlekit", None)
    return marks.get(name) if isinstance(marks, dict) else None


def rule(method: F, new: bool = False) -> F:
    """Mark a method as a rule that a subclass may override. Its docstring is its help.

    A decorator that adds rules passes `new=True`, so that their names are never taken for misspellings.
    """
    return marked(method, rule=True, new=new)


def shortcut(*assumes: str, otherwise: Callable[..., Any] | None = None) -> Callable[[F], F]:
    """Promise that `search_key`, `estimate` or `successors` assumes only the play and these rules.

    In a subclass that overrides one of them, proofs use the weaker shortcut `otherwise`, or go without. A
    shortcut without this mark is taken to assume every rule.

    A dropped estimate is still used to look for some win first, while the proof goes on. Bots keep using
    `search_key` and `estimate`, since their judgement need not be exact.
    """
    if not all(isinstance(name, str) for name in assumes):
        raise TypeError('shortcut takes the names of rules, as in @pk.shortcut("has_won").')
    return lambda method: marked(method, shortcut=Assumptions(assumes, otherwise))


def follows_moves(outcome: F) -> F:
    """Promise that this `outcome` is None whenever `moves` lists a move, so that listing need not ask it.

    An override of `outcome` does not inherit the promise.
    """
    vars(outcome)["follows_moves"] = True
    return outcome


def marked_in(cls: type, mark: str) -> dict[str, Any]:
    """The methods of a class and its bases that bear a mark, in the order they were first written."""
    members = (pair for base in reversed(cls.__mro__) for pair in vars(base).items())
    return {name: member for name, member in members if mark_of(member, mark)}


@lru_cache(maxsize=1024)
def first_paragraph(docstring: str | None) -> str:
    return " ".join(inspect.cleandoc(docstring or "").split("\n\n")[0].split())


def _docstring(cls: type, name: str) -> str:
    """An override never borrows its base's words, which may no longer be true."""
    writer, *older = [base for base in cls.__mro__ if name in vars(base)]
    changed = f"{writer.__name__} changes the rule {name}. {first_paragraph(writer.__doc__)}" if older else ""
    return vars(writer)[name].__doc__ or changed


def explain(game: Any, name: str) -> str:
    """A rule in words: the first paragraph of the docstring of the method that is in force.

    A parameter's name in backticks gives way to its value, if that is a number.
    """

    def value(named: re.Match[str]) -> str:
        number = getattr(game, named[1]) if game.has_trait(named[1]) else None
        return f"{number:g}" if type(number) in (int, float) else named[0]

    return re.sub(r"`(\w+)`", value, first_paragraph(_docstring(type(game), name)))


class Rules(dict[str, str]):
    """Each overridable rule's name, and its signature with its help."""

    def __repr__(self) -> str:
        return "\n\n".join(self.values()) or "This game marks no rules."


def rules_of(cls: type) -> Rules:
    return Rules(
        (
            name,
            "\n    ".join(
                [call_of(name, method), *inspect.cleandoc(_docstring(cls, name)).strip().split("\n")]
            ),
        )
        for name, method in marked_in(cls, "rule").items()
    )


def call_of(name: str, method: Callable[..., Any]) -> str:
    """How a method is declared, without annotations or defaults."""
    _, *takes = inspect.signature(method).parameters.values()
    bare = (str(each.replace(default=each.empty, annotation=each.empty)) for each in takes)
    return f"{name}({', '.join(['self', *bare])})"
