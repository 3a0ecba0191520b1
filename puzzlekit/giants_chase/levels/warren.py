"""The warren: small rooms that cannot be won without the trick that each is named for."""

from puzzlekit.kit import Pack

from .dungeon import level

_LEVELS = (
    level(
        "The Ice House",
        "Step south, and everything stops.",
        """
        . . G . .
        # . . . .
        . # . + .
        @ . . x .
        # . . . .
        """,
        on_south="freeze",
        using="freeze",
    ),
    level(
        "A Gust from the East",
        "Step west, and the wind takes them with you.",
        """
        . . # . .
        . . . . #
        . . + G #
        . . . + .
        @ . . # .
        """,
        on_west="push",
        using="slide",
    ),
    level(
        "Crumbs",
        "Step south, and they come to see what you dropped.",
        """
        . . . G .
        . . x . #
        . # . x .
        . # . . #
        . @ . . .
        """,
        on_south="lure",
        using="slide",
    ),
    level(
        "Elbow Room",
        "Even a giant needs somewhere to put his feet.",
        """
        . . . . .
        . x . x .
        . . . . G
        . . # . .
        # @ # . .
        """,
        using="stay",
    ),
    level(
        "Musical Chairs",
        "Step west, and they take each other's seats.",
        """
        . . . . .
        . + . . .
        . . G . .
        . @ . b .
        . . # . #
        """,
        on_west="swap",
        using="slide",
    ),
    level(
        "The Broom Cupboard",
        "No magic here. One of them must get stuck.",
        """
        . . . . #
        . + . . .
        . . . G .
        . . # + #
        . @ . . .
        """,
        using="stay",
    ),
    level(
        "Wind and Frost",
        "South for the frost, and west for the wind. You will want both.",
        """
        . . . . . .
        # . b x . .
        . . . G y .
        . @ # # . .
        . . . . . .
        """,
        on_south="freeze",
        on_west="push",
        using="freeze, slide",
    ),
)

WARREN = Pack(_LEVELS, "The Warren")
