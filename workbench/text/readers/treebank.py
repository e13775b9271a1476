"""This module reads Perseus's treebanks, which have an XML element for each word."""

import re
from collections.abc import Iterator, Sequence
from unicodedata import normalize

from workbench.text.document import Document
from workbench.text.readers.beta_code import greek_word
from workbench.text.readers.tagged import TaggedWord, tagged_document
from workbench.text.readers.xml import LANG, Element
from workbench.text.spelling import bare

_NO_VALUE = "", "_", "-", "undefined"
_SUPPLIED = re.compile(r"\[\d+\]")  # an annotator's stand-in for a word that is understood
_BARE_ENCLITICS = {"que": "que", "c": "que", "ve": "ve", "ue": "ve"}  # forms, and their lemmas
_GREEK_COMPOUND = re.compile(r"(?:ου|μη) δ[ε’]|(?:ου|μη|ει) (?:τε|[τθ]’)")  # οὐδέ, μήτε, εἴτε
_ELIDED = re.compile("(?<=[βγδζθκλμνξπρσςτφχψ])\u0313$")  # a breathing typed for the apostrophe
_FIELDS = {
    "author": "{*}header//{*}author",
    "title": "{*}header//{*}title",
    "edition": "{*}header//{*}editor",
}


def read_treebank(root: Element) -> tuple[Document, dict[str, str]]:
    """Read a treebank of the Perseus kind (AGLDT), with its lemmas and parts of speech.

    Words that the annotators divided, such as virum-que, are put together as they are printed, so
    that they are counted as in any other edition. Their lemmas and tags are joined by "+".
    """
    language = root.get(LANG) or root.get("lang") or ""
    sentences = [
        [*_words(sentence, (sentence.get("subdoc", ""), sentence.get("id", str(number))), language)]
        for number, sentence in enumerate(root.iter("{*}sentence"), 1)
    ]
    before_host = _enclitics_come_first(sentences)
    words = (word for sentence in sentences for word in _as_printed(sentence, before_host))
    fields = {key: " ".join(root.findtext(path, "").split()) for key, path in _FIELDS.items()}
    header = {key: value for key, value in (fields | {"language": language}).items() if value}
    return tagged_document(words, ("section", "sentence")), header


def _words(sentence: Element, place: tuple[str, str], language: str) -> Iterator[TaggedWord]:
    for word in sentence.iter("{*}word"):
        form, lemma, tags = (word.get(key, "").strip() for key in ("form", "lemma", "postag"))
        if not form or word.get("artificial") or _SUPPLIED.fullmatch(form):
            continue
        # The first of several words with one spelling is numbered in some files and not in others.
        lemma = "" if lemma in _NO_VALUE else re.sub(r"^-|#?(?<=\D)1$", "", lemma) or lemma
        if language == "grc" and form.isascii() and lemma.isascii():
            form, lemma = greek_word(form), greek_word(lemma)
        form = _ELIDED.sub("’", normalize("NFD", form))
        if _BARE_ENCLITICS.get(form) == lemma:
            form = f"-{form}"
        pos = "" if tags in _NO_VALUE else tags[0].strip("-")
        yield TaggedWord(normalize("NFC", form), lemma, pos, " ", place)


def _is_enclitic(word: TaggedWord) -> bool:
    return word.form[:1] == "-" and word.form[1:2].isalpha()


def _enclitics_come_first(sentences: Sequence[Sequence[TaggedWord]]) -> bool:
    """Return whether a file puts -que before its word, as shown by those that follow no word."""
    follow_no_word = [
        not (index and sentence[index - 1].form[-1].isalpha())
        for sentence in sentences
        for index, word in enumerate(sentence)
        if word.form in ("-que", "-ve", "-ue")
    ]
    return 10 * sum(follow_no_word) > len(follow_no_word)


def _as_printed(sentence: Sequence[TaggedWord], before_host: bool) -> list[TaggedWord]:
    words: list[TaggedWord] = []
    for word in sentence:
        last = words[-1] if words else None
        if last and _is_enclitic(last) and word.form[0].isalpha():
            words[-1] = _compound(word, last)
        elif last and last.form[0].isalpha() and _goes_on(last, word, before_host):
            words[-1] = _compound(last, word)
        else:
            words.append(word)
    return [*words[:-1], words[-1]._replace(after="\n")] if words else []


def _goes_on(last: TaggedWord, word: TaggedWord, before_host: bool) -> bool:
    if _is_enclitic(word):
        return not before_host and (word.form != "-c" or last.form.lower() == "ne")
    if last.form.endswith("-"):  # a crasis, as in κ-ἀγώ
        return word.form[0].isalpha()
    return bool(_GREEK_COMPOUND.fullmatch(bare(f"{last.form} {word.form}".lower())))


def _compound(first: TaggedWord, second: TaggedWord) -> TaggedWord:
    return first._replace(
        form=first.form.rstrip("-") + second.form.lstrip("-"),
        lemma="+".join(filter(None, (first.lemma, second.lemma))),
        pos="+".join(filter(None, (first.pos, second.pos))),
    )
