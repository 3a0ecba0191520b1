import pytest

import puzzlekit as pk
from tests.games.nibbler.boards import at, board, flat, held, play, seen

STORY = pk.NibblerCrew.preset("storyboard")
SOLO = pk.NibblerCrew()
PAIR = pk.NibblerCrew(players=2)


def storyboard(*more):
    """The designer's first round, played from an ordinary start up to the locks."""
    rylla = ["1: cracker B1", *(f"1: {cell}" for cell in ("B2", "B3", "B4", "B5", "B6", "A3")), "1: cart B"]
    lordkalvan = [*(f"2: {cell}" for cell in ("F1", "F2", "F3", "F4", "F5", "F6", "D3", *more)), "2: cart F"]
    delmkorval = ["3: cracker A2", "3: cracker B2", "3: C2", "3: D2", "3: E2", "3: F2", "3: cart 2"]
    together = ["3: cracker C3", "3: cracker E3", "1: cart 3", "2: cart 3", "3: cart 3"]
    return play(STORY, STORY.start(7), *rylla, *lordkalvan, *delmkorval, *together)


def scores(game, state):
    return [game.score(state, seat) for seat in range(1, game.players + 1)]


def test_the_storyboards_first_round():
    assert (STORY.players, STORY.level, STORY.crackers, STORY.rounds) == (3, 2, 6, 4)
    state = play(STORY, storyboard(), "1: lock")
    assert (scores(STORY, state), STORY.to_move(state)) == ([0, 0, 0], (2, 3))
    events = STORY.events(state, "2: lock")
    result = [
        "Round 1 ends. The team gets 55 for 4 lines.",
        "Seat 1 gets 28.",
        "Seat 2 gets 27.",
        "Seat 3 gets 30.",
    ]
    assert [event.text for event in events if event.kind in ("round", "pay")] == result
    assert STORY.scene(STORY.apply(state, "2: lock"), 2, {}, events).log[:2] == [result[0], result[2]]
    state = play(STORY, state, "2: lock")
    assert (scores(STORY, state), STORY.facts(state)["round"]) == ([28, 27, 30], 2)
    assert seen(STORY, state, 3)["crackers"] == 2
    assert all(set(held(STORY, state, seat)) <= set(".*") for seat in STORY.to_move(state))
    assert [row[-1] for row in STORY.scene(state, 2).tables[-1].rows] == ["Total", "28", "27", "30"]


def test_the_storyboard_with_a_piggyback():
    assert scores(STORY, play(STORY, storyboard("A3"), "1: lock", "2: lock")) == [27, 30, 29]


def test_a_line_gets_its_checks_when_the_last_cart_that_it_needs_arrives():
    state = play(STORY, storyboard(), "3: uncart 3")
    for seat in (1, 2, 3):
        assert "check B1" in STORY.scene(state, seat).items
        assert "check A3" not in STORY.scene(state, seat).items
        assert "check A3" in STORY.scene(play(STORY, state, "3: cart 3"), seat).items
    assert [event.kind for event in STORY.events(state, "3: cart 3")] == ["cart", "filled"]


def test_the_ladder():
    assert [SOLO.ladder(n) for n in range(8)] == [0, 10, 25, 40, 55, 70, 85, 100]


def test_gems_count_as_fruit_and_pay_in_each_line():
    crossing = board("*ooooo/o...../o...../o...../o...../o.....", carts=["A", "1"])
    state = play(PAIR, at(PAIR, crossing, board("*o", carts=["A"])), "1: lock", "2: lock")
    team = 25 + 10 * 3 + 2
    assert scores(PAIR, state) == [25 + 20 + round(team * 11 / 13), round(team * 2 / 13)]


def test_a_line_full_on_two_boards_counts_once_for_the_team():
    full = board("oooooo", carts=["A"])
    assert scores(PAIR, play(PAIR, at(PAIR, full, full), "1: lock", "2: lock")) == [10 + 8, 10 + 8]


def test_fruit_without_a_cart_neither_covers_nor_earns():
    state = play(PAIR, at(PAIR, board("ooo", carts=["A"]), board("...ooo/oooooo")), "1: lock", "2: lock")
    assert scores(PAIR, state) == [0, 0]
    assert (held(PAIR, state, 1).count("."), held(PAIR, state, 2)[:12]) == (36, "...233223311")
    assert flat(seen(PAIR, state, 2)["solution"])[3:12] == "233223311"


