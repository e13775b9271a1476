"""Holding texts out of training, always with the rest of their work."""

from collections.abc import Iterable, Iterator, Mapping


def dealt(labels: Mapping[str, str], work: Mapping[str, str], folds: int) -> list[list[str]]:
    """At most `folds` groups of texts. Works are dealt in label order, to spread each label's."""
    groups: dict[int, list[str]] = {}
    places: dict[str, int] = {}
    for text in sorted(labels, key=lambda text: (labels[text], text)):
        groups.setdefault(places.setdefault(work[text], len(places)) % folds, []).append(text)
    return list(groups.values())


def sealed_splits(
    training: Iterable[str], scored: Iterable[str], work: Mapping[str, str]
) -> Iterator[tuple[list[str], list[str]]]:
    """Pairs of (texts to train on, texts to score) that share no work."""
    trained = {text: work[text] for text in training}
    works = set(trained.values())
    batches: dict[str | None, list[str]] = {}
    for text in scored:
        batches.setdefault(work[text] if work[text] in works else None, []).append(text)
    for own, texts in batches.items():
        yield [text for text in trained if trained[text] != own], texts
