"""Small games that are played by gestures."""

from typing import NamedTuple

import puzzlekit as pk
from puzzlekit.kit import step


class Trail(NamedTuple):
    player: tuple
    trail: tuple


class HexTrail(pk.GridGame):
    """Draw a line from the player, over hexagons."""

    level_legend = pk.Legend({".": "floor", "@": "player", "t": "trail"}, {"trail": "🐾"}, hexagons=True)
    level_pack = pk.Pack([" @ . .\n. . . .\n . . ."])

    def start(self):
        return Trail(self.level_grid.one("player"), ())

    def moves(self, state):
        near = {way: self.level_grid.beside(state.player, way) for way in self.level_grid.ways}
        return [way for way, place in near.items() if place and place not in state.trail]

    def apply(self, state, move):
        return Trail(self.level_grid.beside(state.player, move), (*state.trail, state.player))

    def outcome(self, state):
        return None if self.moves(state) else "won"


class DrawnTrail(HexTrail):
    def scene(self, state, seat, ui, events):
        scene, ways = super().scene(state, seat, ui, events), self.level_grid.ways
        scene.paths(ui, {(state.player, step(state.player, ways[way])): way for way in self.moves(state)})
        return scene


class Rook(pk.Game):
    """A piece goes anywhere along its row."""

    def start(self):
        return 0

    def moves(self, state):
        return [str(x) for x in range(4) if x != state]

    def apply(self, state, move):
        return int(move)

    def outcome(self, state):
        return None

    def scene(self, state, ui):
        scene = pk.Scene(4, 2)
        for x in range(4):
            for y in range(2):
                scene.square(x, y, f"{x} {y}")
        scene.add("rook", pk.art.sprite("🏰"), state, 0)
        scene.drags(ui, {((state, 0), (int(move), 0)): move for move in self.moves(state)})
        return scene
