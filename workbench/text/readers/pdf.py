"""This module reads the text layer of a PDF."""

import io
import logging
import re
from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any
from unicodedata import normalize

from workbench.errors import InputError
from workbench.text.document import Document
from workbench.text.readers.pages import RUNNING_HEAD, PrintedPage, joined
from workbench.text.readers.unread import DAMAGED_PAGE

if TYPE_CHECKING:
    from pypdf import PageObject

NO_TEXT_LAYER = "page with no text layer"
_LOOKED_AT = 30  # pages, spread over the file, before it is taken for a scan
_SHOWING = b"Tj", b"TJ", b"'", b'"'
_LONGEST_ARTIFACT = 200  # characters; a page with more of them, and nothing else, is marked wrongly
_STEP_BACK = 250  # thousandths of an em, by which a letter is set under its accent
_ACCENTS = dict(
    zip(
        "´`ˆ¨˜¯˘˙˚˝ˇ¸˛",
        "\u0301\u0300\u0302\u0308\u0303\u0304\u0306\u0307\u030a\u030b\u030c\u0327\u0328",
        strict=True,
    )
)
_ACCENT_APART = re.compile(rf"([CST])(¸)|([{''.join(_ACCENTS)}]) ?([A-Za-zı])")
_ALSO_QUOTES = "´`"


def read_pdf(data: bytes, name: str) -> tuple[Document, dict[str, str]]:
    """Return a PDF's text, cited by the place of each page in the file, and its language."""
    from pypdf import PdfReader
    from pypdf.errors import FileNotDecryptedError

    logging.getLogger("pypdf").setLevel(logging.CRITICAL)  # it reports each flaw that it mends
    extractor, damaged = _Extractor(), InputError(name, "this PDF is damaged", "Get a whole copy.")
    try:
        reader = PdfReader(io.BytesIO(data))
        sources = list(reader.pages)
        language = reader.root_object.get("/Lang", "")
    except FileNotDecryptedError as error:
        raise InputError(name, "it is encrypted", "Save a copy without a password.") from error
    except Exception as error:  # pypdf lets every kind through on a damaged file
        raise damaged from error
    spread = range(0, len(sources), len(sources) // _LOOKED_AT + 1)
    sample = {index: extractor.page(sources[index], index + 1) for index in spread}
    if not any(page.lines for page in sample.values()):
        if any(reason == DAMAGED_PAGE for page in sample.values() for reason, _ in page.omitted):
            raise damaged
        cause = "this PDF is a scan, with no text layer"
        raise InputError(name, cause, "Run OCR on it, correct the result, and use that.")
    pages = [sample.get(n) or extractor.page(source, n + 1) for n, source in enumerate(sources)]
    for page in pages:
        page.lines = [_with_accents(line, extractor.overprints) for line in page.lines]
    return joined(pages), {"language": language} if language and isinstance(language, str) else {}


class _Extractor:
    """This takes the text of pages, without what is marked as an artifact (ISO 32000, 14.8.2.2)."""

    def __init__(self) -> None:
        self.overprints = False  # some letter is set under the glyph before it, as TeX sets accents
        self._marks: list[str] = []  # the kind of artifact of each open marked sequence, or ""
        self._has_artifacts = self._skipping = False

    def page(self, source: "PageObject", number: int) -> PrintedPage:
        page, self._has_artifacts = PrintedPage(label=str(number)), False
        try:
            whole = self._lines(source, skipping=False)
            page.lines = self._lines(source, skipping=True) if self._has_artifacts else whole
        except Exception:  # noqa: BLE001, since pypdf lets every kind through on a damaged page
            page.omit(DAMAGED_PAGE, f"page {number}")
            return page
        if not page.lines and sum(map(len, whole)) > _LONGEST_ARTIFACT:
            page.lines = whole
        if not whole:
            page.omit(NO_TEXT_LAYER, f"page {number}")
        skipped = Counter(" ".join(whole).split()) - Counter(" ".join(page.lines).split())
        page.omit(RUNNING_HEAD, " ".join(skipped.elements()))
        return page

    def _lines(self, source: "PageObject", skipping: bool) -> list[str]:
        self._marks, self._skipping = [], skipping
        return source.extract_text(visitor_operand_before=self._visit).strip().splitlines()

    def _visit(self, operator: bytes, operands: list[Any], *_: object) -> None:
        if operator in (b"BMC", b"BDC"):
            outer = self._marks[-1] if self._marks else ""
            self._marks.append(outer or _artifact_kind(operands))
        elif operator == b"EMC":
            del self._marks[-1:]
        elif operator in _SHOWING and operands:
            shown = operands[-1] if isinstance(operands[-1], list) else [operands[-1]]
            self.overprints = self.overprints or _steps_back(shown)
            kind = self._marks[-1] if self._marks else ""
            size = sum(len(item) for item in shown if isinstance(item, str | bytes))
            # The hyphen at a line's end is an artifact too, and the word needs it to be joined.
            if kind == "/Pagination" or (kind and size > 2):
                self._has_artifacts = True
                if self._skipping:
                    operands[-1] = [] if operator == b"TJ" else b""


def _artifact_kind(operands: Sequence[Any]) -> str:
    if not operands or operands[0] != "/Artifact":
        return ""
    return str(operands[-1].get("/Type", "other")) if isinstance(operands[-1], dict) else "other"


def _steps_back(shown: Sequence[Any]) -> bool:
    return any(isinstance(item, int | float) and item >= _STEP_BACK for item in shown)


def _with_accents(line: str, overprints: bool) -> str:
    """Put each accent that was set as a glyph of its own on its letter.

    The acute and the grave also serve as apostrophes, so they count only in a file that overprints.
    """

    def composed(found: re.Match[str]) -> str:
        letter, accent = found[1] or found[4], found[2] or found[3]
        whole = normalize("NFC", letter.replace("ı", "i") + _ACCENTS[accent])
        return whole if len(whole) == 1 and (overprints or accent not in _ALSO_QUOTES) else found[0]

    return _ACCENT_APART.sub(composed, line)
