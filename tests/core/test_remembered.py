"""Nothing that the kit remembers outlasts a change to what the rules read."""

import threading
from contextlib import closing
from functools import cache, partial
from types import ModuleType, SimpleNamespace
from typing import NamedTuple

import numpy as np
import pytest
from traitlets import Callable

import puzzlekit as pk

#: Each is a cell that gives `stride()` the answer 1, and then a later one that makes it 3.
CELLS = {
    "variable": ("N = 1\ndef stride(): return N", "N = 3"),
    "function": ("def stride(): return 1", "def stride(): return 3"),
    "helper's helper": ("def far(): return 1\ndef stride(): return far()", "def far(): return 3"),
    "new variable": ("def stride(): return globals().get('N', 1)", "N = 3"),
    "list in a dict": ("N = {'all': [1]}\ndef stride(): return N['all'][0]", "N['all'][0] = 3"),
    "set": ("N = {1}\ndef stride(): return max(N)", "N.add(3)"),
    "long list": ("N = [1] * 5000\ndef stride(): return N[-1]", "N[-1] = 3"),
    "namespace": ("N = SimpleNamespace(n=1)\ndef stride(): return N.n", "N.n = 3"),
    "class": ("class N:\n n = 1\ndef stride(): return N.n", "N.n = 3"),
    "object": ("class C:\n n = 1\nN = C()\ndef stride(): return N.n", "N.n = 3"),
    "method": ("class C:\n def get(self): return N\nN = 1\nstride = C().get", "N = 3"),
    "slots": ("class C:\n __slots__ = 'n',\nN = C()\nN.n = 1\ndef stride(): return N.n", "N.n = 3"),
    "array": ("N = np.ones(4, int)\ndef stride(): return int(N[2])", "N[2] = 3"),
    "module": ("M = module()\nM.n = 1\ndef stride(): return M.n", "M.n = 3"),
    "name new to a module": ("M = module()\ndef stride(): return getattr(M, 'n', 1)", "M.n = 3"),
    "partial": ("N = 1\nstride = partial(lambda more: N + more, 0)", "N = 3"),
    "cached helper": ("N = 1\n@cache\ndef stride(): return N", "N = 3\nstride.cache_clear()"),
    "default": ("N = [1]\ndef stride(n=N): return n[0]", "N[0] = 3"),
    "another game": ("G = pk.InkBombs(bombs=1)\ndef stride(): return G.bombs", "G.bombs = 3"),
    "unwatchable": ("N = threading.local()\nN.n = 1\ndef stride(): return N.n", "N.n = 3"),
    "reloaded code": ("def stride(): return 1", "stride.__code__ = (lambda: 3).__code__"),
}
RULES = """
class Walk(pk.Game):
    @pk.table
    def tabled(self):
        return stride()

    @pk.remembered
    def kept(self, state):
        return stride()

    def start(self):
        return 0

    def moves(self, state):
        return ["table", "rule", "function"]

    def apply(self, state, move):
        return state + {"table": self.tabled, "rule": self.kept(state), "function": outside(self)}[move]

    def outcome(self, state):
        return "won" if state >= 6 else None

@pk.table
def outside(game):
    return stride()

class Striders(pk.GiantsChase):
    def strides(self, giant):
        return range(1, stride() + 1)
"""


def module():
    made = ModuleType("helpers")
    made.__file__ = __file__
    return made


def notebook(*cells):
    names = {"__name__": "__main__", "pk": pk, "np": np, "module": module, "partial": partial, "cache": cache}
    names |= {"SimpleNamespace": SimpleNamespace, "threading": threading}
    for cell in cells:
        exec(cell, names)
    return names


@pytest.mark.parametrize("kind", CELLS)
@pytest.mark.parametrize(
    "ask",
    [
        lambda game: game.tabled,
        lambda game: game.kept(0),
        lambda game: game.apply(0, "table"),
        lambda game: game.apply(0, "rule"),
        lambda game: game.apply(0, "function"),
        lambda game: 6 // pk.solve(game).shortest,
    ],
)
def test_a_later_cell_reaches_a_game_that_exists(kind, ask):
    first, later = CELLS[kind]
    names = notebook(first, RULES)
    game = names["Walk"]()
    assert ask(game) == ask(game) == 1
    exec(later, names)
    assert ask(game) == 3


@pytest.mark.parametrize("kind", CELLS)
def test_it_reaches_the_table_of_measurements(kind):
    first, later = CELLS[kind]
    names = notebook(first, RULES)
    game = names["Walk"]()
    assert list(pk.variants(game, game, jobs=1).table.shortest) == [6, 6]
    exec(later, names)
    assert list(pk.variants(game, game, jobs=1).table.shortest) == [2, 2]


def test_it_reaches_an_override_whose_answers_a_built_in_game_remembers():
    names = notebook("N = 1\ndef stride(): return N", RULES)
    game = names["Striders"]()
    for reach in (1, 2, 3, 1, 2, 3, 3, 3, 1, 1, 2):
        names["N"], plain = reach, pk.GiantsChase(reach=reach)
        assert game.successors(game.start()) == plain.successors(plain.start())


def test_it_reaches_the_positions_on_a_workbench():
    names = notebook(CELLS["variable"][0], RULES)
    with closing(pk.play(names["Striders"](level=2))) as bench:
        for reach in (1, 2):
            names["N"], plain = reach, pk.GiantsChase(level=2, reach=reach)
            bench.move("N")
            assert bench.state == plain.apply(plain.start(), "N")
            bench.undo()
        bench.redo()
        names["N"], plain = 1, pk.GiantsChase(level=2, reach=1)
        bench.game = bench.game
        assert bench.state == plain.apply(plain.start(), "N")


def test_it_reaches_an_added_move_that_was_tried_when_it_was_listed():
    coins = [1]

    class Purse(NamedTuple):
        coins: int

    class Finding(pk.Game):
        def start(self):
            return Purse(0)

        def moves(self, state):
            return []

        def apply(self, state, move):
            return state

        def outcome(self, state):
            return None

        @pk.move("find")
        def find(self, state):
            return Purse(coins[0])

    game = Finding()
    assert game.moves(state := game.start()) == ["find"]
    coins[0] = 3
    assert game.apply(state, "find") == (3,)


def test_it_reaches_a_function_that_is_a_parameter():
    class Given(pk.GiantsChase):
        stride = Callable()

        @pk.table
        def tabled(self):
            return self.stride()

    names = notebook(CELLS["variable"][0])
    game = Given(stride=names["stride"])
    assert game.tabled == 1
    names["N"] = 3
    assert game.tabled == 3


def test_it_reaches_a_mixin_and_an_attribute_of_the_game():
    class Mixin:
        def far(self):
            return 1

    class Mixed(Mixin, pk.GiantsChase):
        _more = 0

        @pk.table
        def total(self):
            return self.far() + self._more

    game = Mixed()
    assert game.total == 1
    Mixin.far = lambda self: 2
    assert game.total == 2
    for more in (1, 5):
        game._more = more
        assert game.total == 2 + more


@pytest.mark.parametrize("kind", sorted(CELLS.keys() - {"new variable", "unwatchable", "slots"}))
def test_answers_are_kept_while_nothing_changes(kind, capsys):
    rules = RULES.replace("return stride()", "print('ran')\n        return stride()", 2)
    game = notebook(CELLS[kind][0], rules)["Walk"]()
    assert [game.apply(0, "rule") for _ in range(5)] == [1] * 5
    assert capsys.readouterr().out.count("ran") == 2
