"""Write the manual's three reference pages from the docstrings: `python docs_build/reference.py`.

The pages are committed as plain Markdown, so that they can be read in the repository and in JupyterLab.
"""

import re
import textwrap
from collections.abc import Iterator
from itertools import takewhile
from pathlib import Path

import griffe

import puzzlekit as pk

ROOT = Path(__file__).parents[1]
GAMES = ("giants_chase", "knightfish", "nibbler", "ink_bombs")
# Only puzzlekit makes these, so their constructors are no part of the reference.
MADE_FOR_YOU = {"Illustrated", "Tabled", "Export", "Table", "Workbench"}
# Most results have these, so the introduction explains them once.
OF_RESULTS = ("chart", "to_csv", "as_page")
NOTICE = "<!-- Written by docs_build/reference.py. Edit the docstrings, and run it again. -->"
INTRODUCTIONS = {
    "api.md": """# Reference: `puzzlekit`

These are the names that `import puzzlekit as pk` gives, apart from [the games](api-games.md) and [the
kit](api-kit.md). In a notebook, `help(pk.solve)` shows the same text.

A result's `chart` is its picture as an Altair chart, `to_csv(path)` saves its table, and `as_page()` is the
text of the web page that `pk.export(result, "why.html")` writes.""",
    "api-kit.md": """# Reference: `puzzlekit.kit`

The kit holds all that the built-in games are written with. Names that are also in [`puzzlekit`](api.md) are
described there.""",
    "api-games.md": """# Reference: the games

Each game has a module with its class, its states and its pieces. Of a class's methods, override only the
rules and [those of every game](game-class.md). This page gives the games' secrets away.""",
}

Member = griffe.Object | griffe.Alias


def written_out(default: str | griffe.Expr, where: griffe.Object) -> str:
    """A default, with the value in place of the name of one of our constants."""
    if isinstance(default, griffe.ExprName | griffe.ExprAttribute) and default.canonical_name.isupper():
        return written_out(where.modules_collection[default.canonical_path].value, where)
    return str(default)


def comment_above(attribute: griffe.Attribute) -> str:
    """The `#:` lines that describe an attribute."""
    above = reversed(attribute.module.lines[: attribute.lineno - 1])
    comments = takewhile(lambda line: line.startswith("#:"), map(str.strip, above))
    return " ".join(line.removeprefix("#: ") for line in reversed(list(comments)))


def signature(name: str, function: griffe.Function) -> str:
    """The call as a designer writes it, with its defaults and without its annotations."""
    kinds, words = griffe.ParameterKind, []
    for each in function.parameters:
        if each.kind is kinds.keyword_only and not any(word.startswith("*") for word in words):
            words.append("*")
        if each.kind is kinds.var_positional:
            words.append(f"*{each.name}")
        elif each.kind is kinds.var_keyword:
            words.append(f"**{each.name}")
        elif each.name not in ("self", "cls"):
            words.append(
                each.name if each.default is None else f"{each.name}={written_out(each.default, function)}"
            )
    return f"{name}({', '.join(words)})"


def description(member: Member) -> str:
    """The docstring, with its examples fenced so that Markdown does not take them for quotations."""
    if not member.docstring:
        return comment_above(definition(member)) if member.is_attribute else ""
    text = member.docstring.value
    return re.sub(
        r"(?m)^>>> (?:.+\n?)+", lambda example: f"```text\n{example[0].rstrip()}\n```\n", text
    ).strip()


def item(label: str, text: str) -> str:
    first, _, rest = text.partition("\n")
    return f"- {label}: {first}\n{textwrap.indent(rest, '    ')}".rstrip(": \n")


def label(member: Member) -> str:
    return f"`{signature(member.name, member) if member.is_function else member.name}`"


def unwrapped(member: Member) -> Member:
    """The function behind `name = staticmethod(name)`, or else the member itself."""
    if member.is_attribute and str(member.value) == f"staticmethod({member.name})":
        return member.module[member.name]
    return member


def own_members(cls: griffe.Class, public: set[str]) -> dict[str, Member]:
    """What the class defines, or inherits from bases that have no entry of their own."""
    bases = cls.mro()
    described = {each.path for base in bases if base.path in public for each in (base, *base.mro())}
    members: dict[str, Member] = {}
    for owner in (cls, *(base for base in bases if base.path not in described)):
        for name, member in owner.members.items():
            if not name.startswith("_") and (name not in members or not members[name].docstring):
                members[name] = unwrapped(member)
    inherited = {name for base in bases if base.path in described for name in base.members}
    return {name: member for name, member in members.items() if description(member) or name not in inherited}


