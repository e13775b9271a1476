"""Author groups keep a label such as gender or period from passing a test on its authors' style.

If each author has one gender, a held-out novel is given to the gender of its author's other
novels, whether or not gender has any style. The independent units are then authors, not works.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from workbench.analysis.features.overlap import joined_works


@dataclass(frozen=True)
class AuthorGroups:
    """These groups say what is held out together and what may trade labels, given the authors.

    An author with one label is one group, which trades labels with other such groups. An author
    with several labels has a group for each work, and those trade labels only among themselves.
    """

    column: str
    """This is the name of the partition that holds the authors."""
    rows: tuple[tuple[str, str, str], ...]
    """A row has a text, its group and its stratum, which is its author if divided, or else ""."""
    whole_authors: int
    """This counts the authors of several works who have one label."""
    divided_authors: int
    """This counts the authors of several works who have more than one label."""

    @cached_property
    def group(self) -> dict[str, str]:
        """This maps each text to the group with which it is held out."""
        return {text: group for text, group, _ in self.rows}

    @cached_property
    def stratum(self) -> dict[str, str]:
        """This maps each text to its author if that author has several labels, or else to ""."""
        return {text: stratum for text, _, stratum in self.rows}


def author_groups(
    labels: Mapping[str, str], column: str, authors: Mapping[str, str], work: Mapping[str, str]
) -> AuthorGroups | None:
    """Group texts by author, so that a test of `labels` cannot pass on the authors' style alone.

    `authors` and `work` map each text to its author and its work, and `column` names the column
    that the authors come from. Return None if grouping by work already allows for the authors. A
    text with no author is taken to be the only work of an author of its own.
    """
    labels_of: dict[str, set[str]] = {}
    works_of: dict[str, set[str]] = {}
    for text in labels.keys() & authors.keys():
        labels_of.setdefault(authors[text], set()).add(labels[text])
        works_of.setdefault(authors[text], set()).add(work[text])
    prolific = {author for author, works in works_of.items() if len(works) > 1}
    divided = {author for author in prolific if len(labels_of[author]) > 1}
    whole: dict[str, list[str]] = {author: [] for author in sorted(prolific - divided)}
    stratum = dict.fromkeys(work, "")
    for text in sorted(work.keys() & authors.keys()):
        if authors[text] in whole:
            whole[authors[text]].append(text)
        elif authors[text] in divided:
            stratum[text] = authors[text]
    if not whole and len({stratum[text] for text in labels}) < 2:
        return None
    group = joined_works(work, whole.values())
    rows = tuple((text, group[text], stratum[text]) for text in sorted(work))
    return AuthorGroups(column, rows, len(whole), len(divided))
