"""This module fits axes without the work that they will measure, and scans a text on them."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from hashlib import sha256
from typing import Any

import numpy as np

from workbench.analysis.arrays import Floats, Ints, Sparse
from workbench.analysis.features.corpus import SMALLEST_BLOCK, Corpus, Stream
from workbench.analysis.features.spec import Family
from workbench.analysis.features.vectoriser import Vectoriser
from workbench.analysis.features.windows import Windows
from workbench.analysis.memo import Memo
from workbench.analysis.prepared_corpus import Labeling, PreparedCorpus, Setting, frozen
from workbench.analysis.seams.contrast import BLOCK, Contrasts, Discriminant, discriminate
from workbench.analysis.seams.detection import (
    NO_DIVISIONS,
    SHORTEST_PIECE,
    Finding,
    Seam,
)
from workbench.analysis.seams.division import NONE_OF_THESE, Division
from workbench.analysis.seams.known import KnownHands
from workbench.analysis.seams.scorers import FamilyScorer, Pull, Scorer, strongest
from workbench.errors import InputError, listing
from workbench.progress import Progress, silent

AXES = ("contrast", "lean", "pc1")
CONTRAST = "contrast"
Pair = tuple[str, str]

_RIVAL_WINDOW = 3000


@dataclass(frozen=True, eq=False)
class Reference:
    """A reference holds the texts to train on, any labels they have, and the labels compared."""

    texts: tuple[str, ...]
    labels: Labeling
    pair: Pair | None = None
    rivals: int = 1  # how many labels the second was picked from
    family: Family | None = None  # the contrast axis's features, if not its own
    among: tuple[str, ...] = ()  # the hands to divide a text among, if not just the pair

    @property
    def hands(self) -> tuple[str, ...]:
        """These are the labels to divide a text among: `among` if it is given, or else the pair."""
        return self.among or self.pair or ()

    @property
    def compared(self) -> dict[str, str]:
        """This maps each training text that is labelled with one of the hands to its label."""
        return {text: label for text, label in self.labels.items() if label in self.hands}


@dataclass(frozen=True, eq=False)
class Scan:
    """A scan holds the curves of one text on one axis, and the text's division among hands.

    Seams are found on the contrast axis, whichever axis is drawn.
    """

    tokens: Ints  # its words
    streams: Mapping[Stream, Ints]  # the same text, as each scorer counts it
    windows: Windows
    centres: Ints
    scorers: Mapping[str, Scorer]  # by family, or the one under "contrast"
    curves: Mapping[str, Floats]
    lean: Floats  # the mean of the curves
    division: Division | None  # None in too short a text
    nearest: list[str]  # of each window, when there are more than two labels

    @property
    def finding(self) -> Finding | None:
        return self.division.finding if self.division else None

    @property
    def seams(self) -> tuple[Seam, ...]:
        return self.finding.seams if self.finding else ()

    def seam_near(self, token: int) -> Seam | None:
        """Return the nearest seam if it is within `SHORTEST_PIECE` of this token, or else None.

        A seam so close cannot be told apart from a seam at this token.
        """
        seam = min(self.seams, key=lambda seam: abs(seam.token - token), default=None)
        return seam if seam and abs(seam.token - token) <= SHORTEST_PIECE else None

    def window_at(self, token: int) -> int:
        """Return the index of the window whose centre is nearest to a token."""
        place = round((token - self.centres[0]) / self.windows.step)
        return int(min(max(place, 0), len(self.centres) - 1))

    def pulls(self, window: int, most: int) -> list[Pull]:
        """Return the `most` items in each direction that move the mean curve most in a window.

        The weights of the families that are counted on plain words are added, so that a word has
        one pull.
        """
        span = slice(start := window * self.windows.step, start + self.windows.size)
        share, scorers = 1 / len(self.scorers), self.scorers.values()
        apart = [each for each in scorers if not isinstance(each.stream, Corpus)]
        if plain := [each for each in scorers if isinstance(each.stream, Corpus)]:
            apart.append(replace(plain[0], weights=np.sum([e.weights for e in plain], axis=0)))
        found = [p for each in apart for p in each.pulls(self.streams[each.stream][span], most)]
        pulls = np.array([each.pull * share for each in found])
        return [replace(found[i], pull=float(pulls[i])) for i in strongest(pulls, most)]

    def places(self, pull: Pull, start: int, stop: int) -> list[int]:
        """Return the offsets from `start` of the tokens before `stop` that give a pull's item."""
        matches = np.isin(self.streams[pull.stream][start:stop], pull.types)
        return [int(place) for place in np.flatnonzero(matches)]

    def makers(self, seam: Seam, most: int) -> list[Pull]:
        """Return the words or other items that carry the jump in score at a seam.

        Their counts in the stretch after the seam are set against their rates in the stretch
        before.
        """
        edges = [0, *(other.token for other in self.seams), len(self.tokens)]
        start, stop = (
            max(e for e in edges if e < seam.token),
            min(e for e in edges if e > seam.token),
        )
        assert self.division
        axis = self.division.axis_at(seam)
        tokens = self.streams[axis.stream]
        pulls = axis.pulls(tokens[seam.token : stop], most, tokens[start : seam.token])
        return [pull for pull in pulls if pull.pull * (seam.after - seam.before) > 0]


