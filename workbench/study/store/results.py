"""This module caches results, each named by a hash of the code and of all the result's inputs."""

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
    """Return a hash of the analysis and study code and of NumPy's version.

    The hash is part of every result's name, so that an upgrade measures everything anew.
    """
    package = Path(__file__).parents[2]
    paths = (path for name in ("analysis", "study") for path in (package / name).rglob("*.py"))
    return digest(digest_of_files(sorted(paths)), np.__version__)


def archived(key: object, compute: Callable[[], T]) -> T:
    """Return the result that is cached under a key, or else compute it and cache it.

    Two processes may both compute a result. That is harmless, because each writes a complete file
    and the two files are the same.
    """
    name = digest(code_hash(), canonical(key))
    path = cache_folder() / "results" / name
    if (data := recall(path, name)) is not None:
        with suppress(ValueError, TypeError, LookupError, ImportError, AttributeError):
            kept: T = unpack(data)
            return kept
    result = compute()
    keep(path, name, pack(result))
    return result
