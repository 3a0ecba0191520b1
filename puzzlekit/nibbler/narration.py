"""The words for seats, pieces and points, and what each seat may hear of a move."""

import re
from collections.abc import Sequence

from puzzlekit.kit import Event, listed

from .grids.lines import CELLS, EMPTY, GEM, HOLE, INDEX, title
from .notation.moves import spellings
from .parameters import Parameters
from .state import Board, State, Tally
from .themes.theme import Theme, a

#: What a seat is told of its teammates' moves. Any other event with a `seat` is for that seat alone.
_PUBLIC = {"harvest", "cooperation", "end", "cart", "uncart", "filled", "lock", "round", "score"}
_BOARD_FACT = re.compile(r"boards\[(\d+)\]\.(cells|solution|clues|crackers|score)\b")


def called(theme: Theme, board: Board, held: str) -> str:
    if held == EMPTY:
        return "empty"
    if held in GEM + HOLE:
        return a(theme.gem if held == GEM else "hole")
    return theme.fruits_in(board.basket)[int(held) - 1].one


def who(game: Parameters, seat: int, verb: str) -> str:
    if game.players == 1:
        return f"You {verb}"
    return f"Seat {seat} {verb}{'es' if verb.endswith('sh') else 's'}"


def whose(game: Parameters, seat: int) -> str:
    return "Your" if game.players == 1 else f"Seat {seat}'s"


def rung(lines: int) -> str:
    """What the ladder calls this many lines."""
    names = ("Nothing", "Full cart", "Double", "Triple", "Bingo", "Vegas")
    return names[lines] if lines < len(names) else f"Vegas and {lines - len(names) + 1} more"


def line_titles(lines: Sequence[str]) -> str:
    return listed([title(line) for line in lines])


def team_points(theme: Theme, tally: Tally) -> str:
    if not tally.filled:
        return "The team fills no line."
    parts = [f"{tally.ladder} ({rung(len(tally.filled))})"]
    parts += [f"{tally.gems} for {theme.gem}s"] * bool(tally.gems)
    parts += [f"{tally.piggyback} piggyback"] * bool(tally.piggyback)
    total = f" = {tally.total}" * (len(parts) > 1)
    return f"The team fills {line_titles(tally.filled)}: {' + '.join(parts)}{total}."


def itemised(game: Parameters, theme: Theme, tally: Tally, number: int, by_pieces: bool) -> list[str]:
    """A round's points in sentences: the team's, then each seat's."""
    told = [f"Round {number} ends.", team_points(theme, tally)]
    brought = sum(pay.pieces for pay in tally.pay)
    for seat, pay in enumerate(tally.pay, 1):
        parts = [f"{pay.ladder} for {line_titles(pay.lines)} ({rung(len(pay.lines))})"] * bool(pay.lines)
        parts += [f"{pay.gems} for {theme.gem}s"] * bool(pay.gems)
        reason = f" for {pay.pieces} of the {brought} pieces" * by_pieces
        parts += [f"a share of {pay.share}{reason}"] * bool(pay.share)
        told.append(f"{who(game, seat, 'get')} {pay.total}{': ' * bool(parts)}{listed(parts)}.")
    return told


def agree_with_score(game: Parameters, before: State, after: State, events: list[Event]) -> None:
    """Where `score` does not count the boards' own points, tell what it counts in their place."""
    gains = [game.score(after, seat) - game.score(before, seat) for seat in range(1, game.players + 1)]
    if gains == [new.score - old.score for old, new in zip(before.boards, after.boards, strict=True)]:
        return
    for event in events:
        if "points" in event.data:
            event.text, event.data["points"] = re.split(r"[:.]", event.text)[0] + ".", 0
            event.why = ""
    for seat, gain in enumerate(gains, 1):
        if gain:
            events.append(Event("score", f"{who(game, seat, 'score')} {gain:+}.", seat=seat, points=gain))


def log_for(game: Parameters, theme: Theme, state: State, seat: int, events: Sequence[Event]) -> list[str]:
    """What one seat may hear of a move."""
    log = []
    for event in events:
        if event.kind == "move" and "move" in event.data:
            log += _played(game, theme, state, seat, event)
        elif event.kind == "change" and "fact" in event.data:
            log += [told for told in _changed(game, theme, state, seat, event) if told not in log]
        elif event.text and (event.kind in _PUBLIC or event.data.get("seat", seat) == seat):
            log.append(event.text)
    return log


def _played(game: Parameters, theme: Theme, state: State, seat: int, event: Event) -> list[str]:
    """A move whose effect only the facts tell. Which fruit a teammate tried is theirs to say."""
    move, board = spellings().get(event.move), state.boards[seat - 1]
    if move is None:
        return [event.text]
    plays = who(game, move.seat, "play")
    if move.target not in INDEX:
        return [f"{plays} {move._replace(seat=1).spelt(1)}."]
    if move.seat != seat:
        return [f"{plays} on {move.target}."]
    tool = called(theme, board, move.fruit) if move.fruit else a(theme.cracker)
    return [f"{plays} {tool} on {move.target}.", _cell(theme, board, INDEX[move.target])]


def _cell(theme: Theme, board: Board, cell: int) -> str:
    return f"{CELLS[cell]} is {called(theme, board, board.cells[cell])}."


def _changed(game: Parameters, theme: Theme, state: State, seat: int, event: Event) -> list[str]:
    """A changed fact in a player's words. A solution is never told, even one that the clues settle."""
    if not (named := _BOARD_FACT.match(event.fact)):
        return [] if event.fact == "score" and game.players == 1 else [event.text]
    owner, fact, board = int(named[1]) + 1, named[2], state.boards[seat - 1]
    if fact == "score":
        return [f"{whose(game, owner)} score is {game.score(state, owner):,}."]
    if fact == "crackers":
        return [f"{whose(game, owner)} {theme.cracker}s: {event.before} → {event.after}."]
    if fact == "solution" or owner != seat:
        return []
    if fact == "clues":
        return [f"{whose(game, owner)} clues have changed."]
    cells = [cell for cell, held in enumerate("".join(event.before)) if held != board.cells[cell]]
    return (
        [_cell(theme, board, cell) for cell in cells] if len(cells) < 4 else [f"{len(cells)} cells change."]
    )
