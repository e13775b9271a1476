"""This module parses XML without DTDs, entity expansion or the network."""

import re
from html.entities import html5
from typing import Any

from lxml import etree

from workbench.errors import InputError
from workbench.text.decoding import decode, refuse_other_formats

Element = etree._Element

LANG = "{http://www.w3.org/XML/1998/namespace}lang"
_LONGEST_ENTITY = 40
_ROOT = re.compile(rb"(?s)(?:<\?.*?\?>|<!--.*?-->|[^<]+)*+(?=<[A-Za-z])")  # with no DOCTYPE before
_ENTITY = re.compile(rb"&(?!(?:amp|lt|gt|quot|apos);)[A-Za-z]\w{0,30};")
_WRITE_IT_OUT = "Write the text in the file itself, in place of the entity."


class _Nothing(etree.Resolver):
    """This resolver gives empty DTDs, for which libxml2 asks even when `load_dtd` is off."""

    def resolve(self, url: Any, public_id: Any, context: Any, /) -> Any:
        return self.resolve_string("", context)


def parse(data: bytes, name: str, encoding: str | None = None) -> Element:
    """Parse XML. An encoding that is given overrides the file's own declaration."""
    refuse_other_formats(data, name)
    if encoding:
        data = decode(data, name, encoding, "")[0].encode(errors="replace")
    # Only a file that names a DTD may use an entity that it does not declare. None is loaded.
    if (root := _ROOT.match(data)) and _ENTITY.search(data):
        data = root[0] + b'<!DOCTYPE TEI SYSTEM "none">' + data[root.end() :]
    parser = etree.XMLParser(
        resolve_entities=False,
        load_dtd=False,
        no_network=True,
        collect_ids=False,  # editions often repeat an id
        remove_comments=True,
        remove_pis=True,
        encoding="utf-8" if encoding else None,
    )
    parser.resolvers.add(_Nothing())
    try:
        return etree.fromstring(data, parser)
    except etree.XMLSyntaxError as error:
        fault = error.msg.partition(", line ")[0].strip()
        if "amplification" in fault or "entity reference loop" in fault:
            raise InputError(name, "its entities expand without limit", _WRITE_IT_OUT) from error
        remedy = "Mend that line in an XML editor."
        if "encoding" in fault.lower():
            remedy = "Give its real encoding, with --encoding or `encoding` in study.toml."
        cause = f"line {error.lineno} is not well-formed XML ({fault})"
        raise InputError(name, cause, remedy) from error


def tag(element: Element) -> str:
    """Return an element's tag in lower case and without its namespace, or "" for an entity."""
    return element.tag.rpartition("}")[2].lower() if isinstance(element.tag, str) else ""


class Entities:
    """This resolves the entities that only name a character or a few, such as `&mdash;`."""

    def __init__(self, root: Element, name: str) -> None:
        subset = root.getroottree().docinfo.internalDTD
        self._declared = {entity.name: entity for entity in subset.entities()} if subset else {}
        self._name = name

    def text(self, reference: Element) -> str:
        entity = (reference.text or "").strip("&;")
        place = f"the entity &{entity}; on line {reference.sourceline}"
        if (declared := self._declared.get(entity)) is None:
            if character := html5.get(f"{entity};"):
                return character
            cause = f"{place} is defined in a DTD, and DTDs are never loaded"
        elif declared.system_url:
            cause = f"{place} is external, and other files are never loaded"
        elif len(text := declared.content or "") > _LONGEST_ENTITY or {"&", "<"} & set(text):
            cause = f"{place} stands for more than a few characters, and is never expanded"
        else:
            return text
        raise InputError(self._name, cause, _WRITE_IT_OUT)
