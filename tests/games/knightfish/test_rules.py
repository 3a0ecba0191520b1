import json
import pickle
from collections import Counter
from itertools import pairwise, product

import pytest

import puzzlekit as pk
from tests.games.knightfish.boards import end, only, played, shown

EASY, MEDIUM, HARD = (pk.Knightfish(difficulty=name) for name in ("easy", "medium", "hard"))


@pytest.mark.parametrize(
    ("symbol", "at", "moves"),
    [
        ("1", "c3", "b2 b3 b4 c2 c4 d2 d3 d4"),
        ("2", "c3", "a1 a3 a5 c1 c5 e1 e3 e5"),
        ("3", "c3", "c6 f3 f6"),
        ("4", "b3", "f3"),
        ("5", "a1", "a6 f1 f6"),
        ("N", "b1", "a3 c3 d2"),
        ("B", "c2", "a4 b1 d1 f5"),
        ("B", "a1", "f6"),
        ("R", "c2", "a2 c1 c6 f2"),
        ("R", "a2", "a1 a6 f2"),
        ("Q", "c2", "a2 a4 b1 c1 c6 d1 f2 f5"),
    ],
)
def test_where_each_symbol_leads(symbol, at, moves):
    assert MEDIUM.moves(only(MEDIUM, symbol, at)) == moves.split()


def test_the_first_strike_and_the_wild_go_anywhere_else():
    everywhere = [column + row for column in "abcdef" for row in "123456"]
    assert EASY.moves(EASY.start(1)) == everywhere
    assert HARD.moves(only(HARD, "W", "a1")) == everywhere[1:]


def test_a_number_can_reach_its_whole_ring():
    game = pk.Knightfish(number_moves="ring")
    assert game.moves(only(game, "2", "a1")) == ["a3", "b3", "c1", "c2", "c3"]


def test_moves_pass_over_finished_squares_but_a_finished_edge_closes_a_line():
    strikes = """
        3 0 0 0 0 0
        0 0 0 0 0 0
        0 0 0 0 0 0
        0 0 0 0 0 0
        0 0 0 0 0 0
        1 3 3 3 3 0
    """
    state = EASY.position(0, at="a1", strikes=strikes, symbols=["RRRRRR"] * 6)
    assert EASY.moves(state) == ["f1"]


def test_a_finishing_strike_still_steers_and_its_square_then_goes_blank():
    game = pk.Knightfish(size=3, symbols="1")
    state = game.apply(game.position(0, strikes=["000", "000", "200"], symbols=["111", "111", "N11"]), "a1")
    assert game.facts(state) == {
        "at": "a1",
        "symbols": ["111", "111", "N11"],
        "strikes": ["000", "000", "300"],
    }
    assert game.moves(state) == ["b3", "c2"]
    assert game.facts(game.apply(state, "b3"))["symbols"] == ["111", "111", "-11"]


def test_the_game_is_finished_with_no_move_and_won_with_no_square():
    game = pk.Knightfish(size=3, symbols="1")
    stranded = game.position(0, at="a1", strikes=["000", "330", "130"])
    assert (game.moves(stranded), game.outcome(stranded)) == ([], "finished")
    assert game.ending(stranded) == "stranded in layer 1"
    won = game.apply(game.position(0, at="a1", strikes=["333", "333", "323"]), "b1")
    assert (game.moves(won), game.outcome(won)) == ([], "won")


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("a1", "must leave a1. Strike a2 or b2"),
        ("b1", "b1 is finished"),
        ("c3", "The 1 on a1 does not reach c3"),
        ("d1", "not a square"),
        ("A2", "not a square"),
        (["a2"], "not a square"),
    ],
)
def test_a_refusal_gives_its_reason(move, reason):
    game = pk.Knightfish(size=3, symbols="1")
    with pytest.raises(pk.IllegalMove, match=reason):
        game.apply(game.position(0, at="a1", strikes=["000", "000", "130"]), move)


def test_fours_stay_out_of_the_centre_and_fives_on_the_border():
    seen = {(x, y): set() for x, y in product(range(6), repeat=2)}
    for seed in range(120):
        for y, row in enumerate(MEDIUM.facts(MEDIUM.start(seed))["symbols"]):
            for x, symbol in enumerate(row):
                seen[x, y].add(symbol)
    for (x, y), symbols in seen.items():
        from_edge = min(x, y, 5 - x, 5 - y)
        assert symbols == set("123NBRQ" + ("45", "4", "")[from_edge])


def chi_squared(counts, kinds):
    expected = counts.total() / kinds
    assert len(counts) == kinds
    return sum((count - expected) ** 2 / expected for count in counts.values())


