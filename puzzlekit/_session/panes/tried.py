"""Each set of rules that was tried: to name, pin as the baseline, go back to, or copy as a cell."""

import difflib
import hashlib
import time
from collections.abc import Iterator, Mapping
from typing import Any

from puzzlekit._core import syntax, text
from puzzlekit._core.contract.game import Game
from puzzlekit._core.contract.parameters import explicit, tagged, traits_of
from puzzlekit._core.errors import ParameterError
from puzzlekit._core.frozen import plain
from puzzlekit._levels.choosing import drawn_over
from puzzlekit._sending.script import source_of
from puzzlekit._session.messages import Topics
from puzzlekit._session.pane import Pane
from puzzlekit._session.session import Session
from puzzlekit._session.timers import Delayed
from puzzlekit._session.viewer import Viewer
from puzzlekit._storage.autosaves import group_of
from puzzlekit._storage.game_names import family, game_named
from puzzlekit._storage.keys import fingerprint
from puzzlekit._storage.tried import TRIED, Tried

from .consent import over_the_play

#: A slider has come to rest when it has stood this long.
REST_SECONDS = 1.0
#: Besides these latest, all that have a name, a note or the pin are listed.
_MOST_LISTED = 40
_MAX_NAME, _MAX_NOTE = 80, 2000


class TriedPane(Pane):
    """The rules that a workbench opens with are stored only once others have been tried."""

    name = "tried"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._store, self._group = session.stores.store, ""
        self._rest = Delayed(REST_SECONDS, self._come_to_rest)
        #: The rules that were tried on this workbench, and the class and values that make each again.
        self._seen: dict[str, Tried] = {}
        self._makers: dict[str, tuple[type[Game[Any]], dict[str, Any]]] = {}
        self._current = self._opened = ""
        #: Whether the rules on the board have yet to be noted.
        self._moving = False
        #: Results give the game away, so they are shown only while the verdict is.
        self._measuring = False
        self._model: dict[str, Any] = {}

    def changed(self, what: Topics) -> None:
        if "rules" in what:
            self._moving = True
            if "typed" in what:
                self._rest.start()
            else:
                self._note()
        elif "move" in what and self._moving:
            self._note()
        elif "progress" in what:
            self._list()

    def model(self, viewer: Viewer) -> Any:
        return self._model | {"current": "" if self._moving else self._current}

    def close(self) -> None:
        self._rest.cancel()

    def _come_to_rest(self) -> None:
        with self.session.attempt():
            if self._moving and not self.session.closed:
                self._note()

    def _note(self) -> None:
        game, now = self.session.play.game, time.time()
        self._rest.cancel()
        if (group := group_of(game)) != self._group:
            self._group, self._seen, self._makers, self._current = group, {}, {}, ""
        cls, values = type(game), _rules_of(game)
        written = {name: repr(plain(value)) for name, value in sorted(values.items())}
        tried = Tried(
            cls.__name__, fingerprint(cls), source_of(cls).listing, written, self._current, now, now
        )
        # Classes whose text Python has not kept can be told apart only while they live.
        textless = not tried.source and game_named(tried.cls) is not cls
        self._current, self._moving = (
            _digest([tried.cls, tried.fingerprint, written, textless and id(cls)]),
            False,
        )
        self._seen.setdefault(self._current, tried)
        self._makers[self._current] = cls, values
        if len(self._seen) > 1:
            for key in self._seen.keys() - self._store.records(TRIED, group).keys():
                self._put(key)
            self._prune()
        self._list()

    def _prune(self) -> None:
        """Delete what is no longer listed, unless a listed diff is made against it."""
        self._store.refresh(TRIED, self._group)
        listed = self._listed()
        needed = listed.keys() | {tried.parent for tried in listed.values()}
        for key in self._store.records(TRIED, self._group).keys() - needed:
            self._store.discard(TRIED, self._group, key)

    def _all(self) -> Mapping[str, Tried]:
        return {**self._seen, **self._store.records(TRIED, self._group)}

    def _put(self, key: str, **changes: Any) -> None:
        # Another workbench may have named it since.
        self._store.refresh(TRIED, self._group)
        tried = self._all()[key]._replace(edited=time.time(), **changes)
        self._store.put(TRIED, self._group, key, tried, to_browser=self.session.stores.folder is None)

    def _listed(self) -> dict[str, Tried]:
        """Newest first."""
        ordered = sorted(self._all().items(), key=lambda item: -item[1].when)
        return {
            key: tried
            for place, (key, tried) in enumerate(ordered)
            if place < _MOST_LISTED or tried.name or tried.note or tried.pinned or key in self._seen
        }

    def _pin(self) -> str:
        pins = {key: tried.pinned for key, tried in self._all().items() if tried.pinned}
        return max(pins, key=pins.__getitem__, default="")

    def _list(self) -> None:
        listed, pin, level = self._listed(), self._pin(), _level_of(self.session.play.game)
        stored = self._store.records(TRIED, self._group)
        rows = [
            {
                "key": key,
                "call": _call(tried),
                "name": tried.name,
                "note": tried.note,
                "when": tried.when if key in stored else None,
                "result": tried.results.get(level, "") if self._measuring else "",
            }
            for key, tried in listed.items()
        ]
        opened = None
        if tried := listed.get(self._opened):
            base = self._all().get(pin if pin not in ("", self._opened) else tried.parent)
            opened = {
                "key": self._opened,
                "cell": _cell(tried),
                "against": base and (base.name or _call(base)),
                "diff": list(_diff(base, tried)),
            }
        self._model = {"rows": rows, "pinned": pin, "opened": opened}

    # For the other panes

    def show_results(self, measuring: bool) -> None:
        self._measuring = measuring
        self._list()

    def baseline(self) -> Game[Any] | None:
        """The pinned rules at the level on the board, if they can be had."""
        return self._game_or_none(pin) if (pin := self._pin()) else None

    def unmeasured(self) -> dict[str, Game[Any]]:
        """The rules of this workbench that have no result yet, at the level on the board."""
        level, known = _level_of(self.session.play.game), self._store.records(TRIED, self._group)
        keys = (key for key in self._seen if key in known and level not in known[key].results)
        return {key: game for key in keys if (game := self._game_or_none(key))}

    def measured(self, key: str, words: str) -> None:
        self._put(key, results={_level_of(self.session.play.game): words})
        self._list()

    def _game_or_none(self, key: str) -> Game[Any] | None:
        try:
            return self._game(key)
        except ParameterError:
            return None

    def _game(self, key: str) -> Game[Any]:
        """These rules, with the level, its pictures and the display options of the board."""
        tried, now = self._all()[key], self.session.play.game
        cls, values = self._makers.get(key) or _defined_in_kernel(tried, family(type(now)))
        if fingerprint(cls) != tried.fingerprint:
            raise ParameterError(f"Something that {tried.cls} reads has changed since. Put that back first.")
        rules = _rules_of(now)
        rest = {name: value for name, value in explicit(now).items() if name not in rules}
        return cls(**{name: value for name, value in rest.items() if name in traits_of(cls)} | values)

    # What the page asks

    def handle(self, viewer: Viewer, do: str, **values: Any) -> None:
        try:
            super().handle(viewer, do, **values)
        except ParameterError as refusal:
            self.send({"text": str(refusal), "bad": True})
        self._list()

    def on_open(self, viewer: Viewer, key: str) -> None:
        self._opened = key

    def on_name(self, viewer: Viewer, key: str, name: str) -> None:
        self._put(key, name=" ".join(text.clean(name, _MAX_NAME, ParameterError).split()))

    def on_note(self, viewer: Viewer, key: str, note: str) -> None:
        self._put(key, note=text.clean(note, _MAX_NOTE, ParameterError).strip())

    def on_pin(self, viewer: Viewer, key: str, pinned: bool) -> None:
        if pinned:
            self._game(key)
        for other in [other for other, tried in self._all().items() if tried.pinned]:
            self._put(other, pinned=0)
        if pinned:
            self._put(key, pinned=time.time())
        self.session.mark("baseline")

    def on_back(self, viewer: Viewer, key: str) -> None:
        game, controller = self._game(key), self.session.controller

        def go_back() -> None:
            held = controller.game
            controller.adopt(game)
            if type(held) is type(controller.game):
                controller.return_to(held)

        over_the_play(self.session, viewer, "go back to earlier rules", go_back)


