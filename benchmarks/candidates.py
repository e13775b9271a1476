"""Time and memory of `attribute` on one short text, among 200 texts and among 2,000.

Each candidate has five texts, so ten times the texts is also ten times the candidates. Each size
runs as its own process, from the files and with an empty cache.
"""

import os
import subprocess
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from benchmarks.common import empty_cache, novel_paths, timed

TEXTS_A_CANDIDATE = 5
WORDS = 800


def letters_study(folder, texts):
    """Write a study of short stretches of the novels. One further stretch has no label."""
    novels = [path.read_text("utf-8-sig").split() for path in novel_paths()]
    manifest, sheet = ['language = "en"'], ["text,author"]
    (folder / "labels").mkdir(parents=True)
    for number in range(texts + 1):
        candidate, letter = divmod(number, TEXTS_A_CANDIDATE)
        turn, novel = divmod(candidate, len(novels))
        start = 1000 + (turn * TEXTS_A_CANDIDATE + letter) * WORDS
        words = novels[novel][start : start + WORDS]
        (folder / f"{number}.txt").write_text(" ".join(words), "utf-8")
        manifest.append(f'[[text]]\nid = "t{number}"\npath = "{number}.txt"')
        sheet.append(f"t{number}," + (f"writer {candidate}" if number < texts else ""))
    (folder / "study.toml").write_text("\n".join(manifest))
    (folder / "labels" / "analyst.csv").write_text("\n".join(sheet))


def peak_megabytes_of_attribute(folder):
    """Run the command, and return the most memory that its process held."""
    command = [sys.executable, "-m", "workbench", "attribute", str(folder), "--json"]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit("The command failed.")
    return usage.ru_maxrss / 1024


def main():
    seconds = {}
    with tempfile.TemporaryDirectory() as scratch:
        for texts in (200, 2000):
            folder = Path(scratch, str(texts))
            # A child's peak memory starts from its parent's, so the novels are read elsewhere.
            with ProcessPoolExecutor(1) as pool:
                pool.submit(letters_study, folder, texts).result()
            empty_cache(scratch)
            seconds[texts], megabytes = timed(partial(peak_megabytes_of_attribute, folder))
            print(f"{texts:,} texts: {seconds[texts]:.1f} s, {megabytes:.0f} MB")
    print(f"Ten times the texts: {seconds[2000] / seconds[200]:.1f} times the time")
    print("Targets: at most 8 times, and under 700 MB")


if __name__ == "__main__":
    main()
