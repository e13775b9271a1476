"""The Whose tab, from the keyboard."""

from tests.app.driving import act, after, opened, settled, until


async def test_from_an_open_question_to_a_claim_its_evidence_and_the_report(folder):
    async with opened(folder) as pilot:
        assert "Whose is true? ann." in await after(pilot, "7")
        assert "NONE OF THESE" in await after(pilot, "down")
        seen = await after(pilot, "down", "h", "down", "enter")
        assert "Is imitation by ann? NO" in seen
        assert "Common words: no" in seen
        assert "uses in 1,000 words" in await act(pilot, "words that count")
        await after(pilot, "escape")
        await act(pilot, "Score each passage")
        assert "of 3,000 · imitation" in await after(pilot, "enter")
        assert "ann's texts, the oddest first" in await after(pilot, "escape", "s")
        assert "imitation was named as disputed" in await after(pilot, "escape", "m")
        assert pilot.app.snapshot.disputed["imitation"].author == "ann"
        await after(pilot, "x", "enter")
        assert "<svg" in (folder / "imitation-ann.svg").read_text()


async def test_a_label_edit_changes_the_answer(folder):
    async with opened(folder, "7") as pilot:
        assert "Is ann-1 by ann? YES" in await after(pilot, "home")
        sheet = folder / "labels/analyst.csv"
        sheet.write_text(sheet.read_text().replace("ann-1,target,ann", "ann-1,target,bob"))
        await until(pilot, lambda: pilot.app.snapshot.labels.analyst["author"]["ann-1"] == "bob")
        assert "Is ann-1 by bob? NO" in await settled(pilot)


async def test_a_text_is_marked_as_an_imitation_and_then_stands_beside_every_claim(folder):
    async with opened(folder, "7") as pilot:
        await after(pilot, "end", "h", "down", "enter")
        assert "imitation was marked as not ann's" in await act(pilot, "known imitation")
        assert pilot.app.snapshot.imitations["imitation"].of == "ann"
        assert "imitation is rejected" in await after(pilot, "home")
        await after(pilot, "end")
        await act(pilot, "known imitation")
        assert not pilot.app.snapshot.imitations


async def test_a_passage_is_typed_or_marked_and_can_be_kept(folder):
    async with opened(folder, "7") as pilot:
        await after(pilot, "home")
        assert 'has no "999"' in await act(pilot, "one passage", "999-1000")
        await after(pilot, "escape")
        seen = await act(pilot, "one passage", "10-19")
        assert "Among windows of 120 words" in seen
        await after(pilot, "m")
        assert "ann-1:10-19" in pilot.app.snapshot.disputed
        await after(pilot, "home")
        await act(pilot, "one passage", "")
        seen = await after(pilot, "right", "[", "right", "]")
        assert "Among windows of 1,000 words" in seen


async def test_a_departure_is_shown_in_the_text(folder):
    async with opened(folder, "7") as pilot:
        await after(pilot, "end", "h", "down", "enter")
        assert "Where it departs most from ann" in await act(pilot, "where it departs")
        assert "of 3,000 · imitation" in await after(pilot, "enter")
