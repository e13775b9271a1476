"""A study's texts: read, checked, and ready for analysis."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from workbench.analysis.corpus import Corpus, TokenText
from workbench.errors import InputError, suggest
from workbench.progress import Progress, silent
from workbench.study import sources
from workbench.study.cutting import Cutter
from workbench.study.entries import MOST_TEXTS, Reading, TextEntry
from workbench.study.journal import Journal
from workbench.text.opening import opens_with
from workbench.text.text import Text
from workbench.text.tokens import tokenise

Status = Literal["verified", "unverified", "changed", "mismatch"]

MOST_TOKENS = 100_000_000


@dataclass(frozen=True, eq=False)
class ShelfText:
    id: str
    title: str
    work: str
    language: str
    edition: str
    repository: str
    licence: str
    sha256: str
    opening: str
    text: Text
    file: str
    encoding: str
    entry: TextEntry
    piece: str
    """Its label among the pieces of `entry`, or "" if the entry is this one text."""
    unlike_pin: bool
    opens_as_expected: bool | None


class Shelf:
    def __init__(self, folder: Path, reading: Reading, journal: Journal) -> None:
        self.folder = folder
        self.reading = reading
        self.journal = journal
        self.ids: list[str] = [entry.id for entry in reading.text]
        self.texts: dict[str, ShelfText] = {}
        self.problems: list[InputError] = []
        self.unreadable: dict[str, InputError] = {}
        self._accepted: dict[str, tuple[object, object]] = {}
        self._corpora: dict[bool, tuple[list[str], Corpus]] = {}

    def load(self, progress: Progress = silent) -> "Shelf":
        """Read every text. One that cannot be read becomes a problem, and the rest go on."""
        cutter = Cutter(self.reading.normalise, self.reading.first)
        found: dict[str, ShelfText | InputError] = {}
        repeats = []
        tokens = 0
        for done, entry in enumerate(self.reading.text):
            progress(f"Reading {entry.id}", done, len(self.reading.text))
            results: dict[str, ShelfText | InputError]
            try:
                results = {text.id: text for text in self._read(entry, cutter)}
            except InputError as error:
                results = {entry.id: _about(entry.id, error)}
            for id, result in results.items():
                if found.setdefault(id, result) is not result:
                    repeats.append(InputError(id, "two texts have this id", "Rename the second."))
                elif isinstance(result, ShelfText):
                    tokens += len(result.text)
            if len(found) > MOST_TEXTS or tokens > MOST_TOKENS:
                cause = f"a study holds at most {MOST_TEXTS:,} texts and {MOST_TOKENS:,} tokens"
                raise InputError(
                    str(self.folder), cause, "Split it, or cap its texts with `first`."
                )
        self.ids = list(found)
        self.texts = {id: text for id, text in found.items() if isinstance(text, ShelfText)}
        self.unreadable = {id: e for id, e in found.items() if isinstance(e, InputError)}
        self.problems = [*self.unreadable.values(), *repeats]
        self._corpora = {}
        self._read_acceptances()
        return self

    def _read(self, entry: TextEntry, cutter: Cutter) -> list[ShelfText]:
        members = sources.members(self.reading, entry)
        data = [sources.load(self.folder, source) for source in members]
        cut = cutter.cut(entry, members, data)
        first = next(iter(cut.texts.values()))
        expected = opens_with(first, entry.opens) if entry.opens else None
        texts = []
        for piece, text in cut.texts.items():
            id = f"{entry.id}-{piece}" if piece else entry.id
            texts.append(
                ShelfText(
                    id=id,
                    title=f"{entry.title} {piece}".strip() if entry.title else id,
                    work=entry.work or id,
                    language=text.language.code,
                    edition=_joined(source.edition for source in members),
                    repository=_joined(source.repository for source in members),
                    licence=_joined(source.licence for source in members),
                    sha256=sources.joint_hash([loaded.sha256 for loaded in data]),
                    opening=text.opening,
                    text=text,
                    file=_joined(map(sources.name_of, members)),
                    encoding=cut.encoding,
                    entry=entry,
                    piece=piece,
                    unlike_pin=any(loaded.unlike_pin for loaded in data),
                    opens_as_expected=expected,
                )
            )
        return texts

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
        if seen:
            self.journal.append("verified", texts=seen)
            self._read_acceptances()
        return list(seen)

    def usable(self) -> list[str]:
        return [id for id in self.texts if self.status(id) in ("verified", "unverified")]

    def corpus(self, normalise: bool = True, progress: Progress = silent) -> Corpus:
        """The usable texts: the same object for as long as they are the same."""
        normalise = normalise or not self.reading.normalise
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

    def warnings(self, partitions: Mapping[str, Mapping[str, str]] | None = None) -> list[str]:
        return []

    def fetch(self, progress: Progress = silent) -> None:
        """Download the sources that are not in the cache yet. `load` then reads them."""


def _about(id: str, error: InputError) -> InputError:
    subject = id if error.subject == id else f"{id} ({error.subject})"
    return InputError(subject, error.cause, error.remedy)


def _joined(values: Iterable[str]) -> str:
    return "; ".join(dict.fromkeys(filter(None, values)))
