"""A lexicon says how likely each answer to a doubt is, such as whether a vowel is long.

It is a logistic regression on the letters around the doubt: the word's beginning, its ending, and
the whole word. So it also knows much about words that it never met. The weights were learnt from
lines that scan in only one way, and `tables/sources.toml` says from which poems.
"""

from collections.abc import Mapping
from functools import cache
from math import fsum
from pathlib import Path

from workbench.text.metre.metres import LONG, SHORT
from workbench.text.metre.words import APART, CONSONANT, VOWEL, Doubt, Prosody, Spelling

TABLES = Path(__file__).with_name("tables")
_DORIC = -4.0  # the least log odds that an α is long, since Doric has it for the η of epic
_ALL = 99
_WINDOWS = (  # how many characters a context has before the letter, and from the letter on
    *((_ALL, after) for after in (2, 3, 4, 6)),
    *((before, _ALL) for before in (1, 2, 3, 5)),
    *((1, 3), (2, 2), (2, 3), (3, 2), (3, 3), (2, 4)),
)
_MARKED = {  # what an editor's mark adds to the log odds of a yes
    ("l", LONG): 8.0,
    ("l", SHORT): -8.0,
    ("c", CONSONANT): 8.0,
    ("c", VOWEL): -5.0,
    **{("c", mark): -12.0 for mark in (APART, LONG, SHORT)},
    ("j", APART): -14.0,
}


class Lexicon:
    """This gives the log odds of a yes to a doubt, as the sum of the weights of its contexts."""

    def __init__(self, prosody: Prosody, weights: Mapping[str, float]) -> None:
        self.prosody, self._weights = prosody, weights

    def log_odds(self, word: Spelling, doubt: Doubt) -> float:
        """Return the log odds of a yes, allowing for any mark that the editor put on the letter."""
        # An exact sum does not depend on the order of a set, which differs from run to run.
        learnt = fsum(filter(None, map(self._weights.get, contexts(self.prosody, word, doubt))))
        if word.letters[doubt.letter] == "α" and doubt.kind[0] == "l":
            learnt = max(learnt, _DORIC)
        return learnt + _MARKED.get((doubt.kind[0], word.marks[doubt.letter]), 0)


def contexts(prosody: Prosody, word: Spelling, doubt: Doubt) -> set[str]:
    """Return the names of a doubt's contexts. A dot stands before the letter in doubt."""
    (kind, place), stem = doubt, prosody.stem(word.letters)
    letters = stem if place < len(stem) else word.letters
    head, tail = f"^{letters[:place]}.", letters[place:] + ("'" if word.elided else "$")
    ask = kind[0]
    found = {f"{ask} {head[-before:]}{tail[:after]}" for before, after in _WINDOWS}
    found |= {kind, f"{kind} {tail[0]}", f"{ask} {head}{word.letters[place:]}{tail[-1]}"}
    if word.accent:
        later = sum(letter in prosody.vowels for letter in tail)
        found |= {f"{kind} {word.accent} {later}", f"{ask} {word.accent} .{tail}"}
    return found


@cache
def shipped_weights(code: str) -> dict[str, float]:
    """Return the weights that ship for a language. Each row is a weight, and its contexts."""
    rows = (row.split("\t") for row in (TABLES / f"{code}.tsv").read_text("utf-8").splitlines())
    return {context: float(row[0]) for row in rows for context in row[1:]}
