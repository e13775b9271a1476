"""A study's texts: read, checked, and ready for analysis."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Literal

from workbench.analysis.features.corpus import Corpus, TokenText
from workbench.errors import InputError, listing, suggest
from workbench.progress import Progress, silent
from workbench.study.manifest.entries import TextSettings
from workbench.study.store.disk import stamp
from workbench.study.store.journal import Journal
from workbench.study.texts import cautions, sources
from workbench.study.texts.fetching import fetch
from workbench.study.texts.loading import StudyText, read_all
from workbench.text.tokens import tokenise

Status = Literal["verified", "unverified", "changed", "mismatch"]

__all__ = ["Catalogue", "Status", "StudyText"]


class Catalogue:
    def __init__(self, folder: Path, reading: TextSettings, journal: Journal) -> None:
        self.folder = folder
        self.reading = reading
        self.journal = journal
        self.ids: list[str] = [entry.id for entry in reading.text]
        self.texts: dict[str, StudyText] = {}
        self.problems: list[InputError] = []
        self.unreadable: dict[str, InputError] = {}
        self._accepted: dict[str, tuple[object, object]] = {}
        self._stamps: dict[str, object] = {}
        self._corpora: dict[bool, tuple[list[str], Corpus]] = {}
        self._cautions: tuple[Corpus, list[str]] | None = None

    def load(self, progress: Progress = silent) -> "Catalogue":
        """Read every text. One that cannot be read becomes a problem, and the rest go on."""
        self._stamps = self._file_stamps()  # first, so that a change meanwhile is noticed
        found: dict[str, StudyText | InputError] = {}
        repeats = []
        for id, result in read_all(self.folder, self.reading, progress):
            if found.setdefault(id, result) is not result:
                repeats.append(InputError(id, "two texts have this id", "Rename the second."))
        self.ids = list(found)
        self.texts = {id: text for id, text in found.items() if isinstance(text, StudyText)}
        self.unreadable = {id: e for id, e in found.items() if isinstance(e, InputError)}
        self.problems = [*self.unreadable.values(), *repeats]
        self._corpora = {}
        self._read_acceptances()
        return self

    def refresh(self) -> bool:
        """Take in the acceptances made elsewhere. True if there were any."""
        before = self._accepted
        self._read_acceptances()
        return self._accepted != before

    def files_changed(self) -> bool:
        """Whether a local file has changed, come or gone since `load`."""
        return self._file_stamps() != self._stamps

    def _file_stamps(self) -> dict[str, object]:
        entries = (*self.reading.source.values(), *self.reading.text)
        paths = {entry.path for entry in entries if entry.path}
        return {path: stamp(self.folder / path) for path in paths}

    def _read_acceptances(self) -> None:
        self._accepted = {
            id: (seen.get("sha256"), seen.get("opening"))
            for entry in self.journal.entries("verified")
            if isinstance(texts := entry.get("texts"), dict)
            for id, seen in texts.items()
            if isinstance(seen, dict)
        }

    def status(self, id: str) -> Status:
        """A text that cannot be read is unverified."""
        if (text := self.texts.get(id)) is None:
            return "unverified"
        if text.opens_as_expected is False:
            return "mismatch"
        now = text.sha256, text.opening
        if text.unlike_pin or self._accepted.get(id, now) != now:
            return "changed"
        return "verified" if text.opens_as_expected or id in self._accepted else "unverified"

    def accepted_opening(self, id: str) -> str:
        return str(self._accepted[id][1])

    def accept(self, ids: Iterable[str]) -> list[str]:
        """Record these texts' openings and hashes, and return those that this verified.

        A text that contradicts study.toml (`opens`, `sha256`) is not accepted.
        """
        seen = {}
        for id in ids:
            if id not in self.texts and id not in self.unreadable:
                raise InputError(id, "there is no such text", suggest(id, self.ids))
            text = self.texts.get(id)
            if text and not text.unlike_pin and self.status(id) in ("unverified", "changed"):
                seen[id] = {"sha256": text.sha256, "opening": text.opening}
        if again := [id for id in seen if id in self._accepted]:
            summary = f"Accepted anew after a change of file or opening: {listing(again)}."
            self.journal.append("verified", texts=seen, summary=summary)
        elif seen:
            self.journal.append("verified", texts=seen)
        if seen:
            self._read_acceptances()
        return list(seen)

    def usable(self) -> list[str]:
        return [id for id in self.texts if self.status(id) in ("verified", "unverified")]

    def corpus(self, normalise: bool = True, progress: Progress = silent) -> Corpus:
        """The usable texts: the same object for as long as they are the same.

        Where there is no normalisation to leave out, it is the same object without it too.
        """
        normalise = normalise or not (self.reading.normalise and self._has_rules())
        ids = self.usable()
        if normalise not in self._corpora or self._corpora[normalise][0] != ids:
            texts = []
            for done, id in enumerate(ids):
                progress("Counting words", done, len(ids))
                item, text = self.texts[id], self.texts[id].text
                types, tokens = (text.types, text.tokens) if normalise else text.unnormalised()
                short = text.language.short_length
                texts.append(TokenText(id, types, tokens, item.work, item.language, short))
            words = " ".join(self.reading.exclude)
            exclude = [
                word
                for code in {text.language for text in texts}
                for word in tokenise(words, code, normalise and self.reading.normalise)
            ]
            self._corpora[normalise] = ids, Corpus(texts, exclude)
        return self._corpora[normalise][1]

    def _has_rules(self) -> bool:
        return any(
            text.text.language.has_editorial_rules or any(s.replace for s in text.sources)
            for text in self.texts.values()
        )

    def warnings(self, partitions: Mapping[str, Mapping[str, str]] | None = None) -> list[str]:
        """Twins, overlaps, scripts, short texts, and editions that line up with `partitions`."""
        corpus = self.corpus()
        texts = [self.texts[id] for id in corpus.tokens]
        if self._cautions is None or self._cautions[0] is not corpus:
            self._cautions = corpus, cautions.about_texts(texts, corpus.tokens)
        return [*self._cautions[1], *cautions.about_partitions(texts, partitions or {})]

    def fetch(self, progress: Progress = silent) -> None:
        """Download the sources that are not in the cache yet. `load` then reads them."""
        files: list[sources.File] = []
        for entry in self.reading.text:
            with suppress(InputError):  # `load` reports an entry that names no source
                remote = [source for source in sources.members(self.reading, entry) if source.url]
                files += [f for each in remote for f in sources.files(self.folder, each).values()]
        fetch(files, progress)
