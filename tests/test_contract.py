"""One contract for every class: an override that only calls super() changes nothing, and no name collides."""

import functools
import inspect
import subprocess
import sys
import textwrap
from random import Random

import pytest
from traitlets import HasTraits, Int

import puzzlekit as pk
from tests.small_games import DropThree, LampLighter

#: Each is small enough to prove, or hides too much to be.
GAMES = {
    "giants": pk.GiantsChase(room=". . . G\n. + . .\n. . . .\n@ . . ."),
    "knightfish": pk.Knightfish(),
    "nibbler": pk.Nibbler(players=2),
    "crew": pk.NibblerCrew(players=2),
    "ink": pk.InkBombs(level=1),
    "lamps": LampLighter(size=3, shuffles=2),
    "rivals": DropThree(width=3),
}
PLAY = ["start", "moves", "apply", "outcome", "scene", "score"]


def overridable(cls):
    return [
        name
        for name in dir(cls)
        if inspect.isfunction(member := inspect.getattr_static(cls, name))
        and not (name.startswith("_") or hasattr(HasTraits, name) or hasattr(member, "__final__"))
    ]


def passing_through(game, names):
    def override(name):
        def method(self, *given, **named):
            return getattr(super(cls, self), name)(*given, **named)

        # An override is explained by its own docstring and marks, so this one is given its base's.
        original = inspect.getattr_static(base, name)
        method.__name__, method.__doc__ = name, original.__doc__
        if hasattr(original, "clue_kind"):
            method.clue_kind = original.clue_kind
        return method

    base = type(game)
    cls = type(base.__name__, (base,), {"title": base.title, **{name: override(name) for name in names}})
    return cls(**pk.kit.chosen(game))


def record(game):
    """Playtests, narration, scenes and digests."""
    seen = [
        pk.playtest(game, bot, games=games, jobs=1, max_moves=moves).games.to_dict("list")
        for bot, games, moves in (("random", 3, 30), ("greedy", 1, 3), ("search:5", 1, 2), ("expert", 1, 2))
    ]
    state, rng, seats = game.start(1), Random(1), range(1, game.players + 1)
    for _ in range(8):
        if not (moves := game.moves(state)):
            break
        move = rng.choice(moves)
        events, state = game.events(state, move), game.apply(state, move)
        seen += [list(events), game.facts(state), game.digest(state)]
        seen += [(game.scene(state, seat, {}, events), game.moves(state, seat)) for seat in seats]
    return seen


def proof(game):
    return pk.solve(game, seed=1, max_states=20 if game.players > 1 and game.cooperative else 1500)


@functools.cache
def original(name):
    return record(GAMES[name]), proof(GAMES[name])


def assert_unchanged(name, methods):
    same, (seen, proved) = passing_through(GAMES[name], methods), original(name)
    assert record(same) == seen
    found = proof(same)
    if (found.status, found.shortest) != (proved.status, proved.shortest):
        assert found.status == "unknown"
        assert "keep_shortcuts = " in repr(found)


@pytest.mark.parametrize("name", GAMES)
def test_passing_every_method_through_changes_nothing(name):
    # To write `redraw` at all is to say that the game has secrets, which changes what rivals are told.
    left_alone = ["redraw"] if name == "rivals" else []
    assert_unchanged(name, [each for each in overridable(type(GAMES[name])) if each not in left_alone])


@pytest.mark.parametrize(
    ("name", "method"),
    [
        pytest.param(name, method, marks=() if method in PLAY else pytest.mark.release)
        for name, game in GAMES.items()
        for method in overridable(type(game))
        if (name, method) != ("rivals", "redraw")
    ],
)
def test_passing_one_method_through_changes_nothing(name, method):
    assert_unchanged(name, [method])


@pytest.mark.parametrize("name", GAMES)
def test_an_override_may_leave_out_the_seat(name):
    class Seatless(type(GAMES[name])):
        def moves(self, state):
            return super().moves(state)

        def outcome(self, state):
            return super().outcome(state)

        def score(self, state):
            return super().score(state)

    assert record(Seatless(**pk.kit.chosen(GAMES[name])))[:4] == original(name)[0][:4]


@pytest.mark.release
@pytest.mark.parametrize("method", ["outcome", "moves", "apply"])
def test_a_bots_judgement_stays_as_it_was(method):
    base = pk.GiantsChase()
    result = pk.compare(base, passing_through(base, [method]), bot="greedy", games=100, jobs=1)
    assert result.b.win_rate > 0.2
    assert "no difference" in repr(result)


def test_a_proof_that_goes_without_a_shortcut_says_how_to_keep_it():
    class Same(pk.InkBombs):
        def moves(self, state):
            return super().moves(state)

    told, shortest = repr(pk.solve(Same(level=3), max_states=1000)), pk.solve(pk.InkBombs(level=3)).shortest
    assert "Same overrides moves" in told
    assert f"It can be won in at most {shortest} moves" in told
    line = {}
    exec(told[told.index("keep_shortcuts = ") :], line)
    kept = pk.solve(
        type("Kept", (Same,), {"keep_shortcuts": line["keep_shortcuts"]})(level=3), max_states=1000
    )
    assert kept.shortest == shortest
    assert "shortcut" not in repr(kept)


