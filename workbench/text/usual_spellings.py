"""This module finds how a counted word is usually printed, so that και can be shown as καί."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from itertools import islice
from zlib import crc32

from workbench.text.accents import accented, has_accent_layer
from workbench.text.layers import layer_of, written_lemmas
from workbench.text.spelling import bare, speller
from workbench.text.text import Text, tallied

_TEXTS_ASKED = 8  # of those that have the word
_LEAST_SHARE = 0.1  # of a token's uses, for a second Greek word to be shown beside the first
_MOST_SHOWN = 3
_ALWAYS = 0.9  # with this share of capitals, a word is shown with one
_UNNORMALISED = "unnormalised form"
_OF_WORDS = "form", _UNNORMALISED

_Tally = Mapping[str, list[tuple[str, int]]]


class UsualSpellings:
    """This spells words as some texts print them. A text is read only when a word needs it."""

    def __init__(self, texts: Mapping[str, Text]) -> None:
        # This order mixes the authors, and does not depend on that of the files.
        ids = sorted(texts, key=lambda id: (crc32(id.encode(errors="replace")), id))
        self._texts = [texts[id] for id in ids]
        self._tallies: dict[tuple[Text, str], _Tally] = {}
        self._found: dict[tuple[str, str], str | None] = {}

    def of(self, word: str, layer: str = "form") -> str | None:
        """Return how a word or a lemma is usually printed, or None if that is as it is counted.

        A Greek token that stands for several words is given as the commonest of them, as in ἡ/ἤ.
        """
        if (word, layer) not in self._found:
            self._found[word, layer] = self._usual(word, layer)
        return self._found[word, layer]

    def _usual(self, word: str, layer: str) -> str | None:
        texts = list(islice((t for t in self._texts if self._has(t, word, layer)), _TEXTS_ASKED))
        if not texts and layer == "form":  # it may come from a count without normalisation
            asked, layer = self._texts[:_TEXTS_ASKED], _UNNORMALISED
            texts = [text for text in asked if self._has(text, word, layer)]
        spellings, capitals, is_greek = Counter[str](), Counter[str](), False
        for text in texts:
            is_greek = has_accent_layer(text.language)
            for written, times in self._tally(text, layer)[word]:
                spelling = _spelling(written, word, text) if layer in _OF_WORDS else written.lower()
                spellings[spelling] += times
                capitals[spelling] += times * (written[0] != written[0].lower())
        least = _LEAST_SHARE * spellings.total()
        shown = [
            spelling.capitalize() if capitals[spelling] >= _ALWAYS * times else spelling
            for place, (spelling, times) in enumerate(spellings.most_common(_MOST_SHOWN))
            if place == 0 or (is_greek and times >= least)
        ]
        return "/".join(shown) or None

    def _has(self, text: Text, word: str, layer: str) -> bool:
        """Return whether a text has a word, in a language that may print it with other letters."""
        rules = text.language
        ligatures = (letters for letters in rules.letters.values() if len(letters or "") > 1)
        if not (rules.strip_accents or any(letters in word for letters in ligatures)):
            return False
        unread = layer == "form" and (text, layer) not in self._tallies
        return (not unread or word in text.types) and word in self._tally(text, layer)

    def _tally(self, text: Text, layer: str) -> _Tally:
        """Return, for each of a text's words, the ways in which it is written, and their counts."""
        if (text, layer) not in self._tallies:
            if layer in _OF_WORDS:
                counted = (text.types, text.tokens) if layer == "form" else text.unnormalised()
                pairs = tallied(text.forms(), counted)
            else:
                lemmas, values = written_lemmas(text, layer), layer_of(text, layer)
                pairs = tallied(lemmas, values) if lemmas and values else iter(())
            tally = defaultdict(list)
            for form, word, times in pairs:
                tally[word].append((form, times))
            self._tallies[text, layer] = tally
        return self._tallies[text, layer]


def _spelling(form: str, word: str, text: Text) -> str:
    """Return a printed form in lower case, without what only its place in the text gives it."""
    if has_accent_layer(text.language):
        return accented(form, word, text.language)
    printed = speller(text.language, {}).key(form)
    return bare(printed) if text.language.strip_accents else printed
