"""A long sitting in one page, and how large it leaves the kernel, the page and the saved notebook."""

from functools import reduce
from typing import NamedTuple

from tests.browser.walk import Walk

#: How much a size may grow and still count as flat.
FLAT = 1.03
ROUNDS, CHANGES, RUNS = 5, 40, 20
#: Every move is sent to the page and drawn. Most come from the kernel, since a key costs far more to deliver.
BY_KEY, BY_KERNEL = 100, 900

_CELL = """
    import puzzlekit as pk
    from tests.browser.walk import Walk
    bench = pk.play(game := Walk(goal="nowhere"), board=painter)
    bench
"""
_KERNEL = """
    import gc, ipywidgets, psutil, sys, threading
    gc.collect()
    (
        len(ipywidgets.widgets.widget._instances),
        sum(type(each) is type(bench._session) for each in gc.get_objects()),
        threading.active_count(),
        sys.getallocatedblocks(),
        psutil.Process().memory_info().rss,
    )
"""
#: All in the page, since a round trip to the driver for each step would cost more than the step.
_ROUND = """async ([moves, changes, play, runs]) => {
    const pause = () => new Promise(done => setTimeout(done, 8));
    const idle = async (selector) => {
        for (const late = Date.now() + 60000; Date.now() < late; await pause()) {
            const found = document.querySelector(`.pk-workbench.pk-live:not([data-busy]) ${selector}`);
            if (found) return found;
        }
        throw new Error(`The workbench did not come to rest with ${selector}.`);
    };
    const stage = await idle(".pk-stage");
    for (let move = 1; move <= moves; move++) {
        stage.dispatchEvent(new KeyboardEvent("keydown", { key: "dsdwas"[move % 6] }));
        if (move % 50 === 0) await idle(".pk-stage");
        // Each change replays the history, so they come while that is short.
        for (let change = 1; move === 10 && change <= changes; change++) {
            const slider = await idle('[data-name="stride"] [type="range"]');
            slider.value = change % 3;
            slider.dispatchEvent(new Event("input"));
            await pause();
        }
    }
    await harness.execute(play, "None");
    const played = (await idle(".pk-count")).textContent;
    const status = (await idle(".pk-status")).textContent;
    for (let run = 0; run < runs; run++) {
        await harness.run(0, true);
        await idle(".pk-stage:is([data-painter=svg], :has(canvas))");
    }
    return [played, status];
}"""


class Sizes(NamedTuple):
    widgets: int
    benches: int
    threads: int
    allocations: int
    resident_bytes: int
    saved_bytes: int
    elements: int


def soak(notebook, part=1):
    """The sizes after each round. `part` is 1 for the whole sitting, and 5 for a fifth of it."""
    notebook.emulate(reduced_motion=True)
    notebook.value("painter = 'canvas'")
    notebook.run(_CELL)
    keys, changes, by_kernel, runs = (whole // part for whole in (BY_KEY, CHANGES, BY_KERNEL, RUNS))
    play, sizes = f"for move in 'ESWNES' * {by_kernel // 6}: bench.move(move)", []
    for turn in range(ROUNDS):
        notebook.value(f"painter = {('svg', 'canvas')[turn % 2]!r}")
        played, status = notebook.page.evaluate(_ROUND, [keys, changes, play, runs])
        moves = ["ESENWS"[move % 6] for move in range(1, keys + 1)] + list("ESWNES" * (by_kernel // 6))
        game = Walk(goal="nowhere", stride=1 + changes % 3)
        end = reduce(game.apply, moves, game.start())
        assert (played, status) == (f"{len(moves)} / {len(moves)}", game.scene(end).status)
        notebook.board().rest()
        notebook.save()
        elements = notebook.page.evaluate("document.querySelectorAll('.jp-OutputArea *, style').length")
        sizes.append(Sizes(*notebook.value(_KERNEL), notebook.path.stat().st_size, elements))
    return sizes
