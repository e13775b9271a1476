"""Seeded random keys, in bursts and with resizes, sent to every screen of the three apps.

    python -m benchmarks.monkey --keys 20000 --seed 1

It fails on a traceback, on a hang, or if a long run has missed a tab or a kind of dialog.
"""

import argparse
import asyncio
import faulthandler
import os
import random
import string
import sys
import tempfile
from collections import Counter
from pathlib import Path
from time import monotonic

from textual import events
from textual.keys import _character_to_key

from tests.app.driving import action_owners
from tests.generated import CONTROL_RUNS, TARGET_RUN, Made, controls, make, words, write_study
from workbench.study.labels import blind
from workbench.study.study import Study
from workbench.tui.app import TABS, Workbench
from workbench.tui.blind import Blind
from workbench.tui.welcome import Welcome

NAMED = [
    "up",
    "down",
    "left",
    "right",
    "home",
    "end",
    "pageup",
    "pagedown",
    "tab",
    "shift+tab",
    "backspace",
    "delete",
    "ctrl+r",
    "shift+left",
    "shift+right",
]
KEYS = [*string.ascii_letters.replace("q", ""), *'01234567 +-*.,<>[]{}=?!/é\\"', *NAMED]
KEYS += ["enter", "escape"] * 9 + ["a", "down", "/"] * 2
DEEP = (
    "5 v z enter",
    "5 v end enter",
    "7 s enter",
    "4 f down enter",
    "4 f up enter",
    "4 o up enter",
    "1 enter a c l e a n enter",
    "6 a l i m i t enter",
    "3 c enter",
    "1 c enter",
    "3 c enter enter enter",
    "3 h enter",
    "3 h down enter 3 enter",
    "3 h up enter space enter",
)
"""Ways into dialogs that chance alone would seldom reach."""
TITLES = sorted({a.title for owner in action_owners() for a in owner.ACTIONS if a.key != "q"})
SIZES = [(80, 24), (160, 48), (100, 30), (40, 12), (20, 5), (200, 20)]
SITTING, PATIENCE, LONG_RUN = 400, 60, 10_000  # keys; seconds; keys
DIALOGS = {"Ask", "Form", "Confirm", "Choose", "ChooseMany", "Read", "Listing", "Menu"}
SCREENS = {
    *TABS,
    *DIALOGS,
    "Pager",
    "Cleaner",
    "ConcordanceScreen",
    "AskFolder",
    "Blind",
    "Welcome",
}


def confine(scratch):
    """Random keys type random paths and start downloads: refuse all that would leave `scratch`."""

    def guard(event, arguments):
        if event in ("socket.connect", "socket.getaddrinfo"):
            raise OSError("the monkey has no network")
        if event == "os.mkdir" or (event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR)):
            path = arguments[0]
            if not isinstance(path, int) and not Path(os.fsdecode(path)).resolve().is_relative_to(
                scratch
            ):
                raise PermissionError(13, "outside the monkey's folder", path)

    sys.addaudithook(guard)


def study_in(folder):
    joint = [word for name in ("ann", "bob") for word in words(3000, author=(name, 0.5))]
    made = make(works=4, author=0.5) | controls()
    made |= Made({"joint": joint}, {"joint": "joint"}, {"corpus": {"joint": "target"}})
    genre = "[partition.genre]\nby_analyst = true\ndefinitions = { tale = 'a', tract = 'b' }"
    return Study(write_study(folder, made, CONTROL_RUNS + TARGET_RUN + genre))


def app_for(sitting, folder):
    if sitting % 12 == 7:
        return Welcome()
    study = study_in(folder)
    if sitting % 12 != 3:
        return Workbench(study)
    study.load().edit(blind.begin, blind.propose(study.snapshot, "zoe", "person"))
    return Blind(blind.BlindReading(study, "zoe"))


def burst(rng):
    keys = rng.choices(KEYS, k=rng.choice([1, 1, 2, 3, 5, 8, 13]))
    if rng.random() < 0.06:
        return ["escape", "escape", *rng.choice(DEEP).split(), *keys]
    if rng.random() < 0.1:  # most actions have no key
        words = rng.choice(TITLES).split()[:4]
        return ["escape", "a", *" ".join(words), "enter", *keys]
    return ["q", *keys] if rng.random() < 0.002 else keys


async def sit(app, rng, most, seen):
    """Until the app quits or has had `most` keys. Gives how many it had."""
    sent = 0
    async with app.run_test(size=rng.choice(SIZES[:2]), notifications=True) as pilot:
        app.screen_change_signal.subscribe(
            app, lambda screen: seen.update(kind.__name__ for kind in type(screen).mro())
        )
        while sent < most and not app.leaving:
            faulthandler.dump_traceback_later(PATIENCE, exit=True, file=sys.__stderr__)
            for key in burst(rng):
                named = len(key) > 1
                event = events.Key(key if named else _character_to_key(key), None if named else key)
                event.set_sender(app)
                app.post_message(event)
                sent += 1
            if rng.random() < 0.04:
                await pilot.resize_terminal(*rng.choice(SIZES))
            await asyncio.sleep(rng.choice([0, 0.01, 0.01, 0.1]))
            while app.typing_ahead and not app.leaving:
                await asyncio.sleep(0.005)
            seen[getattr(app, "tab", type(app).__name__)] += 1
    faulthandler.cancel_dump_traceback_later()
    return sent


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--keys", type=int, default=20_000)
    parser.add_argument("--seed", type=int, default=1)
    options, seen, sent, sitting, start = parser.parse_args(), Counter(), 0, 0, monotonic()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.update(WORKBENCH_CACHE=f"{scratch}/cache", MPLCONFIGDIR=f"{scratch}/plots")
        os.environ.update(WORKBENCH_MIRROR=scratch, VISUAL="true")
        tempfile.tempdir = scratch
        confine(scratch)
        while sent < options.keys:
            (folder := Path(scratch, str(sitting))).mkdir()
            os.chdir(folder)
            rng, app = (
                random.Random(f"{options.seed} {sitting}"),
                app_for(sitting, folder / "study"),
            )
            print(f"sitting {sitting}, after {sent:,} keys", file=sys.stderr)
            sent += asyncio.run(sit(app, rng, min(SITTING, options.keys - sent), seen))
            sitting += 1
    print(f"{sent:,} keys in {sitting} sittings and {monotonic() - start:.0f} s: no failure")
    print("Reached:", ", ".join(sorted(SCREENS & set(seen))))
    if sent >= LONG_RUN and (missed := SCREENS - set(seen)):
        raise SystemExit(f"Never reached: {', '.join(sorted(missed))}")


if __name__ == "__main__":
    main()
