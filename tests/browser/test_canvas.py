"""The ipycanvas painter by itself, pixel for pixel."""

import base64

import pytest

from puzzlekit._scene.svg import picture
from tests.browser import scenes
from tests.browser.pixels import difference, image

_STACKED = """canvases => {
    const [ground, upper] = canvases.slice(-2);
    const both = ground.cloneNode();
    for (const layer of [ground, upper]) both.getContext("2d").drawImage(layer, 0, 0);
    return both.toDataURL();
}"""
_DRAWN = """async ([svg, width, height]) => {
    const picture = Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(svg)}` });
    await picture.decode();
    const canvas = Object.assign(document.createElement("canvas"), { width, height });
    canvas.getContext("2d").drawImage(picture, 0, 0, width, height);
    return canvas.toDataURL();
}"""
_SHOW = """
    import ipywidgets
    from puzzlekit._widgets.canvas import CanvasPainter
    from tests.browser import scenes

    painter = CanvasPainter()
    painter.fit(600, False)
    painter.paint(scenes.shuffled(0))
    ipywidgets.HBox(painter.layers)
"""


def _image(url):
    return image(base64.b64decode(url.partition(",")[2]))


def painted(notebook):
    canvases = notebook.page.locator(".jp-OutputArea canvas")
    canvases.nth(1).wait_for()
    notebook.value("None")
    return _image(canvases.evaluate_all(_STACKED))


def as_svg(notebook, scene, size, dark=False):
    svg = picture(scene, dark, caption=False, scale=size[0] / scene.view.width)
    return _image(notebook.page.evaluate(_DRAWN, [svg, *size]))


@pytest.mark.parametrize("dark", [False, pytest.param(True, marks=pytest.mark.release)])
def test_it_draws_what_the_svg_painter_draws(notebook, dark):
    notebook.run(_SHOW)
    notebook.value(f"painter.paint(scenes.sampler()); painter.fit(830, {dark})")
    assert difference(painted(notebook), as_svg(notebook, scenes.sampler(), (830, 830), dark)) < 32


@pytest.mark.release
def test_changes_leave_the_same_pixels_as_painting_afresh(notebook):
    notebook.run(_SHOW)
    for last in (9, 19, 29):
        notebook.value(f"for step in range({last - 8}, {last + 1}): painter.paint(scenes.shuffled(step))")
        patched = painted(notebook)
        notebook.value("painter.fit(600, False)")
        assert difference(patched, painted(notebook), blur=1) < 16
        assert difference(patched, as_svg(notebook, scenes.shuffled(last), (600, 400))) < 32


@pytest.mark.release
def test_it_paints_after_an_exception_left_hold_canvas_on(notebook):
    notebook.run(_SHOW)
    notebook.value("""
        import contextlib, ipycanvas
        with contextlib.suppress(ZeroDivisionError), ipycanvas.hold_canvas():
            1 / 0
        painter.paint(scenes.shuffled(5))
    """)
    assert difference(painted(notebook), as_svg(notebook, scenes.shuffled(5), (600, 400))) < 32
