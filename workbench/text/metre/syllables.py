"""This module lists the ways in which a word can be divided into syllables and counted.

Each way has a cost: the sum of the log odds against the answers that it needs.
"""

import re
from collections.abc import Sequence
from itertools import starmap
from operator import attrgetter
from sys import intern
from typing import NamedTuple

from workbench.text.metre.lexicon import Lexicon
from workbench.text.metre.metres import EITHER, LONG, SHORT
from workbench.text.metre.words import GLIDE, VOWEL, Answers, Doubt, Onset, Spelling

MOST_COST = 9.0
"""A line that costs more does not scan. That allows one rare licence, and hardly ever two."""
_MOST_WAYS = 24  # for one word, so that no string of vowels takes long
_VOWELS = re.compile(f"{VOWEL}{{2,}}")
_UNMETRICAL = "uuu", "-u-"  # in any dactylic line
_BEFORE = {onset: f"before {onset.name.lower()}" for onset in Onset}
_NUCLEUS = re.compile(f"{VOWEL}{GLIDE}*")


class Division(NamedTuple):
    """This is one division of a word into syllables."""

    cost: float
    answers: Answers  # to the doubts about its letters
    nuclei: Sequence[int]  # the letter at which each syllable's vowel begins
    doubts: Sequence[Doubt | None]  # about each syllable's length, or None if it is long
    onset: str  # the consonants before the first vowel
    coda: str  # and those after the last


class Count(NamedTuple):
    """This is one way to count a word before a given kind of word."""

    quantities: str  # an elided syllable has none
    cost: float
    division: Division


class Word:
    """This is one printed form, with the ways to count it, which are found when first wanted."""

    def __init__(self, spelling: Spelling, lexicon: Lexicon) -> None:
        self.spelling, self._lexicon, self._prosody = spelling, lexicon, lexicon.prosody
        self._odds: dict[Doubt, float] = {}
        self._counts: dict[tuple[str, Onset], Sequence[Count]] = {}
        self.by_onset: dict[str, list[Division]] = {}
        """This holds its divisions by their first consonants, and is empty if it has no vowel."""
        for cost, answers, roles in self._roles():
            if VOWEL in roles:
                division = self._division(cost, answers, roles)
                self.by_onset.setdefault(division.onset, []).append(division)
        self.opens_with_vowel = next(iter(self.by_onset), None) == ""  # in its likeliest division

    def cost(self, doubt: Doubt | None, yes: bool) -> float:
        """Return the cost of an answer. Where there is no doubt, only a yes is possible."""
        if doubt is None:
            return 0 if yes else 2 * MOST_COST
        if (odds := self._odds.get(doubt)) is None:
            odds = self._odds[doubt] = self._lexicon.log_odds(self.spelling, doubt)
        return max(-odds if yes else odds, 0)

    def _roles(self) -> list[tuple[float, Answers, str]]:
        """Return the likeliest roles of the letters. Only a vowel beside a vowel has a choice."""
        plain = self._prosody.plain_roles(self.spelling.letters)
        ways: list[tuple[float, Answers, str]] = [(0, (), "")]
        for run in _VOWELS.finditer(plain):
            for letter in range(*run.span()):
                longer = []
                for cost, answers, roles in ways:
                    roles += plain[len(roles) : letter]
                    for role, needed in self._prosody.roles(self.spelling, letter, roles):
                        if (total := cost + sum(starmap(self.cost, needed))) <= MOST_COST:
                            longer.append((total, answers + needed, roles + role))
                ways = sorted(longer)[:_MOST_WAYS]
        return [(cost, answers, roles + plain[len(roles) :]) for cost, answers, roles in ways]

    def _division(self, cost: float, answers: Answers, roles: str) -> Division:
        word, prosody = self.spelling, self._prosody
        nuclei = [nucleus.span() for nucleus in _NUCLEUS.finditer(roles)]
        starts = [start for start, _ in nuclei]
        doubts: list[Doubt | None] = []
        for (start, stop), following in zip(nuclei, [*starts[1:], len(roles)], strict=True):
            consonants = prosody.consonants(word, roles, stop, following)
            cluster, kind = prosody.cluster(consonants), prosody.length(word, roles, start, stop)
            place = "at the end" if following == len(roles) else _BEFORE[cluster]
            sure = kind is None or cluster is Onset.CLUSTER
            doubts.append(None if sure else Doubt(intern(f"{kind} {place}"), start))
        onset = prosody.consonants(word, roles, 0, starts[0])
        return Division(cost, answers, (*starts,), (*doubts,), onset, consonants)

    def counts(self, onset: str, following: Onset) -> Sequence[Count]:
        """Return the cheapest way to get each string of quantities, given how the word begins."""
        if (onset, following) not in self._counts:
            found = (c for d in self.by_onset[onset] for c in self._counts_of(d, following))
            cheapest: dict[str, Count] = {}
            for count in sorted(found, key=attrgetter("cost")):
                cheapest.setdefault(count.quantities, count)
            self._counts[onset, following] = list(cheapest.values())
        return self._counts[onset, following]

    def _counts_of(self, division: Division, following: Onset) -> list[Count]:
        *inner, last = division.doubts
        ways = [(division.cost, "")]
        for doubt in inner:
            choices = (self.cost(doubt, True), LONG), (self.cost(doubt, False), SHORT)
            ways = [
                (cost + extra, quantities + quantity)
                for cost, quantities in ways
                for extra, quantity in choices
                if cost + extra <= MOST_COST and not (quantities + quantity).endswith(_UNMETRICAL)
            ]
        endings = [(0.0, EITHER)]
        if following is not Onset.NONE:
            endings = [
                (self.cost(last, long) + ending.cost, ending.quantity)
                for long in (True, False)
                for ending in self._prosody.endings(self.spelling, division.coda, long, following)
            ]
        return [
            Count(quantities + quantity, cost + extra, division)
            for cost, quantities in ways
            for extra, quantity in endings
            if cost + extra <= MOST_COST
        ]
