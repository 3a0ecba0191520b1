"""A play as a save or a share code. docs/formats.md describes both; `loading` reads them back."""

import re
from collections.abc import Mapping
from typing import Any

from puzzlekit._core.contract.game import Game
from puzzlekit._core.contract.parameters import explicit
from puzzlekit._core.errors import SaveError, brief
from puzzlekit._core.frozen import freeze
from puzzlekit._core.playing.history import ROOT, History
from puzzlekit._core.playing.play import Play, opening
from puzzlekit._core.values import decode, encode, is_opaque, revived
from puzzlekit._levels.choosing import for_sharing
from puzzlekit._levels.pack_game import PackGame
from puzzlekit._sending.origins import public_home
from puzzlekit._sending.script import source_of
from puzzlekit._storage.game_names import goes_by_name, named_base
from puzzlekit._storage.keys import fingerprint

from . import json_data, share_codes
from .digests import digests
from .histories import if_any, write_histories, write_tree

FORMAT = "puzzlekit save"
REPORT_FORMAT = "puzzlekit play"
VERSION = 3
#: A code keeps this many digits of each digest, which is most of its length.
CODE_DIGITS = 4

#: By seat, a bot's name, or None for one that is a Python function.
Bots = Mapping[int, str | None]


def save_bytes(play: Play, bots: Bots | None = None) -> bytes:
    return json_data.dumps(document(play, bots), readable=True)


def share_code(play: Play) -> str:
    """The game, its parameters, the seed and the moves up to the board's position, in one line."""
    known, history = digests(play), play.history
    line = history.line[: play.at]
    short = {ROOT: known[ROOT][:CODE_DIGITS]} | {n: known[node][:CODE_DIGITS] for n, node in enumerate(line)}
    alone = History(history.seed, {}, history.setup, play.moves, list(range(ROOT, len(line) - 1)))
    alone.line, alone.cursor = list(range(len(line))), len(line)
    code = share_codes.pack(
        _heading(play, for_sharing(play.game), with_source=False) | {"history": write_tree(alone, short)}
    )
    if len(code) > share_codes.MAX_CODE:
        raise SaveError(
            f"This play is too long for a share code, which has {share_codes.MAX_CODE:,} characters at most. "
            "Save it as a file."
        )
    return code


def document(play: Play, bots: Bots | None = None) -> dict[str, Any]:
    written = write_histories([*play.shelf, play.history], digests(play))
    del written[-1]["level"]
    seats = {} if bots is None else {"bots": {str(seat): bot for seat, bot in sorted(bots.items())}}
    game = play.game
    reached = {}
    if isinstance(game, PackGame) and (number := game.level_in(play.state)) != game.level:
        reached["level"] = number
    more = if_any(shelf=written[:-1], reached=reached)
    return _heading(play, game) | seats | {"history": written[-1]} | more


def _heading(play: Play, game: Game[Any], with_source: bool = True) -> dict[str, Any]:
    _check_setup(play)
    cls = type(game)
    about: dict[str, Any] = {"name": cls.__name__, "rules_version": cls.rules_version}
    if not goes_by_name(cls):
        base, listing = named_base(cls), source_of(cls).listing if with_source else ""
        about |= {"extends": base and base.__name__, "source": listing.split("\n")}
        about |= {"fingerprint": fingerprint(cls)} if with_source else {}
        module = public_home(cls, cls.__name__) or ""
        # A page keeps the rules in a module of its own, which nobody can import.
        if re.fullmatch(r"(?!_)[\w.]{1,200}", module):
            about["module"] = module
    return {
        "format": FORMAT,
        "version": VERSION,
        "game": about,
        "parameters": {name: _parameter(game, name) for name in game.params},
        "explicit": list(explicit(game)),
    }


def _parameter(game: Game[Any], name: str) -> Any:
    """A function or the like is marked as left out, and a load says so. Anything else must come back."""
    data = encode(value := game.params[name])
    try:
        if is_opaque(data) or freeze(revived(decode(data), type(game))) == value:
            return data
        reason = "It would open as another value."
    except SaveError as unknown:
        reason = str(unknown)
    raise SaveError(f"A save cannot hold {name}={brief(value)}. {reason}")


def _check_setup(play: Play) -> None:
    """A `position` of the game's own may set counters and the like afresh, so only its facts must agree."""
    game, history, state = play.game, play.history, play.states[0]
    if history.setup is None:
        return
    rebuilt = opening(game, history.seed, decode(data := encode(history.setup)))
    shown = game.digest if type(game).position is not Game.position else encode
    if is_opaque(data) or shown(rebuilt) != shown(state):
        raise SaveError(
            f"This play began at a position that {type(game).__name__}.position(**facts) does not rebuild "
            "from what a save can hold, so the save would not open as it was."
        )
