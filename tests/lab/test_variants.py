import itertools
import random
from pathlib import Path

import altair as alt
import pytest
from bs4 import BeautifulSoup
from traitlets import Int

import puzzlekit as pk
from tests.lab.known_odds import Coins, Walk, interrupted_after

STEPS = {"N": (0, -1), "E": (1, 0), "S": (0, 1), "W": (-1, 0)}
SETTINGS = {"bonus": 0}


class Lane(pk.GridGame):
    """Walk to the exit."""

    level_legend = pk.Legend(
        {".": "floor", "#": "wall", "@": "player", "E": "goal"}, one="player", some="goal"
    )
    level_pack = "Long\n@.......E\n\nRound\n@#E\n...\n..#\n\nShut\n@#E"
    stride = Int(1, min=1, max=4, help="Squares a step.")

    def start(self):
        return self.level_grid.one("player")

    @pk.rule
    def is_free(self, square):
        """Whether one may stand there."""
        return square in self.level_grid.without("wall")

    @pk.rule
    def regret(self, square):
        """What a step to the west tells."""
        self.tell("back")

    def moves(self, state):
        return [move for move in STEPS if self.is_free(self._ahead(state, move))]

    def _ahead(self, state, move):
        (x, y), (dx, dy), far = state, STEPS[move], self.stride + SETTINGS["bonus"]
        return x + dx * far, y + dy * far

    def apply(self, state, move):
        if move == "W":
            self.regret(state)
        return self._ahead(state, move)

    def outcome(self, state):
        return "won" if state in self.level_grid["goal"] else None

    def scene(self, state):
        scene = pk.Scene(self.level_grid.columns, self.level_grid.rows)
        scene.add("player", pk.art.token(), *state)
        return scene


class Ghost(Lane):
    def is_free(self, square):
        return square in self.level_grid.squares


class Fenced(Lane):
    def is_free(self, square):
        return square[1] == 0 and super().is_free(square)


def changes(result):
    return result.table.groupby("variant", sort=False)["change"].agg(list).to_dict()


def test_each_cell_says_what_happened_and_the_sentence_who_broke_what():
    result = pk.variants(Lane, Ghost, Lane(stride=4), Fenced)
    assert changes(result) == {
        "Lane": ["same"] * 3,
        "Ghost": ["same", "shorter", "mended"],
        "Lane(stride=4)": ["collapsed", "broken", "same"],
        "Fenced": ["same", "broken", "same"],
    }
    assert list(result.table.columns[:5]) == ["variant", "level", "status", "shortest", "change"]
    assert "on all 3 levels. Ghost changes least." in repr(result)
    assert "Lane(stride=4) breaks level 2; collapses level 1 (from 8 to 2 moves)." in repr(result)
    assert "The change collapsed level 1." in repr(pk.sweep(Lane(stride=4), "level"))


def test_a_changed_cell_opens_the_two_plays_where_they_part():
    result = pk.variants(Lane, Fenced)
    page = BeautifulSoup(result._repr_mimebundle_()[0]["text/html"], "html.parser")
    (button,) = page.select("button.pk-cell")
    panel = page.find(id=button["popovertarget"])
    assert len(panel.select("img")) == 2 and "Move 1 (S) goes differently" in panel.text
    assert result.cell("Fenced", 2).moves == ["S"]


def test_a_level_that_no_longer_needs_its_idea_has_collapsed():
    pack = pk.Pack([pk.Level(text="@#E\n...", settings={"using": "S"})])
    assert changes(pk.variants({"a": Lane(level_pack=pack), "b": Ghost(level_pack=pack)}))["b"] == [
        "collapsed"
    ]


def test_only_what_changed_is_worked_out(capsys):
    def written(first):
        class Noisy(Lane):
            level_pack = f"One\n{first}\n\nTwo\n@..E"

            def start(self):
                print(self.level, self.stride)
                return super().start()

        return Noisy

    def solved(*rules):
        pk.sweep(rules[0](), {"stride": rules[1:], "level": [1, 2]}, jobs=1)
        return set(capsys.readouterr().out.splitlines())

    assert solved(written("@.E"), 1) == {"1 1", "2 1"}
    assert solved(written("@.E"), 1, 2) == {"1 2", "2 2"}
    assert solved(written("@...E"), 1) == {"1 1"}


