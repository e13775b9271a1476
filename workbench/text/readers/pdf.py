"""This module reads the text layer of a PDF."""

import io
import logging
from itertools import accumulate
from unicodedata import normalize

from workbench.errors import InputError
from workbench.text.document import Document, Dropped, Level

NO_TEXT_LAYER = "page with no text layer"
_LOOKED_AT = 30  # pages, spread over the file, before it is taken for a scan


def read_pdf(data: bytes, name: str) -> Document:
    from pypdf import PdfReader
    from pypdf.errors import DependencyError, FileNotDecryptedError

    logging.getLogger("pypdf").setLevel(logging.CRITICAL)  # it reports each flaw that it mends
    try:
        pages = PdfReader(io.BytesIO(data)).pages
        sample = range(0, len(pages), len(pages) // _LOOKED_AT + 1)
        scanned = not any(pages[number].extract_text().strip() for number in sample)
        texts = [] if scanned else [normalize("NFC", f"{p.extract_text()}\n") for p in pages]
    except (FileNotDecryptedError, DependencyError) as error:
        raise InputError(name, "it is encrypted", "Save a copy without a password.") from error
    except Exception as error:  # pypdf lets every kind through on a damaged file
        raise InputError(name, "this PDF is damaged", "Get a whole copy of it.") from error
    if scanned:
        cause = "this PDF is a scan, with no text layer"
        raise InputError(name, cause, "Run OCR on it, correct the result, and use that.")
    starts = [0, *accumulate(map(len, texts))]
    marks = [(at, str(number)) for number, at in enumerate(starts[:-1], 1)]
    blank = (mark for mark, text in zip(marks, texts, strict=True) if not text.strip())
    notes = [Dropped(at, NO_TEXT_LAYER, 0, f"page {number}") for at, number in blank]
    return Document("".join(texts), [Level.from_marks("page", marks, starts[-1])], notes)
