"""The `key: value` lines that go with a level, to parameters and back."""

import json
import re
from collections.abc import Collection, Iterable, Iterator
from typing import Any, NamedTuple

from traitlets import Bool, Enum, Float, Int, Unicode

from puzzlekit._core import text
from puzzlekit._core.contract.parameters import checked_values, traits_of
from puzzlekit._core.errors import brief, did_you_mean, nearest
from puzzlekit._core.frozen import plain

#: What a level may ask of its solutions.
REQUIREMENTS = ("using", "without")
#: Keys that tell about a level, and set nothing.
REMARKS = ("author", "note", "solution", *REQUIREMENTS)

_KEYED = re.compile(r"([^\W\d][\w \-]{0,60}?)\s*[:=：](?!//)\s*(.*)")
#: JSON has no `+2`, `02` or `.5`.
_NUMBER = re.compile(r"[-+]?(\d{0,30}\.)?\d{1,30}")
_NOTHING = ("none", "null", "unlimited")
_TRUTHS = dict.fromkeys(("true", "yes", "on", "1"), True) | dict.fromkeys(("false", "no", "off", "0"), False)


class Setting(NamedTuple):
    """`line` is 0 for a setting that was never in a text."""

    line: int
    key: str
    value: str


def key_of(words: str) -> str:
    return re.sub(r"[\s\-]+", "_", words.strip().lower())


def keyed(line: str) -> tuple[str, str] | None:
    """The two sides of `key: value` or `key = value`, as they were typed."""
    found = _KEYED.fullmatch(line)
    return (found[1], found[2]) if found else None


def unpunctuated(line: str, names: Collection[str]) -> tuple[str, str] | None:
    """The key and value of a setting that lacks its colon, such as `reach 3`, or of a near miss for one."""
    *words, last = re.split(r'[\s,;"]+', line.strip(' "'))
    key = key_of(" ".join(words))
    if key in names or (key in REQUIREMENTS and line.islower()):
        return key, last
    if key and (last.isdigit() or last.lower() in _TRUTHS) and nearest(key, names, 0.8):
        return key, last
    return (key_of(line), "") if key_of(line) in names else None


def settable(cls: type) -> list[str]:
    """The parameters that a level may set."""
    apart = ("display", "pack", "picture")
    traits = traits_of(cls).items()
    return [name for name, trait in traits if name != "level" and not any(map(trait.metadata.get, apart))]


def noted_settings(cls: type, notes: str) -> Iterator[Setting]:
    """The lines of a level's notes that set a parameter, as `reach 3` does and "Reach home" does not."""
    names = settable(cls)
    for line in notes.split("\n"):
        key, value = keyed(line) or unpunctuated(line, names) or ("", "")
        setting = Setting(0, key_of(key), value)
        if setting.key in names and (keyed(line) or _NUMBER.fullmatch(value) or _fits(cls, setting)):
            yield setting


def _fits(cls: type, setting: Setting) -> bool:
    try:
        return bool(setting.value and read_settings(cls, [setting], ""))
    except ValueError:
        return False


def read_settings(cls: type, settings: Iterable[Setting], where: str) -> dict[str, Any]:
    """The parameters that some settings give. `where` opens the message of a ValueError."""
    values: dict[str, Any] = {}
    for line, key, typed in settings:
        known = settable(cls)
        if key in REMARKS and key not in known:
            continue
        try:
            if key not in known:
                raise ValueError(f"{brief(key)} is not a parameter of a level.{did_you_mean(key, known)}")
            try:
                value = checked_values(cls, {key: _value(traits_of(cls)[key], typed)})[key]
            except ValueError as refusal:
                value = _as_typed(cls, key, typed, refusal)
            if values.setdefault(key, value) != value:
                raise ValueError(f"{key} was already set, to {values[key]!r}.")
        except ValueError as error:
            raise ValueError(f"{where}{f', line {line}' if line else ''}: {error}") from None
    return values


def _as_typed(cls: type, key: str, typed: str, refusal: ValueError) -> Any:
    """A parameter that reads text itself may take `4` for a list of one."""
    try:
        return checked_values(cls, {key: typed})[key]
    except ValueError:
        raise refusal from None


def _value(trait: Any, typed: str) -> Any:
    word = text.clean(typed).lower()
    if word in _NOTHING and trait.allow_none:
        return None
    if isinstance(trait, Bool):
        return _TRUTHS.get(word.strip("'"), typed)
    if isinstance(trait, Unicode) or (
        isinstance(trait, Enum) and isinstance(next(iter(trait.values or ()), None), str)
    ):
        return unquoted(typed)
    if isinstance(trait, Int | Float) and _NUMBER.fullmatch(word):
        return float(word) if "." in word else int(word)
    try:
        return json.loads(text.clean(typed) if len(typed) < text.MAX_MOVE and '"' not in typed else typed)
    except (ValueError, RecursionError):
        return unquoted(typed)


def quoted(words: str) -> str:
    """Text as a line holds it: in single quotes, if a reader would otherwise trim it or take it for more."""
    is_plain = words == words.strip(" \t,;|") and words.isprintable() and not words.startswith(("'", '"'))
    if is_plain and words and words.lower() not in _NOTHING:
        return words
    return f"'{json.dumps(words, ensure_ascii=not words.isprintable())[1:-1]}'"


def unquoted(typed: str) -> str:
    if len(typed) < 2 or typed[0] != "'" or typed[-1] != "'":
        return typed
    try:
        return str(json.loads(f'"{typed[1:-1]}"'))
    except ValueError:
        return typed[1:-1]


def spelt(value: Any) -> str:
    """The text of a setting that reads back as this very value."""
    if isinstance(value, str):
        return quoted(value)
    return str(value) if value is None or isinstance(value, bool) else json.dumps(plain(value))
