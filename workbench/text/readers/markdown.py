"""This module reads Markdown: CommonMark, with GitHub's tables, deletions and footnotes."""

import re

from workbench.text.document import Document
from workbench.text.readers.html import read_html

_FRONT_MATTER = re.compile(r"\A---[ \t]*\r?\n((?:\w[\w-]*:.*\n)(?:.*\n){0,60}?)(?:---|\.\.\.)\s*\n")
_FIELD = re.compile(r"(?m)^(author|title|date|lang|language): +(.+)")


def read_markdown(source: str, name: str) -> tuple[Document, dict[str, str]]:
    """Return a Markdown file's text, and the author, title, date and language in its header."""
    from markdown_it import MarkdownIt
    from mdit_py_plugins.footnote import footnote_plugin

    front = _FRONT_MATTER.match(source)
    markdown = MarkdownIt("commonmark", {"breaks": True}).enable(["table", "strikethrough"])
    markdown.use(footnote_plugin, always_match_refs=True)
    markdown.add_render_rule("s_open", lambda *_: "<del>")
    markdown.add_render_rule("s_close", lambda *_: "</del>")
    document, _ = read_html(markdown.render(source[front.end() :] if front else source), name)
    fields = _FIELD.findall(front[1]) if front else []
    return document, {
        "language" if key == "lang" else key: value.strip("\"' \r") for key, value in fields
    }
