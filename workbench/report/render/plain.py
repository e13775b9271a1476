"""Users' text as text, wherever it is shown."""

import re

# Escape codes and other controls, direction overrides, and bytes that were never characters.
_UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def plain(text: str) -> str:
    """Without anything that a terminal would obey. Tabs and line ends stay."""
    return _UNSAFE.sub("", text)


def one_line(text: str) -> str:
    return " ".join(plain(text).split())
