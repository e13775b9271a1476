"""This module gives texts short, distinct names for use in charts and figures."""

from collections import Counter
from collections.abc import Sequence

from workbench.questions.explore.views import Exploration
from workbench.render.cutting import distinct
from workbench.render.plain import one_line
from workbench.study.snapshot import Snapshot


def short_titles(snapshot: Snapshot, texts: Sequence[str], width: int) -> list[str]:
    """Return the texts' titles, cut to `width`. Texts that share a title get their ids added."""
    titles = [one_line(snapshot.title_of(text)) for text in texts]
    times, pairs = Counter(titles), zip(titles, texts, strict=True)
    return distinct([t if times[t] == 1 else f"{t} ({one_line(id)})" for t, id in pairs], width)


def text_names(seen: Exploration, width: int) -> list[str]:
    """Return a short, distinct name for each text of a view, in the order of `seen.texts`."""
    key = "names", width, *map(seen.title, seen.texts), *seen.texts
    return seen.corpus.findings(key, lambda: short_titles(seen.snapshot, seen.texts, width))
