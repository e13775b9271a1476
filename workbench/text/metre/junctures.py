"""This module says what happens between the words of a line, once their syllables are counted."""

from collections.abc import Sequence
from itertools import zip_longest

from workbench.text.metre.latin import COPULAS, WITH_COPULA
from workbench.text.metre.lines import Juncture, Syllables
from workbench.text.metre.metres import LONG, SHORT
from workbench.text.metre.paths import Placed
from workbench.text.metre.syllables import Count, Word
from workbench.text.metre.words import LENGTHENED


def syllables_of(words: Sequence[Placed], counts: Sequence[Count]) -> Syllables:
    """Return the quantities, the junctures and the places of a line's syllables."""
    groups: list[str] = []
    junctures, vowels, lost = "", list[int](), list[int]()
    for (at, word, lead), count, following, next_count in zip_longest(
        words, counts, words[1:], counts[1:]
    ):
        own = [at + word.spelling.places[letter] for letter in count.division.nuclei]
        quantities = count.quantities
        if junctures and junctures[-1] == Juncture.PRODELISION:  # the word before has the syllable
            groups[-1] += quantities
            vowels.append(lost.pop())
            quantities = ""
        if lead:
            groups.append("")
            junctures += Juncture.APOSTROPHE
        vowels += own[: len(quantities)]
        lost += own[len(quantities) :]
        groups.append(quantities)
        junctures += _juncture(word, count, following, next_count)
    return Syllables(" ".join(groups).replace(LENGTHENED, LONG), junctures, (*vowels,), (*lost,))


def _juncture(word: Word, count: Count, following: Placed | None, after: Count | None) -> Juncture:
    """Return the juncture after a word, given the next word and its count, if there is one."""
    (quantities, _, division), letters = count, word.spelling.letters
    if len(quantities) < len(division.nuclei):
        copula = following and following.word.spelling.letters in COPULAS
        return Juncture.PRODELISION if copula and after and after.quantities else Juncture.ELISION
    if word.spelling.elided:
        return Juncture.APOSTROPHE
    if division.coda not in ("", "m"):
        joined = letters[-1] == "t" and WITH_COPULA.match(letters)
        return Juncture.PRINTED_PRODELISION if joined else Juncture.BREAK
    if not (following and after) or following.lead or after.division.onset:
        return Juncture.BREAK
    long = not division.coda and not word.cost(division.doubts[-1], True)
    return Juncture.CORREPTION if long and quantities.endswith(SHORT) else Juncture.HIATUS
