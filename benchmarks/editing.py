"""From a label edit to fresh figures, against the paper's `attribute()` with no null at all.

The study has the shape of the paper's: 40 texts, 430,000 tokens, two names and one rival. Its
words are the openings of 40 novels; its labels only deal the novelists into groups.
"""

import asyncio
import tempfile
import time
from pathlib import Path
from statistics import median

from benchmarks.common import empty_cache, load_oracle, novel_paths, timed
from tests.app.driving import any_job
from tests.generated import TARGET_RUN, Made, write_study
from workbench.questions.protocol.plans import EDITING_PERMUTATIONS
from workbench.questions.protocol.question import control_series
from workbench.study.labels.edits import set_label
from workbench.study.study import Study
from workbench.tui.app import Workbench

TEXTS, TOKENS, EDITS = 40, 10_750, 9
TICK = 0.002


def novels(oracle):
    made = Made(sheet={"corpus": {}, "author": {}, "genre": {}})
    paths = novel_paths()[:TEXTS]
    novelists = sorted({path.stem.split("_")[0] for path in paths})
    for number, path in enumerate(paths):
        text, place = f"novel-{number:02}", novelists.index(path.stem.split("_")[0])
        printed = path.read_text(encoding="utf-8", errors="replace")[: 10 * TOKENS]
        made.texts[text], made.works[text] = oracle.tokenize(printed, "latin")[:TOKENS], text
        made.sheet["corpus"][text] = "target"
        made.sheet["author"][text] = ("ann", "bob")[place % 2]
        made.sheet["genre"][text] = ("tale", "tract")[place // 2 % 2]
    return made


def in_the_library(study):
    """Seconds to save an edit, and to have the verdict after it. No labeling is run twice."""
    control_series(study.snapshot, full=False)
    saves, totals = [], []
    for text in study.snapshot.catalogue.ids[-EDITS:]:
        other = "tale" if study.snapshot.labels.analyst["genre"][text] == "tract" else "tract"
        save, _ = timed(lambda text=text, other=other: study.edit(set_label, "genre", text, other))
        rerun, _ = timed(lambda: control_series(study.snapshot, full=False))
        saves.append(save)
        totals.append(save + rerun)
    return median(saves), median(totals)


async def until(ready):
    """Wait, and return the longest that the event loop, and so a key, was kept waiting."""
    longest = 0.0
    while not ready():
        start = time.perf_counter()
        await asyncio.sleep(TICK)
        longest = max(longest, time.perf_counter() - start - TICK)
    return longest


async def in_the_app(folder):
    """Seconds from a key to current figures in the Labels tab, and the longest stall."""
    app = Workbench(Study(folder))
    app.tab = "Labels"
    waits, stalls = [], []
    async with app.run_test(size=(80, 24)):
        await until(lambda: app.current and not any_job(app) and app.pane.is_mounted)
        pane = app.pane
        for _ in range(EDITS):
            old, label = app.series, pane.column[pane.table.key]
            start = time.perf_counter()
            app.simulate_key(next(key for key, other in pane.keys.items() if other != label))
            stall = await until(lambda old=old: app.current and app.series is not old)
            waits.append(time.perf_counter() - start)
            stalls.append(max(stall, await until(lambda: not (any_job(app) or app.writes))))
            pane.table.action_move(1)
    return median(waits), median(stalls), max(stalls)


def main():
    oracle = load_oracle()
    made = novels(oracle)
    with tempfile.TemporaryDirectory() as scratch:
        empty_cache(scratch)
        runs = f"[partition.genre]\nby_analyst = true\n{TARGET_RUN}"
        folder = write_study(Path(scratch, "study"), made, runs)
        save, library = in_the_library(Study(folder).load())
        app, stall, longest = asyncio.run(in_the_app(folder))
    tokens = sum(map(len, made.texts.values()))
    print(f"{TEXTS} texts, {tokens:,} tokens, {EDITING_PERMUTATIONS:,} permutations, 3 families")
    print(f"Saving an edit, with its journal entry: {save * 1000:.0f} ms (medians of {EDITS})")
    print(f"Longest wait for a key: {stall * 1000:.0f} ms an edit, {longest * 1000:.0f} ms at most")
    paper, _ = timed(
        lambda: [oracle.attribute(made.texts, made.sheet["genre"].get, f) for f in oracle.FAMILIES]
    )
    print(f"The paper's attribute(), three families, no null: {paper:.1f} s")
    for title, seconds in (("Edit to verdict, in the library", library), ("Key to figures", app)):
        print(f"{title}: {seconds:.3f} s, 1/{paper / seconds:,.0f} of that")


if __name__ == "__main__":
    main()
