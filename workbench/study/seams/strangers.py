"""Strangers to a text: other people's works in its language, the study's own or borrowed."""

from collections import defaultdict

from workbench.analysis.arrays import Ints
from workbench.analysis.features.overlap import overlaps
from workbench.analysis.seams.styles import SHORTEST_STRANGER
from workbench.progress import Progress, silent
from workbench.study.bundled.controls import control_studies
from workbench.study.seams.scanned import ScannedText
from workbench.study.snapshot import Snapshot


def strangers_to(
    snapshot: Snapshot, text: ScannedText, partition: str | None, progress: Progress = silent
) -> dict[str, Ints]:
    """By work, as tokens of the study's corpus. Only a labelled work is taken to have one hand."""
    corpus, labels = snapshot.instrument.corpus, snapshot.labels.analyst.get(partition or "", {})
    own, parts = {labels.get(id) for id in text.ids}, defaultdict(list)
    for id, label in labels.items():
        if id in corpus.tokens and corpus.language[id] == text.language and label not in own:
            parts[corpus.work[id]].append(id)
    parts.pop(corpus.work[text.ids[0]], None)
    works = {
        work: corpus.joined(ids) for work, ids in parts.items() if len({*map(labels.get, ids)}) == 1
    }
    works |= _borrowed(snapshot, text, {label.casefold() for label in own if label}, progress)
    return {work: tokens for work, tokens in works.items() if len(tokens) >= SHORTEST_STRANGER}


def _borrowed(
    snapshot: Snapshot, text: ScannedText, authors: set[str], progress: Progress
) -> dict[str, Ints]:
    corpus, works = snapshot.instrument.corpus, {}
    if not (lenders := control_studies(snapshot, progress)):
        return {}
    for name, lender in lenders.items():
        theirs, labels = lender.instrument.corpus, lender.labels.analyst.get("author", {})
        for id, tokens in corpus.renumbered(theirs).items():
            if (
                theirs.language[id] == text.language
                and labels.get(id, "").casefold() not in authors
            ):
                works[f"{id} ({name})"] = tokens
    # The text in question may well be one of the set.
    twins = {
        each.second for each in overlaps({"": corpus.joined(text.ids), **works}) if not each.first
    }
    return {work: tokens for work, tokens in works.items() if work not in twins}
