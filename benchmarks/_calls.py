"""Each public function, as a cell calls it. A script is given a size, and `time`, which makes one call."""

from collections.abc import Callable
from typing import Any, TypeAlias

import puzzlekit as pk

from ._inputs import Coins, collection, pacing, room, testers

Timer: TypeAlias = Callable[[str, Callable[[], Any]], Any]


def shown(time: Timer, name: str, call: Callable[[], Any]) -> Any:
    """A call that ends a cell is also displayed."""
    from IPython.core.formatters import DisplayFormatter

    result = time(name, call)
    time(f"{name}, displayed", lambda: DisplayFormatter().format(result))  # type: ignore[no-untyped-call]
    return result


def packs(time: Timer, levels: int) -> None:
    text = collection(levels)
    pack = time("Pack.read", lambda: pk.Pack.read(text, Coins))
    time("Pack.write", lambda: pack.write(f"{levels}.txt"))
    time("Pack.add", lambda: pack.add("@o", title="One more"))
    game = time("a game with the pack", lambda: Coins(level_pack=pack))
    time("replace, at each level", lambda: [game.replace(level=number + 1) for number in range(levels)])
    time("check", lambda: pk.check(game))
    time("diverge", lambda: pk.diverge(game, game.replace(strength=2)))
    shown(time, "grade", lambda: pk.grade(game, jobs=1))
    time("grade, again", lambda: pk.grade(game, jobs=1))
    table = shown(time, "variants", lambda: pk.variants(game, game.replace(strength=2), jobs=1))
    time("variants, again", lambda: pk.variants(game, game.replace(strength=2), jobs=1))
    time("Variants.as_page", lambda: table.as_page())
    shown(time, "sweep", lambda: pk.sweep(game, {"level": range(1, levels + 1)}, jobs=1))
    shown(time, "audit", lambda: pk.audit(game, jobs=1))
    time("compare", lambda: pk.compare(game, game.replace(strength=2), games=levels, max_moves=30, jobs=1))
    time("export, page", lambda: pk.export(game, format="html"))
    time("export, notebook", lambda: pk.export(game, format="ipynb"))


def boards(time: Timer, squares: int) -> None:
    side = round(squares**0.5)
    game = time("a game with the room", lambda: Coins(room=room(side, crates=0)))
    win = shown(time, "solve", lambda: pk.solve(game)).moves
    time("solve, counting", lambda: pk.solve(game, count=True))
    time("solve, any win", lambda: pk.solve(game, shortest=False))
    time("solve, using", lambda: pk.solve(game, using="N"))
    found = shown(time, "explore", lambda: pk.explore(game))
    time("Exploration.ideas", lambda: found.ideas())
    time("Exploration.bottlenecks", lambda: found.bottlenecks)
    time("Exploration.point_of_no_return", lambda: found.point_of_no_return(win))
    time("grade", lambda: pk.grade(game, jobs=1))
    time("check", lambda: pk.check(game, games=1, max_moves=20))
    time("to_gymnasium", lambda: pk.to_gymnasium(game).reset(seed=0))
    played = time("playtest", lambda: pk.playtest(game, games=50, max_moves=100, jobs=1))
    shown(time, "Playtest.heat_map", lambda: played.heat_map(jobs=1))
    for format in ("svg", "png", "gif", "pdf"):
        time(f"export, {format}", lambda: pk.export(game, format=format, moves=win[:4]))  # noqa: B023


def plays(time: Timer, moves: int) -> None:
    game = Coins(room=room(8))
    bench = pk.play(game)
    time("Workbench.move", lambda: bench.move(pacing(moves)))
    time("Workbench.undo", bench.undo)
    time("Workbench.keep", lambda: bench.keep("the long way"))
    time("a parameter is set", lambda: game.update(strength=2))
    path = time("save", lambda: pk.save(bench, f"{moves}.json"))
    time("save, over the last", lambda: pk.save(bench, path))
    time("load", lambda: pk.load(path, Coins).close())
    code = time("Workbench.code", lambda: bench.code)
    time("load, a code", lambda: pk.load(code, Coins).close())
    time("diverge", lambda: pk.diverge(game, game.replace(strength=3), pacing(moves)))
    time("study", lambda: pk.study(path, game))
    time("export, notebook", lambda: pk.export(bench, format="ipynb"))
    time("export, gif of 20 moves", lambda: pk.export(bench, format="gif", between=(moves - 30, moves - 10)))
    bench.close()


def studies(time: Timer, players: int) -> None:
    game = Coins(level_pack=collection(30))
    codes = list(testers(game, players, 5))
    found = shown(time, "study", lambda: pk.study(codes, game))
    for question in ("places", "hopeless", "unintended", "difficulty", "comments"):
        shown(time, f"Study.{question}", getattr(found, question))
    time("Study.under", lambda: found.under(game.replace(strength=2)))
    time("Study.as_page", lambda: found.as_page())


def rule_sets(time: Timer, variants: int) -> None:
    game = Coins(level_pack=collection(10 + variants)).replace(level=1)
    games = [game.replace(strength=number + 1) for number in range(variants)]
    levels = list(range(1, 11))
    shown(time, "variants", lambda: pk.variants(*games, levels=levels, jobs=1))
    by_bot: dict[str, Any] = {"bot": "greedy", "games": 10, "max_moves": 30, "jobs": 1}
    shown(time, "variants, by bot", lambda: pk.variants(*games, levels=levels, **by_bot))
    shown(time, "sweep, by bot", lambda: pk.sweep(game, {"strength": range(1, variants + 1)}, **by_bot))
    shown(time, "tune", lambda: pk.tune(game, ["strength"], 0.5, trials=variants, **by_bot))
    time("combine", lambda: pk.combine(*[games[1]] * variants))
    short = range(8, 14)
    time("generate", lambda: [pk.generate(each, short) for each in games])
    shown(time, "find_levels", lambda: pk.find_levels(game, variants // 3, shortest=short, jobs=1))


def bots(time: Timer, games: int) -> None:
    game = pk.Knightfish(size=4)
    played = shown(time, "playtest", lambda: pk.playtest(game, games=games, jobs=1))
    time("Playtest.to_csv", lambda: played.to_csv(f"{games}.csv"))
    time("Playtest.replay", lambda: played.replay(games - 1).close())
    shown(time, "Playtest.ladder", lambda: played.ladder(games // 20, ["random", "greedy"], jobs=1))
    shown(time, "compare", lambda: pk.compare(game, game.replace(size=5), "random", games, jobs=1))
