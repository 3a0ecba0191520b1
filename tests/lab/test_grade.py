import pytest
from traitlets import Int

import puzzlekit as pk
from tests.lab import toys


class Lane(pk.GridGame):
    """Walk, or jump a square, to the end of a lane. A pit loses, and in mud one can only wait."""

    level_legend = pk.Legend({".": "floor", "@": "player", "o": "pit", "~": "mud"}, one="player")
    level_pack = """
        pack format: 1

        level: Stroll
        @.

        level: Pits
        @o.o.o.o.o.o.o.o.
        using: jump

        level: Mud
        @.~.
        using: jump
        solution: walk jump

        level: Lawn
        @....
        using: walk
    """
    leap = Int(2, min=1, max=3, help="The length of a jump.")

    def start(self):
        return 0

    def moves(self, state):
        return (
            []
            if self.outcome(state)
            else ["wait"]
            if (state, 0) in self.level_grid["mud"]
            else ["walk", "jump"]
        )

    def apply(self, state, move):
        return state + {"wait": 0, "walk": 1, "jump": self.leap}[move]

    def outcome(self, state):
        return (
            "lost"
            if (state, 0) in self.level_grid["pit"]
            else "won"
            if state >= len(self.room.strip()) - 1
            else None
        )

    def scene(self, state):
        return pk.Scene(1, 1, f"At {state}")


@pytest.fixture(scope="module")
def graded():
    return pk.grade(Lane(), jobs=1)


def test_a_row_for_each_level(graded):
    table = graded.table
    assert table["title"].tolist() == ["Stroll", "Pits", "Mud", "Lawn"]
    assert table["shortest"].tolist() == [1, 8, 2, 2]
    assert table["traps"].tolist() == [0, 0, 1 / 3, 0]
    assert table["attempts"][0] < table["attempts"][2] < table["attempts"][1]
    assert ((table["attempts_low"] >= 1) & (table["attempts_low"] < table["attempts_high"])).all()
    assert "how people play Sokoban" in repr(graded) and graded.chart.to_dict()


def test_moves_that_lose_at_once_raise_the_estimate_and_widen_its_bounds(graded):
    pits = graded.table.loc[1]
    # Each of eight jumps has one fatal move beside it, which is tried first half of the time.
    assert pits["attempts_low"] < 2 and 2 + 1 < pits["attempts"] < 4 + 1 < pits["attempts_high"] < 4 + 2
    assert "moves that lose at once" in repr(graded)
    assert "moves that lose at once" not in repr(pk.grade(Lane(), [1, 4], jobs=1))


def test_a_spike_and_a_shortcut_are_flagged(graded):
    table = graded.table
    assert table["out_of_order"].tolist() == [False, True, False, False]
    assert table["holds"].tolist() == [None, True, True, False]
    assert table["shortcut"].tolist() == [False, False, False, True]
    assert table["note"][3] == "It can be won without 'walk' in 2 moves: jump jump."
    assert "Out of order: level 2. With a shortcut: level 4." in repr(graded)


def test_a_win_shorter_than_the_levels_own_solution_is_a_shortcut():
    row = pk.grade(Lane(leap=3, level_pack="pack format: 1\nlevel: A\n@...\nsolution: walk jump")).table.loc[
        0
    ]
    assert row["shortcut"] and row["note"] == "Its own solution takes 2 moves."


def test_the_table_is_the_same_on_workers_and_for_a_level_alone(graded):
    assert pk.grade(Lane(), jobs=2).table.equals(graded.table)
    assert pk.grade(Lane(), [2]).table["attempts"][0] == graded.table["attempts"][1]


def test_an_edit_stays_with_its_level_and_a_rule_holds_for_all():
    table = pk.grade(Lane(room="@......", leap=1), jobs=1).table
    assert table["status"].tolist() == ["solved", "unsolvable", "unsolvable", "solved"]
    assert table["shortest"][0] == 6 and table["attempts"].isna().tolist() == [False, True, True, False]


def test_a_requirement_can_be_asked_of_every_level():
    assert pk.grade(Lane(), [1, 3], without="jump").table["holds"].tolist() == [True, False]


