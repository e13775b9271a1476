"""Dividing texts of known make among hands: with references, with strangers, and alone.

    python -m benchmarks.hands known unknown excerpts languages plays speed
    python -m benchmarks.hands calibrate    # rewrites the product's tables
    python -m benchmarks.hands calibrate_habits    # only those that rest on the packaged profiles

The constants and the bars were set on every other author of the novels, in alphabetical order.
The figures are for the rest. A language's profile is learnt again without the authors searched.
"""

import re
import sys
import tempfile
import tracemalloc
from functools import cache, partial
from pathlib import Path

import numpy as np

from benchmarks import profiles
from benchmarks.casebook import product
from benchmarks.casebook.__main__ import FOLDER as CASEBOOK
from benchmarks.casebook.library import Library as Casebook
from benchmarks.common import MIRROR, timed
from workbench.analysis.features.spec import WORDS
from workbench.analysis.features.vectoriser import Vectoriser
from workbench.analysis.prepared_corpus import PreparedCorpus
from workbench.analysis.seams import baseline, measured
from workbench.analysis.seams.causes import Modes
from workbench.analysis.seams.comparison import tested_division
from workbench.analysis.seams.contrast import discriminate
from workbench.analysis.seams.division import NONE_OF_THESE
from workbench.analysis.seams.known import KnownHands
from workbench.analysis.seams.language_profile import LanguageProfile
from workbench.analysis.seams.many_hands import chapters_of
from workbench.analysis.seams.scanner import Scanner, TrainingSet
from workbench.analysis.seams.styles import styles
from workbench.analysis.seams.two_way_split import two_way_splits
from workbench.analysis.seams.unknown import UnknownHands
from workbench.analysis.segmenters.hidden_markov import change_costs
from workbench.analysis.segmenters.seam import NO_DIVISIONS
from workbench.analysis.segmenters.segmenter import changes
from workbench.questions.runner import Runner
from workbench.questions.seams.question import localize
from workbench.questions.seams.request import LocalizeRequest
from workbench.questions.seams.scanned import ScannedText
from workbench.questions.seams.unreferenced import modes_of
from workbench.study.bundled.habits import packaged_habits
from workbench.study.bundled.studies import corpora_folder
from workbench.study.labels.sheets import write_sheet
from workbench.study.manifest.file import load_manifest
from workbench.study.starting import create_study
from workbench.study.study import Study

LENGTHS = {3000: 300, 6000: 300, 10_000: 300, 20_000: 400, 40_000: 150, 80_000: 80}
WHOLE = 140_000  # the row of whole novels, which are about this long
# A bar is this many times as far from the median as the 90th percentile is. The highest
# percentiles themselves rest on one or two novels.
REACH = {"ALONE": (2.3, 2.3), "WITH_STRANGERS": (1.9, 1.9), "WITH_HABITS": (1.9, 3.2)}  # cut, turns
KNOWLEDGE = dict(zip(REACH, baseline.Knowledge, strict=True))
MANY_REACH = 4.0
HEAD = '''"""Written by `python -m benchmarks.hands calibrate`, from English novels by one author.

A row has a length in tokens; the median separation of the best cut; the bars for a cut and for a
path with turns; and the strength at each of the baseline's percentiles. `CHAPTERS_APART` has the
median distance between neighbouring chapters, its 90th percentile, and the bar for many hands.
"""
'''
FOLDS = 3
RAW_NOVELS = {"en": ["english-novels"], "fr": ["eltec-novels", "cidre-novels"]}
STRANGER_SETS = 6, 9, 12, 18, 24, 30  # works
LANGUAGES = {
    "French novels": ("fr", "COST-ELTeC/*/*/*/*.xml", r"_(.*)"),
    "German plays": ("de", "dracor-org/gerdracor/*/tei/*.xml", r"(\w+)"),
    "Latin": ("la", "PerseusDL/*/*/data/*/*/*lat*.xml", r"(\w+)"),
}
BOYLE = {  # as in Cruickshank, Philip Massinger (1920), appendix III
    "fletcher-massinger-the-false-one": "1 = Massinger; 2 = Fletcher; 5 = Massinger",
    "fletcher-massinger-the-prophetess": (
        "1 = Fletcher; 2 = Massinger; 3 = Fletcher; 4 = Massinger; 5.3 = Fletcher"
    ),
}


