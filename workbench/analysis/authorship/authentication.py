"""This module tests whether a text is by an author, beside the author's works and others'."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial

from workbench.analysis.arrays import Flags
from workbench.analysis.authorship.answer import AbstentionReason, Answer, Ground
from workbench.analysis.authorship.claims import Claim, ClaimMaker
from workbench.analysis.authorship.comparison import Comparer, Comparison
from workbench.analysis.authorship.decision import Decision, unsure, weigh, weigh_metre
from workbench.analysis.authorship.measures import Peers
from workbench.analysis.authorship.metre import MetreTest, hear_metre
from workbench.analysis.authorship.peers import Kinds, Kinship
from workbench.analysis.authorship.phrases import PhraseFinder, SharedPhrases
from workbench.analysis.authorship.testimony import OwnWorksTest, compare_with_own_works
from workbench.analysis.authorship.trials import FEWEST_TRIALS, TrialSummary
from workbench.analysis.authorship.witnesses import witnesses_for
from workbench.analysis.features.spec import WORDS, Family
from workbench.analysis.memo import Memo
from workbench.analysis.references.references import References
from workbench.analysis.scorers.registry import DEFAULT_SCORER
from workbench.analysis.spaces.space import SEGMENT
from workbench.progress import Progress, silent

FEWEST_STRANGERS = 3  # authors: a trial holds one of them out, and two must be left
SHORTEST = SEGMENT  # tokens: a shorter text has a score, but no answer


@dataclass(frozen=True, eq=False)
class Control:
    """This is a text that is known not to be the author's, claimed for the author as a check."""

    text: str
    marked: bool  # as an imitation; otherwise it is a work of a peer who has too few for a ratio
    answer: Answer
    reason: AbstentionReason | None
    score: float
    own_works: OwnWorksTest | None


@dataclass(frozen=True, eq=False)
class Authentication:
    """This is the answer to one claim that a text is by an author, with the figures behind it."""

    text: str
    author: str
    tokens: int
    answer: Answer
    ground: Ground | None  # given exactly when the answer is yes or no
    reason: AbstentionReason | None  # given exactly when the answer is unsure
    own_works: OwnWorksTest | None
    comparison: Comparison
    known_works: int
    stranger_authors: int
    overlapping: tuple[str, ...]  # the author's texts that share passages with it
    controls: tuple[Control, ...] = ()
    phrases: SharedPhrases | None = None
    without_phrases: Answer | None = None
    metre: MetreTest | None = None
    without_metre: Answer | None = None  # given if metre was heard
    metre_obstacle: str | None = None  # why it was not, if the text has some verse

    @property
    def score(self) -> float:
        """This is the text's nearness to the author, in sds above the strangers."""
        return self.comparison.score

    @property
    def trials(self) -> TrialSummary | None:
        """These are the known claims on which the ratio rests, if there is one."""
        return self.comparison.weighing.trials if self.comparison.weighing else None

    @property
    def by_lead(self) -> bool:
        """This is true if the ratio is of the text's lead over a few peers, not of its score."""
        return bool(self.comparison.weighing and self.comparison.weighing.by_lead)

    @property
    def log10_lr(self) -> float | None:
        """This is the log of the score's likelihood ratio against peers, if the author has any."""
        return self.comparison.weighing.log10_lr if self.comparison.weighing else None


