"""What a player's action does, and how the bots answer it.

Bots keep pace with the players: a move each after a player's, and freely while no player can move. Where
seats move at once, neither side ends a round under the other.
"""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from typing import Any

from puzzlekit._core.chance import Stream
from puzzlekit._core.contract.game import Bot, Game
from puzzlekit._core.contract.secrets import imagined, keeps_secrets, redraws, refuse_peeking
from puzzlekit._core.errors import IllegalMove, ParameterError
from puzzlekit._core.faults import Fault
from puzzlekit._core.playing.journal import Who
from puzzlekit._core.text import listed
from puzzlekit._lab.players.bots import choose, random, resolve
from puzzlekit._scene.parts import Action, Change, Note

from .privacy.names import named
from .privacy.own_moves import why_not_own
from .session import Session
from .viewer import Warned

#: Bots left to themselves stop after this many moves, in case the game never ends.
MAX_BOT_MOVES = 1000
#: A player is warned of a move only if it ends the round in this many positions that they cannot tell apart.
_IMAGINED = 16
_REFUSED = "That move is not allowed here."


def act(session: Session, seat: int, action: Action) -> None:
    """Do what a seat's click or key means."""
    if isinstance(action, Change):
        if session.asker and session.asker.guest:
            raise IllegalMove("Only the host can change the game.")
        session.game.update(**action.changes)
    elif isinstance(action, Note):
        if not session.editing or (session.asker and session.asker.guest):
            session.require_seat(seat)
        session.controller.note(seat, action)
        if action.then:
            move(session, action.then, seat)
    else:
        move(session, action, seat)


def hand_over(session: Session, seat: int, bot: str | Bot | None) -> None:
    """Put a bot in a seat, or with None take the seat back."""
    if bot is None:
        session.seating.bots.pop(seat, None)
    else:
        if resolve(session.play.game, bot) is not random:
            refuse_peeking(session.play.game, "A bot")
        session.seating.bots[session.seating.checked(seat)] = bot
    session.mark("seats")


def reseat(session: Session, bots: Mapping[int, str | None]) -> None:
    """Put the seats back as a save has them. For a bot that it cannot name, the one in that seat stays."""
    seating, game = session.seating, session.play.game
    seated = {
        seat: seating.bots.get(seat, "expert")
        for seat in bots
        if 1 <= seat <= game.players and seat not in seating.people
    }
    for seat in seated:
        with suppress(ParameterError):
            if bot := bots[seat]:
                resolve(game, bot)
                seated[seat] = bot
    seating.bots = seated
    seating.seat = seating.free(seating.seat)
    for viewer in session.viewers.values():
        viewer.seat = viewer.seat if viewer.guest else seating.free(viewer.seat)
    session.mark("seats")


def move(session: Session, move: str, seat: int | None = None, who: Who = "person") -> bool:
    """A player's move, and the bots' answers. With a seat, the move must be that seat's to make.

    Returns False if it is held back, because the player has first to hear that it ends others' round.
    """
    play, asker = session.play, session.asker
    if seat:
        session.require_seat(seat)
    if seat in session.seating.bots:
        raise IllegalMove(f"A bot has seat {seat}. Take the seat back to play it.")
    if seat and play.game.players > 1:
        with session.guard():
            if refusal := _why_not(session, move, seat):
                raise IllegalMove(named(refusal, session.seating.names))
        if asker and who == "person" and not (asker.warning and asker.warning.move == move):
            asker.warning = _warning(session, move, seat, session.view(asker).others)
            if asker.warning:
                return False
    if asker:
        asker.warning = None
    if session.seating.bots and _upsets(session, move, _to_move(session, bots=True)):
        _run(session, lambda: _round(session))
    session.controller.move(move, who=who)
    if session.seating.bots:
        answer(session)
    return True


def _why_not(session: Session, move: str, seat: int) -> str:
    """Why a move is not a seat's to make. It is empty if it is, or if `apply` may give the reason."""
    guest = bool(session.asker and session.asker.guest)
    game, state = session.pictures.game(guest), session.play.state
    if move in game.moves(state, seat):
        return ""
    if keeps_secrets(game, guest):
        return why_not_own(game, state, seat, move) or _REFUSED
    if move in game.moves(state):
        return f"That move is seat {game.mover(state, move)}'s to make."
    return (game.why_not(state, move) or _REFUSED) if guest else ""


