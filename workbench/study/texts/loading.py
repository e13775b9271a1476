"""This module reads all of a study's texts, from the cache where they have not changed."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from functools import cache, cached_property, partial
from pathlib import Path

from workbench.errors import InputError
from workbench.progress import Progress
from workbench.study.manifest.entries import (
    MOST_TEXTS,
    SourceEntry,
    TextEntry,
    TextSettings,
)
from workbench.study.migrate import as_now_read, has_no_reading_rules, older_ids, once_opened_with
from workbench.study.store.cache import digest
from workbench.study.texts import sources
from workbench.study.texts.cuts import Obtained, Wanted
from workbench.study.texts.cutting import Cut, Cutter
from workbench.study.texts.sharing import file_of, obtain_all
from workbench.study.texts.split_points import Bounds
from workbench.text.language import language
from workbench.text.opening import opens_with
from workbench.text.places import Joint, locate
from workbench.text.readers.archives import LARGEST_FILE
from workbench.text.readers.tei import Contents
from workbench.text.text import Text

MOST_TOKENS = 100_000_000

_MARGIN = 1.2  # for the error of an estimate
_RULES = {"part", "pool", "pieces", "by", "drop", "tei", "cite", "format", "encoding", "language"}


@dataclass(frozen=True, eq=False)
class StudyText:
    """This is one text of a study, with its tokens, its description and where it came from."""

    id: str
    title: str
    work: str
    own_work: str  # as study.toml has it; the label sheet may name another
    language: str
    edition: str
    repository: str
    licence: str
    sha256: str
    neutral_hash: str  # with its line ends as LF
    other_hashes: Callable[[], Collection[str]]  # with each kind of line end
    opening: str
    former_openings: Sequence[str]  # as earlier releases may have read it, if they read more
    text: Text
    file: str
    encoding: str
    contents: Contents
    sources: Sequence[SourceEntry]
    entry: TextEntry
    piece: str
    """This is the text's label among the pieces of `entry`, or "" if the entry is this one text."""
    unlike_pin: bool
    opens_as_expected: bool | None
    origin: str  # a hash of its files, and of all the rules by which they were read
    unify: Sequence[str]
    start: int  # its first token, among those of its unsplit entry
    header: Mapping[str, str]

    @cached_property
    def rules(self) -> str:
        """This is a hash of the keys in study.toml that can change where the text opens."""
        entries, first = (self.entry, *self.sources), (self.entry.tokens or (0,))[0]
        tables = [entry.model_dump(include=_RULES, exclude_defaults=True) for entry in entries]
        return digest(tables, self.unify, first, self.entry.piece)[:12]

    @property
    def identity(self) -> dict[str, str]:
        """These are the hashes and the opening that are recorded when the user accepts the text."""
        return {
            "sha256": self.sha256,
            "lf": self.neutral_hash,
            "opening": self.opening,
            "rules": self.rules,
        }

    def is_as(self, accepted: Mapping[str, str]) -> bool:
        """Return whether the text still matches the identity that the user accepted.

        A change of line ends alone does not count, and nor does an opening that has moved only
        because a file reader was improved.
        """
        if accepted.get("opening") != self.opening and not self._only_read_better(accepted):
            return False
        if accepted.get("sha256") == self.sha256 or accepted.get("lf") == self.neutral_hash:
            return True
        return accepted.get("sha256") in self.other_hashes()

    def _only_read_better(self, accepted: Mapping[str, str]) -> bool:
        if "rules" in accepted:
            return self.rules in accepted["rules"].split()
        if has_no_reading_rules(self.entry, self.sources) and not self.start:
            return True
        return once_opened_with(self.text, self.former_openings, accepted.get("opening", ""))


def read_all(
    folder: Path, settings: TextSettings, progress: Progress, bounds: Mapping[str, Bounds] = {}
) -> list[tuple[str, StudyText | InputError]]:
    """Return each id with its text, or the error that prevents reading it, in the study's order."""
    if _plainly_too_many(folder, settings):
        raise _too_large(folder)
    wanted = [Wanted(entry, bounds.get(entry.id, (None, None))) for entry in settings.text]
    by_entry: list[list[tuple[str, StudyText | InputError]]] = [[] for _ in wanted]
    loader, texts, tokens = _Loader(whole := folder.resolve(), settings), 0, 0
    # The parts of one file are read together, so that it is parsed once.
    order = sorted(range(len(wanted)), key=lambda place: file_of(wanted[place]))
    with closing(obtain_all(whole, settings, [wanted[i] for i in order], progress)) as results:
        for place, result in zip(order, results, strict=True):
            id = wanted[place].entry.id
            if isinstance(result, InputError):
                subject = id if result.subject == id else f"{id} ({result.subject})"
                by_entry[place] = [(id, InputError(subject, result.cause, result.remedy))]
                continue
            read = loader.read(wanted[place], result)
            by_entry[place] = [(text.id, text) for text in read]
            texts, tokens = texts + len(read), tokens + sum(len(text.text) for text in read)
            if texts > MOST_TEXTS or tokens > MOST_TOKENS:
                raise _too_large(folder)
    return [pair for pairs in by_entry for pair in pairs]


