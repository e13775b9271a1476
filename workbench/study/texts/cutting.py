"""From an entry in study.toml and its files to the texts that it means."""

import dataclasses
import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from workbench.errors import InputError
from workbench.study.manifest.entries import MOST_TEXTS, SourceEntry, TextEntry
from workbench.study.texts.sources import Loaded, format_of, name_of
from workbench.text import parts
from workbench.text.document import Document, Dropped, Level, pooled
from workbench.text.language import Language, language
from workbench.text.readers.plain import unwrapped
from workbench.text.readers.registry import FORMATS, Input, Parsed
from workbench.text.readers.tei import Contents
from workbench.text.spelling import forms_of
from workbench.text.text import Omission, Text


@dataclass(frozen=True)
class Cut:
    """An entry's texts by piece (the label is "" for an entry that is one text)."""

    texts: dict[str, Text]
    encoding: str
    contents: Contents
    older: dict[str, str]  # what the first release called a piece whose label is repeated


class Cutter:
    """Reads entries in turn. The last entry's files stay parsed, for the next part of them."""

    def __init__(self, normalise: bool, first: int | None) -> None:
        self._normalise = normalise
        self._first = first
        self._parsed: dict[str, Parsed] = {}

    def cut(self, entry: TextEntry, sources: Sequence[SourceEntry], data: Sequence[Loaded]) -> Cut:
        rules = language(sources[0].language or "")
        replace = {old: new for source in sources for old, new in source.replace.items()}
        _check_replacements(replace, rules, entry.id)
        wanted = [member.part for member in entry.pool] or [entry.part]
        parsed = self._parse(sources, data)
        documents = []
        contents: Contents = {}
        for source, loaded, file, part in zip(sources, data, parsed, wanted, strict=True):
            document = parts.part(file.document, part, name_of(source))
            plain = format_of(source, loaded.data) == "text"
            documents.append(unwrapped(document) if plain else document)
            for kind, names in file.contents.items():
                contents[kind] = list(dict.fromkeys([*contents.get(kind, ()), *names]))
        texts: dict[str, Text] = {}
        older: dict[str, str] = {}
        for label, old, document in _pieces(entry, sources, documents):
            if label == parts.BEFORE_PIECES and not old:
                _note_omission(texts, document.text)
                continue
            older |= {label: old} if old != label else {}
            text = Text.of(self._limited(document, entry, rules), rules, replace, self._normalise)
            if len(text) >= entry.shortest:
                texts[label] = text
        if not texts:
            raise _nothing(entry, rules, name_of(sources[0]))
        return Cut(
            texts, ", ".join(dict.fromkeys(file.encoding for file in parsed)), contents, older
        )

    def _parse(self, sources: Sequence[SourceEntry], data: Sequence[Loaded]) -> list[Parsed]:
        keys = []
        for source, loaded in zip(sources, data, strict=True):
            how = source.model_dump(include={"encoding", "language", "tei", "cite"})
            keys.append(key := json.dumps([loaded.sha256, format_of(source, loaded.data), how]))
            if key not in self._parsed:
                self._parsed[key] = _read(source, loaded)
        self._parsed = {key: self._parsed[key] for key in keys}
        return [self._parsed[key] for key in keys]

    def _limited(self, document: Document, entry: TextEntry, rules: Language) -> Document:
        cap = entry.first or self._first
        if cap:
            document = parts.token_range(document, rules, 0, cap)
        return parts.token_range(document, rules, *entry.tokens) if entry.tokens else document


def _read(source: SourceEntry, loaded: Loaded) -> Parsed:
    name, code_page = name_of(source), language(source.language or "").code_page
    given = Input(loaded.data, name, source.encoding, code_page, source.tei.model_dump())
    document, encoding, contents = FORMATS[format_of(source, loaded.data)](given)
    for level, pattern in reversed(source.cite.items()):
        document = parts.headed(document, level, pattern, name)
    return Parsed(document, encoding, contents)


def _pieces(
    entry: TextEntry, sources: Sequence[SourceEntry], documents: Sequence[Document]
) -> Iterator[tuple[str, str, Document]]:
    """Each text's label, its older label and its document; and last, what no piece covers."""
    if not entry.pieces:
        members = [_dropped(*pair) for pair in zip(documents, sources, strict=True)]
        if len({member.source for member in entry.pool}) > 1:
            members = [
                document.with_level(Level.of("source", [(0, len(document.text), member.source)]))
                for document, member in zip(members, entry.pool, strict=True)
            ]
        yield "", "", pooled(members)
        return
    name = name_of(sources[0])
    found, before = parts.pieces(documents[0], entry.pieces, name)
    if entry.piece:
        wanted = {each.casefold().strip() for each in entry.piece}
        labels = [each.older if each.older.casefold() in wanted else each.label for each in found]
        places = parts.choose(labels, entry.piece, "piece", name)
        found, before = [found[place] for place in places], "" if places[0] else before
        if len(wanted) == 1 and labels[places[0]].casefold() in wanted:
            found = [found[0]._replace(label="", older="")]
    if len(found) > MOST_TEXTS:
        cause = f"the pattern cuts {len(found):,} pieces, and a study holds {MOST_TEXTS:,} texts"
        raise InputError(name, cause, "Make the pattern match headings only.")
    for piece in found:
        yield piece.label, piece.older, _dropped(documents[0].take([piece.span]), sources[0])
    if before.strip():
        yield parts.BEFORE_PIECES, "", Document(before)


def _note_omission(texts: dict[str, Text], before: str) -> None:
    """The first piece that is kept says what was left out before it."""
    for label, text in list(texts.items())[:1]:
        _, reason, words, sample = Dropped.of(0, parts.BEFORE_PIECES, before)
        texts[label] = dataclasses.replace(
            text, omissions=[Omission(reason, 1, words, [sample]), *text.omissions]
        )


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
