"""What a save says, read and checked for damage. No game is needed for that."""

import json
import os
import re
from typing import Any, NamedTuple

from puzzlekit._core.errors import SaveError, brief
from puzzlekit._core.playing.history import ROOT, History

from . import json_data, schema, share_codes
from .histories import mapping, read_histories
from .json_data import damaged
from .writing import FORMAT, REPORT_FORMAT, VERSION, Bots

_FENCED = re.compile(r"```(?:json)?\r?\n(.*)```", re.DOTALL)
_NOT_A_SAVE = "This is not a puzzlekit save or share code."
# A terminal obeys these, and the ones that turn text around would disguise the source.
UNSHOWABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


class Saved(NamedTuple):
    """`parameters` are still encoded. `source` is None for a built-in game, `bots` if it is not known."""

    name: str
    rules_version: int
    extends: str | None
    source: str | None
    parameters: dict[str, Any]
    explicit: list[str]
    history: History
    digests: dict[int, str]
    shelf: list[History]
    bots: Bots | None
    #: The level that play had got to, where a game moves on from the one that it began at.
    reached: dict[str, Any]
    #: Of the class, as the journal's keys were made from it.
    fingerprint: str
    #: Of the format.
    version: int
    #: The designer's module or folder from which the class is imported, if it is not from a cell.
    module: str = ""


def read_file(name: str | os.PathLike[str]) -> Saved:
    with open(name, "rb") as file:
        return read(file.read(json_data.MAX_BYTES + 1))


def read(content: str | bytes) -> Saved:
    """From a save's JSON, or from text with a share code in it."""
    content = as_text(content)
    if content.lstrip()[:1] != "{" and share_codes.is_code(content):
        return saved_from(share_codes.unpack(content))
    if content.lstrip()[:1] in "{[" or FORMAT in content:
        return saved_from(json_data.loads(content))
    raise SaveError(_NOT_A_SAVE)


def as_text(content: str | bytes) -> str:
    """What a file holds, without the marks that editors and chats put around it."""
    if len(content) > json_data.MAX_BYTES:
        raise json_data.too_large()
    if isinstance(content, bytes):
        try:
            content = content.decode(json.detect_encoding(content))
        except UnicodeDecodeError:
            raise SaveError("This is not a puzzlekit save, or it is damaged: it is not UTF-8 text.") from None
    content = content.lstrip("\ufeff").rstrip("\x1a")
    if fenced := _FENCED.fullmatch(content.strip()):
        content = fenced[1]
    if not content.strip():
        raise damaged("it is empty")
    return content


def saved_from(data: Any) -> Saved:
    if isinstance(data, dict) and data.get("format") == REPORT_FORMAT:
        raise SaveError("This is a play that a tester sent, not a save. Open it with pk.study.")
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise SaveError(_NOT_A_SAVE)
    schema.check_version(data, "save", VERSION)
    schema.check(data, "save")
    game, parameters = data["game"], data["parameters"]
    for unknown in set(data["explicit"]) - mapping(parameters).keys():
        raise damaged(f"the parameter {brief(unknown)} has no value")
    history, *shelf = read_histories([data["history"], *data.get("shelf", ())])
    source = UNSHOWABLE.sub("\ufffd", "\n".join(game["source"])) if "source" in game else None
    return Saved(
        game["name"],
        int(game["rules_version"]),
        game.get("extends"),
        source,
        parameters,
        data["explicit"],
        history,
        _digests(data["history"]),
        shelf,
        {int(seat): bot for seat, bot in data["bots"].items()} if "bots" in data else None,
        data.get("reached", {}),
        game.get("fingerprint") or source or "",
        int(data["version"]),
        game.get("module", ""),
    )


def _digests(history: dict[str, Any]) -> dict[int, str]:
    listed = [history["opening"]]
    for branch in history["branches"]:
        if len(digests := branch.get("digests", ())) != len(branch["moves"]):
            raise damaged(f"a branch has {len(branch['moves'])} moves and {len(digests)} digests")
        listed += digests
    return dict(enumerate(listed, ROOT))
