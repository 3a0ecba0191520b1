"""Makes puzzlekit's archive of emoji from the unpacked npm package @iconify-json/fluent-emoji-flat.

Run `python frontend/emoji.py FOLDER`. It fails if the kit cannot draw one of them.
"""

import json
import re
import sys
import zipfile
from pathlib import Path

from puzzlekit._scene import emoji


def plain(body: str) -> str:
    """A sprite has no gradients, clips or filters, so a gradient becomes its first colour."""
    for name, colour in re.findall(r'Gradient id="([^"]+)".*?stop-color="([^"]+)"', body):
        body = body.replace(f"url(#{name})", colour)
    return re.sub(r' (clip-path|filter)="[^"]*"', "", body)


def main(folder: Path) -> None:
    package, names = (json.loads((folder / name).read_bytes()) for name in ("icons.json", "chars.json"))
    entries: dict[str, dict[str, str]] = {}
    for codes, name in sorted(names.items()):
        text = "".join(chr(int(code, 16)) for code in codes.split("-") if code != "fe0f")
        icon = package["icons"].get(name) or package["icons"][package["aliases"][name]["parent"]]
        entries.setdefault(f"{ord(text[0]):x}.json", {})[text] = plain(icon["body"])
    with zipfile.ZipFile(emoji.ARCHIVE, "w") as archive:
        for name, bodies in entries.items():
            archive.writestr(zipfile.ZipInfo(name), json.dumps(bodies), zipfile.ZIP_DEFLATED, 9)
    for bodies in entries.values():
        for text in bodies:
            if not emoji.picture(text):
                raise ValueError(f"{text} has no picture.")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