def _too_large(folder: Path) -> InputError:
    cause = f"a study holds at most {MOST_TEXTS:,} texts and {MOST_TOKENS:,} tokens"
    return InputError(str(folder), cause, "Split it, or cap its texts with `first`.")


def _plainly_too_many(folder: Path, settings: TextSettings) -> bool:
    """Return whether the study clearly has more tokens than the limit allows.

    The count is estimated from a sample of each .txt file that is read whole, so that the study can
    be refused without a long wait.
    """
    if settings.first or settings.drop:
        return False
    sizes = []
    for entry in settings.text:
        whole = not (
            entry.part or entry.pieces or entry.by or entry.first or entry.tokens or entry.drop
        )
        with suppress(OSError, ValueError):
            if whole and (path := folder / (entry.path or "")).suffix == ".txt":
                sizes.append((path, path.stat().st_size))
    sizes = [(path, size) for path, size in sizes if 0 < size <= LARGEST_FILE]
    if sum(size for _, size in sizes) < 2 * MOST_TOKENS:
        return False
    tokens = 0.0
    for path, size in sizes:
        with suppress(OSError), path.open("rb") as file:
            file.seek(size // 2)
            sample = file.read(2000 + size // 1000)
            tokens += len(sample.split()) * size / len(sample)
    return tokens > _MARGIN * MOST_TOKENS


def read_file(path: Path, code: str, encoding: str | None = None) -> tuple[Text, str]:
    """Read one file by the default rules, outside any study, and return its text and encoding."""
    settings = TextSettings(language=language(code).code, encoding=encoding)
    entry = TextEntry(id="file", path=str(path))
    members = sources.members(settings, entry)
    cut = Cutter(settings).cut(entry, members, [sources.load(Path(), members[0])], (None, None))
    return cut.texts[""], cut.encoding


class _Loader:
    def __init__(self, folder: Path, settings: TextSettings) -> None:
        self._folder, self._settings = folder, settings

    @cached_property
    def _records(self) -> bytes:
        """These are the bytes of study.toml, the journal and the label sheets.

        They are searched for ids of the first release's form, since a study that already names a
        text in that way keeps the name.
        """
        paths = (self._folder / name for name in ("study.toml", "journal.jsonl"))
        sheets = self._folder.glob("labels/*.[ct]sv")
        return b"".join(path.read_bytes() for path in (*paths, *sheets) if path.is_file())

    def read(self, wanted: Wanted, obtained: Obtained) -> list[StudyText]:
        (entry, bounds), cut, members = wanted, obtained.cut, obtained.members
        other_hashes = cache(partial(sources.hashes_by_line_end, self._folder, members))
        expected = _opens_as(cut, entry.opens, bounds[0]) if entry.opens else None
        ids = {piece: f"{entry.id}-{piece}" if piece else entry.id for piece in cut.texts}
        ids |= older_ids(entry.id, cut.older, lambda: self._records)
        work = entry.work or (entry.by and entry.id)
        return [
            StudyText(
                id=ids[piece],
                title=f"{entry.title} {piece}".strip() if entry.title else ids[piece],
                work=work or ids[piece],
                own_work=work or ids[piece],
                language=text.language.code,
                edition=_joined(source.edition for source in members),
                repository=_joined(source.repository for source in members),
                licence=_joined(source.licence for source in members),
                sha256=obtained.sha256,
                neutral_hash=cut.neutral,
                other_hashes=other_hashes,
                opening=text.opening,
                former_openings=cut.former_openings[piece],
                text=text,
                file=_joined(map(sources.name_of, members)),
                encoding=cut.encoding,
                contents=cut.contents,
                sources=members,
                entry=entry,
                piece=piece,
                unlike_pin=obtained.unlike_pin,
                opens_as_expected=expected,
                origin=obtained.origin,
                unify=self._settings.unify,
                start=cut.start,
                header=cut.header,
            )
            for piece, text in cut.texts.items()
        ]


def _opens_as(cut: Cut, expected: str, joint: Joint | None) -> bool:
    """Return whether an entry's first text opens with the expected words.

    Its opening as an earlier release read it counts too. `joint` is the split point at which the
    text starts, if any. Such a split itself wrote the expected words, and some of them may have
    been dropped since.
    """
    label, text = next(iter(cut.texts.items()))
    if opens_with(text, expected) or once_opened_with(text, cut.former_openings[label], expected):
        return True
    words = as_now_read(expected, text, cut.encoding, 0)
    if joint is not None and joint.words == expected:
        return locate(text, words, 0, False, joint.citation) == 0
    return words != expected and opens_with(text, words)


def _joined(values: Iterable[str]) -> str:
    return "; ".join(dict.fromkeys(filter(None, values)))
