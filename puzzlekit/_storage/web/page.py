"""A game as one HTML file: a title screen, the front end, and the Python that it runs."""

import base64
import gzip
import hashlib
import inspect
import json
import os
from collections.abc import Iterable, Iterator, Mapping
from html import escape
from importlib.resources import files as resources
from string import Template
from typing import Any, NamedTuple

from puzzlekit._core.contract.game import Bot, Game, title_of
from puzzlekit._core.contract.parameters import chosen, explicit
from puzzlekit._core.errors import SaveError, brief
from puzzlekit._core.playing.play import Play, opening
from puzzlekit._core.values import encode, is_opaque
from puzzlekit._frontend import bundled
from puzzlekit._scene import svg
from puzzlekit._sending.script import Script, source_of
from puzzlekit._storage.game_names import named_base

from . import runtime
from .library import library
from .luggage import LIBRARY, OWN, RULES, OwnFiles
from .trying import plays_to_verify, try_out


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
            "source": source_of(type(game)),
            "parameters": parameters,
            "seed": str(history.seed),
            "setup": encode(history.setup),
            "seat": seat,
            "bots": {each: bot if isinstance(bot, str) else None for each, bot in bots.items()},
            "hints": options.hints,
        }
    )
    own = _packed(game, history.seed, objects, setting, options.files)
    files = {f"{OWN}/{name}": content for name, content in own.files.items()} | library(own)
    scene = game.scene(opening(game, history.seed, history.setup), seat, {}, ())
    key = _key(game, setting, own)
    data = {
        "title": title_of(game),
        "key": key,
        "setting": json.dumps(
            json.loads(setting) | {"key": key, "plays": plays_to_verify(game, history.seed)}
        ),
        "folders": [OWN, LIBRARY],
        "files": [[name, len(content)] for name, content in files.items()],
        "runtime": {"sources": runtime.SOURCES, "abi": runtime.ABI, "files": runtime.FILES},
    }
    parcels = {"files": b"".join(files.values()), "worker": bundled("page-worker.js").encode()}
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
    return written.encode(errors="replace"), own.names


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


def _packed(game: Game[Any], seed: int, objects: dict[Any, Any], setting: str, extra: Any) -> OwnFiles:
    """The first way of carrying the rules that passes its trial."""
    refusals = []
    for script in _scripts(type(game)):
        try:
            own = OwnFiles(_module(script, type(game), objects))
            for name in extra:
                own.add(name)
            try_out(own, setting, game, seed, script.remade)
            return own
        except SaveError as refusal:
            refusals.append(refusal)
    raise refusals[0]


def _scripts(cls: type) -> Iterator[Script]:
    """The class with only what it names; failing that, the whole of the file that it is written in."""
    script = Script(import_folders=True)
    script.add_name(cls.__name__, cls, {})
    yield script
    module = inspect.getmodule(cls)
    if script.parts and module and module.__name__ != "__main__" and vars(module).get(cls.__name__) is cls:
        script = Script(import_folders=True)
        script.imports.add(f"from {module.__name__} import {cls.__name__}")
        yield script


def _module(script: Script, cls: type, objects: dict[Any, Any]) -> str:
    listed = {key: script.expression(value) for key, value in objects.items()}
    for key in (key for key in listed if not listed[key]):
        what = f"The bot in seat {key}" if isinstance(key, int) else f"The parameter {key}"
        raise SaveError(
            f"{what} is {brief(objects[key])}, which a page cannot carry. Use a function with a name."
        )
    if script.missing:
        raise SaveError(
            f"A page needs the text of {', '.join(script.missing)}, which Python has not kept. "
            "Define it in a cell or a file, with def, class or a plain assignment."
        )
    pairs = ", ".join(f"{key!r}: {written}" for key, written in listed.items())
    return (
        f"from __future__ import annotations\n{script.text}\n\nGAME, OBJECTS = {cls.__name__}, {{{pairs}}}\n"
    )


def _key(game: Game[Any], setting: str, own: OwnFiles) -> str:
    """Under this the browser keeps the play, which would not replay under other rules or levels."""
    told = json.loads(setting) | {"seed": None, "hints": None, "values": encode(game.params)}
    digest = hashlib.sha256(json.dumps([told, game.rules_version], sort_keys=True).encode())
    for _, content in sorted(own.files.items()):
        digest.update(content)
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
