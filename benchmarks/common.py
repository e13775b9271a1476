"""What the benchmarks share: the reference material, a stopwatch and a memory gauge."""

import os
import resource
import time

from tests.shared import MIRROR, load_oracle

__all__ = ["MIRROR", "load_oracle", "novel_paths", "peak_megabytes", "timed"]

os.environ.setdefault("WORKBENCH_MIRROR", str(MIRROR))


def novel_paths():
    paths = sorted(MIRROR.glob("computationalstylistics/100_english_novels/*/corpus/*.txt"))
    if not paths:
        raise SystemExit(f"The novels are not under {MIRROR}. Set WORKBENCH_SHARED.")
    return paths


def timed(work):
    """Seconds taken, and the result."""
    start = time.perf_counter()
    result = work()
    return time.perf_counter() - start, result


def peak_megabytes():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