class Walk(pk.Game):
    far = Int(4, min=1, max=9, help="Where the goal is.")

    @pk.rule
    def stride(self):
        return 1

    def start(self):
        return 0

    def moves(self, state):
        return ["wait", "go"]

    def apply(self, state, move):
        return state + self.stride() * (move == "go")

    def outcome(self, state):
        return "won" if state >= self.far else None

    def scene(self, state):
        return pk.Scene(1, 1, f"At {state}")

    @pk.shortcut("stride")
    def estimate(self, state):
        return float("inf") if state % self.far > 1 and self.stride() > 1 else self.far - state


def test_a_shortcut_is_dropped_for_the_rules_that_it_names_even_behind_super():
    class Leap(Walk):
        def stride(self):
            return 2

    class Leaning(Leap):
        def estimate(self, state):
            return super().estimate(state)

    class Own(Leap):
        @pk.shortcut()
        def estimate(self, state):
            return 0

    assert [pk.solve(cls()).shortest for cls in (Walk, Leap, Leaning, Own)] == [4, 2, 2, 2]
    assert ["overrides stride" in repr(pk.solve(cls())) for cls in (Walk, Leap, Leaning, Own)] == [0, 1, 1, 0]


def test_a_misspelt_outcome_is_blamed_on_its_own_method():
    class Typo(Walk):
        def outcome(self, state):
            if state >= self.far:
                return "win"
            return None

    with pytest.raises(ValueError, match=r"not 'win'\. Did you mean 'won'") as raised:
        pk.solve(Typo())
    assert str(raised.traceback[-1].statement).strip().split("\n")[0] == "def outcome(self, state):"


def test_an_optional_method_is_an_ordinary_override():
    class Summed(Walk):
        def digest(self, state):
            return f"at {state}"

        def summary(self, state, seat):
            return [3]

    with pytest.raises(pk.CheckFailed, match=r"summary\(\) must give"):
        pk.check(Summed())


@pytest.mark.parametrize(
    ("name", "member", "message"),
    [
        ("update", lambda self, state: state, "would hide the game's own update"),
        ("update", lambda self, **changes: None, "would hide the game's own update"),
        ("params", {"a": 1}, "would hide the game's own params"),
        ("observe", lambda self, state: state, "would hide the game's own observe"),
        ("tell", Int(3), "would hide the game's own tell"),
        ("events", lambda self, state, move: [], "Call self.tell"),
        ("summary", lambda self, state: [], r"Write: def summary\(self, state, seat\):"),
        ("summary", "A walk.", "choose another name"),
        ("editor", Int(3), "choose another name"),
        ("sumary", lambda self, state, seat: [], "Did you mean the rule 'summary'"),
    ],
)
def test_a_name_that_collides_is_refused_when_the_class_is_defined(name, member, message):
    with pytest.raises(TypeError, match=message):
        type("Mine", (Walk,), {name: member})
    if not isinstance(member, Int):
        with pytest.raises(TypeError, match=message):
            type("Mixed", (type("Helpers", (), {name: member}), Walk), {})


@pytest.mark.release
def test_a_designers_game_passes_mypy(tmp_path):
    pytest.importorskip("mypy")
    (tmp_path / "mine.py").write_text(
        textwrap.dedent("""
            from collections.abc import Sequence
            from typing import NamedTuple

            import puzzlekit as pk
            from puzzlekit.giants_chase import Giant, Square

            class Pile(NamedTuple):
                left: int

            class Pebbles(pk.Game[Pile]):
                def start(self) -> Pile:
                    return Pile(3)

                def moves(self, state: Pile) -> list[str]:
                    return ["1"]

                def apply(self, state: Pile, move: str) -> Pile:
                    return Pile(state.left - 1)

                def outcome(self, state: Pile) -> str | None:
                    return None if state.left else "won"

                def scene(self, state: Pile) -> pk.Scene:
                    return pk.Scene(state.left, 1)

                def summary(self, state: Pile, seat: int) -> Sequence[str]:
                    return [spot.label for spot in self.scene(state).spots.values()]

            class Guards(pk.GiantsChase):
                def preference(self, giant: Giant, square: Square, player: Square) -> float:
                    return self.distance_to_exit(square)

            found: pk.Solution = pk.solve(Guards())
            played: pk.Playtest = pk.playtest(Pebbles())
            wrong: str = Pebbles().start().left
        """)
    )
    command = [sys.executable, "-m", "mypy", "--strict", "--follow-imports=silent", str(tmp_path / "mine.py")]
    errors = [
        line
        for line in subprocess.run(command, capture_output=True, text=True).stdout.splitlines()
        if "error:" in line
    ]
    assert len(errors) == 1, errors
    assert 'expression has type "int", variable has type "str"' in errors[0]
