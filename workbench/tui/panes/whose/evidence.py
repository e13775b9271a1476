"""This module lists the evidence on a claim, and opens the text at the place that is chosen."""

from dataclasses import replace

from workbench.analysis.authorship.metre import METRE
from workbench.questions.authorship.presentation import evidence
from workbench.questions.authorship.presentation.witnesses import phrases_sentence
from workbench.tui.listing import Listing, columns_of
from workbench.tui.panes.base import Pane
from workbench.tui.panes.corpus.pager import Pager, just_before
from workbench.tui.panes.whose.views import ShownClaim
from workbench.tui.widgets.table import Column

_HABIT_WIDTH = 46  # cells, which hold the name of nearly any habit of metre


def list_passages(pane: Pane, seen: ShownClaim) -> None:
    """List each passage of the text with its score."""
    if not (passages := seen.result.passages):
        pane.tell("Passages are scored against strangers, and there are none.")
        return
    rows = {str(p.start): evidence.passage_row(seen.text.text, p) for p in passages}
    columns = (
        Column("From", least=40),
        Column("Score", right=True),
        Column("Opens", least=20, named=False),
    )
    title = f"How like {seen.result.claim.author} each passage is"
    note = "The least alike is under the cursor. Being short, passages score low and vary."
    least = str(min(passages, key=lambda passage: passage.score).start)
    dialog = Listing(title, columns, rows, note, least)
    pane.ask(dialog, lambda start: pane.open(Pager(pane, seen.text, int(start))))


def list_departures(pane: Pane, seen: ShownClaim) -> None:
    """List the habits in which the text departs from the author, to be seen marked in the text."""
    metre, text = seen.result.claim.metre, seen.text.text
    departures = [*seen.result.departures, *(metre.departures if metre else ())]
    if not departures:
        pane.tell("No habit lies outside the author's range, or no range could be measured.")
        return
    grid = evidence.departures_grid(seen.result, text, pane.snapshot.spellings, len(departures))
    columns = columns_of(grid)
    if rhythms := evidence.metre_grid(seen.result, text, len(departures)).rows:
        title = f"{grid.title} or 100 lines"
        grid = replace(grid, rows=[*grid.rows, *rhythms], title=title)
        columns[0] = replace(columns[0], least=_HABIT_WIDTH, named=False)

    def read(row: str) -> None:
        chosen = departures[int(row)]
        if not chosen.places:
            pane.tell(f'The text never has "{grid.rows[int(row)][0]}".')
            return
        marked = {at + step for at in chosen.places for step in range(chosen.width)}
        start, scanned = just_before(chosen.places[0]), chosen.witness == METRE.name
        pane.open(Pager(pane, seen.text, start, marked, scanned))

    note = "The author's figures are the lowest and highest in the works most like the text."
    rows = {str(number): row for number, row in enumerate(grid.rows)}
    pane.ask(Listing(grid.title, columns, rows, note), read)


def list_phrases(pane: Pane, seen: ShownClaim) -> None:
    """List the phrases that the text shares with the author alone, side by side."""
    claim = seen.result.claim
    if not (phrases := claim.phrases.longest if claim.phrases else ()):
        pane.tell(phrases_sentence(claim) or "Phrases are compared once a claim can be tested.")
        return
    grid = evidence.phrases_grid(seen.result, pane.snapshot, len(phrases))
    marked = {token for phrase in phrases for token in range(phrase.start, phrase.stop)}

    def read(row: str) -> None:
        pane.open(Pager(pane, seen.text, just_before(phrases[int(row)].start), marked))

    columns = [Column(title, least=20, named=False) for title in grid.headers]
    rows = {str(number): row for number, row in enumerate(grid.rows)}
    pane.ask(Listing(grid.title, columns, rows, phrases_sentence(claim)), read)
