"""Results in the cache, each named by the code and by everything that it was computed from."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import TypeVar

import numpy as np

from workbench.study.store.cache import cache_folder, digest, digest_of_files, keep, recall
from workbench.study.store.packing import canonical, pack, unpack

T = TypeVar("T")


@cache
def code_hash() -> str:
    """So that an upgrade measures everything anew."""
    package = Path(__file__).parents[2]
    paths = (path for name in ("analysis", "study") for path in (package / name).rglob("*.py"))
    return digest(digest_of_files(sorted(paths)), np.__version__)


def archived(key: object, compute: Callable[[], T]) -> T:
    """Two processes may both compute it. Either's file is whole, and they are the same."""
    name = digest(code_hash(), canonical(key))
    path = cache_folder() / "results" / name
    if (data := recall(path, name)) is not None:
        with suppress(ValueError, TypeError, LookupError, ImportError, AttributeError):
            kept: T = unpack(data)
            return kept
    result = compute()
    keep(path, name, pack(result))
    return result
