"""This module groups dated works into the sets within which a drift of style is sought."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from zlib import crc32

import numpy as np

from workbench.analysis.arrays import Floats, Ints
from workbench.analysis.dating.dates import whole_year
from workbench.analysis.features.blocks import encode
from workbench.analysis.references.references import Work

FEWEST_DATES = 6  # different years, under which there is no test of drift
_FEWEST_FOLDS, _WORKS_FITTED = 10, 2000  # folds x works, past which several years share a fold


class Scope(StrEnum):
    """This says whose works a test of drift rests on, and how their authors are allowed for."""

    AUTHOR = "author"  # the works of one author, or works that have no author's name
    WITHIN_AUTHORS = "within authors"  # each work is compared with its own author's others
    ACROSS_AUTHORS = "across authors"  # authors are held out and shuffled whole


@dataclass(frozen=True)
class DatedSet:
    """These are the works from which one drift is learnt, each with its year."""

    scope: Scope
    works: tuple[Work, ...]
    dates: tuple[float, ...]

    @cached_property
    def years(self) -> Floats:
        """This holds the works' years as an array."""
        return np.array(self.dates)

    def stratum_of(self, author: str) -> str:
        """Return the name of the stratum, the works among which one of this author's is placed."""
        return author if self.scope is Scope.WITHIN_AUTHORS else ""

    @cached_property
    def strata(self) -> list[str]:
        """This names each work's stratum."""
        return [self.stratum_of(work.author) for work in self.works]

    @cached_property
    def groups(self) -> Ints:
        """This numbers the groups that are held out and shuffled whole, with a number a work.

        A group is an author's works of one year or, across authors, all of an author's works.
        """
        if self.scope is Scope.ACROSS_AUTHORS:
            return encode([work.author or f"\n{work.name}" for work in self.works])[1]
        pairs = zip(self.works, self.dates, strict=True)
        return encode([f"{work.author}\n{whole_year(year)}" for work, year in pairs])[1]

    def folds(self) -> list[Ints]:
        """Return the places of the works that are held out together, in each fold.

        Each group has a fold of its own, unless the works are many. Groups then share folds in an
        order that owes nothing to their dates, so that the folds suit shuffled dates equally well.
        """
        keys = {
            group: (stratum, crc32(work.name.encode()))
            for group, stratum, work in zip(
                self.groups.tolist(), self.strata, self.works, strict=True
            )
        }
        count = min(len(keys), max(_FEWEST_FOLDS, _WORKS_FITTED // len(self.works)))
        fold_of_group = np.argsort(sorted(keys, key=keys.__getitem__)) % count
        return [np.flatnonzero(fold_of_group[self.groups] == fold) for fold in range(count)]


def _dated_set(scope: Scope, years: Mapping[Work, float]) -> DatedSet:
    works = sorted(years, key=lambda work: (work.author, work.name))
    return DatedSet(scope, tuple(works), tuple(years[work] for work in works))


def _different_years(years: Mapping[Work, float]) -> int:
    return len(set(map(whole_year, years.values())))


def sets_within_authors(years: Mapping[Work, float]) -> list[DatedSet]:
    """Return a set for each author who has enough different dates, and one for all the others.

    The others need two dates each, and enough between them. A work whose author is "" is in no
    set, unless no work has an author.
    """
    canons: dict[str, dict[Work, float]] = {}
    for work, year in years.items():
        canons.setdefault(work.author, {})[work] = year
    if len(canons) > 1:
        canons.pop("", None)
    sizes = {author: _different_years(canons[author]) for author in sorted(canons)}
    sets = [_dated_set(Scope.AUTHOR, canons[a]) for a in sizes if sizes[a] >= FEWEST_DATES]
    others = [author for author, size in sizes.items() if 1 < size < FEWEST_DATES]
    if sum(sizes[author] - 1 for author in others) >= FEWEST_DATES:
        pooled = {work: year for author in others for work, year in canons[author].items()}
        sets.append(_dated_set(Scope.WITHIN_AUTHORS, pooled))
    return sets


def set_across_authors(years: Mapping[Work, float]) -> DatedSet | None:
    """Return all the works as one set, if they have enough authors and enough different dates.

    A work whose author is "" counts as the only work of an author of its own.
    """
    if not any(work.author for work in years) or _different_years(years) < FEWEST_DATES:
        return None
    dated = _dated_set(Scope.ACROSS_AUTHORS, years)
    return dated if dated.groups.max() + 1 >= FEWEST_DATES else None
