"""Seeded damage to a file: of its bytes, of its lines, and of the values written in it."""

import re

WORDS = [
    *("", " ", "0", "-1", "1", "2", "349", "1e400", "nan", "9" * 12, "9" * 30, "9" * 5000, "²"),
    *("text", "work", "author", "genre", "analyst", "ann", "ann-1", "ANN-1", "target", "kim", "?"),
    *("*", "[", "(a*)*b", "(?r)a", "(?R)", "$", "^", ".", "\\b", "a{999999}", "(x)?a", "\\K"),
    *("..", "../x", "texts", "labels", "a" * 300, "utf-16", "utf-7", "punycode", "unicode_escape"),
    *("[/b]", "[link=x]", "<script>", "$\\x$", "{{7*7}}", "{0}", "%s", "=1+1", "|", "`"),
    *("\x1b[2J", "\0", "\\u0000", "\\ud800", "\\u001b", "\\n", "\u202e", "\ufeff", "\u0301"),
    *("İ", "ß", "ǅ", "ﬁ", "ﷺ", "ͺ", "ﹰ", "δ’", "\U0001d400", "\x85", "\u2028", "1-3", "3-1"),
]
VALUES = [
    *("true", "null", "[]", "{}", "[[]]", '[""]', "[0, 0]", "[1, 2, 3]", "0", "-1", "0.5", "inf"),
    *("NaN", "1e-300", "9" * 19, "9" * 400, "9" * 5000, "1999-01-01", "[" * 2000 + "]" * 2000),
    *('{"a": 1}', '{"a": {"b": []}}', '{ text = "*" }', "{ text = [] }", '["ann", "ann"]'),
]
MARKS = [
    *"\n\r\t,;\"'<>&-@{}[]=#\\",
    *("\n\n", "-\n", "&#0;", "&#x1b;", "&nbsp;", "&e;", "<![CDATA[", "<choice/>", "<l/>", "<div/>"),
    *("<lb break='no'/>", "<pb n='1'/>", "<hi>" * 250 + "a" + "</hi>" * 250, "1-999999999\t"),
]
_QUOTED = re.compile(rb'"[^"\n]*"|\'[^\'\n]*\'')
_VALUE = re.compile(rb'(?<=[=:] )(?:"[^"\n]*"|\[[^][\n]*\]|\{[^{}\n]*\}|[\w.]+)')
_WORD = re.compile(rb"[\w\x80-\xff-]+")


def mutated(data, rng):
    for _ in range(rng.choice([1, 1, 1, 2, 3, 6])):
        data = rng.choice([_bytes, _lines, _lines, _mark, _word, _quoted, _value, _kin])(data, rng)
    return data


def _bytes(data, rng):
    at = rng.choice([rng.randint(0, len(data)), rng.randint(0, min(len(data), 100))])
    size = rng.choice([1, 1, 1, 4, 60, len(data)])
    flipped = bytes(byte ^ 1 << rng.randrange(8) for byte in data[at : at + 1])
    new = rng.choice([b"", flipped, rng.randbytes(size), bytes(size), data[at : at + size] * 20])
    return data[:at] + new + data[at + size :]


def _lines(data, rng):
    lines = data.splitlines(keepends=True) or [b""]
    at, size = rng.randrange(len(lines)), rng.choice([1, 1, 1, 2, 5])
    chosen = lines[at : at + size]
    if rng.random() < 0.6:
        del lines[at : at + size]
    at = rng.randint(0, len(lines))
    return b"".join([*lines[:at], *chosen * rng.choice([0, 0, 1, 1, 30]), *lines[at:]])


def _mark(data, rng):
    at = rng.choice([rng.randint(0, len(data)), data.find(b">", rng.randint(0, len(data))) + 1])
    return data[:at] + rng.choice(rng.choice([MARKS, WORDS])).encode() + data[at:]


def _word(data, rng):
    return _replace(_WORD, data, rng.choice(WORDS).encode(), rng)


def _quoted(data, rng):
    return _replace(_QUOTED, data, f'"{rng.choice(WORDS)}"'.encode(), rng)


def _value(data, rng):
    return _replace(_VALUE, data, rng.choice(VALUES).encode(), rng)


def _kin(data, rng):
    """Something that is valid elsewhere in the same file."""
    pattern = rng.choice([_WORD, _QUOTED, _VALUE])
    return _replace(pattern, data, rng.choice(pattern.findall(data) or [b""]), rng)


def _replace(pattern, data, new, rng):
    if not (found := list(pattern.finditer(data))):
        return data + new
    old = rng.choice(found)
    if old[0] and rng.random() < 0.2:
        return data.replace(old[0], new, 50)
    return data[: old.start()] + new + data[old.end() :]
