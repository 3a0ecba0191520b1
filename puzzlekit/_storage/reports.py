"""A report: the play that a tester sends back, as a file or as a code. docs/formats.md describes both."""

import hashlib
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from puzzlekit._core.contract.game import Game
from puzzlekit._core.contract.parameters import explicit, tagged
from puzzlekit._core.errors import ParameterError, SaveError
from puzzlekit._core.playing.history import ROOT, History
from puzzlekit._core.playing.play import Play, opening
from puzzlekit._core.values import encode, is_opaque
from puzzlekit._levels.choosing import (
    SMALL_PACK,
    at_level_id,
    level_of,
    level_parameter,
    pack_of,
    pack_title,
    packs_of,
    rules_set,
    title_at,
    way_to,
)
from puzzlekit._levels.packs.pack import Pack

from .game_names import goes_by_name
from .keys import level_key, rules_key
from .saves import json_data, schema, share_codes
from .saves.histories import read_histories, write_histories
from .saves.json_data import damaged
from .saves.reading import UNSHOWABLE
from .saves.writing import REPORT_FORMAT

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
    #: The name of the pack that the level was in.
    pack: str = ""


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
    play: Play, name: str = "", comments: Mapping[Any, str] | None = None, exported: Game[Any] | None = None
) -> bytes:
    """A file of every attempt in a play and on its shelf. `CONTENTS` tells the player what it holds.

    `comments` go by a level's id, or by the value that picks it, or by None in a game with no levels.
    `exported` is the game as the player was given it. The report names its pack and its room.
    """
    return json_data.dumps(_document(play, name, comments or {}, exported or play.game), readable=True)


def report_code(
    play: Play, name: str = "", comments: Mapping[Any, str] | None = None, exported: Game[Any] | None = None
) -> str:
    """The same report in one line, to paste into a chat."""
    code = share_codes.pack(
        _document(play, name, comments or {}, exported or play.game), f"{PREFIX}{VERSION}"
    )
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


def game_at(game: Game[Any], level: Mapping[str, Any], id: str = "", packs: Iterable[Pack] = ()) -> Game[Any]:
    """The game at a history's level, by its id if it has one. Raises ParameterError if it is gone."""
    picks = level_parameter(game) or ""
    wanted = {name: level[name] for name, now in tagged(game, "level").items() if level.get(name, now) != now}
    if not id:
        return game.replace(**wanted | (way_to(game, wanted[picks]) if picks in wanted else {}))
    if (there := at_level_id(game, id, packs)) is None:
        raise ParameterError("That level is no longer in any pack.")
    return there.replace(**{name: value for name, value in wanted.items() if name != picks})


def level_title(game: Game[Any]) -> str:
    return title_at(pack_of(game), level_of(game)) if level_parameter(game) else ""


def place_of(game: Game[Any], history: History) -> Any:
    """What a comment on a history's level goes by."""
    return history.level_id or history.level.get(level_parameter(game) or "")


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


def _document(play: Play, name: str, comments: Mapping[Any, str], exported: Game[Any]) -> dict[str, Any]:
    game, kept, packs = play.game, [*play.shelf, play.history], packs_of(exported)
    said: dict[Any, str] = {}
    for place, words in comments.items():
        if words := _typed(words, "A comment", MAX_COMMENT):
            blank = _unplayed(play, place, packs)
            said[place_of(game, blank)] = words
            if all(place_of(game, blank) != place_of(game, history) for history in kept):
                # A level that was only looked at has no history to carry its comment.
                kept.insert(0, blank)
    if len(kept) > MAX_PLAYS:
        raise SaveError(f"This play is too long: a report holds {MAX_PLAYS:,} levels and seeds at most.")
    written = write_histories(kept)
    for data, history in zip(written, kept, strict=True):
        data.pop("names", None)
        data.pop("notes", None)
        data |= _as_met(game, history, packs)
        if comment := said.pop(place_of(game, history), ""):
            data["comment"] = comment
    cls, shown = type(game), tagged(game, "display")
    # An offer may have changed a rule since the game was exported.
    given = explicit(exported) | rules_set(game)
    chosen = {key: encode(value) for key, value in given.items() if key not in shown}
    if len(chosen.get("level_pack", "")) > SMALL_PACK:
        chosen["level_pack"] = {"$python": "Pack"}
    return {
        "format": FORMAT,
        "version": VERSION,
        "player": player_of(kept),
        "name": " ".join(_typed(name, "The name", MAX_NAME).split()),
        "game": {"name": cls.__name__, "built_in": goes_by_name(cls), "rules_version": cls.rules_version},
        "parameters": chosen,
        "plays": written,
    }


def _unplayed(play: Play, place: Any, packs: Sequence[Pack]) -> History:
    """An empty history of the level that a comment is on."""
    game, picks = play.game, level_parameter(play.game)
    level = play.history.level | ({picks: place} if picks else {})
    id = place if pack_of(game) and isinstance(place, str) else ""
    with suppress(ParameterError):
        there = game_at(game, level, id, packs)
        return History(play.history.seed, tagged(there, "level"), level_id=getattr(there, "level_id", ""))
    return History(play.history.seed, level, level_id=id)


def _as_met(game: Game[Any], history: History, packs: Sequence[Pack]) -> dict[str, Any]:
    try:
        game = game_at(game, history.level, history.level_id, packs)
        states = positions(game, history)
    except ParameterError:
        return {"title": "", "key": "", "rules": "", "ends": {}}
    ends = {node: end_of(game, states[node]) for node in (ROOT, *history.tips()) if node in states}
    return {
        "title": level_title(game)[:MAX_COMMENT],
        "pack": pack_title(game)[:MAX_COMMENT],
        "key": level_key(game),
        "rules": rules_key(game),
        "ends": {str(node + 1): [end.digest, *end.outcomes] for node, end in ends.items()},
    }


def is_report(data: Any) -> bool:
    return isinstance(data, dict) and data.get("format") == FORMAT


def read_report(data: dict[str, Any]) -> PlayReport:
    """From the JSON data of a file or a code. It needs no game, and runs nothing."""
    schema.check_version(data, "play", VERSION)
    schema.check(data, "play")
    game, listed, parameters = data["game"], data["plays"], data["parameters"]
    if len(listed) > MAX_PLAYS:
        raise damaged(f"it has {len(listed):,} plays, and a report has from 1 to {MAX_PLAYS:,}")
    return PlayReport(
        _typed(data["player"], "The player's number", MAX_NAME),
        " ".join(_typed(data.get("name", ""), "The name", MAX_NAME).split()),
        game["name"],
        game.get("built_in") is True and not is_opaque(parameters),
        int(game["rules_version"]),
        parameters,
        [_level_play(each, history) for each, history in zip(listed, read_histories(listed), strict=True)],
    )


def _level_play(data: dict[str, Any], history: History) -> LevelPlay:
    ends = {int(move) - 1: End(digest, tuple(rest)) for move, (digest, *rest) in data["ends"].items()}
    if any(node >= len(history.moves) for node in ends):
        raise damaged("a line ends at a move that is not there")
    title = _typed(data["title"], "A title", MAX_COMMENT)
    comment = _typed(data.get("comment", ""), "A comment", MAX_COMMENT)
    pack = _typed(data.get("pack", ""), "A pack's name", MAX_COMMENT)
    return LevelPlay(history, title, data["key"], data["rules"], ends, comment, pack)
