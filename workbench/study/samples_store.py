"""Finished curves in the cache, one small file a text, so that an interrupted run resumes."""

import io
import json
from collections.abc import Mapping
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from weakref import WeakKeyDictionary
from zipfile import BadZipFile
from zlib import error as BadStream

import numpy as np

from workbench import __version__
from workbench.analysis.corpus import Corpus
from workbench.analysis.samples.curves import Curves, Trial
from workbench.analysis.samples.references import References
from workbench.errors import InputError
from workbench.study.cache import cache_folder
from workbench.study.disk import write_atomic

_fingerprints: WeakKeyDictionary[Corpus, str] = WeakKeyDictionary()


def _digest(*facts: object) -> str:
    return sha256(json.dumps(facts, sort_keys=True).encode()).hexdigest()[:32]


def _fingerprint(corpus: Corpus) -> str:
    if corpus not in _fingerprints:
        tokens = {text: sha256(each.data).hexdigest() for text, each in corpus.tokens.items()}
        excluded = sorted(corpus.exclude)
        _fingerprints[corpus] = _digest(
            corpus.types, tokens, corpus.work, corpus.language, excluded
        )
    return _fingerprints[corpus]


def store_folder() -> Path:
    return cache_folder() / "samples"


class Store:
    """Named by all that the curves depend on, so that a stale result is never found."""

    def __init__(self, corpus: Corpus, labels: Mapping[str, str], seed: int) -> None:
        self._folder = store_folder() / _digest(__version__, _fingerprint(corpus), labels, seed)
        self._known: dict[tuple[str, Trial], Curves] = {}

    def _trial_folder(self, trial: Trial) -> Path:
        return self._folder / f"{trial.method}-{trial.draw}"

    def _path(self, text: str, trial: Trial) -> Path:
        return self._trial_folder(trial) / f"{_digest(text)}.npz"

    def holds(self, trial: Trial) -> bool:
        return self._trial_folder(trial).is_dir() or any(t == trial for _, t in list(self._known))

    def get(self, references: References, text: str, trial: Trial) -> Curves | None:
        if (text, trial) not in self._known:
            # A missing or damaged file is computed again.
            with (
                suppress(OSError, ValueError, KeyError, EOFError, BadZipFile, BadStream),
                self._path(text, trial).open("rb") as file,
                np.load(file) as stored,
            ):
                lengths, votes = tuple(stored["lengths"].tolist()), stored["votes"]
                self._known[text, trial] = Curves.of(references, text, trial, lengths, votes)
        return self._known.get((text, trial))

    def put(self, curves: Curves) -> None:
        self._known[curves.text, curves.trial] = curves
        data = io.BytesIO()
        np.savez_compressed(data, lengths=curves.lengths, votes=curves.votes)
        with suppress(InputError):  # a full cache costs the resuming, not the result
            write_atomic(self._folder, self._path(curves.text, curves.trial), data.getvalue())
