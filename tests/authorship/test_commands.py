"""`authenticate` and `attribute`, and disputed texts in the report."""

import csv
import json

import pytest

import workbench
from tests.authorship.conftest import AUTHORS, canon
from tests.generated import Made, edited, make, write_study
from workbench.questions.authorship.edits import dispute, undispute
from workbench.questions.authorship.request import VerificationOptions
from workbench.study import edits
from workbench.study.bundled.demo import create_demo
from workbench.study.study import Study


def test_the_unlabelled_texts_are_claimed_and_the_answer_comes_first(folder, ask, cli):
    found = ask("authenticate", folder, "--author", "ANN")
    assert {t: e["answer"] for t, e in found.items()} == {
        "true": "yes",
        "outside": "no",
        "imitation": "no",
    }
    assert found["true"]["impostors"] > 0.9 > 0.5 > found["outside"]["impostors"]
    assert found["imitation"]["impostors"] > 0.9
    said = cli("authenticate", folder, "imitation", "--author", "ann")[1]
    assert said.startswith("Is imitation by ann? NO\nIt lies outside the range of ann's own works")


def test_with_no_rival_of_the_kind_there_is_no_ratio_and_the_casebook_is_quoted(folder, ask, cli):
    claim = ask("authenticate", folder, "true", "--author", "ann")["true"]
    assert (claim["peers"], claim["log10_lr"], claim["rates_from"]) == ([], None, "casebook")
    assert claim["wrong_yes_low"] <= claim["wrong_yes"] < claim["wrong_yes_high"]
    assert [(w["witness"], w["answer"]) for w in claim["witnesses"]] == [
        ("common words", "yes"),
        ("grammar", "yes"),
    ]
    said = " ".join(cli("authenticate", folder, "true", "--author", "ann")[1].split())
    assert "No stranger is of ann's kind" in said
    assert " 0% " not in said


def test_a_column_of_claims_and_an_audit(tmp_path, ask):
    made = canon()
    made.sheet["claimed"] = {"true": "bob", "cal-1": "cal"}
    made.sheet["author"]["imitation"] = "ann"
    folder = write_study(tmp_path, made, runs="")
    found = ask("authenticate", folder, "--claimed", "Claimed")
    assert [(t, e["author"], e["answer"]) for t, e in found.items()] == [
        ("cal-1", "cal", "yes"),
        ("true", "bob", "no"),
    ]
    order = list(ask("authenticate", folder, "--author", "ann", "--audit"))
    assert (order[0], len(order)) == ("imitation", 7)


def test_attribute_names_an_author_or_none(folder, ask, cli):
    found = ask("attribute", folder)
    assert [each["answer"] for each in found.values()] == ["ann", "none", "none"]
    first, second, *_ = found["true"]["margins"]
    assert first["margin"] == pytest.approx(first["score"] - second["score"], abs=1e-3)
    without = ask("attribute", folder, "true", "--among", "bob", "--among", "cal")
    assert without["true"]["answer"] == "none"
    assert "NONE OF THESE" in cli("attribute", folder, "outside")[1].split("\n")[1]


def only(made, *authors):
    kept = [t for t in made.texts if made.sheet["author"].get(t, authors[0]) in authors]
    return Made({t: made.texts[t] for t in kept}, made.works, made.sheet)


def foreign(made):
    """The strangers write another language, though study.toml does not say so."""
    others = (t for t, author in made.sheet["author"].items() if author != "ann")
    return made | Made({t: [f"{word}x" for word in made.texts[t]] for t in others})


def copied(made):
    made.texts["true"][:1800] = made.texts["ann-1"][:1800]
    return made


def one_work(made):
    made.works |= {text: "true" for text in made.texts if text.startswith("ann")}
    return made


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda made: only(made, "ann"), "no strangers"),
        (lambda made: only(made, "ann", "bob", "cal"), "With 2 other authors"),
        (foreign, "as in another language: 24"),
        (copied, "shares passages with ann-1"),
        (one_work, "rest of the same work"),
        (lambda made: made | Made({"true": made.texts["true"][:100]}), "It has 100 words"),
    ],
)
def test_what_cannot_be_weighed_has_a_score_and_no_yes(change, cause, tmp_path, ask):
    folder = write_study(tmp_path, change(canon()), runs="")
    found = ask("authenticate", folder, "true", "--author", "ann")["true"]
    assert (found["answer"], found["log10_lr"], type(found["score"])) == ("unsure", None, float)
    assert cause in " ".join(found["notes"])


def test_one_known_work_and_300_words_are_enough_for_a_score(tmp_path, ask):
    made = canon()
    made.texts |= {text: made.texts[text][:300] for text in ("true", "outside")}
    for number in range(2, 7):
        del made.texts[f"ann-{number}"]
    found = ask("authenticate", write_study(tmp_path, made, runs=""), "--author", "ann")
    assert found["true"]["score"] > found["outside"]["score"]
    assert found["true"]["doubt_below"] is None


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        (["true", "--author", "anne"], 'Did you mean "ann"'),
        (["true"], "true: no author is claimed"),
        (["--author", "ann", "--claimed", "genre"], "Give one of them"),
        (["--audit"], "Give --author"),
        (["--author", "ann", "--strangers", "tale"], "genre=tragedy"),
        (["--author", "ann", "--strangers", "genre=ode"], 'no text has genre = "ode"'),
        (["--author", "ann", "--family", "pairs"], 'Family "pairs"'),
        (["--author", "ann", "--out", "x.gif"], "End its name in .csv"),
    ],
)
def test_bad_input_names_its_remedy(folder, cli, typed, message):
    code, _, err = cli("authenticate", folder, *typed)
    assert code == 2
    assert message in err


