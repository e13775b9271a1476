"""This module reads authors' names from the names of files and folders."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from pathlib import PurePosixPath

from workbench.study.importing import numbering_words as vocabulary
from workbench.study.importing.files import stem_of
from workbench.study.importing.numbering import without_part_number
from workbench.text.spelling import bare

Fields = dict[str, list[str]]
"""This maps each text's id to the fields of its file's name, split at the separators."""

_NO_NAMES = vocabulary.SMALL_WORDS | frozenset(
    "on ad in pro un une du book part vol chapter ch letter text texts corpus data tei xml txt raw"
    " ruby utf8 clean cleaned ocr scan copy draft final morphgnt".split()
)
_NO_FORENAMES = _NO_NAMES | vocabulary.WORK_WORDS | vocabulary.PART_WORDS | vocabulary.NUMBER_WORDS
_PSEUDO = frozenset(("pseudo", "ps"))
# These tell namesakes apart. Those of the second set are also found in titles (Père Goriot).
_QUALIFIERS = frozenset(("jr", "sr", "junior", "senior", "younger", "elder", "pseudo"))
_QUALIFIERS_OR_TITLES = frozenset(("pere", "fils", "maior", "major", "minor"))
_NUMBERED_PERSON = re.compile(r"([^\W\d_]{3,})[- ]?\d{1,3}")  # as in writer1
_DASH = re.compile(" [-–—] ")


def words_of(name: str) -> frozenset[str]:
    """Return the words of two letters or more in a name, in lower case and without accents."""
    return frozenset(re.findall(r"[^\W\d_]{2,}", bare(name.casefold())))


def from_file_names(paths: Mapping[str, str]) -> dict[str, str]:
    """Return the author that each file's name suggests, by text id.

    The forms that are read are Author_Title, first_last_title, ID_Author, "Author - Title" and the
    names of Tesserae's files.
    """
    fields = {id: _fields(path) for id, path in paths.items()}
    fields = {id: words for id, words in fields.items() if len(words) > 1}
    coded = {id for id in fields if _is_a_code(fields[id][0])} - _numbered_people(fields)
    named = {id: words for id, words in fields.items() if id not in coded}
    # A leading "A" is taken for the article, unless another name begins with a letter like "B".
    lettered = any(re.fullmatch("[B-K]", words[0]) for words in named.values())
    named = {
        id: words
        for id, words in named.items()
        if words[0].casefold() not in _NO_NAMES or (lettered and words[0] == "A")
    }
    return _whole_names(named | _after_codes({id: fields[id] for id in fields if id in coded}))


def from_prefixes(paths: Mapping[str, str]) -> dict[str, str]:
    """Return the authors in file names of the forms author-title and author.title, by text id.

    So many titles have a hyphen that these forms are tried last.
    """
    fields = {id: _split("[-._]", stem_of(path)) for id, path in paths.items()}
    return _whole_names(
        {id: words for id, words in fields.items() if len(words) > 1 and _is_a_name(words[0])}
    )


def from_folders(paths: Mapping[str, str]) -> dict[str, str]:
    """Return each text's author, taken from the outermost level of folders whose names differ."""
    folders = {id: PurePosixPath(path).parts[:-1] for id, path in paths.items()}
    for depth in range(max(map(len, folders.values()), default=0)):
        names = {id: path[depth] for id, path in folders.items() if len(path) > depth}
        if len(set(names.values())) > 1:
            names |= _authors_of_book_folders(names, paths)
            return {id: name for id, name in names.items() if _may_name_a_folders_author(name)}
    return {}


def _may_name_a_folders_author(name: str) -> bool:
    return _is_person(name) or not (_is_a_code(name) or name.casefold() in _NO_NAMES)


def _authors_of_book_folders(names: Mapping[str, str], paths: Mapping[str, str]) -> dict[str, str]:
    """Return the authors in the names of folders that each hold the parts of one book.

    For example, Doyle_Hound/ch01 and Doyle_Micah/ch01 belong to two books by Doyle.
    """
    books = {id: name for id, name in names.items() if not without_part_number(stem_of(paths[id]))}
    authors = from_file_names(books)
    return authors if len(set(authors.values())) < len({books[id] for id in authors}) else {}


