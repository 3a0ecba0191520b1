import base64
import json
import random
import textwrap
from pathlib import Path

import pytest

import puzzlekit as pk
from puzzlekit._storage.saves.writing import share_code
from tests.storage.games import played
from tests.study.testers import PACK, Pits, Sitter, three

SAMPLES = Path(__file__).parents[1] / "samples"
WIN = "NE N E NW NE NE NE NE"


def rows(result, *columns):
    return [tuple(row) for row in result.table[list(columns)].astype(object).to_numpy()]


@pytest.mark.parametrize("game", [Pits, None])
def test_the_table_is_the_same_with_or_without_the_rules(game):
    found = pk.study(three(), game)
    assert rows(found, *found.table.columns) == [
        (1, "The Hall", 3, 2, 1, 0, 5.0, 4, 1, 1, 1),
        (2, "The Ledge", 2, 1, 0, 1, 4.0, 3, 1, 0, 1),
        (3, "The Ring", 1, 1, 0, 0, 6.0, 1, 0, 0, 0),
    ]
    assert "At level 2, 1 of 2 gave up." in repr(found)
    assert ("not replayed" in repr(found)) == (game is None)
    assert "%" not in repr(found)


def test_a_question_about_boards_asks_for_the_rules():
    with pytest.raises(pk.ParameterError, match="game="):
        pk.study(three()).hopeless()


def test_codes_are_found_in_chat_and_a_cut_one_is_named():
    a, b, c = three()
    quoted = textwrap.indent(textwrap.fill(b.upper(), 60), "> ")
    found = pk.study(f"[10:02] here is mine {a} thanks\r\n{quoted}\r\nand `{c[:-30]}`", Pits)
    assert (found.players, [each.source for each in found.skipped]) == (["A", "B"], ["Code 3"])


def test_a_folder_names_what_it_skips(tmp_path):
    good = Sitter().does("E E").file()
    (tmp_path / "inner").mkdir()
    (tmp_path / "inner" / "good.json").write_bytes(good.decode().replace("\n", "\r\n").encode("utf-16"))
    (tmp_path / "cut.json").write_bytes(good[:200])
    (tmp_path / "newer.json").write_bytes(good.replace(b'"version": 1', b'"version": 2'))
    (tmp_path / "other.json").write_bytes(Sitter(pk.GiantsChase()).does("NE").file())
    (tmp_path / "photo.png").write_bytes(b"\x89PNG\xff")
    found = pk.study([tmp_path, tmp_path / "absent.json"], Pits)
    assert found.players == ["good"]
    assert [each.source for each in found.skipped] == ["cut.json", "newer.json", "photo.png", "absent.json"]
    assert "newer puzzlekit" in found.skipped[1].reason
    assert "GiantsChase" in found.set_apart[0].reason
    assert "cut.json" in repr(found)


def test_a_damaged_value_anywhere_costs_only_its_own_file():
    rng, (good, *_) = random.Random(1), three()
    whole = Sitter(pk.GiantsChase()).does("NE N undo hint #2 N").file("B", {1: "x"})

    def slots(data):
        for key, item in list(data.items() if isinstance(data, dict) else enumerate(data)):
            yield data, key
            yield from slots(item) if isinstance(item, dict | list) else ()

    for place in range(len(list(slots(json.loads(whole))))):
        for wrong in rng.sample([None, -1, 10**30, "x", [], {}, [[]], {"$set": [{}]}, 1.5, True], 1):
            data = json.loads(whole)
            holder, key = list(slots(data))[place]
            holder[key] = wrong
            assert "A" in pk.study([json.dumps(data), good], Pits).players
            assert repr(pk.study(json.dumps(data)))


def test_a_duplicate_a_longer_report_and_a_save_count_once():
    sitter = Sitter().does("E E #2 E")
    early = sitter.code("A", {1: "Easy"})
    sitter.does("E E")
    found = pk.study([sitter.file(), early, early, sitter.save()], Pits)
    assert rows(found, "players", "won", "attempts") == [(1, 1, 1), (1, 1, 1)]
    assert (found.players, len(found.duplicates)) == (["A"], 3)
    assert rows(found.comments(), "comment") == [("Easy",)]


def test_two_players_of_one_name_are_two():
    assert pk.study([Sitter().does("E E").code("A") for _ in range(2)], Pits).players == ["A", "A (2)"]