def parameters(game: type[pk.Game]) -> dict[str, str]:
    """Parameters are read from the class itself, since some are made as it is defined."""
    traits = sorted(game.class_traits().items())
    return {name: item(f"`{name}`", trait.help) for name, trait in traits if trait.help}


def listing(lead: str, items: dict[str, str], cls: str, said: dict[str, str]) -> Iterator[str]:
    """What a class above has in the same words is only named. `said` holds the class of each item so far."""
    sharing: dict[str, list[str]] = {}
    for name, text in items.items():
        sharing.setdefault(said.setdefault(text, cls), []).append(name)
    lines = [items[name] for name in sharing.pop(cls, [])]
    lines += [f"- `{'`, `'.join(names)}`: As in `{other}`." for other, names in sharing.items()]
    if lines:
        yield f"{lead}:\n\n" + "\n".join(lines)


def is_rule(member: Member) -> bool:
    return member.is_function and any(each.callable_path.endswith(".rule") for each in member.decorators)


def class_entry(cls: griffe.Class, value: type, public: set[str], said: dict[str, str]) -> Iterator[str]:
    is_game = issubclass(value, pk.Game)
    if hasattr(value, "_fields"):
        yield f"`{cls.name}({', '.join(value._fields)})`"
    elif "__init__" in cls.members and not MADE_FOR_YOU & {each.name for each in (cls, *cls.mro())}:
        yield f"`{signature(cls.name, cls['__init__'])}`"
    yield description(cls)
    if bases := [base.name for base in cls.mro() if base.path in public]:
        yield f"It also has all that `{bases[0]}` has."

    members = own_members(cls, public)
    shared = [f"`{name}`" for name in OF_RESULTS if members.pop(name, None)]
    # Two results may have the same member by chance, but two games have it from one base.
    said = said if is_game else {}
    if is_game:
        yield from listing("Its parameters are", parameters(value), cls.name, said)
    rules = [each for each in members.values() if is_rule(each)]
    others = [each for each in members.values() if description(each) and not is_rule(each)]
    for lead, group in ("Its rules are", rules), ("It has", others):
        items = {each.name: item(label(each), description(each)) for each in group}
        yield from listing(lead, items, cls.name, said)
    fields = getattr(value, "_fields", ())
    bare = [label(each) for name, each in members.items() if not description(each) and name not in fields]
    if (bare or shared) and not is_game:
        yield f"See also its {', '.join(bare + shared)}."


def entries(
    module: griffe.Module, values: object, names: list[str], public: set[str], level: int
) -> Iterator[str]:
    """A heading for each function and class, after one list of the constants and types."""
    members = {name: module[name] for name in sorted(names, key=lambda name: (name.lower(), name.istitle()))}
    yield "\n".join(
        item(f"`{name}`", description(member) or f"`{textwrap.shorten(str(member.value), 100)}`")
        for name, member in members.items()
        if member.is_attribute
    )
    said: dict[str, str] = {}
    for name, member in members.items():
        if member.is_function:
            yield from (f"{'#' * level} {name}", label(member), description(member))
        elif member.is_class:
            yield f"{'#' * level} class {name}"
            yield from class_entry(definition(member), getattr(values, name), public, said)


def definition(member: Member) -> griffe.Object:
    return member.final_target if member.is_alias else member


def pages() -> dict[str, str]:
    """The text of each page, by the name of its file."""
    package = griffe.load("puzzlekit", search_paths=[ROOT], allow_inspection=False)
    in_games = {name for game in GAMES for name in getattr(pk, game).__all__}
    in_front = [name for name in pk.__all__ if name not in in_games]
    in_kit = [name for name in pk.kit.__all__ if name not in pk.__all__]
    public = {definition(package[name]).path for name in pk.__all__}
    public |= {definition(package["kit"][name]).path for name in in_kit}

    def section(name: str) -> list[str]:
        module, values = package[name], getattr(pk, name)
        return [f"## {name}", description(module), *entries(module, values, values.__all__, public, 3)]

    bodies = {
        "api.md": [*entries(package, pk, in_front, public, 2), *section("art")],
        "api-kit.md": list(entries(package["kit"], pk.kit, in_kit, public, 2)),
        "api-games.md": [part for game in GAMES for part in section(game)],
    }
    return {
        name: "\n\n".join(filter(None, [INTRODUCTIONS[name], NOTICE, *body])) + "\n"
        for name, body in bodies.items()
    }


if __name__ == "__main__":
    for name, text in pages().items():
        (ROOT / "docs" / name).write_text(text, encoding="utf-8")
