"""The figures of dating, against a naive regression and against careers whose truth is known."""

import numpy as np
import pytest
from scipy.stats import spearmanr
from sklearn.linear_model import Ridge

from tests.dating.drifting import YEARS, career, corpus_and_years, undated
from tests.generated import Made, words
from workbench.analysis.dating.dated_works import Scope
from workbench.analysis.dating.dater import Dater
from workbench.analysis.dating.drift import Strength
from workbench.analysis.dating.estimate import Outcome
from workbench.analysis.dating.ordering import order_works
from workbench.analysis.dating.space import DATING_WORDS, fit_space
from workbench.analysis.spaces.space import Span
from workbench.progress import silent


def dater_of(made):
    return Dater(*corpus_and_years(made))


@pytest.fixture(scope="module")
def dater():
    made = career(years=[*YEARS, 1870], length=4000) | undated(
        career(years=[1855, 1871, 1930, 1800])
    )
    made |= undated(career(years=[1867], length=500)) | undated(career(years=[1869], length=100))
    made |= undated(career(years=range(1851, 1890, 4), length=4000))
    made.texts["alien"], made.works["alien"] = words(4000, genre=("law", 0.8)), "alien"
    return dater_of(made)


def test_a_held_out_year_is_that_of_a_ridge_regression_fitted_without_its_whole_year(dater):
    [drift], corpus = dater.drifts(), dater.corpus
    works, years = drift.dated.works, drift.dated.years
    rest = years != 1870
    space = fit_space(
        corpus, [w for w, kept in zip(works, rest, strict=True) if kept], DATING_WORDS
    )
    points = space.transform(corpus, [Span(w.texts[0], 0, w.tokens) for w in works])
    ridge = Ridge(0.05 * (points[rest] ** 2).sum(axis=1).mean()).fit(points[rest], years[rest])
    assert drift.estimates[~rest] == pytest.approx(ridge.predict(points[~rest]), abs=1e-3)
    assert (~rest).sum() == 2


def test_ranges_hold_the_true_years_and_widen_for_a_short_text(dater):
    found = {
        year: dater.date(f"ann-{year}", "ann") for year in range(1855, 1886, 4) if year != 1867
    }
    assert all(e.earliest <= year <= e.latest < e.earliest + 16 for year, e in found.items())
    short, whole = dater.date("ann-1867", "ann"), found[1863]
    assert short.latest - short.earliest >= whole.latest - whole.earliest
    assert not whole.may_be_later
    assert dater.date("ann-1887", "ann").may_be_later


@pytest.mark.parametrize(
    ("text", "outcome"),
    [
        ("ann-1930", "later"),
        ("ann-1800", "earlier"),
        ("alien", "unlike"),
        ("ann-1869", "too short"),
    ],
)
def test_no_year_is_invented(dater, text, outcome):
    found = dater.date(text, "ann")
    assert (found.outcome, found.year) == (outcome, None)


def test_a_dated_text_is_dated_as_if_its_year_were_unknown(dater):
    hidden = {work: year for work, year in dater.years.items() if year != 1870}
    assert dater.date("ann-1870", "ann") == Dater(dater.corpus, hidden).date("ann-1870", "ann")


def test_the_items_said_to_rise_are_commoner_in_a_later_sample(dater):
    early, late = (words(60_000, author=("ann", 0.3), time=("all", bend)) for bend in (-0.4, 0.4))
    trends = dater.drifts()[0].trends
    assert len(trends) == 24
    assert all((late.count(t.item) > early.count(t.item)) == (t.correlation > 0) for t in trends)


def test_with_no_drift_the_p_is_even_and_nothing_is_dated():
    """Each year has two volumes that are much alike, which would earn a p if they were parted."""
    drifts = []
    for seed in range(30):
        made = career(years=range(1850, 1858), drift=0, length=500, work=0.4, seed=seed)
        for text in list(made.texts):
            bends = {"author": ("ann", 0.3), "work": (text, 0.4)}
            made.texts[f"{text}b"], made.works[f"{text}b"] = (
                words(500, seed, "b", **bends),
                f"{text}b",
            )
            for column in made.sheet.values():
                column[f"{text}b"] = column[text]
        drifts += dater_of(made).drifts()
    assert 0.35 < np.mean([drift.p for drift in drifts]) < 0.65
    assert sum(drift.strength is not Strength.NONE for drift in drifts) <= 3
    assert not any(drift.strength is Strength.USABLE for drift in drifts)


@pytest.mark.parametrize(("drift", "strength"), [(0, Strength.NONE), (0.04, Strength.USABLE)])
def test_authors_of_different_periods_earn_a_drift_only_by_their_own_works(drift, strength):
    made = Made()
    for number, author in enumerate(("ann", "bob", "cal", "dot")):
        made |= career(author, range(1840 + 15 * number, 1855 + 15 * number, 3), drift, style=0.6)
    [found] = dater_of(made).drifts()
    assert (found.dated.scope, found.strength) == (Scope.WITHIN_AUTHORS, strength)


def test_each_author_has_a_drift_of_their_own_and_a_text_of_no_author_has_none():
    made = career() | career("bob", drift=0) | undated(career(years=[1861]) | career("bob", [1861]))
    dater = dater_of(made)
    outcomes = [dater.date("ann-1861", author).outcome for author in ("ann", "bob", "", "cal")]
    assert outcomes == [Outcome.DATED, Outcome.NO_DRIFT, Outcome.NO_AUTHOR, Outcome.FEW_DATES]


def test_an_anonymous_text_is_dated_across_many_authors():
    made = undated(career("anon", [1865], style=0.1))
    for year in YEARS:
        made |= career(f"a{year}", [year], style=0.1)
    found = dater_of(made).date("anon-1865", "")
    assert found.scope is Scope.ACROSS_AUTHORS
    assert found.earliest <= 1865 <= found.latest


def ordered(made, stages=None, others=()):
    corpus, years = corpus_and_years(made)
    return order_works(corpus, list(years), stages or {}, others, DATING_WORDS, 0, silent)


def test_an_order_is_firm_where_style_moves_and_loose_where_it_does_not():
    moving, still = (ordered(career(years=YEARS[::2], drift=drift)) for drift in (0.03, 0))
    names = [place.name for place in moving.works]
    assert spearmanr([int(name[4:]) for name in names], range(len(names)))[0] > 0.9
    assert max(place.last - place.first for place in moving.works) <= 4
    assert np.median([place.last - place.first for place in still.works]) >= 5


def test_known_works_set_the_direction_and_placed_texts_move_nothing():
    made = career(years=YEARS[::2], drift=0.03) | undated(career(years=[1852], drift=0.03))
    stages = {"ann-1854": 1, "ann-1858": 1, "ann-1882": -1}
    order = ordered(made, stages, ["ann-1852"])
    assert {place.name for place in order.works[:2]} == {"ann-1882", "ann-1886"}
    assert order.placed[0].rank >= 8
    assert order.works == ordered(made, stages).works
