"""What users wait for, beside an earlier commit in the same run, and whether the figures agree.

    python -m benchmarks.waiting 246111e [MEASURE...]

The measures are again, reopen, localize, authors, letters, verified, report and demo.
Each side is a whole command in a process of its own, with a cache of its own.
"""

import json
import os
import pty
import re
import shutil
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from pathlib import Path

from benchmarks import against
from benchmarks.common import MIRROR, novel_paths
from benchmarks.scale import cut_study
from tests.released.test_released import differences
from tests.shared import SHARED

# `workbench open`. It notes the time and memory at the verdict, and then lets the checks finish.
APP = """
import asyncio, functools, pathlib, resource, sys, threading, time
from textual.app import App
from workbench.cli.main import main
async def wait(pilot):
    while not pilot.app.current:
        await asyncio.sleep(0.01)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    pathlib.Path("current").write_text(f"{time.time()} {peak}")
    while any(t.name == "figures" for t in threading.enumerate()):
        await asyncio.sleep(0.01)
    pilot.app.exit()
App.run = functools.partialmethod(App.run, auto_pilot=wait)
main(["open", sys.argv[1]])
"""


class Side:
    def __init__(self, root, scratch):
        self.root, self.scratch = root, scratch
        scratch.mkdir()
        settings = {"PYTHONPATH": root, "WORKBENCH_CACHE": scratch / "cache"}
        settings |= {"WORKBENCH_MIRROR": MIRROR, "WORKBENCH_SHARED": SHARED}
        self.environment = os.environ | {key: str(value) for key, value in settings.items()}
        self.environment.pop("PYTHONDONTWRITEBYTECODE", None)  # or one side compiles each time

    def python(self, *words):
        """Seconds on the clock and of the processor, megabytes, and what was printed."""
        with tempfile.TemporaryFile("w+") as out:
            start = time.time()
            child = subprocess.Popen(
                [sys.executable, *map(str, words)],
                cwd=self.scratch,
                env=self.environment,
                stdout=out,
                stderr=subprocess.DEVNULL,
            )
            _, status, used = os.wait4(child.pid, 0)
            assert status == 0, (self.root, words)
            out.seek(0)
            figures = {"wall": time.time() - start, "cpu": used.ru_utime + used.ru_stime}
            return figures | {"MB": used.ru_maxrss / 1024, "out": out.read()}

    def workbench(self, *words):
        return self.python("-m", "workbench", *words)

    def in_terminal(self, command, folder, environment, watch=lambda shown: b""):
        """Its start, and its use of the machine. `watch` answers what is shown with keys."""
        (terminal, end), shown, start = pty.openpty(), b"", time.time()
        ends = dict.fromkeys(("stdin", "stdout", "stderr"), end)
        child = subprocess.Popen(command, cwd=folder, env=environment, **ends)
        os.close(end)
        with suppress(OSError):  # the command has closed the terminal
            while more := os.read(terminal, 65536):
                os.write(terminal, watch(shown := shown[-1000:] + more))
        os.close(terminal)
        _, status, used = os.wait4(child.pid, 0)
        assert status == 0, (self.root, shown)
        return start, used

    def app(self, study):
        """To a current verdict, and the memory once the checks have ended too."""
        command = [sys.executable, "-c", APP, study]
        start, used = self.in_terminal(command, self.scratch, self.environment)
        end, peak = map(float, (self.scratch / "current").read_text().split())
        return {"wall": end - start, "MB": peak / 1024, "checks": used.ru_maxrss / 1024, "out": ""}

    def copy(self, study):
        return shutil.copytree(study, self.scratch / study.name, dirs_exist_ok=True)

    def novels(self):
        """Without its borrowed set, which the two sides treat differently."""
        if not (folder := self.scratch / "novels").exists():
            self.workbench("new", "novels", folder)
            manifest = (folder / "study.toml").read_text("utf-8")
            (folder / "study.toml").write_text(re.sub("\ncontrols = .*", "", manifest), "utf-8")
        return folder


