"""This module decides whether two written names are one person's.

A name is read as forenames, a surname, dates and qualifiers, whatever its order, case, accents and
punctuation. Two names are then related in one of three ways:

- **Surely one person.** They say the same: "Austen, Jane" and "Jane Austen".
- **Maybe one person.** One says less, and nothing contradicts: "Twain" and "Mark Twain",
  "Brontë, C." and "Charlotte Brontë", or "Seneca" and "Seneca the Elder".
- **Different people.** An initial, a date or a qualifier differs: "Brontë, A." and "Brontë, C.",
  or "Seneca" and "Pseudo-Seneca".

Translations ("Ovid", "Ovidius") and pen names are not known here, and count as different people.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from unicodedata import combining, normalize

_BRACKETS = re.compile(r"\[([^\]]*)\]|\(([^)]*)\)")
_ERA = r"(?:\s*(?:B\.? ?C\.?(?:E\.?)?|A\.? ?D\.?|C\.?E\.?|[vn]\. ?Chr\.?)(?!\w))?"
_YEAR = rf"(?:\b(?:ca?|b|d|fl)\.\s*|\b(?:approximately|active|circa)\s+)?\d{{1,4}}\??{_ERA}"
_DATES = re.compile(
    rf"(?<!\w){_YEAR}\s*[-–—]\s*(?:{_YEAR}|[.?]+|(?!\w))\.?|(?<=[,(])\s*[-–]?{_YEAR}\s*(?=\)|\.?$)"
)
_JOINT = re.compile(r"[;&+/]| (?:and|or|with|und|et) ")
_PSEUDO = "pseudo"
_LONGEST_QUALIFIER = 2  # words; a longer bracket, such as [dit Paul Féval père], is another name
_QUALIFIERS = {
    word: meaning
    for meaning, words in {
        _PSEUDO: "pseudo ps spurious spuria spur deutero",
        "elder": "elder senior sr sen pere maior major aine altere vecchio",
        "younger": "younger junior jr jun fils minor jeune jungere giovane",
        "doubtful": "attributed attrib attr dubious dubia dub",
        "wife": "mrs mme madame frau lady",
        "daughter": "miss mlle",
        **{numeral: numeral for numeral in ("ii", "iii", "iv", "vi", "vii", "viii")},
    }.items()
    for word in words.split()
}
# Particles, honours and a cataloguer's roles, which one spelling of a name has and another lacks.
_IGNORED = frozenset(
    """the de du des la le von van der den zu di da del sir dame lord dr rev prof mr st
    saint comte comtesse baron baronne graf freiherr esq""".split()
)
_ROLES = frozenset("author auteur autor verfasser aut pseud pseudonym pseudonyme".split())


@dataclass(frozen=True)
class _Name:
    words: tuple[str, ...]  # the forenames or initials, and last the surname
    years: frozenset[str]
    qualifiers: frozenset[str]  # such as "elder", "pseudo" or "of nyssa"
    alias: tuple[str, ...]  # another name in brackets, as in "Sand, George [Aurore Dupin]"

    @property
    def surname(self) -> str:
        return self.words[-1] if self.words else ""


def surely_one_person(first: str, second: str) -> bool:
    """Return whether two names say the same, apart from order, case, accents and punctuation."""
    return _parse(first) == _parse(second)


def may_be_one_person(first: str, second: str) -> bool:
    """Return whether nothing in either of two names contradicts the other."""
    one, other = _parse(first), _parse(second)
    if one == other:
        return True
    if names_several(first) or names_several(second) or not _details_agree(one, other):
        return False
    return _abbreviates(one.words, other.words) or _abbreviates(other.words, one.words)


def possible_matches(name: str, candidates: Iterable[str]) -> list[str]:
    """Give the candidates that a name may stand for. Exactly one means that it is unambiguous.

    A candidate that is surely the same person shuts out those that only may be.
    """
    distinct = list(dict.fromkeys(candidates))
    sure = [candidate for candidate in distinct if surely_one_person(name, candidate)]
    return sure or [candidate for candidate in distinct if may_be_one_person(name, candidate)]


def surname(name: str) -> str:
    """Give the last of a person's names, in lower case and without accents."""
    return _parse(name).surname


def is_qualified(name: str) -> bool:
    """Return whether a name has a word that tells namesakes apart, such as "the Elder"."""
    return bool(_parse(name).qualifiers)


def is_short_for(name: str, fuller: str) -> bool:
    """Return whether a name is another's surname alone, or has its initials or lacks its dates.

    This is stricter than `may_be_one_person`: "John Adams" is not short for "John Quincy Adams".
    """
    one, other = _parse(name), _parse(fuller)
    same_forenames = len(one.words) in (1, len(other.words))
    return one.surname == other.surname and same_forenames and _says_no_more(one, other)


