"""A result as one page to read. It holds no script, and asks for nothing from the network."""

import difflib
from collections.abc import Iterable, Sequence
from html import escape
from importlib.resources import files
from typing import Any

from puzzlekit._core.contract.game import Game, title_of
from puzzlekit._core.contract.parameters import explicit, tagged
from puzzlekit._core.errors import brief
from puzzlekit._sending.script import source_of


def page(kind: str, parts: Iterable[str], games: Sequence[Game[Any]], names: Sequence[str] = ()) -> str:
    """`parts` are HTML. The rules of each of `games` follow, set against those of the first."""
    names = names or list(map(title_of, games))
    title = escape(f"{title_of(games[0])}: {kind.lower()}" if games else kind)
    style = files(__package__).joinpath("reading.css").read_text(encoding="utf-8")
    return (
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
        '<meta name="generator" content="puzzlekit">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{title}</title><style>{style}</style></head>\n"
        f"<body><h1>{title}</h1>\n{''.join(parts)}\n{_rules(games, names)}</body></html>\n"
    )


def _rules(games: Sequence[Game[Any]], names: Sequence[str]) -> str:
    if not games:
        return ""
    first, *others = map(_written, games)
    diffs = [list(difflib.unified_diff(first, lines, lineterm="", n=1))[3:] for lines in others]
    listing = escape("\n".join(first))
    parts = [f"<h2>The rules</h2><details{'' if others else ' open'}><summary>{escape(names[0])}"]
    parts.append(f"</summary><pre>{listing}</pre></details>")
    for name, diff in zip(names[1:], diffs, strict=True):
        lines = "\n".join(map(_marked, diff)) or "The same rules."
        parts.append(f"<h3>What {escape(name)} changes</h3><pre>{lines}</pre>")
    return "".join(parts)


def _written(game: Game[Any]) -> list[str]:
    """The designer's classes, without the value of any variable, and then the parameters."""
    rules = tagged(game, "display", False)
    values = [f"    {name}={brief(value, 400)}," for name, value in explicit(game).items() if name in rules]
    call = [f"{type(game).__name__}(", *values, ")"] if values else [f"{type(game).__name__}()"]
    listing = source_of(type(game)).listing
    return [*listing.splitlines(), "", *call] if listing else call


def _marked(line: str) -> str:
    tag = {"+": "ins", "-": "del"}.get(line[:1])
    return f"<{tag}>{escape(line)}</{tag}>" if tag else "…" if line.startswith("@@") else escape(line)


def games_of(result: object) -> list[Game[Any]]:
    """The rules that a result records as its question, the earlier first."""
    held = (getattr(result, name, None) for name in ("baseline", "game", "game_a", "game_b"))
    return [game for game in held if isinstance(game, Game)]
