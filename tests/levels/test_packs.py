from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import puzzlekit as pk
from tests.levels.games import Dotted, Sokoban, marked

MAX_LEVELS, MAX_PACK_TEXT = 50_000, 20_000_000
SAMPLE = Path(__file__).with_name("pack-1.txt")
A, B = "#####\n#@$.#\n#####", "  ####\n###@ #\n#.$  #\n######"


def told(pack):
    return [(level.title, level.text) for level in pack]


def test_the_first_format_opens_whole():
    pack = pk.Pack.read(str(SAMPLE))
    assert (pack.title, pack.author) == ("Odds and Ends", "The puzzlekit project")
    assert pack.notes == "Two small levels,\n\nand one that is broken."
    assert pack[0] == pk.Level("Café", A, "", "One push.", {"strength": "2", "without": "N"}, ("R",))
    assert (pack[0].using, pack[0].without) == ((), ("N",))
    assert pack[1].text == " #####\n #@$.#\n\n######"
    assert [str(each) for each in pack.problems] == ["Level 3, line 23: it has no player."]
    assert pk.Pack.read(pack.text) == pack


@pytest.mark.parametrize(
    "typed",
    [
        f"One\n{A}\n\nTwo\n{B}",
        f"Notes on the file,\nin two lines.\n\nOne\n\n{A}\n\nTwo\n\n{B}\n",
        f"; One\n\n{A}\n\n; Two\n\n{B}\n",
        f"; One\n{A}\n; Two\n{B}\n",
        f"{A}\n; One\n\n{B}\n; Two\n",
        f"{A}\nTitle: One\nAuthor: Me\n\n{B}\nTitle: Two\n",
        f"Title: The file\n\n1\n{A}\ntitle: One\n\n2\n{B}\nTITLE: Two\n",
        f"Title: One\n{A}\n\nTitle: Two\n{B}",
        f"Title: One\nAuthor: Me\n\n{A}\n\nTitle: Two\nAuthor: Me\n\n{B}",
        f":: raw\n::::::\n##########\n\nOne\n{A}\n:: more\n\nTwo\n{B}",
        f"One\n{A}\nComment:\nTitle: No\n\n{B}\nComment-End:\n\nTwo\n{B}",
        f"One\n{A}\n\nTwo\n{B.replace(' ', '-')}",
        f"One\n{A.replace('@$', 'pb')}\n\nTwo\n{B.replace(' ', '_')}",
        "One\n5#|#@$.#|5#\n\nTwo\n2-4#|3#@-#|\n#.$2-#|3(2#)",
        f"\ufeffOne\n{A}\n\nTwo\n{B}\n\x1a".replace("\n", "\r\n"),
        f"One\n{A}\n\nTwo\n{B}".replace("\n", "  \r"),
        f"\nOne\n{A}\n\nTwo\n{B}".replace("\n", "\n    "),
        f"One\n{A}\n\nSolution 1/1\nR\n\nTwo\n{B}\nrdL",
    ],
)
def test_collections_as_they_are_published(typed):
    pack = pk.Pack.read(typed)
    assert (told(pack), pack.problems) == ([("One", A), ("Two", B)], ())


def test_notes_authors_and_solutions_find_their_owners():
    pack = pk.Pack.read(
        f"Collection: Shed\nAuthor: Us\nFree to copy.\n\nLevel 1\n{A}\nAuthor: Me\nDate: 2001\n"
        f"Comment:\nEasy.\nComment-End:\nSolution: R\n\nDull\n{B}\n\n"
        "Best Solution\nr2(u\nd)*dL\n\nSaved game\n3r\n"
    )
    assert (pack.title, pack.author, pack.notes) == ("Shed", "Us", "Free to copy.")
    assert pack[0] == pk.Level("Level 1", A, "Me", "Date: 2001\nEasy.", {}, ("R",))
    assert (pack[1].title, pack[1].solutions) == ("Dull", ("rududdL",))
    assert pack[1].notes == "Saved game\n3r"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_older_encodings(tmp_path, encoding):
    (tmp_path / "a.sok").write_bytes(f"Zoë’s\n{A}".encode(encoding))
    assert told(pk.Pack.read(tmp_path / "a.sok")) == [("Zoë’s", A)]