class Library:
    """A corpus, and the works of some of its authors."""

    def __init__(self, corpus, labels, authors=None):
        self.corpus, self.labels = corpus, labels
        self.words = Vectoriser.of(corpus, WORDS, labels)
        self.authors = authors or sorted(set(labels.values()))
        self.works = [text for text, author in labels.items() if author in self.authors]

    def strangers(self, rng, works):
        """A set of strangers, and the library without its authors."""
        order = rng.permutation(self.authors).tolist()
        chosen = sorted(self.works, key=lambda text: order.index(self.labels[text]))[:works]
        rest = sorted(set(self.authors) - {self.labels[text] for text in chosen})
        strangers = LanguageProfile.of(self.words, [self.corpus.tokens[text] for text in chosen])
        return strangers, Library(self.corpus, self.labels, rest)

    def profiled(self, language, author_of=None):
        """For each fold of the authors, a profile learnt without them, and their works."""
        parts = [Library(self.corpus, self.labels, self.authors[n::FOLDS]) for n in range(FOLDS)]
        return [
            (profile_without(language, part.works, author_of or surname), part) for part in parts
        ]

    def long(self, size, author=None):
        works = (text for text in self.works if author in (None, self.labels[text]))
        return [text for text in works if len(self.corpus.tokens[text]) >= size]

    def stretch(self, rng, text, size):
        tokens = self.corpus.tokens[text]
        return tokens[rng.integers(len(tokens) - size + 1) :][:size]


@cache
def novels(half):
    with tempfile.TemporaryDirectory() as scratch:
        create_study("novels", folder := Path(scratch, "novels"))
        snapshot = Study(folder).load().snapshot
    labels = snapshot.labels.analyst["author"]
    return Library(snapshot.corpus, labels, sorted(set(labels.values()))[half::2])


def divided_alike(libraries, rng, size, trials):
    """The two_way_splits of texts by one author."""
    found, whole = [], {text: each for each in libraries for text in each[1].works}
    for trial in range(trials := trials or len(whole)):
        if size == WHOLE:
            strangers, library = whole[text := list(whole)[trial]]
            tokens = library.corpus.tokens[text]
        else:
            strangers, library = libraries[trial % len(libraries)]
            tokens = library.stretch(rng, rng.choice(library.long(size)), size)
        own = styles(library.words, tokens, strangers)
        found.append(
            two_way_splits(
                own.values,
                own.weights,
                own.test_weights,
                change_costs(len(own.values), NO_DIVISIONS),
            )
        )
    return found


def baseline_row(size, found, more, kind):
    """The bars are set on `found`. How often they are passed is counted on `more` as well."""
    cuts, best = (
        [each[0].separation for each in found],
        [max(h.separation for h in e) for e in found],
    )
    bars = [np.median(cuts)]
    for own, times in zip((cuts, best), REACH[kind], strict=True):
        usual, high = np.percentile(own, [50, 90])
        bars.append(max(usual + times * (high - usual), *bars))
    strengths = [
        max(baseline.strength_by(h, KNOWLEDGE[kind], *bars) for h in each) for each in found + more
    ]
    percentiles = np.percentile(strengths, baseline.PERCENTILES)
    return size, *np.round(bars, 3).tolist(), *percentiles.round(1).tolist()


def calibrate(kinds=tuple(REACH)):
    sizes, found = [*LENGTHS.items(), (WHOLE, 0)], {kind: [] for kind in kinds}
    for library, rng in ((novels(half), np.random.default_rng(0)) for half in (0, 1)):
        searches = {
            "ALONE": lambda library=library: [(None, library)],
            "WITH_STRANGERS": lambda library=library, rng=rng: [
                library.strangers(rng, works) for works in STRANGER_SETS * 2
            ],
            "WITH_HABITS": partial(library.profiled, "en"),
        }
        for kind in kinds:
            libraries = searches[kind]()
            found[kind].append([divided_alike(libraries, rng, *each) for each in sizes])
    tables = {kind: getattr(measured, kind) for kind in REACH}
    for kind, halves in found.items():
        rows = zip((size for size, _ in sizes), *halves, strict=True)
        tables[kind] = [baseline_row(*row, kind) for row in rows]
    lines = [HEAD]
    for kind, rows in tables.items():
        lines += [f"{kind} = (", *(f"    {row}," for row in rows), ")"]
    Path(measured.__file__).write_text(
        "\n".join([*lines, f"CHAPTERS_APART = {chapters_row()}", ""])
    )


def calibrate_habits():
    calibrate(["WITH_HABITS"])


