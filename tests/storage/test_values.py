"""A value comes back from a save as itself, or the save is refused."""

import dataclasses
import enum
import json
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

import pytest
import traitlets
from hypothesis import given, settings
from hypothesis import strategies as st

import puzzlekit as pk
from tests.widgets.page import Page

SECRETS = {"step": 1, "key": "not-for-friends"}


class Key(enum.Enum):
    red = 1
    blue = 2


@dataclasses.dataclass(frozen=True)
class Door:
    key: Key
    at: tuple = (0, 0)


class Spot(NamedTuple):
    x: int
    y: int


class Hall(NamedTuple):
    held: object = None
    steps: int = 0


class Keys(pk.Game):
    needed = traitlets.Enum(list(Key), Key.red, help="The key that wins.")
    extra = traitlets.Any(None, help="Anything at all.")

    def start(self):
        return Hall()

    def moves(self, state):
        return ["step"]

    def apply(self, state, move):
        return state._replace(steps=state.steps + SECRETS["step"])

    def outcome(self, state):
        return None

    def scene(self, state):
        return pk.Scene(1, 1)


def reopened(source, game=Keys):
    bench = pk.load(source, game=game)
    bench.close()
    return bench


def code_of(game, **options):
    bench = pk.play(game, **options)
    bench.close()
    return bench.code


VALUES = [
    Key.blue,
    Door(Key.blue, (1, 2)),
    Spot(1, 2),
    pk.kit.FrozenDict({1: "a", Key.red: Spot(3, 4)}),
    b"\0a",
    pk.kit.Squares([(1, 0), (0, 1)]),
]


@pytest.mark.parametrize("value", VALUES, ids=repr)
def test_a_value_comes_back_in_a_set_up_position_and_in_a_parameter(play, tmp_path, value):
    bench = play(Keys(extra=value, needed=Key.blue), state=Hall(value, 2))
    bench.move("step")
    bench.game.needed = Key.red
    bench.game.needed = Key.blue
    for again in (bench, reopened(pk.save(bench, tmp_path / "run.json")), reopened(bench.code)):
        assert repr((again.state, again.game.extra, again.game.needed)) == repr(
            (Hall(value, 3), value, Key.blue)
        )


@settings(max_examples=25)
@given(
    st.recursive(
        st.sampled_from([None, True, 1, 0.5, "$enum", "red", *VALUES]),
        lambda inner: (
            st.tuples(inner, inner)
            | st.frozensets(inner, max_size=1)
            | st.builds(Door, inner)
            | st.dictionaries(inner, inner, max_size=2).map(pk.kit.FrozenDict)
        ),
        max_leaves=5,
    )
)
def test_values_within_values_come_back(value):
    again = reopened(code_of(Keys(extra=value), state=Hall(value)))
    assert repr(again.state.held) == repr(again.game.extra) == repr(value)


def test_a_value_that_would_not_come_back_is_refused():
    hidden = enum.Enum("Hidden", "thing").thing
    with pytest.raises(pk.SaveError, match=r"cannot hold extra=.*know no Hidden\.thing"):
        code_of(Keys(extra=hidden))
    for value in (hidden, Fraction(1, 3)):
        with pytest.raises(pk.SaveError, match=r"know no Hidden|would not open as it was"):
            code_of(Keys(), state=Hall(value))


def test_a_member_that_the_rules_have_lost_is_named(play, tmp_path):
    path = pk.save(play(Keys(needed=Key.blue)), tmp_path / "run.json")
    path.write_text(path.read_text().replace('"blue"', '"green"'))
    loaded = pk.load(path, game=Keys)
    notice = Page(loaded).notice
    loaded.close()
    assert "needed was 'green', and is now <Key.red: 1>" in notice


def test_an_enum_parameter_of_version_2_comes_back():
    again = reopened(Path(__file__).parents[1] / "samples" / "own-class-2" / "Keys.json")
    assert (again.game.needed, again.state) == (Key.blue, Hall(None, 1))


def test_a_save_holds_no_variables_value_and_a_code_no_source(play, tmp_path):
    bench = play(Keys())
    content = pk.save(bench, tmp_path / "run.json").read_text()
    assert (
        "not-for-friends" not in content and "class Keys(pk.Game):" in json.loads(content)["game"]["source"]
    )
    with pytest.raises(pk.SaveError, match=r"game=Keys\)\.$"):
        pk.load(bench.code)
