"""The Labels tab's questions about second readers."""

from functools import partial
from itertools import combinations
from pathlib import Path
from typing import TYPE_CHECKING

from workbench.errors import InputError
from workbench.report.labels.readers import pair_parts
from workbench.report.render.terminal import render
from workbench.report.wording import count
from workbench.study.labels import blind as readings
from workbench.study.labels.blind import BlindReading
from workbench.study.labels.pairs import (
    ReaderPair,
    compare_readers,
    finished_sheets,
    record_compared,
)
from workbench.study.store.disk import typed_path
from workbench.study.store.events import Begun
from workbench.tui.blind import read_blind
from workbench.tui.dialogs import Ask, Choose, Confirm, Read

if TYPE_CHECKING:
    from workbench.tui.panes.labels.pane import LabelsPane

_STEPS = {
    "reading": {
        "here": "Resume the reading of {}",
        "import": "Import the sheet that {} has filled in",
        "export": "Export a sheet for {} again",
    },
    "unsealed": {"seal": "Seal the sheet of {} as it stands"},
    "broken": {"restore": "Put back the labels that {} sealed"},
}


async def blind(pane: "LabelsPane") -> None:
    labels = pane.study.labels
    options = {
        f"{step}:{name}": wording.format(name)
        for name, reader in labels.readers.items()
        for step, wording in _STEPS.get(reader.state, {}).items()
    }
    options["here:"] = "A new reader, at this terminal"
    options["export:"] = "A new reader elsewhere: export a sheet"
    if not (answer := await pane.app.push_screen_wait(Choose("Blind reading", options))):
        return
    step, _, name = answer.partition(":")
    with pane.editing():
        if step == "seal":
            if await pane.app.push_screen_wait(Confirm(f"Seal the labels of {name} for good?")):
                readings.seal(labels, name)
        elif step == "restore":
            readings.restore(labels, name)
        elif step == "import":
            await _import(pane, BlindReading(pane.study, name))
        elif whose := name or await _propose(pane):
            await (_export if step == "export" else _hand_over)(pane, whose)


async def _propose(pane: "LabelsPane") -> Begun | None:
    ask, study = pane.app.push_screen_wait, pane.study
    if not pane.has_partition() or not (typed := await ask(Ask("The reader's name:"))):
        return None
    name = readings.reader_name(typed)
    if not (kind := await ask(Choose(f"Is {name} a person or a model?", ["person", "model"]))):
        return None
    partitions = readings.own_partitions(study) or [pane.partition]
    if pane.partition not in partitions:
        question = f"The reader will label {', '.join(partitions)}. And {pane.partition} too?"
        also = await ask(Confirm(question))
        partitions += [pane.partition] if also else []
    views = {"passages": "Passages alone", "titles": "Titles and passages"}
    if not (view := await ask(Choose(f"To label {', '.join(partitions)}, {name} sees:", views))):
        return None
    proposed = readings.propose(
        study,
        name,
        "person" if kind == "person" else "model",
        partitions,
        "titles" if view == "titles" else "passages",
    )
    if cautions := readings.cautions(study, proposed):
        sure = await ask(Confirm("\n".join([*cautions, "Go on all the same?"])))
        return proposed if sure else None
    return proposed


def _reading(pane: "LabelsPane", whose: str | Begun) -> BlindReading:
    """A new reading goes on record only now, so that Escape before this leaves no trace."""
    if isinstance(whose, str):
        return BlindReading(pane.study, whose)
    return readings.begin(pane.study, whose)


async def _hand_over(pane: "LabelsPane", whose: str | Begun) -> None:
    question = Confirm("The workbench closes, so that the reader cannot see into it. Start?")
    if await pane.app.push_screen_wait(question):
        pane.workbench.afterwards = partial(read_blind, _reading(pane, whose))
        pane.app.call_later(pane.workbench.action_quit)


async def _path(pane: "LabelsPane", prompt: str, reader: str) -> Path | None:
    question = Ask(f"{prompt} (a path from the study's folder):", f"for-{reader}.csv")
    typed = await pane.app.push_screen_wait(question)
    if not typed:
        return None
    return pane.study.folder / typed_path(typed)


async def _export(pane: "LabelsPane", whose: str | Begun) -> None:
    reader = whose if isinstance(whose, str) else whose.reader
    if path := await _path(pane, "Write the sheet to", reader):
        readings.check_export(path)
        _reading(pane, whose).export(path)
        pane.tell(f"Wrote {path}. Press b to import it when it comes back.")


async def _import(pane: "LabelsPane", reading: BlindReading) -> None:
    if path := await _path(pane, "The filled-in sheet", reading.reader):
        reading.take_in(path)
        blank = len(reading.waiting())
        question = Confirm(f"{count(blank, 'answer')} blank. Leave them open, and seal?")
        sure = await pane.app.push_screen_wait(question) if blank else None
        if sure or not blank:
            sealed = reading.seal()
            pane.tell(f"Sealed: sha256 {sealed.sha256[:12]}. Press C to compare.")


async def compare(pane: "LabelsPane") -> None:
    study, partition = pane.study, pane.partition
    sheets = finished_sheets(study)
    readers = [name for name, sheet in sheets.items() if sheet.get(partition)]
    pairs = {f"{first} and {second}": (first, second) for first, second in combinations(readers, 2)}
    if not pairs:
        remedy = "Press b for a blind reader, or ←→ for another partition."
        pane.tell(InputError(partition or "Labels", "no two readers have labelled it", remedy))
        return
    chosen: str | None = next(iter(pairs))
    if len(pairs) > 1:
        chosen = await pane.app.push_screen_wait(Choose(f"Compare on {partition}:", list(pairs)))

    def show(found: list[ReaderPair]) -> None:
        record_compared(study, found)
        pane.app.push_screen(Read("Two readers", render(pair_parts(study, found[0]))))

    if chosen:
        work = partial(compare_readers, study, *pairs[chosen], partition)
        pane.runner.start("comparing", work, show)
