"""This module tests a corpus's dated works for drift, and dates other texts by them."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from workbench.analysis.dating.dated_works import (
    DatedSet,
    set_across_authors,
    sets_within_authors,
)
from workbench.analysis.dating.dates import whole_year
from workbench.analysis.dating.drift import Drift, Strength, drift_of, strength_of
from workbench.analysis.dating.estimate import Estimate, Outcome, estimate
from workbench.analysis.dating.space import DATING_WORDS
from workbench.analysis.dating.validation import CrossValidation
from workbench.analysis.features.corpus import Corpus
from workbench.analysis.features.spec import Family
from workbench.analysis.memo import Memo
from workbench.analysis.methods.nulls import Null, holm, settled
from workbench.analysis.references.references import Work
from workbench.analysis.spaces.space import SEGMENT
from workbench.progress import Progress, silent

SHORTEST = SEGMENT  # tokens, under which a work neither has a date estimated nor teaches any
PERMUTATIONS = 1000
_SPARE_FITS = 4  # kept beside one for each set, for sets from which a dated text is held out
_OUTCOMES = {
    Strength.USABLE: Outcome.DATED,
    Strength.NONE: Outcome.NO_DRIFT,
    Strength.WEAK: Outcome.WEAK_DRIFT,
}

Years = Mapping[Work, float]
"""This maps each dated work to its year."""


class Dater:
    """A dater tests dated works for drift, and dates texts. All must be in one language."""

    def __init__(
        self,
        corpus: Corpus,
        years: Years,
        family: Family = DATING_WORDS,
        seed: int = 0,
        alpha: float = 0.05,
        progress: Progress = silent,
    ) -> None:
        self.corpus, self.years, self._family = corpus, years, family
        self._seed, self._alpha, self._progress = seed, alpha, progress
        room = len(sets_within_authors(years)) + _SPARE_FITS
        self._validations, self._nulls = Memo(room), Memo(2 * room)

    @property
    def can_test(self) -> bool:
        """This is true if there are enough dates for any test of drift."""
        return bool(sets_within_authors(self.years) or set_across_authors(self.years))

    def drifts(self, across_authors: bool = False) -> list[Drift]:
        """Test each set of works that can be tested within authors.

        The test across authors is added if it is asked for, or if there is no other.
        """
        sets = sets_within_authors(self.years)
        tests = self._tests(sets)
        if (across_authors or not sets) and (every := set_across_authors(self.years)):
            tests |= self._tests([every])
        return [drift_of(self._validation(dated), *tests[dated], self._alpha) for dated in tests]

    def date(self, text: str, author: str) -> Estimate:
        """Date a text that is taken to be by `author`, which is "" if that is not known.

        The text's own work is held out and, if that is dated, so are its author's other works of
        the same year. The drift must then be usable both with those works and without them.
        """
        found, validation = self._means_of_dating(self.years, text, author)
        if validation and len(others := self._without(self.corpus.work[text])) < len(self.years):
            found, validation = self._means_of_dating(others, text, author)
        if validation is None:
            return found
        if self.corpus.length[text] < SHORTEST:
            return replace(found, outcome=Outcome.SHORT)
        return estimate(validation, text, found.author)

    def _means_of_dating(
        self, years: Years, text: str, author: str
    ) -> tuple[Estimate, CrossValidation | None]:
        """Find the set of works that can date an author's text, or else the reason why none can."""
        sets, named = sets_within_authors(years), {work.author for work in years} - {""}
        if not named:
            author = ""
        elif sets and len(named) == 1:  # a text with no name is dated as the only author's
            author = author or min(named)
        dated = next((s for s in sets if any(work.author == author for work in s.works)), None)
        if dated is None and (dated := set_across_authors(years)):
            sets = [dated]
        if dated is None:
            outcome = Outcome.NO_AUTHOR if sets and not author else Outcome.FEW_DATES
            return Estimate(text, author, outcome), None
        validation = self._validation(dated)
        outcome = _OUTCOMES[strength_of(validation, self._tests(sets)[dated][1], self._alpha)]
        usable = validation if outcome is Outcome.DATED else None
        return Estimate(text, author, outcome, dated.scope), usable

    def _without(self, name: str) -> Years:
        """Return the years without a work, and without its author's other works of its year."""
        keys = {work: (work.author, whole_year(year)) for work, year in self.years.items()}
        held_out = {key for work, key in keys.items() if work.name == name}
        return {work: year for work, year in self.years.items() if keys[work] not in held_out}

    def _validation(self, dated: DatedSet) -> CrossValidation:
        fit = partial(CrossValidation, self.corpus, dated, self._family, self._progress)
        return self._validations(dated, fit)

    def _null(self, dated: DatedSet, permutations: int) -> Null:
        return self._nulls(
            (dated, permutations),
            lambda: self._validation(dated).null(permutations, self._seed, self._alpha),
        )

    def _tests(self, sets: list[DatedSet]) -> dict[DatedSet, tuple[Null, float | None]]:
        """Return each set's null, with its p-value after Holm's correction for the other sets."""
        thresholds = [self._alpha / (rank + 1) for rank in range(len(sets))]
        nulls = [
            settled(partial(self._null, dated), lambda null: null, PERMUTATIONS, thresholds)
            for dated in sets
        ]
        adjusted = holm([null.p for null in nulls])
        return dict(zip(sets, zip(nulls, adjusted, strict=True), strict=True))
