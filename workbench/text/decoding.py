"""This module turns bytes into text, for texts, word lists, label sheets and tables alike.

chardet names the encoding. What it names, or what the user states, is then read strictly, and a
reading that would garble the letters is refused.
"""

import codecs
import re
from collections import Counter

from workbench.errors import InputError
from workbench.text.language import legacy_encodings

_UNICODE = "ascii utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 utf-32-le utf-32-be".split()
_OTHER_FORMATS = {
    b"%PDF": "a PDF file",
    b"PK\x03\x04": "a zip archive or an OpenDocument file",
    b"\xd0\xcf\x11\xe0": "an old or encrypted Word file",
    b"{\\rtf": "an RTF file",
    b"\x1f\x8b": "a compressed file",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
}
_NOT_FOR_FILES = ("punycode", "idna")  # for host names, and slow beyond bounds on a book
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")
_SEVEN_BIT = "hz", "iso2022", "utf-7"  # these write other letters in ASCII
_LABEL = re.compile(rb"""(?i)(?:charset|encoding)\s*=\s*["']?([\w-]{1,40})""")
_HEAD = 4096  # bytes, in which a page declares its encoding and binary data shows itself
_WORD = re.compile(r"[^\W\d_]+")
_EVIDENCE = 2**14  # bytes; chardet compares older encodings on no more than these
_NO_EVIDENCE = 0.1  # the confidence that chardet has in a file of a word or two
_CONVINCING = 5  # words that must be read differently before chardet overrules the user
_MOST_STRAYS = 20  # bytes that may be passed over in a file that is stated to be UTF-8
_SAVE_AS_TEXT = "Save its text as a plain .txt file in UTF-8, and use that."
_HOW_TO_STATE = '--encoding {0} for a lone file, or encoding = "{0}" in study.toml'
_SAVE_OR_STATE = (
    f"Save it as text in UTF-8, or give its real encoding: {_HOW_TO_STATE.format('…')}."
)


def refuse_other_formats(data: bytes, name: str) -> None:
    for signature, kind in _OTHER_FORMATS.items():
        if data[:20].lower().startswith(signature.lower()):
            raise InputError(name, f"this is {kind}, not text", _SAVE_AS_TEXT)


def decode(
    data: bytes, name: str, stated: str | None, code_page: str, is_html: bool = False
) -> tuple[str, str]:
    """Return a file's text and the encoding in which it was read, or raise InputError.

    `stated` is the encoding that the user gave, if any. `code_page` is the usual one of the file's
    language, and limits the guess to that language's encodings. A web page may declare another.
    """
    refuse_other_formats(data, name)
    codec = _codec(stated, name) if stated else None
    label = _LABEL.search(data, 0, _HEAD) if is_html else None
    detected = _detected(data, code_page, codec or (label[1].decode() if label else None))
    # As on the web, Latin-1 stands for the Windows code page that extends it.
    overruled = (codec, detected) == ("iso8859-1", "cp1252")
    encoding = (detected if overruled else codec or detected) or "utf-8"
    if detected and encoding != detected:
        _refuse_contradicted(data, name, encoding, detected)
    start = data[:_HEAD].decode(encoding, "ignore")
    if len(_CONTROL.findall(start)) > len(start) // 50:
        raise InputError(
            name, "this is binary data, or text in some other encoding", _SAVE_OR_STATE
        )
    text = _read(data, name, encoding, bool(stated))
    if text.isascii() and len(text) == len(data):
        encoding = "utf-8"
    return text.removeprefix("\ufeff"), stated or _usual_name(encoding)


def _codec(stated: str, name: str) -> str:
    """Return Python's own name for an encoding that the user gave, or raise InputError."""
    try:
        codec = codecs.lookup(stated).name
        if codec in _NOT_FOR_FILES:
            raise LookupError(codec)
        "a".encode(codec)  # base64 and the like are codecs, but not of text
    except (LookupError, ValueError) as error:
        remedy = 'Use a name such as "utf-8", "utf-16" or "windows-1252".'
        raise InputError(name, f'"{stated}" is not a known encoding', remedy) from error
    return codec


def _usual_name(codec: str) -> str:
    return codec.replace("cp125", "windows-125").replace("iso8859", "iso-8859").removesuffix("-sig")


