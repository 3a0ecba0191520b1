"""What a clue is, the kinds of clue, and how one is dealt. Tcarr names the mirror; the other eight are ours.

The rest of the game asks a clue whether it `holds` in a whole solution, which `patterns` it leaves to its own
line, and which `pairs` to that line and the next. Only `Sight.grids` turns clues into the solutions that fit.
"""

import inspect
import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise, product
from random import Random
from string import Formatter
from typing import Any, NamedTuple, TypeAlias, TypeVar

from puzzlekit.kit import Art, FrozenDict, Game, Stream, mix, refuse_answer, remembered, rule, table

from .board import LINES, NEXT_LINE, SIZE, State, read
from .grids import BIT, EVERY, Pairs, Patterns

Line: TypeAlias = tuple[int, ...]
Test = TypeVar("Test", bound=Callable[..., Any])

#: What a line gets when no kind with any weight is true of it.
BLANK = "blank"
#: What a kind may take after the line: different fruits, and a number.
_RANGES = {"f": range(1, 4), "g": range(1, 4), "h": range(1, 4), "n": range(SIZE + 1)}


class Kind(NamedTuple):
    arguments: tuple[str, ...]
    english: str
    pirate: str
    picture: str | Callable[..., Art]
    weight: float
    #: Whether it is about the next line too.
    relates: bool = False
    #: Whether it replaces an earlier kind of the same name.
    redefined: bool = False


@dataclass(frozen=True, eq=False)
class Clue:
    """A kind with its arguments."""

    name: str
    kind: Kind
    values: Mapping[str, int]
    patterns: Patterns
    #: Empty unless the clue relates its line to the next.
    pairs: Pairs = frozenset()

    def holds(self, solution: str, line: str) -> bool:
        if self.pairs:
            return line in NEXT_LINE and (read(solution, line), read(solution, NEXT_LINE[line])) in self.pairs
        return bool(self.patterns & BIT[read(solution, line)])


def clue(
    english: str, pirate: str = "", picture: str | Callable[..., Art] = "?", weight: float = 10
) -> Callable[[Test], Test]:
    """Make a method a kind of clue, named after it. The method says whether the clue is true of a line.

    It takes `line`, six fruits from 1 to 3, then any of `f`, `g`, `h` (different fruits) and `n` (0 to 6).
    The words follow "Row B", and may hold {f} (cherry), {a_f} (a cherry), {fs} (cherries), {n}, {n_cells}
    and {fruit}. `picture` is a strip of signs such as "f . . f", or a function that gets the fruits' pictures
    and `n`, and returns art two squares wide.

    To relate two lines, take `next_line` straight after `line`. It is the row below or the column to the
    right, so row F and column 6 never get the clue. The words may then hold {next_line} (row C), and the
    sign `next_line` is an arrow that points at it.

    The signs are `f`, `g` and `h`; `a`, `b` and `c` for any fruit; `.` for a cell and `n` for that many
    cells; `x` for not, `>` for an arrow, `:` for equals and `|` for a mirror. Other words are written as they
    are. A trait named after the clue, such as `bookends_weight`, puts its weight in the Rules tab.

    If you override a kind such as `mirror`, mark it again to give it new words. Otherwise the board shows the
    kind's name and your docstring.
    """
    if not isinstance(english, str):
        raise TypeError('A clue needs its words: write @clue("starts with {a_f}") above the method.')

    def mark(test: Test) -> Test:
        arguments = tuple(inspect.signature(test).parameters)[2:]
        relates = arguments[:1] == ("next_line",)
        arguments = arguments[1:] if relates else arguments
        if test.__name__ == BLANK or not set(arguments) <= _RANGES.keys():
            raise TypeError(
                f"The clue {test.__name__!r} must take (self, line) or (self, line, next_line), "
                f"then any of f, g, h and n, and may not be named {BLANK!r}."
            )
        known = {"fruit"}.union(*({a, "n_cells"} if a == "n" else {a, f"a_{a}", f"{a}s"} for a in arguments))
        known |= {"next_line"} if relates else set()
        for _, field, _, _ in Formatter().parse(f"{english} {pirate}"):
            if field is not None and field not in known:
                raise TypeError(
                    f"The words of the clue {test.__name__!r} use {{{field}}}. "
                    f"They can use: {', '.join(sorted(known))}."
                )
        test.__doc__ = test.__doc__ or f"Whether the line {english}."
        test.clue_kind = Kind(arguments, english, pirate or f"{english}, arr", picture, weight, relates)  # type: ignore[attr-defined]
        return rule(test, new=True)

    return mark


