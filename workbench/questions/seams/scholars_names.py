"""This module matches a scholar's names to the study's labels, and refuses a doubtful name."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import combinations

from workbench.errors import InputError, listing
from workbench.study.people import (
    may_be_one_person,
    names_several,
    possible_matches,
    surely_one_person,
)
from workbench.study.selection import fold

# Words by which a name says that it is none of our labels, as in "not Caesar" or "Field (other)".
_ANOTHER_HAND = re.compile(
    r"(?i)\b(other|another|none|not|non|unknown|anon|anonymous|uncertain|joint|both|pseudo|ps|"
    r"deutero|trito|second|third|continuator|interpolator|imitator|reviser|revised|redactor|"
    r"editor|forger|follower|school)s?\b"
)
_SIGLUM = re.compile(r"(?i).{1,3}|.*\s([a-z]|[ivx]+|\d+)")  # such as P*, "hand B" or "Scribe II"
_MISSPELT = 0.8  # the likeness of Twain and Twian


def matched_names(names: Sequence[str], labels: Sequence[str], subject: str) -> dict[str, str]:
    """Map each author's name in a scholar's division to one of `labels`, or to a further author.

    A further author's spellings all map to the first of them. If the scholar has left a label
    unused, a name that is no label may be a pen name or a translation of it. That, like any other
    doubtful name, raises an InputError about `subject`, so that the scholar has to say.
    """
    first: dict[str, str] = {}  # each name's first spelling
    for name in dict.fromkeys(names):
        first[name] = next((other for other in first if _same_spelling(name, other)), name)
    distinct = list(dict.fromkeys(first.values()))
    matched = {name: label for name in distinct if (label := _label_for(name, labels, subject))}
    for (one, label), (other, its_label) in combinations(matched.items(), 2):
        is_short = max(len(one.split()), len(other.split())) <= len(label.split())
        if label == its_label and not (is_short and may_be_one_person(one, other)):
            raise _one_or_two(one, other, subject)
    unused = [label for label in labels if label not in matched.values()]
    further = [name for name in distinct if name not in matched and not _is_set_apart(name)]
    for name in further:
        if near := [label for label in labels if _is_misspelt(name, label)] or unused:
            cause = f'"{name}" is not one of the hands searched for ({listing(labels)})'
            options = " or ".join(f'"{label}"' for label in near)
            remedy = f'Write {options} if that is meant, or "{name} (other)" for someone else.'
            raise InputError(subject, cause, remedy)
    for one, other in combinations((name for name in further if not _SIGLUM.fullmatch(name)), 2):
        if may_be_one_person(one, other) or _is_misspelt(one, other):
            raise _one_or_two(one, other, subject)
    return {name: matched.get(spelling, spelling) for name, spelling in first.items()}


def _same_spelling(one: str, other: str) -> bool:
    has_letters = all(re.search(r"[^\W\d]{3}", name) for name in (one, other))  # not P and P*
    return fold(one) == fold(other) or (has_letters and surely_one_person(one, other))


def _label_for(name: str, labels: Sequence[str], subject: str) -> str | None:
    candidates = [label for label in labels if fold(label) == fold(name)]
    if not candidates and not _is_set_apart(name):
        candidates = possible_matches(name, labels)
    if len(candidates) > 1:
        cause = f'"{name}" may be {" or ".join(candidates)}'
        raise InputError(subject, cause, "Write the name as the label has it.")
    return candidates[0] if candidates else None


def _is_set_apart(name: str) -> bool:
    return bool(_ANOTHER_HAND.search(name)) or names_several(name) or name == "?"


def _is_misspelt(one: str, other: str) -> bool:
    """Say whether two names end in words that are nearly the same, but not quite."""
    first, second = (fold(name).split()[-1] for name in (one, other))
    are_words = (first + second).isalpha() and min(len(first), len(second)) > 3
    return are_words and _MISSPELT <= SequenceMatcher(None, first, second).ratio() < 1


def _one_or_two(one: str, other: str, subject: str) -> InputError:
    remedy = f'Spell them alike if they are one, or write "{other} (other)" if they are two.'
    return InputError(subject, f'"{one}" and "{other}" may be one hand or two', remedy)
