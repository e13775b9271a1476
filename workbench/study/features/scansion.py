"""This module scans a study's texts, keeps the results in the cache, and makes layers of them."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from workbench.analysis.features.corpus import Layer
from workbench.analysis.features.metre import FILE_SCANSION, OWN_SCANSION, VerseValue
from workbench.study.store.results import archived
from workbench.study.texts.loading import StudyText
from workbench.text.layers import layer_of
from workbench.text.metre.habits import habits
from workbench.text.metre.metres import Form
from workbench.text.metre.scansion import PROSODIES, Scansion, read_scansion, scan
from workbench.text.ranges import TextPart
from workbench.text.text import Text


def can_be_scanned(text: Text) -> bool:
    """Return whether a text is in a language whose prosody is known."""
    return text.language.code in PROSODIES


def own_scansion(item: StudyText) -> Scansion:
    """Return the scansion by which a Latin or Greek text is compared with others.

    That is workbench's own, so that no difference between two editors can pass for one between two
    poets. Only trimeters, which it does not scan, are taken from the file.
    """
    given = _kept(item, read_scansion)
    forms = [line.form for line in given.lines if line.form] if given else []
    if given and 2 * forms.count(Form.TRIMETERS) > len(forms):
        return _within(given, item.text)
    own = _kept(item, scan)
    assert own
    return _within(own, item.text)


def file_scansion(item: StudyText) -> Scansion | None:
    """Return the scansion that a Latin or Greek text's file has, if it has any."""
    given = _kept(item, read_scansion)
    return given and _within(given, item.text)


def _kept(item: StudyText, scanner: Callable[[Text], Scansion | None]) -> Scansion | None:
    """Return the scansion of a text, or of a passage's whole host, from the cache if it can."""
    whole = item.text.whole if isinstance(item.text, TextPart) else item.text
    origin = item.origin.split()[0]  # a passage's is that of its host, followed by its range
    key = scanner.__name__, origin, item.piece
    return archived(key, partial(scanner, whole))


def _within(scansion: Scansion, text: Text) -> Scansion:
    """Return those lines of a scansion that begin within a passage. A whole text has them all."""
    if not isinstance(text, TextPart):
        return scansion
    firsts = first_tokens(scansion, text.whole)
    start, stop = (bisect_left(firsts, token) for token in (text.start, text.start + len(text)))
    return Scansion(scansion.source, scansion.lines[start:stop])


def first_tokens(scansion: Scansion, text: Text) -> Sequence[int]:
    """Return the token at which each line of a text begins."""
    tokens: list[int] = np.searchsorted(text.spans[0], [ln.start for ln in scansion.lines]).tolist()
    return tokens


def verse_layer(scansion: Scansion, text: Text) -> Layer:
    """Return a text's scansion as a layer, in the form that the analysis counts."""
    index, codes = {"": 0}, np.zeros(len(text), np.int32)
    spans = np.searchsorted(text.spans[0], [line[:2] for line in scansion.lines]).tolist()
    for line, (first, after) in zip(scansion.lines, spans, strict=True):
        if line.form and line.metre and first < after and (found := sorted(habits(line))):
            rest = VerseValue(scansion.source, line.form)
            codes[first:after] = index.setdefault(rest.written, len(index))
            opening = VerseValue(scansion.source, line.form, line.metre, found)
            codes[first] = index.setdefault(opening.written, len(index))
    return list(index), codes


def any_layer(item: StudyText, name: str) -> Layer | None:
    """Return a layer of a text, be it its scansion or one that the text carries, or else None."""
    if name not in (OWN_SCANSION, FILE_SCANSION):
        return layer_of(item.text, name)

    def made() -> Layer | None:
        scansion = own_scansion(item) if name == OWN_SCANSION else file_scansion(item)
        return verse_layer(scansion, item.text) if scansion else None

    return archived((name, item.origin, item.piece), made) if can_be_scanned(item.text) else None
