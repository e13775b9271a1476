"""This module recognises the cells that people and spreadsheets write where they have no label."""

import re
from collections.abc import Collection, Iterator, Mapping

from workbench.errors import listing
from workbench.study.selection import fold

_NOTHING = re.compile(
    r"NA|(?i:#?n/a|n\.a\.?|<na>|nan|null|#(?:name\?|ref!|value!|div/0!|num!|null!))|[-–—−_.…?\s]+"
)
_LOST_LETTER = re.compile(r"\w\?+\w|^\?+\w|\ufffd")
_NOBODY = re.compile(
    r"\W*(?:unknown|anon\w*|uncertain|disputed|doubtful|dubi(?:ous|a|um)|spuri(?:ous|a|um)"
    r"|incert\w+|unattributed|various|inconnu|unbekannt|tbd|todo)\W*"
)
_LOST = 'Question marks stand where a program lost letters: retype them, and save as "CSV UTF-8".'


def without_placeholders(
    column: Mapping[str, str], defined: Collection[str]
) -> tuple[dict[str, str], list[str]]:
    """Return a column without its placeholders, and notes on placeholders and damaged labels.

    A label that is in `defined` is never taken for a placeholder.
    """
    used = set(column.values())
    real = {*map(fold, defined), *(["-", "−"] if "+" in used else [])}
    blanks = sorted(v for v in used if _NOTHING.fullmatch(v) and fold(v) not in real)
    notes = []
    if blanks:
        texts = [text for text, label in column.items() if label in blanks]
        remedy = (
            _LOST
            if any("??" in blank for blank in blanks)
            else "To make it one, give it a definition."
        )
        quoted = listing(f'"{blank}"' for blank in blanks)
        notes.append(f"{quoted} is no label, so these are left open: {listing(texts)}. {remedy}")
    if damaged := sorted(f'"{v}"' for v in used if _LOST_LETTER.search(v)):
        notes.append(f"{listing(damaged)} looks damaged. {_LOST}")
    return {text: label for text, label in column.items() if label not in blanks}, notes


def is_placeholder(cell: str) -> bool:
    """Return whether a cell only marks a missing value, as "N/A" or a dash does."""
    return bool(_NOTHING.fullmatch(cell))


def is_nobody(label: str) -> bool:
    """Return whether a label stands for no particular author, as "unknown" or "anonymous" does."""
    return bool(_NOBODY.fullmatch(fold(label)))


def unknown_hands(labels: Mapping[str, str]) -> Iterator[str]:
    """Yield a warning for each label like "unknown", which would be tested as a single author."""
    for label in sorted(v for v in set(labels.values()) if is_nobody(v)):
        yield (
            f'"{label}" is tested as one class, as if its texts had one hand. If it only means '
            "that you do not know, leave them open."
        )
