"""25 tables of 4 players against one table alone, over WebSockets on loopback.

The host is `puzzlekit host`, in a process of its own. Each player moves about every two seconds: crackers,
then carts, then the lock, and after eight rounds a new game. A move with a warning counts both waits.
At the end they play without a pause, so that the host's memory is seen over several games at each table.
`python -m benchmarks.table --short` takes a fifth of the time. It is noisier, and ends
before the memory has levelled off.
"""

import asyncio
import itertools
import json
import random
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager

import psutil
from tornado.websocket import websocket_connect

from benchmarks import Ratio

TABLES, PLAYERS, PACE = 25, 4, 2.0
#: Seconds of play: to warm up, for one table alone, for all of them, and for all without a pause.
FULL, SHORT = (20, 90, 120, 160), (6, 20, 20, 32)
#: The pace of "without a pause", which keeps a page within the host's limit on messages.
_RUSH = 0.2
_PATIENCE = 30
_ROUND = ["cell"] * 6 + ["cart"] * 3 + ["lock"]


class Player:
    async def join(self, url, name):
        self.spots, self.revision, self.steps, self.warned = {}, 0, 0, False
        self.over, self.request = False, None
        self._numbers, self._waiting = itertools.count(1), {}
        self.socket = await websocket_connect(f"ws{url[4:]}socket", on_message_callback=self._hear)
        await self.socket.write_message("{}")
        await self.send("workbench", "hello")
        await self.send("lobby", "name", name=name)
        return self

    def _hear(self, text):
        message = json.loads(text or "{}")
        if board := message.get("board"):
            if "revision" in board["set"]:
                self.revision, self.steps = board["set"]["revision"], 0
            self.spots |= {id: row[4] for id, _, row in board.get("spots", [[]])[0]}
        if consent := message.get("panes", {}).get("consent"):
            self.warned, self.request = bool(consent["warning"]), consent["request"]
        if outcome := message.get("panes", {}).get("outcome"):
            self.over = bool(outcome["ending"])
        if answered := self._waiting.pop(message.get("ack"), None):
            answered.set_result(message)

    async def send(self, to, do, **values):
        """The seconds until the answer, and whether that is the picture of a move."""
        n, began = next(self._numbers), time.perf_counter()
        self._waiting[n] = answered = asyncio.get_running_loop().create_future()
        self.socket.write_message(json.dumps({"n": n, "to": to, "do": do, "with": values}))
        answer = await asyncio.wait_for(answered, _PATIENCE)
        return time.perf_counter() - began, "tones" in answer.get("board", ())

    async def play(self, rng, seconds, pace, waits):
        end = time.monotonic() + seconds
        pause = rng.uniform(0, pace)
        while time.monotonic() + pause < end:
            await asyncio.sleep(pause)
            pause = rng.uniform(pace / 2, pace * 3 / 2)
            if self.over:
                # To ask for what another has asked for is to agree.
                if not self.request or self.request["asked"]:
                    await self.send("timeline", "deal")
            elif wait := await self._move(rng, self._step()):
                waits.append(wait)

    def _step(self):
        """The count begins again with each new board."""
        self.steps += 1
        return _ROUND[min(self.steps, len(_ROUND)) - 1]

    async def _move(self, rng, step):
        wanted = {"cell": ": empty", "cart": " cart o", "lock": "Lock"}
        for words in (wanted[step], wanted["cart"]):
            if ids := [id for id, label in self.spots.items() if words in label]:
                aim = {"revision": self.revision, "spot": rng.choice(ids)}
                if words == wanted["cell"]:
                    wait, played = await self.send("board", "key", names=["h"], **aim)
                else:
                    wait, played = await self.send("board", "click", **aim)
                if self.warned:
                    more, played = await self.send("consent", "confirm", yes=True)
                    wait += more
                if played:
                    return wait
        return None


@contextmanager
def _host():
    with tempfile.TemporaryDirectory() as folder:
        options = [f"players={PLAYERS}", "rounds=8", "crackers=99", "crackers_per_round=9"]
        options += [f"--tables={TABLES}", f"--folder={folder}"]
        command = [sys.executable, "-m", "puzzlekit", "host", "NibblerCrew", *options]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
            try:
                lines = itertools.takewhile(lambda line: not line.startswith("Press"), process.stdout)
                yield psutil.Process(process.pid), [line.split()[-1] for line in lines if "http" in line]
            finally:
                process.kill()


async def _crew(url):
    crew = [await Player().join(url, f"Player {seat}") for seat in range(1, PLAYERS + 1)]
    await crew[0].send("lobby", "start")
    return crew


async def _play(players, seconds, rng, pace=PACE):
    waits = []
    await asyncio.gather(*(each.play(random.Random(rng.random()), seconds, pace, waits) for each in players))
    return waits


async def _run(process, urls, warming, alone, together, rushing):
    rng = random.Random(0)
    players = [each for url in urls for each in await _crew(url)]
    moves = len(await _play(players, warming, rng))
    one, many, memory, worked = [], [], [(moves, process.memory_info().rss)], 0.0
    # In turns, so that whatever else the machine is doing falls on both.
    for _ in range(4):
        one += await _play(players[:PLAYERS], alone / 4, rng)
        before = sum(process.cpu_times()[:2])
        many += await _play(players, together / 4, rng)
        worked += sum(process.cpu_times()[:2]) - before
    moves += len(one) + len(many)
    memory.append((moves, process.memory_info().rss))
    for _ in range(4):
        moves += len(await _play(players, rushing / 4, rng, _RUSH))
        memory.append((moves, process.memory_info().rss))
    for each in players:
        each.socket.close()
    return one, many, memory, worked


def _percentile(waits, which):
    return 1000 * statistics.quantiles(waits, n=100, method="inclusive")[which - 1]


def measure(seconds=FULL):
    with _host() as (process, urls):
        one, many, memory, worked = asyncio.run(_run(process, urls, *seconds))
    told = [
        f"{name} {_percentile(waits, 95):.1f} ms (median {_percentile(waits, 50):.1f}, {len(waits):,} moves)"
        for name, waits in ((f"{TABLES} tables", many), ("one", one))
    ]
    told.append(
        f"{len(many) / seconds[2]:.0f} moves a second, {1000 * worked / len(many):.1f} ms of processor each"
    )
    name = f"Move to picture, 95th percentile: {TABLES} tables of {PLAYERS} against one"
    yield Ratio(name, _percentile(many, 95) / _percentile(one, 95), "; ".join(told), at_most=3)
    sizes = ", ".join(f"{size / 2**20:.0f} MB after {moves:,}" for moves, size in memory)
    moves, last = memory[-1]
    half_way = [size for done, size in memory if done <= moves / 2] or [memory[0][1]]
    yield Ratio(
        "The host's memory at the end, against half way", last / half_way[-1], f"{sizes} moves", at_most=1.1
    )


if __name__ == "__main__":
    for ratio in measure(SHORT if "--short" in sys.argv else FULL):
        print(ratio, flush=True)