def test_a_variable_that_a_rule_reads_is_part_of_the_rules(monkeypatch):
    assert pk.variants(Lane, levels=1).table["shortest"][0] == 8
    monkeypatch.setitem(SETTINGS, "bonus", 1)
    assert pk.variants(Lane, levels=1).table["shortest"][0] == 4


def test_an_interrupted_table_keeps_what_it_has():
    class Stopped(Lane):
        def apply(self, state, move):
            raise KeyboardInterrupt

    result = pk.variants(Lane, Ghost, Stopped, levels=[2], jobs=1)
    assert result.interrupted and list(result.table["change"]) == ["same", "shorter", "unknown"]
    by_bot = pk.variants(Coins, Coins(chance=60), bot=interrupted_after(4 * 9), jobs=1)
    assert by_bot.interrupted and list(by_bot.table["games"]) == [5, 4]


def test_a_game_of_luck_shows_paired_differences_which_agree_with_compare():
    result = pk.variants(Coins, Coins(chance=80), Coins(mint=1), Coins(shiny=True), bot="random", games=80)
    assert list(result.table["change"]) == ["same", "higher", "unknown", "same"]
    paired = pk.compare(Coins(), Coins(chance=80), "random", 80).table.loc["score"]
    assert [result.table[end][1] for end in ("difference", "low", "high")] == list(paired[2:5])
    tails = pk.variants(Coins, Coins(chance=80), bot="random", games=80, measure="tails")
    assert "Coins(chance=80) lowers the tails (" in repr(tails)
    with pytest.raises(pk.ParameterError, match="Did you mean 'tails'"):
        pk.variants(Coins, games=2, measure="tials")
    assert result.chart.to_dict() and "<img" in result.picture()


def shortest_wins(game):
    """Every play, tried one by one. No win in a room of six squares is longer than five moves."""
    plays = [((), game.start())]
    for _ in range(6):
        if won := {moves for moves, state in plays if game.outcome(state)}:
            return won
        plays = [
            ((*moves, move), game.apply(state, move)) for moves, state in plays for move in game.moves(state)
        ]
    return set()


@pytest.mark.parametrize("seed", range(3))
def test_variants_and_audit_agree_with_brute_force(seed):
    rng = random.Random(seed)
    rooms = ["".join(rng.sample(["@", "E", *rng.choices("..#E", k=4)], 6)) for _ in range(8)]
    pack = pk.Pack([pk.Level(text=f"{room[:3]}\n{room[3:]}") for room in rooms])
    games = {
        "base": Lane(level_pack=pack),
        "ghost": Ghost(level_pack=pack),
        "long": Lane(level_pack=pack, stride=2),
    }
    for row in pk.variants(games).table.itertuples():
        was, now = (shortest_wins(games[name].replace(level=row.level)) for name in ("base", row.variant))
        a, b = (len(min(each, default=())) for each in (was, now))
        assert (row.status, row.shortest if now else 0) == ("solved" if now else "unsolvable", b)
        if not (a and b):
            assert row.change == ("broken" if a else "mended" if b else "same")
        elif a != b:
            assert row.change == ("longer" if b > a else "collapsed" if a >= max(2 * b, b + 3) else "shorter")
        elif was <= now or not was & now:
            assert row.change == ("same" if was & now else "other solution")
    for row in pk.audit(games["base"]).table.itertuples():
        room, at = rooms[row.level - 1], row.square[0] + 3 * row.square[1]
        less = f"{room[:at]}.{room[at + 1 :]}"
        whole, without = (shortest_wins(Lane(room=f"{each[:3]}\n{each[3:]}")) for each in (room, less))
        assert row.matters is (whole != without if whole or without else None)


def test_an_audit_puts_rules_and_parameters_back_and_draws_what_is_needless():
    table = pk.audit(Ghost(stride=1)).table.query("kind != 'thing'")
    assert table.groupby("name")["matters"].agg(list).to_dict() == {
        "is_free": [False, True, True],
        "stride": [False, False, False],
    }
    result = pk.audit(Lane, levels=2)
    assert list(result.table["matters"]) == [True, False] and "wall on level 2" in repr(result)
    assert result._repr_mimebundle_()[0]["text/html"].count("<img") == 1