class Authenticator:
    """This tests claims about texts of one language, and shares what it can between them."""

    def __init__(
        self,
        references: References,
        strangers: Collection[str] | None = None,
        family: Family = WORDS,
        scorer: str = DEFAULT_SCORER,
        kinds: Kinds | None = None,
        imitations: Mapping[str, Sequence[str]] = {},
    ) -> None:
        """Take the labelled references, of which only the texts `strangers` may serve as such.

        `imitations` maps an author to the texts that are marked as not that author's.
        """
        self.references, self.corpus = references, references.corpus
        self._maker = ClaimMaker(references, strangers, family, scorer)
        self._kinds, self._imitations = kinds or {}, imitations
        self._phrases = PhraseFinder(self.corpus, self._maker.pool.works)
        self._controls = Memo(64)

    @cached_property
    def _kinship(self) -> Kinship:
        return Kinship(self.references, self._maker.pool.works, self._kinds)

    def authenticate(self, text: str, author: str, progress: Progress = silent) -> Authentication:
        """Answer whether a text is by an author."""
        return self.judge(self.claim(text, author, progress), progress)

    def claim(self, text: str, author: str, progress: Progress = silent) -> Claim:
        """Choose the known works and the strangers for a claim, and fit its space."""
        return self._maker.claim(text, author, progress)

    def judge(
        self, claim: Claim, progress: Progress = silent, in_full: bool = False
    ) -> Authentication:
        """Answer a claim by its words, and then hear its metre, which can only speak against it.

        Checks that could change only a yes are made on another answer only `in_full`.
        """
        peers = self._peers(claim)
        hearing = _Hearing(claim, peers, self._maker, progress)
        result = self._checked(claim, peers, hearing, progress, in_full)
        if result.own_works is None:
            return result
        progress("Hearing the metre", 0, 0)
        if not isinstance(metre := hear_metre(self.corpus, claim.pool), MetreTest):
            return replace(result, metre_obstacle=metre)
        before = Decision(result.answer, result.ground, result.reason)
        after = weigh_metre(before, metre, result.own_works, result.comparison)
        decision = hearing.allowed(after)
        return replace(result, **decision._asdict(), metre=metre, without_metre=before.answer)

    def _checked(
        self, claim: Claim, peers: Peers, hearing: "_Hearing", progress: Progress, in_full: bool
    ) -> Authentication:
        """Answer by words, but withhold a yes if a control gets one or if it rests on quoting."""
        result = hearing.result()
        if result.answer is not Answer.YES and not (in_full and hearing.can_answer):
            return result
        controls = self._tried_controls(claim, peers, progress)
        phrases, flags = self._phrases.find(claim.pool, claim.author)
        without = None
        if in_full or phrases.excessive:
            enough = all((~of_text).any() for of_text in flags.values())
            enough &= int((~flags[claim.text]).sum()) >= SHORTEST
            without = hearing.result(flags).answer if enough else Answer.UNSURE
        result = replace(result, controls=controls, phrases=phrases, without_phrases=without)
        if result.answer is not Answer.YES:
            return result
        if claim.text in self._imitations.get(claim.author, ()):
            return replace(result, **unsure(AbstentionReason.KNOWN_IMITATION)._asdict())
        if any(control.answer is Answer.YES for control in controls):
            return replace(result, **unsure(AbstentionReason.CONTROL_PASSES)._asdict())
        if phrases.excessive and without is not Answer.YES:
            return replace(result, **unsure(AbstentionReason.BORROWED_PHRASES)._asdict())
        return result

    def _peers(self, claim: Claim) -> Peers:
        return self._kinship.peers(claim.known, claim.strangers) if claim.strangers else {}

    def _tried_controls(
        self, claim: Claim, peers: Peers, progress: Progress
    ) -> tuple[Control, ...]:
        """Claim for the author each marked imitation, and the peers' works if they are few."""
        marked = self._imitations.get(claim.author, ())
        works = [work for of_peer in peers.values() for work in of_peer]
        few = works if len(works) < FEWEST_TRIALS else []
        unmarked = (max(work.texts, key=self.corpus.length.__getitem__) for work in few)

        def tried(text: str) -> Control:
            control = self.claim(text, claim.author, progress)
            found = _Hearing(control, self._peers(control), self._maker, progress).result()
            return Control(
                text, text in marked, found.answer, found.reason, found.score, found.own_works
            )

        return tuple(
            self._controls((text, claim.author), partial(tried, text))
            for text in dict.fromkeys([*marked, *unmarked])
            if text != claim.text
        )


class _Hearing:
    """This weighs one claim on its text alone, before any check of controls or of quoting."""

    def __init__(self, claim: Claim, peers: Peers, maker: ClaimMaker, progress: Progress) -> None:
        self._claim, self._corpus = claim, maker.corpus
        self._witnesses = witnesses_for(maker.family)
        self._overlapping = _overlapping(claim, maker.references)
        self._obstacle = self._first_obstacle()
        # With few strangers, the author's own works can still say no.
        self.can_answer = self._obstacle in (None, AbstentionReason.FEW_STRANGERS)
        trials = None if self._obstacle else maker.trials(claim, progress)
        self._comparer = Comparer(maker, claim, peers, trials)

    def _first_obstacle(self) -> AbstentionReason | None:
        """Return the first reason why the claim can have no yes, if there is one."""
        claim, corpus = self._claim, self._corpus
        if self._overlapping:
            return AbstentionReason.SHARED_PASSAGES
        if claim.known[0].name == corpus.work[claim.text]:
            return AbstentionReason.SAME_WORK
        if not claim.strangers:
            return AbstentionReason.NO_STRANGERS
        if corpus.length[claim.text] < SHORTEST:
            return AbstentionReason.SHORT
        if len({work.author for work in claim.strangers}) < FEWEST_STRANGERS:
            return AbstentionReason.FEW_STRANGERS
        return None

    def allowed(self, decision: Decision) -> Decision:
        """Return a decision, or no answer if an obstacle forbids it."""
        if self._obstacle and not (self.can_answer and decision.answer is Answer.NO):
            return unsure(self._obstacle)
        return decision

    def result(self, without: Mapping[str, Flags] = {}) -> Authentication:
        """Answer the claim, leaving out of each text any tokens that `without` flags."""
        claim, corpus = self._claim, self._corpus
        own = None
        if self.can_answer or self._obstacle is AbstentionReason.NO_STRANGERS:
            own = compare_with_own_works(self._witnesses, corpus, claim.pool, without)
        vouched = own is not None and own.answer is Answer.YES
        others = self._comparer.compare(vouched, without.get(claim.text))
        decision = self.allowed(weigh(own, others))
        return Authentication(
            claim.text,
            claim.author,
            corpus.length[claim.text],
            *decision,
            own_works=own,
            comparison=others,
            known_works=len(claim.known),
            stranger_authors=len({work.author for work in claim.strangers}),
            overlapping=self._overlapping,
        )


def _overlapping(claim: Claim, references: References) -> tuple[str, ...]:
    pairs = ({pair.first, pair.second} for pair in references.corpus.overlaps if pair.joins)
    twins = {other for pair in pairs if claim.text in pair for other in pair - {claim.text}}
    return tuple(sorted(text for text in twins if references.labels.get(text) == claim.author))


def oddness(claim: Authentication) -> tuple[float, float]:
    """Return a sort key that puts first the text that lies furthest beyond the author's range.

    Deviations are compared, and not distances or scores, which depend on the text's length.
    """
    testimonies = claim.own_works.testimonies if claim.own_works else ()
    return -sum(testimony.deviation() for testimony in testimonies), claim.score