def _split(separator: str | re.Pattern[str], name: str) -> list[str]:
    return [word.strip() for word in re.split(separator, name) if word.strip()]


def _fields(path: str) -> list[str]:
    """Split a file's name into fields, the first of which may be an author's name."""
    stem = stem_of(path)
    if path.lower().endswith(".tess") and "." in stem:
        author, _, title = stem.partition(".")
        return [author.replace("_", " "), title]
    first, *rest = _split(_DASH, stem) or [stem]
    if rest and "_" not in first:
        return [first, " ".join(rest)] if not _is_a_code(first) else [first, *rest]
    words = _split(" [-–—] |_", stem)
    if words and (dotted := re.fullmatch(r"([^\W\d]{4,})\.([^\W\d]{3,})", words[0])):
        return [dotted[1], "_".join([dotted[2], *words[1:]])]  # as in plato.hippias_minor
    return words


def _is_a_name(word: str) -> bool:
    return not re.search(r"\d", word) and word.casefold() not in _NO_NAMES


def _is_a_code(word: str) -> bool:
    """Return whether a word has digits other than a person's dates, like "Dumas (1802-1870)"."""
    return bool(re.search(r"\d", word)) and not re.match(r"\D+[,(] ?\d+\??[-–]", word)


def _is_person(word: str) -> bool:
    """Return whether a word is a person like "writer1", and not a code like "doc1" or "FRA005"."""
    numbered = _NUMBERED_PERSON.fullmatch(word)
    return bool(numbered and not word.isupper() and numbered[1].casefold() not in _NO_FORENAMES)


def _numbered_people(fields: Fields) -> set[str]:
    """Return the ids of texts whose names begin with a code for a person rather than for a text."""
    titles: defaultdict[str, set[str]] = defaultdict(set)
    for first, *rest in fields.values():
        if re.search(r"\d", first) and re.match(r"[^\W\d]", first):
            titles[first].add(without_part_number("_".join(rest)).casefold())
    # A catalogue gives each work a code of its own, so a code with several titles is a person's.
    several = {first for first in titles if len(titles[first] - {""}) > 1}
    all_are_people = 2 * len(several) > len(titles)
    return {
        id
        for id, (first, *_) in fields.items()
        if first in titles
        and re.split(r"\d", first)[0].strip("- ").casefold() not in _NO_FORENAMES
        and (all_are_people or _is_person(first))
    }


def _after_codes(fields: Fields) -> Fields:
    """Return the fields after a leading number or code, if they name authors and not titles."""
    rest = {
        id: words[1:]
        for id, words in fields.items()
        if _is_a_name(words[1])
        and len(words[1]) > 1
        and words[1].casefold() not in _NO_FORENAMES
        # A word in lower case between two numbers names a format or a series.
        and not (words[1].islower() and len(words) == 3 and re.fullmatch(r"\d{1,3}", words[2]))
    }
    works = {without_part_number("_".join(fields[id])): words[0] for id, words in rest.items()}
    sizes = Counter(name.casefold() for name in works.values())
    recurring = sum(size for size in sizes.values() if size > 1)
    all_works = {without_part_number("_".join(words)) for words in fields.values()}
    catalogued = all(re.match(r"[^\W\d]", fields[id][0]) for id in rest)
    return rest if catalogued or 2 * recurring >= len(all_works) else {}


