"""This module designs controls 1 to 3 by one rule from texts of undoubted authorship.

The rule looks at no results.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from workbench.errors import InputError, listing
from workbench.study.manifest.patches import Draft, Settings
from workbench.study.references.own import own_references
from workbench.study.snapshot import Snapshot
from workbench.study.store.events import Change

RULE = (
    "The author with most works is set against all the rest; those with three works or more "
    "are told apart; and every third work of the two with most is held out and placed. Ties "
    "and order are alphabetical."
)
_WORKS_EACH = 3
_WORKS_IN_ALL = 7  # two authors of three works can be labelled in only ten ways, so p ≥ .1


def designed_runs(
    snapshot: Snapshot, texts: Iterable[str], block: int, subject: str, names: str = "author"
) -> list[Settings]:
    """Return the settings of the three control runs that `RULE` designs from these texts.

    If there are too few works, raise an InputError about `subject`.
    """
    labels, corpus = own_references(snapshot, names).labels, snapshot.corpus
    known = [text for text in texts if text in labels]
    works: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for text in (whole := snapshot.prepared.whole(known, block)):
        works[labels[text]][corpus.work[text]].append(text)
    ranked = sorted(works, key=lambda author: (-len(works[author]), author))
    chosen = [author for author in ranked if len(works[author]) >= _WORKS_EACH]
    if len(chosen) < 2 or sum(len(works[author]) for author in chosen) < _WORKS_IN_ALL:
        has = listing(f"{author} has {len(works[author])}" for author in ranked)
        cause = (
            f"controls need two authors with three and four works of {block:,} tokens or more, or "
            f"three authors with three, and here {has or 'no such work has an author'}"
        )
        remedy = "Add works, in a folder for each author or named Author_Title."
        raise InputError(subject, cause, remedy)

    def of(authors: list[str]) -> dict[str, list[str]]:
        return {"text": [text for text in whole if labels[text] in authors]}

    thirds = (work for author in chosen[:2] for work in [*works[author].values()][2::3])
    held_out = {"text": [text for work in thirds for text in work]}
    runs: list[Settings] = [
        {"role": "bounded", "name": chosen[0], "author": chosen[0], "texts": of(ranked)},
        {"role": "distinct", "name": f"{len(chosen)} authors", "texts": of(chosen)},
        {
            "role": "projected",
            "name": "Unseen works",
            "texts": of(chosen[:2]),
            "held_out": held_out,
        },
    ]
    return [run | {"names": names, "block": block} for run in runs]


def mark_controls(snapshot: Snapshot, selection: Mapping[str, Sequence[str]]) -> Change:
    """Return the edit that makes the selected texts the study's controls.

    A target that tests the same partition then leaves those texts out.
    """
    marked, names = snapshot.select(selection), snapshot.names_partition("author")
    block = snapshot.targets[0].block if snapshot.targets else 1000
    runs = designed_runs(snapshot, marked, block, "The texts marked as controls", names)
    draft = Draft(snapshot.folder)
    for entry, table in zip(draft.manifest.run, draft.get("run", ()), strict=True):
        asked = snapshot.select(entry.texts) if entry.role == "target" else []
        # A control cannot vouch for itself. Another partition of the same texts is a new question.
        if entry.names.lower() == names and {*asked} & {*marked}:
            if not (left := [text for text in asked if text not in marked]):
                cause = "they are all that the target has, and cannot vouch for themselves"
                raise InputError("The texts marked as controls", cause, "Mark fewer.")
            table["texts"] = _briefly(snapshot, left, names)
    for run in runs:
        run["texts"] = _briefly(snapshot, run["texts"]["text"], names)
    draft.setdefault("run", []).extend(runs)
    summary = f"Controls 1 to 3 were designed by rule from {len(marked):,} texts. {RULE}"
    return Change.edit("controls of the study's own", settings=draft.patches(), summary=summary)


def _briefly(snapshot: Snapshot, texts: list[str], names: str) -> dict[str, list[str]]:
    """Return a selection of these texts, by author if that gives the same texts, or else by id."""
    labels = snapshot.labels.analyst[names]
    brief = {names: sorted({labels[text] for text in texts if text in labels})}
    return brief if set(snapshot.select(brief)) == set(texts) else {"text": texts}
