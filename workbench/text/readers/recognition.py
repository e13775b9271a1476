"""This module recognises a file's format from its first bytes and its ending."""

import re
from collections.abc import Mapping

from workbench.text.readers.collection_rules import has_signature

ENDINGS = {
    **{".txt": "text", ".xml": "tei", ".tei": "tei", ".tess": "tesserae", ".beta": "text"},
    **{".html": "html", ".htm": "html", ".xhtml": "html", ".md": "markdown"},
    **{".markdown": "markdown", ".epub": "epub", ".docx": "docx", ".pdf": "pdf"},
    **{".conllu": "conllu", ".conllup": "conllu", ".alto": "alto", ".hocr": "hocr"},
}
OCR_FORMATS = "page", "alto", "hocr", "djvu"  # a page that is in several is read in the first
HEAD = 2**15  # bytes, from which a format is recognised

# What a file begins with counts for more than its name.
_BEGINNINGS = {
    "pdf": rb"%PDF-",
    "epub": rb"(?s)PK\x03\x04.{26}mimetype.{0,40}application/epub",
    "html": rb"(?is)(?:\xef\xbb\xbf)?\s{0,99}(?:<\?xml[^>]*>\s*)?<(?:!doctype html|html)",
    "tei": rb"(?:\xef\xbb\xbf)?\s{0,99}<(?:\?xml|TEI|teiCorpus|!DOCTYPE TEI)",
}
_ROOT = re.compile(
    rb"(?s)(?:\xef\xbb\xbf|\xff\xfe|\xfe\xff)?(?:\s|<\?.*?\?>|<!--.*?-->|<![^\[>]*(?:\[.*?\])?\s*>)*+"
    rb"<(?:[\w.-]+:)?([\w.-]+)"
)
_ROOTS = {b"alto": "alto", b"PcGts": "page", b"DjVuXML": "djvu", b"treebank": "treebank"}
_HOCR = re.compile(rb"""\sclass\s*=\s*["']?(?:[\w-]+ ){0,5}ocrx?_(?:page|carea|par|line|word)\b""")


def format_of(files: Mapping[str, bytes], ending: str) -> str:
    """Return the format of one file under the name "", or that of a folder's files.

    XML of no other known kind is given to the reader of TEI, which refuses what is not TEI.
    """
    if "" not in files:
        kinds = (ocr_format(data) for name, data in files.items() if not name.endswith(".tf"))
        return next(filter(None, kinds), "text-fabric")
    head, named = files[""][:HEAD], ENDINGS.get(ending.lower(), "text")
    if has_signature(head):
        return "text"
    if stated := ocr_format(head) or _ROOTS.get(root := _root_of(head)):
        return stated
    found = (name for name, pattern in _BEGINNINGS.items() if re.match(pattern, head))
    format = "html" if named == "html" else next(found, named)
    return "html" if format == "tei" and root == b"html" else format


def ocr_format(data: bytes) -> str:
    """Return the format of OCR that a file is in, or "" if it is in none."""
    head = data[:HEAD].replace(b"\0", b"")
    if (format := _ROOTS.get(root := _root_of(head), "")) in OCR_FORMATS:
        return format
    return "hocr" if root.lower() in (b"html", b"body", b"div") and _HOCR.search(head) else ""


def _root_of(head: bytes) -> bytes:
    found = _ROOT.match(head.replace(b"\0", b""))  # UTF-16 has a zero beside each letter of a tag
    return found[1] if found else b""
