"""Strips under the controls, the rules that were tried, and an Undo that brings a game back."""

import json

import pytest

import puzzlekit as pk
from tests.widgets.page import Page


class Staying(pk.GiantsChase):
    may_stay = True


def opened(game=pk.GiantsChase, moves="NE N", **options):
    bench = pk.play(game, seed=1, **options)
    bench.move(moves)
    return bench, Page(bench)


def row(page, call):
    return next(row for row in page.panes["tried"]["rows"] if row["call"] == call)


def calls(page):
    return [row["call"] for row in page.panes["tried"]["rows"]]


def test_a_slider_has_every_value_near_the_usual_one_and_both_ends():
    _, page = opened()
    reach = next(spec for spec in page.panes["parameters"]["controls"] if spec["name"] == "reach")
    assert reach["stops"][:5] == [1, 2, 3, 4, 5]
    assert reach["stops"][-1] == reach["max"]
    assert len(reach["stops"]) <= 11


def test_strips_give_the_solvers_answers_once_the_verdict_is_open():
    def shorts(name):
        strip = page.panes["strips"]["answers"].get(name)
        return strip and all(strip) and [cell["short"] for cell in strip]

    def solved(**values):
        solution = pk.solve(bench.game.replace(**values))
        return str(len(solution.moves)) if solution.status == "solved" else "✕"

    bench, page = opened()
    assert page.panes["strips"] is None
    page.send("strips", "watch", page="a", watching=True)
    assert page.until(lambda: shorts("reach"))[:4] == [solved(reach=reach) for reach in (1, 2, 3, 4)]
    bench.game.reach = 3
    assert page.until(lambda: shorts("may_stay")) == [solved(may_stay=on) for on in (False, True)]
    page.until(lambda: row(page, "GiantsChase(reach=3)")["result"] == "won in 9 moves")
    page.send("strips", "watch", page="a", watching=False)
    assert page.panes["strips"] is None
    assert not row(page, "GiantsChase(reach=3)")["result"]


def test_in_a_game_of_luck_strips_give_the_mean_of_its_quick_bot():
    game = pk.Nibbler(crackers=1)
    page = Page(pk.play(game, seed=1))
    page.send("strips", "watch", page="a", watching=True)
    answers = page.until(lambda: page.panes["strips"]["key"] and page.panes["strips"]["answers"])
    spec = next(each for each in page.panes["parameters"]["controls"] if any(answers.get(each["name"], ())))
    played = pk.playtest(game.replace(**{spec["name"]: spec["stops"][0]}), "expert", games=20, jobs=1)
    assert answers[spec["name"]][0]["words"] == f"scores {played.table.score.mean():,.0f}"
    assert "expert's mean in 20 new games" in page.panes["strips"]["key"]
    page.bench.close()


def test_a_slider_is_noted_only_where_it_comes_to_rest():
    _, page = opened()
    for reach in (3, 4, 5):
        page.send("parameters", "set", name="reach", value=reach)
    page.until(lambda: len(calls(page)) > 1)
    assert calls(page) == ["GiantsChase(reach=5)", "GiantsChase()"]


def test_going_back_keeps_the_play_the_level_and_the_designers_object():
    game = pk.GiantsChase(level=2)
    bench, page = opened(game, pk.solve(game).moves[:2])
    moves = bench.history
    game.reach = 1
    page.send("tried", "back", key=row(page, "GiantsChase()")["key"])
    assert bench.game is game
    assert (game.params, bench.history) == (pk.GiantsChase(level=2).params, moves)
    assert page.panes["tried"]["current"] == row(page, "GiantsChase()")["key"]


def test_changes_are_told_against_the_pinned_rules_however_many_moves_follow():
    bench, page = opened(moves="NE")
    page.send("tried", "pin", key=row(page, "GiantsChase()")["key"], pinned=True)
    bench.game.reach = 1
    bench.move("N")
    bench.game.reach = 3
    assert page.panes["changes"]["listed"] == ["reach 2 → 3"]
    page.send("tried", "pin", key=row(page, "GiantsChase()")["key"], pinned=False)
    assert page.panes["changes"]["listed"] == ["reach 1 → 3"]


