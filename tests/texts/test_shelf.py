"""Verification, warnings and the cache."""

import hashlib

import pytest

from tests.texts.making import one, prose, shelf_of, words, write
from workbench.study.corrections import correct
from workbench.study.texts.cutting import Cutter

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
    catalogue.accept(["a"])
    assert (catalogue.status("a"), bool(catalogue.usable())) == (status, status == "verified")


def test_punctuation_need_not_be_typed(tmp_path):
    assert one(tmp_path, "“Don’t, Renée!”", 'opens = "dont renee"').status("a") == "verified"


def test_a_text_that_changes_after_acceptance_is_left_out_until_accepted_again(tmp_path):
    catalogue = one(tmp_path, prose(1))
    assert (catalogue.status("a"), catalogue.usable()) == ("unverified", ["a"])
    catalogue.accept(["a"])
    assert shelf_of(tmp_path).status("a") == "verified"
    catalogue = shelf_of(tmp_path, {"a.txt": prose(1) + " more"})
    assert (catalogue.status("a"), catalogue.corpus().tokens) == ("changed", {})
    catalogue.accept(["a"])
    assert list(catalogue.corpus().tokens) == ["a"]
    assert "anew" in catalogue.journal.entries("verified")[-1]["summary"]
    assert one(tmp_path, prose(1) + " more", "tokens = [5, 50]").status("a") == "changed"


def test_a_pinned_hash_cannot_be_accepted_away(tmp_path):
    pin = f'sha256 = "{hashlib.sha256(b"right").hexdigest().upper()}"'
    assert one(tmp_path, "right", pin).status("a") == "unverified"
    catalogue = one(tmp_path, "wrong", pin)
    assert (catalogue.accept(["a"]), catalogue.status("a")) == ([], "changed")


def test_a_correction_is_saved_and_journalled(tmp_path):
    catalogue = one(tmp_path, "words", 'edition = "Bekker"  # from the title page')
    correct(catalogue, catalogue.texts["a"], "edition", "Ross")
    assert shelf_of(tmp_path).texts["a"].edition == "Ross"
    assert "# from the title page" in (tmp_path / "study.toml").read_text()
    (entry,) = catalogue.journal.entries("corrected")
    assert (entry["old"], entry["new"]) == ("Bekker", "Ross")


def several(folder, texts, keys=None):
    entries = (
        f'[[text]]\nid = "{id}"\npath = "{id}"\n{(keys or {}).get(id, "")}\n' for id in texts
    )
    return shelf_of(folder, texts, "".join(entries))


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
        assert words(shelf_of(tmp_path)) == "six"
    monkeypatch.setenv("WORKBENCH_CACHE", str(write(tmp_path, {"file": ""}) / "file"))
    assert words(shelf_of(tmp_path)) == "six"
