import json
import os
import shutil
import socket
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

import puzzlekit as pk
from puzzlekit._cli import main
from tests.small_games import DropThree
from tests.table.guest import Guest, seated, until

SAMPLE = Path(__file__).parents[1] / "samples" / "table-1.jsonl"


@contextmanager
def command(*arguments):
    """The links that `puzzlekit host` prints. It is killed at the end, with no chance to tidy up."""
    with subprocess.Popen(
        [sys.executable, "-m", "puzzlekit", "host", *arguments], stdout=subprocess.PIPE, text=True
    ) as process:
        try:
            lines = iter(process.stdout.readline, "")
            links = []
            while not (line := next(lines)).startswith("Press"):
                links += [word for word in line.split() if word.startswith("http")]
            yield links
        finally:
            process.kill()


def test_a_host_that_is_killed_comes_back_with_its_links_seats_moves_notes_and_chat():
    with command("nibbler crew", "players=2", "--tables=2") as links:
        ann, bob = Guest(links[0], "Ann"), Guest(links[0], "Bob")
        ann.send("lobby", "set", name="level", option=2).send("lobby", "start").send(
            "chat", "say", text="Ready?"
        )
        bob.sync().click("Tray: flag").type("cracker a1, cart a")
    until(lambda: bob.closed)
    with command("NibblerCrew", "players=2") as again:
        assert sorted(again) == sorted(links)
        back = Guest(links[0], key=bob.key)
        assert (back.seat, back.spots, back.chat) == (2, bob.spots, bob.chat)
        assert back.scene["stats"][2][1] == bob.scene["stats"][2][1] and back.type("lock").at == 3
        assert back.panes["chat"]["outdated"] == back.chat.index("A new game begins.") + 1


def test_a_move_is_added_to_the_file_before_it_is_acknowledged_or_else_is_not_played(
    host, tmp_path, monkeypatch
):
    ann, bob = seated(host(DropThree, folder=tmp_path), "Ann", "Bob")
    (file,) = tmp_path.glob("*/table.jsonl")
    before = file.read_text()
    assert ann.key not in before and file.parent.stat().st_mode & 0o077 == 0
    ann.type("1")
    assert file.read_text().startswith(before) and '[[-1,"1"]]' in file.read_text()

    def full(descriptor):
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        assert "could not store" in bob.type("2").notice and bob.at == ann.sync().at == 1
    assert bob.type("3").at == 2 and '"2"]' not in file.read_text()


def test_a_workbench_that_is_run_again_takes_up_its_table_with_its_lines(host):
    bench = pk.play(DropThree())
    table = host(bench)
    ann, bob = seated(table, "Ann", "Bob")
    ann.type("1").send("timeline", "step", by=-1)
    bob.answer()
    ann.type("2")
    bench.game.width = 5
    bench.close()
    game = DropThree()
    bench = pk.play(game)
    assert host(bench).url == table.url
    assert (bench.history, game.width, bench.game) == (["2"], 5, game)
    assert Guest(table.url, key=bob.key).type("5").at == 2
    bench.close()


def test_a_closed_table_and_another_games_are_not_taken_up(host):
    closed, paused = host(DropThree), host(DropThree(width=5))
    closed.close()
    paused.pause()
    assert host(DropThree).url.split("/")[-2] not in closed.url + paused.url
    assert host(DropThree(width=5), resume=False).url != paused.url
    assert host(DropThree(width=5)).url == paused.url


def stored(folder, change=lambda text: text):
    """The sample, on a port that is free here."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    heading, *rest = SAMPLE.read_text().splitlines(keepends=True)
    shutil.rmtree(folder / "old", ignore_errors=True)
    (folder / "old").mkdir()
    file = folder / "old" / "table.jsonl"
    file.write_bytes(change(json.dumps(json.loads(heading) | {"port": port}) + "\n" + "".join(rest)).encode())
    return file


@pytest.mark.parametrize(
    "change",
    [str, lambda text: text + '{"played":{"mov', lambda text: "\ufeff" + text.replace("\n", "\r\n\r\n")],
    ids=["as written", "torn", "resaved"],
)
def test_the_sample_of_version_1_opens(host, tmp_path, change):
    stored(tmp_path, change)
    table = host(pk.NibblerCrew(players=2), folder=tmp_path)
    bob = Guest(table.url, key="the-sample-key-of-seat-2")
    assert table.people == {1: "Ann", 2: "Bob"} and table.game.level == 2
    assert (
        bob.panes["timeline"]["done"] == ["a hidden move by Ann", "2: cracker A1"]
        and bob.chat[-1] == "Ready?"
    )


@pytest.mark.parametrize("slip", [('"seed":', '"sead":'), ('"line":0', '"line":9'), ('{"game"', "{game")])
def test_a_damaged_file_is_set_aside_and_a_newer_one_is_left_alone(host, tmp_path, slip):
    file = stored(tmp_path, lambda text: text.replace(*slip))
    with pytest.warns(UserWarning, match="set aside"):
        assert host(pk.NibblerCrew(players=2), folder=tmp_path).people == {}
    assert len(list(file.parent.glob("*.damaged"))) == 1
    stored(tmp_path, lambda text: text.replace('"version": 1', '"version": 2'))
    with pytest.warns(UserWarning, match="newer"):
        host(pk.NibblerCrew(players=2), folder=tmp_path)
    assert file.exists()


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        (["Nibbler", "playrs=2"], "players"),
        (["Nibbler", "2"], "name=value"),
        (["missing.py"], "no file"),
        ([str(Path(__file__).with_name("games.py"))], "DropThree, Careless, Cards"),
    ],
)
def test_the_command_names_a_mistake(arguments, told, capsys, monkeypatch):
    monkeypatch.setattr(sys, "path", sys.path[:])
    with pytest.raises(SystemExit):
        main(["host", *arguments])
    assert told in capsys.readouterr().err
