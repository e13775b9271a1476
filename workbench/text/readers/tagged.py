"""This module reads tagged text: CoNLL-U, MorphGNT's columns, other columns, and word_TAG."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from math import ceil
from typing import Any, NamedTuple
from unicodedata import normalize

from workbench.errors import InputError
from workbench.text.document import Document, Dropped, Level, layer_level
from workbench.text.readers.verses import nested_levels

OTHER_COLUMNS = "columns beside the words"
_CONLLU = re.compile(r"\d+(?:[-.]\d+)?(?:\t[^\t]*){9,}")
_MORPHGNT = re.compile(r"(\d\d)(\d\d)(\d\d) (\S\S) \S{8} (\S+) \S+ \S+ (\S+)")
_COLUMNS = re.compile(r"\S+(?:\t\S+)+")
_WORD_TAG = re.compile(r"(\S+)[_/]([A-Z][\w$+:.-]*|[^\w\s]+)")
_NO_SPACE_BEFORE = re.compile(r"[.,;:!?·)\]]+")
_SAMPLE = 20_000  # characters


class TaggedWord(NamedTuple):
    form: str
    lemma: str = ""
    pos: str = ""
    after: str = " "
    place: tuple[str, ...] = ()


def tagging_of(text: str) -> str | None:
    """Return the tagged format that a plain file is really in, if its words are tagged."""
    sample = text[:_SAMPLE]
    lines = [line for line in sample.splitlines() if line.strip() and line[0] not in "#<"]

    def mostly(pattern: re.Pattern[str], items: list[str], least: int) -> bool:
        spare = len(items) - max(least, ceil(0.8 * (len(items) - 1)))
        misses = (item for item in items if not pattern.fullmatch(item.strip()))
        return spare >= 0 and len(list(islice(misses, spare + 1))) <= spare

    if sample.startswith("# global.columns") or mostly(_CONLLU, lines, 1):
        return "conllu"
    if mostly(_MORPHGNT, lines, 1):
        return "morphgnt"
    if mostly(_COLUMNS, lines, 3):
        return "columns"
    tagged = "_" in sample or "/" in sample
    return "word-tag" if tagged and mostly(_WORD_TAG, sample.split(None, 200)[:200], 3) else None


def read_conllu(text: str, name: str) -> Document:
    from conllu import parse
    from conllu.exceptions import ParseException

    raw: dict[str, Any] = dict.fromkeys(("feats", "head", "deps", "misc"), lambda row, i: row[i])
    try:
        sentences = parse(text.replace("\r\n", "\n").replace("\r", "\n"), field_parsers=raw)
    except (ParseException, ValueError, IndexError) as error:
        cause = f"this is not valid CoNLL-U ({error!s:.80})"
        raise InputError(name, cause, "Check that its columns are parted by tabs.") from error
    words = (
        word for n, sentence in enumerate(sentences, 1) for word in _sentence(sentence, str(n))
    )
    return tagged_document(words, ("sentence",))


def _sentence(tokens: list[Any], number: str) -> Iterator[TaggedWord]:
    """Read one sentence. A word of several parts ("del") counts once, with their tags joined."""
    tokens = [t for t in tokens if not (isinstance(t.get("id"), tuple) and t["id"][1] == ".")]
    at = 0
    while at < len(tokens):
        token, id = tokens[at], tokens[at].get("id")
        size = max(id[2] - id[0] + 1, 0) if isinstance(id, tuple) else 0
        parts, at = tokens[at + 1 : at + 1 + size] or [token], at + 1 + size
        lemma, pos, xpos = (
            "+".join(value for part in parts if (value := part.get(key)) not in (None, "_"))
            for key in ("lemma", "upos", "xpos")
        )
        form = token.get("form") or ""
        joined = "SpaceAfter=No" in (token.get("misc") or "")
        after = "\n" if at >= len(tokens) else "" if joined else " "
        yield TaggedWord(form, lemma, pos or xpos, after, (number,))


def read_morphgnt(text: str, name: str) -> Document:
    def words() -> Iterator[TaggedWord]:
        for number, line in enumerate(map(str.strip, text.splitlines()), 1):
            if found := _MORPHGNT.fullmatch(line):
                book, chapter, verse, pos, form, lemma = found.groups()
                place = tuple(str(int(number)) for number in (book, chapter, verse))
                yield TaggedWord(form, lemma, pos.strip("-"), " ", place)
            elif line:
                cause = f"line {number:,} lacks MorphGNT's seven columns"
                raise InputError(name, cause, "Mend that line, or get a whole copy of the file.")

    return tagged_document(words(), ("book", "chapter", "verse"))


def read_columns(text: str, name: str) -> Document:
    """Read a file with one word on each line. Three columns are the word, its tag and its lemma."""
    rows = [line.strip().split("\t") for line in text.splitlines() if "\t" in line.strip()]
    if not rows:
        raise InputError(name, "it has no columns parted by tabs", "Check its `format`.")
    numbered = sum(row[0].isdecimal() for row in rows) > len(rows) / 2
    rows = [row[numbered:] for row in rows]
    width = Counter(map(len, rows)).most_common(1)[0][0]
    rows = [[*row, "", ""] for row in rows]
    if width not in (2, 3):
        found = tagged_document(TaggedWord(row[0]) for row in rows)
        note = Dropped.of(0, OTHER_COLUMNS, " ".join(rows[0][1:]))
        return Document(found.text, found.levels, [note])
    # Tags are fewer than lemmas, whichever comes first.
    tag, lemma = (
        sorted((1, 2), key=lambda c: len({row[c] for row in rows})) if width == 3 else (1, 2)
    )
    return tagged_document(
        TaggedWord(row[0], row[0] if row[lemma] == "<unknown>" else row[lemma], row[tag])
        for row in rows
    )


def read_word_tags(text: str, name: str) -> Document:
    def words() -> Iterator[TaggedWord]:
        for items in map(str.split, text.splitlines()):
            for left, item in enumerate(items, 1 - len(items)):
                found = _WORD_TAG.fullmatch(item)
                form, pos = found.groups() if found else (item, "")
                yield TaggedWord(form, "", pos, " " if left else "\n")

    return tagged_document(words())


def tagged_document(words: Iterable[TaggedWord], levels: tuple[str, ...] = ()) -> Document:
    """Return running text with layers of lemmas and tags. `levels` names each word's `place`."""
    pieces: list[str] = []
    layers: dict[str, list[tuple[int, int, str]]] = {"lemma": [], "pos": []}
    starts, places, at = [], [], 0
    for word in words:
        form = normalize("NFC", word.form)
        if pieces[-1:] == [" "] and _NO_SPACE_BEFORE.fullmatch(form):
            at -= len(pieces.pop())
        elif pieces[-1:] == [""] and pieces[-2][-1:].isalpha() and form[:1].isalpha():
            pieces[-1], at = " ", at + 1  # two tagged words stay two
        for layer, value in (("lemma", word.lemma), ("pos", word.pos)):
            if value and form:
                layers[layer].append((at, at + len(form), normalize("NFC", value)))
        starts.append(at)
        places.append(list(word.place))
        pieces += [form, word.after]
        at += len(form) + len(word.after)
    tags = [Level.of(layer_level(name), units, False) for name, units in layers.items() if units]
    return Document("".join(pieces), [*nested_levels(levels, starts, places, at), *tags])
