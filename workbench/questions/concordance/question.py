"""This module searches every usable text for a word or a phrase."""

from dataclasses import dataclass
from unicodedata import normalize

from workbench.analysis.features.phrases import phrase_starts, rate
from workbench.errors import InputError
from workbench.progress import Progress
from workbench.questions.question import Question
from workbench.study.snapshot import Snapshot
from workbench.study.texts.loading import StudyText
from workbench.text.accents import accented, has_accent_layer
from workbench.text.layers import layer_of
from workbench.text.spelling import bare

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


def _search(snapshot: Snapshot, request: PhraseRequest, progress: Progress) -> Concordance:
    phrase, catalogue = " ".join(request.phrase.split()), snapshot.catalogue
    texts = [catalogue.texts[id] for id in catalogue.usable()]
    words = {text.id: text.as_counted(phrase, snapshot.manifest.normalise) for text in texts}
    if not any(words.values()):
        cause = "no text counts all of it as words"
        remedy = "Type a word or a phrase in the texts' own letters, with no figures."
        raise InputError(f'"{phrase}"', cause, remedy)
    by_work: dict[str, list[StudyText]] = {}
    for text in texts:
        by_work.setdefault(text.work, []).append(text)
    works = []
    for done, (work, parts) in enumerate(by_work.items()):
        progress("searching the texts", done, len(by_work))
        places = [(p.id, at) for p in parts for at in _places(p, phrase, words[p.id])]
        tokens, kept = sum(len(p.text) for p in parts), places[:: len(places) // MOST_PLACES + 1]
        ids = tuple(part.id for part in parts)
        works.append(Uses(work, ids, tokens, len(places), rate(len(places), tokens), (*kept,)))
    by_accent = any(_accents_count(text, phrase) for text in texts)
    ranked = sorted(works, key=lambda uses: -uses.rate)
    return Concordance(phrase, max(map(len, words.values())), by_accent, (*ranked,))


def _accents_count(text: StudyText, phrase: str) -> bool:
    return has_accent_layer(text.text.language) and bare(phrase) != normalize("NFD", phrase)


def _places(text: StudyText, phrase: str, words: list[tuple[str, str]]) -> list[int]:
    """Find the phrase in a text. Greek that is typed with accents must have them, where any are."""
    places = phrase_starts(text.text.types, text.text.tokens, [word for _, word in words])
    if len(places) and _accents_count(text, phrase) and (layer := layer_of(text.text, "accented")):
        rules = text.text.language
        places = phrase_starts(*layer, [accented(form, word, rules) for form, word in words])
    return list(places.tolist())


CONCORDANCE = Question("concordance", _search, borrows=lambda result: False)
