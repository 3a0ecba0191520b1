"""An addition to any of the four games gets its control, words, facts and saves with no further code."""

from contextlib import closing

import pytest

import puzzlekit as pk
from tests.games.designers import Dashing, Golden, Pebbles, Tongs
from tests.widgets.page import Page

#: The moves before, the key, the spot or key that aims it, the move that it makes, and the fact that changes.
PLAYS = [
    (Pebbles, "", "t", "2,8", "throw c2", "pebbles", 0),
    (Dashing, "N, discover N", "x", "arrowdown", "dash S", "dashes", 1),
    (Tongs, "a1", "t", "5,0", "lift f6", "lifts", 1),
    (Golden, "", "s", "2,2", "spy A1", "spyglasses", [0]),
]


@pytest.mark.parametrize(("cls", "before", "key", "aim", "move", "fact", "value"), PLAYS)
def test_it_is_played_by_hand_told_and_saved(cls, before, key, aim, move, fact, value):
    with closing(pk.play(cls(), seed=1)) as bench:
        if before:
            bench.move(before)
        game, state, page = bench.game, bench.state, Page(bench)
        assert game.parse(state, move.swapcase()) == move
        page.key(key)
        (page.click if "," in aim else page.key)(aim)
        assert bench.history[-1] == move
        assert game.events(state, move)[0].text == f"You play {move}."
        assert game.facts(bench.state)[fact] == value
        with closing(pk.load(bench.code, game=cls)) as other:
            assert other.state == bench.state


@pytest.mark.parametrize("game", [Pebbles(), Dashing(), Tongs(size=4, strikes=1), Golden(crackers=1)])
def test_it_passes_the_checks(game):
    assert pk.check(game, games=2)


@pytest.mark.parametrize(
    ("game", "word"),
    [
        (Pebbles(level=2), "throw"),
        (Dashing(level=2), "dash"),
        (Tongs(size=3, strikes=1, lifts=1), "lift"),
        (Golden(crackers=1), "spy"),
    ],
)
def test_the_expert_uses_it(game, word):
    assert any(move.startswith(word) for move in pk.playtest(game, "expert", games=1, jobs=1).history(0))


def test_a_thing_lies_on_a_cell_of_nibbler_until_it_is_taken():
    game = Golden()
    state = game.start(1)
    assert [spot.label for spot in game.scene(state).spots.values() if "coin" in spot.label] == [
        "B2: empty, coin",
        "E5: empty, coin",
    ]
    assert "Coin: Fill its cell for a spyglass." in game.scene(state).help
    said = [event.text for event in game.events(state, "cracker B2")]
    assert said[-2:] == ["The coin is gone from B2.", "Spyglasses: 2."]
    assert game.facts(game.position(1, coin=["c3"]))["coin"] == ["C3"]


def test_an_arrow_aims_a_move_though_it_would_else_discover():
    class Knocking(pk.InkBombs):
        @pk.move("knock {direction}", key="k")
        def knock(self, state, way):
            return self.end_turn(state, way)

    with closing(pk.play(Knocking())) as bench:
        bench.move("N")
        page = Page(bench)
        page.key("k")
        page.key("arrowup")
        assert bench.history[-1] == "knock N"


class Buckets(pk.GiantsChase):
    mud = pk.Thing("~", "🟤", fixed=True)

    @pk.move("pour")
    def pour(self, state):
        return state._replace(mud=state.mud | {state.player})

    def may_pass(self, giant, square):
        return square not in self.mud


class Drying(pk.Knightfish):
    rust = pk.Thing("r", at="b2", fixed=True)

    def reach(self, symbol, square):
        return [to for to in super().reach(symbol, square) if to not in self.rust]

    def end_turn(self, state):
        return state._replace(rust=frozenset())


@pytest.mark.parametrize(
    ("attempt", "words"),
    [
        (lambda: Buckets().apply(Buckets().start(), "pour"), "state.mud has changed, but mud is fixed"),
        (lambda: Buckets().successors(Buckets().start()), "state.mud has changed, but mud is fixed"),
        (lambda: Buckets().position(mud=["c3"]), "state.mud has changed, but mud is fixed"),
        (lambda: Drying().apply(Drying().start(1), "a1"), "state.rust has changed, but rust is fixed"),
    ],
)
def test_a_thing_cannot_change_behind_the_back_of_a_rule_with_no_state(attempt, words):
    with pytest.raises(pk.ParameterError, match=words):
        attempt()


def test_a_thing_that_may_move_is_not_read_from_the_game_even_by_a_helper():
    def is_dry(game, square):
        return square not in game.mud

    class Loose(pk.GiantsChase):
        mud = pk.Thing("~")

        def may_pass(self, giant, square):
            return is_dry(self, square)

    with pytest.raises(
        AttributeError, match=r"read state\.mud\. If it never does, declare it with fixed=True"
    ):
        Loose().successors(Loose().start())


def test_a_rule_with_the_state_may_compare_it_with_the_start():
    class Regrowing(pk.GiantsChase):
        carrot = pk.Thing("c", "🥕")

        def enter(self, state, square):
            return super().enter(state, square)._replace(carrot=self.start().carrot - {square})

    game = Regrowing(room="@ c . G")
    eaten = game.apply(game.start(), "E")
    assert (len(eaten.carrot), len(game.apply(eaten, "E").carrot)) == (0, 1)
