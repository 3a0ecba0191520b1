"""What a seat can work out from its clues and the fruit in sight, and why. Nothing here reads a solution."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from puzzlekit.kit import a, count, listed

from .board import (
    CELLS,
    EMPTY,
    FRUITS,
    GEM,
    LINES,
    NEXT_LINE,
    Board,
    Move,
    heading,
    is_open,
    put,
    read,
    title,
    where,
)
from .clues import Clue, Clues, clues_of
from .grids import AMONG, BIT, EVERY, HAVING, Grids, Patterns, agreeing, fitting, followers, members, options
from .theme import Theme


@dataclass
class Sight:
    """A board as its player sees it."""

    cells: str
    clues: Mapping[str, Clue]

    @cached_property
    def grids(self) -> Grids:
        """The solutions that fit. Chances, hints, bots and set-up positions all count on this."""
        lines = tuple(self.clues[line].patterns & agreeing(read(self.cells, line)) for line in LINES)
        related = ((number, pairs) for number, line in enumerate(LINES) if (pairs := self.clues[line].pairs))
        return fitting(lines, tuple(related))

    @cached_property
    def forced(self) -> dict[str, str]:
        """The empty cells whose fruit is certain."""
        guesses = {cell: self.best_guess(cell) for cell in where(self.cells, EMPTY)}
        return {cell: fruit for cell, (chance, fruit) in guesses.items() if chance == 1}

    def best_guess(self, cell: str) -> tuple[float, str]:
        """A cell's likeliest fruit, after its chance."""
        tally = self.grids.tallies[cell]
        return max(tally) / self.grids.count, FRUITS[tally.index(max(tally))]

    def crackers_for(self, line: str, cells: list[str] | None = None) -> tuple[int, str]:
        """The fewest crackers on a line's empty cells that are sure to settle them, and where the first goes.

        With `cells`, only those of the line need be settled.
        """
        empty = tuple(place for place, held in enumerate(read(self.cells, line)) if held == EMPTY)
        wanted = empty if cells is None else tuple(map(LINES[line].index, cells))
        needed, place = _crackers(self.grids.lines[line], wanted, empty)
        return needed, LINES[line][place] if needed else ""

    def best_cracker(self, lines: list[str]) -> tuple[str, int, str]:
        """The line that takes the fewest crackers to settle, how many, and where the first goes."""
        line = min(lines, key=lambda line: (self.crackers_for(line)[0], read(self.cells, line).count(EMPTY)))
        return line, *self.crackers_for(line)


@lru_cache(maxsize=8192)
def _crackers(patterns: Patterns, wanted: tuple[int, ...], empty: tuple[int, ...]) -> tuple[int, int]:
    """Each cracker is chosen after seeing the last, and each shows the least helpful fruit."""
    fruits = options(patterns)
    if all(len(fruits[place]) == 1 for place in wanted):
        return 0, 0
    tries = []
    for place in empty:
        if len(fruits[place]) > 1:
            after = [_crackers(patterns & HAVING[place][fruit], wanted, empty)[0] for fruit in fruits[place]]
            tries.append((1 + max(after), place not in wanted, sum(after) / len(after), place))
    needed, _, _, place = min(tries)
    return needed, place


def sight_of(game: Clues, board: Board) -> Sight:
    """If a designer's rule has left fruit that no grid allows, the clues alone are believed."""
    clues = {line: clues_of(game)[clue] for line, clue in zip(LINES, board.clues, strict=True)}
    sight = Sight(board.cells, clues)
    return sight if sight.grids.count else Sight(put(board.cells, where(board.cells, FRUITS), GEM), clues)


# Hints. The plainest reason wins: one line alone, then lines that cross, then a supposition that fails.

_MOST_STEPS_TOLD = 4


class Step(NamedTuple):
    """A cell is among `fruits`: in sight or supposed if there is no `line`, or else by that line."""

    cell: str
    fruits: str
    line: str = ""
    #: What was known of the cells that the line's clue is about when this step was taken.
    known: tuple["Step", ...] = ()


