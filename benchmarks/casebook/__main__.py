"""Run the workbench, with default settings, on real cases whose answers are documented."""

import argparse
import json
import sys
import time
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

from benchmarks.casebook.library import CaseError, Library
from benchmarks.casebook.running import Result, is_quick, run_case
from benchmarks.casebook.schema import KINDS, Case, Trial, load_cases
from benchmarks.casebook.totals import result_line, total_lines, totals
from tests.shared import MIRROR

FOLDER = Path(__file__).parent


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("python -m benchmarks.casebook", description=__doc__)
    add = parser.add_argument
    add("cases", nargs="*", metavar="CASE", help="Run only the cases with these ids.")
    add("--kind", action="append", choices=KINDS, help="Run only this kind. Repeatable.")
    add("--half", choices=("A", "B"), help="Run only this half of the peer trials.")
    add("--quick", action="store_true", help="Run only the part that the tests run.")
    add("--json", action="store_true", help="Print the results and totals as JSON.")
    add("--product", type=Path, metavar="CHECKOUT", help="Run the workbench of another checkout.")
    add("--data", type=Path, default=FOLDER, metavar="FOLDER", help="Read another casebook's data.")
    add("--mirror", type=Path, default=MIRROR, metavar="FOLDER", help="Where the raw files are.")
    return parser


def _chosen(cases: Sequence[Case], options: argparse.Namespace) -> list[Case]:
    ids = [case.id for case in cases]
    if unknown := [name for name in options.cases if name not in ids]:
        raise CaseError(f"No case is called {unknown[0]}. The cases are {', '.join(ids)}.")
    chosen = [
        case
        for case in cases
        if case.id in (options.cases or ids)
        and isinstance(case, tuple(KINDS[kind] for kind in options.kind or KINDS))
        and (not options.half or (isinstance(case, Trial) and case.half == options.half))
        and (not options.quick or is_quick(case))
    ]
    if not chosen:
        raise CaseError("No case meets all of those options.")
    return chosen


def main(words: Sequence[str] | None = None) -> int:
    """The exit code is 1 if a case could not be run, and otherwise 0, whatever the outcomes."""
    options = (parser := _parser()).parse_args(words)
    if not options.mirror.is_dir():
        parser.error(f"There is no mirror at {options.mirror}. Set WORKBENCH_SHARED or --mirror.")
    if options.product:
        if not (options.product / "workbench/__init__.py").is_file():
            parser.error(f"{options.product} is not a checkout of the workbench.")
        sys.path.insert(0, str(options.product.resolve()))
    try:
        library = Library(options.data, options.mirror)
        cases = _chosen(load_cases(options.data), options)
    except (CaseError, OSError) as error:
        parser.error(str(error))
    started = time.perf_counter()
    results: list[Result] = []
    failures: dict[str, str] = {}
    for case in cases:
        try:
            for result in run_case(case, library, options.quick):
                results.append(result)
                print(result_line(result), file=sys.stderr if options.json else None, flush=True)
        except CaseError as error:
            failures[case.id] = str(error)
            print(f"Could not run {case.id}: {error}", file=sys.stderr)
    seconds = round(time.perf_counter() - started)
    if options.json:
        report = {"results": list(map(asdict, results)), "totals": totals(results)}
        print(json.dumps(report | {"failures": failures, "seconds": seconds}, indent=1))
    else:
        print(*total_lines(totals(results)), f"\n{seconds} s", sep="\n")
        if failures:
            print(f"The totals are incomplete. These could not be run: {', '.join(failures)}.")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
