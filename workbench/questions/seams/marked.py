"""This module takes passages of the scanned text itself as the references for its hands."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations

from workbench.analysis.arrays import Ints
from workbench.analysis.features.corpus import Corpus, Layer, TokenText
from workbench.analysis.prepared_corpus import PreparedCorpus
from workbench.analysis.seams.marked import Marked, marked_parts
from workbench.analysis.seams.scanner import Scanner, TrainingSet
from workbench.errors import InputError
from workbench.questions.seams.scanned import ScannedText
from workbench.study.selection import fold
from workbench.study.texts.passages import host_and_range
from workbench.text.ranges import find_range

SHORTEST_HAND = 2000  # tokens marked for one hand
MARKS_EXAMPLE = "Massinger = 1.1-1.2; Fletcher = 2.1-2.3"


def marked_passages(text: ScannedText, typed: Sequence[str]) -> tuple[Marked, ...]:
    """Return the passages that hands such as "Fletcher=play:2.1-2.3" mark, or none for labels.

    A passage with no name is its own hand. Raise InputError unless they can serve as references.
    """
    marks = [mark for hand in typed if (mark := _mark(text, hand))]
    if not marks:
        return ()
    if len(marks) < len(typed):
        remedy = f"Give each hand as a label, or each as NAME={text.id}:FROM-TO."
        raise InputError("The hands", "some are labels and some are passages", remedy)
    names = {fold(mark.hand): mark.hand for mark in reversed(marks)}
    marks = [mark._replace(hand=names[fold(mark.hand)]) for mark in marks]
    for (a, first), (b, second) in combinations(zip(typed, marks, strict=True), 2):
        if first.start < second.stop and second.start < first.stop:
            raise InputError(f'"{a}" and "{b}"', "they overlap", "Mark each token at most once.")
    if len(names) < 2:
        raise InputError(marks[0].hand, "it is the only hand", "Mark a passage of a second hand.")
    for hand in names.values():
        size = sum(mark.stop - mark.start for mark in marks if mark.hand == hand)
        if size < SHORTEST_HAND:
            cause = f"{size:,} tokens are marked, too few to know a hand by"
            raise InputError(
                hand, cause, f"Mark {SHORTEST_HAND:,} or more, in any number of parts."
            )
    return tuple(marks)


def marks_in(text: ScannedText, typed: str) -> tuple[str, ...]:
    """Turn "A = 1.1-1.2; B = 2.1-2.3" into hands like "A=play:1.1-1.2", or raise InputError."""
    marks = [mark.partition("=") for mark in typed.split(";") if mark.strip()]
    if not (marks and all(hand.strip() and places.strip() for hand, _, places in marks)):
        cause = "each passage needs a hand and its places"
        raise InputError(f'"{typed}"', cause, f"Write it so: {MARKS_EXAMPLE}.")
    return tuple(f"{hand.strip()}={text.id}:{places.strip()}" for hand, _, places in marks)


def marks_typed(text: ScannedText, hands: Sequence[str]) -> str:
    """Return the line from which `marks_in` would make these hands, or "" if they are labels."""
    joint = f"={text.id}:"
    return "; ".join(hand.replace(joint, " = ", 1) for hand in hands if joint in hand)


def _mark(text: ScannedText, typed: str) -> Marked | None:
    name, _, passage = typed.rpartition("=")
    if (parts := host_and_range(passage.strip(), [text.id])) is None:
        return None
    start, stop = find_range(text.text, parts[1], f'Passage "{passage}"')
    return Marked(name.strip() or parts[1], start, stop)


def trained_on_marks(
    corpus: Corpus, text: ScannedText, marks: Sequence[Marked]
) -> tuple[Scanner, TrainingSet]:
    """Return a scanner whose corpus has the text and its marked passages, and those as training."""
    whole = [part for part in corpus.texts() if part.id in text.ids]
    whole.sort(key=lambda part: text.ids.index(part.id))
    tokens, hands = corpus.joined(text.ids), tuple(dict.fromkeys(mark.hand for mark in marks))
    parts = [_part(whole, part.id, tokens, part.places) for part in marked_parts(marks)]
    labels = {part.id: part.hand for part in marked_parts(marks)}
    own = Corpus([*whole, *parts], corpus.exclude, find_overlaps=False)
    training = TrainingSet((*labels,), labels, among=hands, marked=(*marks,))
    return Scanner(PreparedCorpus(own)), training


def _part(whole: Sequence[TokenText], id: str, tokens: Ints, places: Ints) -> TokenText:
    """Return some of a text's tokens as a work of their own, with its layers if it is one file."""

    def layer(name: str) -> Layer | None:
        found = whole[0].layer(name) if len(whole) == 1 else None
        return found and (found[0], found[1][places])

    return replace(whole[0], id=id, work=id, tokens=tokens[places], layer=layer, origin="")