def test_names_notes_and_diffs_outlast_the_workbench():
    bench, page = opened()
    bench.game = Staying(reach=1)
    key = row(page, "Staying(reach=1)")["key"]
    page.send("tried", "name", key=key, name=" Slow  giants ")
    page.send("tried", "note", key=key, note="Kinder.")
    bench.close()
    bench, page = opened()
    assert [row(page, "Staying(reach=1)")[part] for part in ("name", "note")] == ["Slow giants", "Kinder."]
    page.send("tried", "open", key=key)
    shown = page.panes["tried"]["opened"]
    assert {"+reach = 1", "+    may_stay = True"} <= set(shown["diff"])
    assert shown["cell"].endswith("pk.play(Staying(reach=1))\n")
    page.send("tried", "back", key=key)
    assert (type(bench.game), bench.game.reach, bench.history) == (Staying, 1, ["NE", "N"])


#: As version 1 stores a set of rules.
STORED = {
    "version": 1,
    "class": "Loud",
    "fingerprint": "0a1b2c3d",
    "source": "class Loud(pk.GiantsChase):\n    raise SystemExit('It was run.')",
    "parameters": {"reach": "3"},
    "parent": "",
    "when": 1.0,
    "edited": 2.0,
    "pinned": 2.0,
    "name": "Old idea",
    "note": "",
    "results": {},
}


def test_stored_source_is_shown_and_never_run(tmp_path, monkeypatch):
    monkeypatch.setenv("PUZZLEKIT_HOME", str(tmp_path))
    opened()[0].game.reach = 3
    next(tmp_path.glob("rules/*.json")).write_text(json.dumps(STORED))
    bench, page = opened(pk.GiantsChase(reach=4))
    assert row(page, "Loud(reach=3)")["name"] == "Old idea"
    page.send("tried", "back", key=row(page, "Loud(reach=3)")["key"])
    assert any("Copy it as a cell" in str(message.get("tell")) for message in page.heard)
    assert (type(bench.game), bench.error) == (pk.GiantsChase, None)


def test_old_rules_are_deleted_unless_they_have_a_name_a_note_or_the_pin(tmp_path, monkeypatch):
    monkeypatch.setenv("PUZZLEKIT_HOME", str(tmp_path))
    opened()[0].game.reach = 3
    first = next(tmp_path.glob("rules/*.json"))
    plain = STORED | {"name": "", "pinned": 0}
    marks = [{"name": "Kept"}, {"note": "Kept"}, {"pinned": 1}, *[{}] * 60]
    paths = [first.with_stem(f"{first.stem.rpartition('-')[0]}-{age:016x}") for age in range(len(marks))]
    for when, (path, mark) in enumerate(zip(paths, marks, strict=True)):
        path.write_text(json.dumps(plain | mark | {"when": when}))
    opened()[0].game.reach = 4
    assert [path.exists() for path in paths] == [True] * 3 + [False] * 23 + [True] * 37


@pytest.mark.parametrize("way", ["restart", "deal", "load"])
def test_undo_brings_back_a_game_that_was_replaced(way):
    other = pk.play(pk.Knightfish(size=4), seed=2).code
    bench, page = opened(pk.Knightfish, "a1")
    before = bench.game, bench.seed, bench.state
    for _ in range(2):
        page.send("files", "paste", text=other) if way == "load" else page.send("timeline", way)
    assert (bench.history, page.panes["timeline"]["replaced"]) == ([], True)
    page.send("timeline", "step", by=-1)
    assert (bench.game, bench.seed, bench.state) == before
    page.send("timeline", "step", by=-1)
    assert (bench.history, bench.seed) == ([], 1)


def test_once_you_play_on_undo_takes_back_moves_again():
    bench, page = opened()
    page.send("timeline", "restart")
    page.send("timeline", "type", text="N")
    for _ in range(2):
        page.send("timeline", "step", by=-1)
        assert bench.history == []
