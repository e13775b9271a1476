"""This module writes a report's quotable account of its methods, and lists the works cited."""

import re
from collections.abc import Sequence

from workbench.questions.section import Section
from workbench.questions.wording import count
from workbench.study.snapshot import Snapshot
from workbench.version import __version__


def method_paragraphs(snapshot: Snapshot, sections: Sequence[Section]) -> list[str]:
    """Return paragraphs that describe the corpus and each method that the study used."""
    texts, seed = snapshot.catalogue.texts.values(), snapshot.manifest.seed
    size = f"{count(len(texts), 'text')} ({sum(len(text.text) for text in texts):,} tokens)"
    opening = f"The corpus of {size} was analysed with workbench {__version__}, seed {seed}."
    first, *rest = [*filter(None, (section.method() for section in sections))] or [""]
    return [f"{opening} {first}".rstrip(), *rest]


def references(sections: Sequence[Section]) -> list[str]:
    """Return the sorted bibliography entries of the works that the sections' methods cite."""
    return sorted(
        {
            entry
            for section in sections
            for entry in section.BIBLIOGRAPHY
            if _cites(section.method(), entry)
        }
    )


def _cites(paragraph: str, entry: str) -> bool:
    """Return whether a paragraph has an entry's first surname, followed closely by its year."""
    surname, year = entry.partition(",")[0], re.findall(r"\((\d{4})\)", entry)[0]
    return bool(re.search(rf"{re.escape(surname)}\D{{1,30}}{year}", paragraph))
