"""OCR, in one file or in a file for each page."""

import random
import textwrap

import pytest

from tests.texts import formats
from tests.texts.formats import alto, alto_of, hocr
from tests.texts.making import catalogue_of, command, one, words, write
from workbench.study.importing.files import survey
from workbench.text.readers.pages import PrintedPage, joined


def printed_book(seed):
    """Return some words, and their pages with running heads, numbers and broken words."""
    rng = random.Random(seed)
    text = ["".join(rng.choices("abcdefghé", k=rng.randint(2, 9))) for _ in range(400)]
    lines = textwrap.wrap(" ".join(text), 40)
    for n in range(len(lines) - 1):
        if rng.random() < 0.5:
            word, _, rest = lines[n + 1].partition(" ")
            lines[n : n + 2] = f"{lines[n]} {word[0]}-", f"{word[1:]} {rest}"
    heads = "{} THE OLD MILL", "A Tale of the Storm {}"
    pages = [lines[at : at + 6] for at in range(0, len(lines), 6)]
    return " ".join(text), [[heads[n % 2].format(n), *page] for n, page in enumerate(pages, 10)]


@pytest.mark.parametrize("kind", [*formats.OCR, "pdf"])
def test_a_printed_book_gives_its_words_back_and_is_cited_by_page(tmp_path, kind):
    text, pages = printed_book(kind)
    save = formats.OCR.get(kind, lambda pages: formats.drawn_pdf(map(formats.shown, pages)))
    read = one(tmp_path, save(pages), name="a.xml")
    assert words(read) == text
    assert read.texts["a"].text.cite(399) == f"page {len(pages)}"


@pytest.mark.parametrize(
    "pages",
    [
        [[f"CHAPTER {n}", f"of {c}"] for n, c in enumerate("abc", 1)],
        [[f"SONNET {n}", f"of {n}x"] for n in ("XVII", "XVIII", "XIX")],
        [["HAMLET.", f"{c} so", "HAMLET.", "and", f"{c} too"] for c in "abc"],
        [[f"{c} so", "Quoth the raven, nevermore."] for c in "abc"],
        [[f"{n} And {c} said to them", "a", "b", c] for n, c in enumerate("xyz", 1)],
        [["THE SAME", "page"]] * 3,
    ],
)
def test_text_is_not_taken_for_a_running_head(pages):
    text = joined([PrintedPage([*lines]) for lines in pages]).text
    assert text.splitlines() == [line for lines in pages for line in lines]


def test_misread_heads_roman_numbers_and_catchwords_go():
    pages = [
        ["HISTORY OF THE MILL", "one", "two", "xi"],
        ["HISTORV OF THE MILL", "two three", "four", "xii"],
        ["HISTORY 0F THE MILL", "four five", "xiii"],
    ]
    text = joined([PrintedPage(lines) for lines in pages]).text
    assert text.split() == "one two three four five".split()


def block(strings, attributes=""):
    return f"<TextBlock {attributes}><TextLine>{strings}</TextLine></TextBlock>"


def region(attributes, *texts):
    lines = "".join(f"<TextLine>{text}</TextLine>" for text in texts)
    return f"<TextRegion {attributes}>{lines}{reading('unread')}</TextRegion>"


def reading(text, index=1):
    return f'<TextEquiv index="{index}"><Unicode>{text}</Unicode></TextEquiv>'


X, WHOLE = '<String CONTENT="x"/>', 'SUBS_CONTENT="Zucker"'
ALTO = alto_of(
    f'<Page PRINTED_IMG_NR="iv"><TopMargin>{block(X)}</TopMargin><PrintSpace>'
    + block(f'<String CONTENT="Zuk" SUBS_TYPE="HypPart1" {WHOLE}/><HYP CONTENT="-"/>', 'ID="b"')
    + block(
        '<String CONTENT="Al"/><HYP CONTENT="173"/></TextLine><TextLine><String CONTENT="te"/>',
        'ID="a"',
    )
    + block(X, 'TAGREFS="t"')
    + '</PrintSpace></Page><Page PRINTED_IMG_NR="v">'
    + block(f'<String CONTENT="ker," SUBS_TYPE="HypPart2" {WHOLE}/><SP/><String CONTENT="da"/>')
    + "</Page>",
    '<Tags><OtherTag ID="t" LABEL="MarginTextZone:note"/></Tags>'
    '<ReadingOrder><OrderedGroup><ElementRef REF="a"/><ElementRef REF="b"/></OrderedGroup>'
    "</ReadingOrder>",
)
PAGE = (
    '<PcGts><Page><ReadingOrder><OrderedGroup><RegionRefIndexed index="10" regionRef="c"/>'
    '<RegionRefIndexed index="2" regionRef="b"/><RegionRefIndexed index="0" regionRef="a"/>'
    "</OrderedGroup></ReadingOrder>"
    + region('id="c"', reading("x", 2) + reading("da"))
    + region('id="b"', reading("lte Zu¬"), reading("cker"))
    + region('id="a" type="drop-capital"', reading("A"))
    + region('custom="structure {type:footnote;}"', reading("x"))
    + region('type="page-number"', reading("[v]"))
    + "</Page></PcGts>"
)
HOCR = """<html><body><div class="ocr_page" title='image "a.png"; lpageno v'>
<div class="ocr_header"><span class="ocr_line">x</span></div><span class="ocr_header">Alte</span>
<span class="ocr_line"><span class="ocrx_word">
<span class="ocrx_cinfo">Z</span> <span class="ocrx_cinfo">u-</span></span></span>
<span class="ocr_line">cker <span class="alternatives"><ins>da</ins><del>x</del></span></span>
<span class="ocr_footer">x</span></div></body></html>"""


