"""What a level's map says of the attempts: when each became hopeless, and which wins were not intended."""

from collections import Counter
from collections.abc import Callable, Generator, Iterator, Sequence
from functools import cached_property
from itertools import islice
from typing import Any, TypeAlias

from puzzlekit._core.contract.game import Game
from puzzlekit._core.contract.secrets import hides
from puzzlekit._core.errors import ParameterError
from puzzlekit._core.playing.play import replay
from puzzlekit._core.text import count, listed
from puzzlekit._lab.explore import wins
from puzzlekit._lab.explore.explore import SLACK, Exploration, explore
from puzzlekit._lab.explore.marks import no_return
from puzzlekit._lab.grading.level import HIDDEN, RIVALS, stored_wins
from puzzlekit._lab.results import figures
from puzzlekit._lab.solver.graph import Finding
from puzzlekit._lab.solver.requirement import Requirement
from puzzlekit._lab.solver.solve import has_rivals, search, spelt
from puzzlekit._lab.steps import Work, finish
from puzzlekit._levels.grid_game import current_level

from .answer import Answer, sentences
from .attempt import Attempt, Line, naming

MAX_STATES = 20_000
#: The solver's time at each level, for all that the map cannot settle.
SOLVER_SECONDS = 10.0
_MOST_WINS = 2_000
_MOST_BOARDS = 6


class Ground:
    """One opening of one level, with its map, which is made once and only if it is needed."""

    def __init__(self, game: Game[Any], start: Any, limit: int) -> None:
        self.game, self.start, self._limit = game, start, limit
        #: Why no map is made, in words that follow "it".
        self.unmapped = RIVALS if has_rivals(game) else HIDDEN if hides(game, start) else ""
        self._found: dict[Any, Finding] = {}
        self._seconds = SOLVER_SECONDS

    @cached_property
    def map(self) -> Exploration:
        return explore(self.game, self.start, max_states=self._limit)

    @cached_property
    def _traps(self) -> set[Any]:
        return set(self.map.traps)

    def judge(self, state: Any) -> Generator[None, None, Finding]:
        if ended := self.game.outcome(state):
            return Finding("solved" if ended == "won" else "unsolvable")
        if state in self._traps or self.map.complete:
            return Finding("unsolvable" if state in self._traps else "solved")
        if state not in self._found:
            work = Work(search(self.game, state, 1, self._limit, False), Finding())
            self._found[state] = yield from work.until(self._seconds)
            self._seconds -= work.seconds
        return self._found[state]


#: Gives the same `Ground` for the same game, opening and limit, so that no map is made twice.
Grounds: TypeAlias = Callable[[Game[Any], Any, int], Ground]


def hopeless(attempts: Sequence[Attempt], grounds: Grounds, limit: int) -> Answer:
    rows: list[dict[str, Any]] = []
    fatal = Counter[tuple[Ground, Any, str, Any]]()
    for attempt in attempts:
        if attempt.outcome == "won":
            continue
        ground, moves = grounds(attempt.game, attempt.start, limit), attempt.moves
        row = naming(attempt) | {"outcome": attempt.outcome or "unfinished", "moves": len(moves)}
        rows.append(row)
        if ground.unmapped:
            row |= {"note": f"Not judged: the level {ground.unmapped}.", "settled": False}
            continue
        states, _ = replay(ground.game, ground.start, moves)
        index, proved = finish(no_return(ground.game, states, ground.judge))
        row["settled"] = proved
        if index is not None:
            row |= {"hopeless_at": index + 1, "move": moves[index], "played_on": len(moves) - index - 1}
            row["note"] = "" if proved else "It may have been sooner: the level is too big to map."
            fatal[ground, states[index], moves[index], attempt.level] += proved
        elif not proved:
            row["note"] = "Not known: the level is too big to map."
        elif finish(ground.judge(ground.start)).status == "unsolvable":
            row["note"] = "The level cannot be won."
        else:
            row["note"] = "It could still be won."
    late = [row["played_on"] for row in rows if row.get("played_on")]
    unsure = sum(not row["settled"] for row in rows)
    told = sentences(
        f"Of {count(len(rows), 'attempt')} that did not win, {sum('move' in row for row in rows):,} "
        "passed a move after which no win was left.",
        f"In {len(late):,} of those, play went on, for up to {count(max(late), 'move')}." if late else "",
        f"For {unsure:,} the answer is not certain, and the note says why." if unsure else "",
    )
    boards = [
        figures.board(
            ground.game.scene(state), f"Level {level}: {move} here threw away {count(times, 'attempt')}", 206
        )
        for (ground, state, move, level), times in fatal.most_common(_MOST_BOARDS)
        if times
    ]
    columns = ["level", "player", "attempt", "outcome", "moves", "hopeless_at", "move", "played_on", "note"]
    return Answer(told, columns, rows, boards)


