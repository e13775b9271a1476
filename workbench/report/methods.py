"""This module writes a report's account of its methods, and lists the works cited."""

import re
from collections.abc import Iterator, Sequence

from workbench.questions.section import Section
from workbench.render.parts import Heading, Part
from workbench.report.normalisation import preparation_paragraphs
from workbench.study.snapshot import Snapshot


def method_parts(snapshot: Snapshot, sections: Sequence[Section]) -> Iterator[Part]:
    """Yield how the texts were prepared, and then the method of each analysis in the report."""
    yield Heading("From the files to the words")
    yield from preparation_paragraphs(snapshot)
    for section in sections:
        if paragraphs := section.method():
            yield Heading(section.METHOD_TITLE or section.title)
            yield from paragraphs


def references(sections: Sequence[Section]) -> list[str]:
    """Return the sorted bibliography entries of the works that the sections' methods cite."""
    methods = " ".join(paragraph for section in sections for paragraph in section.method())
    entries = {entry for section in sections for entry in section.BIBLIOGRAPHY}
    return sorted(entry for entry in entries if _cites(methods, entry))


def _cites(paragraph: str, entry: str) -> bool:
    """Return whether a paragraph has an entry's first surname, followed closely by its year."""
    surname, year = entry.partition(",")[0], re.findall(r"\((\d{4})\)", entry)[0]
    return bool(re.search(rf"{re.escape(surname)}\D{{1,30}}{year}", paragraph))
