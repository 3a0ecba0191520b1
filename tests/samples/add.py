"""Add samples of today's saves: `python -m tests.samples.add`. A file that is there already is left alone."""

import json
from pathlib import Path

import puzzlekit as pk
from puzzlekit._core.playing.history import NamedLine
from puzzlekit._storage.saves.writing import VERSION, save_bytes, share_code
from tests.storage.games import BUILT_IN, wandered


def sample(game):
    """A play with another seed on the shelf, a named line, a side line and a note."""
    play = wandered(game, 3, seed=1)
    longest = max((wandered(game, 40, seed) for seed in range(2, 12)), key=lambda each: each.at)
    play.change(game, play.history_for(game, longest.history.seed))
    first = longest.moves[0]
    play.move(next(move for move in game.moves(play.state) if move != first))
    play.history.names["a try"] = NamedLine(0)
    play.go(0)
    for move in longest.moves:
        play.move(move)
    play.ui(1)["sample"] = "ünïcödé"
    return play


def main():
    folder = Path(__file__).parent / f"saves-{VERSION}"
    folder.mkdir(exist_ok=True)
    for name in BUILT_IN:
        cls = getattr(pk, name)
        play = sample(cls(players=2) if name.startswith("Nibbler") else cls())
        game, state = play.game, play.state
        end = {"moves": play.moves, "score": game.score(state), "facts": game.facts(state)}
        files = {
            f"{name}.json": save_bytes(play),
            f"{name}.code.txt": f"{share_code(play)}\n".encode(),
            f"{name}.expected.json": f"{json.dumps(end)}\n".encode(),
        }
        if not any((folder / file).exists() for file in files):
            for file, content in files.items():
                (folder / file).write_bytes(content)
            print("Added", name)


if __name__ == "__main__":
    main()
