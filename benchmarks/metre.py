"""The scanner's accuracy, what it refuses, its speed, and what metre says of authorship.

    python -m benchmarks.metre [accuracy] [refusals] [speed] [poets]

The published scansions are read here by code of their own, and the scanner sees only their words.
"""

import gc
import random
import re
import sys
import tempfile
import textwrap
from collections import Counter
from functools import cache
from pathlib import Path

import numpy as np
from lxml import etree
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.model_selection import StratifiedGroupKFold, cross_val_predict

from benchmarks.common import MIRROR, empty_cache, timed
from benchmarks.metre_tables import learnt_from
from workbench.analysis.authorship.metre import hear_metre
from workbench.analysis.features.corpus import Corpus, TokenText
from workbench.analysis.features.metre import verse_of
from workbench.study.features.scansion import own_scansion, verse_layer
from workbench.study.study import Study
from workbench.study.texts.loading import read_file
from workbench.text.document import Document
from workbench.text.language import language
from workbench.text.metre.habits import habits, word_ends
from workbench.text.metre.lines import Juncture
from workbench.text.metre.scansion import scan
from workbench.text.text import Text

SEED = 0
EPICS = {
    "Virgil": "phi0690/phi003",
    "Ovid": "phi0959/phi006",
    "Lucan": "phi0917/phi001",
    "Statius": "phi1020/phi001",
    "Valerius Flaccus": "phi1035/phi001",
    "Silius": "phi1345/phi001",
}
ELIDED = Juncture.ELISION, Juncture.PRODELISION


def files(pattern):
    if not (paths := sorted(MIRROR.glob(pattern))):
        raise SystemExit(f"There is no {pattern} under {MIRROR}. Set WORKBENCH_SHARED.")
    return paths


def perseus(work):
    return files(f"PerseusDL/*/*/data/{work}/*.xml")[0]


def scanned(lines, code):
    """Scan some lines as a plain file, and return a result for each."""
    found = scan(Text.of(Document("\n".join(lines)), language(code))).lines
    assert len(found) == len(lines)
    return found


