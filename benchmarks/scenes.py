"""How often a scene's or a speaker's hand is right, by the probability that is stated for it.

    python -m benchmarks.scenes

Each play of known authorship is held out and searched between its author and another. The joint
plays are the casebook's, and a scene there is right if its hand has most of its tokens.
"""

from collections import Counter, defaultdict
from dataclasses import replace
from itertools import permutations

import numpy as np

from benchmarks.casebook import product
from benchmarks.casebook.__main__ import FOLDER
from benchmarks.casebook.library import Library
from benchmarks.casebook.schema import Change, load_cases
from benchmarks.casebook.truth import true_division
from benchmarks.common import MIRROR
from workbench.progress import silent
from workbench.questions.seams.question import LOCALIZE
from workbench.questions.seams.request import LocalizeRequest
from workbench.study.study import Study

PAIRS = ("fletcher", "massinger"), ("shakespeare", "fletcher"), ("plautus", "terence")
THIRD_HANDS = {("fletcher", "massinger"): "middleton"}
BANDS = {"90% or more": 0.9, "80 to 89%": 0.8}
MOST_PLAYS = 6  # of each author, that are searched


def units(snapshot, text, hands, level):
    """The hands of a text's scenes or speakers, before the search's false alarms are counted."""
    request = LocalizeRequest(text, between=hands or None, hands=None if hands else 2, by=level)
    return next(LOCALIZE.run_in_stages(snapshot, request, silent)).units.stretches


def count(tally, stretch, hands, truth):
    band = next((name for name, least in BANDS.items() if stretch.probability >= least), None)
    tally["all"] += 1
    if band and stretch.hand in hands:
        tally[band] += 1
        tally[band, "right"] += stretch.hand == truth


def loaded(scratch, unlabelled, known):
    return Study(product.write_study(scratch / "study", unlabelled, known)).load().snapshot


def held_out_plays(library, tallies):
    for shelves in PAIRS:
        known = library.shelved(shelves)
        others = library.shelved([THIRD_HANDS[shelves]]) if shelves in THIRD_HANDS else []
        hands = tuple(dict.fromkeys(text.author for text in known))
        searched = [text for shelf in shelves for text in library.shelved([shelf])[:MOST_PLAYS]]
        with product.scratch_folder() as scratch:
            snapshot = loaded(scratch, others, known)
            for text in (*searched, *others[:MOST_PLAYS]):
                levels = snapshot.catalogue.texts[text.id].text.unit_counts()
                for level in (level for level in ("scene", "speaker") if level in levels):
                    plays = "held out" if text.author in hands else f"plays by {text.author}"
                    tally = tallies[f"{' or '.join(hands)}, {plays}, by {level}"]
                    for stretch in units(snapshot, text.id, hands, level):
                        count(tally, stretch, hands, text.author)


def joint_plays(library, tallies):
    for case in load_cases(FOLDER):
        if not (isinstance(case, Change) and case.references and case.standing == "majority view"):
            continue
        [text], known = (
            library.texts({"id": case.id, **case.text}),
            library.shelved(case.references),
        )
        hands = tuple(dict.fromkeys(reference.author for reference in known))
        with product.scratch_folder() as scratch:
            truth = true_division(case, text, scratch)
            owners = np.repeat([s.hand for s in truth], [s.stop - s.start for s in truth])
            for stretch in units(loaded(scratch, [text], known), text.id, hands, "scene"):
                [(owner, _)] = Counter(owners[stretch.start : stretch.stop]).most_common(1)
                count(tallies[f"{case.id}, by scene"], stretch, hands, owner)


def unreferenced(library, tallies):
    """The scenes or chapters of texts by two hands, given only that there are two."""
    for case in (case for case in load_cases(FOLDER) if isinstance(case, Change)):
        if len({stretch.hand for stretch in case.stretches}) != 2:
            continue
        [text] = library.texts({"id": case.id, **case.text})
        with product.scratch_folder() as scratch:
            truth, snapshot = true_division(case, text, scratch), loaded(scratch, [text], [])
            levels = snapshot.catalogue.texts[text.id].text.divisions
            if not (level := next((n for n in ("scene", "book", "chapter") if n in levels), None)):
                continue
            judged = units(snapshot, text.id, (), level)
        owners = np.repeat([s.hand for s in truth], [s.stop - s.start for s in truth])
        true = [Counter(owners[s.start : s.stop]).most_common(1)[0][0] for s in judged]
        pairings = ({"hand A": a, "hand B": b} for a, b in permutations(sorted({*owners})))
        names = max(
            pairings,
            key=lambda n: sum(n.get(s.hand) == t for s, t in zip(judged, true, strict=True)),
        )
        for stretch, owner in zip(judged, true, strict=True):
            named = replace(stretch, hand=names.get(stretch.hand))
            count(
                tallies[f"No references, two hands given, by {level}"], named, names.values(), owner
            )


def main():
    library, tallies = Library(FOLDER, MIRROR), defaultdict(Counter)
    held_out_plays(library, tallies)
    joint_plays(library, tallies)
    unreferenced(library, tallies)
    for name, tally in tallies.items():
        bands = (f"{band}: {tally[band, 'right']} right of {tally[band]}" for band in BANDS)
        print(f"{name}: {tally['all']} in all; {'; '.join(bands)}")


if __name__ == "__main__":
    main()
