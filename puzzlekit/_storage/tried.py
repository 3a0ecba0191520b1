"""The sets of rules that a designer has tried. Their source is kept to be read, and is never run."""

import json
from typing import NamedTuple

from .store import Kind, read_json
from .store.kinds import Where

VERSION = 1


class Tried(NamedTuple):
    """A class with the parameters that were set on it, for every level."""

    #: The class's name, a digest that tells it from its namesakes, and its text with no variable's value.
    cls: str
    fingerprint: str
    source: str
    #: Each value is written as a Python literal.
    parameters: dict[str, str]
    #: The name of the record of the rules that these were changed from, if any.
    parent: str
    #: When it was first tried, last written, and pinned as the baseline (0 if it is not).
    when: float
    edited: float
    pinned: float = 0
    name: str = ""
    note: str = ""
    #: What the lab found, in words, by a digest of the level.
    results: dict[str, str] = {}


class TriedRules(Kind[Tried]):
    noun, file = "rules", "rules/{group}-{name}.json"
    mirrored = False

    def read(self, text: str, written: float) -> Tried:
        match read_json(text, VERSION):
            case {
                "class": str(cls),
                "fingerprint": str(fingerprint),
                "source": str(source),
                "parameters": dict(parameters),
                "parent": str(parent),
                "when": int() | float() as when,
                "edited": int() | float() as edited,
                "pinned": int() | float() as pinned,
                "name": str(name),
                "note": str(note),
                "results": dict(results),
            } if all(isinstance(each, str) for each in (*parameters.values(), *results.values())):
                return Tried(
                    cls, fingerprint, source, parameters, parent, when, edited, pinned, name, note, results
                )
        raise ValueError("it is not a set of rules")

    def text(self, record: Tried, where: Where) -> str:
        fields = record._asdict()
        return json.dumps({"version": VERSION, "class": fields.pop("cls"), **fields}, indent=1)

    def merged(self, known: Tried, other: Tried) -> Tried:
        later = other if other.edited >= known.edited else known
        return later._replace(results=known.results | other.results)


TRIED = TriedRules()
