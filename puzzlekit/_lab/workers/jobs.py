"""Numbered pieces of work, spread over joblib's workers when that pays.

A piece depends on its number alone, so any piece can be done again, anywhere, with the same result.
"""

import math
import os
import sys
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor
from contextlib import closing, suppress
from functools import lru_cache
from time import perf_counter
from typing import Any, Generic, TypeVar

from puzzlekit._core.contract.tables import unchanging
from puzzlekit._core.errors import ParameterError, brief
from puzzlekit._core.whole import is_whole
from puzzlekit._lab import files_read
from puzzlekit._sending import parcels

from .processes import ignore_interrupts, starting_workers

Piece = TypeVar("Piece")
Batch = TypeVar("Batch")

#: Seconds of work in a batch: long enough to be worth sending, short enough to lose to an interrupt.
BATCH_SECONDS = 0.3
#: Work that would take longer than this here is worth starting workers for.
WORTH_WORKERS = 2.0
#: How many times in a row the workers may die with nothing to show.
MAX_CRASHES = 3
_LOCAL_BACKENDS = ("LokyBackend", "MultiprocessingBackend", "SequentialBackend", "ThreadingBackend")


def by_number(
    work: Callable[[int], Piece], count: int, jobs: int, advance: Callable[[int], object]
) -> dict[int, Piece]:
    """`work(number)` by number, for all below `count` unless an interrupt came first."""
    job: Job[Piece, list[Piece]] = Job(work, count, list, advance)
    with suppress(KeyboardInterrupt):
        job.finish(jobs)
    return {
        number: piece
        for span, batch in job.batches.items()
        for number, piece in zip(span, batch, strict=True)
    }


