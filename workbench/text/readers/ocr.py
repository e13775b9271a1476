"""This module reads the pages of OCR in ALTO, PAGE, hOCR or the Internet Archive's DjVuXML."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from workbench.text.readers.pages import CATCHWORD, PAGE_NUMBER, RUNNING_HEAD, PrintedPage
from workbench.text.readers.xml import Element, tag

if TYPE_CHECKING:
    from selectolax.lexbor import LexborNode

_INITIAL = "initial"
# These are the names of regions in PAGE, in hOCR, in ALTO and in the SegmOnto vocabulary.
_REGIONS = {
    RUNNING_HEAD: "header footer runningtitle runninghead pageheader pagefooter",
    PAGE_NUMBER: "pagenumber pageno numbering",
    CATCHWORD: "catchword",
    "signature": "signaturemark quiremarks",
    "marginal note": "marginalia margintext",
    "margin": "topmargin bottommargin leftmargin rightmargin innermargin outermargin",
    "footnote": "footnote footnotecontinued endnote",
    "table of contents": "tocentry",
    "stamp or noise": "stamp noise digitizationartefact",
    _INITIAL: "dropcapital dropcap",
}
_KIND_OF = {name: kind for kind, names in _REGIONS.items() for name in names.split()}
_HYPHENS = "-‐¬⸗\xad"
_HOCR_LINES = {"ocr_line", "ocrx_line", "ocr_header", "ocr_caption", "ocr_textfloat"}
_HOCR_BLOCKS = {"ocr_par", "ocr_carea", "ocrx_block"}


@dataclass
class Scan:
    """This holds the pages of an OCR file, and how often each language is named in it."""

    pages: list[PrintedPage] = field(default_factory=list)
    languages: Counter[str] = field(default_factory=Counter)
    breaks_off: bool = False  # the file ends in the middle of its last page


def _kind_of(label: str) -> str:
    """Return what a region is, from a label such as "page-number" or "MarginTextZone:note"."""
    return _KIND_OF.get(re.sub(r"[:#].*|zone|[^a-z]", "", label.lower()), "")


def _whole_number(written: str) -> int | None:
    return int(found[1]) if (found := re.fullmatch(r"\s*(\d{1,9})(?:\.0*)?\s*", written)) else None


def _fill(page: PrintedPage, regions: Iterable[tuple[str, list[str]]]) -> None:
    """Put regions on a page, each given by its kind ("" for text) and its lines."""
    initial = ""
    for kind, lines in regions:
        if kind == _INITIAL:
            initial += "".join(lines).strip()
        elif kind:
            page.omit(kind, " ".join(lines))
        elif lines:
            page.lines += [initial + lines[0].lstrip(), *lines[1:], ""]
            initial = ""
    page.lines.append(initial)


def read_alto(root: Element) -> Scan:
    """Read ALTO, in any of its versions. Its margins are not text."""
    kinds = {e.get("ID", ""): _kind_of(e.get("LABEL", "")) for e in root.iterfind("{*}Tags/*")}
    references = root.iterfind("{*}ReadingOrder//{*}ElementRef")
    order = {id: n for n, e in enumerate(references) for id in e.get("REF", "").split()}
    scan, words = Scan(), _AltoWords()
    for source in root.iter("{*}Page"):
        page = PrintedPage(printed=source.get("PRINTED_IMG_NR", "").strip())
        page.position = _whole_number(source.get("PHYSICAL_IMG_NR", ""))
        blocks = sorted(source.iter("{*}TextBlock"), key=lambda block: _rank(block, order))
        _fill(page, (words.region(block, _alto_kind(block, kinds)) for block in blocks))
        scan.pages.append(page)
    for block in root.iter("{*}TextBlock"):
        named = block.get("LANG") or block.get("language") or ""
        for line in block.iter("{*}TextLine"):
            scan.languages.update(w.get("LANG") or line.get("LANG") or named for w in line)
    return scan


def _rank(block: Element, order: Mapping[str, int]) -> int:
    ids = (holder.get("ID", "") for holder in (block, *block.iterancestors()))
    return next((order[id] for id in ids if id in order), len(order))


def _alto_kind(block: Element, tagged: Mapping[str, str]) -> str:
    for holder in (block, *block.iterancestors()):
        kinds = [tagged.get(id, "") for id in holder.get("TAGREFS", "").split()]
        kinds += [_kind_of(holder.get("TYPE", "")), _kind_of(tag(holder))]
        if kind := next(filter(None, kinds), ""):
            return kind
    return ""


class _AltoWords:
    """This reads ALTO's lines. A broken word is taken whole where SUBS_CONTENT gives it."""

    def __init__(self) -> None:
        self._gave_whole: bool | None = None  # for the last first half, if this file has had one

    def region(self, block: Element, kind: str) -> tuple[str, list[str]]:
        return kind, [line for line in map(self._line, block.iter("{*}TextLine")) if line]

    def _line(self, line: Element) -> str:
        words, is_whole = list[str](), False
        for element in line:
            if tag(element) == "string":
                word, part = element.get("CONTENT", ""), element.get("SUBS_TYPE")
                whole = element.get("SUBS_CONTENT", "")
                is_whole = part == "HypPart1" and bool(whole)
                if part == "HypPart1":
                    word, self._gave_whole = whole or f"{word.rstrip(_HYPHENS)}-", is_whole
                elif part == "HypPart2" and (
                    whole if self._gave_whole is None else self._gave_whole
                ):
                    word = _closing_marks(word) if whole[-1:].isalnum() else ""
                words.append(word)
            elif tag(element) == "hyp" and words and not is_whole:
                words[-1] = f"{words[-1].rstrip(_HYPHENS)}-"
        return " ".join(words).strip()


