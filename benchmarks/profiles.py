"""Rebuild the package's language profiles from the bundled studies and sets.

python -m benchmarks.profiles
"""

import csv
import tempfile
from functools import cache
from itertools import chain
from pathlib import Path

from workbench.analysis.features.corpus import Corpus
from workbench.analysis.features.spec import WORDS
from workbench.analysis.features.vectoriser import Vectoriser
from workbench.analysis.references.references import References
from workbench.analysis.seams.language_profile import Habits
from workbench.study.bundled.habits import FOLDER, habits_rows
from workbench.study.bundled.studies import copy_study, corpora_folder
from workbench.study.manifest.file import load_manifest
from workbench.study.study import Study
from workbench.study.texts.fetching import fetch

# Only sources whose licences allow any use are here, so the early English plays are not.
SOURCES = {
    "en": ("novels",),
    "fr": ("controls/french-fiction",),
    "de": ("controls/german-drama",),
    "la": ("controls/latin-prose", "controls/latin-verse"),
    "grc": ("controls/greek-prose", "controls/greek-drama"),
}
SHORTEST = 6000  # tokens


@cache
def references(language):
    """The labelled works of a language's sources, in one corpus, and each author's source."""
    snapshots = []
    for name in SOURCES[language]:
        with tempfile.TemporaryDirectory() as scratch:
            copy_study(corpora_folder() / name, folder := Path(scratch, "study"))
            fetch(folder, load_manifest(folder))
            snapshots.append(Study(folder).load().snapshot)
    corpus = Corpus(chain.from_iterable(snapshot.corpus.texts() for snapshot in snapshots))
    labels = {t: a for snapshot in snapshots for t, a in snapshot.labels.analyst["author"].items()}
    kinds = {a: s.title for s in snapshots for a in s.labels.analyst["author"].values()}
    return References.labelled(corpus, labels), kinds


def learnt(language, without=()):
    """A language's habits, learnt without any authors that are named."""
    known, kinds = references(language)
    works = [w for w in known.works if w.tokens >= SHORTEST and w.author not in without]
    words = Vectoriser.of(known.corpus, WORDS, known.texts)
    tokens = [known.corpus.joined(work.texts) for work in works]
    return Habits.learn(words, tokens, [work.author for work in works], kinds), works


def write(path, rows):
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows(rows)


def main():
    about = [["language", "coverage", "kinship", "works", "authors", "sources"]]
    for language, sources in SOURCES.items():
        habits, works = learnt(language)
        write(FOLDER / f"{language}.csv", habits_rows(habits))
        figures = f"{habits.coverage:.3f}", f"{habits.kinship:.3f}"
        counts = len(works), len({work.author for work in works})
        about.append([language, *figures, *counts, " ".join(Path(s).name for s in sources)])
    write(FOLDER / "languages.csv", about)


if __name__ == "__main__":
    main()
