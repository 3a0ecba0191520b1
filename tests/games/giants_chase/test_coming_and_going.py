"""Effects that remove giants, and effects that add them."""

from random import Random

import pytest

import puzzlekit as pk
from puzzlekit.giants_chase import Giant
from tests.games.giants_chase.support import after, giants, last_events, scene_after


class Conjuring(pk.GiantsChase):
    def effects(self, step):
        own = {
            "E": [self.banish, self.chase],
            "W": [self.summon, self.chase],
            "S": [self.summon, self.banish],
        }
        return own.get(step) or super().effects(step)

    def banish(self, giants, player):
        return giants[1:]

    def summon(self, giants, player):
        return (
            giants
            if "c2" in [giant.square for giant in giants]
            else [Giant("c2", "diagonal", "leaper"), *giants]
        )


def test_a_giant_vanishes_and_the_other_plays_on():
    game = Conjuring()
    assert giants(game, "E") == "b3 diagonal"
    assert [event.text for event in last_events(game, "E")][1:] == [
        "The straight giant on e6 vanishes.",
        "The diagonal giant on d5 moves to b3.",
    ]
    scene = scene_after(game, "E")
    path = [(pose["x"], pose["y"]) for _, pose in scene.motions["giant 0"]]
    assert (path[0], path[-1]) == ((3, 5), (1, 7))
    (gone,) = (id for id in scene.items if id.startswith("giant") and id != "giant 0")
    assert [scene.motions[gone][at][1]["scale"] for at in (0, -1)] == [1, 0]
    assert gone not in game.scene(after(game, "E")).items


def test_a_giant_appears_and_may_catch_the_player():
    game = Conjuring()
    state = game.position(player="d2", giants=[])
    assert game.events(state, "W")[1].text == "A diagonal leaper appears on c2 and catches you."
    assert game.outcome(game.apply(state, "W")) == "lost"
    scene = game.scene(game.apply(state, "W"), events=game.events(state, "W"))
    assert [scene.motions["giant 0"][at][1]["scale"] for at in (0, -1)] == [0, 1]


def test_every_picture_and_every_setup_follows_the_giants():
    game, rng, counts = Conjuring(reveal=True), Random(0), set()
    state = game.start()
    for _ in range(150):
        move = rng.choice(game.moves(state))
        events, state = game.events(state, move), game.apply(state, move)
        scene = game.scene(state, events=events)
        counts.add(len(state.giants))
        assert sum(id.startswith("giant") and item.scale > 0 for id, item in scene.items.items()) == len(
            state.giants
        )
        assert game.position(**game.setup(state)) == state
        for id, frames in scene.motions.items():
            for part, value in frames[-1][1].items():
                assert (value - getattr(scene.items[id], part) + 1) % 360 == pytest.approx(1, abs=0.002)
        state = game.start() if game.outcome(state) else state
    assert counts >= {0, 1, 2, 3}


def test_the_solver_and_the_checks_cope():
    corridor = "@ . . .[t]\n# # # # #"
    assert pk.solve(pk.GiantsChase(room=corridor)).status == "unsolvable"
    assert pk.solve(Conjuring(room=corridor)).moves == ["E"] * 4
    pk.check(Conjuring())


def test_a_save_comes_back_whole(tmp_path):
    bench = pk.play(Conjuring())
    bench.move(["E", "W"])
    pk.save(bench, tmp_path / "run.json")
    loaded = pk.load(tmp_path / "run.json", game=Conjuring)
    assert [giant.kind for giant in loaded.state.giants] == ["leaper", "giant"]
    assert (loaded.state, loaded.history) == (bench.state, bench.history)
