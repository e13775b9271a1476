"""This module divides a text when no work by any of its possible authors is known."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from workbench.analysis.features.spec import WORDS, Family
from workbench.analysis.features.vectoriser import Vectoriser
from workbench.analysis.seams.baseline import Knowledge
from workbench.analysis.seams.causes import Explained, Modes
from workbench.analysis.seams.division import FittedDivision
from workbench.analysis.seams.language_profile import LanguageProfile, enough
from workbench.analysis.seams.scanner import Scanner
from workbench.analysis.seams.unknown import LEAD, UnknownHands
from workbench.progress import Progress
from workbench.questions.seams.scanned import ScannedText
from workbench.questions.seams.strangers import StrangerWorks
from workbench.study.bundled.habits import packaged_habits
from workbench.text import modes


@dataclass(frozen=True)
class Unreferenced:
    """This describes a search for changes of author that had no known works by the candidates."""

    knowledge: Knowledge
    stranger_works: int  # from which the features were learnt, if they were
    single_author_rate: float
    """This is the share of one-author novels of this length that divide as strongly."""
    is_lead: bool  # no division passed, but the nearest one is worth a look
    explained: Sequence[Explained]


def packaged_profile(scanner: Scanner, text: ScannedText) -> LanguageProfile | None:
    """Return the package's profile of a text's language, if it has one that fits the text."""
    habits, corpus = packaged_habits(text.language), scanner.corpus
    words = Vectoriser.of(corpus, WORDS, text.ids)
    return habits.profile if habits and habits.covers(words, corpus.joined(text.ids)) else None


def without_references(
    scanner: Scanner,
    text: ScannedText,
    strangers: StrangerWorks,
    family: Family | None,
    count: int | None,
    progress: Progress,
) -> tuple[FittedDivision, Unreferenced]:
    """Divide a text among unknown authors, on common words or on another feature family.

    Where the package has no profile, the features are learnt from `strangers` if there are enough.
    `count` is the number of authors, if it is given. The threshold for a change was measured on
    common words alone. So, with no `count`, another family divides a text only if they do too, and
    is given their rate of false alarms, which it then cannot exceed.
    """

    def search(counted: Family) -> tuple[UnknownHands, int]:
        profile, learnt_from = packaged_profile(scanner, text) if counted == WORDS else None, 0
        if profile is None:
            theirs, works = strangers.counted(counted)
            if enough(works.values()):
                learn = partial(LanguageProfile.of, theirs, [*works.values()])
                profile, learnt_from = scanner.profiles((strangers.key, counted), learn), len(works)
        vectoriser = Vectoriser.of(scanner.corpus, counted, text.ids)
        tokens, in_print = vectoriser.stream.joined(text.ids), partial(modes_of, text)
        return UnknownHands(vectoriser, tokens, text.starts, profile, in_print), learnt_from

    by_words, stranger_works = search(WORDS)
    hands, division = by_words, by_words.divide(count, progress)
    strength = division.strength
    if family:
        hands, stranger_works = search(family)
        allowed = count or division.finding.seams
        division = hands.divide(count, progress) if allowed else hands.undivided(*hands.halved())
    rate = by_words.baseline.as_strong(text.edges[-1], strength)
    is_lead = not (division.finding.seams or family) and strength >= LEAD
    return division, Unreferenced(
        hands.knowledge, stranger_works, rate, is_lead, by_words.explained
    )


def modes_of(scanned: ScannedText) -> Modes:
    """Read from a text's print which tokens are verse, dialogue, first person or front matter."""
    text = scanned.text
    flags = modes.verse_tokens(text), modes.dialogue_tokens(text), modes.first_person_tokens(text)
    return Modes(*flags, modes.body_of(text))
