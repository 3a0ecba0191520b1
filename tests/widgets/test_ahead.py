"""Pictures sent ahead: they come true, keep within their limits, and give nothing away."""

import json
import time
from random import Random
from typing import NamedTuple

import pytest

import puzzlekit as pk
from puzzlekit._session.viewers import ahead
from tests.browser.walk import Walk
from tests.small_games import DropThree
from tests.widgets.page import Page


@pytest.fixture(autouse=True)
def patience(monkeypatch):
    """Or a busy machine would cut the pictures short."""
    monkeypatch.setattr(ahead, "MAX_SECONDS", 20)


@pytest.fixture(autouse=True)
def _patient(monkeypatch):
    """A busy machine must not cut the work short."""
    monkeypatch.setattr(ahead, "MAX_SECONDS", 30)


def use(page, way):
    kind, *parts = way
    if kind == "key":
        page.key(*parts)
    elif kind == "click":
        page.click(parts[0], button=parts[1])
    else:
        page.send("board", "button", revision=page.scene["revision"], group=parts[0], label=parts[1])


def bare(frame):
    return frame | {"sprites": {}}


def all_sent_ahead(page):
    """For where there may be none to wait for. The work begins 30 ms after the frame."""
    time.sleep(0.3)
    return [message["ahead"] for message in page.heard if "ahead" in message]


class Path(NamedTuple):
    seed: int
    at: int = 0
    trap: int = 0


class Trap(pk.Game):
    """A step is safe. A leap goes one square or two, by luck, and a dash very rarely falls short."""

    def start(self, seed):
        return Path(seed)

    def moves(self, state):
        return ["step", "leap", "dash"]

    def apply(self, state, move):
        lengths = {"step": [1], "leap": [1, 2], "dash": [3] * 199 + [0]}[move]
        return state._replace(at=state.at + pk.roll(state.seed, lengths, move, state.at))

    def outcome(self, state):
        return None

    def scene(self, state):
        scene = pk.Scene(9, 1, f"At {state.at}." + " Trapped!" * (0 < state.trap == state.at))
        for move in self.moves(state):
            scene.key(move[0], move)
        return scene


class HiddenTrap(Trap):
    def start(self, seed):
        return Path(seed, trap=pk.roll(seed, range(1, 9), "trap"))

    def redraw(self, state, seat, rng):
        return self.start(rng.getrandbits(48))._replace(at=state.at)


@pytest.mark.parametrize("board", ["svg", "canvas"])
@pytest.mark.parametrize("game", [pk.GiantsChase(), pk.InkBombs(), pk.InkBombs(dice=True)], ids=repr)
def test_each_picture_is_the_frame_that_its_move_brings(play, game, board):
    bench, rng = play(game, seed=1, board=board), Random(1)
    page = Page(bench, ahead=True)
    for _ in range(6):
        if bench.game.outcome(bench.state):
            bench.restart()
        way, guess = rng.choice(sorted(page.offers().items()))
        before = len(bench.history)
        use(page, way)
        assert len(bench.history) == before + 1
        assert json.dumps(bare(page.frame)) == json.dumps(bare(guess))
        assert not page.frame["sprites"]


def test_an_aimed_bomb_is_sent_ahead(play):
    bench = play(pk.InkBombs(), board="svg")
    bench.move(["N", "discover N"])
    page = Page(bench, ahead=True)
    use(page, way := ("key", "shift+arrowup"))
    guess = page.offers()[way]
    use(page, way)
    assert (bench.history[-1], bare(page.frame)) == ("bomb N", bare(guess))


def test_what_is_sent_is_the_same_whatever_the_seed(play):
    unlucky = next(seed for seed in range(9999) if Trap().apply(Path(seed), "dash").at == 0)
    pages = [Page(play(Trap(), seed=seed), ahead=True) for seed in (unlucky, unlucky + 1, 5, 6)]
    assert all(page.offers() == pages[0].offers() for page in pages)
    assert set(pages[0].offers()) == {("key", "s"), ("key", "d")}
    assert pages[0].offers()["key", "d"]["set"]["status"] == "At 3."
    pages[0].key("d")
    assert pages[0].scene["status"] == "At 0."


