"""This module turns a string into its tokens in one call."""

from workbench.text import language as languages
from workbench.text.spelling import forms_of, speller


def tokenise(printed: str, language: str, normalise: bool = True) -> list[str]:
    """Return a string's words as they are counted, by the rules of a language such as "grc"."""
    rules = languages.language(language)
    spelling = speller(rules, {})
    words = spelling.normal if normalise else spelling.plain
    return list(map(words.__getitem__, forms_of(printed.replace("\r", "\n"), rules)))
