"""How well the expert plays Knightfish on easy, over 500 seeds, beside the bot that plays for score."""

import time
from collections.abc import Iterator

import puzzlekit as pk

from . import Ratio

GAMES = 500


def measure() -> Iterator[Ratio]:
    game, began = pk.Knightfish(), time.process_time()
    expert = pk.playtest(game, "expert", games=GAMES, jobs=1)
    seconds = (time.process_time() - began) / GAMES
    strikes, scores = expert.games["strikes"], expert.games["score"]
    spread = f"of 108, ± {strikes.sem():.2f} (standard error), fewest {strikes.min():.0f}"
    yield Ratio("Knightfish expert: mean strikes", strikes.mean(), spread, at_least=105.5)
    finished = f"{(strikes == 108).sum()} of {GAMES}"
    yield Ratio("Knightfish expert: share of boards finished", expert.win_rate, finished, at_least=0.25)
    yield Ratio("Knightfish expert: CPU seconds a game", seconds, "one worker", at_most=2)

    scorer = pk.playtest(game, "scorer", games=GAMES, jobs=1)
    richer = scorer.games["score"]
    yield Ratio(
        "Knightfish scorer's mean score / the expert's",
        richer.mean() / scores.mean(),
        f"{richer.mean():,.0f} and {scores.mean():,.0f}, a gap ± {(richer - scores).sem():.0f}",
    )
    ours, theirs = (t.games["score"].mean() - game.finish_bonus * t.win_rate for t in (scorer, expert))
    yield Ratio(
        "Knightfish scorer / expert, without the finishing bonus",
        ours / theirs,
        f"{ours:,.0f} and {theirs:,.0f}; the scorer finishes {scorer.win_rate:.0%}",
    )