def chapters_row():
    """How far apart neighbouring chapters of one novel lie, if each is 5,000 tokens long."""
    found = []
    for profile, library in novels(0).profiled("en"):
        for tokens in map(library.corpus.tokens.get, library.works):
            chapters = chapters_of(
                styles(library.words, tokens, profile), np.arange(0, len(tokens), 5000)
            )
            found += [chapters.neighbours_apart] if chapters else []
    usual, high = np.percentile(found, [50, 90])
    return tuple(np.round([usual, high, usual + MANY_REACH * (high - usual)], 3).tolist())


def mixed(rng, library, texts, shape):
    """A text of a known make, and each token's hand."""
    if shape == "splice":
        cut = int(rng.integers(5000, 15_001))
        pieces = [
            library.stretch(rng, *each) for each in zip(texts, (cut, 20_000 - cut), strict=True)
        ]
        return np.concatenate(pieces), np.repeat([0, 1], [cut, 20_000 - cut])
    steps = rng.integers(1, len(texts), rng.integers(16, 22))
    hands = np.repeat(np.cumsum(steps) % len(texts), rng.integers(1500, 6000, len(steps)))
    tokens = np.zeros(len(hands), np.int32)
    for hand, text in enumerate(texts):  # each goes on from where it left off
        tokens[hands == hand] = np.resize(library.corpus.tokens[text], (hands == hand).sum())
    return tokens, hands


class Tally(dict):
    def add(self, name, value):
        self.setdefault(name, []).append(value)

    def scored(self, name, division, truth, named=()):
        """`named` are the true hands' names. Without them, hands are matched to agree most."""
        cuts, found = changes(truth), np.array(division.edges[1:-1])
        hands = [named[hand] if named else str(hand) for hand in truth[[0, *cuts]]]
        if len(cuts) == 1:
            self.add(
                f"{name}: one seam, within 500", len(found) == 1 and abs(found - cuts)[0] <= 500
            )
            self.add(f"{name}: any seam", len(found) > 0)
            return
        near = np.abs(found[:, None] - cuts) <= 1000
        self.add(
            f"{name}: tokens right", tested_division(division, [0, *cuts], hands, named).agreement
        )
        self.add(f"{name}: changes found within 1,000", near.any(axis=0).mean())
        self.add(f"{name}: as many hands as there are", len(division.shares) == len(set(hands)))
        sure = [each.probability for each in division.stretches]
        self.add(f"{name}: mean probability", np.average(sure, weights=np.diff(division.edges)))

    def show(self, title):
        print(f"\n{title}")
        for name, values in self.items():
            print(f"  {np.mean(values):6.1%}  of {len(values):4}  {name}", flush=True)


def works_of(rng, library, count, size=45_000):
    """One work each by several authors."""
    authors = [author for author in library.authors if library.long(size, author)]
    return [
        str(rng.choice(library.long(size, a))) for a in rng.choice(authors, count, replace=False)
    ]


def by_one_author(rng, library):
    authors = [author for author in library.authors if len(library.long(20_000, author)) > 1]
    return rng.choice(library.long(20_000, rng.choice(authors)), 2, replace=False).tolist()


def known(trials=60):
    library, rng, tally = novels(1), np.random.default_rng(0), Tally()

    scanner = Scanner(PreparedCorpus(library.corpus))

    def search(held, authors, others=()):
        labels = {
            t: a for t in library.works if (a := library.labels[t]) in authors and t not in held
        }
        labels |= {t: NONE_OF_THESE for t in library.works if library.labels[t] in others}
        hands = (*authors, *([NONE_OF_THESE] if others else []))
        return partial(scanner.divide, TrainingSet((*labels,), labels, among=hands))

    for _ in range(trials):
        texts = works_of(rng, library, 4)
        names = [library.labels[text] for text in texts]
        others = rng.choice(sorted(set(library.authors) - set(names)), 6, replace=False).tolist()
        for count in (2, 3, 4):
            divide = search(texts, names[:count])
            tokens, truth = mixed(rng, library, texts[:count], "turns")
            tally.scored(f"{count} hands", divide(tokens), truth, names[:count])
        whole = library.corpus.tokens[texts[0]]
        tally.add("4 hands named, one wrote it all: any seam", bool(divide(whole).finding.seams))
        for title, hands in (("1 known, 1 not", names[:1]), ("2 known, 1 not", names[:2])):
            divide, named = search(texts, hands, others), [*hands, NONE_OF_THESE]
            tokens, truth = mixed(rng, library, texts[: len(named)], "turns")
            tally.scored(title, divide(tokens), truth, named)
            tally.add(f"{title}, one wrote it all: any seam", bool(divide(whole).finding.seams))
        tokens, truth = mixed(rng, library, texts[:2], "turns")
        tally.scored("2 known, and no third there", divide(tokens), truth, names)
        own = by_one_author(rng, library)
        rival = next(name for name in names if name != library.labels[own[0]])
        tokens, truth = mixed(rng, library, own, "splice")
        tally.scored(
            "two books by one author", search(own, [library.labels[own[0]], rival])(tokens), truth
        )
    tally.show("With references")