def _closing_marks(word: str) -> str:
    return word[len(word.rstrip(".,;:!?)]»”’\"'")) :]


def read_page_xml(root: Element) -> Scan:
    """Read PAGE XML, in its stated order of reading."""
    scan = Scan()
    for source in root.iter("{*}Page"):
        ids = [id for group in source.iterfind("{*}ReadingOrder") for id in _in_order(group)]
        order = {id: n for n, id in reversed([*enumerate(ids)])}
        regions = sorted(
            source.iter("{*}TextRegion", "{*}TableCell"),
            key=lambda region: next(
                (
                    order[id]
                    for e in (region, *region.iterancestors())
                    if (id := e.get("id")) in order
                ),
                len(order),
            ),
        )
        _fill(page := PrintedPage(), ((_page_kind(r), _page_lines(r)) for r in regions))
        scan.pages.append(page)
        default = source.get("primaryLanguage", "")
        scan.languages.update(region.get("primaryLanguage", default) for region in regions)
    return scan


def _by_index(elements: Iterable[Element]) -> list[Element]:
    return sorted(elements, key=lambda element: _whole_number(element.get("index", "")) or 0)


def _in_order(group: Element) -> Iterator[str | None]:
    for member in _by_index(group):
        if id := member.get("regionRef"):
            yield id
        yield from _in_order(member)


def _page_kind(region: Element) -> str:
    for holder in (region, *region.iterancestors("{*}TextRegion")):
        custom = re.search(r"structure\s*\{[^{}]*?type:([^;{}]+)", holder.get("custom", ""))
        if kind := _kind_of(holder.get("type", "")) or _kind_of(custom[1] if custom else ""):
            return kind
    return ""


def _page_lines(region: Element) -> list[str]:
    """Return a region's text once, though PAGE may repeat it for the region, lines and words."""
    lines = [
        _reading(line) or " ".join(filter(None, map(_reading, line.findall("{*}Word"))))
        for line in _by_index(region.findall("{*}TextLine"))
    ]
    if any(lines) or region.find("{*}TextRegion") is not None:
        return [line for line in lines if line]
    return _reading(region).splitlines()


