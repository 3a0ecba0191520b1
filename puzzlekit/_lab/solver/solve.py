"""`solve`: whether a position can be won, and the shortest way."""

from collections.abc import Sequence
from contextlib import suppress
from functools import reduce
from typing import Any, Literal, TypeAlias

from puzzlekit._core import text
from puzzlekit._core.chance import settle_seed
from puzzlekit._core.contract.game import Game
from puzzlekit._core.contract.secrets import hides, unkept_secret
from puzzlekit._core.contract.shortcuts import for_proofs
from puzzlekit._core.errors import ParameterError, brief
from puzzlekit._core.frozen import fields, with_fields
from puzzlekit._core.playing.play import check_state
from puzzlekit._core.whole import check_whole
from puzzlekit._lab.results import figures
from puzzlekit._lab.steps import amended, finish
from puzzlekit._world.game import WorldGame

from .any_win import any_win
from .endings import every_ending
from .graph import Finding, Search
from .guidance.beside import beside, has_hunted
from .requirement import EventForbidden, Requirement, Restricted, Wanted, restricted
from .rivals import forced_win
from .searches import after_a_guess, breadth_first, counted, guided
from .waiting import time_limit, wait_for

MAX_STATES = 1_000_000
Count: TypeAlias = bool | Literal["endings"]


class Solution(figures.Illustrated):
    """What `solve` found.

    `status` is "solved", "unsolvable" (proved) or "unknown" (a limit was hit). `value` is the result with
    best play: "won", "drawn", "lost", or None if that is not known. `moves` is a win, or empty, and
    `shortest` the length of a shortest win, or None. `count` is how many there are, if that was asked, or
    how many won positions. `at_most` is the length of the best win known, proved shortest or not.
    `states` is how many unfinished positions were kept. `game`, `state`, `seed` and `seat` record the
    question.

    Against rivals, `moves` is a game in which `seat` hurries and the others hold out, and `count` is the
    number of such games. A draw, or play that goes round for ever, is no win. Where seats may move at once,
    the win must hold whoever moves first. With no forced win, `value` is "lost" if the others can force a
    loss, and otherwise "drawn". It is None for a game that can finish on points alone, for one that turns on
    guessing a move made at the same time, and under `using` or `without`.

    With no rivals, a game that cannot be won is "drawn" if the search met a draw, and otherwise "lost". It is
    None if the game's `estimate` spared the search some positions, since a draw may lie beyond them.
    """

    def __init__(
        self,
        game: Game[Any],
        state: Any,
        seed: int | None,
        seat: int,
        found: Finding,
        needs: Requirement | None = None,
        shortest: bool = True,
        count: Count = False,
    ) -> None:
        self.game, self.state, self.seed, self.seat = game, state, seed, seat
        self.status, self.value = found.status, found.value
        self.moves = list(found.moves)
        self.shortest = len(found.moves) if found.status == "solved" and shortest else None
        self.at_most = len(found.moves) if found.status == "solved" else found.at_most
        self._by_endings = count == "endings"
        self.count = found.endings if self._by_endings else found.wins
        self.states = found.states
        self._found, self._needs = found, needs

    def __repr__(self) -> str:
        told = [
            self._answer(),
            *self._found.unmet.values(),
            self._found.note,
            *about_the_deal(self.game, self.state, self.seed, self.seat),
        ]
        return " ".join(filter(None, told))

    def _answer(self) -> str:
        positions, rivals = text.count(self.states, "position"), has_rivals(self.game)
        how = f" {self._needs}" if self._needs else ""
        win = f"forced win{how}" if rivals else f"win{how}"
        if self.status == "unknown":
            least = self._found.at_least
            floor = f" No {win} is shorter than {least} moves." if least > 1 else ""
            most = self._found.at_most
            ceiling = f" It can be won in at most {most} moves." if most else ""
            return f"Unknown: the search stopped after {positions}.{floor}{ceiling}"
        if self.status == "unsolvable":
            if ended := self.game.outcome(self.state, self.seat):
                return f"Unsolvable: the game is over ({ended})."
            if rivals:
                return f"{self._no_forced_win(how)} The proof took {positions}."
            draw = " A draw can be reached." if self.value == "drawn" else ""
            return f"Unsolvable: no line of play wins{how}.{draw} The proof took {positions}."
        if not self.moves:
            return "Solved: the game is already won."
        length, line = text.count(len(self.moves), "move"), spelt(self.moves)
        if rivals:
            lines = f" Best play by all gives {text.count(self.count, 'such line')}." if self.count else ""
            return f"Solved: seat {self.seat} can force a win{how} in {length}: {line}.{lines}"
        if self.shortest is None:
            return (
                f"Solved: here is a {win} in {length}, checked by replay: {line}. There may be faster ones."
            )
        others = "It is the only one." if self.count == 1 else f"There are {self.count or 0:,} that short."
        if self._by_endings:
            others = f"Wins of any length end in {text.count(self.count or 0, 'position')}."
        elif self._found.reordered:
            others += f" Apart from the order of the moves, that is {self._found.endings:,}."
        return f"Solved: the shortest {win} takes {length}: {line}." + (f" {others}" if self.count else "")

    def _no_forced_win(self, how: str) -> str:
        cannot = f"seat {self.seat} cannot force a win{how}."
        if self._found.guesswork:
            return f"No pure strategy decides it: {cannot} It turns on guessing a move made at the same time."
        if self.value == "drawn":
            return f"It is a draw with best play: {cannot} Nor can it be made to lose."
        if self.value != "lost":
            return f"Unsolvable: {cannot}"
        loss, other = self._found.loss, 3 - self.seat
        within, end = text.count(len(loss), "move"), reduce(self.game.apply, loss, self.state)
        if self.game.players == 2 and self.game.outcome(end, other) == "won":
            return f"With best play, seat {other} wins in {within}: {spelt(loss)}. So {cannot}"
        return f"Seat {self.seat} loses in {within} if all the others play against it. So {cannot}"

    def _page(self) -> figures.Page:
        line = self.moves or self._found.loss
        return figures.Page(repr(self), figures.film(self.game, self.state, line, self.seat))


