"""Dates as scholars type them, in a sheet and in the names of files."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from workbench.analysis.dating.dates import Date, calendar_year, read_date, read_dates, year_words
from workbench.analysis.dating.years import work_years
from workbench.analysis.references.references import Work
from workbench.errors import InputError, attempt
from workbench.study.importing.guesses import guess

MEANINGS = {
    (1897, 1897): "1897|1897.0|c. 1897|ca.1897|1897?|[1897]|1897-05-03|1897-05-03 00:00:00|1897-05"
    "|3 May 1897|May 3, 1897|3.5.1897|05/03/1897|18970503|1er février 1897"
    "|\uff11\uff18\uff19\uff17",
    (
        1604,
        1606,
    ): "1604-6|1604–06|1604-06|c. 1604-06|1604-06?|1604/1606|c. 1604 to 1606|between 1604 and 1606"
    '|notBefore="1604" notAfter="1606"|<date notBefore="1604-02-01" notAfter="1606"/>',
    (1699, 1700): "1699/00|1699x1700|1699 x 1700|1699 or 1700",
    (-458, -458): "458 BC|c. 458 B.C.|458BCE|-458|−458|'-458|-0458|458 v. Chr.|15 March 458 BC",
    (-442, -440): "442-440 BC|442–40 BC|-442 to -440|-442/-440|-442--440",
    (-105, -98): "105-98 BC",
    (-4, 65): "4 BC - AD 65",
    (98, 98): "AD 98|98 CE|98",
    (1890, 1899): "1890s|1890's|early 1890s",
    (-429, -420): "420s BC",
    (-500, -401): "5th century BC|5th c. BC",
    (None, 1600): "before 1600|notAfter=1600",
    (-405, None): 'after 405 BC|notBefore="-0405"',
}


@pytest.mark.parametrize(("years", "forms"), MEANINGS.items())
def test_each_way_of_typing_a_date_has_its_meaning(years, forms):
    for typed in forms.split("|"):
        date = read_date(typed)
        assert tuple(y if y is None else calendar_year(y) for y in (date.first, date.last)) == years


@pytest.mark.parametrize(
    "typed", ["442-440", "Jun-04", "3/5/97", "12345", "0", "18xx", "18x8", "18??", "1897, 1899"]
)
def test_what_is_no_date_is_refused(typed):
    with pytest.raises(InputError, match=re.escape(typed)):
        read_date(typed)


def test_there_is_no_year_between_bc_and_ad():
    assert read_date("AD 1").year - read_date("1 BC").year == 1


def test_a_column_shows_whether_two_digits_are_a_month():
    assert read_dates({"a": "1904-06"}) == {"a": Date(1904, 1906)}
    assert read_dates({"a": "1904-06", "b": "1904-02", "c": "n.d."})["a"] == Date(1904, 1904)


@given(st.integers(-900, 2000), st.integers(0, 90))
def test_a_span_is_read_back_as_it_is_written(first, width):
    assert read_date(year_words(first, first + width)) == Date(first, first + width)


@given(st.text("0123456789-–/ .sbcad?thnoeBf=", max_size=14))
def test_any_cell_is_a_date_in_order_or_is_refused(typed):
    date = attempt(lambda: read_date(typed))
    assert date is None or isinstance(date, InputError) or date.width >= 0


def test_each_date_that_cannot_be_used_is_named():
    column = {f"w{n}": f"{470 - 5 * n} BC" for n in range(7)}
    column |= {"slip": "441", "vague": "5th century BC", "typo": "44l BC"}
    works = [Work(text, "a", (text,), 1000, False) for text in column]
    column |= {"x1": "450 BC", "x2": "440 BC", "y1": "450-440 BC", "y2": "445 BC"}
    works += [Work(name, "a", (f"{name}1", f"{name}2"), 1000, False) for name in "xy"]
    found = work_years(works, column)
    years = {work.name: calendar_year(year) for work, year in found.years.items()}
    assert years == {f"w{n}": 5 * n - 470 for n in range(7)} | {"y": -445}
    said = " ".join(map(str, found.problems))
    for words in (
        '"44l BC" of typo: it cannot be read',
        "different dates (x1: 450 BC, x2: 440 BC)",
        '"441" of slip: it lies far',
        "of vague: it is too vague",
    ):
        assert words in said


@pytest.mark.parametrize(
    ("names", "dates"),
    [
        ("1843_Le_loup 1857_Le_Bossu_II Undated_tale", ["1843", "1857"]),
        ("Eliot_Romola_1863 Eliot_Adam_1859", ["1863", "1859"]),
        ("1874_Paris_1793 c1890s_Tale 458BC_Agamemnon", ["1874", "1890s", "458 BC"]),
        ("1342_Pride 1661_Holmes 768_Heights 76804_Tale", []),
        ("Orwell_1984 Orwell_Farm Orwell_Days", []),
    ],
)
def test_years_are_taken_from_the_names_of_files(names, dates):
    columns = guess({name: f"{name}.txt" for name in names.split()}, {}).columns
    assert list(columns.get("date", {}).values()) == dates
    assert "Undated" not in columns["author"].values()