@pytest.mark.parametrize(
    ("bad", "problem"),
    [
        (A.replace("@", " "), "line 7: it has no player"),
        (A.replace("@$", "@@"), "line 7: it has 2 players"),
        (A.replace(".", "$"), "line 7: it has 2 boxes and 0 goals"),
        (A.replace("$", "x"), "line 8: 'x' is not one of"),
        ("5#|#@$.#|999(999(999#))", "line 7: its run lengths"),
        ("5#|#@$.#|2(#", "line 7: a bracket"),
        ("500#|#@$.#|5#", "line 7: a level is at most 200 columns"),
    ],
)
def test_a_bad_level_is_named_and_costs_no_other(bad, problem):
    pack = pk.Pack.read(f"One\n{A}\n\nBad\n{bad}\n\nTwo\n{B}")
    assert told(pack) == [("One", A), ("Two", B)]
    assert str(*pack.problems).startswith(f"Level 2, {problem}")
    assert pk.Pack.read(pack.rename(0, "Uno").text).problems[0].text == f"Bad\n{bad}"


def test_a_game_checks_its_own_levels():
    pack = pk.Pack.read("Fine\n@Bo\n\nSlip\n@Bo\n.?.\n\nWeak\n@Bo\nstrength: 0", Dotted)
    assert told(pack) == [("Fine", "@Bo")]
    assert [each[:2] for each in pack.problems] == [(2, 6), (3, 10)]


@pytest.mark.parametrize("game", [None, pk.GiantsChase])
def test_rooms_of_another_game(game):
    pack = pk.Pack.read("Lobby\n. . G\n# . #\n@ x .\nreach: 3\n\nYard\n@ . G\n", game)
    assert told(pack) == [("Lobby", ". . G\n# . #\n@ x ."), ("Yard", "@ . G")]
    assert pk.GiantsChase(level_pack=pack).reach == 3


def test_a_picture_typed_in_a_cell_is_stored_tidily_with_its_requirement_and_solution():
    picture = """
        . G
        @ .
    """
    pack = pk.Pack().add(picture, title="Step", using="NE", without=["N", "E"], solution=["NE"])
    assert "\n. G\n@ .\nusing: NE\nwithout: N, E\nsolution: NE\n" in pack.text
    assert pk.Pack([picture])[0].text == pack.replace(0, text=picture)[0].text == ". G\n@ ."
    changed = pack.replace(0, using=None, solution=None)[0]
    assert (changed.using, changed.without, changed.solutions) == ((), ("N", "E"), ())


def test_changes_give_copies():
    pack = pk.Pack().add(A, title="a").add(B, title="b", settings={"Strength": 2})
    changed = [pack.copy(0), pack.move(0, 1), pack.delete(-1), pack.rename(1, "c"), pack.add(A, 0), pack]
    assert [[level.title for level in each] for each in changed] == [
        ["a", "a (copy)", "b"],
        ["b", "a"],
        ["a"],
        ["a", "c"],
        ["", "a", "b"],
        ["a", "b"],
    ]
    assert pack.replace(1, text=A)[1] == pk.Level("b", A, settings={"strength": "2"})
    assert pack.rename(0, "z")[0].key == pack[0].key != pack[1].key
    with pytest.raises(IndexError, match="2 levels, counted from 0"):
        pack.delete(2)
    with pytest.raises(AttributeError):
        pack.title = "x"


WORDS = st.lists(
    st.sampled_from(["level:", "pack format: 2", "row: ", "; ", "\n", "\r", " ", "#", "é", "="])
).map("".join)


@given(WORDS, WORDS, WORDS)
@settings(max_examples=60, derandomize=True, deadline=None)
def test_whatever_is_written_reads_back(title, picture, notes):
    pack = pk.Pack(title=title, notes=notes).add(picture, title=title, notes=notes, author=title)
    assert pk.Pack.read(pack.text) == pack


def test_a_failed_write_leaves_the_old_file(tmp_path, monkeypatch):
    path = pk.Pack([A]).write(tmp_path / "pack.txt")

    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(OSError, match="No space"):
        pk.Pack([B]).write(path)
    assert [pk.Pack.read(each) for each in tmp_path.glob("*.*")] == [pk.Pack([A])]


@pytest.mark.parametrize(
    ("source", "error", "message"),
    [
        ("missing.xsb", FileNotFoundError, "missing.xsb"),
        ("Only\nwords here", ValueError, "no level's picture"),
        ("pack format: 99\n", ValueError, "newer puzzlekit"),
        (f"pack format: 1\n{A}", ValueError, "line 2: '#####' belongs to no level"),
        (b"PK\3\4\0\0rest", ValueError, "not a text file"),
        (lambda: "\n" * (MAX_PACK_TEXT + 1), ValueError, "too large"),
        (lambda: "pack format: 1\n" + "level:\n" * (MAX_LEVELS + 1), ValueError, "50,000 levels"),
    ],
)
def test_refusals(source, error, message):
    with pytest.raises(error, match=message):
        pk.Pack.read(source() if callable(source) else source)