def _left(line: str, clue: Patterns, known: Sequence[Step]) -> Patterns:
    for step in known:
        if line in step.cell:
            clue &= AMONG[LINES[line].index(step.cell)][step.fruits]
    return clue


def _cells_about(line: str, clue: Clue) -> tuple[str, ...]:
    return LINES[line] + LINES[NEXT_LINE[line]] if clue.pairs else LINES[line]


def _possible(line: str, clue: Clue | None, known: Sequence[Step]) -> dict[str, str]:
    """The fruits that a line, with its clue or with none, leaves to each cell that it is about."""
    left = _left(line, clue.patterns if clue else EVERY, known)
    if not clue or not clue.pairs:
        return dict(zip(LINES[line], options(left), strict=True))
    own, following, allowed = 0, 0, _left(NEXT_LINE[line], EVERY, known)
    for pattern in members(left):
        if partners := followers(clue.pairs)[pattern] & allowed:
            own, following = own | BIT[pattern], following | partners
    return dict(zip(_cells_about(line, clue), options(own) + options(following), strict=True))


def _steps(sight: Sight, supposed: Sequence[Step] = ()) -> Iterator[Step]:
    """Each thing that a line tells of a cell, in waves, so the shortest reasoning comes first."""
    known = {cell: Step(cell, held) for cell, held in zip(CELLS, sight.cells, strict=True) if held in FRUITS}
    known |= {step.cell: step for step in supposed}
    while True:
        before = dict(known)
        for line, clue in sight.clues.items():
            given = tuple(before[cell] for cell in _cells_about(line, clue) if cell in before)
            for cell, fruits in _possible(line, clue, given).items():
                so_far = known[cell].fruits if cell in known else FRUITS
                if (fewer := "".join(f for f in so_far if f in fruits)) != so_far:
                    own = (known[cell],) if cell in known else ()
                    known[cell] = Step(cell, fewer, line, (*(s for s in given if s.cell != cell), *own))
                    yield known[cell]
                    if not fewer:
                        return
        if known == before:
            return


