"""One contract for every class: an override that only calls super() changes nothing, and no name collides."""

import functools
import inspect
import subprocess
import sys
import textwrap
from random import Random
from typing import Generic

import pytest
from traitlets import HasTraits, Int

import puzzlekit as pk
from puzzlekit._core.contract.marks import hook_writers, mark_of, marked_in
from tests.small_games import DropThree, LampLighter
from tests.widgets.page import Page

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
HOOKS = list(marked_in(pk.Game, "hook"))
PLAY = ["start", "moves", "apply", "outcome", "scene", "events", "score", "transition"]


def overridable(cls):
    return [
        name
        for name in dir(cls)
        if inspect.isfunction(member := inspect.getattr_static(cls, name))
        and not (name.startswith("_") or hasattr(HasTraits, name) or mark_of(member, "derived"))
        and (name != "transition" or len(hook_writers(cls, name)) > 1)
    ]


def passing_through(game, names):
    def override(name):
        def method(self, *given, **named):
            return getattr(super(cls, self), name)(*given, **named)

        method.__name__ = name
        return pk.hook(method) if name in HOOKS else method

    base = type(game)
    cls = type(base.__name__, (base,), {"title": base.title, **{name: override(name) for name in names}})
    return cls(**pk.kit.chosen(game))


def record(game):
    """Playtests, narration, scenes and what the hooks say."""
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
    assert_unchanged(name, overridable(type(GAMES[name])))


@pytest.mark.parametrize(
    ("name", "method"),
    [
        pytest.param(name, method, marks=() if method in PLAY else pytest.mark.release)
        for name, game in GAMES.items()
        for method in overridable(type(game))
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
    assert f"There is a win in {shortest}" in told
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
        def estimate(self, state):
            return 0

    assert [pk.solve(cls()).shortest for cls in (Walk, Leap, Leaning, Own)] == [4, 2, 2, 2]
    assert ["overrides stride" in repr(pk.solve(cls())) for cls in (Walk, Leap, Leaning, Own)] == [0, 1, 1, 0]


def test_inherited_words_give_way_to_the_facts_but_the_scene_keeps_its_data():
    class Told(Walk):
        def events(self, state, move):
            return [pk.Event("step", "You go one step.", to=state + 1)]

    class Stuck(Told):
        def apply(self, state, move):
            return state + 3

    (event,) = Stuck().events(0, "go")
    assert (event.kind, event.to, event.text) == ("step", 1, "You play go. State: 0 → 3.")


def test_inherited_words_that_follow_apply_are_kept():
    class Told(Walk):
        def events(self, state, move):
            return [pk.Event("step", f"You reach {self.apply(state, move)}.")]

    class Far(Told):
        def apply(self, state, move):
            return state + 3

    assert [event.text for event in Far().events(0, "go")] == ["You reach 3."]


def test_a_transition_is_told_once_and_gives_way_to_apply():
    class Once(pk.Game):
        start, moves, outcome, far = Walk.start, Walk.moves, Walk.outcome, 2

        def transition(self, state, move, events=None):
            if events is not None:
                events.append(pk.Event("step", "One step."))
            return state + 1

    class Twice(Once):
        def apply(self, state, move):
            return super().apply(state, move) + (move == "go")

    assert (Once().apply(0, "go"), Once().events(0, "go")[0].text) == (1, "One step.")
    assert [event.text for event in Twice().events(0, "wait")] == ["One step."]
    assert [event.text for event in Twice().events(0, "go")] == [
        "You play go.",
        "State: 0 → 2.",
        "Score: 0 → 1.",
        "The game is won.",
    ]
    with pytest.raises(pk.IllegalMove):
        Once().events(0, "fly")


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("kind", [list, tuple])
def test_events_can_be_extended_with_a_list_or_a_tuple(name, kind):
    game, more = GAMES[name], kind([pk.Event("cheer", "Hurrah.")])
    events = game.events(game.start(1), game.moves(game.start(1))[0])
    assert (events + more)[-1] == (more + events)[0] == more[0]
    assert events == kind(events)


def test_a_misspelt_outcome_is_blamed_on_its_own_line():
    class Typo(Walk):
        def outcome(self, state):
            if state >= self.far:
                return "win"
            return None

    with pytest.raises(ValueError, match=r"not 'win'\. Did you mean 'won'") as raised:
        pk.solve(Typo())
    assert str(raised.traceback[-1].statement).strip() == 'return "win"'


@pytest.mark.parametrize("name", GAMES)
def test_no_name_with_one_underscore_is_taken(name):
    game = GAMES[name].replace()
    record(game)
    taken = {each for each in dir(game) if each.isidentifier() and each[0] == "_" and "__" not in each}
    assert taken - set(dir(HasTraits())) == {
        "_repr_png_",
        "_repr_svg_",
        *{"_is_protocol"}.intersection(dir(Generic)),
    }


@pytest.mark.parametrize("member", [lambda self, *given: 1 / 0, "text", Int(3, min=1, max=5, help="Mine.")])
@pytest.mark.parametrize("name", GAMES)
def test_a_subclass_may_use_the_name_of_a_hook_for_something_else(name, member, tmp_path):
    game = GAMES[name]
    own = {each: Int(3) if isinstance(member, Int) else member for each in HOOKS}
    helpers = dict.fromkeys(["turns", "_turns", "_name", "_explicit", "_tagged"], lambda self: 1 / 0)
    mine = type("Mine", (type(game),), own | helpers)(**pk.kit.chosen(game))
    bench = pk.play(mine, seed=1)
    page = Page(bench)
    bench.move(pk.playtest(game, games=1, seed=1, max_moves=1, state=bench.state).history(0))
    pk.load(pk.save(bench, tmp_path / "mine.json"), game=type(mine)).close()
    bench.close()
    assert page.panes["timeline"]["at"] == 1
    assert bench.state == game.apply(game.start(1), bench.history[0])


def test_a_hook_hides_no_helper_of_a_mixin():
    class Helpers:
        def summary(self):
            return "mine"

    class Mixed(pk.Knightfish, Helpers):
        pass

    assert Mixed().summary() == "mine"


def test_a_mark_on_what_is_no_hook_is_refused():
    with pytest.raises(TypeError, match="Did you mean 'summary'"):
        type("Slip", (Walk,), {"sumary": pk.hook(lambda self, state, seat: [])})
    with pytest.raises(TypeError, match="Override apply"):
        type("Slip", (Walk,), {"transition": pk.hook(lambda self, state, move, events=None: state)})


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
