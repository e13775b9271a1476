"""Authors' names, as headers write them and as files are named."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping
from pathlib import PurePosixPath

from workbench.study.importing.files import stem_of
from workbench.study.labels.placeholders import is_nobody
from workbench.text.spelling import bare

SEVERAL = "several"  # stands for a text with more than one author
_ASIDE = re.compile(r"\[[^\]]*\]|\([^)]*\)|,? *(?:ca?\. )?\d[\d?]*\s*[-–]\s*[\d?]*\.?")
_NO_NAMES = frozenset(
    "the a an of on de la le les der die das el il ad in pro book part vol chapter ch "
    "letter text texts corpus data tei xml txt raw".split()
)


def words_of(name: str) -> frozenset[str]:
    return frozenset(re.findall(r"[^\W\d_]{2,}", bare(name.casefold())))


def from_headers(written: Mapping[str, str]) -> dict[str, str]:
    """One label for each person: the surname, where it is known and no other person has it."""
    names = {id: " ".join(_ASIDE.sub("", name).split()).strip(" ,") for id, name in written.items()}
    names = {id: name for id, name in names.items() if name and not is_nobody(name)}
    joint = {id for id, name in names.items() if re.search("[;&]| and ", name)}
    forms: defaultdict[frozenset[str], list[str]] = defaultdict(list)
    for id in sorted(names.keys() - joint):
        forms[words_of(names[id])].append(names[id])
    full = {
        key: max(sorted(set(each)), key=lambda n: ("," in n, each.count(n)))
        for key, each in forms.items()
    }
    short = {key: name.partition(",")[0] for key, name in full.items()}
    bearers = Counter(short.values())
    labels = {key: short[key] if bearers[short[key]] == 1 else full[key] for key in full}
    return {id: SEVERAL if id in joint else labels[words_of(name)] for id, name in names.items()}


def _is_a_name(word: str) -> bool:
    return bool(word) and not re.search(r"\d", word) and word.casefold() not in _NO_NAMES


def from_file_names(paths: Mapping[str, str]) -> dict[str, str]:
    """Author_Title, first_last_title, ID_Author and "Author - Title"."""
    parts = {id: re.split(" [-–] |_", stem_of(path)) for id, path in paths.items()}
    parts = {id: [each.strip() for each in own if each.strip()] for id, own in parts.items()}
    # After a number or a catalogue's id, the name may be all that is left.
    numbered = {id: own[1:] for id, own in parts.items() if own and re.search(r"\d", own[0])}
    parts = {id: own for id, own in parts.items() if len(own) > 1} | numbered
    parts = {id: own for id, own in parts.items() if own and _is_a_name(own[0])}
    pairs = {
        id: " ".join(own[:2])
        for id, own in parts.items()
        if len(own) > 2 and _is_a_name(own[1]) and re.search(r"[^\W\d]{3}", " ".join(own[2:]))
    }
    shared = Counter(pairs.values())
    two_words = sum(n for n in shared.values() if n > 1) >= 0.8 * len(parts)
    return {id: own[0] for id, own in parts.items()} | (pairs if two_words else {})


def from_prefixes(paths: Mapping[str, str]) -> dict[str, str]:
    """author-title and author.title. So many titles have a hyphen that this is tried last."""
    found = {id: re.split(r"[-._]", stem_of(path), maxsplit=1) for id, path in paths.items()}
    return {id: own[0] for id, own in found.items() if len(own) > 1 and _is_a_name(own[0])}


def from_folders(paths: Mapping[str, str]) -> dict[str, str]:
    """The outermost folders that differ."""
    folders = {id: PurePosixPath(path).parts[:-1] for id, path in paths.items()}
    for depth in range(max(map(len, folders.values()), default=0)):
        names = {id: own[depth] for id, own in folders.items() if len(own) > depth}
        if len(set(names.values())) > 1:
            return {id: name for id, name in names.items() if _is_a_name(name)}
    return {}
