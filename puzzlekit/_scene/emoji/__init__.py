"""Emoji as shapes, so that each looks the same in every browser, in a PNG and in a GIF.

The pictures are Microsoft's Fluent Emoji Flat, under the MIT licence beside this file. `fluent.zip` has one
entry for each first character, since an emoji's skin tones pack well together. `frontend/emoji.py` makes it.
"""

import io
import json
import zipfile
from functools import cache
from pathlib import Path

from puzzlekit._scene.shape import Art
from puzzlekit._scene.sprites import read_svg

ARCHIVE = Path(__file__).with_name("fluent.zip")

#: The emoji that have been drawn, as the entries of `ARCHIVE` hold them.
_drawn: dict[str, dict[str, str]] = {}


@cache
def picture(emoji: str) -> Art | None:
    """One emoji, one square wide, or None if the text is not an emoji of the set."""
    plain = emoji.replace("\ufe0f", "").replace("\ufe0e", "")
    if plain.isascii():
        return None
    with zipfile.ZipFile(ARCHIVE) as archive:
        try:
            body = json.loads(archive.read(_entry(plain[0])))[plain]
        except KeyError:
            return None
    _drawn.setdefault(_entry(plain[0]), {})[plain] = body
    return read_svg(f'<svg viewBox="0 0 32 32">{body}</svg>'.encode(), emoji)


def archive_for(source: str) -> bytes:
    """A small `ARCHIVE` for a page, with the emoji that are in this text or have been drawn already."""
    wanted, file = set(map(_entry, set(source))), io.BytesIO()
    with zipfile.ZipFile(ARCHIVE) as whole, zipfile.ZipFile(file, "w") as part:
        for entry in whole.infolist():
            if entry.filename in wanted:
                part.writestr(entry, whole.read(entry))
            elif entry.filename in _drawn:
                # Another game may have drawn it, and the whole entry of a person is a third of a page.
                part.writestr(entry, json.dumps(_drawn[entry.filename]))
    return file.getvalue()


def _entry(character: str) -> str:
    return f"{ord(character):x}.json"
