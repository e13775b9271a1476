"""This module finds works by other authors, from which the search for unknown authors learns."""

from collections.abc import Mapping
from dataclasses import dataclass

from workbench.analysis.arrays import Ints
from workbench.analysis.features.corpus import Corpus
from workbench.analysis.features.spec import Family
from workbench.analysis.features.vectoriser import Vectoriser, countable
from workbench.analysis.seams.language_profile import SHORTEST_STRANGER
from workbench.progress import Progress
from workbench.questions.seams.scanned import ScannedText
from workbench.study.references.borrowed import all_references
from workbench.study.snapshot import Snapshot


@dataclass(frozen=True, eq=False)
class StrangerWorks:
    """This holds the texts of each work by others, in a corpus that also has the text scanned."""

    corpus: Corpus
    scanned: tuple[str, ...]
    works: Mapping[str, tuple[str, ...]]

    @property
    def key(self) -> tuple[object, ...]:
        """This is a cache key for whatever is computed from these works."""
        return self.corpus.fingerprint, *self.works.items()

    def counted(self, family: Family) -> tuple[Vectoriser, dict[str, Ints]]:
        """Return a family's vectoriser, and the tokens of each work that has the family's layer."""
        vectoriser = Vectoriser.of(self.corpus, family, self.scanned)
        return vectoriser, {
            work: vectoriser.stream.joined(texts)
            for work, texts in self.works.items()
            if len(countable(self.corpus, family, texts)) == len(texts)
        }


def strangers_to(
    snapshot: Snapshot, text: ScannedText, partition: str | None, progress: Progress
) -> StrangerWorks:
    """Return the works by other people, the study's or borrowed, that are long enough to serve."""
    references = all_references(snapshot, partition, progress)
    column, length = snapshot.labels.analyst.get(partition or "", {}), references.corpus.length
    works = references.strangers_to(text.ids, {column.get(id) for id in text.ids})
    long = {w: ids for w, ids in works.items() if sum(length[t] for t in ids) >= SHORTEST_STRANGER}
    return StrangerWorks(references.corpus, tuple(text.ids), long)
