"""Help for a player, as resumable jobs: a hint, a solution, and a bot's move. None of them peeks."""

from collections.abc import Generator
from typing import Any, NamedTuple

from puzzlekit._core import text
from puzzlekit._core.chance import Stream
from puzzlekit._core.contract.game import Game
from puzzlekit._core.contract.secrets import hides, refuse_peeking, unkept_secret
from puzzlekit._core.contract.shortcuts import for_proofs
from puzzlekit._core.contract.tables import table
from puzzlekit._lab.players.bots import choose
from puzzlekit._lab.players.runner import keeps_score
from puzzlekit._lab.solver.graph import Finding
from puzzlekit._lab.solver.solve import has_rivals

from .verdict import SOLVER_SECONDS, solved

#: A hint is waited for, so the solver gives up sooner than it does for a solution.
HINT_SECONDS = 5.0


class Advice(NamedTuple):
    """Moves to play, if there are any, and what to say about them."""

    moves: tuple[str, ...]
    text: str = ""
    #: For the designer: the shortcuts that the proof went without, and the line that keeps them.
    note: str = ""


def hint(game: Game[Any], state: Any, seat: int, luck: int) -> Generator[None, None, Advice]:
    """The game's own hint, else the solver's where nothing is hidden, else the expert's move."""
    legal, rng, doubt, note = game.moves(state, seat), Stream(luck, "hint"), "", ""
    if not legal:
        return Advice(
            (), "The game is over." if game.outcome(state) else f"Seat {seat} has no move just now."
        )
    refuse_peeking(game, "A hint")
    if own := game.hint(game.redraw(state, seat, rng), seat, rng):
        move, words = own
        return Advice(() if move is None else (move,), words)
    if not hides(game, state):
        found = _unproved_wins(game).get(state) or (yield from solved(game, state, seat, HINT_SECONDS))
        _keep_to(game, state, found)
        note, line = for_proofs(game).note, found.moves or found.known_win
        if line and line[0] in legal:
            first, left = line[0], len(line)
            win = "forces a win" if has_rivals(game) else "leads to a win"
            named = f"The move {first}" if first[:1].islower() else first
            within = f"{named} {win} in {left} moves."
            if not found.moves:
                within = f"Try {first}. From here it can be won in at most {left} moves."
            return Advice((first,), f"{named} wins." if left == 1 else within, note)
        if found.status == "unsolvable":
            if not has_rivals(game) and not keeps_score(game):
                return Advice((), _no_win(game), note)
            doubt = _no_win(game) + " "
    move = choose(game, state, seat, "expert", rng)
    return Advice((move,), f"{doubt}The expert bot would play {move}.", note)


@table
def _unproved_wins(game: Game[Any]) -> dict[Any, Finding]:
    return {}


def _keep_to(game: Game[Any], state: Any, found: Finding) -> None:
    """Later hints follow the same win. One found afresh might be longer, and lead the player in circles."""
    kept, win = _unproved_wins(game), found.known_win
    for done, move in enumerate(() if state in kept else win):
        if state not in kept or len(kept[state].known_win) > len(win) - done:
            kept[state] = found._replace(known_win=win[done:])
        state = game.apply(state, move)


def solution(game: Game[Any], state: Any, seat: int) -> Generator[None, None, Advice]:
    """A shortest win. Where anything is hidden, only the designer's view gets one."""
    peeks = hides(game, state) or bool(unkept_secret(game))
    if peeks and not game.reveal:
        return Advice(
            (),
            "A solution would give away what is hidden, or the luck to come. "
            "Let the bot play instead, or turn on reveal.",
        )
    found = yield from solved(game, state, seat, SOLVER_SECONDS)
    note, seeing = for_proofs(game).note, ", seeing all that is hidden" if peeks else ""
    if found.known_win:
        return Advice(found.known_win, f"A win that may not be the shortest{seeing}", note)
    if found.status == "unknown":
        searched = text.count(found.states, "position")
        return Advice((), f"No solution turned up in {searched}, though there may be one. Try the bot.", note)
    if not found.moves:
        return Advice((), _no_win(game), note)
    kind = "A forced win, against the best defence" if has_rivals(game) else "A shortest win"
    return Advice(found.moves, f"{kind}{seeing}", note)


def bot_move(game: Game[Any], state: Any, seat: int, bot: str, luck: int) -> Generator[None, None, Advice]:
    yield None
    if bot != "random":
        refuse_peeking(game, "A bot")
    return Advice((choose(game, state, seat, bot, Stream(luck, "bot")),))


def _no_win(game: Game[Any]) -> str:
    return "No win can be forced from here." if has_rivals(game) else "There is no way to win from here."
