"""This module reads Text-Fabric, in which a work is a folder with one file for each feature."""

import re
from collections.abc import Iterator, Mapping
from itertools import accumulate
from unicodedata import normalize

from workbench.errors import InputError, listing
from workbench.text.decoding import decode
from workbench.text.document import Document, Level

_MOST_SLOTS = 100_000_000
_LONGEST_TEMPLATE = 200
_MOST_GROWTH = 50  # of a feature once its ranges are written out, against all the files
_ESCAPE = re.compile(r"\\([tn\\])")
_ESCAPED = {"t": "\t", "n": "\n", "\\": "\\"}
_FIELD = re.compile(r"\{([^}]+)\}")
_PERSEUS = "{pre}{orig}{post}"
_ABSENT = "\0"  # an empty value is a value: only a node with none falls back
_LOST_UNDERDOT = re.compile(r"[\u0300-\u03ff\u1f00-\u1fff]\?$")
_NODES = re.compile(r"[0-9]{1,10}(?:[-,][0-9]{1,10})*")


class _Folder:
    def __init__(self, files: Mapping[str, bytes], name: str) -> None:
        self.files, self.name = files, name
        self.size = sum(map(len, files.values()))

    def _parts(self, feature: str) -> tuple[list[str], list[str]]:
        if (file := f"{feature}.tf") not in self.files:
            cause = f"this Text-Fabric source lacks {file}"
            raise InputError(self.name, cause, f"Add it. It has: {listing(self.files)}.")
        text = decode(self.files[file], f"{self.name}/{file}", "utf-8", "")[0]
        head, _, body = text.replace("\r\n", "\n").partition("\n\n")
        if not head.startswith("@"):
            raise self.damaged(feature, "it has no header")
        return head.split("\n"), body.removesuffix("\n").split("\n")

    def header(self, feature: str) -> dict[str, str]:
        pairs = (line[1:].partition("=") for line in self._parts(feature)[0])
        return {key: value for key, _, value in pairs}

    def rows(self, feature: str) -> Iterator[tuple[int, int, str]]:
        """Read each line of a feature's file as a first node, a last node and a value.

        A line with no node goes on from the line before.
        """
        node = 0
        for line in self._parts(feature)[1]:
            nodes, tab, value = line.partition("\t")
            if not tab:
                node += 1
                yield node, node, line
                continue
            ranges = self.ranges(feature, nodes)
            yield from ((first, last, value) for first, last in ranges)
            node = max(last for _, last in ranges)

    def ranges(self, feature: str, nodes: str) -> list[tuple[int, int]]:
        if not _NODES.fullmatch(nodes):
            raise self.damaged(feature, f'"{nodes[:30]}" is not a list of nodes')
        ends = ([int(end) for end in item.split("-")] for item in nodes.split(","))
        return [(min(pair), max(pair)) for pair in ends]

    def values(self, feature: str, first: int, last: int, absent: str = "") -> list[str]:
        values = [absent] * (last - first + 1)
        room, letters = 2 * len(values), _MOST_GROWTH * self.size
        for start, stop, value in self.rows(feature):
            if "\\" in value:
                value = _unescaped(value)
            nodes = range(max(start, first), min(stop, last) + 1)
            if (room := room - len(nodes)) < 0:
                raise self.damaged(feature, "it gives the same nodes again and again")
            if (letters := letters - len(nodes) * len(value)) < 0:
                raise self.damaged(feature, "it gives far more text than the files can hold")
            for node in nodes:
                values[node - first] = value
        return values

    def damaged(self, feature: str, cause: str) -> InputError:
        return InputError(f"{self.name}/{feature}.tf", cause, "Get a whole copy of the work.")


def read_fabric(files: Mapping[str, bytes], name: str) -> Document:
    folder = _Folder(files, name)
    settings = folder.header("otext") if "otext.tf" in files else {}
    types = list(folder.rows("otype"))
    slots = max(last for _, last, kind in types if kind == types[0][2])
    if max(last for _, last, _ in types) > min(_MOST_SLOTS, folder.size):
        raise folder.damaged("otype", "it counts more nodes than the files can hold")
    words = [normalize("NFC", word) for word in _words(folder, settings, types, slots)]
    offsets = [0, *accumulate(map(len, words))]
    kinds = settings.get("sectionTypes", "").split(",")
    sections = dict(zip(kinds, settings.get("sectionFeatures", "").split(","), strict=False))
    levels = []
    for kind, feature in sections.items():
        nodes = [(first, last) for first, last, found in types if found == kind]
        if nodes and {f"{feature}.tf", "oslots.tf"} <= files.keys():
            units = _sections(folder, feature, nodes[0][0], max(last for _, last in nodes), slots)
            rows = [(offsets[first - 1], offsets[last], label) for first, last, label in units]
            levels.append(Level.of(kind.casefold(), rows, cited=len(rows) > 1))
    return Document("".join(words), levels)