def unreferenced(libraries, trials, long=True):
    rng, tally = np.random.default_rng(0), Tally()
    for trial in range(trials):
        strangers, library = libraries[trial % len(libraries)]

        def divide(tokens, count=None, library=library, strangers=strangers):
            return UnknownHands(library.words, tokens, NO_DIVISIONS, strangers).divide(count)

        texts = works_of(rng, library, 2, 20_000 if long else 15_000)
        tokens, truth = mixed(rng, library, texts, "splice")
        tally.scored("splice", divide(tokens), truth)
        whole = library.stretch(rng, rng.choice(library.long(20_000)), 20_000)
        tally.add("20,000 tokens by one author: any seam", bool(divide(whole).finding.seams))
        if not long:
            continue
        tokens, truth = mixed(rng, library, by_one_author(rng, library), "splice")
        tally.scored("two books by one author", divide(tokens), truth)
        for count in (2, 3, 4) if trial % 10 == 0 else ():
            tokens, truth = mixed(rng, library, works_of(rng, library, count), "turns")
            tally.scored(f"{count} hands, number given", divide(tokens, count), truth)
            tally.scored(f"{count} hands, number not given", divide(tokens), truth)
        if len(libraries) == 1 and trial < len(library.works):
            seams = divide(library.corpus.tokens[library.works[trial]]).finding.seams
            tally.add("whole novel: any seam", bool(seams))
    return tally


def unknown():
    library, rng = novels(1), np.random.default_rng(0)
    unreferenced([(None, library)], 300).show("Alone")
    sets = [library.strangers(rng, works) for works in STRANGER_SETS]
    unreferenced(sets, 300).show("With strangers")
    profiled()


def profiled():
    unreferenced(novels(1).profiled("en"), 300).show("With the profile")


def excerpts():
    """False alarms with a profile that lacks the author, in excerpts and in whole raw files."""
    casebook = Casebook(CASEBOOK, MIRROR)
    for language, shelves in RAW_NOVELS.items():
        texts, rng, tally = casebook.shelved(shelves), np.random.default_rng(0), Tally()
        with product.scratch_folder() as scratch:
            snapshot = Study(product.write_study(scratch / "study", texts)).load().snapshot
            folders = {t.id: t.path.parent.name for t in texts if "CIDRE" in str(t.path).upper()}
            author_of = lambda id, folders=folders: folders.get(id) or surname(id)  # noqa: E731
            authors = sorted({author_of(text.id) for text in texts})
            for fold in range(FOLDS):
                ids = [text.id for text in texts if author_of(text.id) in authors[fold::FOLDS]]
                profile = profile_without(language, ids, author_of)
                for id in ids:
                    search_parts(snapshot, id, profile, rng, tally)
        tally.show(f"Novels by one author, {language}: any seam")


def surname(id):
    """The author in the name of an English novel's file, or of one of ELTeC's."""
    return re.sub(r"^FRA\d+_", "", id).split("_")[0].lower()


@cache
def sources_of(language):
    """The file of each text that a language's profile is learnt from, and the text's author."""
    known, files = profiles.references(language)[0], {}
    for name in profiles.SOURCES[language]:
        for entry in load_manifest(corpora_folder() / name).text:
            files[entry.id] = Path(entry.url or entry.id).stem
    return {files.get(text, text): author for text, author in known.labels.items()}


def profile_without(language, ids, author_of=surname):
    """A language's profile, learnt without the authors of the files of these names."""
    names = set(map(author_of, ids))
    without = {author for file, author in sources_of(language).items() if author_of(file) in names}
    return profiles.learnt(language, without)[0].profile


