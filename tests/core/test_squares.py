import operator
import pickle

import pytest

from puzzlekit.kit import DIAGONAL, DIRECTIONS, STRAIGHT, Squares, mirrored, opposite, step, towards, turned

BOARD = Squares.rectangle(4, 3)


def test_a_step_goes_by_a_name_or_an_offset():
    assert step((2, 2), "N") == (2, 1)
    assert step((2, 2), "SW", times=3) == (-1, 5)
    assert step((2, 2), (1, -2)) == (3, 0)


@pytest.mark.parametrize("name", DIRECTIONS)
def test_directions_agree_with_each_other(name):
    across, down = DIRECTIONS[name]
    assert step(step((0, 0), name), opposite(name)) == (0, 0)
    assert DIRECTIONS[turned(name, 90)] == (-down, across)
    assert turned(turned(name, 45), -45) == name
    assert towards((5, 5), step((5, 5), name, 4)) == name


def test_places_out_of_line_have_no_direction():
    assert [towards((0, 0), place) for place in [(0, 0), (1, 2), (-4, 2)]] == [None] * 3


def test_bad_ways_are_refused():
    for attempt in (lambda: step((0, 0), "up"), lambda: opposite("up"), lambda: BOARD.ray((0, 0), "up")):
        with pytest.raises(ValueError, match="'up' is not a direction"):
            attempt()
    with pytest.raises(ValueError, match="multiple of 45"):
        turned("N", 30)
    with pytest.raises(ValueError, match="leads somewhere"):
        BOARD.ray((0, 0), (0, 0))


def test_an_offset_is_mirrored_without_repeats():
    assert mirrored((0, 2)) == ((0, -2), (-2, 0), (2, 0), (0, 2))
    assert len(mirrored((1, 2))) == 8


@pytest.mark.parametrize("join", [operator.or_, operator.and_, operator.sub, operator.xor])
def test_sets_made_from_squares_are_in_reading_order(join):
    plain, other = frozenset(BOARD), frozenset(Squares.rectangle(3, 4, left=2, top=-1))
    for joined in (join(BOARD, other), join(plain, Squares(other)), join(BOARD, set(other))):
        assert list(joined) == sorted(join(plain, other), key=lambda place: place[::-1])


def test_squares_stand_in_for_a_frozenset():
    assert {frozenset(BOARD): "found"}[BOARD] == "found"
    assert list(pickle.loads(pickle.dumps(BOARD))) == list(BOARD)
    with pytest.raises(TypeError):
        BOARD - (0, 0)


def test_gaps_and_walls_stop_steps_and_rays():
    floor, walls = BOARD - {(2, 0)}, {frozenset({(1, 1), (2, 1)})}
    assert floor.neighbours((1, 1), walls=walls) == ((1, 0), (1, 2), (0, 1))
    assert floor.neighbours((1, 1), DIAGONAL) == ((2, 2), (0, 2), (0, 0))
    assert floor.ray((0, 0), "E") == ((1, 0),)
    assert floor.ray((3, 1), "W", walls) == ((2, 1),)
    assert floor.ray((0, 0), "SE") == ((1, 1), (2, 2))
    assert floor.distances([(1, 0)], walls=walls)[3, 0] == 6


def test_distances_run_from_the_nearest_start():
    row = Squares.rectangle(4, 1)
    assert row.distances([(3, 0), (0, 0), (9, 9)]) == {(0, 0): 0, (3, 0): 0, (1, 0): 1, (2, 0): 1}


def test_regions_depend_on_the_ways():
    squares = Squares([(2, 2), (0, 0), (1, 1), (1, 2)])
    assert squares.regions() == ({(0, 0)}, {(1, 1), (1, 2), (2, 2)})
    assert squares.regions(STRAIGHT + DIAGONAL) == (squares,)
    assert squares.region((5, 5)) == set()
