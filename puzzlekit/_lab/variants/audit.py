"""`audit`: which things, rules and parameters make no difference to a level."""

from __future__ import annotations

from collections.abc import Generator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

from puzzlekit._core.chance import settle_seed
from puzzlekit._core.contract.game import Game
from puzzlekit._core.errors import ParameterError
from puzzlekit._core.text import count
from puzzlekit._lab.levels import at, levels_asked
from puzzlekit._lab.measuring.content import Names
from puzzlekit._lab.measuring.damage import wins
from puzzlekit._lab.measuring.playing import Play, Rows, play_each
from puzzlekit._lab.measuring.solving import MAX_STATES, Solve, Solved
from puzzlekit._lab.measuring.table import Question, Setting, measure_each
from puzzlekit._lab.results.progress import Progress
from puzzlekit._lab.solver.graph import Finding, Search
from puzzlekit._lab.solver.solve import has_rivals, search, snapshot, state_limit

from .cells import first_unlike
from .findings import Audit, Verdict
from .parts import Part, parts_of, put_back
from .uses import Use, unused
from .variants import judge_of

_BOT_GAMES, _BOT_MOVES = 10, 200


def audit(
    game: Game[Any] | type[Game[Any]],
    levels: Any = None,
    seed: int | None = 0,
    jobs: int = -1,
    *,
    max_states: int = MAX_STATES,
) -> Audit:
    """Take each thing out of each level, and put each overridden rule and changed parameter back, in turn.

    A part does not matter if the level has exactly the same shortest wins without it, and its requirement
    fares the same. Only the solver can prove that. In a game of luck a bot plays instead, and can show only
    that a part does matter.
    """
    game, seed, limit = snapshot(game), settle_seed(seed), state_limit(max_states)
    games = {level: at(game, level).build() for level in levels_asked(game, levels)}
    rules, bot = put_back(game), judge_of([game], seed)
    parts = {level: list(parts_of(each, rules)) for level, each in games.items()}
    settings = [Setting(each) for each in games.values()]
    settings += [part.without for each in parts.values() for part in each]
    verdicts: dict[Any, list[Verdict]] = {}
    uses: dict[Use, bool] = {}
    with Progress("Audit", len(settings), "part") as bar:
        answers: Sequence[Any]
        if bot == "solver":
            # A fault in the rules as they stand is the designer's to see, so only the parts are trials.
            answers = measure_each(settings[: len(games)], Solve(seed, limit, count=True), jobs, bar)
            if None in answers:
                raise KeyboardInterrupt
            answers = [
                *answers,
                *measure_each(settings[len(games) :], _Trial(seed, limit, count=True), jobs, bar),
            ]
            interrupted = None in answers
        else:
            play = Play(bot, _BOT_GAMES, seed, _BOT_MOVES)
            answers, interrupted = play_each([(setting, play) for setting in settings], jobs, bar)
        wholes, rest = dict(zip(games, answers, strict=False)), iter(answers[len(games) :])
        for level, whole in wholes.items():
            judge = partial(_by_solver, games[level], seed) if bot == "solver" else _by_bot
            verdicts[level] = [judge(part, whole, next(rest)) for part in parts[level]]
        if bot == "solver" and not interrupted:
            interrupted = True
            with suppress(KeyboardInterrupt):
                for level, whole in wholes.items():
                    _settle(games[level], whole, parts[level], verdicts[level], seed, limit, jobs, bar)
                known = [
                    (games[n], each.found.moves if each.shortest is not None else None)
                    for n, each in wholes.items()
                ]
                uses, interrupted = unused(known, seed, limit, bar), False
    return Audit(game, games, parts, verdicts, uses, seed, bot, interrupted)


class _Trial(Solve):
    """Rules may fail in any way on a level that lacks a thing, or with one of them put back."""

    def steps(self, game: Game[Any]) -> Generator[None, None, Solved]:
        try:
            return (yield from super().steps(game))
        except Exception as error:
            return Solved(Finding(note=f"A rule raised {type(error).__name__}: {error}"))


_UNPROVED = Verdict(None, "It has as many shortest wins without it, but they may not be the same ones.")
_NEEDLESS = Verdict(False, "The shortest wins are the same without it.")