def fabric_header(files: Mapping[str, bytes], name: str) -> dict[str, str]:
    settings = _Folder(files, name).header("otext") if "otext.tf" in files else {}
    keys = {"author": "author", "title": "title", "editor": "edition", "availability": "licence"}
    return {key: settings[field] for field, key in keys.items() if settings.get(field)}


def _words(
    folder: _Folder, settings: Mapping[str, str], types: list[tuple[int, int, str]], slots: int
) -> list[str]:
    """Return what each slot (a word's place) prints, according to the corpus's template."""
    template = settings.get("fmt:text-orig-full")
    # In the converter of Perseus's texts, `orig` has the punctuation that its template adds again.
    if not template or (template == _PERSEUS and "orig.tf" in folder.files):
        words = _spaced(folder.values("orig", 1, slots))
        return [f"{word}\n" if word.endswith("-") else word for word in words]
    if len(template) > _LONGEST_TEMPLATE:
        raise folder.damaged("otext", f"its text format is over {_LONGEST_TEMPLATE} characters")
    kind, _, rest = template.partition("#")
    nodes = [(first, last) for first, last, found in types if found == kind] if rest else []
    if not nodes or nodes[0][0] == 1:
        return _filled(folder, rest if nodes else template, 1, slots)
    words, first, last = [""] * slots, nodes[0][0], max(last for _, last in nodes)
    held = folder.values("oslots", first, last)
    for word, own in zip(_filled(folder, rest, first, last), held, strict=True):
        words[min(max(min(folder.ranges("oslots", own))[0], 1), slots) - 1] += word
    return words


def _filled(folder: _Folder, template: str, first: int, last: int) -> list[str]:
    """Fill a template, in which `{a/b:c}` is a node's feature a, or else b, or else the text c."""
    columns = []
    for place, piece in enumerate(_FIELD.split(_unescaped(template))):
        if not place % 2:
            columns.append([piece] * (last - first + 1))
            continue
        names, _, default = piece.partition(":")
        present = [name for name in names.split("/") if f"{name}.tf" in folder.files]
        options = [
            folder.values(name, first, last, _ABSENT) for name in present or [names][: not default]
        ]
        rows = zip(*options, [default] * (last - first + 1), strict=True)
        columns.append([next(value for value in row if value != _ABSENT) for row in rows])
    return ["".join(row) for row in zip(*columns, strict=True)]


def _unescaped(value: str) -> str:
    return _ESCAPE.sub(lambda found: _ESCAPED[found[1]], value)


def _spaced(words: list[str]) -> list[str]:
    """A slot is a whole word, even where the converter lost the space after it.

    But it does cut words at line-end hyphens, at the brackets of a restoration, and at
    the dot under a doubtful Greek letter, which it prints as "?".
    """
    following = ""
    for slot in reversed(range(len(words))):
        if word := words[slot]:
            if word[-1] == "?" and _LOST_UNDERDOT.search(word):
                words[slot] = f"{word[:-1]}\u0323"
            elif not (word[-1].isspace() or word[-1] in "-[]" or following.isspace()):
                words[slot] += " "
            following = word[0]
    return words


def _sections(
    folder: _Folder, feature: str, first: int, last: int, slots: int
) -> list[tuple[int, int, str]]:
    """Return each section's first slot, last slot and label, unless it holds others of its kind."""
    labels = folder.values(feature, first, last)
    units = []
    for label, held in zip(labels, folder.values("oslots", first, last), strict=True):
        ranges = folder.ranges("oslots", held)
        start, stop = min(a for a, _ in ranges), max(b for _, b in ranges)
        if not 1 <= start <= stop <= slots:
            raise folder.damaged("oslots", "a section lies outside the text")
        units.append((start, stop, label.strip()))
    units.sort(key=lambda unit: (unit[0], -unit[1]))
    nexts = [start for start, _, _ in units[1:]] + [slots + 1]
    cut = ((a, min(b, after - 1), label) for (a, b, label), after in zip(units, nexts, strict=True))
    return [(start, stop, label) for start, stop, label in cut if start <= stop and label]
