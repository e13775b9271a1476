"""Seeded texts in an invented language, whose authors and genres are known.

A text draws its words from a Zipf distribution that is bent by its author, its genre and its
work, each as strongly as asked. An effect of 0 is truly absent.
"""

import csv
from dataclasses import dataclass, field
from pathlib import Path
from zlib import crc32

import numpy as np

from workbench.analysis.features.corpus import Corpus, TokenText
from workbench.analysis.features.spec import PROTOCOL
from workbench.analysis.prepared_corpus import PreparedCorpus


def _lexicon(size=900):
    rng, found = np.random.default_rng(0), {}
    syllables = [c + v for c in "bdfgklmnprstv" for v in "aeiou"]
    while len(found) < size:
        length = 1 + int(rng.random() * min(4, 1.5 + len(found) / 100))
        found["".join(rng.choice(syllables, length))] = None
    return np.array(list(found))


LEXICON = _lexicon()
FAMILIES = {family.name: family for family in PROTOCOL}


def _rng(*names):
    return np.random.default_rng([crc32(str(name).encode()) for name in names])


def words(length, seed=0, name="", **effects):
    """`words(2000, author=("ann", 0.3))`: the same (label, strength) bends alike everywhere."""
    weights = -np.log(np.arange(2, len(LEXICON) + 2))
    for kind, (label, strength) in effects.items():
        weights = weights + strength * _rng(seed, kind, label).standard_normal(len(LEXICON))
    chances = np.exp(weights) / np.exp(weights).sum()
    return _rng(seed, name, effects).choice(LEXICON, length, p=chances).tolist()


@dataclass
class Made:
    """Texts by id, their works, and their labels by partition."""

    texts: dict = field(default_factory=dict)
    works: dict = field(default_factory=dict)
    sheet: dict = field(default_factory=dict)

    def __or__(self, other):
        names = self.sheet | other.sheet
        sheet = {p: self.sheet.get(p, {}) | other.sheet.get(p, {}) for p in names}
        return Made(self.texts | other.texts, self.works | other.works, sheet)

    def prepared(self):
        texts = (TokenText.from_words(t, w, self.works[t]) for t, w in self.texts.items())
        return PreparedCorpus(Corpus(texts))


def make(
    authors=("ann", "bob"),
    genres=("tale", "tract"),
    works=6,
    parts=1,
    length=2100,
    author=0.3,
    genre=0.0,
    work=0.05,
    seed=0,
    corpus="target",
):
    """`works` for each author, the genres taken in turn. Ids are ann-1, or ann-1a with parts."""
    made = Made(sheet={"corpus": {}, "author": {}, "genre": {}})
    for name in authors:
        for number in range(works):
            title, kind = f"{name}-{number + 1}", genres[number % len(genres)]
            bends = {"author": (name, author), "genre": (kind, genre), "work": (title, work)}
            for part in "abcdefgh"[:parts] if parts > 1 else [""]:
                text = title + part
                made.texts[text], made.works[text] = words(length, seed, text, **bends), title
                for partition, label in (("corpus", corpus), ("author", name), ("genre", kind)):
                    made.sheet[partition][text] = label
    return made


def controls(seed=0):
    """Two plainly distinct authors, for CONTROL_RUNS."""
    return make(("xan", "yul"), works=8, author=0.5, seed=seed, corpus="control")


CONTROL_RUNS = """
[[run]]
role = "bounded"
texts = { corpus = "control" }
author = "xan"

[[run]]
role = "distinct"
texts = { corpus = "control" }

[[run]]
role = "projected"
texts = { corpus = "control" }
held_out = { text = ["xan-7", "xan-8", "yul-7", "yul-8"] }
"""
TARGET_RUN = """
[[run]]
role = "target"
texts = { corpus = "target" }
rivals = ["genre"]
"""


def prose(tokens):
    lines = (" ".join(tokens[i : i + 12]) for i in range(0, len(tokens), 12))
    return "".join(f"{line.capitalize()}.\n" for line in lines)


def write_study(folder, made=None, runs=TARGET_RUN, verified=True, top=""):
    """A study folder. `top` and `runs` are TOML. For a verdict, pass
    `make() | controls()` and `CONTROL_RUNS + TARGET_RUN`."""
    folder, made = Path(folder), made or make()
    (folder / "texts").mkdir(parents=True, exist_ok=True)
    (folder / "labels").mkdir(exist_ok=True)
    manifest = [f'format = 1\ntitle = "Generated"\nlanguage = "en"\n{top}']
    for text, tokens in made.texts.items():
        (folder / "texts" / f"{text}.txt").write_text(prose(tokens), encoding="utf-8")
        opens = f'opens = "{" ".join(tokens[:5])}"\n' if verified else ""
        manifest.append(
            f'[source.{text}]\npath = "texts/{text}.txt"\n\n'
            f'[[text]]\nid = "{text}"\nsource = "{text}"\nwork = "{made.works[text]}"\n{opens}'
        )
    (folder / "study.toml").write_text("\n".join([*manifest, runs]), encoding="utf-8")
    with (folder / "labels" / "analyst.csv").open("w", newline="", encoding="utf-8") as file:
        rows = [[t, *(labels.get(t, "") for labels in made.sheet.values())] for t in made.texts]
        csv.writer(file).writerows([["text", *made.sheet], *rows])
    return folder


def edited(folder, old, new):
    """The study, with a piece of its study.toml replaced."""
    path = folder / "study.toml"
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))
    return folder
