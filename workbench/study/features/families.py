"""This module builds the feature families that a study can use, and reads their word lists."""

import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path

from workbench.analysis.features.metre import FILE_SCANSION, OWN_SCANSION
from workbench.analysis.features.spec import LARGEST_SIZE, PROTOCOL, Family, Kind
from workbench.errors import InputError, listing
from workbench.study.manifest.features import FeatureEntry
from workbench.study.manifest.file import Manifest
from workbench.study.selection import one_of
from workbench.study.store.disk import stamp
from workbench.text.accents import accented, has_accent_layer
from workbench.text.decoding import decode
from workbench.text.language import language
from workbench.text.layers import tag_of, written_lemmas
from workbench.text.lemmas import lemmatiser
from workbench.text.spelling import forms_of
from workbench.text.text import Text
from workbench.text.tokens import tokenise

USUAL_SIZE = 300
_SCANSIONS = {"own": OWN_SCANSION, "file": FILE_SCANSION}
_LARGEST_LIST = 1_000_000  # bytes


@dataclass(frozen=True)
class Families:
    """This holds the protocol's families and the study's own, with warnings about word lists."""

    by_name: Mapping[str, Family] = field(default_factory=lambda: {f.name: f for f in PROTOCOL})
    warnings: tuple[str, ...] = ()
    stamps: Mapping[Path, object] = field(default_factory=dict, compare=False)  # by list file

    @classmethod
    def read(cls, folder: Path, manifest: Manifest, texts: Collection[Text]) -> "Families":
        """Build the protocol's families and the families that the manifest defines.

        `texts` are the study's own. A family whose word list or lemmas cannot be had is kept with
        its problem, so that the other families can still be used.
        """
        by_name, warnings, stamps = {family.name: family for family in PROTOCOL}, [], {}
        for name, entry in manifest.features.items():
            keys = entry.length, entry.layer, entry.culling, None, entry.proper_names
            family = Family(name, Kind(entry.items), entry.size or USUAL_SIZE, *keys)
            if family.items is Kind.METRE:
                family = replace(family, layer=_SCANSIONS[entry.scansion])
            if entry.layer == "lemma" and (entry.dictionary or _are_untagged(texts)):
                family = _with_lemmatiser(family, manifest)
            if entry.word_list is not None:
                path = folder / entry.word_list.replace("\\", "/")
                stamps[path] = stamp(path)
                try:
                    listed, unfit = _word_list(path, entry, manifest)
                    family = replace(family, listed=listed, size=entry.size or len(listed))
                except InputError as error:
                    cause = f"its word list, {entry.word_list}: {error.cause}"
                    family, unfit = replace(family, problem=family.refusal(cause, error.remedy)), ()
                if unfit:
                    cause = f"left out of its list, as not {entry.length}-word items"
                    warnings.append(f'Features "{name}": {cause}: {listing(unfit)}.')
            by_name[name] = family
        return cls(by_name, tuple(warnings), stamps)

    @property
    def problems(self) -> list[InputError]:
        return [family.problem for family in self.by_name.values() if family.problem]

    def named(self, names: Iterable[str]) -> tuple[Family, ...]:
        """Return the families with these loosely typed names, by default the protocol's three."""
        chosen = dict.fromkeys(one_of(name, self.by_name, "Family") for name in names)
        return tuple(self.by_name[name] for name in chosen) or PROTOCOL

    def files_changed(self) -> bool:
        """Return whether any word list has changed on disk since it was read."""
        return any(stamp(path) != then for path, then in self.stamps.items())


def _are_untagged(texts: Collection[Text]) -> bool:
    """Return whether no text has lemmas of its own.

    A dictionary's lemmas are never compared with an editor's, whose conventions differ so much
    that they would pass for a difference of style.
    """
    return bool(texts) and not any(written_lemmas(text, "lemma") for text in texts)


def _with_lemmatiser(family: Family, manifest: Manifest) -> Family:
    try:
        return replace(family, lemmatiser=lemmatiser(manifest.rules))
    except InputError as error:
        return replace(family, problem=family.refusal(error.cause, error.remedy))


def _word_list(
    path: Path, entry: FeatureEntry, manifest: Manifest
) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Read a word list, and return its items, spelt as they are counted, and its unfit entries.

    An entry is unfit if it has the wrong number of words for the family.
    """
    try:
        if not path.is_file():
            raise InputError("", "there is no such file", "Put it there, or correct `word_list`.")
        if path.stat().st_size > _LARGEST_LIST:
            raise InputError("", "it is over 1 MB", "Keep only the words to count in it.")
        data = path.read_bytes()
    except (OSError, UnicodeError) as error:
        raise InputError("", "it cannot be read", "Check its name and permissions.") from error
    listed, unfit = _items(data, entry.length, entry.layer, manifest.rules.tag, manifest.normalise)
    if len(listed) < 2:
        remedy = f"Write one on each line, and check that n = {entry.length} is meant."
        raise InputError("", "it has fewer than two items", remedy)
    if len(listed) > LARGEST_SIZE and not entry.size:
        cause = f"it has {len(listed):,} items, and a family has at most {LARGEST_SIZE:,}"
        raise InputError("", cause, "Shorten it, or set `size` to keep the commonest.")
    return listed, unfit


@lru_cache(maxsize=16)  # every edit reads the lists again
def _items(
    data: bytes, n: int, layer: str, code: str, normalise: bool
) -> tuple[tuple[str, ...], tuple[str, ...]]:
    rules = language(code)
    lines = (
        line.partition("#")[0] for line in decode(data, "", None, rules.code_page)[0].splitlines()
    )
    between = r"[,;\s]" if n == 1 else r"[,;\t]"
    listed, unfit = set(), []
    for typed in (piece.strip(' "') for line in lines for piece in re.split(between, line)):
        if layer == "form" or (layer == "accented" and not has_accent_layer(rules)):
            words = tokenise(typed, code, normalise)
        elif layer == "accented":
            pairs = zip(forms_of(typed, rules), tokenise(typed, code, normalise), strict=True)
            words = [accented(form, word, rules) for form, word in pairs]
        else:
            words = [tag_of(word, rules, layer) for word in typed.split()]
        if len(words) == n:
            listed.add(" ".join(words))
        elif words:
            unfit.append(typed)
    return tuple(sorted(listed)), tuple(unfit)
