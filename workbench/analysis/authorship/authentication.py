"""Is this text by this author? It is tested against strangers, and against the author's own."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property, partial
from zlib import crc32

import numpy as np

from workbench.analysis.arrays import Floats
from workbench.analysis.authorship.excerpts import LONGEST_PASSAGE, SEGMENT
from workbench.analysis.authorship.impostors import Impostors
from workbench.analysis.authorship.known import KnownWorks, Work, author_weights
from workbench.analysis.authorship.likelihood import Answer, RatioCurve, decide, standing
from workbench.analysis.authorship.own_range import OwnRange, comparable_texts
from workbench.analysis.authorship.space import AuthorProfile, CohortNormaliser, StrangerSpace
from workbench.analysis.authorship.trials import (
    KnownClaim,
    Passages,
    TrialGroup,
    Trials,
    nearest_trials,
)
from workbench.analysis.features.blocks import encode, group_means
from workbench.analysis.features.spec import Family
from workbench.analysis.memo import Memo
from workbench.errors import InputError
from workbench.progress import Progress, silent

FEWEST_STRANGERS = 3  # authors: a trial holds one of them out, and two must be left
SHORTEST = SEGMENT  # tokens: a shorter text has a score, but no answer
_SHORTEST_CUT = 8  # segments: a text is cut to match the author's own, but no shorter than this
_WORK_GROUPS = 4


class AbstentionReason(Enum):
    """Why there can be no yes, whatever the score."""

    SHARED_PASSAGES = auto()
    SAME_WORK = auto()
    NO_STRANGERS = auto()
    FEW_STRANGERS = auto()
    SHORT = auto()
    FEW_TRIALS = auto()


@dataclass(frozen=True, eq=False)
class Weighing:
    """A claim's working, for whoever wants to see more than the answer."""

    space: StrangerSpace
    normaliser: CohortNormaliser
    profile: AuthorProfile
    passages: list[range]
    length: int  # of a passage, in segments


@dataclass(frozen=True, eq=False)
class Authentication:
    text: str
    author: str
    tokens: int
    answer: Answer
    score: float  # in sds above the strangers; with none, a plain cosine
    log10_lr: float | None
    curve: RatioCurve | None
    trials: Trials | None
    own: OwnRange | None
    known: Sequence[Work]
    strangers: Sequence[Work]
    hindrance: AbstentionReason | None
    overlapping: Sequence[str]  # the author's texts that share passages with it
    nearer: str | None  # a stranger who is nearer still, where the answer would else be yes
    weighing: Weighing = field(repr=False)

    @property
    def doubted(self) -> bool:
        return self.own is not None and self.score < self.own.line

    @property
    def passage_tokens(self) -> int:
        return min(self.weighing.length * SEGMENT, self.tokens)

    @property
    def stranger_authors(self) -> int:
        return len({work.author for work in self.strangers})

    @cached_property
    def stranger_scores(self) -> dict[Work, float]:
        """Each stranger's work, cut and scored as the text is."""
        if not self.strangers:
            return {}
        each = self.weighing
        longest = [
            max(w.texts, key=lambda t: len(each.space.known.excerpt(t))) for w in self.strangers
        ]
        passages = Passages(each.space, each.normaliser, longest, each.length)
        scores = each.profile.scores(passages.placed)
        means = (float(scores[rows].mean()) for rows in passages.rows.values())
        return dict(zip(self.strangers, means, strict=True))