class Scanner:
    """A scanner fits axes on reference texts, and scans and divides other texts on those axes.

    Fits are cached, so that a new step, zoom or cursor position needs no refitting.
    """

    def __init__(self, prepared: PreparedCorpus) -> None:
        self.prepared, self.corpus = prepared, prepared.corpus
        self._discriminants = Memo(4)
        self._scorers = Memo(48)
        self.divisions = Memo(4)
        self.strangers = Memo(4)

    def without(self, reference: Reference, works: Collection[str]) -> Reference:
        """Return the reference less these works, and less any label left under `BLOCK` tokens."""
        work = self.corpus.work
        texts = tuple(sorted(text for text in reference.texts if work[text] not in works))
        labels = {text: reference.labels[text] for text in texts if text in reference.labels}
        sizes: Counter[str] = Counter()
        for text, label in labels.items():
            sizes[label] += self.corpus.length[text]
        kept = {text: label for text, label in labels.items() if sizes[label] >= BLOCK}
        return replace(reference, texts=texts, labels=kept)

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

    def contrasts(self, reference: Reference) -> Contrasts:
        """Return the contrast axes between the reference's hands.

        With the default features, nothing is fitted until an axis is asked for that is not in the
        corpus's archive.
        """
        labels, family = reference.compared, reference.family
        stream = self.fitted(reference).stream if family else self.corpus
        between = partial(self._between, labels, family)
        return Contrasts(tuple(sorted(set(labels.values()))), stream, between)

    def contrast(self, reference: Reference) -> Scorer:
        """Return the contrast axis between the reference's two labels. The first is positive."""
        return self._between(reference.compared, reference.family, *_pair(reference))

    def _between(self, labels: Labeling, family: Family | None, *pair: str) -> Scorer:
        def fit() -> Scorer:
            return self.discriminant(labels, family).contrast(*pair)

        def kept() -> Scorer:
            key = "contrast", labels, pair
            weights, usual = self.corpus.kept(key, lambda: ((own := fit()).weights, own.usual))
            return Scorer(self.corpus, weights, usual, None)

        return self._scorers((frozen(labels), pair, family), fit if family else kept)

    def scorers(
        self, reference: Reference, axis: str, families: Collection[Family], window: int
    ) -> dict[str, Scorer]:
        """Return an axis's scorers by family name. The contrast axis has one, under "contrast"."""
        if axis == CONTRAST:
            return {CONTRAST: self.contrast(reference)}
        return {family.name: self._scorer(reference, axis, family, window) for family in families}

    def _scorer(self, reference: Reference, axis: str, family: Family, window: int) -> Scorer:
        labels, first = reference.compared, reference.pair and reference.pair[0]
        texts = self._filling(reference, axis, window)

        def fit() -> Scorer:
            blocks = self.prepared.blocks(texts, Setting(window))
            sides = np.array([(labels[t] == first) * 2 - 1 if t in labels else 0 for t in texts])
            kind = FamilyScorer.lean if axis == "lean" else FamilyScorer.pc1
            vectoriser = Vectoriser.of(self.corpus, family, texts)
            return kind(
                blocks,
                vectoriser,
                *self.prepared.space(blocks, family),
                sides[blocks.text_of_block],
            )

        return self._scorers((axis, family, window, texts, frozen(labels), first), fit)

    def _filling(self, reference: Reference, axis: str, window: int) -> tuple[str, ...]:
        """Return the training texts that fill a window, and so give a family's axis its blocks."""
        groups = {"The other works": list(reference.texts)}
        if axis == "lean":
            groups = {
                f'Label "{label}"': [t for t, own in reference.labels.items() if own == label]
                for label in _pair(reference)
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
        def score() -> Floats:
            discriminant = self.discriminant(labels)
            sums = windows.sums(tokens, self.corpus.width, discriminant.totals)
            return sums / windows.size + discriminant.offsets

        key = "label scores", labels, sha256(tokens.tobytes()).hexdigest(), windows
        return self.corpus.kept(key, score)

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

    def fitted(self, reference: Reference) -> Discriminant:
        """Return the discriminant of the reference's hands, on the reference's feature family."""
        return self.discriminant(reference.compared, reference.family)

    def divide(
        self,
        reference: Reference,
        tokens: Ints,
        starts: Ints = NO_DIVISIONS,
        all_present: bool = False,
    ) -> Division:
        """Divide a text among the reference's hands.

        `tokens` must come from the stream of the reference's feature family.
        """
        hands = KnownHands(self.fitted(reference), reference.hands, tokens, starts)
        division, (*named, last) = hands.divide(reference.rivals, all_present), reference.hands
        if last == NONE_OF_THESE and len(named) > 1 and last not in division.shares:
            # No other hand is there, and the named ones are told apart better without one.
            return self.divide(replace(reference, among=(*named,)), tokens, starts, all_present)
        return division

    def divide_texts(
        self,
        reference: Reference,
        texts: Sequence[str],
        starts: Callable[[], Ints],
        all_present: bool,
    ) -> Division:
        """Divide some of the corpus's own texts, joined end to end, and cache the division."""

        def divide() -> tuple[tuple[str, ...], dict[str, Any]]:
            tokens = self.contrasts(reference).stream.joined(texts)
            fields = dict(vars(self.divide(reference, tokens, starts(), all_present)))
            return fields.pop("contrasts").labels, fields

        asked = frozen(reference.compared), reference.hands, reference.family, reference.rivals
        key = "division", tuple(texts), asked, all_present
        hands, fields = self.divisions(key, lambda: self.corpus.kept(key, divide))
        return Division(**fields, contrasts=self.contrasts(replace(reference, among=hands)))

    def scan(
        self,
        reference: Reference,
        texts: Sequence[str],
        axis: str,
        families: Collection[Family],
        windows: Windows,
        division: Division | None = None,
        progress: Progress = silent,
    ) -> Scan:
        """Score rolling windows of the texts, joined end to end, on an axis.

        The texts' own work must already have been taken out of `reference`, by `without`.
        """
        progress("fitting the axis", 0, 0)
        if axis == CONTRAST and division and division.own_axis:
            scorers = {CONTRAST: division.own_axis}
        else:
            scorers = self.scorers(reference, axis, families, windows.size)
        used = {self.corpus, *(scorer.stream for scorer in scorers.values())}
        used |= {division.contrasts.stream} if division else set()
        streams = {stream: stream.joined(texts) for stream in used}
        tokens = streams[self.corpus]
        curves = {
            name: scorer.curve(streams[scorer.stream], windows) for name, scorer in scorers.items()
        }
        names, nearest = sorted(set(reference.labels.values())), []
        if len(names) > 2 and not reference.among:
            scores = self._label_scores(reference.labels, tokens, windows)
            nearest = [names[place] for place in scores.argmax(axis=1).tolist()]
        return Scan(
            tokens,
            streams,
            windows,
            windows.centres(len(tokens)),
            scorers,
            curves,
            np.mean(list(curves.values()), axis=0),
            division,
            nearest,
        )


def _pair(reference: Reference) -> Pair:
    if reference.pair is None:
        labels = listing(sorted(set(reference.labels.values())))
        cause = "it needs two labels on other works" + (labels and f", and has only {labels}")
        remedy = "Label a work of each of two hands, or use the pc1 axis, which needs no labels."
        raise InputError("This axis", cause, remedy)
    return reference.pair
