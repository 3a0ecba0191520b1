"""Saves of version 2, whose journals name the rules by keys that were made in another way."""

import ast
import re
from contextlib import suppress
from dataclasses import replace
from typing import Any

from puzzlekit._core import syntax
from puzzlekit._core.contract.game import Game
from puzzlekit._core.errors import ParameterError
from puzzlekit._core.playing.history import History
from puzzlekit._sending.script import source_of
from puzzlekit._sending.statements import bound, parsed
from puzzlekit._storage.keys import level_key, rules_key, rules_key_from

from .reading import Saved

#: Marks that no longer exist, so that a designer has had to delete them from the same rules.
_DROPPED_MARKS = re.compile(r"^ *@(\w+\.)?(hook|as_written)\b.*\n", re.MULTILINE)


def same_source(saved: Saved, cls: type) -> bool:
    """Version 2 held the class's whole text, in which imports and variables were spelt otherwise."""
    source = source_of(cls)
    if (saved.source or "") in source:
        return True
    if saved.version > 2:
        return False
    then, now = _meaning(_DROPPED_MARKS.sub("", saved.source or "")), _meaning(source.text)
    return bool(then) and all(name in now and meant in (None, now[name]) for name, meant in then.items())


def _meaning(source: str) -> dict[str, str | None]:
    """By name, each definition and each plain value. A variable that is worked out has None."""
    meant: dict[str, str | None] = {}
    for statement in parsed(source).body:
        match statement:
            case ast.ClassDef(name=name) | ast.FunctionDef(name=name):
                meant[name] = f"{meant.get(name) or ''}{ast.dump(statement)}"
            case ast.Assign(value=written) | ast.AnnAssign(value=ast.expr() as written):
                meant |= dict.fromkeys(bound(statement), _plain_value(written))
    return meant


def _plain_value(written: ast.expr) -> str | None:
    try:
        value = syntax.literal(written)
    except (ValueError, TypeError):
        return None
    return repr(sorted(map(repr, value)) if isinstance(value, set) else value)


def with_todays_keys(history: History, game: Game[Any], saved: Saved) -> History:
    """So that moves made under these very rules still count as the player's own."""
    if saved.version != 2 or not history.journal or not same_source(saved, type(game)):
        return history
    with suppress(ParameterError):
        there = game.replace(**{name: at for name, at in history.level.items() if at != game.params[name]})
        old = rules_key_from(level_key(there, as_typed=True), there.rules_version, saved.fingerprint)
        new = rules_key(there)
        journal = [
            entry._replace(by=entry.by._replace(rules=new)) if entry.by.rules == old else entry
            for entry in history.journal
        ]
        return replace(history, journal=journal)
    return history
