"""Trees on the 100 novels: how well they recover the authors, what support is worth, and speed.

python -m benchmarks.trees authors support speed
python -m benchmarks.trees large
"""

import asyncio
import sys
import tempfile
from pathlib import Path

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import pdist
from sklearn.metrics import adjusted_rand_score

from benchmarks.common import empty_cache, peak_megabytes, timed
from tests.app.driving import opened, settled
from tests.generated import edited, make, write_study
from workbench.analysis.explore.table import FrequencyTable, following
from workbench.analysis.features.corpus import Corpus, TokenText
from workbench.analysis.features.spec import WORDS
from workbench.analysis.spaces.scaling import Scaling
from workbench.progress import silent
from workbench.questions.explore.question import EXPLORE
from workbench.questions.explore.settings import ViewSettings, view_of
from workbench.study.starting import create_study
from workbench.study.study import Study

LENGTHS = tuple(range(100, 3001, 100))


def explored(folder, **keys):
    """A view's texts and labels, with its table of frequencies."""
    seen = ViewSettings(Study(folder).load().snapshot, view_of(**keys))
    seen.table = FrequencyTable.of(seen.corpus, seen.texts, seen.family)
    return seen


def authors(folder):
    seen = explored(folder, mfw=3000)
    truth = [seen.labels.get(text, text) for text in seen.texts]
    for method in ("delta", "cosine"):
        for length in (100, 300, 500, 1000, 2000, 3000):
            null = following(
                seen.table, seen.table.tree(method, (length,)), seen.labels, 0, 0.05
            ).null
            joins = linkage(np.sqrt(seen.table.distances(method, length)), "ward")
            rand = adjusted_rand_score(truth, fcluster(joins, len(set(truth)), "maxclust"))
            print(
                f"{method}, {length}: {null.observed:.0%} (chance {null.mean:.0%}), ARI {rand:.2f}"
            )


def support(folder):
    """Does a branch come back in a tree of other pages of the same novels?"""
    seen, rows = explored(folder), []
    for size in (5000, 20_000):
        for texts in (seen.texts[:30], seen.texts[30:60], seen.texts[60:90]):
            tables = []
            for half in (0, 1):
                pages = {
                    t: np.array_split(own := seen.corpus.tokens[t], len(own) // 500) for t in texts
                }
                chosen = {
                    t: np.random.default_rng(0).permutation(len(pages[t]))[half::2] for t in texts
                }
                cuts = {t: np.concatenate([pages[t][i] for i in chosen[t]])[:size] for t in texts}
                corpus = Corpus(TokenText(t, seen.corpus.types, cuts[t], t) for t in texts)
                tables.append(FrequencyTable(corpus, texts, WORDS))
            again = tables[1].tree("delta", (500,)).groups(rooted=True)
            rows += [
                (share, g in again) for g, share in tables[0].support("delta", (500,), 0).items()
            ]
    shares, back = np.array(rows).T
    for low, high in ((0, 0.4), (0.4, 0.7), (0.7, 1.01)):
        kept = (low <= shares) & (shares < high)
        print(f"Support from {low:.0%}: {back[kept].mean():.0%} of {kept.sum()} branches come back")


async def _steps(folder):
    """From the settings to every line of the screen, without the terminal's own work."""
    async with opened(folder, "5") as pilot:
        canvas, snapshot = pilot.app.pane.canvas, pilot.app.snapshot

        def step(length):
            canvas.show(next(EXPLORE.run_in_stages(snapshot, view_of(mfw=length), silent)))
            return [canvas.table.render_line(y) for y in range(canvas.table.size.height)]

        step(1100)
        return [timed(lambda n=length: step(n))[0] for length in range(1250, 3001, 250)]


def speed(folder):
    seen = explored(folder, mfw=3000)
    z = Scaling.fit(seen.table.rates, 1)(seen.table.rates)

    def run(length):
        return linkage(np.sqrt(pdist(z[:, :length], "cityblock") / length), "ward")

    def ours():
        table = FrequencyTable(seen.corpus, seen.texts, seen.family)  # no distance is kept
        return timed(lambda: table.tree("delta", LENGTHS))[0]

    slow = min(timed(lambda: list(map(run, LENGTHS)))[0] for _ in range(5))
    one, fast = min(timed(lambda: run(3000))[0] for _ in range(9)), min(ours() for _ in range(5))
    print(
        f"A consensus of 30 lists: {fast * 1000:.0f} ms, {slow / fast:.1f} times faster than 30 "
        "runs"
    )
    edited(folder, "\ncontrols =", "\n# controls =")  # so that nothing else is at work
    step = np.median(asyncio.run(_steps(folder)))
    print(
        f"A step of the list: {step * 1000:.0f} ms, {step / one:.1f} times one run at 3,000 words"
    )


async def _scroll(folder):
    async with opened(folder) as pilot:
        await pilot.press("5")
        await settled(pilot)
        table = pilot.app.pane.canvas.table

        def page():
            table.action_page(1)
            pilot.app.pane.canvas.on_table_moved()
            return [table.render_line(y) for y in range(table.size.height)]

        pages = [timed(page)[0] for _ in range(100)]
        print(
            f"{len(table.rows):,} texts: {np.median(pages) * 1000:.0f} ms a page, "
            f"{peak_megabytes():.0f} MB"
        )


def large(folder):
    """Run it alone: the peak of memory is the whole process's."""
    made = make([f"a{n}" for n in range(200)], works=10, length=2000)
    folder = write_study(folder.with_name("large"), made, runs="")
    del made
    asyncio.run(_scroll(folder))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        empty_cache(scratch)
        create_study("novels", novels := Path(scratch, "novels"))
        for each in sys.argv[1:] or ("authors", "support", "speed"):
            globals()[each](novels)
