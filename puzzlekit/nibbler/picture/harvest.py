"""What harvest adds to the board: its figures, marked lines and the team's table."""

from collections.abc import Sequence
from contextlib import suppress

from puzzlekit.kit import Event, Scene, Ui, table
from puzzlekit.nibbler.grids.lines import CELLS, LINES, is_open, title
from puzzlekit.nibbler.rules.answers import number_from
from puzzlekit.nibbler.rules.boards import theme_of
from puzzlekit.nibbler.rules.harvest import HarvestRules, actions_left, next_reset_ends, reset_costs
from puzzlekit.nibbler.state import Board, State, board_of

from . import signs
from .board import Drawing
from .layout import middle


def harvest_scene(game: HarvestRules, state: State, seat: int, ui: Ui, events: Sequence[Event]) -> Scene:
    left = actions_left(game, board_of(state, seat))
    drawing = Drawing(game, state, seat, ui, left)
    scene, board = drawing.draw(events), drawing.board
    streak_tip, crackers_tip, actions_tip = _tips(game)
    scene.stat("Score", f"{game.score(state, seat):,}", tip="Your own points so far.")
    scene.stat("Streak", board.streak, tip=streak_tip)
    scene.stat(f"{drawing.theme.cracker.capitalize()}s", board.crackers, tip=crackers_tip)
    scene.stat("Actions left", "no limit" if left is None else left, tip=actions_tip)
    marked = dict.fromkeys(line for _, line in board.marks)
    for line in marked:
        scene.add(f"mark {line}", signs.frame(line, "orange", 0.18), *middle(line))
    scene.status = _status(game, state, board, list(marked))
    if game.players > 1:
        scene.stat("Team", f"{game.score(state):,}", tip="The score of the whole team.")
        rows = [
            (
                each,
                f"{game.score(state, each):,}",
                b.harvested,
                b.crackers,
                "ended" if b.closed else "playing",
            )
            for each, b in enumerate(state.boards, 1)
        ]
        scene.table(
            "The team", [("Seat", "Score", "Lines", f"{drawing.theme.cracker.capitalize()}s", "Board"), *rows]
        )
    return scene


@table
def _tips(game: HarvestRules) -> tuple[str, str, str]:
    """For the streak, the crackers and the actions. Each rule is tried before it is spoken of."""
    theme, lengths = theme_of(game), range(1, game.actions + 1)
    streak, crackers = "Your streak since the last reset.", f"Each puts the right {theme.fruit} on a cell."
    # A rule may have no answer for a case that play never brings, and then nothing is said of it.
    with suppress(Exception):
        if all(game.streak_after(n - 1, False) == n and not game.streak_after(n, True) for n in lengths):
            streak = f"Right {theme.fruit}s in a row, since the last {theme.cracker} or reset."
        if all(game.placement_points(n) == n for n in lengths):
            streak += f" Each right {theme.fruit} scores the streak."
    with suppress(Exception):
        if any(costs := reset_costs(game, range(1, len(CELLS) + 1))):
            price = f"costs {max(costs)}" if len(costs) == 1 else "may cost some"
            crackers += f" A reset {price}, and the board ends when you cannot pay."
    return streak, crackers, "The most placements before the board resets, with a new solution and new clues."


def _status(game: HarvestRules, state: State, board: Board, marked: list[str]) -> str:
    if game.outcome(state):
        return "The harvest is in."
    if board.closed:
        return "Your board has ended." + " The others play on." * bool(game.to_move(state))
    if marked:
        lines = [line for line in LINES if is_open(board.cells, line)]
        pays = any(number_from(game.cooperation_points, line, mark) > 0 for line in lines for mark in marked)
        return (
            f"A teammate finished {' and '.join(map(title, marked))}."
            + " Finish a line now for a bonus." * pays
        )
    if next_reset_ends(game, board):
        few = "Too few" if board.crackers else "No"
        return f"{few} {theme_of(game).cracker}s are left, so the next reset ends this board."
    return "Fill a row or a column."
