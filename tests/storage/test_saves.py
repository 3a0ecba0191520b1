import contextlib
import copy
import math
import os

import pytest
from traitlets import Int

import puzzlekit as pk
from puzzlekit._core.contract.parameters import explicit
from puzzlekit._core.playing.history import NamedLine
from puzzlekit._storage.saves import histories, json_data, writing
from puzzlekit._storage.saves.writing import save_bytes
from puzzlekit._widgets.saving import open_play
from tests.storage.games import BUILT_IN, Adding, data_of, opened, played, wandered

ESCAPE = ["NE", "N", "E", "NW", "NE", "NE", "NE", "NE"]


def eventful():
    """Two seeds, a side line with a name, moves to redo, and notes."""
    play = played(pk.GiantsChase(reach=2), ["E"], seed=1)
    play.change(play.game, play.history_for(play.game, seed=2))
    for move in ESCAPE:
        play.move(move)
    play.history.names["the way out"] = NamedLine(7, "won")
    play.go(1)
    play.move("NE")
    play.move("W")
    play.go(2)
    play.ui(1)["note"] = {"é": [1, None, "\ud83d"]}
    return play


def test_all_of_a_play_comes_back():
    play = eventful()
    loaded = opened(save_bytes(play))
    assert (loaded.play.history, loaded.play.shelf) == (play.history, play.shelf)
    assert (loaded.play.state, loaded.remarks) == (play.state, [])
    assert save_bytes(loaded.play) == save_bytes(play)


def test_another_level_is_found_again_on_the_shelf():
    play = played(Adding(level=2), ["add 2"])
    play.change(Adding(level=3))
    loaded = opened(save_bytes(play), Adding).play
    loaded.change(Adding(level=2))
    assert loaded.moves == ["add 2"]


@pytest.mark.parametrize("name", BUILT_IN)
def test_every_game_comes_back_from_its_start_and_from_a_set_up_position(name):
    play = wandered(getattr(pk, name)(), 20)
    midway = played(play.game, play.moves[2:], seed=None, state=play.states[2])
    for each in (play, midway):
        for content in (save_bytes(each), writing.share_code(each)):
            loaded = opened(content)
            assert (loaded.play.states, loaded.game.params) == (each.states, each.game.params)
            assert explicit(loaded.game) == {}


def test_a_line_that_a_changed_rule_has_stopped_keeps_its_later_moves():
    play = played(Adding(), ["add 1", "add 3", "add 2"])
    play.change(Adding(most=2))
    loaded = opened(save_bytes(play), Adding)
    assert (loaded.play.moves, loaded.play.stop, loaded.remarks) == (["add 1"], play.stop, [])
    loaded.play.change(Adding())
    assert loaded.play.moves == ["add 1", "add 3", "add 2"]


def test_a_level_still_supplies_its_defaults_after_a_load():
    game = opened(save_bytes(played(Adding(level=2, most=4), [])), Adding).game
    assert (game.replace(level=3).target, game.most) == (30, 4)


def test_a_default_that_a_later_release_changes_does_not_change_the_game(monkeypatch):
    content = save_bytes(played(pk.GiantsChase(), ESCAPE))
    supplied = pk.GiantsChase.level_defaults
    monkeypatch.setattr(pk.GiantsChase, "level_defaults", lambda self: {**supplied(self), "reach": 5})
    assert pk.GiantsChase().reach == 5
    loaded = opened(content)
    assert (explicit(loaded.game), loaded.game.outcome(loaded.play.state)) == ({"reach": 2}, "won")


@pytest.mark.parametrize(
    "value", [{1: "a", (2, 3): "b"}, frozenset({(1, 2), 3}), -math.inf, {"$set": (1,)}, ((), {"a": 0.1})]
)
def test_values_that_json_lacks_come_back(value):
    assert opened(save_bytes(played(Adding(extra=value), [])), Adding).game.extra == value


def test_a_python_object_is_left_out_and_said_to_be():
    loaded = opened(save_bytes(played(Adding(extra=len), [])), Adding)
    assert loaded.game.extra is None
    assert "extra was a Python object" in loaded.remarks[0]


def test_the_first_move_that_differs_is_named():
    data = data_of(played(pk.GiantsChase(), ESCAPE))
    data["parameters"]["reach"] = 1
    with pytest.raises(pk.SaveError, match=r"no longer replays.* Move 2 \(N\) is the first that differs"):
        opened(data)
    data = data_of(played(pk.GiantsChase(), ESCAPE))
    data["history"]["branches"][0]["moves"][0] = "S"
    with pytest.raises(pk.SaveError, match=r"Move 1 \(S\) .* no longer legal\. \w"):
        opened(data)


def test_a_side_line_is_checked_too():
    play = played(Adding(), ["add 1", "add 3"])
    play.go(1)
    play.move("add 2")
    assert "Move 2 (add 3) of a side line" in opened(save_bytes(play), Adding(most=2)).remarks[-1]


def test_other_rules_open_it_and_say_what_differs():
    class Doubling(Adding):
        most = 5
        bonus = Int(2, help="What a three is multiplied by.")

        def added(self, total, number):
            return total + number * (self.bonus if number == 3 else 1)

    content = save_bytes(played(Adding(level=2), ["add 1", "add 3"]))
    loaded = opened(content, Doubling)
    assert (loaded.play.state.total, loaded.game.level) == (7, 2)
    assert loaded.remarks == [
        "It was played under Adding, and is now under Doubling.",
        "most was 3, and is now 5.",
        "Move 2 (add 3) is the first that differs: it leads to another position.",
    ]
    assert "Adding has no parameter 'bonus'." in opened(save_bytes(loaded.play), Adding).remarks
    assert opened(content, Adding(level=3)).remarks[-1] == "Every position is as it was saved."


