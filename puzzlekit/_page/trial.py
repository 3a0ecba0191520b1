"""Run by a fresh interpreter among a page's files, to see that they hold the game. `web/trying.py` asks."""

import errno
import gc
import json
import os
import sys
import time
from contextlib import suppress
from importlib import import_module
from operator import attrgetter
from typing import Any

from puzzlekit._core.contract.game import Game
from puzzlekit._core.faults import Fault, is_installed
from puzzlekit._levels.choosing import at_level, level_values
from puzzlekit._scene.sprites import Sprites
from puzzlekit._session import timers
from puzzlekit._storage.transcripts import outline, transcript, variables_of

from .player import Player, Setting

_SECONDS_OF_LOOKING = 2


def main() -> None:
    question, answer = json.load(sys.stdin), sys.stdout
    sys.stdout = sys.stderr
    timers.HAS_THREADS = False
    opened = _watch_files(question["page"], question["at_home"])
    try:
        found = _played(question) | {"opened": sorted(opened)}
    except ModuleNotFoundError as error:
        found = {"package": error.name}
    except (Exception, SystemExit) as error:
        found = {"fault": str(Fault.of(error))}
    json.dump(found, answer)


def _played(question: dict[str, Any]) -> dict[str, Any]:
    setting = Setting(**json.loads(question["setting"]))
    rules = import_module(setting.module)
    variables = {name: outline(attrgetter(name)(rules)) for name in question["remade"]}
    # One that starts out empty is a cache or a count, which play fills.
    variables |= {name: outline(value) for name, value in variables_of(question["modules"]).items() if value}
    _, game = setting.opening()
    transcripts = [transcript(game, *line) for line in question["lines"]]
    player = Player(question["setting"], "", lambda text: None)
    fault = player.session.fault
    player.receive(json.dumps({"view": "trial", "do": "hello"}))
    if fault := fault or player.session.fault:
        return {"fault": str(fault)}
    if question["at_home"]:
        _look_at_everything(game, question["lines"])
    return {"transcripts": transcripts, "variables": variables}


def _look_at_everything(game: Game[Any], lines: list[Any]) -> None:
    """So that the rules open the files that they would for a player. A fault here is not the page's."""
    deadline = time.process_time() + _SECONDS_OF_LOOKING
    openings: list[Any] = [(level, 0, []) for level in level_values(game)[:1000]]
    for level, seed, moves in [*lines[:1], *openings, *lines[1:]]:
        with suppress(Exception):
            playing = game if level is None else at_level(game, level)
            state = playing.start(seed)
            for move in moves:
                state = playing.apply(state, move)
            playing.scene(state)
        if time.process_time() > deadline:
            break
    for sprites in [each for each in gc.get_objects() if type(each) is Sprites]:
        for name in sprites:
            with suppress(ValueError):
                sprites[name]


def _watch_files(page: str, at_home: bool) -> set[str]:
    """The designer's files that are read. Away from home they are refused, as they would be in a browser."""
    opened: set[str] = set()

    def audit(event: str, arguments: tuple[Any, ...]) -> None:
        if event != "open" or not isinstance(arguments[0], str | os.PathLike):
            return
        path, flags = os.path.abspath(arguments[0]), arguments[2]
        if path.startswith(page) or is_installed(path) or path == os.path.abspath(os.devnull):
            return
        if flags & (os.O_WRONLY | os.O_RDWR):
            raise PermissionError(errno.EACCES, "A page cannot write to your disk", path)
        if os.path.isfile(path):
            if not at_home:
                raise FileNotFoundError(
                    errno.ENOENT, "A page has no full paths. Name it from your folder", path
                )
            opened.add(path)

    sys.addaudithook(audit)
    return opened
