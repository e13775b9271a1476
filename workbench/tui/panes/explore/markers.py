"""This module lists the lines that have a word which Zeta has picked out."""

from workbench.questions.concordance.presentation import Line, keyword_line
from workbench.questions.explore.presentation.names import text_names
from workbench.questions.explore.result import Exploration
from workbench.questions.wording import count
from workbench.tui.listing import Listing
from workbench.tui.panes.base import Pane
from workbench.tui.panes.corpus.pager import Pager, just_before
from workbench.tui.widgets.table import Cell, Column


def list_marker(
    pane: Pane,
    seen: Exploration,
    word: str,
    found: tuple[int, dict[tuple[str, int], Line]],
) -> None:
    """List a word's lines, given with its total count, and open the text at the one chosen."""
    (total, lines), width = found, pane.size.width
    names = dict(zip(seen.texts, text_names(seen, width // 5), strict=True))
    side = max(8, (width - width // 5 - len(word) - 6) // 2)
    rows: dict[str, list[Cell]] = {
        f"{token} {text}": [names[text], keyword_line(line, side)]
        for (text, token), line in lines.items()
    }
    title = f"{word}: {count(total, 'time')} in {' and '.join(seen.zeta.sides)}"
    title += f" ({len(rows)} shown)" if len(rows) < total else ""

    def read(key: str) -> None:
        token, _, text = key.partition(" ")
        pane.open(Pager(pane, pane.snapshot.catalogue.texts[text], just_before(int(token))))

    pane.ask(Listing(title, [Column("Text"), Column("", least=10, named=False)], rows), read)
