"""Latin nonsense verse whose feet and word breaks are known, since it is built from them."""

import random
from itertools import accumulate
from typing import NamedTuple

from workbench.text.document import Document
from workbench.text.language import language
from workbench.text.metre.scansion import scan
from workbench.text.text import Text

# The quantities are a dictionary's, before a word that begins with one consonant, as all these do.
WORDS = {
    "-": "nunc nox lux tum sed dum mons",
    "--": "magnos campos tellus ventos fortes",
    "-u": "saepe forte mente morte nocte monte",
    "uu": "bene sine mare pede male",
    "u-": "manus deos viros domum locis",
    "-uu": "tempore corpore pectore lumina carmina",
    "uu-": "populos dominus pelagus superos celeres",
    "u-u": "videre tenere dolore labore timore",
    "u--": "dolores labores videbat tenebat",
    "---": "fortunam naturam victores mortales",
}
POETS = {  # how often each of the first four feet is a spondee
    "ann": (0.1, 0.2, 0.3, 0.2),
    "bob": (0.8, 0.7, 0.8, 0.8),
    "cal": (0.1, 0.8, 0.2, 0.9),
    "dot": (0.8, 0.2, 0.8, 0.2),
}
_FEET = {"D": "-uu", "S": "--", "-": "-"}


class Composed(NamedTuple):
    words: str
    feet: str
    breaks: list[int]


def _shapes(quantities, rng):
    """Cut some quantities at random into the shapes of words."""
    if not quantities:
        return []
    for shape in rng.sample(list(WORDS), len(WORDS)):
        rest = _shapes(quantities[len(shape) :], rng) if quantities.startswith(shape) else None
        if rest is not None:
            return [shape, *rest]
    return None


def poem(lines, poet="ann", seed=0, couplets=False):
    rng, made = random.Random(f"{poet} {seed}"), []
    for number in range(lines):
        free = "".join("S" if rng.random() < share else "D" for share in POETS[poet])
        halves = [free[:2] + "-", "DD-"] if couplets and number % 2 else [free + "DS"]
        shapes = [s for half in halves for s in _shapes("".join(map(_FEET.get, half)), rng)]
        words = " ".join(rng.choice(WORDS[shape].split()) for shape in shapes)
        made.append(Composed(words, "".join(halves), [*accumulate(map(len, shapes))][:-1]))
    return made


def printed(lines):
    return "\n".join(line.words for line in lines)


def scanned(text, code="la"):
    return scan(Text.of(Document(text), language(code))).lines


def write_study(folder, texts, more="", top=""):
    """A Latin study with the family `metre`. A text's author is its id up to any hyphen."""
    (folder / "labels").mkdir(parents=True)
    manifest = [f'format = 1\nlanguage = "la"\n{top}\n[features.metre]\nitems = "metre"\n{more}']
    sheet = ["text,author,work"]
    for id, text in texts.items():
        name = f"{id}.xml" if text.startswith("<") else f"{id}.txt"
        (folder / name).write_text(text, "utf-8")
        manifest.append(f'[[text]]\nid = "{id}"\npath = "{name}"')
        sheet.append(f"{id},{id.rpartition('-')[0]},{id}")
    (folder / "study.toml").write_text("\n".join(manifest), "utf-8")
    (folder / "labels/analyst.csv").write_text("\n".join(sheet), "utf-8")
    return folder
