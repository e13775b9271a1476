"""This module reads HTML, parsed as a browser parses it, and has the page on which it is set."""

import re
from collections import defaultdict
from collections.abc import Collection
from html import escape
from itertools import accumulate

from selectolax.lexbor import LexborHTMLParser, LexborNode

from workbench.errors import InputError
from workbench.text.document import Document, Level
from workbench.text.headings import headings_in
from workbench.text.readers import html_marks
from workbench.text.readers.collection_rules import COLLECTIONS
from workbench.text.readers.typesetter import Typesetter

# These are the elements that the HTML standard's rendering rules set apart from their neighbours.
_PARAGRAPHS = frozenset(
    "p div h1 h2 h3 h4 h5 h6 hgroup blockquote pre listing plaintext xmp section article header "
    "footer aside main nav search ul ol menu dir dl table figure hr body address center details "
    "dialog fieldset form".split()
)
_LINES = frozenset("br li dt dd tr td th caption figcaption summary legend option".split())
_AS_TYPED = "pre", "listing", "plaintext", "xmp"
_VOID = frozenset("area base br col embed hr img input link meta param source track wbr".split())
_SET_AS_BLOCK = re.compile(r"(?i)display\s*:\s*(?:block|list-item|table|flex|grid)")
_EMPTY_TAG = re.compile(r"<([A-Za-z][\w:.-]*+)(?:\s[^<>]*)?/>")
_CDATA = re.compile(r"(?s)<!\[CDATA\[(.*?)(\]\]>|\Z)")
_NESTING = re.compile(r"(?i)<(/?)(?:div|section|article|aside|blockquote|center|[oud]l)[\s>]")
_DEEPEST = 20_000  # the standard's algorithm takes time as the square of the depth
_LETTER = re.compile(r"\s*([\"'“‘«„(]?[^\W\d_])\s*")
_INITIAL_CLASS = re.compile("(?i)drop|initial|lettrine")
_NAMED_LETTER = re.compile(r"(?<!\w)[^\W\d_](?=\W*$)")  # as in "Ornamental letter T"
_METAS = {"author": "author", "dc.creator": "author", "dc.title": "title"}
_MOST_MATTER = 1000  # words; what is longer holds more than a title page or a table of contents


class Page(Typesetter):
    """A page collects running text. Headings stay in that text, and may give it chapters."""

    def __init__(self) -> None:
        super().__init__()
        self._headings: defaultdict[int, list[int]] = defaultdict(list)

    def heading(self, rank: int) -> None:
        self._headings[rank].append(self.length)

    def document(self) -> Document:
        text = self.text()
        ranks = (self._headings[rank] for rank in sorted(self._headings))
        starts = next(
            (headings_of_rank for headings_of_rank in ranks if len(headings_of_rank) > 1), []
        )
        if not starts or headings_in(text):  # their own numbers cite better than a count
            return Document(text, [], self.dropped)
        marks = [(at, str(n)) for n, at in enumerate(starts, 1)]
        return Document(text, [Level.from_marks("chapter", marks, len(text))], self.dropped)


def parse_html(markup: str, name: str) -> LexborNode:
    """Return the root of a page in HTML or XHTML. `name` is the file's, for a message.

    XHTML's empty elements and CDATA sections are written out first, since an HTML parser would take
    `<title/>` for the start of a title, and CDATA for a comment.
    """
    markup = _CDATA.sub(lambda data: escape(data[1]) if data[2] else data[0], markup)
    markup = _EMPTY_TAG.sub(
        lambda tag: tag[0] if tag[1].lower() in _VOID else f"{tag[0][:-2]}></{tag[1]}>", markup
    )
    depths = accumulate(
        _NESTING.findall(markup), lambda depth, end: max(depth + (-1 if end else 1), 0), initial=0
    )
    if max(depths) > _DEEPEST:
        cause = f"its elements lie over {_DEEPEST:,} deep in one another"
        raise InputError(name, cause, "Close its tags, or save its text as a plain .txt file.")
    root = LexborHTMLParser(markup).root
    assert root is not None  # the standard gives every input a root
    return root


def read_html(markup: str, name: str) -> tuple[Document, dict[str, str]]:
    """Return a web page's text, and what it says of its author, title and language."""
    header = set_html(parse_html(markup, name), page := Page())
    return page.document(), header


def set_html(root: LexborNode, page: Page, matter: Collection[str] = ()) -> dict[str, str]:
    """Write a web page's text, and return what it says of its author, title and language.

    `matter` has the ids of elements that a book's guide names as its title page or the like.
    """
    metas = {
        (meta.attributes.get("name") or "").lower(): meta.attributes.get("content")
        for meta in root.css("meta")
    }
    header = {key: value for name, key in _METAS.items() if (value := metas.get(name))}
    furniture: dict[int, str] = {}
    for collection in COLLECTIONS:
        if collection.html and root.css_first(collection.html.recognise):
            furniture |= dict.fromkeys(collection.html.furniture(root), collection.wrapper)
            header |= collection.html.header_of(root)
    for node in root.css("[id]") if matter else ():
        if node.id in matter and is_short_enough_for_matter(node):
            furniture[node.mem_id] = "named in the book's guide"
    _Walk(page, furniture).read(root)
    language = declared_language(root) or metas.get("dc.language")
    return header | ({"language": language} if language else {})


