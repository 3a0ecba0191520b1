"""The text of the statements in a designer's cells and files."""

import ast
import linecache
import symtable
import textwrap
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any

from puzzlekit._core import syntax

_DEFINITIONS = (ast.ClassDef, ast.FunctionDef, ast.AsyncFunctionDef)


@lru_cache(maxsize=256)
def parsed(code: str) -> ast.Module:
    try:
        return syntax.parse(code)
    except (SyntaxError, ValueError):
        return ast.Module([], [])


def definition_at(filename: str, line: int, name: str) -> str | None:
    return _definition_in("".join(linecache.getlines(filename)), line, name)


@lru_cache(maxsize=256)
def _definition_in(code: str, line: int, name: str) -> str | None:
    for node in ast.walk(parsed(code)):
        if isinstance(node, _DEFINITIONS) and node.name == name and line in _lines(node):
            return _text(code, node)
    return None


def last_binding(name: str, scope: Mapping[str, Any]) -> str | None:
    """The latest statement that gave the name a value, in the notebook's cells or the module's file."""
    cells = scope.get("_ih") or ["".join(linecache.getlines(scope.get("__file__") or ""))]
    for cell in reversed(cells):
        for node in reversed(parsed(cell).body if name in cell else []):
            if name in bound(node):
                return _text(cell, node)
    return None


def bound(node: ast.AST) -> Iterator[str]:
    match node:
        case ast.ClassDef(name=name) | ast.FunctionDef(name=name) | ast.Name(id=name):
            yield name
        case ast.Import(names=names) | ast.ImportFrom(names=names):
            yield from (each.asname or each.name.partition(".")[0] for each in names)
        case ast.Assign(targets=targets) | ast.Tuple(elts=targets):
            yield from (name for target in targets for name in bound(target))
        case ast.AnnAssign(target=target):
            yield from bound(target)
        case ast.stmt() if type(node).__name__ == "TypeAlias":
            yield from bound(vars(node)["name"])


def spells(statement: ast.stmt, value: object, scope: Mapping[str, Any]) -> bool:
    """Whether an assignment plainly gives this value: as a literal, or by another name for it."""
    match statement:
        case ast.Assign(value=ast.Name(id=name)) | ast.AnnAssign(value=ast.Name(id=name)):
            return scope.get(name) is value
        case ast.Assign(value=written) | ast.AnnAssign(value=ast.expr() as written):
            try:
                return repr(syntax.literal(written)) == repr(value)
            except (ValueError, TypeError):
                return False
    return False


def _lines(node: ast.stmt) -> range:
    first = min(each.lineno for each in (node, *getattr(node, "decorator_list", ())))
    return range(first, (node.end_lineno or first) + 1)


def _text(code: str, node: ast.stmt) -> str:
    if not isinstance(node, _DEFINITIONS):
        return ast.get_source_segment(code, node) or ast.unparse(node)
    lines = _lines(node)
    written = "\n".join(code.split("\n")[lines.start - 1 : lines.stop - 1])
    written = textwrap.dedent(written) if node.col_offset else written
    return written if parsed(written).body else ast.unparse(node)


@lru_cache(maxsize=256)
def globals_used(code: str) -> tuple[str, ...]:
    """As the compiler resolves them."""
    try:
        tables = [symtable.symtable(code, "<source>", "exec")]
    except SyntaxError:
        return ()
    names: dict[str, None] = {}
    for table in tables:
        tables.extend(table.get_children())
        names |= {
            each.get_name(): None for each in table.get_symbols() if each.is_global() and each.is_referenced()
        }
    # In a class's body, `title = title` reads the global, though the name counts as the class's own.
    for node in ast.walk(parsed(code)):
        for statement in node.body if isinstance(node, ast.ClassDef) else ():
            if isinstance(statement, ast.Assign):
                read = {each.id for each in ast.walk(statement.value) if isinstance(each, ast.Name)}
                names |= dict.fromkeys(sorted(read.intersection(bound(statement))))
    return tuple(names)
