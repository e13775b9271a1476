"""Dividing a lone novel of 150,000 words, beside an earlier commit, and then ten times the text.

    python -m benchmarks.long_text 7c55a05

The novel is half by one author and half by another. The long text is ten such novels, end to end.
Each command starts with an empty cache, and the best of some rounds counts.
"""

import shutil
import sys
import tempfile
from pathlib import Path

from benchmarks import against
from benchmarks.common import MIRROR
from benchmarks.waiting import Side

ROUNDS, HALF = 3, 75_000


def halves():
    """The middle of each long novel, one to an author."""
    found = {}
    for path in sorted(MIRROR.glob("computationalstylistics/100_english_novels/*/corpus/*.txt")):
        if len(words := path.read_text("utf-8-sig").split()) > HALF + 4000:
            found.setdefault(path.stem.partition("_")[0], " ".join(words[2000:][:HALF]))
    return list(found.values())


def seconds(side, path):
    shutil.rmtree(side.scratch / "cache", ignore_errors=True)
    return side.workbench("localize", path, "--language", "en", "--json")["cpu"]


def main(commit):
    with tempfile.TemporaryDirectory() as name:
        scratch, parts = Path(name), halves()
        (novel := scratch / "novel.txt").write_text("\n\n".join(parts[:2]), "utf-8")
        (long := scratch / "long.txt").write_text("\n\n".join(parts[:20]), "utf-8")
        old = Side(against.checked_out(commit, scratch / "old"), scratch / "then")
        new = Side(against.CHECKOUT, scratch / "now")
        runs = (old, novel), (new, novel), (new, long)
        rounds = [[seconds(*run) for run in runs] for _ in range(ROUNDS)]
    then, now, tenfold = map(min, zip(*rounds, strict=True))
    print(f"The novel: {now:.2f} s of CPU, ratio {now / then:.2f} (target: at most 2)")
    print(f"Ten times the text: {tenfold / now:.1f} times that (target: at most 12)")


if __name__ == "__main__":
    main(*sys.argv[1:])
