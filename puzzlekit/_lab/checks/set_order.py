"""The check that no rule depends on the order of a set, which differs between a notebook and a page.

A play is repeated with sets that iterate in one fixed order and then in its reverse. They stand in for the
sets in the state, for those in the designer's variables, for her calls of `set` and `frozenset`, and for
the sets that she writes in braces.
"""

import ast
import linecache
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from types import CodeType
from typing import Any

from puzzlekit._core import syntax
from puzzlekit._core.contract.game import Game
from puzzlekit._core.contract.surroundings import is_hers, surroundings_of
from puzzlekit._core.frozen import fields, with_fields

from .samples import Objection, Position

_MOVES_REPEATED = 40
_MAKERS = ("__or__", "__and__", "__sub__", "__xor__", "__ror__", "__rand__", "__rsub__", "__rxor__")
_NAMED_MAKERS = ("union", "intersection", "difference", "symmetric_difference", "copy")


def reordering(game: Game[Any], play: Sequence[Position]) -> None:
    for backwards in (False, True):
        kinds = {base: _ordered(base, backwards) for base in (set, frozenset)}
        with _standing_in(game, kinds):
            # A fresh copy builds its tables anew.
            other = game.replace()
            for name in dir(type(other)):
                if type(value := getattr(type(other), name, None)) in kinds:
                    vars(other)[name] = _reordered(value, kinds)
            seen, state = [], other.start(play[0].seed)
            for at in play[:_MOVES_REPEATED]:
                state = _reordered(other.apply(state, at.moves[-1]) if at.moves else state, kinds)
                seen.append((state, other.moves(state), other.outcome(state)))
                if state != at.state or seen[-1][1] != game.moves(at.state):
                    break
        for at, theirs in zip(play, seen, strict=False):
            if theirs != (at.state, game.moves(at.state), game.outcome(at.state)):
                raise Objection(
                    "A rule depends on the order of a set, which is another on an exported page. Go through "
                    "sorted(the_set), or keep squares in pk.kit.Squares, which has reading order.",
                    at,
                )


def _ordered(base: Any, backwards: bool) -> type:
    """A subclass of `set` or `frozenset` with an order of its own, which the sets made from it keep."""

    class Alike(type):
        def __instancecheck__(cls, value: object) -> bool:
            return isinstance(value, base)

    def in_order(self: Any) -> Iterator[Any]:
        return iter(sorted(base.__iter__(self), key=repr, reverse=backwards))

    def pop(self: Any) -> Any:
        for first in self:
            self.remove(first)
            return first
        return base.pop(self)

    def keeping_order(name: str) -> Callable[..., Any]:
        def make(self: Any, *others: Any) -> Any:
            made = getattr(base, name)(self, *others)
            return made if made is NotImplemented else kind(made)

        return make

    members = {name: keeping_order(name) for name in (*_MAKERS, *_NAMED_MAKERS)}
    kind = Alike(
        base.__name__, (base,), {**members, "__iter__": in_order} | ({"pop": pop} if base is set else {})
    )
    return kind


def _reordered(value: Any, kinds: dict[Any, type]) -> Any:
    if type(value) in kinds:
        return kinds[type(value)](value)
    if type(value) is tuple:
        return tuple(_reordered(part, kinds) for part in value)
    parts = {name: (part, _reordered(part, kinds)) for name, part in fields(value).items()}
    changed = {name: new for name, (old, new) in parts.items() if new is not old}
    return with_fields(value, **changed) if changed else value


@contextmanager
def _standing_in(game: Game[Any], kinds: dict[Any, type]) -> Iterator[None]:
    """Put the ordered sets in the module or notebook where the game's rules were written, for a while."""
    rules = [each for each in surroundings_of(type(game)).functions if is_hers(each)]
    homes = {id(rule.__globals__): rule.__globals__ for rule in rules}
    written = {rule: rule.__code__ for rule in rules}
    kept = [(home, {name: it for name, it in home.items() if type(it) in kinds}) for home in homes.values()]
    added = [(home, base) for home in homes.values() for base in kinds if base.__name__ not in home]
    try:
        for home, sets in kept:
            home.update({name: _reordered(each, kinds) for name, each in sets.items()})
        for home, base in added:
            home[base.__name__] = kinds[base]
        for function, code in written.items():
            function.__code__ = _without_braces(code)
        yield
    finally:
        for function, code in written.items():
            function.__code__ = code
        for home, sets in kept:
            home.update(sets)
        for home, base in added:
            home.pop(base.__name__, None)


class _Calling(ast.NodeTransformer):
    """Braces always make Python's own set, so `{a, b}` becomes `set({a, b})`."""

    def visit(self, node: ast.AST) -> Any:
        self.generic_visit(node)
        if not isinstance(node, ast.Set | ast.SetComp):
            return node
        return ast.copy_location(ast.Call(ast.Name("set", ast.Load()), [node], []), node)


def _without_braces(code: CodeType) -> CodeType:
    """The function compiled again from its text, if that is still as it was when it ran."""
    text, place = "".join(linecache.getlines(code.co_filename)), (code.co_qualname, code.co_firstlineno)
    plain, calling = (_compiled(text, code.co_filename, calls).get(place, []) for calls in (False, True))
    return next((new for old, new in zip(plain, calling, strict=False) if old == code), code)


@lru_cache(maxsize=64)
def _compiled(text: str, file: str, calls: bool) -> dict[tuple[str, int], list[CodeType]]:
    """Each function of a file or a cell, by its name and line."""
    found: dict[tuple[str, int], list[CodeType]] = {}
    try:
        tree = syntax.parse(text)
        tree = ast.fix_missing_locations(_Calling().visit(tree)) if calls else tree
        codes = [compile(tree, file, "exec", dont_inherit=True)]
    except SyntaxError:
        return found
    for code in codes:
        found.setdefault((code.co_qualname, code.co_firstlineno), []).append(code)
        codes += [each for each in code.co_consts if isinstance(each, CodeType)]
    return found
