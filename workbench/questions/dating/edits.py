"""This edit gives texts a date."""

from collections.abc import Sequence

from workbench.analysis.dating.dates import DATE_COLUMNS
from workbench.errors import listing
from workbench.study.labels.edits import set_label
from workbench.study.labels.sheets import tidy
from workbench.study.snapshot import Snapshot
from workbench.study.store.events import Change


def set_date(
    snapshot: Snapshot, column: str | None, texts: Sequence[str], date: str
) -> Change | None:
    """Return the edit that dates some texts, or None if nothing would change.

    With no `column`, the study's column of dates is used, and is added if there is none.
    """
    if column := column or snapshot.date_column:
        return set_label(snapshot, column, texts, date)
    if not (date := tidy(date)):
        return None
    column, cells = DATE_COLUMNS[0], dict.fromkeys(texts, ("", date))
    return Change.edit(
        f"{column} of {listing(texts, 2)}: {date}", added=(column,), cells={column: cells}
    )