def pedecerto(path):
    """Yield each line's words, and if it was scanned its first four feet, breaks and elisions."""
    for line in etree.parse(path).iter("line"):
        words = [word for word in line.iter("word") if re.search("[a-zA-Z]", word.text or "")]
        truth = None
        if re.match("[DS]{2}", pattern := line.get("pattern", "")):
            ends = np.cumsum([len(word.get("sy", "")) // 2 for word in words]).tolist()
            breaks = {end for end, word in zip(ends, words, strict=True) if word.get("wb")}
            elisions = sum(word.get("mf") in ("SY", "PE") for word in words)
            elisions += "7" in words[-1].get("sy", "")
            hiatus = sum(word.get("mf") in ("HI", "HP") for word in words)
            truth = pattern.replace("|", "")[:4], sorted(breaks - {ends[-1]}), elisions, hiatus
        if words:
            yield " ".join(word.text for word in words), truth


def hypotactic(path):
    """Yield each line's words, and if it is dactylic its first four feet and its word breaks."""
    for row in path.read_text("utf-8").splitlines():
        words, quantities, metre, _ = row.split("\t")
        feet = re.findall("-uu|--|-", quantities.replace(" ", ""))
        letters = "".join("D" if foot == "-uu" else "S" for foot in feet)
        letters = {"dactylic hexameter": letters[:4], "dactylic pentameter": letters[:2] + "-D"}
        ends = np.cumsum([len(group) for group in quantities.split()]).tolist()
        yield words, (letters[metre], ends[:-1]) if metre in letters else None


def main_caesura(feet, breaks):
    """Return which of the breaks in the third foot and after the fourth longum a line has."""
    third, fourth = (sum(3 if foot == "D" else 2 for foot in feet[:n]) for n in (2, 3))
    return [place in breaks for place in (third + 1, third + 2 * (feet[2] == "D"), fourth + 1)]


def agreement(rows, code):
    """Count the lines with a published scansion, and those on which each of our findings agrees."""
    tally = Counter()
    for (_, truth), line in zip(rows, scanned([words for words, _ in rows], code), strict=True):
        if truth is None:
            continue
        feet, breaks, *licences = truth
        tally["lines"] += 1
        tally["hexameters"] += "-" not in feet
        tally["with elision"] += bool(licences and licences[0])
        tally["with hiatus"] += bool(licences and licences[1])
        if not line.feet:
            tally["not scanned"] += 1
            continue
        tally["first four feet"] += line.feet[:4] == feet
        tally["every word break"] += word_ends(line) == breaks
        if "-" not in feet:
            ours = main_caesura(line.feet, word_ends(line))
            tally["main caesuras"] += ours == main_caesura(feet, breaks)
        if licences:
            elisions = sum(kind in ELIDED for kind in line.syllables.junctures)
            tally["elisions"] += elisions == licences[0]
            tally["elisions, where there are any"] += 0 < elisions == licences[0]
            hiatus = {"hiatus", "correptions"} & set(habits(line))
            tally["hiatus, where there is any"] += bool(hiatus and licences[1])
    return tally


def accuracy():
    learnt = {*learnt_from("la"), *learnt_from("grc")}
    sources = (
        ("la", files("bnagy/nux-paper/*/corpus/*.xml"), pedecerto),
        ("grc", files("Urdatorn/hypotactic/*/tsv/*.tsv"), hypotactic),
    )
    among = {
        "main caesuras": "hexameters",
        "elisions, where there are any": "with elision",
        "hiatus, where there is any": "with hiatus",
    }
    for code, paths, read in sources:
        tallies = {p.stem: agreement(list(read(p)), code) for p in paths if p not in learnt}
        total = sum(tallies.values(), Counter())
        print(f"{code}: {total['lines']:,} lines in {len(tallies)} files")
        for name in sorted(total.keys() - {"lines", *among.values()}):
            of = total[among.get(name, "lines")]
            print(f"  {name}: {total[name] / of:.1%} of {of:,}")
        worst = min(tallies, key=lambda n: tallies[n]["first four feet"] / tallies[n]["lines"])
        share = tallies[worst]["first four feet"] / tallies[worst]["lines"]
        print(f"  first four feet in the worst file, {worst}: {share:.1%}")


def refusals():
    def report(name, lines, code):
        found = scanned([line for line in lines if any(map(str.isalpha, line))], code)
        passed = sum(bool(line.feet) for line in found)
        print(f"{name}: {passed:,} of {len(found):,} lines scan ({passed / len(found):.2%})")

    def printed(path, code):
        return read_file(path, code)[0].printed

    caesar = printed(perseus("phi0448/phi001"), "la")[:100_000]
    plato = printed(files("cltk/*/*/texts/plato.phaedo.tess")[0], "grc")[:100_000]
    report("Caesar, cut to the length of a verse", textwrap.wrap(caesar, 45), "la")
    report("Plato, the same", textwrap.wrap(plato, 45), "grc")
    report("Seneca's Thyestes", printed(perseus("phi1017/phi008"), "la").splitlines(), "la")
    report("Terence's Andria", printed(perseus("phi0134/phi001"), "la").splitlines(), "la")
    ajax = printed(files("dracor-org/greekdracor/*/tei/sophocles-ajax.xml")[0], "grc")
    report("Sophocles' Ajax", ajax.splitlines(), "grc")
    verse = [words for words, _ in pedecerto(files("bnagy/*/*/corpus/VERG-geor.xml")[0])]
    report(
        "The Georgics, two to a line", map(" ".join, zip(*[iter(verse)] * 2, strict=False)), "la"
    )
    rng, damaged = random.Random(SEED), list(verse)
    for place in range(0, len(verse), 5):
        words = verse[place].split()
        del words[rng.randrange(len(words))]
        damaged[place] = " ".join(words)
    found = scanned(damaged, "la")[::5]
    passed, doubtful = sum(bool(line.feet) for line in found), sum(line.doubtful for line in found)
    print(f"The Georgics, less a word: {passed} of {len(found)} lines scan, {doubtful} doubtfully")


def speed():
    path = perseus(EPICS["Virgil"])
    with tempfile.TemporaryDirectory() as scratch:
        empty_cache(scratch)
        Path(scratch, "study.toml").write_text(
            f'format = 1\nlanguage = "la"\n[[text]]\nid = "aeneid"\npath = "{path}"\n'
        )
        item = Study(Path(scratch)).load().snapshot.text_of("aeneid")
        reading = min(timed(lambda: read_file(path, "la"))[0] for _ in range(3))
        first, again = (timed(lambda: own_scansion(item))[0] for _ in range(2))
    print(
        f"The Aeneid is read and tokenised in {reading:.2f} s. Scanning takes "
        f"{first / reading:.1f} times that, and {again / reading:.1f} times from the cache."
    )


@cache
def epic_books():
    """Return a corpus with each book of the six epics, and each book's poet."""
    books, poets = [], {}
    for poet, work in EPICS.items():
        text = read_file(perseus(work), "la")[0]
        values, codes = verse_layer(scan(text), text)
        for number, (start, stop) in enumerate(text.division_spans("book").tolist(), 1):
            name, layer = f"{poet} {number}", (values, codes[start:stop])
            tokens = text.tokens[start:stop]
            books.append(TokenText(name, text.types, tokens, name, "la", 6, lambda _, x=layer: x))
            poets[name] = poet
    return Corpus(books), poets


def poets():
    corpus, poet_of = epic_books()
    verse = {book: verse_of(corpus, book) for book in poet_of}
    names = sorted({name for of_book in verse.values() for name in of_book.names})
    by_line = {book: of_book.rates(names, of_book.units) for book, of_book in verse.items()}
    for size in 30, 100:
        samples = [
            (lines[start : start + size].mean(axis=0), poet_of[book], book)
            for book, lines in by_line.items()
            for start in range(0, len(lines) - size + 1, size)
        ]
        rates, truth, books = map(np.array, zip(*samples, strict=True))
        model = LinearDiscriminantAnalysis("lsqr", "auto", priors=[1 / len(EPICS)] * len(EPICS))
        folds = StratifiedGroupKFold(8, shuffle=True, random_state=SEED)
        right = cross_val_predict(model, rates, truth, groups=books, cv=folds) == truth
        each = ", ".join(f"{poet} {right[truth == poet].mean():.0%}" for poet in EPICS)
        print(
            f"{size} lines name the poet in {right.mean():.1%} of {len(right):,} samples ({each})"
        )
    rejected = {True: [], False: []}
    for poet in EPICS:
        for book, author in poet_of.items():
            if author == poet or int(book.split()[-1]) <= 3:
                pool = [[own] for own in poet_of if poet_of[own] == poet and own != book]
                rejected[author == poet].append(hear_metre(corpus, [*pool, [book]]).rejects)
    for genuine, whose in (True, "the poet's own books"), (False, "other poets' first three books"):
        print(
            f"The witness rejects {sum(rejected[genuine])} of {len(rejected[genuine])} of {whose}."
        )


if __name__ == "__main__":
    gc.set_threshold(50_000)  # as the command does
    parts = {part.__name__: part for part in (accuracy, refusals, speed, poets)}
    for name in sys.argv[1:] or parts:
        parts[name]()
