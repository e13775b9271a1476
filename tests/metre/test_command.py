"""The command `metre`, on lone files of each format and on bad input."""

import json

import pytest

from tests.metre.composing import poem, printed
from tests.shared import MIRROR, needs_shared

TEI = (
    '<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><publicationStmt><publisher>Ed'
    "</publisher></publicationStmt></teiHeader><text><body>{}</body></text></TEI>"
)
# Its scansion is wrong on purpose, so that it can be told from workbench's own DDSSDS.
PEDECERTO = """<document><head><author>A</author></head><body><line name="7" metre="H">
<word sy="1A1T">Arma</word><word sy="2A2b2c">uirumque</word><word sy="3A3b">cano</word>
<word sy="3c4A">Troiae</word><word sy="4T">qui</word><word sy="5A5b">primus</word>
<word sy="5c">ab</word><word sy="6A6X">oris</word></line></body></document>"""


@pytest.fixture
def metre(tmp_path, cli):
    def run(content, *options, name="poem.txt", code="la", encoding="utf-8"):
        (path := tmp_path / name).write_text(content, encoding)
        status, out, err = cli("metre", path, "--language", code, *options)
        assert status == 0, err
        return json.loads(out) if "--json" in options else out

    return run


def feet(result):
    return [line["feet"] for line in result["lines"]]


def test_every_line_is_listed_and_the_profile_is_a_plain_count(metre):
    made = poem(60, "cal", couplets=True)
    result = metre(f"{printed(made)}\nfinis", "--json", "--encoding", "utf-16", encoding="utf-16")
    assert feet(result) == [*(line.feet for line in made), None]
    assert [line["metre"] for line in result["lines"]] == ["hexameter", "pentameter"] * 30 + [None]
    assert (result["lines"][4]["citation"], result["unscanned"]) == ("line 5", 1)
    rates = {(row["metre"], row["habit"]): row["rate"] for row in result["profile"]["habits"]}
    for name, lines in ("hexameter", made[::2]), ("pentameter", made[1::2]):
        share = sum(line.feet[1] == "S" for line in lines) / len(lines)
        assert rates[name, "spondaic second foot"] == round(100 * share, 2)


def test_quantities_stand_over_their_vowels(metre):
    shown = metre("litora, multum ille et terris iactatus et alto\nfinis")
    marks = "DSSSDS    - u u  |-  ~  -  ~|-   - |-   - |- u  u |-  x\n"
    assert f"{marks}1        litora, multum ille et terris iactatus et alto\n" in shown
    assert "no scan\n2        finis" in shown


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (printed(poem(40)).replace("\n", " "), "verses run together"),
        ("Gallia est omnis divisa in partes tres\n" * 40, "prose, or verse in another metre"),
        (printed(poem(29)), "it takes 30 lines that scan, and there are 29"),
        (printed(poem(40)) + "\n\n" + printed(poem(40, couplets=True)), "metres are mixed"),
        (printed(poem(30)) + "\nGallia est omnis divisa" * 90, "of the words are in lines that"),
    ],
    ids=["run together", "prose", "short", "mixed", "mostly prose"],
)
def test_too_little_verse_gets_no_profile_and_is_told_why(metre, content, said):
    result = metre(content, "--json")
    assert result["profile"] is None
    assert said in " ".join(result["notes"])


def test_another_language_is_refused(tmp_path, cli):
    (path := tmp_path / "poem.txt").write_text("This is the forest primeval")
    status, _, err = cli("metre", path, "--language", "en")
    assert (status, "only Latin and Ancient Greek" in err) == (2, True)


def test_the_verses_of_tei_are_those_that_it_marks(metre):
    made = poem(4)
    first, rest = made[2].words.split(" ", 1)
    body = (
        f'<p>Praefatio</p><l n="1">{made[0].words}</l><l>{made[1].words.replace(" ", "<lb/>")}</l>'
        f'<sp><l part="I">{first}</l></sp><sp><l part="F">{rest}</l><l>{made[3].words}</l></sp>'
    )
    assert feet(metre(TEI.format(body), "--json", name="a.xml")) == [line.feet for line in made]


def test_a_files_scansion_is_shown_as_the_files_unless_it_is_scanned_again(metre):
    given, own = (metre(PEDECERTO, "--json", *more, name="a.xml") for more in ([], ["--rescan"]))
    assert (given["scansion"], feet(given)) == ("Pedecerto", ["SDDSDS"])
    assert (own["scansion"], feet(own)) == ("workbench", ["DDSSDS"])
    assert given["lines"][0]["citation"] == "line 7"


def test_hypotactics_table_gives_its_verse_and_its_scansion(metre):
    row = "μῆνιν ἄειδε θεὰ Πηληϊάδεω Ἀχιλῆος\t-u u-u u- --uu- uu--\tdactylic hexameter\tx\n"
    result = metre(row * 2, "--json", name="a.tsv", code="grc")
    assert (result["scansion"], feet(result)) == ("Hypotactic", ["DDSDDS"] * 2)
    assert result["lines"][0]["text"] == row.split("\t")[0]
    assert result["lines"][0]["word_breaks"] == [2, 5, 7, 12]


def test_trimeters_are_read_from_tei(metre):
    body = (
        '<div met="iambic trimeter"><l real="--u-u-u---u-">ὦ κοινὸν αὐτάδελφον Ἰσμήνης κάρα</l>'
        '<l real="uuuu-u-u-u-u-">λέγετε λόγους λόγους λόγους λόγους λόγους</l></div>'
    )
    result = metre(TEI.format(body), "--json", name="a.xml", code="grc")
    assert (result["scansion"], feet(result)) == ("Ed", ["SIIISI", "TIIIII"])
    assert "penthemimeral caesura" not in result["lines"][0]["habits"]
    assert "hephthemimeral caesura" in result["lines"][0]["habits"]


@needs_shared
def test_euripides_resolves_more_as_he_ages(cli):
    """With proper names, about 20 trimeters in 100 are resolved in Hecuba, and 50 in Orestes."""
    rates = []
    for play in "hecuba", "orestes":
        [path] = MIRROR.glob(f"dracor-org/greekdracor/*/tei/euripides-{play}.xml")
        profile = json.loads(cli("metre", path, "--language", "grc", "--json")[1])["profile"]
        rates += [row["rate"] for row in profile["habits"] if row["habit"] == "resolutions"]
    assert rates == pytest.approx([20, 50], abs=5)