def test_a_level_too_big_to_map_says_so():
    result = pk.grade(toys.Climb(top=60), max_states=60)
    row = result.table.loc[0]
    assert (row["shortest"], row["mapped"]) == (20, False) and "too big" in row["note"]
    assert result.table[["traps", "positions"]].isna().all(axis=None)
    assert "Judged by one win alone" in repr(result) and row["attempts"] > 1


@pytest.mark.parametrize(("game", "words"), [(toys.Doors(), "hides things"), (toys.Nim(), "has rivals")])
def test_a_level_with_no_map_is_judged_by_its_win(game, words):
    result = pk.grade(game, max_states=200)
    assert result.table["traps"].isna().all() and result.table["attempts"][0] >= 1
    assert words in result.table["note"][0] and result.chart.to_dict()


def test_no_attempts_are_made_up_for_a_level_with_no_known_win():
    result = pk.grade(toys.Climb(top=10**6), max_states=200)
    assert result.table["attempts"].isna().all() and "No answer: level 1" in repr(result)


def test_an_interrupt_keeps_the_levels_that_are_graded():
    class Stopped(Lane):
        def start(self):
            if self.level == 3:
                raise KeyboardInterrupt
            return 0

    result = pk.grade(Stopped(), jobs=1)
    assert result.interrupted and result.table["status"].tolist() == ["solved"] * 2 + ["unknown"] * 2


@pytest.mark.parametrize("levels", [[], [5], 2, "1", range(1, 10**9)])
def test_bad_levels_are_refused(levels):
    with pytest.raises(pk.ParameterError, match="level"):
        pk.grade(Lane(), levels)


def test_a_sweep_over_level_leaves_an_edit_where_it_was_made():
    game = pk.GiantsChase()
    game.room = pk.GiantsChase(level=5).room
    stock = [pk.solve(pk.GiantsChase(level=level)).shortest for level in (2, 3)]
    assert pk.sweep(game, {"level": range(1, 4)}, jobs=1).table["shortest"].tolist()[1:] == stock


def test_a_sweep_checks_each_levels_own_requirement():
    result = pk.sweep(Lane(), {"level": [1, 3, 4], "leap": [1, 2]}, jobs=1)
    assert result.table["holds"].tolist() == [None, None, False, True, False, False]
    assert "requirement fails with level=3, leap=1; level=4, leap=1; level=4, leap=2." in repr(result)
    assert "holds" not in pk.sweep(Lane(), {"level": [1]}).table


def test_a_sweep_can_count_only_some_wins():
    result = pk.sweep(Lane(), {"level": [1, 3]}, without="jump", jobs=1)
    assert result.table["status"].tolist() == ["solved", "unsolvable"] and result.table["holds"][1]
    assert "Only wins without 'jump' were counted" in repr(result)
    assert pk.sweep(Lane(), {"level": [4]}, using="walk").table["shortest"][0] == 3
    with pytest.raises(pk.ParameterError, match="leave bot out"):
        pk.sweep(Lane(), "level", "random", using="walk")


@pytest.mark.parametrize("seed", range(3))
def test_generate_makes_a_level_that_needs_one_thing_and_not_another(seed):
    made = pk.generate(toys.Climb(top=12), 5, seed, using="1", without="2")
    assert pk.solve(made).shortest == 5
    assert [pk.solve(made, without=word).status for word in "12"] == ["unsolvable", "solved"]


def test_generate_says_when_only_the_requirement_stood_in_the_way():
    with pytest.raises(pk.NoLevelFound, match="not proved to be won only using '1'"):
        pk.generate(toys.Climb(top=3), 1, using="1", tries=20)


@pytest.mark.parametrize("line", ["solution: W W", "solution: E", "using: juggle"])
def test_what_is_kept_with_a_level_and_does_not_work_is_named(line):
    graded = pk.grade(pk.GiantsChase(level_pack=f"pack format: 1\n\nlevel: A\n@ . G\n{line}"), jobs=1)
    assert "See the note about its stored solution or requirement: level 1." in repr(graded)
    assert graded.table["note"][0]


def test_nearly_all_is_never_shown_as_all():
    class Cliff(pk.Game):
        def start(self):
            return 0

        def moves(self, state):
            return ["on", "off"] if state == 0 else ["on"]

        def apply(self, state, move):
            return -1 if move == "off" else state + 1

        def outcome(self, state):
            return "won" if state < 0 else "lost" if state == 500 else None

    assert '"99.8%"' in pk.grade(Cliff()).chart.to_json()
