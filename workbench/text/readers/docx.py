"""This module reads the body of a Word file (ECMA-376), with its tracked changes accepted.

python-docx would leave out tracked insertions.
"""

import posixpath
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from workbench.text.document import Document
from workbench.text.readers.archives import Zipped, member_at
from workbench.text.readers.html import Page
from workbench.text.readers.unread import EMBEDDED_FILE
from workbench.text.readers.xml import Element, tag

_CONTENTS = "table of contents or index"
_UNREAD = {
    **{"del": "tracked deletion", "movefrom": "tracked deletion", "rt": "phonetic guide"},
    **{"omath": "equation", "drawing": "text box", "pict": "text box", "object": "text box"},
}
_OTHER_PARTS = {
    **{"footnotes": "footnote", "endnotes": "endnote", "comments": "comment"},
    **{"header": "running head", "footer": "running head"},
}
_SETTINGS = "ppr", "rpr", "sdtpr", "fallback"  # the last repeats its neighbour for older programs
_SPACES = {"br": "\n", "cr": "\n", "tab": " ", "ptab": " "}
_GENERATED = re.compile(r"(?i)\s*(?:TOC|INDEX|TOA|BIBLIOGRAPHY)\b")
_GENERATED_STYLE = re.compile(r"(?i)(?:toc|index) (?:\d|heading)|table of (?:figures|authorities)")
_GALLERIES = "Table of Contents", "Bibliographies"
_OFF = "0", "false", "off"


def read_docx(data: bytes, name: str) -> tuple[Document, dict[str, str]]:
    """Return a Word file's text, and the language in which most of it is marked."""
    archive = Zipped(data, name)
    main = next(
        (member for kind, member in _related(archive, "").values() if kind == "officeDocument"),
        "word/document.xml",
    )
    body, related = archive.xml(main), _related(archive, main)
    parts = dict(related.values())
    has_styles = (styles := parts.get("styles", "word/styles.xml")) in archive.names
    reader = _Reader(body, _Styles(archive.xml(styles) if has_styles else None), related)
    reader.read(body)
    for kind, member in dict.fromkeys(related.values()):
        if kind in _OTHER_PARTS and member in archive.names:
            for note in archive.xml(member):
                reader.page.omit(_OTHER_PARTS[kind], _words(note))
    language = max(reader.languages, key=reader.languages.__getitem__, default="")
    return reader.page.document(), {"language": language} if language else {}


def _related(archive: Zipped, part: str) -> dict[str, tuple[str, str]]:
    """Return the kind and member of each part that a part refers to, by the reference's id."""
    folder, name = posixpath.split(part)
    if (listed := posixpath.join(folder, "_rels", f"{name}.rels")) not in archive.names:
        return {}
    return {
        link.get("Id", ""): (
            link.get("Type", "").rpartition("/")[2],
            member_at(link.get("Target", ""), part),
        )
        for link in archive.xml(listed).iter("{*}Relationship")
    }


class _Styles:
    """These are a file's named styles, each of which may be based on another."""

    def __init__(self, root: Element | None) -> None:
        styles = [] if root is None else root.findall("{*}style")
        self._by_id = {_value(style, "styleId"): style for style in styles}
        default = None if root is None else root.find("{*}docDefaults//{*}lang")
        self.language = _value(default)

    def name(self, id: str) -> str:
        return _value(self._by_id[id].find("{*}name")) if id in self._by_id else ""

    def setting(self, name: str, run: Element, paragraph_style: str) -> Element | None:
        """Return a run's property as the run, its style or its paragraph's style gives it."""
        own_style = _value(run.find("{*}rPr/{*}rStyle"))
        for holder in (run, *self._lineage(own_style), *self._lineage(paragraph_style)):
            if (setting := holder.find(f"{{*}}rPr/{{*}}{name}")) is not None:
                return setting
        return None

    def _lineage(self, id: str) -> Iterator[Element]:
        for _ in range(10):  # a damaged style may be based on itself
            if (style := self._by_id.get(id)) is None:
                return
            yield style
            id = _value(style.find("{*}basedOn"))