def _warning(session: Session, move: str, seat: int, others: dict[int, str]) -> Warned | None:
    """It is given only where the player could have worked it out, or it would tell them what is hidden."""
    game, state = session.play.game, session.play.state
    if not others or not game.cooperative:
        return None
    with session.guard():
        upset = [each for each in game.to_move(state) if each in others and each != seat]
        upset = upset and _upset(game, state, move, upset)
        for number in range(_IMAGINED):
            upset = upset and _upset(game, imagined(game, state, seat, number), move, upset)
    return (
        Warned(move, f"This ends the round for {listed(others[each] for each in upset)}.") if upset else None
    )


def answer(session: Session) -> None:
    """A move from each bot, and more for as long as no player can move."""
    _round(session)
    catch_up(session)


def catch_up(session: Session) -> None:
    """Bots move for as long as no player can."""
    _run(session, lambda: not _to_move(session, bots=False) and _round(session))


def wake(session: Session) -> None:
    """Bots take their turn in a position that no move led to, unless someone is only looking at it."""
    play = session.play
    if not session.seating.bots or session.editing or session.seating.gathering:
        return
    if not play.history.looking_back:
        (catch_up if play.at else answer)(session)
    elif not play.at and _mixed(session):
        # There is no earlier turn of a player's to go back to.
        catch_up(session)


def _run(session: Session, step: Callable[[], bool]) -> None:
    limit = session.play.at + MAX_BOT_MOVES
    while session.play.at < limit and step():
        pass


def _to_move(session: Session, bots: bool) -> list[int]:
    play = session.play
    return [seat for seat in play.game.to_move(play.state) if (seat in session.seating.bots) == bots]


def _upsets(session: Session, move: str, seats: Iterable[int]) -> bool:
    """Whether a move would sweep away the board of one of these seats."""
    game, state = session.play.game, session.play.state
    if not game.cooperative:
        return False
    with session.guard():
        return bool(_upset(game, state, move, seats))


def _upset(game: Game[Any], state: Any, move: str, seats: Iterable[int]) -> list[int]:
    after, board_key = game.apply(state, move), game.board_key
    to_move = game.to_move(after)
    return [
        seat
        for seat in seats
        if board_key(state, seat) not in (state, board_key(after, seat)) or seat not in to_move
    ]


def _round(session: Session) -> bool:
    """Whether any bot moved."""
    play, before = session.play, session.play.at
    for seat, bot in sorted(session.seating.bots.items()):
        if session.seating.gathering or seat not in _to_move(session, bots=True):
            continue
        # A watcher's picture of a game with secrets is many scenes, which a player should not wait for.
        session.publish(players_only=_mixed(session) and redraws(play.game))
        game, rng = play.game, Stream(play.history.seed, "bot", seat, play.at)
        with session.guard(moves=4000):
            try:
                move = choose(game, play.state, seat, bot, rng)
            except IllegalMove as refusal:
                if not session.seating.hosted:
                    raise
                # It spells the bot's move, and a refusal would go to the guest who moved last.
                session.report(Fault.of(refusal))
                continue
        if _upsets(session, move, _to_move(session, bots=False)):
            continue
        session.controller.move(move, who="bot")
        with session.guard():
            if advice := game.advice(game.redraw(play.state, seat, rng), seat, rng):
                session.controller.note(seat, advice)
    return play.at > before


def step(session: Session, direction: int) -> None:
    """Undo (-1) or redo (1) a player's move, along with the bots' answers to it."""
    play, start = session.play, session.play.at
    session.controller.go(start + direction, None)
    while 0 < play.at < len(play.history.line) and _bots_move_next(session):
        before = play.at
        session.controller.go(before + direction, None)
        if play.at == before:
            break
    if play.at != start:
        session.controller.record("jump")


def _mixed(session: Session) -> bool:
    return 0 < len(session.seating.bots) < session.play.game.players


def _bots_move_next(session: Session) -> bool:
    play = session.play
    return _mixed(session) and play.game.mover(play.state, play.spelt(play.at)) in session.seating.bots
