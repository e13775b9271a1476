"""A workbook of metadata gives the labels that its user sees in it."""

from datetime import date

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from tests.workbooks import write_ods, write_xlsx
from workbench.errors import InputError
from workbench.study.importing.table import read_metadata

AUTHORS = {"a": "Austen", "b": "Austen", "c": "Bronte", "d": "Bronte"}
ROWS = [["file", "author"], *map(list, AUTHORS.items())]
OLD = [["file", "author"], *([text, "Nobody"] for text in AUTHORS)]


def labels(path):
    return read_metadata(path, {text: f"{text}.txt" for text in AUTHORS}, "cp1252").columns


@given(st.dates(date(100, 1, 1), date(1899, 12, 29)) | st.dates(date(1904, 1, 2)), st.booleans())
@example(date(1813, 1, 28), False)
@example(date(1902, 4, 1), True)
def test_a_date_of_any_age_is_read(tmp_path, day, from_1904):
    rows = [["file", "date", "year"], ["a", day, -44]]
    path = write_xlsx(tmp_path / "t.xlsx", {"one": rows}, from_1904=from_1904)
    assert labels(path) == {"date": {"a": day.isoformat()}, "year": {"a": "-44"}}


@pytest.mark.parametrize(("write", "name"), [(write_xlsx, "t.xlsx"), (write_ods, "t.ods")])
def test_a_hidden_sheet_is_not_read(tmp_path, write, name):
    path = write(tmp_path / name, {"old": OLD, "new": ROWS}, hidden=["old"])
    assert labels(path) == {"author": AUTHORS}
    with pytest.raises(InputError, match="visible sheets"):
        labels(write(path, {"old": OLD, "notes": [["none"]]}, hidden=["old"]))


def test_two_visible_sheets_that_disagree_are_refused(tmp_path):
    assert labels(write_xlsx(tmp_path / "t.xlsx", {"a": ROWS, "b": ROWS})) == {"author": AUTHORS}
    with pytest.raises(InputError, match="sheets disagree on the author of a"):
        labels(write_xlsx(tmp_path / "t.xlsx", {"old": OLD, "new": ROWS}))


def test_a_merged_cell_labels_each_of_its_rows_and_a_merged_title_none(tmp_path):
    rows = [["My novels"], ROWS[0], ["a", "Austen"], ["b"], ["c", "Bronte"], ["d"]]
    path = write_xlsx(tmp_path / "t.xlsx", {"one": rows}, merged=["B2:C2", "C4:C5", "C6:C900"])
    assert labels(path) == {"author": AUTHORS}


def test_an_opendocument_sheet_has_its_merges_and_early_dates(tmp_path):
    rows = [["file", "author", "date"], ["a", ("Austen", 2), date(1813, 1, 28)], ["b", None]]
    path = write_ods(tmp_path / "t.ods", {"one": [*rows, ["c", ("Bronte", 2)], ["d", None]]})
    assert labels(path) == {"author": AUTHORS, "date": {"a": "1813-01-28"}}


@pytest.mark.parametrize("cell", ['<c r="XFD90000" s="1"/>', '<c r="XFD90000" s="1"></c>'])
def test_a_far_cell_counts_only_if_it_holds_something(tmp_path, cell):
    path = write_xlsx(tmp_path / "t.xlsx", {"one": ROWS}, raw_rows=f'<row r="90000">{cell}</row>')
    assert labels(path) == {"author": AUTHORS}
    filled = '<row r="90000"><c r="XFD90000"><v>1</v></c></row>'
    with pytest.raises(InputError, match="reaches to cell XFD90000"):
        labels(write_xlsx(path, {"one": ROWS}, raw_rows=filled))
