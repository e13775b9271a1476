"""The date and the edition that a TEI header gives."""

import pytest
from lxml import etree

from workbench.text.readers.tei_header import tei_header

CITATION = "<desc>Based on a handbook (2009).</desc>"
IMPRINT = "<publisher>Heinemann</publisher><date>1922</date>"


def header_of(title="", source="", profile="", events=""):
    return tei_header(
        etree.fromstring(
            f"<TEI><teiHeader><fileDesc><titleStmt>{title}</titleStmt><sourceDesc>{source}"
            f"</sourceDesc></fileDesc>{profile}</teiHeader><standOff>{events}</standOff></TEI>"
        )
    )


@pytest.mark.parametrize(
    ("events", "date"),
    [
        (['type="premiere" when="-0472"'], "-472"),
        (['type="premiere" notBefore="-0442" notAfter="-0440"'], "442-440 BC"),
        (['type="premiere" notBefore="-0207" notAfter="-0186"'], "207-186 BC"),
        (['type="premiere" notBefore="-0405"'], None),
        (['type="premiere"'], None),
        (['type="premiere" when="1899"', 'type="print" when="1807-05-01"'], "1807"),
        (['type="premiere" when="1936"', 'type="written" from="1835" to="1836"'], "1836"),
    ],
)
def test_an_event_is_dated_by_its_attributes_and_never_by_a_citation(events, date):
    listed = "".join(f"<event {attributes}>{CITATION}</event>" for attributes in events)
    assert header_of(events=listed).get("date") == date


@pytest.mark.parametrize(
    ("written", "date"), [("c. 55 BC", "-55"), ("1200 B.C.", "-1200"), ("AD 98", "98")]
)
def test_a_written_date_keeps_its_era(written, date):
    assert header_of(profile=f"<creation><date>{written}</date></creation>")["date"] == date


@pytest.mark.parametrize(
    ("title", "source", "edition"),
    [
        ("<editor>Smyth</editor>", IMPRINT, "Smyth 1922"),
        ("<editor>Smyth</editor>", f"<editor>Page</editor>{IMPRINT}", "Page 1922"),
        (
            "<editor>Smyth</editor>",
            f'<editor role="translator">Way</editor>{IMPRINT}',
            "Smyth 1922",
        ),
        ('<editor role="commentator">Way</editor>', IMPRINT, "Heinemann 1922"),
        ("", f'<date>2014</date><bibl type="originalSource">{IMPRINT}</bibl>', "Heinemann 1922"),
    ],
)
def test_the_edition_is_named_for_its_editor(title, source, edition):
    assert header_of(title, source)["edition"] == edition
