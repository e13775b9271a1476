"""This module gathers what is scanned, which is one text or the parts of one work end to end."""

from bisect import bisect_right
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate

import numpy as np

from workbench.analysis.arrays import Ints
from workbench.errors import InputError
from workbench.study.selection import one_of
from workbench.study.texts.catalogue import Catalogue
from workbench.study.texts.loading import StudyText
from workbench.text.document import Level, pooled
from workbench.text.text import Text
from workbench.text.usual_spellings import UsualSpellings

_SHORTEST_DIVISION = 300  # tokens, on average


@dataclass(frozen=True, eq=False)
class ScannedText:
    """This is one text, or all the parts of one work, to be searched for seams as a whole."""

    id: str
    title: str
    parts: tuple[StudyText, ...]
    spellings: UsualSpellings | None = None  # those of the whole study

    @classmethod
    def of(cls, text: StudyText) -> "ScannedText":
        return cls(text.id, text.title, (text,))

    @property
    def work(self) -> str:
        return self.parts[0].work

    @property
    def language(self) -> str:
        return self.parts[0].language

    @property
    def ids(self) -> list[str]:
        return [part.id for part in self.parts]

    @cached_property
    def edges(self) -> list[int]:
        """These are each part's first token, and then the length of the whole."""
        return [0, *accumulate(len(part.text) for part in self.parts)]

    @cached_property
    def starts(self) -> Ints:
        """These are the first tokens of its parts, books and scenes, but not of its verses."""
        text, found = self.text, [np.array(self.edges[:-1] if len(self.parts) > 1 else [], int)]
        for name, level in text.divisions.items():
            if len(level.units) * _SHORTEST_DIVISION <= len(text):
                found.append(text.division_spans(name)[:, 0])
        return np.unique(np.concatenate(found))

    def part_at(self, token: int) -> tuple[StudyText, int]:
        """Return the part that holds a token, and the token's number there."""
        place = bisect_right(self.edges, token) - 1
        return self.parts[place], token - self.edges[place]

    @cached_property
    def text(self) -> Text:
        """This is the printed text of all the parts, joined, by which places are cited."""
        first, *rest = texts = [part.text for part in self.parts]
        if not rest:
            return first
        documents = [text.document for text in texts]
        if len({part.file for part in self.parts}) > 1:  # each file counts its lines from 1
            documents = [
                document.with_level(Level.of("text", [(0, len(document.text), id)]))
                for document, id in zip(documents, self.ids, strict=True)
            ]
        whole = pooled(documents)
        codes: dict[str, int] = {}
        own = [
            np.array([codes.setdefault(w, len(codes)) for w in t.types], np.int32) for t in texts
        ]
        tokens = np.concatenate([c[text.tokens] for c, text in zip(own, texts, strict=True)])
        utf8 = whole.text.encode()
        return Text(first.language, list(codes), tokens, first.opening, utf8, whole.levels, ())


def subjects(catalogue: Catalogue) -> dict[str, ScannedText]:
    """Return by id all that can be scanned: each usable text, and each work that has several."""
    texts = [catalogue.texts[id] for id in catalogue.usable()]
    found = {text.id: ScannedText.of(text) for text in texts}
    works: dict[str, list[StudyText]] = {}
    for text in texts:
        parts = works.setdefault(text.work, [])
        if not parts or (text.edition, text.language) == (parts[0].edition, parts[0].language):
            parts.append(text)
    for work, parts in works.items():
        if len(parts) > 1:
            id = f"{work}+" if work in catalogue.ids else work
            found.setdefault(id, ScannedText(id, f"{work}, all {len(parts)} parts", tuple(parts)))
    return {id: replace(text, spellings=catalogue.spellings) for id, text in found.items()}


class Unverified(InputError):
    """The text is there, but it is not the text that study.toml or the journal describes."""


def named_subject(catalogue: Catalogue, name: str) -> ScannedText:
    """Return the text or work that has this id in any letter case, or raise InputError."""
    found = subjects(catalogue)
    id = one_of(name, [*catalogue.ids, *found], "Text")
    if id in catalogue.unreadable:
        raise catalogue.unreadable[id]
    if id not in found:
        cause = f"it failed verification ({catalogue.status(id)}), so it is not analysed"
        raise Unverified(id, cause, "`workbench verify` says why.")
    return found[id]
