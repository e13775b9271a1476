"""A scholar's division of a text, typed or in a file: where each hand takes over."""

import re
from dataclasses import dataclass
from pathlib import Path

from workbench.errors import InputError
from workbench.study.selection import fold
from workbench.study.store.encodings import read_text
from workbench.text.language import language
from workbench.text.text import Text

EXAMPLE = "Boyle: 1 = Massinger; 2 = Fletcher; 5.3 = Massinger"
_ROW = re.compile(r'(.*?)\s*[=,;\t|]\s*("[^"]*"|[^=,;\t|"]+?)[\s,;]*')
_HEADER = re.compile(r"(?i)\W*(hand|author|poet|writer)s?\W*")
_MOST_CHARACTERS = 20_000
_UNCLAIMED = 0.05  # of a text: a title page or a prologue before the first place


@dataclass(frozen=True)
class ScholarsDivision:
    name: str
    starts: tuple[int, ...]  # from 0
    hands: tuple[str, ...]
    length: int

    @property
    def stretches(self) -> list[tuple[int, int, str]]:
        return list(zip(self.starts, [*self.starts[1:], self.length], self.hands, strict=True))


def written_out(given: str, code: str, folder: Path = Path()) -> str:
    """A division as it would be typed. With no = in it, `given` names a file."""
    if "=" in given:
        return given
    path = folder / Path(given).expanduser()
    if not path.is_file() or path.stat().st_size > _MOST_CHARACTERS:
        cause = f"this is neither a division nor a file of up to {_MOST_CHARACTERS:,} bytes"
        raise InputError(given, cause, f'Name a CSV file of places and hands, or type "{EXAMPLE}".')
    lines = read_text(path, language(code).code_page)[0].lstrip("\ufeff").splitlines()
    rows = [(line, _ROW.fullmatch(line.strip())) for line in lines if re.search(r"\w", line)]
    header = next((n for n, (_, row) in enumerate(rows) if row and _HEADER.fullmatch(row[2])), -1)
    entries = []
    for line, row in rows[header + 1 :]:
        if row is None:
            remedy = "Give a place and then a hand on each row, under the header from,hand."
            raise InputError(str(path), f'"{line:.40}" is not a place and a hand', remedy)
        entries.append(" = ".join(cell.strip('" ') for cell in row.groups()))
    return f"{path.stem.replace(':', ' ')}: {'; '.join(entries)}"


def scholars_division(typed: str, text: Text, ours: tuple[str, ...]) -> ScholarsDivision:
    """A hand that is also one of `ours` takes our spelling."""
    titled = re.match(r"\s*([^\d=;:][^=;:]*):", typed)
    name, hands = titled[1].strip() if titled else "scholar", {}
    spellings = {fold(hand): hand for hand in ours}
    for entry in filter(str.strip, typed[titled.end() if titled else 0 :].split(";")):
        place, _, hand = (part.strip() for part in entry.rpartition("="))
        if text.divisions and re.match(r"\d", place):  # or a chapter that it lacks would be a line
            place = f"{next(iter(text.divisions))} {place}"
        if not (place and hand) or (token := text.find(place)) is None:
            example = f'"{text.cite(len(text) // 2)}" or "token 5000"'
            cause = f'"{entry.strip():.40}" is not a place in this text, an = and a hand'
            raise InputError(f"The division by {name}", cause, f"Write a place as {example}.")
        if token in hands:
            remedy = "Name each place once. A spreadsheet may have saved 1.10 as 1.1."
            raise InputError(f"The division by {name}", f'it has "{place}" twice', remedy)
        hands[token] = spellings.setdefault(fold(hand), hand)
    starts = sorted(hands)
    if not starts or starts[0] > _UNCLAIMED * len(text):
        remedy = 'Add "token 0 = " and a hand.'
        raise InputError(f"The division by {name}", "it gives no hand for the beginning", remedy)
    return ScholarsDivision(
        name, (0, *starts[1:]), tuple(hands[start] for start in starts), len(text)
    )
