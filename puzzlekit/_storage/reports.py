"""A report: the play that a tester sends back, as a file or as a code. docs/formats.md describes both."""

import hashlib
import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from puzzlekit._core.contract.game import Game
from puzzlekit._core.contract.parameters import explicit, tagged
from puzzlekit._core.errors import ParameterError, SaveError, brief
from puzzlekit._core.playing.history import ROOT, History
from puzzlekit._core.playing.play import Play, opening
from puzzlekit._levels.choosing import level_changes, level_parameter, pack_of, title_at

from .game_names import goes_by_name
from .keys import level_key, rules_key
from .saves import json_data, share_codes
from .saves.json_data import damaged, encode, is_opaque
from .saves.reading import UNSHOWABLE, items_of, number_of, part_of, read_histories
from .saves.writing import REPORT_FORMAT, histories

FORMAT = REPORT_FORMAT
VERSION = 1
PREFIX = "pkplay"
MAX_NAME = 80
MAX_COMMENT = 2_000
MAX_PLAYS = 2_000
#: What a report holds, in words for the player.
CONTENTS = (
    "It holds the moves that you made on each level, when you made them, your undos, restarts and hints, "
    "and any name and comments that you type here. It names the game and its settings, and has a number "
    "that tells your play from other people's. It holds nothing else about you or your device."
)

#: A pack of more characters than this stays with the designer.
_SMALL_PACK = 2_000
_OUTCOMES = ("won", "lost", "drawn", "finished")
_NODE = re.compile("[0-9]{1,6}")


class End(NamedTuple):
    """A position as the player met it: its digest, and each seat's outcome if the game was over."""

    digest: str
    outcomes: tuple[str | None, ...] = ()


class LevelPlay(NamedTuple):
    """All that was played from one opening. `key` and `rules` are as in `keys`, or empty if not known."""

    history: History
    title: str
    key: str
    rules: str
    #: By node: the opening, and the last position of each line.
    ends: dict[int, End]
    comment: str = ""


class PlayReport(NamedTuple):
    """`parameters` are those set by hand, still encoded. The last of `plays` was on the board."""

    player: str
    name: str
    game: str
    built_in: bool
    rules_version: int
    parameters: dict[str, Any]
    plays: list[LevelPlay]


def report_bytes(
    play: Play, name: str = "", comments: Mapping[Any, str] | None = None, player: str = ""
) -> bytes:
    """A file of every attempt in a play and on its shelf. `CONTENTS` tells the player what it holds.

    `comments` go by the value that picks the level, such as its number, or by None in a game with no
    levels. `player` is any text that stays the same for one player. By default it is made from the first
    move's time.
    """
    return json_data.dumps(_document(play, name, comments or {}, player), readable=True)


def report_code(
    play: Play, name: str = "", comments: Mapping[Any, str] | None = None, player: str = ""
) -> str:
    """The same report in one line, to paste into a chat."""
    code = share_codes.pack(_document(play, name, comments or {}, player), f"{PREFIX}{VERSION}")
    if len(code) > share_codes.MAX_CODE:
        raise SaveError("This play is too long for a code. Send it as a file.")
    return code


def player_of(kept: list[History]) -> str:
    """The same for a play and for any later and longer one, if the times of its moves are known."""
    firsts = [
        (entry.by.who != "person", entry.when, history.seed, history.moves[entry.node])
        for history in kept
        for entry in history.journal
        if entry.kind == "move" and entry.when is not None
    ]
    told = min(firsts) if firsts else [(each.seed, encode(each.level), each.moves) for each in kept]
    return _short(repr(told))


def game_at(game: Game[Any], level: Mapping[str, Any]) -> Game[Any]:
    """The game at a history's level."""
    wanted = {name: level[name] for name, now in tagged(game, "level").items() if level.get(name, now) != now}
    return game.replace(**level_changes(game, wanted)) if wanted else game


def level_title(game: Game[Any]) -> str:
    name = level_parameter(game)
    return title_at(pack_of(game), game.params[name]) if name else ""


def end_of(game: Game[Any], state: Any) -> End:
    seats = range(1, game.players + 1) if game.outcome(state) else ()
    return End(game.digest(state), tuple(game.outcome(state, seat) for seat in seats))


def positions(game: Game[Any], history: History) -> dict[int, Any]:
    """By node, each position that the rules reach."""
    states = {ROOT: opening(game, history.seed, history.setup)}
    for node, (parent, move) in enumerate(zip(history.parents, history.moves, strict=True)):
        if parent in states:
            # A rule that breaks on one line must not cost the others.
            with suppress(Exception):
                states[node] = game.apply(states[parent], move)
    return states


def _short(told: str) -> str:
    return hashlib.blake2b(told.encode(errors="replace"), digest_size=8).hexdigest()