def novelists(folder, texts, length=None):
    """Whole novels, with a rival and controls; or stretches, four of a novel to each author."""
    (folder / "labels").mkdir(parents=True)
    paths, manifest, sheet = novel_paths()[1:], ['language = "en"'], ["text,author,period"]
    manifest += [] if length else ['controls = "english-political"']
    paths = [path for path in paths if not length or path.stat().st_size > 80 * length]
    for number in range(texts):
        path, turn = paths[number // 4 % len(paths)], number // 4 // len(paths) * 4 + number % 4
        if length:
            words = path.read_text("utf-8-sig").split()[turn * length :][:length]
            (folder / f"{number}.txt").write_text(" ".join(words), "utf-8")
        else:
            shutil.copyfile(path := paths[number], folder / f"{number}.txt")
        manifest.append(f'[[text]]\nid = "t{number}"\npath = "{number}.txt"')
        author = f"a{number // 4}" if length else path.stem.split("_")[0]
        sheet.append(f"t{number},{author},{path.stem[-4:] > '1895'}")
    run = '[[run]]\nrole = "target"' + ("" if length else '\nrivals = ["period"]')
    (folder / "study.toml").write_text("\n".join([*manifest, run]))
    (folder / "labels" / "analyst.csv").write_text("\n".join(sheet))
    return folder


INPUTS = {
    "24 novels": (novelists, 24),
    "200 authors": (novelists, 800, 5000),
    "letters": (cut_study, 5000, 800, 350),
}


def made(inputs, name):
    """By another process, since a child's peak of memory starts from its parent's."""
    if not (folder := inputs / name).exists():
        make, *sizes = INPUTS[name]
        with ProcessPoolExecutor(1) as pool:
            pool.submit(make, folder, *sizes).result()
    return folder


def again(side, inputs):
    study = side.copy(made(inputs, "24 novels"))
    side.workbench("run", study, "--json")
    return min((side.workbench("run", study, "--json") for _ in "123"), key=lambda e: e["wall"])


def reopen(side, inputs):
    study = side.copy(made(inputs, "24 novels"))
    return min([side.app(study) for _ in "1234"][1:], key=lambda each: each["wall"])


def localize(side, _):
    words = "localize", side.novels(), "James_Ambassadors_1903", "--json"
    return min([side.workbench(*words) for _ in "1234"][1:], key=lambda each: each["wall"])


def authors(side, inputs):
    return side.workbench("run", side.copy(made(inputs, "200 authors")), "--json")


def letters(side, inputs):
    """In the app, from files never read to the first verdict."""
    return side.app(side.copy(made(inputs, "letters")))


def verified(side, inputs):
    """The same, once `verify` has read the letters."""
    study = shutil.copytree(made(inputs, "letters"), side.scratch / "verified")
    shutil.rmtree(side.scratch / "cache" / "results", ignore_errors=True)
    side.workbench("verify", study)
    return side.app(study)


def report(side, _):
    """With the texts already read, and nothing else kept."""
    study = side.novels()
    shutil.rmtree(side.scratch / "cache" / "results", ignore_errors=True)
    side.workbench("verify", study)
    found = side.workbench("report", study, "--out", "report.html")
    numbers = re.findall(r"\.\d\d \(\.\d\d±\.\d\d\)", (side.scratch / "report.html").read_text())
    return found | {"out": json.dumps(sorted(set(numbers)))}


def demo(side, _):
    """`make demo` in a fresh copy, until its first screen. pip's own cache is as it was."""
    ignore = shutil.ignore_patterns(".*", "__pycache__")
    clone = shutil.copytree(side.root, side.scratch / "clone", ignore=ignore)
    environment = {key: v for key, v in side.environment.items() if key != "PYTHONPATH"}
    seen = []

    def watch(shown):
        if seen or b"Corpus" not in shown:
            return b""
        seen.append(time.time())
        return b"q"

    start, _ = side.in_terminal(["make", "demo"], clone, environment, watch)
    return {"wall": seen[0] - start, "out": ""}


MEASURES = {again: "wall", reopen: "wall", localize: "wall", authors: "cpu"}
MEASURES |= {letters: "wall", verified: "wall", report: "cpu", demo: "wall"}


def main(commit, *chosen):
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        old = against.checked_out(commit, scratch / "old")
        sides = Side(old, scratch / "then"), Side(against.CHECKOUT, scratch / "now")
        for measure, clock in MEASURES.items():
            if chosen and measure.__name__ not in chosen:
                continue
            then, now = (measure(side, scratch / "inputs") for side in sides)
            line = f"{measure.__name__}: {now[clock]:.2f} s against {then[clock]:.2f} ({clock}), "
            line += f"{then[clock] / now[clock]:.1f} times faster"
            if "MB" in now:
                line += f", {now['MB']:,.0f} MB"
            if "checks" in now:
                line += f" ({now['checks']:,.0f} with the checks)"
            if now["out"]:
                moved = list(differences(json.loads(then["out"]), json.loads(now["out"])))
                line += f"; {len(moved)} figures differ: {moved[:5]}" if moved else "; same figures"
            print(line, flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
