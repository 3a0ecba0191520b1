"""A verdict as the words and bars that its pane shows. The winning moves themselves are never among them."""

import math
from statistics import fmean
from typing import Any

from puzzlekit._core.contract.game import Game
from puzzlekit._core.text import count
from puzzlekit._lab.live.verdict import MAX_MOVES, Tally, Verdict
from puzzlekit._lab.players.runner import keeps_score
from puzzlekit._lab.solver.needs import Ruling
from puzzlekit._lab.solver.solve import has_rivals

from . import brief

_BINS = 28
#: Fewer games than this are too few to compare with.
_GHOST_GAMES = 8


def describe(
    game: Game[Any], verdict: Verdict | None, ghost: tuple[Verdict, str] | None, at_opening: bool
) -> dict[str, Any]:
    """`ghost` is the verdict before the last "move" or "change"."""
    now, (before, cause) = verdict or Verdict(), ghost or (Verdict(), "")
    if (now.found or now.tallies) and now.fresh != before.fresh:
        # Games from one position say nothing of new games.
        before = Verdict()
    rivals = has_rivals(game)
    tone, headline, detail = _answer(now, rivals)
    was = _answer(before, rivals)
    # While a new verdict is awaited, the ghost keeps the chart's place, so the sliders below stay put.
    ghosts = before.tallies if now.tallies or not now.done else ()
    return {
        "done": now.done,
        "scope": "over new games" if now.fresh else "from the start" if at_opening else "from here",
        "solver": bool(now.found or (verdict is None and before.found) or not (now.tallies or ghosts)),
        "tone": tone,
        "headline": headline,
        "detail": detail,
        "was": _was(before, was[1]) if before.found else "",
        "note": now.found.note if now.found else "",
        "cause": cause,
        "bots": _chart(game, now.tallies, ghosts),
    }


def in_brief(game: Game[Any], verdict: Verdict | None) -> brief.Verdict:
    """It changes only once, from "working" to the answer, so that an observer hears of it once."""
    if verdict is None or (verdict.status == "unknown" and not verdict.done):
        return brief.Verdict("working", None, "Working it out…")
    found = verdict.found
    sentence = (
        f"{_answer(verdict, has_rivals(game))[1]}." if found else "Luck or hidden facts rule out a proof."
    )
    if verdict.status == "unknown" and verdict.tallies and (best := verdict.tallies[-1]).scores:
        games = count(len(best.scores), "new game" if verdict.fresh else "game")
        sentence += f" The {_name(best)} bot won {best.wins} of {games}"
        sentence += f", with a mean score of {fmean(best.scores):,.0f}."
    shortest = len(found.moves) if found and found.status == "solved" else None
    return brief.Verdict(verdict.status, shortest, sentence)


def of_requirement(asked: str, ruling: Ruling | None) -> dict[str, str]:
    """`asked` is the level's own requirement, and `ruling` is None while it is being checked."""
    if ruling is None:
        return {"tone": "working", "words": f"Checking “{asked}”…"}
    tone, state = {True: ("good", "holds"), False: ("bad", "is broken"), None: ("unsure", "is not checked")}[
        ruling.holds
    ]
    return {"tone": tone, "words": f"“{asked}” {state}. {ruling.why}".strip()}


