"""A study's sample-size experiments and attributions."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property

from workbench.analysis.authorship.attribution import (
    Attribution,
    TrackRecord,
    attribute,
    track_records,
)
from workbench.analysis.authorship.candidates import Candidates
from workbench.analysis.features.corpus import Corpus
from workbench.analysis.features.spec import Family
from workbench.analysis.memo import Memo
from workbench.analysis.parallel import in_parallel
from workbench.analysis.prepared_corpus import frozen
from workbench.analysis.samples.curves import Curves, Trial, sample_curves
from workbench.errors import InputError, listing
from workbench.progress import Progress, silent
from workbench.questions.samples.store import Store
from workbench.study.references.own import own_references
from workbench.study.selection import one_of
from workbench.study.snapshot import Snapshot

USUAL_TRIAL = Trial()
_KEPT = 3  # samplers a study, with their counts


class Sampler:
    """Texts against the candidates of one partition, each among the texts of its own language."""

    def __init__(
        self,
        corpus: Corpus,
        names: str,
        sheet: Mapping[str, str],
        among: Sequence[str],
        seed: int,
        families: Sequence[Family],
    ) -> None:
        self.corpus, self.seed, self.families = corpus, seed, families
        self.names, self.sheet, self.among = names, sheet, among
        self.labels = {t: label for t, label in sheet.items() if not among or label in among}
        self._references: dict[str, Candidates] = {}
        self._records: dict[tuple[str, str | None, int], TrackRecord | None] = {}

    @property
    def texts(self) -> list[str]:
        """The candidates' texts and the unlabelled ones, in the study's order."""
        return [t for t in self.corpus.tokens if t in self.labels or t not in self.sheet]

    @property
    def unlabelled(self) -> list[str]:
        return [text for text in self.corpus.tokens if text not in self.sheet]

    @cached_property
    def store(self) -> Store:
        return Store(self.corpus, self.labels, self.seed)

    def references(self, text: str) -> Candidates:
        languages = self.corpus.language
        if (language := languages[text]) not in self._references:
            labels = {t: label for t, label in self.labels.items() if languages[t] == language}
            self._references.setdefault(language, Candidates(self.corpus, labels))
        return self._references[language]

    def stored(self, text: str, trial: Trial) -> Curves | None:
        return self.store.get(self.references(text), text, trial)

    def curves(
        self, text: str, trial: Trial, watch: Callable[[Curves], object] = lambda _: None
    ) -> Curves:
        if (curves := self.stored(text, trial)) is None:
            curves = sample_curves(self.references(text), text, trial, self.seed, watch)
            self.store.put(curves)
        return curves

    def survey(
        self, texts: Sequence[str], trials: Sequence[Trial], progress: Progress = silent
    ) -> Iterator[Curves | InputError]:
        """Every text under every trial, on every core, as each ends; or why it has no curves."""

        def one(task: tuple[str, Trial], check: Callable[[], object]) -> Curves | InputError:
            try:
                return self.curves(*task, lambda _: check())
            except InputError as error:
                return error

        return in_parallel(
            "Sampling", one, [(t, trial) for trial in trials for t in texts], progress
        )

    def attribute(self, text: str, progress: Progress = silent) -> Attribution:
        return attribute(self.references(text), text, self.families, progress)

    def records(
        self, texts: Sequence[str], progress: Progress = silent
    ) -> dict[str, TrackRecord | None]:
        """Each setting's record at each text's length, on the works other than the text's own."""
        keys = {text: self._record_key(text) for text in texts}
        # Texts that leave the same works undisputed share their fits.
        wanted: dict[tuple[str, str | None], dict[int, str]] = {}
        for text, (language, work, length) in keys.items():
            if keys[text] not in self._records:
                wanted.setdefault((language, work), {})[length] = text
        for (language, work), lengths in wanted.items():
            references = self.references(next(iter(lengths.values())))
            undisputed = references if work is None else references.without(work)
            found = track_records(undisputed, lengths, self.families, progress)
            self._records |= {(language, work, length): found.get(length) for length in lengths}
        return {text: self._records[key] for text, key in keys.items()}

    def _record_key(self, text: str) -> tuple[str, str | None, int]:
        work = self.corpus.work[text]
        labelled = work in self.references(text).works
        return self.corpus.language[text], work if labelled else None, self.corpus.length[text]


def sampler_for(
    snapshot: Snapshot,
    names: str | None = None,
    among: Sequence[str] = (),
    families: Sequence[str] = (),
) -> Sampler:
    """The same object while the texts and these labels stand. By default, as the target has it."""
    corpus, seed = snapshot.corpus, snapshot.manifest.seed
    sheet = own_references(snapshot, names := snapshot.names_partition(names)).labels
    labels = sorted(set(sheet.values()))
    chosen = sorted({one_of(name, labels, "Candidate") for name in among})
    if len(chosen or labels) < 2:
        cause = f"attribution needs two candidates, and has {listing(chosen or labels) or 'none'}"
        remedy = "Name another." if chosen else "Label texts by at least two."
        raise InputError(f'Partition "{names}"', cause, remedy)
    used = snapshot.families.named(families) if families else snapshot.target_families
    kept = snapshot.prepared.remember("samplers", lambda: Memo(_KEPT))
    key = names, frozen(sheet), tuple(chosen), seed, used
    return kept(key, lambda: Sampler(corpus, names, sheet, chosen, seed, used))


def usable_text(snapshot: Snapshot, name: str) -> str:
    """The id of a text that can be analysed, however it was typed."""
    text = one_of(name, snapshot.catalogue.ids, "Text")
    if text not in snapshot.corpus.tokens:
        cause = "it is unreadable or has changed, and so is not analysed"
        raise InputError(f'Text "{text}"', cause, "`workbench verify` says why.")
    return text