def search_parts(snapshot, id, profile, rng, tally):
    """Search a whole text as `localize` does, and two excerpts of each length."""
    text, tokens = ScannedText.of(snapshot.catalogue.texts[id]), snapshot.corpus.tokens[id]
    words = Vectoriser.of(snapshot.corpus, WORDS, [id])
    whole = UnknownHands(words, tokens, text.starts, profile, partial(modes_of, text)).divide()
    tally.add("whole", bool(whole.finding.seams))
    for size in (size for size in [*LENGTHS] * 2 if size < len(tokens)):
        start = rng.integers(len(tokens) - size)
        starts = text.starts[(text.starts > start) & (text.starts < start + size)] - start

        def modes(part=slice(start, start + size), start=start):
            own = modes_of(text)
            flags = own.verse[part], own.dialogue[part], own.first_person[part]
            return Modes(*flags, (own.body[0] - start, own.body[1] - start))

        division = UnknownHands(words, tokens[start:][:size], starts, profile, modes).divide()
        tally.add(f"{size:,} tokens", bool(division.finding.seams))


@cache
def library_of(code, pattern, author):
    """Works of over 10,000 tokens, and of Perseus's only one edition."""
    paths = {path.parent if code == "la" else path: path for path in sorted(MIRROR.glob(pattern))}
    corpus = snapshot_of(code, paths.values()).prepared.corpus
    long = (text for text, tokens in corpus.tokens.items() if len(tokens) > 10_000)
    return Library(corpus, {text: re.search(author, text)[1] for text in long})


def languages():
    for title, source in LANGUAGES.items():
        library = library_of(*source)
        unreferenced([(None, library)], 200, long=False).show(f"{title}, alone")
        parts = library.profiled(source[0], lambda id, author=source[2]: re.search(author, id)[1])
        unreferenced(parts, 200, long=False).show(f"{title}, with the profile")


def snapshot_of(code, paths, labels=None):
    with tempfile.TemporaryDirectory() as scratch:
        entries = "".join(f"[[text]]\nid = '{path.stem}'\npath = '{path}'\n" for path in paths)
        Path(scratch, "study.toml").write_text(f"language = '{code}'\n{entries}")
        if labels:
            write_sheet(Path(scratch), {"author": labels}, list(labels))
        return Study(Path(scratch)).load().snapshot


def plays():
    paths = sorted(MIRROR.glob("dracor-org/engdracor/*/tei/*.xml"))
    labels = {p.stem: p.stem.split("-")[0].title() for p in paths if "r-massinger" not in p.stem}
    study = snapshot_of("en", paths, labels)
    for play, boyle in BOYLE.items():
        alone = snapshot_of("en", [path for path in paths if path.stem == play])
        for title, snapshot, keys in (
            ("two references", study, {"between": ("Fletcher", "Massinger")}),
            ("two references or none", study, {"among": ("Fletcher", "Massinger")}),
            ("three references", study, {"among": ("Fletcher", "Massinger", "Middleton")}),
            ("Fletcher or not", study, {"among": ("Fletcher",)}),
            ("alone, two hands", alone, {"hands": 2}),
            ("alone", alone, {}),
        ):
            seen = localize(Runner(snapshot), LocalizeRequest(play, against=boyle, **keys))
            print(f"{play}, {title}: {seen.scholar[1].agreement:.1%}, {len(seen.scan.seams)} seams")


def speed():
    """Dividing a made novel, and one ten times as long, on a fit that is already there."""
    library, rng = novels(1), np.random.default_rng(0)
    texts = works_of(rng, library, 2)
    names = [library.labels[text] for text in texts]
    labels = {t: a for t in library.works if (a := library.labels[t]) in names and t not in texts}
    fitted, profile = discriminate(library.corpus, labels), packaged_habits("en").profile
    made = np.concatenate([mixed(rng, library, texts, "turns")[0] for _ in range(30)])
    for title, divide in {
        "With references": lambda t: KnownHands(fitted, names, t, NO_DIVISIONS).divide(),
        "Alone": lambda t: UnknownHands(library.words, t, NO_DIVISIONS).divide(2),
        "With the profile": lambda t: UnknownHands(
            library.words, t, NO_DIVISIONS, profile
        ).divide(),
    }.items():
        costs = []
        for tokens in (made[:150_000], made[:1_500_000]):
            seconds = min(timed(partial(divide, tokens))[0] for _ in range(3))
            tracemalloc.start()
            divide(tokens)
            costs.append((seconds, tracemalloc.get_traced_memory()[1] / 1e6))
            tracemalloc.stop()
        (time, memory), (times, memories) = costs[0], np.divide(costs[1], costs[0])
        print(f"{title}: {time:.3f} s, {memory:.0f} MB; ten times: {times:.1f}x, {memories:.1f}x")


if __name__ == "__main__":
    for name in sys.argv[1:]:
        globals()[name]()
