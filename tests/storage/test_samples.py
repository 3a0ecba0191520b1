"""What a release has written must open in every later one. If this fails, mend the code, not the sample."""

import json
from pathlib import Path

import pytest

import puzzlekit as pk
from puzzlekit._storage import built_in, open_play

SAMPLES = sorted(Path(__file__).parents[1].glob("samples/*/*.expected.json"))


def test_every_built_in_game_has_a_sample():
    assert {path.name.split(".")[0] for path in SAMPLES} == set(filter(built_in, pk.__all__))


@pytest.mark.parametrize(
    "expected", SAMPLES, ids=lambda path: f"{path.parent.name}/{path.name.split('.')[0]}"
)
def test_a_sample_opens_as_it_was(expected):
    name, end = expected.name.split(".")[0], json.loads(expected.read_text())
    save, code = (open_play(expected.with_name(name + ending)).play for ending in (".json", ".code.txt"))
    for play in (save, code):
        facts = json.loads(json.dumps(play.game.facts(play.state)))
        assert (play.moves, play.game.score(play.state)) == (end["moves"], end["score"])
        assert {key: facts[key] for key in end["facts"]} == end["facts"]
    assert (list(save.history.names), save.ui(1), len(save.shelf)) == (["a try"], {"sample": "ünïcödé"}, 1)
