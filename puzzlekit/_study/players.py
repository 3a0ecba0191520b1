"""Reports, read as players and their attempts. Each player counts once, and only for their own moves."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from pathlib import PurePath
from statistics import median
from typing import Any, NamedTuple

from puzzlekit._core.playing.attempts import attempts
from puzzlekit._core.playing.history import History
from puzzlekit._core.playing.journal import UNKNOWN, Entry, Hand
from puzzlekit._core.text import count
from puzzlekit._storage.reports import LevelPlay, player_of

from .attempt import Attempt, Line
from .gathering import Left, Sent
from .versions import Apart, Checked, Stage, Stages

#: A longer wait is a break from playing, and counts as this long.
BREAK_SECONDS = 300
#: A pause is at least this long, and this many times the player's usual wait.
PAUSE_SECONDS, PAUSE_TIMES = 5, 3
#: Of one attempt's losses, and of its pauses, this many are kept.
_MOST_MARKS = 200
#: The first of these that moved in a seat is taken for its player.
_MAKERS = ("person", "unknown", "cell", "bot")


class Player(NamedTuple):
    """`kind` is one of `_MAKERS`. `last` is the level of their last move, unless that was set apart.

    One who `may_be_playing` sent an unfinished game with no times, as a share code is.
    """

    name: str
    kind: str
    attempts: list[Attempt]
    last: Stage | None
    still_playing: bool
    may_be_playing: bool


class Comment(NamedTuple):
    level: Any
    player: str
    comment: str


class Roll:
    """The players. Bots and cells stand in for them only where no play is a person's."""

    def __init__(self, sent: list[Sent], stages: Stages) -> None:
        self.players: list[Player] = []
        self.comments: list[Comment] = []
        self.set_apart: list[Left] = []
        self.duplicates: list[str] = []
        #: The games whose rules were changed as they were played, and how.
        self.changed: list[Left] = []
        #: Whether a duplicate has no times, and so might be another person's.
        self.unsure = False
        self._stages, self._names = stages, Counter[str]()
        #: Where each name from a table stands in `players`.
        self._guests: dict[str, int] = {}
        groups = list(self._by_player(sent))
        self._people = any(
            hand.who == "person" for group in groups for each in group for hand in _hands(each)
        )
        for group in groups:
            self._add(group)

    def _by_player(self, sent: list[Sent]) -> Iterator[list[Sent]]:
        # A save has no player's number, so it is matched to a report by its first move.
        numbers = {
            player_of([play.history for play in each.report.plays]): each.report.player
            for each in sent
            if not each.saved
        }
        groups: dict[str, list[Sent]] = {}
        for each in sent:
            try:
                self._stages.admit(each)
            except Apart as reason:
                self.set_apart.append(Left(each.source, str(reason)))
                continue
            player = each.report.player
            groups.setdefault(numbers.get(player, player) if each.saved else player, []).append(each)
        yield from groups.values()

    def _add(self, group: list[Sent]) -> None:
        source = group[-1].source
        self.duplicates += [each.source for each in group[:-1]]
        self.unsure |= any(not each.when for each in group[:-1])
        kinds = _seats({hand for each in group for hand in _hands(each)}, self._people)
        if not kinds and any(map(_hands, group)):
            self.set_apart.append(Left(source, "Its moves were made by bots or cells, not by a person."))
            return
        guests = _guests(group)
        given = next((each.report.name for each in reversed(group) if each.report.name), "")
        name = "" if guests and guests.keys() >= kinds.keys() else self._named(given, source)
        plays = _longest(group)
        waits = _waits([play.history for _, play in plays])
        found: dict[int, list[tuple[float, Attempt]]] = {seat: [] for seat in kinds}
        latest: tuple[float, Stage | None] = (0, None)
        comments: dict[tuple[Any, str], Comment] = {}
        for (sent, play), timed in zip(plays, waits, strict=True):
            checked, history = self._checked(sent, play), play.history
            if play.comment:
                stage = self._stages.find(sent, play)
                level = stage.level if stage else play.title or history.level.get("level", 1)
                comments[str(level), play.comment] = Comment(level, name, play.comment)
            if history.moves and history.journal and (when := history.journal[-1].when or 0) >= latest[0]:
                latest = when, checked.stage if checked else None
            if checked:
                if sent.changes or (sent.people and len(checked.rules - {""}) > 1):
                    self.changed.append(Left(sent.source, ", ".join(sent.changes) or "a rule changed"))
                reader = _Reader(history, checked, timed)
                for seat, kind in kinds.items():
                    seated = f"{name}, seat {seat}" if len(kinds) > 1 else name
                    found[seat] += reader.attempts_of(seated, seat, kind)
                if reader.outdated:
                    reason = f"{count(len(reader.outdated), 'attempt')} had an older level or other rules."
                    self.set_apart.append(Left(_where(sent, play), reason))
        self.comments += comments.values()
        for seat, kind in kinds.items():
            if own := [each for _, each in sorted(found[seat], key=lambda pair: pair[0])]:
                newest = group[-1]
                open_ended = not (newest.when or newest.under_way or own[-1].outcome)
                player = Player(own[0].player, kind, own, latest[1], newest.under_way, open_ended)
                self._enrol(player, guests.get(seat))

    def _enrol(self, player: Player, guest: str | None) -> None:
        """A name from a table is one player, in whichever games and seats it stands."""
        if guest in self._guests:
            known = self.players[place := self._guests[guest]]
            player = self.players[place] = known._replace(
                attempts=known.attempts + player.attempts,
                last=player.last,
                still_playing=player.still_playing,
                may_be_playing=player.may_be_playing,
            )
        else:
            if guest:
                self._guests[guest] = len(self.players)
                player = player._replace(name=self._named(guest, ""))
            self.players.append(player)
        numbers = Counter[Stage]()
        for attempt in player.attempts:
            numbers[attempt.stage] += 1
            attempt.player, attempt.number = player.name, numbers[attempt.stage]

    def _checked(self, sent: Sent, play: LevelPlay) -> Checked | None:
        try:
            return self._stages.check(sent, play)
        except Apart as reason:
            if play.history.moves:
                self.set_apart.append(Left(_where(sent, play), str(reason)))
            return None

    def _named(self, name: str, source: str) -> str:
        name = name or (source if ", code " in source else PurePath(source).stem)
        self._names[name] += 1
        return name if self._names[name] == 1 else self._named(f"{name} ({self._names[name]})", source)