def names_several(name: str) -> bool:
    """Return whether a label is several people's names, as "Beaumont and Fletcher" is."""
    return bool(_JOINT.search(_DATES.sub("", _BRACKETS.sub("", name))))


def label_people(names: Iterable[str]) -> dict[str, str]:
    """Give each name a label, which two names share only if they are one person's.

    A name joins a fuller one ("Austen, J." and "Austen, Jane, 1775-1817") if no other person in
    the list fits it. The label is the surname where a comma shows it and nobody else has it.
    Otherwise it is as much of the name as tells the person apart.
    """
    counts = Counter(names)
    spellings: defaultdict[_Name, list[str]] = defaultdict(list)
    for name in sorted(counts):
        spellings[_parse(name)].append(name)
    people: dict[_Name, list[str]] = {}
    for family in _families(spellings):
        catalogued = {name for name in family if any(map(_is_inverted, spellings[name]))}
        for form in family:
            people.setdefault(_fullest(form, family, catalogued), []).extend(spellings[form])
    written = {
        person: max(spellings[person], key=lambda name: (_is_inverted(name), counts[name]))
        for person in people
    }
    for person, variants in people.items():
        inverted = [name for name in variants if _is_inverted(name)]
        if inverted and not _is_inverted(written[person]) and len(_family(person, people)) == 1:
            written[person] = inverted[0]
    labels = _shortest_labels(written)
    return {name: labels[person] for person, variants in people.items() for name in variants}


def doubtful_pairs(labels: Iterable[str]) -> list[tuple[str, str]]:
    """Give the pairs of labels that share a surname and may be one person's."""
    by_surname: defaultdict[str, list[str]] = defaultdict(list)
    for label in sorted(set(labels)):
        by_surname[_parse(label).surname].append(label)
    return [
        (first, second)
        for family in by_surname.values()
        for place, first in enumerate(family)
        for second in family[place + 1 :]
        if may_be_one_person(first, second)
    ]


def _words(text: str) -> list[str]:
    """Split into words without case or accents. "GautierJ" and "DH Lawrence" have initials."""
    text = "".join(sign for sign in normalize("NFKD", text) if not combining(sign))
    text = re.sub(r"(?<=[a-z]{3})(?=[A-Z])", " ", text)
    words = []
    for word in re.findall(r"[^\W_]+", re.sub(r"\b[dl]['’](?=\w)", "", text)):
        initials = len(word) == 2 and word.isupper() and word.isalpha() and not text.isupper()
        words += list(word) if initials and word.lower() not in _QUALIFIERS else [word]
    return [word.casefold() for word in words]


@lru_cache(maxsize=1 << 14)
def _parse(written: str) -> _Name:
    text = written.strip()
    years = {year for dates in _DATES.findall(text) for year in re.findall(r"\d+", dates)}
    text = _DATES.sub(" ", text)
    qualifiers = {"doubtful"} if "?" in text else set()
    asides = [square or round for square, round in _BRACKETS.findall(text)]
    if not _words(main := _BRACKETS.sub(" ", text)):
        # Editors put an author in square brackets when the work is not really his.
        qualifiers |= {_PSEUDO} if text.startswith("[") else set()
        main, asides = " ".join(asides), []
    if place := re.search(r"(?<=\w),? of (?:the )?([^,]+)", main):
        qualifiers.add(" ".join(["of", *_words(place[1])]))
        main = main.replace(place[0], "")
    last_name, _, forenames = main.partition(",")
    if forenames.islower() and not last_name.islower():
        forenames, asides = "", [*asides, forenames]  # as in "Plato, late"
    words = [word for word in _words(forenames) if word not in _ROLES] + _words(last_name)
    if plain := [word for word in words if word not in _QUALIFIERS and word not in _IGNORED]:
        qualifiers |= {_QUALIFIERS[word] for word in words if word in _QUALIFIERS}
        words = plain
    while len(words) > 1 and _is_initial(words[-1]) and not all(map(_is_initial, words)):
        words.insert(0, words.pop())  # as in "Lawrence D. H."
    alias: tuple[str, ...] = ()
    for aside in asides:
        more = [word for word in _words(aside) if word not in _IGNORED and word not in _ROLES]
        known = {_QUALIFIERS[word] for word in more if word in _QUALIFIERS}
        if known and (len(more) <= _LONGEST_QUALIFIER or _PSEUDO in known):
            qualifiers |= known
        elif more and len(more) == len(words) - 1 and all(map(str.startswith, more, words)):
            words[:-1] = more  # as in "Lawrence, D. H. (David Herbert)"
        elif len(more) > 1 and sum(map(str.istitle, aside.split())) > 1 and "of" not in more:
            alias += tuple(more)
        elif more:
            qualifiers.add(" ".join(more))
    return _Name(tuple(words) or (written,), frozenset(years), frozenset(qualifiers), alias)


