"""How the game ended, what it offers next, and the player's progress."""

from collections.abc import Sequence
from typing import Any

from puzzlekit._core.contract.game import Game
from puzzlekit._core.contract.parameters import UNSET
from puzzlekit._core.given import refuse_answer
from puzzlekit._core.ranks import Rank, Ranked
from puzzlekit._levels.choosing import rules_set
from puzzlekit._levels.pack_game import PackGame
from puzzlekit._scene.parts import Action, Change
from puzzlekit._session import turns
from puzzlekit._session.messages import Topics
from puzzlekit._session.pane import Pane
from puzzlekit._session.session import Session
from puzzlekit._session.timers import Delayed
from puzzlekit._session.viewer import Viewer
from puzzlekit._storage.progress import Standing

from .consent import with_consent
from .levels.going import go

#: A figure that rises in the middle of a game is stored once play has paused this long.
_PAUSE_SECONDS = 2


class Outcome(Pane):
    """It shows only what the store of progress already holds."""

    name = "outcome"
    guest_verbs = ()

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._progress = session.stores.progress
        self._ending: dict[str, Any] | None = None
        self._stored = self._to_beat = Standing()
        self._unsaved: tuple[Game[Any], Standing] | None = None
        #: Whether this level has anything to credit, so that it is worth saying why nothing is.
        self._has_records = False
        self._ticked: set[int] = set()
        #: The rank that this play has newly earned.
        self._promoted: Rank | None = None
        self._timer = Delayed(_PAUSE_SECONDS, self._after_pause)

    def changed(self, what: Topics) -> None:
        session, play = self.session, self.session.play
        if "rules" in what or ("position" in what and not play.at):
            self._store()
            self._ticked, self._promoted = set(), None
            self._progress.refresh(play.game)
            self._stored = self._to_beat = self._progress.of(play.game)
        elif "progress" in what and (standing := self._progress.of(play.game)) != self._stored:
            self._stored = self._to_beat = standing
        if "position" in what:
            self._ending = None
            with session.guard():
                over = play.game.outcome(play.state)
                self._has_records = bool(over or play.game.records(play.state, 1))
                if "move" in what:
                    self._count()
                if over:
                    self._store()
                    self._ending = self._describe()

    def _count(self) -> None:
        play, game = self.session.play, self.session.play.game
        standing = before = self._unsaved[1] if self._unsaved else self._stored
        for seat in range(1, game.players + 1):
            if seat not in self.session.seating.people and self.session.controller.credit(seat).counts:
                won = game.outcome(play.state, seat) == "won"
                figures = {str(name): _number(v) for name, v in game.records(play.state, seat).items()}
                standing = standing.merged(Standing(won, play.at if won else None, figures))
                self._tick_levels_passed()
                self._promote(seat)
        if standing != before:
            self._unsaved = game, standing
            self._timer.start()

    def _tick_levels_passed(self) -> None:
        """Where one play runs through several levels, each is won as it is left."""
        game, state = self.session.play.game, self.session.play.state
        if not isinstance(game, PackGame) or game.level_in(state) == game.level:
            return
        for number in set(game.levels_passed(state)) - self._ticked:
            self._progress.add(game.replace(level=number), Standing(won=True))
            self._ticked.add(number)

    def _promote(self, seat: int) -> None:
        game, state = self.session.play.game, self.session.play.state
        if not isinstance(game, Ranked) or not game.outcome(state):
            return
        names = [rank.name for rank in game.ranks]
        if (earned := game.rank_earned(state, seat)) is None:
            return
        if earned not in names:
            refuse_answer(game.rank_earned, f"None or one of {names}", earned)
        if (place := names.index(earned)) > self._progress.rank(game):
            self._progress.promote(game, place)
            self._promoted = game.ranks[place]

    def _ranks(self) -> tuple[Sequence[Rank], Sequence[Rank]]:
        """The ranks that the player has reached, their own last, and those to come."""
        game = self.session.play.game
        if not isinstance(game, Ranked):
            return (), ()
        reached = self._progress.rank(game) + 1
        return game.ranks[:reached], game.ranks[reached:]

    def _rank_offer(self) -> tuple[str, Change] | None:
        """The parameters of the player's rank, while the game has a lower rank's instead."""
        game, (reached, _) = self.session.play.game, self._ranks()
        suits = [all(getattr(game, n) == v for n, v in rank.parameters.items()) for rank in reached]
        if not any(suits) or suits[-1]:
            return None
        wanted = reached[-1].parameters
        words = (value if isinstance(value, str) else f"{name} {value}" for name, value in wanted.items())
        return f"Try {', '.join(words)}", Change(**wanted)

    def _offer(self) -> tuple[str, Change] | None:
        return self._rank_offer() or self.session.play.game.offer(self.session.play.state)

    def _rank(self) -> dict[str, Any] | None:
        reached, to_come = self._ranks()
        if not reached:
            return None
        text = f"Your rank: {reached[-1].name}."
        if to_come and to_come[0].earned_by:
            text += f" {to_come[0].name} takes {to_come[0].earned_by}."
        # In the middle of a game the offer would throw it away, and at the end the banner makes it.
        offer = None if self.session.play.at else self._rank_offer()
        return {"text": text, "offer": offer and offer[0]}

    def _after_pause(self) -> None:
        with self.session.attempt():
            self._store()

    def _store(self) -> None:
        self._timer.cancel()
        if self._unsaved:
            (game, standing), self._unsaved = self._unsaved, None
            self._progress.add(game, standing)
            self._stored = self._progress.of(self.session.play.game)

    def _describe(self) -> dict[str, Any]:
        game, state = self.session.play.game, self.session.play.state
        offer = self._offer()
        seats = range(1, game.players + 1)
        now, before = self._stored, self._to_beat
        records = [name for name, value in now.best.items() if value > before.best.get(name, 0)]
        if before.won and now.fewest != before.fewest:
            records.append("Fewest moves")
        return {
            "seats": [[game.outcome(state, seat), list(game.summary(state, seat))] for seat in seats],
            "rivals": game.players > 1 and not game.cooperative,
            "offer": offer and offer[0],
            "records": records,
        }

    def model(self, viewer: Viewer) -> Any:
        session = self.session
        ending = self._ending if not session.editing else None
        if ending:
            results, summaries = zip(*ending["seats"], strict=True)
            seats = list(zip(results, session.view(viewer).summaries(list(summaries)), strict=True))
            ending = ending | {"seats": seats, "watching": viewer.watching}
        if viewer.guest:
            shown = ending and ending | {"offer": None, "records": [], "names": session.seating.names}
            return {
                "ending": None if session.seating.gathering else shown,
                "best": {},
                "fewest": None,
                "uncounted": "",
            }
        credit = session.controller.credit(viewer.seat)
        if ending and self._promoted and credit.counts:
            news = f"Your rank is now {self._promoted.name}."
            ending = ending | {"seats": [(result, [*lines, news]) for result, lines in ending["seats"]]}
        return {
            "rank": self._rank(),
            "ending": ending if not ending or credit.counts else ending | {"records": []},
            "best": dict(self._stored.best),
            "fewest": self._stored.fewest,
            "uncounted": credit.why_not if self._has_records else "",
        }

    def on_accept(self, viewer: Viewer) -> None:
        if offer := self._offer():
            wish = f"go on: {offer[0]}"
            action = offer[1]
            if isinstance(action, Change) and all(pane.name != "parameters" for pane in self.session.panes):
                # With no panel to set them again, the rules that the designer chose hold on every level.
                kept = rules_set(self.session.game)
                action = Change(
                    **{n: v for n, v in action.changes.items() if v is not UNSET or n not in kept}
                )
            with_consent(self.session, viewer, wish, lambda: self._accept(viewer, action))

    def _accept(self, viewer: Viewer, action: Action) -> None:
        if isinstance(action, Change) and "level" in action.changes:
            go(self.session, action.changes)
            turns.wake(self.session)
        else:
            turns.act(self.session, viewer.seat, action)

    def on_clear(self, viewer: Viewer) -> None:
        game = self.session.play.game
        self._progress.clear(game)
        self._unsaved, self._stored, self._to_beat = None, Standing(), Standing()
        self._promoted = None
        self._ending = self._ending and self._describe()
        self.session.mark("progress")
        self.session.say("Your progress in this game is cleared.")

    def close(self) -> None:
        self._store()


def _number(figure: float) -> float:
    """As JSON can hold it, whichever library made it."""
    return figure if type(figure) is int else float(figure)
