"""These are the dialogs with which the Labels tab edits labels and partitions."""

from workbench.errors import listing
from workbench.questions.wording import count
from workbench.study.labels import edits as relabel
from workbench.study.labels.sheets import ANALYST, tidy
from workbench.study.selection import fold
from workbench.study.store.events import Fixed
from workbench.tui.dialogs import Ask, Choose, Confirm
from workbench.tui.panes.labels.cursor import SheetPane


async def _which_label(pane: SheetPane, prompt: str) -> str | None:
    if not pane.meanings:
        pane.tell("There is no label yet. Press Enter to add one.")
        return None
    at = pane.column.get(pane.table.key or "")
    return await pane.answer_to(Choose(prompt, list(pane.meanings), at))


async def new_label(pane: SheetPane, replacing: bool = False) -> None:
    """Ask for a label and, if it is new, its meaning. Give the label to the chosen texts.

    A text that already has a label is relabelled only if it is marked, or with `replacing`.
    """
    ask = pane.answer_to
    texts = [text for text in pane.chosen if replacing or pane.selected or text not in pane.column]
    whose = f", to give to {listing(map(pane.names.title, texts), 2)}" if texts else ""
    if not (label := await ask(Ask(f"A new label for {pane.partition}{whose}:"))):
        return
    if fold(tidy(label)) not in map(fold, pane.meanings):
        words = await ask(Ask(f'What does "{label}" mean? A blind reader sees this. (Optional.)'))
        if words is None:
            return
        if words or not texts:
            pane.edit(relabel.define, pane.partition, label, words)
    if texts:
        pane.action_give(label)


async def define(pane: SheetPane) -> None:
    """Ask for a label and its meaning, and save the definition."""
    if label := await _which_label(pane, "Define which label?"):
        question = Ask(f'What does "{label}" mean?', pane.meanings.get(label, ""))
        if (words := await pane.answer_to(question)) is not None:
            pane.edit(relabel.define, pane.partition, label, words)


async def rename_label(pane: SheetPane) -> None:
    """Ask for a label and a new name, and rename the label or merge it into an existing one."""
    if old := await _which_label(pane, "Rename or merge which label?"):
        question = Ask(f'A new name for "{old}", or the label to merge it into:', old)
        if (new := await pane.answer_to(question)) and new != old:
            pane.edit(relabel.rename_label, pane.partition, old, new)


def _turn_to(pane: SheetPane, partition: str) -> None:
    pane.partition = tidy(partition).lower()


async def add_partition(pane: SheetPane) -> None:
    if name := await pane.answer_to(Ask("The new column's name, such as genre:")):
        pane.edit(relabel.add_partition, name, then=lambda _: _turn_to(pane, name))


async def rename_partition(pane: SheetPane) -> None:
    """Ask for a new name, and rename the current partition or merge it into an existing one."""
    old = pane.partition
    question = Ask(f'A new name for "{old}", or the column to merge it into:', old)
    if new := await pane.answer_to(question):
        pane.edit(relabel.rename_partition, old, new, then=lambda _: _turn_to(pane, new))


async def toggle_rival(pane: SheetPane) -> None:
    """Start or stop testing the current partition as a rival explanation of the style."""
    pane.edit(relabel.toggle_rival, pane.partition, then=lambda done: pane.tell(done.summary))


async def fix(pane: SheetPane) -> None:
    """Put the labels of the marked texts, or of all texts, on record once the user confirms."""
    texts = pane.chosen if pane.selected else []
    which = count(len(texts), "marked text") if texts else "every labelled text"
    prompt = f"Fix the {pane.partition} of {which}? Every report will say if you change it later."

    def told(fixed: Fixed) -> None:
        pane.selected.clear()
        pane.update()
        pane.tell(f"Fixed {count(len(fixed.labels), 'label')}: sha256 {fixed.sha256[:12]}")

    pane.ask(Confirm(prompt), lambda _: pane.edit(relabel.fix, pane.partition, texts, then=told))


async def declare(pane: SheetPane) -> None:
    """Ask what happened to a reader's labels outside workbench, and record it for every report."""
    ask, readers = pane.answer_to, [ANALYST, *pane.snapshot.labels.readers]
    reader = await ask(Choose("About whose labels?", readers)) if len(readers) > 1 else ANALYST
    prompt = "What happened outside workbench? This goes into every report, for good."
    if reader and (words := await ask(Ask(prompt))):
        told = "It is on the record, with the labels' provenance."
        pane.edit(relabel.declare, words, reader, then=lambda _: pane.tell(told))
