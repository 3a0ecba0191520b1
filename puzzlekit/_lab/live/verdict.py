"""The verdict, as a resumable job: the solver's answer where nothing is hidden, else how the bots fare."""

import math
from collections.abc import Generator, Sequence
from time import perf_counter
from typing import Any, NamedTuple

from puzzlekit._core.contract.game import Game
from puzzlekit._core.contract.secrets import hides, unkept_secret
from puzzlekit._core.errors import IllegalMove
from puzzlekit._core.playing.play import opening
from puzzlekit._core.watchdog import RuleTimeout
from puzzlekit._lab.measuring.solving import Solve, Solved
from puzzlekit._lab.measuring.table import TABLE, Keys, Question
from puzzlekit._lab.players.runner import Runner, keeps_score
from puzzlekit._lab.results.outcomes import CUT
from puzzlekit._lab.solver.graph import Finding
from puzzlekit._lab.solver.requirement import Requirement
from puzzlekit._lab.solver.solve import has_rivals, search
from puzzlekit._lab.steps import Work
from puzzlekit._levels.grid_game import current_level

MAX_STATES = 400_000
#: Seconds of processor time for the solver, and for each bot.
SOLVER_SECONDS = 12.0
BOT_SECONDS = 5.0
GAMES = 300
MAX_MOVES = 400
#: After this long the solver goes on, but the bots start too.
_HEAD_START_SECONDS = 4.0
_NEWS_SECONDS = 0.2
_MOVES_REHEARSED = 8


class Tally(NamedTuple):
    """One bot's games so far. Against rivals it has seat 1, and the others play at random."""

    bot: str
    scores: tuple[float, ...] = ()
    wins: int = 0
    cut: int = 0
    #: The length of its shortest win.
    fastest: int | None = None


class Verdict(NamedTuple):
    """`fresh` says that the bots play new games, so what they find holds whatever the position."""

    found: Finding | None = None
    seat: int = 1
    tallies: tuple[Tally, ...] = ()
    fresh: bool = False
    done: bool = False
    #: Whether no win exists, in a game that is played for its score.
    for_points: bool = False

    @property
    def status(self) -> str:
        return self.found.status if self.found else "unknown"

    @property
    def value(self) -> str | None:
        """What `seat` gets with best play: "won", "drawn" or "lost". None if that is not known."""
        return self.found.value if self.found else None


class Judge(Question[Verdict]):
    """The verdict's cell of the table, for a position that `line` leads to: a seed, a setup and moves.

    At a level's start, the solver's answer is the very cell that the lab's other tools read.
    """

    def __init__(self, game: Game[Any], state: Any, fresh: bool, line: object) -> None:
        self.state, self.fresh, self._line, self._reveal = state, fresh, line, game.reveal
        self._game = game
        keys, self._solve = Keys(), Solve(limit=MAX_STATES, count=True)
        self._key, level = keys(game, self), current_level(game)
        shared = fresh and not (has_rivals(game) or hides(game, state))
        self._shared_key = keys(game, self._solve) if shared and state == game.start(0) else ""
        self._has_requirement = bool(level.using or level.without)

    def about(self) -> object:
        return "verdict", self._line, self.fresh, self._reveal

    def steps(self, game: Game[Any]) -> Generator[Any, None, Verdict]:
        return verdict(game, self.state, self.fresh)

    def size(self, answer: Verdict) -> int:
        return 1 + sum(len(tally.scores) for tally in answer.tallies) // 10

    def known(self) -> Verdict | None:
        """It may be unfinished."""
        cell = TABLE.get(self._shared_key, self._solve)
        if cell and cell.status == "solved" and not unkept_secret(self._game):
            return Verdict(cell.found, done=True)
        kept: Verdict | None = TABLE.part(self._key)
        return kept

    def keep(self, answer: Verdict) -> None:
        TABLE.keep(self._key, self, answer)
        settled = answer.done and answer.status != "unknown"
        if self._shared_key and settled and answer.found and not self._has_requirement:
            TABLE.keep(self._shared_key, self._solve, Solved(answer.found, counted=True))


def solved(
    game: Game[Any], state: Any, seat: int, seconds: float, needs: Requirement | None = None
) -> Generator[None, None, Finding]:
    """The solver, within a budget of processor time as well as of positions."""
    return Work(search(game, state, seat, MAX_STATES, needs=needs)).until(seconds)


def verdict(game: Game[Any], state: Any, fresh: bool) -> Generator[Verdict | None, None, Verdict]:
    """`fresh` says that `state` is only one of the openings, so that the bots should try others too."""
    told, due = Verdict(), perf_counter() + _NEWS_SECONDS
    for latest in _verdicts(game, state, fresh):
        if latest != told and (perf_counter() > due or latest.status == "solved" != told.status):
            told, due = latest, perf_counter() + _NEWS_SECONDS
            yield latest
        else:
            yield None
    return latest._replace(done=True)


