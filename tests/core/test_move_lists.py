from contextlib import closing

import pytest

import puzzlekit as pk
from tests.storage.games import BUILT_IN, Adding, wandered

ESCAPE = ["NE", "N", "E", "NW"]


def read(game, typed):
    with closing(pk.play(game, seed=7)) as bench:
        bench.move(typed)
        return list(bench.history)


def offering(*names):
    class Menu(pk.Game):
        def start(self):
            return 0

        def moves(self, state):
            return list(names)

        def apply(self, state, move):
            return state + 1

        def outcome(self, state):
            return None

        def scene(self, state):
            return pk.Scene(1, 1)

    return Menu()


@pytest.mark.parametrize(
    "typed",
    [
        "NE N E NW",
        "ne,n,e,nw",
        "NE; N; E; NW;",
        "\ufeff  NE\r\n\r\n\tN\r\n  E\r\nNW\r\n",
        "NE\tN\u00a0E  NW",
        "North-East, north, EAST, north west",
        "north-east north, east north-west",
        "1. NE 2. N 3. E 4. NW",
        "1) NE\n2) N\n3) E\n4) NW",
        "1: NE\n2: N\n3: E\n4: NW",
        "1.NE 2.N\n3.E 4.NW",
        "- NE\n- N\n* E\n• NW",
        "My way out:\nNE N\nE NW",
        "# Level 1\nNE N E NW",
        "Moves: NE, N, E and NW.",
        "['NE', 'N', 'E', 'NW']",
        '"NE","N","E","NW"',
        "NE -> N -> E -> NW",
        "↗ ↑ → ↖",
        ["ne", "North", "e", "north west"],
    ],
)
def test_a_list_reads_the_same_however_it_is_typed(typed):
    assert read(pk.GiantsChase(), typed) == ESCAPE


def test_compass_points_stay_apart_and_words_join():
    assert read(pk.GiantsChase(), "N E") == read(pk.GiantsChase(), "n, e") == ["N", "E"]
    assert read(pk.GiantsChase(), "north east") == ["NE"]


def test_two_points_are_not_joined_because_the_first_is_illegal():
    with pytest.raises(pk.IllegalMove, match="Move 1, 'N'"):
        read(offering("NE", "E"), "N E")


def test_two_readings_are_named_and_neither_is_guessed():
    with pytest.raises(pk.IllegalMove, match=r"'north east' could be the one move NE, or N .* commas"):
        read(pk.GiantsChase(), "north east north")
    with pytest.raises(pk.IllegalMove, match="could be the one move go on, or go"):
        read(offering("go", "on", "go on"), "go on go")


def test_moves_may_hold_spaces_commas_and_numbers():
    assert read(Adding(), "add 1 ADD 2 add3") == ["add 1", "add 2", "add 3"]
    assert read(Adding(), "1. add 2 2. add 3 3. add 1.") == ["add 2", "add 3", "add 1"]
    assert read(offering("1,2", "2,1"), "1,2 2,1, 1, 2; 2,1") == ["1,2", "2,1", "1,2", "2,1"]
    assert read(offering("1", "2", "12"), "1 2 12") == ["1", "2", "12"]
    assert read(offering("1", "2", "12"), "1, 2") == read(offering("1", "2"), [1, 2]) == ["1", "2"]
    assert read(offering("1", "2"), "1. 2\n2. 1") == ["2", "1"]


@pytest.mark.parametrize("name", BUILT_IN)
@pytest.mark.parametrize("gap", [" ", ", ", "\r\n"])
def test_every_game_reads_its_own_moves(name, gap):
    cls = getattr(pk, name)
    game = cls(players=2) if name.startswith("Nibbler") else cls()
    moves = wandered(game, 12).moves
    assert read(game, gap.join(moves).swapcase()) == moves
    assert read(game, gap.join(f"{n}. {move}" for n, move in enumerate(moves, 1))) == moves


def test_a_seat_is_never_passed_over_as_a_number():
    with pytest.raises(pk.IllegalMove, match="no seat 3"):
        read(pk.Nibbler(players=2), "cracker a1, cracker a2, 3: cracker a3")
    assert read(pk.NibblerCrew(players=2), "cart 3 2: cart b lock") == ["1: cart 3", "2: cart B", "1: lock"]


