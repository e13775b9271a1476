"""This module reads what a TEI header says of its text."""

import re

from workbench.text.document import PUBLISHED_BY
from workbench.text.readers.xml import LANG, Element, tag

_CATEGORIES = {"genretitle": "genre", "authorgender": "gender", "timeslot": "period"}
_YEAR = re.compile(
    r"(?<![\w./])(?:(?P<era>A\.? ?D\.? ?)\d{1,4}|\d{1,4}(?=(?:\s*[-–/]\s*\d+)?\s*(?:"
    r"(?P<before>B\.? ?C|v\. ?Chr|av\. ?J)|A\.? ?D\b|C\.?E\b|n\. ?Chr))|-?\d{4})(?!\d)"
)
_ROOTS = "tei", "tei.2", "teicorpus", "teicorpus.2", "ets"  # the last is that of EEBO-TCP's P4
_WIDEST_SPAN = 10  # years; a wider span, or one that is open at an end, gives no year
_EDITORS = (None, "editor", "edt", "ed", "ed.")  # the values of `role` for an editor of the text


def is_tei(root: Element) -> bool:
    """Return whether XML is TEI: in its namespace, with one of its roots, or a fragment of it."""
    if str(root.tag).startswith("{http://www.tei-c.org/") or tag(root) in _ROOTS:
        return True
    children = set(map(tag, root))
    return "teiheader" in children or (root.tag == "text" and "body" in children)


def tei_header(root: Element) -> dict[str, str]:
    """Return a header's author, title, date, edition, publisher, licence and categories."""
    if (header := next(root.iter("{*}teiHeader"), None)) is None:
        return {}
    source = header.find(".//{*}sourceDesc")
    titles = header.findall("{*}fileDesc/{*}titleStmt/{*}title")
    authors = header.findall("{*}fileDesc/{*}titleStmt/{*}author")
    found = {
        "author": "; ".join(dict.fromkeys(filter(None, map(_person, authors)))),
        "title": re.sub(r" ?: [^:]*ELTeC[^:]*$|\.? Machine readable text", "", _words(*titles[:1])),
        "date": _date(root),
        "edition": "" if source is None else _edition(header, source),
        PUBLISHED_BY: _words(*header.findall("{*}fileDesc/{*}publicationStmt/{*}publisher")[:1]),
        "licence": _licence(header),
    }
    for term in header.iterfind(".//{*}textClass//{*}term"):
        if kind := term.get("type", "").lower():
            found.setdefault(_CATEGORIES.get(kind, kind), _words(term))
    for category in header.iterfind(".//{*}textDesc/*"):
        found.setdefault(_CATEGORIES.get(tag(category), tag(category)), category.get("key", ""))
    return {key: value for key, value in found.items() if value}


def _words(element: Element | None = None) -> str:
    if element is None:
        return ""
    inner = (
        f"{_words(child) if tag(child) not in ('idno', 'note', '') else ''} {child.tail or ''}"
        for child in element
    )
    return " ".join(" ".join([element.text or "", *inner]).split())


def _person(author: Element) -> str:
    """Return a person's name, as "Surname, Forename" if the header says which is which."""
    names = author.findall("{*}persName")
    name = next((n for n in names if n.get(LANG) in ("en", "eng")), names[0] if names else author)
    if surname := _words(name.find("{*}surname")):
        return ", ".join(
            filter(None, [surname, " ".join(map(_words, name.findall("{*}forename")))])
        )
    return _words(name)


def _stated_year(element: Element) -> int | None:
    """Read the year in an element's attributes. Of a short span, it is the last year."""

    def year(*names: str) -> int | None:
        values = (element.get(name + suffix, "") for name in names for suffix in ("", "-iso"))
        return next((int(y[0]) for value in values if (y := re.match(r"-?\d{3,4}", value))), None)

    first, last = year("when", "notBefore", "from"), year("when", "notAfter", "to")
    return last if first is not None and last is not None and last - first <= _WIDEST_SPAN else None


