"""Time and memory of a full run, from files to verdict, at four sizes. Each is its own process."""

import json
import subprocess
import sys
import tempfile
from itertools import zip_longest
from pathlib import Path

from benchmarks.common import empty_cache, novel_paths, peak_megabytes, timed
from workbench.questions.protocol.question import control_series

RUNS = """
[[run]]
role = "bounded"
texts = {{ corpus = "control" }}
author = "name 0"
block = {block}

[[run]]
role = "distinct"
texts = {{ corpus = "control" }}
block = {block}

[[run]]
role = "projected"
texts = {{ corpus = "control" }}
held_out = {{ corpus = "control", later = "yes" }}
block = {block}

[[run]]
role = "target"
texts = {{ corpus = "target" }}
rivals = ["period"]
block = {block}
"""


def cut_study(folder, texts, length, block):
    """Stretches of the novels. A name stands for a group of novelists; two in five are controls."""
    novels = [(path.stem, path.read_text("utf-8-sig").split()) for path in novel_paths()]
    authors = sorted({name.split("_")[0] for name, _ in novels})
    stretches = (
        [(name, words, start) for start in range(0, len(words) - length, length)]
        for name, words in novels
    )
    taken = [each for row in zip_longest(*stretches) for each in row if each][:texts]
    manifest, sheet = ['language = "en"'], ["text,corpus,author,period,later"]
    (folder / "labels").mkdir(parents=True)
    for number, (name, words, start) in enumerate(taken):
        (folder / f"{number}.txt").write_text(" ".join(words[start : start + length]), "utf-8")
        manifest.append(f'[[text]]\nid = "t{number}"\npath = "{number}.txt"')
        corpus, names = ("control", 2) if number % 5 < 2 else ("target", 4)
        author, late = authors.index(name.split("_")[0]) % names, name[-4:] > "1895"
        sheet.append(f"t{number},{corpus},name {author},{late},{'yes' if number % 4 else 'no'}")
    (folder / "study.toml").write_text("\n".join([*manifest, RUNS.format(block=block)]))
    (folder / "labels" / "analyst.csv").write_text("\n".join(sheet))


def measure(folder):
    """In the child process."""
    import scipy.sparse  # noqa: F401 - start-up is the same at every size, and would flatter

    from workbench.study.study import Study

    reading, study = timed(lambda: Study(folder).load())
    verdict, _ = timed(lambda: control_series(study.snapshot, full=False))
    checks, series = timed(lambda: control_series(study.snapshot))
    problems = [str(run.problem) for run in series.runs if run.problem]
    tokens = sum(map(len, study.snapshot.corpus.tokens.values()))
    sizes = (
        len(study.snapshot.catalogue.ids),
        tokens,
        reading,
        verdict,
        checks,
        peak_megabytes(),
        problems,
    )
    print(json.dumps(sizes))


def run(title, folder):
    command = [sys.executable, "-m", "benchmarks.scale", str(folder)]
    output = subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout
    texts, tokens, reading, verdict, checks, peak, problems = json.loads(output)
    total = reading + verdict + checks
    print(
        f"{title}: {texts:,} texts, {tokens:,} tokens: {total:.1f} s (reading {reading:.1f}, "
        f"to the verdict {verdict:.1f}, checks {checks:.1f}), {peak:,.0f} MB",
        *problems,
        flush=True,
    )
    return total


def main():
    from workbench.study.starting import create_study

    with tempfile.TemporaryDirectory() as scratch:
        empty_cache(scratch)
        times = {}
        for title, *shape in (
            ("The usual size", 40, 12_500, 1000),
            ("Ten times that", 400, 12_500, 1000),
            ("Letters", 2000, 800, 350),
        ):
            cut_study(Path(scratch) / title, *shape)
            times[title] = run(title, Path(scratch) / title)
        create_study("novels", Path(scratch) / "novels")
        run("The novels (target: under 1,500 MB)", Path(scratch) / "novels")
    ratio = times["Ten times that"] / times["The usual size"]
    print(f"Ten times the study costs {ratio:.1f} times the time (target: at most 15)")


if __name__ == "__main__":
    measure(sys.argv[1]) if len(sys.argv) > 1 else main()
