"""A passage is part of a text, named as TEXT:FROM-TO, which is analysed as a text of its own."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from workbench.analysis.features.corpus import Layer, TokenText
from workbench.errors import InputError
from workbench.study.selection import fold
from workbench.study.texts.loading import StudyText
from workbench.text.ranges import TextPart, find_range


class CitedPassage(NamedTuple):
    """These are the tokens of the text `host` from `start` up to `stop`, under an id."""

    id: str
    host: str
    start: int
    stop: int


def host_and_range(typed: str, ids: Iterable[str]) -> tuple[str, str] | None:
    """Split TEXT:FROM-TO into the text's id and the range, or return None if it names no text."""
    if ":" not in typed:
        return None
    by_folded = {fold(id): id for id in ids}
    if fold(typed) in by_folded:
        return None
    colons = (place for place in reversed(range(len(typed))) if typed[place] == ":")
    halves = ((fold(typed[:place]), typed[place + 1 :].strip()) for place in colons)
    return next(((by_folded[host], cited) for host, cited in halves if host in by_folded), None)


def cited_passage(host: StudyText, cited: str) -> CitedPassage:
    """Return the passage that a range of citations means, or raise InputError."""
    subject = f'Passage "{(id := f"{host.id}:{cited}")}"'
    start, stop = find_range(host.text, cited, subject)
    if stop - start == len(host.text):
        raise InputError(subject, "it is the whole text", f"Name {host.id} alone.")
    return CitedPassage(id, host.id, start, stop)


def passage_text(passage: CitedPassage, texts: Mapping[str, StudyText]) -> StudyText:
    """Return a passage as a text of the same work as its host."""
    host = texts[passage.host]
    part = TextPart.cut(host.text, passage.start, passage.stop)
    return replace(
        host,
        id=passage.id,
        title=f"{host.title} {passage.id.removeprefix(f'{host.id}:')}",
        text=part,
        opening=part.opening,
        opens_as_expected=None,
        origin=f"{host.origin} {passage.start}-{passage.stop}",
    )


def without_passage(host: TokenText, passage: CitedPassage) -> TokenText:
    """Return the rest of a passage's host, so that the passage is never compared with itself."""
    cut = slice(passage.start, passage.stop)

    def layer(name: str) -> Layer | None:
        found = host.layer(name)
        return found and (found[0], np.delete(found[1], cut))

    origin = f"{host.origin} without {passage.start}-{passage.stop}"
    return replace(host, tokens=np.delete(host.tokens, cut), layer=layer, origin=origin)
