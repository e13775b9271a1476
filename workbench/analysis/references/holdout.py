"""This module holds texts out of training, always with the rest of their work."""

from collections.abc import Iterable, Iterator, Mapping


def group_kfold(labels: Mapping[str, str], work: Mapping[str, str], folds: int) -> list[list[str]]:
    """Divide labelled texts into at most `folds` groups, never parting the texts of one work.

    Works go to the groups in turn, in the order of their labels, so that each label's works are
    spread over the groups. This is scikit-learn's StratifiedGroupKFold without its shuffling.
    """
    groups: dict[int, list[str]] = {}
    turn_of_work: dict[str, int] = {}
    for text in sorted(labels, key=lambda text: (labels[text], text)):
        turn = turn_of_work.setdefault(work[text], len(turn_of_work))
        groups.setdefault(turn % folds, []).append(text)
    return list(groups.values())


def leave_own_work_out(
    training: Iterable[str], scored: Iterable[str], work: Mapping[str, str]
) -> Iterator[tuple[list[str], list[str]]]:
    """Yield pairs of texts to train on and texts to score, such that the two share no work.

    All the scored texts whose works are not in training come in one pair, and so need one fit.
    """
    work_of_training = {text: work[text] for text in training}
    trained_works = set(work_of_training.values())
    batches: dict[str | None, list[str]] = {}
    for text in scored:
        batches.setdefault(work[text] if work[text] in trained_works else None, []).append(text)
    for left_out, texts in batches.items():
        yield [text for text, name in work_of_training.items() if name != left_out], texts
