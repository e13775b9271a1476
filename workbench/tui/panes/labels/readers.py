"""These are the dialogs with which the Labels tab runs blind readings and compares readers."""

from functools import partial
from itertools import combinations
from pathlib import Path

from workbench.errors import InputError
from workbench.questions.readers.pairs import READERS, ReaderPair, ReadersRequest, finished_sheets
from workbench.questions.readers.presentation.readers import pair_parts
from workbench.questions.wording import count
from workbench.render.terminal import render
from workbench.study.labels import blind as readings
from workbench.study.labels.blind import BlindReading
from workbench.study.store.disk import typed_path
from workbench.study.store.events import Begun
from workbench.study.study import Study
from workbench.tui.blind import read_blind
from workbench.tui.dialogs import Ask, Choose, Confirm
from workbench.tui.messages import HandOver, Write
from workbench.tui.panes.labels.cursor import SheetPane

_STEPS = {
    "reading": {
        "here": "Resume the reading of {}",
        "import": "Import the sheet that {} has filled in",
        "export": "Export a sheet for {} again",
    },
    "unsealed": {"seal": "Seal the sheet of {} as it stands"},
    "broken": {"restore": "Put back the labels that {} sealed"},
}


async def blind(pane: SheetPane) -> None:
    """Ask which step of a blind reading to take, and take it.

    A reading can be started, resumed, exported, imported, sealed or restored.
    """
    labels = pane.snapshot.labels
    options = {
        f"{step}:{name}": wording.format(name)
        for name, reader in labels.readers.items()
        for step, wording in _STEPS.get(reader.state, {}).items()
    }
    options["here:"] = "A new reader, at this terminal"
    options["export:"] = "A new reader elsewhere: export a sheet"
    if not (answer := await pane.answer_to(Choose("Blind reading", options))):
        return
    step, _, name = answer.partition(":")
    try:
        if step == "seal":
            question = Confirm(f"Seal the labels of {name} for good?")
            pane.ask(question, lambda _: pane.edit(readings.seal, name))
        elif step == "restore":
            pane.edit(readings.restore, name)
        elif step == "import":
            await _import(pane, name)
        elif whose := name or await _propose(pane):
            await (_export if step == "export" else _hand_over)(pane, whose)
    except InputError as error:
        pane.tell(error)


async def _propose(pane: SheetPane) -> Begun | None:
    """Ask for a new reading's reader and terms, and return them unrecorded (None if cancelled)."""
    ask, snapshot = pane.answer_to, pane.snapshot
    if not pane.has_partition() or not (typed := await ask(Ask("The reader's name:"))):
        return None
    name = readings.reader_name(typed)
    if not (kind := await ask(Choose(f"Is {name} a person or a model?", ["person", "model"]))):
        return None
    partitions = readings.own_partitions(snapshot) or [pane.partition]
    if pane.partition not in partitions:
        question = f"The reader will label {', '.join(partitions)}. And {pane.partition} too?"
        also = await ask(Confirm(question))
        partitions += [pane.partition] if also else []
    views = {"passages": "Passages alone", "titles": "Titles and passages"}
    if not (view := await ask(Choose(f"To label {', '.join(partitions)}, {name} sees:", views))):
        return None
    proposed = readings.propose(
        snapshot,
        name,
        "person" if kind == "person" else "model",
        partitions,
        "titles" if view == "titles" else "passages",
    )
    if cautions := readings.cautions(snapshot, proposed):
        sure = await ask(Confirm("\n".join([*cautions, "Go on all the same?"])))
        return proposed if sure else None
    return proposed


def _reading(whose: str | Begun, study: Study) -> BlindReading:
    """Return a named reader's blind reading, or record a proposed reading and return that.

    A new reading goes on record only here, so that cancelling an earlier dialog leaves no trace.
    """
    reader = whose if isinstance(whose, str) else study.edit(readings.begin, whose).reader
    return BlindReading(study, reader)


async def _hand_over(pane: SheetPane, whose: str | Begun) -> None:
    def leave(reading: BlindReading) -> None:
        pane.send(HandOver(partial(read_blind, reading)))

    question = Confirm("The workbench closes, so that the reader cannot see into it. Start?")
    pane.ask(question, lambda _: pane.send(Write(partial(_reading, whose), leave)))


async def _path(pane: SheetPane, prompt: str, reader: str) -> Path | None:
    question = Ask(f"{prompt} (a path from the study's folder):", f"for-{reader}.csv")
    typed = await pane.answer_to(question)
    if not typed:
        return None
    return pane.snapshot.folder / typed_path(typed)


async def _export(pane: SheetPane, whose: str | Begun) -> None:
    reader = whose if isinstance(whose, str) else whose.reader
    if path := await _path(pane, "Write the sheet to", reader):
        readings.check_export(path)
        told = f"Wrote {path}. When it comes back, import it under Blind reading."
        pane.send(
            Write(lambda study: _reading(whose, study).export(path), lambda _: pane.tell(told))
        )


async def _import(pane: SheetPane, reader: str) -> None:
    def take_in(path: Path, study: Study) -> int:
        (reading := BlindReading(study, reader)).take_in(path)
        return len(reading.waiting())

    def seal(_: object) -> None:
        told = "Sealed: sha256 {:.12}. The menu can now compare the readers."
        pane.send(
            Write(
                lambda study: BlindReading(study, reader).seal(),
                lambda sealed: pane.tell(told.format(sealed.sha256)),
            )
        )

    def taken(blank: int) -> None:
        question = Confirm(f"{count(blank, 'answer')} blank. Leave them open, and seal?")
        pane.ask(question, seal) if blank else seal(True)

    if path := await _path(pane, "The filled-in sheet", reader):
        pane.send(Write(partial(take_in, path), taken))


async def compare(pane: SheetPane) -> None:
    """Show how two readers agree on the current partition, asking which two if there are more."""
    snapshot, partition = pane.snapshot, pane.partition
    sheets = finished_sheets(snapshot)
    readers = [name for name, sheet in sheets.items() if sheet.get(partition)]
    pairs = {f"{first} and {second}": (first, second) for first, second in combinations(readers, 2)}
    if not pairs:
        remedy = "Press a for a blind reading, or ←→ for another column."
        pane.tell(InputError(partition or "Labels", "no two readers have labelled it", remedy))
        return
    chosen: str | None = next(iter(pairs))
    if len(pairs) > 1:
        chosen = await pane.answer_to(Choose(f"Compare on {partition}:", list(pairs)))

    def show(found: list[ReaderPair]) -> None:
        pane.read("Two readers", render(pair_parts(snapshot, found[0])))

    if chosen:
        request = ReadersRequest(pairs[chosen], partition)
        pane.run_job("comparing", lambda runner: runner.ask(READERS, request), show)
