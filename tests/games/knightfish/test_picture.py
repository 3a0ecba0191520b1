from random import Random

import puzzlekit as pk
from tests.games.knightfish.boards import end, played

HARD = pk.Knightfish(difficulty="hard")
SMALL = pk.Knightfish(size=3, symbols="1", wild=True)


def after(game, state, move):
    return game.scene(game.apply(state, move), events=game.events(state, move))


def words(picture):
    return [shape.text for shape in picture if shape.text]


def test_just_the_squares_in_reach_are_lit_and_each_shows_its_true_score():
    for _, _, state in played(HARD, 2, "crafty"):
        scene, moves = HARD.scene(state), HARD.moves(state)
        assert sorted(name[4:] for name in scene.items if name.startswith("lit ")) == moves
        for spot in scene.spots.values():
            assert bool(spot.tip) == (spot.click in moves)
            if spot.tip:
                gain = HARD.score(HARD.apply(state, spot.click)) - HARD.score(state)
                assert spot.tip.startswith(f"Scores {gain} ")
                assert words(spot.preview) == [f"+{gain}"]
                assert HARD.landing(state, spot.click) == (spot.x, spot.y)


def test_the_board_tells_nothing_of_the_draws_to_come():
    for state, _, _ in played(HARD, 4):
        assert HARD.scene(state) == HARD.scene(HARD.redraw(state, 1, Random(0)))


def test_the_designers_view_shows_each_squares_next_symbol():
    game, pictures = HARD.replace(reveal=True), {}
    for before, _, state in list(played(game, 4, "safe"))[1:]:
        item = game.scene(before).items.get(f"next {game.facts(before)['at']}")
        assert pictures.setdefault(state.symbols[before.at], item and item.art) == (item and item.art)
    assert pictures.pop("-") is None
    assert len(set(pictures.values())) == len(pictures) >= 9


def test_heat_shows_without_colour_and_pieces_need_no_font():
    scene = SMALL.scene(SMALL.position(0, strikes=["012", "300", "000"], symbols=["NBR", "-QW", "123"]))
    irons = [scene.items[f"iron {name}"].art for name in ("a3", "b3", "c3", "a2")]
    assert len({tuple(shape.path for shape in iron) for iron in irons}) == 4
    assert not [text for item in scene.items.values() if item.layer for text in words(item.art)]
    assert scene.spots["1,0"].label == "b3, bishop, 2 strikes left, in reach"
    assert scene.spots["0,1"].label == "a2, finished"


def test_the_running_combo_is_named_and_outlasts_a_wild():
    state = SMALL.position(0, sequence="12", symbols=["111", "111", "3W1"])
    state = SMALL.apply(state, "a1")
    assert SMALL.scene(state).stats[-1][:2] == ("Combo", "Run of 3 ×8")
    state = SMALL.apply(SMALL.position(0, sequence=state.sequence, symbols=["WWW"] * 3), "b1")
    assert SMALL.scene(state).stats[-1].value == "Run of 3 ×8"


def test_a_dead_end_is_foretold():
    state = SMALL.position(0, strikes=["000", "330", "030"])
    assert SMALL.scene(state).spots["0,2"].tip == "Scores 2 and ends the game."


def test_a_strike_sounds_and_a_layer_and_its_wild_are_celebrated():
    assert not SMALL.scene(SMALL.start(0)).tones
    plain = after(SMALL, SMALL.start(0), "a1")
    ready = SMALL.position(0, strikes=["111", "111", "011"])
    layer, no_wild = after(SMALL, ready, "a1"), after(SMALL.replace(wild=False), ready, "a1")
    assert 0 < len(plain.tones) < len(no_wild.tones) < len(layer.tones)
    assert 0 < len(plain.effects) < len(no_wild.effects) < len(layer.effects)
    assert ["Layer 1  +100"] in [words(item.art) for item, _ in layer.effects]


def test_the_clock_runs_from_the_first_strike_to_the_last():
    game = pk.Knightfish.preset("timed")
    states = game.start(0), game.apply(game.start(0), "a1"), end(game, 0)
    assert [game.scene(state).clock for state in states] == [0, 8, 0]


def test_the_figures_explain_themselves_and_each_mechanic_has_a_kind_of_event():
    game = pk.Knightfish(size=3, symbols="1", strikes=2)
    state = game.position(
        at="a1", sequence="12", symbols=["113", "111", "211"], strikes=["000", "000", "100"]
    )
    assert {"2 move", "run combo"} <= {event.kind for event in game.events(state, "c3")}
    for each in (game.start(0), state, game.apply(state, "c3")):
        figures = game.scene(each).stats
        assert [(bool(stat.tip), len(stat.icons)) for stat in figures] == [(True, 0), (True, 0), (True, 5)]
    assert "2 on each square" in figures[1].tip
