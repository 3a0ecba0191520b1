"""`puzzlekit host`: serve tables until Ctrl+C."""

import argparse
import gc
import os
import runpy
import signal
import sys
import time
from contextlib import ExitStack, suppress
from typing import Any

import puzzlekit
from puzzlekit._core import syntax
from puzzlekit._core.contract.game import Game, title_of
from puzzlekit._core.errors import ParameterError, brief, did_you_mean
from puzzlekit._core.text import squeeze

_EXAMPLE = "For example: puzzlekit host NibblerCrew players=3 level=2, or puzzlekit host my_game.py:Pebbles."


def add_to(commands: Any) -> None:
    parser = commands.add_parser("host", help="open a table that friends join by a link", epilog=_EXAMPLE)
    parser.add_argument("game", help="a game's name, or FILE.py:CLASS")
    parser.add_argument("parameters", nargs="*", metavar="name=value")
    parser.add_argument("--address", default="127.0.0.1", help="default: this computer alone")
    parser.add_argument("--port", type=int, help="default: the one that the table had, or any free one")
    parser.add_argument("--public-url", help="where a proxy serves it, such as https://games.example.org")
    parser.add_argument(
        "--choices", help="the parameters that the lobby offers; default: players,level,rounds"
    )
    parser.add_argument("--tables", type=int, default=1, help="how many to have open, at least")
    parser.add_argument("--folder", help="where tables and plays are stored")
    parser.add_argument("--new", action="store_true", help="take up no stored table")
    parser.set_defaults(run=lambda options, more: _run(parser, options, more))


def _run(parser: argparse.ArgumentParser, options: argparse.Namespace, more: list[str]) -> None:
    from puzzlekit._storage.keys import level_key

    from .places import root_of, stored_tables
    from .table import host

    if unknown := [word for word in more if word.startswith("-")]:
        parser.error(f"unrecognized arguments: {' '.join(unknown)}")
    with suppress(KeyboardInterrupt), ExitStack() as tables:
        try:
            game = _game_class(options.game)(**dict(map(_parameter, [*options.parameters, *more])))
            stored = stored_tables(
                root_of(options.folder), level_key(game, as_typed=True), options.address, options.port
            )
            for _ in range(max(1, options.tables, 0 if options.new else len(list(stored)))):
                given = {
                    name: getattr(options, name) for name in ("address", "port", "public_url", "choices")
                }
                table = host(game, folder=options.folder, resume=not options.new, **given)
                tables.callback(table.pause)
                print(f"{title_of(game)}: {table.url}\n  Its plays are kept in {table.plays}", flush=True)
        except (ParameterError, OSError, RuntimeError) as error:
            parser.error(getattr(error, "strerror", None) or str(error))
        _tune_for_many_tables()
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        print("Press Ctrl+C to stop. The same command takes the tables up again.", flush=True)
        while True:
            time.sleep(3600)


def _tune_for_many_tables() -> None:
    """This process is all ours. A full collection stops every table, and so does a thread's long turn."""
    gc.freeze()
    gc.set_threshold(10_000, 10, 50)
    # A move gives up the interpreter at each read and write, and may wait this long each time to get it back.
    # With much shorter turns, moves that come together all finish late.
    sys.setswitchinterval(0.003)


def _parameter(given: str) -> tuple[str, Any]:
    name, equals, value = given.partition("=")
    if not equals:
        raise ParameterError(f"Write a parameter as name=value, not {brief(given)}.")
    with suppress(ValueError, SyntaxError, MemoryError, RecursionError):
        return name.strip(), syntax.literal(
            value.capitalize() if value in ("true", "false") else value.strip()
        )
    return name.strip(), value.strip()


def _game_class(given: str) -> type[Game[Any]]:
    file, _, name = (given, "", "") if given.endswith(".py") else given.rpartition(":")
    if file:
        if not os.path.isfile(file):
            raise ParameterError(f"There is no file {brief(file, 200)}.")
        sys.path.insert(0, os.path.dirname(os.path.abspath(file)))
        module = os.path.splitext(os.path.basename(file))[0]
        found = {
            n: v
            for n, v in runpy.run_path(file, run_name=module).items()
            if getattr(v, "__module__", "") == module
        }
    else:
        found = {n: getattr(puzzlekit, n) for n in puzzlekit.__all__ if squeeze(n) == squeeze(name)}
    games = _games_among(found)
    matches = [cls for each, cls in games.items() if not name or squeeze(each) == squeeze(name)]
    if len(matches) == 1:
        return matches[0]
    if not file:
        games = _games_among({n: getattr(puzzlekit, n) for n in puzzlekit.__all__ if n[0].isupper()})
    problem = (
        f"There is no game {brief(name)}.{did_you_mean(name, games)}" if name else "Write FILE.py:CLASS."
    )
    raise ParameterError(f"{problem} The games are: {', '.join(games) or 'none'}.")


def _games_among(found: dict[str, Any]) -> dict[str, type[Game[Any]]]:
    classes = {
        name: each for name, each in found.items() if isinstance(each, type) and issubclass(each, Game)
    }
    return {name: cls for name, cls in classes.items() if cls.start is not Game.start}
