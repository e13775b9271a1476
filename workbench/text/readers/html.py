"""This module reads HTML and Markdown, and has the page on which other formats are set too."""

import re
import warnings
from collections import defaultdict
from typing import Any

from workbench.text.document import Document, Level
from workbench.text.headings import headings_in
from workbench.text.readers.typesetter import Typesetter

_UNREAD = frozenset("script style title nav noscript template svg math rt rp select button".split())
_NOTES = re.compile(
    r"(?i)\b(?:(?:foot|end|rear)notes?|noteref|fnanchor|pagenum|pagebreak|linenum)\b"
)
_PARAGRAPHS = frozenset(
    "p div h1 h2 h3 h4 h5 h6 blockquote pre section article header footer aside main ul ol "
    "dl table figure hr body address center".split()
)
_LINES = frozenset(["br", "li", "dt", "dd", "tr", "td", "th", "caption", "figcaption"])
_FRONT_MATTER = re.compile(r"\A---[ \t]*\r?\n((?:\w[\w-]*:.*\n)(?:.*\n){0,60}?)(?:---|\.\.\.)\s*\n")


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


def set_html(markup: str, page: Page) -> dict[str, str]:
    """Write a web page's text, and give what it says of its author."""
    from bs4 import BeautifulSoup, ParserRejectedMarkup
    from bs4.element import NavigableString, Tag

    with warnings.catch_warnings(action="ignore"):  # that XHTML is XML
        try:
            soup = BeautifulSoup(markup, "html.parser", multi_valued_attributes=None)
        except ParserRejectedMarkup:
            soup = BeautifulSoup(markup, "lxml", multi_valued_attributes=None)
    waiting: list[tuple[Any, bool]] = [(soup, False)]  # with whether it keeps its line ends
    while waiting:
        node, as_typed = waiting.pop()
        if type(node) is NavigableString:
            for number, line in enumerate(node.split("\n") if as_typed else [node]):
                if number:
                    page.space("\n" if line.strip() else "\n\n")
                page.write(line)
        elif type(node) is str:
            page.block(node)
        elif isinstance(node, Tag):
            kinds = " ".join(str(node.get(key, "")) for key in ("class", "epub:type", "role"))
            if node.name in _UNREAD or _NOTES.search(kinds):
                page.omit(f"<{node.name}> {kinds.strip()}".strip(), node.get_text(" "))
                continue
            if edge := "\n\n" if node.name in _PARAGRAPHS else "\n" * (node.name in _LINES):
                page.block(edge)
                waiting.append((edge, False))
            if re.fullmatch("h[1-6]", node.name):
                page.heading(int(node.name[1]))
            waiting += (
                (child, as_typed or node.name == "pre") for child in reversed(node.contents)
            )
    metas = {str(m.get("name")).lower(): str(m.get("content", "")) for m in soup.find_all("meta")}
    keys = {"author": "author", "dc.creator": "author", "dc.title": "title"}
    return {key: metas[name] for name, key in keys.items() if metas.get(name)}


def read_html(markup: str) -> tuple[Document, dict[str, str]]:
    header = set_html(markup, page := Page())
    return page.document(), header


def read_markdown(source: str) -> tuple[Document, dict[str, str]]:
    from markdown_it import MarkdownIt

    front = _FRONT_MATTER.match(source)
    fields = re.findall(r"(?m)^(author|title|date): +(.+)", front[1]) if front else []
    markdown = MarkdownIt("commonmark", {"breaks": True}).enable(["table", "strikethrough"])
    document, _ = read_html(markdown.render(source[front.end() :] if front else source))
    return document, {key: value.strip("\"' \r") for key, value in fields}
