"""Each game's notebook ends with a preset and its evidence. These are that evidence, on fewer games."""

import puzzlekit as pk


def gap(measure, *games, **options):
    return pk.compare(*games, jobs=1, **options).table.loc[measure]


def test_high_stakes_pay_for_the_risk_of_combos():
    bots = {"bots": ("safe", "combo"), "games": 40}
    as_written, stakes = pk.Knightfish(), pk.Knightfish.preset("high stakes")
    assert gap("strikes", as_written, **bots).high < 0
    assert gap("strikes", stakes, **bots).high < 0
    assert gap("score", as_written, **bots).low < 0 < gap("score", stakes, **bots).low


def test_a_costly_booch_is_felt_by_a_player_who_errs():
    games = (
        pk.Nibbler(level=2, booch_removes="nothing"),
        pk.Nibbler(level=2),
        pk.Nibbler.preset("costly booch"),
    )
    tried = pk.variants(games, levels=[2], bot=pk.bot("expert", slips=0.1), games=20, jobs=1)
    assert list(tried.table["change"]) == ["same", "unknown", "lower"]


def test_fresh_fruit_ends_hoarding_and_spares_the_crew_of_the_story():
    def scores(preset):
        return gap("score", pk.NibblerCrew.preset(preset), bots=("expert", "hoarder"), games=2)

    story, fresh = scores("storyboard"), scores("fresh fruit")
    assert story.b > 1.4 * story.a
    assert fresh.b < 0.5 * fresh.a
    assert fresh.a > 0.9 * story.a


def test_fruit_past_the_limit_spoils_between_rounds_and_gems_do_not():
    cells = "12312./*...../....../....../....../......"
    for kept, left in ((36, 5), (5, 5), (3, 3), (0, 0)):
        game = pk.NibblerCrew(players=1, fruit_kept=kept)
        state = game.position(1, boards=[{"cells": cells}])
        after = "".join(game.facts(game.apply(state, "lock"))["boards"][0]["cells"])
        assert (sum(map(after.count, "123")), after.count("*")) == (left, 1)
        assert ("spill" in [event.kind for event in game.events(state, "lock")]) == (left < 5)


def test_a_long_wait_catches_more_newcomers_and_keeps_the_escape():
    waits = pk.GiantsChase(), pk.GiantsChase.preset("long wait")
    assert pk.variants(waits, levels=[1], jobs=1).table["change"][1] == "same"
    assert pk.variants(waits, levels=[1], bot="greedy", games=60, jobs=1).table["change"][1] == "lower"


def test_with_one_life_heading_north_wins_four_lists_and_a_plan_wins_all():
    one_life = pk.InkBombs.preset("one life")
    north = pk.variants(pk.InkBombs(), one_life, bot="plain", measure="win_rate", games=1, jobs=1).table
    assert list(north.groupby("variant", sort=False)["win_rate"].sum()) == [11, 4]
    assert set(pk.variants(one_life, max_states=50_000, jobs=1).table["status"]) == {"solved"}
