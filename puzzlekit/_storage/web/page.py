"""A game as one HTML file: a title screen, the front end, and the Python that it runs."""

import base64
import gzip
import hashlib
import inspect
import json
import os
import sys
from collections.abc import Iterable, Iterator, Mapping
from html import escape
from importlib.resources import files as resources
from pathlib import Path
from string import Template
from typing import Any, NamedTuple

from puzzlekit._core.contract.game import Bot, Game, title_of
from puzzlekit._core.contract.parameters import chosen, explicit
from puzzlekit._core.errors import SaveError, brief
from puzzlekit._core.playing.play import Play, opening
from puzzlekit._frontend import bundled
from puzzlekit._scene import svg
from puzzlekit._storage.game_names import goes_by_name, named_base
from puzzlekit._storage.saves.json_data import encode, is_opaque
from puzzlekit._storage.source import source_of

from . import runtime
from .luggage import LIBRARY, OWN, RULES, Luggage, home_of
from .trying import TRIAL, try_out


class Options(NamedTuple):
    """As `export` takes them."""

    hints: bool = False
    designer: str | None = None
    about: str | None = None
    offline: bool | str | os.PathLike[str] = False
    files: Iterable[str | os.PathLike[str]] = ()


def web_page(
    play: Play, seat: int, bots: Mapping[int, str | Bot], options: Options
) -> tuple[bytes, list[str]]:
    """A page that opens where the play began, and the names of the designer's files that it carries."""
    _check(options)
    game, history = play.game, play.history
    game = game.replace(reveal=False) if chosen(game).get("reveal") else game
    folder = None if isinstance(options.offline, bool) else options.offline
    carried = runtime.runtime_files(folder) if options.offline else {}
    parameters = encode(explicit(game))
    objects: dict[Any, Any] = {name: game.params[name] for name in parameters if is_opaque(parameters[name])}
    objects |= {each: bot for each, bot in bots.items() if not isinstance(bot, str)}
    setting = json.dumps(
        {
            "module": RULES,
            "source": source_of(type(game)).text,
            "parameters": parameters,
            "seed": str(history.seed),
            "setup": encode(history.setup),
            "seat": seat,
            "bots": {each: bot if isinstance(bot, str) else None for each, bot in bots.items()},
            "hints": options.hints,
        }
    )
    luggage = _packed(game, history.seed, objects, setting, options.files)
    scene = game.scene(opening(game, history.seed, history.setup), seat, {}, ())
    key = _key(game, setting, luggage)
    data = {
        "title": title_of(game),
        "key": key,
        "setting": json.dumps(json.loads(setting) | {"key": key}),
        "folders": [OWN, LIBRARY],
        "files": [[name, len(content)] for name, content in luggage.files.items()],
        "runtime": {"sources": runtime.SOURCES, "abi": runtime.ABI, "files": runtime.FILES},
    }
    parcels = {"files": b"".join(luggage.files.values()), "worker": bundled("page-worker.js").encode()}
    about = scene.help if options.about is None else options.about
    written = Template(resources(__package__).joinpath("page.html").read_text(encoding="utf-8")).substitute(
        title=escape(title_of(game)),
        credit=escape(_credit(game, options.designer)),
        about="".join(f"<p>{escape(part.strip())}</p>" for part in about.split("\n\n") if part.strip()),
        picture=svg.picture(scene, dark=None, caption=False),
        shape=f"{scene.view.width / scene.view.height:.4f}",
        host="" if carried else runtime.HOST,
        version=runtime.VERSION,
        styles=bundled("workbench.css") + bundled("page.css"),
        data=json.dumps(data).replace("<", "\\u003c"),
        parcels="\n".join(_parcel(name, content) for name, content in (parcels | carried).items()),
        script=bundled("page.js"),
    )
    return written.encode(errors="replace"), luggage.own