def test_source_is_shown_and_never_run(tmp_path):
    data = data_of(played(Adding(), ["add 1"]))
    assert "class Adding(pk.Game):" in data["game"]["source"]
    del data["game"]["module"]
    data["game"]["source"] = [f"open({str(tmp_path / 'ran')!r}, 'w')  # \x1b[8m"]
    with pytest.raises(pk.SaveError, match=r"(?s)never runs code.*game=Adding.*open\(") as refusal:
        opened(data)
    assert "\x1b" not in str(refusal.value)
    assert "The source of Adding is not the same" in opened(data, Adding).remarks[0]
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda data: data.update(version=99), "newer puzzlekit"),
        (lambda data: data["game"].update(rules_version=99), "newer puzzlekit"),
        (lambda data: data["game"].update(name="load"), "no game load"),
        (lambda data: data["parameters"].update(wings=2), "no parameter 'wings'"),
        (lambda data: data["parameters"].update(reach=-4), "reach must be"),
        (lambda data: data["history"].pop("opening"), "damaged: 'opening' is missing"),
        (lambda data: data["history"]["branches"][1].update(after=9), "damaged: a branch follows a move"),
        (lambda data: data["history"]["branches"][0]["digests"].pop(), "8 moves and 7 digests"),
        (lambda data: data["history"].update(opening=""), "opening' should be a digest"),
        (lambda data: data["history"]["branches"][0].update(moves=["N"] * 100_001), "100,000 moves"),
        (lambda data: data.pop("format"), "not a puzzlekit save"),
    ],
)
def test_a_refused_file_gets_its_reason_and_is_left_alone(tmp_path, change, words):
    data = data_of(eventful())
    change(data)
    path = tmp_path / "run.json"
    path.write_bytes(content := json_data.dumps(data, readable=False))
    with pytest.raises(pk.SaveError, match=words):
        open_play(path)
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (content, [path])


def test_an_older_version_of_the_rules_opens_if_it_still_replays(monkeypatch):
    content = save_bytes(eventful())
    monkeypatch.setattr(pk.GiantsChase, "rules_version", 40)
    assert "and this is 40" in opened(content).remarks[0]


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "empty"),
        (b'{"format": "puzzlekit save",\n "vers', "damaged.*line 2"),
        (b'{"version": 1, "version": 2}', "'version' twice"),
        (b'{"version": ' + b"9" * 9000 + b"}", "digits"),
        (b"\x89PNG\r\n\x1a\n\xff", "not a puzzlekit save"),
        (b"[" * 100_000, "nested too deeply"),
        (b"[" * 60 + b"]" * 60, "nested too deeply"),
        (b" " * (json_data.MAX_BYTES + 1), "too large"),
    ],
    ids=range(8),
)
def test_what_is_no_save_is_refused(content, words):
    with pytest.raises(pk.SaveError, match=words):
        opened(content)


def test_no_wrong_part_gives_any_other_error():
    def places(data, way=()):
        for key, part in data.items() if isinstance(data, dict) else enumerate(data[:2]):
            yield (*way, key)
            if isinstance(part, dict | list):
                yield from places(part, (*way, key))

    sound, refused = data_of(eventful()), 0
    for *way, last in places(sound):
        for junk in (None, -1, "x", [[]], {"$set": [{}]}, {"$float": "nan"}):
            part = data = copy.deepcopy(sound)
            for key in way:
                part = part[key]
            part[last] = junk
            refused += 1
            with contextlib.suppress(pk.SaveError):
                opened(data)
                refused -= 1
    assert refused > 300


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be"])
def test_an_editor_may_change_the_encoding_and_line_ends(encoding):
    play = eventful()
    assert (
        opened(save_bytes(play).decode().replace("\n", "\r\n").encode(encoding)).play.history == play.history
    )


def test_a_save_may_come_from_a_chat_or_through_a_tool_that_adds_points():
    play = eventful()
    written = save_bytes(play).decode().replace('"played": 2', '"played": 2.0')
    assert opened(f"```json\n{written}```\n").play.history == play.history


def test_a_long_play_pays_only_for_its_new_moves(monkeypatch):
    play = played(Adding(target=10**6), ["add 1"] * 10_000)
    save_bytes(play)
    calls, digest = [], Adding.digest
    monkeypatch.setattr(Adding, "digest", lambda game, state: calls.append(state) or digest(game, state))
    play.move("add 2")
    content = save_bytes(play)
    assert 1 <= len(calls) <= 2
    assert len(content) < 400_000
    assert opened(content, Adding).play.state.total == 10_002


def test_digests_follow_a_change_of_rule():
    play = played(pk.GiantsChase(), ESCAPE)
    save_bytes(play)
    play.change(pk.GiantsChase(reach=1))
    assert opened(save_bytes(play)).play.states == play.states


def test_a_failed_write_leaves_the_old_save(tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    path = pk.save(eventful(), tmp_path / "run.json")
    before = path.read_bytes()
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match=r"No space.*run\.json"):
        pk.save(played(Adding(), []), path)
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (before, [path])


def test_what_could_not_be_loaded_is_not_saved(monkeypatch):
    monkeypatch.setattr(histories, "MAX_MOVES", 5)
    with pytest.raises(pk.SaveError, match="too long"):
        save_bytes(eventful())


def test_slips_in_a_path_are_named(tmp_path):
    pk.save(eventful(), tmp_path / "run.json")
    with pytest.raises(pk.SaveError, match=r"no file .* Did you mean 'run\.json'"):
        open_play(tmp_path / "run")
    with pytest.raises(pk.SaveError, match=r"pk\.export"):
        pk.save(eventful(), tmp_path / "work.ipynb")
