import textwrap

import pytest

import puzzlekit as pk

Ink = pk.InkBombs
ROOM_TYPES = Ink().room_types
VAULT = """\
+---+   +
| o   . |
+   +---+
|   |
+ ^ +
"""


@pytest.mark.parametrize(
    ("typed", "move"),
    [
        *((typed, "N") for typed in ("n", " North ", "up", "↑", "step n", "Go North.")),
        *((typed, "S") for typed in ("down", "ｓ")),
        *((typed, "discover W") for typed in ("Discover West", "d w", "dw", "discover\tleft", "discover(W)")),
        *((typed, "bomb E") for typed in ("BOMB E", "b e", "bomb-east", "bomb: right", "\ufeffbomb e\r\n")),
    ],
)
def test_moves(typed, move):
    assert Ink().parse(Ink().start(0), typed) == move


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("ne", "not a legal move"),
        ("bomb", "not a legal move"),
        ("", "not a legal move"),
        ("n" * 999, "limit"),
    ],
)
def test_what_is_no_move(typed, reason):
    with pytest.raises(pk.IllegalMove, match=reason):
        Ink().apply(Ink().start(0), Ink().parse(Ink().start(0), typed))


@pytest.mark.parametrize(
    "typed",
    [
        "6,6,3",
        "6 6 3",
        "663",
        "6; 6; 3;",
        "[6, 6, 3]",
        "6-6-3",
        "6 – 6 – 3",
        "6 -> 6 -> 3",
        "6, 6 and 3.",
        "\ufeff6\r\n\r\n6\r\n3\r\n",
        "\t6\t6\t3",
        "3. 6,6,3 - (no loot rooms)",
        "Level 3: 6, 6, 3",
        "My level 9\n6, 6, 3  # hard",
        "1. 6\n2. 6\n3. 3",
        "- 6\n- 6\n- 3",
        "rooms=[6, 6, 3]",
        ["6", 6, " 3"],
    ],
)
def test_lists_of_rooms(typed):
    assert Ink(rooms=typed).rooms == (6, 6, 3)


@pytest.mark.parametrize(
    ("params", "reason"),
    [
        ({"rooms": "5x3"}, "'5x3' is not a number"),
        ({"rooms": "5.5"}, "'5.5' is not a number"),
        ({"rooms": "44"}, "commas"),
        ({"rooms": "1. 5,5,5,6,4\n2. 3,1,2"}, "several lists"),
        ({"rooms": []}, "from 1 to 200 rooms"),
        ({"rooms": [1] * 201}, "from 1 to 200 rooms"),
        ({"rooms": "1," * 10**6}, "limit"),
        ({"rooms": [5, 8]}, "no room type 8"),
        ({"rooms": [True]}, "whole number"),
        ({"rooms": 5}, "expected a list"),
        ({"levels": [13]}, "from 1 to 12"),
        ({"levels": "4,4\n6,6,3"}, "level numbers or lists"),
        ({"checkpoints": "1, 2, 3"}, r"square \[x, y\]"),
        ({"checkpoints": "x\n0\n-3"}, r"square \[x, y\]"),
        ({"checkpoints": "0,6\n(3),2"}, r"square \[x, y\]"),
        ({"checkpoints": "NaN,6\n3,2"}, "not 'NaN'"),
        ({"checkpoints": "(1, 2) (l, 3)"}, "not 'l'"),
        ({"checkpoints": [[0, 0]]}, "where the player starts"),
        ({"checkpoints": [[1, 5], [1, 5]]}, "twice"),
        ({"checkpoints": [[0, 999]]}, "from -200 to 200"),
        ({"checkpoints": [], "goal": "checkpoints"}, "at least one"),
    ],
)
def test_lists_that_are_refused(params, reason):
    with pytest.raises(pk.ParameterError, match=reason):
        Ink(**params)


