"""A snapshot is a study as it stood at one moment. A job takes one, and it never changes."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from pathlib import Path

from workbench.analysis.dating.dates import DATE_COLUMNS
from workbench.analysis.features.corpus import Corpus
from workbench.analysis.features.spec import Family
from workbench.analysis.features.spelling import spelling_gaps
from workbench.analysis.memo import Memo
from workbench.analysis.prepared_corpus import PreparedCorpus
from workbench.errors import InputError, attempt, suggest
from workbench.study.features.families import Families
from workbench.study.labels.folder import Found
from workbench.study.labels.placeholders import unknown_hands
from workbench.study.labels.sheets import ANALYST, WORK, Sheet, SheetLayout
from workbench.study.labels.state import Labels
from workbench.study.manifest.disputed import DisputedEntry, ImitationEntry
from workbench.study.manifest.file import Manifest
from workbench.study.manifest.runs import RunEntry
from workbench.study.selection import fold, known, one_of, select
from workbench.study.store.cache import digest
from workbench.study.store.events import Shown, Tables
from workbench.study.store.history import History
from workbench.study.store.journal import Journal
from workbench.study.store.packing import canonical
from workbench.study.store.settings import FILE
from workbench.study.texts.catalogue import Catalogue
from workbench.study.texts.cautions import spelling_warning
from workbench.study.texts.loading import StudyText
from workbench.study.texts.passages import (
    CitedPassage,
    cited_passage,
    host_and_range,
    passage_text,
)
from workbench.text.usual_spellings import UsualSpellings

_AUTHOR_COLUMNS = (
    "author authors auteur autor autore writer poet playwright novelist creator".split()
)


@dataclass(frozen=True, eq=False)
class Snapshot:
    """This holds a study's settings, texts, labels and history at one moment."""

    folder: Path
    manifest: Manifest
    catalogue: Catalogue
    labels: Labels = field(default_factory=Labels)
    history: History = field(default_factory=History)
    families: Families = field(default_factory=Families)
    settings_hash: str = ""  # of everything but labels that results rest on
    unrecorded: InputError | None = None  # why the journal could not be written to
    lenders: Memo = field(default_factory=lambda: Memo(8))
    """The borrowed controls, handed on to the next snapshot so that they are measured once."""

    def updated(self, journal: Journal, manifest: Manifest, catalogue: Catalogue) -> "Snapshot":
        """Return a snapshot with these settings and texts, and the journal and sheets read anew."""
        history = self.history.after(journal)
        last = (
            self.labels.found
            if catalogue.ids == self.catalogue.ids and manifest.language == self.manifest.language
            else Found()
        )
        labels = Labels.read(self.folder, dict.fromkeys(catalogue.ids), history, last, manifest)
        catalogue = catalogue.for_analysis(history.accepted, labels.analyst.get(WORK, {}))
        families = Families.read(self.folder, manifest, [t.text for t in catalogue.texts.values()])
        new = replace(self, manifest=manifest, catalogue=catalogue, families=families)
        new = replace(new, labels=labels, history=history)
        same = manifest is self.manifest and catalogue is self.catalogue
        if same and families == self.families:
            return new
        tables = sorted({**manifest.deciding, **new.contents()}.items())
        return replace(new, settings_hash=digest(tables, catalogue.works)[:12])

    def contents(self) -> Tables:
        """Return a hash of each text's file and of each word list, as tables of settings."""
        hashes = {text.file: text.neutral_hash for text in self.catalogue.texts.values()}
        for name, entry in self.manifest.features.items():
            if entry.word_list and (listed := self.families.by_name[name].listed):
                hashes[f"{entry.word_list} ({name})"] = digest(listed)
        return {f"{FILE}{file}": {"sha256": sha[:12]} for file, sha in hashes.items()}

    def agrees_with(self, other: "Snapshot") -> bool:
        """Return whether whatever was computed from one snapshot holds for the other too."""
        same = self.manifest is other.manifest and self.catalogue is other.catalogue
        return same and (self.labels, self.families) == (other.labels, other.families)

    def stamped(self, shown: Shown) -> Shown:
        return shown.model_copy(update={"settings": self.settings_hash})

    @property
    def target_families(self) -> tuple[Family, ...]:
        """These are the feature families of the study's main test, which are its default."""
        return self.families.named(self.targets[0].families if self.targets else ())

    @property
    def title(self) -> str:
        return self.manifest.title or self.folder.resolve().name

    def title_of(self, text: str) -> str:
        """Return the title of a text or a passage, or its id if it cannot be read."""
        found = attempt(partial(self.text_of, text))
        return text if isinstance(found, InputError) else found.title

    def text_of(self, text: str) -> StudyText:
        """Return the text or the passage that has this id, or raise InputError."""
        if text not in self.catalogue.texts and (passage := self.passage(text)):
            return passage_text(passage, self.catalogue.texts)
        return self.catalogue.texts.get(text) or self.catalogue.texts[self.usable_text(text)]

    def passage(self, typed: str) -> CitedPassage | None:
        """Return the passage that TEXT:FROM-TO means, or None if what is typed has another form."""
        if (own := self.catalogue.passage) and typed == own.id:
            return own
        if (parts := host_and_range(typed, self.catalogue.ids)) is None:
            return None
        return cited_passage(self.catalogue.texts[self.usable_text(parts[0])], parts[1])

    def for_text(self, typed: str) -> tuple["Snapshot", str]:
        """Return a snapshot whose corpus has a typed text or passage, and its id there."""
        if (passage := self.passage(typed)) is None or passage is self.catalogue.passage:
            return self, self.usable_text(typed)
        recent = self.prepared.remember("with a passage", lambda: Memo(2))
        catalogue = recent((self.catalogue, passage), partial(self.catalogue.with_passage, passage))
        return replace(self, catalogue=catalogue), passage.id

    def usable_text(self, typed: str) -> str:
        """Return the id of a typed text or passage, or raise InputError if it cannot be analysed.

        A passage is not in this snapshot's corpus, but in that of `for_text`.
        """
        if typed in self.corpus.tokens:
            return typed
        if passage := self.passage(typed):
            return passage.id
        if (text := one_of(typed, self.catalogue.ids, "Text")) not in self.corpus.tokens:
            cause = "it is unreadable or has changed, and so is not analysed"
            raise InputError(f'Text "{text}"', cause, "`workbench verify` says why.")
        return text

    @property
    def read_only(self) -> bool:
        return not os.access(self.folder, os.W_OK)

    @property
    def prepared(self) -> PreparedCorpus:
        return self.catalogue.prepared

    @property
    def corpus(self) -> Corpus:
        """These are the usable texts, as tokens."""
        return self.prepared.corpus

    @property
    def spellings(self) -> UsualSpellings:
        """This says how the texts print each word, for showing it to the user."""
        return self.catalogue.spellings

    @cached_property
    def fingerprint(self) -> str:
        """This is a hash of study.toml, the texts, the word lists and every reader's labels.

        A result is cached under it, and under the same hash of each set that the study borrows.
        """
        catalogue, labels = self.catalogue, self.labels
        texts = [
            (text.id, text.title, text.work, text.origin, text.piece, catalogue.status(text.id))
            for text in catalogue.texts.values()
        ]
        facts = self.manifest, self.corpus.fingerprint, texts, catalogue.unreadable
        return digest(canonical((*facts, self.families.by_name, labels.analyst, labels.readers)))

    @property
    def targets(self) -> list[RunEntry]:
        return [run for run in self.manifest.run if run.role == "target"]

    @property
    def disputed(self) -> dict[str, DisputedEntry]:
        """This maps the id of each text or passage that study.toml calls disputed to its entry."""
        ids = {fold(text): text for text in self.catalogue.ids} if self.manifest.disputed else {}
        entries = {}
        for entry in self.manifest.disputed:
            if fold(entry.text) in ids:
                entries[ids[fold(entry.text)]] = entry
            elif parts := host_and_range(entry.text, ids.values()):
                entries[":".join(parts)] = entry
        return entries

    @property
    def imitations(self) -> dict[str, ImitationEntry]:
        """This maps the id of each text that is marked as not some author's to its entry."""
        ids = {fold(text): text for text in self.catalogue.ids} if self.manifest.imitation else {}
        return {ids[fold(e.text)]: e for e in self.manifest.imitation if fold(e.text) in ids}

    @property
    def has_more_to_report(self) -> bool:
        """This is true if the report has dates, or a disputed text, a view or a division kept."""
        manifest = self.manifest
        return bool(manifest.disputed or manifest.view or manifest.division or self.has_dates)

    @property
    def author_column(self) -> str | None:
        """The partition that says who wrote each text, whichever one the study is asking about."""
        columns = {fold(name): name for name, column in self.labels.analyst.items() if column}
        return next((columns[name] for name in _AUTHOR_COLUMNS if name in columns), None)

    @property
    def date_column(self) -> str | None:
        """This is the column of labels that says when the texts were written, if there is one."""
        columns = {fold(name): name for name in self.labels.analyst}
        present = [columns[name] for name in DATE_COLUMNS if name in columns]
        return min(present, key=lambda name: not self.labels.analyst[name], default=None)

    @property
    def has_dates(self) -> bool:
        """This is true if the column of dates says anything of any text."""
        return bool(self.labels.analyst.get(self.date_column or ""))

    def names_partition(self, typed: str | None = None) -> str:
        """Return the column of labels that `typed` names, or raise InputError if there is none.

        By default it is the column that the study's main test is about, or else "author".
        """
        usual = next((run.names for run in self.targets), "author")
        return known(typed or usual, self.labels.analyst)

    @property
    def problems(self) -> list[InputError]:
        """These are the faults in single texts and labels, despite which the rest can be used."""
        found = [*self.catalogue.problems, *self.labels.problems, *self.families.problems]
        placed, ids = self.disputed.values(), self.catalogue.ids
        found += [
            InputError(f'Disputed text "{entry.text}"', "there is none", suggest(entry.text, ids))
            for entry in self.manifest.disputed
            if ids and entry not in placed
        ]
        found += [
            InputError(f'Imitation "{entry.text}"', "there is none", suggest(entry.text, ids))
            for entry in self.manifest.imitation
            if ids and entry not in self.imitations.values()
        ]
        return [*found, *filter(None, [self.unrecorded])]

    @property
    def file_warnings(self) -> list[str]:
        """These are the warnings about how study.toml, the sheets and the word lists were read."""
        return [*self.manifest.warnings, *self.labels.warnings, *self.families.warnings]

    def warnings(self) -> list[str]:
        sheet, corpus = self.labels.analyst, self.prepared.corpus
        tested = {name.lower() for run in self.targets for name in (run.names, *run.rivals)}
        found = self.catalogue.warnings({name: sheet[name] for name in sheet if name in tested})
        for run in self.manifest.run:
            chosen = attempt(partial(self.select, run.texts))
            usable = (
                [] if isinstance(chosen, InputError) else [t for t in chosen if t in corpus.tokens]
            )
            for column in (sheet.get(name.lower(), {}) for name in (run.names, *run.rivals)):
                labels = {text: column[text] for text in usable if text in column}
                found += map(spelling_warning, spelling_gaps(corpus, labels))
                found += unknown_hands(labels)
        return list(dict.fromkeys([*found, *self.file_warnings]))

    def select(self, *selections: Mapping[str, Sequence[str]] | None) -> list[str]:
        """Return the ids of the texts that each selection picks, whether or not they are usable.

        A selection maps a column of labels, or "text" or "work", to the values wanted. None picks
        nothing. Each selection's texts come in the study's order.
        """
        ids, texts = self.catalogue.ids, self.catalogue.texts
        own = {
            "text": {text: text for text in ids},
            "work": {text: texts[text].work if text in texts else text for text in ids},
        }
        columns = {**self.labels.analyst, **own}
        return [text for s in selections if s is not None for text in select(s, ids, columns)]

    def sheet(self, reader: str = ANALYST) -> Sheet:
        """Return a reader's label sheet, or a blank one. If it cannot be read, raise InputError."""
        if error := self.labels.found.unreadable.get(reader):
            raise error
        blank = Sheet(self.folder / "labels" / f"{reader}.csv", SheetLayout(), ())
        return self.labels.found.sheets.get(reader, blank)
