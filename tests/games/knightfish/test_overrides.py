"""A designer's change must reach play, the solver, the bots and the board alike."""

import pytest

import puzzlekit as pk
from tests.games.knightfish.boards import FreeSliders, Sandwich, WithCamel, end, only, played, scores, shown


def test_an_added_symbol_is_drawn_moves_scores_and_shows():
    game = WithCamel(camel_points=9)
    assert game.symbols == "123NBRC"
    assert "C" in game.start(0).symbols
    state = only(game, "C", "a1")
    assert game.moves(state) == ["b4", "d2"]
    assert scores(game, "NBC") == [6, 6, 45]
    scene = game.scene(state)
    assert scene.items["symbol a1"].art == pk.art.star(0.3)
    assert "camel" in scene.status
    assert pk.check(game)


def test_an_added_number_joins_runs_and_a_run_counts_five_at_most():
    class WithSix(pk.Knightfish):
        def legend(self):
            return super().legend() | {"6": self.Symbol("6", 1, "number", leaps=[(0, 6), (6, 6)])}

    game = WithSix(size=7, difficulty="medium")
    assert scores(game, "123456")[-1] == 14
    assert game.scene(only(game, "6", "a1")).items["symbol a1"].art[-1].text == "6"


def test_the_solver_and_the_expert_follow_a_changed_move():
    facts = {"at": "a1", "symbols": ["---", "---", "R1B"], "strikes": ["333", "333", "322"]}
    for cls, moves in (pk.Knightfish, []), (FreeSliders, ["b1", "c1"]):
        game = cls(size=3)
        state = game.position(0, **facts)
        assert pk.solve(game, state).moves == moves
        assert game.bots()["expert"](game, state, 1, None) == (moves or ["c1"])[0]
        assert ("lit b1" in game.scene(state).items) == bool(moves)


@pytest.mark.parametrize("bot", ["scorer", "combo", "crafty"])
def test_bots_go_for_an_added_combo(bot):
    def sandwiches(game):
        struck = "".join(
            before.symbols[after.at] for seed in range(3) for before, _, after in played(game, seed, bot)
        )
        return sum(struck[n] == struck[n + 2] != struck[n + 1] for n in range(len(struck) - 2))

    assert sandwiches(Sandwich()) > 1.5 * sandwiches(pk.Knightfish())


@pytest.mark.parametrize("bot", pk.Knightfish().bots())
def test_bots_keep_to_a_designers_own_moves(bot):
    class NoCorner(WithCamel):
        def moves(self, state):
            return [move for move in super().moves(state) if move != "a1"]

    game = NoCorner(size=4, strikes=2)
    assert game.facts(end(game, 0, bot))["strikes"][-1][0] == "0"


def test_the_bag_can_forbid_a_repeat():
    class Fresh(pk.Knightfish):
        def bag(self, square, old):
            return [symbol for symbol in super().bag(square, old) if symbol != old]

    game = Fresh()
    for before, _, after in list(played(game, 2, "safe"))[1:]:
        left = game.facts(before)["at"]
        assert shown(game, before, left) != shown(game, after, left)


def test_the_small_rules_of_the_score():
    class Generous(pk.Knightfish):
        def multiplier(self, multipliers):
            return sum(multipliers) or 1

        def is_run(self, numbers):
            return sorted(numbers) == list(range(min(numbers), max(numbers) + 1))

        def stands_aside(self, symbol):
            return symbol in "WQ"

        def layer_bonus(self, layer):
            return 7 * layer

    game = Generous()
    assert scores(game, "21Q3") == [4, 2, 6, 6 * (8 + 2)]
    state = game.position(0, strikes=["111111"] * 5 + ["011111"], symbols=["111111"] * 6)
    assert game.score(game.apply(state, "a1")) == 2 + 7


@pytest.mark.parametrize(
    ("letter", "symbol", "reason"),
    [
        ("camel", {}, "one capital or digit"),
        ("c", {}, "one capital or digit"),
        ("C", {"kind": "piece"}, "number, chess, neither"),
        ("C", {"kind": "number"}, "needs a value"),
        ("C", {"leaps": (1, 3)}, r"a list like \[\(1, 2\)\]"),
        ("C", {"points": "8"}, "must be a number"),
        ("C", {"picture": "camel.png"}, "pk.art"),
    ],
)
def test_a_slip_in_a_symbol_is_named(letter, symbol, reason):
    class Slip(pk.Knightfish):
        def legend(self):
            return super().legend() | {letter: self.Symbol(**{"name": "camel", "points": 1} | symbol)}

    with pytest.raises(pk.ParameterError, match=reason):
        Slip()


def test_a_symbol_with_no_move_is_refused():
    class Stone(pk.Knightfish):
        def legend(self):
            return super().legend() | {"S": self.Symbol("stone", 1)}

    with pytest.raises(pk.ParameterError, match="'S' has no move"):
        Stone()


def test_an_empty_bag_is_named():
    class Empty(pk.Knightfish):
        def bag(self, square, old):
            return ""

    with pytest.raises(pk.ParameterError, match="The bag for a6"):
        Empty().start(0)


class Bellows(pk.Knightfish):
    def strike_square(self, state, square):
        state = super().strike_square(state, square)
        if square == (1, 0):
            self.tell("bellows", "The bellows reheat a1.", square="a1")
            state = self.take_back_strike(state, (0, 0))
        return state


def test_a_reheated_square_draws_afresh_and_can_be_saved():
    game, drawn = Bellows(), set()
    state = game.position(0, strikes=["000000"] * 5 + ["300000"])
    for _ in range(8):
        state = game.strike_square(state, (1, 0))
        assert game.facts(state)["strikes"][-1][0] == "2"
        drawn.add(shown(game, state, "a1"))
        assert game.position(**game.setup(state)) == state
        state = game.strike_square(state, (0, 0))._replace(strikes=bytes(30) + bytes([3, 0, 0, 0, 0, 0]))
    assert "-" not in drawn
    assert len(drawn) > 2


def test_an_added_event_is_logged_and_acted_out():
    scenes = [
        game.scene(game.apply(game.start(0), "b1"), events=game.events(game.start(0), "b1"))
        for game in (pk.Knightfish(), Bellows())
    ]
    assert scenes[1].log == [*scenes[0].log, "The bellows reheat a1."]
    assert len(scenes[1].effects) > len(scenes[0].effects)


def test_a_rule_for_the_end_of_a_turn_follows_every_strike():
    class Toll(pk.Knightfish):
        def end_turn(self, state):
            return state._replace(score=state.score - 1)

    assert scores(Toll(), "1N") == [1, 5]