@pytest.mark.parametrize("between", ["---\nTwo", "Solution: R\nTwo", "\n# Two"])
def test_a_title_is_not_taken_for_a_note_on_the_level_before(between):
    picture = "#####\n#@$.#\n#####\n"
    pack = pk.Pack.read(f"One\n{picture}{between}\n{picture}")
    assert [(level.title, level.notes) for level in pack] == [("One", ""), ("Two", "")]


LETTERS = {"d": "door", "o": "coin", "r": "rock", "k": "key"}
COINS = marked({"o": "coin"})


@pytest.mark.parametrize(
    ("marks", "typed", "level"),
    [
        ({"o": "coin", "=": "bridge"}, "Bridge\n@#o\n===", ("Bridge", "@#o\n===")),
        (
            LETTERS,
            "name: Cell\n@..k\ndoor",
            ("Cell", "@..k\ndoor"),
        ),
        (LETTERS, "Cell\ndoor\n@..k", ("Cell", "door\n@..k")),
        ({" ": "floor", "k": "key", "E": "exit"}, "Yard\n#####\n@ k E", ("Yard", "#####\n@ k E")),
        ({"1": "one", "①": "ring"}, "Sums\n@1①\n①①1", ("Sums", "@1①\n①①1")),
    ],
)
def test_a_line_of_marks_is_a_row(marks, typed, level):
    assert told(marked(marks)(level_pack=typed).level_pack) == [level]


@pytest.mark.parametrize("typed", ["Hall\n@..\nooo\n\nZoo\n@oo", "Hall\nooo\n@..\n\nZoo\n\nooo\n.o@\nooo\n"])
def test_a_pack_reads_alike_with_its_game_and_without(typed):
    alone = pk.Pack.read(typed)
    assert alone == pk.Pack.read(typed, COINS)
    assert [(level.title, level.notes) for level in alone] == [("Hall", ""), ("Zoo", "")]
    assert len(COINS(level_pack=alone).level_grid["coin"]) == 3


@pytest.mark.parametrize(
    ("typed", "line"),
    [
        ("Hall\n@.o\nxxo", 3),
        ("Hall\nxxo\n@.o", 2),
        ("xxo\n@.o", 1),
        ("Hall\n@.o\nxyz", 3),
        ("Hall\n@.o\nxxoo", 3),
    ],
)
def test_a_mistyped_row_is_named(typed, line):
    with pytest.raises(pk.ParameterError, match=f"line {line}: 'x' is not a mark"):
        COINS(level_pack=typed)
    with pytest.raises(pk.ParameterError, match="'x' is not a mark"):
        COINS(level_pack=pk.Pack.read(typed))


@pytest.mark.parametrize(
    ("typed", "line"),
    [
        ("Hall\nxyz\n@.o", 2),
        ("Hall\nXxo\n@.o", 2),
        ("Hall\n@.o\nXxo", 3),
        ("Hall\n@.o\n000", 3),
        ("Hall\n@.o\n.:o", 3),
        ("Hall\n@ . o\no x x x", 3),
    ],
)
def test_a_line_that_could_be_a_row_or_a_note_is_named(typed, line):
    with pytest.raises(pk.ParameterError, match=f"line {line}: .* could be a row or a note"):
        COINS(level_pack=typed)


@pytest.mark.parametrize("typed", ["Hall\n@.o\n\n###", "Hall\n###\n\n@.o", "Hall\n@.o\n___\n..o"])
def test_a_row_of_signs_is_not_passed_over_as_an_ornament(typed):
    with pytest.raises(pk.ParameterError, match=r"line \d"):
        COINS(level_pack=typed)


@pytest.mark.parametrize("game", [None, COINS])
def test_a_paragraph_goes_with_the_picture_that_it_touches(game):
    pack = pk.Pack.read("Hall\nTake it.\n@.o\n\nZoo\nauthor: Me\nTake both.\n@oo", game)
    assert [*pack] == [pk.Level("Hall", "@.o", "", "Take it."), pk.Level("Zoo", "@oo", "Me", "Take both.")]


def test_prose_under_a_picture_is_a_note():
    pack = pk.Pack.read("Hall\n@.o\nTake the coin.\nno tricks here", COINS)
    assert (pack[0].text, pack[0].notes) == ("@.o", "Take the coin.\nno tricks here")


@pytest.mark.parametrize("encoding", ["utf-8", "windows-1251"])
def test_sokobans_xml(encoding):
    rows = "".join(f"<L>{row}</L>" for row in B.split("\n"))
    typed = f"""<?xml version="1.0" encoding="{encoding}"?>
        <SokobanLevels><Title>Сарай</Title><Description> Free. </Description>
        <LevelCollection Copyright="The puzzlekit project">
        <Level Id="One">{rows}</Level><Level Id="Bad"><L>###</L></Level>
        <Level Id="Two" Copyright="Us">{rows}</Level></LevelCollection></SokobanLevels>"""
    pack = pk.Pack.read(typed.encode(encoding))
    assert (pack.title, pack.author, pack.notes) == ("Сарай", "The puzzlekit project", "Free.")
    assert [*pack] == [pk.Level("One", B), pk.Level("Two", B, "Us")]
    assert "no player" in str(*pack.problems)
    with pytest.raises(ValueError, match="XML cannot be read"):
        pk.Pack.read(typed[:-9])