def test_a_refusal_counts_the_move_and_gives_the_reason():
    with pytest.raises(pk.IllegalMove, match=r"^Move 2, 'add 7': .*The moves are: add 1"):
        read(Adding(), "add 1 add 7 add 2")
    with pytest.raises(pk.IllegalMove, match=r"^Move 5, .*The game is over"):
        read(Adding(), ["add 3"] * 5)
    with pytest.raises(pk.IllegalMove, match=r"^'add 7' is not a legal move"):
        read(Adding(), "add 7")


@pytest.mark.parametrize(
    "typed", ["", " ,\n", None, [None], b"NE", "x" * 3_000_000, "x " * 50_000], ids=range(7)
)
def test_what_is_no_list_is_refused(typed):
    with pytest.raises(pk.IllegalMove):
        read(pk.GiantsChase(), typed)


def test_a_list_has_a_limit():
    for typed in ("N" * 100_001, iter(lambda: "N", None)):
        with pytest.raises(pk.IllegalMove, match="100,000 moves at most"):
            read(offering("N"), typed)


FOUR, EIGHT = ("N", "E", "S", "W"), ("N", "NE", "E", "SE", "S", "SW", "W", "NW")


@pytest.mark.parametrize(
    ("moves", "typed", "expected"),
    [
        (EIGHT, "NE → N", "NE N"),
        (EIGHT, "NE→N→north west", "NE N NW"),
        (EIGHT, "NE ⇒ N", "NE N"),
        (EIGHT, "NE, →, N", "NE E N"),
        (EIGHT, "→ →", "E E"),
        (EIGHT, "↑→↓", "N E S"),
        (EIGHT, "dlUrrrdL", "S W N E E E S W"),
        (EIGHT, "NE nns", "NE N N S"),
        (FOUR, "NEEN", "N E E N"),
        (FOUR, "ur\nD l", "N E S W"),
        (("+", "-"), "- + - +", "- + - +"),
        (("<", ">", "*", "/"), "* < > / <", "* < > / <"),
        (("0,1", "0,-1"), "(0,-1) (0, 1), 0,1.", "0,-1 0,1 0,1"),
        (("up", "down", "left", "right"), "uR", "up right"),
        (("U", "D", "L", "R"), "dlU", "D L U"),
        (("w", "a", "s", "d"), "ddwa dd", "d d w a d d"),
    ],
)
def test_arrows_and_moves_run_together(moves, typed, expected):
    assert read(offering(*moves), typed) == expected.split()


@pytest.mark.parametrize(
    ("moves", "typed", "message"),
    [
        (EIGHT, "NE → N E", "could be the move east"),
        (EIGHT, "NE →\nN", "could be the move east"),
        (EIGHT, "NNE", "the one move NE, or N and then E"),
        (EIGHT, "ur", "the one move NE, or N and then E"),
        (EIGHT, "N E:\nS", "could be a heading or moves"),
        (("S", "N", "bomb N"), "S, bomb:\nN", "could be a heading or moves"),
        (("S", "N", "bomb N"), "S\nBomb:\nN", "could be a heading or moves"),
        (("S", "N", "bomb N"), "1. S, bomb:\nN", "could be a heading or moves"),
        (("S", "N", "bomb N"), "then bomb:\nN", "could be a heading or moves"),
        (("add 1", "add 2"), "add -1", "'add -1' is not a legal move"),
        (("0,1", "1,0"), "0,-1", "^'0,-1' is not a legal move"),
        (("0,1", "1,0"), "0,1 2,2 1,0", "Move 2, '2,2'"),
        (FOUR, "NE", "not a legal move"),
        (FOUR, "dun", "not a legal move"),
        (("1", "2"), "12", "not a legal move"),
    ],
)
def test_no_move_is_invented_or_dropped(moves, typed, message):
    with pytest.raises(pk.IllegalMove, match=message):
        read(offering(*moves), typed)
