"""The Whose tab, from the keyboard."""

from tests.app.driving import after, opened, settled, until


async def test_from_an_open_question_to_a_claim_its_evidence_and_the_report(folder):
    async with opened(folder) as pilot:
        assert "Whose is true? ann (probability" in await after(pilot, "7")
        assert "NONE OF THESE" in await after(pilot, "down")
        seen = await after(pilot, "down", "h", "down", "enter")
        assert "Is imitation by ann? UNSURE" in seen
        assert "Against:" in seen
        assert "uses in 1,000 words" in await after(pilot, "c")
        assert "of 1,500 · imitation" in await after(pilot, "escape", "l", "enter")
        assert "ann's texts, the oddest first" in await after(pilot, "escape", "S")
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
