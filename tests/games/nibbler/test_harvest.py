import pytest

import puzzlekit as pk
from tests.games.nibbler.boards import at, board, held, play, seen

GAME = pk.Nibbler()


def kinds(game, state, move):
    return [event.kind for event in game.events(state, move)]


@pytest.mark.parametrize(
    ("level", "expected"),
    [(1, (0, "nothing", 10, 10)), (2, (0.1, "one", 9, 9)), (3, (0.2, "all", 8, 8)), (4, (0.3, "all", 7, 7))],
)
def test_a_level_supplies_defaults_that_a_parameter_overrides(level, expected):
    game = pk.Nibbler(level=level)
    assert (game.gem_chance, game.booch_removes, game.crackers, game.actions) == expected
    assert seen(game, game.replace(crackers=3).start(1))["crackers"] == 3


def test_right_placements_score_the_streak_and_a_cracker_zeroes_it():
    state = play(GAME, at(GAME, board()), "A1", "B2", "C3")
    assert GAME.score(state) == 1 + 2 + 3
    state = play(GAME, state, "cracker D4")
    assert (GAME.score(state), seen(GAME, state)["crackers"], held(GAME, state)[21]) == (6, 9, "1")
    assert GAME.score(play(GAME, state, "E5")) == 7


def test_a_booch_leaves_a_hole_and_resets_for_a_cracker():
    before = play(GAME, at(GAME, board()), "A1", "B2")
    after = play(GAME, before, "C3?")
    assert held(GAME, after)[14] == "#"
    assert sorted(held(GAME, after).replace(".", "")) == ["#", "1", "2"]
    assert seen(GAME, after)["crackers"] == 9
    assert seen(GAME, after)["solution"] != seen(GAME, before)["solution"]
    assert seen(GAME, after)["clues"] != seen(GAME, before)["clues"]
    empty = "ABCDEF"[held(GAME, after).index(".") // 6] + str(held(GAME, after).index(".") % 6 + 1)
    assert GAME.score(play(GAME, after, empty)) == 3 + 1
    with pytest.raises(pk.IllegalMove, match="C3 is a hole"):
        GAME.apply(after, "cracker C3")


@pytest.mark.parametrize(("level", "left"), [(1, 4), (2, 3), (3, 0), (4, 0)])
def test_a_booch_removes_pieces_by_level(level, left):
    game = pk.Nibbler(level=level)
    cells = held(game, play(game, at(game, board("oo*.../o#")), "F6?"))
    assert (sum(c in "123*" for c in cells), cells.count("#")) == (left, 2)


def test_at_level_2_the_piece_lost_may_be_a_gem():
    game = pk.Nibbler(level=2)
    assert {"*" in held(game, play(game, at(game, board("o*"), seed=s), "F6?")) for s in range(20)} == {
        True,
        False,
    }


@pytest.mark.parametrize(
    ("cells", "move", "points", "left"),
    [
        ("ooooo./o", "A6", 1 + 50, 1),
        ("ooooo./o", "cracker A6", 50, 1),
        ("o*oo*./.*", "A6", 1 + 200, 1),
        (".oooo*/o/o/*/o/o".replace("/o", "/o.....").replace("/*", "/*....."), "A1", 1 + 100 + 100, 0),
    ],
)
def test_a_finished_line_scores_and_is_emptied(cells, move, points, left):
    state = play(GAME, at(GAME, board(cells)), move)
    assert (GAME.score(state), 36 - held(GAME, state).count(".")) == (points, left)
    assert seen(GAME, state)["crackers"] == 9 - move.startswith("cracker")


def test_a_line_with_a_hole_is_never_finished():
    assert kinds(GAME, at(GAME, board("oooo#.")), "place A6 3") == ["place", "streak"]


def test_the_last_action_resets_and_only_one_trigger_fires():
    game = pk.Nibbler(actions=3)
    state = play(game, at(game, board("ooo")), "A4", "cracker A5")
    assert kinds(game, state, "place B1 2") == ["place", "streak", "reset"]
    assert kinds(game, state, "place A6 3") == ["place", "streak", "harvest", "haul", "reset"]
    assert seen(game, play(game, state, "A6"))["crackers"] == 8
    assert held(game, play(game, state, "B1")).count(".") == 30


def test_one_roll_gives_a_gem_in_place_of_a_fruit_at_the_levels_chance_for_each_line():
    game = pk.Nibbler(level=4)
    one, two = at(game, board(".ooooo/.oo")), at(game, board(".ooooo/ooo.../o...../o...../o...../o....."))
    for state, chance in ((one, 0.3), (two, 0.6)):
        after = [held(game, game.apply(state._replace(seed=seed), "place A1 1")) for seed in range(500)]
        assert {(cells.count("."), cells.count("*")) for cells in after} == {(34, 0), (34, 1)}
        assert sum("*" in cells for cells in after) / 500 == pytest.approx(chance, abs=0.06)


def test_a_board_ends_when_it_cannot_pay_for_a_reset_and_that_move_still_scores():
    state = play(GAME, at(GAME, board("oooo", crackers=1)), "cracker A5")
    assert not any(move.startswith("cracker") for move in GAME.moves(state))
    with pytest.raises(pk.IllegalMove, match="No crackers are left"):
        GAME.apply(state, "cracker A6")
    state = play(GAME, state, "A6")
    assert (GAME.outcome(state), GAME.score(state), GAME.moves(state)) == ("finished", 51, [])
    assert GAME.ending(state) == "out of crackers"
    with pytest.raises(pk.IllegalMove, match="over"):
        GAME.apply(state, "place B1 1")


def test_a_board_ends_when_every_line_has_a_hole():
    state = at(GAME, board("#...../.#..../..#.../...#../....#./......"))
    assert GAME.outcome(play(GAME, state, "F5?")) is None
    assert GAME.ending(play(GAME, state, "F6?")) == "a hole in every line"


def test_the_game_goes_on_until_every_board_has_ended():
    game = pk.Nibbler(players=2, crackers=0)
    state = play(game, at(game, board(), board()), "2: A1?")
    assert (game.to_move(state), game.outcome(state), game.moves(state, 2)) == ((1,), None, [])
    with pytest.raises(pk.IllegalMove, match="Seat 2's board has ended"):
        game.apply(state, "2: place A2 1")
    assert game.outcome(play(game, state, "A1?")) == "finished"


def nearly(*lines):
    """A board on which each of these lines lacks only its last cell."""
    names = [row + column for row in "ABCDEF" for column in "123456"]
    wanted = {name for line in lines for name in [n for n in names if line in n][:5]}
    return board("".join("o" if name in wanted else "." for name in names))


@pytest.mark.parametrize(
    ("line", "cell", "bonus"), [("A", "A6", 40), ("B", "B6", 35), ("F", "F6", 15), ("3", "F3", 10)]
)
def test_answering_a_teammates_line_pays_both(line, cell, bonus):
    game = pk.Nibbler(players=2)
    state = play(game, at(game, nearly("A"), nearly(line)), "A6", f"2: {cell}")
    assert (game.score(state, 1), game.score(state, 2)) == (51 + bonus, 51 + bonus)
    assert f"mark {line}" in game.scene(state, 1).items
    assert "mark A" not in game.scene(state, 2).items


def test_a_mark_lasts_only_until_that_players_next_move():
    game = pk.Nibbler(players=3)
    state = play(game, at(game, nearly("A"), nearly("A"), board()), "A6", "3: C3")
    assert "mark A" in game.scene(state, 2).items
    assert game.score(play(game, state, "2: C3", "2: A6"), 1) == 51


def test_each_teammate_is_paid_once_on_the_best_match():
    game = pk.Nibbler(players=3)
    state = play(game, at(game, nearly("F", "6"), nearly("E"), nearly("F", "6")), "F6", "2: E6")
    assert [game.score(state, seat) for seat in (1, 2, 3)] == [101 + 35, 51 + 35, 0]
    state = play(game, state, "3: F6")
    assert [game.score(state, seat) for seat in (1, 2, 3)] == [136 + 40, 86 + 35, 101 + 40 + 35]


def test_a_seats_luck_does_not_depend_on_when_its_teammates_move():
    game = pk.Nibbler(players=2, level=2)
    start = game.start(4)
    assert play(game, start, "A1?", "2: B2?") == play(game, start, "2: B2?", "A1?")


def test_a_quick_click_stands_until_the_seats_own_board_resets():
    game = pk.Nibbler(players=2)
    start = game.start(1)
    assert game.board_key(play(game, start, "A1", "2: A1?"), 1) == game.board_key(start, 1)
    assert game.board_key(play(game, start, "A1?"), 1) != game.board_key(start, 1)


def test_overrides_reach_the_score_the_reset_and_the_scene():
    class Kind(pk.Nibbler):
        def harvest_points(self, line, gems):
            return 50 + 10 * gems

        def streak_after(self, streak, cracker):
            return streak + 1

        def reset_cost(self, trigger):
            return 0 if trigger == "line" else 2

    game = Kind()
    state = play(game, at(game, board("oo**")), "cracker A5")
    assert "+70" in " ".join(game.scene(play(game, state, "A6"), events=game.events(state, "place A6 3")).log)
    state = play(game, state, "A6")
    assert (game.score(state), seen(game, state)["crackers"]) == (2 + 70, 9)
    assert seen(game, play(game, state, "A1?"))["crackers"] == 7
