"""Where players lost and where they paused, drawn on the board."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, TypeAlias

from puzzlekit._core.contract.game import Game
from puzzlekit._core.playing.play import replay
from puzzlekit._core.text import count
from puzzlekit._lab.experiments.heat_map import landing, view_around
from puzzlekit._lab.results import figures
from puzzlekit._scene import art
from puzzlekit._scene.scene import Scene

from .answer import Answer, sentences
from .attempt import Attempt, by_stage

#: Moves by where they land. None is for those that land nowhere on the board.
Places: TypeAlias = Counter[tuple[float, float] | None]

KEY = "A red square counts losing moves that landed there, and a blue circle moves that followed a pause."
MOST_BOARDS = 12
_LOST, _PAUSED = "#c92a2a", "#1864ab"


class _Drawn(Answer):
    """The boards say all that the table does."""

    def _page(self) -> figures.Page:
        return super()._page()._replace(lines=(), table=())


def places(attempts: Sequence[Attempt]) -> Answer:
    rows: list[dict[str, Any]] = []
    boards: list[figures.Board] = []
    stages = by_stage(attempts)
    for stage, own in stages.items():
        lost, paused = _places(own)
        for place, _ in (lost + paused).most_common():
            x, y = place or (None, None)
            rows.append({"level": stage.level, "x": x, "y": y, "lost": lost[place], "paused": paused[place]})
        if lost or paused:
            boards.append(_board(own, lost, paused, stage.title, 420 if len(stages) == 1 else 300))
    losses, pauses = (sum(row[name] for row in rows) for name in ("lost", "paused"))
    nowhere = sum(row["lost"] + row["paused"] for row in rows if row["x"] is None)
    told = sentences(
        f"{count(len(attempts), 'attempt')} had {count(losses, 'loss', 'losses')} "
        f"and {count(pauses, 'pause')}.",
        KEY if rows else "",
        f"Not on the board: {nowhere:,}." if nowhere else "",
        "Pass a level to see one that is not drawn." if len(boards) > MOST_BOARDS else "",
    )
    return _Drawn(told, ["level", "x", "y", "lost", "paused"], rows, boards[:MOST_BOARDS])


def level_board(attempts: Sequence[Attempt], caption: str) -> figures.Board:
    return _board(attempts, *_places(attempts), caption, 206)


def _places(attempts: Sequence[Attempt]) -> tuple[Places, Places]:
    lost, paused = Places(), Places()
    for attempt in attempts:
        game, start = attempt.game, attempt.start
        for lines, found in ((attempt.losses, lost), (attempt.pauses, paused)):
            for line in lines:
                found[landing(game, replay(game, start, line[:-1])[0][-1], line[-1])] += 1
    return lost, paused


def _board(
    attempts: Sequence[Attempt], lost: Places, paused: Places, caption: str, pixels: int
) -> figures.Board:
    game: Game[Any] = attempts[0].game
    starts = Counter(attempt.start for attempt in attempts)
    board = game.scene(starts.most_common(1)[0][0], attempts[0].seat)
    marked = [place for place in lost + paused if place]
    scene = Scene(1, 1, caption, paper=board.paper)
    scene.items, scene.view = dict(board.items), view_around(board.view, marked)
    view, top = scene.view, max((item.layer for item in board.items.values()), default=0) + 1
    if marked:
        veil = art.rect(view.width, view.height, fill="paper", opacity=0.35)
        scene.add("study veil", veil, view.left + view.width / 2, view.top + view.height / 2, layer=top)
    # A mark stays large enough to read on a wide board.
    size = max(0.72, 17 * max(view.width, view.height) / pixels)
    for place in marked:
        shift = 0.3 * size if lost[place] and paused[place] else 0
        edge: dict[str, Any] = {"stroke": "white", "width": 0.06 * size}
        for kind, times, shape, side in (
            ("paused", paused[place], art.circle(size / 2, fill=_PAUSED, **edge), shift),
            ("lost", lost[place], art.rect(0.9 * size, 0.9 * size, fill=_LOST, **edge), -shift),
        ):
            if times:
                letters = size * min(0.66, 1.3 / len(str(times)))
                mark = shape + art.text(times, letters, fill="white", bold=True)
                scene.add(f"study {kind} {place}", mark, place[0] + side, place[1] + side, layer=top)
    deals = len({game.digest(start) for start in starts})
    return figures.board(
        scene, f"{caption} ({deals:,} deals, drawn on one)" if deals > 1 else caption, pixels
    )
