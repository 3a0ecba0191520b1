"""`check`: the conformance suite that every game passes, and that a designer can run on their own."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from puzzlekit._core import text
from puzzlekit._core.chance import Stream, settle_seed
from puzzlekit._core.contract.game import Game
from puzzlekit._core.contract.parameters import chosen
from puzzlekit._core.contract.tables import unchanging
from puzzlekit._core.faults import Fault
from puzzlekit._core.whole import check_whole
from puzzlekit._lab.results import figures
from puzzlekit._lab.solver.solve import snapshot
from puzzlekit._levels.choosing import at_level, drawn_over, level_of, level_values

from . import endings, hidden, narration, optional, rules, set_order, shortcuts
from .advice import advice
from .samples import Objection, Position

_LOOKED_AT_A_GAME = 6
_LOOKED_AT_ANOTHER_LEVEL = 2
_SECOND_THOUGHTS = 5
_APPLY = "every listed move applies"


class CheckFailed(AssertionError):
    """A game broke the contract. `problems` maps each check that failed to what it found."""

    def __init__(self, message: str, problems: dict[str, str] | None = None) -> None:
        super().__init__(message)
        self.problems = problems or {}


class Report(figures.Illustrated):
    """A game that passed. `checks` names what was checked, and `advice` what could still be better.

    `levels` lists the levels that were played, and is empty for a game that has none.

    Advice is given for a parameter with no help or bounds, and for a dropped shortcut.
    """

    def __init__(
        self,
        game: Game[Any],
        checks: list[str],
        plays: list[list[Position]],
        advice: list[str],
        levels: list[Any],
    ) -> None:
        self.game = game
        self.checks = checks
        self.advice = advice
        self.levels = levels
        self._played = f"{text.count(len(plays), 'random game')} ({sum(map(len, plays)):,} positions)"
        self._last = plays[0][-1].state

    def _sentence(self) -> str:
        where = f" on all {len(self.levels):,} levels" if len(self.levels) > 1 else ""
        if len(self.levels) == 1 != len(level_values(self.game)):
            where = f" on level {self.levels[0]} alone"
        return f"{type(self.game).__name__} passes all {len(self.checks)} checks, in {self._played}{where}."

    def __repr__(self) -> str:
        return " ".join([self._sentence(), *self.advice])

    def _page(self) -> figures.Page:
        lines = [*(f"✓ {name}" for name in self.checks), *(f"Advice: {words}" for words in self.advice)]
        board = figures.board(self.game.scene(self._last), "Where the first game stopped", 220)
        return figures.Page(self._sentence(), [board], lines)


class _Trial:
    """Runs checks, and keeps the first problem that each finds."""

    def __init__(self, game: Game[Any]) -> None:
        self.game = game
        self.checks: dict[str, None] = {}
        self.problems: dict[str, str] = {}
        #: Names the level, once it is not the one that the game was given at.
        self._on = ""

    @contextmanager
    def noting(self, name: str, at: Position | None = None) -> Iterator[None]:
        self.checks[name] = None
        try:
            yield
        except Exception as error:
            objection = error if isinstance(error, Objection) else Objection(str(Fault.of(error)))
            where = objection.at or at
            seen = self._on + (f" {where}" if where else "")
            self.problems.setdefault(name, f"{objection}\n    Seen{seen}." if seen else str(objection))

    def run(self, name: str, test: Callable[..., None], at: Position, *more: Any) -> None:
        if name not in self.problems:
            with self.noting(name, at):
                test(self.game, at, *more)

    def play(self, seed: int, max_moves: int, careful: bool) -> list[Position]:
        """One random game, as far as it can be played. A careful one puts off losing, and so gets deeper."""
        game, rng, play = self.game, Stream(seed, "check"), []
        with self.noting("the game starts"):
            play.append(Position(seed, (), game.start(seed)))
            self.run("states hash and pickle", rules.storing, play[0])
        while play and not self.problems:
            at = play[-1]
            self.run("moves and outcomes agree", rules.listing, at)
            if self.problems or len(play) > max_moves or game.outcome(at.state):
                break
            moves = game.moves(at.state)
            with self.noting(_APPLY, at):
                for move in rng.sample(moves, min(len(moves), _SECOND_THOUGHTS if careful else 1)):
                    after = rules.applied(game, at.state, move)
                    if game.outcome(after) != "lost":
                        break
                play.append(Position(seed, (*at.moves, move), after))
        return play

    def examine(self, play: list[Position], elsewhere: list[str], looks: int = _LOOKED_AT_A_GAME) -> None:
        last = len(play) - 1
        for index in sorted({round(n * last / (looks - 1)) for n in range(looks)}):
            at = play[index]
            self.run("states hash and pickle", rules.storing, at)
            self.run(_APPLY, rules.applying, at)
            self.run("refusals give reasons", rules.refusing, at, elsewhere)
            self.run("facts give the position back", rules.describing, at)
            self.run("scores and measures are numbers", rules.measuring, at)
            self.run("scenes draw", rules.drawing, at, play[index - 1].state)
            self.run("successors agree with apply", shortcuts.expanding, at)
            self.run("optional methods give what they should", optional.answering, at)
            if "scenes draw" not in self.problems:
                self.run("redraw keeps what is seen", hidden.keeping, at)
        with self.noting("replays repeat"):
            rules.replaying(self.game, play)
        for at in play[:: len(play) // looks + 1]:
            self.run("replays repeat", rules.proving, at)
        if not self.problems:
            with self.noting("no rule depends on a set's order"):
                set_order.reordering(self.game, play)

    def visit(self, level: Any, seed: int, max_moves: int) -> list[Position]:
        """One game on another level, and the checks that a level can break."""
        self._on = f" on level {level}"
        with self.noting("the game starts"):
            self.game = at_level(self.game, level)
        play = [] if self.problems else self.play(seed, max_moves, careful=True)
        if not self.problems:
            self.examine(play, [], _LOOKED_AT_ANOTHER_LEVEL)
        if not self.problems:
            self.examine_shortcuts(play)
        return play

    def examine_shortcuts(self, play: list[Position]) -> None:
        self.run("search keys merge only equals", shortcuts.merging, play[max(len(play) - 4, 0)])
        with self.noting("the estimate is never too high"):
            shortcuts.estimating(self.game, play)

    def seek_endings(self, start: Position, max_moves: int) -> list[list[Position]]:
        """Games that are played to win, which random ones seldom do."""
        plays = []
        for player in (endings.by_bot, endings.by_solver):
            with self.noting("play reaches its endings soundly"):
                plays.append(play := player(self.game, start, max_moves))
                self.run("moves and outcomes agree", rules.listing, play[-1])
                self.run("optional methods give what they should", optional.answering, play[-1])
                if self.game.outcome(play[-1].state) == "won":
                    with self.noting("the estimate is never too high"):
                        shortcuts.estimating(self.game, play)
        return plays

    def listen(self, plays: list[list[Position]]) -> None:
        with self.noting("narration agrees with the position"):
            narration.agreeing(self.game, narration.told_in(self.game, plays))

    def examine_for_the_lab(self, plays: list[list[Position]]) -> None:
        """These build on the other checks, and would only echo their failures."""
        for play in plays:
            self.examine_shortcuts(play)
        self.run("search keys merge only equals", shortcuts.merging, plays[0][0])
        self.run("bots and hints are legal", rules.advising, plays[0][len(plays[0]) // 2])
        for play in plays[:2]:
            with self.noting("redraw forgets what is hidden"):
                hidden.forgetting(self.game, play)


@unchanging()
def check(game: Game[Any], games: int = 5, seed: int | None = 0, max_moves: int = 150) -> Report:
    """Play some random games, and test that the game keeps the contract that boards, saves and bots rely on.

    Returns a report if it does. Otherwise raises an AssertionError that lists each problem and where it is.

    Unless the game was given a level or a room, one more game is played on each of its other levels.

    The greedy bot and a short search also try to win, to reach endings that random play misses. It tests:

    - The promises of moves, states, outcomes, scenes, optional methods and shortcuts.
    - That states pickle and can be rebuilt from their facts, and that parameters survive JSON.
    - That no rule uses `random`, or depends on the order of a set.
    - That bots and hints give legal moves.
    - That what the game says, such as "you lose 2 health", is true of the position. It reads only plain
      English claims, and lets one pass if a cap, a round or a second change could explain it.
    - That `redraw` changes nothing that the seat sees, and keeps nothing that it does not. A fact that no
      scene shows counts as hidden.

    For the last, it builds pairs of positions that look the same to a seat: from other seeds, by swapping one
    part of the opening for another seed's, and from a rival's other moves. It then tests whether redrawn
    states lean towards the one that they came from.
    """
    game = snapshot(game)
    check_whole("games", games, 1)
    check_whole("max_moves", max_moves, 1)
    first, trial = settle_seed(seed) % 2**48, _Trial(game.replace(reveal=False))
    plays = [trial.play(first + number, max_moves, careful=not number % 2) for number in range(games)]
    if not trial.problems:
        elsewhere = sorted({move for play in plays for at in play[::5] for move in game.moves(at.state)})
        for play in plays:
            trial.examine(play, elsewhere)
        with trial.noting("parameters survive a save"):
            rules.rebuilding(game)
    if not trial.problems:
        trial.examine_for_the_lab(plays)
    if not trial.problems:
        trial.listen(plays + trial.seek_endings(plays[0][0], max_moves))
    levels = _levels(game)
    for level in levels:
        if level != level_of(game) and not trial.problems:
            plays.append(trial.visit(level, first, max_moves))
    if trial.problems:
        listed = "".join(f"\n  ✗ {name}: {problem}" for name, problem in trial.problems.items())
        heading = f"{type(game).__name__} fails {text.count(len(trial.problems), 'check')}."
        raise CheckFailed(heading + listed, trial.problems)
    return Report(game, list(trial.checks), plays, list(advice(game)), levels)


def _levels(game: Game[Any]) -> list[Any]:
    if not game.has_trait("level"):
        return []
    named = "level" in chosen(game) or drawn_over(game)
    return [level_of(game)] if named else list(level_values(game)) or [level_of(game)]
