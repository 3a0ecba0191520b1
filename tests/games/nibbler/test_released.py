"""The same seed and moves give the same positions as in the release, which wrote the fingerprints below."""

import hashlib
import json
from random import Random

import pytest

import puzzlekit as pk
from tests.games.nibbler.boards import at, board, placing, playout

CRAMMED = "o..o**/oo##oo/##oooo/oo#oo#/o#oo#o/#oo#oo"
RICH = ".*****/o.****/oo.***/ooo.**/oooo.*/ooooo."


def fingerprint(game, states):
    told = [[game.digest(state), game.setup(state), game.moves(state)] for state in states]
    return hashlib.sha256(json.dumps(told, sort_keys=True).encode()).hexdigest()[:8]


@pytest.mark.parametrize(
    ("game", "expected"),
    [
        (pk.Nibbler(), "4f7dd91d"),
        (pk.Nibbler.preset("pair", crackers=4), "44f5b823"),
        (pk.Nibbler(level=3, players=6, crackers=1, gem_chance=1), "af33cc18"),
        (pk.Nibbler(level=4, next_weight=0), "dc85a4c9"),
        (pk.NibblerCrew(level=4, rounds=2), "9415a5ff"),
        (pk.NibblerCrew.preset("storyboard", rounds=2, gem_chance=1), "90e8bfbe"),
    ],
    ids=repr,
)
def test_random_and_expert_plays(game, expected):
    plays = [playout(game, "random", 1), playout(game, "expert", 2, slips=range(8, 200, 13))]
    states = [state for steps, last in plays for state in (*(each for each, _ in steps), last)]
    assert fingerprint(game, states) == expected


@pytest.mark.parametrize(("cells", "expected"), [(CRAMMED, "60757fa4"), (RICH, "69f144f3")])
def test_resets_of_a_crowded_board(cells, expected):
    game, states = pk.Nibbler(actions=1, gem_chance=1), []
    for seed in range(3):
        state = at(game, board(cells), seed=seed)
        cell = Random(seed).choice(game.moves(state)).split()[1]
        states.append(game.apply(state, placing(game, state, cell)))
    assert fingerprint(game, states) == expected
