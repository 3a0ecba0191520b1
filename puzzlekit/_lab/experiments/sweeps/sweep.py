"""`sweep`: every mix of some parameters' values, by solver or by bot."""

from __future__ import annotations

import itertools
import math
from collections.abc import Mapping, Sequence
from typing import Any

import pandas as pd

from puzzlekit._core.chance import settle_seed
from puzzlekit._core.contract.game import Game
from puzzlekit._core.errors import ParameterError
from puzzlekit._core.whole import check_whole
from puzzlekit._lab.experiments import grid as grids
from puzzlekit._lab.experiments.playtest import MAX_GAMES
from puzzlekit._lab.levels import counterpart, unchanged
from puzzlekit._lab.measuring.damage import has_collapsed
from puzzlekit._lab.measuring.playing import Play
from puzzlekit._lab.measuring.solving import MAX_STATES, Solve, Solved
from puzzlekit._lab.measuring.table import INVALID, Setting
from puzzlekit._lab.players.runner import MAX_MOVES, Bots, Runner
from puzzlekit._lab.results.progress import Progress
from puzzlekit._lab.results.result import settings
from puzzlekit._lab.results.tables import by_setting
from puzzlekit._lab.solver.requirement import Requirement, Wanted
from puzzlekit._lab.solver.solve import snapshot, state_limit

from .result import Sweep
from .rows import Findings, by_bot, by_solver, solver_row


def sweep(
    game: Game[Any],
    grid: Mapping[str, Any] | Sequence[str] | str,
    bot: Bots | None = None,
    games: int = 200,
    seed: int | None = 0,
    jobs: int = -1,
    *,
    baseline: Game[Any] | None = None,
    max_states: int = MAX_STATES,
    max_moves: int = MAX_MOVES,
    using: Wanted = None,
    without: Wanted = None,
) -> Sweep:
    """Try every mix of the values in `grid`: by solver, or by a `bot` that plays `games` games of each.

    Swept over `level`, each row is also set against the same level of `baseline`, to show what broke or
    collapsed. That is `game` itself if other parameters are swept too, and otherwise the unchanged game that
    it came from. A level that the baseline's pack lacks is played under the baseline's rules.

    With `using` or `without`, only such wins count, as in `solve`.

    A bare name in place of a list takes every value of that parameter. A value out of bounds is refused
    before any work starts. The solver starts from `seed`, sees everything, and answers "unknown" past
    `max_states`.
    """
    game, seed = snapshot(game), settle_seed(seed)
    check_whole("games", games, 1, MAX_GAMES)
    max_states = state_limit(max_states)
    with Progress("Sweep", 1, "setting" if bot is None else "game") as bar:
        axes = {name: grids.values(game, name, given) for name, given in grids.by_name(game, grid).items()}
        if (size := math.prod(map(len, axes.values()))) > grids.MAX_SETTINGS:
            raise ParameterError(
                f"That is {size:,} settings, and a sweep takes {grids.MAX_SETTINGS:,} at most."
            )
        mixes = [dict(zip(axes, mix, strict=True)) for mix in itertools.product(*axes.values())]
        baseline = _baseline(game, list(axes), baseline)
        # Each level of the baseline comes just before the first row that needs it.
        todo: list[Setting] = []
        places, before = [], {}
        for mix in mixes:
            if baseline and _level_in(mix) not in before:
                before[_level_in(mix)] = len(todo)
                packed = game.replace(level_pack=mix["level_pack"]) if "level_pack" in mix else game
                todo.append(counterpart(baseline, packed, mix["level"]))
            places.append(len(todo))
            todo.append(Setting(game, mix))
        first = _first_game([todo[place] for place in places])
        needs = Requirement.of(using, without)
        if needs and bot is not None:
            raise ParameterError("using and without are questions for the solver, so leave bot out.")
        if bot is None:
            who, (found, interrupted) = "", by_solver(todo, Solve(seed, max_states, needs, True), jobs, bar)
        else:
            who = Runner(first, bot, seed, None, max_moves).who
            found, interrupted = by_bot(todo, Play(bot, games, seed, max_moves), jobs, bar)
    kept = [(mix, found[place]) for mix, place in zip(mixes, places, strict=True) if found[place]]
    if not any(row.get("status") != INVALID for _, row in kept):
        if bot is not None:
            raise KeyboardInterrupt
        kept = [(mixes[0], found[places[0]] or solver_row(Solved()))]
    if baseline:
        kept = [(mix, row | _against(row, found[before[_level_in(mix)]], bot)) for mix, row in kept]
    # A word that one setting lacks is no slip, as long as another has it.
    unmet = [row["cell"].found.unmet for _, row in kept if "cell" in row] or [{}]
    nowhere = [sentence for word, sentence in unmet[0].items() if all(word in each for each in unmet)]
    only = [f"Only wins {needs} were counted.", *nowhere] if needs else []
    return Sweep(game, axes, seed, _table(kept), who, baseline, interrupted, only)


def _level_in(mix: Mapping[str, Any]) -> tuple[Any, Any]:
    return mix.get("level_pack"), mix["level"]


def _first_game(todo: list[Setting]) -> Game[Any]:
    for setting in todo:
        if isinstance(made := setting.made(), Game):
            return made
    raise ParameterError(f"No setting makes a game. With {settings(todo[0].mix)}: {todo[0].made()}")


def _baseline(game: Game[Any], swept: list[str], given: Game[Any] | None) -> Game[Any] | None:
    if given is not None:
        if "level" not in swept:
            raise ParameterError("A baseline is compared level by level, so sweep over level too.")
        given = snapshot(given)
        grids.by_name(given, "level")
        return given
    if swept != ["level"]:
        return game if "level" in swept else None
    return unchanged(game)


def _against(row: Findings, was: Findings, bot: Bots | None) -> Findings:
    if bot is None:
        broke = was.get("status") == "solved" and row["status"] in ("unsolvable", INVALID)
        collapsed = "cell" in was and "cell" in row and has_collapsed(was["cell"], row["cell"])
        return {
            "was": was.get("status"),
            "was_shortest": was.get("shortest"),
            "broke": broke,
            "collapsed": collapsed,
        }
    # A bot proves nothing, so it must have won often enough that no win at all is not just bad luck.
    broke = not row.get("win_rate") and was.get("win_rate_low", 0) > row.get("win_rate_high", 0)
    return {"was_win_rate": was.get("win_rate"), "broke": bool(broke)}


def _table(kept: list[tuple[dict[str, Any], Findings]]) -> pd.DataFrame:
    valid_first = sorted((row for _, row in kept), key=lambda row: row.get("status") == INVALID)
    names = dict.fromkeys(name for row in valid_first for name in row if name != "cell")
    return by_setting([mix for mix, _ in kept], [{name: row.get(name) for name in names} for _, row in kept])
