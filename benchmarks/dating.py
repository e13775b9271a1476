"""Dating: its error and its ranges on real and made-up careers, false drift, orders and speed.

python -m benchmarks.dating cidre beyond others made_up shuffled orders claims scale
"""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

import numpy as np
from scipy.stats import spearmanr

from benchmarks.common import MIRROR, empty_cache
from tests.dating.drifting import career, corpus_and_years, undated
from tests.generated import Made, write_study
from workbench.analysis.dating.dater import Dater
from workbench.analysis.dating.drift import Strength
from workbench.analysis.dating.estimate import Outcome
from workbench.analysis.dating.ordering import order_works
from workbench.analysis.dating.space import DATING_WORDS
from workbench.analysis.dating.years import work_years
from workbench.progress import silent
from workbench.questions.authorship.question import AUTHENTICATE
from workbench.questions.authorship.request import ClaimRequest
from workbench.questions.dating.material import Material
from workbench.questions.dating.presentation.words import drift_sentence
from workbench.questions.dating.question import DATE
from workbench.questions.dating.result import DatingRequest
from workbench.questions.runner import Runner
from workbench.study.importing.downloads import read_downloads
from workbench.study.labels.sheets import write_sheet
from workbench.study.starting import create_study, start_study
from workbench.study.study import Study

DRIFTING = ("lesueur", "greville", "segur")
# The conventional year BC of each of Cicero's works, by its number in the Latin canon. These are
# model-labelled.
CICERO = {
    81: [1], 80: [2], 76: [3], 70: [4], 66: [10], 63: [11, 12, 13, 14], 62: [15, 16], 59: [17],
    57: [18, 19, 20], 56: [21, 22, 23, 24], 85: [36], 55: [37], 54: [38], 52: [43],
    46: [39, 40, 41, 47], 45: [45, 46, 48, 49, 50], 44: [42, 51, 52, 53, 54, 55],
}  # fmt: skip


def started(folder, language, paths):
    """The snapshot of a study that `init` makes of some of the mirror's files."""
    if not folder.exists():
        if not paths:
            raise SystemExit(f"The corpus is not under {MIRROR}. Set WORKBENCH_SHARED.")
        for path in paths:
            inner = folder / path.parent.name if language == "fr" else folder
            inner.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, inner / path.name)
        start_study(read_downloads(folder, language))
    return Study(folder).load().snapshot


def cidre_study(scratch):
    return started(scratch / "cidre", "fr", sorted(MIRROR.glob("oseminck/cidre/*/CIDRE/*/*.txt")))


def careers(snapshot):
    """Each author's works with their years."""
    canons = {}
    for work, year in Material(snapshot, DatingRequest().view).dated.years.items():
        canons.setdefault(work.author, {})[work] = year
    return canons


def blind(corpus, years, hidden):
    """Date some works as a user would who had no dates for them."""
    dater = Dater(corpus, {work: year for work, year in years.items() if work not in hidden})
    return [(dater.date(work.texts[0], work.author), years[work]) for work in hidden]


def holds(found, year):
    earliest = -np.inf if found.earliest is None else found.earliest
    return earliest <= year <= (np.inf if found.latest is None else found.latest)


def tally(answers):
    dated = [(found, year) for found, year in answers if found.year is not None]
    ranged = [
        holds(*pair) for pair in answers if (pair[0].earliest, pair[0].latest) != (None, None)
    ]
    outcomes = ", ".join(
        f"{n} {o}" for o, n in Counter(e.outcome for e, _ in answers).most_common()
    )
    if not dated:
        return outcomes
    error = np.mean([abs(found.year - year) for found, year in dated])
    width = np.mean([found.latest - found.earliest + 1 for found, _ in dated])
    return (
        f"{outcomes}; {error:.2f} years out; ranges of {width:.0f} years hold "
        f"{sum(ranged)} of {len(ranged)} ({np.mean(ranged):.0%})"
    )