@dataclass
class _Field:
    """This is a field that has begun, such as a table of contents, which may span paragraphs."""

    instruction: str = ""
    is_in_generated: bool = False

    @property
    def is_generated(self) -> bool:
        return self.is_in_generated or bool(_GENERATED.match(self.instruction))


class _Reader:
    def __init__(self, body: Element, styles: _Styles, related: dict[str, tuple[str, str]]) -> None:
        self.page, self.languages = Page(), Counter[str]()
        self._styles, self._related, self._paragraph_style = styles, related, ""
        self._fields: list[_Field] = []
        marks = Counter(_value(mark, "fldCharType") for mark in body.iter("{*}fldChar"))
        self._fields_end = marks["begin"] <= marks["end"]  # or one would swallow the rest

    def read(self, element: Element) -> None:
        page, kind = self.page, tag(element)
        if kind in _SETTINGS:
            return
        if reason := self._why_unread(kind, element):
            page.omit(reason, _words(element))
            if kind == "omath":
                page.end_word()
            for mark in element.iter("{*}fldChar", "{*}instrText"):
                self._follow_field(mark)
            return
        if kind == "p":
            self._begin_paragraph(element)
        elif kind == "r":
            marked = _value(self._styles.setting("lang", element, self._paragraph_style))
            self.languages[marked or self._styles.language] += len(element.findtext("{*}t", ""))
        elif kind == "t" and self._fields and self._fields[-1].is_generated:
            page.omit(_CONTENTS, element.text or "")
        elif kind in ("t", "nobreakhyphen"):
            page.write(element.text or "" if kind == "t" else "-")
        elif kind in _SPACES:
            page.space(_SPACES[kind])
        elif kind in ("fldchar", "instrtext"):
            self._follow_field(element)
        elif kind == "sym":
            page.omit("symbol", f"{_value(element, 'font')}:{_value(element, 'char')}")
        elif kind == "altchunk":
            page.omit(EMBEDDED_FILE, self._related.get(_value(element, "id"), ("", "altChunk"))[1])
        for child in element:
            self.read(child)

    def _begin_paragraph(self, paragraph: Element) -> None:
        self.page.block("\n\n")
        self._paragraph_style = _value(paragraph.find("{*}pPr/{*}pStyle"))
        if heading := re.fullmatch(r"(?i)heading (\d)", self._styles.name(self._paragraph_style)):
            self.page.heading(int(heading[1]))

    def _why_unread(self, kind: str, element: Element) -> str:
        if kind == "r":
            vanish = self._styles.setting("vanish", element, self._paragraph_style)
            return "hidden text" if vanish is not None and _value(vanish) not in _OFF else ""
        if kind == "p":
            style = self._styles.name(_value(element.find("{*}pPr/{*}pStyle")))
            return _CONTENTS if _GENERATED_STYLE.fullmatch(style) else ""
        if kind == "fldsimple":
            return _CONTENTS if _GENERATED.match(_value(element, "instr")) else ""
        if kind == "sdt":
            if element.find("{*}sdtPr/{*}showingPlcHdr") is not None:
                return "placeholder"
            gallery = _value(element.find("{*}sdtPr//{*}docPartGallery"))
            return _CONTENTS if gallery in _GALLERIES else ""
        return _UNREAD.get(kind, "")

    def _follow_field(self, mark: Element) -> None:
        if (step := _value(mark, "fldCharType")) == "begin" and self._fields_end:
            self._fields.append(_Field("", bool(self._fields) and self._fields[-1].is_generated))
        elif step == "end" and self._fields:
            self._fields.pop()
        elif self._fields:
            self._fields[-1].instruction = f"{self._fields[-1].instruction}{mark.text or ''}"[:99]


def _words(element: Element) -> str:
    """Return the text in an element that is not read, for the list of what was dropped."""
    if (kind := tag(element)) in ("t", "deltext"):
        return element.text or ""
    inner = "" if kind in _SETTINGS else "".join(map(_words, element))
    return f"{inner} " if kind == "p" or kind in _SPACES else inner


def _value(element: Element | None, key: str = "val") -> str:
    pairs = element.items() if element is not None else []
    return next((value for name, value in pairs if name.endswith(f"}}{key}")), "")
