"""This module decides which entries of a list fit the words that the user has typed."""

import re
from collections.abc import Callable

from workbench.text.spelling import bare


def searchable(words: str) -> str:
    """Return words without their letter case and accents, as they are compared."""
    folded = words.casefold()
    return folded if folded.isascii() else bare(folded)


def fits(typed: str) -> Callable[[str], bool]:
    """Return a test of whether a `searchable` entry has words that begin as all the typed ones do.

    So "verified" does not find "unverified". A script with no spaces is matched anywhere.
    """
    starts = [
        re.compile("(?<![a-z])" * word[0].isalpha() + re.escape(word))
        for word in searchable(typed).split()
    ]
    return lambda entry: all(start.search(entry) for start in starts)