def test_an_audit_claims_only_what_it_proved():
    assert set(pk.audit(Lane, levels=2, max_states=2).table["matters"]) == {None}
    assert False not in list(pk.audit(Coins(shiny=True)).table["matters"])

    class Pitted(Lane):
        def outcome(self, state):
            return "lost" if state[0] == 0 else super().outcome(state)

    assert pk.audit(Lane, levels=1).unused_events == []
    result = pk.audit(Pitted(level_pack="Pit\n.@E"))
    assert (result.unused_rules, result.unused_events) == (["regret"], ["back"])


def test_two_overrides_of_one_rule_are_never_silently_one():
    with pytest.raises(TypeError, match="Ghost and Fenced both change is_free"):
        pk.combine(Ghost, Fenced)

    class Both(Ghost, Fenced):
        pass

    class Later(Both):
        pass

    class Chosen(Ghost, Fenced):
        is_free = Ghost.is_free

    for cls in (Later, Both, Both):
        with pytest.raises(TypeError, match=r"a class of both: is_free = Ghost\.is_free"):
            cls()
    assert pk.solve(Chosen(level=3)).shortest == 2
    with pytest.raises(TypeError, match="both change stride"):
        pk.combine(Ghost(stride=2), Lane(stride=3))
    assert pk.solve(pk.combine(Fenced, Ghost, Lane(stride=2))(level=2)).moves == ["E"]


def test_play_and_not_wording_shows_whether_an_override_hands_on():
    def inherited(game, square):
        return super(Indirect, game).is_free(square)

    class Indirect(Lane):
        def is_free(self, square):
            return inherited(self, square)

        def estimate(self, state):
            return max(super().estimate(state), 0)

    class Guessing(Ghost):
        def estimate(self, state):
            return 0

    class Never(Lane):
        def is_free(self, square):
            return super().is_free(square) if self.stride > 9 else square[1] == 0

    assert pk.solve(pk.combine(Indirect, Guessing)(level=3)).shortest == 2
    with pytest.raises(TypeError, match="never reached Ghost's"):
        pk.combine(Never, Ghost)


