from contextlib import closing

import pytest

import puzzlekit as pk
from tests.levels.games import Sokoban


def test_a_dozen_levels_are_solvable_and_get_longer():
    found = [pk.solve(Sokoban(level=level), max_states=60_000) for level in range(1, 13)]
    assert {each.status for each in found} == {"solved"}
    lengths = [len(each.moves) for each in found]
    assert lengths[:10] == sorted(lengths[:10])
    assert min(lengths[10:]) > lengths[9]
    assert len(Sokoban().level_pack) == 12


def test_it_keeps_the_contract():
    assert pk.check(Sokoban(level=3))


def test_a_collections_stored_solution_wins():
    pack = pk.Pack.read("Bend\n6#|#4-#|#@$2-#|3#.-#|2-4#\n\nSolution\nRur\nD\n")
    with closing(pk.play(Sokoban(level_pack=pack))) as bench:
        with pytest.raises(pk.IllegalMove, match="Move 1, 'west'"):
            bench.move("lRurD")
        bench.move(pack[0].solutions[0])
        assert bench.game.outcome(bench.state) == "won"


def test_a_level_that_starts_on_its_goals_takes_a_push():
    found = pk.solve(Sokoban(room="#######\n#     #\n# @*  #\n#     #\n#######"))
    assert found.shortest == 6


def test_a_shortcut_that_declares_nothing_goes_when_any_rule_is_overridden():
    class Ghost(Sokoban):
        def can_step(self, state, move):
            return state.player in self.level_grid.squares

    found = pk.solve(Ghost(room="#####\n#$ .#\n#@  #\n#####"))
    assert found.shortest == 4
    assert "Ghost overrides can_step" in repr(found)
