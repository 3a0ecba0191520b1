"""A play as a save or a share code. docs/formats.md describes both; `loading` reads them back."""

from collections.abc import Mapping, Sequence
from typing import Any

from puzzlekit._core.contract.game import Game
from puzzlekit._core.contract.parameters import explicit
from puzzlekit._core.errors import SaveError
from puzzlekit._core.playing.history import ROOT, History
from puzzlekit._core.playing.journal import UNKNOWN, Entry
from puzzlekit._core.playing.move_lists import MAX_MOVES
from puzzlekit._core.playing.play import Play, opening
from puzzlekit._levels.choosing import for_sharing
from puzzlekit._levels.pack_game import PackGame
from puzzlekit._sending.script import source_of
from puzzlekit._storage.game_names import goes_by_name, named_base
from puzzlekit._storage.keys import fingerprint

from . import json_data, share_codes
from .digests import digests
from .json_data import encode

FORMAT = "puzzlekit save"
REPORT_FORMAT = "puzzlekit play"
VERSION = 2
#: A code has no journal and no seats, so any release can open it.
CODE_VERSION = 1
#: Of its journals, a save keeps this many of the newest entries.
MAX_ENTRIES = 200_000
#: A code keeps this many digits of each digest, which is most of its length.
CODE_DIGITS = 4

#: By seat, a bot's name, or None for one that is a Python function.
Bots = Mapping[int, str | None]


def save_bytes(play: Play, bots: Bots | None = None) -> bytes:
    return json_data.dumps(document(play, bots), readable=True)


def share_code(play: Play) -> str:
    """The game, its parameters, the seed and the moves up to the board's position, in one line."""
    _check_length(play.at)
    known, history = digests(play), play.history
    line = history.line[: play.at]
    short = {ROOT: known[ROOT][:CODE_DIGITS]} | {n: known[node][:CODE_DIGITS] for n, node in enumerate(line)}
    alone = History(history.seed, {}, history.setup, play.moves, list(range(ROOT, len(line) - 1)))
    alone.line, alone.cursor = list(range(len(line))), len(line)
    code = share_codes.pack(
        _heading(play, CODE_VERSION, for_sharing(play.game), with_source=False)
        | {"history": _history(alone, short)}
    )
    if len(code) > share_codes.MAX_CODE:
        raise SaveError(
            f"This play is too long for a share code, which has {share_codes.MAX_CODE:,} characters at most. "
            "Save it as a file."
        )
    return code


def document(play: Play, bots: Bots | None = None) -> dict[str, Any]:
    written = histories([*play.shelf, play.history], digests(play))
    del written[-1]["level"]
    seats = {} if bots is None else {"bots": {str(seat): bot for seat, bot in sorted(bots.items())}}
    game = play.game
    reached = {}
    if isinstance(game, PackGame) and (number := game.level_in(play.state)) != game.level:
        reached["level"] = number
    more = _if_any(shelf=written[:-1], reached=reached)
    return _heading(play, VERSION, game) | seats | {"history": written[-1]} | more


def histories(kept: Sequence[History], known: dict[int, str] | None = None) -> list[dict[str, Any]]:
    """Each with its level and journal, oldest first. `known` are the digests of the last."""
    _check_length(sum(len(history.moves) for history in kept))
    written: list[dict[str, Any]] = []
    room = MAX_ENTRIES
    for history in reversed(kept):
        entries = _newest(history, room)
        data = _history(history, None if written else known)
        written.append(data | {"level": encode(history.level), "journal": _journal(entries)})
        room -= len(entries)
    return written[::-1]


def _check_length(moves: int) -> None:
    if moves > MAX_MOVES:
        raise SaveError(
            f"This play is too long: a save holds {MAX_MOVES:,} moves at most, over all its lines."
        )


def _newest(history: History, most: int) -> list[Entry]:
    """An attempt that loses its beginning may have had help there, so it is marked as not known."""
    if len(history.journal) <= most:
        return history.journal
    entries = history.journal[len(history.journal) - most :]
    first = next((index for index, entry in enumerate(entries) if entry.kind == "move"), None)
    if first is not None and not history.opens_attempt(entries[first]):
        entries[first] = entries[first]._replace(by=UNKNOWN)
    return entries


def _journal(entries: list[Entry]) -> dict[str, Any]:
    """Nodes and times are written as differences, which are short and compress well."""
    acts: dict[tuple[Any, ...], int] = {}
    did, steps, waits = [], [], []
    began = next((round(entry.when * 1000) for entry in entries if entry.when is not None), 0)
    node, clock = ROOT, began
    for entry in entries:
        now = None if entry.when is None else round(entry.when * 1000)
        did.append(acts.setdefault((entry.kind, *entry.by), len(acts)))
        steps.append(entry.node - node)
        waits.append(None if now is None else now - clock)
        node, clock = entry.node, clock if now is None else now
    return {"began": began, "acts": [list(act) for act in acts], "did": did, "steps": steps, "waits": waits}


def _heading(play: Play, version: int, game: Game[Any], with_source: bool = True) -> dict[str, Any]:
    _check_setup(play)
    cls = type(game)
    about: dict[str, Any] = {"name": cls.__name__, "rules_version": cls.rules_version}
    if not goes_by_name(cls):
        base, listing = named_base(cls), source_of(cls).listing if with_source else ""
        about |= {"extends": base and base.__name__, "source": listing.split("\n")}
        about |= {"fingerprint": fingerprint(cls)} if with_source else {}
    return {
        "format": FORMAT,
        "version": version,
        "game": about,
        "parameters": encode(game.params),
        "explicit": list(explicit(game)),
    }


def _check_setup(play: Play) -> None:
    game, history = play.game, play.history
    if history.setup is None:
        return
    rebuilt = opening(game, history.seed, json_data.decode(encode(history.setup)))
    if game.digest(rebuilt) != game.digest(play.states[0]):
        raise SaveError(
            f"This play began at a position that {type(game).__name__}.position(**facts) does not rebuild, "
            "so a save of it would not open."
        )


def _history(history: History, known: dict[int, str] | None = None) -> dict[str, Any]:
    """A file numbers the moves from 1, and 0 is the opening."""
    branches: list[dict[str, Any]] = []
    for node, (parent, move) in enumerate(zip(history.parents, history.moves, strict=True)):
        if not branches or parent != node - 1:
            branches.append({"after": parent + 1, "moves": []} | ({"digests": []} if known else {}))
        branches[-1]["moves"].append(move)
        if known:
            branches[-1]["digests"].append(known[node])
    return {
        "seed": history.seed,
        **_if_any(level_id=history.level_id),
        **({} if history.setup is None else {"setup": encode(history.setup)}),
        **({"opening": known[ROOT]} if known else {}),
        "branches": branches,
        "line": history.line[-1] + 1 if history.line else 0,
        "played": history.cursor,
        **_if_any(
            names={
                name: {"line": node + 1, "expect": expect} for name, (node, expect) in history.names.items()
            },
            notes={str(seat): encode(ui) for seat, ui in history.ui.items() if ui},
        ),
    }


def _if_any(**parts: Any) -> dict[str, Any]:
    return {name: part for name, part in parts.items() if part}
