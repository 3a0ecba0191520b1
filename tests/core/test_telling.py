"""One `apply` says what happened, to whoever listens."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import cloudpickle
import pytest
from traitlets import Int

import puzzlekit as pk


class Ladder(pk.Game):
    stride = Int(1, min=1, max=3, help="Rungs a step.")

    def start(self):
        return 0

    def moves(self, state):
        return ["up", "rest"]

    def apply(self, state, move):
        return self.climb(state) if move == "up" else state

    @pk.rule
    def climb(self, rung):
        """You climb `stride` rung.

        That is all.
        """
        self.tell(
            "step", lambda: f"You reach {rung + self.stride}.", why="you chose to", to=rung + self.stride
        )
        return rung + self.stride

    def outcome(self, state):
        return "won" if state >= 4 else None

    def scene(self, state, events):
        return pk.Scene(1, 1, " ".join(event.kind for event in events))


def log(game, move="up", state=0):
    return [event.text for event in game.events(state, move)]


def test_a_rule_tells_with_its_reason_and_data():
    assert Ladder().events(0, "up") == [pk.Event("step", "You reach 1.", "you chose to", to=1)]
    assert log(Ladder(), "rest") == ["You play rest."]
    with pytest.raises(pk.IllegalMove, match="The moves are: up, rest"):
        Ladder().events(0, "fly")


def test_a_search_builds_no_sentence():
    class Mute(Ladder):
        def climb(self, rung):
            self.tell("creak", lambda: 1 / 0)
            return rung + 1

    assert pk.solve(Mute()).shortest == 4
    assert pk.solve(Mute(), without="creak").status == "unsolvable"


def test_moves_outcome_tables_and_quiet_blocks_are_silent():
    class Careful(Ladder):
        @pk.table
        def first(self):
            return self.climb(0)

        def moves(self, state):
            return ["up"] if self.climb(state) else []

        def outcome(self, state):
            return "won" if self.climb(state) > 9 else None

        def apply(self, state, move):
            with self.quietly():
                self.climb(state)
            assert self.first and self.moves(state) and not self.outcome(state)
            assert self.replace().climb(7)
            return super().apply(state, move)

    assert log(Careful()) == ["You reach 1."]


def test_two_threads_do_not_hear_each_other():
    both = Barrier(2, timeout=30)

    class Slow(Ladder):
        def climb(self, rung):
            both.wait()
            after = super().climb(rung)
            both.wait()
            return after

    game = Slow()
    with ThreadPoolExecutor(2) as pool:
        assert [*pool.map(lambda rung: log(game, state=rung), (0, 2))] == [["You reach 1."], ["You reach 3."]]


def test_an_override_that_changes_a_move_without_a_word_is_named():
    class Slippery(Ladder):
        """Each climb slips back."""

        def apply(self, state, move):
            return super().apply(state, move) - (move == "up")

    class Honest(Ladder):
        def apply(self, state, move):
            after = super().apply(state, move)
            self.tell("slip", "You slip.")
            return after - 1

    assert log(Slippery()) == ["You reach 1.", "Slippery changed what this move did. Each climb slips back."]
    assert log(Slippery(), "rest") == ["You play rest."]
    assert log(Honest()) == ["You reach 1.", "You slip."]


def test_a_base_refuses_what_neither_class_lists():
    class Twice(Ladder):
        def apply(self, state, move):
            return super().apply(super().apply(state, move), move)

    assert Twice().apply(0, "up") == 2
    with pytest.raises(pk.IllegalMove, match="over"):
        Twice().apply(3, "up")


def test_a_scene_gets_only_what_its_seat_may_hear():
    class Secret(Ladder):
        players = 2

        def to_move(self, state):
            return (1,)

        def climb(self, rung):
            self.tell("whisper", "Psst.", audience=2)
            return super().climb(rung)

    game = Secret()
    events = game.events(0, "up")
    assert [game.scene(1, seat, {}, events).status for seat in (1, 2)] == ["step", "whisper step"]


def test_a_move_that_tells_nothing_stays_secret_in_a_game_that_hides_things():
    class Hidden(Ladder):
        players = 2

        def to_move(self, state):
            return (1,)

        def redraw(self, state, seat, rng):
            return state

    told = [(event.audience, event.text) for event in Hidden().events(0, "rest")]
    assert told == [((1,), "Seat 1 plays rest."), ((2,), "Seat 1 moves.")]


def test_a_remembered_rule_runs_once_but_tells_every_listener():
    asked = []

    class Kept(Ladder):
        @pk.remembered
        def climb(self, rung):
            asked.append(rung)
            return super().climb(rung)

    game = Kept()
    assert [game.apply(0, "up") for _ in range(3)] == [1, 1, 1]
    assert asked == [0]
    assert log(game) == log(game) == ["You reach 1."]
    game.stride = 2
    assert game.apply(0, "up") == 2
    assert log(cloudpickle.loads(cloudpickle.dumps(game))) == ["You reach 2."]


@pytest.mark.parametrize("make", [list, lambda rungs: (rung for rung in rungs)])
def test_a_remembered_answer_cannot_be_one_that_a_caller_could_change(make):
    class Listed(Ladder):
        @pk.remembered
        def rungs(self, top):
            return make(range(top))

    with pytest.raises(pk.ParameterError, match="rungs must give a tuple"):
        Listed().rungs(2)


def test_a_table_cannot_be_used_up():
    game = type("Once", (Ladder,), {"rungs": pk.table(lambda self: iter(range(3)))})()
    with pytest.raises(pk.ParameterError, match="can be read twice"):
        list(game.rungs)


def test_an_overridden_rule_is_explained_by_its_own_words():
    class Worded(Ladder):
        def climb(self, rung):
            """You leap."""
            return rung + 2

    class Bare(Ladder):
        """Nobody gets anywhere."""

        def climb(self, rung):
            return rung

    assert [pk.kit.explain(cls(), "climb") for cls in (Ladder, Worded, Bare)] == [
        "You climb 1 rung.",
        "You leap.",
        "Bare changes the rule climb. Nobody gets anywhere.",
    ]
    assert "You leap." in repr(Worded.rules())


class Bomber(Ladder):
    move_patterns = {
        "{direction}": ["go {direction}"],
        "bomb {direction}": ["b {direction}"],
        "hop {n} {n}": [],
    }
    move_fillers = ("to", "the")

    def moves(self, state):
        return ["N", "bomb N", "hop 1 12", "hop 11 2", "Wait"]

    def move_words(self, state, seat):
        return super().move_words(state, seat) | {"n": {str(n): str(n) for n in range(13)}}


@pytest.mark.parametrize(
    ("typed", "move"),
    [
        ("Go to the North!", "N"),
        ("B↑", "bomb N"),
        ("bomb(south)", "bomb S"),
        ("HOP 1,12", "hop 1 12"),
        ("hop11 2", "hop 11 2"),
        ("'wait'", "Wait"),
    ],
)
def test_moves_are_read_by_their_patterns(typed, move):
    assert Bomber().parse(0, typed) == move


def test_one_spelling_or_filler_needs_no_list():
    game = type("Plain", (Ladder,), {"move_patterns": {"up": "climb"}, "move_fillers": "the"})()
    assert game.parse(0, "the climb") == "up"
    for typed in ("c", "up he"):
        with pytest.raises(pk.IllegalMove):
            game.parse(0, typed)


def test_two_readings_of_a_pattern_are_named():
    with pytest.raises(pk.IllegalMove, match="could mean 'hop 1 12' or 'hop 11 2'"):
        Bomber().parse(0, "hop112")
