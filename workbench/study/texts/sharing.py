"""This module reads a large study on several cores.

Tokenising holds Python's global interpreter lock, so the work is shared with helper processes. They
start from the end of the study and only fill the cache, where the main process finds their work. If
they fail, only time is lost.
"""

import gc
import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryFile

from workbench.analysis.parallel import cores, in_parallel
from workbench.errors import InputError, attempt
from workbench.progress import Progress
from workbench.study.manifest.entries import TextSettings
from workbench.study.texts.cuts import Cuts, Obtained, Wanted

_MOST_HELPERS = 3  # each holds a parsed file
_SAMPLE, _LONG = 0.1, 2.0  # seconds of cutting by which to judge the rest, and what needs help
_FEW_ENTRIES = 1000  # more are mostly small, and even asking their sizes takes time


def file_of(wanted: Wanted) -> str:
    """Return the source name, path or URL that an entry is read from, or "" if it gives none."""
    return wanted.entry.source or wanted.entry.path or wanted.entry.url or ""


def obtain_all(
    folder: Path, settings: TextSettings, wanted: Sequence[Wanted], progress: Progress
) -> Generator[Obtained | InputError, None, None]:
    """Yield each entry's texts, or the error that prevents reading them, in the order given.

    The parts of one file should be adjacent in `wanted`, so that the file is parsed only once.
    """
    cuts, helped = Cuts(folder, settings), cores() < 2
    large = [w for w in wanted if len(wanted) <= _FEW_ENTRIES and cuts.has_much_of(w.entry)]
    kept = _kept(folder, settings, large, progress) if len(large) > 1 else {}
    with ExitStack() as helpers:
        for done, request in enumerate(wanted):
            progress(f"Reading {request.entry.id}", done, len(wanted))
            yield kept.pop(id(request), None) or attempt(partial(cuts.obtain, request))
            left = cuts.seconds / (done + 1) * (len(wanted) - done - 1)
            if not helped and cuts.seconds > _SAMPLE and left > _LONG:
                helped, files = True, _by_file(wanted[done + 1 :])[:0:-1]
                count = min(cores() - 1, _MOST_HELPERS, int(left / _LONG), len(files))
                for first in range(count):
                    share = [entry for file in files[first::count] for entry in file]
                    with suppress(OSError):
                        helpers.enter_context(_helper(folder, settings, share))


def _by_file(wanted: Sequence[Wanted]) -> list[list[Wanted]]:
    return [
        list(group) for _, group in groupby(wanted, lambda request: file_of(request) or id(request))
    ]


def _kept(
    folder: Path, settings: TextSettings, wanted: Sequence[Wanted], progress: Progress
) -> dict[int, Obtained | None]:
    """Return what the cache holds for each item of `wanted`, keyed by the item's `id()`.

    The work is mostly reading and hashing, which threads can share.
    """

    def look(file: list[Wanted], check: Callable[[], object]) -> dict[int, Obtained | None]:
        cuts, cached = Cuts(folder, settings), {}
        for obtained in file:
            check()
            with suppress(InputError):  # `obtain_all` meets the error again, and reports it
                cached[id(obtained)] = cuts.kept(obtained)
        return cached

    files = in_parallel("Checking the files", look, _by_file(wanted), progress, products=False)
    return {key: request for cached in files for key, request in cached.items()}


@contextmanager
def _helper(folder: Path, settings: TextSettings, wanted: list[Wanted]) -> Iterator[None]:
    """Run a process that caches the texts of the given entries, and kill it when the block ends."""
    with TemporaryFile() as orders:
        pickle.dump((os.getpid(), folder, settings.model_copy(update={"text": ()}), wanted), orders)
        orders.seek(0)
        child = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],  # -P: no code is taken from the study's folder
            stdin=orders,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
        )
    try:
        yield
    finally:
        child.kill()
        child.wait()


def _help() -> None:
    gc.set_threshold(50_000)
    parent, folder, settings, wanted = pickle.load(sys.stdin.buffer)
    cuts = Cuts(folder, settings)
    for request in wanted:
        if os.name == "posix" and os.getppid() != parent:
            return  # the parent was killed before it could end this helper
        with suppress(InputError):
            cuts.obtain(request)


if __name__ == "__main__":
    _help()
