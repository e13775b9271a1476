"""This module separates enclitics from their host words, where a study asks for that."""

import re

from workbench.text.document import Document
from workbench.text.language import Language
from workbench.text.spelling import speller

APART = "\u2009"  # a thin space, so that it can be told from one that the editor printed
_HOST = re.compile(r"[^\W\d_]+\Z")
_LONGEST_WORD = 40


def with_enclitics_apart(document: Document, language: Language) -> Document:
    """Return the document with a thin space before each enclitic that the chosen options name."""
    if not (patterns := language.rules_of("enclitic")):
        return document
    text, spelt = document.text, speller(language.choosing(()), {}).normal
    whole = set(" ".join(language.rules_of("whole")).split())
    endings = tuple(" ".join(language.rules_of("whole_endings")).split())
    edits = []
    for enclitic in re.finditer("|".join(patterns), text, re.IGNORECASE):
        host = _HOST.search(text, max(enclitic.start() - _LONGEST_WORD, 0), enclitic.end())
        if host and (word := spelt[host[0]]) not in whole and not word.endswith(endings):
            edits.append((enclitic.start(), enclitic.start(), APART))
    return document.rewritten(edits)
