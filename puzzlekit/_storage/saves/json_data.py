"""The JSON that saves are made of: a layout to read, and limits."""

import json
from typing import Any, NoReturn

from puzzlekit._core.errors import SaveError, brief

MAX_BYTES = 8_000_000
MAX_NESTING = 48

_WIDTH = 100
_TOO_DEEP = f"This is nested too deeply: a save goes {MAX_NESTING} levels deep at most."


def damaged(how: str) -> SaveError:
    return SaveError(f"This save is damaged: {how}.")


def too_large() -> SaveError:
    return SaveError(f"This is too large: the limit for a save is {MAX_BYTES:,} bytes.")


def loads(written: str) -> Any:
    if len(written) > MAX_BYTES:
        raise too_large()
    try:
        data = json.loads(written, object_pairs_hook=_without_repeats, parse_constant=_not_a_number)
    except RecursionError:
        raise SaveError(_TOO_DEEP) from None
    except json.JSONDecodeError as error:
        raise damaged(
            f"its JSON breaks off or goes wrong at line {error.lineno}, column {error.colno}"
        ) from None
    except SaveError:
        raise
    except ValueError:
        raise damaged("it holds a number with thousands of digits") from None
    _check_nesting(data)
    return data


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found = {}
    for key, value in pairs:
        if key in found:
            raise damaged(f"it gives {brief(key)} twice")
        found[key] = value
    return found


def _not_a_number(spelt: str) -> NoReturn:
    raise damaged(f"{spelt} is not JSON")


def _check_nesting(data: Any) -> None:
    layer = [data]
    for _ in range(MAX_NESTING):
        inside = (
            each.values() if type(each) is dict else each for each in layer if type(each) in (dict, list)
        )
        layer = [item for items in inside for item in items if type(item) in (dict, list)]
    if layer:
        raise SaveError(_TOO_DEEP)


def dumps(data: Any, readable: bool) -> bytes:
    """UTF-8. What `loads` would refuse is refused now, while the play is still there to shorten."""
    _check_nesting(data)
    written = _laid_out(data, "") + "\n" if readable else _flat(data, (",", ":"))
    # Half a surrogate pair comes out as the escape that JSON has for it.
    content = written.encode(errors="backslashreplace")
    if len(content) > MAX_BYTES:
        raise too_large()
    return content


def _flat(data: Any, separators: tuple[str, str] = (", ", ": ")) -> str:
    return json.dumps(data, ensure_ascii=False, allow_nan=False, separators=separators)


def _laid_out(data: Any, indent: str) -> str:
    """As `indent=2`, except that short values share a line: a long play is not a move a line."""
    if not isinstance(data, dict | list) or not data:
        return _flat(data)
    inner = indent + "  "
    if isinstance(data, dict):
        rows = [f"{_flat(key)}: {_laid_out(item, inner)}" for key, item in data.items()]
    elif any(isinstance(item, dict | list) for item in data):
        rows = [_laid_out(item, inner) for item in data]
    else:
        step = max(1, _WIDTH // (max(len(str(item)) for item in data) + 4))
        rows = [_flat(data[at : at + step])[1:-1] for at in range(0, len(data), step)]
    opening, closing = "{}" if isinstance(data, dict) else "[]"
    if sum(map(len, rows)) < _WIDTH and not any("\n" in row for row in rows):
        return opening + ", ".join(rows) + closing
    return f"{opening}\n{inner}" + f",\n{inner}".join(rows) + f"\n{indent}{closing}"
