import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import puzzlekit as pk
from tests.games.nibbler.boards import at, board

SOLO, CREW = pk.Nibbler(), pk.NibblerCrew(players=3)
#: Cherry, banana and grape.
ALONE, TOGETHER = at(SOLO, board(basket=0)), at(CREW, board(basket=0), board(basket=119), board(basket=0))
SPELLINGS = {
    "1: place B3 2": [
        "place B3 2",
        "b3 2",
        "B3=2",
        "b32",
        "b3 2 place",
        "b3 place 2",
        "2 3b",
        "banana on 3b",
        "3b 2",
        "B 3 2",
        "2 b3",
        "2 on B3",
        "  Place\tB3,  2.\r\n",
        "\ufeffPLACE B3 2",
        "placeB3 2",
        "'place b-3 2'",
        "place row b, column 3: 2",
        "put a banana on b3",
        "B3 bananas",
        "banana at B3",
        "b3 b",
        "b b3",
        "B3 is a banana",
        "place fruit 2 on B3",
        "ｐｌａｃｅ Ｂ３ ２",
    ],
    "1: place B3 1": ["c 3b", "b3 c", "3b c", "c b3"],
    "1: place A3 1": ["a3 cherry", "cherry a3", "place a 3 1", "put a cherry on a3", "a 3 cherries"],
    "2: place B3 1": [
        "2: place B3 1",
        "2:b3 1",
        "seat 2: b3 melon",
        "P2 b3 1",
        "Player 2, B3 1",
        "2 place b3 1",
    ],
    "1: cracker A3": [
        "cracker a3",
        "h a3",
        "Hint A3",
        "A3 cracker",
        "use a cracker on A3",
        "place cracker a3",
    ],
    "1: cart A": ["cart a", "Cart row A", "put a cart on A", "cart row a.", "cartA"],
    "3: cart 3": ["3: cart 3", "3: cart column 3", "seat 3 cart col 3", "3:cart3", "3: cart col3"],
    "1: uncart B": ["uncart b", "un-cart row B", "remove cart B", "take the cart off row b", "b uncart"],
    "2: lock": ["2: lock", "2 LOCK", "seat 2: lock my board", "2:lock!"],
}


@pytest.mark.parametrize(("move", "typed"), [(move, t) for move, ways in SPELLINGS.items() for t in ways])
def test_moves_are_read_as_they_were_meant(move, typed):
    assert CREW.parse(TOGETHER, typed) == move


def test_every_move_is_its_own_spelling_and_names_its_mover():
    for game, state in ((SOLO, ALONE), (CREW, TOGETHER)):
        for seat in game.to_move(state):
            for move in game.moves(state, seat):
                assert (game.parse(state, move), game.mover(state, move)) == (move, seat)
    assert SOLO.parse(ALONE, "1: place B3 2") == "place B3 2"


@pytest.mark.parametrize("typed", ["3 b 2", "c 3 b", "b3c"])
def test_two_readings_are_refused_even_if_only_one_is_legal(typed):
    taken = at(SOLO, board("....../oo..../..o...", basket=0))
    for state in (ALONE, taken):
        with pytest.raises(pk.IllegalMove, match="could mean"):
            SOLO.parse(state, typed)


def test_a_themes_words_are_read():
    game = pk.Nibbler(theme="tailoring")
    assert [game.parse(ALONE, typed) for typed in ("B3 spool", "pattern c4")] == ["place B3 2", "cracker C4"]


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("place G3 1", "no cell G3"),
        ("b7 1", "no cell B7"),
        ("B3", "a fruit is 1, 2 or 3"),
        ("B3 4", "a fruit is 1, 2 or 3"),
        ("B3 melon", "a fruit is 1, 2 or 3"),
        ("B3 a", "is not a move"),
        ("B3 d", "is not a move"),
        ("B3 1 2", "is not a move"),
        ("B3 C4 1", "is not a move"),
        ("cracker B3 2", "is not a move"),
        ("cart B3", "Moves look like .* 'cart B'"),
        ("cart B lock", "is not a move"),
        ("4: lock", "no seat 4: this game has 3 seats"),
        ("", "is not a move"),
        ("b3 " * 100, "the limit is 200"),
        (None, "Expected text"),
    ],
)
def test_what_cannot_be_read_is_explained(typed, message):
    with pytest.raises(pk.IllegalMove, match=message):
        CREW.parse(TOGETHER, typed)


@pytest.mark.parametrize(
    ("move", "message"),
    [
        ("cart B", "Only NibblerCrew"),
        ("2: place A1 1", "not a move"),
        ("place a1 1", "not a move"),
        ([], "not a move"),
    ],
)
def test_apply_refuses_with_the_reason(move, message):
    with pytest.raises(pk.IllegalMove, match=message):
        SOLO.apply(ALONE, move)


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.text("abch123 7:,-²٣", max_size=8), st.sampled_from(["", "cart ", "cracker ", "seat "]))
def test_any_text_is_a_well_spelt_move_or_refused(typed, start):
    try:
        move = CREW.parse(TOGETHER, start + typed)
    except pk.IllegalMove:
        return
    assert move in CREW.moves(TOGETHER)


@pytest.mark.parametrize("cls", [pk.Nibbler, pk.NibblerCrew])
def test_a_refusal_names_no_fruit_of_a_seat_in_a_team(cls):
    game = cls(players=2)
    state = game.apply(game.start(0), "2: cracker B3")
    assert game.why_not(state, "2: place B3 1") == "B3 already has a fruit."
    with pytest.raises(pk.IllegalMove) as refusal:
        game.parse(state, "2: B4")
    assert not any(name.split("/")[0] in str(refusal.value) for name in game.craft().basket)


def test_a_player_alone_is_told_the_names_of_the_fruit():
    game = pk.Nibbler()
    with pytest.raises(pk.IllegalMove, match=r"This board has 1 \(\w+\), 2"):
        game.parse(game.start(0), "B3")


def test_gems_piggybacks_and_derailed_carts_have_kinds_of_event():
    def kinds(game, state, move):
        return {event.kind for event in game.events(state, move)}

    row = {"cells": ["*12233", *["......"] * 5], "carts": ["A"]}
    game = pk.NibblerCrew(players=2)
    state = game.apply(game.position(0, boards=[row, row]), "1: lock")
    assert {"gem line", "piggyback"} <= kinds(game, state, "2: lock")
    state = game.apply(game.start(0), "1: cart A")
    assert sorted("derail" in kinds(game, state, f"1: place A1 {f}") for f in "123") == [False, True, True]
    game = pk.Nibbler()
    state = game.position(0, boards=[{"cells": ["*1223.", *["......"] * 5]}])
    assert "gem line" in kinds(game, state, "cracker A6")
