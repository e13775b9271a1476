"""Finished curves in the cache, one small file a text, so that an interrupted run resumes."""

import io
from collections.abc import Mapping
from pathlib import Path

import numpy as np

from workbench.analysis.authorship.candidates import Candidates
from workbench.analysis.features.corpus import Corpus
from workbench.analysis.samples.curves import Curves, Trial
from workbench.study.store.cache import cache_folder, digest, keep, recall
from workbench.study.store.results import code_hash


def store_folder() -> Path:
    return cache_folder() / "samples"


class Store:
    """Named by all that the curves depend on, so that a stale result is never found."""

    def __init__(self, corpus: Corpus, labels: Mapping[str, str], seed: int) -> None:
        self._folder = store_folder() / digest(
            code_hash(), corpus.fingerprint, sorted(labels.items()), seed
        )
        self._known: dict[tuple[str, Trial], Curves] = {}

    def _trial_folder(self, trial: Trial) -> Path:
        return self._folder / digest(repr(trial))[:16]

    def _slot(self, text: str, trial: Trial) -> tuple[Path, str]:
        key = digest(self._folder.name, repr(trial), text)
        return self._trial_folder(trial) / key, key

    def holds(self, trial: Trial) -> bool:
        return self._trial_folder(trial).is_dir() or any(t == trial for _, t in list(self._known))

    def get(self, references: Candidates, text: str, trial: Trial) -> Curves | None:
        if (text, trial) not in self._known and (data := recall(*self._slot(text, trial))):
            with np.load(io.BytesIO(data)) as stored:
                lengths, votes = tuple(stored["lengths"].tolist()), stored["votes"]
            self._known[text, trial] = Curves.of(references, text, trial, lengths, votes)
        return self._known.get((text, trial))

    def put(self, curves: Curves) -> None:
        self._known[curves.text, curves.trial] = curves
        data = io.BytesIO()
        np.savez_compressed(data, lengths=curves.lengths, votes=curves.votes)
        keep(*self._slot(curves.text, curves.trial), data.getvalue())