def solve(
    game: Game[Any],
    state: Any = None,
    seed: int | None = None,
    seat: int = 1,
    max_states: int = MAX_STATES,
    count: Count = False,
    *,
    using: Wanted = None,
    without: Wanted = None,
    shortest: bool = True,
    seconds: float | None = None,
) -> Solution:
    """A shortest win from `state`, or from the start with `seed`. Against rivals, one that `seat` can force.

    The solver sees everything, hidden or not. It keeps at most `max_states` positions, and past that, after
    `seconds`, near the memory limit, or if interrupted, answers "unknown". With `count=True` it also counts
    the shortest wins, and with `count="endings"` the different won positions, however long the way to them.

    `using` is what the win must do, and `without` what it must not: an event's kind, a move's first word, a
    function `f(state, move)`, or a list of these. With `shortest=False`, any win will do, which is faster.

    The search is breadth-first, or A* if the game has an `estimate`. If a win shows the estimate to be too
    high, it starts again without it. With `shortest=False`, it takes turns with the game's expert and with a
    beam search, and the win is replayed and shortened. That is no quicker against rivals, where a win must
    still be forced. A `WorldGame` is also searched by what the kit learns of it, which finds `at_most`.

    A word of `using` or `without` stands both for the moves that it begins and for the events of that kind.
    If the search never meets it, the answer says so. Only a ban on moves by name can use `search_key`.
    Against rivals, they bind only the moves of `seat`.
    """
    game = snapshot(game)
    check_whole("seat", seat, 1, game.players)
    max_states, seconds = state_limit(max_states), time_limit(seconds)
    if count not in (True, False, None, "endings"):
        raise ParameterError(f'count is True, False or "endings", not {brief(count)}.')
    if count == "endings" and has_rivals(game):
        raise ParameterError('count="endings" is for a game with no rivals. Use count=True.')
    if count and not shortest:
        raise ParameterError("count=True counts the shortest wins, so it cannot go with shortest=False.")
    state, seed = starting_point(game, state, seed)
    needs = Requirement.of(using, without)
    steps = search(game, state, seat, max_states, count, needs, shortest)
    advice = f"Set seconds= to wait less{', or shortest=False to take any win' if shortest else ''}."
    found = wait_for(steps, "Solving", max_states, seconds, advice)
    return Solution(game, state, seed, seat, found, needs, shortest, count)


def search(
    game: Game[Any],
    state: Any,
    seat: int = 1,
    max_states: int = MAX_STATES,
    count: Count = False,
    needs: Requirement | None = None,
    shortest: bool = True,
) -> Search:
    """The search itself, on this very game and its warm tables. It yields what it knows as it goes."""

    def attempt(merges: bool, count: bool) -> Search:
        return _search(game, state, seat, max_states, count, needs, shortest, merges)

    if count == "endings":
        found = yield from search(game, state, seat, max_states, False, needs)
        if not found.moves:
            return found._replace(endings={"solved": 1, "unsolvable": 0}.get(found.status))
        counting = every_ending(*restricted(game, state, seat, needs), seat, max_states)
        return (yield from counted(found, counting, max_states))._replace(unmet=found.unmet)
    only_words = needs and not any(condition.test for condition in needs.without)
    if only_words and for_proofs(game).search_key and not has_rivals(game):
        with suppress(EventForbidden):
            found = yield from attempt(True, False)
            if count and found.status == "solved":
                # A position that was merged away may tell what the one that stood for it does not.
                return (yield from counted(found, attempt(False, True), max_states))
            return found._replace(wins=0) if count and found.status == "unsolvable" else found
    return (yield from attempt(False, bool(count)))


