"""Which game is being studied, and whether a play was of the level as that game has it now."""

from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from puzzlekit._core.contract.game import Game
from puzzlekit._core.contract.parameters import tagged, traits_of
from puzzlekit._core.errors import ParameterError, brief
from puzzlekit._core.faults import Fault
from puzzlekit._core.frozen import freeze
from puzzlekit._core.playing.history import ROOT
from puzzlekit._lab.results.result import settings
from puzzlekit._levels.choosing import at_level, level_parameter, level_values
from puzzlekit._storage.game_names import game_named
from puzzlekit._storage.keys import level_key, rules_key, rules_key_from
from puzzlekit._storage.reports import LevelPlay, end_of, game_at, level_title, positions
from puzzlekit._storage.saves.digests import UNREACHED
from puzzlekit._storage.saves.json_data import decode, encode, is_opaque
from puzzlekit._storage.saves.loading import with_parameters

from .gathering import Sent

#: In a larger pack, a level that has changed its number is not looked for.
_MOST_SEARCHED = 500


class Apart(Exception):
    """A sound play that is not of the game being studied. The message says why."""


@dataclass(frozen=True, eq=False)
class Stage:
    """A level as it is studied. `game` is None where the rules are not at hand."""

    level: Any
    title: str
    key: str
    game: Game[Any] | None

    @cached_property
    def rules(self) -> str:
        return rules_key(self.game) if self.game else ""


class Checked(NamedTuple):
    """`outcomes` has each seat's for each node that ends the game, and none for one that the rules refuse.

    `rules` is the key that the journal gives a move of this version.
    """

    stage: Stage
    outcomes: dict[int, tuple[str | None, ...]]
    rules: str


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
                    return report.game, with_parameters(cls, newest.saved, False)
                return report.game, cls(**{name: decode(data) for name, data in report.parameters.items()})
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
        self._stages: dict[str, Stage] = {}
        for each in () if game else sent:
            for play in each.report.plays if each.report.game == name and not each.saved else ():
                level = play.history.level
                value = level.get("level", next(iter(level.values()), 1))
                self._stages[repr(level)] = Stage(freeze(value), play.title, _content(play.key), None)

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
        level = _level_of(self.game, sent, play)
        stage, saved = self._at(level), sent.saved
        hands = {entry.by.rules for entry in play.history.journal if entry.kind == "move"}
        if stage and stage.game and stage.rules in hands and _changed_since(stage, sent, play):
            # A parameter may have changed since this was played. The journal knows what was in force.
            return Checked(stage, _outcomes(stage.game, play._replace(ends={})), stage.rules)
        stage = self._same_level(stage, sent, play)
        if stage.game is None:
            return Checked(
                stage, {node: end.outcomes for node, end in play.ends.items() if end.outcomes}, play.rules
            )
        rules = play.rules
        if saved:
            _compare_parameters(stage.game, sent, play)
            rules = rules_key_from(f"{saved.name}-{stage.key}", saved.rules_version, saved.source or "")
        return Checked(stage, _outcomes(stage.game, play), rules)

    def _same_level(self, stage: Stage | None, sent: Sent, play: LevelPlay) -> Stage:
        key = _content(play.key)
        if stage and (sent.saved or stage.key == key):
            return stage
        if key in self._by_key:
            return self._by_key[key]
        raise Apart(
            "It was played on another version of the level, or with other parameters."
            if stage
            else "The game no longer has this level."
        )

    def _at(self, level: Mapping[str, Any]) -> Stage | None:
        if self.game is None:
            return self._stages.get(repr(level))
        usual = tagged(self.game, "level")
        wanted = {name: freeze(level.get(name, value)) for name, value in usual.items()}
        if repr(wanted) not in self._stages:
            try:
                game = game_at(self.game, wanted)
            except ParameterError:
                return None
            picks = level_parameter(game)
            others = {name: value for name, value in wanted.items() if name != picks and value != usual[name]}
            title = ", ".join(filter(None, [level_title(game), settings(others)]))
            value = game.params[picks] if picks else 1
            self._stages[repr(wanted)] = Stage(value, title, _content(level_key(game)), game)
        return self._stages[repr(wanted)]

    @cached_property
    def _by_key(self) -> dict[str, Stage]:
        """Finds a level that has only moved within its pack."""
        found: list[Stage | None] = []
        if self.game and len(values := level_values(self.game)) <= _MOST_SEARCHED:
            for value in reversed(values):
                with suppress(ParameterError):
                    found.append(self._at(tagged(at_level(self.game, value), "level")))
        return {stage.key: stage for stage in found if stage}


def _level_of(game: Game[Any] | None, sent: Sent, play: LevelPlay) -> Mapping[str, Any]:
    """A save keeps the level on its board among its parameters."""
    if not (sent.saved and game and play.history is sent.saved.history):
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
        if encode(game.params[name]) != data:
            if traits[name].metadata.get("multiline"):
                raise Apart("It was played on another version of the level.")
            raise Apart(
                f"It was played with {name}={brief(decode(data), 30)}, not {brief(game.params[name], 30)}."
            )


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