def test_an_encoding_can_be_named():
    assert pk.Pack.read(f"{A}\nTitle: Погреб".encode("cp1251"), encoding="cp1251")[0].title == "Погреб"


@pytest.mark.parametrize(
    ("typed", "levels"),
    [
        ("Shed\n\nWWWWW\nWpb.W\nWWWWW", [("Shed", A, ())]),
        (f"Shed\n\n{A}\n\nReverse solution\n[r]L\n\nSaveGame\nr\n\nSolution\nR", [("Shed", A, ("R",))]),
        (f"Shed\n{A}\nSolution: r2Ul3", [("Shed", A, ("rrUlll",))]),
        ("5#|#@$.#|5#\n2-4#|3#@-#|#.$2-#|6#", [("", A, ()), ("", B, ())]),
        (f"SHED\n\n{A}\n\nDULL\n\n{B}", [("SHED", A, ()), ("DULL", B, ())]),
        (f"SHED\n{A}\n\nDULL\n{B}", [("SHED", A, ()), ("DULL", B, ())]),
        (f"{A}\n\nrR\n\n{B}", [("", A, ("rR",)), ("", B, ())]),
    ],
)
def test_dialects(typed, levels):
    assert [(each.title, each.text, each.solutions) for each in pk.Pack.read(typed)] == levels


def test_walls_of_an_unknown_mark_leave_no_fragments():
    picture = "  XXXX\nXXX@ X\nX.$  X\nXXXXXX"
    assert [level.text for level in pk.Pack.read(f"Maze: 1\n\n{picture}")] == [picture]
    with pytest.raises(pk.ParameterError, match="'X' is not a mark"):
        Sokoban(level_pack=f"Maze: 1\n\n{picture}")


def test_levels_for_hexagons_are_refused():
    with pytest.raises(ValueError, match="Hexoban"):
        pk.Pack.read(f"Game: Hexoban\n\nOne\n{A}")
    pack = pk.Pack.read(f"One\n{A}\nGame: Hexoban\n\nTwo\n{B}")
    assert told(pack) == [("Two", B)]
    assert "Hexoban" in str(*pack.problems)


def test_millions_of_blank_lines_change_nothing():
    assert told(pk.Pack.read(f"One\n{A}" + "\n" * 3_000_000)) == [("One", A)]


PROSE = st.lists(st.sampled_from(["Dull", "DULL", "12", "é", "Title:", "#", "rR", ";", "'"]), max_size=3).map(
    " ".join
)
NOTES = st.lists(st.one_of(PROSE, st.just(A)), max_size=3).map("\n".join)
LEVELS = st.builds(dict, text=st.sampled_from([A, B]), title=PROSE, author=PROSE, notes=NOTES)


@given(PROSE, PROSE, NOTES, st.lists(LEVELS, min_size=1, max_size=3), st.sampled_from(["", "rR"]))
@settings(max_examples=100)
def test_a_pack_in_sokobans_format_reads_back(tmp_path_factory, title, author, notes, levels, solution):
    pack = pk.Pack(title=title, author=author, notes=notes)
    for level in levels:
        pack = pack.add(**level, solution=solution)
    path = pack.write(tmp_path_factory.mktemp("packs") / "a.sok")
    assert "pack format" not in path.read_text("utf-8")
    assert pk.Pack.read(path) == pack


def test_only_sokoban_is_written_in_its_format(tmp_path):
    with pytest.raises(ValueError, match="Level 1 is not a level of Sokoban"):
        pk.Pack(["@.o"]).write(tmp_path / "a.xsb")


@pytest.mark.parametrize(
    "typed",
    [
        "reach 3\n. . G\n@ . .",
        "reach: 3\n. . G\n@ . .",
        ". . G\n@ . .\nreach 3",
        "Lobby\nreach 3\n. . G\n@ . .",
        ". . G\n@ . .\nReach 3\nReach home",
    ],
)
def test_a_setting_with_no_colon_holds_though_the_pack_was_read_without_its_game(typed):
    assert pk.GiantsChase(level_pack=pk.Pack.read(typed)).reach == 3


def test_such_a_setting_is_named_if_the_game_cannot_take_it():
    with pytest.raises(ValueError, match="reach"):
        pk.GiantsChase(level_pack=pk.Pack.read(". . G\n@ . .\nreach -3"))
