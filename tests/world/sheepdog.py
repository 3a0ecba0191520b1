"""A game that uses only what the manual's pages on worlds describe."""

from traitlets import Int

import puzzlekit as pk


class Sheepdog(pk.WorldGame):
    """Herd every sheep into a pen. Sheep shy away when you come near, and they cannot swim."""

    level_legend = pk.Legend(
        {".": "floor", "#": "wall", "~": "water", "P": "pen", "@": "dog", "s": "sheep"},
        {"dog": "🐕", "sheep": "🐑", "pen": "goal"},
        one="dog",
        solid=["wall", "dog", "sheep"],
    )
    level_pack = """
        The Lane
        @..s.P

        The Pond
        .....
        @.s.~
        .....
        ..P..

        The Flock
        ......
        .s..P.
        @..#..
        .s..P.
        ...~..
    """
    shyness = Int(1, min=1, max=3, help="How near the dog may come.")
    wins_when = pk.all_on("sheep", "pen")
    loses_when = pk.any_on("sheep", "water") | pk.any_on("dog", "water")

    def turn(self, world, way):
        dog = world.one("dog")
        if world.step(dog, way):
            world.together(self.startled(world, dog))

    @pk.rule
    def startled(self, world, dog):
        """Each sheep in a straight line from the dog, and near enough, runs the other way."""
        runs = {}
        for way in "NESW":
            square = dog.square
            for _ in range(self.shyness):
                square = square and world.beside(square, way)
                if square and (sheep := world.at(square, "sheep")):
                    runs[sheep] = way
        return runs
