import json
from contextlib import closing
from pathlib import Path

import pytest

import puzzlekit as pk
from puzzlekit._levels.grids.painting import tools_for
from tests.levels.games import Sokoban as ByHand
from tests.world.games import Cars, Clobber, Frost, Links, Maze, Mine, Sokoban
from tests.world.plain_cars import as_room, fewest_moves
from tests.world.sheepdog import Sheepdog

GAMES = [Frost, Maze, Cars, Links, Mine, Clobber]


def shortest_wins(cls, **parameters):
    return [pk.solve(cls(level=n + 1, **parameters)).shortest for n in range(len(cls().level_pack))]


@pytest.mark.parametrize("cls", [Sokoban, Sheepdog, *GAMES])
def test_each_game_keeps_the_contract(cls):
    assert pk.check(cls())


@pytest.mark.parametrize("cls", GAMES)
def test_each_game_is_short_and_draws_nothing(cls):
    notebook = json.loads((Path(__file__).parents[2] / "notebooks" / "cookbook.ipynb").read_text("utf-8"))
    (cell,) = (
        text for cell in notebook["cells"] if f"class {cls.__name__}(" in (text := "".join(cell["source"]))
    )
    assert len([line for line in cell.splitlines() if line]) <= 31
    assert "scene" not in cell
    assert "art." not in cell


@pytest.mark.parametrize("cls", GAMES)
def test_each_game_exports_as_a_page(cls, tmp_path):
    pk.export(cls(), tmp_path / "game.html")
    assert cls.__name__ in (tmp_path / "game.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("speed", "lengths"),
    [
        (0, [9, 10, 7, 2, 2, 6]),
        (1, [9, 10, 7, 13, 2, 6]),
        (2, [9, 10, 7, 12, 21, 19]),
        (3, [9, 10, 7, 12, 2, None]),
    ],
)
def test_frost_has_the_shortest_wins_of_the_same_game_with_a_state_of_its_own(speed, lengths):
    assert shortest_wins(Frost, speed=speed) == lengths


def test_sokoban_has_the_shortest_wins_of_one_written_by_hand():
    for level in range(1, 11):
        assert pk.solve(Sokoban(level=level)).shortest == pk.solve(ByHand(level=level)).shortest


@pytest.mark.parametrize("shortest", [True, False])
def test_a_sokoban_level_that_starts_on_its_goals_takes_a_push(shortest):
    pack = pk.Pack.read("Round Trip\n#######\n#     #\n# @*  #\n#     #\n#######\nSolution: RurrdL")
    game = Sokoban(level_pack=pack)
    walked = game.apply(game.start(), "N")
    assert game.outcome(game.start()) is game.outcome(walked) is None
    assert game.position(**game.facts(walked)) == walked
    assert len(pk.solve(game, shortest=shortest).moves) == 6
    assert pk.check(game)
    with closing(pk.play(game)) as bench:
        bench.move(pack[0].solutions[0])
        assert bench.game.outcome(bench.state) == "won"
        assert game.position(**game.facts(bench.state)) == bench.state


def test_a_box_that_starts_on_its_goal_and_cannot_move_is_no_win():
    assert pk.solve(Sokoban(room="#####\n#@ *#\n#####")).status == "unsolvable"


def test_sheep_are_penned_or_drown():
    assert (shortest_wins(Sheepdog), shortest_wins(Sheepdog, shyness=2)) == ([3, 4, 9], [2, 4, 9])
    game = Sheepdog(room="@.s.\n.sP.\n....")
    told = [event.text for event in game.events(game.start(), "E")]
    assert told == ["The dog steps east.", "The sheep steps east.", "The sheep steps south."]
    game = Sheepdog(level=2)
    assert game.outcome(game.apply(game.apply(game.start(), "E"), "E")) == "lost"


@pytest.mark.parametrize("level", [1, 2, 3])
def test_the_cars_agree_with_a_plain_search(level):
    game = Cars(level=level)
    board = "".join(game.room.split()).replace(">", ".")
    assert pk.solve(game).shortest == fewest_moves(board) > 5


def test_a_car_may_stand_on_the_exit():
    board = "......" * 2 + "AA...B" + ".....B" + "......" * 2
    assert pk.solve(Cars(room=as_room(board))).shortest == fewest_moves(board) == 2


def test_the_mazes_and_mines_can_be_won():
    assert shortest_wins(Maze) == [5, 14, 23]
    assert shortest_wins(Mine) == [5, 10, 11]


@pytest.mark.parametrize("level", [1, *(pytest.param(n, marks=pytest.mark.release) for n in (2, 3))])
def test_each_honeycomb_has_one_solution(level):
    assert pk.solve(Links(level=level), count="endings").count == 1


def test_lines_drawn_in_any_order_and_from_either_end_are_one_solution():
    assert "Apart from the order of the moves, that is 1." in repr(pk.solve(Links(), count=True))


def test_a_rock_falls_once_its_dirt_is_dug_and_you_have_left():
    game = Mine(room=".O.\n@x.\n#.#\n*#E")
    state = game.apply(game.apply(game.start(), "E"), "E")
    assert game.facts(state)["rock"] == [[1, 2]]


def test_who_cannot_clobber_loses():
    game = Clobber(room="br")
    state = game.apply(game.start(), "a1 b1")
    assert [game.outcome(state, seat) for seat in (1, 2)] == ["won", "lost"]
    assert pk.solve(Clobber(room="brb\nb..")).status == "solved"


def test_a_play_is_saved_and_opens_again(tmp_path):
    with closing(pk.play(Frost(level=2))) as bench:
        bench.move("E E")
        pk.save(bench, tmp_path / "frost.json")
        with closing(pk.load(tmp_path / "frost.json", game=Frost)) as again:
            assert again.state == bench.state
            assert again.state.keys == 1


def test_each_car_has_a_tool_in_its_own_colour():
    icons = [tool.icon for name, tool in tools_for(Cars.level_legend).items() if name.endswith("car")]
    assert len(set(icons)) == len(icons) > 2