class Job(Generic[Piece, Batch]):
    """`work(number)` for each number below `count`. `pack` makes a batch of pieces small before it travels.

    `advance` is told the size of each batch that is done.
    """

    def __init__(
        self,
        work: Callable[[int], Piece],
        count: int,
        pack: Callable[[list[Piece]], Batch],
        advance: Callable[[int], object] = int,
    ) -> None:
        self._work, self._count, self._pack, self._advance = work, count, pack, advance
        self.batches: dict[range, Batch] = {}
        self._timed, self._seconds = 0, 0.0

    @property
    def todo(self) -> list[range]:
        spans = sorted(self.batches, key=lambda span: span.start)
        starts, stops = [0, *(span.stop for span in spans)], [*(span.start for span in spans), self._count]
        return [gap for gap in map(range, starts, stops) if gap]

    def finish(self, jobs: int) -> list[tuple[range, Batch]]:
        """The batches in order. An interrupt ends the job early, and is raised only if nothing is done."""
        if not is_whole(jobs) or jobs == 0:
            raise ParameterError(f"jobs is a number of workers, or -1 for every core, not {brief(jobs)}.")
        try:
            if jobs < 0 and not _has_cluster():
                self._here(WORTH_WORKERS)
            if jobs != 1 and self.todo:
                self._away(worker_count(jobs))
            # Also what a worker could not do: an error then has its traceback through the designer's cell.
            self._here(math.inf)
        except KeyboardInterrupt:
            if not self.batches:
                raise
        return sorted(self.batches.items(), key=lambda batch: batch[0].start)

    @property
    def _pace(self) -> float:
        return self._seconds / self._timed if self._timed else math.inf

    def _keep(self, span: range, batch: Batch, seconds: float) -> None:
        self.batches[span] = batch
        self._timed += len(span)
        self._seconds += seconds
        self._advance(len(span))

    def _here(self, most_seconds: float) -> None:
        """Stop if it turns out that the rest would take longer than that."""
        for gap in self.todo:
            while gap:
                pieces, began = list[Piece](), perf_counter()
                try:
                    with unchanging():
                        for piece in map(self._work, gap):
                            pieces.append(piece)
                            if perf_counter() - began > BATCH_SECONDS:
                                break
                finally:
                    if pieces:
                        self._keep(gap[: len(pieces)], self._pack(pieces), perf_counter() - began)
                gap = gap[len(pieces) :]
                if (self._count - self._timed) * self._pace > most_seconds:
                    return

    def _away(self, workers: int) -> None:
        if workers < 2 and not _has_cluster():
            return
        try:
            parcel = parcels.pack((self._work, self._pack))
        except parcels.Unsendable:
            return
        crashes = 0
        while self.todo:
            before = self._timed
            try:
                self._dispatch(parcel, workers)
                return
            except BrokenExecutor as error:
                crashes = crashes + 1 if self._timed == before else 1
                if crashes == MAX_CRASHES:
                    raise RuntimeError(
                        f"The workers died {crashes} times in a row. "
                        "A rule or a bot may be crashing Python, or using up the memory."
                    ) from error
            except (OSError, NotImplementedError, RuntimeError):
                # This machine lets us start no process or no thread.
                return

    def _dispatch(self, parcel: parcels.Parcel, workers: int) -> None:
        from joblib import Parallel, delayed

        # The multiprocessing backend hands nothing over until all is done, so loky's processes stand in.
        backend = None if _backend().supports_return_generator else "loky"
        # With one job joblib would stay in this process, even when it was given a cluster.
        parallel = Parallel(max(workers, 2), backend, batch_size=1, return_as="generator_unordered")
        with starting_workers():
            answers = parallel(delayed(_do)(parcel.data, span) for span in self._spans(workers))
        with warnings.catch_warnings(), closing(answers):
            warnings.filterwarnings("ignore", r".*tasks .*(cancelled|not used)", UserWarning)
            for span, packed, seconds in answers:
                if packed is None:
                    return
                batch, files = parcels.unpack(packed, parcel.classes)[0]
                files_read.adopt(files)
                self._keep(span, batch, seconds)

    def _spans(self, workers: int) -> Iterator[range]:
        """What is left, cut as it is asked for: batches grow with what is known, and shrink near the end."""
        left = self._count - self._timed
        for gap in self.todo:
            while gap:
                size = min(BATCH_SECONDS / max(self._pace, 1e-7), 8 * self._timed, left / workers / 2)
                yield (span := gap[: int(size) or 1])
                gap, left = gap[len(span) :], left - len(span)


def worker_count(jobs: int) -> int:
    """How many workers `jobs` means here: never more than the cores that the container may use."""
    if sys.platform in ("emscripten", "wasi"):
        return 1
    cores: int = _backend().effective_n_jobs(-1)
    if not _has_cluster():
        # JupyterHub, and so Binder, also states its limit here.
        with suppress(KeyError, ValueError, OverflowError):
            cores = min(cores, math.ceil(float(os.environ["CPU_LIMIT"])))
    return max(1, min(jobs, cores) if jobs > 0 else cores + 1 + jobs)


def _backend() -> Any:
    from joblib.parallel import get_active_backend

    return get_active_backend()[0]


def _has_cluster() -> bool:
    return "joblib" in sys.modules and type(_backend()).__name__ not in _LOCAL_BACKENDS


@lru_cache(maxsize=1)
def _unpacked(data: bytes, edition_of_files: int) -> Any:
    """Kept between batches, so that a worker builds a game's tables once."""
    return parcels.unpack(data)


def _do(data: bytes, span: range) -> tuple[range, bytes | None, float]:
    """In a worker: one batch and the time that it took, or no batch to hand the work back."""
    ignore_interrupts()
    try:
        (work, pack), classes = _unpacked(data, files_read.edition())
        began = perf_counter()
        with parcels.faithfully(), unchanging():
            batch = pack(list(map(work, span)))
        return span, parcels.pack((batch, files_read.stamps()), classes).data, perf_counter() - began
    except Exception:
        # A game's tables may now hold what a file that is out of date gave.
        _unpacked.cache_clear()
        return span, None, 0
