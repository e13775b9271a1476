"""This module gives each label a key that applies it."""

from collections.abc import Iterable, Mapping
from string import ascii_lowercase

from rich.style import Style
from rich.text import Text

from workbench.render.plain import one_line


def label_keys(
    labels: Iterable[str], reserved: str, held: Mapping[str, str] | None = None
) -> dict[str, str]:
    """Map keys to labels. A label gets its initial if free, else another of its letters, or any.

    A label keeps the key that it `held`, so that no key changes its meaning under the fingers.
    """
    free = [key for key in ascii_lowercase if key not in reserved]
    labels = list(labels)[: len(free)]
    given = {label: key for key, label in (held or {}).items() if label in labels}
    free = [key for key in free if key not in given.values()]
    for reach in (1, None):
        for label in (label for label in labels if label not in given):
            wanted = (label.lower() + ascii_lowercase * (reach is None))[:reach]
            if key := next((letter for letter in wanted if letter in free), None):
                free.remove(key)
                given[label] = key
    return {given[label]: label for label in labels}


def legend(keys: Mapping[str, str], width: int, beyond: int, colours: Mapping[str, str]) -> Text:
    """Return a line with as many labels' keys as fit. `beyond` counts the labels with no key."""
    line = Text(no_wrap=True)
    for shown, (key, label) in enumerate(keys.items()):
        name = " " if label == key else f" {one_line(label)[:24]} "
        entry = Text.assemble(" ", (key, "bold reverse"), name, style=colours.get(label, ""))
        entry.stylize(Style(meta={"key": key}))
        last = shown == len(keys) - 1 and not beyond
        if line.cell_len + entry.cell_len > width - (0 if last else 13):
            beyond += len(keys) - shown
            break
        line += entry
    return line + f" +{beyond} on enter" if beyond else line