@pytest.mark.parametrize("form", [Sitter.code, Sitter.save])
@pytest.mark.parametrize("script", ["E E #2 E E E", "#2 E E E #1 E E"])
def test_an_older_version_of_a_level_is_set_apart(form, script):
    found = pk.study(form(Sitter().does(script)), Pits(level_pack=PACK.replace("..x#", ".x.#")))
    assert rows(found, "level", "won") == [(1, 1)]
    assert len(found.set_apart) == 1
    assert "level 2" in found.set_apart[0].source


@pytest.mark.parametrize("form", [Sitter.code, Sitter.save])
@pytest.mark.parametrize("script", ["E E", "E E #2"])
def test_a_level_that_only_moved_or_was_renamed_keeps_its_plays(form, script):
    first, second, third = PACK.split("\n\n")
    retyped = "\n\n".join([second, third, first.replace("The Hall", "Foyer")])
    arranged = Pits().level_pack.move(0, 2).rename(2, "Foyer")
    for pack in (retyped, arranged):
        found = pk.study(form(Sitter().does(script)), Pits(level_pack=pack))
        assert (rows(found, "level", "title", "won"), found.set_apart) == ([(3, "Foyer", 1)], [])


def test_a_comment_follows_a_level_that_is_moved_and_redrawn():
    pack = Pits().level_pack.replace(0, text="@..o").move(0, 2)
    found = pk.study(Sitter().does("E E").code("A", {1: "Short"}), Pits(level_pack=pack))
    assert (rows(found.comments(), "level", "comment"), len(found.set_apart)) == ([(3, "Short")], 1)


def test_plays_under_a_rearranged_pack_stay_with_their_levels():
    assert pk.study(three(), Pits).under(Pits(level_pack=Pits().level_pack.move(0, 2))).table.empty


def test_a_typed_room_keeps_its_plays_when_the_tester_goes_on():
    game = Pits(room="  Nook\n  @ o")
    for form in (Sitter.code, Sitter.save):
        for script in ("E", "E #2"):
            assert rows(pk.study(form(Sitter(game).does(script)), game), "level", "won") == [(1, 1)]


def test_plays_with_and_without_ids_share_a_row_even_on_trust():
    old = json.loads(Sitter().does("E E").file())
    del old["plays"][0]["level_id"], old["plays"][0]["pack"]
    assert rows(pk.study([json.dumps(old), Sitter().does("E E").code()]), "level", "won") == [(1, 2)]


def test_a_released_play_of_a_typed_room_counts():
    path, game = SAMPLES / "level-edits-2" / "play.json", pk.GiantsChase(room="Lobby\n. . G\n@ . .")
    found = pk.study(path, game)
    assert (rows(found, "level", "attempts"), found.set_apart) == ([(1, 1), (2, 1)], [])
    assert rows(pk.study(path), "level", "attempts") == [(1, 1), (2, 1)]


class Safe(Pits):
    def outcome(self, state):
        return "won" if state.player in self.level_grid["coin"] else None


def test_a_play_that_no_longer_replays_is_set_apart():
    found = pk.study([Sitter().does("E S").code("A"), Sitter().does("E E").code("B")], Safe)
    assert found.players == ["B"]
    assert "differs by move 2" in found.set_apart[0].reason


def test_an_attempt_made_before_a_change_of_parameter_is_set_apart():
    sitter = Sitter(pk.GiantsChase(vulnerable_turns=5)).does("NE restart")
    sitter.play.change(pk.GiantsChase())
    found = pk.study(sitter.does(WIN).code())
    assert (rows(found, "won", "attempts"), len(found.set_apart)) == ([(1, 1)], 1)


def test_bots_and_cells_are_not_people():
    scripted = [Sitter().does("E E", who).code(who) for who in ("bot", "cell")]
    assert "None is a person" in repr(pk.study(scripted, Pits))
    found = pk.study([*scripted, Sitter().does("E").does("E", "bot").code("A")], Pits)
    assert (found.players, len(found.set_apart)) == (["A"], 2)
    assert rows(found, "players", "won", "won_with_help") == [(1, 0, 1)]