@pytest.mark.parametrize("jobs", [1, pytest.param(2, marks=pytest.mark.release)])
def test_a_file_that_a_rule_reads_is_part_of_the_rules(tmp_path, jobs):
    path = str(tmp_path / "stride.txt")

    class Filed(Lane):
        @pk.table
        def far(self):
            return int(Path(path).read_text())

        def _ahead(self, state, move):
            return state[0] + STEPS[move][0] * self.far, state[1] + STEPS[move][1]

    for stride in (1, 2, 4):
        Path(path).write_text(str(stride))
        assert list(pk.variants(Filed, levels=1, jobs=jobs).table.shortest) == [8 // stride]
        assert (
            pk.compare(Filed(level=1), Lane(level=1), "perfect", 2, jobs=jobs).a.games.moves[0] == 8 // stride
        )


def test_a_terrain_that_acts_without_a_word_is_not_called_unused():
    class Muddy(pk.GiantsChase):
        mud = pk.Thing("~", "🟤", fixed=True)
        carrot = pk.Thing("c", "🥕")
        stone = pk.Thing("o", "🪨")

        def may_pass(self, giant, square):
            return square not in self.mud

        def enter(self, state, square):
            return super().enter(state, square)._replace(carrot=state.carrot - {square})

    told = repr(pk.playtest(Muddy(level_pack="Bog\nc @ ~ G"), lambda *_: "E", 2))
    assert "thing carrot and stone was never used" in told and "mud" not in told


def test_a_combined_class_travels_as_text():
    assert "class FencedAndGhost(Fenced, Ghost):" in pk.solve(pk.combine(Fenced, Ghost)()).as_page()


def test_a_level_is_compared_only_with_itself():
    pack = "Porch\n. . G\n@ . .\n\nWalled\n@ . # G"
    assert "broke" not in repr(pk.sweep(pk.GiantsChase(level_pack=pack), "level"))
    assert list(pk.sweep(Fenced(level_pack="Shut\n@#E\n\nBend\n@.\n.E"), "level").broken["level"]) == [2]
    assert list(pk.sweep(Lane(), "level", without="N").table["status"]) == ["solved", *["unsolvable"] * 2]


def test_diverge_and_compare_cover_the_pack_unless_a_level_is_named():
    assert repr(pk.diverge(Lane(), Ghost())).startswith("On level 2, move 1 (E)")
    assert "This covers level 1 alone." in repr(pk.diverge(Lane(level=1), Ghost()))
    assert "on all 3 levels" in repr(pk.diverge(Lane(), Lane()))
    result = pk.compare(Lane(), Ghost(), "random", 30, max_moves=5)
    assert "on all 3 levels" in repr(result) and "differed only on levels 2 and 3" in repr(result)
    assert "were cut at the limit of 5 moves" in repr(result) and result.b.history(2)[0] == "E"


def test_one_game_settles_a_cell_only_where_there_is_no_luck():
    def tried(bot, **params):
        games = pk.InkBombs(**params), pk.InkBombs(health=1, **params)
        return pk.variants(games, levels=[1, 4], bot=bot, measure="win_rate", games=1, jobs=1)

    certain = tried("plain")
    assert list(certain.table["change"][2:]) == ["lower", "same"]
    assert "luck" not in str(certain)
    for lucky in tried("plain", dice=True), tried(pk.bot("plain", slips=0.001)):
        assert "unknown" in set(lucky.table["change"]) <= {"same", "unknown"}


def test_two_bots_meet_the_same_luck_and_one_may_slip():
    result = pk.compare(Walk(level=3), bots=("expert", pk.bot("expert", slips=0.8)), games=60)
    assert result.a.games["seed"].equals(result.b.games["seed"])
    assert "to the expert (80% slips) bot" in repr(result) and "win rate fell from 100%" in repr(result)
    assert "no difference" in repr(pk.compare(Walk(), bots=("greedy", pk.bot("greedy")), games=8))
    with pytest.raises(pk.ParameterError, match="from 0 to 1"):
        pk.bot("expert", slips=10)


def test_a_parameter_that_no_bot_can_feel_is_named():
    game = pk.Knightfish(size=4)
    said = repr(pk.compare(game, game.replace(seconds_per_move=3), "random", 4))
    assert "no bot can feel seconds_per_move" in said and "no difference" not in said


def test_a_move_that_was_never_used_is_named():
    class Waving(Coins):
        @pk.move("wave")
        def wave(self, state):
            return state

    def first(game, state, seat, rng):
        return "left"

    for result in (pk.playtest(Waving(), first, 3), pk.compare(Coins, Waving, first, 3)):
        assert "The new move wave was never used" in repr(result)
    assert "The new wave was used" in repr(pk.compare(Coins, Waving, "random", 10))
    assert "the play differs" in repr(pk.compare(Coins, Waving, "random", 4))
    assert "never used" not in repr(pk.playtest(Waving(), "random", 10))


@pytest.mark.parametrize("tool", [lambda: pk.variants(Lane, Ghost), lambda: pk.compare(Lane, Ghost, games=3)])
def test_a_result_exports_as_a_page_that_needs_no_network(tool, tmp_path):
    pk.export(result := tool(), tmp_path / "why.html")
    page = BeautifulSoup((tmp_path / "why.html").read_text(encoding="utf-8"), "html.parser")
    assert repr(result) in page.text and "+class Ghost(Lane):" in [each.text for each in page.select("ins")]
    assert not page.select("script, link") and len(page.select("img")) >= 3
    assert all(each["src"].startswith("data:") for each in page.select("img"))


def test_a_page_heads_each_change_of_rules_with_its_variants_name(tmp_path):
    game = pk.GiantsChase()
    tried = pk.variants({"plain": game, "far & wide": game.replace(reach=3)}, levels=[1], jobs=1)
    pk.export(tried, tmp_path / "why.html")
    page = BeautifulSoup((tmp_path / "why.html").read_text(encoding="utf-8"), "html.parser")
    assert page.h3.text == "What far & wide changes"


def test_charts_combine_and_a_designers_words_stay_text(tmp_path):
    class Sly(Coins):
        title = "\x01"

        def ending(self, state):
            return "</script><script>alert(1)</script>\x01"

        def score(self, state):
            return 0.1 + 0.2 if state.heads % 2 else 0.3

    result = pk.playtest(Sly(), games=9)
    assert "image/png" in result._repr_mimebundle_()[0]
    a, b = result.chart, pk.variants(Lane, Ghost).chart
    assert alt.hconcat(a, b).to_dict()
    for number, chart in zip(itertools.count(), (a, a | b, a & b)):
        chart.save(path := tmp_path / f"{number}.html")
        assert "<script>alert" not in path.read_text(encoding="utf-8")
        assert chart.to_dict()["background"] == "white"
