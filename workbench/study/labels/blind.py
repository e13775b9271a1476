"""This module begins a blind reading, takes its answers and seals it.

In a blind reading, a second reader labels the texts without seeing the analyst's labels or any
results, either in the app or on an exported sheet. Sealing records a hash of the answers, so that
any later change shows.
"""

import re
from collections.abc import Mapping, Sequence
from hashlib import sha256
from pathlib import Path
from typing import Literal

from workbench.errors import InputError, listing, suggest
from workbench.study.labels.edits import definitions
from workbench.study.labels.folder import faults, read_sheet
from workbench.study.labels.sheets import ANALYST, OPEN, TEXT, Columns, csv_bytes, tidy
from workbench.study.selection import fold, known, one_of
from workbench.study.snapshot import Snapshot
from workbench.study.store.disk import saving
from workbench.study.store.events import Begun, Change, ReaderKind, Sealed, difference, seal_of
from workbench.study.store.history import ReaderRecord
from workbench.study.store.outputs import Outputs, check_place
from workbench.study.study import Study
from workbench.text.language import language

Show = Literal["titles", "passages"]

PASSAGE = 400  # tokens
MOST_LABELS = 80
_NAME = re.compile(r"[^\W_][\w .-]{0,39}")


def reader_name(name: str) -> str:
    """Return a second reader's name in lower case, refusing one that cannot name their sheet."""
    name = tidy(name).lower()
    if not _NAME.fullmatch(name) or ANALYST in name:
        remedy = f'Use up to 40 letters, digits, spaces or hyphens, and not "{ANALYST}".'
        raise InputError(f'Reader "{name}"', "that cannot be a second reader's name", remedy)
    return name


def own_partitions(snapshot: Snapshot) -> list[str]:
    """Return the columns of labels that are the analyst's judgement, and need a blind reader."""
    return [name for name in snapshot.labels.analyst if snapshot.manifest.declared(name).by_analyst]


def unfinished(snapshot: Snapshot) -> list[str]:
    """Return the names of the readers whose readings are still under way."""
    return [name for name, reader in snapshot.labels.readers.items() if reader.state == "reading"]


def propose(
    snapshot: Snapshot,
    reader: str,
    kind: ReaderKind,
    partitions: Sequence[str] = (),
    show: Show = "passages",
    seed: int | None = None,
) -> Begun:
    """Return the texts and definitions that a new blind reader would be given.

    `partitions` names the columns to be labelled, by default those that are the analyst's own
    judgement. `show` says whether the reader sees titles as well as passages, and `seed` fixes the
    order of the texts. Nothing is recorded until `begin` is applied.
    """
    labels, reader = snapshot.labels, reader_name(reader)
    _check_new(snapshot, reader)
    names = [known(name, labels.analyst) for name in partitions] or own_partitions(snapshot)
    if not names:
        cause = "no column is marked by_analyst, so there is nothing it must cover"
        remedy = f"Name one with --partition: {listing(labels.analyst) or 'there are none'}."
        raise InputError("A blind reading", cause, remedy)
    seed = snapshot.manifest.seed if seed is None else seed
    texts = sorted(_texts(snapshot), key=lambda text: _digest(seed, text))
    return Begun(
        event="reading",
        reader=reader,
        kind=kind,
        show=show,
        seed=seed,
        definitions={name: _choices(snapshot, name, texts) for name in names},
        texts=tuple(texts),
    )


def begin(snapshot: Snapshot, proposed: Begun) -> Begun:
    """Check that the proposed reader is still new, and return the event that begins the reading.

    The event records the definitions and the order of texts, so a resumed reading is the same.
    """
    _check_new(snapshot, proposed.reader)
    return proposed


def _check_new(snapshot: Snapshot, reader: str) -> None:
    if reader in snapshot.labels.readers or reader in snapshot.history.records:
        cause = "the study has, or has had, labels under that name"
        raise InputError(f'Reader "{reader}"', cause, "Choose another name.")


def _texts(snapshot: Snapshot) -> set[str]:
    """Return the ids of the targets' usable texts, whether or not the analyst labelled them."""
    selections = [s for run in snapshot.targets for s in (run.texts, run.held_out)]
    chosen = set(snapshot.select(*selections or [{}]))
    if not (texts := chosen.intersection(snapshot.catalogue.usable())):
        raise InputError("A blind reading", "no text can be read", "See `workbench verify`.")
    return texts


