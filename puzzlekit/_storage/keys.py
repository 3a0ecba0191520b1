"""Short names for a level's content, and for the rules that it is played under."""

import ast
import hashlib
import json
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from importlib.util import resolve_name
from pathlib import Path
from typing import Any

from puzzlekit._core import syntax
from puzzlekit._core.contract.game import Game
from puzzlekit._core.contract.parameters import tagged, traits_of
from puzzlekit._core.contract.sampling import PATIENCE, parameters_read, random_play
from puzzlekit._core.faults import is_designers
from puzzlekit._core.frozen import plain
from puzzlekit._core.watchdog import watchdog
from puzzlekit._levels.choosing import pack_of
from puzzlekit._levels.grid_game import GridGame
from puzzlekit._levels.pack_game import picked_level
from puzzlekit._sending.script import source_of
from puzzlekit._sending.statements import bound

from .game_names import goes_by_name

#: What a class may change and still be the same rules. Levels have keys of their own.
_NOT_RULES = {"title", "designer", "level_pack", "presets", "default_board", "scene"}
_PLAYS, _MOVES = 3, 30


def level_key(game: Game[Any], as_typed: bool = False) -> str:
    """The same for the same puzzle, whatever its number or pack, and after a parameter with a default is
    added.

    A level in no pack also goes by its number, if it supplies no parameters or if the rules read that number.
    A room counts as its pack holds it. With `as_typed` the key is that of progress and plays that were stored
    before levels had ids: a room's title and spacing count, and a number that the rules read does not.
    """
    values, supplied = tagged(game, "display", False), game.level_defaults()
    pack, traits = pack_of(game), traits_of(type(game))
    # A level's picture always counts, since the default may be that of whichever level comes first.
    pictures = supplied.keys() & tagged(game, "multiline").keys()
    number = values.pop("level", None) if supplied or pack is not None else None
    if pack is not None:
        del values["level_pack"]
    if isinstance(game, GridGame) and not as_typed:
        values["room"] = picked_level(game).text
    content = {
        name: plain(value)
        for name, value in values.items()
        if name in pictures or plain(value) != plain(traits[name].default())
    }
    if pack is not None and number and not pictures:
        content["level"] = pack[number - 1].text
    if pack is None and number is not None and not as_typed and _reads_its_level(type(game)):
        content["level"] = plain(number)
    return f"{type(game).__name__}-{_digest(content, 8)}"


@lru_cache(maxsize=64)
def _reads_its_level(cls: type[Game[Any]]) -> bool:
    """Whether play depends on the level's number, and not only on what `level_defaults` supplies."""
    if goes_by_name(cls):
        return False
    read: set[str] = set()
    # A rule that fails is shown on the board, where it is played.
    with suppress(Exception), watchdog(PATIENCE):
        read = parameters_read(game := cls())
        for seed in range(_PLAYS):
            for state, _ in random_play(game, seed, _MOVES):
                game.score(state)
                if "level" in read:
                    return True
    return "level" in read


def rules_key(game: Game[Any]) -> str:
    """Also tells apart two classes of one name."""
    cls = type(game)
    return rules_key_from(level_key(game), cls.rules_version, fingerprint(cls))


def fingerprint(cls: type) -> str:
    """Of a designer's class with its variables' values. A save holds this, since it may not hold those."""
    return "" if goes_by_name(cls) else _digest(source_of(cls).text, 4)


def rules_mark(cls: type[Game[Any]]) -> str:
    """What records go by. Unlike the fingerprint, it outlasts a new comment, picture, title or level."""
    if goes_by_name(cls) or not (text := source_of(cls).text):
        return ""
    tree = syntax.parse(text)
    tree.body += _own_modules(tree, None, set())
    for node in ast.walk(tree):
        if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef):
            node.body = [each for each in node.body if _is_rule(each)]
    # A variable or a helper that only those parts named is no rule either.
    while unused := _unused(tree, cls.__name__):
        tree.body = [each for each in tree.body if each not in unused]
    return _digest([ast.unparse(tree), cls.rules_version], 4)


def _is_rule(statement: ast.stmt) -> bool:
    match statement:
        case ast.Expr(value=ast.Constant()) | ast.Import() | ast.ImportFrom():
            return False
        case ast.Assign(targets=[ast.Attribute(attr=name)]):
            return name not in _NOT_RULES
    return _NOT_RULES.isdisjoint(bound(statement))


def _own_modules(tree: ast.Module, package: str | None, met: set[str]) -> list[ast.stmt]:
    """The statements of the designer's files that this imports, where her rules may lie."""
    statements: list[ast.stmt] = []
    for name in _imported(tree, package):
        if name not in met and is_designers(module := sys.modules.get(name)):
            met.add(name)
            # A folder may have no file of its own, and one that is half edited is not what is being played.
            with suppress(OSError, SyntaxError, ValueError):
                inner = syntax.parse(Path(vars(module).get("__file__") or "").read_bytes())
                statements += [*inner.body, *_own_modules(inner, vars(module)["__package__"], met)]
    return statements


def _imported(tree: ast.Module, package: str | None) -> Iterator[str]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (each.name for each in node.names)
        elif isinstance(node, ast.ImportFrom) and (package or not node.level):
            yield (home := resolve_name("." * node.level + (node.module or ""), package))
            yield from (f"{home}.{each.name}" for each in node.names)


def _unused(tree: ast.Module, game: str) -> list[ast.stmt]:
    read = {game}
    for node in ast.walk(tree):
        match node:
            case ast.Name(id=name, ctx=ast.Load()) | ast.Attribute(attr=name, ctx=ast.Load()):
                read.add(name)
    return [each for each in tree.body if (names := set(bound(each))) and names.isdisjoint(read)]


def rules_key_from(level: str, rules_version: int, fingerprint: str) -> str:
    """Before saves held a fingerprint, the class's source took its place."""
    return _digest([level, rules_version, fingerprint], 4)


def records_key(game: Game[Any]) -> str:
    """The name of a game's version 1 file of best scores, which went by the level's number."""
    defaults = {name: trait.default() for name, trait in traits_of(type(game)).items()}
    defaults |= game.level_defaults()
    values = tagged(game, "display", False)
    changed = {name: plain(value) for name, value in values.items() if plain(value) != plain(defaults[name])}
    return f"{type(game).__name__}-{_digest(changed, 8)}"


def _digest(data: Any, size: int) -> str:
    return hashlib.blake2b(json.dumps(data, sort_keys=True).encode(), digest_size=size).hexdigest()
