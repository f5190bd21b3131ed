"""Run work in several processes, if there is enough of it to be worth starting them."""

import os
import signal
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import BrokenExecutor
from typing import TypeVar

from sitegen.errors import Problem, SiteError
from sitegen.support.progress import track

T = TypeVar("T")
R = TypeVar("R")
BYTES_PER_JOB = 1_000_000  # of reviews: about two seconds of analysis
JOBS_PER_WORKER = 2


def map_batches(
    work: Callable[[list[T]], R], sizes: Mapping[T, int], description: str
) -> Iterator[R]:
    """Split items into batches, and yield the result of `work` for each batch, in any order.

    `sizes` gives the cost of each item, in bytes of reviews. If there are enough batches, they run
    in several processes. `description` is the label of the progress bar.
    """
    jobs = list(_batches(sizes))
    results = map(work, jobs) if len(jobs) < 2 * JOBS_PER_WORKER else _in_parallel(work, jobs)
    return track(results, description, len(jobs))


def _batches(sizes: Mapping[T, int]) -> Iterator[list[T]]:
    batch, total = [], 0
    for item, size in sizes.items():
        batch.append(item)
        total += size + 1000  # even a tiny movie has its page
        if total >= BYTES_PER_JOB:
            yield batch
            batch, total = [], 0
    if batch:
        yield batch


def _in_parallel(work: Callable[[list[T]], R], jobs: list[list[T]]) -> Iterator[R]:
    from joblib import Parallel, cpu_count, delayed

    parallel = Parallel(
        n_jobs=min(cpu_count(), len(jobs) // JOBS_PER_WORKER),
        return_as="generator_unordered",
        batch_size=1,
        initializer=_start_worker,
        initargs=(os.getpid(),),
    )
    try:
        yield from parallel(map(delayed(work), jobs))
    except BrokenExecutor:
        fix = "Build again: finished work is kept. If memory is short, set LOKY_MAX_CPU_COUNT=1"
        raise SiteError(Problem("", "A worker process died", fix)) from None


def _start_worker(parent: int) -> None:
    """Make a worker ignore Ctrl-C, which its parent handles, and exit when its parent does."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.2)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()