def _choices(snapshot: Snapshot, name: str, texts: Sequence[str]) -> dict[str, str]:
    column = snapshot.labels.analyst[name]
    choices = definitions(snapshot.manifest, name, [column[t] for t in texts if t in column])
    if not 2 <= len(choices) <= MOST_LABELS:
        cause = (
            f"a reader needs 2 to {MOST_LABELS} labels to choose from, and it has {len(choices)}"
        )
        raise InputError(f'Column "{name}"', cause, "Define its labels first.")
    return choices


def _digest(seed: int, text: str) -> str:
    return sha256(f"{seed}:{text}".encode()).hexdigest()


def seal(snapshot: Snapshot, reader: str, kind: ReaderKind | None = None) -> Sealed:
    """Return the journal entry that makes a reader's labels final, by recording a hash of them.

    The labels may come from a blind reading or from a sheet that was made elsewhere. Texts that
    have no answer stay unlabelled. `kind` says whether the reader is a person or a model.
    """
    columns, begun = snapshot.sheet(reader).columns, _unsealed(snapshot, reader).begun
    partitions = tuple(begun.definitions if begun else columns)
    if not any(columns.get(name) for name in partitions):
        raise InputError(f'Reader "{reader}"', "no text is labelled", "Label some, then seal.")
    mark = seal_of(columns, partitions)
    return Sealed(event="seal", reader=reader, partitions=partitions, sha256=mark, kind=kind)


def restore(snapshot: Snapshot, reader: str) -> Change:
    """Return the change that puts back a reader's sealed labels after they were altered.

    The journal keeps the labels that had replaced them.
    """
    columns, readers = snapshot.sheet(reader).columns, snapshot.labels.readers
    if readers[one_of(reader, readers, "Reader")].state != "broken":
        raise InputError(f'Reader "{reader}"', "no seal is broken", "Nothing needs restoring.")
    sealed = snapshot.history.record(reader).as_sealed
    cells = difference({name: columns.get(name, {}) for name in sealed}, sealed)
    summary = f"The sealed labels of {reader} had been changed, and were put back."
    return Change(event="labels", reader=reader, how="restored", cells=cells, summary=summary)


def _unsealed(snapshot: Snapshot, reader: str) -> ReaderRecord:
    record = snapshot.history.record(one_of(reader, snapshot.labels.readers, "Reader"))
    if record.sealed:
        remedy = "A seal is final. Start a reading under another name."
        raise InputError(f'Reader "{reader}"', "these labels are sealed", remedy)
    return record


