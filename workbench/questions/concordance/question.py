"""This module searches every usable text for a word or a phrase."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import chain

from workbench.analysis.features.phrases import ANY_ENDING, phrase_starts, rate
from workbench.errors import InputError
from workbench.progress import Progress
from workbench.questions.question import Question
from workbench.study.references.own import own_references
from workbench.study.snapshot import Snapshot
from workbench.study.texts.loading import StudyText
from workbench.text.accents import accented, has_accent_layer
from workbench.text.layers import layer_of
from workbench.text.spelling import bare, forms_of
from workbench.text.tokens import tokenise

MOST_PLACES = 500  # that are kept of one work, spread evenly over it


@dataclass(frozen=True)
class PhraseRequest:
    """This holds a word or a phrase, as the user typed it."""

    phrase: str


@dataclass(frozen=True)
class Uses:
    """This says how often one work has the phrase, and where."""

    work: str
    texts: tuple[str, ...]
    tokens: int
    count: int
    rate: float
    places: tuple[tuple[str, int], ...]  # each a text and a token


@dataclass(frozen=True)
class Concordance:
    """This lists every work's uses of a phrase, the highest rate first."""

    phrase: str
    length: int  # in tokens
    by_accent: bool  # words that differ only in their accents were kept apart
    works: tuple[Uses, ...]
    authors: dict[str, float]  # the rate in all of each author's undisputed texts


def _search(snapshot: Snapshot, request: PhraseRequest, progress: Progress) -> Concordance:
    phrase, catalogue = " ".join(request.phrase.split()), snapshot.catalogue
    texts = [catalogue.texts[id] for id in catalogue.usable()]
    languages = {text.language for text in texts}
    words = {code: _words(phrase, code, snapshot.manifest.normalise) for code in languages}
    if not any(words.values()):
        cause = "it has no word in the language of any text"
        raise InputError(
            f'"{phrase}"', cause, "Type a word or a phrase, in the texts' own letters."
        )
    by_work: dict[str, list[StudyText]] = {}
    for text in texts:
        by_work.setdefault(text.work, []).append(text)
    works, counts = [], Counter[str]()
    for done, (work, parts) in enumerate(by_work.items()):
        progress("searching the texts", done, len(by_work))
        places = [(p.id, at) for p in parts for at in _places(p, phrase, words[p.language])]
        tokens, kept = sum(len(p.text) for p in parts), places[:: len(places) // MOST_PLACES + 1]
        counts.update(id for id, _ in places)
        ids = tuple(part.id for part in parts)
        works.append(Uses(work, ids, tokens, len(places), rate(len(places), tokens), (*kept,)))
    by_accent = any(_accents_count(text, phrase) for text in texts)
    ranked = sorted(works, key=lambda uses: -uses.rate)
    length = max(map(len, words.values()))
    return Concordance(phrase, length, by_accent, (*ranked,), _by_author(snapshot, counts))


def _words(phrase: str, language: str, normalise: bool) -> list[str]:
    """Return a phrase's words as they are counted, each keeping any star that ends it."""
    if re.search(rf"(?<!\S){re.escape(ANY_ENDING)}|{re.escape(ANY_ENDING)}\S", phrase):
        cause = f"{ANY_ENDING} can stand only at the end of a word"
        raise InputError(f'"{phrase}"', cause, f"Write it as in dolor{ANY_ENDING}.")
    *stems, rest = (tokenise(part, language, normalise) for part in phrase.split(ANY_ENDING))
    starred = ([*words[:-1], words[-1] + ANY_ENDING] for words in stems if words)
    return [*chain(*starred), *rest]


def _by_author(snapshot: Snapshot, counts: Counter[str]) -> dict[str, float]:
    """Return each author's rate, the highest first, from the uses in each text."""
    names, uses, tokens = snapshot.author_column, Counter[str](), Counter[str]()
    for text, author in (own_references(snapshot, names).labels if names else {}).items():
        uses[author] += counts[text]
        tokens[author] += len(snapshot.catalogue.texts[text].text)
    rates = {author: rate(uses[author], tokens[author]) for author in sorted(tokens)}
    return dict(sorted(rates.items(), key=lambda pair: -pair[1]))


def _accents_count(text: StudyText, phrase: str) -> bool:
    """Return whether accents tell words apart. They move in declension, so a stem's do not."""
    is_accented = bare(phrase) != phrase and ANY_ENDING not in phrase
    return is_accented and has_accent_layer(text.text.language)


def _places(text: StudyText, phrase: str, words: list[str]) -> list[int]:
    """Find the phrase in a text. Greek that is typed with accents must have them, where any are."""
    places = phrase_starts(text.text.types, text.text.tokens, words)
    if len(places) and _accents_count(text, phrase) and (layer := layer_of(text.text, "accented")):
        rules = text.text.language
        pairs = zip(forms_of(phrase, rules), words, strict=True)
        places = phrase_starts(*layer, [accented(form, word, rules) for form, word in pairs])
    return list(places.tolist())


CONCORDANCE = Question("concordance", _search, borrows=lambda result: False)