def unintended(attempts: Sequence[Attempt], grounds: Grounds, limit: int) -> Answer:
    won: dict[Ground, list[Attempt]] = {}
    for attempt in attempts:
        if attempt.outcome == "won" and attempt.setup is None:
            won.setdefault(grounds(attempt.game, attempt.start, limit), []).append(attempt)
    rows: list[dict[str, Any]] = []
    gaps: dict[str, dict[str, None]] = {}
    first: list[Attempt] = []
    for ground, own in won.items():
        intent = _Intent(ground, list(dict.fromkeys(tuple(attempt.moves) for attempt in own)))
        for gap in intent.gaps:
            gaps.setdefault(gap, {})[str(own[0].level)] = None
        for attempt in own:
            if why := intent.reasons[tuple(attempt.moves)]:
                first = first or [attempt]
                line = spelt(attempt.moves, None)
                rows.append(
                    naming(attempt)
                    | {"by": attempt.by, "moves": len(attempt.moves), "why": why, "line": line}
                )
    told = sentences(
        f"Of {count(sum(map(len, won.values())), 'win')}, {len(rows):,} left the intended way.",
        *(f"Level{'s' if len(levels) > 1 else ''} {listed(levels)}: {gap}" for gap, levels in gaps.items()),
        "The boards show the first in the table." if first else "",
    )
    boards = [board for each in first for board in figures.film(each.game, each.start, each.moves, each.seat)]
    return Answer(told, ["level", "player", "attempt", "by", "moves", "why", "line"], rows, boards)


class _Intent:
    """`reasons` says of each win how it departs from its level, and `gaps` what could not be compared."""

    def __init__(self, ground: Ground, lines: list[Line]) -> None:
        self._ground, game = ground, ground.game
        self.gaps: list[str] = []
        self._stored = [tuple(moves) for moves in stored_wins(game, ground.start)]
        level = current_level(game)
        try:
            self._needs = Requirement.of(level.using, level.without) or Requirement()
        except ParameterError as error:
            self._needs = Requirement()
            self.gaps.append(str(error))
        intended = self._stored
        if not intended:
            intended = [] if ground.unmapped else [tuple(idea.moves) for idea in ground.map.ideas(0)[:1]]
            instead = "the first of its shortest wins stands in" if intended else "ideas were not compared"
            self.gaps.append(f"no winning solution is stored, so {instead}.")
        self._strangers = self._other_ideas(intended, lines) if intended else set()
        self.reasons = {line: " ".join(self._departures(line)) for line in lines}

    def _departures(self, line: Line) -> Iterator[str]:
        game = self._ground.game
        steps = list(zip(replay(game, self._ground.start, line)[0], line, strict=False))
        if self._stored and len(line) < (intended := min(map(len, self._stored))):
            yield f"It is shorter than the level's own {count(intended, 'move')}."
        for condition in self._needs.using:
            if not any(condition.is_in(game, *step) for step in steps):
                yield f"It does without {condition.name!r}, which every win is meant to need."
        for condition in self._needs.without:
            if any(condition.is_in(game, *step) for step in steps):
                yield f"It uses {condition.name!r}, which the level is meant to do without."
        if line in self._strangers:
            part = "" if self._ground.map.complete else ", as far as a part of the map shows"
            which = "the level's own solution" if self._stored else "the first of the shortest wins"
            yield f"It follows another idea than {which}{part}."

    def _other_ideas(self, intended: list[Line], lines: list[Line]) -> set[Line]:
        """The map's own wins are the links that join two variations of one idea."""
        ground, numbers = self._ground, dict[Any, int]()

        def straightened(moves: Sequence[str]) -> wins.Line:
            """Without any stretch that comes back to where it began."""
            states = replay(ground.game, ground.start, moves)[0]
            path = [numbers.setdefault(state, len(numbers)) for state in states]
            last = {number: place for place, number in enumerate(path)}
            kept = [last[path[0]]]
            while kept[-1] < len(moves):
                kept.append(last[path[kept[-1] + 1]])
            return wins.Line(tuple(moves[n] for n in kept[:-1]), tuple(path[n] for n in kept))

        stored = list(map(straightened, intended))
        theirs = {line: straightened(line) for line in lines if line not in intended}
        if not theirs:
            return set()
        if ground.unmapped:
            self.gaps.append(f"ideas were not compared, since it {ground.unmapped}.")
            return set()
        shortest = ground.map.shortest or 0
        longest = max(shortest + SLACK, *(len(each.moves) for each in stored))
        links = list(islice(ground.map.solutions(longest - shortest), _MOST_WINS + 1)) if shortest else []
        if not 0 < len(links) <= _MOST_WINS:
            self.gaps.append("ideas were not compared, since it is too big or has too many wins.")
            return set()
        short = [line for line in theirs if len(theirs[line].moves) <= longest]
        if len(short) < len(theirs):
            self.gaps.append("a roundabout win was too long to be matched with an idea.")
        groups = wins.by_idea([*stored, *(theirs[line] for line in short), *map(straightened, links)])
        own = set().union(*(group for group in groups if min(group) < len(stored)))
        return {line for place, line in enumerate(short, len(stored)) if place not in own}
