"""This module finds the works, the authors and the dates that a study gives to dating."""

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cached_property

from workbench.analysis.dating.dater import SHORTEST
from workbench.analysis.dating.dates import STAGES, Date, is_stage, read_dates
from workbench.analysis.dating.space import DATING_WORDS
from workbench.analysis.dating.years import WorkYears, work_years
from workbench.analysis.features.language_groups import corpus_languages
from workbench.analysis.features.vectoriser import Vectoriser, countable
from workbench.analysis.references.references import References, Work
from workbench.errors import InputError, attempt, listing
from workbench.study.labels.placeholders import is_nobody
from workbench.study.manifest.views import ViewEntry
from workbench.study.references.own import own_references
from workbench.study.selection import fold, known
from workbench.study.snapshot import Snapshot
from workbench.study.texts.passages import host_and_range

MOST_WORKS = 3000


class Material:
    """This resolves a view of time against a study.

    The works are the selected texts that are not in dispute, in the commonest language among those
    that have dates. `problems` names each of the others that a user would expect to count.
    """

    def __init__(self, snapshot: Snapshot, view: ViewEntry) -> None:
        self.snapshot, self.corpus, sheet = snapshot, snapshot.corpus, snapshot.labels.analyst
        self.column = (
            known(view.partition, sheet, "Column") if view.partition else snapshot.date_column
        )
        self.typed: Mapping[str, str] = sheet.get(self.column or "", {})
        named = snapshot.families.named([view.features]) if view.features else [DATING_WORDS]
        self.family = named[0]
        self.texts = [text for text in snapshot.select(view.texts) if self.corpus.length.get(text)]
        if not self.texts:
            raise InputError(str(snapshot.folder), "it has no text to look at", "Add some.")
        names = snapshot.author_column or attempt(snapshot.names_partition)
        self._names = names if isinstance(names, str) and names != self.column else None
        self._authors = {
            text: name
            for text, name in sheet.get(self._names or "", {}).items()
            if not is_nobody(name)
        }
        self.problems: list[InputError] = []
        self.left_out: set[str] = set()  # the texts that those name
        self.comparable = self._comparable()
        """These are all the study's texts that can be measured beside the works."""
        self.works = list(self._works())
        if len(self.works) > MOST_WORKS:
            cause = f"it has {len(self.works):,} works, and {MOST_WORKS:,} is the most to be dated"
            raise InputError(str(snapshot.folder), cause, "Select fewer, as with --texts.")

    def _comparable(self) -> set[str]:
        corpus, passage = self.corpus, self.snapshot.catalogue.passage
        groups = corpus_languages(corpus, {passage.id: passage.host} if passage else {})
        telling = [text for text in self.texts if text in self.typed] or self.texts
        [(language, _)] = Counter(groups[text] for text in telling).most_common(1)
        alike = [text for text in corpus.tokens if groups[text] == language]
        comparable = set(countable(corpus, self.family, alike))
        if comparable.isdisjoint(self.texts) or self.family.problem:
            # This raises the error that says what the texts lack.
            Vectoriser.of(corpus, self.family, alike)
        others = [text for text in self.texts if text not in comparable]
        self._leave_out(others, "of another language, or without what is counted", "Check it.")
        return comparable

    def _works(self) -> Iterator[Work]:
        undisputed = set(own_references(self.snapshot, self._names).texts)
        doubted = [text for text in self.texts if text in self.typed and text not in undisputed]
        self._leave_out(doubted, "disputed", "Name it, to have it dated by its style.")
        texts = self.comparable.intersection(self.texts, undisputed)
        labels = {text: self._authors.get(text, "") for text in texts}
        works = References.labelled(self.corpus, labels).works
        hands = Counter(work.name for work in works if work.author)
        joint, short = list[str](), list[str]()
        for work in works:
            if hands[work.name] > bool(work.author):
                joint += work.texts
            elif work.tokens < SHORTEST:
                short += work.texts
            else:
                yield work
        self._leave_out(
            joint, "part of a work that has several authors", "Make it a work of its own."
        )
        self._leave_out(
            short, f"under {SHORTEST} words", "Join short texts of one year with `pool`."
        )

    def _leave_out(self, texts: list[str], why: str, remedy: str) -> None:
        if texts:
            self.left_out.update(texts)
            cause = f"nothing is learnt from a text that is {why}"
            self.problems.append(InputError(listing(texts, 4), cause, remedy))

    @cached_property
    def dated(self) -> WorkYears:
        """This holds the years of the works that have usable dates, and the faults in the rest."""
        return work_years(self.works, self.typed)

    @cached_property
    def stages(self) -> dict[str, int]:
        """This maps each work that is called early to −1, and each that is called late to 1."""
        stages = {}
        for work in self.works:
            cells = (self.typed.get(text, "") for text in work.texts)
            if len(said := {STAGES[fold(cell)] for cell in cells if is_stage(cell)}) > 1:
                self._leave_out(
                    [*work.texts], "both early and late", "Give a work's parts one date."
                )
            elif any(said):
                stages[work.name] = said.pop()
        return stages

    def undated(self) -> list[str]:
        """Return the texts that have no date, or one too vague to learn from."""
        dates = read_dates(self.typed)
        taught = {text for work in self.dated.years for text in work.texts}

        def is_vague(text: str) -> bool:
            return isinstance(date := dates[text], Date) and date.vague and text not in taught

        return [text for text in self.texts if text not in dates or is_vague(text)]

    def author_of(self, text: str) -> str:
        """Return the author for whom a text or a passage is claimed or labelled, or else ""."""
        if (entry := self.snapshot.disputed.get(text)) and (claimed := entry.author):
            labels = (name for name in self._authors.values() if fold(name) == fold(claimed))
            return next(labels, claimed)
        if text not in self._authors and (
            parts := host_and_range(text, self.snapshot.catalogue.ids)
        ):
            return self.author_of(parts[0])
        return self._authors.get(text, "")
