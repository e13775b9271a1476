"""This module spells a typed phrase as one text of a study would count it."""

from typing import NamedTuple

from workbench.analysis.features.phrases import ANY_ENDING
from workbench.study.texts.loading import StudyText
from workbench.text.document import Document
from workbench.text.enclitics import with_enclitics_apart
from workbench.text.spelling import forms_of, speller


class TypedWord(NamedTuple):
    """This is a word as it was typed, and the token that it would be in the text."""

    form: str
    token: str


def typed_words(text: StudyText, phrase: str, normalise: bool) -> list[TypedWord]:
    """Return a phrase's words, or none if the text would skip any of them, as it does a number.

    A word that ends in `ANY_ENDING` is a stem, and its token keeps that ending.
    """
    rules = text.text.language
    spelling = speller(rules, {old: new for s in text.sources for old, new in s.replace.items()})
    spelt, words = spelling.normal if normalise else spelling.plain, []
    for piece in phrase.split():
        is_stem = piece.endswith(ANY_ENDING)
        printed = piece if is_stem else with_enclitics_apart(Document(piece), rules).text
        forms = forms_of(printed, rules)
        if not forms and any(map(str.isalnum, piece)):
            return []
        words += [TypedWord(form, spelt[form]) for form in forms]
        if is_stem and forms:
            stem = spelling.stem(forms[-1]) if normalise else words[-1].token
            words[-1] = TypedWord(forms[-1], stem + ANY_ENDING)
    return words