def _where(sent: Sent, play: LevelPlay) -> str:
    on_board = sent.saved.parameters if sent.saved else {}
    level = play.history.level.get("level", on_board.get("level"))
    return sent.source if level is None else f"{sent.source}, level {level!s:.20}"


def _guests(group: list[Sent]) -> dict[int, str]:
    """The name in each seat at a table. One that two seats share tells nobody apart."""
    people = {seat: name for each in group for seat, name in each.people.items() if name}
    times = Counter(people.values())
    return {seat: name for seat, name in people.items() if times[name] == 1}


def _hands(sent: Sent) -> set[Hand]:
    return {entry.by for play in sent.report.plays for entry in play.history.journal if entry.kind == "move"}


def _seats(hands: set[Hand], people: bool) -> dict[int, str]:
    """Each seat that has a player, and what kind. A bot in another seat is only an opponent or a teammate."""
    for kind in _MAKERS[:2] if people else _MAKERS:
        if seats := {
            max(hand.seat, 1) for hand in hands if hand.who == kind or (kind, hand.who) == ("person", "hint")
        }:
            return dict.fromkeys(sorted(seats), kind)
    return {}


def _longest(group: list[Sent]) -> list[tuple[Sent, LevelPlay]]:
    """Of each history that was sent more than once, the longest, with its newest comment."""
    kept: dict[object, tuple[Sent, LevelPlay]] = {}
    for sent in group:
        seen = Counter[object]()
        for play in sent.report.plays:
            history = play.history
            began = history.journal[0].when if history.journal else None
            sign = (
                (history.seed, began, *history.moves[:1]) if began else (repr(history.level), *history.moves)
            )
            seen[sign] += 1
            before = kept.get(key := (sign, seen[sign]), (sent, play))
            longer = before if len(before[1].history.journal) > len(history.journal) else (sent, play)
            kept[key] = longer[0], longer[1]._replace(comment=play.comment or before[1].comment)
    return list(kept.values())


