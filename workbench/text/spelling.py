"""This module turns a word as it is printed into the word that is counted."""

import re
from collections.abc import Callable, Mapping
from functools import lru_cache
from unicodedata import category, combining, normalize

from workbench.text.language import Language
from workbench.text.scan import ELIDED, WordScan, script_of

# A breathing that stands for an apostrophe composes with a final rho or iota.
_ENDS_ELIDED = re.compile(f"(?:[{ELIDED}\u0313ῤ]|[βγδζθκλμνξπρστφχψΔ]ἰ)$")
# These only choose how a letter is drawn: tatweel, the grapheme joiner and variation selectors.
_SHAPING = re.compile("[\u0640\u034f\u180b-\u180f\ufe00-\ufe0f\U000e0100-\U000e01ef]")
_IN_WORDS = {"Lu", "Ll", "Lt", "Lm", "Lo", "Mn", "Mc", "Me", "Co"}  # letters, marks and private
_MOST_REMEMBERED = 500_000


class Spellings(dict[str, str]):
    """This caches a function of a word as a dictionary, since a lookup is quicker than a call."""

    def __init__(self, function: Callable[[str], str]) -> None:
        self._function = function

    def __missing__(self, form: str) -> str:
        if len(self) > _MOST_REMEMBERED:
            self.clear()
        word = self[form] = self._function(form)
        return word


class Speller:
    """A speller has two tables: `plain` undoes typography, and `normal` an editor's choices too."""

    def __init__(self, language: Language, replace: tuple[tuple[str, str], ...]) -> None:
        self.language = language
        self._replace = {self.key(old): new for old, new in replace}
        self._words = _pairs(language, "words")
        self._prefixes = _pairs(language, "prefixes")
        self._inside = _pairs(language, "inside")
        self.plain = Spellings(self._plain)
        self.normal = (
            Spellings(self._normal) if replace or language.has_editorial_rules else self.plain
        )

    def key(self, form: str) -> str:
        """Return a printed form in lower case and in one piece, with its accents."""
        rules = self.language
        if rules.look_alikes:
            form = self._in_own_script(form)
        if rules.capitals:
            form = form.translate(rules.capitals)
        if form.isascii():
            return form.lower()
        word = normalize("NFKC", form).lower()
        if not word.isalpha():
            signs = ELIDED + rules.letters_too
            word = "".join(c for c in word if category(c) in _IN_WORDS or c in signs).strip("·")
        word = normalize("NFC", _SHAPING.sub("", word))
        return normalize("NFC", word.translate(rules.same_letters)) if rules.same_letters else word

    def _in_own_script(self, form: str) -> str:
        """Put the language's own letters for Latin look-alikes, unless the word is a Latin one."""
        rules = self.language
        mended = form.translate(rules.look_alikes)
        if mended == form or rules.own_script_only or form in rules.look_alike_words:
            return mended
        is_mixed = any(c.isalpha() and script_of(c) not in ("Latin", "Modifier") for c in form)
        return mended if is_mixed and "Latin" not in map(script_of, mended) else form

    def _plain(self, form: str) -> str:
        word = self.key(form)
        if not word.isascii():
            word = normalize("NFD", word.rstrip(ELIDED)).translate(self.language.letters)
            word = normalize("NFC", bare(word) if self.language.strip_accents else word)
        return word or form

    def _normal(self, form: str) -> str:
        word = self._edited(form)
        if not self.language.chosen:
            return word
        word = self._unified(word)
        return self._words.get(word, word)

    def stem(self, form: str) -> str:
        """Return the beginning of a word as it is counted. No rule for whole words applies."""
        return self._unified(self._plain(form).translate(self.language.editorial_letters))

    def _unified(self, word: str) -> str:
        if prefix := next(filter(word.startswith, self._prefixes), None):
            word = self._prefixes[prefix] + word.removeprefix(prefix)
        for old, new in self._inside.items():
            word = word.replace(old, new)
        return word

    def _edited(self, form: str) -> str:
        rules = self.language
        if self._replace:
            form = self._replace.get(self.key(form), form)
        word = self._plain(form)
        if rules.elisions and is_elided(form):
            if len(word) == 1 and form[0].isupper():
                return word  # a numeral or a variable, before a closing quotation mark
            return rules.elisions.get(word, word)
        movable = word in rules.movable_words or word.endswith(rules.movable_endings)
        if movable and self.key(form) not in rules.movable_except:
            return word.removesuffix(rules.movable_letter)
        word = rules.words.get(word, word)
        return word.translate(rules.editorial_letters) if rules.editorial_letters else word


def is_elided(form: str) -> bool:
    """Return whether a printed form ends in a mark of elision."""
    return bool(_ENDS_ELIDED.search(form))


def _pairs(language: Language, kind: str) -> dict[str, str]:
    return dict(pair.split(">") for rule in language.rules_of(kind) for pair in rule.split())


def speller(language: Language, replace: Mapping[str, str]) -> Speller:
    return _speller(language, tuple(replace.items()))


@lru_cache(maxsize=8)
def _speller(language: Language, replace: tuple[tuple[str, str], ...]) -> Speller:
    forms = [(forms_of(old, language), forms_of(new, language)) for old, new in replace]
    return Speller(language, tuple((old[0], new[0]) for old, new in forms if old and new))


def forms_of(printed: str, language: Language) -> list[str]:
    return WordScan(normalize("NFC", printed), language).forms()


def bare(word: str) -> str:
    """Return a word without its accents."""
    return "".join(c for c in normalize("NFD", word) if not combining(c))