class BlindReading:
    """This is a blind reader's only access to a study. It hides figures and others' labels."""

    def __init__(self, study: Study, reader: str) -> None:
        self._study, self._texts = study, study.snapshot.catalogue.texts
        self.reader, self.folder = reader, study.folder
        if (record := _unsealed(study.snapshot, reader)).begun is None:
            cause = "that sheet was made elsewhere, and is not a reading to resume"
            raise InputError(f'Reader "{reader}"', cause, "Seal it, or choose another name.")
        study.snapshot.sheet(reader)  # refuses one that cannot be read
        self._begun = begun = record.begun
        self.definitions = begun.definitions
        self.questions = [
            (t, name) for t in begun.texts if t in self._texts for name in self.definitions
        ]
        """The questions pair each text that can still be read with each partition."""
        if not self.questions:
            cause = "none of its texts is in the study any more"
            raise InputError(f'The reading of "{reader}"', cause, "Start another.")

    def title(self, text: str) -> str:
        """Return a text's title, or "" if this reading hides titles."""
        return self._texts[text].title if self._begun.show == "titles" else ""

    def passage(self, text: str, page: int = 0) -> str:
        """Return one page of a text, `PASSAGE` tokens long, for the reader to judge.

        Page 0 is at a place chosen by the seed, since an opening so often names its author or kind.
        """
        tokens = self._texts[text].text
        pages = max(1, -(-len(tokens) // PASSAGE))
        first = 1 + int(_digest(self._begun.seed, text)[-8:], 16) % (pages - 2) if pages > 2 else 0
        start = (first + page) % pages * PASSAGE
        return tokens.passage(start, start + PASSAGE).text

    def answer_to(self, text: str, partition: str) -> str | None:
        """Return the reader's label for a text, `OPEN` if left open, or None if unanswered."""
        sheet = self._study.snapshot.labels.found.sheets.get(self.reader)
        if sheet and text in sheet.answered.get(partition, ()):
            return sheet.columns[partition].get(text, OPEN)
        return None

    def waiting(self) -> list[int]:
        """Return the indices of the questions that have no answer yet."""
        return [i for i, asked in enumerate(self.questions) if self.answer_to(*asked) is None]

    def answer(
        self, answers: Mapping[str, Mapping[str, str]], how: Literal["blind", "imported"] = "blind"
    ) -> None:
        """Record answers, given by partition and then by text. An empty label means left open."""

        def answered(snapshot: Snapshot) -> Change:
            _unsealed(snapshot, self.reader)
            columns = snapshot.sheet(self.reader).columns
            cells = {
                name: {t: (columns.get(name, {}).get(t, ""), label) for t, label in said.items()}
                for name, said in answers.items()
            }
            added = tuple(name for name in self.definitions if name not in columns)
            return Change(event="labels", reader=self.reader, how=how, cells=cells, added=added)

        self._study.edit(answered)

    def seal(self) -> Sealed:
        return self._study.edit(seal, self.reader)

    def _codes(self) -> dict[str, str]:
        """Map the anonymous codes that an exported sheet uses to the ids of their texts.

        The ids would reveal too much. A hash in each code keeps one reading's sheet from passing
        for another's.
        """
        texts, seed = enumerate(self._begun.texts, 1), self._begun.seed
        return {f"t{i:03}-{_digest(seed, t)[-14:-8]}": t for i, t in texts if t in self._texts}

    def export(self, path: Path) -> None:
        """Write a new CSV sheet of definitions and passages for the reader to fill in elsewhere."""
        check_export(path)
        Outputs(self._study.folder).file(path, [".csv"])
        titled = self._begun.show == "titles"
        rows = [[f"Give each row one of the labels below, or {OPEN} to leave it open."]]
        for name, choices in self.definitions.items():
            rows += [
                [f"{name} = {label}: {words}".rstrip(": ")] for label, words in choices.items()
            ]
        rows += [[], [TEXT, *self.definitions, *["(title)"] * titled, "(passage)"]]
        for code, text in self._codes().items():
            blanks, passage = [""] * len(self.definitions), tidy(self.passage(text))
            rows.append([code, *blanks, *[self.title(text)] * titled, passage])
        rows = [[*row, *[""] * (len(rows[-1]) - len(row))] for row in rows]
        with saving(path), path.open("xb") as file:
            file.write(csv_bytes(rows))

    def take_in(self, path: Path) -> None:
        """Import a filled-in sheet, whole or not at all."""
        codes, code_page = self._codes(), language(self._study.snapshot.manifest.language).code_page
        if (sheet := read_sheet(path, codes, code_page)) is None:
            raise InputError(str(path), "it is empty", "Ask the reader for the filled-in sheet.")
        if errors := faults(sheet, codes, whose="this reading"):
            raise errors[0]
        answers: Columns = {}
        for name, choices in self.definitions.items():
            if name not in sheet.columns:
                raise InputError(str(path), f'it has no column "{name}"', "Put the header back.")
            spelling = {fold(label): label for label in choices} | {"": ""}
            for code in sorted(sheet.answered[name]):
                label = sheet.columns[name].get(code, "")
                if fold(label) not in spelling:
                    cause = f'"{label:.80}" is not one of the labels of "{name}"'
                    raise InputError(f"{path}, {code}", cause, suggest(label, choices))
                answers.setdefault(name, {})[codes[code]] = spelling[fold(label)]
        if not answers:
            raise InputError(str(path), "no row is labelled", "Is this the sheet that came back?")
        self.answer(answers, "imported")


def check_export(path: Path) -> None:
    """Raise InputError unless a blind reader's sheet can be written to this path as a new file.

    Any existing file is refused, because a sheet, unlike other outputs, may have been filled in.
    """
    check_place(path, [".csv"])
    if path.exists():
        raise InputError(str(path), "it exists already, and may hold labels", "Choose a new name.")
    if not path.parent.is_dir():
        raise InputError(str(path), "its folder does not exist", "Make the folder first.")


def cautions(snapshot: Snapshot, proposed: Begun) -> list[str]:
    """Return warnings for the analyst about anything that would weaken a proposed reading."""
    warnings = []
    for name, choices in proposed.definitions.items():
        if not snapshot.manifest.declared(name).by_analyst:
            warnings.append(f"{name} is not by_analyst: it will be compared, but is not control 5.")
        if bare := [label for label, words in choices.items() if not words]:
            warnings.append(f"{name}: the reader has no definition of {listing(bare)}.")
        column, texts = snapshot.labels.analyst.get(name, {}), snapshot.catalogue.texts
        told = [t for t, v in column.items() if t in texts and fold(v) in fold(texts[t].title)]
        if told and proposed.show == "titles":
            warnings.append(f"{name}: the titles of {listing(told, 4)} contain your own label.")
    return warnings
