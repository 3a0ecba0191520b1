"""Playing a page's rules in a fresh interpreter, to find their files and see that they are the same."""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Mapping
from pathlib import Path
from random import Random
from typing import Any

from puzzlekit._core.contract.game import Game
from puzzlekit._core.errors import SaveError, brief
from puzzlekit._levels.choosing import at_level, level_values
from puzzlekit._storage.transcripts import outline, transcript, transcript_digest, variables_of

from .library import library
from .luggage import LIBRARY, OWN, OwnFiles, lacking

_COMMAND = "import sys; sys.path += sys.argv[1:]; from puzzlekit._page.trial import main; main()"
_LEVELS, _MOVES, _SECONDS_OF_PLAY, _PATIENCE = 12, 30, 0.5, 120
#: How many plays a page repeats as it starts.
_VERIFIED = 4

Line = tuple[Any, int, list[str]]


def try_out(own: OwnFiles, setting: str, game: Game[Any], seed: int, remade: Mapping[str, Any]) -> None:
    """Add the files that the rules open. Raise unless they then play as they do here.

    `remade` are the script's variables that may be stale. Pyodide has no way to try.
    """
    if sys.platform == "emscripten":
        return
    lines, name = _lines(game, seed), type(game).__name__
    modules = [each.removesuffix(".py").removesuffix("/__init__").replace("/", ".") for each in own.names]
    question = {"setting": setting, "lines": lines, "remade": list(remade), "modules": modules}
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as temporary:
        page = Path(temporary).resolve()
        _lay_out(page, library(own))
        _lay_out(page / OWN, dict([next(iter(own.files.items()))]))
        answers = [_answer(page, Path.cwd(), own.roots, question, name)]
        for path in answers[0]["opened"]:
            own.add(path)
        if own.names:
            _lay_out(page / OWN, own.files)
            answers.append(_answer(page, page / OWN, [], question, name))
    ours = {key: outline(value) for key, value in (dict(remade) | variables_of(modules)).items()}
    for key, theirs in answers[0]["variables"].items():
        # One that differs between the two trials holds a path, a time or the like.
        if ours.get(key, theirs) != theirs == answers[-1]["variables"].get(key):
            raise SaveError(
                f"A page would not have {key} as it is now, since it was changed after it was made. "
                "Give it its whole value in one statement, and run or import that again."
            )
    for line, theirs in zip(lines, answers[-1]["transcripts"], strict=True):
        _compare(game, line, theirs)


def plays_to_verify(game: Game[Any], seed: int) -> list[tuple[Any, str, list[str], str]]:
    """Each with its digest. A browser's Python may order a set or round a sum differently from any here."""
    lines = _lines(game, seed, _VERIFIED // 2)[:_VERIFIED]
    return [
        (level, str(seed), moves, transcript_digest(game, level, seed, moves)) for level, _, moves in lines
    ]


def _compare(game: Game[Any], line: Line, theirs: list[str]) -> None:
    (level, _, moves), ours = line, transcript(game, *line)
    if ours != theirs:
        at = next((n for n, (a, b) in enumerate(zip(ours, theirs, strict=False)) if a != b), len(theirs))
        where = ("in its parameters", "at the start", f"after {', '.join(moves[: at - 1])}")[min(at, 2)]
        raise SaveError(
            f"A page would not play {type(game).__name__} as it plays here: it differs {where}"
            f"{'' if level is None else f' of level {brief(level)}'}. Was something that the rules use "
            "changed after it was defined, or do they use chance that does not come from the seed?"
        )


def _lines(game: Game[Any], seed: int, levels: int = _LEVELS) -> list[Line]:
    """Random play at this level and at others spread over the pack, for as long as there is time."""
    values, rng = level_values(game), Random(0)
    spread = [value for value in values[:: len(values) // levels + 1] if isinstance(value, int | str)]
    deadline = time.process_time() + _SECONDS_OF_PLAY
    lines: list[Line] = []
    for level in (None, *spread, None, None):
        if lines and time.process_time() > deadline:
            break
        playing = game if level is None else at_level(game, level)
        state, moves = playing.start(seed), list[str]()
        while len(moves) < _MOVES and (legal := playing.moves(state)):
            moves.append(rng.choice(legal))
            state = playing.apply(state, moves[-1])
        lines.append((level, seed, moves))
    return lines


def _lay_out(folder: Path, files: Mapping[str, bytes]) -> None:
    for place, content in files.items():
        (folder / place).parent.mkdir(parents=True, exist_ok=True)
        (folder / place).write_bytes(content)


def _answer(page: Path, working: Path, roots: list[Path], question: dict[str, Any], name: str) -> Any:
    """With `roots`, the rules may read the designer's disk. Without, they have only the page's files."""
    options = ["-I", "-S", "-X", "utf8", "-X", f"pycache_prefix={page / 'compiled'}"]
    try:
        done = subprocess.run(
            [sys.executable, *options, "-c", _COMMAND, *map(os.fspath, [page / LIBRARY, page / OWN, *roots])],
            input=json.dumps(question | {"page": os.fspath(page), "at_home": bool(roots)}).encode(),
            capture_output=True,
            cwd=working,
            timeout=_PATIENCE,
        )
        found = json.loads(done.stdout)
    except subprocess.TimeoutExpired:
        found = {"fault": f"It had not finished after {_PATIENCE} seconds."}
    except ValueError:
        found = {"fault": done.stderr.decode(errors="replace").strip().rpartition("\n")[2]}
    if "package" in found:
        raise lacking(found["package"].partition(".")[0], "the rules")
    if "fault" in found:
        raise SaveError(f"{name} does not run from the text that a page would carry. {found['fault']}")
    return found