class Authenticator:
    """Spaces and trials are kept, so that many claims cost little more than one."""

    def __init__(self, known: KnownWorks, seed: int = 0) -> None:
        self.known, self._seed = known, seed
        self._spaces, self._groups, self._trials = Memo(48), Memo(16), Memo(32)
        self._impostors = Memo(4)

    def _space(self, works: Sequence[Work], plain: bool = False) -> StrangerSpace:
        return self._spaces((*works, plain), lambda: StrangerSpace(self.known, works, plain))

    def _without(self, authors: frozenset[str]) -> list[Work]:
        """A work that one of them shares with another author goes too."""
        theirs = {work.name for work in self.known.strangers if work.author in authors}
        return [work for work in self.known.strangers if work.name not in theirs]

    def _fitted_for(self, author: str, strangers: Sequence[Work], work: str) -> list[Work]:
        """The strangers who make the space. Others go with the author and the work, in groups."""
        allowed, works = set(strangers), self._without(self.known.held_with(author))
        if any(each.name == work for each in works):
            group = crc32(work.encode()) % _WORK_GROUPS
            others = [w for w in works if crc32(w.name.encode()) % _WORK_GROUPS != group]
            works = others if len(others) >= 2 * _WORK_GROUPS else works
        works = [each for each in works if each in allowed]
        return works if len(works) > 1 else list(strangers)

    def _known_works(
        self, text: str, author: str
    ) -> tuple[list[Work], AbstentionReason | None, list[str]]:
        corpus, canon = self.known.corpus, self.known.canons.get(author, [])
        pairs = ({each.first, each.second} for each in corpus.overlaps if each.joins)
        twins = {other for pair in pairs if text in pair for other in pair - {text}}
        overlapping = sorted(t for t in twins if self.known.labels.get(t) == author)
        hindrance = AbstentionReason.SHARED_PASSAGES if overlapping else None
        if works := [work for work in canon if work.name != corpus.work[text]]:
            return works, hindrance, overlapping
        if rest := [other for work in canon for other in work.texts if other != text]:
            return self.known.works(rest), hindrance or AbstentionReason.SAME_WORK, overlapping
        cause = f"{author} has no other text in its language to compare it with"
        raise InputError(f'Text "{text}"', cause, f"Label a work of {author}'s.")

    def authenticate(self, text: str, author: str, progress: Progress = silent) -> Authentication:
        corpus = self.known.corpus
        if not (tokens := corpus.length[text]):
            raise InputError(f'Text "{text}"', "it has no words", "Check how it is read.")
        progress("Counting the known works", 0, 0)
        known, hindrance, overlapping = self._known_works(text, author)
        theirs = {corpus.work[text], *(work.name for work in known)}
        strangers = [w for w in self.known.strangers if w.author != author and w.name not in theirs]
        strangers = strangers if len(strangers) > 1 else []
        weighing = self._weighing(text, author, known, strangers)
        space, passages = weighing.space, weighing.passages
        points = space.points(space.values(self.known.excerpt(text), passages))
        score = weighing.profile.scores(weighing.normaliser.place(points)).mean(keepdims=True)
        own = self._own_range(weighing, known)

        if not strangers:
            hindrance = hindrance or AbstentionReason.NO_STRANGERS
        elif tokens < SHORTEST:
            hindrance = hindrance or AbstentionReason.SHORT
        elif len({work.author for work in strangers}) < FEWEST_STRANGERS:
            hindrance = hindrance or AbstentionReason.FEW_STRANGERS
        trials = None
        if hindrance is None:
            trials = nearest_trials(
                partial(self._tried, author, progress), weighing.length, len(known)
            )
            hindrance = None if trials else AbstentionReason.FEW_TRIALS
        curve = trials.curve(corpus.work[text]) if trials else None
        ratio: Floats = curve(score) if curve else np.zeros(1)
        # The author's own range can say no without any trials.
        stands = hindrance in (None, AbstentionReason.FEW_STRANGERS, AbstentionReason.FEW_TRIALS)
        yes, no = decide(ratio, standing(score, own if stands else None))
        nearer = _nearer_stranger(weighing, strangers, points) if yes[0] else None
        return Authentication(
            text=text,
            author=author,
            tokens=tokens,
            answer=Answer.YES if yes[0] and not nearer else Answer.NO if no[0] else Answer.UNSURE,
            score=float(score[0]),
            log10_lr=float(ratio[0]) if curve else None,
            curve=curve,
            trials=trials,
            own=own,
            known=known,
            strangers=strangers,
            hindrance=hindrance,
            overlapping=overlapping,
            nearer=nearer,
            weighing=weighing,
        )

    def _weighing(
        self, text: str, author: str, known: Sequence[Work], strangers: Sequence[Work]
    ) -> Weighing:
        if strangers:
            space = self._space(self._fitted_for(author, strangers, self.known.corpus.work[text]))
        else:
            space = self._space(known, plain=True)
        normaliser = CohortNormaliser(space.of_works(strangers), author_weights(strangers))
        usual = np.median([len(self.known.excerpt(own)) for work in known for own in work.texts])
        excerpt = self.known.excerpt(text)
        # A longer text would score higher than the author's own for its length alone.
        length = min(len(excerpt), LONGEST_PASSAGE, max(int(usual), _SHORTEST_CUT))
        profile = AuthorProfile(space, known, normaliser)
        return Weighing(space, normaliser, profile, excerpt.covering(length), length)

    def _own_range(self, weighing: Weighing, known: Sequence[Work]) -> OwnRange | None:
        if len(known) < 2:
            return None
        texts = comparable_texts(self.known, known, weighing.length)
        passages = Passages(weighing.space, weighing.normaliser, list(texts), weighing.length)
        independent = max(1, weighing.passages[-1].stop // weighing.length)
        return passages.own_range(weighing.profile, texts, independent)

    def _tried(self, author: str, progress: Progress, length: int, count: int) -> Trials:
        known, groups = self.known, self.known.groups
        # An author who is left out of the strangers still has works to be tried.
        outsider = author if not known.held_with(author) else None

        def group(authors: frozenset[str]) -> TrialGroup:
            canons = [[w for w in known.strangers if w.author == name] for name in sorted(authors)]
            own = [known.canons[outsider]] if outsider and authors == groups[0] else []
            return TrialGroup(self._space(self._without(authors)), [*own, *canons], length)

        def run() -> list[KnownClaim]:
            claims: dict[tuple[Work, str], KnownClaim] = {}
            for done, authors in enumerate(groups):
                progress("Trying the known works", done, len(groups))
                if len(self._without(authors)) > 1:
                    tried = self._groups((authors, outsider, length), partial(group, authors))
                    # Among few authors each is in two groups, and a trial must count once.
                    claims |= {(each.work, each.author): each for each in tried.claims(count)}
            return list(claims.values())

        key = "trials", known.strangers, outsider and known.canons[outsider], length, count
        return self._trials(
            (outsider, length, count), lambda: Trials(known.corpus.kept(key, run), length, count)
        )

    def impostors(self, claim: Authentication, family: Family) -> float | None:
        """General Impostors' score for the same claim, with the same strangers."""
        if not claim.strangers:
            return None
        counted = self._impostors(family, lambda: Impostors(self.known, family, self._seed))
        return counted.score(claim.text, claim.known, claim.strangers, claim.weighing.space.works)


def _nearer_stranger(weighing: Weighing, strangers: Sequence[Work], points: Floats) -> str | None:
    """Many unlike strangers must not outvote the one who is of the author's kind."""
    authors, author_of = encode([work.author for work in strangers])
    weights = np.array([work.weight for work in strangers])[:, None]
    means = group_means(weighing.normaliser.points * weights, author_of)
    text = points.mean(axis=0)
    cosines = means @ text / np.maximum(np.linalg.norm(means, axis=1), 1e-12)
    return authors[cosines.argmax()] if cosines.max() > weighing.profile.direction @ text else None


def oddest_first(claims: Sequence[Authentication]) -> list[Authentication]:
    """By how rarely the author's own works score as low. A bare score depends on the length."""
    return sorted(claims, key=lambda c: (c.own.share_below(c.score) if c.own else 1, c.score))
