"""This module reads EPUB 2 and EPUB 3."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from urllib.parse import unquote

from workbench.text.decoding import decode
from workbench.text.document import Document
from workbench.text.readers.archives import Zipped, member_at
from workbench.text.readers.collection_rules import COLLECTIONS
from workbench.text.readers.html import Page, is_short_enough_for_matter, parse_html, set_html
from workbench.text.readers.xml import Element

# These are the types of EPUB 2's guide that name no part of the work. The first may be long.
_APPARATUS = frozenset("notes index bibliography glossary".split())
_MATTER = _APPARATUS | frozenset(
    "cover title-page toc loi lot copyright-page copyright imprint colophon".split()
)
_NOT_PAGES = "image/", "audio/", "video/", "application/pdf"
_FIELDS = {"creator": "author", "title": "title", "rights": "licence", "language": "language"}


def read_epub(data: bytes, name: str, code_page: str) -> tuple[Document, dict[str, str]]:
    """Read an EPUB's files in the order of its spine, and return its text and its metadata."""
    archive, page = Zipped(data, name), Page()
    roots = archive.xml("META-INF/container.xml").iter("{*}rootfile")
    package = archive.xml(
        path := next((rootfile.get("full-path", "") for rootfile in roots), "a package")
    )
    locked: set[str] = set()  # often only the fonts
    if (listed := "META-INF/encryption.xml") in archive.names:
        locked = {unquote(e.get("URI", "")) for e in archive.xml(listed).iter("{*}CipherReference")}
    spine = dict(_spine(package, path))
    guide = _guide(package, path)
    for member, reason in spine.items():
        if reason == "picture" or (reason and member not in archive.names - locked):
            page.omit(reason, member)
            continue
        if member in locked:
            raise archive.encrypted()
        root = parse_html(decode(archive.read(member), name, None, code_page, True)[0], name)
        # A guide may point at the top of a file that goes on into the book itself.
        if (kind := guide[member].get("")) and len(spine) > 1:
            is_matter = kind in _APPARATUS or is_short_enough_for_matter(root)
            reason = reason or f"the guide's {kind}" * is_matter
        if reason:
            page.omit(reason, (root.css_first("body") or root).text(separator=" "))
        else:
            set_html(root, page, guide[member])
    found = {key: next(package.iter(f"{{*}}{name}"), None) for name, key in _FIELDS.items()}
    return page.document(), {k: e.text for k, e in found.items() if e is not None and e.text}


def _spine(package: Element, path: str) -> Iterator[tuple[str, str]]:
    """Yield each member in the order of reading, with the reason why it is not read, or ""."""
    items = {item.get("id", ""): item for item in package.iter("{*}item")}
    makers = {(element.text or "").strip() for element in package.iter("{*}contributor")}
    added = {
        name: collection.wrapper
        for collection in COLLECTIONS
        if collection.name in makers
        for name in collection.epub_files
    }
    for reference in package.iter("{*}itemref"):
        if (item := _readable(items, reference.get("idref", ""))) is None:
            continue
        member = member_at(item.get("href", ""), path)
        if _is_no_page(item):
            yield member, "picture"
        elif "nav" in item.get("properties", "").split():
            yield member, "<nav>"
        elif reference.get("linear") == "no":
            yield member, "outside the order of reading"
        else:
            yield member, added.get(item.get("href", ""), "")


def _readable(items: Mapping[str, Element], id: str) -> Element | None:
    """Return an item, or the page that stands in for it if it is a picture."""
    item, seen = items.get(id), {id}
    while item is not None and _is_no_page(item):
        if (id := item.get("fallback", id)) in seen or id not in items:
            break
        item = items[id]
        seen.add(id)
    return item


def _is_no_page(item: Element) -> bool:
    return item.get("media-type", "").lower().startswith(_NOT_PAGES)


def _guide(package: Element, path: str) -> defaultdict[str, dict[str, str]]:
    """Return the type of each place that the guide says is no text, by member and element's id.

    The id is "" for a whole member. The place where the text is said to begin is never among them.
    """
    places: defaultdict[str, dict[str, str]] = defaultdict(dict)
    references = [
        (entry.get("type", "").lower(), entry.get("href", ""))
        for entry in package.iterfind("{*}guide/{*}reference")
    ]
    for kind, address in references:
        if kind in _MATTER:
            places[member_at(address, path)][unquote(address.partition("#")[2])] = kind
    for kind, address in references:
        if kind in ("text", "start", "bodymatter"):
            for id in ("", unquote(address.partition("#")[2])):
                places[member_at(address, path)].pop(id, None)
    return places
