"""This module tells from a text's print what mode each token is in, such as verse or dialogue."""

import re

import numpy as np
from numpy.typing import NDArray

from workbench.text.citations import number_of
from workbench.text.document import Span
from workbench.text.groups import verse_spans
from workbench.text.text import Text

Flags = NDArray[np.bool_]

_SPEECH = re.compile(r"""\A\s*(?:--|[—–])|["“„«»]|(?<!\w)['‘](?=[^\W\d_a-z])""")
_THE_END = re.compile(
    r"^[ \t]*(?:THE END|FINIS|FIN|ENDE|APPENDIX|NOTES|FOOTNOTES|GLOSSARY)\b[^\n]{0,12}$",
    re.MULTILINE,
)
_MOST_MATTER = 0.15  # of a text, before its first chapter or after its end
_FIRST_PERSON = {
    "en": "i me my",
    "fr": "je j me m moi mon ma mes",
    "de": "ich mich mir mein meine",
    "nl": "ik mij me mijn",
    "it": "io mi me mio mia",
    "es": "yo me mi mis",
    "la": "ego me mihi",
    "grc": "εγω με μου μοι εμε εμου εμοι",
}


def verse_tokens(text: Text) -> Flags:
    """Flag the tokens that are in verse."""
    return _within(text, verse_spans(text.document))


def dialogue_tokens(text: Text) -> Flags:
    """Flag the tokens of each paragraph that has a quotation mark, or opens with a dash."""
    printed = text.printed
    spaced = printed.count("\n\n") * 50 > printed.count("\n")
    paragraphs = re.finditer(r"[^\n]+(?:\n[^\n]+)*" if spaced else r"[^\n]+", printed)
    return _within(text, [found.span() for found in paragraphs if _SPEECH.search(found[0])])


def first_person_tokens(text: Text) -> Flags:
    """Flag the pronouns of the first person singular, in the languages for which they are known."""
    pronouns = _FIRST_PERSON.get(text.language.code, "").split()
    return np.array([word in pronouns for word in text.types], bool)[text.tokens]


def body_of(text: Text) -> Span:
    """Return the tokens from a text's first numbered division up to any words that mark its end.

    What precedes is taken for a title page and prefaces, and what follows for notes or the like.
    A first division that is soon followed by another is a line in a table of contents.
    """
    most = _MOST_MATTER * len(text)
    firsts = [at for at, label in text.boundaries() if number_of(label) == 1 and at < most]
    ends = (text.tokens_between(found.start(), 0)[0] for found in _THE_END.finditer(text.printed))
    gaps = zip(firsts, [*firsts[1:], len(text)], strict=False)
    start = next((at for at, following in gaps if following - at > most / 10), 0)
    return start, next((end for end in ends if end > len(text) - most), len(text))


def _within(text: Text, spans: list[Span]) -> Flags:
    """Flag the tokens that begin inside any of some ordered spans of the printed text."""
    return np.asarray(np.searchsorted(np.ravel(spans), text.spans[0], "right") % 2 == 1)
