"""This module names the losses in reading a file of which its user is warned, with the remedies.

A reader notes each as a `Dropped`, with one of these reasons and the page or file as its sample.
"""

from collections.abc import Iterator, Mapping, Sequence

from workbench.errors import listing
from workbench.text.text import Omission

DAMAGED_PAGE = "damaged page"
MISSING_PAGES = "gap in the pages"
REORDERED_PAGES = "page put in order"
DISORDERED_PAGES = "page out of order"
EMBEDDED_FILE = "embedded document"

_WARNINGS = {
    DAMAGED_PAGE: "Damaged pages are missing from {text}: {places}. Get whole copies of them.",
    MISSING_PAGES: "Pages seem to be missing from {text}: {places}. If they are not blank, add "
    "them.",
    REORDERED_PAGES: "Pages of {text} are out of order, and were read by the numbers that they "
    "state: {places}. If that is wrong, correct the numbers in those files.",
    DISORDERED_PAGES: "By their printed numbers, pages of {text} are out of order: {places}. They "
    "were read as they stand. Put them in order, or rename their files.",
    EMBEDDED_FILE: "A document that is embedded in {text} is not read: {places}. Open the file in "
    "Word and save it again, which merges the two.",
}


def reading_warnings(texts: Mapping[str, Sequence[Omission]]) -> Iterator[str]:
    """Yield a warning for each loss, given the omissions of each text by its name."""
    for text, omissions in texts.items():
        for omission in omissions:
            if warning := _WARNINGS.get(omission.reason):
                more = omission.times - len(omission.samples)
                places = listing([*omission.samples, *[f"{more:,} more"] * (more > 0)])
                yield warning.format(text=text, places=places)
