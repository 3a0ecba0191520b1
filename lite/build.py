"""Build a JupyterLite site of the notebooks: `python lite/build.py [folder] [--options=...]`."""

import argparse
import shutil
import subprocess
import sys
import tarfile
import tempfile
from importlib.metadata import version
from pathlib import Path

import nbformat

ROOT = Path(__file__).parents[1]
#: Pure Python, and carried by the site, so that it needs no package index and each widget library matches the
#: site's front end.
CARRIED = (
    "anywidget",
    "beautifulsoup4",
    "cloudpickle",
    "comm",
    "fastjsonschema",
    "ipycanvas",
    "ipywidgets",
    "joblib",
    "platformdirs",
    "psygnal",
    "soupsieve",
    "svg.path",
    "tqdm",
    "typing-extensions",
)
#: Large or compiled, and fetched from Pyodide's own distribution. No board needs them.
FETCHED = ("altair", "numpy", "pandas", "pillow")
FETCH = f"""try:
    await piplite.install({list(FETCHED)})
except Exception as error:
    print("Games will play, but the libraries for tables and charts could not be fetched:", error)"""


def with_install_cell(path: Path) -> nbformat.NotebookNode:
    """A kernel in the page starts empty, so each notebook installs what it needs."""
    lines = ["import piplite", "", f"await piplite.install({['puzzlekit-notebooks', *CARRIED]}, deps=False)"]
    if path.stem != "start":
        lines.append(FETCH)
    notebook = nbformat.read(path, as_version=4)
    notebook.cells.insert(1, nbformat.v4.new_code_cell("\n".join(lines)))
    notebook.metadata.kernelspec = {
        "name": "python",
        "display_name": "Python (Pyodide)",
        "language": "python",
    }
    return notebook


def unpack_pyodide(source: Path, into: Path) -> None:
    """JupyterLite itself reads only a .tar.bz2, and builds a site that never starts from a bare runtime."""
    if not source.exists():
        raise ValueError(f"There is no file or folder {source}.")
    with tempfile.TemporaryDirectory() as scratch:
        folder = source if source.is_dir() else Path(scratch)
        if source.is_file():
            try:
                options = {} if source.suffix == ".zip" else {"filter": "data"}
                shutil.unpack_archive(source, folder, **options)
            except (shutil.ReadError, tarfile.TarError, EOFError) as error:
                raise ValueError(f"{source} is not a whole .tar.bz2, .tar.gz or .zip archive.") from error
        runtime = next((path for depth in ("", "*/") for path in folder.glob(f"{depth}pyodide.mjs")), None)
        if runtime is None:
            raise ValueError(f"{source} is not Pyodide: it has no pyodide.mjs.")
        if not any(runtime.parent.glob("micropip-*.whl")):
            raise ValueError(
                f"{source} is Pyodide's bare runtime, with none of the packages that a kernel needs. "
                "Use the full pyodide-VERSION.tar.bz2 from Pyodide's releases."
            )
        shutil.copytree(runtime.parent, into)


def build(folder: Path, scratch: Path, passed_on: list[str]) -> None:
    wheels, files = scratch / "pypi", scratch / "files"
    shutil.copytree(ROOT / "notebooks" / "pictures", files / "pictures")
    for path in (ROOT / "notebooks").glob("*.ipynb"):
        nbformat.write(with_install_cell(path), files / path.name)
    pip = [sys.executable, "-m", "pip", "--quiet"]
    pinned = [f"{name}=={version(name)}" for name in CARRIED]
    subprocess.run([*pip, "wheel", "--no-deps", "--wheel-dir", wheels, ROOT], check=True)
    subprocess.run([*pip, "download", "--no-deps", "--platform=any", "--dest", wheels, *pinned], check=True)
    jupyterlite = [sys.executable, "-m", "jupyterlite_core", "build", f"--output-dir={folder.resolve()}"]
    subprocess.run([*jupyterlite, *passed_on], cwd=scratch, check=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", default=ROOT / "dist" / "lite", type=Path)
    parser.add_argument("--pyodide", help="a folder or an archive of Pyodide, for the site to carry")
    options, passed_on = parser.parse_known_args()
    pyodide = options.pyodide or ""
    with tempfile.TemporaryDirectory() as scratch:
        try:
            if pyodide.startswith(("http://", "https://")):
                if not pyodide.endswith(".tar.bz2"):
                    raise ValueError(
                        "An address must be that of a .tar.bz2. Download any other archive first."
                    )
                passed_on.append(f"--pyodide={pyodide}")
            elif pyodide:
                unpack_pyodide(Path(pyodide).expanduser(), Path(scratch, "static", "pyodide"))
        except ValueError as error:
            parser.error(str(error))
        try:
            build(options.folder, Path(scratch), passed_on)
        except subprocess.CalledProcessError as error:
            sys.exit(f"The site was not built: {error.cmd[2]} failed, and says why above.")


if __name__ == "__main__":
    main()
