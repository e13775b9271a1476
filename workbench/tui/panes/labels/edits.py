"""The Labels tab's questions about labels and partitions."""

from typing import TYPE_CHECKING

from workbench.errors import listing
from workbench.report.wording import count
from workbench.study.labels import edits as relabel
from workbench.study.labels.sheets import ANALYST, tidy
from workbench.study.selection import fold
from workbench.tui.dialogs import Ask, Choose, Confirm

if TYPE_CHECKING:
    from workbench.tui.panes.labels.pane import LabelsPane


async def _which_label(pane: "LabelsPane", prompt: str) -> str | None:
    if not pane.meanings:
        pane.tell("There is no label yet. Press + to add one.")
        return None
    at = pane.column.get(pane.table.key or "")
    return await pane.app.push_screen_wait(Choose(prompt, list(pane.meanings), at))


async def new_label(pane: "LabelsPane") -> None:
    ask = pane.app.push_screen_wait
    # A label that a text already has is not replaced unasked.
    texts = [text for text in pane.chosen if pane.selected or text not in pane.column]
    whose = f", to give to {listing(texts, 2)}" * bool(texts)
    if not (label := await ask(Ask(f"A new label for {pane.partition}{whose}:"))):
        return
    if fold(tidy(label)) not in map(fold, pane.meanings):
        words = await ask(Ask(f'What does "{label}" mean? A blind reader sees this. (Optional.)'))
        if words is None:
            return
        if words or not texts:
            with pane.editing():
                relabel.define(pane.study.labels, pane.partition, label, words)
    if texts:
        pane.action_give(label)


async def define(pane: "LabelsPane") -> None:
    if label := await _which_label(pane, "Define which label?"):
        question = Ask(f'What does "{label}" mean?', pane.meanings.get(label, ""))
        if (words := await pane.app.push_screen_wait(question)) is not None:
            with pane.editing():
                relabel.define(pane.study.labels, pane.partition, label, words)


async def rename_label(pane: "LabelsPane") -> None:
    if old := await _which_label(pane, "Rename or merge which label?"):
        question = Ask(f'A new name for "{old}", or the label to merge it into:', old)
        if (new := await pane.app.push_screen_wait(question)) and new != old:
            with pane.editing():
                relabel.rename_label(pane.study.labels, pane.partition, old, new)


async def add_partition(pane: "LabelsPane") -> None:
    if name := await pane.app.push_screen_wait(Ask("The new partition's name, such as genre:")):
        with pane.editing():
            pane.partition = relabel.add_partition(pane.study.labels, name)


async def rename_partition(pane: "LabelsPane") -> None:
    old = pane.partition
    question = Ask(f'A new name for "{old}", or the partition to merge it into:', old)
    if new := await pane.app.push_screen_wait(question):
        with pane.editing():
            pane.partition = relabel.rename_partition(pane.study.labels, old, new)


async def toggle_rival(pane: "LabelsPane") -> None:
    with pane.editing():
        rival = relabel.toggle_rival(pane.study.labels, pane.partition)
        pane.tell(f"{pane.partition} is {'now' if rival else 'no longer'} a rival of the names.")


async def fix(pane: "LabelsPane") -> None:
    texts = pane.chosen if pane.selected else []
    which = count(len(texts), "marked text") if texts else "every labelled text"
    prompt = f"Fix the {pane.partition} of {which}? Every report will say if you change it later."
    if await pane.app.push_screen_wait(Confirm(prompt)):
        with pane.editing():
            fixed = relabel.fix(pane.study.labels, pane.partition, texts)
            pane.selected.clear()
            pane.tell(f"Fixed {count(len(fixed.labels), 'label')}: sha256 {fixed.sha256[:12]}")


async def declare(pane: "LabelsPane") -> None:
    ask, readers = pane.app.push_screen_wait, [ANALYST, *pane.study.labels.readers]
    reader = await ask(Choose("About whose labels?", readers)) if len(readers) > 1 else ANALYST
    prompt = "What happened outside workbench? This goes into every report, for good."
    if reader and (words := await ask(Ask(prompt))):
        with pane.editing():
            relabel.declare(pane.study.labels, words, reader)
            pane.tell("On the record. Press P to read it.")


EDITS = {
    edit.__name__: edit
    for edit in (
        new_label,
        define,
        rename_label,
        add_partition,
        rename_partition,
        toggle_rival,
        fix,
        declare,
    )
}
