"""This module has the rules of Latin prosody."""

from collections.abc import Iterator, Sequence

import regex

from workbench.text.metre.metres import LONG, SHORT
from workbench.text.metre.words import (
    APART,
    BREVE,
    CONSONANT,
    DIAERESIS,
    GLIDE,
    INSIDE_WORDS,
    LENGTHENED,
    LINE_NUMBER,
    MACRON,
    SILENT,
    UNMARKED,
    VOWEL,
    Doubt,
    Ending,
    Onset,
    PlainRoles,
    Prosody,
    Role,
    Spelling,
    either,
    letters_of,
)

_LETTERS = r"\p{Latin}[\p{Latin}\p{Mn}]*+"
_WORD = regex.compile(rf"{LINE_NUMBER}|{_LETTERS}(?:{INSIDE_WORDS}{_LETTERS}| ?['’]st\b)*")
_PLAIN = {"v": "u", "j": "i", "æ": "ae", "œ": "oe"}
_MARKS = (DIAERESIS, APART), (MACRON, LONG), (BREVE, SHORT)
_PREFIXES = frozenset("ab ad circum con dis in inter ob per sub super trans".split())
_WITH_DIPHTHONG = regex.compile(r"(?:cui|huic|[hsnc]eu|[eh]heu|h?ei)(?:que)?$|dein|proin|dee[rs]")
# The metre seldom shows whether two short syllables or one long one are meant, so these are listed.
_WITH_HIATUS = regex.compile(
    r"aeri[aeiou]|aen(?:[aiou]|um|[aiou]s)$|phaet|laert|danae|poe[tm]|coe[gmor]"
)
_WITH_SW = regex.compile(r"su(?:a[du]|as[eiou]|e[bftu]|esc)")
_PART_OF_EO = regex.compile(r"i(?:i|e[rn])")  # as in periisse and abierunt
_ROLES = PlainRoles(str.maketrans("aeiouyh", VOWEL * 6 + SILENT))
_INTERJECTIONS = frozenset("o a ah heu io uae ei hei pro".split())
_ELIDED = Ending("")
COPULAS = "est", "es"
"""These lose their own vowel after a vowel or an m, which is called prodelision."""
WITH_COPULA = regex.compile(r"(?!post$|ast$|potest$)..+(?:[aiou]|ae|[aeu]m)st$")
"""This matches a word that is printed with its prodelision, as "dictumst" is."""


class Latin(Prosody):
    """These are the rules of Latin verse, in which i and u may be vowels or consonants."""

    code = "la"
    vowels = "aeiouy"
    spondaic_fifth = 4.0
    hypermetric = "que", "ue", "um", "em"

    def words(self, line: str) -> Iterator[tuple[int, str]]:
        return ((word.start(), word[0]) for word in _WORD.finditer(line))

    def spelling(self, printed: str, prints_v: bool) -> Spelling:
        letters, marks, places = "", "", []
        for place, letter, diacritics in letters_of(printed):
            mark = UNMARKED
            if diacritics:
                mark = next((m for sign, m in _MARKS if sign in diacritics), UNMARKED)
            if printed[place] in "vj":  # a capital V may be a vowel
                mark = CONSONANT
            elif prints_v and letter == "u" and not diacritics and letters[-1:] not in ("g", "s"):
                mark = VOWEL
            for part in _PLAIN.get(letter, letter):
                letters, marks = letters + part, marks + mark
                places.append(place)
        return Spelling(letters, marks, places)

    def plain_roles(self, letters: str) -> str:
        return letters.replace("qu", "qh").translate(_ROLES)

    def roles(self, word: Spelling, letter: int, before: str) -> Sequence[Role]:
        letters = word.letters
        this, previous = letters[letter], letters[letter - 1 : letter]
        after_vowel = before[-1:] in (VOWEL, GLIDE)
        roles: list[Role] = [(VOWEL, ())]
        if this in "iu" and letters[letter + 1 : letter + 2] in tuple(self.vowels):
            doubt = Doubt(f"consonant {this} {self._setting(letters, letter, before)}", letter)
            # The u of "lingua" and "suadeo" makes no position, like that of "qua".
            silent = this == "u" and (previous == "s" or letters[:letter].endswith("ng"))
            roles = either(doubt, SILENT if silent else CONSONANT, VOWEL)
        if after_vowel:
            kind = "in a listed word" if _WITH_DIPHTHONG.match(letters) else previous + this
            kind = (
                "against a listed word"
                if _WITH_HIATUS.match(letters) and previous + this in ("ae", "oe")
                else kind
            )
            third = " as a third vowel" * (before[-1] == GLIDE)
            roles[-1:] = either(Doubt(f"joined {kind}{third}", letter), GLIDE, VOWEL, roles[-1][1])
        return roles

    def _setting(self, letters: str, letter: int, before: str) -> str:
        """Name what stands before an i or a u, which mostly decides whether it is a consonant."""
        if not letter:
            return "initial"
        if before[-1] in (VOWEL, GLIDE):
            return "after a vowel"
        if letters[:letter] in _PREFIXES and not _PART_OF_EO.match(letters, letter):
            return "after a prefix"
        if _WITH_SW.match(letters, max(letter - 1, 0)):
            return "in a listed word"
        if letters[:letter].endswith("ng"):
            return "after ng"
        if letters[letter - 1] in "lr" and before[-2:-1] in (VOWEL, GLIDE):
            return "after a liquid"
        return "after a consonant"

    def cluster(self, consonants: str) -> Onset:
        if len(consonants) < 2:
            double = consonants in ("x", "z")
            return Onset.CLUSTER if double else Onset.CONSONANT if consonants else Onset.VOWEL
        weak = len(consonants) == 2 and consonants[0] in "bcdfgpt" and consonants[1] in "lr"
        return Onset.MUTE_AND_LIQUID if weak else Onset.CLUSTER

    def length(self, word: Spelling, roles: str, start: int, stop: int) -> str | None:
        if stop - start > 1:
            return None if word.letters[start:stop] != "ae" else "long ae"
        before_j = word.letters[stop : stop + 1] == "i" and roles[stop] == CONSONANT
        return "long before j" if before_j else "long vowel"

    def endings(self, word: Spelling, coda: str, long: bool, onset: Onset) -> Sequence[Ending]:
        if onset is Onset.VOWEL and coda in ("", "m"):
            if word.letters in _INTERJECTIONS:
                return [Ending(LONG), Ending("", 3), Ending(SHORT, 6)]
            return [_ELIDED, Ending(SHORT, 7), *[Ending(LENGTHENED, 6)] * (long or bool(coda))]
        if self.cluster(coda) > Onset.CONSONANT or long:
            return [Ending(LONG)]
        if coda and onset is not Onset.VOWEL:  # early poets may drop a final s
            return [Ending(LONG), *[Ending(SHORT, 7)] * (coda == "s")]
        if onset is Onset.CLUSTER:
            return [Ending(SHORT, 0.5), Ending(LONG, 2)]
        enclitic = word.letters.endswith("que") or onset is Onset.MUTE_AND_LIQUID
        return [Ending(SHORT), Ending(LENGTHENED, 5 if enclitic else 6 if coda else 9)]

    def stem(self, letters: str) -> str:
        return letters.removesuffix("que") or letters
