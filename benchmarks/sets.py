"""Each ready-made set's controls at the usual block sizes; or, with `profiles`, profiles.csv anew.

python -m benchmarks.sets [profiles | NAME ...]
"""

import csv
import os
import sys
import tempfile
from pathlib import Path

from benchmarks.common import MIRROR
from workbench.analysis.features.profiles import profile_of
from workbench.questions.protocol.question import control_series
from workbench.study.bundled.controls import control_studies, fetch_controls
from workbench.study.bundled.sets import CONTROLS, PROFILES, suited
from workbench.study.study import Study

BLOCKS = 350, 500, 1000, 1200, 2000
WORDS = 40  # of each set


def borrower(name, folder, block=1000):
    fetch_controls([name])
    top = f'language = "{CONTROLS[name].language}"\ncontrols = "{name}"\n'
    (folder / "study.toml").write_text(f'{top}[[run]]\nrole = "target"\nblock = {block}\n')
    return Study(folder).load().snapshot


def figure(run):
    if run.problem:
        return run.problem.cause
    if run.plan.role == "projected":
        words = f"{min(body.mean for body in run.projection.bodies.values()):.0%}"
    else:
        words = f"{(run.neighbours or run.separation).mean.observed:.2f}".removeprefix("0")
    return words if run.passed else f"**{words}**"


def figures(names, folder):
    print(f"| Set | Control | {' | '.join(f'{block:,}' for block in BLOCKS)} |")
    for name in names:
        series = (control_series(borrower(name, folder, block), full=False) for block in BLOCKS)
        for runs in zip(*(each.runs[:-1] for each in series), strict=True):
            print(f"| {name} | {runs[0].plan.name} | {' | '.join(map(figure, runs))} |", flush=True)


def profile_rows(language, folder):
    """Every set of the language lists the commonest words of them all."""
    profiles = {}
    for name in suited(language):
        texts = control_studies(borrower(name, folder))[name].catalogue.texts.values()
        profiles[name] = profile_of([(each.text.types, each.text.tokens) for each in texts])
    words = sorted({word for own in profiles.values() for word, _ in own.most_common(WORDS)})
    return [[name, word, str(own[word])] for name, own in profiles.items() for word in words]


def write_profiles(folder):
    languages = {each.language for each in CONTROLS.values() if len(suited(each.language)) > 1}
    rows = [row for language in sorted(languages) for row in profile_rows(language, folder)]
    with PROFILES.open("w", encoding="utf-8") as file:
        csv.writer(file, lineterminator="\n").writerows([["set", "word", "per_million"], *rows])


if __name__ == "__main__":
    os.environ["WORKBENCH_MIRROR"] = str(MIRROR)
    with tempfile.TemporaryDirectory() as scratch:
        if sys.argv[1:] == ["profiles"]:
            write_profiles(Path(scratch))
        else:
            figures(sys.argv[1:] or CONTROLS, Path(scratch))