def _typed(words: str, what: str, limit: int) -> str:
    if len(words) > limit:
        raise SaveError(f"{what} has {len(words):,} characters, and the limit is {limit:,}.")
    return UNSHOWABLE.sub("\ufffd", "\n".join(words.splitlines())).strip()


def _document(play: Play, name: str, comments: Mapping[Any, str], player: str) -> dict[str, Any]:
    game, picks = play.game, level_parameter(play.game)
    waiting = {str(level): _typed(words, "A comment", MAX_COMMENT) for level, words in comments.items()}
    kept = [*play.shelf, play.history]
    if picks:
        # A level that was only looked at has no history to carry its comment.
        met = {str(history.level.get(picks)) for history in kept}
        unplayed = (level for level in comments if waiting[str(level)] and str(level) not in met)
        kept[:0] = [
            History(play.history.seed, play.history.level | {picks: _value(each)}) for each in unplayed
        ]
    if len(kept) > MAX_PLAYS:
        raise SaveError(f"This play is too long: a report holds {MAX_PLAYS:,} levels and seeds at most.")
    written = histories(kept)
    for data, history in zip(written, kept, strict=True):
        data.pop("names", None)
        data.pop("notes", None)
        data |= _as_met(game, history)
        if comment := waiting.pop(str(history.level.get(picks)) if picks else next(iter(waiting), ""), ""):
            data["comment"] = comment
    cls, shown = type(game), tagged(game, "display").keys() - {"level_edits"}
    chosen = {key: encode(value) for key, value in explicit(game).items() if key not in shown}
    if len(chosen.get("level_pack", "")) > _SMALL_PACK:
        chosen["level_pack"] = {"$python": "Pack"}
    return {
        "format": FORMAT,
        "version": VERSION,
        "player": _short(player) if player else player_of(kept),
        "name": " ".join(_typed(name, "The name", MAX_NAME).split()),
        "game": {"name": cls.__name__, "built_in": goes_by_name(cls), "rules_version": cls.rules_version},
        "parameters": chosen,
        "plays": written,
    }


def _value(level: Any) -> Any:
    """A page sends a level's number as text when it is a key in JSON."""
    return int(level) if isinstance(level, str) and _NODE.fullmatch(level) else level


def _as_met(game: Game[Any], history: History) -> dict[str, Any]:
    try:
        game = game_at(game, history.level)
        states = positions(game, history)
    except ParameterError:
        return {"title": "", "key": "", "rules": "", "ends": {}}
    ends = {node: end_of(game, states[node]) for node in (ROOT, *history.tips()) if node in states}
    return {
        "title": level_title(game)[:MAX_COMMENT],
        "key": level_key(game),
        "rules": rules_key(game),
        "ends": {str(node + 1): [end.digest, *end.outcomes] for node, end in ends.items()},
    }


def is_report(data: Any) -> bool:
    return isinstance(data, dict) and data.get("format") == FORMAT


def read_report(data: dict[str, Any]) -> PlayReport:
    """From the JSON data of a file or a code. It needs no game, and runs nothing."""
    version = number_of(data, "version", lowest=1)
    if version > VERSION:
        raise SaveError(
            f"This play is from a newer puzzlekit: its format is version {brief(version)}, and this release "
            f"reads up to {VERSION}. Upgrade to open it."
        )
    game, listed = part_of(data, "game", dict), items_of(data, "plays", dict)
    name = part_of(game, "name", str)
    if not name.isidentifier() or len(name) > 200:
        raise damaged(f"{brief(name)} is not the name of a game")
    if not 0 < len(listed) <= MAX_PLAYS:
        raise damaged(f"it has {len(listed):,} plays, and a report has from 1 to {MAX_PLAYS:,}")
    parameters = part_of(data, "parameters", dict)
    return PlayReport(
        _typed(part_of(data, "player", str), "The player's number", MAX_NAME),
        " ".join(_typed(part_of(data, "name", str, optional=True), "The name", MAX_NAME).split()),
        name,
        game.get("built_in") is True and not is_opaque(parameters),
        number_of(game, "rules_version"),
        parameters,
        [_level_play(each, history) for each, history in zip(listed, read_histories(listed), strict=True)],
    )


def _level_play(data: dict[str, Any], history: History) -> LevelPlay:
    ends = {}
    for number, end in part_of(data, "ends", dict).items():
        match end:
            case [str(digest), *outcomes] if (
                _NODE.fullmatch(number)
                and int(number) <= len(history.moves)
                and all(each is None or each in _OUTCOMES for each in outcomes)
            ):
                ends[int(number) - 1] = End(digest, tuple(outcomes))
            case _:
                raise damaged(f"a line cannot end with {brief(end)} at move {brief(number)}")
    title = _typed(part_of(data, "title", str), "A title", MAX_COMMENT)
    comment = _typed(part_of(data, "comment", str, optional=True), "A comment", MAX_COMMENT)
    return LevelPlay(history, title, part_of(data, "key", str), part_of(data, "rules", str), ends, comment)
