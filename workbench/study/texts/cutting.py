"""This module turns an entry in study.toml and its files into the texts that it describes."""

import dataclasses
import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from workbench.errors import InputError
from workbench.study.manifest.entries import MOST_TEXTS, SourceEntry, TextEntry, TextSettings
from workbench.study.migrate import as_now_read, former_openings, recounted
from workbench.study.texts.sources import Loaded, format_of, joint_hash, name_of
from workbench.study.texts.split_points import Bounds
from workbench.text import parts
from workbench.text.document import Document, Dropped, Level, pooled
from workbench.text.enclitics import with_enclitics_apart
from workbench.text.language import Language, language
from workbench.text.places import Joint, token_of
from workbench.text.readers.beta_code import in_greek_letters
from workbench.text.readers.gutenberg import unwrapped
from workbench.text.readers.registry import FORMATS, Input, Parsed
from workbench.text.readers.tei import Contents
from workbench.text.spelling import forms_of
from workbench.text.text import Omission, Text
from workbench.text.units import units, with_headings


@dataclass(frozen=True)
class Cut:
    """A cut holds the tokenised texts that one entry of study.toml gives.

    They are keyed by the label of each piece, such as a chapter's number. The label is "" if the
    entry is one text.
    """

    texts: dict[str, Text]
    encoding: str
    contents: Contents
    older: dict[str, str]  # what the first release called a piece whose label is repeated
    former_openings: dict[str, list[str]]  # by piece, as earlier releases may have read them
    start: int  # the first token, if it is a range of tokens
    header: dict[str, str]
    neutral: str  # the hash of its files, with every line end as LF


class Cutter:
    """This class cuts the texts of one entry after another from their files.

    The last entry's files stay parsed, in case the next entry is another part of the same files.
    """

    def __init__(self, settings: TextSettings) -> None:
        self._settings = settings
        self._parsed: dict[str, Parsed] = {}

    def cut(
        self,
        entry: TextEntry,
        sources: Sequence[SourceEntry],
        data: Sequence[Loaded],
        bounds: Bounds,
    ) -> Cut:
        """Parse an entry's files, then select, clean and tokenise the texts that it describes.

        `data` holds the bytes of each of `sources`. If the entry is part of a text that the user
        split, `bounds` holds the split points at its two ends.
        """
        normalise = self._settings.normalise
        rules = language(sources[0].language or "").choosing(
            self._settings.unify if normalise else ()
        )
        replace = {old: new for source in sources for old, new in source.replace.items()}
        _check_replacements(replace, rules, entry.id)
        wanted = [member.part for member in entry.pool] or [entry.part]
        parsed = self._parse(sources, data)
        documents = []
        contents: Contents = {}
        for source, file, part in zip(sources, parsed, wanted, strict=True):
            document = parts.part(file.document, part, name_of(source))
            documents.append(unwrapped(document) if file.wrapped else document)
            for kind, names in file.contents.items():
                contents[kind] = list(dict.fromkeys([*contents.get(kind, ()), *names]))
        texts: dict[str, Text] = {}
        older, openings = dict[str, str](), dict[str, list[str]]()
        start = 0
        for label, old, document in _pieces(entry, sources, documents):
            if label == parts.BEFORE_PIECES and not old:
                _note_omission(texts, document.text)
                continue
            older |= {label: old} if old != label else {}
            document = with_enclitics_apart(document, rules)
            document, start = self._limited(document, entry, rules, bounds, parsed[0].encoding)
            text = Text.of(document, rules, replace, normalise)
            if len(text) >= entry.shortest:
                texts[label], openings[label] = text, former_openings(document, sources)
        if not texts:
            raise _nothing(entry, rules, name_of(sources[0]))
        encodings = ", ".join(dict.fromkeys(file.encoding for file in parsed))
        neutral = joint_hash([loaded.neutral for loaded in data])
        return Cut(
            texts, encodings, contents, older, openings, start, dict(parsed[0].header), neutral
        )

    def _parse(self, sources: Sequence[SourceEntry], data: Sequence[Loaded]) -> list[Parsed]:
        keys = []
        for source, loaded in zip(sources, data, strict=True):
            how = source.model_dump(include={"format", "encoding", "language", "tei", "cite"})
            format = format_of(source, loaded.data)
            keys.append(key := json.dumps([loaded.sha256, name_of(source), format, how]))
            if key not in self._parsed:
                self._parsed[key] = _read(source, loaded, format)
        self._parsed = {key: self._parsed[key] for key in keys}
        return [self._parsed[key] for key in keys]

    def _limited(
        self, document: Document, entry: TextEntry, rules: Language, bounds: Bounds, encoding: str
    ) -> tuple[Document, int]:
        """Return the document cut down to `first` and `tokens`, and the token where it starts."""
        if cap := entry.first or self._settings.first:
            document = parts.token_range(document, rules, 0, cap)
        if not entry.tokens:
            return document, 0
        start, stop = entry.tokens
        if any(bounds):
            whole = Text.of(document, rules)
            start, stop = (
                _joint_at(joint, token, whole, document, encoding)
                if joint and len(whole)
                else token
                for joint, token in zip(bounds, entry.tokens, strict=True)
            )
        return parts.token_range(document, rules, start, stop), start


