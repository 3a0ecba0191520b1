import pytest

import puzzlekit as pk
from tests.lab.toys import Climb, Nim


def test_the_level_has_a_wanted_length_and_the_game_is_untouched():
    game = Climb(top=18)
    made = pk.generate(game, shortest=range(8, 10))
    assert pk.solve(made).shortest in (8, 9)
    assert (type(made), made.top, game.holes) == (Climb, 18, ())


def test_unique():
    assert pk.solve(pk.generate(Climb(top=16), 6, unique=False), count=True).count > 1
    found = pk.solve(pk.generate(Climb(top=16), 6, unique=True), count=True)
    assert (found.shortest, found.count) == (6, 1)


def test_the_seed_settles_the_level():
    levels = [pk.generate(Climb(top=18), 8, seed=seed).holes for seed in (0, 0, 1)]
    assert levels[0] == levels[1] != levels[2]


def test_the_level_is_new_even_if_the_old_one_fits():
    assert pk.generate(Climb(), 4).holes


def test_running_out_of_tries_says_what_happened():
    with pytest.raises(RuntimeError, match=r"30 to 39 moves was found. Of 50 tries, .*too short") as failure:
        pk.generate(Climb(), range(30, 40), tries=50)
    assert pk.solve(failure.value.nearest).shortest == 5


def test_a_level_that_the_solver_cannot_settle_is_never_given():
    with pytest.raises(RuntimeError, match="past max_states"):
        pk.generate(Climb(top=30), 10, tries=5, max_states=4)


def test_levels_that_the_game_refuses_are_skipped_and_reported():
    class Overreaching(Climb):
        def vary_level(self, rng):
            return {"stride": 99}

    with pytest.raises(RuntimeError, match=r"3 were refused by the game.*stride must be"):
        pk.generate(Overreaching(), 4, tries=3)


def test_a_game_that_cannot_vary_its_level_is_told_what_to_write():
    with pytest.raises(NotImplementedError, match="vary_level"):
        pk.generate(Nim())


@pytest.mark.parametrize("shortest", [range(5, 5), range(10**12), 0, "10", [3.5], None])
def test_bad_lengths_are_refused(shortest):
    with pytest.raises(pk.ParameterError, match="shortest"):
        pk.generate(Climb(), shortest)


@pytest.mark.parametrize("seed", range(6))
def test_it_never_steps_from_a_level_that_can_be_won_to_one_that_cannot(seed):
    varied = []

    class Brittle(Climb):
        def vary_level(self, rng):
            varied.append(self.holes)
            wall = {20, 21, 22} if rng.random() < 0.7 else set()
            return {"holes": sorted({*super().vary_level(rng)["holes"], *wall})}

    assert pk.solve(pk.generate(Brittle(top=24), 9, seed=seed)).shortest == 9
    assert all(pk.solve(Climb(top=24, holes=holes)).status == "solved" for holes in set(varied))


@pytest.mark.parametrize("holes", [(4, 5, 6), tuple(range(1, 24, 2))])
def test_it_can_begin_from_a_level_that_is_unsolvable_or_too_long(holes):
    assert pk.solve(pk.generate(Climb(top=24, holes=holes), 9)).shortest == 9
