"""Independent folds on every core. NumPy, SciPy and libsvm release the lock, so threads do."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from queue import Empty, SimpleQueue
from threading import Event
from typing import TypeVar

from threadpoolctl import threadpool_limits

from workbench.progress import Cancelled, Progress

T = TypeVar("T")
R = TypeVar("R")

_PATIENCE = 0.1  # seconds between reports while no task ends


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def in_parallel(
    step: str,
    work: Callable[[T, Callable[[], object]], R],
    tasks: Sequence[T],
    progress: Progress,
) -> Iterator[R]:
    """Results as they come. `work` calls its second argument often, which raises on a stop."""
    stopped = Event()
    ended: SimpleQueue[Future[R]] = SimpleQueue()

    def check() -> None:
        if stopped.is_set():
            raise Cancelled

    with threadpool_limits(1, "blas"), ThreadPoolExecutor(cores()) as pool:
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
