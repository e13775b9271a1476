"""This module reads the XML of Pedecerto, which has Latin verse with its scansion."""

import re
from unicodedata import normalize

from workbench.text.document import VERSE_LINE, Document, Level
from workbench.text.metre.given import NO_SYLLABLE
from workbench.text.metre.lines import SCANSION, Given
from workbench.text.metre.metres import EITHER, LONG, SHORT, Metre
from workbench.text.readers.xml import Element

_METRES = {"H": Metre.HEXAMETER, "P": Metre.PENTAMETER}
# A syllable is the number of its foot, and a letter for its place there. A seventh foot is elided.
_SYLLABLE = re.compile("[1-6]([ATbcX])")
_QUANTITIES = {"A": LONG, "T": LONG, "b": SHORT, "c": SHORT, "X": EITHER}


def is_pedecerto(root: Element) -> bool:
    """Return whether some XML is Pedecerto's."""
    return root.tag == "document" and root.find("body//line/word") is not None


def read_pedecerto(root: Element) -> tuple[Document, dict[str, str]]:
    """Return a file's verse, cited by division and line, and its author, title and licence."""
    text: list[str] = []
    length, division = 0, None
    divisions, numbers, scansion = [], list[tuple[int, int, str]](), []
    for line in root.iter("line"):
        words = [(word, " ".join("".join(word.itertext()).split())) for word in line.iter("word")]
        if not (verse := normalize("NFC", " ".join(form for _, form in words).strip())):
            continue
        outer = [*line.iterancestors("division")]
        gap = "" if not text else "\n" if outer[:1] == division else "\n\n"
        start, length = length + len(gap), length + len(gap) + len(verse)
        if outer and outer[:1] != division:
            divisions.append((start, ".".join(part.get("title", "") for part in outer[::-1])))
        division = outer[:1]
        text += gap, verse
        numbers.append((start, length, line.get("name") or str(len(numbers) + 1)))
        metre = _METRES.get(line.get("metre", ""), "another metre")
        syllables = [word.get("sy", "") for word, form in words if any(map(str.isalpha, form))]
        quantities = " ".join(map(_quantities, syllables)) if any(syllables) else ""
        scansion.append((start, length, Given("Pedecerto", metre, quantities).label))
    levels = [Level.from_marks("division", divisions, length)] if len(divisions) > 1 else []
    verses = Level.of(VERSE_LINE, ((*number[:2], "verse") for number in numbers), cited=False)
    levels += [Level.of("line", numbers), verses, Level.of(SCANSION, scansion, cited=False)]
    keys = "author", "title", "licence"
    header = {key: (root.findtext(f"head//{key}") or "").strip(" \t\n*") for key in keys}
    header["language"] = "la"
    return Document("".join(text), levels), {key: said for key, said in header.items() if said}


def _quantities(syllables: str) -> str:
    return "".join(_QUANTITIES[place] for place in _SYLLABLE.findall(syllables)) or NO_SYLLABLE
