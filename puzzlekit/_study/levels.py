"""A row for each level, and the players' order of difficulty beside the model's."""

from collections.abc import Sequence
from statistics import median
from typing import Any

from puzzlekit._core.contract.game import Game
from puzzlekit._core.text import count, listed
from puzzlekit._lab.grading.grade import grade
from puzzlekit._levels.choosing import level_parameter, pack_of

from .answer import Answer, sentences
from .attempt import Attempt, by_stage, level_order
from .players import Player
from .versions import Stage

COLUMNS = (
    "level",
    "title",
    "players",
    "won",
    "won_with_help",
    "gave_up",
    "time",
    "attempts",
    "hints",
    "undos",
    "restarts",
)
#: With fewer players than this at a level, the order comes with a warning.
_FEW = 10


def level_rows(players: Sequence[Player]) -> dict[Stage, dict[str, Any]]:
    """Each row also has `tries`, the median of the attempts up to a first win."""
    visits: dict[Stage, list[tuple[Player, list[Attempt]]]] = {}
    for player in players:
        for stage, own in by_stage(player.attempts).items():
            visits.setdefault(stage, []).append((player, own))
    return {stage: _row(stage, visits[stage]) for stage in sorted(visits, key=level_order)}


def _row(stage: Stage, visits: list[tuple[Player, list[Attempt]]]) -> dict[str, Any]:
    won = helped = gave_up = 0
    times, tries = [], []
    for player, own in visits:
        wins = [each for each in own if each.outcome == "won" and each.setup is None]
        alone = any(each.by == player.kind for each in wins)
        won, helped = won + alone, helped + (bool(wins) and not alone)
        # Playing a game of points to its end is not giving up, nor is losing one to a rival.
        rivals = stage.game is not None and stage.game.players > 1 and not stage.game.cooperative
        ended = any(each.outcome and (rivals or each.outcome != "lost") for each in own)
        gave_up += player.last is stage and not (ended or player.still_playing or player.may_be_playing)
        until = own[: wins[0].number] if wins else own
        tries.append(len(until))
        if known := [each.seconds for each in until if each.seconds is not None]:
            times.append(sum(known))
    attempts = [each for _, own in visits for each in own]
    return {
        "level": stage.level,
        "title": stage.title,
        "players": len(visits),
        "won": won,
        "won_with_help": helped,
        "gave_up": gave_up,
        "time": round(float(median(times)), 1) if times else None,
        "attempts": len(attempts),
        **{name: sum(getattr(each, name) for each in attempts) for name in ("hints", "undos", "restarts")},
        "tries": median(tries),
    }


def difficulty(game: Game[Any], rows: Sequence[dict[str, Any]], who: str, options: dict[str, Any]) -> Answer:
    # The levels of other packs have names in place of numbers, and are left ungraded.
    levels = [row["level"] for row in rows if not (pack_of(game) and isinstance(row["level"], str))]
    graded = (
        grade(game, levels if level_parameter(game) else None, **options).table.to_dict("records")
        if levels
        else []
    )
    # A gap in a table is None or NaN, and NaN is not equal to itself.
    model = {each["level"]: {k: v for k, v in each.items() if v is not None and v == v} for each in graded}
    own = [model.get(row["level"], {}) for row in rows]
    people = _ranks([(1 - row["won"] / row["players"], row["tries"], row["time"] or 0) for row in rows])
    grades = _ranks([(each["attempts"],) if "attempts" in each else None for each in own])
    table = [
        row
        | {
            "rank": rank,
            "grade_rank": other,
            "grade_attempts": each.get("attempts"),
            "shortest": each.get("shortest"),
        }
        for row, rank, other, each in zip(rows, people, grades, own, strict=True)
    ]
    fewest = min((row["players"] for row in rows), default=_FEW)
    ungraded = [str(row["level"]) for row in table if row["grade_rank"] is None]
    told = sentences(
        f"Easiest first, {who} put the levels in the order {_order(table, 'rank')}."
        if rows
        else "No level was played.",
        f"pk.grade's order is {_order(table, 'grade_rank')}." if any(grades) else "",
        f"pk.grade has no figure for level {listed(ungraded, joint='or')}." if ungraded else "",
        f"With as few as {count(fewest, 'player')} at a level, one more could change the order."
        if fewest < _FEW
        else "",
        "Later levels were tried only by those who got there, with practice."
        if len({row["players"] for row in rows}) > 1
        else "",
    )
    return Answer(
        told,
        ["level", "players", "won", "tries", "time", "rank", "grade_rank", "grade_attempts", "shortest"],
        table,
    )


def _ranks(keys: Sequence[tuple[float, ...] | None]) -> list[int | None]:
    """From 1, the easiest. Equals share a rank."""
    ordered = sorted(key for key in keys if key)
    return [ordered.index(key) + 1 if key else None for key in keys]


def _order(table: Sequence[dict[str, Any]], column: str) -> str:
    ranks = sorted({row[column] for row in table} - {None})
    return ", ".join(" = ".join(str(row["level"]) for row in table if row[column] == rank) for rank in ranks)
