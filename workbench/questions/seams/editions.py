"""This module sets aside any difference of spelling between a text and its hands' known works."""

from collections.abc import Sequence
from typing import NamedTuple

from workbench.analysis.features.editions import follows_the_labels, in_one_spelling
from workbench.analysis.features.spelling import SpellingGap, spelling_gaps
from workbench.analysis.prepared_corpus import PreparedCorpus, frozen
from workbench.analysis.seams.division import NONE_OF_THESE
from workbench.analysis.seams.scanner import Scanner, TrainingSet
from workbench.questions.seams.scanned import ScannedText

THE_TEXT = "this text"


class Editions(NamedTuple):
    """This holds a scanner whose texts are spelt alike, and the difference that was set aside."""

    scanner: Scanner
    gaps: Sequence[SpellingGap]
    hands_differ: bool  # the difference lies between the hands, and not only beside the text


def set_aside(scanner: Scanner, text: ScannedText, training: TrainingSet) -> Editions:
    """Return a scanner in whose corpus the text and the training texts have one spelling.

    It is the same scanner if they had that already, or if lemmas or tags are what is counted.
    """
    corpus, family = scanner.corpus, training.family
    labels = {id: hand for id, hand in training.compared.items() if hand != NONE_OF_THESE}
    if len(training.hands) < 2 or (family and family.layer != "form"):
        return Editions(scanner, (), False)
    between_hands = spelling_gaps(corpus, labels)
    hands_differ = any(follows_the_labels(corpus, labels, gap) for gap in between_hands)
    labels |= {} if training.marked else dict.fromkeys(text.ids, THE_TEXT)
    if not (gaps := spelling_gaps(corpus, labels) or between_hands):
        return Editions(scanner, (), False)

    def respelt() -> Scanner:
        texts = {*text.ids, *training.texts}
        return Scanner(PreparedCorpus(in_one_spelling(corpus, labels, gaps[0], texts)))

    key = "one spelling", frozen(labels), training.texts
    return Editions(scanner.profiles(key, respelt), gaps, hands_differ)
