"""This module words what a text's date adds to a claim of authorship."""

from workbench.analysis.authorship.answer import Answer
from workbench.analysis.dating.contemporaries import OfItsTime
from workbench.analysis.dating.dates import year_words
from workbench.questions.wording import count


def time_sentence(time: OfItsTime | None, author: str) -> str:
    """Say how a text compares with the author's works of its time, or "" if it was not compared."""
    if time is None:
        return ""
    finding = "fits" if time.fits else "lies at the edge of"
    finding = "lies outside" if time.test.answer is Answer.NO else finding
    works = f"{count(len(time.works), 'work')} of that time ({year_words(*time.span)})"
    drift = " It goes on where the drift of the dated works leads." if time.continues_drift else ""
    return f"Dated {year_words(time.year)}, it {finding} the range of {author}'s {works}.{drift}"
