"""Games that once got a false proof, or a count that misled."""

import itertools
import math
import os
import random
import subprocess
import sys
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
import pytest

import puzzlekit as pk
from puzzlekit._lab.solver import memory


class Line(pk.Game):
    def start(self):
        return 0

    def moves(self, state):
        return ["on"]

    def apply(self, state, move):
        return min(state + 1, 30)

    def outcome(self, state):
        return "won" if state == 99 else None

    def scene(self, state):
        return pk.Scene(1, 1, str(state))


def variant(base, **members):
    return type("Variant", (base,), members)()


@dataclass(unsafe_hash=True)
class Loose:
    at: int


@dataclass(frozen=True)
class Blind:
    at: int
    keys: int = field(default=0, compare=False)


def in_place(self, state, move):
    state.at += 1
    return state


OWN_DICE = random.Random(1)
FAULTY = {
    "uses random": variant(
        Line, apply=lambda self, s, m: 99 if s == 30 and random.random() < 1e-9 else min(s + 1, 30)
    ),
    "random": variant(Line, apply=lambda self, s, m: 99 if np.random.random() < 1e-9 else s),
    "two answers": variant(Line, apply=lambda self, s, m: OWN_DICE.randrange(50)),
    "changed the state": variant(Line, start=lambda self: Loose(0), apply=in_place),
    "'keys' of Blind has compare=False": variant(
        Line, start=lambda self: Blind(0), apply=lambda self, s, m: Blind(0, s.keys + 1)
    ),
}


@pytest.mark.parametrize("cause", FAULTY)
def test_rules_that_no_proof_can_rest_on_are_refused_by_their_cause(cause):
    for ask in (pk.solve, pk.explore, lambda game: pk.solve(game, without="off", shortest=False)):
        with pytest.raises(ValueError, match=cause):
            ask(FAULTY[cause])
    with pytest.raises(pk.CheckFailed, match=f"{cause}|another state"):
        pk.check(FAULTY[cause])


def test_a_rule_that_seeds_random_repeats_and_is_solved():
    def apply(self, state, move):
        random.seed(state)
        return min(state + random.randint(1, 2), 99)

    assert pk.solve(variant(Line, apply=apply)).status == "solved"


class Drawable(Line):
    """Left is a long way to a draw, and right a long way to a loss."""

    def moves(self, state):
        return ["left"] if state < 0 else ["right"] if state else ["left", "right"]

    def apply(self, state, move):
        return state + (1 if move == "right" else -1)

    def outcome(self, state):
        return {-20: "drawn", 20: "lost"}.get(state)

    def estimate(self, state):
        return math.inf


def test_an_estimate_of_inf_does_not_turn_a_draw_into_a_loss():
    assert pk.solve(Drawable()).value in ("drawn", None)
    for most in (4, 1000):
        found = pk.explore(Drawable(), max_states=most)
        assert found.value in ("drawn", None)
        assert found.marks() == {"left": "drawing", "right": "fatal"}


class Cased(Line):
    def moves(self, state):
        return ["r"] if state < 2 else ["r", "R"]

    def apply(self, state, move):
        return 99 if move == "R" or state == 5 else state + 1


def test_letter_case_counts_only_where_it_tells_moves_apart():
    assert pk.solve(Cased(), without="R").moves == ["r"] * 6
    assert pk.solve(Cased(), using="r", without="R").shortest == 6
    assert pk.solve(Cased(), without="r").status == "unsolvable"
    assert pk.solve(pk.GiantsChase(), without="nw").shortest == 10


class Pennies(pk.Game):
    players = 2

    def start(self):
        return ("", "")

    def to_move(self, state):
        return tuple(seat for seat in (1, 2) if not state[seat - 1])

    def moves(self, state, seat=None):
        return [f"{each} {side}" for each in self.to_move(state) if seat in (None, each) for side in "HT"]

    def apply(self, state, move):
        return (move[2], state[1]) if move[0] == "1" else (state[0], move[2])

    def outcome(self, state):
        return None if not all(state) else "won" if state[0] == state[1] else "lost"


def test_matching_pennies_is_no_draw():
    for seat in (1, 2):
        found = pk.solve(Pennies(), seat=seat)
        assert found.value is None
        assert repr(found).startswith("No pure strategy decides it")


def test_moving_at_once_is_a_draw_if_each_side_can_make_sure_of_one():
    def outcome(self, state):
        return None if not all(state) else {"HT": "won", "TH": "lost"}.get("".join(state), "drawn")

    assert pk.solve(variant(Pennies, outcome=outcome)).value == "drawn"


class Shading(Line):
    """Shade a, b and c, or else all of b to e."""

    def start(self):
        return ""

    def moves(self, state):
        return [cell for cell in "abcde" if cell not in state]

    def apply(self, state, move):
        return "".join(sorted(state + move))

    def outcome(self, state):
        return "won" if state in ("abc", "bcde") else "lost" if len(state) == 5 else None


def test_endings_are_counted_whatever_the_order_and_the_length():
    assert pk.solve(Shading(), count=True).count == 6
    assert "Apart from the order of the moves, that is 1." in repr(pk.solve(Shading(), count=True))
    found = pk.solve(Shading(), count="endings")
    assert (found.count, found.shortest) == (2, 3)
    assert pk.solve(Shading(), count="endings", without="a").count == 1
    assert pk.solve(Line(), count="endings").count == 0
    assert "order" not in repr(pk.solve(pk.GiantsChase(), without="NW", count=True))
    with pytest.raises(pk.ParameterError, match="endings"):
        pk.solve(Shading(), count="ending")


