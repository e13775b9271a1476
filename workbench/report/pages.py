"""This module renders chapters as HTML or Markdown. Users' text is escaped in both."""

import re
from base64 import b64encode
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from workbench.questions.wording import percent
from workbench.render.parts import Caution, Drawing, Grid, Heading, Lead, Part
from workbench.render.plain import one_line, plain
from workbench.report.document import Chapter

_MARKUP = re.compile(r"[\\`*_\[\]<>|~&$#]|^[-+=]|(?<=^\d)[.)](?!\d)|(?<=^\d\d)[.)](?!\d)|:(?=//)")


class Opening(NamedTuple):
    """This is what stands above a report's first chapter."""

    title: str
    question: str  # in the words of whoever made the study; it may be empty
    dateline: str


def as_html(opening: Opening, chapters: Sequence[Chapter]) -> str:
    from jinja2 import Environment, StrictUndefined

    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters["kind"] = lambda part: type(part).__name__
    environment.filters["percent"] = percent
    # As an image, an SVG can run nothing and its ids cannot meet another's.
    environment.filters["base64"] = lambda svg: b64encode(plain(svg).encode()).decode()
    template = environment.from_string(Path(__file__).with_name("page.html").read_text("utf-8"))
    return plain(template.render(opening=opening, sections=chapters))


def as_markdown(opening: Opening, chapters: Sequence[Chapter]) -> str:
    blocks = [f"# {_escaped(opening.title)}", *map(_escaped, filter(None, opening[1:]))]
    for chapter in chapters:
        blocks.append(f"## {_escaped(chapter.title)}")
        blocks += [block for part in chapter.parts for block in _blocks(part)]
    return "\n\n".join(blocks) + "\n"


def _escaped(words: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", one_line(words))


def _blocks(part: Part) -> Iterator[str]:
    if isinstance(part, Caution):
        yield f"> **Caution.** {_escaped(part)}"
    elif isinstance(part, str):
        yield f"**{_escaped(part)}**" if isinstance(part, Lead) else _escaped(part)
    elif isinstance(part, Heading):
        yield f"### {_escaped(part.title)}"
    elif isinstance(part, Grid | Drawing) and part.title:
        yield f"**{part.title}.** {_escaped(part.caption)}"
    if isinstance(part, Drawing):
        yield "\n".join(f"    {line}" for line in plain("\n".join(part.lines)).splitlines())
    elif isinstance(part, Grid):
        rule = ["---" if place in part.words else "--:" for place in range(len(part.headers))]
        head, *body = ([_escaped(cell) for cell in row] for row in (part.headers, *part.rows))
        yield "\n".join(f"| {' | '.join(cells)} |" for cells in (head, rule, *body))