def year_by_year(name, corpus, years):
    [drift] = Dater(corpus, years).drifts()
    print(f"{name}: {drift.error:.2f} years. {drift_sentence(drift)}")
    each = (
        blind(corpus, years, [work for work in years if years[work] == year])
        for year in sorted(set(years.values()))
    )
    print(f"  With each year's dates hidden in turn: {tally([a for some in each for a in some])}")


def cidre(scratch):
    snapshot = cidre_study(scratch)
    for author, years in careers(snapshot).items():
        year_by_year(author, snapshot.corpus, years)


def beyond(scratch):
    """Is a work from outside the dated period known for one? The first or last fifth is hidden."""
    snapshot, answers = cidre_study(scratch), []
    for author in DRIFTING:
        years = careers(snapshot)[author]
        low, high = np.quantile(list(years.values()), [0.2, 0.8])
        for side, hidden in (
            ("earlier", [work for work in years if years[work] < low]),
            ("later", [work for work in years if years[work] > high]),
        ):
            answers += [(side, *pair) for pair in blind(snapshot.corpus, years, hidden)]

    def what(side, found, year):
        if found.outcome is not Outcome.DATED:
            return "said to lie beyond" if found.outcome == side else found.outcome.value
        warned = getattr(found, f"may_be_{side}")
        return "may lie beyond" if warned else "in range" if holds(found, year) else "missed"

    print(f"{len(answers)} works beyond the dated ones:", dict(Counter(what(*a) for a in answers)))


def others(scratch):
    for name, language, authors in (
        ("greek", "grc", ("Aristophanes", "Euripides")),
        ("eng", "en", ("Fletcher", "Massinger")),
    ):
        paths = sorted(MIRROR.glob(f"dracor-org/{name}dracor/*/tei/*.xml"))
        snapshot = started(scratch / name, language, paths)
        for author in authors:
            year_by_year(author, snapshot.corpus, careers(snapshot)[author])
    folders = sorted(MIRROR.glob("PerseusDL/canonical-latinLit/*/data/phi0474/*"))
    snapshot = started(scratch / "cicero", "la", [max(f.glob("*lat*.xml")) for f in folders])
    year_of = {f"phi{n:03}": f"{year} BC" for year, numbers in CICERO.items() for n in numbers}
    dates = {text: year_of[text.split(".")[1]] for text in snapshot.corpus.tokens}
    works = Material(snapshot, DatingRequest().view).works
    year_by_year("Cicero", snapshot.corpus, work_years(works, dates).years)


def made_up(scratch):
    """Do the ranges hold where they are given, even if the drift only just passes as usable?"""
    for size in (6, 8, 12, 24):
        answers = {3000: [], 500: []}
        for seed in range(100):
            rng = np.random.default_rng([size, seed])
            years = (1850 + rng.permutation(40)).tolist()
            drift = rng.uniform(0.002, 0.02)
            made = career(years=years[:size], drift=drift, length=3000, work=0.1, seed=seed)
            asked = {}
            for length, some in zip(answers, (years[-8:-4], years[-4:]), strict=True):
                made |= undated(career(years=some, drift=drift, length=length, work=0.1, seed=seed))
                asked |= dict.fromkeys(some, length)
            dater = Dater(*corpus_and_years(made))
            for year, length in asked.items():
                answers[length].append((dater.date(f"ann-{year}", "ann"), year))
        for length, found in answers.items():
            print(f"{size} dated works, a text of {length:,} words: {tally(found)}")


def shuffled(scratch, times=200):
    snapshot, rng, found = cidre_study(scratch), np.random.default_rng(0), Counter()
    for years in careers(snapshot).values():
        for _ in range(times):
            dates = dict(zip(years, rng.permutation(list(years.values())).tolist(), strict=True))
            found[Dater(snapshot.corpus, dates).drifts()[0].strength] += 1
    passed = found.total() - found[Strength.NONE]
    print(
        f"Shuffled dates show a drift {passed} times in {found.total()} "
        f"({passed / found.total():.1%}), and a usable one {found[Strength.USABLE]} times"
    )


