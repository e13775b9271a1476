import codecs

import pytest

from tests.texts.making import catalogue_of, one, problem, words
from workbench.errors import InputError
from workbench.study.texts import loading, sources
from workbench.text import parts

BOOK = """Title page
BOOK I
Chapter 1
“One,” said she.
Chapter 2
Two [12] and
more.
BOOK II
Chapter 1
Three.
Chapter 2
Four.
"""
CITE = r"cite = { book = '^BOOK (\w+)', chapter = '^Chapter (\d+)' }" + "\n"
BARE = CITE + "drop = '^(BOOK|Chapter).*'\n"
PAPERS = "Preface\nNo. 1\nalpha beta\nSIGNED\nNo. 2\ngamma\nNo. 2\ndelta epsilon\nSIGNED\n"
PIECES = r"pieces = '^No\. (\d+)$'" + "\ndrop = '^SIGNED'\n"


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ('part = { book = "ii" }', "three four"),
        ("part = { chapter = 2 }", "two and more four"),
        ('part = { Chapter = "1-2", Book = "I" }', "one said she two and more"),
        ('part = { book = "I–II", chapters = [1] }', "one said she three"),
        ('part = { lines = "10, 6-7, 4-6" }', "one said she two and more three"),
        ("first = 3", "title page one"),
        ("tokens = [3, 5]", "said she"),
        ("first = 4\ntokens = [2, 900]", "one said"),
    ],
)
def test_parts(tmp_path, keys, expected):
    assert words(one(tmp_path, BOOK, BARE + keys)) == expected


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ('part = { book = "III" }', "It has: I, II."),
        ('part = { canto = "1" }', "It has: book, chapter, line."),
        ('part = { lines = "4-99" }', "from 1 to 12"),
        ('part = { book = "II-I" }', "backwards"),
        ("tokens = [500, 600]", "ends before token 500"),
        ("pieces = '^LETTER'", '"BOOK I"'),
        ("drop = '(?s).+'", "no words"),
        ('replace = { a = "b c" }', "one word for one word"),
    ],
)
def test_a_selector_that_matches_nothing_says_what_there_is(tmp_path, keys, said):
    assert said in problem(one(tmp_path, BOOK, CITE + keys))


def test_tokens_are_cited_and_found_after_cuts_and_drops(tmp_path):
    text = one(tmp_path, BOOK, BARE + 'part = { lines = "4-12" }').texts["a"].text
    more = text.words().index("more")
    assert text.cite(more) == "book I, chapter 2, line 7"
    assert [text.find(text.cite(token)) for token in (0, more)] == [0, more]
    assert {text.find(c) for c in ("II.2", "book ii ch. 2", "line 12", "token 7")} == {7}
    assert [text.find(c) for c in ("book 9", "", "token 8")] == [None] * 3
    assert text.boundaries() == [(0, "I"), (6, "II")]
    assert text.passage(0, 1) == ("“One,”", [(1, 4)])


def test_the_opening_is_ten_words_as_printed(tmp_path):
    catalogue = one(tmp_path, "1. “Don't be\r\nwell-known,” c d e f g h i, j k")
    assert catalogue.texts["a"].opening == "“Don't be well-known,” c d e f g h i,"


def test_pieces_are_texts_and_works_of_their_own(tmp_path):
    catalogue = one(tmp_path, PAPERS, PIECES + 'title = "Paper"')
    found = {id: words(catalogue, id) for id in catalogue.ids}
    assert found == {"a-1": "alpha beta", "a-2": "gamma", "a-2-2nd": "delta epsilon"}
    assert (catalogue.texts["a-2"].title, catalogue.texts["a-2"].work) == ("Paper 2", "a-2")
    assert catalogue.texts["a-2"].text.cite(0) == "line 6"
    assert one(tmp_path, PAPERS, PIECES + "shortest = 2").ids == ["a-1", "a-2-2nd"]
    assert words(one(tmp_path, PAPERS, PIECES + "piece = 2")) == "gamma"


def test_a_pool_joins_parts_of_several_sources(tmp_path):
    toml = """
    source.x = { path = "x.txt", edition = "First", drop = "two" }
    source.y = { path = "y.txt", edition = "Second" }
    [[text]]
    id = "a"
    pool = [{ source = "y", part = { line = 2 } }, { source = "x" }]
    """
    catalogue = catalogue_of(tmp_path, {"x.txt": "one two", "y.txt": "three\ntwo four"}, toml)
    assert words(catalogue) == "two four one"
    assert catalogue.texts["a"].edition == "Second; First"
    assert [catalogue.texts["a"].text.cite(i) for i in (0, 2)] == [
        "source y, line 2",
        "source x, line 1",
    ]


def test_a_word_is_joined_across_a_dropped_page_mark(tmp_path):
    catalogue = one(tmp_path, "die Waa-\n\n[Seite 21]\n\nren", r"drop = '\[Seite \d+\]'", "de")
    assert words(catalogue) == "die waaren"
    assert catalogue.texts["a"].text.omissions[0][1:] == (1, 2, ["[Seite 21]"])