def _answer(verdict: Verdict, rivals: bool) -> tuple[str, str, str]:
    found = verdict.found
    if found is None:
        return "working", "Working it out…", ""
    searched = count(found.states, "position")
    if found.status == "solved":
        length = count(len(found.moves), "move")
        headline = f"Seat {verdict.seat} wins in {length}" if rivals else f"Solvable in {length}"
        if rivals:
            lines = f", which gives {count(found.wins, 'line')}" if found.wins else ""
            return "good", headline, f"With best play by all{lines}."
        if found.wins is None:
            return "good", headline, "Too many positions to count the ways." if verdict.done else "Counting…"
        if found.reordered and found.solutions:
            solutions = (
                "Exactly one solution" if found.solutions == 1 else f"{_many(found.solutions)} solutions"
            )
            return "good", headline, f"{solutions}, apart from the order of the moves."
        only = "Exactly one shortest win."
        return "good", headline, only if found.wins == 1 else f"{_many(found.wins)} shortest wins."
    if verdict.for_points:
        return "plain", "Played for points", "There is no win to find."
    if found.status == "unsolvable":
        if found.guesswork:
            return "plain", "No pure strategy decides it", f"Proved over {searched}."
        if verdict.value == "drawn":
            return "plain", "A draw with best play", f"Proved over {searched}."
        return "bad", "No seat can force a win" if rivals else "Unsolvable", f"Proved over {searched}."
    floor = f"No win in under {found.at_least} moves" if found.at_least > 1 and not rivals else "No win yet"
    wins = [(tally.fastest, f"The {_name(tally)} bot did it.") for tally in verdict.tallies if tally.fastest]
    if found.at_most:
        wins.append((found.at_most, "Such a win was found."))
    if wins and not rivals:
        moves, source = min(wins)
        return "good", f"Can be won in at most {count(moves, 'move')}", f"{source} {floor}."
    if verdict.done:
        return "unsure", "Too big to solve", f"{floor}, after {searched}."
    return "working", "Searching…", f"{floor}, after {searched}."


def _was(verdict: Verdict, headline: str) -> str:
    wins = verdict.found and verdict.found.solutions
    ways = f" ({_many(wins)} {'way' if wins == 1 else 'ways'})" if wins else ""
    return headline[0].lower() + headline[1:] + ways


def _name(tally: Tally) -> str:
    return tally.bot.partition(":")[0]


def _many(number: int) -> str:
    return f"{number:,}" if number < 10**12 else f"over 10^{math.floor(math.log10(number))}"


def _chart(game: Game[Any], tallies: tuple[Tally, ...], ghosts: tuple[Tally, ...]) -> dict[str, Any] | None:
    if not tallies and not ghosts:
        return None
    scores = [score for tally in (*tallies, *ghosts) for score in tally.scores if math.isfinite(score)]
    low, high = min(scores, default=0), max(scores, default=0)
    whole = all(score.is_integer() for score in scores)
    # Whole scores get bins of whole width, or some bins would hold more values than their neighbours.
    width = math.ceil((high - low + 1) / _BINS) if whole else (high - low) / (_BINS - 1) or 1
    bins = int((high - low) / width) + 1
    earlier = {tally.bot: tally for tally in ghosts if len(tally.scores) >= _GHOST_GAMES}
    any_wins = not keeps_score(game) or any(tally.wins for tally in (*tallies, *ghosts))

    def summary(tally: Tally | None) -> dict[str, Any] | None:
        finite = [score for score in tally.scores if math.isfinite(score)] if tally else []
        if not tally or not finite:
            return None
        counts = [0] * bins
        for score in finite:
            counts[int((score - low) / width)] += 1
        return {
            "games": len(tally.scores),
            "mean": fmean(finite),
            "wins": tally.wins / len(tally.scores) if any_wins else None,
            "shares": [round(number / len(finite), 3) for number in counts],
        }

    rows = [
        {
            "name": _name(tally),
            "now": summary(tally),
            "before": summary(earlier.get(tally.bot)),
        }
        for tally in tallies or [Tally(ghost.bot) for ghost in ghosts]
    ]
    notes = ["Each bot has seat 1, against random play."] if has_rivals(game) else []
    if cut := sum(tally.cut for tally in tallies):
        notes.append(f"{count(cut, 'game')} cut at move {MAX_MOVES}.")
    return {
        "scored": keeps_score(game),
        "range": [low, high],
        "edges": [low - whole / 2, low - whole / 2 + bins * width],
        "rows": rows,
        "note": " ".join(notes),
    }
