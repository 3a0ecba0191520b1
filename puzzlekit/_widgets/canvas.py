"""The ipycanvas painter: it keeps two canvases showing a scene, and redraws only the pixels that change."""

import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ipycanvas.canvas import Canvas, _CanvasManager
from ipywidgets import Layout

from puzzlekit._scene.palette import Colour
from puzzlekit._scene.parts import Item, View
from puzzlekit._scene.scene import Scene
from puzzlekit._scene.shape import Art, Matrix, multiply

from .canvas_pen import Box, Pen, extent

_LONGEST_SIDE = 4096
#: With more changes than this, finding what they touch costs more than drawing everything.
_MOST_PATCHES = 120


class _Placed(NamedTuple):
    """An item, with the matrix that takes it to pixels and the whole pixels that it may touch."""

    item: Item
    matrix: Matrix
    box: Box | None


class _Frame(NamedTuple):
    """If any of this changes, no pixel can be kept."""

    view: View
    paper: Colour
    dark: bool
    box: Box

    def place(self, item: Item) -> _Placed:
        view = self.view
        across, down = self.box.right / view.width, self.box.bottom / view.height
        turn = math.radians(item.angle)
        cos, sin = item.scale * math.cos(turn), item.scale * math.sin(turn)
        own = (cos, sin, -sin, cos, item.x - view.left, item.y - view.top)
        matrix = multiply((across, 0, 0, down, 0, 0), own)
        return _Placed(item, matrix, self.pixels(item.art, matrix) if item.art and item.opacity > 0 else None)

    def pixels(self, picture: Art, matrix: Matrix) -> Box | None:
        left, top, right, bottom = extent(picture).through(matrix)
        # The extra pixel is for smoothed edges and hairlines.
        left, right = max(math.floor(left) - 1, 0), min(math.ceil(right) + 1, self.box.right)
        top, bottom = max(math.floor(top) - 1, 0), min(math.ceil(bottom) + 1, self.box.bottom)
        return Box(left, top, right, bottom) if left < right and top < bottom else None


class _Coat(NamedTuple):
    """Shapes to draw. Those with a `box` overlap and must fade as one, so they are first drawn aside."""

    shapes: Art
    matrix: Matrix
    opacity: float
    box: Box | None = None


class CanvasPainter:
    """`layers` are the ground, with the paper behind it, and a clear canvas for all that is above.

    It is used only with its session held.
    """

    def __init__(self) -> None:
        # ipycanvas's own manager is shared by every canvas in the kernel, and with it `hold_canvas`, the
        # canvas being drawn on, and a queue in the page that never recovers from one failed command.
        self._manager = _CanvasManager()
        self._layout = Layout()
        ground, upper, self._aside = (
            Canvas(_canvas_manager=self._manager, layout=self._layout, width=1, height=1) for _ in range(3)
        )
        self.layers = (ground, upper)
        self._closed = False
        self._page: tuple[int, bool] | None = None
        self._scene: tuple[View, Colour, list[Item]] | None = None
        self._frame: _Frame | None = None
        self._shown: list[dict[str, _Placed]] = [{}, {}]

    def ids(self) -> list[str]:
        return [layer.model_id for layer in self.layers]

    def paint(self, scene: Scene) -> None:
        """Bring the canvases up to date in at most one message. If this raises, they stay as they were."""
        wanted = (scene.view, scene.paper, scene.painted())
        self._show(*wanted)
        self._scene = wanted

    def fit(self, pixels_wide: int, dark: bool) -> None:
        """Paint everything again, for a page that has appeared, been resized or changed its theme."""
        self._page = (int(min(max(1, pixels_wide), _LONGEST_SIDE)), bool(dark))
        self._frame = None
        if self._scene:
            self._show(*self._scene)

    def close(self) -> None:
        self._closed, self._scene, self._shown = True, None, [{}, {}]
        for widget in (self._manager, self._layout, *self.layers, self._aside):
            widget.close()

    def _show(self, view: View, paper: Colour, items: list[Item]) -> None:
        if self._closed or not self._page:
            return
        frame = _Frame(view, paper, self._page[1], _canvas_box(view, self._page[0]))
        afresh = frame != self._frame
        pen, shown = Pen(frame.dark), []
        for canvas, before, is_ground in zip(self.layers, self._shown, (True, False), strict=True):
            own = [item for item in items if (item.layer <= 0) == is_ground]
            after = _placed(own, frame, {} if afresh else before)
            patches = [frame.box] if afresh else _patches(before, after, frame.box)
            if patches:
                coats = _coats(_touching(after.values(), patches), frame)
                self._draw(pen, canvas, patches, paper if is_ground else None, coats, frame.box)
            shown.append(after)
        if pen.commands:
            self._frame = None
            self._send(pen, frame.box)
        self._frame, self._shown = frame, shown

    def _draw(
        self,
        pen: Pen,
        canvas: Canvas,
        patches: list[Box],
        paper: Colour | None,
        coats: Iterable[_Coat],
        whole: Box,
    ) -> None:
        for number, batch in enumerate(_batches(coats, whole)):
            if set_aside := [(coat, x, y) for coat, x, y in batch if coat.box]:
                pen.switch(self._aside)
                pen.begin([whole])
                pen.wipe(whole)
                pen.end()
            for coat, x, y in set_aside:
                shift = (1, 0, 0, 1, x, y)
                pen.begin([(coat.box or whole).through(shift)])
                for shape in coat.shapes:
                    pen.draw(shape, multiply(shift, coat.matrix), min(shape.opacity, 1))
                pen.end()
            pen.switch(canvas)
            pen.begin(patches)
            if number == 0:
                pen.wipe(Box.around(patches), paper)
            for coat, x, y in batch:
                if coat.box:
                    pen.begin([coat.box])
                    pen.stamp(self._aside, -x, -y, coat.opacity)
                    pen.end()
                else:
                    pen.draw(coat.shapes[0], coat.matrix, coat.opacity)
            pen.end()

    def _send(self, pen: Pen, box: Box) -> None:
        for canvas in (*self.layers, self._aside):
            if (canvas.width, canvas.height) != box[2:]:
                with canvas.hold_sync():
                    canvas.width, canvas.height = box[2:]
        # The page copies to the screen whichever canvas a message starts on, changed or not.
        pen.switch(self._aside)
        commands = f"[{','.join(pen.commands)}]".encode()
        self._manager.send({"shape": [len(commands)], "dtype": "uint8"}, [commands])


