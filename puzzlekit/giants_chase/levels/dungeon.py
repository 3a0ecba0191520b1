"""The dungeon. Level 1 and the first draft are the designer's; each later room is built round one idea.

A motto hints at that idea without giving the giants' rules away.
"""

from inspect import cleandoc

from puzzlekit.kit import FrozenDict, Level, Pack


def level(name: str, motto: str, picture: str, **rules: object) -> Level:
    settings = FrozenDict({parameter: str(value) for parameter, value in rules.items()})
    return Level(name, cleandoc(picture), notes=motto, settings=settings)


FIRST_DRAFT = cleandoc("""
    . . . . . . . .
    . . . . . . . .
    . . . . . . . .
    . . . . . . . .
    . . . G[+]. . .
    . . .[x]G . . .
    . . . . . . . .
    . . . . . . . .
    . . . . . . . .
    @ . . . . . . .
""")

_LEVELS = (
    level(
        "Down the Rabbit Hole",
        "The giants want to catch you. Reach the rabbit hole.",
        """
        . . . . . . . .
        . . . . . G G .
        . . . . . G G .
        . . . . . . . .
        . . . . + . . .
        . . . x . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        @ . . . . . . .
        """,
    ),
    level(
        "A Private Lesson",
        "Just one giant. Watch what each sort of step does to him.",
        """
        . . . . . G
        . . . . . .
        . . x . . .
        . . . . . .
        . . . . . .
        @ . . . . .
        """,
    ),
    level(
        "The Pillared Hall",
        "Stone is stone, even to a giant.",
        """
        . . . . . . .
        . . . . . G .
        . . # . # . .
        . . . . . + .
        . . # . # . .
        . . x . . . .
        @ . . . . . .
        """,
    ),
    level(
        "A Tight Squeeze",
        "This hole is narrow. You will need more time than you think.",
        """
        . . . . . . .
        . . x . . + .
        . . . . . . .
        . . . G . . .
        . . . . . . .
        . . . . . . .
        @ . . . . . .
        """,
        vulnerable_turns=2,
    ),
    level(
        "The Long Stare",
        "Sentries are patient, and they never blink.",
        """
        . . . . . . . G
        . . . . . . . .
        . . . # . . . .
        . . . t . . t .
        . . . y # . . .
        . . . . . . . .
        @ . . . . . . .
        """,
    ),
    level(
        "Seven-League Boots",
        "Striders laugh at a head start.",
        """
        . . . . . . . .
        . G . . . . . .
        . . . . . . . .
        . . # . . # . .
        . . . . . . . .
        . r . . b . . .
        . . . . . . . @
        """,
    ),
    level(
        "Over the Garden Wall",
        "Leapers have never understood what walls are for.",
        """
        . . . . . . .
        . j . G . . .
        . . . . . + .
        . # # . # # .
        . . . . . . .
        . j . . . . .
        . . . @ . . .
        """,
    ),
    level(
        "A Cold Draught",
        "A chill follows you whenever you step south.",
        """
        . . . . . . .
        . . . . . . .
        . . . . . . .
        @ . + # . G .
        . . . . . . .
        . x . . . x .
        . . . . . . .
        """,
        on_south="freeze",
    ),
    level(
        "The Tilting Floor",
        "Step on the slant, and the whole room leans with you.",
        """
        . . . . . . . .
        . . . . . . G .
        . x . . # . . .
        . . . . . . . .
        . . . # . . . .
        . . . . + . . .
        @ . . . . . . .
        """,
        on_diagonal="push",
    ),
    level(
        "Jam Tarts",
        "Walk straight, and they follow their noses.",
        """
        . . . . @ . . .
        . . . . . . . .
        . . . . . . . .
        . . # # # . . .
        . . . x . . . .
        . x . G . . . .
        . . . . . . . .
        """,
        on_straight="lure",
    ),
    level(
        "Change Places",
        "Step on the slant, and nobody stays in their seat.",
        """
        . . . . . . . .
        . . . . . . . .
        . + . # . . . .
        . G . . . . . @
        . . . . # r . .
        . . . . . . . .
        . . . . . . . .
        """,
        on_diagonal="swap",
    ),
    level(
        "No Skirting Board",
        "The ceiling is high here, right up to the walls.",
        """
        G . . . . . .
        . x . . . . .
        . . # . . + .
        . . . . . . .
        . . . . # . .
        . . . . . . .
        . . . . . . @
        """,
        open_edges=True,
    ),
    level(
        "Slow and Many",
        "They have eaten too much, but there are four of them.",
        """
        . . . . . . . .
        . . . . + x G .
        . . . . . . . .
        . x . . . . . .
        . . . . . . x .
        . . . . . . . .
        @ . . . . . . .
        """,
        reach=1,
    ),
    level(
        "The Queen's Court",
        "Everyone has come to see you off. The south wind is still cold.",
        """
        . . . . . . . . .
        . . . # G # . . .
        . . . . . . . . .
        . . # . . j # . .
        . . . . . . . . .
        . . # b x . # t .
        . . . . . . . . .
        . . . . @ . . . .
        """,
        on_south="freeze",
    ),
)

DUNGEON = Pack(_LEVELS, "The Dungeon")
