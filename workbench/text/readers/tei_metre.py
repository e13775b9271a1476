"""This module reads the scansion that a TEI file has in its attributes `met` and `real`."""

import re

from workbench.text.document import Level
from workbench.text.metre.lines import SCANSION, Given
from workbench.text.metre.metres import EITHER, LONG, SHORT
from workbench.text.readers.xml import Element

_USUAL = {
    **dict.fromkeys("-–—¯_‒", LONG),
    **dict.fromkeys("uUvo˘⏑∪◡ᴗ", SHORT),
    **dict.fromkeys("xX×⏓⏒", EITHER),
    **dict.fromkeys(" |/‖,.:", ""),  # between feet or cola
}
_MEANINGS = (
    (re.compile("anceps|undefined|unknown|indifferent|long or short|short or long"), EITHER),
    (re.compile("dactyl"), LONG + SHORT * 2),
    (re.compile("spond"), LONG * 2),
    (re.compile("long|heavy"), LONG),
    (re.compile("short|light|brev"), SHORT),
    (re.compile("boundary|division|caesura|break|diaeresis"), ""),
)
_FEET = re.compile("[DS]{4}(?:[DS][DSTX]?)?")
_NAME = re.compile(r"[^\W\d_uvoxUXDS]{2}|[^\W\d_]{2}[aei]")


class TeiScansion:
    """This gathers what a file says about the metre of each of its lines."""

    def __init__(self, root: Element) -> None:
        self._units: list[tuple[int, int, str]] = []
        self._symbols = dict(_USUAL)
        for symbol in root.iter("{*}metSym"):
            said = "".join(symbol.itertext()).casefold()
            if meanings := [quantity for words, quantity in _MEANINGS if words.search(said)]:
                self._symbols |= dict.fromkeys(symbol.get("value", "").split(), meanings[0])
        publisher = (root.findtext(".//{*}publicationStmt/{*}publisher") or "").strip()
        self._source = publisher or "the TEI file's editor"

    def note(self, line: Element, start: int, stop: int) -> None:
        """Note a line's `real` or else its own `met`, and the name of any metre that it is in."""
        if start == stop or (self._units and start < self._units[-1][1]):
            return
        stated = (element.get("met", "") for element in (line, *line.iterancestors()))
        nearest = next(filter(None, stated), "")
        name = nearest if _NAME.search(nearest) and not self._quantities(nearest) else ""
        quantities = self._quantities(line.get("real") or line.get("met", ""))
        if name or quantities:
            self._units.append((start, stop, Given(self._source, name, quantities).label))

    def levels(self) -> list[Level]:
        """Return the level that holds the lines' scansion, if any line has some."""
        return [Level.of(SCANSION, self._units, cited=False)] if self._units else []

    def _quantities(self, written: str) -> str:
        """Return the quantities that an attribute gives, or "" if it has an unknown symbol."""
        if all(symbol in self._symbols for symbol in written):
            return "".join(self._symbols[symbol] for symbol in written)
        if _FEET.fullmatch(feet := re.sub("[ |]", "", written)):  # of a hexameter, as in DSSD
            return (feet[:5].ljust(5, "D") + "S").replace("D", "-uu").replace("S", "--")
        return ""
