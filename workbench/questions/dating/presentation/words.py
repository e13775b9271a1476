"""This module says in sentences what the dates and the order of the works are."""

from collections.abc import Iterator, Sequence

from workbench.analysis.dating.dated_works import FEWEST_DATES, Scope
from workbench.analysis.dating.dates import year_words
from workbench.analysis.dating.drift import Drift, Strength
from workbench.analysis.dating.estimate import Estimate, Outcome
from workbench.analysis.dating.ordering import Ordering, Place
from workbench.errors import listing
from workbench.questions.dating.result import Chronology
from workbench.questions.wording import (
    count,
    items_line,
    joined,
    p_value,
)
from workbench.text.usual_spellings import UsualSpellings

_NOT_TIME = (
    "A firm place is firm in style, which need not be time. Verse and prose, or dialogue and "
    "exposition, fall into such an order whenever they were written."
)
_CANNOT = {
    Outcome.NO_DRIFT: "{whose} style is not shown to drift",
    Outcome.WEAK_DRIFT: "the drift of {whose} style is too weak to use",
    Outcome.FEW_DATES: f"that takes {{whose}} works of {FEWEST_DATES} other years",
    Outcome.NO_AUTHOR: "each author drifts in their own way, and it has none. Label it with one",
    Outcome.SHORT: "it is too short, since passages of its length are dated little better than by "
    "guessing",
    Outcome.UNLIKE: "it is unlike all the dated works, as a text of another kind or by another "
    "hand would be",
    Outcome.UNCOUNTABLE: "it is in another language than the dated works, or lacks what is counted",
}
_MOST_NAMED = 3  # works at each end of an order


def name_of(result: Chronology, work: str, texts: Sequence[str]) -> str:
    """Return the title of a work's only text, or else the work's name."""
    return result.titles[texts[0]] if len(texts) == 1 else work


def whose_works(drift: Drift) -> str:
    """Name in a few words the works whose drift was tested."""
    works = drift.dated.works
    authors = count(len({work.author or work.name for work in works}), "author")
    return {
        Scope.AUTHOR: works[0].author or "All works",
        Scope.WITHIN_AUTHORS: f"Within {authors}",
        Scope.ACROSS_AUTHORS: f"Across {authors}",
    }[drift.dated.scope]


def drift_sentence(drift: Drift) -> str:
    """Say whether a style drifts, with the held-out error beside that of guessing."""
    author, across = drift.dated.works[0].author, drift.dated.scope is Scope.ACROSS_AUTHORS
    subject = f"The style of {author}" if author else "The style"
    if drift.dated.scope is not Scope.AUTHOR:
        subject = f"{whose_works(drift)}, the style"
    finding = {
        Strength.USABLE: "drifts",
        Strength.WEAK: "drifts, but the drift is too weak to use",
        Strength.NONE: "is not shown to drift, so any drift is too weak to use",
    }[drift.strength]
    unseen = "an unseen author's work" if across else "an unseen work"
    p = "no p is possible" if drift.p is None else f"p {p_value(drift.p)}"
    return (
        f"{subject} {finding}: {unseen} is misdated by {drift.error:.1f} years on average, and by "
        f"{drift.guessing_error:.1f} by guessing ({p})."
    )


def date_words(found: Estimate) -> str:
    """Give a text's date in a few words, for a table."""
    if found.year is not None and found.earliest is not None:
        return f"{year_words(found.year)} ({year_words(found.earliest, found.latest)})"
    if found.outcome in (Outcome.LATER, Outcome.EARLIER):
        return f"{found.outcome} than any"
    return "cannot be dated"


def estimate_sentence(result: Chronology, found: Estimate) -> str:
    """Give a text's year and range with what they take for granted, or say why it has none."""
    title, own = result.titles[found.text], found.author and found.scope is not Scope.ACROSS_AUTHORS
    if found.span is None or found.outcome in _CANNOT:
        unnamed = "one author's" if found.outcome is Outcome.FEW_DATES else "the dated works'"
        why = _CANNOT[found.outcome].format(whose=f"{found.author}'s" if own else unnamed)
        return f"{title} cannot be dated: {why}."
    first, last = map(year_words, found.span)
    if_own = f", if it is by {found.author}" if own else ""
    if found.year is None or found.earliest is None:
        end = last if found.outcome is Outcome.LATER else first
        bound = f"after {year_words(found.latest)}" if found.latest is not None else ""
        bound = f"before {year_words(found.earliest)}" if found.earliest is not None else bound
        return (
            f"{title} is {found.outcome} than any dated work ({end}) in style, so it gets no year. "
            f"It is unlikely to be from {bound}{if_own}."
        )
    sides = [f"before {first}"] * found.may_be_earlier + [f"after {last}"] * found.may_be_later
    beyond = f" A work from {' or '.join(sides)}, beyond the dated ones, could look the same."
    return (
        f"{title} is from about {year_words(found.year)}, with a 90% range of "
        f"{year_words(found.earliest, found.latest)}{if_own}.{beyond if sides else ''}"
    )


