"""One whole game on hard, written out so that any change of behaviour shows in a diff.

After a meant change, raise `rules_version` and run `python -m tests.games.knightfish.test_playthrough`.
"""

from pathlib import Path

import pytest

import puzzlekit as pk
from tests.games.knightfish.boards import end

STORED = Path(__file__).with_name("playthrough.txt")
SEED = 1


def transcript(moves):
    game = pk.Knightfish(difficulty="hard")
    state, lines = game.start(SEED), []
    for move in moves:
        told = " ".join(event.text for event in game.events(state, move) if event.text)
        state = game.apply(state, move)
        lines.append(f"{move} {game.score(state):5} {'/'.join(game.facts(state)['symbols'])} {told}")
    return lines, game.outcome(state)


def stored():
    return STORED.read_text(encoding="utf-8").splitlines()


def test_the_stored_game_plays_as_it_did():
    assert transcript(line.split()[0] for line in stored()) == (stored(), "won")


@pytest.mark.parametrize(
    ("preset", "seed", "bot", "strikes", "score", "digest"),
    [
        ("easy", 0, None, 81, 466, "3c164b95"),
        ("easy", 5, "crafty", 67, 874, "849798e5"),
        ("medium", 0, None, 46, 378, "ef8500e2"),
        ("medium", 5, "crafty", 54, 1106, "24c3db51"),
        ("hard", 0, None, 46, 378, "ef8500e2"),
        ("hard", 5, "crafty", 54, 1106, "24c3db51"),
        ("quick", 0, None, 27, 172, "6b410a5f"),
        ("quick", 5, "crafty", 26, 286, "795106f0"),
        ("knight's tour", 0, None, 20, 1260, "8d547115"),
        ("knight's tour", 5, "crafty", 18, 1026, "429a1a53"),
    ],
)
def test_seeded_games_end_as_they_did_when_first_released(preset, seed, bot, strikes, score, digest):
    game = pk.Knightfish.preset(preset)
    state = end(game, seed, bot)
    assert (game.measures(state)["strikes"], game.score(state), game.digest(state)) == (
        strikes,
        score,
        digest,
    )


if __name__ == "__main__":
    lines, _ = transcript(line.split()[0] for line in stored())
    STORED.write_text("\n".join(lines) + "\n", encoding="utf-8")
