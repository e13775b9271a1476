"""This module gives texts short, distinct names for use in charts and figures."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache

from workbench.questions.explore.result import Exploration
from workbench.render.cutting import distinct
from workbench.render.plain import one_line


def own_titles(texts: Sequence[str], titles: Iterable[str]) -> list[str]:
    """Return the texts' titles, with the id added to each title that several texts share."""
    titles = list(titles)
    times, pairs = Counter(titles), zip(titles, texts, strict=True)
    return [title if times[title] == 1 else f"{title} ({id})" for title, id in pairs]


def short_titles(texts: Sequence[str], titles: Iterable[str], width: int) -> list[str]:
    """Return the texts' `own_titles`, cut to `width` so that no two are alike."""
    return distinct(own_titles([*map(one_line, texts)], map(one_line, titles)), width)


@lru_cache(8)  # the app asks again at each move of the cursor
def text_names(seen: Exploration, width: int) -> list[str]:
    """Return a short, distinct name for each text of a view, in the order of `seen.texts`."""
    return short_titles(seen.texts, seen.titles, width)