def _canvas_box(view: View, pixels_wide: int) -> Box:
    if not (view.width > 0 and view.height > 0 and math.isfinite(sum(view))):
        raise ValueError(f"A scene needs a finite width and height above 0, not {view}.")
    width = min(pixels_wide, _LONGEST_SIDE * view.width / view.height)
    return Box(0, 0, max(1, round(width)), max(1, round(width * view.height / view.width)))


def _placed(items: list[Item], frame: _Frame, before: dict[str, _Placed]) -> dict[str, _Placed]:
    """An item that has not changed keeps its very `_Placed`."""
    return {
        item.id: old if (old := before.get(item.id)) and old.item == item else frame.place(item)
        for item in items
    }


def _patches(before: dict[str, _Placed], after: dict[str, _Placed], whole: Box) -> list[Box]:
    """The boxes outside which nothing looks different."""
    gone = [old for name, old in before.items() if after.get(name) is not old]
    come = [new for name, new in after.items() if before.get(name) is not new]
    was = [old for name, old in before.items() if after.get(name) is old]
    now = [new for name, new in after.items() if before.get(name) is new]
    restacked = [new for old, new in zip(was, now, strict=True) if old is not new]
    boxes = list(dict.fromkeys(placed.box for placed in gone + come + restacked if placed.box))
    return [whole] if len(boxes) > _MOST_PATCHES or whole in boxes else boxes


def _touching(layer: Iterable[_Placed], patches: list[Box]) -> Iterator[_Placed]:
    for placed in layer:
        if placed.box:
            left, top, right, bottom = placed.box
            for patch_left, patch_top, patch_right, patch_bottom in patches:
                if left < patch_right and patch_left < right and top < patch_bottom and patch_top < bottom:
                    yield placed
                    break


def _coats(layer: Iterable[_Placed], frame: _Frame) -> Iterator[_Coat]:
    """SVG fades a picture, or a filled and outlined shape, as a whole. A canvas fades each stroke of it."""
    for item, matrix, box in layer:
        shapes = tuple(shape for shape in item.art if shape.opacity > 0)
        if item.opacity < 1 and len(shapes) > 1:
            yield _Coat(shapes, matrix, float(item.opacity), box)
            continue
        for shape in shapes:
            opacity = float(min(item.opacity, 1) * min(shape.opacity, 1))
            if not (opacity < 1 and shape.fill and shape.stroke):
                yield _Coat((shape,), matrix, opacity)
            elif own_box := frame.pixels((shape,), matrix):
                yield _Coat((shape._replace(opacity=1),), matrix, opacity, own_box)


def _batches(coats: Iterable[_Coat], whole: Box) -> Iterator[list[tuple[_Coat, float, float]]]:
    """As many coats at a time as have room aside, in rows, each with how far it is moved to get there.

    Every return to a canvas makes the page copy all of it, so one trip aside serves many coats.
    """
    batch: list[tuple[_Coat, float, float]] = []
    x = y = next_row = 0.0
    for coat in coats:
        left, top, width, height = coat.box.rect if coat.box else (x, y, 0, 0)
        if x + width > whole.right:
            x, y = 0, next_row
        if y + height > whole.bottom:
            yield batch
            batch, x, y, next_row = [], 0, 0, 0
        batch.append((coat, x - left, y - top))
        x, next_row = x + width, max(next_row, y + height)
    yield batch
