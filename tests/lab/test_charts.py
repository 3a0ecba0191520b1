import base64
import io
import json
import sys

import altair as alt
import pandas as pd
import pytest

import puzzlekit as pk
from puzzlekit._lab.results import charts
from tests.lab.known_odds import Coins, Nim, Walk

RESULTS = {
    "playtest": lambda: pk.playtest(Coins(), games=30),
    "one game": lambda: pk.playtest(Nim(), games=1),
    "ladder": lambda: pk.playtest(Coins(), games=1).ladder(1, ["random", "greedy"]),
    "compare": lambda: pk.compare(Coins(), Coins(chance=90), "random", games=30),
    "no difference": lambda: pk.compare(Nim(), Nim(), games=1),
    "solver sweep": lambda: pk.sweep(Walk(), ["leap", "level"]),
    "bot sweep": lambda: pk.sweep(Coins(), {"chance": [0, 50], "coins": [1, 2]}, "random", games=5),
    "tune": lambda: pk.tune(Coins(), {"chance": [0, 50]}, 0.5, "random", games=5),
}


@pytest.mark.parametrize("name", RESULTS)
def test_a_result_shows_a_sentence_and_a_picture_that_need_no_network(name):
    result = RESULTS[name]()
    data, _ = result._repr_mimebundle_()
    assert data.keys() == {"text/plain", "image/png", charts.VEGA_LITE}
    assert data["text/plain"] == repr(result) == " ".join(data[charts.VEGA_LITE]["title"]["text"])
    assert base64.b64decode(data["image/png"]).startswith(b"\x89PNG")
    assert '"url"' not in json.dumps(data[charts.VEGA_LITE], allow_nan=False)
    assert result.chart.to_dict(validate=True)


def test_without_the_rasteriser_jupyterlab_still_has_a_chart_to_draw(monkeypatch):
    monkeypatch.setitem(sys.modules, "vl_convert", None)
    chart = RESULTS["playtest"]().chart.properties(title="Mine")
    data, _ = chart._repr_mimebundle_()
    assert isinstance(chart, alt.VConcatChart) and alt.renderers.active == "default"
    assert data.keys() == {"text/plain", charts.VEGA_LITE} and data[charts.VEGA_LITE]["title"] == "Mine"


def test_a_designers_words_stay_text(tmp_path):
    class Sly(Coins):
        def ending(self, state):
            return "<b>a.b[0]</b>"

    pk.playtest(Sly(), games=2).chart.save(tmp_path / "chart.svg")
    assert ">&lt;b&gt;a.b[0]&lt;/b&gt;<" in (tmp_path / "chart.svg").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "values", [[4], [0, 1, 1], range(101), [-3, 5000], [0.25, 0.5], [0.5], [1, float("inf")]]
)
def test_a_histogram_loses_no_game(values):
    bars = charts.histogram("", pd.Series(values))["data"]["values"]
    assert sum(bar["share"] for bar in bars) == pytest.approx(1)


@pytest.mark.parametrize("words", ["</script><script>alert(1)</script>", "</SCRIPT >", "<!--<script>"])
def test_a_designers_words_stay_text_whoever_writes_the_page(words):
    class Sly(Coins):
        def ending(self, state):
            return words

    chart = pk.playtest(Sly(), games=2).chart
    for whole in (chart, chart | chart, alt.vconcat(chart, chart), alt.hconcat(chart, chart)):
        page = whole.to_html()
        assert words not in page and words in page.replace("\\u2060", "")


@pytest.mark.parametrize("name", RESULTS)
def test_a_chart_can_be_made_interactive(name):
    chart = RESULTS[name]().chart.interactive()
    assert [each["bind"] for each in chart.to_dict()["params"]] == ["scales"]
    assert "image/png" in chart._repr_mimebundle_()[0]


@pytest.fixture(scope="module")
def chart():
    return RESULTS["one game"]().chart


@pytest.mark.parametrize(
    ("name", "format", "mine"),
    [
        ("notes.html", None, "<p>My notes</p>"),
        ("play.json", None, '{"moves": ["N"]}'),
        ("list.json", None, "[1, 2]"),
        ("broken.json", None, "{"),
        ("my_game.py", "svg", "class Mine: ..."),
        ("chase.ipynb", "json", '{"cells": [], "usermeta": 3}'),
    ],
)
def test_saving_a_chart_spares_a_file_of_the_designers(chart, tmp_path, name, format, mine):
    (path := tmp_path / name).write_text(mine)
    for each in (chart, chart.properties(title="Mine"), chart | chart, chart & chart):
        with pytest.raises(FileExistsError, match="overwrite=True"):
            each.save(path, format)
    assert path.read_text() == mine
    chart.save(str(path), format=format, overwrite=True)
    assert path.read_text(encoding="utf-8") != mine


@pytest.mark.parametrize("name", ["chart.html", "chart.json"])
def test_a_saved_chart_is_replaced_until_it_has_been_edited(chart, tmp_path, name):
    path = tmp_path / name
    chart.properties(title="First").save(path, json_kwds={"indent": 1})
    chart.properties(title="Second").save(path)
    path.write_bytes(edited := path.read_bytes().replace(b"Second", b"Edited"))
    with pytest.raises(FileExistsError, match="overwrite=True"):
        chart.save(path)
    assert b"Edited" in edited and path.read_bytes() == edited


def test_a_chart_saved_as_json_is_still_a_chart(chart, tmp_path):
    chart.properties(usermeta={"by": "me"}).save(path := tmp_path / "chart.json", json_kwds={"indent": 1})
    assert path.read_text().startswith("{\n ")
    assert alt.VConcatChart.from_json(path.read_text()).usermeta["by"] == "me"


@pytest.mark.parametrize(("name", "opening"), [("a.svg", b"<svg"), ("a.PNG", b"\x89PNG"), ("a.pdf", b"%PDF")])
def test_a_picture_of_a_chart_replaces_any_that_is_not_read_only(chart, tmp_path, name, opening):
    (path := tmp_path / name).write_text("An earlier picture")
    chart.save(path)
    assert path.read_bytes().startswith(opening)
    path.chmod(0o444)
    with pytest.raises(FileExistsError, match="read-only"):
        chart.save(path)


def test_a_chart_is_saved_to_an_open_file(chart):
    chart.save(file := io.StringIO(), "svg")
    assert file.getvalue().startswith("<svg")
