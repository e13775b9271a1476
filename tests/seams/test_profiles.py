"""The language profiles that ship with the package, and citing as a scholar does."""

import csv

import numpy as np
import pytest

from benchmarks import profiles
from tests.shared import MIRROR, needs_shared
from workbench.study.bundled.habits import FOLDER, habits_rows, packaged_habits
from workbench.text.document import Document, Level
from workbench.text.language import language
from workbench.text.text import Text

COMMONEST = {"en": "the", "fr": "de", "de": "ich", "la": "et", "grc": "και"}


@pytest.mark.parametrize("code", COMMONEST)
def test_a_table_reads_back_as_it_is_written(code):
    habits = packaged_habits(code)
    assert habits.words[0] == COMMONEST[code]
    assert np.isfinite(habits.profile.whitening.matrix).all()
    written = csv.reader((FOLDER / f"{code}.csv").read_text("utf-8").splitlines())
    assert habits_rows(habits) == list(written)


def test_an_authors_habit_outweighs_a_storys_pronoun():
    habits = packaged_habits("en")
    rank = {habits.words[column]: place for place, column in enumerate(habits.telling)}
    assert max(rank["upon"], rank["till"]) < min(rank.get(w, np.inf) for w in ("she", "i"))
    assert packaged_habits("ro") is None


@needs_shared
def test_the_french_table_is_what_its_sources_give(monkeypatch):
    monkeypatch.setenv("WORKBENCH_MIRROR", str(MIRROR))
    learnt, shipped = profiles.learnt("fr")[0], packaged_habits("fr")
    profiles.references.cache_clear()
    assert learnt.words == shipped.words
    assert learnt.between == pytest.approx(shipped.between, rel=0.01)


def issued_in_parts(numbers):
    body = "Some words of the story stand here. " * 20
    parts = (
        f"PART {part}\n\n" + "".join(f"CHAPTER {n}\n\n{body}\n\n" for n in chapters)
        for part, chapters in enumerate(numbers, 1)
    )
    return Text.of(Document("".join(parts)), language("en"))


def test_a_part_is_cited_only_where_its_chapters_are_numbered_anew():
    through, anew = issued_in_parts([(1, 2), (3, 4)]), issued_in_parts([(1, 2), (1, 2)])
    assert (through.cite(500), anew.cite(500)) == ("chapter 4", "part 2, chapter 2")
    assert [label for _, label in through.boundaries()] == ["1", "2", "3", "4"]
    assert through.find("part 2") == anew.find("part 2") > 0


@pytest.mark.parametrize(("page", "cited"), [("eebo_img-235", "act 1"), ("A4", "act 1, page A4")])
def test_the_name_of_a_scan_is_not_cited(page, cited):
    levels = [Level.of("act", [(0, 3, "1"), (4, 7, "2")]), Level.of("page", [(0, 7, page)])]
    assert Text.of(Document("one two", levels), language("en")).cite(0) == cited
