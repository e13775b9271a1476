"""Scenes, speakers and marked passages are judged on their own words."""

import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import workbench
from tests.app.driving import screen
from tests.generated import LEXICON, Made, make, prose, write_study
from tests.seams.conftest import hand
from tests.seams.test_pane import answer, opened, settled
from workbench.analysis.seams.own_evidence import passage_variance
from workbench.analysis.segmenters.segmenter import changes
from workbench.analysis.segmenters.unknown_states import with_changes_moved
from workbench.study.single_file.opening import lone_study


@pytest.fixture
def found(cli):
    def run(*words):
        code, printed, errors = cli("localize", *words, "--json")
        assert code == 0, errors
        return json.loads(printed)

    return run


def chapters(turns):
    return "".join(f"CHAPTER {n}\n{prose(hand(*turn, n))}" for n, turn in enumerate(turns, 1))


def study_with(folder, text, ending="txt", made=None):
    made = made or make(works=3, length=4200, author=0.5)
    write_study(folder, made | Made({"x": ["a"]}, {"x": "x"}), "", verified=False)
    (folder / f"texts/x.{ending}").write_text(text)
    manifest = folder / "study.toml"
    manifest.write_text(manifest.read_text().replace("x.txt", f"x.{ending}"))
    return folder


def hands_of(result, key="divisions"):
    return [each["hand"] for each in result[key]]


def test_a_scene_does_not_borrow_its_neighbours_hand(tmp_path, found):
    turns = [("ann", 6000), ("bob", 700), ("ann", 5000), ("bob", 40), ("ann", 4000)]
    result = found(study_with(tmp_path, chapters(turns)), "x", "--by", "chapter")
    assert hands_of(result) == ["ann", "bob", "ann", "unsure", "ann"]
    assert result["divisions"][3]["probability"] == 0.5


def test_a_third_writers_scenes_get_no_confident_hand(tmp_path, found):
    folder = study_with(tmp_path, chapters([("cy", 2000)] * 4))
    result = found(folder, "x", "--between", "ann", "bob", "--by", "chapter")
    assert not {"ann", "bob"} & {*hands_of(result), *hands_of(result, "stretches")}


def test_each_seam_has_its_own_strength(tmp_path, found):
    turns = [("ann", 9000), ("bob", 9000), ("ann", 1500), ("bob", 1500)] * 2
    seams = found(study_with(tmp_path, chapters(turns)), "x", "--no-references")["seams"]
    assert len(seams) == 7
    assert seams[0]["strength"] > seams[2]["strength"]


def respelt(words):
    variants = {word: word[0] + word for word in LEXICON[:40].tolist()}
    return [variants.get(word, word) for word in words]


def in_two_editions(older):
    made = make(works=5, length=4200, author=0.5)
    made.texts |= {text: respelt(made.texts[text]) for text in older}
    return made


def test_editions_are_set_aside_and_with_no_seam_it_cannot_tell(tmp_path, found):
    made = in_two_editions([f"bob-{n}" for n in range(1, 6)])
    joint = study_with(tmp_path / "a", chapters([("ann", 4000), ("bob", 4000)]), made=made)
    assert hands_of(found(joint, "x", "--by", "chapter")) == ["ann", "bob"]
    whole = study_with(tmp_path / "b", chapters([("bob", 4000)] * 2), made=made)
    result = found(whole, "x", "--by", "chapter")
    assert (result["outcome"], hands_of(result)) == ("cannot tell", ["unsure"] * 2)


def test_a_hand_known_in_both_editions_can_be_named(tmp_path, found):
    made = in_two_editions(["bob-1", "bob-2", "bob-3"])
    result = found(study_with(tmp_path, chapters([("bob", 4000)] * 2), made=made), "x")
    assert (result["outcome"], hands_of(result, "stretches")) == ("none found", ["bob"])


def speeches():
    """The queen speaks ann's words in verse, and the fool bob's in prose."""
    words = {"queen": hand("ann", 4000), "fool": hand("bob", 3000)}
    for turn in range(50):
        yield "queen", words["queen"][turn * 80 :][:80]
        yield "fool", words["fool"][turn * 60 :][:60]


def tei_play():
    def speech(who, words):
        lines = "".join(f"<l>{' '.join(words[at : at + 8])}</l>" for at in range(0, 80, 8))
        body = lines if who == "queen" else f"<p>{' '.join(words)}</p>"
        return f'<sp who="#{who}"><speaker>{who[:2]}.</speaker>{body}</sp>'

    cast = '<person xml:id="queen"><persName>The Queen</persName></person>'
    body = "".join(speech(*turn) for turn in speeches())
    return f"<TEI><teiHeader>{cast}</teiHeader><text><body>{body}</body></text></TEI>"


