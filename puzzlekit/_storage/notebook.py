"""A play as a notebook that runs anywhere puzzlekit is installed: the rules, the parameters, the moves."""

import json
import re
import textwrap
from typing import Any

from puzzlekit._core.contract.game import Game, title_of
from puzzlekit._core.contract.parameters import explicit
from puzzlekit._core.errors import SaveError
from puzzlekit._core.playing.play import Play
from puzzlekit._core.text import count
from puzzlekit._sending.script import Script

from .game_names import goes_by_name, named_base, spelt
from .replacing import seal_of_cells
from .saves import share_codes, writing

_MOVES_LISTED = 200


def notebook(play: Play) -> bytes:
    game, cls = play.game, type(play.game)
    script = Script(import_folders=True)
    if not goes_by_name(cls):
        script.add_name(cls.__name__, cls, {})
    constructor = _constructor(game, script)
    cells = [("markdown", _introduction(game)), ("code", "import puzzlekit as pk"), *_rules(cls, script)]
    cells += [
        (
            "markdown",
            "## The parameters\n\nChange one and run the cells again: the board says what that did.",
        ),
        ("code", constructor),
        ("markdown", _story(play)),
        ("code", _loading(play)),
    ]
    written = {
        "cells": [
            {
                "cell_type": kind,
                "id": f"cell-{index}",
                "metadata": {},
                "source": source.splitlines(keepends=True),
            }
            | ({"execution_count": None, "outputs": []} if kind == "code" else {})
            for index, (kind, source) in enumerate(cells)
        ],
        "metadata": {
            "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
            "language_info": {"name": "python"},
            "puzzlekit": {"seal": seal_of_cells([source for _, source in cells])},
        },
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    return (json.dumps(written, indent=1) + "\n").encode()


def _as_text(words: str) -> str:
    """So that Markdown finds no tag, link or formula in it."""
    return re.sub(r"[<>&\[\]*_`$\\#]", lambda mark: f"&#{ord(mark[0])};", " ".join(words.split()))


def _introduction(game: Game[Any]) -> str:
    base = named_base(type(game))
    changed = base is not None and base is not type(game)
    about = [f"A variant of {base.title or base.__name__}."] if base and changed else []
    if game.designer:
        about.append(f"{'The original' if changed else 'The game'} is by {game.designer}.")
    return f"# {_as_text(title_of(game))}\n\n{_as_text(' '.join([*about, 'Run all the cells to play it.']))}"


def _rules(cls: type, script: Script) -> list[tuple[str, str]]:
    if cls.__name__ in script.missing:
        raise SaveError(f"Python has not kept the source of {cls.__name__}. Define it in a cell or a file.")
    script.imports.discard("import puzzlekit as pk")
    lacking = ", ".join(f"`{name}`" for name in script.missing)
    warning = lacking and f"\n\n**This uses {lacking}, whose source was not found. Add it before you run.**"
    return [("markdown", "## The rules" + warning), ("code", script.text)] if script.text else []


def _constructor(game: Game[Any], script: Script) -> str:
    lines = []
    for name, value in explicit(game).items():
        if isinstance(value, str) and "\n" in value.strip():
            rows = "".join(f"        {row!r}\n" for row in value.splitlines(keepends=True))
            lines.append(f"    {name}=(\n{rows}    ),\n")
        elif written := script.expression(value):
            lines.append(f"    {name}={written},\n")
        else:
            lines.append(f"    # {name} was a Python object, which could not be written here.\n")
    return f"game = {spelt(type(game))}(\n{''.join(lines)})" if lines else f"game = {spelt(type(game))}()"


def _story(play: Play) -> str:
    moves = play.moves
    listed = ", ".join(moves[:_MOVES_LISTED]) + (", …" if len(moves) > _MOVES_LISTED else "")
    told = f"{count(len(moves), 'move')} from seed {play.history.seed}{': ' + listed if moves else ''}."
    return f"## The play\n\n{_as_text(told)}\n\nThe code holds them, with every other line and the notes."


def _loading(play: Play) -> str:
    document = writing.document(play)
    if "source" in document["game"]:
        document["game"]["source"] = []
    code = "\n".join(textwrap.wrap(share_codes.pack(document), 100, break_on_hyphens=False))
    return f'code = """\n{code}\n"""\nbench = pk.load(code, game=game)\nbench'
