"""Projection classifies held-out texts that the classifier was not trained on."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import numpy as np

from workbench.analysis.features.blocks import Blocks, encode
from workbench.analysis.features.spec import Family
from workbench.analysis.features.vectoriser import Vectoriser
from workbench.analysis.methods.classifiers import centroid_distances
from workbench.analysis.prepared_corpus import Labeling, PreparedCorpus, Setting, frozen
from workbench.analysis.references.holdout import leave_own_work_out
from workbench.errors import InputError, listing
from workbench.progress import Progress, silent


@dataclass(frozen=True)
class Projected:
    """This counts how many of one held-out text's blocks went to each class."""

    label: str | None  # what it is said to be
    blocks: int
    votes: dict[str, list[int]]  # by family, in the order of the classes
    refitted: bool  # its own work had to leave the training set


@dataclass(frozen=True)
class Body:
    """A body is all the held-out texts of one label, with the share of blocks given that label."""

    works: int
    blocks: int
    shares: dict[str, float]
    mean: float


@dataclass(frozen=True, eq=False)
class Projection:
    """This holds the classes given to held-out texts, text by text and label by label."""

    classes: tuple[str, ...]
    texts: dict[str, Projected]
    bodies: dict[str, Body]
    notes: tuple[str, ...]

    @property
    def chance(self) -> float:
        return 1 / len(self.classes)

    @property
    def unprojected(self) -> list[str]:
        """These are the labels that have no held-out text. Any such label makes a run one-sided."""
        return [label for label in self.classes if label not in self.bodies]

    def balanced(self, family: str) -> float | None:
        """Return a family's balanced accuracy, or None if some label has no held-out text."""
        shares = [body.shares[family] for body in self.bodies.values()]
        return None if self.unprojected else float(np.mean(shares))

    def share(self, text: str, family: str, label: str) -> float:
        """Return the share of a text's blocks that a family gave to a label."""
        scored = self.texts[text]
        return scored.votes[family][self.classes.index(label)] / scored.blocks

    def placed(self, text: str) -> tuple[str, float]:
        """Return the label that got most of a text's blocks over all families, and its share."""
        votes = np.sum(list(self.texts[text].votes.values()), axis=0)
        return self.classes[int(votes.argmax())], float(votes.max() / votes.sum())

    def missed(self, text: str) -> str | None:
        """Return the best other label if it got at least as many blocks as the text's own.

        Return None if the text's own label leads, or if the text has no label.
        """
        scored = self.texts[text]
        votes = dict(zip(self.classes, np.sum(list(scored.votes.values()), axis=0), strict=True))
        if scored.label is None:
            return None
        own = votes.pop(scored.label, 0)
        rival = max(votes, key=votes.__getitem__)
        return rival if votes[rival] >= own else None


def project(
    prepared: PreparedCorpus,
    training: Labeling,
    held_out: Iterable[str],
    said: Labeling,
    setting: Setting,
    progress: Progress = silent,
) -> Projection:
    """Give each block of the held-out texts to its nearest training centroid.

    `training` labels the texts to train on. `said` gives the labels that the held-out texts are
    said to have, against which the answers are checked. A text's own work is never trained on.
    """
    labels = {text: training[text] for text in prepared.whole(training, setting.block)}
    scored = prepared.whole(held_out, setting.block)
    claims = {text: said[text] for text in scored if text in said}
    key = "project", frozen(labels), scored, frozen(claims), setting.unpermuted
    return prepared.keep(key, lambda: _project(prepared, labels, scored, claims, setting, progress))


def _project(
    prepared: PreparedCorpus,
    labels: Labeling,
    scored: tuple[str, ...],
    said: Labeling,
    setting: Setting,
    progress: Progress,
) -> Projection:
    classes = tuple(sorted(set(labels.values())))
    remedy = "Keep a labelled work of each of two labels out of the held-out texts."
    if len(classes) < 2:
        cause = f"only {classes[0]} is left" if classes else "nothing is left"
        raise InputError("Projection", f"{cause} to train on", remedy)
    if not scored:
        cause = f"no held-out text fills a block of {setting.block:,} tokens"
        raise InputError("Projection", cause, "Hold out longer texts, or use a smaller block.")
    for family in setting.families:  # the held-out texts must be countable too
        Vectoriser.of(prepared.corpus, family, [*labels, *scored])

    texts: dict[str, Projected] = {}
    stranded: list[str] = []
    for trained, batch in leave_own_work_out(labels, scored, prepared.works(setting)):
        progress("projection", len(texts), len(scored))
        if len({labels[text] for text in trained}) < len(classes):
            stranded += batch
            continue
        blocks = prepared.blocks(batch, setting)
        votes = _votes(prepared, prepared.blocks(trained, setting), labels, blocks, setting)
        for i, text in enumerate(blocks.texts):
            own = {family: rows[i] for family, rows in votes.items()}
            texts[text] = Projected(
                said.get(text), int(blocks.sizes[i]), own, len(trained) < len(labels)
            )
    cause = f"without the work of {listing(stranded)}, a label has nothing left to train on"
    if not texts:
        raise InputError("Projection", cause, remedy)
    notes = [f"Not placed: {cause}. {remedy}"] if stranded else []
    if refitted := [text for text, result in texts.items() if result.refitted]:
        notes.append(f"Refitted without their own work: {listing(refitted)}.")
    if strangers := sorted(set(said.values()) - set(classes)):
        notes.append(f"No training text is labelled {listing(strangers)}: those cannot be right.")
    bodies = _bodies(classes, texts, prepared.works(setting))
    return Projection(classes, dict(sorted(texts.items())), bodies, tuple(notes))


def _votes(
    prepared: PreparedCorpus, training: Blocks, labels: Labeling, scored: Blocks, setting: Setting
) -> dict[str, list[list[int]]]:
    classes, codes = encode([labels[text] for text in training.texts])

    def votes(family: Family) -> list[list[int]]:
        space, z = prepared.space(training, family)
        measure = centroid_distances(z, codes[training.text_of_block])
        given = measure(prepared.z_scores(space, scored)).argmin(axis=1)
        tally: list[list[int]] = (scored.by_text @ (given[:, None] == range(len(classes)))).tolist()
        return tally

    return prepared.by_family(votes, training, setting)


def _bodies(
    classes: tuple[str, ...], texts: dict[str, Projected], work: Mapping[str, str]
) -> dict[str, Body]:
    bodies = {}
    for place, label in enumerate(classes):
        if own := [text for text in texts.values() if text.label == label]:
            blocks = sum(text.blocks for text in own)
            shares = {f: sum(text.votes[f][place] for text in own) / blocks for f in own[0].votes}
            works = len({work[id] for id, text in texts.items() if text.label == label})
            bodies[label] = Body(works, blocks, shares, float(np.mean(list(shares.values()))))
    return bodies