def _joint_at(joint: Joint, token: int, whole: Text, document: Document, encoding: str) -> int:
    """Return where a split that was made at `token` lies in the unsplit text as it is now read."""
    joint = joint._replace(words=as_now_read(joint.words, whole, encoding, token))
    return token_of(joint, recounted(joint, token, whole, document), whole)


def _read(source: SourceEntry, loaded: Loaded, format: str) -> Parsed:
    name, rules = name_of(source), language(source.language or "")
    given = Input(loaded.data, name, source.encoding, rules, source.tei.model_dump(), source.format)
    parsed = FORMATS[format](given)
    document = in_greek_letters(parsed.document) if rules.code == "grc" else parsed.document
    return parsed._replace(document=parts.headed(document, source.cite, name))


def _pieces(
    entry: TextEntry, sources: Sequence[SourceEntry], documents: Sequence[Document]
) -> Iterator[tuple[str, str, Document]]:
    """Yield the label, the first release's label and the document of each text of an entry.

    Any text that no piece covers is yielded last, under the label `parts.BEFORE_PIECES`.
    """
    if not (entry.pieces or entry.by):
        members = [_dropped(*pair) for pair in zip(documents, sources, strict=True)]
        if len({member.source for member in entry.pool}) > 1:
            members = [
                document.with_level(Level.of("source", [(0, len(document.text), member.source)]))
                for document, member in zip(members, entry.pool, strict=True)
            ]
        yield "", "", pooled(members)
        return
    name = name_of(sources[0])
    document = with_headings(documents[0]) if entry.by else documents[0]
    if entry.by:
        pieces, before = units(document, entry.by, name)
    else:
        pieces, before = parts.pieces(document, entry.pieces or "", name)
    if entry.piece:
        wanted = {choice.casefold().strip() for choice in entry.piece}
        labels = [
            piece.older if piece.older.casefold() in wanted else piece.label for piece in pieces
        ]
        places = parts.choose(labels, entry.piece, "piece", name)
        pieces, before = [pieces[place] for place in places], "" if places[0] else before
        if len(wanted) == 1 and labels[places[0]].casefold() in wanted:
            pieces = [pieces[0]._replace(label="", older="")]
    if len(pieces) > MOST_TEXTS:
        cause = f"that cuts {len(pieces):,} pieces, and a study holds {MOST_TEXTS:,} texts"
        raise InputError(
            name,
            cause,
            "Choose a larger level." if entry.by else "Make the pattern match headings only.",
        )
    for piece in pieces:
        yield piece.label, piece.older, _dropped(document.take(piece.spans), sources[0])
    if before.strip():
        yield parts.BEFORE_PIECES, "", Document(before)


def _note_omission(texts: dict[str, Text], before: str) -> None:
    """Record the text left out before the pieces as an omission of the first piece that is kept."""
    for label, text in list(texts.items())[:1]:
        gone = Dropped.of(0, parts.BEFORE_PIECES, before)
        omission = Omission(gone.reason, 1, gone.words, [gone.sample])
        texts[label] = dataclasses.replace(text, omissions=[omission, *text.omissions])


def _dropped(document: Document, source: SourceEntry) -> Document:
    for pattern in source.drop:
        document = parts.drop(document, pattern, name_of(source))
    return document


def _check_replacements(replace: dict[str, str], rules: Language, text: str) -> None:
    for old, new in replace.items():
        if len(forms_of(new, rules)) > 1 or len(forms_of(old, rules)) > 1 or not new.strip():
            cause = f'replace "{old}" = "{new}" is not one word for one word'
            raise InputError(text, cause, "Correct it. To delete something, use drop.")


def _nothing(entry: TextEntry, rules: Language, name: str) -> InputError:
    if entry.shortest > 1:
        cause = f"no piece has {entry.shortest:,} tokens"
        return InputError(name, cause, "Lower `shortest`, or check the pattern.")
    if entry.tokens:
        cause = f"{entry.id} ends before token {entry.tokens[0]:,}"
        return InputError(name, cause, "Correct `tokens`.")
    script = f" in {rules.script} letters" if rules.own_script_only else ""
    remedy = "Check the file, its language, and what the study drops from it."
    return InputError(name, f"there are no words{script} to read", remedy)
