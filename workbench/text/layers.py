"""This module gives what a token has besides its form.

These layers are its accents, its lemma, its part of speech, its punctuation and its capital letter.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from unicodedata import category, normalize

import numpy as np

from workbench.text.accents import accented, has_accent_layer
from workbench.text.document import layer_level
from workbench.text.language import Language
from workbench.text.lemmas import has_dictionary, lemma_of
from workbench.text.spelling import bare, speller
from workbench.text.text import Numbered, Text, respelt

DICTIONARY_LEMMA = "dictionary lemma"
"""This is the layer of lemmas that are looked up. The layer "lemma" has the file's own."""

_LEAST_ACCENTED = 0.5  # of a Greek text's tokens; an edition with accents has them on nearly all
_LEAST_TAGGED = 0.9  # with fewer tokens tagged, the rates would be those of the gaps
_NOT_PUNCTUATION = "[]<>⟨⟩〈〉{}⟦⟧⌊⌋⌈⌉⸤⸥⸢⸣⸀⸁⸂⸃⸄⸅_*#/\\@&%§¶†‡"  # editors' signs, and markup
_ALIKE = str.maketrans("“”„‟«»‘’‚‛‹›–―‒‐‑", '""""""' + "''''''" + "———--")
_NEW_SENTENCE = re.compile(r"[\n.!?:;\"'“”„«»‘‹›(—–-]")


def layer_of(text: Text, name: str) -> Numbered | None:
    """Return a layer's values and each token's index into them, or None if the text lacks it.

    The array of indexes has the shape (tokens,). A token that has no value points to "".
    """
    if name == "punctuation":
        types, tokens = _numbered(map(cache(_marks), _gaps(text)))
        return (types, tokens) if any(types) else None
    if name == "proper names":
        return _proper_names(text)
    if name == "accented":
        return _accented(text)
    if name == DICTIONARY_LEMMA:
        written, name = _looked_up(text), "lemma"
    else:
        written = _tagged(text, name)
    return written and respelt(*written, partial(tag_of, language=text.language, layer=name))


def written_lemmas(text: Text, layer: str) -> Numbered | None:
    """Return a layer of lemmas as the file or the dictionary spells them, or None if absent."""
    return _looked_up(text) if layer == DICTIONARY_LEMMA else _tagged(text, layer)


def _of_forms(text: Text, spell: Callable[[str, str], str]) -> Numbered:
    """Return the layer that `spell` makes of each printed form and the word it is counted as."""
    forms, codes = text.forms()
    word_of_form = np.full(len(forms), -1)
    word_of_form[codes] = text.tokens
    pairs = zip(forms, word_of_form.tolist(), strict=True)
    values = (spell(form, text.types[word]) if word >= 0 else "" for form, word in pairs)
    return respelt(values, codes, str)


def _accented(text: Text) -> Numbered | None:
    """Return the words with their accents, or None for Greek that is printed without them."""
    if not has_accent_layer(text.language):
        return text.types, text.tokens
    words, tokens = _of_forms(text, partial(accented, language=text.language))
    has_marks = np.array([bare(word) != word for word in words])
    return (words, tokens) if has_marks[tokens].mean() >= _LEAST_ACCENTED else None


def _looked_up(text: Text) -> Numbered | None:
    rules = text.language
    if not has_dictionary(rules):
        return None
    if rules.capitalises_nouns:  # German Essen is not essen
        return _of_forms(
            text, lambda form, word: lemma_of(word if form.islower() else word.title(), rules)
        )
    words = _accented(text)
    return words and respelt(*words, lambda word: word and lemma_of(word, rules))


def _numbered(values: Iterable[str]) -> Numbered:
    index: dict[str, int] = {}
    tokens = np.fromiter((index.setdefault(value, len(index)) for value in values), np.int32)
    return list(index), tokens


def _gaps(text: Text) -> Iterator[str]:
    """Yield what is printed between each token and the next."""
    printed, (starts, stops) = text.printed, text.spans
    edges = zip(stops.tolist(), [*starts[1:].tolist(), len(printed)], strict=True)
    return (printed[start:stop] for start, stop in edges)


def _marks(gap: str) -> str:
    """Return the punctuation in a gap between tokens, in a normal form.

    A typesetter's choice of quotation marks, dashes and dots thus makes no difference.
    """
    plain = re.sub(r"-{2,}", "—", normalize("NFKC", gap).translate(_ALIKE))
    plain = re.sub(r"\.( ?\.){2,}", "…", plain)
    return "".join(c for c in plain if category(c)[0] == "P" and c not in _NOT_PUNCTUATION)


def _proper_names(text: Text) -> Numbered | None:
    """Return the layer that marks proper names, or None if capitals cannot identify them.

    A name is a word that this text mostly capitalises where no sentence or line begins.
    """
    printed, width = text.printed, len(text.types)
    capital = np.array(
        [printed[start] != printed[start].lower() for start in text.spans[0].tolist()]
    )
    if text.language.capitalises_nouns or capital.all() or not capital.any():
        return None
    opens = np.array([True, *map(cache(_opens_sentence), _gaps(text))][:-1])
    telling = text.tokens[~opens]
    capitals = np.bincount(telling, capital[~opens], width)
    longer = np.array([len(word) > 1 for word in text.types])  # not "I" or "O"
    is_name = longer & (2 * capitals > np.bincount(telling, minlength=width))
    return ["", "name"], (is_name[text.tokens] & capital).astype(np.int32)


def _opens_sentence(gap: str) -> bool:
    return bool(_NEW_SENTENCE.search(gap))


def _tagged(text: Text, name: str) -> Numbered | None:
    level = next((level for level in text.levels if level.name == layer_level(name)), None)
    if level is None:
        return None
    starts, units = text.spans[0], level.units
    unit = np.searchsorted(units[:, 0], starts, "right") - 1
    tagged = (unit >= 0) & (starts < units[unit, 1])
    if tagged.mean() < _LEAST_TAGGED:
        return None
    # "Don't" is one tagged word and two tokens, and its tag counts once.
    tagged[1:] &= unit[1:] != unit[:-1]
    return ["", *level.labels], np.where(tagged, units[unit, 2] + 1, 0).astype(np.int32)


def tag_of(written: str, language: Language, layer: str) -> str:
    """Return the normal form of a lemma or tag.

    A lemma is normalised as words are, so that editions and word lists agree. A tag keeps its own
    spelling, and is only case-folded.
    """
    word = written.replace(" ", "_")
    return speller(language, {}).normal[word] if layer == "lemma" else word.casefold()