def _waits(histories: list[History]) -> list[dict[int, float]]:
    """For each history, the seconds before each entry, by its `id`. None is known on coming to a level."""
    timeline = sorted(
        (
            (entry.when, place, entry)
            for place, each in enumerate(histories)
            for entry in each.journal
            if entry.when
        ),
        key=lambda row: row[:2],
    )
    waits: list[dict[int, float]] = [{} for _ in histories]
    for (before, here, _), (when, place, entry) in pairwise(timeline):
        if here == place:
            waits[place][id(entry)] = min(when - before, BREAK_SECONDS)
    return waits


class _Reader:
    """The attempts in one history. `outdated` gets the place of each that was made before a change."""

    def __init__(self, history: History, checked: Checked, waits: dict[int, float]) -> None:
        self._history, self._checked, self._waits = history, checked, waits
        self._runs = attempts(history)
        self.outdated: set[int] = set()
        thoughts = [waits[id(each)] for each in history.journal if _by_hand(each) and id(each) in waits]
        self._long = max(PAUSE_SECONDS, PAUSE_TIMES * median(thoughts or [0]))

    def attempts_of(self, name: str, seat: int, kind: str) -> Iterator[tuple[float, Attempt]]:
        """Each with the time that it began."""
        history, (stage, outcomes, rules) = self._history, self._checked
        makers: dict[int, Hand] = {}
        for place, run in enumerate(self._runs):
            moves = [entry for entry in run.entries if entry.kind == "move"]
            ends = [(entry, self._outcome(entry.node, seat)) for entry in moves]
            last, outcome = next((end for end in ends if end[1] == "won"), ends[-1])
            counted = moves[: next(n for n, entry in enumerate(moves) if entry is last) + 1]
            makers.update((entry.node, entry.by) for entry in counted)
            # Redo leads through moves that were made in an earlier attempt, perhaps by another hand.
            hands = {entry.by for entry in counted} | {
                makers.get(n, UNKNOWN) for n in history.path(last.node)
            }
            makers.update((entry.node, entry.by) for entry in moves)
            own = {hand.who for hand in hands if hand.seat in (0, seat)}
            if not own & ({"person", "hint"} if kind == "person" else {kind}):
                continue
            if any(entry.by.rules not in {"", *rules} or outcomes.get(entry.node) == () for entry in moves):
                self.outdated.add(place)
                continue
            mine = [entry for entry in run.entries if entry.by.seat in (0, seat)]
            theirs = [
                (entry, end)
                for entry, end in ends
                if entry.by.who in (kind, "clock") or entry.by.seat != seat
            ]
            paused = [
                e for e in mine if _by_hand(e) and self._long <= self._waits.get(id(e), 0) < BREAK_SECONDS
            ]
            timed = kind == "person" and run.seconds is not None
            undos = sum(
                entry.kind == "jump"
                and entry.by.seat in (0, seat)
                and history.depth(entry.node) < history.depth(before.node)
                for before, entry in pairwise(run.entries)
            )
            yield (
                run.entries[0].when or 0,
                Attempt(
                    player=name,
                    number=0,
                    seat=seat,
                    seed=history.seed,
                    moves=list(self._line(last)),
                    outcome=outcome,
                    by=next((who for who in ("cell", "hint", "bot", "unknown") if who in own), "person"),
                    seconds=sum(self._waits.get(id(entry), 0) for entry in run.entries) if timed else None,
                    undos=undos,
                    restarts=sum(entry.kind == "restart" for entry in mine),
                    hints=sum(entry.kind == "hint" for entry in mine),
                    losses=list(
                        map(self._line, [entry for entry, end in theirs if end == "lost"][:_MOST_MARKS])
                    ),
                    pauses=list(map(self._line, paused[:_MOST_MARKS])),
                    stage=stage,
                    setup=history.setup,
                ),
            )

    def _outcome(self, node: int, seat: int) -> str | None:
        outcomes = self._checked.outcomes.get(node, ())
        return outcomes[seat - 1] if seat <= len(outcomes) else None

    def _line(self, entry: Entry) -> Line:
        return tuple(self._history.spelt(self._history.path(entry.node)))


def _by_hand(entry: Entry) -> bool:
    return entry.kind == "move" and entry.by.who == "person"