def _reading(element: Element) -> str:
    """Return the best of an element's readings, which is that with the lowest index."""
    best = _by_index(element.findall("{*}TextEquiv"))[:1]
    return "".join(
        e.findtext("{*}Unicode") or e.findtext("{*}PlainText") or "" for e in best
    ).strip()


def read_djvu(root: Element) -> Scan:
    """Read the hidden text of a DjVuXML file, in which each OBJECT is a page."""
    scan = Scan()
    for source in root.iter("OBJECT"):
        lines = []
        for element in source.iter("PARAGRAPH", "LINE"):
            words = ("".join(word.itertext()) for word in element.iter("WORD"))
            lines.append(" ".join(words) or element.text or "" if element.tag == "LINE" else "")
        scan.pages.append(PrintedPage(lines))
    return scan


def is_cut_short(markup: str) -> bool:
    """Return whether an hOCR file breaks off, which no parser of HTML takes for an error."""
    has_ending = re.search("(?i)</(?:body|html)", markup[-1000:])
    return not has_ending and markup.count("<div") > markup.count("</div")


def read_hocr(root: "LexborNode", breaks_off: bool) -> Scan:
    """Read hOCR. A file that marks no pages is one page."""
    scan = Scan()
    for source in root.css(".ocr_page") or root.css("body"):
        properties = dict(re.findall(r"(\w+)\s+\"?([^;\"]*)", source.attributes.get("title") or ""))
        page = PrintedPage(printed=properties.get("lpageno", "").strip())
        page.position = _whole_number(properties.get("ppageno", ""))
        _fill_from_hocr(page, source)
        scan.pages.append(page)
    scan.breaks_off = breaks_off
    marked = root.css("body [lang]") or [root]
    scan.languages.update(node.attributes.get("lang") or "" for node in marked)
    return scan


def _fill_from_hocr(page: PrintedPage, source: "LexborNode") -> None:
    pieces: list[str] = []  # a line feed ends a line here, and a form feed a paragraph
    waiting: list[tuple[LexborNode | str, bool]] = [(source, False)]  # with: it is inside a word
    while waiting:
        node, in_word = waiting.pop()
        if isinstance(node, str):
            pieces.append(node)
        elif node.is_text_node:
            text = node.text_content or ""
            pieces.append(re.sub(r"\s+", " ", text.strip() if in_word else text))
        elif node.is_element_node and not _is_another_reading(node):
            classes = set((node.attributes.get("class") or "").split())
            if "ocr_page" in classes and node.mem_id != source.mem_id:
                continue  # the page before it was never closed
            if kind := _hocr_furniture(node, classes):
                page.omit(kind, node.text(separator=" "))
                continue
            edge = _hocr_edge(node.tag, classes)
            pieces.append(edge)
            waiting.append((edge, False))
            children = reversed([*node.iter(include_text=True)])
            waiting += ((child, in_word or "ocrx_word" in classes) for child in children)
    for paragraph in "".join(pieces).split("\f"):
        page.lines += [*(line for line in paragraph.split("\n") if line.strip()), ""]


def _is_another_reading(node: "LexborNode") -> bool:
    is_choice = (node.id or "").startswith(("lstm_choices", "timestep", "symbol_"))
    return is_choice or node.tag in ("del", "script", "style")


def _hocr_furniture(node: "LexborNode", classes: set[str]) -> str:
    if "ocr_header" in classes and node.tag == "span":
        return ""  # Tesseract gives this class to a line of any heading
    kinds = (_kind_of(name[4:]) for name in sorted(classes) if name.startswith("ocr_"))
    return next((kind for kind in kinds if kind and kind != _INITIAL), "")


def _hocr_edge(name: str | None, classes: set[str]) -> str:
    if classes & _HOCR_LINES or name == "br":
        return "\n"
    if classes & _HOCR_BLOCKS or name in ("p", "div", "td", "li", "h1", "h2", "h3"):
        return "\f"
    return " " if classes & {"ocrx_word", "ocr_word"} else ""
