"""What is said of a study that has just been started."""

from collections import Counter
from collections.abc import Iterator

from workbench.errors import listing
from workbench.report.wording import count
from workbench.study.starting import Started


def started_lines(started: Started) -> Iterator[str]:
    """What was guessed, and from where."""
    if started.kept_sheet:
        yield "The labels are those of the sheet that was there."
        return
    authors = Counter(started.proposal.labels["author"].values())
    if authors:
        names = listing((f"{name} ({n})" for name, n in sorted(authors.items())), 12)
        yield f"Authors, from {started.proposal.sources['author']}: {names}."
    others: dict[str, list[str]] = {}
    for name, source in started.proposal.sources.items():
        if name != "author":
            others.setdefault(source, []).append(name)
    for source, columns in others.items():
        yield f"From {source}: {listing(columns)}."
    if unnamed := len(started.proposal.texts) - authors.total():
        yield f"No author for {count(unnamed, 'text')}: give one on the Labels tab."