def _search(
    game: Game[Any],
    state: Any,
    seat: int,
    limit: int,
    count: bool,
    needs: Requirement | None,
    shortest: bool,
    merges: bool,
) -> Search:
    tools, rivals = for_proofs(game), has_rivals(game)
    game, state = restricted(game, state, seat, needs, merges)
    if ended := game.outcome(state, seat):
        won, value = ended == "won", None if ended == "finished" else ended
        return Finding("solved" if won else "unsolvable", wins=int(won) if count else None, value=value)
    method = forced_win if rivals else guided if tools.estimate else breadth_first
    steps = method(game, state, seat, limit, count)
    if "estimate" in tools.dropped and not rivals and not needs:
        steps = after_a_guess(game, state, seat, limit, count, steps)
    if not shortest and not rivals:
        steps = any_win(game, state, seat, limit, steps)
    if isinstance(game, WorldGame) and not rivals:
        steps = beside(game, state, seat, limit, steps, shortest)

    def completed(found: Finding) -> Finding:
        if found.status == "solved" or found.known_win:
            found = found._replace(value="won")
        elif needs and rivals:
            # A seat that may not make some moves can be left with none, which the rules give no result.
            found = found._replace(value=None, loss=())
        return found._replace(note=f"{found.note} {tools.note}".strip()) if tools.note else found

    found = yield from amended(steps, completed)
    return found._replace(unmet=game.unmet()) if isinstance(game, Restricted) else found


def guessed_win(game: Game[Any], state: Any, limit: int, given_up: Finding) -> tuple[str, ...]:
    """Some win, or nothing, where the search for the shortest has just given up. That is not done again."""

    def proof() -> Search:
        yield given_up
        return given_up

    steps = any_win(game, state, 1, limit, proof())
    if isinstance(game, WorldGame) and not has_hunted(given_up):
        steps = beside(game, state, 1, limit, steps, shortest=False)
    return finish(steps).moves


def starting_point(game: Game[Any], state: Any, seed: int | None) -> tuple[Any, int | None]:
    """The position that was asked about, and its seed if that is known."""
    if state is None:
        seed = settle_seed(seed)
        return game.start(seed), seed
    check_state(game, state)
    return state, getattr(state, "seed", seed)


def about_the_deal(game: Game[Any], state: Any, seed: int | None, seat: int) -> list[str]:
    """What to add to an answer that holds only for one seed, or that a player could not have found."""
    if game.outcome(state):
        return []
    peeks, told = hides(game, state, seat) or unkept_secret(game), []
    if seed is not None and (peeks or _is_dealt(game, seed)):
        told.append(f"This is for the deal of seed {seed}.")
    if peeks:
        told.append("The solver saw everything, also what is hidden from the player and the luck to come.")
    return told


def _is_dealt(game: Game[Any], seed: int) -> bool:
    """Whether other seeds open differently. A seed that is only carried along does not count."""
    openings = (game.start(each) for each in (seed, *range(8)))
    first, *others = (
        with_fields(each, seed=0) if "seed" in (fields(each) or ()) else each for each in openings
    )
    return any(other != first for other in others)


def has_rivals(game: Game[Any]) -> bool:
    return game.players > 1 and not game.cooperative


def snapshot(game: object) -> Game[Any]:
    """An independent copy of a game, or a message that says what was passed instead."""
    if isinstance(game, type) and issubclass(game, Game):
        return game()
    if not isinstance(game, Game):
        hint = " Pass its game: bench.game." if isinstance(getattr(game, "game", None), Game) else ""
        raise TypeError(f"Expected a game, such as pk.GiantsChase(), not {brief(game)}.{hint}")
    return game.replace()


def state_limit(max_states: float) -> int:
    """A limit this large is often written as 1e5."""
    limit = int(max_states) if isinstance(max_states, float) and max_states.is_integer() else max_states
    return check_whole("max_states", limit, 1)


def spelt(moves: Sequence[str], most: int | None = 40) -> str:
    """Moves in a line of text, cut short after `most`."""
    separator = ", " if any(" " in move for move in moves) else " "
    return separator.join(moves[:most]) + (" …" if most and len(moves) > most else "")