def test_a_stranger_who_is_labelled_as_of_another_genre_is_no_rival(tmp_path, ask):
    made = make(AUTHORS, works=6, length=1500, author=0.2)
    made.sheet["genre"] |= {f"ann-{n}": "Tale" for n in range(1, 7)}
    words = "authenticate", write_study(tmp_path, made, runs=""), "ann-1"
    tale, tract = (ask(*words, "--strangers", f"genre={g}")["ann-1"] for g in ("tale", "tract"))
    assert (tale["answer"], tale["rates_from"], len(tale["peers"])) == ("yes", "peers", 6)
    assert (tract["reason"], tract["peers"], tract["log10_lr"]) == ("no power", [], None)
    assert "18 works by 6 strangers (genre = tale)" in " ".join(tale["notes"])


def test_a_borrowed_set_gives_strangers_but_never_the_author(tmp_path, ask):
    create_demo(tmp_path / "demo")
    lent = Study(tmp_path / "demo").load().snapshot
    ours = [t for t, name in lent.labels.analyst["author"].items() if name == "Eisenhower"][:3]
    made = Made({t: lent.catalogue.texts[t].text.words() for t in ours}, {t: t for t in ours})
    made.sheet = {"author": dict.fromkeys(ours[1:], "Ike")}
    folder = write_study(tmp_path / "study", made, "", top='controls = "english-political"')
    found = ask("authenticate", folder, "--author", "Ike")[ours[0]]
    assert found["strangers"] == len(set(lent.labels.analyst["author"].values())) - 1
    assert found["known_works"] == 2
    assert found["score"] > 1


def test_disputed_texts_stand_in_the_report_and_are_no_known_works(tmp_path, cli, ask):
    made = canon()
    made.sheet["author"]["imitation"] = "ann"
    entries = '[[disputed]]\ntext = "Imitation"\n[[disputed]]\ntext = "outside"\n'
    folder = write_study(tmp_path / "study", made, runs=entries)
    assert ask("authenticate", folder, "true", "--author", "ann")["true"]["known_works"] == 6
    assert cli("report", folder, "--out", tmp_path / "r.json", "--tables", tmp_path / "t")[0] == 0
    first, second = json.loads((tmp_path / "r.json").read_text())["disputed"]
    assert first["authentication"] == ask("authenticate", folder)["imitation"]
    assert (second["authentication"], second["attribution"]["answer"]) == (None, "none")
    assert first["sample_size"]["texts"][0]["leader"] == "ann"
    (row,) = csv.DictReader((tmp_path / "t/claims.csv").read_text().splitlines())
    assert float(row["score"]) == first["authentication"]["score"]
    assert cli("report", folder, "--out", tmp_path / "r.html")[0] == 0
    page = (tmp_path / "r.html").read_text()
    assert page.count("<img") == 1
    assert "Whose is outside? NONE OF THESE" in page
    assert cli("run", folder)[1].startswith("Is imitation by ann? NO.")
    assert "Is imitation by ann? NO" in page
    edited(folder, 'text = "outside"', 'text = "outsid"')
    assert 'Did you mean "outside"' in cli("authenticate", folder, "--out", tmp_path / "c.pdf")[2]
    assert (tmp_path / "c.pdf").read_bytes().startswith(b"%PDF")


def test_disputing_is_an_edit_like_any_other(folder):
    study, before = Study(folder).load(), (folder / "study.toml").read_text()
    study.edit(dispute, "true", "ann", VerificationOptions(strangers={"genre": ["tale"]}), [])
    study.edit(dispute, "true", "bob", VerificationOptions(), ["bob", "cal"])
    assert study.snapshot.disputed["true"].among == ("bob", "cal")
    study.edit(undispute, "true")
    assert not study.snapshot.disputed
    study.edit(edits.undo)
    study.edit(edits.undo)
    assert study.snapshot.disputed["true"].strangers == {"genre": ("tale",)}
    study.edit(edits.undo)
    assert (folder / "study.toml").read_text().strip() == before.strip()


def test_the_json_says_why_an_answer_is_unsure(folder, ask):
    found = ask("authenticate", folder, "--author", "ann")
    reasons = {text: (claim["answer"], claim["reason"]) for text, claim in found.items()}
    assert reasons == {
        "true": ("yes", None),
        "outside": ("no", None),
        "imitation": ("no", None),
    }
    few = ask("authenticate", folder, "true", "--author", "ann", "--strangers", "author=bob")
    assert (few["true"]["answer"], few["true"]["reason"]) == ("unsure", "few strangers")


def test_the_api_goes_on_past_a_text_that_fails_as_the_command_does(tmp_path, ask):
    made = canon()
    made.sheet["author"]["outside"] = "zed"  # who has no other work
    folder = write_study(tmp_path / "study", made, runs="")
    printed = ask("authenticate", folder, "outside", "ann-1")
    with pytest.warns(UserWarning, match="zed has no other text"):
        given = workbench.open_study(folder).authenticate("outside", "ann-1")
    assert given == [printed["ann-1"]]
    with pytest.raises(workbench.InputError, match="zed has no other text"):
        workbench.open_study(folder).authenticate("outside")


def test_the_score_takes_any_family_and_general_impostors_its_own(folder, ask):
    asked = "authenticate", folder, "true", "outside", "--author", "ann"
    words, second_opinion = ask(*asked), ask(*asked, "--family", "trigrams")
    trigrams = ask(*asked, "--features", "trigrams")
    assert second_opinion["true"]["score"] == words["true"]["score"] != trigrams["true"]["score"]
    assert [claim["answer"] for claim in trigrams.values()] == ["yes", "no"]
    assert any("trigrams" in note for note in trigrams["true"]["notes"])