def _is_initial(word: str) -> bool:
    return len(word) == 1 and word.isalpha() and word != word.upper()


def _is_inverted(name: str) -> bool:
    """Return whether a comma shows which part is the surname, as in "Austen, Jane"."""
    return "," in _without_asides(name)


def _without_dates(name: str) -> str:
    name = re.sub(r"\(\s*\)|\[\s*\]", "", _DATES.sub("", name))
    return " ".join(name.split()).strip(" ,")


def _without_asides(name: str) -> str:
    return _without_dates(_BRACKETS.sub("", name)) or name


def _details_agree(one: _Name, other: _Name) -> bool:
    return (
        (_PSEUDO in one.qualifiers) == (_PSEUDO in other.qualifiers)
        and (one.qualifiers <= other.qualifiers or other.qualifiers <= one.qualifiers)
        and (one.years <= other.years or other.years <= one.years)
        and (one.alias == other.alias or not one.alias or not other.alias)
    )


def _same_word(one: str, other: str) -> bool:
    return one == other or (one[0] == other[0] and (_is_initial(one) or _is_initial(other)))


def _abbreviates(short: Sequence[str], long: Sequence[str]) -> bool:
    """Return whether one name is the other with words left out, or with initials for words."""
    if len(short) == 1:
        # The ancients are known by any of their names, as "Apollonius" Rhodius is.
        return short[0] == long[-1] or (short[0] in long and not _is_initial(short[0]))
    if sorted(short) == sorted(long) and not any(map(_is_initial, short)):
        return True  # as in "Austen Jane"
    remaining = iter(long[:-1])
    return short[-1] == long[-1] and all(
        any(_same_word(word, other) for other in remaining) for word in short[:-1]
    )


def _families(names: Iterable[_Name]) -> list[list[_Name]]:
    by_surname: defaultdict[str, list[_Name]] = defaultdict(list)
    for name in names:
        by_surname[name.surname].append(name)
    return list(by_surname.values())


def _family(person: _Name, people: Iterable[_Name]) -> list[_Name]:
    return [other for other in people if other.surname == person.surname]


def _says_no_more(name: _Name, fuller: _Name) -> bool:
    """Return whether a name is a shorter form of another with the same surname."""
    forenames = zip(name.words[:-1], fuller.words[:-1], strict=False)
    return (
        _details_agree(name, fuller)
        and name.years <= fuller.years
        and name.qualifiers <= fuller.qualifiers
        and len(name.alias) <= len(fuller.alias)
        and len(name.words) <= len(fuller.words)
        and all(_same_word(word, other) and len(word) <= len(other) for word, other in forenames)
    )


def _fullest(name: _Name, family: Sequence[_Name], catalogued: set[_Name]) -> _Name:
    """Give the fullest form of a name among those with its surname, or itself if that is unsure."""
    fitting = [
        other
        for other in family
        if _details_agree(name, other)
        and (_abbreviates(name.words, other.words) or _abbreviates(other.words, name.words))
        and not (other != name and _says_no_more(other, name))
    ]
    fullest = max(
        fitting, key=lambda other: (len("".join(other.words)), len(other.years), other.alias)
    )
    for other in fitting:
        # John Adams is not John Quincy Adams, nor is Dumas Dumas fils, nor Plato "late Plato".
        same_forenames = len(other.words) == len(fullest.words)
        surname_alone = len(other.words) == 1 and not catalogued.isdisjoint(fitting)
        if other.qualifiers != fullest.qualifiers or not (same_forenames or surname_alone):
            return name
        if not _details_agree(other, fullest) or not _abbreviates(other.words, fullest.words):
            return name
    return fullest


def _shortest_labels(written: dict[_Name, str]) -> dict[_Name, str]:
    labels = {}
    for family in _families(written):
        for person in family:
            name = written[person]
            if person.qualifiers:
                labels[person] = _without_dates(name)
            elif len(family) == 1:
                labels[person] = _without_asides(name).partition(",")[0]
            else:
                labels[person] = _without_asides(name)
        # Those whom only their dates or brackets tell apart keep them.
        bearers = Counter((person.words, person.qualifiers) for person in family)
        for person in family:
            if bearers[person.words, person.qualifiers] > 1:
                labels[person] = written[person]
    taken = Counter(label.casefold() for label in labels.values())
    return {
        person: label if taken[label.casefold()] == 1 else written[person]
        for person, label in labels.items()
    }
