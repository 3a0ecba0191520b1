"""Which game is being studied, and whether a play was of the level as that game has it now."""

from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice
from typing import Any, NamedTuple

from puzzlekit._core.contract.game import Game
from puzzlekit._core.contract.parameters import tagged, traits_of
from puzzlekit._core.errors import ParameterError, brief
from puzzlekit._core.faults import Fault
from puzzlekit._core.frozen import freeze
from puzzlekit._core.playing.history import ROOT, History
from puzzlekit._core.values import decode, encode, is_opaque
from puzzlekit._lab.results.result import settings
from puzzlekit._levels.choosing import level_parameter, level_values, pack_of, pack_title, packs_of
from puzzlekit._levels.old_edits import upgraded
from puzzlekit._storage.game_names import game_named
from puzzlekit._storage.keys import level_key, rules_key, rules_key_from
from puzzlekit._storage.reports import LevelPlay, end_of, game_at, level_title, positions
from puzzlekit._storage.saves.digests import UNREACHED
from puzzlekit._storage.saves.loading import up_to_date, with_parameters

from .gathering import Sent

#: Among more levels than this, a play that names no level of the game is not looked for by its content.
_MOST_SEARCHED = 500


class Apart(Exception):
    """A sound play that is not of the game being studied. The message says why."""


@dataclass(frozen=True, eq=False)
class Stage:
    """A level as it is studied. `game` is None where the rules are not at hand.

    `level` is the value that picks it. In another pack than the studied one, it is such as "Warren 2". `keys`
    are those of its content.
    """

    level: Any
    title: str
    keys: frozenset[str]
    game: Game[Any] | None

    @cached_property
    def rules(self) -> str:
        return rules_key(self.game) if self.game else ""


class Checked(NamedTuple):
    """`outcomes` has each seat's for each node that ends the game, and none for one that the rules refuse.

    `rules` are the keys that the journal may give a move of this version.
    """

    stage: Stage
    outcomes: dict[int, tuple[str | None, ...]]
    rules: set[str]


def usual_game(sent: list[Sent]) -> tuple[str, Game[Any] | None]:
    """The name of the game that most plays are of, and the game itself if it is built in.

    Its parameters are those of most plays, or of the newest.
    """
    votes = Counter(_variant(each) for each in reversed(sent))
    for variant, _ in votes.most_common(1):
        newest = next(each for each in reversed(sent) if _variant(each) == variant)
        report = newest.report
        if report.built_in and (cls := game_named(report.game)):
            with suppress(ParameterError):
                if newest.saved:
                    return report.game, with_parameters(cls, up_to_date(newest.saved, cls), False)
                given = {name: decode(data) for name, data in report.parameters.items()}
                return report.game, cls(**upgraded(cls, given, ())[0])
        return report.game, None
    return "", None


def _variant(sent: Sent) -> str:
    cls = game_named(sent.report.game)
    tags = {name: trait.metadata for name, trait in traits_of(cls).items()} if cls else {}
    rules = {
        name: data
        for name, data in sent.report.parameters.items()
        if name in tags and not (tags[name].get("level") or tags[name].get("display"))
    }
    return repr((sent.report.game, sorted(rules.items())))


