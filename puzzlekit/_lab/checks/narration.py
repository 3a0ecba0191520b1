"""Checks that what is told of a move is true of the position.

Only plain English claims are read, and one that something else in the game could explain is let pass.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from puzzlekit._core.contract.adapter import OUTCOMES
from puzzlekit._core.contract.events import Event
from puzzlekit._core.contract.game import Game

from .samples import Objection, Position

_HEDGED = re.compile(
    r"\b(if|unless|when|whenever|will|would|next|each|every|or|until|otherwise|but)\b|[?\"“]"
)
_AMOUNTS = re.compile(
    r"\byou (lose|lost|gain|gained) (\d+ \w+(?:(?:,| and|, and) \d+ \w+)*)"
    r"(?=$|\W$|[,:;]| (?:and|to|from|for|in|on)\b)"
)
_ENDING = re.compile(r"\byou(?: have|'ve)? (win|won|lose|lost)( the game)?[.!]*$")
#: A fact with such a name shows that "You win" may be said of one round.
_ROUNDS = re.compile(r"round|hand|level|trick|bout|wins|won|loss|lost|lives|score|point")
_ENOUGH_CASES = 3


class Told(NamedTuple):
    """A move: where it led, its events, and each numeric fact before and after it."""

    at: Position
    events: Sequence[Event]
    numbers: dict[str, tuple[float, float]]

    @property
    def sentences(self) -> list[str]:
        return [each for event in self.events for each in re.split(r"(?<=[.!?])\s+", str(event.text))]

    def change(self, name: str) -> float:
        before, after = self.numbers.get(name, (0, 0))
        return after - before

    def mentions(self, name: str) -> int:
        return " ".join(self.sentences).lower().count(name.removesuffix("s"))


def told_in(game: Game[Any], plays: Sequence[Sequence[Position]]) -> list[Told]:
    told = []
    for play in plays:
        numbers = [_numbers(game, at.state) for at in play]
        for (before, at), (old, new) in zip(pairwise(play), pairwise(numbers), strict=True):
            shared = {name: (old[name], new[name]) for name in old if name in new}
            told.append(Told(at, game.events(before.state, at.moves[-1]), shared))
    return told


def _numbers(game: Game[Any], state: Any) -> dict[str, float]:
    return {name.lower(): value for name, value in game.facts(state).items() if type(value) in (int, float)}


def agreeing(game: Game[Any], moves: Sequence[Told]) -> None:
    own = [told for told in moves if all(event.kind != "untold change" for event in told.events)]
    for told in own:
        _check_ending(game, told)
    # With several seats, there is no telling whose fact "you" means.
    claims = [(told, *claim) for told in own for claim in _claims(told)] if game.players == 1 else []
    for told, sentence, name, sign in claims:
        alike = [other for other, _, *about in claims if about == [name, sign]]
        if told.change(name) * sign <= 0 and not _is_explained(told, name, sign, alike, moves):
            before, after = told.numbers[name]
            raise Objection(
                f"An event says {sentence!r}, but {name} went from {before:g} to {after:g}.", told.at
            )


def _plain_sentences(told: Told) -> Iterator[str]:
    return (sentence for sentence in told.sentences if not _HEDGED.search(sentence.lower()))


def _check_ending(game: Game[Any], told: Told) -> None:
    outcomes = [game.outcome(told.at.state, seat) for seat in range(1, game.players + 1)]
    truth = f"the game is {outcomes[0]}" if outcomes[0] else "the game goes on"
    in_rounds = any(_ROUNDS.search(name) and told.change(name) for name in told.numbers)
    for event in told.events:
        said = event.data.get("outcome")
        if isinstance(said, str) and said in OUTCOMES and said not in outcomes and not in_rounds:
            raise Objection(f"A {event.kind!r} event has outcome={said!r}, but {truth}.", told.at)
    for sentence in _plain_sentences(told):
        if claim := _ENDING.search(sentence.lower()):
            said = "won" if claim[1] in ("win", "won") else "lost"
            if said not in outcomes and (claim[2] or not in_rounds):
                raise Objection(f"An event says {sentence!r}, but {truth}.", told.at)


def _claims(told: Told) -> Iterator[tuple[str, str, int]]:
    """Each sentence that says that a fact rises or falls, with the fact and the sign."""
    for sentence in _plain_sentences(told):
        for verb, amounts in _AMOUNTS.findall(sentence.lower()):
            for amount, word in re.findall(r"(\d+) (\w+)", amounts):
                spellings = word, f"{word}s", word.replace("life", "lives")
                if int(amount) and (name := next(filter(told.numbers.__contains__, spellings), None)):
                    yield sentence, name, 1 if verb.startswith("gain") else -1


def _is_explained(told: Told, name: str, sign: int, alike: Sequence[Told], moves: Sequence[Told]) -> bool:
    """By a second change in the same move, told or not, or by a floor or a ceiling."""
    before, values = told.numbers[name][0], {value for each in moves for value in each.numbers.get(name, ())}
    at_limit = before <= 0 if sign < 0 else before == max(values) and before > 0
    if told.mentions(name) > 1:
        return True
    if len(alike) >= _ENOUGH_CASES and not any(each.change(name) for each in alike) and not at_limit:
        return False
    drifts = any(
        each.change(name) * sign < 0 and not each.mentions(name) for each in moves if each is not told
    )
    return at_limit or drifts
