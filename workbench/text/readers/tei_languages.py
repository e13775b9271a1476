"""This module finds the passages of a TEI file that are marked as being in another language."""

from collections import Counter
from functools import lru_cache

from workbench.errors import InputError
from workbench.text.language import language
from workbench.text.readers.xml import LANG, Element

_FRAMES = "text", "body"  # they often bear the language of the header, whatever is in them
_BILINGUAL = 0.2  # of a file: with this much marked as the study's language, the rest is not it


@lru_cache(maxsize=256)
def _code(written: str) -> str:
    try:
        return language(written).code
    except InputError:
        return written.lower()


def _marked(element: Element) -> str:
    return _code(written) if (written := element.get(LANG) or element.get("lang")) else ""


def stated_language(root: Element) -> str:
    """Return the language that a file states for its text, or "" if it states none.

    The closer a statement is to the text, the more it counts: the root's may be the header's.
    """
    body = next(root.iter("{*}body"), root)
    whole = [*body.iterfind("{*}div[@type='edition']"), *(body if len(body) == 1 else ())]
    usage = sorted(
        root.iterfind("{*}teiHeader//{*}langUsage/{*}language"),
        key=lambda entry: -int(share) if (share := entry.get("usage", "")[:3]).isdecimal() else 0,
    )
    stated = [
        *(e.get(LANG) or e.get("lang") for e in (*whole, body, *body.iterancestors("{*}text"))),
        *(entry.get("ident") or entry.get("id") for entry in usage[:1]),
        root.get(LANG) or root.get("lang"),
    ]
    return next(filter(None, stated), "")


class Languages:
    """A file's own language is the study's, or whichever most of it is marked as."""

    def __init__(self, texts: list[Element], code: str) -> None:
        sizes: Counter[str] = Counter()
        for text in texts:
            path = "descendant-or-self::*[@xml:lang or @lang]"
            for element in text.xpath(path):
                size = len("".join(element.itertext()))
                sizes[_marked(element)] += size
                if element is not text:
                    sizes[next(filter(None, map(_marked, element.iterancestors())), "")] -= size
            if sizes and not _marked(text):
                sizes[next(filter(None, map(_marked, text.iterancestors())), "")] += len(
                    "".join(text.itertext())
                )
        self._own = {code}
        if sizes and sizes[code] < _BILINGUAL * sizes.total():
            self._own.add(sizes.most_common(1)[0][0])

    def foreign(self, element: Element, name: str) -> str:
        """Return the reason why an element's language is not counted, or "" if it is counted."""
        if not (marked := _marked(element)):
            return "<foreign>" if name == "foreign" else ""
        if marked in self._own or name in _FRAMES:
            return ""
        return f'marked as "{marked}"'