def test_symbols_are_drawn_evenly_and_independently():
    opening, neighbours, next_seed, redrawn = Counter(), Counter(), Counter(), Counter()
    boards = ["".join(EASY.facts(EASY.start(seed))["symbols"]) for seed in range(400)]
    for board, following in pairwise(boards):
        opening.update(board)
        neighbours.update(zip(board[::2], board[1::2], strict=True))
        next_seed.update(zip(board, following, strict=True))
    for seed in range(150):
        for before, _, after in played(EASY, seed):
            if before.at is not None and after.symbols[before.at] != "-":
                redrawn[before.symbols[before.at], after.symbols[before.at]] += 1
    new = Counter()
    for (_, symbol), count in redrawn.items():
        new[symbol] += count
    # The 99.9th percentiles for 5 and 35 degrees of freedom.
    assert max(chi_squared(opening, 6), chi_squared(new, 6)) < 20.5
    assert max(chi_squared(neighbours, 36), chi_squared(next_seed, 36)) < 66.6
    for old in "123NBR":
        assert chi_squared(Counter({new: redrawn[old, new] for new in "123NBR"}), 6) < 20.5


def test_a_draw_depends_on_its_square_and_strike_and_not_on_the_route():
    drawn = {}
    for game, bot in product((EASY, pk.Knightfish(number_moves="ring")), (None, "safe", "combo")):
        for before, _, after in played(game, 5, bot):
            if before.at is not None:
                key = before.at, before.strikes[before.at]
                assert drawn.setdefault(key, after.symbols[before.at]) == after.symbols[before.at]
    assert len(drawn) > 90


def about_to_complete(game, layer):
    strikes = [str(layer) * 6] * 5 + [f"{layer - 1}{str(layer) * 5}"]
    return game.position(0, strikes=strikes, symbols=["NNNNNN"] * 6)


@pytest.mark.parametrize(
    ("strikes", "bonuses"), [(3, [100, 300, 3000]), (1, [3000]), (2, [100, 3000]), (4, [100, 300, 300, 3000])]
)
def test_each_layer_pays_its_bonus(strikes, bonuses):
    game = pk.Knightfish(strikes=strikes)
    for layer, bonus in enumerate(bonuses, 1):
        assert game.score(game.apply(about_to_complete(game, layer), "a1")) == 6 + bonus


def test_no_bonus_while_one_square_lags_behind():
    state = HARD.position(0, strikes=["022222", *["222222"] * 4, "122222"], symbols=["NNNNNN"] * 6)
    state = HARD.apply(state, "a1")
    assert HARD.score(state) == 6
    assert shown(HARD, HARD.apply(state, "b3"), "a1") != "W"


@pytest.mark.parametrize("layer", [1, 2])
def test_on_hard_a_layer_leaves_a_wild_on_its_square(layer):
    for game in HARD, MEDIUM:
        state = game.apply(about_to_complete(game, layer), "a1")
        assert game.moves(state) == ["b3", "c2"]
        assert (shown(game, game.apply(state, "b3"), "a1") == "W") == (game is HARD)


def test_the_wild_can_steer_at_once_instead():
    game = HARD.replace(wild_at_once=True)
    state = game.apply(about_to_complete(game, 1), "a1")
    assert (len(game.moves(state)), shown(game, state, "a1")) == (35, "N")
    state = game.apply(state, "f6")
    assert game.moves(state) == ["d5", "e4"]
    assert shown(game, state, "a1") != "W"


@pytest.mark.release
def test_304_knights_tours_begin_in_a_corner():
    game = pk.Knightfish(size=5, strikes=1, symbols="N")
    assert pk.solve(game, game.apply(game.start(0), "a1"), count=True).count == 304


def test_a_king_has_784_tours_of_nine_squares():
    assert pk.solve(pk.Knightfish(size=3, strikes=1, symbols="1"), count=True).count == 784


@pytest.mark.parametrize("game", [HARD, HARD.replace(wild_at_once=True, size=4, strikes=2)], ids=repr)
def test_conformance(game):
    assert pk.check(game)
    assert pk.Knightfish(**json.loads(json.dumps(game.params))).params == game.params
    for _, _, state in played(game, 3, "crafty"):
        assert game.position(**json.loads(json.dumps(game.setup(state)))) == state
        assert pickle.loads(pickle.dumps(state)) == state


def test_events_tell_what_apply_did():
    state = HARD.position(
        0,
        at="b3",
        sequence="BR",
        strikes=["111111"] * 3 + ["121111", "111111", "011111"],
        symbols=["NNNNNN"] * 6,
    )
    drawn, *rest = HARD.events(state, "a1")
    assert (drawn.square, drawn.symbol) == ("b3", shown(HARD, HARD.apply(state, "a1"), "b3"))
    assert [event.text for event in rest if event.text] == [
        "You strike the knight on a1 for 30.",
        "Chess set of 3 ×5!",
        "Layer 1 is complete: 100 more!",
        "You earn a wild. It appears on a1 when you move on.",
    ]


def test_measures_read_the_last_position():
    state = end(EASY, 0, "expert")
    counts = "".join(EASY.facts(state)["strikes"])
    assert (
        EASY.measures(state).items()
        >= {"strikes": sum(map(int, counts)), "silver": counts.count("3")}.items()
    )
