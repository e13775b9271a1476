"""This module reads TEI files, in P5, EpiDoc or P4."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

from workbench.errors import InputError, listing
from workbench.text.document import Document
from workbench.text.readers.tei_languages import Languages
from workbench.text.readers.tei_levels import Citations, division_type
from workbench.text.readers.tei_metre import TeiScansion
from workbench.text.readers.typesetter import Typesetter
from workbench.text.readers.xml import Element, Entities, tag
from workbench.text.spelling import bare

Contents = dict[str, list[str]]
"""The element names, division types and speakers that a file has, under these keys:"""
ELEMENTS, DIVISIONS, SPEAKERS = "elements", "divisions", "speakers"

_ID = "{http://www.w3.org/XML/1998/namespace}id"
_XINCLUDE = "http://www.w3.org/2001/XInclude"
_FEW_LETTERS = 4  # a gap of more may have held a word's end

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
_LATER_EDITORIAL = _names("listapp metamark formula listperson castgroup castitem include rt")
_MATTER = _names("front back")
_AROUND_AN_EDITION = _names("apparatus translation commentary bibliography")
_PREFERRED = _names("corr expan reg")
_DIVISIONS = _names("div div0 div1 div2 div3 div4 div5 div6 div7")
_PARAGRAPHS = _DIVISIONS | _names("p ab lg sp head body front back opener closer table list")
_LINES = _names("l item row speaker stage trailer dateline salute signed byline u")
_WHOLE_WORDS = _names(
    "q quote cit said note bibl label gap cell w s fw figure forename surname addname genname "
    "rolename namelink formula"
)
_ELEMENTS_ONLY = _names("choice subst app rdggrp ruby")  # the white space between them is layout
_SEPARATORS = _names("interpunct punct middot hedera")
INCLUDED = "<xi:include>"
_BREAKS = _names("lb pb cb milestone")


def folded(name: str) -> str:
    return bare(name.casefold()).strip(" \t\n#<>.:")


def read_tei(
    root: Element, name: str, choices: Mapping[str, Sequence[str]], language: str = ""
) -> tuple[Document, Contents]:
    """Return a TEI file's running text, and the kinds of content that it offers to choose from.

    `choices` has the keys of `KINDS`, and `language` is the code of the study's language.
    """
    texts = list(_outermost(root, ("text", "body")))
    included = [include.get("href", "") for include in root.iter(f"{{{_XINCLUDE}}}include")]
    if included and not any("".join(text.itertext()).strip() for text in texts):
        cause = "its text is in other files (xi:include), and those are never loaded"
        raise InputError(name, cause, f"Add them as texts of their own: {listing(included)}.")
    if not texts:
        cause = f"this is not TEI: <{tag(root)}> has no <text> or <body>"
        raise InputError(name, cause, "Convert it to TEI or to plain text.")
    reader = _Reader(root, name, choices, Languages(texts, language))
    for text in texts:
        reader.read(text, reader.only)
    contents = {kind: list(found) for kind, found in reader.seen.items()}
    for key in sorted(reader.only):
        if not reader.chosen[key] & reader.seen[KINDS[key]].keys():
            cause = f"tei.{key} = {listing(choices[key])} matches nothing"
            has = listing(contents[KINDS[key]], 30) or "none"
            raise InputError(name, cause, f"The file's {KINDS[key]} are: {has}.")
    page = reader.page
    levels = [*reader.citations.levels(page.length), *reader.scansion.levels()]
    return Document(page.text(), levels, page.dropped), contents


def _outermost(element: Element, names: Sequence[str]) -> Iterator[Element]:
    if tag(element) in names:
        yield element
    elif tag(element) != "teiheader":
        for child in element:
            yield from _outermost(child, names)


class _Reader:
    def __init__(
        self, root: Element, name: str, choices: Mapping[str, Sequence[str]], languages: Languages
    ) -> None:
        self.chosen = {key: frozenset(map(folded, choices.get(key, ()))) for key in KINDS}
        self.only = frozenset(key for key in KINDS if key.startswith("only") and self.chosen[key])
        self.seen: dict[str, dict[str, None]] = {ELEMENTS: {}, DIVISIONS: {}, SPEAKERS: {}}
        self.page = Typesetter()
        self.citations = Citations()
        self.scansion = TeiScansion(root)
        self._cast = _cast(root)
        self._entities = Entities(root, name)
        kept = self.chosen["keep"] | self.chosen["only"]
        self._dropped = (_EDITORIAL | _LATER_EDITORIAL) - kept | self.chosen["drop"]
        self._languages = None if "foreign" in kept else languages
        self._struck_until: set[str] = set()  # the anchors at which a delSpan ends
        self._ids = {e.get(_ID) for e in root.iter("{*}*")} if _has(root, "delSpan") else set()
        self._preferred = kept, _PREFERRED - self.chosen["drop"]
        self._dropped_divisions = self.chosen["drop_divisions"]
        if any(element.get("type") == "edition" for element in root.iter("{*}div")):
            self._dropped_divisions |= _AROUND_AN_EDITION - self.chosen["only_divisions"]

    def read(self, element: Element, unmet: frozenset[str], muted: bool = False) -> None:
        """Read an element and its children into the page.

        Text is kept once no `only…` key of the study is `unmet`. Verse that is left out is still
        read for its line numbers.
        """
        page, name = self.page, tag(element)
        if not name:
            self._write(self._entities.text(element), unmet, muted)
            return
        if name in _BREAKS or name in ("g", "space"):
            self._break(name, element)
        if self._ids:
            self._follow_deletions(name, element)
        names = {ELEMENTS: [name]}
        if name in _DIVISIONS:
            kinds = division_type(element), element.get("type", ""), element.get("subtype", "")
            names[DIVISIONS] = [folded(kind) for kind in kinds if kind]
        elif name in ("sp", "said", "u"):
            names[SPEAKERS] = _speakers(element)
        for kind, found in names.items():
            self.seen[kind].update(dict.fromkeys(found))
        if not _inside_word(name, element, "MF"):
            self._edge(name)
        if name in self._dropped and not (name == "del" and _parent(element) == "restore"):
            self._drop(name, element, muted)
            return
        if reason := self._aside(name, element) or self._foreign(name, element):
            self._omit(reason, element, muted, once_read=True)
            if name not in ("l", "lg", "sp"):
                self._edge(name)
                return
            muted = True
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
        if name == "num":
            page.end_numeral()
        if name in _DIVISIONS:
            self.citations.close_division(page.length)
        elif name == "l":
            self.citations.verse(start, page.length, line)
            self.scansion.note(element, start, page.length)
        elif name in ("sp", "said", "u"):
            self.citations.speech(start, page.length, _speaker(element, self._cast))
        elif name == "w":
            self.citations.tag(element, start, page.length)
        if _inside_word(name, element, "IM"):
            page.join()
        else:
            self._edge(name)

    def _drop(self, name: str, element: Element, muted: bool) -> None:
        if name == "include":
            self.page.omit(INCLUDED, element.get("href", "?"))
        self._omit(f"<{name}>", element, muted, name in _LATER_EDITORIAL)
        if not _inside_word(name, element, ""):
            self._edge(name)

    def _foreign(self, name: str, element: Element) -> str:
        reason = self._languages.foreign(element, name) if self._languages else ""
        if reason:
            self.seen[ELEMENTS]["foreign"] = None
        return reason

    def _aside(self, name: str, element: Element) -> str:
        """Say why an element is no text, if it is front matter or a variant of its neighbour."""
        if name in _DIVISIONS and (matter := element.get("n")) in self._dropped & _MATTER:
            return f"<{matter}>"  # Perseus files Terence's introductions as an act called "front"
        if name == "app" and _points_to_text(element):
            return "<app> beside the text"
        if name == "reg" and _parent(element) == "name" and _has(element.getparent(), "placeName"):
            return "<reg> beside a place's name"
        if name == "abbr" and _parent(element) == "expan" and _is_spelt_out(element):
            return "<abbr> beside its expansion"
        if name == "lem" and _parent(element) == "rdggrp":
            app = next(element.iterancestors("{*}app"), element)
            own = (e for e in app.iter("{*}lem") if next(e.iterancestors("{*}app"), None) is app)
            return "" if next(own, element) is element else "a second <lem>"
        return ""

    def _follow_deletions(self, name: str, element: Element) -> None:
        self._struck_until.discard(element.get(_ID, ""))
        end = element.get("spanTo", "").lstrip("#")
        self._ids.discard(element.get(_ID, ""))  # an anchor that is past can end nothing
        if name == "delspan" and "del" in self._dropped and end in self._ids:
            self._struck_until.add(end)

    def _children(self, element: Element, name: str, unmet: frozenset[str], muted: bool) -> None:
        one = self._one_of(element) if name == "choice" else None
        if name == "abbr" and (one := element.find("{*}expan")) is not None:
            self.page.omit(
                "<abbr> beside its expansion", (element.text or "") + (one.tail or ""), True
            )
            self.read(one, unmet, muted)
            return
        alternatives = name in _ELEMENTS_ONLY or (name == "expan" and _is_indented(element))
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

        def offers(child: Element, names: frozenset[str]) -> bool:
            return tag(child) in names or (
                tag(child) == "choice" and any(offers(c, names) for c in child)
            )

        ranked = (child for names in self._preferred for child in offered if offers(child, names))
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
        if self._struck_until and not muted:
            self.page.omit("<delSpan>", text, once_read=True)
            muted = True
        if unmet and not muted:
            self.page.omit(f"outside tei.{min(unmet)}", text)
        self.page.write(" " if unmet or muted else text)

    def _omit(self, reason: str, element: Element, muted: bool, once_read: bool = False) -> None:
        self.seen[ELEMENTS].update(dict.fromkeys(filter(None, map(tag, element.iter()))))
        if not muted:
            self.page.omit(reason, " ".join(element.itertext()), once_read)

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
        elif element.get("break") == "yes":
            self.page.break_word()
        elif name == "space" or (name == "g" and _separates(element)):
            self.page.space(" ")
        elif name == "milestone":
            self.page.may_break()
        elif name != "g":
            self.page.space("\n")
        self.citations.mark(name, element, self.page.length)


def _speakers(speech: Element) -> list[str]:
    labels = ("".join(child.itertext()) for child in speech if tag(child) in ("speaker", "label"))
    return [folded(name) for name in (*speech.get("who", "").split(), *labels) if name.strip()]


def _cast(root: Element) -> dict[str, str]:
    """Map the ids in a file's list of persons to their names."""
    names = ((person, person.find("{*}persName")) for person in root.iter("{*}person"))
    return {
        person.get(_ID, ""): " ".join("".join(name.itertext()).split())
        for person, name in names
        if name is not None
    }