def test_a_win_reached_by_redoing_a_hint_had_help():
    sitter = Sitter().does("#2").does("E E", "hint").does("restart E")
    sitter.play.go(2)
    assert rows(pk.study(sitter.does("E").code(), Pits), "won", "won_with_help") == [(0, 1)]


def test_each_seat_of_a_person_is_a_player():
    game = pk.NibblerCrew(players=3)
    sitter = Sitter(game)
    for seat, who in ((1, "person"), (2, "bot"), (3, "person")):
        sitter.does([game.moves(sitter.play.state, seat)[0]], who, seat)
    found = pk.study(sitter.does("hint", seat=3).save())
    assert [(each.seat, each.hints) for each in found.attempts] == [(1, 0), (3, 1)]


def test_losses_and_pauses_are_placed_on_the_board():
    found = pk.study(three(), Pits)
    assert rows(found.places(1), "x", "y", "lost", "paused") == [(1, 1, 2, 0), (2, 0, 0, 1)]
    assert base64.b64decode(found.places()._repr_mimebundle_()["image/png"]).startswith(b"\x89PNG")
    assert found._repr_html_().count("<img") == 3


@pytest.mark.parametrize("limit", [1000, 7])
def test_the_move_that_made_an_attempt_hopeless(limit):
    found = pk.study(Sitter().does("#2 E W S S E restart E").code(), Pits).hopeless(max_states=limit)
    assert rows(found, "hopeless_at", "move", "played_on")[0] == (3, "S", 2)
    assert rows(found, "note")[1] == ("It could still be won.",)


def test_hopelessness_is_not_claimed_past_the_limit_or_with_luck():
    found = pk.study(Sitter().does("#3 E").code(), Pits).hopeless(max_states=2)
    assert "too big" in found.table.note[0]
    sitter = Sitter(pk.Knightfish()).does("c3")
    assert "luck" in pk.study(sitter.code()).hopeless().table.note[0]


def test_wins_that_were_not_intended():
    game = Pits(level_pack=PACK.replace("solution: E E\n", "solution: S N E E\nusing: S\n"))
    scripts = ["E E", "S N E E", "#3 E E E S S W W", "#3 E W E W W S N S S E E"]
    found = pk.study([Sitter(game).does(each).code(str(n)) for n, each in enumerate(scripts)], game)
    (one, short), (two, other) = rows(found.unintended(), "player", "why")
    assert (one, two) == ("0", "2")
    assert "shorter" in short
    assert "without 'S'" in short
    assert other == "It follows another idea than the level's own solution."


def test_the_order_of_difficulty_stands_beside_the_models():
    found = pk.study(three(), Pits).difficulty(jobs=1)
    assert rows(found, "level", "rank", "shortest") == [(1, 2, 2), (2, 3, 3), (3, 1, 5)]
    assert "order 3, 1, 2" in repr(found)
    assert found.table.grade_attempts.tolist() == pk.grade(Pits(), jobs=1).table.attempts.tolist()


def test_plays_under_a_new_rule():
    found = pk.study(three(), Pits)
    assert found.under(Pits).table.empty
    assert rows(found.under(Safe), "player", "level", "differs_at", "was", "now") == [
        ("C", 1, 2, "lost", "unfinished"),
        ("B", 2, 4, "lost", "unfinished"),
    ]
    walled = found.under(Pits(level_pack=PACK.replace("@.o", "@#o")))
    assert ("A", 1, "won", "illegal") in rows(walled, "player", "differs_at", "was", "now")


def test_an_attempt_opens_in_a_workbench():
    bench = pk.study(three(), Pits).attempt("B", 2, 1).play()
    for _ in range(4):
        bench.redo()
    assert (bench.history, bench.game.outcome(bench.state)) == (["S", "S", "E", "E"], "lost")
    bench.close()


def test_names_and_comments_stay_text(tmp_path):
    found = pk.study(Sitter().does("E S").code("<b>A</b>", {1: "=1+1 <script>"}), Pits)
    for shown in (found.comments(), found.hopeless(), found.attempts[0]):
        assert "<b>" not in shown._repr_html_()
        assert shown._repr_mimebundle_()["image/png"]
    assert "&lt;script&gt;" in found.comments()._repr_html_()
    found.comments().to_csv(tmp_path / "c.csv")
    assert "\"'=1+1" in (tmp_path / "c.csv").read_text(encoding="utf-8")