@pytest.mark.parametrize("content", [ALTO, ALTO.encode("utf-16"), PAGE, HOCR], ids=range(4))
def test_what_the_formats_mark_is_followed(tmp_path, content):
    read = one(tmp_path, content, language="de", name="a.xml")
    assert (words(read), read.texts["a"].text.cite(2)) == ("alte zucker da", "page v")


def test_init_makes_one_text_of_each_books_pages(tmp_path, capsys):
    lines = {8: "a bro-", 9: "ken", 10: "word"}
    files = {"Bell_Mill/page_9.txt": "ken", "Bell_Mill/page_9.jpg": "", "Bell_Notes.txt": "notes"}
    for n, line in lines.items():
        files[f"Bell_Mill/page_{n}.xml"] = alto([[line]], 0)
        files[f"Cole_Storm/page/{n}_p{n}.xml"] = formats.page_xml([[line]])
        files[f"Cole_Storm/alto/{n}_p{n}.xml"] = alto([[line]])
        files[f"mixed/Cole_Sea_{n}.hocr"] = files[f"mixed/Bell_Sky_{n}.hocr"] = hocr([[line]])
    _, out, err = command(capsys, "init", write(tmp_path, files), "--language", "en")
    assert ("5 texts, 2 authors" in out, "a file for each page" in out, err) == (True, True, "")
    catalogue = catalogue_of(tmp_path)
    for id in ("Bell_Mill", "Cole_Storm", "Cole_Sea", "Bell_Sky"):
        assert words(catalogue, id) == "a broken word"
        assert catalogue.texts[id].text.cite(2) == "page 10"


@pytest.mark.parametrize(
    ("names", "pages", "expected"),
    [
        ("1.xml 2.xml", 1, ["./"]),
        ("f1r.xml f1v.xml f2r.xml", 1, ["./"]),
        ("vol1.xml vol2.xml", 2, ["vol1.xml", "vol2.xml"]),
        ("Bell_Mill.xml Cole_Sea.xml", 1, ["Bell_Mill.xml", "Cole_Sea.xml"]),
        ("b1_1.xml b1_2.xml b2_1.xml b2_2.xml", 1, ["b1_[0-9]*.xml", "b2_[0-9]*.xml"]),
    ],
)
def test_which_files_are_pages(tmp_path, names, pages, expected):
    assert (
        survey(write(tmp_path, dict.fromkeys(names.split(), alto([["a"]] * pages))))[0] == expected
    )


def three_pages(save=alto, **changed):
    pages = {f"p{n}": save([[line]], n) for n, line in enumerate(["one-", "two", "three"], 1)}
    return {f"book/{name}.xml": page for name, page in (pages | changed).items()}


@pytest.mark.parametrize(
    ("files", "expected", "said"),
    [
        (
            three_pages(p2=alto([["two"]])[:-20]),
            "one three",
            "Damaged pages are missing from book: p2.xml. Get",
        ),
        (three_pages(p2=""), "one three", "book: p2.xml"),
        (three_pages(p1="<html>Not found</html>"), "two three", "book: p1.xml"),
        (three_pages(hocr, p2=hocr([["two"]], 2)[:-25]), "onetwo three", "the end of p2.xml"),
        (three_pages(p4=alto([["four"]], 9)), "onetwo three four", "between 3 and 9"),
        (
            three_pages(p2=alto([["three"]], 3), p3=alto([["two"]], 2)),
            "onetwo three",
            "out of order, and were read by the numbers that they state: p3.xml is page 2",
        ),
        (
            three_pages(p1=alto([["a", "7"]]), p2=alto([["c", "9"]]), p3=alto([["b", "8"]])),
            "a c b",
            "out of order: 8 after 9",
        ),
    ],
    ids=range(7),
)
def test_bad_pages_are_named_and_the_rest_are_read(tmp_path, capsys, files, expected, said):
    assert said in command(capsys, "init", write(tmp_path, files), "--language", "en")[2]
    assert said in command(capsys, "verify", tmp_path)[2]
    assert words(catalogue_of(tmp_path), "book") == expected


def test_mets_orders_pages_whose_names_do_not(tmp_path, capsys):
    pages = {f"{name}.xml": alto([[name]], 0) for name in ("title", "body", "end")}
    write(tmp_path / "alto", pages), write(tmp_path, {"mets.xml": formats.mets(pages)})
    assert command(capsys, "tokens", tmp_path, "--language", "en")[1] == "title body end\n"


def test_a_renamed_page_is_not_read_from_the_cache(tmp_path):
    files = {f"a/{n}.xml": alto([["word"]], 0) for n in (1, 2)}
    catalogue_of(tmp_path, files, '[[text]]\nid = "a"\npath = "a"')
    (tmp_path / "a/2.xml").rename(tmp_path / "a/5.xml")
    assert catalogue_of(tmp_path).texts["a"].text.cite(1) == "page 5"
