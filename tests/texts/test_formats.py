"""Documents and tagged files: their words are read, and nothing else."""

import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.texts import formats
from tests.texts.making import command, one, problem, tei, words, write
from workbench.text.layers import layer_of
from workbench.text.readers import archives

SAVERS = {
    "txt": "\n\n".join,
    "html": formats.html,
    "epub": formats.epub,
    "docx": formats.docx,
    **{kind: lambda lines, save=save: save([lines]) for kind, save in formats.OCR.items()},
}
PARAGRAPHS = ["Naïve Tom & Jo came", "It’s a well-known <fact>", "The end"]
ENCRYPTED = '<encryption><CipherReference URI="o/1.xhtml"/></encryption>'


@pytest.mark.parametrize("ending", [*SAVERS, "md", "pdf"])
def test_a_text_gives_the_same_tokens_however_it_is_saved(tmp_path, ending):
    def markdown(_):
        return (
            "# Na*ï*ve Tom &amp; [Jo](http://a.b) came\n\nIt’s a **well-known** fact\n\n> The end"
        )

    content = (SAVERS | {"md": markdown, "pdf": formats.pdf})[ending](PARAGRAPHS)
    read = words(one(tmp_path, content, name=f"a.{ending}"))
    assert read == "naïve tom jo came it s a well known fact the end"


@settings(max_examples=8, deadline=None, derandomize=True)
@given(
    st.lists(st.from_regex(r"[a-zé]{3}[a-zé ,&’]{0,20}", fullmatch=True), min_size=1, max_size=3)
)
def test_any_paragraphs_do(tmp_path_factory, paragraphs):
    folder = tmp_path_factory.mktemp("saved")
    read = {words(one(folder, save(paragraphs), name=f"a.{e}")) for e, save in SAVERS.items()}
    assert len(read) == 1


@pytest.mark.parametrize(
    ("name", "content", "said"),
    [
        ("a.pdf", lambda: formats.pdf(["", ""]), "scan, with no text layer"),
        ("a.pdf", lambda: formats.pdf(["words"])[:300], "damaged"),
        ("a.epub", lambda: formats.epub(["words"], encryption=ENCRYPTED), "encrypted"),
        ("a.epub", lambda: formats.epub(["words"])[:-40], "damaged"),
        ("a.docx", lambda: formats.zipped({"x": "y"}), "lacks word/document.xml"),
        ("a.docx", lambda: formats.zipped({"x": "y" * 2**21}, zipfile.ZIP_DEFLATED), "unpacks to"),
    ],
)
def test_a_bad_document_is_named_and_the_rest_go_on(
    tmp_path, capsys, monkeypatch, name, content, said
):
    monkeypatch.setattr(archives, "LARGEST_FILE", 2**20)
    write(tmp_path, {name: content(), "good.txt": "words"})
    code, out, err = command(capsys, "init", tmp_path, "--language", "en")
    assert (code, "1 text," in out) == (0, True)
    assert name in err
    assert said in err