def _bounds(element: Element) -> str:
    """Return the span from `notBefore` to `notAfter`, as in 1604-1606 or 442-440 BC, or else ""."""
    values = (element.get(n) or element.get(f"{n}-iso", "") for n in ("notBefore", "notAfter"))
    years = [int(year[0]) for value in values if (year := re.match(r"-?\d{3,4}", value))]
    if len(years) < 2 or years[0] >= years[1] or element.get("when"):
        return ""
    first, last = years
    if first < 0 < last:
        return f"{-first} BC-AD {last}"
    return f"{-first}-{-last} BC" if first < 0 else f"{first}-{last}"


def _has_dating(element: Element) -> bool:
    names = ("when", "notBefore", "notAfter", "from", "to")
    return any(element.get(name) or element.get(f"{name}-iso") for name in names)


def _year(element: Element) -> int | None:
    """Read a date or an event. An event's description is never read, since it cites sources."""
    if _has_dating(element):
        return _stated_year(element)
    if tag(element) == "event":
        date = element.find("{*}date")
        return None if date is None else _year(date)
    if not (written := _YEAR.search(_words(element))):
        return None
    year = int(written[0].removeprefix(written["era"] or ""))
    return -abs(year) if written["before"] else year


def _date(root: Element) -> str:
    """Return the date of the work, which is never that of a modern edition of it."""

    def events(*kinds: str) -> list[Element]:
        return [e for e in root.iterfind("{*}standOff//{*}event") if e.get("type") in kinds]

    # A play may be first staged a century after it was printed, so the earlier of the two counts.
    for dates in (
        events("written"),
        events("premiere", "print"),
        root.findall("{*}teiHeader//{*}creation//{*}date")[:1],
        root.findall("{*}teiHeader//{*}bibl[@type='firstEdition']/{*}date"),
    ):
        if len(dated := list(filter(_has_dating, dates))) == 1 and (span := _bounds(dated[0])):
            return span
        if years := [year for year in map(_year, dates) if year is not None]:
            return str(min(years))
        if any(map(_has_dating, dates)):
            break  # its date is too vague to give, and that of a later event would mislead
    return ""


def _edition(header: Element, source: Element) -> str:
    """Name the printed source by its editor and year, or by its publisher if it has no editor."""
    printed = (
        source.find(path)
        for path in (
            ".//{*}bibl[@type='printSource']",
            ".//{*}bibl[@type='originalSource']",
            ".//{*}sourceDesc",
        )
    )
    source = next((element for element in printed if element is not None), source)
    of_source = source.findall(".//{*}editor")
    # The Deutsches Textarchiv lists its own staff as the editors of each file.
    of_file = [
        editor
        for editor in header.findall("{*}fileDesc/{*}titleStmt/{*}editor")
        if "publisher" not in editor.get("corresp", "").lower()
    ]
    editors = [editor for editor in (*of_source, *of_file) if editor.get("role") in _EDITORS]
    names = map(_words, [*editors, *of_source, *source.findall(".//{*}publisher")])
    dates = (
        date.get("when") or date.get("from") or date.get("notBefore") or _words(date)
        for date in source.iterfind(".//{*}date")
    )
    years = (year[0] for date in dates if (year := re.search(r"(?<!\d)\d{4}", date)))
    who = next(filter(None, names), "")
    return f"{who:.80} {next(years, '')}".strip() if who else ""


def _licence(header: Element) -> str:
    """Return all the licences, since a source's may be stricter than the collection's."""
    found = []
    for licence in header.iter("{*}licence"):
        address = " ".join(node.get("target", "") for node in licence.iter("{*}*"))
        if commons := re.search(
            r"creativecommons.org/(?:licenses|publicdomain)/([\w-]+)/([\d.]+)", address
        ):
            found.append(f"CC {commons[1].upper()} {commons[2]}".replace("CC ZERO", "CC0"))
        else:
            found.append(_words(licence)[:120] or address.strip())
    return "; ".join(dict.fromkeys(filter(None, found)))
