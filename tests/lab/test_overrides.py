"""An override that only calls super() changes nothing, except that proofs say what they went without."""

import pytest

import puzzlekit as pk
from puzzlekit._lab.live import assist
from puzzlekit._lab.players.defaults import judges, keeps_score, redraws
from puzzlekit._lab.solver.solve import search
from puzzlekit._lab.steps import finish
from tests.lab.toys import Climb, Nim

KEEP = "keep_shortcuts = 'estimate'"


def passing(base, name):
    def method(self, *arguments):
        return getattr(super(cls, self), name)(*arguments)

    cls = type("Same", (base,), {name: method})
    return cls


class Guided(Climb):
    def estimate(self, state):
        return max(self.top - state, 0) / self.stride


@pytest.mark.parametrize("base", [Climb, Nim])
@pytest.mark.parametrize("name", ["score", "evaluate", "estimate", "redraw", "outcome"])
def test_defaults_stay_defaults(base, name):
    game = passing(base, name)()
    assert not (keeps_score(game) or judges(game) or redraws(game))


def test_a_real_override_counts_however_rarely_it_matters():
    class Rare(Climb):
        def score(self, state):
            return super().score(state) + (state == -99)

        def evaluate(self, state, seat):
            return super().evaluate(state, seat) + (state == -99)

        def redraw(self, state, seat, rng):
            return state

    assert keeps_score(Rare()) and judges(Rare()) and redraws(Rare()) and judges(Guided())


def test_every_proof_says_what_it_went_without():
    base, same = Guided(), passing(Guided, "moves")()
    assert pk.solve(same).moves == pk.solve(base).moves and KEEP in repr(pk.solve(same))
    assert pk.solve(same, count=True).count == pk.solve(base, count=True).count
    assert KEEP in repr(pk.sweep(same, {"top": [8, 9]}, jobs=1))
    for job in (lambda game: assist.hint(game, 0, 1, 0), lambda game: assist.solution(game, 0, 1)):
        before, after = finish(job(base)), finish(job(same))
        assert before[:2] == after[:2] and not before.note and KEEP in after.note
    with pytest.raises(pk.NoLevelFound, match=KEEP):
        pk.generate(same, shortest=500, tries=2)
    with pytest.warns(UserWarning, match=KEEP):
        pk.generate(same, shortest=range(1, 50))


def test_a_dropped_estimate_still_shows_a_win_at_once():
    shortest = pk.solve(pk.InkBombs(level=3), seed=0).shortest
    game = passing(pk.InkBombs, "moves")(level=3)
    for steps, found in enumerate(search(game, game.start(0))):
        assert steps < 200
        if found.at_most:
            break
    assert found.at_most == shortest and found.status == "unknown" and "keep_shortcuts" in found.note


def test_a_table_that_cannot_be_saved_leaves_the_old_file(tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    (path := tmp_path / "games.csv").write_text("old")
    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(OSError, match="No space"):
        pk.playtest(Climb(), games=2, jobs=1).to_csv(path)
    assert path.read_text() == "old" and list(tmp_path.iterdir()) == [path]