def _whole_names(fields: Fields) -> dict[str, str]:
    """Return each text's first field as its author, with any forename, initials or qualifier."""
    titled = {
        id: _split("\0", without_part_number("\0".join(words))) for id, words in fields.items()
    }
    fields = {id: titled[id] or fields[id][:1] for id in fields}
    families: defaultdict[str, Fields] = defaultdict(dict)
    for id, words in fields.items():
        families[words[0].casefold()][id] = words
    pairs = {id: " ".join(words[:2]) for id, words in fields.items() if _may_be_two_words(words)}
    works = {_work_named(fields[id]): pair for id, pair in pairs.items()}
    recurring = {pair for pair, count in Counter(works.values()).items() if count > 1}
    in_recurring = sum(pair in recurring for pair in pairs.values())
    all_have_two = in_recurring >= 0.8 * len(fields) or (
        len(pairs) == len(fields) and len(recurring) > 1 and 2 * in_recurring > len(fields)
    )
    names: dict[str, str] = {}
    for family in families.values():
        namesakes = family.keys() <= pairs.keys() and (
            len({pairs[id] for id in family} & recurring) > 1
        )
        plain = {id: words[0] for id, words in family.items()}
        two_words = {id: pairs[id] for id in family if id in pairs and (all_have_two or namesakes)}
        names |= plain | two_words | _with_initials(family) | _with_qualifiers(family)
    return names


def _work_named(words: Sequence[str]) -> str:
    """Join a name's fields without the numbers that may count the parts of a work.

    A number that counts whole works, such as letters, is kept.
    """
    name = " ".join(words)
    # A word with a capital or in the plural ends a title: The Scarlet Letter, the Pickwick papers.
    kinds = vocabulary.WORK_WORDS.intersection(re.findall(r"[^\W\d_]+", " ".join(words[2:])))
    if any(not kind.endswith(("s", "tale", "story")) for kind in kinds):
        return name
    return re.sub(r"(?<!\d)\d{1,3}(?!\d)", "", name)


def _may_be_two_words(words: Sequence[str]) -> bool:
    """Return whether a title is left if the first two words are taken for the author's name."""
    if len(words) < 3 or not _is_a_name(words[1]) or words[1].casefold() in _NO_FORENAMES:
        return False
    title = words_of(" ".join(words[2:])) - vocabulary.UNNUMBERED_PARTS
    numbered = re.fullmatch(r"\d{1,3}|[IVX]+", words[2])
    return not numbered and any(len(word) > 2 for word in title - vocabulary.NUMBER_WORDS)


def _with_initials(family: Fields) -> dict[str, str]:
    """Return names with their initials, as in Bronte_A_Agnes and Bronte_C_Shirley.

    The result is empty unless every file with the surname has initials, and the initials differ.
    """
    names = {}
    for id, (surname, *rest) in family.items():
        count = 0
        while count < len(rest) - 1 and re.fullmatch(r"(?:[^\W\d_]\.?){1,2}", rest[count]):
            if not rest[count].isupper() and (
                len(rest[count].strip(".")) > 1 or not surname.islower()
            ):
                break
            count += 1
        if not count:
            return {}
        names[id] = " ".join([surname, *rest[:count]])
    return names if len({name.casefold() for name in names.values()}) > 1 else {}


def _with_qualifiers(family: Fields) -> dict[str, str]:
    """Return the authors' names that have a qualifier, such as "pseudo" or "the Younger".

    Examples are pseudo_Plato_Minos, Pliny_the_Younger_Letters and Dumas_fils_Camelias.
    """
    sure, unsure = dict[str, str](), dict[str, str]()
    for id, words in family.items():
        folded = [bare(word.casefold()) for word in words]
        place = 2 if folded[1:2] == ["the"] else 1
        if folded[0] in _PSEUDO and len(words) > 1:
            sure[id] = f"{words[0]}-{words[1]}"
        elif len(words) > place + 1 and folded[place] in _QUALIFIERS | _QUALIFIERS_OR_TITLES:
            # "The Elder Brother" is a play, but no title begins with "the" before a capital.
            in_a_title = place == 2 and words[1].islower() == words[2].islower()
            clear = folded[place] in _QUALIFIERS and not in_a_title
            (sure if clear else unsure)[id] = " ".join(words[: place + 1])
    several_works = len({tuple(family[id]) for id in (*sure, *unsure)}) > 1
    return sure | (unsure if several_works else {})
