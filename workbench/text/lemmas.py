"""This module looks up the lemmas of untagged words, in the dictionaries of the extra simplemma.

A word is looked up alone, without its context, so it has the same lemma wherever it stands.
"""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from importlib.util import find_spec
from itertools import islice, product

from workbench.errors import InputError
from workbench.text.language import Language

_MAY_BE_V = re.compile("(?<!q)u(?=[aeiou])")
_MOST_SPELLINGS = 64  # of one Latin word


def lemmatiser(language: Language) -> str:
    """Return the name and version of what lemmatises a language, or raise InputError."""
    if find_spec("simplemma") is None:
        cause = "these texts have no lemmas of their own, and the extra that finds them is missing"
        remedy = "Run `pip install 'stylometry-workbench[lemmas]'`, which installs simplemma."
        raise InputError("Lemmas", cause, remedy)
    import simplemma

    if not has_dictionary(language):
        cause = f"these texts have no lemmas of their own, and simplemma lacks {language.name}"
        raise InputError("Lemmas", cause, 'Use tagged files such as CoNLL-U, or layer = "form".')
    return f"simplemma {simplemma.__version__}"


@cache
def has_dictionary(language: Language) -> bool:
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    return language.code in SUPPORTED_LANGUAGES


@lru_cache(maxsize=2**17)
def lemma_of(word: str, language: Language) -> str:
    """Return a word's lemma as the dictionary spells it, or the word itself if it is unknown.

    A Greek word needs its accents. A Latin one is looked up alike however its edition spells it.
    """
    from simplemma import is_known, lemmatize

    if language.code == "la":
        word = word.translate(language.editorial_letters)
        word = next((known for known in _latin_spellings(word) if is_known(known, "la")), word)
    return lemmatize(word, language.code)


def _latin_spellings(word: str) -> Iterator[str]:
    """Yield a word with u and v in each way that they could stand, and then so without its -que."""
    for host in filter(None, dict.fromkeys([word, word.removesuffix("que")])):
        first, *rest = _MAY_BE_V.split(host)
        for letters in islice(product("uv", repeat=len(rest)), _MOST_SPELLINGS):
            yield first + "".join(map(str.__add__, letters, rest))
