"""A change of style that has another cause is named, and is not a change of hand."""

import json
import re

import numpy as np
import pytest

from tests.generated import LEXICON
from tests.seams.conftest import hand
from tests.shared import MIRROR, needs_shared
from workbench.analysis.seams.causes import Cause, Modes, cause_in_print


@pytest.fixture
def alone(tmp_path, cli):
    def run(text, *options):
        (path := tmp_path / "text.txt").write_text(text, "utf-8")
        code, printed, errors = cli("localize", path, "--json", *options)
        assert code == 0, errors
        result = json.loads(printed)
        return len(result["seams"]), [cause["cause"] for cause in result["causes"]], result

    return run


def verse(words):
    return "".join(" ".join(words[at : at + 5]) + "\n" for at in range(0, len(words), 5))


def paragraphs(words, around="{}"):
    rows = (" ".join(words[at : at + 50]) for at in range(0, len(words), 50))
    return "".join(around.format(row) + "\n\n" for row in rows)


def test_two_hands_with_no_other_cause_are_divided(alone):
    assert alone(paragraphs(hand("ann", 8000) + hand("bob", 8000)))[:2] == (1, [])


def retyped(words):
    """As a typist would who doubles a letter in many of the commonest words."""
    variants = {word: word[0] + word for word in LEXICON[:60].tolist()}
    return [variants.get(word, word) for word in words]


def test_another_typist_is_no_hand(alone):
    words = hand("ann", 16_000)
    seams, causes, result = alone(paragraphs(words[:8000] + retyped(words[8000:])))
    assert (seams, causes) == (0, ["spelling"])
    assert result["causes"][0]["token"] == pytest.approx(8000, abs=250)
    assert any("another typist" in note for note in result["notes"])


def test_a_hand_is_still_found_beside_another_typist(alone):
    words = hand("ann", 12_000) + hand("bob", 6000)
    _, causes, result = alone(paragraphs(words[:6000] + retyped(words[6000:])))
    assert [seam["token"] for seam in result["seams"]] == pytest.approx([12_000], abs=250)
    assert causes == ["spelling"]


def test_verse_beside_prose_is_no_hand(alone):
    assert alone(paragraphs(hand("ann", 8000)) + verse(hand("bob", 8000)))[:2] == (
        0,
        ["verse and prose"],
    )


def test_a_preface_is_no_hand(alone):
    chapters = (f"CHAPTER {n}\n\n{paragraphs(hand('ann', 6000, n))}" for n in range(1, 5))
    text = paragraphs(hand("bob", 3000)) + "".join(chapters)
    assert alone(text)[:2] == (0, ["front or back matter"])


def test_a_narrator_or_dialogue_within_one_story_is_no_hand():
    sides, none = [np.arange(20), np.arange(20, 40)], np.zeros(10_000, bool)
    later, every_20th = np.arange(10_000) >= 5000, np.arange(10_000) % 20 == 0
    narrator = Modes(none, none, later & every_20th, (0, 10_000))
    dialogue = Modes(none, later, later & every_20th, (0, 10_000))
    assert cause_in_print(narrator, sides, 4, one_subject=True) is Cause.NARRATOR
    assert cause_in_print(dialogue, sides, 4, one_subject=True) is Cause.DIALOGUE
    assert cause_in_print(narrator, sides, 4, one_subject=False) is None
    assert cause_in_print(dialogue, sides, 9, one_subject=True) is None


def novel(name):
    return next(MIRROR.glob(f"computationalstylistics/**/{name}*.txt")).read_text("utf-8")


@needs_shared
@pytest.mark.parametrize("name", ["James_Ambassadors", "Eliot_Daniel", "Dickens_Bleak"])
def test_a_novel_with_a_preface_or_two_narrators_is_one_hand(alone, name):
    seams, _, result = alone(novel(name), "--language", "en")
    assert (seams, result["references"]) == (0, "profile")


@needs_shared
def test_a_real_novel_in_two_printers_spellings_is_one_hand(alone):
    text = novel("Hardy_Tess")[:250_000]
    older = re.sub(r"(?<=\w)v", "u", re.sub(r"\bu", "v", text[125_000:]))
    seams, causes, _ = alone(text[:125_000] + re.sub(r"\b(he|she|we|me|be|do)\b", r"\1e", older))
    assert (seams, "spelling" in causes) == (0, True)
