"""Which attempts would go differently under other rules."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from puzzlekit._core.contract.game import Game
from puzzlekit._core.contract.parameters import tagged
from puzzlekit._core.errors import ParameterError
from puzzlekit._core.facts import differences, shown
from puzzlekit._core.playing.play import opening, replay
from puzzlekit._core.text import count, listed
from puzzlekit._lab.results import figures
from puzzlekit._levels.choosing import at_level_id, packs_of
from puzzlekit._levels.pack_game import PackGame
from puzzlekit._storage.reports import game_at

from .answer import Answer, sentences
from .attempt import Attempt, by_stage, naming
from .versions import Stage


def under(attempts: Sequence[Attempt], rules: Game[Any]) -> Answer:
    rows: list[dict[str, Any]] = []
    boards: list[figures.Board] = []
    missing: dict[str, int] = {}
    for stage, own in by_stage(attempts).items():
        try:
            new = _same_level(stage, own[0].game, rules)
        except ParameterError:
            missing[str(stage.level)] = len(own)
            continue
        for attempt in own:
            if found := _difference(attempt, new, None if boards else boards):
                rows.append(naming(attempt) | found)
    rows.sort(key=lambda row: row["was"] == row["now"])
    ended = sum(row["was"] != row["now"] for row in rows)
    spoilt = sum(row["was"] == "won" != row["now"] for row in rows)
    told = sentences(
        f"Of {count(len(attempts) - sum(missing.values()), 'attempt')}, {len(rows):,} would go differently.",
        f"The ending changes in {ended:,}, and {count(spoilt, 'win')} would be lost." if ended else "",
        "No ending changes." if rows and not ended else "",
        "These are the same moves again: a player who saw the change might choose others." if rows else "",
        f"The new game has no level {listed(missing, joint='or')}." if missing else "",
    )
    return Answer(told, ["level", "player", "attempt", "differs_at", "what", "was", "now"], rows, boards)


def _same_level(stage: Stage, old: Game[Any], rules: Game[Any]) -> Game[Any]:
    """A level that was typed afresh has a new id. It stands in for the one whose place it took."""
    level, id = tagged(old, "level"), old.level_id if isinstance(old, PackGame) else ""
    if stage.level != level.get("level", stage.level):
        return game_at(rules, level, id, packs_of(rules))
    with suppress(ParameterError):
        return game_at(rules, level, id)
    new = game_at(rules, level)
    if isinstance(new, PackGame) and at_level_id(old, new.level_id, packs_of(old)):
        raise ParameterError("That level is no longer in the pack.")
    return new


def _difference(
    attempt: Attempt, new: Game[Any], boards: list[figures.Board] | None
) -> dict[str, Any] | None:
    """The first thing to differ, at a move counted from 1. `boards` gets a picture of it."""
    old, moves, seat = attempt.game, attempt.moves, min(attempt.seat, new.players)
    before, _ = replay(old, attempt.start, moves)
    after, stop = replay(new, opening(new, attempt.seed, attempt.setup), moves)
    now = new.outcome(after[-1], seat) or ("illegal" if stop else "unfinished")
    ending = {"was": attempt.outcome or "unfinished", "now": now}
    for number, (a, b) in enumerate(zip(before, after, strict=False)):
        if facts := differences(old, a, new, b):
            if boards is not None:
                where = f"{attempt.player}, level {attempt.level}, move {number}"
                boards.append(figures.board(old.scene(a, attempt.seat), f"{where}: as played", 260))
                boards.append(figures.board(new.scene(b, seat), "Under the new rules", 260))
            what = listed((f"{name} {' → '.join(shown(pair))}" for name, pair in facts.items()), 2)
            return ending | {"differs_at": number, "what": what}
    return ending | {"differs_at": stop.at + 1, "what": f"{stop.move}: {stop.reason}"} if stop else None
