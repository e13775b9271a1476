"""This module draws a progress bar on standard error."""

import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event, Thread
from time import monotonic

from workbench.progress import Pace, Progress, silent
from workbench.render.plain import one_line

_CELLS = 16
_EVERY = 0.25  # seconds


def bar_line(pace: Pace, seconds: float, width: int) -> str:
    """Return the progress bar of the current step, as a line that fits in `width` columns.

    A step of unknown size gets a moving mark and the time spent so far.
    """
    from rich.cells import set_cell_size

    if pace.share is None:
        cells = ("·" * (int(seconds / _EVERY) % _CELLS) + "█").ljust(_CELLS, "·")
    else:
        cells = ("█" * int(pace.share * _CELLS)).ljust(_CELLS, "·")
    line = f"{cells} {pace.words() or f'{seconds:.0f} s so far'} · {one_line(pace.step)}"
    return set_cell_size(line, max(width - 1, 1)).rstrip()


@contextmanager
def progress_line(first: str = "Working") -> Iterator[Progress]:
    """Yield a progress callback that draws a bar on standard error, and erase the bar afterwards.

    Nothing is drawn for short work, or if standard error is not a terminal.
    """
    if not sys.stderr.isatty():
        yield silent
        return
    pace, start, ended = Pace(), monotonic(), Event()
    pace.note(first, 0, 0, start)

    def draw() -> None:
        while not ended.wait(_EVERY):
            line = bar_line(pace, monotonic() - start, shutil.get_terminal_size().columns)
            print(f"\r{line}\x1b[K", end="", file=sys.stderr, flush=True)

    (drawer := Thread(target=draw, daemon=True)).start()
    try:
        yield lambda step, done, total: pace.note(step, done, total, monotonic())
    finally:
        ended.set()
        drawer.join()
        print("\r\x1b[K", end="", file=sys.stderr, flush=True)
