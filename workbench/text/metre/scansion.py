"""This module scans a whole text, or reads the scansion that its file has."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, pairwise

from workbench.text.metre.given import given_feet, laid_over, stated_metre
from workbench.text.metre.greek import Greek
from workbench.text.metre.junctures import syllables_of
from workbench.text.metre.latin import Latin
from workbench.text.metre.lexicon import Lexicon, shipped_weights
from workbench.text.metre.lines import SCANSION, Line, PrintedLine, Syllables, printed_lines
from workbench.text.metre.metres import DACTYLIC, Form, Metre, feet_of
from workbench.text.metre.paths import Path, Placed, Scanner
from workbench.text.metre.runs import runs
from workbench.text.metre.words import Prosody
from workbench.text.text import Text

PROSODIES: Mapping[str, Prosody] = {prosody.code: prosody for prosody in (Latin(), Greek())}
OWN = "workbench"
"""This is the source of a scansion that no file gave."""
_NEAR, _RARE = 1.0, 5.0  # the cost by which other feet are nearly as likely, and a rare licence's
_FORMS = dict(zip(Metre, Form, strict=True))
_Candidates = dict[Metre, tuple[float, Line]]  # the cost and the best reading in each metre


@dataclass(frozen=True)
class Scansion:
    """This holds every line of a text, whether or not it scans, and says who scanned them."""

    source: str
    lines: Sequence[Line]


def scanner_for(text: Text, weights: Mapping[str, float] | None = None) -> Scanner:
    """Return a scanner for a Latin or Greek text, by default with the lexicon that ships."""
    code, printed = text.language.code, text.printed
    prints_v = 20 * printed.count("v") > printed.count("u")  # about one to six, if it does
    weights = shipped_weights(code) if weights is None else weights
    return Scanner(Lexicon(PROSODIES[code], weights), prints_v)


def readings(
    text: Text, scanner: Scanner
) -> Iterator[tuple[PrintedLine, list[Placed], list[Path]]]:
    """Yield each line with its words and its readings, the cheapest first."""
    lines = printed_lines(text)
    words = (scanner.words(text.printed[line.start : line.stop]) for line in lines)
    for line, (own, following) in zip(lines, pairwise(chain(words, [[]])), strict=False):
        runs_on = bool(following) and following[0].word.opens_with_vowel
        allowed = stated_metre(line.given) if line.given and not line.given.quantities else DACTYLIC
        yield line, own, [path for path in scanner.paths(own, runs_on) if path.metre in allowed]


def scan(text: Text, weights: Mapping[str, float] | None = None) -> Scansion:
    """Scan the hexameters and the elegiac couplets of a Latin or Greek text."""
    printed, candidates = [], []
    for line, words, paths in readings(text, scanner_for(text, weights)):
        found: _Candidates = {}
        for cost, metre, feet, counts in paths:
            if metre not in found:
                near = sum(path.metre is metre and path.cost < cost + _NEAR for path in paths)
                doubtful = near > 1 or cost > _RARE
                syllables = syllables_of(words, counts)
                found[metre] = cost, Line(*line[:2], metre, None, feet, doubtful, syllables)
        printed.append(line)
        candidates.append(found)
    return Scansion(OWN, list(_in_runs(printed, candidates, stated=False)))


def read_scansion(text: Text) -> Scansion | None:
    """Return the scansion that a text's file has, or None unless it treats most of the lines."""
    if not any(level.name == SCANSION for level in text.levels):
        return None
    printed = printed_lines(text)
    said = [line.given for line in printed if line.given]
    treated = sum(bool(given.quantities or not stated_metre(given)) for given in said)
    if 2 * treated < len(printed) or not any(given.quantities for given in said):
        return None
    scanner, candidates = scanner_for(text), []
    for start, stop, _, given in printed:
        found: _Candidates = {}
        for cost, metre, feet, doubtful in given_feet(given) if given else ():
            quantities = "".join(feet_of(metre, feet))
            words = scanner.words(text.printed[start:stop])
            counts = given and laid_over(words, given, quantities)
            syllables = syllables_of(words, counts) if counts else Syllables(quantities)
            found[metre] = cost, Line(start, stop, metre, None, feet, doubtful, syllables)
        candidates.append(found)
    source = " and ".join(sorted({given.source for given in said}))
    return Scansion(source, list(_in_runs(printed, candidates, stated=True)))


def _in_runs(
    printed: Sequence[PrintedLine], candidates: Sequence[_Candidates], stated: bool
) -> Iterator[Line]:
    """Yield each line in the metre that its neighbours bear out, or else as one that fails.

    If `stated` is true, a file's word for a line's metre needs no neighbours.
    """
    costs = [{metre: cost for metre, (cost, _) in found.items()} for found in candidates]
    states = runs(costs, [line.after_gap for line in printed])
    for (start, stop, _, given), found, state in zip(printed, candidates, states, strict=True):
        if state and state.metre in found:
            yield found[state.metre][1]._replace(form=state.form)
        elif stated and given and len(found) == len(stated_metre(given)) == 1:
            [(metre, (_, line))] = found.items()
            yield line._replace(form=_FORMS[metre])
        else:
            yield Line(start, stop)
