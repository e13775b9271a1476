"""The reader of TEI: P5, EpiDoc and P4."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from workbench.errors import InputError, listing
from workbench.text.document import Document
from workbench.text.readers.tei_levels import Citations, division_type
from workbench.text.readers.typesetter import Typesetter
from workbench.text.readers.xml import Element, Entities, tag
from workbench.text.spelling import bare

Contents = dict[str, list[str]]
"""The element names, division types and speakers that a file has, under these keys:"""
ELEMENTS, DIVISIONS, SPEAKERS = "elements", "divisions", "speakers"

KINDS = {
    "keep": ELEMENTS,
    "drop": ELEMENTS,
    "only": ELEMENTS,
    "drop_divisions": DIVISIONS,
    "only_divisions": DIVISIONS,
    "drop_speakers": SPEAKERS,
    "only_speakers": SPEAKERS,
}


def _names(names: str) -> frozenset[str]:
    return frozenset(names.split())


_EDITORIAL = _names(
    "teiheader front back note head speaker label stage castlist bibl biblstruct listbibl del "
    "surplus gap rdg wit witdetail am fw figure figdesc desc trailer index interp interpgrp"
)
_AROUND_AN_EDITION = _names("apparatus translation commentary bibliography")
_PREFERRED = _names("corr expan reg")
_DIVISIONS = _names("div div0 div1 div2 div3 div4 div5 div6 div7")
_PARAGRAPHS = _DIVISIONS | _names("p ab lg sp head body front back opener closer table list")
_LINES = _names("l item row speaker stage trailer dateline salute signed byline u")
_WHOLE_WORDS = _names("q quote cit said note bibl label gap cell w s fw figure")
_BREAKS = _names("lb pb cb milestone")


def folded(name: str) -> str:
    return bare(name.casefold()).strip(" \t\n#<>.:")


def read_tei(
    root: Element, name: str, choices: Mapping[str, Sequence[str]]
) -> tuple[Document, Contents]:
    """`choices` has the keys of `KINDS`."""
    texts = list(_outermost(root, ("text", "body")))
    if not texts:
        cause = f"this is not TEI: <{tag(root)}> has no <text> or <body>"
        raise InputError(name, cause, "Convert it to TEI or to plain text.")
    reader = _Reader(root, name, choices)
    for text in texts:
        reader.read(text, reader.only)
    contents = {kind: list(found) for kind, found in reader.seen.items()}
    for key in sorted(reader.only):
        if not reader.chosen[key] & reader.seen[KINDS[key]].keys():
            cause = f"tei.{key} = {listing(choices[key])} matches nothing"
            has = listing(contents[KINDS[key]], 30) or "none"
            raise InputError(name, cause, f"The file's {KINDS[key]} are: {has}.")
    page = reader.page
    return Document(page.text(), reader.citations.levels(page.length), page.dropped), contents


def _outermost(element: Element, names: Sequence[str]) -> Iterator[Element]:
    if tag(element) in names:
        yield element
    elif tag(element) != "teiheader":
        for child in element:
            yield from _outermost(child, names)


class _Reader:
    def __init__(self, root: Element, name: str, choices: Mapping[str, Sequence[str]]) -> None:
        self.chosen = {key: frozenset(map(folded, choices.get(key, ()))) for key in KINDS}
        self.only = frozenset(key for key in KINDS if key.startswith("only") and self.chosen[key])
        self.seen: dict[str, dict[str, None]] = {ELEMENTS: {}, DIVISIONS: {}, SPEAKERS: {}}
        self.page = Typesetter()
        self.citations = Citations()
        self._entities = Entities(root, name)
        kept = self.chosen["keep"] | self.chosen["only"]
        self._dropped = _EDITORIAL - kept | self.chosen["drop"]
        self._preferred = kept, _PREFERRED - self.chosen["drop"]
        self._dropped_divisions = self.chosen["drop_divisions"]
        if any(element.get("type") == "edition" for element in root.iter("{*}div")):
            self._dropped_divisions |= _AROUND_AN_EDITION - self.chosen["only_divisions"]

    def read(self, element: Element, unmet: frozenset[str], muted: bool = False) -> None:
        """Text is kept once no `only…` key is `unmet`. Muted verse is read for its numbers."""
        page, name = self.page, tag(element)
        if not name:
            self._write(self._entities.text(element), unmet, muted)
            return
        if name in _BREAKS or name == "g":
            self._break(name, element)
        names = {ELEMENTS: [name]}
        if name in _DIVISIONS:
            kinds = division_type(element), element.get("type", ""), element.get("subtype", "")
            names[DIVISIONS] = [folded(kind) for kind in kinds if kind]
        elif name in ("sp", "said", "u"):
            names[SPEAKERS] = _speakers(element)
        for kind, found in names.items():
            self.seen[kind].update(dict.fromkeys(found))
        self._edge(name)
        if name in self._dropped:
            self._omit(f"<{name}>", element, muted)
            self._edge(name)
            return
        if reason := self._reason(names):
            self._omit(reason, element, muted)
            muted = True
        if unmet:
            unmet = frozenset(
                k for k in unmet if self.chosen[k].isdisjoint(names.get(KINDS[k], ()))
            )
        start = page.length
        line = self.citations.verse_label(element) if name == "l" else ""
        if name in _DIVISIONS:
            self.citations.open_division(element, start)
        self._children(element, name, unmet, muted)
        if name in _DIVISIONS:
            self.citations.close_division(page.length)
        elif name == "l":
            self.citations.verse(start, page.length, line)
        elif name == "w":
            self.citations.tag(element, start, page.length)
        self._edge(name)

    def _children(self, element: Element, name: str, unmet: frozenset[str], muted: bool) -> None:
        alternatives = name in ("choice", "subst")  # the white space between them is layout
        one = self._one_of(element) if name == "choice" else None
        if element.text and not (alternatives and element.text.isspace()):
            self._write(element.text, unmet, muted)
        for child in element:
            if one is None or child is one:
                self.read(child, unmet, muted)
            else:
                self._omit(f"<{tag(child)}> in <choice>", child, muted)
            if child.tail and not (alternatives and child.tail.isspace()):
                self._write(child.tail, unmet, muted)

    def _one_of(self, choice: Element) -> Element | None:
        offered = [child for child in choice if tag(child) not in self._dropped]
        ranked = (child for names in self._preferred for child in offered if tag(child) in names)
        return next(ranked, offered[0] if offered else None)

    def _reason(self, names: Mapping[str, Iterable[str]]) -> str:
        for kind in names.get(DIVISIONS, ()):
            if kind in self._dropped_divisions:
                return f'division "{kind}"'
        for speaker in names.get(SPEAKERS, ()):
            if speaker in self.chosen["drop_speakers"]:
                return f'speaker "{speaker}"'
        return ""

    def _write(self, text: str, unmet: frozenset[str], muted: bool) -> None:
        if unmet and not muted:
            self.page.omit(f"outside tei.{min(unmet)}", text)
        self.page.write(" " if unmet or muted else text)

    def _omit(self, reason: str, element: Element, muted: bool) -> None:
        self.seen[ELEMENTS].update(dict.fromkeys(filter(None, map(tag, element.iter()))))
        if not muted:
            self.page.omit(reason, " ".join(element.itertext()))

    def _edge(self, name: str) -> None:
        if name in _PARAGRAPHS:
            self.page.block("\n\n")
        elif name in _LINES:
            self.page.space("\n")
        elif name in _WHOLE_WORDS:
            self.page.end_word()

    def _break(self, name: str, element: Element) -> None:
        inside_word = element.get("break") == "no" or element.get("type") in ("worddiv", "inWord")
        if inside_word or element.get("ref", "").startswith("char:EOL"):
            self.page.join()
        elif name == "milestone":
            self.page.may_break()
        elif name != "g":
            self.page.space("\n")
        self.citations.mark(name, element, self.page.length)


def _speakers(speech: Element) -> list[str]:
    labels = ("".join(child.itertext()) for child in speech if tag(child) in ("speaker", "label"))
    return [folded(name) for name in (*speech.get("who", "").split(), *labels) if name.strip()]
