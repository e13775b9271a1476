"""HTML, Markdown, EPUB, Word and PDF, read as their specifications say."""

import json

import pytest

from tests.shared import SHARED, needs_shared
from tests.texts import formats
from tests.texts.formats import drawn_pdf, run, shown
from tests.texts.making import command, one, problem, words
from workbench.study.texts.loading import read_file


def dropped(catalogue):
    return {o.reason: list(o.samples) for o in catalogue.texts["a"].text.omissions}


@needs_shared
@pytest.mark.parametrize("cases", ["collections.jsonl", "files.jsonl"])
def test_the_reference_cases(cases, tmp_path):
    wrong = {}
    for case in map(json.loads, (SHARED / "inputs" / cases).read_text("utf-8").splitlines()):
        if "file" in case:
            path = SHARED / "inputs" / case["file"]
        else:
            (path := tmp_path / f"case.{case['format']}").write_bytes(case["input"].encode())
        if (read := read_file(path, case["language"])[0].words()) != case["tokens"].split():
            wrong[case["id"]] = read
    assert wrong == {}


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ('<p>a<p class="footnote">x<section>b</section><li class="endnote">x<li>c', "a b c"),
        ("<ruby>a<rt>x<rb>b<rt>x</ruby> c</body></html><p>d", "ab c d"),
        ("<font>" * 400 + "a<p>b", "a b"),
        ('<title/><script src="a"/>a <span class="noteref"/>b<br/>c', "a b c"),
        ("a <![CDATA[b > c]]> <!-- x --> d", "a b c d"),
        ('a <i hidden>x</i><del>x</del><ins>b</ins> <i style="display: none">x</i>', "a b"),
        ('<p hidden="until-found">a</p><dialog>x</dialog>', "a"),
        ("a<details><summary>b</summary>c</details>d<fieldset><legend>e</legend>f", "a b c d e f"),
        ('a<q>b</q>c<aside role="doc-footnote">x</aside>d<wbr>e', "a b c de"),
        ('<body class="footnotes"><p class="no-footnotes footnote-host">a', "a"),
        (
            '<p class="pagebreak">So it is.<p>wo<span class="pagebreak">xii</span>rd',
            "so it is word",
        ),
        ('<i epub:type="frontmatter">x</i><i epub:type="backmatter epilogue">a</i>', "a"),
        ('<p><img alt="“T">he <img alt="A"> mill <img alt="A mill">', "the a mill"),
        ('<div><img class="dropcap" alt="Letter T"></div>\n<p>\nHE mill', "the mill"),
        ('<img alt="T"><p>THE mill</p><img alt="B"><p>Stood', "the mill stood"),
        (formats.WIKISOURCE, "arma cano"),
    ],
)
def test_html(tmp_path, markup, expected):
    assert words(one(tmp_path, markup, name="a.html")) == expected


def test_html_nested_past_the_limit_is_refused(tmp_path):
    assert "deep" in problem(one(tmp_path, "<div>" * 30_000 + "a", name="a.html"))


def test_markdown_loses_its_notes_and_deletions(tmp_path):
    source = "a[^n] b^[aside] ~~gone~~ c[^none]\n\n[^n]: x\n\n    more x\n\nd"
    assert words(one(tmp_path, source, name="a.md")) == "a b c d"


@pytest.mark.parametrize(
    ("first", "guide", "expected"),
    [
        ("rights", '<reference type="copyright-page" href="2.xhtml"/>', 1),
        ("preface", '<reference type="preface" href="2.xhtml"/>', 2),
        ("title", '<reference type="toc" href="2.xhtml#inside"/>', 2),
        (
            "both",
            '<reference type="toc" href="2.xhtml"/><reference type="text" href="2.xhtml"/>',
            2,
        ),
        ("long " * 1500, '<reference type="title-page" href="2.xhtml"/>', 1501),
    ],
    ids=range(5),
)
def test_an_epubs_guide_drops_matter_and_never_the_book(tmp_path, first, guide, expected):
    read = one(tmp_path, formats.epub([first, "body"], guide), name="a.epub")
    assert len(words(read).split()) == expected


def test_what_word_does_not_count_is_listed(tmp_path, capsys):
    read = one(tmp_path, formats.word(formats.WORD_WITH_EVERYTHING), name="a.docx")
    assert words(read) == "one two three four"
    assert dropped(read) == {
        "table of contents or index": ["iv", "Storm"],
        "equation": ["x"],
        "hidden text": ["secret"],
        "text box": ["In a box"],
        "tracked deletion": ["old"],
        "embedded document": ["word/c.html"],
        "footnote": ["An editor wrote this"],
    }
    assert "embedded in a is not read" in command(capsys, "verify", tmp_path)[2]


def test_word_hides_by_style_and_an_endless_field_hides_nothing(tmp_path):
    styles = (
        '<w:style w:styleId="H"><w:rPr><w:vanish/></w:rPr></w:style>'
        '<w:style w:styleId="I"><w:basedOn w:val="H"/></w:style>'
    )
    styled, shown_again = '<w:rStyle w:val="I"/>', '<w:vanish w:val="0"/>'
    endless = formats.field("TOC", run("a ")).replace('"end"', '"none"')
    body = f"<w:p>{endless}{run('x ', styled)}{run('b', styled + shown_again)}</w:p>"
    assert words(one(tmp_path, formats.word(body, styles), name="a.docx")) == "a b"


@pytest.mark.parametrize(
    ("streams", "expected"),
    [
        ([shown(["a bro-"], "One head"), shown(["ken"], "Another")], "a broken"),
        ([shown(["MILL", "a bro-", "7"]), shown(["MILL", "ken", "8"])], "a broken"),
        (["BT /F 9 Tf [(d´)400(ej`)400(a gar¸)400(con na¨)400(if)] TJ ET"], "déjà garçon naïf"),
        ([shown(["l´amour"])], "l amour"),
        (["BT /F 9 Tf 12 TL (bro) Tj /Artifact BMC (-) Tj EMC T* (ken) Tj ET"], "broken"),
    ],
)
def test_pdf(tmp_path, streams, expected):
    assert words(one(tmp_path, drawn_pdf(streams), language="fr", name="a.pdf")) == expected


def test_a_pdf_is_refused_only_if_it_needs_a_password(tmp_path):
    assert words(one(tmp_path, drawn_pdf([shown(["open"])], ""), name="a.pdf")) == "open"
    assert "encrypted" in problem(one(tmp_path, drawn_pdf([shown(["x"])], "key"), name="a.pdf"))


def test_a_damaged_page_of_a_pdf_is_named(tmp_path, capsys):
    read = one(tmp_path, drawn_pdf([shown(["a-"]), None, shown(["b"])]), name="a.pdf")
    assert words(read) == "a b"
    assert "Damaged pages are missing from a: page 2." in command(capsys, "verify", tmp_path)[2]
