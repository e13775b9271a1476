"""The files of collections and treebanks, XML of other kinds, and languages that files declare."""

import pytest

from tests.texts import formats
from tests.texts.making import catalogue_of, command, one, problem, tei, words, write
from workbench.study.importing.declared import language_of
from workbench.text.layers import layer_of

DUTCH = '<w:lang w:val="nl-NL"/>'
LATIN = "et non est in ea re quod ad nos cum illis sed ut uenit " * 6


@pytest.mark.parametrize("name", formats.COLLECTIONS)
def test_what_a_collection_adds_is_dropped_and_listed(tmp_path, name):
    content, code, expected, cited = formats.COLLECTIONS[name]
    text = (read := one(tmp_path, content, language=code)).texts["a"].text
    assert words(read) == expected
    assert cited in text.cite(len(text) - 1)
    assert any(name[:5] in omission.reason.lower() for omission in text.omissions)


@pytest.mark.parametrize(
    ("code", "content", "expected"),
    [
        ("zh", "讀《紅樓》(上/下)", "讀 紅 樓 上 下"),
        ("ja", "彼は、《ああ》と", "彼 は あ あ と"),
        ("en", "# Notes\nPage ms12 <del>eat", "notes page ms deleat"),
    ],
)
def test_other_files_keep_the_same_signs(tmp_path, code, content, expected):
    assert words(one(tmp_path, content, language=code)) == expected


def test_cbeta_and_ruby_in_tei(tmp_path):
    content = tei(
        '<cb:div xmlns:cb="http://www.cbeta.org/ns/1.0"><cb:docNumber>No. 9</cb:docNumber>'
        "<cb:juan><cb:mulu>目</cb:mulu><cb:jhead>經</cb:jhead></cb:juan><byline>譯</byline>"
        "<p><ruby><rb>山</rb><rt>やま</rt></ruby></p></cb:div>"
    )
    assert words(one(tmp_path, content, language="zh", name="a.xml")) == "山"
    assert words(one(tmp_path, content, 'tei.keep = ["byline"]', "zh", "a.xml")) == "譯 山"


def test_init_finds_openiti_files_with_their_authors_and_language(tmp_path, capsys):
    names = (
        "0255Bell.Mill.JK01-ara1",
        "0255Bell.Sea.Sham2-ara1.mARkdown",
        "0300Bell.Sky.JK3-ara2.completed",
    )
    write(tmp_path / "data", dict.fromkeys(names, formats.COLLECTIONS["openiti"][0]))
    out = command(capsys, "init", tmp_path)[1]
    assert "0255Bell (2), 0300Bell (1)" in out
    catalogue = catalogue_of(tmp_path)
    assert {(t.language, len(t.text)) for t in catalogue.texts.values()} == {("ar", 5)}
    assert "language" not in (tmp_path / "labels/analyst.csv").read_text("utf-8")


def layer(text, name):
    values, tokens = layer_of(text, name)
    return " ".join(values[token] for token in tokens)


def test_a_treebank_is_read_as_printed_with_its_lemmas_and_tags(tmp_path):
    text = (read := one(tmp_path, formats.TREEBANK, language="la", name="a.xml")).texts["a"].text
    assert words(read) == "arma uirumque nec fundat"
    assert layer(text, "lemma") == "arma uir+que ne+que fundo2"
    assert (layer(text, "pos"), text.cite(3)) == ("n n+c d+c v", "section 1.2, sentence 2")


@pytest.mark.parametrize(
    ("code", "forms", "expected"),
    [
        ("grc", "ἀλλ̓ οὐ δὲ κ- ἀγώ παῤ", "αλλα ουδε καγω παρα"),
        ("grc", "mh=nin a)/eide", "μηνιν αειδε"),
        ("la", "-que arma cano , -que virum", "armaque cano uirumque"),
    ],
)
def test_a_treebanks_divided_words_are_joined(tmp_path, code, forms, expected):
    sentence = "".join(f'<word form="{form}"/>' for form in forms.split())
    content = f'<treebank xml:lang="{code}"><sentence>{sentence}</sentence></treebank>'
    assert words(one(tmp_path, content, language=code, name="a.xml")) == expected


