"""This module turns Greek typed in Beta Code, such as MH=NIN A)/EIDE, into Greek letters."""

import re
from functools import cache
from unicodedata import normalize

from workbench.text.document import Document

_WORD = re.compile(r"(?:\*[()/\\=+|]*)?[A-Za-z](?:[A-Za-z*()/\\=+|]|(?<=[Ss])[123])*'?")
_ACCENTED = re.compile(r"[aehiouw][()+|]?[/\\=]|^[aehiouw]{1,2}[()]", re.I)
_GREEK = re.compile("[\u0370-\u03ff\u1f00-\u1fff]")


def in_greek_letters(document: Document) -> Document:
    """A document that is not Beta Code stays as it is."""
    sample = document.text[:20_000]
    words = _WORD.findall(sample)
    accented = sum(bool(_ACCENTED.search(word)) for word in words)
    if 3 * accented <= len(words) or len(_GREEK.findall(sample)) > len(words):
        return document
    from betacode.conv import beta_to_uni

    @cache
    def greek(word: str) -> str:
        return normalize("NFC", beta_to_uni(word.rstrip("'")) + "’" * word.endswith("'"))

    return document.rewritten([(*w.span(), greek(w[0])) for w in _WORD.finditer(document.text)])
