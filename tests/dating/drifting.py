"""Seeded works whose style drifts with the years, as strongly as asked."""

from tests.generated import Made, words
from workbench.analysis.dating.years import work_years
from workbench.analysis.references.references import References

YEARS = range(1850, 1890, 2)


def career(author="ann", years=YEARS, drift=0.02, length=2000, work=0.05, seed=0, style=0.3):
    """One work a year, with ids such as ann-1850. `drift` is the bend that each year adds."""
    made = Made(sheet={"author": {}, "date": {}})
    for year in years:
        text = f"{author}-{year}" + "b" * (f"{author}-{year}" in made.texts)
        bends = {"author": (author, style), "time": ("all", drift * (year - 1870))}
        made.texts[text] = words(length, seed, text, work=(text, work), **bends)
        made.works[text] = text
        made.sheet["author"][text], made.sheet["date"][text] = author, str(year)
    return made


def undated(made):
    """The same works, with their dates left open."""
    return Made(made.texts, made.works, {"author": made.sheet["author"]})


def corpus_and_years(made):
    corpus = made.prepared().corpus
    works = References.labelled(corpus, made.sheet["author"]).works
    return corpus, work_years(works, made.sheet["date"]).years
