"""TEI and Text-Fabric."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.texts.making import catalogue_of, one, problem, tei, words
from workbench.errors import InputError
from workbench.text.language import language
from workbench.text.readers.fabric import read_fabric
from workbench.text.readers.tei import read_tei
from workbench.text.readers.xml import parse
from workbench.text.text import Text

PLAY = tei("""
<div1 type="Episode"><head>Act</head>
  <sp who="#king"><speaker>Rex.</speaker><l>one</l><l n="2">two</l></sp>
  <stage>aside</stage><p>prose</p></div1>
<div1 type="choral"><div2 type="Strophe" n="1">
  <sp><speaker>Χορός</speaker><l>three</l><l part="I">four</l></sp></div2></div1>
<div1 type="episode"><sp who="#queen #king"><l part="F">five</l><l>six</l></sp></div1>""")

FABRIC = {
    "w/otext.tf": "@config\n@sectionTypes=Book,chapter\n@sectionFeatures=Book,chapter\n\n",
    "w/otype.tf": "@node\n\n1-8\tword\n9-10\tBook\n11-12\tchapter\n",
    "w/oslots.tf": "@edge\n\n9\t1-3\n4-8\n1-3\n4,5-8\n",
    "w/Book.tf": "@node\n\n9\t1\n2\n",
    "w/chapter.tf": "@node\n\n11-12\t1\n",
    "w/orig.tf": "@node\n\n2\tone\ntwo, \nthr-\n ee\\n\nfo[\nur]\n",
}


def xml(folder, content, keys=""):
    return one(folder, content, keys, name="a.xml")


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("<p>a <app><lem>b</lem><rdg>x</rdg></app> <app><rdg>y</rdg></app> c</p>", "a b c"),
        ('<div subtype="act" n="front"><l>The plot</l></div><div n="1">a</div>', "a"),
        ("<p>a<note/> b<note>x <note>y</note> z</note>c</p>", "a b c"),
        (
            "<l>a</l><l>b</l><p>c</p><table><row><cell>d</cell><cell>e</cell></row></table>",
            "a b c d e",
        ),
        ("<p><hi>W</hi>hen k<supplied>in</supplied>g<q>said</q>so</p>", "when king said so"),
        (
            '<p>wo\n <lb break="no"/>\n rd a<lb/>b hy-\n <pb/><fw>x</fw><lb/>phen</p>',
            "word a b hyphen",
        ),
        ('<p>wo-<lb break="no"/>rd hy-\n phen mi<milestone/>d</p>', "word hyphen mid"),
        ('<p>wo<g ref="char:EOLhyphen"/>\n<pb/>rd</p>', "word"),
        ("<p>t<choice>\n<sic>eh</sic>\n<corr>he</corr>\n</choice> <sic>od</sic></p>", "the od"),
        ("<p>c<subst> <del>o</del> <add>a</add> </subst>t <gap><desc>x</desc></gap></p>", "cat"),
        ("<p><expan><abbr>Imp<am>p</am></abbr><ex>erator</ex></expan></p>", "imperator"),
        ("<p>caf&#233; &amp; e<!-- x -->n<?pi y?>d</p>", "café end"),
        ('<div type="edition"><ab>a</ab></div><div type="translation"><p>x</p></div>', "a"),
        ('<div type="translation"><p>a</p></div>', "a"),
    ],
)
def test_what_is_the_authors(tmp_path, body, expected):
    assert words(xml(tmp_path, tei(body))) == expected


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ("", "one two prose three four five six"),
        ('tei.drop_divisions = ["STROPHE", "epode"]', "one two prose five six"),
        ('tei.only_divisions = "episode"\ntei.only = "L"', "one two five six"),
        ('tei.drop_speakers = "χορος"', "one two prose five six"),
        ('tei.only_speakers = "King"', "one two five six"),
        ('tei.only_speakers = "rex"', "one two"),
        ('tei = { keep = "stage", drop = "sp" }', "aside prose"),
        ('part = { div = "1, 3" }', "one two prose five six"),
        ('part = { line = "2-4" }', "two three four five"),
    ],
)
def test_a_study_chooses(tmp_path, keys, expected):
    assert words(xml(tmp_path, PLAY, keys)) == expected


def test_the_other_side_of_a_choice_can_be_kept(tmp_path):
    body = tei("<p><choice><orig>loue</orig><reg>love</reg></choice></p>")
    assert words(xml(tmp_path, body, 'tei.keep = "orig"')) == "loue"


def test_verse_is_counted_through_what_is_dropped(tmp_path):
    text = xml(tmp_path, PLAY, 'tei.drop_divisions = "strophe"').texts["a"].text
    assert [text.cite(0), text.cite(4)] == ["episode 1, line 1", "episode 2, line 5"]
    assert ['division "strophe"', 1, 3] in [list(gone[:3]) for gone in text.omissions]


def test_epidoc_divisions_and_milestones(tmp_path):
    chapter = '<div type="textpart" subtype="chapter" n="{}"><p>{}</p></div>'.format
    first = chapter(1, '<milestone unit="page" n="7a"/>one') + chapter(2, "two")
    body = tei(f'<div type="edition" n="urn:x"><div type="Book" n="3">{first}</div></div>')
    text = xml(tmp_path, body, "part = { book = 3, chapter = 2 }").texts["a"].text
    assert (text.words(), text.cite(0)) == (["two"], "book 3, chapter 2, page 7a")


def test_p4_with_entities_and_a_dtd_that_is_not_loaded(tmp_path):
    p4 = """<!DOCTYPE TEI.2 SYSTEM "tei2.dtd" [<!ENTITY yogh "&#x21D;">]>
    <TEI.2><text><front>x</front><body><p>C&aelig;sar&mdash;&yogh;e</p></body></text></TEI.2>"""
    assert words(xml(tmp_path, p4)) == "cæsar ȝe"
    assert words(one(tmp_path, p4, name="misnamed.txt")) == "cæsar ȝe"


LAUGHS = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))


@pytest.mark.parametrize(
    ("content", "keys", "said"),
    [
        ("<TEI>\n<text>\n<p></text>", "", "line 3 is not well-formed"),
        (f'<!DOCTYPE TEI [<!ENTITY e0 "ha">{LAUGHS}]>' + tei("&e9;"), "", "expand"),
        ('<!DOCTYPE TEI [<!ENTITY x SYSTEM "other.txt">]>' + tei("&x;"), "", "is external"),
        ('<!DOCTYPE TEI SYSTEM "other.txt">' + tei("&mine;"), "", "never loaded"),
        ("<catalogue><item>x</item></catalogue>", "", "not TEI"),
        (tei("café").encode("cp1252"), "", "real encoding"),
        (tei("<hi>" * 500 + "x" + "</hi>" * 500), "", "depth"),
        (PLAY, 'tei.only_speakers = "Hamlet"', "speakers are: king, rex, χοροσ, queen"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_xml(tmp_path, content, keys, said):
    (tmp_path / "other.txt").write_text('<!ENTITY mine "loaded">')
    assert said in problem(xml(tmp_path, content, keys))


def test_a_stated_encoding_overrides_the_declaration(tmp_path):
    content = ('<?xml version="1.0" encoding="UTF-8"?>' + tei("café")).encode("cp1252")
    assert words(xml(tmp_path, content, 'encoding = "windows-1252"')) == "café"


def test_a_misspelt_division_is_a_warning(tmp_path):
    warnings = xml(tmp_path, PLAY, 'tei.drop_divisions = ["strofe", "choral"]').warnings()
    assert warnings[0] == 'tei.drop_divisions = "strofe" matches nothing. Did you mean "strophe"?'
    assert "choral" not in " ".join(warnings)


def test_text_fabric(tmp_path):
    toml = 'text = [{ id = "a", path = "w" }, { id = "b", path = "w", part = { book = 2 } }]'
    catalogue = catalogue_of(tmp_path, FABRIC, toml)
    assert (words(catalogue), words(catalogue, "b")) == ("one two three four", "three four")
    assert catalogue.texts["a"].text.cite(2) == "book 2, chapter 1"


def test_text_fabric_mends_a_word_cut_at_a_doubtful_letter():
    files = {"otype.tf": b"@node\n\n1-4\tword", "orig.tf": "@node\n\nχα?\nλκοῖ\nwhy?\nso".encode()}
    assert read_fabric(files, "w").text == "χα\u0323λκοῖ why? so "


def test_text_fabric_with_a_template(tmp_path):
    files = {
        "w/otext.tf": "@config\n@fmt:text-orig-full={fixed/word}{after}\n\n",
        "w/otype.tf": "@node\n\n1-2\tword\n",
        "w/word.tf": "@node\n\none\ntow\n",
        "w/fixed.tf": "@node\n\n2\ttwo\n",
        "w/after.tf": "@node\n\n1-2\t, \n",
    }
    assert words(catalogue_of(tmp_path, files, 'text = [{ id = "a", path = "w" }]')) == "one two"
    (tmp_path / "w/after.tf").unlink()
    assert "lacks after.tf" in problem(catalogue_of(tmp_path))


@pytest.mark.parametrize(
    ("template", "slot", "printed"),
    [
        ("{word}{after: }", "word", "a,b c "),
        ("{word}\\n", "word", "a\nb\nc\n"),
        ("{absent/after:-}{word} ", "word", ",a -b -c "),
        ("{word}{after:}", "letter", "a,bc"),
    ],
)
def test_text_fabric_templates(template, slot, printed):
    files = {
        "otext.tf": f"@config\n@fmt:text-orig-full={template}\n\n",
        "otype.tf": f"@node\n\n1-3\t{slot}\n",
        "word.tf": "@node\n\na\nb\nc\n",
        "after.tf": "@node\n\n,\n",
    }
    text = read_fabric({name: body.encode() for name, body in files.items()}, "w").text
    assert text.replace(", ", ",") == printed


def exercise(document):
    text = Text.of(document, language("en"))
    for level in document.levels:
        edges = level.units[:, :2].ravel().tolist()
        assert edges == sorted(edges)
        assert all(0 <= edge <= len(document.text) for edge in edges)
    for token in range(len(text)):
        assert text.find(text.cite(token)) <= token
    assert all(token < len(text) for token, _ in text.boundaries())


NAMES = "div div1 l lb pb milestone p sp choice corr note app lem g hi speaker"
ATTRIBUTES = [
    "",
    ' n="1"',
    ' n="2a" type="book"',
    ' type="book"',
    ' break="no"',
    ' unit="line" n="3"',
]
markup = st.recursive(
    st.sampled_from(["a", "b-", " ", "\n", "C d"]),
    lambda inner: st.builds(
        lambda name, attributes, parts: f"<{name}{attributes}>{''.join(parts)}</{name}>",
        st.sampled_from(NAMES.split()),
        st.sampled_from(ATTRIBUTES),
        st.lists(inner, max_size=4),
    ),
)


@given(st.lists(markup, max_size=4))
@settings(max_examples=150)
def test_any_nesting_gives_sound_citations(pieces):
    exercise(read_tei(parse(tei("".join(pieces)).encode(), "x"), "x", {})[0])


@given(st.sampled_from(list(FABRIC)), st.integers(0, 60), st.text("019-,\t\n@a", max_size=9))
@settings(max_examples=150)
def test_damaged_text_fabric_reads_soundly_or_says_why(name, place, junk):
    files = FABRIC | {name: FABRIC[name][:place] + junk + FABRIC[name][place + 2 :]}
    with suppress(InputError):
        exercise(read_fabric({key[2:]: value.encode() for key, value in files.items()}, "w"))
