"""This module chooses the texts and labels against which a text is scanned."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from workbench.analysis.arrays import Ints
from workbench.analysis.seams.contrast import BLOCK
from workbench.analysis.seams.division import NONE_OF_THESE
from workbench.analysis.seams.scanner import Pair, Scanner, TrainingSet
from workbench.analysis.segmenters.seam import SHORTEST_TEXT
from workbench.errors import InputError, listing, suggest
from workbench.questions.seams.scanned import ScannedText
from workbench.study.labels.sheets import WORK
from workbench.study.manifest.runs import run_names
from workbench.study.references.own import own_references
from workbench.study.selection import fold, known
from workbench.study.snapshot import Snapshot

_FEWEST_OTHERS = 3  # works, to stand for a hand that is none of those named


@dataclass(frozen=True, eq=False)
class Training:
    """This holds the known texts against which one text is searched for changes of author.

    `partition` names the column that their labels come from, and `run` the run of study.toml that
    selects them.
    """

    partition: str | None
    known: TrainingSet  # without the scanned work
    run: str | None  # whose texts these are; None for the whole study


@dataclass(frozen=True)
class _Run:
    name: str | None
    texts: tuple[str, ...]
    scope: frozenset[str]  # its texts and those it holds out
    partitions: tuple[str, ...]


class TrainingChooser:
    """This chooses the known texts against which a text is searched for changes of author.

    It prefers the texts of a run of study.toml that includes the text, since those are likely to be
    comparable, and falls back on the whole study.
    """

    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self.sheet = snapshot.labels.analyst
        prepared = snapshot.prepared
        self.scanner = prepared.remember("scanner", lambda: Scanner(prepared))
        self.runs = list(self._runs())

    def _runs(self) -> Iterator[_Run]:
        entries, usable = self.snapshot.manifest.run, self.scanner.corpus.tokens
        named = zip(run_names(entries), entries, strict=True)
        for name, entry in sorted(named, key=lambda pair: pair[1].role != "target"):
            with suppress(InputError):  # the control series reports a run that cannot be resolved
                unseen = set(self.snapshot.select(entry.held_out))
                chosen = self.snapshot.select(entry.texts)
                texts = tuple(text for text in chosen if text in usable and text not in unseen)
                wanted = map(fold, (entry.names, *entry.rivals))
                partitions = tuple(p for want in wanted for p in self.sheet if fold(p) == want)
                yield _Run(name, texts, frozenset({*chosen, *unseen}), partitions)
        yield _Run(
            None, tuple(usable), frozenset(usable), tuple(n for n in self.sheet if n != WORK)
        )

    def first_text(self) -> str | None:
        """Return the text that the app should show first, or None if no text has any words.

        It is the longest unlabelled text of at least 3,000 tokens, or else the longest of all. It
        is taken from the run that asks the study's own question, if there is one.
        """
        length = self.scanner.corpus.length
        for run in self.runs:
            names = self.sheet[run.partitions[0]] if run.partitions else {}
            ranks = {
                text: (size >= 3 * BLOCK and text not in names, size)
                for text, size in length.items()
                if text in run.scope and size
            }
            if ranks:
                return max(ranks, key=ranks.__getitem__)
        return None

    def own_label(self, text: ScannedText, partition: str) -> str | None:
        """Return the label that all of a text's parts carry, if there is one."""
        first, *others = {self.sheet[partition].get(id) for id in text.ids}
        return None if others else first

    def choices(self, text: ScannedText, fewest: int = 2) -> dict[str, list[str]]:
        """Map each column of labels to the labels that a text can be compared with.

        Such a label has another work to train on, and those in the text's own run come first. A
        column with under `fewest` of them is left out.
        """
        found: dict[str, list[str]] = {}
        for _, partition, others in self._candidates(text, None):
            if partition:
                labels = [*found.get(partition, ()), *sorted(set(others.labels.values()))]
                found[partition] = list(dict.fromkeys(labels))
        return {partition: labels for partition, labels in found.items() if len(labels) >= fewest}

    def compare(
        self, text: ScannedText, tokens: Ints, partition: str | None, between: Pair | None
    ) -> Training:
        """Return the known texts for comparing a text with two labels.

        The labels are `between`, or else the text's own or nearest label and the closest other one.
        `partition` names their column, and by default the first that serves is used. If no two
        labels can be chosen, the result has no pair.
        """
        partition = known(partition, self.sheet) if partition else None
        if between and fold(between[0]) == fold(between[1]):
            raise InputError(f'Label "{between[0]}"', "it is named twice", "Name two labels.")
        candidates = []
        for run, name, others in self._candidates(text, partition):
            labels = {fold(label): label for label in others.labels.values()}
            if between and all(fold(label) in labels for label in between):
                pair = labels[fold(between[0])], labels[fold(between[1])]
                return Training(name, replace(others, pair=pair), run)
            if name and not between and len(labels) > 1:
                own = self.own_label(text, name)
                pair = self.scanner.closest_pair(others.labels, tokens, own)
                return Training(name, replace(others, pair=pair, rivals=len(labels) - 1), run)
            candidates.append(Training(name, others, run))
        if between:
            raise self._refusal(text, partition, between)
        return next(
            (candidate for candidate in candidates if candidate.known.texts), candidates[-1]
        )

    def among(
        self, text: ScannedText, partition: str | None, names: Sequence[str], only: bool
    ) -> Training:
        """Return the known texts for dividing a text among the candidate authors `names`.

        Unless `only` is true, the works of all other labels stand for one more candidate, "none of
        these", if there are at least three such works.
        """
        partition = known(partition, self.sheet) if partition else None
        for run, name, others in self._candidates(text, partition):
            labels = {fold(label): label for label in others.labels.values()}
            if not all(fold(hand) in labels for hand in names):
                continue
            hands = tuple(dict.fromkeys(labels[fold(hand)] for hand in names))
            pooled = {t: v if v in hands else NONE_OF_THESE for t, v in others.labels.items()}
            self._require_enough(hands, pooled)
            strangers = {self.scanner.corpus.work[t] for t, v in pooled.items() if v not in hands}
            hands += (NONE_OF_THESE,) if len(strangers) >= _FEWEST_OTHERS and not only else ()
            return Training(name, replace(others, labels=pooled, among=hands), run)
        raise self._refusal(text, partition, names)

    def without_references(self, text: ScannedText, partition: str | None) -> Training:
        """Return a training with no labels, whose texts can still give a principal component."""
        partition = known(partition, self.sheet) if partition else None
        candidates = list(self._candidates(text, partition))
        run, name, others = next(
            (candidate for candidate in candidates if candidate[2].texts), candidates[-1]
        )
        return Training(name, replace(others, labels={}), run)

    def _require_enough(self, hands: Sequence[str], labels: Mapping[str, str]) -> None:
        for hand in hands:
            size = sum(self.scanner.corpus.length[t] for t, v in labels.items() if v == hand)
            if size < SHORTEST_TEXT:
                cause = f"its other works have {size:,} tokens, too few to know a hand by"
                remedy = f"Label {SHORTEST_TEXT:,} tokens or more, or search with no references."
                raise InputError(f'Label "{hand}"', cause, remedy)

    def _candidates(
        self, text: ScannedText, partition: str | None
    ) -> Iterator[tuple[str | None, str | None, TrainingSet]]:
        work = self.scanner.corpus.work[text.ids[0]]
        for run in (run for run in self.runs if text.ids[0] in run.scope):
            names: Sequence[str | None] = [partition] if partition else run.partitions or [None]
            for name in names:
                references = (
                    own_references(self.snapshot, name).only(run.texts).in_language(text.language)
                )
                whole = TrainingSet(references.texts, references.labels)
                yield run.name, name, self.scanner.without(whole, {work})

    def _refusal(
        self, text: ScannedText, partition: str | None, between: Sequence[str]
    ) -> InputError:
        columns = {name: c for name, c in self.sheet.items() if partition in (None, name)}
        used = {name: set(map(fold, column.values())) for name, column in columns.items()}
        every = sorted({label for column in columns.values() for label in column.values()})
        for label in between:
            if not any(fold(label) in labels for labels in used.values()):
                cause = "no text has it" + (f' under "{partition}"' if partition else "")
                return InputError(f'Label "{label}"', cause, suggest(label, every))
        choices = self.choices(text)
        possible = "; ".join(f"{name}: {listing(labels)}" for name, labels in choices.items())
        instead = f"choose two from {possible}" if choices else "use the pc1 axis with no labels"
        shared = [name for name in used if {*map(fold, between)} <= used[name]]
        if not shared:
            cause = "they are labels of different columns"
            return InputError(" and ".join(between), cause, f"Instead, {instead}.")
        *_, (_, _, others) = self._candidates(text, shared[0])
        trained = set(map(fold, others.labels.values()))
        lone = next(label for label in between if fold(label) not in trained)
        cause = (
            f"apart from the work being scanned ({text.work}), what overlaps it and any disputed "
            f"text, it has no {BLOCK:,} tokens in this language to train on"
        )
        return InputError(f'Label "{lone}"', cause, f"Label another work so, or {instead}.")
