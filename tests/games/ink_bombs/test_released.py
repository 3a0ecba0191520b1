"""Plays recorded with a release. Saves hold digests, so none of these may change."""

import hashlib
import json
from pathlib import Path

import pytest

import puzzlekit as pk

PLAYS = [
    json.loads(line) for line in (Path(__file__).parent / "released_plays.jsonl").read_text().splitlines()
]


@pytest.mark.parametrize("play", PLAYS, ids=range(len(PLAYS)))
def test_the_same_moves_give_the_same_facts_score_and_digests(play):
    game, seen = pk.InkBombs(**play["params"]), hashlib.blake2b(digest_size=8)
    state = game.start(0)
    for typed in play["moves"].split():
        state = game.apply(state, game.parse(state, typed))
        told = [
            game.facts(state),
            game.score(state),
            game.outcome(state),
            game.digest(state),
            game.moves(state),
        ]
        seen.update(json.dumps(told, sort_keys=True).encode())
    assert seen.hexdigest() == play["all"]
    if "setup" in play:
        assert game.position(**play["setup"]) == state
