"""Text as people really type and save it."""

import re
import unicodedata
from collections.abc import Iterable

MAX_TEXT = 100_000
MAX_MOVE = 200

COMPASS = {
    "N": "north",
    "NE": "north-east",
    "E": "east",
    "SE": "south-east",
    "S": "south",
    "SW": "south-west",
    "W": "west",
    "NW": "north-west",
}
#: Up, down, left and right, as Sokoban's solutions spell them.
SCREEN_LETTERS = {"u": "N", "d": "S", "l": "W", "r": "E"}
_ON_SCREEN = ("up", "upright", "right", "downright", "down", "downleft", "left", "upleft")
DIRECTION_WORDS = {
    spelling: short
    for (short, long), on_screen, arrow in zip(COMPASS.items(), _ON_SCREEN, "↑↗→↘↓↙←↖", strict=True)
    for spelling in (short.lower(), long.replace("-", ""), on_screen, arrow)
}
_LOOKALIKES = str.maketrans(
    dict.fromkeys("\ufeff\u200b\u200c\u200d\u2060\u00ad\x1a", "")
    | dict.fromkeys("‐‑‒–—−", "-")
    | dict.fromkeys("‘’", "'")
    | dict.fromkeys("“”", '"')
)
_BREAK = re.compile(r"\r\r?\n|[\r\x0b\x0c\x85\u2028\u2029]")
#: The joiner, skin tones and tags of emoji, and the two letters of a flag.
_JOINS = re.compile("[\u200d\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f]")
_FLAG = re.compile("[\U0001f1e6-\U0001f1ff]{2}")


def clean(text: str, limit: int = MAX_TEXT, error: type[ValueError] = ValueError) -> str:
    """One kind of line break, space, dash and quote, and no BOM. Lines keep their numbers."""
    if not isinstance(text, str):
        raise error(f"Expected text, not {type(text).__name__}.")
    if len(text) > limit:
        raise error(f"That text has {len(text):,} characters, and the limit is {limit:,}.")
    return "\n".join(unicodedata.normalize("NFKC", text).translate(_LOOKALIKES).splitlines())


def plain_lines(text: str) -> str:
    """One kind of line break and space, and no BOM. Unlike `clean`, it changes nothing that a person sees."""
    return _BREAK.sub("\n", text).replace("\ufeff", "").replace("\x1a", "").replace("\u00a0", " ")


def characters(text: str) -> list[str]:
    """Each thing that a person sees as one character, such as a letter with its accent, or an emoji.

    >>> len(characters("e\u0301❤️👍🏽🇳🇿"))
    4
    """
    found: list[str] = []
    for char in text:
        last = found[-1] if found else ""
        joins = unicodedata.category(char).startswith("M") or _JOINS.match(char) or last.endswith("\u200d")
        if last and (joins or _FLAG.fullmatch(last + char)):
            found[-1] += char
        else:
            found.append(char)
    return found


def squeeze(text: str) -> str:
    """Lower case with no spaces, quotes or joining marks, to compare two spellings of one thing."""
    return re.sub(r"""[\s_\-,.;:'"]+""", "", text).casefold()


def direction(text: str) -> str | None:
    """The compass point that `text` spells, or None.

    >>> direction("North-East"), direction("up"), direction("sideways")
    ('NE', 'N', None)
    """
    return DIRECTION_WORDS.get(squeeze(text))


def a(noun: str) -> str:
    """A noun with the article that its first letter asks for.

    >>> a("ogre"), a("giant")
    ('an ogre', 'a giant')
    """
    return f"{'an' if noun[0].lower() in 'aeiou' else 'a'} {noun}"


def count(number: int, noun: str, plural: str = "") -> str:
    """
    >>> count(1, "move"), count(1200, "move")
    ('1 move', '1,200 moves')
    """
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def listed(parts: Iterable[str], most: int | None = 12, joint: str = "and") -> str:
    """
    >>> listed("abc"), listed("abcde", most=2), listed("ab", joint="or")
    ('a, b and c', 'a, b and 3 more', 'a or b')
    """
    words = list(parts)
    if most is not None and len(words) > most + 1:
        words = [*words[:most], f"{len(words) - most:,} more"]
    return f" {joint} ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))
