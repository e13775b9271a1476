"""What the benchmarks share: the reference material, a stopwatch and a memory gauge."""

import os
import re
import tempfile
import time
from pathlib import Path

from tests.shared import MIRROR, load_oracle

__all__ = ["MIRROR", "empty_cache", "load_oracle", "novel_paths", "peak_megabytes", "timed"]

os.environ.setdefault("WORKBENCH_MIRROR", str(MIRROR))


def novel_paths():
    paths = sorted(MIRROR.glob("computationalstylistics/100_english_novels/*/corpus/*.txt"))
    if not paths:
        raise SystemExit(f"The novels are not under {MIRROR}. Set WORKBENCH_SHARED.")
    return paths


def empty_cache(scratch):
    """Results outlive a process, so whatever is timed must start with none."""
    os.environ["WORKBENCH_CACHE"] = tempfile.mkdtemp(dir=scratch)


def timed(work):
    """Seconds taken, and the result."""
    start = time.perf_counter()
    result = work()
    return time.perf_counter() - start, result


def peak_megabytes():
    """From Linux's own record: getrusage would count the parent process's peak as well."""
    return int(re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1]) / 1024
