"""This module has the colours by which labels are told apart in a terminal.

A colour never stands alone: a name, a letter or a shade goes with it.
"""

from collections.abc import Iterable
from itertools import cycle

_COLOURS = ("cyan", "magenta", "green", "yellow", "blue", "red")


def colours_of(labels: Iterable[str]) -> dict[str, str]:
    """Give each label the next colour, in the order in which they first come."""
    return dict(zip(dict.fromkeys(labels), cycle(_COLOURS)))
