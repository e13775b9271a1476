"""This module turns Greek typed in Beta Code, such as MH=NIN A)/EIDE, into Greek letters."""

import re
from functools import lru_cache
from unicodedata import normalize

from workbench.text.document import Document

# Inside a word may stand an underdot (?), a bracket, a change of type or a quantity (%26).
_ESCAPE = r"\?|[\[\]<>]\d{0,2}|\$\d{0,2}|%(?:2[4-9]|3[0-4]|4[01])(?!\d)"
_LETTER = r"(?:\*[()/\\=+|]*)?[A-Za-z]"
_WORD = re.compile(
    rf"{_LETTER}(?:[A-Za-z*()/\\=+|]|(?<=[Ss])[123]|(?:{_ESCAPE}){{1,4}}(?=[A-Za-z()/\\=+|]))*'?"
)
_ESCAPES = re.compile(_ESCAPE)
_ACCENTED = re.compile(r"[aehiouw][()+|]?[/\\=]|^[aehiouw]{1,2}[()]", re.I)
# & changes to Latin type and $ back to Greek. Where the $ is missing, a Greek accent shows the end.
_LATIN = (
    r"&(?:[^$&\n]*+\$|(?:(?![^\s$&]*[AEHIOUWaehiouw](?:[()+|]?[/\\=]|\((?!\w))|[AEHIOUW]{1,2}[()])"
    r"[^\s$&]++\s*+|\s++)*+)"
)
_PIECE = re.compile(rf"(?P<latin>{_LATIN})|{_WORD.pattern}")
_GREEK = re.compile("[\u0370-\u03ff\u1f00-\u1fff]")


def in_greek_letters(document: Document) -> Document:
    """Return a document in Greek letters, or as it is if it is not in Beta Code."""
    sample = document.text[:20_000]
    words = [piece[0] for piece in _PIECE.finditer(sample) if not piece["latin"]]
    accented = sum(bool(_ACCENTED.search(_ESCAPES.sub("", word))) for word in words)
    if 3 * accented <= len(words) or len(_GREEK.findall(sample)) > len(words):
        return document
    pieces = (piece for piece in _PIECE.finditer(document.text) if not piece["latin"])
    return document.rewritten([(*word.span(), greek_word(word[0])) for word in pieces])


@lru_cache(maxsize=2**16)
def greek_word(word: str) -> str:
    """Return one word of Beta Code in Greek letters, with its brackets but no other escapes."""
    from betacode.conv import beta_to_uni

    word = _ESCAPES.sub(lambda escape: escape[0][0] if escape[0][0] in "[]<>" else "", word)
    word = re.sub(r"([\[\]<>]{1,4})([()/\\=+|]+)", r"\2\1", word)  # an accent stays with its letter
    greek = re.sub(r"ς(?=[\[\]<>]+\w)", "σ", beta_to_uni(word.rstrip("'")))
    return normalize("NFC", greek + "’" * word.endswith("'"))
