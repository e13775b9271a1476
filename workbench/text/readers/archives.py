"""This module reads EPUB and Word files, which are zip archives of XML."""

import io
import posixpath
import re
import zipfile
import zlib
from urllib.parse import unquote

from workbench.errors import InputError
from workbench.text.decoding import decode
from workbench.text.document import Document
from workbench.text.readers.html import Page, set_html
from workbench.text.readers.xml import Element, parse, tag

LARGEST_FILE = 256 * 2**20
_ANOTHER_COPY = "Get a whole copy of it."
_FAULTS = zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, OSError
_UNREAD_IN_WORD = "del", "movefrom", "fallback", "ppr", "rpr", "txbxcontent"


class Zipped:
    def __init__(self, data: bytes, name: str) -> None:
        self._name = name
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(data))
        except _FAULTS as error:
            raise InputError(name, "it is damaged, or is no archive", _ANOTHER_COPY) from error
        self.names = set(self._zip.namelist())
        # No member is unpacked beyond the size that it declares.
        if sum(member.file_size for member in self._zip.infolist()) > LARGEST_FILE:
            cause = f"it unpacks to over {LARGEST_FILE // 2**20} MB, the most that one file may be"
            raise InputError(name, cause, "Save its text alone, in smaller files.")

    def read(self, member: str) -> bytes:
        if member not in self.names:
            raise InputError(self._name, f"it is damaged: it lacks {member}", _ANOTHER_COPY)
        if self._zip.getinfo(member).flag_bits & 1:
            raise self.encrypted()
        try:
            return self._zip.read(member)
        except _FAULTS as error:
            cause = f"it is damaged: {member} cannot be unpacked"
            raise InputError(self._name, cause, _ANOTHER_COPY) from error

    def xml(self, member: str) -> Element:
        data = self.read(member)
        try:
            return parse(data, member)
        except InputError as error:
            cause = f"it is damaged: in {member}, {error.cause}"
            raise InputError(self._name, cause, _ANOTHER_COPY) from error

    def encrypted(self) -> InputError:
        return InputError(self._name, "it is encrypted", "Get a copy without DRM or a password.")


def read_epub(data: bytes, name: str) -> tuple[Document, dict[str, str]]:
    """Read an EPUB's files in the order of its spine, without its table of contents."""
    archive, page = Zipped(data, name), Page()
    roots = archive.xml("META-INF/container.xml").iter("{*}rootfile")
    package = archive.xml(
        path := next((rootfile.get("full-path", "") for rootfile in roots), "a package")
    )
    items = {item.get("id"): item for item in package.iter("{*}item")}
    locked: set[str] = set()  # often only the fonts
    if (listed := "META-INF/encryption.xml") in archive.names:
        locked = {unquote(e.get("URI", "")) for e in archive.xml(listed).iter("{*}CipherReference")}
    spine = (
        reference for reference in package.iter("{*}itemref") if reference.get("linear") != "no"
    )
    members = (
        posixpath.normpath(posixpath.join(posixpath.dirname(path), unquote(item.get("href", ""))))
        for item in (items.get(reference.get("idref")) for reference in spine)
        if item is not None and "nav" not in item.get("properties", "").split()
    )
    for member in dict.fromkeys(members):
        if member in locked:
            raise archive.encrypted()
        set_html(decode(archive.read(member), name, None, "utf-16")[0], page)
        page.block("\n\n")
    keys = {"creator": "author", "title": "title", "rights": "licence"}
    found = {key: next(package.iter(f"{{*}}{name}"), None) for name, key in keys.items()}
    return page.document(), {k: e.text for k, e in found.items() if e is not None and e.text}


def read_docx(data: bytes, name: str) -> Document:
    """Read a Word file's body with its tracked changes accepted, and no notes or comments.

    python-docx would leave out tracked insertions.
    """
    archive, page = Zipped(data, name), Page()
    ranks = {}
    if (styles := "word/styles.xml") in archive.names:
        for style in archive.xml(styles).iter("{*}style"):
            if found := re.fullmatch(r"(?i)heading (\d)", _value(style.find("{*}name"))):
                ranks[_value(style, "styleId")] = int(found[1])

    def read(element: Element) -> None:
        if (kind := tag(element)) == "p":
            page.block("\n\n")
            if rank := ranks.get(_value(element.find("{*}pPr/{*}pStyle"))):
                page.heading(rank)
        elif kind in ("t", "nobreakhyphen"):
            page.write(element.text or "" if kind == "t" else "-")
        elif kind in ("br", "cr", "tab"):
            page.space(" " if kind == "tab" else "\n")
        for child in element if kind not in _UNREAD_IN_WORD else ():
            read(child)

    read(archive.xml("word/document.xml"))
    return page.document()


def _value(element: Element | None, key: str = "val") -> str:
    pairs = element.items() if element is not None else []
    return next((value for name, value in pairs if name.endswith(f"}}{key}")), "")