@pytest.mark.parametrize(
    ("points", "pieces", "shares"),
    [
        (55, [7, 7, 8], [18, 17, 20]),
        (10, [2, 2, 2], [4, 3, 3]),
        (10, [0, 1, 5], [0, 2, 8]),
        (0, [0, 0], [0, 0]),
    ],
)
def test_shares_round_by_largest_remainder(points, pieces, shares):
    assert SOLO.shares(points, pieces) == shares


def test_placing_scores_nothing_and_a_booch_only_derails_that_boards_carts():
    start = at(PAIR, board(carts=["A", "B", "1"]), board(carts=["A"]))
    state = play(PAIR, start, "A2", "A1?")
    assert (PAIR.score(state), held(PAIR, state)[:2]) == (0, "#1")
    assert {key: seen(PAIR, state)[key] for key in ("solution", "clues", "crackers")}.items() <= seen(
        PAIR, start
    ).items()
    assert [move for move in PAIR.moves(state) if "uncart" in move] == ["1: uncart B", "2: uncart A"]
    with pytest.raises(pk.IllegalMove, match="hole in column 1"):
        PAIR.apply(state, "1: cart 1")
    assert held(PAIR, play(PAIR, state, "1: lock", "2: lock"))[:2] == "#1"


def test_actions_count_crackers_and_booches_and_leave_carts_and_the_lock():
    game = pk.NibblerCrew(actions=3)
    state = play(game, at(game, board()), "A1", "cracker A2", "F6?")
    assert game.moves(state) == [f"cart {line}" for line in "ABCDE12345"] + ["lock"]
    with pytest.raises(pk.IllegalMove, match="No actions are left"):
        game.apply(state, "place B1 2")
    assert "cracker B1" in game.moves(play(game, state, "lock"))


def test_crackers_are_for_the_whole_game_and_four_a_round():
    game = pk.NibblerCrew(crackers=5)
    state = play(game, game.start(1), *(f"cracker A{n}" for n in "1234"))
    with pytest.raises(pk.IllegalMove, match="4 crackers at most"):
        game.apply(state, "cracker A5")
    with pytest.raises(pk.IllegalMove, match="No crackers are left"):
        play(game, state, "lock", "cracker A5", "cracker A6")


@pytest.mark.parametrize(("players", "needed"), [(1, 1), (2, 2), (3, 2), (4, 3), (6, 4)])
def test_a_round_ends_when_more_than_half_have_locked(players, needed):
    game = pk.NibblerCrew(players=players)
    start = game.start(1)
    state = play(game, start, *(f"{seat}: lock" for seat in range(1, needed)))
    assert game.to_move(state) == tuple(range(needed, players + 1))
    assert game.board_key(state, players) == game.board_key(start, players)
    state = play(game, state, f"{needed}: lock")
    assert (game.facts(state)["round"], len(game.to_move(state))) == (2, players)
    assert game.board_key(state, players) != game.board_key(start, players)


def test_a_locked_seat_has_no_moves():
    with pytest.raises(pk.IllegalMove, match="Seat 1's board is locked"):
        play(PAIR, PAIR.start(1), "1: lock", "1: cart A")


def test_a_new_gem_goes_to_an_empty_cell_of_a_player_who_carted_a_filled_line():
    game = pk.NibblerCrew(players=2, gem_chance=1)
    state = at(game, board("oooooo/o", carts=["A"]), board("....../o", carts=["C"]))
    state = play(game, state, "1: lock", "2: lock")
    assert [sorted(held(game, state, seat).replace(".", "")) for seat in (1, 2)] == [["*", "2"], ["2"]]


def test_after_the_last_round_the_boards_stay_as_they_were():
    state = play(SOLO, at(SOLO, board("oooooo", carts=["A"]), round=4), "lock")
    assert (SOLO.outcome(state), SOLO.score(state), SOLO.moves(state)) == ("finished", 20, [])
    assert (held(SOLO, state)[:6], SOLO.facts(state)["round"]) == ("112233", 4)


def test_overrides_reach_the_round():
    class Strict(pk.NibblerCrew):
        def round_ends(self, locked):
            return False

        def emptied(self, carted, filled):
            return filled

        def may_cart(self, holes):
            return True

    game = Strict(players=3)
    state = at(game, board("#oo.../o", carts=["A", "B"]), board("o..ooo", carts=["A"]), board())
    state = play(game, state, "1: lock", "2: lock")
    assert game.to_move(state) == (3,)
    state = play(game, state, "3: lock")
    assert (scores(game, state), held(game, state)[:7]) == ([3, 7, 0], "#.....2")