@pytest.mark.parametrize(
    ("name", "content", "lemmas", "tags"),
    [
        (
            "a.conllu",
            (
                "# text ="
                " x\n1\tarma\tarma\tNOUN\t_\t_\t0\t_\t_\t_\n2-3\tuirumque\t_\t_\t_\t_\t_\t_\t_\t_\n"
                "2\tuirum\tuir\tNOUN\t_\t_\t0\t_\t_\t_\n3\tque\tque\tCCONJ\t_\t_\t0\t_\t_\t_\n"
                "4\tcano\tcano\tVERB\t_\t_\t0\t_\t_\t_\n"
            ),
            "arma",
            "verb",
        ),
        (
            "a.conllup",
            (
                "# global.columns = ID UPOS FORM"
                " LEMMA\n1\tNOUN\tarma\tarma\n2\tNOUN\tuirumque\tuir\n3\tVERB\tcano\tcano\n"
            ),
            "arma",
            "verb",
        ),
        ("a.txt", "Arma_NOUN virumque_NOUN cano_VERB ,_PUNCT", None, "verb"),
        (
            "a.xml",
            tei("".join(f'<w lemma="{w}" pos="V">{w}</w> ' for w in ("arma", "uirumque", "cano"))),
            "arma",
            "v",
        ),
        ("a.tess", "<verg. aen. 1.1>\tArma virumque\n<verg. aen. 1.2>\tcano", None, None),
    ],
)
def test_tags_are_layers_and_never_prose(tmp_path, name, content, lemmas, tags):
    catalogue = one(tmp_path, content, language="la", name=name)
    assert words(catalogue) == "arma uirumque cano"
    for layer, token, expected in (("lemma", 0, lemmas), ("pos", 2, tags)):
        found = layer_of(catalogue.texts["a"].text, layer)
        assert (found and found[0][found[1][token]]) == expected


def test_morphgnt_is_read_by_its_columns_and_init_offers_its_lemmas(tmp_path, capsys):
    rows = (
        "060101 N- ----NSM- Παῦλος, Παῦλος Παῦλος Παῦλος\n060102 V- 3AMI-S-- εἶπεν εἶπεν εἶπε(ν)"
        " λέγω\n"
    )
    write(tmp_path, {"a.txt": rows * 200, "b.txt": rows.replace("λέγω", "φημί") * 200})
    command(capsys, "init", tmp_path, "--language", "grc")
    command(capsys, "frequencies", tmp_path, "--features", "lemmas", "--out", tmp_path / "f.csv")
    header = (tmp_path / "f.csv").read_text("utf-8-sig").split()[0]
    assert set(header.split(",")[1:]) == {"παυλοσ", "λεγω", "φημι"}


def test_beta_code_is_greek(tmp_path):
    read = one(tmp_path, "*mh=nin a)/eide qea\\ *phlhi+a/dew *)axilh=os", language="grc")
    assert words(read) == "μηνιν αειδε θεα πηληιαδεω αχιληοσ"


def test_broken_conllu_is_named(tmp_path):
    assert "CoNLL-U" in problem(one(tmp_path, "1 arma\nwords", name="a.conllu"))


@pytest.mark.parametrize(
    ("code", "option", "printed", "counted"),
    [
        ("la", "enclitics", "virumque atque quisque estne", "uirum que atque quisque est ne"),
        ("la", "assimilation", "adfert inperium adeo", "affert imperium adeo"),
        ("grc", "variants", "ἐς θάλατταν ξύν", "εισ θαλασσαν συν"),
    ],
)
def test_spelling_options(tmp_path, capsys, code, option, printed, counted):
    write(tmp_path, {"a.txt": printed})
    command(capsys, "init", tmp_path, "--language", code, "--unify", option)
    assert command(capsys, "tokens", tmp_path, "a")[1].split() == counted.split()


@pytest.mark.parametrize(
    ("code", "content", "said"),
    [
        ("fr", "Il a Ã©tÃ© lÃ  tout l'Ã©tÃ©", "Garbled"),
        ("th", "ภาษาไทยเขียนติดกันโดยไม่เว้นวรรค ประโยคที่สองก็เขียนติดกันเช่นเดียวกัน", "no spaces"),
        ("la", "arma cano " * 100 + "and the son of the king was in it " * 12, "like English"),
        ("en", tei('a <xi:include xmlns:xi="http://www.w3.org/2001/XInclude" href="b"/>'), "xi:"),
    ],
)
def test_what_cannot_be_read_rightly_is_warned_of(tmp_path, capsys, code, content, said):
    one(tmp_path, content, language=code)
    assert said in command(capsys, "verify", tmp_path)[2]


def test_chinese_is_counted_by_character(tmp_path):
    assert words(one(tmp_path, "此開卷，第一回", language="zh")) == "此 開 卷 第 一 回"