class _Teller(NamedTuple):
    sight: Sight
    theme: Theme
    basket: int

    def needs(self, step: Step) -> tuple[bool, list[Step]]:
        """Whether a step needs its line's clue, and the fewest known cells that it rests on."""
        clue = self.sight.clues[step.line]

        def follows(clue: Clue | None, known: Sequence[Step]) -> bool:
            own = next((each.fruits for each in known if each.cell == step.cell), FRUITS)
            return set(_possible(step.line, clue, known).get(step.cell, own)) <= set(step.fruits)

        kept = list(step.known)
        for each in sorted(step.known, key=lambda known: not known.line):
            if follows(clue, fewer := [other for other in kept if other is not each]):
                kept = fewer
        return not follows(None, kept), kept

    def chain(self, step: Step) -> list[Step]:
        """The steps that this one rests on, each before it is used, and then itself."""
        found: dict[tuple[str, str], Step] = {}

        def add(each: Step) -> None:
            if each.line and each[:2] not in found:
                for earlier in self.needs(each)[1]:
                    add(earlier)
                found[each.cell, each.fruits] = each

        add(step)
        return list(found.values())

    def fact(self, step: Step) -> str:
        fruits = dict(zip(FRUITS, self.theme.fruits_in(self.basket), strict=True))
        if len(step.fruits) == 1:
            return f"{step.cell} is {fruits[step.fruits].one}"
        (ruled_out,) = set(FRUITS) - set(step.fruits)
        return f"{step.cell} is not {fruits[ruled_out].one}"

    def sentence(self, step: Step) -> str:
        by_clue, known = self.needs(step)
        says = self.theme.words_for(self.sight.clues[step.line], step.line, self.basket)
        reason = f"{heading(step.line)} {says if by_clue else f'has two of each {self.theme.fruit}'}"
        facts = f", and {listed([self.fact(each) for each in known])}" if known else ""
        return f"{reason}{facts}, so {self.fact(step)}."

    def story(self, chain: list[Step]) -> str:
        skipped, told = chain[:-_MOST_STEPS_TOLD], chain[-_MOST_STEPS_TOLD:]
        lines = listed([title(line) for line in dict.fromkeys(step.line for step in skipped)])
        return (f"Work through {lines} first. " if skipped else "") + " ".join(map(self.sentence, told))

    def direct(self) -> tuple[Step, str] | None:
        settled = (s for s in _steps(self.sight) if len(s.fruits) == 1 and s.cell in self.sight.forced)
        chains = [self.chain(step) for step in settled]
        chain = min(chains, key=lambda chain: (len(chain), len(self.needs(chain[-1])[1])), default=None)
        return (chain[-1], self.story(chain)) if chain else None

    def refuted(self, supposed: Step) -> list[Step]:
        """The steps from a supposition to a cell where nothing fits, or none if they do not get there."""
        steps = list(_steps(self.sight, [supposed]))
        return self.chain(steps[-1]) if steps and not steps[-1].fruits else []

    def refutation(self, supposed: Step, chain: list[Step]) -> str:
        *steps, wall = chain
        if not steps:
            others = FRUITS.replace(supposed.fruits, "")
            known = tuple(each for each in wall.known if each.cell != supposed.cell)
            return self.sentence(Step(supposed.cell, others, wall.line, known))
        facts = [f"{self.fact(step)} (by {title(step.line)})" for step in steps[:_MOST_STEPS_TOLD]]
        later = len(steps) - len(facts)
        end = (f"{count(later, 'step')} later " if later else "") + f"{title(wall.line)} cannot be made"
        return f"Suppose {self.fact(supposed)}: then {listed([*facts, end])}."

    def by_supposing(self) -> tuple[Step, str] | None:
        found = []
        for cell, right in self.sight.forced.items():
            wrong = [Step(cell, fruit) for fruit in FRUITS if fruit != right]
            chains = [(self.refuted(step), step) for step in wrong]
            if all(chain for chain, _ in chains):
                found.append((sum(len(chain) for chain, _ in chains), Step(cell, right), chains))
        if not found:
            return None
        _, step, chains = min(found)
        told = [
            self.refutation(supposed, chain) for chain, supposed in sorted(chains, key=lambda c: len(c[0]))
        ]
        return step, " ".join([*told, f"So {self.fact(step)}."])

    def by_counting(self) -> tuple[Step, str]:
        step = Step(*next(iter(self.sight.forced.items())))
        grids = self.sight.grids.count
        ways = "the only way" if grids == 1 else f"each of the {grids:,} ways"
        return step, f"This takes trial and error: in {ways} to meet every clue, {self.fact(step)}."


def advise(sight: Sight, theme: Theme, basket: int, seat: int, may_crack: bool) -> tuple[Move, str]:
    """A move on a board that has an empty cell, and the reason for it."""
    teller = _Teller(sight, theme, basket)
    if sight.forced:
        step, told = teller.direct() or teller.by_supposing() or teller.by_counting()
        return Move(seat, "place", step.cell, step.fruits), told
    (chance, fruit), cell = max((sight.best_guess(cell), cell) for cell in where(sight.cells, EMPTY))
    guess = f"The best guess is that {teller.fact(Step(cell, fruit))}: {min(chance, 0.99):.0%}."
    lines = [line for line in LINES if is_open(sight.cells, line)]
    if not may_crack or not lines:
        return Move(seat, "place", cell, fruit), f"No cell is certain. {guess}"
    line, needed, name = sight.best_cracker(lines)
    plan = f"{a(theme.cracker).capitalize()} on {name} settles {title(line)}."
    if needed > 1:
        plan = f"At most {count(needed, theme.cracker)} settle {title(line)}, starting on {name}."
    return Move(seat, "cracker", name), f"No cell is certain. {plan} {guess}"
