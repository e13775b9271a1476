"""A file is read in its own encoding, or is refused with a remedy that works."""

import pytest

from tests.texts.making import catalogue_of, command, one, problem, words
from workbench.errors import InputError
from workbench.study.single_file.opening import lone_study
from workbench.study.single_file.sessions import release
from workbench.study.study import Study
from workbench.study.tables.reading import read_tables
from workbench.study.texts.edits import accept
from workbench.text.decoding import decode
from workbench.text.language import language

TEXTS = {
    "ru": "Старый мельник жил у реки и каждый день молол зерно, а его дочь ходила в город.",
    "zh": "山下有一條河，河邊住著一個老人。他每天磨麥子，他的女兒進城買鹽，下雨的時候就在家裡。",
    "ja": "山の下に川があり、そのそばに古い水車がありました。娘は毎日町へ塩を買いに行きます。",
    "pl": "Stary młynarz mieszkał nad rzeką, a jego córka chodziła świtem do miasta po mąkę i sól.",
    "fr": "Le meunier était près de la rivière, où sa fille, déjà fâchée, était allée à l’aube.",
    "la": "Cæsar prædam in Galliæ finibus reliquit, quæ militibus erat gratæ memoriæ causa.",
}
OLDER = {
    "ru": "cp1251 koi8-r cp866 iso8859-5 utf-16-le",
    "zh": "gb18030 big5",
    "ja": "shift_jis euc-jp iso2022-jp",
    "pl": "cp1250 iso8859-2",
    "fr": "cp1252 mac-roman utf-16-be",
    "la": "cp1252",
}
CASES = [(code, encoding) for code, names in OLDER.items() for encoding in names.split()]
STRAY = TEXTS["fr"].encode() + b"\nl\x92eau"


@pytest.mark.parametrize(("code", "encoding"), CASES)
def test_an_older_encoding_is_read_whether_or_not_it_is_stated(code, encoding):
    data, page = TEXTS[code].encode(encoding), language(code).code_page
    assert decode(data, "a", None, page)[0] == decode(data, "a", encoding, page)[0] == TEXTS[code]


def test_a_file_of_no_stated_language_may_be_in_any_encoding():
    for code, encoding in ("ru", "koi8-r"), ("zh", "big5"), ("la", "cp1252"):
        assert decode(TEXTS[code].encode(encoding), "a", None, "")[0] == TEXTS[code]


@pytest.mark.parametrize(
    "text", ["OTTO of the mill", "a\x0cb c d e f", "x", "MZ é", "# coding: big5"]
)
def test_utf8_is_never_taken_for_anything_else(text):
    assert decode(text.encode(), "a", None, "windows-1251") == (text, "utf-8")


def test_a_page_may_declare_an_encoding_that_is_not_its_languages():
    page = '<meta charset="koi8-r"><p>He signed it Иван.'
    assert decode(page.encode("koi8-r"), "a", None, "windows-1252", True)[0] == page


def test_latin_1_is_read_as_the_code_page_that_extends_it():
    assert decode(b"mon c\x9cur \xe9tait l\xe0", "a", "latin-1", "windows-1252")[0] == (
        "mon cœur était là"
    )


@pytest.mark.parametrize(
    "data", [STRAY, b"\xef\xbb\xbf" + STRAY, TEXTS["fr"].encode() + b"\nl\xc3"]
)
def test_a_stray_byte_in_utf8_is_refused_until_utf8_is_stated(tmp_path, capsys, data):
    (path := tmp_path / "a.txt").write_bytes(data)
    code, out, said = command(capsys, "tokens", path, "--language", "fr")
    assert (code, out, "line 2" in said, "--encoding utf-8" in said) == (2, "", True, True)
    code, out, _ = command(capsys, "tokens", path, "--language", "fr", "--encoding", "utf-8")
    assert (code, out.split()[:4]) == (0, ["le", "meunier", "était", "près"])


def test_a_file_that_mixes_two_encodings_is_refused_whatever_is_stated():
    data = TEXTS["fr"].encode() * 9 + TEXTS["fr"].encode("cp1252") * 3
    for stated in (None, "utf-8", "cp1252"):
        with pytest.raises(InputError, match="mixes two"):
            decode(data, "a", stated, "windows-1252")


@pytest.mark.parametrize(
    ("code", "real", "stated", "said"),
    [
        ("ru", "koi8-r", "windows-1251", "--encoding koi8-r"),
        ("ru", "cp1251", "latin-1", "--encoding windows-1251"),
        ("zh", "big5", "gb18030", "--encoding big5"),
        ("fr", "utf-8", "latin-1", "--encoding utf-8"),
        ("fr", "utf-16", "cp1252", "--encoding utf-16"),
        ("fr", "utf-8", "utf-16", "--encoding utf-8"),
        ("fr", "cp1252", "utf-8", "line 1 has bytes that are not utf-8"),
        ("fr", "cp1252", "klingon", "not a known encoding"),
    ],
)
def test_a_wrong_encoding_is_refused(tmp_path, capsys, code, real, stated, said):
    (path := tmp_path / "a.txt").write_bytes(TEXTS[code].encode(real))
    status, out, error = command(capsys, "tokens", path, "--language", code, "--encoding", stated)
    assert (status, out, "a.txt" in error, said in error) == (2, "", True, True)


def test_a_stated_encoding_that_garbles_only_some_accents_is_warned_of(tmp_path):
    def doubts(stated):
        text = f"{TEXTS['fr']} Il dort sur le pont tout le jour et toute la nuit."
        catalogue = one(tmp_path, text.encode("cp1252"), f'encoding = "{stated}"', "fr")
        return [line for line in catalogue.warnings() if "looks like windows-1252" in line]

    assert (len(doubts("mac-roman")), doubts("latin-1")) == (1, [])


def test_a_lone_file_keeps_a_right_encoding_and_never_a_wrong_one(tmp_path):
    (path := tmp_path / "a.txt").write_bytes(STRAY)
    folder = lone_study(path, "fr", encoding="utf-8")
    Study(folder).load().edit(accept, ["a"])
    with pytest.raises(InputError, match="UTF-8"):
        lone_study(path, None, encoding="cp1252")
    assert lone_study(path, None) == folder
    catalogue = Study(folder).load().snapshot.catalogue
    release(folder)
    assert (catalogue.status("a"), words(catalogue)[:16]) == ("verified", "le meunier était")


def test_a_study_takes_no_encoding_option(tmp_path, capsys):
    assert "line 2" in problem(one(tmp_path, STRAY))
    for name in ("tokens", "localize"):
        code, _, said = command(capsys, name, tmp_path, "a", "--encoding", "utf-8")
        assert (code, "it is for one file" in said) == (2, True)


def test_tables_and_sheets_are_decoded_as_texts_are(tmp_path):
    table = "text,author\na,Лев Николаевич Толстой\n".encode("koi8-r")
    files = {"labels/analyst.csv": table, "a.txt": "слово", "bad.csv": STRAY}
    catalogue_of(tmp_path, files, '[[text]]\nid = "a"\npath = "a.txt"', "ru")
    name = Study(tmp_path).load().snapshot.labels.analyst["author"]["a"]
    [rows] = read_tables(tmp_path / "labels/analyst.csv", "windows-1251")
    assert name == rows[1][1] == "Лев Николаевич Толстой"
    with pytest.raises(InputError, match=r"line 2.*CSV UTF-8"):
        read_tables(tmp_path / "bad.csv", "windows-1252")
