import json
import pickle
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import puzzlekit as pk
from tests.games.giants_chase.support import ESCAPE, after, giants, last_events, parameters


def test_the_opening():
    game = pk.GiantsChase()
    assert game.facts(game.start()) == {"player": "a1", "giants": [["e6", "straight"], ["d5", "diagonal"]]}
    assert game.moves(game.start()) == ["N", "NE", "E"]
    assert game.goals == {"f8", "g8", "f9", "g9"}


def test_the_stored_playthrough():
    game, moves = pk.GiantsChase(), ESCAPE.split()
    assert [giants(game, " ".join(moves[:n])) for n in range(1, 9)] == [
        "e6 diagonal, d5 straight",
        "c4 diagonal, b5 straight",
        "d3 diagonal, b3 straight",
        "d3 straight, b3 diagonal",
        "d3 diagonal, b3 straight",
        "d3 straight, b3 diagonal",
        "d3 diagonal, b3 straight",
        "d5 straight, c4 diagonal",
    ]
    end = after(game, ESCAPE)
    assert (game.outcome(end), game.score(end), game.moves(end), game.ending(end)) == (
        "won",
        1,
        [],
        "escaped",
    )
    assert [event.kind for event in last_events(game, ESCAPE)] == [
        "step",
        "turn",
        "wait",
        "move",
        "move",
        "escape",
    ]


def test_a_giant_that_turns_onto_the_player_captures_on_the_edge():
    game = pk.GiantsChase(
        room="""
        . . . . G
        . . x . .
        . . . . .
        . @ . . .
        """
    )
    assert game.outcome(after(game, "NW")) is None
    game.room = ". . . . G\n. . x . .\n. @ . . .\n. . . . ."
    assert giants(game, "NW") == "a3 straight"
    assert game.ending(after(game, "NW")) == "caught on the edge"


def test_a_wall_or_a_giant_shields_the_player():
    assert pk.GiantsChase(room="+ . . G\n. @ . .").outcome(
        after(pk.GiantsChase(room="+ . . G\n. @ . ."), "N")
    )
    for shield in "#x":
        game = pk.GiantsChase(room=f"+ {shield} . G\n. . @ .")
        assert game.outcome(after(game, "N")) is None


def test_the_goal_is_not_safe_until_the_vulnerable_turn_is_over():
    room = """
        . . . . .
        . + . . .
        . . . . .
        . . . G .
        . . . @ .
    """
    game = pk.GiantsChase(room=room)
    assert game.ending(after(game, "N")) == "caught on the goal"
    game.vulnerable_turns = 0
    assert game.outcome(after(game, "N")) == "won"


def test_a_player_with_no_step_has_lost():
    game = pk.GiantsChase(room="@ # G\n# # .")
    assert (game.outcome(game.start()), game.ending(game.start())) == ("lost", "trapped")


@pytest.mark.parametrize(
    ("effect", "expected"),
    [
        ("turn", "e5 diagonal, c4 straight"),
        ("freeze", "e5 straight, c4 diagonal"),
        ("push", "f5 straight, d4 diagonal"),
        ("lure", "d4 straight, b3 diagonal"),
        ("swap", "c4 straight, e5 diagonal"),
    ],
)
def test_each_effect(effect, expected):
    room = """
        . . . . . . G
        . . . . + . .
        . . x . . . .
        . . . . . . .
        . . . . . . .
        @ . . . . . .
    """
    assert giants(pk.GiantsChase(room=room, on_east=effect), "E") == expected


@pytest.mark.parametrize(
    ("mark", "attacked"),
    [("+", "a2 b1 b3 b4"), ("r", "a2 b1 b3 b4 b5"), ("t", "a2 b1 b3 b4 b5"), ("l", "b4 d2"), ("j", "d4")],
)
def test_what_each_kind_attacks(mark, attacked):
    game = pk.GiantsChase(room=f"....G\n.....\n.....\n.{mark}#..\n....@")
    (giant,) = game.start().giants
    assert sorted(square for square in game.floor if game.attacks(giant, square)) == attacked.split()


