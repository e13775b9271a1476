"""This module reads each language's rules from the tables in `languages/`."""

import re
import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import Any

from workbench.errors import InputError

TABLES = Path(__file__).with_name("languages")


@dataclass(frozen=True, eq=False)
class Language:
    """This holds the rules by which one language's texts are tokenised and normalised."""

    code: str
    name: str
    script: str = ""
    own_script_only: bool = False
    code_page: str = ""  # the usual one of its older files, if that is known
    short_length: int = 6
    strip_accents: bool = False
    capitalises_nouns: bool = False
    elision_marks: str = ""
    whole_after_hyphen: frozenset[str] = frozenset()
    capitals: Mapping[int, str] = field(default_factory=dict)
    look_alikes: Mapping[int, str] = field(default_factory=dict)  # Latin letters in its words
    look_alike_words: frozenset[str] = frozenset()  # that are its own, though all in Latin letters
    same_letters: Mapping[int, str] = field(default_factory=dict)  # each with its accents
    letters: Mapping[int, str] = field(default_factory=dict)  # each apart from its accents
    editorial_letters: Mapping[int, str] = field(default_factory=dict)
    words: Mapping[str, str] = field(default_factory=dict)
    elisions: Mapping[str, str] = field(default_factory=dict)
    movable_letter: str = ""
    movable_words: frozenset[str] = frozenset()
    movable_endings: tuple[str, ...] = ()
    movable_except: frozenset[str] = frozenset()
    inside_words: str = ""  # signs that do not end a word, and are not counted
    letters_too: str = ""  # signs that do not end a word, and are counted
    apostrophe_is_letter: bool = False  # inside a word, however it is typed
    enclitics: frozenset[str] = frozenset()  # each with the accent that it may be lent
    accent_exceptions: Mapping[str, str] = field(default_factory=dict)
    zero_width_space: bool = False  # it divides words
    by_character: bool = False
    options: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)  # that can be chosen
    chosen: tuple[str, ...] = ()

    @property
    def tag(self) -> str:
        """This is the code and chosen options, from which `language` gives these rules again."""
        return "+".join((self.code, *self.chosen))

    def rules_of(self, kind: str) -> list[Any]:
        """Return the values that the chosen options have under the key `kind`."""
        return [self.options[name][kind] for name in self.chosen if kind in self.options[name]]

    def choosing(self, names: Iterable[str]) -> "Language":
        """Return this language with the named options chosen, ignoring any that it lacks."""
        return _choosing(self.code, tuple(name for name in self.options if name in set(names)))

    @property
    def has_editorial_rules(self) -> bool:
        tables = self.editorial_letters, self.words, self.elisions, self.movable_letter
        return any(tables) or bool(self.chosen)


def language(tag: str) -> Language:
    """Return the rules for a language's code ("grc", "en-GB") or name.

    A well-formed code that has no table gets the general rules.
    """
    name, *options = tag.strip().lower().split("+")
    if options:
        return language(name).choosing(options)
    code = re.split("[-_]", name)[0]
    if known := _known().get(name) or _known().get(code):
        return known
    if not re.fullmatch("[a-z]{2,3}", code):
        remedy = "Use its two- or three-letter code: en, grc (Ancient Greek), la, de, fr, ru …"
        raise InputError(f'Language "{tag}"', "this is not a language code", remedy)
    return _general(code)


@cache
def legacy_encodings(code_page: str) -> tuple[str, ...]:
    """Return a code page and the other older encodings of the languages that use it.

    For a language whose code page is not known, that is every language's, the Western one first.
    """
    others = tomllib.loads((TABLES / "encodings.toml").read_text("utf-8"))
    pages = [code_page] if code_page in others else list(others)
    return tuple(name for page in pages for name in (page, *others[page].split()))


@cache
def _choosing(code: str, options: tuple[str, ...]) -> Language:
    return replace(language(code), chosen=options) if options else language(code)


@cache
def _general(code: str) -> Language:
    return Language(code, code)


@cache
def _known() -> dict[str, Language]:
    tables = {path.stem: tomllib.loads(path.read_text("utf-8")) for path in TABLES.glob("*.toml")}
    del tables["encodings"]
    known = {
        code: Language(code, code, script, code_page=page)
        for script, pages in tables.pop("others").items()
        for page, codes in pages.items()
        for code in codes.split()
    }
    tables = tables.pop("small") | tables
    for code, own in tables.items():
        table = tables.get(own.pop("like", ""), {}) | own
        names = [code, table["name"].lower(), *table.pop("aliases", ())]
        known |= dict.fromkeys(names, _from_table(code, table))
    return known


def _from_table(code: str, table: dict[str, Any]) -> Language:
    alike, movable = table.pop("look_alikes", {}), table.pop("movable", {})
    latin = str.maketrans(dict(zip(alike.get("latin", ""), alike.get("own", ""), strict=True)))
    elisions = table.pop("elisions", {})
    same = table.pop("same_letters", {}) | dict.fromkeys(table.pop("stress_marks", ""))
    return Language(
        code,
        capitals=str.maketrans(table.pop("capitals", {})),
        look_alikes=latin,
        look_alike_words=frozenset(alike.get("words", "").split()),
        same_letters=str.maketrans(same),
        enclitics=frozenset(table.pop("enclitics", "").split()),
        letters=str.maketrans(table.pop("letters", {}) | dict.fromkeys(table.pop("unread", ""))),
        editorial_letters=str.maketrans(table.pop("editorial_letters", {})),
        whole_after_hyphen=frozenset(table.pop("whole_after_hyphen", "").split()),
        elisions={cut: word for word, cuts in elisions.items() for cut in cuts.split()},
        movable_letter=movable.get("letter", ""),
        movable_words=frozenset(movable.get("words", "").split()),
        movable_endings=tuple(movable.get("endings", "").split()),
        movable_except=frozenset(movable.get("except", "").split()),
        **table,
    )


@cache
def common_words() -> dict[str, frozenset[str]]:
    """Return each language's commonest words as they are usually printed, by its code."""
    lines = map(str.split, (TABLES / "common_words.txt").read_text("utf-8").splitlines())
    return {code: frozenset(words) for code, *words in lines}