class Stages:
    """The levels of the game being studied. With no game, the newest play of a level says what it is now."""

    def __init__(self, name: str, game: Game[Any] | None, sent: list[Sent]) -> None:
        self.game, self._name = game, name
        self._names = {base.__name__ for base in type(game).__mro__} if game else {name}
        self._stages = {} if game else _on_trust([each for each in sent if each.report.game == name])
        self._packs = packs_of(game) if game else []
        #: By all that a play says of its level, what a search of every level gave. Testers say the same.
        self._searched: dict[object, Stage | None] = {}

    def admit(self, sent: Sent) -> None:
        report, game = sent.report, self.game
        if report.game not in self._names:
            raise Apart(f"It is a play of {report.game}, not of {self._name}.")
        if game is None and sent.saved:
            raise Apart(f"A save of {report.game} needs its rules: pass game=.")
        if game and report.rules_version != game.rules_version:
            raise Apart(
                f"It was played under version {brief(report.rules_version)} of the rules, "
                f"and this is {game.rules_version}."
            )

    def check(self, sent: Sent, play: LevelPlay) -> Checked:
        """Raises Apart unless the play is of a level as it is now, and replays as it went."""
        if (stage := self.find(sent, play)) is None:
            raise Apart("The game no longer has this level, or has another version of it.")
        if stage.game and stage.rules in _hands(play) and _changed_since(stage, sent, play):
            # A parameter may have changed since this was played. The journal knows what was in force.
            return Checked(stage, _outcomes(stage.game, play._replace(ends={})), {stage.rules})
        if stage.game and sent.saved:
            _compare_parameters(stage.game, sent, play)
        elif _content(play.key) not in stage.keys:
            raise Apart("It was played on another version of the level, or with other parameters.")
        if stage.game is None:
            ends = {node: end.outcomes for node, end in play.ends.items() if end.outcomes}
            return Checked(stage, ends, {play.rules})
        # A table replays its moves under each change, so the whole game stands under its last rules.
        rules = _hands(play) if sent.people else _rules_of(stage, sent, play)
        return Checked(stage, _outcomes(stage.game, play), rules)

    def find(self, sent: Sent, play: LevelPlay) -> Stage | None:
        """The level that a play was of, in whatever version.

        A level that was typed afresh has a new id, and an old play has none. Those go by its content.
        """
        history = play.history
        if self.game is None:
            return self._stages.get(_place(history))
        level = _level_of(self.game, sent, play)
        named = self._at(level, history.level_id)
        in_studied_pack = (pack := pack_of(self.game)) and pack.index_of(history.level_id) is not None
        if named and (in_studied_pack or _holds(named, sent, play)):
            return named
        rules = sent.saved and (sent.saved.name, sent.saved.rules_version, sent.saved.fingerprint)
        if (said := (repr(level), play.key, frozenset(_hands(play)), rules)) not in self._searched:
            self._searched[said] = self._by_content(level, sent, play)
        return self._searched[said] or named

    def _by_content(self, level: Mapping[str, Any], sent: Sent, play: LevelPlay) -> Stage | None:
        assert self.game is not None
        ids = islice((each.id for each in chain(*self._packs)), _MOST_SEARCHED)
        values = () if self._packs else level_values(self.game)[:_MOST_SEARCHED]
        others = chain(
            (self._at(level, id) for id in ids),
            (self._at({**level, level_parameter(self.game) or "": value}) for value in values),
        )
        return next((stage for stage in others if stage and _holds(stage, sent, play)), None)

    def _at(self, level: Mapping[str, Any], id: str = "") -> Stage | None:
        assert self.game is not None
        usual, picks, pack = tagged(self.game, "level"), level_parameter(self.game), pack_of(self.game)
        wanted = {name: freeze(level.get(name, value)) for name, value in usual.items()}
        if pack and not id and wanted["level"] in level_values(self.game):
            id = pack[int(wanted["level"]) - 1].id
        if (place := _place(History(0, wanted, level_id=id))) not in self._stages:
            try:
                game = game_at(self.game, wanted, id, self._packs)
            except ParameterError:
                return None
            others = {name: value for name, value in wanted.items() if name != picks and value != usual[name]}
            title = ", ".join(filter(None, [level_title(game), settings(others)]))
            value = game.params[picks] if picks else 1
            label = _in_pack(pack_title(game), value) if pack and pack.index_of(id) is None else value
            keys = frozenset(_content(level_key(game, as_typed)) for as_typed in (False, True))
            self._stages[place] = Stage(label, title, keys, game)
        return self._stages[place]


def _on_trust(sent: list[Sent]) -> dict[str, Stage]:
    """By place, each level as its newest play has it. Plays with and without ids may be of one level."""
    plays = [play for each in sent if not each.saved for play in each.report.plays]
    first = next((play.pack for play in plays if play.history.moves and play.history.level_id), "")
    stages, alike = {}, dict[tuple[str, str], Stage]()
    for play in plays:
        level = play.history.level
        value = freeze(level.get("level", next(iter(level.values()), 1)))
        label = value if play.pack == first or not play.history.level_id else _in_pack(play.pack, value)
        stage = Stage(label, play.title, frozenset([_content(play.key)]), None)
        stages[_place(play.history)] = alike.setdefault((repr(level), play.key), stage)
    return stages