def declared_language(root: LexborNode) -> str:
    """Return the language of a page's body, which MediaWiki states apart from that of its menus."""
    holders = (root.css_first(".mw-parser-output[lang]"), root.css_first("body"), root)
    codes = (node.attributes.get(key) for node in holders if node for key in ("lang", "xml:lang"))
    return next(filter(None, codes), "")


def is_short_enough_for_matter(node: LexborNode) -> bool:
    return len(node.text(separator=" ").split()) <= _MOST_MATTER


class _Walk:
    """This writes the text of a tree. It keeps a stack of its own, since old pages nest deeply."""

    def __init__(self, page: Page, furniture: dict[int, str]) -> None:
        self._page, self._furniture = page, furniture
        self._initial = ""  # the letter of an illustrated initial, which waits for its word
        self._initial_is_apart = False  # a block ended after it

    def read(self, root: LexborNode) -> None:
        waiting: list[tuple[LexborNode | str, bool]] = [(root, False)]  # with: keeps its line ends
        while waiting:
            node, as_typed = waiting.pop()
            if isinstance(node, str):
                self._edge(node)
            elif node.is_text_node and node.mem_id in self._furniture:
                self._page.omit(self._furniture[node.mem_id], node.text_content or "")
            elif node.is_text_node:
                self._write(node.text_content or "", as_typed)
            elif node.is_element_node:
                name, attributes = node.tag or "", node.attributes
                self._edge(edge := _edge_of(name, attributes))
                if reason := self._why_unread(node, name, attributes):
                    self._page.omit(reason, node.text(separator=" "))
                    continue
                if name == "img" and (letter := _initial_letter(attributes)):
                    self._initial, self._initial_is_apart = letter, False
                elif re.fullmatch("h[1-6]", name):
                    self._page.heading(int(name[1]))
                waiting.append((edge, False))
                children = reversed([*node.iter(include_text=True)])
                waiting += ((child, as_typed or name in _AS_TYPED) for child in children)

    def _why_unread(self, node: LexborNode, name: str, attributes: html_marks.Attributes) -> str:
        reason = self._furniture.get(node.mem_id) or html_marks.why_unread(name, attributes)
        if reason or not attributes:
            return reason
        if html_marks.may_be_a_number(attributes):
            is_number = html_marks.is_a_number(attributes, node.text())
            return "page or line number" if is_number else ""
        terms = html_marks.semantics(attributes)
        matter = next((term for term in terms if term in ("frontmatter", "backmatter")), "")
        return f"<{name}> {matter}" if matter and not _holds_part_of_the_work(node) else ""

    def _edge(self, edge: str) -> None:
        if edge == " ":
            self._page.end_word()
        elif edge:
            self._page.block(edge)
            self._initial_is_apart = True

    def _write(self, text: str, as_typed: bool) -> None:
        if self._initial and (words := text.split(None, 1)):
            text, self._initial = self._with_initial(text, words[0]), ""
        for number, line in enumerate(text.split("\n") if as_typed else [text]):
            if number:
                self._page.space("\n" if line.strip() else "\n\n")
            self._page.write(line)

    def _with_initial(self, text: str, word: str) -> str:
        """Put an initial's letter before the next text, unless that text is whole without it."""
        letter, word = self._initial, word.lstrip("\"'“‘«„(")
        if word.startswith(letter[-1]) or (self._initial_is_apart and word.istitle() and word[1:2]):
            return text
        is_layout = self._initial_is_apart or "\n" in text[: len(text) - len(text.lstrip())]
        return letter + (text.lstrip(" \t\r\n") if is_layout else text)


def _edge_of(name: str, attributes: html_marks.Attributes) -> str:
    """Return the white space that stands around an element. A space only ends a word."""
    if name in _PARAGRAPHS:
        return "\n\n"
    if name in _LINES or _SET_AS_BLOCK.search(attributes.get("style") or ""):
        return "\n"
    return " " if name in ("q", "math") else ""


def _initial_letter(attributes: html_marks.Attributes) -> str:
    """Return the capital that a picture stands for, or "" if it is no initial."""
    alt = attributes.get("alt") or ""
    if letter := _LETTER.fullmatch(alt):
        return letter[1] if letter[1].isupper() else ""
    named = _INITIAL_CLASS.search(attributes.get("class") or "") and _NAMED_LETTER.search(alt[-80:])
    return named[0] if named and named[0].isupper() else ""


def _holds_part_of_the_work(matter: LexborNode) -> bool:
    terms = (html_marks.semantics(node.attributes) for node in matter.traverse())
    return any({"prologue", "epilogue", "chapter", "bodymatter"}.intersection(t) for t in terms)
