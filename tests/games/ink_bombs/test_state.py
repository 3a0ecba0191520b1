import json
import os
import pickle
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

import puzzlekit as pk
from puzzlekit.ink_bombs import PersistentMap
from tests.games.ink_bombs.sheets import play, wander


@pytest.mark.parametrize("size", [0, 45, 300])
@given(st.lists(st.tuples(st.integers(-3, 3), st.none() | st.integers(0, 2))))
def test_a_map_depends_on_its_entries_and_not_on_their_history(size, changes):
    model = dict.fromkeys(range(2, 2 + size), 1)
    entries = PersistentMap(model.items())
    for key, value in changes:
        earlier, was = entries, dict(model)
        entries = entries.drop(key) if value is None else entries.put(key, value)
        model = {k: v for k, v in (model | {key: value}).items() if v is not None}
        assert dict(earlier.items()) == was
        assert (entries == earlier) == (model == was)
    fresh = PersistentMap(model.items())
    assert (entries, hash(entries), list(entries)) == (fresh, hash(fresh), sorted(model))
    assert len(entries) == len(model)
    assert [entries.get(key) for key in range(-4, 400)] == [model.get(key) for key in range(-4, 400)]


def test_a_map_that_grew_and_shrank_equals_one_that_never_grew():
    entries = PersistentMap()
    for key in range(200):
        entries = entries.put((key, -key), 1)
    for key in range(1, 200):
        entries = entries.drop((key, -key))
    assert entries == PersistentMap([((0, 0), 1)])


def test_play_needs_no_compiled_map():
    code = "import sys; sys.modules['rpds'] = None; import puzzlekit as pk; g = pk.InkBombs(); "
    subprocess.run([sys.executable, "-c", code + "g.scene(g.apply(g.start(), 'N'))"], check=True)


def test_the_last_of_ten_thousand_moves_pickles_and_compares():
    game = pk.InkBombs(goal="endless", rooms=[2])
    state = play(game, "N," + "discover N, N, N," * 3333)
    copy = pickle.loads(pickle.dumps(state))
    assert (copy, hash(copy)) == (state, hash(state))
    assert len(game.apply(copy, "discover N").sheet.tiles) == 9 + 2 * 3334


def test_hashes_and_digests_agree_between_processes():
    game = pk.InkBombs()
    state = play(game, "N, discover N, N, E, bomb S, S, bomb W")
    code = "import pickle, sys; g, s = pickle.load(sys.stdin.buffer); print(hash(s), g.digest(s))"
    done = subprocess.run(
        [sys.executable, "-c", code],
        input=pickle.dumps((game, state)),
        env=os.environ | {"PYTHONHASHSEED": "7"},
        capture_output=True,
        check=True,
    )
    assert done.stdout.decode().split() == [str(hash(state)), game.digest(state)]


@pytest.mark.parametrize("goal", ["rooms", "campaign", "loops", "checkpoints", "endless"])
def test_any_position_is_rebuilt_from_its_setup_and_keeps_its_facts(goal):
    game = pk.InkBombs(goal=goal, health=30, bombs=20, dice=True, levels=[5, 8], checkpoints=[[1, 1], [9, 9]])
    for state in wander(game, 3, moves=70):
        assert game.position(**json.loads(json.dumps(game.setup(state)))) == state
        assert game.facts(game.position(**game.facts(state))) == game.facts(state)


def test_a_gap_can_be_set_and_walked():
    game = pk.InkBombs()
    state = game.position(at=[1, 1], gap=2)
    assert play(game, "S, W", state).monsters == state.monsters


@pytest.mark.parametrize(
    ("facts", "reason"),
    [
        ({"at": [5, 5]}, "blank paper"),
        ({"monsters": [[0, 9]]}, "blank paper"),
        ({"monsters": [0, 1]}, r"a square is \[x, y\]"),
        ({"health": -1}, "whole number"),
        ({"bombs": 1.5}, "whole number"),
        ({"helth": 1}, "Did you mean 'health'"),
        ({"floor": []}, "needs a square"),
        ({"floor": [[0, 0]], "gap": 1}, "walled in"),
        ({"floor": [[0, 0], [0, 1]], "tiles": [[0, "N"], [0, ""]]}, "disagree"),
        ({"path": [[0, 1]], "at": [0, 0]}, "must end on"),
    ],
)
def test_a_bad_position_is_refused(facts, reason):
    with pytest.raises(pk.ParameterError, match=reason):
        pk.InkBombs().position(**facts)


@pytest.mark.parametrize("preset", ["all 5s", "loops"])
def test_the_contract(preset):
    game = pk.InkBombs.preset(preset)
    assert pk.check(game, games=1).checks
    assert pk.InkBombs(**json.loads(json.dumps(game.params))).params == game.params


def test_the_path_behind_a_gap_can_be_chosen():
    game = pk.InkBombs()
    state = game.position(path=[[-1, 1], [-1, 0], [0, 0]], gap=2)
    assert [game.apply(state, move).gap for move in "NESW"] == [2, 2, 2, 1]
