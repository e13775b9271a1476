"""A study stays verified, and its pins and splits stay on their words, when its tokens change.

Release 7c55a05 stored the study in respelt-7c55a05, on files of shuffled words that it misread.
offsets.json has the character at which each pin and split stood. Those of Big5 and the other
encodings are the same now, since each misread character stood for one true one.
"""

import json
from pathlib import Path

import pytest

from tests.released.test_released import copied
from tests.texts.making import prose, write
from workbench.study.pins import locate_pin, pins_of
from workbench.study.store.events import Change, Pin
from workbench.study.study import Study
from workbench.study.texts.splits import split

RELEASE = Path(__file__).with_name("respelt-7c55a05")


def test_a_stored_study_keeps_its_places_though_its_tokens_change(tmp_path):
    snapshot = Study(copied(RELEASE, tmp_path)).load().snapshot
    catalogue, texts = snapshot.catalogue, snapshot.catalogue.texts
    assert (len(texts), {catalogue.status(id) for id in catalogue.ids}) == (27, {"verified"})
    places = {id: (id.removesuffix("-part2"), texts[id].start) for id in texts if "part2" in id}
    changed = set()
    for pin in pins_of(snapshot):
        part, token = locate_pin(snapshot, pin)
        places[pin.id] = pin.text, part.start + token
        if texts[f"{pin.text}-opens"].text.words(pin.token, pin.token + 6) != pin.words:
            changed.add(pin.text)
    assert len(changed) == 9
    for name, offset in json.loads((RELEASE / "offsets.json").read_text()).items():
        id, token = places[name]
        starts, stops = texts[f"{id}-opens"].text.spans
        assert starts[token] <= offset < stops[token], name


def pinned(folder, text, token, language="en"):
    study = Study(write(folder, {"a.txt": text}, '[[text]]\nid = "a"\npath = "a.txt"', language))
    read = study.load().snapshot.catalogue.texts["a"].text
    view = dict.fromkeys(["partition", "between", "family"]) | {"window": 1000, "step": 250}
    place = {"token": token, "citation": read.cite(token), "words": read.words(token, token + 6)}
    pin = Pin(id="1", time="", text="a", length=len(read), note="", axis="", **place, **view)
    study.edit(lambda _: Change.edit("pin", pinned=pin))
    return study, pin


def after_dropping(folder, pattern, pin):
    manifest = folder / "study.toml"
    manifest.write_text(f"drop = '{pattern}'\n{manifest.read_text('utf-8')}", "utf-8")
    place = locate_pin(Study(folder).load().snapshot, pin)
    return place and (place[0].text.cite(place[1]), place[0].text.words(place[1], place[1] + 2))


def test_a_pin_on_a_refrain_stays_in_its_own_line(tmp_path):
    _, pin = pinned(
        tmp_path, "junk junk junk junk junk junk so sang the old blind bard\n" * 40, 246
    )
    assert after_dropping(tmp_path, "junk", pin) == ("line 21", ["so", "sang"])


@pytest.mark.parametrize(("token", "found"), [(3, ("line 1", ["車", "が"])), (4, None)])
def test_a_pin_outlasts_the_loss_of_most_of_its_words_but_not_of_all(tmp_path, token, found):
    reading = "すいしゃ" if found else "みずぐるまや"
    _, pin = pinned(tmp_path, f"古い水車〔{reading}〕が回る。\n川が流れる。", token, "ja")
    assert after_dropping(tmp_path, "〔.*?〕", pin) == found


def test_a_pin_whose_words_run_over_a_split_stays_before_it(tmp_path):
    text = f"junk junk {prose(1, 398)} one two three four five six {prose(2, 400)}"
    study, pin = pinned(tmp_path, text, 400)
    study.edit(split, study.snapshot.catalogue.texts["a"], 402)
    assert after_dropping(tmp_path, "junk", pin) == ("line 1", ["one", "two"])
