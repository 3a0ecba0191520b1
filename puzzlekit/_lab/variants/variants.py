"""`variants`: what each of several sets of rules does to every level."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from puzzlekit._core.chance import settle_seed
from puzzlekit._core.contract.game import Game
from puzzlekit._core.contract.secrets import hides
from puzzlekit._core.errors import ParameterError
from puzzlekit._core.whole import check_whole
from puzzlekit._lab.experiments.playtest import MAX_GAMES
from puzzlekit._lab.levels import at, counterpart, levels_asked
from puzzlekit._lab.live.verdict import ends_on_points
from puzzlekit._lab.measuring.playing import Play, play_each
from puzzlekit._lab.measuring.solving import MAX_STATES, Solve
from puzzlekit._lab.measuring.table import measure_each
from puzzlekit._lab.players.runner import MAX_MOVES, Bots
from puzzlekit._lab.results.progress import Progress
from puzzlekit._lab.results.result import named
from puzzlekit._lab.solver.solve import snapshot, state_limit

from .cells import Answer, Place
from .result import Variants

Rules = Game[Any] | type[Game[Any]]


def variants(
    *rules: Rules | Sequence[Rules] | Mapping[str, Rules],
    levels: Any = None,
    bot: Bots | None = None,
    games: int = 100,
    seed: int | None = 0,
    jobs: int = -1,
    max_states: int = MAX_STATES,
    max_moves: int = MAX_MOVES,
    measure: str | None = None,
) -> Variants:
    """Classes or games against every level, or against `levels`. The first is the baseline.

    To name them yourself, pass one dict. The solver measures each cell. In a game of luck, or one that is
    played for points, the game's expert or else the greedy bot plays `games` games of each, on the same
    seeds. Name a `bot` to choose, or `bot="solver"` to let the solver see the whole deal of `seed`.
    Bots are judged by the score or else the win rate, unless you name any `measure` of a playtest.
    """
    sets, seed = _by_name(rules), settle_seed(seed)
    check_whole("games", games, 1, MAX_GAMES)
    baseline, solve = next(iter(sets.values())), Solve(seed, state_limit(max_states))
    places = [
        Place(name, level, counterpart(baseline, game, level), at(game, level))
        for name, game in sets.items()
        for level in levels_asked(game, levels)
    ]
    bot = bot or judge_of(list(sets.values()), seed)
    play = None if bot == "solver" else Play(bot, games, seed, max_moves)
    if measure and not play:
        raise ParameterError("A measure comes from a bot's games, so name a bot too.")
    # The table works a setting out once, however many cells stand against it.
    settings = [setting for place in places for setting in (place.before, place.after)]

    def result(answers: Sequence[Answer], interrupted: bool = False) -> Variants:
        return Variants(sets, places, answers, seed, play, interrupted, measure)

    with Progress("Variants", len(settings), "game" if play else "cell") as bar:

        def watch(answers: Sequence[Answer]) -> None:
            bar.show(lambda: result(answers).picture(opens=False))

        if play:
            return result(*play_each([(setting, play) for setting in settings], jobs, bar, watch))
        answers = measure_each(settings, solve, jobs, bar, watch)
        return result(answers, None in answers)


def judge_of(games: Sequence[Game[Any]], seed: int) -> str:
    """ "solver", or a bot where the solver would see too much or would have no win to look for."""
    starts = [(game, game.start(seed)) for game in games]
    if not any(hides(*each) for each in starts) and not ends_on_points(*starts[0]):
        return "solver"
    return "expert" if all("expert" in game.bots() for game in games) else "greedy"


def _by_name(rules: Sequence[Any]) -> dict[str, Game[Any]]:
    if len(rules) == 1 and isinstance(rules[0], Mapping) and rules[0]:
        return {str(name): snapshot(each) for name, each in rules[0].items()}
    if len(rules) == 1 and isinstance(rules[0], list | tuple):
        rules = rules[0]
    if not rules:
        raise ParameterError("Give the baseline and its variants, as in pk.variants(Frost, Frost(speed=1)).")
    sets, times = {}, Counter[str]()
    for game in map(snapshot, rules):
        times[name := named(game)] += 1
        sets[name if times[name] == 1 else f"{name} #{times[name]}"] = game
    return sets
