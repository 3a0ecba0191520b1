import copy
import pickle

import cloudpickle
import numpy as np
import pytest
import traitlets
from traitlets import Dict, Enum, Float, Int, List, Set, TraitError, validate

import puzzlekit as pk
from puzzlekit._core.frozen import FrozenDict


class Ladder(pk.Game):
    level = Int(1, min=1, max=3, help="Which ladder.").tag(level=True)
    rungs = Int(1, min=1, max=50, help="How many rungs.")
    rotten = List(Int(), help="Rungs that break.")
    names = Dict(help="What rungs are called.")
    wet = Set(help="Slippery rungs.")
    tilt = Float(0, min=0, max=1, help="How far it leans.")
    presets = {"Tall": {"rungs": 50}}

    def level_defaults(self):
        return {"rungs": 10 * self.level}

    def check_parameters(self):
        if any(rung > self.rungs for rung in self.rotten):
            raise ValueError("A rotten rung is off the ladder.")

    @pk.table
    def top(self):
        return [self.rungs]


def test_a_level_supplies_defaults_and_explicit_values_override_them():
    game = Ladder(level=2)
    assert game.rungs == 20
    game.level = 3
    assert (game.rungs, game.replace(level=1).rungs) == (30, 10)
    game.rungs = 30
    game.level = 1
    assert game.rungs == 30


def test_a_plain_attribute_in_a_subclass_is_a_new_default_and_keeps_the_trait():
    class Short(Ladder):
        rungs = 3

    class Shorter(Short):
        pass

    assert (Short().rungs, Shorter(level=2).rungs, Short(rungs=4).rungs, Ladder().rungs) == (3, 3, 4, 10)
    with pytest.raises(pk.ParameterError):
        Short().rungs = 99
    with pytest.raises(pk.ParameterError, match="up to 50"):
        type("Long", (Ladder,), {"rungs": 99})


def test_values_are_immutable():
    game = Ladder(rotten=range(2), names={"top": [1]}, wet={1}, rungs=np.int64(4))
    assert (game.rotten, game.names, game.wet, type(game.rungs)) == ((0, 1), {"top": (1,)}, {1}, int)
    assert hash(tuple(game.params.values())) == hash(tuple(game.replace().params.values()))
    with pytest.raises(TypeError, match="immutable"):
        game.names["top"] = 2
    assert pickle.loads(pickle.dumps(game.names)) == FrozenDict(top=(1,))


@pytest.mark.parametrize(
    ("params", "words"),
    [
        ({"rung": 3}, "Did you mean 'rungs'"),
        ({"rungs": 0}, "from 1 up to 50, not 0"),
        ({"rungs": True}, "whole number"),
        ({"rungs": "3"}, "whole number"),
        ({"tilt": float("nan")}, "a number"),
        ({"rotten": [11]}, "off the ladder"),
        ({"rotten": range(10**9)}, "at most"),
    ],
)
def test_mistakes_are_named_and_change_nothing(params, words):
    with pytest.raises(pk.ParameterError, match=words):
        Ladder(**params)
    game = Ladder()
    with pytest.raises(pk.ParameterError, match=words):
        setattr(game, *next(iter(params.items())))
    assert game.params == Ladder().params


def test_a_method_may_not_hide_a_parameter_nor_be_assigned():
    with pytest.raises(pk.ParameterError, match="would hide the parameter 'rungs'"):
        type("Odd", (Ladder,), {"rungs": lambda self: 3})
    with pytest.raises(pk.ParameterError, match="subclass"):
        Ladder().moves = list


def test_observers_links_and_validators_work():
    class Even(Ladder):
        @validate("rungs")
        def _even(self, proposal):
            if proposal.value % 2:
                raise TraitError("rungs must be even")
            return proposal.value

    game, other, seen = Even(), Ladder(), []
    game.observe(lambda change: seen.append((change.name, change.new)))
    traitlets.link((game, "level"), (other, "level"))
    game.level = 2
    assert (seen, other.rungs) == ([("level", 2), ("rungs", 20)], 20)
    with pytest.raises(pk.ParameterError, match="even"):
        game.rungs = 3


@pytest.mark.parametrize(
    "clone", [Ladder.replace, copy.copy, copy.deepcopy, lambda g: pickle.loads(cloudpickle.dumps(g))]
)
def test_tables_follow_the_parameters_and_are_never_copied(clone):
    game = Ladder(rungs=5)
    assert game.top is game.top
    twin = clone(game)
    assert "top" not in vars(twin)
    game.rungs = 6
    assert (game.top, twin.top) == ([6], [5])


def test_presets():
    assert Ladder.preset(" tall ").rungs == 50
    with pytest.raises(pk.ParameterError, match="Did you mean 'Tall'"):
        Ladder.preset("tal")


def test_a_choice_is_read_in_any_letter_case_unless_two_differ_only_by_that():
    class Picky(pk.Nibbler):
        mark = Enum(["x", "X", "Ring"], "x", help="A mark.")

    assert Picky(theme=" Tailoring", mark="ring").params.items() >= {("theme", "tailoring"), ("mark", "Ring")}
    assert (Picky(mark="X").mark, Picky(mark="x").mark) == ("X", "x")


def test_a_parameter_cannot_be_assigned_on_its_class():
    class Eager(pk.GiantsChase):
        reach = 3

    with pytest.raises(pk.ParameterError, match=r"Eager\(reach=1\)"):
        Eager.reach = 1
    assert (Eager().reach, Eager(reach=2).reach) == (3, 2)