class Clues(Game[State]):
    """The part of the rules that says what a clue means, and which is dealt."""

    clue = staticmethod(clue)

    @clue(
        "is a mirror, the same from both ends",
        "be a lookin' glass, the same from bow or stern",
        "a b c | c b a",
    )
    def mirror(self, line: Line) -> bool:
        """Whether the line reads the same from both ends."""
        return line == line[::-1]

    @clue("repeats its first half", "sings the same shanty twice over", "a b c : a b c")
    def repeat(self, line: Line) -> bool:
        """Whether the line's second half equals its first."""
        return line[:3] == line[3:]

    @clue("has every {fruit} beside its twin", "berths every {fruit} with its matey", "a a b b c c")
    def pairs(self, line: Line) -> bool:
        """Whether every fruit is beside its twin."""
        return line[::2] == line[1::2]

    @clue("has no {fruit} beside its twin", "maroons every {fruit} away from its matey", "a x a")
    def lonely(self, line: Line) -> bool:
        """Whether no fruit is beside its twin."""
        return all(a != b for a, b in pairwise(line))

    @clue("has {n_cells} between its {fs}", "keeps {n_cells} o' open water 'twixt its {fs}", "f n f")
    def apart(self, line: Line, f: int, n: int) -> bool:
        """Whether exactly n cells lie between the line's two f."""
        first = line.index(f)
        return line.index(f, first + 1) - first - 1 == n

    @clue("has both {fs} before both {gs}", "sends both {fs} down the plank afore any {g}", "f f > g g")
    def before(self, line: Line, f: int, g: int) -> bool:
        """Whether both f come before both g."""
        return f not in line[line.index(g) :]

    @clue("has {a_f} directly followed by {a_g}", "has {a_f} with {a_g} hard astern", "f g")
    def next(self, line: Line, f: int, g: int) -> bool:
        """Whether some f is directly followed by a g."""
        return (f, g) in pairwise(line)

    @clue("has no {f} beside {a_g}", "lets no {f} drop anchor alongside {a_g}", "f x g")
    def never(self, line: Line, f: int, g: int) -> bool:
        """Whether no f is beside a g."""
        return {f, g} not in map(set, pairwise(line))

    @clue("has {a_g} squeezed between its {fs}", "has {a_g} boarded by {fs}, port an' starboard", "f g f")
    def between(self, line: Line, f: int, g: int) -> bool:
        """Whether f, g, f stand in a row."""
        return (f, g, f) in zip(line, line[1:], line[2:], strict=False)

    @rule
    def weight(self, kind: str) -> float:
        """How readily a kind of clue is dealt: the parameter named after it, or else its own weight."""
        return float(getattr(self, f"{kind}_weight", _kinds(self)[kind].weight))

    @rule
    def deal_clue(self, line: str, true_clues: Mapping[str, Sequence[str]], rng: Random) -> str:
        """The clue for a line ("B" or "3"): a kind by weight, then one of that kind's true clues evenly."""
        weights = _weights(self)
        kinds = [kind for kind in true_clues if weights[kind]]
        if not kinds:
            return BLANK
        (kind,) = rng.choices(kinds, [weights[kind] for kind in kinds])
        return rng.choice(true_clues[kind])


@table
def _kinds(game: Clues) -> dict[str, Kind]:
    """An override that is not marked again is explained by its name and docstring."""
    kinds: dict[str, Kind] = {}
    for base in reversed(type(game).__mro__):
        for name, member in vars(base).items():
            if hasattr(member, "clue_kind"):
                kinds[name] = member.clue_kind._replace(redefined=name in kinds)
            elif name in kinds:
                kinds[name] = _reworded(kinds[name], name, member.__doc__ or "")
    return kinds


