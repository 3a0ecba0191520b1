"""An explanation as the words that its pane shows, and the places on the board where its marks go."""

from collections.abc import Mapping
from typing import Any

from puzzlekit._core.playing.play import Play
from puzzlekit._core.text import count
from puzzlekit._lab.explore.marks import Mark, NoReturn
from puzzlekit._lab.live.atlas import SLACK, Solutions
from puzzlekit._lab.live.explanation import Explanation
from puzzlekit._lab.solver.solve import has_rivals
from puzzlekit._scene.parts import Action
from puzzlekit._scene.scene import Scene
from puzzlekit._session.viewers.board import move_of

_BEST_FIRST = ("winning", "slower", "drawing", "unknown", "fatal")


def describe(play: Play, explanation: Explanation | None) -> dict[str, Any]:
    told, rivals = explanation or Explanation(), has_rivals(play.game)
    if told.refusal:
        return {"done": True, "summary": told.refusal}
    marks = sorted((told.marks or {}).items(), key=lambda pair: _rank(pair[1]))
    lost = told.no_return and told.no_return.move_index
    return {
        "done": told.done,
        "summary": _summary(told),
        "moves": [[move, mark.kind, _words(mark, rivals, told.done)] for move, mark in marks],
        "lost": lost,
        "line": _of_line(play, told.no_return, told.done),
        "solutions": [list(line) for line in told.solutions.lines] if told.solutions else [],
        "ideas": _of_solutions(told.solutions, rivals),
    }


def places(scene: Scene, marks: Mapping[str, Mark]) -> dict[str, Any]:
    """The spots and buttons that play a marked move at one click."""

    def marked(action: Action | None) -> str | None:
        move = None if action is None else move_of(action)
        return move if move in marks else None

    return {
        "spots": [[spot.id, move] for spot in scene.spots.values() if (move := marked(spot.click))],
        "buttons": [[each.group, each.label, move] for each in scene.buttons if (move := marked(each.click))],
    }


def _rank(mark: Mark) -> tuple[int, int]:
    return _BEST_FIRST.index(mark.kind), mark.moves or 0


def _words(mark: Mark, rivals: bool, done: bool) -> str:
    win = f"{'a forced win' if rivals else 'a win'} in {count(mark.moves or 0, 'move')}"
    if mark.kind == "unknown":
        if mark.moves:
            return f"{win}, not proved the fastest"
        return "not proved either way" if done else "not proved yet"
    return {
        "winning": f"winning: {win}",
        "slower": f"slower: {win}",
        "drawing": "drawing: a draw at best",
        "fatal": "fatal: no win can be forced" if rivals else "fatal: no win is left",
    }[mark.kind]


def _summary(told: Explanation) -> str:
    if told.marks is None:
        return "Working it out…"
    if not told.marks:
        return "There is no move to mark."
    kinds = [mark.kind for mark in told.marks.values()]
    parts = [f"{kinds.count(kind)} {kind}" for kind in _BEST_FIRST if kind in kinds]
    limit = " The search reached its limit." if told.done and "unknown" in kinds else ""
    return f"Moves from here: {', '.join(parts).replace('unknown', 'not proved')}.{limit}"


def _of_line(play: Play, no_return: NoReturn | None, done: bool) -> str:
    if no_return is None:
        return ""
    index, line = no_return.move_index, play.history.line
    if index is None:
        return "It is not proved whether this play can still win." if done and not no_return.proved else ""
    move = f"move {index + 1} ({play.history.spelt([line[index]])[0]})"
    if no_return.proved:
        return f"The point of no return is {move}."
    return f"The win is gone after {move}, and perhaps sooner."


def _of_solutions(solutions: Solutions | None, rivals: bool) -> str:
    if solutions is None:
        return "Looking for solutions…"
    if not solutions.lines:
        if solutions.whole:
            return "No win can be forced from the start." if rivals else "There is no win from the start."
        return "No solution turned up before the limit, though there may be one."
    if rivals:
        return "A forced win from the start, against the best defence."
    ideas = count(len(solutions.lines), "idea")
    if solutions.whole:
        return f"The wins from the start, up to {SLACK} moves longer than the shortest, follow {ideas}."
    return f"The wins from the start that were looked at follow {ideas}. There may be others."
