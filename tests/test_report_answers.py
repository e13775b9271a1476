"""A report answers the question that was asked, in a form that an editor could take."""

import re
from dataclasses import replace
from io import BytesIO

import pytest
from bs4 import BeautifulSoup
from matplotlib.image import imread

from tests.authorship.conftest import asked
from tests.generated import edited, make, prose, words, write_study
from workbench.analysis.authorship.answer import AbstentionReason
from workbench.analysis.authorship.comparison import Weighing
from workbench.analysis.segmenters.seam import THRESHOLD, Seam
from workbench.questions.authorship.edits import dispute, mark_imitation, undispute
from workbench.questions.authorship.presentation.reasons import reason
from workbench.questions.authorship.request import VerificationOptions
from workbench.questions.explore.settings import keep_view
from workbench.questions.seams.presentation.words import strength_words
from workbench.questions.seams.request import LocalizeRequest
from workbench.questions.seams.saved_analyses import keep_division
from workbench.render.figures import as_bytes, page
from workbench.report.files import Report
from workbench.report.normalisation import preparation_paragraphs
from workbench.report.record import corrections
from workbench.report.sources import texts_parts
from workbench.study.manifest.views import ViewEntry
from workbench.study.study import Study

UNASKED_TARGET = '[[run]]\nrole = "target"\n'
TEI = """<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><fileDesc>
<titleStmt><title>Medea</title><editor>Friedrich Leo</editor></titleStmt>
<publicationStmt><publisher>An Archive</publisher></publicationStmt>
<sourceDesc><bibl><date>1879</date></bibl></sourceDesc></fileDesc></teiHeader>
<text><body><p>Di coniugales tuque genialis tori</p><note>a gloss</note></body></text></TEI>"""
GUTENBERG = """The Project Gutenberg eBook of Poems

Title: Poems
Editor: Robert Bridges
Release date: August 26, 2007 [eBook #22403]

*** START OF THE PROJECT GUTENBERG EBOOK POEMS ***
Glory be to God for dappled things
"""


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    """A study as `init` leaves it, in which one play is disputed and another is divided."""
    made = make(("ann", "bob", "cal", "dee"), works=4, length=2100, author=0.4, work=0.1)
    made |= asked(1500, play={"author": ("zed", 0.4)}, joint={})
    made.texts["joint"] = [*words(2000, author=("ann", 0.4)), *words(2000, author=("bob", 0.4))]
    folder = write_study(tmp_path_factory.mktemp("asked") / "my-plays", made, UNASKED_TARGET)
    study = Study(edited(folder, '"Generated"', '"my-plays"')).load()
    study.edit(dispute, "play", "ann", VerificationOptions(), ())
    study.edit(keep_view, ViewEntry(kind="tree", mfw=100))
    asked_first = Report.of(study, study.snapshot, 99).render("md")
    study.edit(keep_division, LocalizeRequest("joint", among=("ann", "bob")))
    return study, asked_first, Report.of(study, study.snapshot, 99)


@pytest.fixture(scope="module")
def html(report):
    return BeautifulSoup(report[2].render("html"), "lxml")


def test_a_study_of_one_play_opens_on_that_play(report):
    title, _, _, answer, *rest = report[1].partition("## Limits")[0].split("\n\n")
    assert title == "# Is play by ann?"
    assert answer.startswith("**Is play by ann? ")
    assert "No verdict" not in " ".join(rest)
    assert "Does the style follow author?" in rest[-2]


def test_a_warning_follows_the_answer_that_it_bears_on(html):
    lead = next(p for p in html.select("#s1 .lead") if p.text.startswith("Is play by ann?"))
    following = [p.text for p in lead.find_next_siblings("p", limit=3) if "caution" in p["class"]]
    assert any("too short to say much alone: play" in text for text in following)
    joint = next(p for p in html.select("#s1 .lead") if p.text.startswith("joint. Two styles"))
    assert "too short" not in joint.find_next_sibling().text


def test_tables_and_figures_are_numbered_alike_in_each_format(report, html):
    for kind, selector in (("Table", "caption"), ("Figure", "figcaption")):
        captions = [caption.text for caption in html.select(selector)]
        numbers = [caption.partition(". ")[0] for caption in captions]
        assert numbers == [f"{kind} {n}" for n in range(1, len(captions) + 1)]
        assert min(len(caption.split()) for caption in captions) > 6
    assert len(html.select("img")) + len(html.select(".matrix")) == len(html.select("figcaption"))
    assert len(html.select("table:not(.matrix)")) == len(html.select("caption"))
    markdown = re.sub(r"[\\*]", "", report[2].render("md"))
    tables = re.findall(r"(?m)^Table \d+\. .*", markdown)
    assert tables == [caption.text for caption in html.select("caption")]


def test_a_report_has_no_keys_and_none_of_our_own_words(html):
    said = html.body.get_text(" ")
    assert not re.findall(r"(?i)\b(?:tab|press|partitions?|famil(?:y|ies)|rivals?|null)\b", said)


