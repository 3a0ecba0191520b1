"""Build the manual's site in build/manual: `python docs_build/build_site.py`. It fails on a broken link.

Zensical reads one folder, so the pages are first gathered with the notebooks and their stored outputs.
"""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

from nbconvert import MarkdownExporter

ROOT = Path(__file__).parents[1]
PAGES = ROOT / "build" / "pages"
NOTE = "> This page shows `notebooks/{}`. To play it, run `puzzlekit lab`.\n\n"


def add_notebooks(folder: Path) -> None:
    shutil.copytree(ROOT / "notebooks" / "pictures", folder / "pictures")
    exporter = MarkdownExporter()
    for notebook in sorted((ROOT / "notebooks").glob("*.ipynb")):
        text, resources = exporter.from_filename(notebook, {"unique_key": notebook.stem})
        text = text.replace("\n\n", "\n\n" + NOTE.format(notebook.name), 1)
        (folder / f"{notebook.stem}.md").write_text(text, encoding="utf-8")
        for name, content in resources["outputs"].items():
            (folder / name).write_bytes(content)


def relink(markdown: str) -> str:
    """Links are written for the repository, where docs/ and notebooks/ stand side by side."""
    markdown = markdown.replace("](../notebooks/", "](notebooks/").replace("](../docs/", "](../")
    return re.sub(r"(\]\([\w/]+)\.ipynb\)", r"\1.md)", markdown)


def navigation(index: str) -> str:
    """The contents page as Zensical's settings: its numbered list is the first part, and each row another."""
    parts = {"The short path": "](index.md)" + "".join(re.findall(r"(?m)^\d+\. .*", index))}
    parts |= re.findall(r"(?m)^\| (.+?) \| (\[.+) \|$", index)
    pages = {part: re.findall(r"\]\(([\w/-]+\.md)\)", links) for part, links in parts.items()}
    return "".join(f"\n[[project.nav]]\n{json.dumps(part)} = {json.dumps(pages[part])}\n" for part in parts)


def main() -> int:
    shutil.rmtree(PAGES, ignore_errors=True)
    shutil.copytree(ROOT / "docs", PAGES)
    add_notebooks(PAGES / "notebooks")
    for page in PAGES.rglob("*.md"):
        page.write_text(relink(page.read_text("utf-8")), encoding="utf-8")
    settings = (ROOT / "docs_build" / "zensical.toml").read_text("utf-8")
    settings += navigation((PAGES / "index.md").read_text("utf-8"))
    (PAGES.parent / "zensical.toml").write_text(settings, encoding="utf-8")
    command = [sys.executable, "-m", "zensical", "build", "--clean", "--strict"]
    return subprocess.call(command, cwd=PAGES.parent)


if __name__ == "__main__":
    sys.exit(main())