def plain_play():
    return "".join(f"{who.upper()}. {' '.join(words)}\n\n" for who, words in speeches())


@pytest.mark.parametrize(
    ("text", "ending", "by", "names"),
    [
        (tei_play, "xml", "speaker", ["The Queen", "fool"]),
        (tei_play, "xml", "verse or prose", ["verse", "prose"]),
        (plain_play, "txt", "Speakers", ["Queen", "Fool"]),
    ],
)
def test_speakers_and_forms_are_judged_apart(tmp_path, found, text, ending, by, names):
    result = found(study_with(tmp_path, text(), ending), "x", "--by", by)
    rows = [(each["citation"], each["tokens"], each["hand"]) for each in result["divisions"]]
    assert rows == list(zip(names, (4000, 3000), ("ann", "bob"), strict=True))


def test_with_no_references_a_speaker_has_no_hand(tmp_path, found):
    (path := tmp_path / "play.xml").write_text(tei_play())
    assert hands_of(found(path, "--language", "en", "--by", "speaker")) == ["unsure"] * 2


@pytest.mark.parametrize(
    ("by", "ids"), [("speaker", ["The_Queen", "fool"]), ("verse", ["verse", "prose"])]
)
def test_init_takes_a_play_by_speaker_or_by_form(tmp_path, cli, by, ids):
    (tmp_path / "play.xml").write_text(tei_play())
    code, _, errors = cli("init", tmp_path, "--language", "en", "--by", by)
    assert code == 0, errors
    expected = hand("ann", 4000), hand("bob", 3000)
    tokens = workbench.open_study(tmp_path).tokens()
    assert tokens == {f"play-{id}": words for id, words in zip(ids, expected, strict=True)}


TURNS = [("ann", 3000), ("bob", 3000), ("bob", 2500), ("ann", 2500), ("bob", 2500)]


@pytest.fixture
def novel(tmp_path):
    (path := tmp_path / "novel.txt").write_text(chapters(TURNS))
    return path


def test_marked_passages_are_references_for_the_rest(novel, found):
    marks = "--among", "Ann=novel:1-1", "--among", "Bob=novel:2-2"
    result = found(novel, *marks, "--by", "chapter")
    assert result["references"] == "passages"
    assert hands_of(result) == [name.title() for name, _ in TURNS]
    assert hands_of(result, "stretches") == ["Ann", "Bob", "Ann", "Bob"]


def test_marks_within_one_hand_give_the_rest_no_confident_hand(tmp_path, found):
    (path := tmp_path / "one.txt").write_text(chapters([("ann", 3000)] * 5))
    result = found(path, "--among", "A=one:1-1", "--among", "B=one:2-2", "--by", "chapter")
    assert hands_of(result) == ["unsure"] * 5
    assert hands_of(result, "stretches") == ["unsure"]


@pytest.mark.parametrize(
    ("marks", "said"),
    [
        (("A=novel:1-2", "B=novel:2-3"), "they overlap"),
        (("A=novel:1-1", "B=novel:token 4000-token 4500"), "too few to know a hand by"),
        (("A=novel:1-1", "a=novel:3-3"), "it is the only hand"),
        (("A=novel:1-1", "bob"), "some are labels"),
        (("A=novel:1-1", "B=novel:8-9"), "novel:8-9"),
    ],
)
def test_marks_that_cannot_serve_are_refused(novel, cli, marks, said):
    code, _, errors = cli("localize", novel, *(w for mark in marks for w in ("--among", mark)))
    assert (code, said in " ".join(errors.split())) == (2, True), errors


async def test_passages_are_marked_and_kept_in_the_app(novel, cli):
    async with opened(folder := lone_study(novel, "en")) as (pilot, _):
        await answer(pilot, "h", "Passages", "Ann = 1-1; Bob = 2")
        assert "like Bob" in screen(pilot.app)
        await pilot.press("m")
        await settled(pilot)
    assert "Ann=novel:1-1" in (folder / "study.toml").read_text()


def test_the_variance_of_passages_is_that_of_their_length():
    works = list(np.random.default_rng(0).normal([[0], [5]], 2, (2, 4000)))
    for tokens in (125, 250, 1000, 5000):
        assert passage_variance(works, tokens) == pytest.approx(4 * 250 / tokens, rel=0.2)


@given(st.integers(0, 10_000))
def test_changes_move_to_where_the_points_change(seed):
    rng = np.random.default_rng(seed)
    edges = np.array([30, 60]) + rng.integers(-4, 5, 2)
    truth, guess = (np.searchsorted(e, np.arange(90), "right") % 2 for e in (edges, [30, 60]))
    points = rng.normal(np.outer(truth - truth.mean(), np.ones(30)) * 3)
    assert changes(with_changes_moved(points, guess, np.zeros(90), 8)).tolist() == edges.tolist()
