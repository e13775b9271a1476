"""This module makes users' text safe to show, in a terminal or on a page."""

import re

# Escape codes and other controls, direction overrides, and bytes that were never characters.
_UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def plain(text: str) -> str:
    """Remove control characters, direction overrides and surrogates, but keep tabs and newlines."""
    return _UNSAFE.sub("", text)


def one_line(text: str) -> str:
    """Remove unsafe characters, and collapse all white space to single spaces on one line."""
    return " ".join(plain(text).split())