def _rules_of(game: Game[Any]) -> dict[str, Any]:
    """What was set by hand, but for the choice of level, what was drawn on it, and the display options."""
    apart = {name for tag in ("pack", "level", "multiline", "display") for name in tagged(game, tag)}
    apart |= drawn_over(game).keys() & game.level_defaults().keys()
    return {name: value for name, value in explicit(game).items() if name not in apart}


def _level_of(game: Game[Any]) -> str:
    parts = {
        **tagged(game, "level"),
        **game.level_defaults(),
        **tagged(game, "multiline"),
        **drawn_over(game),
    }
    return _digest([(name, plain(value)) for name, value in sorted(parts.items())])


def _digest(parts: list[Any]) -> str:
    return hashlib.blake2b(ascii(parts).encode(), digest_size=8).hexdigest()


def _defined_in_kernel(tried: Tried, base: type[Game[Any]]) -> tuple[type[Game[Any]], dict[str, Any]]:
    """After a restart, a class is had only by running its cell: the text that was stored is never run."""
    classes = [base]
    for cls in classes:
        classes += cls.__subclasses__()
        known = tried.source or game_named(tried.cls) is cls
        if known and cls.__name__ == tried.cls and fingerprint(cls) == tried.fingerprint:
            try:
                return cls, {name: syntax.literal(value) for name, value in tried.parameters.items()}
            except (ValueError, SyntaxError):
                break
    raise ParameterError(f"This {tried.cls} is not defined just now. Copy it as a cell, and run that.")


def _call(tried: Tried) -> str:
    return f"{tried.cls}({', '.join(f'{name}={value}' for name, value in tried.parameters.items())})"


def _cell(tried: Tried) -> str:
    built_in = not tried.source and game_named(tried.cls)
    imported = "" if "import puzzlekit as pk" in tried.source.splitlines() else "import puzzlekit as pk"
    play = f"pk.play({'pk.' if built_in else ''}{_call(tried)})"
    return "\n\n".join(filter(None, (imported, tried.source.strip(), play))) + "\n"


def _diff(before: Tried | None, after: Tried) -> Iterator[str]:
    """The parameters and then the source, in lines that begin with "+", "-" or a space."""
    old, new = (
        [*(f"{name} = {value}" for name, value in each.parameters.items()), *each.source.splitlines()]
        if each
        else []
        for each in (before, after)
    )
    for line in list(difflib.unified_diff(old, new, lineterm="", n=2))[3:]:
        yield " …" if line.startswith("@@") else line
    if before and before.source == after.source and before.fingerprint != after.fingerprint:
        yield " # A variable that the rules read has another value."