def test_the_method_has_only_the_analyses_in_the_report(report, html):
    now = html.body.get_text(" ")
    assert ("Viterbi" in report[1], "Viterbi" in now) == (False, True)
    assert all(words in now for words in ("Stamatatos, E. (2017)", "Ward's method", "Euclidean"))
    assert not [words for words in ("Zeta", "With no known works", "Min-max is") if words in now]


def test_keeping_an_analysis_is_no_correction(tmp_path):
    study = Study(write_study(tmp_path, make(works=2), UNASKED_TARGET)).load()
    Report.of(study, study.snapshot, 19)
    study.edit(dispute, "ann-1", "ann", VerificationOptions(), ())
    study.edit(keep_division, LocalizeRequest("ann-2"))
    study.edit(undispute, "ann-1")
    edited(tmp_path, "[[run]]", '[[disputed]]\ntext = "bob-1"\n\n[[run]]')
    study.load().edit(mark_imitation, "bob-2", "ann")
    (only,) = corrections(study.snapshot)
    assert "bob-2 was marked as not ann's" in only
    assert study.snapshot.history.dropped == ['disputed "ann-1"']


def study_of(folder, language, files, top=""):
    """A study's snapshot. `files` maps each file's name to its text and its further keys."""
    entries = [f'format = 1\nlanguage = "{language}"\n{top}']
    for name, (text, keys) in files.items():
        (folder / name).write_text(text, "utf-8")
        entries.append(f'[[text]]\nid = "{name[0]}"\npath = "{name}"\n{keys}')
    (folder / "study.toml").write_text("\n".join(entries), "utf-8")
    return Study(folder).load().snapshot


def test_each_text_has_its_editor_and_source(tmp_path):
    files = {
        "a.xml": (TEI, ""),
        "b.xml": (TEI, 'edition = "Teubner"\nrepository = "My shelf"'),
        "c.txt": (GUTENBERG, ""),
        "d.txt": (prose(words(20)), ""),
    }
    *_, grid = texts_parts(study_of(tmp_path, "en", files))
    first = grid.headers.index("Editor or edition")
    assert [list(row[first : first + 2]) for row in grid.rows] == [
        ["Friedrich Leo 1879", "An Archive"],
        ["Teubner (the file's header has Friedrich Leo 1879)", "My shelf"],
        ["Robert Bridges", "Project Gutenberg 22403"],
        ["unknown", "unknown"],
    ]


@pytest.mark.parametrize(
    ("language", "top", "said", "unsaid"),
    [
        ("la", "", ["v as u, j as i", "<note>"], "conl→coll"),
        ("la", 'unify = ["assimilation"]\nexclude = ["tori"]', ["conl→coll", "tori"], "atque"),
        ("la", "normalise = false", ["left as the editors print it"], "v as u"),
        ("grc", "", ["ς as σ", "ουκ as ου", "κατ’/καθ’ κατα", "movable ν"], "v as u"),
    ],
)
def test_the_method_has_the_rules_of_spelling_that_were_used(tmp_path, language, top, said, unsaid):
    text = TEI if language == "la" else TEI.replace("Di coniugales", "μῆνιν ἄειδε θεά")
    snapshot = study_of(tmp_path, language, {"a.xml": (text, "")}, top)
    method = " ".join(preparation_paragraphs(snapshot))
    assert [words for words in said if words not in method] == []
    assert unsaid not in method


@pytest.mark.parametrize(
    ("figure", "said"),
    [(4, "Both ann's own works and"), (7, "It scores above the"), (1, "It scores below ann's own")],
)
def test_weak_evidence_is_worded_as_its_picture_shows_it(report, figure, said):
    (case,) = (case for section in report[2].sections for case in getattr(section, "cases", ()))
    claim = case.claim.claim
    own = replace(claim.comparison.own, scores={"a": 3, "b": 8})
    weighing = Weighing(False, figure, own, (0, 5), 0, None, None)
    comparison = replace(claim.comparison, peers=("bob",), weighing=weighing)
    weak = replace(claim, reason=AbstentionReason.WEAK_EVIDENCE, comparison=comparison)
    assert reason(weak).startswith(said)


def test_a_change_is_never_called_more_than_it_is():
    said = [strength_words(Seam(0, 0, 0, 0, 0, THRESHOLD + more)) for more in (-0.01, 0, 2, 5)]
    assert said == ["too weak to count", "just past the bar", "a clear change", "a strong change"]


def test_a_png_is_fine_enough_for_print_and_of_bounded_size(monkeypatch):
    def drawn():
        with page(2, 1) as figure:
            return as_bytes(figure, "png")

    assert imread(BytesIO(drawn())).shape[:2] == (300, 600)
    assert drawn() == drawn()
    monkeypatch.setattr("workbench.render.figures._MOST_PIXELS", 20_000)
    assert imread(BytesIO(drawn())).shape[:2] == (100, 200)


def test_a_claims_figure_has_one_comparison(report, cli, tmp_path):
    def drawn(*options):
        figure = tmp_path / "claim.svg"
        assert cli("authenticate", report[0].folder, "play", "--out", figure, *options)[0] == 0
        return "Grammar" in figure.read_text(), "Other people" in figure.read_text()

    assert (drawn("--own-works"), drawn("--other-authors")) == ((True, False), (False, True))
