"""This module has the rules of Greek prosody, as epic and elegy have it."""

from collections.abc import Iterator, Sequence

import regex

from workbench.text.metre.metres import LONG, SHORT
from workbench.text.metre.words import (
    APART,
    BREVE,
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

_LETTER = r"[\p{Greek}&&[\p{Ll}\p{Lu}\p{Lt}]]"
_LETTERS = rf"{_LETTER}[{_LETTER}\p{{Mn}}]*+"
_APOSTROPHES = "'’ʼ᾽᾿´`′"
# An apostrophe marks an elision only before a vowel. Elsewhere it closes a quotation.
_WORD = regex.compile(
    rf"(?V1i){LINE_NUMBER}|{_LETTERS}(?:{INSIDE_WORDS}{_LETTERS})*"
    rf"(?:[\]>⟩]?[{_APOSTROPHES}](?=\P{{L}}{{0,9}}{_LETTER}(?<![βγδζθκλμνξπρῥσϲτφχψ])))?"
)
_PLAIN = {"ς": "σ", "ϲ": "σ", "ϐ": "β", "ϑ": "θ", "ϕ": "φ", "ϰ": "κ", "ϱ": "ρ"}
_ACUTE, _CIRCUMFLEX, _SUBSCRIPT = {"\u0301", "\u0300"}, {"\u0342", "\u0302", "\u0303"}, "\u0345"
_ON_SECOND_VOWEL = _ACUTE | _CIRCUMFLEX | {"\u0313", "\u0314"}  # of a diphthong
_DIPHTHONGS = frozenset("αι ει οι υι αυ ευ ηυ ου ωυ".split())
_ROLES = PlainRoles(str.maketrans("αεηιουωϝ", VOWEL * 7 + SILENT))
_LENGTHS = str.maketrans("εοηωαιυ", "uu--xxx")
_WHOLE_WORDS = frozenset("εκ ουκ ουχ παρεκ υπεκ διεκ καδ καπ κακ καγ καλ καμ αμ".split())


class Greek(Prosody):
    """These are the rules of Greek verse, whose spelling shows all lengths but of α, ι and υ."""

    code = "grc"
    vowels = "αεηιουω"
    spondaic_fifth = 1.5

    def words(self, line: str) -> Iterator[tuple[int, str]]:
        return ((word.start(), word[0]) for word in _WORD.finditer(line))

    def spelling(self, printed: str, prints_v: bool) -> Spelling:
        found = letters_of(printed)
        letters = "".join(_PLAIN.get(letter, letter) for _, letter, _ in found)
        marks, accent, closed = "", "", False
        for place, (_, _, diacritics) in enumerate(found):
            signs = set(diacritics)
            if DIAERESIS in signs or (closed and letters[place - 1 : place + 1] in _DIPHTHONGS):
                marks += APART
            elif signs & {*_CIRCUMFLEX, _SUBSCRIPT, MACRON}:
                marks += LONG
            else:
                marks += SHORT if BREVE in signs else UNMARKED
            closed = bool(signs & {*_ON_SECOND_VOWEL, _SUBSCRIPT})
            if signs & (_ACUTE | _CIRCUMFLEX) and not accent:
                after = regex.sub("[αεου]ι|[αεο]υ", "ω", letters[place + 1 :])
                vowels = "".join(letter for letter in after if letter in self.vowels)
                accent = f"{'/' if signs & _ACUTE else '~'}{vowels.translate(_LENGTHS)}"
        # Some editions print the mark as a breathing on the consonant, and some files lose it.
        cut_short = letters[-1:] not in (*self.vowels, *"νρσξψ") and letters not in _WHOLE_WORDS
        breathing = bool(found) and letters[-1] not in self.vowels and "\u0313" in found[-1][2]
        elided = printed[-1] in _APOSTROPHES or cut_short or breathing
        return Spelling(letters, marks, [place for place, _, _ in found], accent, elided)

    def plain_roles(self, letters: str) -> str:
        return letters.translate(_ROLES)

    def roles(self, word: Spelling, letter: int, before: str) -> Sequence[Role]:
        letters = word.letters
        if before[-1:] not in (VOWEL, GLIDE):
            return [(VOWEL, ())]
        pair = letters[letter - 1 : letter + 1]
        if pair in _DIPHTHONGS:
            kind = "in a diphthong"
        elif pair in ("ηι", "ωι"):
            kind = "as an adscript"
        else:
            kind = f"in synizesis of {pair[0]}" + " as a third vowel" * (before[-1] == GLIDE)
        return either(Doubt(f"joined {kind}", letter), GLIDE, VOWEL)

    def cluster(self, consonants: str) -> Onset:
        if len(consonants) < 2:
            double = consonants in ("ζ", "ξ", "ψ")
            return Onset.CLUSTER if double else Onset.CONSONANT if consonants else Onset.VOWEL
        weak = len(consonants) == 2 and consonants[0] in "βγδθκπτφχ" and consonants[1] in "λρμν"
        return Onset.MUTE_AND_LIQUID if weak else Onset.CLUSTER

    def length(self, word: Spelling, roles: str, start: int, stop: int) -> str | None:
        if stop - start > 1 or word.letters[start] in "ηω":
            # Only before another vowel of the same word can it be shortened, as in οἷος.
            return "long by nature" if roles[stop : stop + 1] == VOWEL else None
        return "long ε or ο" if word.letters[start] in "εο" else "long α, ι or υ"

    def endings(self, word: Spelling, coda: str, long: bool, onset: Onset) -> Sequence[Ending]:
        if word.elided and not coda:
            return [Ending(LONG if long else SHORT)]
        if onset is Onset.VOWEL and not coda:
            if long:  # shortened by correption, kept in hiatus, or run into the next word
                return [Ending(SHORT), Ending(LENGTHENED, 0.5), Ending(LONG, 2.5), Ending("", 6)]
            return [Ending(SHORT, 1.5), Ending(LENGTHENED, 5), Ending("", 6), Ending(LONG, 8)]
        if self.cluster(coda) > Onset.CONSONANT or long:
            return [Ending(LONG)]
        if coda and onset is not Onset.VOWEL:  # an editor may print a ν that is not wanted
            return [Ending(LONG), *[Ending(SHORT, 7)] * (coda == "ν")]
        if onset is Onset.CLUSTER:
            return [Ending(LONG), Ending(SHORT, 5)]
        if onset is Onset.MUTE_AND_LIQUID:
            return [Ending(LONG, 0.3), Ending(SHORT, 0.7)]
        return [Ending(SHORT), Ending(LENGTHENED, 3.5), Ending(LONG, 6)]
