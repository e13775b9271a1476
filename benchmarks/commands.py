"""Each question's command beside an earlier commit's: first, again, and after a label is edited.

    python -m benchmarks.commands 7c55a05 [COMMAND...]

Each side runs whole commands on its own copy of a bundled study, and keeps its best of some rounds.
A first run has an empty cache, so it reads the texts too. The edit takes away one text's labels.
"""

import shutil
import sys
import tempfile
from pathlib import Path

from benchmarks import against
from benchmarks.waiting import Side

ROUNDS = 3
COMMANDS = (
    ("historia-augusta", "run"),
    ("seneca", "authenticate", "octavia"),
    ("federalist", "attribute", "federalist-55"),
    ("federalist", "sample-size", "federalist-10"),
    ("st-ives", "localize", "st-ives"),
    ("st-ives", "localize", "st-ives", "--no-references"),
    ("federalist", "tree"),
    ("federalist", "zeta"),
    ("caesar", "report", "--out", "report.json", "--permutations", "999"),
)
STAGES = "first", "again", "edited"


def times(side, study, command, *options):
    """The seconds on the clock at each stage."""
    for folder in ("cache", study):
        shutil.rmtree(side.scratch / folder, ignore_errors=True)
    side.workbench("new", study, study)
    words = command, study, *options
    first, again = (side.workbench(*words)["wall"] for _ in range(2))
    sheet = side.scratch / study / "labels" / "analyst.csv"
    header, *rows = sheet.read_text("utf-8").splitlines()
    place = next(place for place, row in enumerate(rows) if row.partition(",")[2].strip(","))
    rows[place] = rows[place].partition(",")[0] + "," * header.count(",")
    sheet.write_text("\n".join([header, *rows]), "utf-8")
    return first, again, side.workbench(*words)["wall"]


def main(commit, *chosen):
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        old = against.checked_out(commit, scratch / "old")
        sides = Side(old, scratch / "then"), Side(against.CHECKOUT, scratch / "now")
        for words in (words for words in COMMANDS if not chosen or words[1] in chosen):
            rounds = [[times(side, *words) for side in sides] for _ in range(ROUNDS)]
            figures = []
            for place, stage in enumerate(STAGES):
                then, now = (min(pair[side][place] for pair in rounds) for side in (0, 1))
                figures.append(f"{stage} {now:.2f} s, ratio {now / then:.2f}")
            print(f"{' '.join(words[:4])}: {'; '.join(figures)}", flush=True)
    print("Targets: at most 1.3 for a first run and after an edit, and at most 2 again")


if __name__ == "__main__":
    main(*sys.argv[1:])