def test_version_one_starts_the_giants_on_the_goal():
    game = pk.GiantsChase.preset("v0.1")
    assert (game.reach, game.open_edges, game.reveal, game.goals) == (
        None,
        True,
        True,
        {"d5", "e5", "d6", "e6"},
    )
    assert game.facts(game.start()) == game.facts(pk.GiantsChase().start())


def test_exact_reach_needs_a_reach():
    with pytest.raises(pk.ParameterError, match="needs a number"):
        pk.GiantsChase(reach=None, exact_reach=True)


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("S", "no way south from b1"),
        ("N", "A wall stands on b2"),
        ("NE", "A sentry stands on c2"),
        ("ne", "not a legal move"),
    ],
)
def test_a_refusal_gives_the_reason(move, reason):
    game = pk.GiantsChase(room="G # t\n. @ .")
    for call in (game.apply, game.events):
        with pytest.raises(pk.IllegalMove, match=reason):
            call(game.start(), move)


@pytest.mark.parametrize(
    "typed", ["ne", " NE\r\n", "North-East", "north east", "↗", "up-right", "B2", "go to b2", "n.e."]
)
def test_moves_as_people_type_them(typed):
    game = pk.GiantsChase()
    assert game.parse(game.start(), typed) == "NE"


def test_a_well_spelt_illegal_move_is_read_and_nonsense_is_not():
    game = pk.GiantsChase()
    assert game.parse(game.start(), "south") == "S"
    for typed in ("", "h8", "sideways", "N" * 500):
        with pytest.raises(pk.IllegalMove):
            game.parse(game.start(), typed)


@pytest.mark.parametrize(
    ("facts", "reason"),
    [
        ({"player": "z9"}, "outside the room"),
        ({"player": 3}, "not a square"),
        ({"giants": [["c3", "sideways"]]}, "straight, diagonal"),
        ({"giants": [["c3", "straight", "troll"]]}, "strider"),
        ({"giants": [["c3", "straight"], ["C3", "diagonal"]]}, "Two giants"),
        ({"giants": ["c3", "straight"]}, "no giant"),
        ({"gaints": []}, "Did you mean 'giants'"),
    ],
)
def test_a_bad_position_is_refused(facts, reason):
    with pytest.raises(pk.ParameterError, match=reason):
        pk.GiantsChase().position(**facts)


@given(parameters(), st.randoms(use_true_random=False))
@settings(max_examples=60, derandomize=True, deadline=None)
def test_any_play_can_be_told_drawn_and_stored(params, rng):
    game = pk.GiantsChase(**params, reveal=rng.random() < 0.5)
    twin = pk.GiantsChase(**json.loads(json.dumps(game.params)))
    state = game.start()
    for _ in range(8):
        assert twin.position(**json.loads(json.dumps(game.setup(state)))) == state
        assert pickle.loads(pickle.dumps(state)) == state
        if game.outcome(state):
            break
        move = rng.choice(game.moves(state))
        events, squares = game.events(state, move), Counter(giant.square for giant in state.giants)
        state = game.apply(state, move)
        for event in (event for event in events if "giant" in event.data):
            squares.subtract([event.origin])
            squares.update([event.to])
        assert +squares == Counter(giant.square for giant in state.giants)
        scene = game.scene(state, events=events)
        assert len(scene.log) == sum(bool(event.text) for event in events)


@pytest.mark.parametrize("play", json.loads(Path(__file__).with_name("released_plays.json").read_text()))
def test_plays_go_as_they_did_in_the_last_release(play):
    game = pk.GiantsChase(**play["params"])
    state = game.start()
    for move, digest in zip(play["moves"].split(), play["digests"].split(), strict=True):
        state = game.apply(state, move)
        assert game.digest(state) == digest


def test_the_conformance_suite():
    pk.check(pk.GiantsChase())