def test_a_rolled_room_is_not_sent_ahead_but_a_step_is(play):
    game, seen = pk.InkBombs(dice=True), set()
    for seed in range(3):
        bench = play(game, state=game.apply(game.start(1), "N")._replace(seed=seed), board="svg")
        offers = Page(bench, ahead=True).offers()
        steps = {move for move in bench.game.moves(bench.state) if move in "NESW"}
        assert any(move.startswith("discover") for move in bench.game.moves(bench.state))
        assert {way[2][-1] for way in offers if way[:2] == ("button", "Move")} == steps
        seen.add(json.dumps(list(offers.values())))
    assert len(seen) == 1


def test_in_a_game_for_two_only_the_seat_to_move_is_sent_pictures(play):
    bench = play(DropThree())
    first, second = (Page(bench, seat, ahead=True) for seat in (1, 2))
    use(first, next(iter(first.offers())))
    assert second.offers() and not first.offers()


def test_nothing_is_sent_where_a_move_shows_what_was_hidden_or_a_bot_answers(play):
    games = [HiddenTrap(), pk.Nibbler(), pk.NibblerCrew(players=2)]
    pages = [Page(play(game, seed=1), ahead=True) for game in games]
    knightfish = play(pk.Knightfish(), seed=1)
    knightfish.move("c3")
    pages.append(Page(knightfish, ahead=True))
    pages.append(Page(play(DropThree(), bots={2: "random"}), ahead=True))
    Page(play(Walk()), ahead=True).offers()
    assert [all_sent_ahead(page) for page in pages] == [[]] * len(pages)


def test_nothing_is_sent_for_a_game_that_hides_something_and_has_no_redraw(play):
    class Unkept(Trap):
        start = HiddenTrap.start

    assert all_sent_ahead(Page(play(Unkept(), seed=1), ahead=True)) == []
    with pytest.raises(pk.ParameterError, match="A bot would peek"):
        play(Unkept(), bots={1: "greedy"})


def test_an_answer_that_could_be_deduced_is_not_sent_either(play):
    class LastPlace(HiddenTrap):
        def redraw(self, state, seat, rng):
            return state if state.at else super().redraw(state, seat, rng)

    bench = play(LastPlace(), seed=1)
    bench.move("step")
    assert all_sent_ahead(Page(bench, ahead=True)) == []


def test_a_click_on_a_guess_stands_only_if_the_guess_came_true(play):
    for change, history in (({}, ["E", "E"]), ({"name": "Sam"}, ["E"])):
        bench = play(Walk())
        page = Page(bench, ahead=True)
        guessed = page.offers()["key", "d"]["set"]["revision"]
        bench.game.update(**change)
        page.key("d")
        page.click("2,0", revision=guessed)
        assert bench.history == history


def test_the_frame_goes_first_and_moves_typed_ahead_get_only_the_last_pictures(play):
    bench = play(Walk())
    page = Page(bench, ahead=True)
    page.offers()
    page.heard.clear()
    keys = iter("ds")
    # An observer's turn comes before any other thread's, so these follow the first with no pause.
    bench.observe(lambda _: [page.key(key) for key in keys], "history")
    page.key("d")
    assert ["board" in message for message in page.heard[:3]] == [True] * 3
    assert "3,1" in page.offers()["key", "d"]["set"]["status"]
    assert len(all_sent_ahead(page)) == 1


@pytest.mark.parametrize(("limit", "value", "most"), [("MAX_MOVES", 2, 2), ("MAX_BYTES", 2500, 3)])
def test_the_limits_hold(play, monkeypatch, limit, value, most):
    monkeypatch.setattr(ahead, limit, value)
    page = Page(play(Walk()), ahead=True)
    page.offers()
    frames = [frame for _, frame in page.ahead["pictures"]]
    assert 0 < len(frames) <= most
    assert sum(len(json.dumps(frame)) for frame in frames) <= ahead.MAX_BYTES


def test_a_rule_that_fails_or_never_ends_on_an_unplayed_move_troubles_nobody(play, monkeypatch):
    class Faulty(Walk):
        def apply(self, state, move):
            if move == "N":
                raise KeyError(move)
            while move == "W":
                pass
            return super().apply(state, move)

    monkeypatch.setattr(ahead, "MAX_SECONDS", 1)
    # The trial plays that look for secrets would meet these faults first, and then nothing is sent ahead.
    monkeypatch.setattr(ahead, "unkept_secret", lambda game: "")
    bench = play(Faulty())
    page = Page(bench, ahead=True)
    assert {way[1] for way in page.offers() if way[0] == "key"} == {"d", "arrowright", "s", "arrowdown"}
    page.key("d")
    assert (page.offers(), bench.history, bench.error) == ({}, ["E"], None)
