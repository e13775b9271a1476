"""Damage a study's files at random, and fail on a traceback, a hang or a trusted bad cache.

    python -m benchmarks.fuzz [TARGET ...] [--seconds 15 | --cases N] [--seed 0] [--shallow]

Each case runs in a process of its own, under limits on memory and time. Nothing is fetched.
"""

import argparse
import logging
import os
import random
import resource
import shutil
import signal
import sys
import tempfile
import time
import traceback
from collections import Counter
from contextlib import suppress
from itertools import count, islice
from pathlib import Path

from tests.editing import redo, refreshed, show, undo
from workbench.questions.protocol.question import control_series
from workbench.study.labels.edits import set_label

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # threads do not survive a fork

from benchmarks.fuzz_study import write_sample
from benchmarks.mutations import mutated
from workbench.errors import InputError
from workbench.questions.protocol.presentation.json import study_json
from workbench.questions.readers.presentation.provenance import provenance_lines
from workbench.questions.runner import Runner
from workbench.questions.samples.question import SAMPLE_SIZE, SampleSizeRequest
from workbench.report.files import Report
from workbench.study.labels import blind
from workbench.study.study import Study

TARGETS = {
    "plain": ["study/*.txt"],
    "tei": ["study/tei.xml"],
    "fabric": ["study/fabric/*.tf"],
    "documents": ["study/documents/*", "study/pages/*", "study/play.md"],
    "manifest": ["study/study.toml"],
    "sheets": ["study/labels/*.csv"],
    "journal": ["study/journal.jsonl"],
    "cache": ["cache/texts/*", "cache/results/*"],
}
MEMORY = 2 * 2**30  # bytes of address space
PATIENCE = 10  # seconds of processor time; six times as long on the clock
PERMUTATIONS = 99
FAILED, READ, TOLD, REFUSED = 1, 10, 11, 12  # a case's exit codes


def use(folder, reports):
    """What a user would do with a study. With no `reports` to write, nothing is measured."""
    study = Study(folder).load()
    refreshed(study)
    for item in study.snapshot.catalogue.texts.values():
        text = item.text
        text.passage(0, len(text)), text.changes(), text.boundaries()
        text.find(text.cite(len(text) // 2))
    series = control_series(study.snapshot, PERMUTATIONS) if reports else None
    study.snapshot.warnings(), provenance_lines(study.snapshot)
    for kind in reports:
        Report.of(study, study.snapshot, PERMUTATIONS).with_readers(study).render(kind).encode()
    told = study.snapshot.problems or len(study.snapshot.catalogue.usable()) < len(
        study.snapshot.catalogue.ids
    )
    for edit in (
        lambda: show(study, series),
        lambda: redo(study),
        *[lambda: undo(study)] * 6,
        lambda: study.edit(set_label, "genre", study.snapshot.catalogue.ids[:1], "new"),
        *(
            lambda name=name: study.edit(blind.restore, name)
            for name in study.snapshot.labels.readers
        ),
    ):
        with suppress(InputError):
            edit()
    return TOLD if told else READ


def results(folder):
    """All that the cache has a hand in."""
    study = Study(folder).load()
    texts = [
        (id, t.text.words(), t.text.printed, t.opening, t.encoding, t.text.cite(len(t.text) // 2))
        for id, t in study.snapshot.catalogue.texts.items()
    ]
    runner = Runner(study.snapshot)
    curves = [runner.ask(SAMPLE_SIZE, SampleSizeRequest(text)) for text in ("ann-1", "bob-1")]
    votes = [(each.lengths, each.votes.tolist()) for each in curves]
    return (
        texts,
        votes,
        study_json(study.snapshot, control_series(study.snapshot, PERMUTATIONS, full=False)),
    )


class Bench:
    """The sample is put back in the same place for each case, since the cache knows it by that."""

    def __init__(self, root):
        self.live, self.clean = root / "live", root / "clean"
        os.environ["WORKBENCH_CACHE"] = str(self.live / "cache")
        os.environ["WORKBENCH_MIRROR"] = str(root / "mirror")
        self.study = write_sample(self.live / "study")
        shutil.rmtree(self.live / "cache")
        self.uncached = results(self.study)
        shutil.copytree(self.live, self.clean)
        if use(self.study, ["html", "md"]) != READ:  # which also loads what the cases will import
            raise SystemExit("The sample study has a problem before any damage.")

    def case(self, target, number, options):
        shutil.rmtree(self.live)
        shutil.copytree(self.clean, self.live)
        rng = random.Random(f"{target} {options.seed} {number}")
        paths = sorted(self.live.glob(rng.choice(TARGETS[target])))
        path = rng.choice(paths)
        if rng.random() < 0.03:
            path.write_bytes(rng.choice(paths).read_bytes())
        else:
            path.write_bytes(mutated(path.read_bytes(), rng))
        reports = [] if options.shallow else ["json", rng.choice(["md"] * 9 + ["html"])]
        sys.stdout.flush()
        if child := os.fork():
            return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        try:
            resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            resource.setrlimit(resource.RLIMIT_CPU, (PATIENCE, PATIENCE + 1))
            signal.alarm(6 * PATIENCE)
            os._exit(self._attempt(target, reports))
        except Exception:  # noqa: BLE001 - any other is what is looked for
            print(traceback.format_exc(limit=-4)[-1500:], flush=True)
        finally:
            os._exit(FAILED)

    def _attempt(self, target, reports):
        if target == "cache":
            if results(self.study) != self.uncached:
                raise AssertionError("the result differs from the uncached one")
            return READ
        try:
            return use(self.study, reports)
        except InputError:
            return REFUSED


def fuzz(bench, target, options):
    """Print a row of outcomes, and return the number of failures."""
    outcomes, start = Counter(), time.monotonic()
    for number in islice(count(options.start), options.cases):
        if options.cases is None and time.monotonic() - start > options.seconds:
            break
        outcome = bench.case(target, number, options)
        if outcome not in (READ, TOLD, REFUSED):
            how = signal.strsignal(-outcome) if outcome < 0 else "the error above"
            print(f"FAILED ({how}): {target} --seed {options.seed} --start {number} --cases 1\n")
            outcome = FAILED
        outcomes[outcome] += 1
    print(
        f"{target:10}{outcomes.total():6} cases: {outcomes[READ]} read, {outcomes[TOLD]} with a "
        f"message, {outcomes[REFUSED]} refused, {outcomes[FAILED]} failed"
    )
    return outcomes[FAILED]


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("targets", nargs="*", metavar="TARGET", help=", ".join(TARGETS))
    parser.add_argument("--seconds", type=float, default=15, help="for each target")
    parser.add_argument("--cases", type=int, help="for each target, in place of --seconds")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--start", type=int, default=0, help="the number of the first case")
    parser.add_argument("--shallow", action="store_true", help="no series or report: more cases")
    options = parser.parse_args()
    if unknown := set(options.targets) - TARGETS.keys():
        parser.error(f"no such target: {', '.join(unknown)}")
    logging.disable()
    with tempfile.TemporaryDirectory() as root:
        bench = Bench(Path(root))
        failures = sum(fuzz(bench, target, options) for target in options.targets or TARGETS)
    raise SystemExit(bool(failures))


if __name__ == "__main__":
    main()
