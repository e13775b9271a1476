"""The scanner, against school scansions, against verse built from its feet, and against editors."""

import random
from unicodedata import combining, normalize

import pytest

from benchmarks import metre as published
from benchmarks.metre_tables import learnt_from
from tests.metre.composing import WORDS, poem, printed, scanned
from tests.shared import needs_shared
from workbench.text.metre.habits import habits, word_ends

VIRGIL = {
    "Arma virumque cano, Troiae qui primus ab oris": "DDSSDS",
    "Italiam, fato profugus, Laviniaque venit": "DSDSDS",
    "litora, multum ille et terris iactatus et alto": "DSSSDS",
    "vi superum saevae memorem Iunonis ob iram;": "DSDSDS",
    "quadrupedante putrem sonitu quatit ungula campum": "DDDDDS",
    "monstrum horrendum, informe, ingens, cui lumen ademptum": "SSSSDS",
    "cara deum suboles, magnum Iovis incrementum": "DDSDSS",
    "iactemur, doceas: ignari hominumque locorumque": "SDSDDS",  # elided before the next line
    "erramus, vento huc vastis et fluctibus acti": "SSSSDS",
}
HOMER = {
    "μῆνιν ἄειδε θεὰ Πηληϊάδεω Ἀχιλῆος": "DDSDDS",
    "οὐλομένην, ἣ μυρί’ Ἀχαιοῖς ἄλγε’ ἔθηκε,": "DSDSDS",
    "πολλὰς δ’ ἰφθίμους ψυχὰς Ἄϊδι προΐαψεν": "SSSDDS",
    "ἄνδρα μοι ἔννεπε, μοῦσα, πολύτροπον, ὃς μάλα πολλὰ": "DDDDDS",
    "πλάγχθη, ἐπεὶ Τροίης ἱερὸν πτολίεθρον ἔπερσεν·": "DSDDDS",
}
LATIN, GREEK = [*VIRGIL], [*HOMER]


def feet(text, code="la"):
    return [line.feet for line in scanned(text, code)]


def unaccented(text):
    return "".join(c for c in normalize("NFD", text) if not combining(c) or c == "\u0308")


@pytest.mark.parametrize(
    "edition",
    [
        str,
        lambda text: text.replace("v", "u"),
        lambda text: text.upper().replace("U", "V"),
        lambda text: text.replace("iact", "jact").replace("ae", "æ").replace("\n", "\n\n"),
        lambda text: text.replace("\n", "   15a\n").replace("ille", "i<ll>e"),
    ],
)
def test_latin_lines_have_their_school_scansion_however_they_are_printed(edition):
    assert feet(edition("\n".join(VIRGIL))) == [*VIRGIL.values()]


@pytest.mark.parametrize(
    "edition",
    [str, lambda text: normalize("NFD", text), lambda text: text.replace("’ ", "'"), unaccented],
)
def test_greek_lines_have_their_school_scansion_however_they_are_printed(edition):
    assert feet(edition("\n".join(HOMER)), "grc") == [*HOMER.values()]


@pytest.mark.parametrize(
    ("code", "line", "expected"),
    [
        ("la", LATIN[0], {"penthemimeral caesura": 1, "spondaic fourth foot": 1}),
        ("la", LATIN[2], {"elisions": 2, "elisions in the second foot": 1, "hiatus": 0}),
        ("la", LATIN[5], {"elisions": 3, "pattern SSSS": 1}),
        ("la", LATIN[6], {"spondaic fifth foot": 1, "last word of four syllables": 1}),
        ("la", "posthabita coluisse Samo; hic illius arma", {"hiatus": 1, "elisions": 0}),
        ("la", "ferre iugum, faciles oculos, et sic mihi visum est", {"prodelisions": 1}),
        ("grc", GREEK[1], {"elisions": 2}),
        ("grc", GREEK[3], {"correptions": 1, "bucolic diaeresis": 1}),
        ("grc", GREEK[3], {"weak caesura in the third foot": 1, "penthemimeral caesura": 0}),
    ],
)
def test_a_lines_habits_are_those_that_a_metrician_counts(code, line, expected):
    [found] = scanned(line, code)
    assert {name: [*habits(found)].count(name) for name in expected} == expected


@pytest.mark.parametrize("couplets", [False, True])
def test_composed_verse_gives_back_its_metre_its_feet_and_its_breaks(couplets):
    made = poem(150, "bob", couplets=couplets) + poem(150, "ann", couplets=couplets)
    found = scanned(printed(made))
    assert [(line.feet, word_ends(line)) for line in found] == [line[1:] for line in made]
    assert {line.form for line in found} == {"elegiac couplets" if couplets else "hexameters"}


def test_a_line_that_does_not_scan_is_not_forced_and_spoils_no_other():
    made = poem(20, couplets=True)
    lines = [line.words for line in made]
    lines[6], lines[11] = "nunc tempore", f"{lines[11]} {lines[10]}"
    del lines[15], made[15]  # a pentameter is lost
    expected = [None if n in (6, 11) else line.feet for n, line in enumerate(made)]
    assert feet("\n".join(lines)) == expected


def test_the_same_words_in_no_order_are_hardly_ever_taken_for_verse():
    rng, words = random.Random(0), " ".join(WORDS.values()).split()
    found = feet("\n".join(" ".join(rng.choices(words, k=7)) for _ in range(300)))
    assert sum(map(bool, found)) <= 3


def test_hendecasyllables_do_not_scan():
    lines = (
        "Vivamus, mea Lesbia, atque amemus,\nrumoresque senum severiorum\n"
        "omnes unius aestimemus assis.\nsoles occidere et redire possunt:"
    )
    assert feet(lines) == [None] * 4


@needs_shared
@pytest.mark.parametrize(
    ("code", "pattern", "least"),
    [("la", "bnagy/*/*/corpus/TIB-ele2.xml", 0.96), ("grc", "Urdatorn/*/*/tsv/scutum.tsv", 0.97)],
)
def test_it_agrees_with_published_scansions_of_poems_that_it_never_learnt(code, pattern, least):
    [path] = published.files(pattern)
    assert path not in learnt_from(code)
    read = published.pedecerto if code == "la" else published.hypotactic
    tally = published.agreement(list(read(path)), code)
    assert tally["first four feet"] >= least * tally["lines"] > 400