@pytest.mark.parametrize(
    ("typed", "levels"),
    [
        ("1, 2, 3", (1, 2, 3)),
        ("1-3 12", (1, 2, 3, 12)),
        ("[5, [4, 4, 6]]", (5, (4, 4, 6))),
        ("[4, 4], [6]", ((4, 4), (6,))),
        ("1. 5,5,5,6,4\n2. 6,6,3 - (no loot rooms)", ((5, 5, 5, 6, 4), (6, 6, 3))),
    ],
)
def test_levels(typed, levels):
    assert Ink(levels=typed).levels == levels


@pytest.mark.parametrize(
    "typed", ["0,6; -3,2", "y;x\n6.0;0\n2;-3", "(0, 6) (−3, 2)", "[[0, 6], [-3, 2]]", "x,y\r\n0\t6\r\n-3\t2"]
)
def test_checkpoints(typed):
    assert Ink(checkpoints=typed).checkpoints == ((0, 6), (-3, 2))


def test_a_picture_gives_walls_monsters_and_bombs():
    game = Ink(room_types=VAULT, rooms=[1])
    state = game.apply(game.apply(game.start(0), "N"), "discover N")
    walls = {square: state.sheet.tiles[square].walls for square in state.newest}
    assert walls == {(0, 2): "EW", (0, 3): "NW", (1, 3): "ES"}
    assert (list(state.room_monsters), state.loot[1]) == ([(1, 3)], ((0, 3),))


@pytest.mark.parametrize(
    "typed",
    [
        textwrap.indent(VAULT, "        "),
        textwrap.indent(VAULT, "\t"),
        textwrap.indent(VAULT, "      ").strip(),
        "\ufeff" + VAULT.replace("\n", "  \r\n"),
        VAULT.replace("\n", "\n\n"),
        VAULT.replace(" ", "\xa0").replace("o", "O").replace(".", "·"),
        f"The vault, 2x2\n```\n{VAULT}```",
        "+-+ +\n|o .|\n+ +-+\n| |\n+^+",
        "+---+\t+\n| o\t  . |\n+\t+---+\n|\t|\n+ ^ +",
        "┌───┐   ┐\n│ o   . │\n├   ┼───┘\n│   │\n└ ^ ┘",
    ],
)
def test_a_picture_as_people_type_it(typed):
    assert Ink(room_types=typed, rooms=[1]).room_types == f"1\n{VAULT}"


def test_three_ways_to_add_a_seventh():
    games = [
        Ink(room_types=ROOM_TYPES + VAULT),
        Ink(room_types=[ROOM_TYPES, f"Room 7: the vault\n{VAULT}"]),
        Ink(room_types=f"7\n{VAULT}{ROOM_TYPES}"),
    ]
    assert {game.room_types for game in games} == {f"{ROOM_TYPES}\n7\n{VAULT}"}
    assert Ink(room_types={9: VAULT}, rooms=[9]).room_types == f"9\n{VAULT}"


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("", "no room picture"),
        ("+---+\n|   |\n+---+", "line 1 .* no entrance"),
        ("+---+\n| X |\n+ ^ +", "line 2 .* 'X' is not"),
        ("+---+\n|  |\n+ ^ +", "line 2 .* column 4"),
        ("+--+\n|   |\n+ ^ +", "line 1 .* in line with"),
        ("+---+\n|.. |\n+ ^ +", "one monster or added thing at most"),
        ("+---+---+\n|   | . |\n+ ^ +---+", "walled off"),
        ("+---+\n|   |\n|   |\n+ ^ +", "line 3 .* line of corners"),
        ("+---+ +---+\n|   | |   |\n+ ^ + + ^ +", "one under another"),
        ("| . |\n+ ^ +", "begins with a line of corners"),
        (f"2\n{VAULT}2\n{VAULT}", "two pictures of room 2"),
        ("+" + "---+" * 10 + "\n\n+ ^ +" + "---+" * 9, "9 squares by 9"),
        (VAULT * 21, "1 to 20"),
        ("+" * 10**6, "limit"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_picture_names_its_line_and_fault(typed, reason):
    with pytest.raises(pk.ParameterError, match=reason):
        Ink(room_types=typed)