@pytest.mark.parametrize("path", sorted(SAMPLES.glob("0.1.0/*.code.txt")), ids=lambda path: path.name)
def test_released_saves_and_codes_can_be_studied(path):
    for source in (path, path.with_name(path.name.replace("code.txt", "json"))):
        found = pk.study(source)
        assert (len(found.players), found.skipped, found.set_apart) == (1, [], [])
        assert "not known who" in repr(found)
        assert found._repr_html_()


def test_the_sample_opens_as_a_file_and_as_a_code():
    for path in (SAMPLES / "plays-1" / name for name in ("GiantsChase.json", "GiantsChase.txt")):
        found = pk.study(path)
        assert rows(found, "level", "won", "gave_up", "time", "attempts", "hints", "undos") == [
            (1, 1, 0, 23.0, 2, 1, 1),
            (2, 0, 1, 0.0, 1, 0, 0),
        ]
        assert rows(found.comments(), "level", "player", "comment") == [(2, "Sample", "Ünïcödé")]


def test_nothing_to_study_says_so(tmp_path):
    found = pk.study(tmp_path, Pits)
    assert (repr(found), len(found.table)) == ("There is no play to study.", 0)
    for answer in (found, found.places(), found.hopeless(), found.unintended(), found.difficulty()):
        assert answer._repr_mimebundle_()["image/png"]


def test_with_no_stored_solution_the_shortest_win_stands_in():
    game = Pits(level_pack=PACK.replace("solution: W S S E E", ""))
    plays = [Sitter(game).does(f"#3 {line}").code(line) for line in ("W S S E E", "E E E S S W W")]
    found = pk.study(plays, game).unintended()
    assert rows(found, "player") == [("E E E S S W W",)]
    assert "stands in" in repr(found)


def test_load_points_to_study():
    with pytest.raises(pk.SaveError, match=r"pk\.study"):
        pk.load(SAMPLES / "plays-1" / "GiantsChase.json")


@pytest.mark.parametrize("cls", [pk.Knightfish, pk.Nibbler, pk.NibblerCrew, pk.InkBombs])
def test_every_question_has_an_answer_in_every_game(cls):
    rng, sitter = random.Random(2), Sitter(cls())
    game = sitter.play.game
    for wait in [1] * 5 + [30]:
        if moves := game.moves(sitter.play.state):
            move = rng.choice(moves)
            sitter.does([f"+{wait}", move], seat=game.mover(sitter.play.state, move))
    found = pk.study(sitter.code())
    assert (found.set_apart, found.attempts[0].moves) == ([], sitter.play.moves)
    assert found.places().table.paused.sum() == 1
    assert found.under(cls).table.empty
    for answer in (found, found.hopeless(max_states=50), found.unintended(max_states=50)):
        assert answer._repr_html_()


@pytest.mark.parametrize("form", [Sitter.code, Sitter.save])
def test_a_level_counts_under_the_parameters_that_it_was_played_with(form):
    game = pk.GiantsChase(vulnerable_turns=0)
    sitter = Sitter(game).does(WIN)
    sitter.play.change(pk.GiantsChase(level=2))
    sent = form(sitter.does("N"))
    assert rows(pk.study(sent, game), "level", "won") == [(1, 1)]
    assert rows(pk.study(sent, pk.GiantsChase()), "level", "won") == [(2, 0)]


def test_grade_says_how_well_it_agreed_with_the_testers():
    scripts = ["E S", "E E", "#3 W S S E E"]
    found = pk.study([Sitter(Pits()).does(each).code(str(n)) for n, each in enumerate(scripts)], Pits)
    graded = pk.grade(Pits(), jobs=1, study=found)
    assert graded.table["testers"].tolist()[::2] == [2, 1]
    assert "Of 1 pair of levels that your testers found to differ, the estimate puts" in repr(graded)
    assert graded.chart.to_dict()


def test_an_unfinished_share_code_has_not_given_up():
    game = pk.GiantsChase()
    for moves, open_ended in (("NE N", True), (WIN, False)):
        found = pk.study(share_code(played(game, moves.split())), game)
        assert rows(found, "players", "gave_up") == [(1, 0)] and "gave up" not in repr(found)
        assert ("no telling whether they have stopped" in repr(found)) == open_ended
