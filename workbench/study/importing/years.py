"""This module reads the years of texts from file names such as 1897_Title and Author_Title_1897."""

import re
from collections.abc import Mapping

from workbench.study.importing.files import stem_of

_START, _END = r"(?:(?<![^\W_])|(?<=\bc)|(?<=_c))", r"(?![^\W_])"
_DATE = re.compile(
    rf"{_START}(?:1[1-9]\d\d|20\d\d)(?:s|-\d\d-\d\d|[-–]\d{{4}})?{_END}"
    rf"|{_START}(?P<ancient>\d{{1,4}})[ _]?BCE?{_END}"
)
_LONG_NUMBER = re.compile(r"(?<![^\W_])\d{3,}(?![^\W_])")
_WORD = re.compile(r"[^\W\d_]{2}")


def years_in_names(paths: Mapping[str, str]) -> dict[str, str]:
    """Return the date in each file's name, by text id, if at least half of the names have one.

    A name with several years has a date only if it begins with one. Nothing is returned if other
    names have long numbers that are no years, since all may then be a catalogue's numbers.
    """
    dates, numbered = {}, 0
    for id, path in paths.items():
        found = list(_DATE.finditer(stem := stem_of(path)))
        if found and _WORD.search(stem) and (len(found) == 1 or found[0].start() == 0):
            ancient = found[0]["ancient"]
            dates[id] = f"{int(ancient)} BC" if ancient else found[0][0]
        elif not found:
            numbered += bool(_LONG_NUMBER.search(stem))
    return dates if 2 * len(dates) >= len(paths) > 1 and 10 * numbered < len(dates) else {}
