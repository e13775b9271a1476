"""These functions build the contents of the Labels tab's table and side panel."""

from collections.abc import Iterator, Mapping, Sequence

from rich.text import Text

from workbench.errors import InputError, attempt, listing
from workbench.questions.readers.pairs import agreement_of, finished_sheets
from workbench.questions.readers.placements import Placement
from workbench.questions.readers.presentation.provenance import partition_line, reader_line
from workbench.questions.readers.presentation.readers import agreement_line, cross_table
from workbench.questions.wording import count, percent
from workbench.render.parts import Heading, Part
from workbench.render.plain import one_line
from workbench.study.labels.sheets import ANALYST, OPEN
from workbench.study.selection import fold
from workbench.study.snapshot import Snapshot
from workbench.tui.study_state import StudyState
from workbench.tui.widgets.table import Cell, Column

Placed = Mapping[str, Placement]


def target_texts(snapshot: Snapshot) -> list[str]:
    """Return the first target's texts, or an empty list if there is none or its selection fails."""
    if not snapshot.targets:
        return []
    run = snapshot.targets[0]
    texts = attempt(lambda: snapshot.select(run.texts, run.held_out))
    return [] if isinstance(texts, InputError) else texts


def testable(labels: Mapping[str, str], placed: Placed) -> dict[str, str]:
    """Return where each labelled text was placed, if its own label was among the choices."""
    return {text: at.label for text, at in placed.items() if labels.get(text) in at.classes}


def agreement_sentence(partition: str, labels: Mapping[str, str], placed: Placed) -> str:
    """Return a sentence on how many texts the style places under the analyst's own label.

    If no text can be tested, the sentence says how many are labelled.
    """
    both = testable(labels, placed)
    if not both:
        given = f"{count(len(labels), 'text')} labelled by {partition}"
        return (
            f"{given}. Enter gives a text its label." if partition else "Nothing is labelled yet."
        )
    alike = sum(label == labels[text] for text, label in both.items())
    others = "; ≠ marks the rest" if alike < len(both) else ""
    if untested := len(placed.keys() & labels.keys()) - len(both):
        others = f"; {untested:,} more cannot be tested"
    return f"The style agrees with your {partition} on {alike:,} of {len(both):,} texts{others}."


def second_readers(snapshot: Snapshot, partition: str) -> dict[str, dict[str, str]]:
    """Return each finished second reader's labels in a partition, by reader and then by text."""
    sheets = finished_sheets(snapshot).items()
    return {name: s[partition] for name, s in sheets if name != ANALYST and s.get(partition)}


def partition_strip(names: Sequence[str], active: str, width: int) -> Text:
    """Return a line of the partitions' names, starting late enough for the active one to show."""
    cells = [f"[{one_line(n)}]" if n == active else f" {one_line(n)} " for n in names]
    at = names.index(active) if active in names else 0
    first = next((i for i in range(at) if len("".join(cells[i : at + 1])) < width - 16), at)
    line = Text.assemble((" Column ", "dim"), "…" if first else "")
    for place, cell in enumerate(cells[first:], first):
        line.append(cell, "bold" if place == at else "")
    return line


def table_of(
    state: StudyState,
    partition: str,
    texts: Sequence[str],
    selected: set[str],
    placed: Placed,
    width: int,
) -> tuple[list[Column], list[list[Cell]]]:
    """Return the columns and rows of the Labels table, with one row for each of `texts`."""
    snapshot, names, series = state.snapshot, state.names, state.series if state.current else None
    sheet = snapshot.labels.analyst
    ours, readers = sheet.get(partition, {}), second_readers(snapshot, partition)
    axes = series.target.axes if series and series.target else None
    axis = next(iter(axes.values())) if axes else None
    positions = axis.texts | axis.held_out if axis else {}
    others = [name for name in sheet if name != partition][:4]
    columns = [
        Column("  Text", least=max(14, min(32, width - 33 - 13 * bool(readers)))),
        Column(partition or "Label", least=10),
        Column("  Style says", least=17),
        *(Column(f"  {name}", least=11, optional=i > 0) for i, name in enumerate(readers)),
        Column("   PC1", right=True, optional=True),
        *(Column(name, optional=True) for name in others),
    ]

    def beside(text: str, label: str | None, more: str = "") -> Cell:
        if label is None:
            return ""
        differs = text in ours and ours[text] != label
        mark = f"{'≠' if differs else ' '} {more}"
        return Text.assemble(mark, names.label(label), style="bold" if differs else "")

    def prepared(text: str) -> Cell:
        if text not in placed:
            return ""
        label, share, classes = placed[text]
        if text in ours and ours[text] not in classes:
            return Text("  not testable", "dim")
        return beside(text, label, f"{percent(share):>4} ")

    return columns, [
        [
            f"{'*' if text in selected else ' '} {names.title(text)}",
            names.label(ours.get(text, OPEN)),
            prepared(text),
            *(beside(text, theirs.get(text)) for theirs in readers.values()),
            f"{positions[text].pc1:+.1f}" if text in positions else "",
            *(names.label(sheet[name].get(text, "")) for name in others),
        ]
        for text in texts
    ]


def reader_note(snapshot: Snapshot, partition: str) -> str:
    """Return one line on a partition's state: a problem, the readers' agreement or the next step.

    A narrow screen has room for no more than this line.
    """
    labels = snapshot.labels
    if labels.problems:
        problem = labels.problems[0]
        return f"! {problem.subject.rpartition('/')[2]}: {problem.cause} (! for the remedy)"
    if labels.warnings:
        return f"! {labels.warnings[0].removeprefix(str(snapshot.folder)).lstrip('/')}"
    if not partition:
        return "No labels yet. Press a, and add a new column, such as author."
    if readers := second_readers(snapshot, partition):
        name = next(iter(readers))
        agreement = agreement_of(snapshot, partition, ANALYST, name)
        return f"{name}: {agreement_line(agreement)}"
    tested = {fold(name) for run in snapshot.manifest.run for name in (run.names, *run.rivals)}
    if fold(partition) not in tested:
        return "This column is not tested. Press a to test it as another explanation."
    if reading := [name for name, reader in labels.readers.items() if reader.state == "reading"]:
        return f"Unfinished blind reading: {listing(reading)}. Press a to go on with it."
    needed = snapshot.manifest.declared(partition).by_analyst
    return f"No second reader yet{', and the verdict needs one' * needed}. Press a to add one."


def side_parts(snapshot: Snapshot, partition: str, meanings: Mapping[str, str]) -> Iterator[Part]:
    """Yield the side panel's parts: the definitions, the readers' agreement and the provenance."""
    if defined := {label: words for label, words in meanings.items() if words}:
        yield Heading("Definitions")
        yield from (f"{label}: {words}" for label, words in defined.items())
    readers = second_readers(snapshot, partition)
    for name in readers:
        agreement = agreement_of(snapshot, partition, ANALYST, name)
        yield Heading(f"{name}: {agreement_line(agreement)}")
        if agreement.disagreements:
            yield f"Disagreements: {listing(text for text, _, _ in agreement.disagreements)}."
        yield from cross_table(agreement, ANALYST, name)
    if partition:
        yield Heading("Provenance")
        yield partition_line(snapshot, partition)
        yield from (reader_line(snapshot, name) for name in readers)
