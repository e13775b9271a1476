"""These are the text functions of the paper's `operation_axis.py`, on this package's tokeniser."""

import re

from workbench.text.language import language
from workbench.text.readers.tei import read_tei
from workbench.text.readers.xml import parse
from workbench.text.spelling import bare
from workbench.text.tokens import tokenise

# Patterns for scripts that match words themselves. `tokenize` does not use them.
GREEK = r"[\u0370-\u03FF\u1F00-\u1FFF]+"
LATIN = "[A-Za-zÀ-ÿ]+"
GREEK_ELISION = {**language("grc").elisions, **language("grc").words}


def strip_accents(w: str) -> str:
    """Return a string in lower case, without accents or breathings."""
    return bare(w.lower())


def tokenize(text: str, script: str = "greek", normalize_elision: bool = True) -> list[str]:
    """Return a string's words, as Ancient Greek or, with any other `script`, by general rules."""
    return tokenise(text, "grc" if script == "greek" else "und", normalize_elision)


def strip_tei(xml: str, drop_speakers: bool = True) -> str:
    """Return the running text of a TEI file, or of a fragment of one."""
    if not re.search(r"<(?:\w+:)?(?:text|body)[\s>]", xml):
        xml = "<body>{}</body>".format(re.sub(r"<\?xml[^>]*>|<!DOCTYPE[^>]*>", "", xml))
    choices = {} if drop_speakers else {"keep": ["speaker", "label"]}
    return read_tei(parse(xml.lstrip().encode(), "The XML", "utf-8"), "The XML", choices)[0].text