def order_sentence(result: Chronology, ordering: Ordering) -> str:
    """Name the works at the two ends of an order, and say whether its direction is known."""
    names = [name_of(result, place.name, place.texts) for place in ordering.works]
    most = min(_MOST_NAMED, len(names) // 2)
    start, end = joined(names[:most]), joined(names[-most:])
    whose = f"The {len(names):,} works" + (f" of {ordering.author}" if ordering.author else "")
    way = "from early to late" if ordering.anchored else "and either end may be the early one"
    return f"{whose} run in style from {start} to {end}, {way}. Genre can make such an order too."


def place_words(place: Place) -> str:
    """Give the range of a place in an order, as in 21–24."""
    return str(place.first) if place.first == place.last else f"{place.first}–{place.last}"


def place_sentence(result: Chronology, ordering: Ordering, place: Place) -> str:
    """Say where a work stands in an order, or where another text would, and how firmly."""
    name, firm = name_of(result, place.name, place.texts), place_words(place)
    if place not in ordering.placed:
        return f"{name} is number {place.rank}, and {firm} in nine resamplings out of ten."
    near = ordering.works[max(place.rank - 2, 0) : place.rank]
    neighbours = joined(name_of(result, other.name, other.texts) for other in near)
    where = "between" if len(near) > 1 else "before" if place.rank == 1 else "after"
    return (
        f"{name} has no say in the order. It would stand {where} {neighbours}, as number "
        f"{place.rank} ({firm}), which is no evidence of who wrote it."
    )


def marker_sentences(
    result: Chronology, ordering: Ordering, spellings: UsualSpellings
) -> Iterator[str]:
    """Yield the items that mark the two ends of an order."""
    for end, items in zip(("beginning", "end"), ordering.markers, strict=True):
        yield f"Commoner at the {end}: {items_line(items, result.family, spellings)}."


def answers(result: Chronology) -> list[str]:
    """Return the result's findings as sentences, with the texts' dates or places first."""
    dates = [estimate_sentence(result, found) for found in result.estimates]
    places = [
        place_sentence(result, ordering, place)
        for ordering in result.orderings
        for place in (*ordering.works, *ordering.placed)
        if not set(place.texts).isdisjoint(result.asked)
    ]
    orders = [order_sentence(result, ordering) for ordering in result.orderings]
    return [*dates, *places, *map(drift_sentence, result.drifts), *orders]


def cautions(result: Chronology) -> list[str]:
    """Return all that a reader must know, to believe the dates or the order."""
    return [*warnings(result), *limits(result)]


def warnings(result: Chronology) -> Iterator[str]:
    """Yield what casts doubt on these particular dates, or on this order."""
    authors = [d.dated.works[0].author for d in result.drifts if d.dated.scope is Scope.AUTHOR]
    if "" in (*authors, *(ordering.author for ordering in result.orderings)):
        yield (
            "No authors are labelled, so the works are taken for one author's. If they are not, "
            "the difference between authors can pass for time."
        )
    for ordering in result.orderings:
        middle = (len(ordering.works) + 1) / 2
        astray = [p for p in ordering.works if p.stage * (p.rank - middle) < 0]
        if names := listing(name_of(result, place.name, place.texts) for place in astray):
            yield f"Placed by the other works, these fall in the wrong half: {names}."


def limits(result: Chronology) -> Iterator[str]:
    """Yield what no such dates, or no such order, can show."""
    if any(found.span for found in result.estimates):
        yield (
            "A range holds nine in ten works of the same kind and period as the dated ones. A work "
            "from outside that period is usually put inside it, near the end."
        )
    if any(drift.strength is not Strength.NONE for drift in result.drifts):
        yield "A change of genre or of edition over the years would show as drift too."
    if result.orderings:
        yield _NOT_TIME
