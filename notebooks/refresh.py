"""Run the notebooks and store their outputs, as small pictures: `python notebooks/refresh.py [start ...]`."""

import base64
import io
import os
import re
import sys
import tempfile
import time
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from PIL import Image

import puzzlekit as pk
from puzzlekit._scene.raster import png

HERE = Path(__file__).parent
WIDGET = "application/vnd.jupyter.widget-view+json"
#: The start notebook's row of games, each with moves that give nothing away.
GALLERY = {
    "giants_chase": (pk.GiantsChase(), []),
    "knightfish": (pk.Knightfish(), ["c3"]),
    "nibbler": (pk.Nibbler(), []),
    "ink_bombs": (pk.InkBombs(), ["N", "discover N", "N"]),
}
THUMBNAIL = (340, 260)


def small(image: Image.Image) -> bytes:
    file = io.BytesIO()
    image.convert("RGBA").quantize(96, Image.Quantize.FASTOCTREE).save(file, "PNG", optimize=True)
    return file.getvalue()


def draw_gallery() -> None:
    (HERE / "pictures").mkdir(exist_ok=True)
    for name, (game, moves) in GALLERY.items():
        state = game.start(1)
        for move in moves:
            state = game.apply(state, move)
        picture = Image.open(io.BytesIO(png(game.scene(state).svg(caption=False), 2)))
        picture.thumbnail(THUMBNAIL, Image.Resampling.LANCZOS)
        (HERE / "pictures" / f"{name}.png").write_bytes(small(picture))


def stored(output: nbformat.NotebookNode) -> list[nbformat.NotebookNode]:
    """What can be shown of an output with no kernel and no trust: text, tables and PNG pictures."""
    if output.output_type == "stream":
        return [output] if output.name == "stdout" else []
    data, metadata = dict(output.data), {}
    # A progress bar that has finished leaves an empty text.
    if WIDGET in data or not any(data.values()) or data.get("text/html", "").startswith("<script>"):
        return []
    svg, encoded, words = data.get("image/svg+xml"), data.get("image/png"), data.get("text/plain", "")
    page = re.sub(r"<style.*?</style>", "", data.get("text/html", ""), flags=re.DOTALL)
    if page and "<svg" not in page and not encoded:
        data = {"text/html": page, "text/plain": words}
    elif svg or encoded:
        picture = Image.open(io.BytesIO(base64.b64decode(encoded) if encoded else png(svg)))
        data = {"image/png": base64.b64encode(small(picture)).decode(), "text/plain": words}
        metadata = {key: value for key, value in output.metadata.items() if key == "image/png"}
    else:
        data = {"text/plain": words}
    return [nbformat.v4.new_output("display_data", data, metadata=metadata)]


def refresh(path: Path) -> None:
    notebook = nbformat.read(path, as_version=4)
    metadata = dict(notebook.metadata)
    with tempfile.TemporaryDirectory() as folder:
        client = NotebookClient(notebook, record_timing=False, resources={"metadata": {"path": folder}})
        client.execute(env=os.environ | {"PUZZLEKIT_HOME": folder})
    notebook.metadata = metadata
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs = [each for output in cell.outputs for each in stored(output)]
    nbformat.write(notebook, path)


def main() -> None:
    draw_gallery()
    names = [Path(name).stem for name in sys.argv[1:]]
    # The arcade is only ever served, by Voilà.
    for name in names or sorted({path.stem for path in HERE.glob("*.ipynb")} - {"arcade"}):
        path, began = HERE / f"{name}.ipynb", time.monotonic()
        refresh(path)
        print(f"{path.name}: {path.stat().st_size // 1000} kB, {time.monotonic() - began:.0f} s", flush=True)


if __name__ == "__main__":
    main()
