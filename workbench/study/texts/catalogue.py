"""This module holds a study's texts once they are read, checked and ready for analysis."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Literal

from workbench.analysis.features.corpus import Corpus, TokenText
from workbench.analysis.prepared_corpus import PreparedCorpus
from workbench.errors import InputError
from workbench.progress import Progress, silent
from workbench.study.features.scansion import any_layer
from workbench.study.manifest.entries import TextSettings
from workbench.study.store.disk import stamp
from workbench.study.store.results import archived
from workbench.study.texts import cautions
from workbench.study.texts.loading import StudyText, read_all
from workbench.study.texts.passages import CitedPassage, passage_text, without_passage
from workbench.study.texts.split_points import Bounds
from workbench.text.tokens import tokenise
from workbench.text.usual_spellings import UsualSpellings

Acceptances = Mapping[str, Mapping[str, str]]
Status = Literal["verified", "unverified", "changed", "mismatch"]


@dataclass(frozen=True, eq=False)
class Catalogue:
    """A catalogue holds a study's texts, their status and the problems met in reading them."""

    settings: TextSettings
    ids: Sequence[str] = ()
    texts: Mapping[str, StudyText] = field(default_factory=dict)
    unreadable: Mapping[str, InputError] = field(default_factory=dict)
    problems: Sequence[InputError] = ()
    stamps: Mapping[Path, object] = field(default_factory=dict)  # of the files, before reading
    accepted: Acceptances = field(default_factory=dict)
    changed: frozenset[str] = frozenset()  # since they were accepted
    works: Mapping[str, str] = field(default_factory=dict)  # as the label sheet gives them
    prepared: PreparedCorpus = field(default_factory=lambda: PreparedCorpus(Corpus(())))
    """This holds the usable texts, and is the same object until they change."""
    passage: CitedPassage | None = None  # one that was added for a single question

    @classmethod
    def read(
        cls,
        folder: Path,
        settings: TextSettings,
        progress: Progress = silent,
        bounds: Mapping[str, Bounds] = {},
    ) -> "Catalogue":
        """Read all of a study's texts into a new catalogue.

        A text that cannot be read is recorded as a problem, and the other texts are still read.
        """
        paths = {entry.path for entry in (*settings.source.values(), *settings.text)}
        stamps = {folder / path: stamp(folder / path) for path in paths if path}
        results: dict[str, StudyText | InputError] = {}
        repeats = []
        for id, result in read_all(folder, settings, progress, bounds):
            if results.setdefault(id, result) is not result:
                repeats.append(InputError(id, "two texts have this id", "Rename the second."))
        texts = {id: text for id, text in results.items() if isinstance(text, StudyText)}
        unreadable = {id: e for id, e in results.items() if isinstance(e, InputError)}
        return cls(
            settings, list(results), texts, unreadable, [*unreadable.values(), *repeats], stamps
        )

    def for_analysis(self, accepted: Acceptances, works: Mapping[str, str]) -> "Catalogue":
        """Return the catalogue ready for analysis, with its usable texts as a prepared corpus.

        `accepted` holds the hashes and opening of each text that the user has confirmed. `works`
        maps texts to the works that the label sheet gives them.
        """
        new = self
        if accepted != self.accepted:
            seen = (
                (self.texts[id], identity) for id, identity in accepted.items() if id in self.texts
            )
            changed = frozenset(text.id for text, identity in seen if not text.is_as(identity))
            new = replace(new, accepted=accepted, changed=changed)
        if works != self.works:
            texts = {
                id: replace(t, work=works.get(id) or t.own_work) for id, t in self.texts.items()
            }
            new = replace(new, texts=texts, works=works)
        elif new.usable() == list(self.prepared.corpus.tokens):
            return new
        return replace(new, prepared=PreparedCorpus(new._corpus(normalise=True)))

    def with_passage(self, passage: CitedPassage) -> "Catalogue":
        """Return the catalogue with a passage as one more text, whose host's tokens lack it."""
        texts = {**self.texts, passage.id: passage_text(passage, self.texts)}
        new = replace(self, ids=[*self.ids, passage.id], texts=texts, passage=passage)
        return replace(new, prepared=PreparedCorpus(new._corpus(normalise=True)))

    def reads_as(self, settings: TextSettings) -> bool:
        """Return whether `settings` would read the texts just as this catalogue's settings did."""
        keys = TextSettings.model_fields
        return all(getattr(settings, key) == getattr(self.settings, key) for key in keys)

    def files_changed(self) -> bool:
        """Return whether a local file has changed, appeared or vanished since it was read."""
        return any(stamp(path) != then for path, then in self.stamps.items())

    def status(self, id: str) -> Status:
        """Return a text's verification status. A text that cannot be read is "unverified"."""
        if (text := self.texts.get(id)) is None:
            return "unverified"
        if text.opens_as_expected is False:
            return "mismatch"
        if text.unlike_pin or id in self.changed:
            return "changed"
        return "verified" if text.opens_as_expected or id in self.accepted else "unverified"

    def usable(self) -> list[str]:
        """Return the ids of the texts that were read and are neither changed nor mismatched."""
        return [id for id in self.texts if self.status(id) in ("verified", "unverified")]

    def as_printed(self) -> PreparedCorpus:
        """Return a prepared corpus of the texts without editorial normalisation.

        If no text is normalised, the result is `prepared` itself.
        """
        if not self.settings.normalise or not any(
            text.text.language.has_editorial_rules or any(s.replace for s in text.sources)
            for text in self.texts.values()
        ):
            return self.prepared
        return self.prepared.remember("as printed", lambda: PreparedCorpus(self._corpus(False)))

    @property
    def spellings(self) -> UsualSpellings:
        """This says how the usable texts print each word, for showing it to the user."""
        return self.prepared.remember(
            "usual spellings",
            lambda: UsualSpellings({id: self.texts[id].text for id in self.usable()}),
        )

    def _corpus(self, normalise: bool) -> Corpus:
        texts = []
        for id in self.usable():
            item, text = self.texts[id], self.texts[id].text
            types, tokens = (text.types, text.tokens) if normalise else text.unnormalised()
            rules = item.language, text.language.short_length, partial(any_layer, item)
            origin = f"{item.origin} {item.piece} {normalise}"
            texts.append(TokenText(id, types, tokens, item.work, *rules, origin))
            if self.passage and id == self.passage.host:
                texts[-1] = without_passage(texts[-1], self.passage)
        codes = {self.texts[id].text.language.tag for id in self.usable()}
        normalise = normalise and self.settings.normalise
        entries = self.settings.exclude
        exclude = (
            " ".join(tokenise(entry, code, normalise)) for code in codes for entry in entries
        )
        # What study.toml joins stays joined, even if the sheet names its parts apart.
        together: dict[str, list[str]] = {}
        for id in self.usable() if self.works else ():
            together.setdefault(self.texts[id].own_work, []).append(id)
        return Corpus(texts, filter(None, exclude), together.values(), archived)

    def warnings(self, partitions: Mapping[str, Mapping[str, str]] | None = None) -> list[str]:
        """Return warnings about the usable texts.

        They cover duplicates, overlaps, unexpected scripts, short texts, and editions that line up
        with the labels in `partitions`.
        """
        corpus = self.prepared.corpus
        texts, partitions = [self.texts[id] for id in corpus.tokens], partitions or {}
        facts = "cautions", [(t.work, t.edition, t.file, t.entry.id) for t in texts]
        find = partial(cautions.about_texts, texts, corpus)
        about_texts = self.prepared.remember("cautions", lambda: corpus.kept(facts, find))
        return [*about_texts, *cautions.about_partitions(texts, partitions)]
