"""`study`: how a game went for the people who played it."""

from collections import Counter
from collections.abc import Iterator
from functools import cache, cached_property
from typing import Any

from puzzlekit._core.contract.game import Game
from puzzlekit._core.contract.parameters import explicit, traits_of
from puzzlekit._core.errors import ParameterError, brief
from puzzlekit._core.text import count, listed
from puzzlekit._lab.results.figures import Board, Page
from puzzlekit._lab.solver.solve import snapshot, state_limit

from . import hindsight, levels, places, replays
from .answer import Answer, sentences
from .attempt import NO_RULES, Attempt, by_stage
from .gathering import Gathered, Source
from .players import Roll
from .versions import Stages, usual_game

_MOST_LISTED = 10
_UNITS = "Time is the middle player's seconds up to a first win. The columns after it are totals."


def study(plays: Source, game: Game[Any] | type[Game[Any]] | None = None) -> "Study":
    """Read testers' plays: files, folders, codes, chat text with codes in it, saves, or a list of these.

    `game` is the game as it is now. A built-in game need not be given, and then has the parameters that
    most of the plays had. Reading never runs code.
    """
    return Study(Gathered(plays), None if game is None else snapshot(game))


class Study(Answer):
    """`table` has a row for each level that was played, and `attempts` lists every attempt.

    `skipped` names what could not be read, `set_apart` what was not of this version of the game or not by a
    person, and `duplicates` what a player had already sent. `changed` names each game at a table whose
    rules were changed as it was played. It counts under its last rules.

    The columns are:

    - `level` and `title`: which level it is. One of another of the game's packs is named as in "Warren 1".
    - `players`: how many made a move there. Each seat in which a person moved is one player, and one who gave
      no name goes by the name of their file.
    - `won`: how many won by their own moves. Asking for a hint is allowed.
    - `won_with_help`: how many won only when a hint, a bot or a cell moved for them.
    - `gave_up`: how many played here last, and never won, drew, finished or lost to a rival. They may only
      have stopped for the day. An unfinished share code has no times, and is not counted.
    - `time`: the middle player's seconds from the first move to a first win, or until they stopped. A wait of
      over five minutes counts as five.
    - `attempts`, `hints`, `undos` and `restarts`: totals over all the players.

    Each question gives an `Answer`:

    - `places` draws where each losing move landed, even one that was taken back, and each move that followed
      a pause. A pause is a wait of at least five seconds and three times that player's usual wait, but under
      five minutes.
    - `hopeless` follows the last line of each attempt that did not win. `hopeless_at` is the number, from 1,
      of the move after which no win was left, and `played_on` is how many moves came after it. Each level is
      mapped up to `max_states`, and the solver has ten seconds a level for what lies beyond. `note` says
      where the answer is not certain. A level with luck, secrets or rivals is not judged.
    - `unintended` compares the wins with the stored solutions, or else with the first of the shortest wins.
      It matches ideas only for wins that, with their loops cut out, are no longer than a stored solution or
      within two moves of the shortest.
    - `difficulty` ranks the easiest level 1. The players' order goes by the share who did not win, then by
      `tries`, which is the middle player's attempts up to a first win, and then by time.
    - `under` gives the first move that differs, and both endings. Give `study` the rules that were played,
      and `under` the new ones.
    """

    def __init__(self, gathered: Gathered, game: Game[Any] | None) -> None:
        self._name, self.game = (type(game).__name__, game) if game else usual_game(gathered.sent)
        self._roll = roll = Roll(gathered.sent, Stages(self._name, self.game, gathered.sent))
        self.skipped, self.set_apart, self.duplicates = gathered.skipped, roll.set_apart, roll.duplicates
        self.changed = roll.changed
        self._has_saves = any(each.saved and each.report.game == self._name for each in gathered.sent)
        self.players = [player.name for player in roll.players]
        everything = by_stage([attempt for player in roll.players for attempt in player.attempts])
        self.attempts = [attempt for own in everything.values() for attempt in own]
        self._kinds = Counter(player.kind for player in roll.players)
        self._levels, self._grounds = levels.level_rows(roll.players), cache(hindsight.Ground)
        super().__init__(sentences(*self._told()), levels.COLUMNS, list(self._levels.values()))

    def places(self, level: Any = None) -> Answer:
        """Where they lost and where they paused, on the board of each level or of one."""
        return places.places(self._at(level))

    def hopeless(self, level: Any = None, max_states: int = hindsight.MAX_STATES) -> Answer:
        """For each attempt that did not win, the move after which it no longer could."""
        return hindsight.hopeless(self._at(level), self._grounds, state_limit(max_states))

    def unintended(self, level: Any = None, max_states: int = hindsight.MAX_STATES) -> Answer:
        """The wins that beat a level's stored solutions, follow another idea, or break its requirement."""
        return hindsight.unintended(self._at(level), self._grounds, state_limit(max_states))

    def difficulty(self, **options: Any) -> Answer:
        """The players' order of difficulty beside that of `pk.grade`, which takes the `options`."""
        who = "the bots and cells" if self._kinds["bot"] or self._kinds["cell"] else "the players"
        return levels.difficulty(self._rules(), list(self._levels.values()), who, options)

    def comments(self) -> Answer:
        """What the players wrote, on any version of a level."""
        rows = [each._asdict() for each in self._roll.comments]
        rows.sort(key=lambda row: (len(str(row["level"])), str(row["level"])))
        return Answer(f"{count(len(rows), 'comment')}.", ["level", "player", "comment"], rows)

    def under(self, game: Game[Any] | type[Game[Any]]) -> Answer:
        """The attempts that would go differently under other rules. A class keeps the study's parameters."""
        old = self._rules()
        if isinstance(game, type) and issubclass(game, Game):
            game = game(**{name: value for name, value in explicit(old).items() if name in traits_of(game)})
        return replays.under(self.attempts, snapshot(game))

    def attempt(self, player: str, level: Any = None, number: int | None = None) -> Attempt:
        """A player's attempt at a level, as the tables number them from 1, or else their last."""
        for attempt in reversed(
            next((each.attempts for each in self._roll.players if each.name == player), [])
        ):
            if level in (None, attempt.level) and number in (None, attempt.number):
                return attempt
        if player not in self.players:
            raise ParameterError(
                f"Nobody is named {brief(player)}. The players are {listed(self.players) or 'none'}."
            )
        raise ParameterError(f"{player} made no such attempt. They are all in .attempts.")

    def _rules(self) -> Game[Any]:
        if self.game is None:
            raise ParameterError(NO_RULES)
        return self.game

    def _at(self, level: Any) -> list[Attempt]:
        self._rules()
        found = [attempt for attempt in self.attempts if level in (None, attempt.level)]
        if not found and level is not None:
            played = listed(brief(stage.level) for stage in self._levels) or "none"
            raise ParameterError(f"Nobody played level {brief(level)}. The levels played are {played}.")
        return found

    def _told(self) -> Iterator[str]:
        rows, players = list(self._levels.values()), count(len(self.players), "player")
        if rows:
            tries = count(len(self.attempts), "attempt")
            yield f"{players} made {tries} at {count(len(rows), 'level')} of {self._name}."
        else:
            yield "There is no play to study."
        if scripted := self._kinds["bot"] + self._kinds["cell"]:
            yield (
                "None is a person: bots or cells made the moves."
                if scripted == len(self.players)
                else (f"Bots or cells made the moves of {scripted:,}.")
            )
        if unknown := self._kinds["unknown"]:
            yield f"For {unknown:,}, it is not known who moved, or when."
        if rows and (worst := max(rows, key=lambda row: row["gave_up"]))["gave_up"]:
            yield f"At level {worst['level']}, {worst['gave_up']:,} of {worst['players']:,} gave up."
        if playing := sum(player.still_playing for player in self._roll.players):
            yield f"{playing:,} {'is' if playing == 1 else 'are'} still playing."
        if unfinished := sum(player.may_be_playing for player in self._roll.players):
            yield f"For {unfinished:,}, there is no telling whether they have stopped or play on."
        for source, change in self.changed[:_MOST_LISTED]:
            yield f"The rules changed during {source}: {change}."
        if rows and self.game is None:
            yield "The plays were not replayed to check them: pass game= for that, and for the boards."
        if self.game is None and self._has_saves:
            yield f"A save of {self._name} can be read only under its rules: pass game={self._name}."
        if self._roll.comments:
            yield f"They left {count(len(self._roll.comments), 'comment')}."
        if self.duplicates:
            yield f"{count(len(self.duplicates), 'duplicate')} counted once."
        if self._roll.unsure:
            yield "A share code does not say who played, so two people may have sent the same one."
        for word, left in (("Set apart", self.set_apart), ("Skipped", self.skipped)):
            if left:
                yield f"{word}: {'; '.join(each.source for each in left[:_MOST_LISTED])}" + (
                    f"; and {len(left) - _MOST_LISTED:,} more." if len(left) > _MOST_LISTED else "."
                )

    @cached_property
    def _level_boards(self) -> list[Board]:
        stages = list(by_stage(self.attempts).items())[: places.MOST_BOARDS] if self.game else []
        return [places.level_board(own, _caption(self._levels[stage])) for stage, own in stages]

    def _page(self) -> Page:
        page = super()._page()
        lines = [repr(each) for each in (*self.set_apart[:_MOST_LISTED], *self.skipped[:_MOST_LISTED])]
        if self.game and any(attempt.losses or attempt.pauses for attempt in self.attempts):
            lines.insert(0, places.KEY)
        if any(row["time"] is not None for row in self._levels.values()):
            lines.append(_UNITS)
        return page._replace(boards=self._level_boards, lines=[*lines, *page.lines])


def _caption(row: dict[str, Any]) -> str:
    gave_up = f", {row['gave_up']:,} gave up" if row["gave_up"] else ""
    return f"Level {row['level']}: {row['won']:,} of {row['players']:,} won{gave_up}"
