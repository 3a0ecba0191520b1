"""Names, seats and settings, beginning a game, and standing in for someone who has left."""

import re
import time
from collections.abc import Sequence
from typing import Any

from puzzlekit._core.contract.game import Game, title_of
from puzzlekit._core.contract.parameters import tagged
from puzzlekit._core.contract.secrets import unkept_secret
from puzzlekit._core.errors import IllegalMove, ParameterError
from puzzlekit._core.playing.play import same_rules
from puzzlekit._core.text import listed, squeeze
from puzzlekit._session import turns
from puzzlekit._session.messages import Topics
from puzzlekit._session.mode import Playing
from puzzlekit._session.pane import Pane
from puzzlekit._session.panes.consent import with_consent
from puzzlekit._session.panes.timeline import deal
from puzzlekit._session.session import Session
from puzzlekit._session.viewer import Viewer

from . import limits, settings
from .chat import Chat
from .people import Person, digest, new_secret, one_line

BOT = "expert"
#: What the table itself calls the host, a bot and a seat, once squeezed.
_RESERVED = re.compile(r"(the)?host|(bot|seat)\d+")
_LEAKS = "These rules hide something and have no redraw, so nobody can play until the host writes one."


class Lobby(Pane):
    """It keeps the session's seating, and each guest's viewer, in step with `people`."""

    name = "lobby"
    guest_verbs = ("name", "sit", "stand", "follow", "set", "start", "gather", "cover")

    def __init__(
        self, session: Session, people: dict[str, Person], chat: Chat, choices: Sequence[str]
    ) -> None:
        super().__init__(session)
        self.people, self._chat, self._choices = people, chat, choices
        self._settings = settings.described(session.play.game, choices)
        #: What the guests were last told of.
        self._game, self._history, self._at = session.play.game, session.play.history, session.play.at
        self._leaks = False
        self._shared: dict[str, Any] | None = None

    # Coming and going

    def admit(self, key: str) -> tuple[Person, str] | None:
        """The person who has this key, or else a new one with a new key. None if the table is full."""
        if known := self.people.get(digest(key)):
            return known, key
        if len(self.people) >= limits.PEOPLE:
            idle = [each for each in self.people.values() if not each.pages and not each.seat]
            if not idle:
                return None
            del self.people[min(idle, key=lambda each: each.left).id]
        key = new_secret()
        self.people[digest(key)] = person = Person(digest(key))
        return person, key

    def arrive(self, person: Person, page: str) -> None:
        person.pages.append(page)
        if person.seat in self.session.seating.bots:
            turns.hand_over(self.session, person.seat, None)
            self._chat.add(f"{person.name} is back, and takes over from the bot.")
        self.seat_everyone()

    def depart(self, person: Person, page: str) -> None:
        person.pages.remove(page)
        person.left = time.monotonic()
        self.session.mark("seats")

    def seat_everyone(self) -> None:
        session, moved = self.session, False
        for person in self.people.values():
            if person.seat and person.seat > session.play.game.players:
                person.seat = None
        session.seating.people = {each.seat: each.name for each in self.people.values() if each.seat}
        for viewer in session.viewers.values():
            if viewer.guest:
                seat = self.people[viewer.person].seat
                if seat != viewer.own_seat:
                    viewer.seat, viewer.watching, viewer.warning = seat or viewer.seat, not seat, None
                    moved = True
        session.mark("seats")
        if moved:
            session.mark("ui")

    # What the pages show

    def model(self, viewer: Viewer) -> Any:
        if self._shared is None:
            self._shared = self._describe()
        person = self.people[viewer.person] if viewer.guest else None
        you = person and {"name": person.name, "seat": person.seat, "follows": viewer.seat}
        return self._shared | {"you": you}

    def _describe(self) -> dict[str, Any]:
        session, game, state = self.session, self.session.play.game, self.session.play.state
        holders = {each.seat: each for each in self.people.values()}
        with session.guard():
            to_move = () if session.seating.gathering else game.to_move(state)
        return {
            "title": title_of(game),
            "designer": game.designer,
            "gathering": session.seating.gathering,
            "seats": [
                {
                    "name": holders[seat].name if seat in holders else "",
                    "here": seat in holders and bool(holders[seat].pages),
                    "bot": seat in session.seating.bots,
                    "moving": seat in to_move,
                }
                for seat in range(1, game.players + 1)
            ],
            "watchers": [each.name for each in self.people.values() if each.pages and not each.seat],
            "settings": self._settings,
        }

    def changed(self, what: Topics) -> None:
        session, play = self.session, self.session.play
        self._shared = None
        if "rules" in what:
            self._settings = settings.described(play.game, self._choices)
            self.seat_everyone()
        if not same_rules(self._game, play.game):
            self._chat.add(f"The host has changed the rules: {_differences(self._game, play.game)}.")
            self._stop_if_it_leaks()
            if play.stop and not session.seating.gathering:
                self._chat.add(
                    f"Move {play.stop.at + 1} is no longer allowed, so play goes on from before it."
                )
        if not session.seating.gathering:
            if play.history is not self._history:
                earlier = f"An earlier game is back, at move {play.at}."
                self._chat.tell_position(earlier if play.at else "A new game begins.")
            elif "position" in what and "move" not in what and play.at != self._at:
                self._chat.tell_position(
                    f"The game is now at move {play.at}." if play.at else "The game is back at its start."
                )
        self._game, self._history, self._at = play.game, play.history, play.at

    def _stop_if_it_leaks(self) -> None:
        """`host` would have refused these rules. No board is sent from the lobby."""
        session = self.session
        with session.guard():
            self._leaks = bool(unkept_secret(session.play.game))
        if self._leaks:
            session.seating.gathering = True
            self._chat.add(_LEAKS)

    # What the pages send

    def _person(self, viewer: Viewer) -> Person:
        if not viewer.guest:
            raise IllegalMove("To play, open the table's link.")
        return self.people[viewer.person]

    def _require_player(self, viewer: Viewer) -> None:
        if viewer.guest and viewer.watching:
            raise IllegalMove("Take a seat first.")

    def _require_lobby(self, viewer: Viewer) -> None:
        self._require_player(viewer)
        if not self.session.seating.gathering:
            raise IllegalMove("The game has begun.")

    def on_name(self, viewer: Viewer, name: str) -> None:
        """Someone who gives their name for the first time in the lobby is given a free seat too."""
        person, name = self._person(viewer), one_line(name, limits.NAME_LENGTH, "A name")
        if not name:
            raise IllegalMove("Give a name for the others to know you by.")
        others = (each for each in self.people.values() if each is not person)
        namesake = next((each for each in others if _alike(each.name, name)), None)
        if namesake and not namesake.pages and not person.seat:
            self._come_back(viewer, person, namesake)
            return
        if namesake or _RESERVED.fullmatch(squeeze(name)):
            raise IllegalMove(f"The name {name} is taken.")
        if name == person.name:
            return
        if not person.talk.take():
            raise IllegalMove("That is too many changes at once. Wait a moment.")
        self._chat.add(f"{person.name} is now called {name}." if person.name else f"{name} has arrived.")
        if not person.name and self.session.seating.gathering:
            person.seat = min(self._free_seats(), default=None)
        person.name = name
        self.session.say("")
        self.seat_everyone()

    def _come_back(self, viewer: Viewer, person: Person, before: Person) -> None:
        """For someone whose browser has lost its key. A seat shows its secrets, so the others are asked."""
        session = self.session
        if not before.has_gone:
            raise IllegalMove(f"{before.name} may only be reloading. Try again in a few seconds.")

        def come_back() -> None:
            if before.pages or self.people.pop(before.id, None) is None:
                raise IllegalMove(f"The name {before.name} is taken.")
            person.name, person.seat = before.name, before.seat
            if person.seat:
                turns.hand_over(session, person.seat, None)
            self._chat.add(f"{person.name} is back, in another window.")
            session.say("")
            self.seat_everyone()

        if before.seat and not session.seating.gathering:
            wish = f"come back to seat {before.seat} from another window"
            with_consent(session, viewer, wish, come_back, name=before.name)
        else:
            come_back()

    def _free_seats(self) -> set[int]:
        return set(range(1, self.session.play.game.players + 1)) - self.session.seating.people.keys()

    def on_sit(self, viewer: Viewer, seat: int) -> None:
        """During a game, only a watcher may sit, and with consent, since a seat shows its secrets."""
        session, person = self.session, self._person(viewer)
        seat = session.seating.checked(seat)
        if not person.name:
            raise IllegalMove("Give your name first.")
        if person.seat and not session.seating.gathering:
            raise IllegalMove("You cannot change seats during a game.")
        holder = self._holder(seat)

        def sit() -> None:
            if (holder := self._holder(seat)) is not None:
                holder.seat = None
            person.seat = seat
            turns.hand_over(session, seat, None)
            if not session.seating.gathering:
                self._chat.add(f"{person.name} takes seat {seat}.")
            self.seat_everyone()

        if session.seating.gathering:
            sit()
        elif holder and seat not in session.seating.bots:
            raise IllegalMove(f"The players must first put a bot in {holder.name}'s seat.")
        else:
            with_consent(session, viewer, f"take seat {seat}", sit, name=person.name)

    def _holder(self, seat: int) -> Person | None:
        """Whoever has a seat, provided that they have gone."""
        holder = next((each for each in self.people.values() if each.seat == seat), None)
        if holder and not holder.has_gone:
            soon = "" if holder.pages else ", and may only be reloading. Try again in a few seconds"
            raise IllegalMove(f"{holder.name} has seat {seat}{soon}.")
        return holder

    def on_stand(self, viewer: Viewer) -> None:
        self._require_lobby(viewer)
        self._person(viewer).seat = None
        self.seat_everyone()

    def on_follow(self, viewer: Viewer, seat: int) -> None:
        """A watcher picks the seat whose public side they are shown."""
        if viewer.watching:
            viewer.seat = self.session.seating.checked(seat)
            self.session.mark("ui")

    def on_set(self, viewer: Viewer, name: str, option: int) -> None:
        self._require_lobby(viewer)
        game = self.session.game
        values = settings.options(game, name) if name in self._choices else []
        if not 0 <= option < len(values):
            raise IllegalMove("The lobby does not offer that.")
        seated = [each for each in self.people.values() if each.seat]
        if name == "players" and values[option] < len(seated):
            raise IllegalMove(f"{len(seated)} people have seats.")
        before, places = game.players, {each: each.seat or 0 for each in seated}
        try:
            game.update(**{name: values[option]})
        except ParameterError:
            raise IllegalMove("That does not go with the other settings.") from None
        # The lobby shows it, so it is not told as a change of rules.
        self._game = self.session.play.game
        if game.players < before and max(places.values(), default=0) > game.players:
            for seat, person in enumerate(sorted(places, key=places.__getitem__), 1):
                person.seat = seat
        self.seat_everyone()

    def on_start(self, viewer: Viewer) -> None:
        """Bots take the empty seats, and stand in for those who have gone."""
        self._require_lobby(viewer)
        session, seating = self.session, self.session.seating
        if self._leaks:
            raise IllegalMove(_LEAKS)
        if not seating.people:
            raise IllegalMove("Nobody has a seat yet.")
        before = session.play.history
        deal(session)
        if session.play.history is before:
            return
        # People may have changed seats since the last game, which would show them each other's secrets.
        seating.gathering, session.controller.replaced = False, None
        session.controller.enter(Playing())
        gone = {each.seat for each in self.people.values() if each.seat and each.has_gone}
        seating.bots = {seat: seating.bots.get(seat, BOT) for seat in self._free_seats() | gone}
        session.mark("seats")

    def on_gather(self, viewer: Viewer) -> None:
        """Back to the lobby."""
        self._require_player(viewer)
        session = self.session

        def gather() -> None:
            session.seating.gathering = True
            session.mark("seats", "position")

        if not session.seating.gathering:
            with_consent(session, viewer, "go back to the lobby", gather)

    def on_cover(self, viewer: Viewer, seat: int) -> None:
        """Put a bot in the seat of someone who has left, until they are back."""
        self._require_player(viewer)
        session = self.session
        if session.seating.gathering or session.seating.checked(seat) in session.seating.bots:
            return
        holder = self._holder(seat)
        turns.hand_over(session, seat, BOT)
        self._chat.add(f"A bot stands in for {holder.name}." if holder else f"A bot takes seat {seat}.")
        turns.answer(session)

    def settle(self) -> None:
        session = self.session
        if not session.seating.gathering:
            for seat in self._free_seats() - session.seating.bots.keys():
                turns.hand_over(session, seat, BOT)
        turns.wake(session)


def _alike(one: str, other: str) -> bool:
    return (squeeze(one) or one) == (squeeze(other) or other)


def _differences(before: Game[Any], after: Game[Any]) -> str:
    """Other values than the lobby's are not spelt out, since a parameter may be one of the game's secrets."""
    told = [] if type(before) is type(after) else [f"the game is now {title_of(after)}"]
    was = tagged(before, "display", False)
    for name, value in tagged(after, "display", False).items():
        if name in was and was[name] != value:
            label = settings.label(after, name)
            public = name in settings.USUAL and isinstance(value, int)
            told.append(f"{label} is now {value}" if public else f"{label} has changed")
    return listed(told, most=6) or "a rule is new"
