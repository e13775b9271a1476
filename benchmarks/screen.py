"""What the app costs at the keyboard: its first screen, and scrolling 40 texts and 2,000."""

import asyncio
import tempfile
from pathlib import Path
from time import perf_counter, process_time

from benchmarks.common import empty_cache
from benchmarks.scale import cut_study
from tests.app.driving import any_job, screen, settled
from workbench.study.study import Study
from workbench.tui.app import Workbench

TABS = {"Corpus": "1", "Labels": "2", "Explore": "5", "Samples": "6"}
STAGES = {"First screen": "[0 Home]", "List of texts": "unverified", "Verdict": "Current"}
KEYS = ["down"] * 20 + ["pagedown", "pageup"] * 5
PATIENCE = 120  # seconds


async def costs(folder):
    """Seconds from the start, and processor seconds a key with its repaint."""
    start, found = perf_counter(), {}
    async with Workbench(Study(folder)).run_test(size=(80, 24)) as pilot:
        for stage, words in STAGES.items():
            while words not in screen(pilot.app):
                if perf_counter() - start > PATIENCE:
                    raise SystemExit(f"The app never showed {words!r}.")
                await asyncio.sleep(0.02)  # the pilot's own pause would wait for an idle processor
            found[stage] = perf_counter() - start
            pilot.app.simulate_key(TABS["Corpus"])
        while any_job(pilot.app):
            await asyncio.sleep(0.5)
        for tab, key in TABS.items():
            await pilot.press(key)
            await settled(pilot)
            jobs = pilot.app.pane.jobs
            jobs.start = lambda *_, **__: None  # Samples would sample each text passed
            start = process_time()
            await pilot.press(*KEYS)
            found[f"A key in {tab}"] = (process_time() - start) / len(KEYS)
            del jobs.start
    return found


def main():
    with tempfile.TemporaryDirectory() as scratch:
        empty_cache(scratch)
        cut_study(Path(scratch) / "few", 40, 12_500, 1000)
        cut_study(Path(scratch) / "many", 2000, 800, 350)
        few, many = (asyncio.run(costs(Path(scratch) / name)) for name in ("few", "many"))
    print(f"{'':<18}{'40 texts':>10}{'2,000':>10}  ratio")
    for what, seconds in few.items():
        print(f"{what:<18}{seconds:>9.3f}s{many[what]:>9.3f}s  {many[what] / seconds:.1f}")


if __name__ == "__main__":
    main()