def orders(scratch):
    snapshot = cidre_study(scratch)
    for author, years in careers(snapshot).items():
        works, year_of = list(years), {work.name: year for work, year in years.items()}
        by_year = sorted(year_of, key=year_of.get)
        stages = dict.fromkeys(by_year[1:6:2], -1) | dict.fromkeys(by_year[-6:-1:2], 1)
        rhos = []
        for given in ({}, stages):
            order = order_works(snapshot.corpus, works, given, (), DATING_WORDS, 0, silent)
            rest = [year_of[place.name] for place in order.works if place.name not in given]
            rhos.append(spearmanr(rest, range(len(rest)))[0])
        print(f"{author}: ρ {abs(rhos[0]):.2f} with no dates, {rhos[1]:.2f} with three at each end")
    create_study("plato", scratch / "plato")
    [order] = Runner(Study(scratch / "plato").load().snapshot).ask(DATE, DatingRequest()).orderings
    print("Plato:", ", ".join(f"{p.name} ({p.first}-{p.last})" for p in order.works))


def claims(scratch):
    """What do dates change, for genuine novels and for others' that are given a plausible date?"""
    cidre_study(scratch)
    shutil.copytree(scratch / "cidre", folder := scratch / "claims")
    sheet, rng = Study(folder).load().snapshot.labels.analyst, np.random.default_rng(0)
    authors, texts = sheet["author"], list(sheet["author"])[::3]
    false = {t: str(rng.choice(sorted(set(authors.values()) - {authors[t]}))) for t in texts}

    def answers(claimed, dates):
        (folder / "labels" / "analyst.csv").unlink()
        write_sheet(folder, {"author": authors, "date": dates}, list(authors))
        requests = [ClaimRequest(text, author) for text, author in claimed.items()]
        results = Runner(Study(folder).load().snapshot).ask_many(AUTHENTICATE, requests).results
        return [result.claim.answer.value for result in results]

    for name, claimed in (("Genuine", {t: authors[t] for t in texts}), ("False", false)):
        dates = dict(sheet["date"])
        for text in claimed if claimed is false else ():
            dates[text] = str(
                rng.choice([sheet["date"][t] for t in authors if authors[t] == false[text]])
            )
        changes = Counter(zip(answers(claimed, {}), answers(claimed, dates), strict=True))
        print(f"{name} claims, without dates → with them:", dict(changes))


def scale(scratch):
    """Processor time of the command with an empty cache, and of the question alone."""

    def seconds(size, dated):
        made = Made()
        for seed in range(size // 60):
            some = career(f"w{seed}", range(1840, 1900), 0.01, 5000, style=0)
            made |= some if dated else undated(some)
        made.sheet["author"] = dict.fromkeys(made.texts, "ann")
        for text in list(made.texts)[::10] if dated else ():
            del made.sheet["date"][text]
        folder, runs = write_study(scratch / f"{size}-{dated}", made, runs=""), []
        for _ in range(2):
            empty_cache(scratch)
            start = sum(os.times()[2:4])
            command = [sys.executable, "-m", "workbench", "date", str(folder), "--json"]
            subprocess.run(command, check=True, capture_output=True)
            whole, snapshot = sum(os.times()[2:4]) - start, Study(folder).load().snapshot
            start = time.process_time()
            DATE.run(snapshot, DatingRequest(), silent)
            runs.append((whole, time.process_time() - start))
        return np.min(runs, axis=0)

    for name, dated in (("Dates", True), ("An order", False)):
        small, large = seconds(60, dated), seconds(600, dated)
        whole, alone = large / small
        print(f"{name}: 600 works take {whole:.1f} times as long as 60 ({alone:.1f}, once read)")


if __name__ == "__main__":
    every = "cidre beyond others made_up shuffled orders claims scale".split()
    with tempfile.TemporaryDirectory() as scratch:
        empty_cache(scratch)
        for each in sys.argv[1:] or every:
            globals()[each](Path(scratch))
