"""The one object that front ends, and notebooks, use."""

import os
from collections.abc import Mapping, Sequence
from threading import RLock

from workbench.analysis.features.corpus import Corpus
from workbench.analysis.instrument import Instrument
from workbench.analysis.protocol.plan import Rules
from workbench.analysis.protocol.series import Series, run_series
from workbench.errors import InputError
from workbench.progress import Progress, silent
from workbench.study.bundled.controls import borrowed_plans
from workbench.study.labels.state import Labels
from workbench.study.manifest.entries import TextSettings
from workbench.study.manifest.file import MANIFEST, load_manifest
from workbench.study.manifest.runs import RunEntry
from workbench.study.protocol.plans import plan_runs
from workbench.study.selection import select
from workbench.study.store.disk import stamp, typed_path
from workbench.study.store.journal import Journal
from workbench.study.texts.catalogue import Catalogue

EDITING_PERMUTATIONS = 1000


class Study:
    """A study folder. Making one reads only study.toml; `load` reads the texts and labels."""

    catalogue: Catalogue
    labels: Labels

    def __init__(self, folder: str | os.PathLike[str]) -> None:
        path = typed_path(folder)
        self.folder = path.parent if path.name == MANIFEST else path
        self._stamp = self._read_at = self._manifest_stamp()  # as last seen, and as last valid
        self.manifest = load_manifest(self.folder)
        self.journal = Journal(self.folder)
        self.catalogue = Catalogue(self.folder, self.manifest, self.journal)
        self.loaded = False
        self._instruments: dict[bool, Instrument] = {}
        self._loading = RLock()

    @property
    def title(self) -> str:
        return self.manifest.title or self.folder.resolve().name

    @property
    def read_only(self) -> bool:
        return not os.access(self.folder, os.W_OK)

    @property
    def targets(self) -> list[RunEntry]:
        return [run for run in self.manifest.run if run.role == "target"]

    @property
    def problems(self) -> list[InputError]:
        """What is wrong with single texts and labels. The rest of the study works."""
        return [*self.catalogue.problems, *self.labels.problems]

    def warnings(self) -> list[str]:
        sheet = self.labels.analyst
        tested = {name.lower() for run in self.targets for name in (run.names, *run.rivals)}
        return self.catalogue.warnings({name: sheet[name] for name in sheet if name in tested})

    def load(self, progress: Progress = silent, afresh: bool = False) -> "Study":
        """Bring the study up to date with its folder.

        The texts are read again only if study.toml now reads them otherwise, or if `afresh`.
        On an error or a cancel the study stays as it was.
        """
        with self._loading:
            self._stamp = self._manifest_stamp()
            edited = self._stamp != self._read_at
            manifest = load_manifest(self.folder) if edited or afresh else self.manifest
            keys = TextSettings.model_fields
            same = all(getattr(manifest, key) == getattr(self.manifest, key) for key in keys)
            if self.loaded and same and not afresh:
                self.manifest, self._read_at = manifest, self._stamp
                return self
            catalogue = Catalogue(self.folder, manifest, self.journal)
            catalogue.load(progress)
            labels = Labels(self.folder, self.journal, catalogue.ids)
            self.manifest, self.catalogue, self.labels = manifest, catalogue, labels
            self.loaded, self._read_at = True, self._stamp
        return self

    def manifest_changed(self) -> bool:
        """Whether study.toml has changed since `load` last looked at it."""
        return self._manifest_stamp() != self._stamp

    def _manifest_stamp(self) -> tuple[int, ...]:
        return stamp(self.folder / MANIFEST)

    def corpus(self) -> Corpus:
        return self.instrument().corpus

    def instrument(self, normalise: bool = True) -> Instrument:
        with self._loading:
            corpus = self.catalogue.corpus(normalise)
            # Where normalisation changes nothing, one corpus and its results serve both ways.
            kept = next((i for i in self._instruments.values() if i.corpus is corpus), None)
            self._instruments[normalise] = kept or Instrument(corpus)
            return self._instruments[normalise]

    def select(self, selection: Mapping[str, Sequence[str]]) -> list[str]:
        """The ids of the texts that a selection means, usable or not, in the study's order."""
        ids, texts = self.catalogue.ids, self.catalogue.texts
        own = {
            "text": {text: text for text in ids},
            "work": {text: texts[text].work if text in texts else text for text in ids},
        }
        return select(selection, ids, {**own, **self.labels.analyst})

    def series(
        self,
        permutations: int = EDITING_PERMUTATIONS,
        full: bool = True,
        progress: Progress = silent,
    ) -> Series:
        """The control series and the verdict. Without `full`, only what the verdict rests on."""
        plans = [*borrowed_plans(self, permutations, progress), *plan_runs(self, permutations)]
        rules = Rules(**self.manifest.thresholds.model_dump())
        broken = [name for name, reader in self.labels.readers.items() if reader.state == "broken"]
        return run_series(plans, self.labels.blind_readers(), rules, full, progress, broken)
