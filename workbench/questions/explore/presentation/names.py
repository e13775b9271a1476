"""This module gives texts short, distinct names for use in charts and figures."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache

from workbench.questions.explore.result import Exploration
from workbench.render.cutting import distinct
from workbench.render.plain import one_line


def short_titles(texts: Sequence[str], titles: Iterable[str], width: int) -> list[str]:
    """Return the texts' titles, cut to `width`. Texts that share a title get their ids added."""
    titles = [one_line(title) for title in titles]
    times, pairs = Counter(titles), zip(titles, texts, strict=True)
    return distinct([t if times[t] == 1 else f"{t} ({one_line(id)})" for t, id in pairs], width)


@lru_cache(8)  # the app asks again at each move of the cursor
def text_names(seen: Exploration, width: int) -> list[str]:
    """Return a short, distinct name for each text of a view, in the order of `seen.texts`."""
    return short_titles(seen.texts, seen.titles, width)
