"""This module caches results, each named by a hash of the code and of all the result's inputs."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from workbench.study.bundled.studies import corpora_folder
from workbench.study.store.cache import cache_folder, digest, digest_of_files, keep, recall
from workbench.study.store.packing import canonical, pack, unpack

T = TypeVar("T")
_COMPUTING = "text", "analysis", "study", "questions"  # the packages that a result can depend on


@cache
def code_hash() -> str:
    """Return a hash of the code that computes results, of its tables, and of NumPy's version.

    The hash is part of every result's name, so that an upgrade measures everything anew.
    """
    package = Path(__file__).parents[2]
    paths = (path for name in _COMPUTING for path in (package / name).rglob("*.py"))
    tables = corpora_folder().glob("profiles/*.csv")
    return digest(digest_of_files(sorted([*paths, *tables])), np.__version__)


def recall_result(key: object) -> Any:
    """Return the result that is cached under a key, or None if there is no sound one."""
    name = digest(code_hash(), canonical(key))
    if (data := recall(cache_folder() / "results" / name, name)) is not None:
        with suppress(ValueError, TypeError, LookupError, ImportError, AttributeError):
            return unpack(data)
    return None


def store_result(key: object, result: object) -> None:
    """Cache a result under a key.

    Two processes may both store a result. That is harmless, because each writes a complete file
    and the two files are the same.
    """
    name = digest(code_hash(), canonical(key))
    keep(cache_folder() / "results" / name, name, pack(result))


def archived(key: object, compute: Callable[[], T]) -> T:
    """Return the result that is cached under a key, or else compute it and cache it."""
    # The result is stored in a list of one, since it may itself be None.
    stored: list[T] | None = recall_result(key)
    if stored is None:
        store_result(key, stored := [compute()])
    return stored[0]