def test_different_ways_to_one_ending_are_not_one_solution_reordered():
    class Forks(Line):
        def moves(self, state):
            return {0: ["left", "right"], 1: ["home"]}[state]

        def apply(self, state, move):
            return 99 if state else 1

    assert repr(pk.solve(Forks(), count=True)).endswith("There are 2 that short.")


class Haunt(NamedTuple):
    ghosts: frozenset


GHOSTS = [(2, 0), (2, 2), (4, 2)]
HAUNTED = set(GHOSTS)


class Ghosts(Line):
    def start(self):
        return Haunt(frozenset(GHOSTS))

    def apply(self, state, move):
        return Haunt(state.ghosts - {self.first(state)})

    def first(self, state):
        return min(state.ghosts)

    def outcome(self, state):
        return None if state.ghosts else "won"


@pytest.mark.parametrize(
    "first",
    [
        lambda self, state: next(iter(state.ghosts)),
        lambda self, state: max(state.ghosts - {(0, 0)}, key=lambda ghost: ghost[1]),
        lambda self, state: set(sorted(state.ghosts)).pop(),  # noqa: C414
        lambda self, state: next(ghost for ghost in HAUNTED if ghost in state.ghosts),
        lambda self, state: next(iter({(x, y) for x, y in state.ghosts})),
        lambda self, state: {*state.ghosts}.pop(),
    ],
)
def test_check_catches_a_rule_that_depends_on_the_order_of_a_set(first):
    with pytest.raises(pk.CheckFailed, match="order of a set"):
        pk.check(variant(Ghosts, first=first), games=1)
    assert "frozenset" not in globals()
    assert type(HAUNTED) is set


def test_check_passes_sets_that_are_put_in_order():
    assert pk.check(Ghosts(), games=1)
    assert pk.check(
        variant(Ghosts, first=lambda self, state: next(iter(pk.kit.Squares(state.ghosts)))), games=1
    )


class Walker(NamedTuple):
    player: tuple


class Halls(pk.GridGame):
    level_legend = pk.Legend({".": "floor", "@": "player", "x": "goal", "i": "ice"}, one="player")
    level_pack = "One\n@.x\n\nTwo\n@ix"

    def start(self):
        return Walker(self.level_grid.one("player"))

    def moves(self, state):
        return ["E"]

    def apply(self, state, move):
        return Walker((state.player[0] + 1, 0))

    def outcome(self, state):
        return "won" if state.player in self.level_grid["goal"] else None


def test_check_covers_the_pack_unless_a_level_is_named():
    class Icy(Halls):
        def apply(self, state, move):
            assert state.player not in self.level_grid["ice"]
            return super().apply(state, move)

    assert "on all 2 levels" in repr(pk.check(Halls()))
    assert "on level 1 alone" in repr(pk.check(Icy(level=1)))
    with pytest.raises(pk.CheckFailed, match="on level 2 after E"):
        pk.check(Icy())


HUNGRY = """
import re, puzzlekit as pk
class Hungry(pk.Game):
    def start(self): return (1, b"")
    def moves(self, state): return ["0", "1"]
    def apply(self, state, move): return (2 * state[0] + int(move), move.encode() * 50_000)
    def outcome(self, state): return None
print(pk.solve(Hungry(), max_states=20_000))
status = pk.solve(pk.GiantsChase()).status
# getrusage would give the peak of the process that started this one, if that is higher.
print(status, int(re.search("VmHWM:(.*)kB", open("/proc/self/status").read())[1]) * 1024)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="Memory limits come with Linux containers.")
def test_a_search_stops_short_of_the_memory_limit():
    limit = 300 * 2**20
    run = subprocess.run(
        [sys.executable, "-c", HUNGRY],
        env=os.environ | {"MEM_LIMIT": str(limit)},
        capture_output=True,
        text=True,
        check=True,
    )
    assert run.stdout.startswith("Unknown")
    assert "memory limit of 300 MB" in run.stdout
    status, peak = run.stdout.split()[-2:]
    assert status == "solved"
    assert int(peak) < limit


@pytest.mark.skipif(sys.platform != "linux", reason="Memory limits come with Linux containers.")
def test_what_the_containers_other_processes_use_counts_too(tmp_path, monkeypatch):
    (tmp_path / "max").write_text(f"{2**28}\n")
    (tmp_path / "stat").write_text(f"file 0\nanon {2**28 - 1}\n")
    monkeypatch.setattr(memory, "_CONTAINERS", [(tmp_path / "max", tmp_path / "stat", "anon")])
    # A process that has run other tests has freed memory to use again, and so may not grow.
    monkeypatch.setattr(memory, "_resident", itertools.count(0, 2**23).__next__)
    # One position in each layer, so that no layer fills a slice of time by itself.
    endless = variant(Line, apply=lambda self, s, m: s + 1, outcome=lambda self, s: None)
    for ask in (pk.solve, pk.explore):
        assert "memory limit of 256 MB" in repr(ask(endless, max_states=50_000))


DICE = random.Random(1)


def test_a_generator_of_the_designers_own_is_refused_though_it_seldom_matters():
    class Lottery(pk.Game):
        def start(self):
            return 0

        def moves(self, state):
            return [] if state else ["play"]

        def apply(self, state, move):
            return 2 if DICE.random() < 1e-6 else 1

        def outcome(self, state):
            return "won" if state == 2 else None

    with pytest.raises(ValueError, match="uses random"):
        pk.solve(Lottery())
