"""This module takes the language of texts from what their files declare, if their words agree.

A web page's template or a word processor often declares its own language, whatever the text is in.
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from unicodedata import normalize

from workbench.errors import InputError, listing
from workbench.study.importing.files import survey
from workbench.study.manifest.entries import SourceEntry
from workbench.study.texts import sources
from workbench.study.texts.loading import StudyText
from workbench.text.language import common_words, language
from workbench.text.readers.beta_code import in_greek_letters
from workbench.text.readers.registry import FORMATS, Input
from workbench.text.scan import script_of

_SAMPLED_FILES = 12
_SAMPLE = 20_000  # characters, from the middle of a text
_FEW_WORDS = 50  # with fewer, a text may happen to lack its language's common words
_LEAST_COMMON = 0.05  # of the words; those listed are a tenth of Latin verse, and more elsewhere
_NOT_CODES = "und", "mul", "mis", "zxx", "frk"  # the last is Tesseract's model for Fraktur
_POLYTONIC = re.compile("[\u0313\u0314\u0342]")


def language_of(path: Path, encoding: str | None = None) -> str | None:
    """Return the code of the language that a file declares, if there is one to be believed."""
    declared, text = _read(path, encoding)
    return _believed(declared, text)


def language_of_folder(folder: Path) -> str | None:
    """Return the one language that most of a folder's texts declare and none gainsays, or None.

    A dozen of the texts are looked at. `other_languages` checks the rest once they are read.
    """
    paths = survey(folder)[0] if folder.is_dir() else []
    files = [_read(folder / path) for path in paths[:: len(paths) // (_SAMPLED_FILES + 1) + 1]]
    files = [(declared, text) for declared, text in files if text]
    codes = Counter(code for declared, text in files if (code := _believed(declared, text)))
    if len(codes) != 1 or 2 * codes.total() < len(files):
        return None
    [code] = codes
    return code if all(_may_be_in(code, text) for _, text in files) else None


def other_languages(texts: Mapping[str, StudyText], code: str) -> Iterator[str]:
    """Yield a warning for each language but the study's that some texts are declared to be in."""
    others: dict[str, list[str]] = {}
    for id, text in texts.items():
        if (declared := text.header.get("language")) and _code_of(declared) != _code_of(code):
            sample = _middle(str(text.text.utf8, "utf-8"))
            if (other := _believed(declared, sample)) and code != "und":
                others.setdefault(other, []).append(id)
    for other, ids in others.items():
        yield (
            f"read as {language(code).name}, but declared to be in {language(other).name}: "
            f"{listing(ids)}. Leave them out, or set their `language` in study.toml."
        )


def _read(path: Path, encoding: str | None = None) -> tuple[str, str]:
    """Return what a file declares and a sample of its text, which are "" if it cannot be read."""
    try:
        source = SourceEntry(path=str(path))
        files = sources.load(Path(), source).data
        given = Input(files, str(path), encoding, language("und"), {})
        parsed = FORMATS[sources.format_of(source, files)](given)
    except (InputError, ValueError):
        return "", ""
    declared, document = parsed.header.get("language", ""), parsed.document
    if _code_of(declared) == "grc":
        document = in_greek_letters(document.take([(0, min(len(document.text), 3 * _SAMPLE))]))
    return declared, _middle(document.text)


def _middle(text: str) -> str:
    start = max(len(text) - _SAMPLE, 0) // 2
    return text[start : start + _SAMPLE]


def _believed(declared: str, text: str) -> str | None:
    code = _code_of(declared)
    return code if code and _may_be_in(code, text) else None


@cache
def _code_of(declared: str) -> str | None:
    """Return the code for a language as a file names it: "de-AT", "ger", "deu" or "German"."""
    from iso639 import Lang
    from iso639.exceptions import DeprecatedLanguageValue, InvalidLanguageValue

    name = re.split("[-_]", declared.strip().lower())[0]
    try:
        iso = Lang(name if len(name) < 4 else name.title())
        name = iso.pt1 or iso.pt3 or name
    except (InvalidLanguageValue, DeprecatedLanguageValue):
        pass  # the languages' own tables know some more names, such as "Greek"
    try:
        return None if name in _NOT_CODES or name == "x" else language(name).code
    except InputError:
        return None


def _may_be_in(code: str, text: str) -> bool:
    """Return whether a text's script and common words allow it to be in a language."""
    words = re.findall(r"[^\W\d_]+", normalize("NFC", text).lower())
    scripts = Counter[str]()
    for letter, times in Counter("".join(words)).items():
        scripts[script_of(letter)] += times
    script = max(scripts, key=scripts.__getitem__, default="")
    if language(code).script not in ("", script):
        return False
    if script == "Greek":  # "el" is often declared for Ancient Greek, and "Greek" for either
        is_polytonic = len(_POLYTONIC.findall(normalize("NFD", text))) > len(words) / 20
        return (code == "grc") == is_polytonic
    return script != "Latin" or _has_common_words(code, words)


def _has_common_words(code: str, words: Sequence[str]) -> bool:
    counts = {
        name: sum(word in common for word in words) for name, common in common_words().items()
    }
    if code not in counts:  # a related language shares many of the listed words, but not these
        return max(counts["en"], counts["de"]) < max(3, 3 * _LEAST_COMMON * len(words))
    if len(words) >= _FEW_WORDS and counts[code] < _LEAST_COMMON * len(words):
        return False
    return max(counts.values()) <= 1.25 * counts[code] + 1