def _detected(data: bytes, code_page: str, named: str | None) -> str | None:
    """Return the likeliest of Unicode, a language's older encodings and one that was `named`.

    In a file of a word or two, the language's usual code page wins a tie. Return None if the data
    looks binary.
    """
    import chardet
    from chardet.registry import lookup_encoding

    legacy, known = legacy_encodings(code_page), named and lookup_encoding(named)
    guesses = chardet.detect_all(
        data,
        ignore_threshold=True,
        max_bytes=len(data) + 1,
        include_encodings=[*_UNICODE, *legacy, *([known] if known else [])],
        no_match_encoding=legacy[0],
        prefer_superset=True,
        compat_names=False,
    )
    best = [g["encoding"] for g in guesses if g["confidence"] == guesses[0]["confidence"]]
    names = [codecs.lookup(name).name for name in best if name]
    usual = codecs.lookup(legacy[0]).name
    is_toss_up = usual in names and guesses[0]["confidence"] < _NO_EVIDENCE
    return usual if is_toss_up else next(iter(names), None)


def _garbled(data: bytes, encoding: str, likelier: str) -> tuple[list[str], int]:
    """Return the words that `encoding` reads unlike a `likelier` one, and the number of all."""
    right, read = (
        Counter(_WORD.findall(data.decode(codec, "replace"))) for codec in (likelier, encoding)
    )
    return list((right - read).elements()), right.total()


def _looks_like(likelier: str, stated: str, word: str) -> tuple[str, str]:
    """Say that a stated encoding seems to garble a word, and how to state the likelier one."""
    better = _usual_name("utf-8" if likelier == "ascii" else likelier)
    cause = f'it looks like {better}, and {_usual_name(stated)} garbles "{word:.30}"'
    return cause, _HOW_TO_STATE.format(better)


def _refuse_contradicted(data: bytes, name: str, stated: str, detected: str) -> None:
    """Raise InputError if the file is in Unicode, or the stated encoding garbles most of its words.

    chardet is no sure judge between code pages that differ in a few accents, so `doubt_about` only
    warns of those.
    """
    if stated.startswith("utf-8") and not detected.startswith(("utf-16", "utf-32", "iso2022")):
        return  # UTF-8 is checked byte by byte when it is read
    if data.isascii() and stated.startswith(_SEVEN_BIT):
        return
    is_sure = detected in _UNICODE
    words, total = _garbled(data if is_sure else data[:_EVIDENCE], stated, detected)
    if len(words) >= (1 if is_sure else max(_CONVINCING, total / 2)):
        cause, option = _looks_like(detected, stated, words[0])
        raise InputError(name, cause, f"Give {option}.")


def doubt_about(printed: str, stated: str, code_page: str) -> str:
    """Say that a text which was read in a stated encoding looks like another, or return ""."""
    codec = codecs.lookup(stated).name
    codec = "cp1252" if codec == "iso8859-1" else codec
    if codec.startswith("utf"):
        return ""
    data = printed[:_EVIDENCE].encode(codec, "ignore")
    detected = _detected(data, code_page, codec)
    if not detected or detected in _UNICODE or not (words := _garbled(data, codec, detected)[0]):
        return ""
    cause, option = _looks_like(detected, codec, words[0])
    return f"{cause}. If that word is right, give {option}."


def _read(data: bytes, name: str, encoding: str, is_stated: bool) -> str:
    """Decode a file, and refuse one that is damaged or is UTF-8 in all but some stray bytes.

    Nearly any bytes are valid in an older code page, which would garble every accent of such a
    file without an error. If the user states that it is UTF-8, a few stray bytes are passed over.
    """
    try:
        if not encoding.startswith("utf") and _stray_bytes(data):
            data.decode("utf-8")
        return data.decode(encoding)
    except ValueError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        if not (strays := _stray_bytes(data)):
            cause = f"line {line:,} has bytes that are not {_usual_name(encoding)}"
            raise InputError(name, cause, _SAVE_OR_STATE) from error
        remedy = f"Mend line {line:,} and any like it in an editor."
        if strays <= _MOST_STRAYS:
            if is_stated and encoding.startswith("utf-8"):
                return data.decode(encoding, "replace")
            remedy += f" To read it as it is, give {_HOW_TO_STATE.format('utf-8')}."
        else:
            remedy += " No one --encoding fits a file that mixes two."
        cause = f"it is UTF-8, but line {line:,} has bytes that are not ({strays:,} in the file)"
        raise InputError(name, cause, remedy) from error


def _stray_bytes(data: bytes) -> int:
    """Return how many bytes are not UTF-8, or 0 if they outnumber the characters that are.

    ASCII is left out of the comparison, since it is the same in every code page.
    """
    readable = data.decode("utf-8", "ignore")
    strays = len(data) - len(readable.encode())
    return strays if strays <= len(readable) - len(readable.encode("ascii", "ignore")) else 0