def _place(history: History) -> str:
    """The same for the plays of one level, whatever its number was."""
    return repr(history.level | {"level": history.level_id} if history.level_id else history.level)


def _in_pack(pack: str, number: Any) -> str:
    return f"{pack or 'Other pack'} {number}"


def _hands(play: LevelPlay) -> set[str]:
    return {entry.by.rules for entry in play.history.journal if entry.kind == "move"}


def _rules_of(stage: Stage, sent: Sent, play: LevelPlay) -> set[str]:
    """The keys under which the player's class would have recorded moves at this version of the level."""
    if (saved := sent.saved) is None:
        return {play.rules, stage.rules}
    return {
        rules_key_from(f"{saved.name}-{key}", saved.rules_version, saved.fingerprint) for key in stage.keys
    }


def _holds(stage: Stage, sent: Sent, play: LevelPlay) -> bool:
    """Whether a level holds what was played. A save has no key for that but those in its journal."""
    if stage.rules in _hands(play):
        return True
    return (
        bool(_rules_of(stage, sent, play) & _hands(play)) if sent.saved else _content(play.key) in stage.keys
    )


def _level_of(game: Game[Any], sent: Sent, play: LevelPlay) -> Mapping[str, Any]:
    """A save keeps the level on its board among its parameters."""
    if not (sent.saved and play.history is sent.saved.history):
        return play.history.level
    given = sent.saved.parameters
    return {name: decode(given[name]) for name in tagged(game, "level") if name in given}


def _changed_since(stage: Stage, sent: Sent, play: LevelPlay) -> bool:
    """Whether what was sent may describe the level under other parameters than it was played with."""
    return play.history is not sent.saved.history if sent.saved else play.rules != stage.rules


def _content(key: str) -> str:
    """A level's key without its class's name, so that a subclass can study its base's plays."""
    return key.rpartition("-")[2]


def _compare_parameters(game: Game[Any], sent: Sent, play: LevelPlay) -> None:
    """A save holds every value for the level on its board, and for the others only what was set by hand."""
    on_board = sent.saved is not None and play.history is sent.saved.history
    given = sent.saved.parameters if sent.saved and on_board else sent.report.parameters
    traits = traits_of(type(game))
    ignored = ("display", "pack", "level", *(() if on_board else ("multiline",)))
    for name, data in given.items():
        if name not in traits or is_opaque(data) or any(map(traits[name].metadata.get, ignored)):
            continue
        if encode(game.params[name]) != data and not _same_picture(game, name, data):
            if traits[name].metadata.get("multiline"):
                raise Apart("It was played on another version of the level.")
            raise Apart(
                f"It was played with {name}={brief(decode(data), 30)}, not {brief(game.params[name], 30)}."
            )


def _same_picture(game: Game[Any], name: str, data: Any) -> bool:
    """Whether it is the level's own picture, typed in another way."""
    with suppress(ParameterError):
        return level_key(game.replace(**{name: decode(data)})) == level_key(game)
    return False


def _outcomes(game: Game[Any], play: LevelPlay) -> dict[int, tuple[str | None, ...]]:
    try:
        return _replayed(game, play)
    except Apart:
        raise
    except Exception as error:
        raise Apart(f"It cannot be replayed. {Fault.of(error)}") from None


def _replayed(game: Game[Any], play: LevelPlay) -> dict[int, tuple[str | None, ...]]:
    history = play.history
    states = positions(game, history)
    for node, end in play.ends.items():
        if end.digest != UNREACHED and not (
            node in states and game.digest(states[node]).startswith(end.digest)
        ):
            how = "its opening differs" if node == ROOT else f"it differs by move {history.depth(node)}"
            raise Apart(f"It was played under other rules, or edited since: {how}.")
    ends = {node: end_of(game, state).outcomes for node, state in states.items() if game.outcome(state)}
    if any(end.outcomes and end.outcomes != ends.get(node) for node, end in play.ends.items()):
        raise Apart("It does not end as it says that it did.")
    return ends | {node: () for node in range(len(history.moves)) if node not in states}
