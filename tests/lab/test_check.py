import random
from typing import NamedTuple

import pytest
from traitlets import Any, Int

import puzzlekit as pk
from puzzlekit._core.contract.game import Hint
from tests.lab.toys import Climb, Doors, Nim, Table


def problems(game):
    with pytest.raises(AssertionError) as failure:
        pk.check(game)
    return failure.value.problems


def variant(base, **methods):
    return type("Variant", (base,), methods)()


@pytest.mark.parametrize("game", [Climb(), Nim(), Doors(), Doors(doors=2, tries=1)], ids=repr)
def test_sound_games_pass(game):
    report = pk.check(game)
    assert "passes all 20 checks" in repr(report)
    assert "<img" in report._repr_html_()


def refuse_threes(self, state, move):
    if move == "3":
        raise pk.IllegalMove("Too far.")
    return state + int(move)


def animated_ghost(self, state):
    scene = pk.Scene(1, 1)
    scene.animate("ghost", (0, {"x": 0}), (1, {"x": 1}))
    return scene


def painted(picture, click=None):
    def scene(self, state):
        scene = pk.Scene(1, 1, str(state))
        scene.square(0, 0, "here", click, picture)
        return scene

    return scene


BROKEN = [
    ("the game starts", "gave no answer", {"start": lambda self: None}),
    ("the game starts", "ZeroDivisionError", {"start": lambda self: 1 // 0}),
    ("moves and outcomes agree", "must be a string", {"moves": lambda self, state: [1, 2]}),
    ("moves and outcomes agree", "twice", {"moves": lambda self, state: ["1", "1"]}),
    ("moves and outcomes agree", "no move", {"moves": lambda self, state: []}),
    ("moves and outcomes agree", "order", {"moves": lambda self, state: random.sample("123456789", 9)}),
    ("moves and outcomes agree", "not 'win'", {"outcome": lambda self, state: "win"}),
    ("moves and outcomes agree", "count from 1", {"to_move": lambda self, state: (0,)}),
    ("every listed move applies", "refuses it: Too far", {"apply": refuse_threes}),
    ("every listed move applies", "`return` missing", {"apply": lambda self, state, move: None}),
    ("every listed move applies", "parse", {"parse": lambda self, state, typed: "1"}),
    ("refusals give reasons", "why_not", {"why_not": lambda self, state, move: None}),
    ("replays repeat", "pk.roll", {"step": lambda self, height, stride: height + random.random()}),
    ("facts give the position back", "plain JSON", {"facts": lambda self, state: {"state": (state,)}}),
    ("facts give the position back", "same state", {"position": lambda self, seed=None, **facts: 0}),
    ("scores and measures are numbers", "score", {"score": lambda self, state: float("nan")}),
    ("scores and measures are numbers", "'mood'", {"measures": lambda self, state: {"mood": "fine"}}),
    ("scores and measures are numbers", "evaluate", {"evaluate": lambda self, state, seat: None}),
    ("scenes draw", "must return a pk.Scene", {"scene": lambda self, state: "A hill"}),
    ("scenes draw", "asked again", {"scene": lambda self, state: pk.Scene(1, 1, str(random.random()))}),
    ("scenes draw", "not a colour", {"scene": painted(pk.art.circle(fill="sky blue"))}),
    ("scenes draw", "must mean a move", {"scene": painted((), 3)}),
    ("scenes draw", "'ghost'", {"scene": animated_ghost}),
    ("successors agree with apply", "different moves", {"successors": lambda self, state: []}),
    (
        "successors agree with apply",
        "disagree",
        {"successors": lambda self, state: [(move, state + 1) for move in self.moves(state)]},
    ),
    ("search keys merge only equals", "same moves win", {"search_key": lambda self, state: state // 2}),
    ("the estimate is never too high", "never be too high", {"estimate": lambda self, state: 10 - state}),
    ("bots and hints are legal", "'wild'", {"bots": lambda self: {"wild": lambda *_: "7"}}),
    ("bots and hints are legal", "hint", {"hint": lambda self, state, seat, rng: Hint("7", "Leap.")}),
    ("parameters survive a save", "not plain data", {"thing": Any(object(), help="No data.")}),
]


@pytest.mark.parametrize(("check", "words", "methods"), BROKEN, ids=[words for _, words, _ in BROKEN])
def test_each_check_can_fail(check, words, methods):
    assert words in problems(variant(Climb, **methods))[check]


class Jotter(pk.Game):
    def start(self):
        return []

    def moves(self, state):
        return [] if len(state) > 2 else ["jot"]

    def apply(self, state, move):
        return [*state, move]

    def outcome(self, state):
        return "won" if len(state) > 2 else None

    def scene(self, state):
        return pk.Scene(1, 1)


def test_a_state_that_does_not_hash_fails():
    assert "must hash" in problems(Jotter())["states hash and pickle"]


def test_a_state_that_is_only_equal_to_itself_fails():
    class Box:
        def __len__(self):
            return 3

    assert "pickled copy" in problems(variant(Jotter, start=lambda self: Box()))["states hash and pickle"]


def test_a_state_that_is_changed_in_place_fails():
    class Pad(list):
        def __hash__(self):
            return 0

    def apply(self, state, move):
        state.append(move)
        return state

    game = variant(Jotter, start=lambda self: Pad(), apply=apply)
    assert "changed the state" in problems(game)["every listed move applies"]


def test_a_problem_says_where_it_is_and_quotes_the_designers_line():
    class Brittle(Climb):
        def step(self, height, stride):
            return height + stride + 0 // (height < 2)

    told = problems(Brittle())["every listed move applies"]
    assert "0 // (height < 2)" in told
    assert "Seen after " in told
    assert "from start(0)" in told


def test_missing_help_and_bounds_are_only_advice():
    assert len(pk.check(variant(Climb, speed=Int(3))).advice) == 2


def half_hearted(self, state, seat, rng):
    drawn = Doors.redraw(self, state, seat, rng)
    return drawn._replace(prize=state.prize) if rng.random() < 0.6 else drawn


@pytest.mark.parametrize(
    ("leak", "redraw"),
    [
        ("prize", pk.Game.redraw),
        ("prize", half_hearted),
        (
            "seed",
            lambda self, state, seat, rng: Doors.redraw(self, state, seat, rng)._replace(seed=state.seed),
        ),
    ],
)
def test_a_redraw_that_leaks_fails(leak, redraw):
    assert f"leaks {leak!r}" in problems(variant(Doors, redraw=redraw))["redraw forgets what is hidden"]


@pytest.mark.parametrize(
    ("words", "methods"),
    [
        ("legal moves", {"redraw": lambda self, state, seat, rng: Table(state.prize, (), state.seed)}),
        ("scene's status", {"scene": lambda self, state: pk.Scene(1, 1, f"Psst: {state.prize}")}),
        ("does not repeat", {"redraw": lambda self, state, seat, rng: state._replace(seed=random.random())}),
    ],
)
def test_a_redraw_that_changes_what_is_seen_fails(words, methods):
    assert words in problems(variant(Doors, **methods))["redraw keeps what is seen"]


class Deal(NamedTuple):
    hand: tuple[int, ...]
    deck: tuple[int, ...]
    seed: int


class Cards(pk.Game):
    """No two seeds look alike, since the hand is in sight. The deck is not."""

    def start(self, seed):
        cards = [pk.roll(seed, range(1000), "card", n) for n in range(6)]
        return Deal(tuple(cards[:3]), tuple(cards[3:]), seed)

    def moves(self, state):
        return ["draw"] * bool(state.deck)

    def apply(self, state, move):
        return state._replace(hand=state.hand + state.deck[:1], deck=state.deck[1:])

    def outcome(self, state):
        return None if state.deck else "finished"

    def position(self, seed=None, **facts):
        return Deal(tuple(facts["hand"]), tuple(facts["deck"]), seed)

    def scene(self, state):
        return pk.Scene(1, 1, str(state.hand))


def test_a_leak_is_found_even_where_every_seed_looks_different():
    def redraw(self, state, seat, rng):
        return Deal(state.hand, tuple(rng.randrange(1000) for _ in state.deck), rng.getrandbits(48))

    assert "leaks 'deck'" in problems(Cards())["redraw forgets what is hidden"]
    assert pk.check(variant(Cards, redraw=redraw)).checks


class Fists(NamedTuple):
    picks: tuple[str, ...]
    seat: int


class Pennies(pk.Game):
    """Seat 1 picks in secret, and wins if seat 2 picks the other side."""

    players = 2

    def start(self):
        return Fists((), 1)

    def moves(self, state):
        return [] if self.outcome(state) else ["heads", "tails"]

    def apply(self, state, move):
        return Fists((*state.picks, move), 2)

    def outcome(self, state):
        return None if len(state.picks) < 2 else "won" if len(set(state.picks)) == 2 else "lost"

    def scene(self, state):
        return pk.Scene(1, 1, f"{len(state.picks)} picked")


def test_a_rivals_secret_move_must_be_redrawn():
    def redraw(self, state, seat, rng):
        return Fists((rng.choice(["heads", "tails"]),), 2) if len(state.picks) == 1 and seat == 2 else state

    assert "leaks 'picks'" in problems(Pennies())["redraw forgets what is hidden"]
    assert pk.check(variant(Pennies, redraw=redraw)).checks