def _speaker(speech: Element, cast: Mapping[str, str]) -> str:
    """Return the name of a speech's speaker, or the names of all who speak it together."""
    ids = [id.lstrip("#") for id in speech.get("who", "").split()]
    names = [cast.get(id) or id for id in ids]
    return " and ".join(names or [name.title() for name in _speakers(speech)[:1]])


def _parent(element: Element) -> str:
    return "" if (parent := element.getparent()) is None else tag(parent)


def _has(element: Element | None, name: str) -> bool:
    return element is not None and element.find(f".//{{*}}{name}") is not None


def _inside_word(name: str, element: Element, parts: str) -> bool:
    """Return whether an element is one of these `parts` of a word, or a gap of a few letters."""
    if name == "gap":
        size = (
            f"{element.get('quantity', '')} {element.get('extent', '')} {element.get('unit', '')}"
        )
        letters = re.search(r"(\d{1,9})\+?\s+(?:letter|char)", size)
        return int(letters[1]) <= _FEW_LETTERS if letters else False
    return name == "w" and element.get("part", "N").upper() in parts


def _separates(glyph: Element) -> bool:
    return folded(glyph.get("type") or glyph.get("ref", "")) in _SEPARATORS


def _points_to_text(app: Element) -> bool:
    """An entry that is tied to the text by `from` repeats it. With `loc` it may stand in it."""
    if app.get("from"):
        return True
    lemma = " ".join("".join(reading.itertext()) for reading in app.findall("{*}lem")).split()
    if not (app.get("loc") and lemma) or (parent := app.getparent()) is None:
        return False
    before = parent.text if (previous := app.getprevious()) is None else previous.tail
    return _parent(app) in _DIVISIONS | {"body"} or " ".join(lemma) in (before or "")[-200:]


def _is_spelt_out(abbreviation: Element) -> bool:
    """Return whether an expansion repeats the whole word, and not just its missing letters.

    Perseus follows "A." with the whole of "Aulus", where EpiDoc follows "Aug" with "ustus".
    """
    short, full = "".join(abbreviation.itertext()).strip(), abbreviation.getnext()
    if full is None or tag(full) != "ex" or full.getnext() is not None:
        return False
    whole = (full.text or "").strip()
    if short.endswith((".", "’", "'")):
        return whole[:1].isupper() or whole.lower().startswith(short[:1].lower())
    return whole[:1].isupper() and not whole.isupper()


def _is_indented(element: Element) -> bool:
    return "\n" in (element.text or "") and not (element.text or "").strip()