def _verdicts(game: Game[Any], state: Any, fresh: bool) -> Generator[Verdict, None, None]:
    if hides(game, state) or unkept_secret(game):
        # All pages see the verdict, so it may not rest on what only one seat knows.
        fresh |= game.players > 1 and not game.reveal
        for tallies in _playing(game, None if fresh else state):
            yield Verdict(tallies=tallies, fresh=fresh)
        return
    solver, for_points = Work(_solving(game, state)), False

    def advanced() -> Verdict:
        nonlocal for_points
        if not solver.done:
            solver.advance()
            if solver.done and solver.latest.status == "unsolvable":
                for_points = ends_on_points(game, state)
        return solver.latest._replace(for_points=for_points)

    while not solver.done and solver.seconds < _HEAD_START_SECONDS:
        yield advanced()
    status = solver.latest.status
    if status == "solved" or (status == "unsolvable" and not for_points):
        while not solver.done:
            yield advanced()
        return
    bots, tallies = _playing(game, state), ()
    while (more := next(bots, None)) or not solver.done:
        tallies = more or tallies
        yield advanced()._replace(tallies=tallies)


def _solving(game: Game[Any], state: Any) -> Generator[Verdict, None, Verdict]:
    """Against rivals, each seat is asked in turn, the one to move first."""
    movers = game.to_move(state)
    seats = (
        sorted(range(1, game.players + 1), key=lambda seat: seat not in movers) if has_rivals(game) else [1]
    )
    open_question, values = None, set()
    for seat in seats:
        solver = Work(search(game, state, seat, MAX_STATES, count=True))
        for _ in solver.until(SOLVER_SECONDS / len(seats)):
            yield Verdict(solver.latest, seat)
        answer = Verdict(solver.latest, seat)
        if answer.status == "solved":
            return answer
        values.add(answer.value)
        if answer.status == "unknown":
            open_question = open_question or answer
    if answer.found and len(values) > 1:
        # It is a draw only if it is one for every seat.
        answer = answer._replace(found=answer.found._replace(value=None))
    return open_question or answer


def ends_on_points(game: Game[Any], state: Any) -> bool:
    """That nobody can win says little of a game that is played for its score.

    Such a game just runs out, or else its own estimate says at the opening that there is no win to seek.
    """
    if not keeps_score(game):
        return False
    if game.estimate(opening(game, 0, None)) == math.inf:
        return True
    return Runner(game, "random", 0, state, MAX_MOVES).row(0).outcome in ("finished", CUT)


def _playing(game: Game[Any], state: Any) -> Generator[tuple[Tally, ...], None, None]:
    """The bots share the time evenly, and always meet the same luck, so two verdicts can be compared."""
    names = ("random", "greedy", "expert" if "expert" in game.bots() else "search:30")
    # Only the random bot cannot peek at a secret that the game does not deal again.
    series = [
        Work(_series(game, state, name), Tally(name)) for name in names[: 1 if unkept_secret(game) else None]
    ]

    def wants_time(each: Work[Tally]) -> bool:
        return not each.done and each.seconds < BOT_SECONDS * (1 if len(each.latest.scores) > 2 else 3)

    while waiting := [each for each in series if wants_time(each)]:
        min(waiting, key=lambda each: each.seconds).advance()
        yield tuple(each.latest for each in series)


def _series(game: Game[Any], state: Any, bot: str) -> Generator[Tally, None, Tally]:
    rivals = has_rivals(game)
    seated = [bot, *["random" if rivals else bot] * (game.players - 1)]
    runner, tally = Runner(game, seated, 0, state, MAX_MOVES), Tally(bot)
    for index in range(GAMES):
        for _ in (playing := Work(runner.steps(index))):
            yield tally
        row = playing.latest
        score = float(row.measures["score_1"] if rivals else row.score)
        wins, cut = tally.wins + (row.outcome == "won"), tally.cut + (row.outcome == CUT)
        fastest = min(row.moves, tally.fastest or row.moves) if row.outcome == "won" else tally.fastest
        tally = Tally(bot, (*tally.scores, score), wins, cut, fastest)
    return tally


def rehearsal(
    game: Game[Any], seed: int, setup: dict[str, Any] | None, moves: Sequence[str], cursor: int
) -> Generator[None, None, None]:
    """Do what the kernel is about to, and try a few moves more. Only never coming back counts as failing.

    An exception is left for the kernel to meet, since it can show it best.
    """
    try:
        state = here = opening(game, seed, setup)
        for number, move in enumerate(moves, 1):
            yield None
            try:
                state = game.apply(state, move)
            except IllegalMove:
                break
            here = state if number <= cursor else here
        game.outcome(here)
        game.scene(here)
        for move in game.moves(here)[:_MOVES_REHEARSED]:
            yield None
            game.apply(here, move)
    except RuleTimeout:
        raise
    except Exception:
        return
