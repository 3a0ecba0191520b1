import io

import pytest
import resvg_py
from PIL import Image, ImageChops

import puzzlekit as pk
from puzzlekit.kit import Sprites

BOX = 'viewBox="-50 -50 100 100"'


@pytest.fixture
def sprite(tmp_path):
    def read(body, root=BOX):
        file = tmp_path / "hat.svg"
        file.write_text(f'<svg xmlns="http://www.w3.org/2000/svg" {root}>{body}</svg>', encoding="utf-8")
        return pk.art.svg(file)

    return read


def pixels(svg):
    png = resvg_py.svg_to_bytes(svg_string=svg, background="white", skip_system_fonts=True)
    return Image.open(io.BytesIO(bytes(png))).convert("RGB")


@pytest.mark.parametrize(
    "body",
    [
        '<path d="M-40 -40h80v80h-80zM-20 -20h40v40h-40z" fill-rule="evenodd"/>',
        '<rect x="2" y="3" width="14" height="9" rx="9" ry="2" fill="red"/><rect width="3" height="4"/>',
        '<circle cx="9" cy="9" r="7" style="fill: rgb(9, 200, 30); stroke: #00f; stroke-opacity: .5"/>',
        '<ellipse cx="12" cy="12" rx="9" ry="3" transform="rotate(30 12 12) skewX(10)"/>',
        '<g stroke="green" fill="none"><line x2="20" y2="9" stroke-dasharray="3 3"/>'
        '<polyline points="1,20 9,9 20,20"/></g><polygon points="1 1 9-1 5 8" opacity=".4"/>',
        '<path d="m2 2 5 1 1 5H3V4zM12 12a4 4 0 014 4c1 1 2 3 0 4s-3 0-3-1Q9 20 8 16t1-3.5.5.5z"/>',
        '<defs><path id="a" d="M0 0h4v6z"/></defs><g transform="translate(9) scale(2)" fill="teal">'
        '<use href="#a" x="1" y="2"/><use href="#a" transform="scale(-1 1)"/></g><g display="none">'
        '<circle r="9"/></g>',
    ],
)
def test_a_sprite_looks_as_its_file_does(sprite, body):
    root = 'viewBox="0 0 24 24" width="96" height="96" stroke-linecap="round" stroke-linejoin="round"'
    scene = pk.Scene(1, 1, margin=0, paper="white")
    scene.add("hat", sprite(body, root))
    ours = pixels(scene.svg(caption=False, scale=96))
    theirs = pixels(f'<svg xmlns="http://www.w3.org/2000/svg" {root}>{body}</svg>')
    assert theirs.convert("L").getextrema()[0] < 200
    assert ImageChops.difference(ours, theirs).convert("L").getextrema()[1] < 70


def test_a_hundred_units_are_a_square_unless_the_file_says_otherwise(sprite):
    assert sprite('<circle r="40"/>')[0].path == pk.art.circle(0.4)[0].path
    wide = sprite('<circle cx="150" cy="50" r="40"/>', 'viewBox="0 0 300 100" data-squares="3"')
    assert wide[0].path == pk.art.circle(0.4)[0].path


def test_text_is_set_as_art_sets_it(sprite):
    style = 'font-size="50" text-anchor="middle" dominant-baseline="central" font-weight="bold"'
    [read] = sprite(f'<text x="10" fill="currentColor" {style}> a &lt; b </text>')
    [made] = pk.art.text("a < b", 0.5, x=0.1, bold=True)
    assert read._replace(matrix=()) == made._replace(matrix=())
    assert read.matrix == pytest.approx(made.matrix)


def test_colours_follow_the_theme_and_can_be_exchanged(sprite):
    hat = sprite('<circle r="9" fill="var(--red, #f00)" stroke="light-dark(var(--ink, #222), #ABC)"/>')
    assert (hat[0].fill, hat[0].stroke) == ("red", ("ink", "#abc"))
    [tinted] = pk.art.tinted(hat, {"red": "blue"})
    assert (tinted.fill, tinted.stroke) == ("blue", ("ink", "#abc"))


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ('<image href="hat.png"/>', "<image>"),
        ("<script>alert(1)</script>", "<script>"),
        ("<defs><style>.a {fill: red}</style></defs>", "<style>"),
        ("<text>a<tspan>b</tspan></text>", "<tspan>"),
        ('<circle r="9"><animate/></circle>', "<animate>"),
        ('<circle r="9" fill="url(#glow)"/>', "gradient"),
        ('<circle r="9" fill="var(--inc)"/>', "Did you mean 'ink'"),
        ('<circle r="9" fill="hsl(1 2% 3%)"/>', "not a colour"),
        ('<circle r="9" style="filter: blur(2px)"/>', "filter="),
        ('<g clip-path="url(#a)"/>', "clip-path="),
        ('<circle r="50%"/>', "'50%' is not a plain number"),
        ('<path d="M0 0h9" stroke-dasharray="1 4"/>', "one length"),
        ('<path d="M0 0L9 nine"/>', "path cannot be read at ' nine'"),
        ('<g transform="spin(3)"/>', "no transform 'spin'"),
        ('<use href="other.svg#a"/>', "no id in this file"),
        ('<g id="a"><use href="#a"/></g>', "holds it"),
        pytest.param("<g/>" * 5001, "5,000 elements", id="many"),
        pytest.param(" " * 1_000_001, "1,000,000 bytes", id="big"),
        ("<g>", "not an SVG file"),
    ],
)
def test_what_cannot_be_drawn_is_refused_by_name(sprite, body, cause):
    with pytest.raises(ValueError, match=r"^hat\.svg") as refusal:
        sprite(body)
    assert cause in str(refusal.value)


def test_a_file_needs_a_size(sprite):
    with pytest.raises(ValueError, match="viewBox"):
        sprite("", root="")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_folder_reads_each_file_when_it_is_asked_for(tmp_path, encoding):
    (tmp_path / "hat.svg").write_text(f'<svg {BOX}>\r\n<circle r="40"/></svg>', encoding=encoding)
    (tmp_path / "broken.svg").write_text("<svg")
    sprites = Sprites(tmp_path)
    assert list(sprites) == ["broken", "hat"]
    assert len(sprites["hat"]) == 1
    assert sprites["hat"] is sprites["hat"]
    with pytest.raises(KeyError, match="Did you mean 'hat'"):
        sprites["cat"]
