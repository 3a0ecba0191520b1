"""The designer's six room types and twelve lists, and a seventh room and a pack of our own."""

from puzzlekit.kit import FrozenDict, Level, Pack

GOALS = ("rooms", "campaign", "loops", "checkpoints", "endless")

ROOM_TYPES = """\
1
+---+
|   |
+ ^ +

2
+   +
|   |
+   +
|   |
+ ^ +

3
+---+   +---+
      .
+---+ ^ +---+

4
+---+---+
| o   o |
+       +
|       |
+ ^ +---+

5
+---+---+---+---+---+

+---+---+ ^ +---+---+

6
+---+---+---+
| .   .   . |
+           +
| .   .   . |
+---+ ^ +---+
"""

#: Not among `ROOM_TYPES`, where it would change every roll of the dice and take the number of a reader's own.
CLOISTER = """\
7
+---+   +---+
|           |
+   +---+   +
| . | # | o |
+   +---+   +
|           |
+---+ ^ +---+
"""

LEVELS = {
    1: (5, 5, 5, 6, 4),
    2: (3, 1, 2, 6, 2, 4),
    3: (6, 6, 3),
    4: (3, 4, 5, 6),
    5: (4, 4),
    6: (4, 4, 6),
    7: (3, 6, 2, 2, 2),
    8: (4, 1, 5),
    9: (3, 5, 3, 5),
    10: (2, 6, 1, 4),
    11: (3, 3, 2, 1, 5),
    12: (4, 2, 6, 3, 5),
}

CAMPAIGN = tuple(LEVELS)
CHECKPOINTS = ((0, 6), (6, 6), (6, 0))

WALLET = Pack(
    tuple(Level(settings=FrozenDict(rooms=str(list(rooms)))) for rooms in LEVELS.values()), "The Twelve Lists"
)


def _level(title: str, hint: str, rooms: list[int], using: str, **rules: object) -> Level:
    """One hit ends such a level, and its only bombs are those found, unless `rules` say otherwise."""
    settings = {"rooms": rooms, "health": 1, "poise": 0, "bombs": 0, **rules, "using": using}
    return Level(title, notes=hint, settings=FrozenDict({key: str(value) for key, value in settings.items()}))


#: No level here can be won without the events that it names.
LAST_DROP = Pack(
    (
        _level("Empty Pockets", "Only one way round the cloister is safe.", [7, 1], "loot", loot="square"),
        _level(
            "Catch Your Breath",
            "You can take two hits, if they are far enough apart.",
            [6, 2, 3],
            "poise",
            poise=1,
        ),
        _level(
            "The Courtyard",
            "A room that you dread needs somewhere else to go.",
            [7, 6, 5],
            "hole",
            loot="square",
        ),
        _level(
            "The Doorkeeper", "There is one bomb, and no wall is worth it.", [7, 3], "kill", loot="square"
        ),
        _level("Keep the Door", "The way out can be used only once.", [7, 6, 2, 2], "loot, hole"),
        _level(
            "Side by Side",
            "These monsters follow you, so one had better not be drawn.",
            [7, 7],
            "cut off",
            bombs=1,
            follow_range=2,
        ),
        _level(
            "There and Back",
            "Both flags are in dead ends.",
            [1],
            "backtrack",
            bombs=1,
            goal="checkpoints",
            checkpoints=[[0, 2], [2, 0]],
        ),
    ),
    "The Last Drop",
)