def _by_solver(game: Game[Any], seed: int, part: Part, whole: Any, less: Any) -> Verdict:
    if isinstance(less, ParameterError):
        return Verdict(True, f"There is no game without it. {less}")
    if whole is None or less is None or "unknown" in (whole.status, less.status):
        stuck = whole if whole and whole.status == "unknown" else less
        return Verdict(None, f"The solver did not settle it. {stuck.found.note if stuck else ''}".strip())
    if whole.shortest != less.shortest:
        takes = "cannot be won" if less.shortest is None else f"takes {count(less.shortest, 'move')}"
        return Verdict(True, f"Without it the level {takes}.")
    if whole.shortest is None:
        return Verdict(None, "The level cannot be won, with it or without.")
    if not wins(part.without.build(), seed, whole.found.moves):
        return Verdict(True, "Without it the level has another solution.")
    if None in (whole.found.wins, less.found.wins) or not (whole.settled and less.settled):
        return Verdict(None, "The level is too big to count its wins, or to check its requirement.")
    if whole.found.wins != less.found.wins:
        return Verdict(
            True, f"Without it there are {less.found.wins:,} shortest wins, not {whole.found.wins:,}."
        )
    if whole.ruling and less.ruling and whole.ruling.holds != less.ruling.holds:
        return Verdict(
            True, f"Without it the level's requirement {'holds' if less.ruling.holds else 'fails'}."
        )
    if has_rivals(game):
        return Verdict(None, "The win is as quick without it, but the strategy may differ.")
    return _NEEDLESS if whole.found.wins == 1 else _UNPROVED


def _by_bot(part: Part, whole: Rows, less: Rows | ParameterError) -> Verdict:
    if isinstance(less, ParameterError):
        return Verdict(True, f"There is no game without it. {less}")
    if (index := first_unlike(whole, less)) is None:
        return Verdict(None, f"A bot met no difference in {count(len(less), 'game')}, which proves nothing.")
    return Verdict(True, f"A bot's game {index} ended differently without it.")


def _settle(
    game: Game[Any],
    whole: Solved,
    parts: list[Part],
    verdicts: list[Verdict],
    seed: int,
    limit: int,
    jobs: int,
    bar: Progress,
) -> None:
    """As many wins are the same wins if that many work under both sets of rules at once."""
    places = [place for place, verdict in enumerate(verdicts) if verdict is _UNPROVED]
    question = _SharedWins(game, seed, limit)
    shared = measure_each([parts[place].without for place in places], question, jobs, bar)
    for place, found in zip(places, shared, strict=True):
        if isinstance(found, Finding) and found.status == "solved" and found.wins:
            same = found.wins == whole.found.wins
            verdicts[place] = (
                _NEEDLESS if same else Verdict(True, "Without it some shortest wins are others.")
            )
    if None in shared:
        raise KeyboardInterrupt


class _Both(Game[tuple[Any, Any]]):
    """Two games played in step, and won only when both are."""

    _games: tuple[Game[Any], Game[Any]]

    @classmethod
    def of(cls, a: Game[Any], b: Game[Any]) -> _Both:
        both = cls()
        both._games = a, b
        return both

    def moves(self, state: tuple[Any, Any], seat: int | None = None) -> list[str]:
        ours, theirs = (game.moves(each) for game, each in zip(self._games, state, strict=True))
        return [move for move in ours if move in theirs]

    def apply(self, state: tuple[Any, Any], move: str) -> tuple[Any, Any]:
        return self._games[0].apply(state[0], move), self._games[1].apply(state[1], move)

    def outcome(self, state: tuple[Any, Any], seat: int | None = None) -> str | None:
        ends = {game.outcome(each) for game, each in zip(self._games, state, strict=True)}
        return None if ends == {None} else "won" if ends == {"won"} else "lost"


@dataclass(frozen=True)
class _SharedWins(Question[Finding]):
    """The shortest wins that another game shares with this one, counted."""

    game: Game[Any]
    seed: int
    limit: int

    def about(self) -> object:
        # By its name, or every level's question would read the whole pack.
        return "shared wins", Names().of_game(self.game), self.seed, self.limit

    def steps(self, game: Game[Any]) -> Search:
        start = self.game.start(self.seed), game.start(self.seed)
        return search(_Both.of(self.game, game), start, 1, self.limit, True)
