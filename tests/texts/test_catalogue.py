"""Verification, warnings and the cache."""

import hashlib

import pytest

from tests.texts.making import accepted, catalogue_of, one, prose, words, write
from workbench.study.store.journal import Journal
from workbench.study.study import Study
from workbench.study.texts.cutting import Cutter
from workbench.study.texts.edits import correct

GREEK = "Τῷ περὶ πολιτείας δ’ ἐπισκοποῦντι, καὶ τίς ἐστιν ἑκάστη"


@pytest.mark.parametrize(
    ("opens", "status"),
    [
        ("τω περι πολιτειας", "verified"),
        ("ΤΩ ΠΕΡΙ ΠΟΛΙΤΕΙΑΣ Δ ΕΠΙΣΚΟΠΟΥΝΤΙ ΚΑΙ ΤΙΣ ΕΣΤΙΝ", "verified"),
        ("τῷ περὶ πολιτείας δὲ ἐπισκοποῦντι…", "verified"),
        (GREEK, "verified"),
        ("τω περι πολ", "mismatch"),
        ("περι πολιτειας", "mismatch"),
        (f"{GREEK} καὶ", "mismatch"),
        ("to peri", "mismatch"),
    ],
)
def test_expected_opening_words(tmp_path, opens, status):
    catalogue = one(tmp_path, GREEK, f'opens = "{opens}"', "grc")
    catalogue = accepted(tmp_path, "a")
    assert (catalogue.status("a"), bool(catalogue.usable())) == (status, status == "verified")


def test_punctuation_need_not_be_typed(tmp_path):
    assert one(tmp_path, "“Don’t, Renée!”", 'opens = "dont renee"').status("a") == "verified"


def test_a_text_that_changes_after_acceptance_is_left_out_until_accepted_again(tmp_path):
    catalogue = one(tmp_path, prose(1))
    assert (catalogue.status("a"), catalogue.usable()) == ("unverified", ["a"])
    catalogue = accepted(tmp_path, "a")
    assert catalogue_of(tmp_path).status("a") == "verified"
    catalogue = catalogue_of(tmp_path, {"a.txt": prose(1) + " more"})
    assert (catalogue.status("a"), catalogue.prepared.corpus.tokens) == ("changed", {})
    catalogue = accepted(tmp_path, "a")
    assert list(catalogue.prepared.corpus.tokens) == ["a"]
    assert "anew" in Journal(tmp_path).entries("verified")[-1]["summary"]
    assert one(tmp_path, prose(1) + " more", "tokens = [5, 50]").status("a") == "changed"


def test_a_pinned_hash_cannot_be_accepted_away(tmp_path):
    pin = f'sha256 = "{hashlib.sha256(b"right").hexdigest().upper()}"'
    assert one(tmp_path, "right", pin).status("a") == "unverified"
    catalogue = one(tmp_path, "wrong", pin)
    assert (catalogue.status("a"), accepted(tmp_path, "a").status("a")) == ("changed", "changed")


def test_a_correction_is_saved_and_journalled(tmp_path):
    catalogue = one(tmp_path, "words", 'edition = "Bekker"  # from the title page')
    Study(tmp_path).load().edit(correct, catalogue.texts["a"], "edition", "Ross")
    assert catalogue_of(tmp_path).texts["a"].edition == "Ross"
    assert "# from the title page" in (tmp_path / "study.toml").read_text()
    (entry,) = Journal(tmp_path).entries("edit")
    assert entry["summary"] == 'The edition of a was changed from "Bekker" to "Ross".'


def several(folder, texts, keys=None):
    entries = (
        f'[[text]]\nid = "{id}"\npath = "{id}"\n{(keys or {}).get(id, "")}\n' for id in texts
    )
    return catalogue_of(folder, texts, "".join(entries))


def test_warnings_name_twins_overlaps_scripts_and_short_texts(tmp_path):
    texts = {
        "a": prose(1),
        "twin": prose(1).upper(),
        "b": prose(2),
        "half": f"{prose(3, 1250)} {prose(2)[3 * 1250 :]}",
        "greek": prose(4).translate(str.maketrans("abcdefgh", "αβγδεζηθ")),
        "short": prose(5, 1999),
    }
    twins, overlap, script, idle, short = several(tmp_path, texts, {"b": "drop = 'zz'"}).warnings()
    assert twins.startswith("a and twin are the same text")
    assert overlap.startswith("b and half overlap: about ")
    assert 40 < int(overlap.split("about ")[1][:2]) < 60
    assert "greek is not in Latin letters" in script
    assert "'zz' matches nothing" in idle
    assert short.endswith(": short.")


@pytest.mark.parametrize(
    ("editions", "warned"),
    [("XXXYYY", True), ("XXXUVW", True), ("XYXYXY", False), ("RSTUVW", False), ("XXXXXX", False)],
)
def test_an_edition_that_lines_up_with_a_partition(tmp_path, editions, warned):
    ids = "abcdef"
    keys = {id: f'edition = "{edition}"' for id, edition in zip(ids, editions, strict=True)}
    catalogue = several(tmp_path, {id: prose(id) for id in ids}, keys)
    warnings = catalogue.warnings({"author": dict(zip(ids, "PPPQQQ", strict=True))})
    assert [line.split(":")[0] for line in warnings] == [
        'The edition lines up with "author"'
    ] * warned


def test_the_cache_gives_the_same_text_without_reading_it_again(tmp_path, monkeypatch):
    keys = "cite.chapter = '^(I+)$'\ndrop = 'x'"
    fresh = one(tmp_path, "I\né x b\nII\nc", keys).texts["a"].text
    monkeypatch.delattr(Cutter, "cut")
    kept = one(tmp_path, "I\né x b\nII\nc", f'{keys}\ntitle = "New"').texts["a"].text

    def facts(text):
        return text.words(), text.passage(0, 9), text.cite(4), text.boundaries(), text.omissions

    assert facts(kept) == facts(fresh)


def test_a_stale_damaged_or_unwritable_cache_is_never_believed(tmp_path, monkeypatch):
    monkeypatch.setenv("WORKBENCH_CACHE", str(tmp_path / "cache"))
    assert words(one(tmp_path, "one two")) == "one two"
    assert words(one(tmp_path, "one six")) == "one six"
    assert words(one(tmp_path, "one six", "drop = 'one'")) == "six"
    (file,) = (tmp_path / "cache/texts").iterdir()
    whole = file.read_bytes()
    for damaged in (b"", whole[:-9], whole.replace(b"six", b"ten")):
        file.write_bytes(damaged)
        assert words(catalogue_of(tmp_path)) == "six"
    monkeypatch.setenv("WORKBENCH_CACHE", str(write(tmp_path, {"file": ""}) / "file"))
    assert words(catalogue_of(tmp_path)) == "six"
