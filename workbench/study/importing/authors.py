"""This module guesses each new text's author from its header, its file's name or its folder."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

from workbench.errors import listing
from workbench.study import people
from workbench.study.importing import names
from workbench.study.labels.placeholders import is_nobody

HEADERS, FILE_NAMES, FOLDERS = "the files' headers", "the file names", "the folders"
# A guess is believed only if this share of the files have the same author as another file.
_SHARED = 0.5

AuthorNames = dict[str, str]
"""This maps a text's id to its author's name, for the texts that have one."""


@dataclass(frozen=True)
class GuessedAuthors:
    """This holds the author label of each text, the sources of the labels, and any warnings."""

    labels: AuthorNames
    sources: list[str]  # the main source comes first
    warnings: list[str]


def from_table(column: Mapping[str, str]) -> GuessedAuthors:
    """Turn a table's author column into labels.

    A catalogue's name, such as "Sand, George [Aurore Dupin]", is shortened, and several spellings
    of one person get one label. Other labels stay as they were typed.
    """
    typed = set(column.values())

    def is_one_name(name: str) -> bool:
        listed = [part.strip() for part in name.split(",")]
        a_list = len(listed) > 1 and typed.issuperset(listed)  # as in "Hamilton, Madison"
        return not (a_list or people.names_several(name) or is_nobody(name))

    labels = people.label_people(filter(is_one_name, column.values()))
    spellings = Counter(labels.values())
    labels = {name: label for name, label in labels.items() if "," in name or spellings[label] > 1}
    authors = {id: labels.get(name, name) for id, name in column.items()}
    return GuessedAuthors(authors, [], _remarks(labels, authors))


def from_files(paths: Mapping[str, str], headers: Mapping[str, str]) -> GuessedAuthors:
    """Guess the texts' authors from their headers, file names and folders.

    The source that accounts best for the texts is taken first, and the others fill its gaps.
    `paths` maps each text's id to its path, and `headers` to the author that its header names.
    """
    joint = [id for id, name in headers.items() if people.names_several(name)]
    stated = {id: name for id, name in headers.items() if id not in joint and not is_nobody(name)}
    named, folders = names.from_file_names(paths), names.from_folders(paths)
    prefixes = names.from_prefixes(paths)
    offers = [(FILE_NAMES, named), (HEADERS, stated), (FOLDERS, folders)]
    if _contradicts(named, stated):
        del offers[0]

    def rank(offer: tuple[str, AuthorNames]) -> tuple[bool, bool]:
        source, authors = offer
        sizes = Counter(name.casefold() for name in authors.values())
        covers = len(authors) + len(joint) * (source == HEADERS) >= _SHARED * len(paths)
        shared = sum(size for size in sizes.values() if size > 1) >= _SHARED * len(authors)
        trusted = source == HEADERS and covers
        return (shared and covers) or trusted, len(sizes) > 1 or trusted

    offers += [(FILE_NAMES, prefixes)] * all(rank((FILE_NAMES, prefixes)))
    warnings = []
    if joint:
        warnings.append(f"The header names several authors, so none is given for {listing(joint)}.")
    if not (offers := [offer for offer in offers if offer[1]]):
        return GuessedAuthors({}, [], warnings)
    source, written = max(offers, key=rank)
    written, sources, ambiguous = dict(written), [source], list[str]()
    if source != HEADERS and (namesakes := _namesakes(written, stated)):
        written = {id: name for id, name in written.items() if id not in namesakes}
        written |= {id: stated[id] for id in namesakes if id in stated}
        ambiguous += [id for id in namesakes if id not in stated]
        sources.append(HEADERS)
    for other, authors in (
        (HEADERS, stated),
        (FILE_NAMES, named),
        (FILE_NAMES, prefixes),
        (FOLDERS, folders),
    ):
        decided = {*written, *ambiguous, *joint}
        gaps = {id: name for id, name in authors.items() if id not in decided}
        # A hyphen or a folder alone is too little to bring in an author whom nothing else names.
        trusted = authors is stated or _is_confirmed(authors, written, gaps, authors is named)
        filled, unsure = _matched(gaps, written, trusted)
        written |= filled
        ambiguous += unsure
        sources += [other] * bool(filled and other not in sources)
    written = {id: written[id] for id in paths if id in written and id not in joint}
    labels = people.label_people(written.values())
    authors = {id: labels[name] for id, name in written.items()}
    if ambiguous:
        warnings.append(
            f"The name fits several people, so no author is given for {listing(ambiguous)}."
        )
    if len(authors) > 2 and len(set(authors.values())) == len(authors):
        warnings.append(
            f"By {source}, every text has an author of its own ({listing(authors.values(), 3)}). If"
            " those are not authors, correct the labels, or give a table of metadata."
        )
    return GuessedAuthors(authors, sources, [*warnings, *_remarks(labels, authors)])


def _agreements(guessed: AuthorNames, known: AuthorNames) -> list[bool]:
    """Return, for each text in both mappings, whether the known name has all the guessed words."""
    return [
        names.words_of(guessed[id]) <= names.words_of(known[id]) for id in guessed if id in known
    ]


def _contradicts(guessed: AuthorNames, known: AuthorNames) -> bool:
    """Return whether most guessed names that can be checked disagree with the known names."""
    agreements = _agreements(guessed, known)
    return 2 * sum(agreements) < len(agreements)


def _is_confirmed(
    guessed: AuthorNames, known: AuthorNames, gaps: AuthorNames, is_usual: bool
) -> bool:
    """Return whether a source of names is reliable enough here to bring in new authors.

    `guessed` holds that source's author for each text, and `gaps` those of its guesses whose texts
    have no author yet. The source is reliable if it agrees with the `known` authors on at least
    half the texts that both cover. File names of the usual form (`is_usual`) are also reliable if
    at least half the names in `gaps` recur or have a known surname.
    """
    if _agreements(guessed, known) and not _contradicts(guessed, known):
        return True
    if not is_usual:
        return False
    sizes = Counter(name.casefold() for name in gaps.values())
    surnames = {people.surname(name) for name in known.values()}
    recognised = sum(
        sizes[name.casefold()] > 1 or people.surname(name) in surnames for name in gaps.values()
    )
    return recognised >= _SHARED * len(gaps)


def _fit(one: str, other: str) -> bool:
    """Return whether either name is a short form of the other."""
    return people.is_short_for(one, other) or people.is_short_for(other, one)


def _namesakes(guessed: AuthorNames, stated: AuthorNames) -> list[str]:
    """Return the ids of texts whose guessed name the headers show to belong to several people."""
    bearers: defaultdict[str, set[str]] = defaultdict(set)
    for id, name in guessed.items():
        if id in stated and names.words_of(name) <= names.words_of(stated[id]):
            bearers[name.casefold()].add(stated[id])
    shared = {
        name
        for name, persons in bearers.items()
        if not all(_fit(one, other) for one in persons for other in persons)
        or len({people.is_qualified(person) for person in persons}) > 1
    }
    return [id for id, name in guessed.items() if name.casefold() in shared]


def _matched(gaps: AuthorNames, known: AuthorNames, trusted: bool) -> tuple[AuthorNames, list[str]]:
    """Match guessed authors' names to the people already `known`, by surname.

    `gaps` holds the guesses for the texts that have no author yet. Return the authors that were
    filled in, and the ids of the texts whose name fits several people. A name that fits nobody is
    kept only if its source is `trusted`.
    """
    labels = people.label_people(known.values())
    by_surname: defaultdict[str, list[str]] = defaultdict(list)
    for name in labels:
        by_surname[people.surname(name)].append(name)
    filled, ambiguous = {}, []
    for id, name in gaps.items():
        family = by_surname[people.surname(name)]
        fitting = [other for other in family if _fit(name, other)]
        fitting = people.possible_matches(name, fitting)
        if len({labels[other] for other in fitting}) > 1:
            ambiguous.append(id)
        elif fitting or trusted:
            filled[id] = fitting[0] if fitting else name
    return filled, ambiguous


def _remarks(labels: Mapping[str, str], authors: AuthorNames) -> list[str]:
    """Return warnings about names that were merged, and separate names that may be one person."""
    forms: defaultdict[str, list[str]] = defaultdict(list)
    for name, label in labels.items():
        if not any(people.surely_one_person(name, other) for other in forms[label]):
            forms[label].append(name)
    merged = [" and ".join(f'"{n}"' for n in names) for names in forms.values() if len(names) > 1]
    doubts = [f'"{one}" and "{other}"' for one, other in people.doubtful_pairs(authors.values())]
    remarks = []
    if merged:
        remarks.append(f"Taken for one person: {listing(merged, 4)}.")
    if doubts:
        remarks.append(
            f"Kept as two people, though they may be one: {listing(doubts, 4)}. If they are,"
            " give both one label."
        )
    return remarks