def test_replacements_are_editorial_normalisation(tmp_path):
    toml = 'replace = { "δῑ" = "δι’" }\nexclude = "Οὐκ"\n[[text]]\nid = "a"\npath = "a.txt"'
    catalogue = catalogue_of(tmp_path, {"a.txt": "Δῑ ὧν οὐκ"}, toml, "grc")
    assert catalogue.texts["a"].text.changes() == [("δῑ", "δια", 1), ("οὐκ", "ου", 1)]
    assert (catalogue.prepared.corpus.types, catalogue.prepared.corpus.exclude) == (
        ("δια", "ων", "ου"),
        {"ου"},
    )
    assert (catalogue.as_printed().corpus.types, catalogue.as_printed().corpus.exclude) == (
        ("δι", "ων", "ουκ"),
        {"ουκ"},
    )
    assert (
        words(catalogue_of(tmp_path, toml=f"normalise = false\n{toml}", language="grc"))
        == "δι ων ουκ"
    )


def test_with_nothing_to_normalise_there_is_one_corpus(tmp_path):
    catalogue = one(tmp_path, "some words")
    assert catalogue.as_printed().corpus is catalogue.prepared.corpus


@pytest.mark.parametrize(
    "start",
    [
        "*** START OF THE PROJECT GUTENBERG EBOOK TALE ***",
        "***START OF THIS PROJECT GUTENBERG EBOOK A LONG\nTITLE***\n\nProduced by A\nand B",
        "*END*THE SMALL PRINT! FOR PUBLIC DOMAIN ETEXTS*Ver.04.29.93*END*",
    ],
)
@pytest.mark.parametrize("end", ["*** END OF THE PROJECT GUTENBERG", "End of Project Gutenberg's"])
def test_the_gutenberg_wrapper_is_removed(tmp_path, start, end):
    text = f"The Project Gutenberg eBook\n\n{start}\n\nOnce there was\n\n{end} Tale\nLicence"
    assert words(one(tmp_path, text.replace("\n", "\r\n"))) == "once there was"


@pytest.mark.parametrize(
    ("code", "text", "encoding"),
    [
        ("fr", "cœur été", "utf-8-sig"),
        ("fr", "cœur été", "utf-16"),
        ("fr", "cœur été", "utf-32"),
        ("fr", "cœur été", "windows-1252"),
        ("pl", "gęślą jaźń", "windows-1250"),
        ("ru", "всё смешалось", "windows-1251"),
    ],
)
def test_encodings(tmp_path, code, text, encoding):
    catalogue = one(tmp_path, text.encode(encoding), language=code)
    assert catalogue.texts["a"].text.printed == text
    used = codecs.lookup(catalogue.texts["a"].encoding).name
    assert used.startswith(codecs.lookup(encoding).name.removesuffix("-sig"))


@pytest.mark.parametrize(
    ("content", "keys", "said"),
    [
        (b"", "", "empty"),
        (b"12 34", "", "no words"),
        (b"%PDF-1.7 words", "", "PDF"),
        (b"PK\x03\x04words", "", "zip archive"),
        (bytes(range(256)), "", "binary"),
        (b"fine\ncaf\xe9", 'encoding = "utf-8"', "line 2 has bytes that are not utf-8"),
        (b"words", 'encoding = "base64"', "not a known encoding"),
    ],
)
def test_bad_files_are_named(tmp_path, content, keys, said):
    message = problem(one(tmp_path, content, keys))
    assert "a.txt" in message
    assert said in message


def test_one_bad_entry_leaves_the_rest_working(tmp_path):
    toml = """
    source.real.path = "a.txt"
    text = [{ id = "real" }, { id = "gone", path = "b.txt" }, { id = "typo", source = "rael" },
            { id = "folder", path = "." }, { id = "real", source = "real" }]
    """
    catalogue = catalogue_of(tmp_path, {"a.txt": "words"}, toml)
    assert (catalogue.ids, catalogue.usable()) == (["real", "gone", "typo", "folder"], ["real"])
    expected = "no such file", 'Did you mean "real"', "not a file", "two texts have this id"
    assert all(said in str(error) for said, error in zip(expected, catalogue.problems, strict=True))


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ("drop = '[a'", "not a valid pattern"),
        ("drop = '(a{9000}){9000}'", "too often"),
        ("tokens = [5, 2]", "stop the larger"),
        ('sha256 = "abc"', "64 hexadecimal"),
        ('language = "Elvish"', "not a language code"),
        ('opnes = "x"', 'Did you mean "opens"'),
    ],
)
def test_bad_keys(tmp_path, keys, said):
    with pytest.raises(InputError, match=said):
        one(tmp_path, "words", keys)


def test_a_runaway_pattern_is_stopped(tmp_path, monkeypatch):
    monkeypatch.setattr(parts, "PATIENCE", 0.05)
    assert "takes too long" in problem(one(tmp_path, "a" * 60 + "!", "drop = '(a|aa)+$'"))


def test_limits(tmp_path, monkeypatch):
    one(tmp_path, "words")
    with (tmp_path / "a.txt").open("wb") as file:
        file.truncate(sources.LARGEST_FILE + 1)
    assert "over 256 MB" in problem(catalogue_of(tmp_path))
    assert "10,001 pieces" in problem(one(tmp_path, "# a\n" * 10_001, "pieces = '^#'"))
    with pytest.raises(InputError, match="at most 10,000 texts"):
        catalogue_of(tmp_path, toml='[[text]]\nid = "a"\n' * 10_001)
    monkeypatch.setattr(loading, "MOST_TOKENS", 2)
    with pytest.raises(InputError, match="and 2 tokens"):
        one(tmp_path, "one two three", "drop = 'x'")
    monkeypatch.delattr(loading._Loader, "read")
    with pytest.raises(InputError, match="and 2 tokens"):
        one(tmp_path, "many words " * 50)
