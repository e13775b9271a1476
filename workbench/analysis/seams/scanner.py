"""This module fits axes without the work that they will measure, and scans a text on them."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from workbench.analysis.arrays import Floats, Ints, Sparse
from workbench.analysis.features.corpus import SMALLEST_BLOCK, Corpus
from workbench.analysis.features.spec import Family
from workbench.analysis.features.vectoriser import Vectoriser
from workbench.analysis.features.windows import Windows
from workbench.analysis.memo import Memo
from workbench.analysis.prepared_corpus import Labeling, PreparedCorpus, Setting, frozen
from workbench.analysis.references.references import References
from workbench.analysis.seams.axes import AxisKind, FamilyAxis, LinearAxis
from workbench.analysis.seams.contrast import BLOCK, Discriminant, discriminate
from workbench.analysis.seams.division import NONE_OF_THESE, FittedDivision
from workbench.analysis.seams.known import KnownHands
from workbench.analysis.seams.marked import PARTS, HeldOutFits, Marked, marked_parts
from workbench.analysis.seams.pulls import Pull, PullTable
from workbench.analysis.seams.scan import MAKERS, Scan
from workbench.analysis.segmenters.seam import NO_DIVISIONS
from workbench.errors import InputError, listing
from workbench.progress import Progress, silent

Pair = tuple[str, str]

_RIVAL_WINDOW = 3000


@dataclass(frozen=True, eq=False)
class TrainingSet:
    """A training set holds the texts to train on, any labels they have, and the labels compared."""

    texts: tuple[str, ...]
    labels: Labeling
    pair: Pair | None = None
    rivals: int = 1  # how many labels the second was picked from
    family: Family | None = None  # the contrast axis's features, if not its own
    among: tuple[str, ...] = ()  # the hands to divide a text among, if not just the pair
    marked: tuple[Marked, ...] = ()  # the passages that the texts are, if of the scanned text

    @property
    def hands(self) -> tuple[str, ...]:
        """These are the candidate authors of a text: `among` if it is given, or else `pair`."""
        return self.among or self.pair or ()

    @property
    def compared(self) -> dict[str, str]:
        """This maps each training text that is labelled with one of the hands to its label."""
        return {text: label for text, label in self.labels.items() if label in self.hands}


class Scanner:
    """A scanner fits axes on training texts, and scans and divides other texts on those axes.

    Fits are cached, so that a new step, zoom or cursor position needs no refitting.
    """

    def __init__(self, prepared: PreparedCorpus) -> None:
        self.prepared, self.corpus = prepared, prepared.corpus
        self._discriminants = Memo(PARTS + 1)  # marked passages need a fit without each part too
        self._axes = Memo(48)
        self.divisions = Memo(4)
        self.profiles = Memo(4)

    def without(self, training: TrainingSet, works: Collection[str]) -> TrainingSet:
        """Return a training set less these works, and less any label left under `BLOCK` tokens."""
        known = References(self.corpus, training.texts, training.labels).without_works(works)
        texts = tuple(sorted(known.texts))
        labels = {text: known.labels[text] for text in texts if text in known.labels}
        sizes: Counter[str] = Counter()
        for text, label in labels.items():
            sizes[label] += self.corpus.length[text]
        kept = {text: label for text, label in labels.items() if sizes[label] >= BLOCK}
        return replace(training, texts=texts, labels=kept, marked=())

    def discriminant(self, labels: Labeling, family: Family | None = None) -> Discriminant:
        """Return the discriminant of these labelled texts, fitting it only if it is not cached."""
        key = frozen(labels), family
        return self._discriminants(key, lambda: self._fit(labels, family))

    def _fit(self, labels: Labeling, family: Family | None) -> Discriminant:
        if family:
            return discriminate(self.corpus, labels, family)

        def fit() -> tuple[tuple[str, ...], Sparse, Floats, Floats, Sparse]:
            own = discriminate(self.corpus, labels)
            return own.labels, own.features, own.weights, own.offsets, own.rates

        fitted = self.corpus.kept(("discriminant", labels), fit)
        return Discriminant(*fitted, self.corpus, None, np.zeros(0, int))

    def contrast(self, training: TrainingSet) -> LinearAxis:
        """Return the contrast axis between a training set's two labels. The first is positive."""
        pair = _pair(training)
        key = frozen(training.compared), pair, training.family
        return self._axes(key, lambda: self.fitted(training).contrast(*pair))

    def axes(
        self, training: TrainingSet, axis: AxisKind, families: Collection[Family], window: int
    ) -> dict[str, LinearAxis]:
        """Fit axes of the kind `axis` on a training set, and return one for each family, by name.

        They are fitted on blocks of `window` tokens. The contrast kind ignores `families` and
        `window`, and gives a single axis under the name "contrast".
        """
        if axis is AxisKind.CONTRAST:
            return {AxisKind.CONTRAST.value: self.contrast(training)}
        return {
            family.name: self._family_axis(training, axis, family, window) for family in families
        }

    def _family_axis(
        self, training: TrainingSet, axis: AxisKind, family: Family, window: int
    ) -> LinearAxis:
        labels, first = training.compared, training.pair and training.pair[0]
        texts = self._filling(training, axis, window)

        def fit() -> LinearAxis:
            blocks = self.prepared.blocks(texts, Setting(window))
            sides = np.array([(labels[t] == first) * 2 - 1 if t in labels else 0 for t in texts])
            kind = FamilyAxis.lean if axis is AxisKind.LEAN else FamilyAxis.pc1
            vectoriser = Vectoriser.of(self.corpus, family, texts)
            return kind(
                blocks,
                vectoriser,
                *self.prepared.space(blocks, family),
                sides[blocks.text_of_block],
            )

        return self._axes((axis, family, window, texts, frozen(labels), first), fit)

    def _filling(self, training: TrainingSet, axis: AxisKind, window: int) -> tuple[str, ...]:
        """Return the training texts that fill a window, and so give a family's axis its blocks."""
        groups = {"The other works": list(training.texts)}
        if axis is AxisKind.LEAN:
            groups = {
                f'Label "{label}"': [t for t, own in training.labels.items() if own == label]
                for label in _pair(training)
            }
        for subject, texts in groups.items():
            longest = max((self.corpus.length[text] for text in texts), default=0)
            if longest < window:
                cause = f"no text there fills a window of {window:,} tokens, to train on"
                remedy = f"Use a window of at most {longest:,}."
                if longest < SMALLEST_BLOCK:
                    remedy = "Add another work to the study, or pool short texts."
                raise InputError(subject, cause, remedy)
        return self.prepared.whole((t for texts in groups.values() for t in texts), window)

    def _label_scores(self, labels: Labeling, tokens: Ints, windows: Windows) -> Floats:
        discriminant = self.discriminant(labels)
        sums = windows.sums(tokens, self.corpus.width, discriminant.totals)
        return sums / windows.size + discriminant.offsets

    def closest_pair(self, labels: Labeling, tokens: Ints, own: str | None) -> Pair:
        """Return a text's own label, and the other label that comes closest to it in any window.

        If `own` is not among the labels, the label nearest to the whole text takes its place.
        """
        names = sorted(set(labels.values()))
        if len(names) == 2 and own in names:
            return own, names[own == names[0]]
        size = min(_RIVAL_WINDOW, len(tokens))
        scores = self._label_scores(labels, tokens, Windows(size, max(1, size // 3)))
        first = names.index(own) if own in names else int(scores.mean(axis=0).argmax())
        leads = (scores - scores[:, [first]]).max(axis=0)
        leads[first] = -np.inf
        return names[first], names[int(leads.argmax())]

    def fitted(self, training: TrainingSet) -> Discriminant:
        """Return the discriminant of a training set's hands, on the set's feature family."""
        return self.discriminant(training.compared, training.family)

    def without_marked(self, training: TrainingSet) -> HeldOutFits:
        """Return a fit without each fold of the marked passages, or none if there are none."""
        parts, fits = marked_parts(training.marked), []
        for fold in sorted({part.fold for part in parts}):
            rest = {part.id: part.hand for part in parts if part.fold != fold}
            places = np.concatenate([part.places for part in parts if part.fold == fold])
            fits.append((self.discriminant(rest, training.family), places))
        return fits

    def divide(
        self,
        training: TrainingSet,
        tokens: Ints,
        starts: Ints = NO_DIVISIONS,
        all_present: bool = False,
    ) -> FittedDivision:
        """Divide a text among the candidate authors of a training set.

        `tokens` must come from the stream of the set's feature family. `starts` holds the first
        tokens of the text's own divisions, such as chapters. With `all_present`, no candidate is
        dropped for being too little distinct.
        """
        held_out = self.without_marked(training)
        hands = KnownHands(self.fitted(training), training.hands, tokens, starts, held_out)
        division, (*named, last) = hands.divide(training.rivals, all_present), training.hands
        if last == NONE_OF_THESE and len(named) > 1 and last not in division.shares:
            # No other hand is there, and the named ones are told apart better without one.
            return self.divide(replace(training, among=(*named,)), tokens, starts, all_present)
        return division

    def scan(
        self,
        training: TrainingSet,
        texts: Sequence[str],
        axis: AxisKind,
        families: Collection[Family],
        windows: Windows,
        division: FittedDivision | None = None,
        progress: Progress = silent,
    ) -> Scan:
        """Score rolling windows of the texts, joined end to end, on an axis.

        The texts' own work must already have been taken out of the training set, by `without`.
        """
        progress("fitting the axis", 0, 0)
        if axis is AxisKind.CONTRAST and division and division.own_axis:
            axes = {AxisKind.CONTRAST.value: division.own_axis}
        else:
            axes = self.axes(training, axis, families, windows.size)
        curves = {name: a.curve(a.stream.joined(texts), windows) for name, a in axes.items()}
        tokens = self.corpus.joined(texts)
        names, nearest = sorted(set(training.labels.values())), []
        if len(names) > 2 and not training.among:
            scores = self._label_scores(training.labels, tokens, windows)
            nearest = [names[place] for place in scores.argmax(axis=1).tolist()]
        return Scan(
            length=len(tokens),
            windows=windows,
            centres=windows.centres(len(tokens)),
            curves=curves,
            lean=np.mean(list(curves.values()), axis=0),
            division=division.without_fit() if division else None,
            nearest=nearest,
            tables=[PullTable.of(a, a.stream.joined(texts)) for a in _merged(axes.values())],
            makers=_makers(division, texts) if division else {},
        )


def _merged(axes: Collection[LinearAxis]) -> list[LinearAxis]:
    """Add together the axes that weigh plain words, so that each word has a single weight.

    The other axes are returned as they are.
    """
    others = [axis for axis in axes if not isinstance(axis.stream, Corpus)]
    if not (plain := [axis for axis in axes if isinstance(axis.stream, Corpus)]):
        return others
    return [*others, replace(plain[0], weights=np.sum([axis.weights for axis in plain], axis=0))]


def _makers(division: FittedDivision, texts: Sequence[str]) -> dict[int, list[Pull]]:
    """Return the items that contribute most to each change of style, by its token position.

    The stretch after a change is compared with the one before it, and only the items that move the
    score in the direction of the change are kept.
    """
    makers, tables = {}, dict[frozenset[str], PullTable]()
    spans = [range(start, stop) for start, stop in pairwise(division.edges)]
    for seam, (before, after) in zip(division.finding.seams, pairwise(spans), strict=True):
        if (hands := frozenset(division.hands_beside(seam))) not in tables:
            axis = division.axis_at(seam)
            tables[hands] = PullTable.of(axis, axis.stream.joined(texts))
        pulls = tables[hands].pulls(after, MAKERS, against=before)
        makers[seam.token] = [pull for pull in pulls if pull.pull * (seam.after - seam.before) > 0]
    return makers


def _pair(training: TrainingSet) -> Pair:
    if training.pair is None:
        labels = listing(sorted(set(training.labels.values())))
        cause = "it needs two labels on other works" + (labels and f", and has only {labels}")
        remedy = "Label a work of each of two hands, or use the pc1 axis, which needs no labels."
        raise InputError("This axis", cause, remedy)
    return training.pair