def test_pedecerto_is_read_by_its_lines(tmp_path):
    read = one(tmp_path, formats.PEDECERTO, language="la", name="a.xml")
    assert (words(read), read.texts["a"].text.cite(2)) == ("arma cano nunc", "line 2")


@pytest.mark.parametrize("root", ["article", "FictionBook", "document"])
def test_unknown_xml_is_refused_unless_it_is_said_to_be_tei(tmp_path, root):
    content = f"<{root}><body><p>words</p></body></{root}>"
    assert f"its root is <{root}>" in problem(one(tmp_path, content, name="a.xml"))
    assert words(one(tmp_path, content, 'format = "tei"', name="a.xml")) == "words"


def test_beta_codes_escapes_and_latin(tmp_path):
    content = "LO/?G?OS PO[2LE/]2MOS &Of a (papyrus)$ A)/N%26QRWPOS[1 &sic\nKAI\\ LO/GOS[2TE"
    assert words(one(tmp_path, content, language="grc")) == "λογοσ πολεμοσ ανθρωποσ και λογοστε"


def test_tesserae_references_keep_their_book(tmp_path):
    content = "<a. b. 1.2.3.4> arma\n<a. b. 2.1(ext).3.5>uirum\n<que> cano"
    text = (read := one(tmp_path, content, language="la", name="a.tess")).texts["a"].text
    assert words(read) == "arma uirum que cano"
    assert text.cite(1).startswith("book 2, chapter 1(ext), section 3")


@pytest.mark.parametrize(
    ("name", "content", "code"),
    [
        ("a.xml", tei(f'<div type="edition" xml:lang="lat">{LATIN}</div>'), "la"),
        ("a.xml", tei("<p>река</p>").replace("<TEI", '<TEI xml:lang="rus"'), "ru"),
        ("a.xml", formats.TREEBANK, "la"),
        (
            "a.xml",
            formats.alto([["der Müller"]]).replace("<TextBlock", '<TextBlock LANG="ger"'),
            "de",
        ),
        (
            "a.xml",
            formats.page_xml([["młyn"]]).replace("<Page", '<Page primaryLanguage="Polish"'),
            "pl",
        ),
        ("a.html", formats.WIKISOURCE, "la"),
        ("a.md", "---\nlang: fr-CA\n---\nle moulin", "fr"),
        (
            "a.docx",
            formats.word(f"<w:p>{formats.run('de molen', DUTCH)}</w:p>"),
            "nl",
        ),
        ("a.txt", formats.COLLECTIONS["aozora"][0].encode("cp932"), "ja"),
        ("a.txt", "The Project Gutenberg eBook\nLanguage: English\n\nthe mill", "en"),
        ("a.html", f'<html lang="en">{LATIN}', None),
        ("a.html", '<html lang="en">река', None),
        ("a.html", '<html lang="el">μῆνιν ἄειδε θεά', None),
        ("a.txt", LATIN, None),
    ],
    ids=range(14),
)
def test_a_declared_language_is_taken_if_the_words_agree(tmp_path, name, content, code):
    assert language_of(write(tmp_path, {name: content}) / name) == code


def test_the_language_is_asked_for_only_where_the_files_leave_it_open(tmp_path, capsys):
    write(tmp_path, {"a.html": f'<html lang="la">vir {LATIN}'})
    assert command(capsys, "tokens", tmp_path / "a.html")[1].startswith("uir")
    assert "read as Latin, as it declares" in command(capsys, "localize", tmp_path / "a.html")[2]
    write(tmp_path, {"b.html": '<html lang="en">the mill'})
    code, _, err = command(capsys, "init", tmp_path)
    assert (code, "--language" in err) == (2, True)
    assert (
        "declared to be in English: b." in command(capsys, "init", tmp_path, "--language", "la")[2]
    )
