"""This module measures how far two readers' labels agree."""

from collections import Counter
from dataclasses import dataclass

from workbench.analysis.prepared_corpus import Labeling


@dataclass(frozen=True)
class Agreement:
    """This is the agreement of two readers on the texts that both of them labelled."""

    texts: int
    agreed: int
    chance: float | None  # agreement expected from how often each uses each label
    kappa: float | None  # Cohen's; None with no texts, or when both use one and the same label
    classes: tuple[str, ...]
    table: list[list[int]]  # first reader's label x second reader's
    disagreements: tuple[tuple[str, str, str], ...]  # text, first label, second label
    only_first: tuple[str, ...]
    only_second: tuple[str, ...]

    @property
    def share(self) -> float | None:
        return self.agreed / self.texts if self.texts else None


def agree(first: Labeling, second: Labeling) -> Agreement:
    """Return the raw agreement, Cohen's kappa and the disagreements of two readers' labels."""
    both = [text for text in first if text in second]
    pairs = Counter((first[text], second[text]) for text in both)
    classes = tuple(sorted({label for pair in pairs for label in pair}))
    table = [[pairs[a, b] for b in classes] for a in classes]
    agreed = sum(pairs[label, label] for label in classes)
    expected = sum(sum(table[i]) * sum(row[i] for row in table) for i in range(len(classes)))
    square = len(both) ** 2
    return Agreement(
        texts=len(both),
        agreed=agreed,
        chance=expected / square if both else None,
        kappa=(agreed * len(both) - expected) / (square - expected) if square > expected else None,
        classes=classes,
        table=table,
        disagreements=tuple((t, first[t], second[t]) for t in both if first[t] != second[t]),
        only_first=tuple(text for text in first if text not in second),
        only_second=tuple(text for text in second if text not in first),
    )
