"""`find_levels`: every claim about a found level is checked here by solving it again."""

import pytest

import puzzlekit as pk
from tests.world.games import Frost

EMPTY = "....G\n.....\n.....\n@...."
GIANT = "straight giant"


def found(game=None, n=3, **asked):
    asked = {"shortest": range(6, 12), "seconds": 120, "jobs": 1, **asked}
    return pk.find_levels(game or pk.GiantsChase(room=EMPTY), n, **asked)


def games(pack, cls=pk.GiantsChase):
    return [cls(level_pack=pack, level=number) for number in range(1, len(pack) + 1)]


def without(game, *squares):
    grid, legend = game.level_grid, game.level_legend
    return game.replace(room=legend.write(grid.painted({at: grid.squares[at][1:] for at in squares})))


@pytest.fixture(scope="module")
def pack():
    return found(place={GIANT: (1, 2)}, needs=[GIANT])


def test_each_level_is_as_asked_and_holds_nothing_needless(pack):
    assert isinstance(pack, pk.Pack) and len({level.text for level in pack}) == 3
    for game, level in zip(games(pack), pack, strict=True):
        shortest, grid = pk.solve(game).shortest, game.level_grid
        assert 6 <= shortest < 12 and len(grid[GIANT]) in (1, 2)
        assert len(level.solutions[0].split(", ")) == shortest and f"{shortest} moves" in level.notes
        assert pk.solve(without(game, *grid[GIANT])).shortest != shortest
        assert all(pk.solve(without(game, at)).shortest != shortest for at in grid[GIANT] | grid["wall"])


def test_the_hardest_comes_first_and_each_is_shown_with_its_win(pack):
    attempts = pk.grade(pk.GiantsChase(level_pack=pack), jobs=1).table["attempts"].tolist()
    assert attempts == sorted(attempts, reverse=True)
    shown = pack._repr_html_()
    assert shown.count("<img") == 3 and "traps" in shown and pack[0].solutions[0].replace(",", "") in shown
    assert pk.Pack.read(pack.text) == pack


@pytest.mark.release
def test_workers_find_the_same_levels(pack):
    assert found(place={GIANT: (1, 2)}, needs=[GIANT], jobs=2) == pack


def test_levels_that_show_off_a_new_rule():
    class Sleepy(pk.GiantsChase):
        reach = 1

    pack = found(Sleepy(room=EMPTY), 2, needs=GIANT, differs_from=pk.GiantsChase(), shortest=range(4, 12))
    for level in pack:
        assert (
            pk.solve(Sleepy(room=level.text)).shortest != pk.solve(pk.GiantsChase(room=level.text)).shortest
        )


def test_it_names_the_condition_that_failed():
    class Plain(pk.GiantsChase):
        vary_level = pk.GridGame.vary_level

    with pytest.raises(pk.NoLevelFound, match=r"won only using 'turn'.*It can with .*giant.*place="):
        pk.generate(Plain(room=EMPTY), range(3, 9), using="turn", tries=30)
    with pytest.raises(pk.NoLevelFound, match="came out the same under GiantsChase"):
        found(differs_from=pk.GiantsChase, shortest=range(2, 9), seconds=0.5)


def test_it_names_the_thing_that_the_room_lacks():
    bare = Frost(room="@...\n....\n...E")
    with pytest.raises(pk.NoLevelFound, match=r'It can with ice.*place=\{"ice"') as error:
        pk.generate(bare, range(2, 9), using="slide", tries=10)
    assert "Did you mean" not in str(error.value)
    with pytest.raises(pk.NoLevelFound, match=r"too little key.*The room has no ice, door"):
        found(bare, place={"key": 1}, shortest=range(1, 30), seconds=0.5)


@pytest.mark.parametrize(
    ("asked", "message"),
    [
        ({"place": {"straigt giant": 1}}, "Did you mean 'straight giant'"),
        ({"place": {GIANT: (3, 1)}}, "a number, or two"),
        ({"place": {GIANT: 99}}, "20 squares"),
        ({"seconds": 0}, "seconds"),
        ({"differs_from": "old"}, "differs_from"),
    ],
)
def test_a_bad_request_is_refused(asked, message):
    with pytest.raises(pk.ParameterError, match=message):
        found(**asked)
