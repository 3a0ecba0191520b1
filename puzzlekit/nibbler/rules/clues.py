"""The kinds of clue, and how one is dealt. Tcarr names the mirror; the other eight are ours."""

import math
from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise
from random import Random
from typing import Any

from puzzlekit.kit import ParameterError, Stream, blame, brief, rule, table
from puzzlekit.nibbler.grids.clues import BLANK, Clue, Kind, Line, argument_lists, clue
from puzzlekit.nibbler.grids.lines import BIT, EVERY, LINES, Patterns, read
from puzzlekit.nibbler.parameters import Parameters

_LINES = [(tuple(map(int, pattern)), bit) for pattern, bit in BIT.items()]


class Clues(Parameters):
    """The part of the rules that says what a clue means, and which is dealt."""

    clue = staticmethod(clue)

    @clue("is a mirror", "be a lookin' glass, the same from bow or stern", "a b c | c b a")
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
    """An override that is not marked again keeps its kind's words only if it keeps its meaning."""
    written: dict[str, list[Any]] = {}
    for base in reversed(type(game).__mro__):
        for name, member in vars(base).items():
            if hasattr(member, "clue_kind"):
                written.setdefault(name, []).append(member)
    kinds = {}
    for name, marked in written.items():
        kind, test = marked[-1].clue_kind, getattr(game, name)
        meaning = _meaning(game, test, kind)
        first, last = (_meaning(game, each.__get__(game), each.clue_kind) for each in (marked[0], marked[-1]))
        kinds[name] = (kind if meaning == last else _reworded(kind, name, test.__doc__))._replace(
            redefined=meaning != first
        )
    return kinds


def _meaning(game: Clues, test: Callable[..., bool], kind: Kind) -> list[Patterns]:
    """The patterns of which a kind is true, for each list of its arguments."""
    known = _meanings(game)
    if test not in known:
        lists = argument_lists(kind.arguments)
        known[test] = [sum(bit for line, bit in _LINES if test(line, *each.values())) for each in lists]
    return known[test]


@table
def _meanings(game: Clues) -> dict[object, list[Patterns]]:
    return {}


def _reworded(kind: Kind, name: str, docstring: str | None) -> Kind:
    told = " ".join((docstring or "").split()).rstrip(".").replace("{", "{{").replace("}", "}}")
    given = ", ".join(f"{each} is {{{each}}}" for each in kind.arguments)
    words = f"fits the clue {name!r}" + f" ({given})" * bool(given) + f": {told}" * bool(told)
    return kind._replace(english=words, pirate=words, picture=" ".join([name, *kind.arguments]))


@table
def _weights(game: Clues) -> dict[str, float]:
    weights = {kind: game.weight(kind) for kind in _kinds(game)}
    for kind, weight in weights.items():
        if not isinstance(weight, int | float) or not 0 <= weight < math.inf:
            blame(
                game.weight, ParameterError(f"The weight of {kind!r} must be 0 or more, not {brief(weight)}.")
            )
    return weights


@table
def clues_of(game: Clues) -> dict[str, Clue]:
    """Every clue that is true of some line, by its spelling."""
    blank = Kind((), "has no clue", "keeps its secrets", "", 0)
    found = {BLANK: Clue(BLANK, blank, {}, EVERY)}
    for name, kind in _kinds(game).items():
        meaning = _meaning(game, getattr(game, name), kind)
        for values, patterns in zip(argument_lists(kind.arguments), meaning, strict=True):
            if patterns:
                found[" ".join(map(str, [name, *values.values()]))] = Clue(name, kind, values, patterns)
    return found


@table
def _true_clues(game: Clues) -> dict[str, dict[str, tuple[str, ...]]]:
    found: dict[str, dict[str, tuple[str, ...]]] = {pattern: {} for pattern in BIT}
    for spelling, each in clues_of(game).items():
        for pattern, bit in BIT.items() if spelling != BLANK else ():
            if each.patterns & bit:
                found[pattern][each.name] = (*found[pattern].get(each.name, ()), spelling)
    return found


def deal_clues(game: Clues, solution: str, seed: int, seat: int, deal: int) -> tuple[str, ...]:
    dealt, clues, true_clues = [], clues_of(game), _true_clues(game)
    for line in LINES:
        pattern = read(solution, line)
        spelling = game.deal_clue(line, true_clues[pattern], Stream(seed, "clue", seat, deal, line))
        known = isinstance(spelling, str) and clues.get(spelling)
        if not known or not known.patterns & BIT[pattern]:
            told = f"deal_clue gave {brief(spelling)}, which is not one of the true clues."
            blame(game.deal_clue, ValueError(told))
        dealt.append(spelling)
    return tuple(dealt)
