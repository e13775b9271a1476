"""This module runs independent tasks on every core.

Threads are enough, because NumPy, SciPy and libsvm release the global interpreter lock.
"""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import nullcontext
from functools import cache
from queue import Empty, SimpleQueue
from threading import Event
from typing import Any, TypeVar

from workbench.progress import Cancelled, Progress

T = TypeVar("T")
R = TypeVar("R")

_MANY_BLOCKS = 2000  # with fewer, threads that prepare features cost more than they save
_MOST_REFITS = 4
_PATIENCE = 0.1  # seconds between reports while no task ends


def cores() -> int:
    """Return the number of cores that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@cache
def _libraries() -> Any:
    """Return the controller of native thread pools, cached as it costs more than a small null."""
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController()


def all_of(step: str, tasks: Sequence[Callable[[], R]], progress: Progress) -> list[R]:
    """Run short tasks in parallel, and return their results in the order of the tasks."""
    done = in_parallel(step, lambda n, _: (n, tasks[n]()), range(len(tasks)), progress)
    return [result for _, result in sorted(done, key=lambda pair: pair[0])]


def _threads(blocks: int) -> int:
    return cores() if blocks >= _MANY_BLOCKS else 1


def side_by_side(work: Callable[[T], R], tasks: Sequence[T], blocks: int) -> list[R]:
    """Return `work(task)` for a few tasks, in parallel if they are large enough to gain by it.

    `blocks` is the number of blocks of text that each task handles. The tasks cannot be cancelled.
    Results and errors come in the order of the tasks.
    """
    if len(tasks) < 2 or _threads(blocks) < 2:
        return [work(task) for task in tasks]
    with _libraries().limit(limits=1, user_api="blas"), ThreadPoolExecutor(cores()) as pool:
        return list(pool.map(work, tasks))


def in_rounds(
    step: str, work: Callable[[T], R], tasks: Sequence[T], blocks: int, progress: Progress
) -> list[R]:
    """Return `work(task)` for many tasks, in order, running a few at a time.

    Progress is reported between rounds, under the name `step`. `blocks` is the number of blocks of
    text that each task handles, and small tasks run one by one. Few run at once, since each holds a
    copy of its study's features.
    """
    found: list[R] = []
    for start in range(0, len(tasks), size := min(_threads(blocks), _MOST_REFITS)):
        progress(step, start, len(tasks))
        found += side_by_side(work, tasks[start : start + size], blocks)
    return found


def in_parallel(
    step: str,
    work: Callable[[T, Callable[[], object]], R],
    tasks: Sequence[T],
    progress: Progress,
    products: bool = True,
) -> Iterator[R]:
    """Run `work` on every task in threads, and yield the results as they finish.

    `work` should often call its second argument, which raises Cancelled once the run is stopped. If
    `products` is true, matrix products in the tasks are limited to one thread each.
    """
    stopped = Event()
    ended: SimpleQueue[Future[R]] = SimpleQueue()

    def check() -> None:
        if stopped.is_set():
            raise Cancelled

    single = _libraries().limit(limits=1, user_api="blas") if products else nullcontext()
    with single, ThreadPoolExecutor(cores()) as pool:
        try:
            for task in tasks:
                pool.submit(work, task, check).add_done_callback(ended.put)
            done = 0
            while done < len(tasks):
                progress(step, done, len(tasks))
                try:
                    future = ended.get(timeout=_PATIENCE)
                except Empty:
                    continue
                done += 1
                yield future.result()
        finally:
            stopped.set()
            pool.shutdown(cancel_futures=True)