def _reworded(kind: Kind, name: str, docstring: str) -> Kind:
    words = f"fits the clue {name!r}"
    if kind.relates:
        words += " with {next_line}"
    if kind.arguments:
        words += f" ({', '.join(f'{each} is {{{each}}}' for each in kind.arguments)})"
    if docstring.strip():
        words += ": " + " ".join(docstring.split()).rstrip(".").replace("{", "{{").replace("}", "}}")
    picture = " ".join([name, *kind.arguments, *(["next_line"] if kind.relates else [])])
    return kind._replace(english=words, pirate=words, picture=picture, redefined=True)


@table
def _weights(game: Clues) -> dict[str, float]:
    weights = {kind: game.weight(kind) for kind in _kinds(game)}
    for kind, weight in weights.items():
        if not isinstance(weight, int | float) or not 0 <= weight < math.inf:
            refuse_answer(game.weight, f"0 or more for {kind!r}", weight)
    return weights


def _argument_lists(kind: Kind) -> Iterator[dict[str, int]]:
    for values in product(*(_RANGES[name] for name in kind.arguments)):
        named = dict(zip(kind.arguments, values, strict=True))
        fruits = [value for name, value in named.items() if name != "n"]
        if len(set(fruits)) == len(fruits):
            yield named


@table
def clues_of(game: Clues) -> dict[str, Clue]:
    """Every clue that is true of some line, by its spelling, such as "apart 2 1"."""
    found = {BLANK: Clue(BLANK, Kind((), "has no clue", "keeps its secrets", "", 0), {}, EVERY)}
    lines = {pattern: tuple(map(int, pattern)) for pattern in BIT}
    for name, kind in _kinds(game).items():
        test = getattr(game, name)
        for values in _argument_lists(kind):
            pairs: Pairs = frozenset()
            if kind.relates:
                both = product(lines, repeat=2)
                pairs = frozenset((a, b) for a, b in both if test(lines[a], lines[b], *values.values()))
                true_of = {pattern for pattern, _ in pairs}
            else:
                true_of = {pattern for pattern, line in lines.items() if test(line, *values.values())}
            if true_of:
                spelling = " ".join(map(str, [name, *values.values()]))
                found[spelling] = Clue(name, kind, values, sum(BIT[each] for each in true_of), pairs)
    return found


@remembered
def _true_clues(game: Clues, pattern: str) -> Mapping[str, tuple[str, ...]]:
    """The spellings of the clues that are true of a pattern alone, by kind."""
    found: dict[str, tuple[str, ...]] = {}
    for spelling, each in clues_of(game).items():
        if each.patterns & BIT[pattern] and spelling != BLANK and not each.pairs:
            found[each.name] = (*found.get(each.name, ()), spelling)
    return FrozenDict(found)


@table
def _relating_clues(game: Clues) -> dict[str, Clue]:
    return {spelling: each for spelling, each in clues_of(game).items() if each.pairs}


def deal_clues(game: Clues, solution: str, seed: int, seat: int, deal: int) -> tuple[str, ...]:
    """A true clue for each line."""
    dealt, clues = [], clues_of(game)
    for line in LINES:
        true_clues = _true_clues(game, read(solution, line))
        for spelling, each in _relating_clues(game).items():
            if each.holds(solution, line):
                true_clues = {**true_clues, each.name: (*true_clues.get(each.name, ()), spelling)}
        spelling = game.deal_clue(line, true_clues, Stream(seed, "clue", seat, deal, line))
        if not (isinstance(spelling, str) and spelling in clues and clues[spelling].holds(solution, line)):
            refuse_answer(game.deal_clue, "one of the true clues", spelling)
        dealt.append(spelling)
    return tuple(dealt)


def basket_for(clues: Sequence[str], seat: int) -> int:
    """Drawn from the first clues, not the seed, so that the pictures tell nothing that is not in sight."""
    return mix(seat, *clues) >> 44
