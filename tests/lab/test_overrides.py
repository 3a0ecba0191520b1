"""A proof goes without the shortcuts that an override may have spoilt, and says so."""

import pytest

import puzzlekit as pk
from puzzlekit._lab.live import assist
from puzzlekit._lab.solver.solve import search
from puzzlekit._lab.steps import finish
from tests.lab.toys import Climb

KEEP = "keep_shortcuts = 'estimate'"


def passing(base, name):
    def method(self, *arguments):
        return getattr(super(cls, self), name)(*arguments)

    cls = type("Same", (base,), {name: method})
    return cls


class Guided(Climb):
    def estimate(self, state):
        return max(self.top - state, 0) / self.stride


def test_a_redraw_that_changes_nothing_does_not_pass_for_keeping_a_secret():
    class Shell(Climb):
        def start(self, seed=None):
            return (seed or 0) % 2

        def scene(self, state, seat=1):
            return super().scene(0)

        def redraw(self, state, seat, rng):
            return state

    with pytest.raises(pk.ParameterError, match="would peek"):
        pk.playtest(Shell(), "greedy", games=1)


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
