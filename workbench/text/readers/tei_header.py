"""What a TEI header says of its text."""

import re

from workbench.text.readers.xml import LANG, Element, tag

_CATEGORIES = {"genretitle": "genre", "authorgender": "gender", "timeslot": "period"}


def tei_header(root: Element) -> dict[str, str]:
    """Author, title, date, edition and licence, and the collection's own categories."""
    if (header := next(root.iter("{*}teiHeader"), None)) is None:
        return {}
    source = header.find(".//{*}sourceDesc")
    titles = header.findall("{*}fileDesc/{*}titleStmt/{*}title")
    authors = header.findall("{*}fileDesc/{*}titleStmt/{*}author")
    found = {
        "author": "; ".join(dict.fromkeys(filter(None, map(_person, authors)))),
        "title": re.sub(r" ?: [^:]*ELTeC[^:]*$|\.? Machine readable text", "", _words(*titles[:1])),
        "date": _date(root),
        "edition": "" if source is None else _edition(source),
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
        f"{_words(each) if tag(each) not in ('idno', 'note', '') else ''} {each.tail or ''}"
        for each in element
    )
    return " ".join(" ".join([element.text or "", *inner]).split())


def _person(author: Element) -> str:
    """As "Surname, Forename", where the header says which is which."""
    names = author.findall("{*}persName")
    name = next((n for n in names if n.get(LANG) in ("en", "eng")), names[0] if names else author)
    if surname := _words(name.find("{*}surname")):
        return ", ".join(
            filter(None, [surname, " ".join(map(_words, name.findall("{*}forename")))])
        )
    return _words(name)


def _year(*elements: Element) -> str:
    years = (re.search(r"(?<!\d)-?\d{4}", e.get("when") or _words(e)) for e in elements)
    return next((str(int(year[0])) for year in years if year), "")


def _date(root: Element) -> str:
    """Of the work. The date of a classical text's edition is not that."""
    paths = (
        *(
            f"{{*}}standOff//{{*}}event[@type='{kind}']"
            for kind in ("written", "premiere", "print")
        ),
        "{*}teiHeader//{*}creation//{*}date",
        "{*}teiHeader//{*}bibl[@type='firstEdition']/{*}date",
    )
    return _year(*(each for path in paths for each in root.iterfind(path)))


def _edition(source: Element) -> str:
    printed = source.find(".//{*}bibl[@type='printSource']")
    source = source if printed is None else printed
    who = _words(source.find(".//{*}editor")) or _words(source.find(".//{*}publisher"))
    return f"{who:.80} {_year(*source.iterfind('.//{*}date'))}".strip() if who else ""


def _licence(header: Element) -> str:
    """A source's licence may be stricter than the collection's, so all are given."""
    found = []
    for licence in header.iter("{*}licence"):
        address = " ".join(each.get("target", "") for each in licence.iter("{*}*"))
        if commons := re.search(
            r"creativecommons.org/(?:licenses|publicdomain)/([\w-]+)/([\d.]+)", address
        ):
            found.append(f"CC {commons[1].upper()} {commons[2]}".replace("CC ZERO", "CC0"))
        else:
            found.append(_words(licence)[:120] or address.strip())
    return "; ".join(dict.fromkeys(filter(None, found)))
