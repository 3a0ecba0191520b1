"""A level's opening, small."""

import hashlib
from typing import Any

from puzzlekit._core.contract.game import Game
from puzzlekit._scene.svg import css_colour, markup
from puzzlekit._session.privacy.pictures import drawn


def thumbnail(game: Game[Any], seat: int) -> dict[str, Any]:
    """Only what the seat would see before its first move, whatever `reveal` and the real seed are.

    A game whose levels all open alike can draw something else when `ui["thumbnail"]` is set.
    """
    game = game.replace(reveal=False)
    scene = drawn(game, game.start(0), min(seat, game.players), {"thumbnail": True}, ())
    names: dict[str, str] = {}
    uses = []
    for item in scene.painted():
        shapes = markup(item.art)
        if shapes not in names:
            # Named by its content, so that a name means the same in every picture on the page.
            names[shapes] = f"pk-{hashlib.blake2b(shapes.encode(), digest_size=6).hexdigest()}"
        placed = f"translate({item.x:g} {item.y:g}) rotate({item.angle:g}) scale({item.scale:g})"
        uses.append(f'<use href="#{names[shapes]}" transform="{placed}" opacity="{item.opacity:g}"/>')
    definitions = "".join(f'<g id="{name}">{shapes}</g>' for shapes, name in names.items())
    return {
        "view": list(scene.view),
        "paper": css_colour(scene.paper, None),
        "markup": f"<defs>{definitions}</defs>{''.join(uses)}",
    }
