"""Why bots' figures may say less than they seem to: games that were cut, and changes that no bot met."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from puzzlekit._core.contract.game import Game
from puzzlekit._core.contract.parameters import tagged
from puzzlekit._core.contract.sampling import parameters_read, random_play
from puzzlekit._core.contract.telling import kinds_told
from puzzlekit._core.text import count, listed
from puzzlekit._lab.levels import at, levels_asked
from puzzlekit._lab.players.runner import USED, Bots, Runner, added
from puzzlekit._lab.results.outcomes import CUT

if TYPE_CHECKING:
    import pandas as pd

_RANDOM_GAMES, _MOVES = 10, 40
_MOST_LEVELS = 20


def cut_games(tables: Sequence[pd.DataFrame], max_moves: int) -> Iterator[str]:
    if cut := sum(int(table["outcome"].eq(CUT).sum()) for table in tables):
        games = count(sum(map(len, tables)), "game")
        yield f"{cut:,} of {games} {'was' if cut == 1 else 'were'} cut at the limit of {max_moves:,} moves."


def never_used(game: Game[Any], games: pd.DataFrame, who: str = "") -> Iterator[str]:
    """`games` has a column for each addition, with its uses or their mean."""
    unused = [name for name in added(game) if USED + name in games and not games[USED + name].any()]
    if moves := [name for name in unused if name in game.additions.moves]:
        yield f"The new move {listed(moves)} was never used{who}, so this says nothing of it."
    if things := [name for name in unused if name not in moves and _would_tell(game, name)]:
        yield f"The new thing {listed(things)} was never used{who}: no move took it, put it or told of it."


def _would_tell(game: Game[Any], thing: str) -> bool:
    """A terrain may act without a word. Silence says something only of a thing that tells, or is nowhere."""
    placed = False
    for level in levels_asked(game, None)[:_MOST_LEVELS]:
        there = at(game, level).build()
        if there.additions.things[thing].first(there, there.start(0)):
            placed = True
            steps = (step for seed in range(_RANDOM_GAMES) for step in random_play(there, seed, _MOVES))
            if any(move and thing in kinds_told(there, state, move)[1] for state, move in steps):
                return True
    return not placed


def unfelt(pairs: Sequence[tuple[Game[Any], Game[Any]]], bot: Bots, max_moves: int) -> str:
    """If the games differ only in parameters that the board reads and play does not, a sentence on that."""
    names: dict[str, None] = {}
    for a, b in pairs[:_MOST_LEVELS]:
        if type(a) is not type(b):
            return ""
        changed = {
            name: None for name, value in tagged(b, "display", False).items() if a.params[name] != value
        }
        played, drawn = set[str](), set[str]()
        for player, games in ((bot, 1), ("random", _RANDOM_GAMES)):
            runner, board = Runner(b, player, 0, None, max_moves), b.replace()
            in_play, on_board = parameters_read(runner.game), parameters_read(board)
            for index in range(games):
                for number, (state, _) in enumerate(runner.steps(index)):
                    if not index and number < 3 and type(b).scene is not Game.scene:
                        board.scene(state)
            played, drawn = played | in_play, drawn | on_board
        if played & changed.keys() or changed.keys() - drawn:
            return ""
        names |= changed
    if not names:
        return ""
    return f"no bot can feel {listed(names)}, which the board reads and no rule did. Try it on people."
