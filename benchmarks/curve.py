"""A curve against the paper's `localize()`, and the bytes that a cursor move sends."""

import fcntl
import os
import pty
import select
import struct
import subprocess
import sys
import tempfile
import termios
import time
from pathlib import Path
from statistics import median

import numpy as np

from benchmarks.common import empty_cache, load_oracle
from workbench.analysis.features.spec import PROTOCOL
from workbench.progress import silent
from workbench.questions.protocol.question import control_series
from workbench.questions.seams.question import LOCALIZE
from workbench.questions.seams.request import LocalizeRequest
from workbench.study.starting import create_study
from workbench.study.study import Study

TEXT, PAIR = "st-ives", ("Quiller-Couch", "Stevenson")
RIGHT, LEFT = b"\x1b[C", b"\x1b[D"
MOVES = 20


def cpu(work):
    start = time.process_time()
    result = work()
    return time.process_time() - start, result


def speed(folder):
    study, oracle = Study(folder).load(), load_oracle()
    authors = study.snapshot.labels.analyst["author"]
    train = {text: study.snapshot.catalogue.texts[text].text.words() for text in authors}
    words = study.snapshot.catalogue.texts[TEXT].text.words()
    slow, theirs = 0.0, {}
    for family, name in zip(
        (each.name for each in PROTOCOL), ("function_words", "trigrams", "endings"), strict=True
    ):
        if family == "short_words":  # the paper's default length is the Greek one
            oracle.FAMILIES[name] = (lambda tokens: oracle.f_function_words(tokens, 6), 120)
        seconds, theirs[family] = cpu(
            lambda name=name: oracle.localize(words, train, authors.get, name)
        )
        slow += seconds
    print(f"St. Ives, {len(words):,} tokens, on {sum(map(len, train.values())):,} of training")
    print(f"  the paper's localize(), three families: {slow:.2f} s")

    def row(title, seconds):
        print(f"  {title}: {seconds * 1000:.0f} ms, {slow / seconds:.0f} times faster")

    def drawn(request):
        return next(LOCALIZE.run_in_stages(study.snapshot, request, silent))

    def ours(**keys):
        return cpu(lambda: drawn(LocalizeRequest(TEXT, PAIR, **keys)))

    control_series(study.snapshot, full=False)  # as the app does on opening a study
    print("Once the study is open, each with its seams:")
    opening, _ = ours(axis="contrast")
    row("the contrast curve, its fit included", opening)
    fitting, seen = ours(axis="lean")
    row("then the paper's three curves, their fits included", fitting)
    row("all four together", opening + fitting)
    for title in ("with no references, the strangers' fit included", "then among two hands"):
        hands = 2 if title.startswith("then") else None
        asked = LocalizeRequest(TEXT, no_references=True, hands=hands)
        row(title, cpu(lambda asked=asked: drawn(asked))[0])
    row("the three with another window", ours(axis="lean", window=1200)[0])
    row("the three with another step", ours(axis="lean", step=200)[0])
    for family, curve in theirs.items():
        gap = np.abs(seen.scan.curves[family] - [lean for _, lean in curve]).max()
        print(f"  largest difference from the paper's curve, {family}: {gap:.1e}")


def drain(terminal, quiet, patience=None):
    """What arrives until nothing has for `quiet` seconds."""
    data = b""
    while select.select([terminal], [], [], quiet if data or not patience else patience)[0]:
        data += os.read(terminal, 65536)
    return data


def wait_for(terminal, words):
    data = b""
    while words not in data:
        if not (more := drain(terminal, 0.2, patience=60)):
            raise SystemExit(f"The app never showed {words}. It ended with {data[-2000:]}.")
        data += more


def traffic(folder):
    """The real app on a real 80x24 terminal."""
    terminal, inside = pty.openpty()
    fcntl.ioctl(inside, termios.TIOCSWINSZ, struct.pack("HHHH", 24, 80, 0, 0))
    environment = os.environ | {"TERM": "xterm-256color", "COLORTERM": "truecolor"}
    command = [sys.executable, "-m", "workbench", str(folder)]
    app = subprocess.Popen(command, stdin=inside, stdout=inside, stderr=inside, env=environment)
    try:
        wait_for(terminal, b"Current")
        os.write(terminal, b"3")
        wait_for(terminal, b"Seam 1 of")
        drain(terminal, 5)
        idle = len(drain(terminal, 2))
        light, followed = [], []
        for _ in range(MOVES):  # leftwards from the seam, across the curve
            for key in (RIGHT, LEFT):  # there and back, before the passage follows
                os.write(terminal, key)
                light.append(len(drain(terminal, 0.03, patience=5)))
            light[-1] += len(drain(terminal, 0.3))
            os.write(terminal, LEFT)
            followed.append(len(drain(terminal, 0.4, patience=5)))
    finally:
        app.terminate()
        app.wait()
    print("Bytes sent to an 80x24 terminal:")
    print(f"  a cursor move, same passage: median {median(light):,.0f}, most {max(light):,}")
    print(f"  a move and the new passage: median {median(followed):,.0f}, most {max(followed):,}")
    print(f"  two idle seconds: {idle}")


def main():
    with tempfile.TemporaryDirectory() as scratch:
        empty_cache(scratch)
        folder = Path(scratch) / TEXT
        create_study(TEXT, folder)
        speed(folder)
        traffic(folder)


if __name__ == "__main__":
    main()
