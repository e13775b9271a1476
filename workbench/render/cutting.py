"""This module shortens names while keeping them distinct."""

from collections import Counter, defaultdict
from itertools import takewhile
from operator import eq

from rich.cells import cell_len, set_cell_size


def cut(name: str, width: int) -> str:
    """Shorten a name to at most `width` terminal cells, ending it with an ellipsis if it is cut."""
    return name if cell_len(name) <= width else f"{set_cell_size(name, width - 1).rstrip()}…"


def distinct(names: list[str], width: int) -> list[str]:
    """Shorten names to `width` terminal cells, keeping them different from one another.

    Names that begin alike lose their middles, and any that are still alike are numbered.
    """
    alike = defaultdict(list)
    for name in names:
        alike[cut(name, width)].append(name)
    short = {own[0]: key for key, own in alike.items()}
    for own in (group for group in alike.values() if len(group) > 1):
        shared, head = len([*takewhile(bool, map(eq, min(own), max(own)))]), width // 3
        for name in own:
            start = max(min(shared, len(name) - (width - head - 1)), head)
            short[name] = (
                cut(f"{name[:head]}…{name[start:]}", width) if cell_len(name) > width else name
            )
    found = [short[name] for name in names]
    times = Counter(found)
    return [
        name if times[name] == 1 else f"{cut(name, width - len(str(place)) - 2)} #{place}"
        for place, name in enumerate(found, 1)
    ]