def _check(options: Options) -> None:
    kinds: dict[str, tuple[Any, str]] = {
        "hints": (bool, "True or False"),
        "designer": (str | None, "a name"),
        "about": (str | None, "text"),
        "offline": (bool | str | os.PathLike, "True, False or the folder of Pyodide's files"),
        "files": (list | tuple | set, "a list of file names"),
    }
    for name, (kind, words) in kinds.items():
        if not isinstance(getattr(options, name), kind):
            raise TypeError(f"{name} is {words}, not {brief(getattr(options, name))}.")


def _packed(game: Game[Any], seed: int, objects: dict[Any, Any], setting: str, extra: Any) -> Luggage:
    """The first way of carrying the rules that passes its trial."""
    cls, refusals = type(game), []
    file = getattr(sys.modules.get(cls.__module__), "__file__", None)
    for rules in _ways_to_write(cls, objects):
        try:
            if isinstance(rules, SaveError):
                raise rules
            luggage = Luggage(rules, [Path(file).parent] if file and not goes_by_name(cls) else [], extra)
            # A class is looked up by its name, to tell it from the kit's own.
            for module in (TRIAL, *(home_of(f"puzzlekit.{base.__name__}") for base in cls.__mro__)):
                luggage.add_library(module)
            try_out(luggage, setting, game, seed)
            return luggage
        except SaveError as refusal:
            refusals.append(refusal)
    raise refusals[0]


def _ways_to_write(cls: type, objects: dict[Any, Any]) -> Iterator[str | SaveError]:
    """The class with only what it names; failing that, the whole of the file that it is written in."""
    for key, value in objects.items():
        if not getattr(value, "__name__", "").isidentifier():
            what = f"The bot in seat {key}" if isinstance(key, int) else f"The parameter {key}"
            raise SaveError(
                f"{what} is {brief(value)}, which a page cannot carry. Use a function with a name."
            )
    listed = ", ".join(f"{key!r}: {value.__name__}" for key, value in objects.items())
    ending = f"\n\nGAME, OBJECTS = {cls.__name__}, {{{listed}}}\n"
    source = source_of(cls, objects.values())
    if goes_by_name(cls):
        yield f"{source.text}\nfrom puzzlekit import {cls.__name__}{ending}"
    elif source.missing:
        yield SaveError(
            f"A page needs the text of {', '.join(source.missing)}, which Python has not kept. "
            "Define it in a cell or a file, with def, class or a plain assignment."
        )
    else:
        yield f"from __future__ import annotations\n{source.text}{ending}"
    module = inspect.getmodule(cls)
    if module and module.__name__ != "__main__" and getattr(module, cls.__name__, None) is cls:
        yield f"from {module.__name__} import *\nfrom {module.__name__} import {cls.__name__}{ending}"


def _key(game: Game[Any], setting: str, luggage: Luggage) -> str:
    """Under this the browser keeps the play, which would not replay under other rules or levels."""
    told = json.loads(setting) | {"seed": None, "hints": None, "values": encode(game.params)}
    digest = hashlib.sha256(json.dumps([told, game.rules_version], sort_keys=True).encode())
    for place, content in sorted(luggage.files.items()):
        digest.update(b"" if place.startswith(f"{LIBRARY}/") else content)
    return f"{type(game).__name__} {digest.hexdigest()[:12]}"


def _credit(game: Game[Any], designer: str | None) -> str:
    """A variant keeps the name of whoever designed the game under it."""
    base = named_base(type(game))
    if base and base.designer and base is not type(game):
        own = designer or (game.designer if game.designer != base.designer else "")
        return (
            f"{f'By {own}. ' if own else ''}A variant of {base.title or base.__name__}, by {base.designer}."
        )
    if base and base.designer and designer and designer != base.designer:
        return f"Set by {designer}. A game by {base.designer}."
    return f"By {designer or game.designer}" if designer or game.designer else ""


def _parcel(name: str, content: bytes) -> str:
    packed = base64.b64encode(gzip.compress(content, 6, mtime=0)).decode()
    return f'<script type="application/gzip" id="pk-parcel-{name}">{packed}</script>'
