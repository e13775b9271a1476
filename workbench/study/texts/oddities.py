"""This module warns of content in a text that is probably not the author's own language."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np

from workbench.analysis.features.corpus import Corpus
from workbench.analysis.features.language_groups import stretch_of
from workbench.errors import listing
from workbench.study.texts.loading import StudyText
from workbench.text.language import Language, common_words, language
from workbench.text.readers.pdf import NO_TEXT_LAYER
from workbench.text.readers.tagged import OTHER_COLUMNS
from workbench.text.readers.tei import INCLUDED
from workbench.text.readers.unread import reading_warnings
from workbench.text.scan import script_of
from workbench.text.spelling import speller

# UTF-8 that was read as Windows-1252 and saved again: Ã©, â€™, Î±, á¼. Or a letter that was lost.
_MOJIBAKE = re.compile(
    rb"\xc3(?:[\x83\x8e\x8f\x90\x91](?:\xc2[\x80-\xbf]|\xcb[\x86\x9c]|\xc6\x92)"
    rb"|\xa2\xe2\x82\xac|\xa1\xc2[\xbc-\xbf])"
)
_LOST = "\ufffd".encode()
_UNSPACED = "Thai", "Lao", "Khmer", "Myanmar", "Javanese", "Balinese"
_LONGEST_WORDS = 9  # letters, on average
_UNREAD = {
    INCLUDED: "Other files are never loaded, so what xi:include names is missing from {}. Add "
    "those files as texts of their own, with one `work`.",
    NO_TEXT_LAYER: "Some pages have no text layer, and are missing from {}. If they are not "
    "blank, run OCR on them.",
    OTHER_COLUMNS: "Only the first column of words is read from {}. Check its opening, or convert "
    "it to CoNLL-U.",
}


def oddities(texts: Sequence[StudyText], corpus: Corpus) -> Iterator[str]:
    """Yield warnings of unread content, garbled letters, unspaced scripts and foreign passages."""
    for reason, warning in _UNREAD.items():
        if ids := [t.id for t in texts if any(o.reason == reason for o in t.text.omissions)]:
            yield warning.format(listing(ids))
    yield from reading_warnings({text.id: text.text.omissions for text in texts})
    if garbled := [text.id for text in texts if _is_garbled(bytes(text.text.utf8))]:
        yield (
            f"Garbled letters (such as Ã© for é) break words in {listing(garbled)}. The file was "
            "once saved in the wrong encoding: get a clean copy, or correct `encoding`."
        )
    if unspaced := [text.id for text in texts if _is_unspaced(corpus, text.id)]:
        yield (
            f"{listing(unspaced)}: this script has no spaces, so whole phrases are counted as"
            " words. Divide the words first, or count characters."
        )
    yield from _other_languages(texts, corpus)


def _is_garbled(utf8: bytes) -> bool:
    return not utf8.isascii() and len(_MOJIBAKE.findall(utf8)) + utf8.count(_LOST) > 1


def _is_unspaced(corpus: Corpus, text: str) -> bool:
    words = [corpus.types[token] for token in corpus.tokens[text][:200].tolist()]
    unspaced = [word for word in words if script_of(word[0]) in _UNSPACED]
    return 2 * len(unspaced) > len(words) and sum(map(len, unspaced)) > _LONGEST_WORDS * len(
        unspaced
    )


@cache
def _common_words(rules: Language) -> dict[str, set[str]]:
    """Return the common words of each language by its code, spelt according to `rules`."""
    spelt = speller(rules, {}).normal
    return {code: {spelt[word] for word in words} for code, words in common_words().items()}


def _other_languages(texts: Sequence[StudyText], corpus: Corpus) -> Iterator[str]:
    by_rules, stretches = defaultdict(list), defaultdict(list)
    for text in texts:
        by_rules[text.text.language].append(text)
    for rules, group in by_rules.items():
        if rules.code == "und" or rules.own_script_only:
            continue
        lists = _common_words(rules)
        ours, others = lists.get(rules.code, set()), [c for c in lists if c != rules.code]
        names = [*(f"like {language(code).name}" for code in others), "to be in another script"]
        kinds = {word: n for n, code in enumerate(others, 1) for word in lists[code] - ours}
        foreign = cache(lambda letter, script=rules.script: script not in ("", script_of(letter)))
        kind_of = np.array(
            [kinds.get(w) or len(names) * foreign(w[0]) for w in corpus.types], np.int8
        )
        for text in group:
            if stretch := stretch_of(corpus.tokens[text.id], kind_of, whole=bool(ours)):
                stretches[names[stretch[0] - 1]].append((text, stretch[1]))
    for name, places in stretches.items():
        first, token = places[0]
        yield (
            f"Unmarked words that look {name} are counted in "
            f"{listing((text.id for text, _ in places), 4)}: in {first.id}, from about token"
            f" {token:,} "
            f'("{" ".join(first.text.words(token, token + 8))} …"). If they are not the author\'s,'
            " clean them out."
        )
