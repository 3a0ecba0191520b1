"""Every long call shows progress, keeps what it has when interrupted, and warns of hours."""

import sys
import threading
import time
from types import SimpleNamespace

import pytest

import puzzlekit as pk
from puzzlekit._lab.results import progress
from tests.lab.known_odds import Coins
from tests.lab.toys import Climb


@pytest.fixture
def shown(monkeypatch):
    """What a notebook would be sent, with no wait before the first bar."""
    import IPython.display

    said = []

    class Handle:
        def display(self, bundle, raw):
            said.append(bundle["text/plain"])

        update = display

    monkeypatch.setattr(sys.modules["IPython"], "get_ipython", lambda: SimpleNamespace(kernel=None))
    monkeypatch.setattr(IPython.display, "DisplayHandle", Handle)
    monkeypatch.setattr(progress, "DELAY", 0.01)
    monkeypatch.setattr(progress, "INTERVAL", 0.01)
    return said


def wait_for(condition):
    give_up = time.monotonic() + 20
    while not condition() and time.monotonic() < give_up:
        time.sleep(0.005)


@pytest.mark.parametrize(
    "call",
    [
        lambda game: pk.playtest(game, games=1, jobs=1),
        lambda game: pk.compare(game, game, "random", games=1, jobs=1),
        lambda game: pk.sweep(game, {"top": [4]}, jobs=1),
        lambda game: pk.sweep(game, {"top": [4]}, "random", games=1, jobs=1),
        lambda game: pk.tune(game, {"top": [4]}, 0.5, "random", games=1, jobs=1),
        lambda game: pk.generate(game, 4),
        lambda game: pk.diverge(game, game),
        lambda game: pk.grade(game, jobs=1),
    ],
)
def test_a_bar_appears_even_inside_one_slow_move_and_then_goes(shown, call):
    class Slow(Climb):
        def step(self, height, stride):
            wait_for(lambda: shown)
            assert shown
            return height + stride

    threads = threading.active_count()
    call(Slow())
    assert shown[0] and shown[-1] == "" and threading.active_count() == threads


def test_a_bar_appears_where_there_are_no_threads(shown, monkeypatch):
    def refuse(thread):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr(threading.Thread, "start", refuse)
    with progress.Progress("Work", 5, "piece") as bar:
        time.sleep(0.02)
        bar.update(2)
    assert shown[0].startswith("Work: 2 of 5 pieces")


def test_hours_are_foretold_before_the_first_piece_is_done(shown):
    with progress.Progress("Work", 10**7, "piece"):
        wait_for(lambda: shown)
    assert "If all are as slow as the first, this will take over" in shown[0]


def test_a_script_with_no_terminal_is_told_of_hours_once(capsys, monkeypatch):
    monkeypatch.setattr(progress, "DELAY", 0.01)
    monkeypatch.setattr(progress, "INTERVAL", 0.01)
    told = []

    def bot(game, state, seat, rng):
        told.append(capsys.readouterr().err)
        time.sleep(0.01)
        if any(told[:-5]) or len(told) > 2000:
            raise KeyboardInterrupt
        return "left"

    assert pk.playtest(Coins(coins=1), bot, games=10**7, jobs=1).interrupted
    assert "".join(told).count("At this pace it could take") == 1


def test_a_search_of_hours_says_how_to_wait_less(shown):
    class Slow(Climb):
        def step(self, height, stride):
            if "Set seconds=" in "".join(shown) or height > 2000:
                raise KeyboardInterrupt
            time.sleep(0.005)
            return height + stride

    assert pk.solve(Slow(top=10**6)).status == "unknown"
    assert "hours. Set seconds= to wait less, or shortest=False" in "".join(shown)


def stopping(after):
    calls = iter(range(after))

    class Stopped(Climb):
        def step(self, height, stride):
            if next(calls, None) is None:
                raise KeyboardInterrupt
            return height + stride

    return Stopped(top=10**6)


def test_an_interrupted_diverge_says_how_far_the_games_agree():
    found = pk.diverge(stopping(100), Climb(top=10**6))
    assert found.index is None and found.interrupted
    assert "Interrupted" in repr(found) and "every play of up to 9 moves" in repr(found)


def test_an_interrupted_diverge_counts_the_given_moves_that_agreed():
    def moves():
        yield from "123"
        raise KeyboardInterrupt

    assert repr(pk.diverge(Climb(), Climb(), moves())) == "Interrupted. No difference in 3 moves."


def test_a_sweep_interrupted_inside_its_first_setting_keeps_what_the_search_knew():
    result = pk.sweep(stopping(1000), {"stride": [2, 3]}, jobs=1)
    assert result.interrupted and result.table["status"].tolist() == ["unknown"]
    assert result.table["states"][0] > 100 and "limit" not in repr(result)


@pytest.mark.parametrize("bot", [None, "random"])
def test_a_large_sweep_gets_results_before_it_has_built_every_setting(bot):
    class Stopped(Climb):
        def check_parameters(self):
            if self.top == 20:
                raise KeyboardInterrupt

    result = pk.sweep(Stopped(), {"top": range(1, 5000)}, bot, jobs=1)
    assert result.interrupted and result.table["top"].tolist() == list(range(1, 20))


def test_an_interrupted_generate_says_so():
    with pytest.raises(pk.NoLevelFound, match="Interrupted"):
        pk.generate(stopping(100).replace(top=10), 30)
