"""These edits change a run in study.toml."""

from workbench.analysis.features.corpus import check_block
from workbench.errors import InputError
from workbench.study.manifest.file import MANIFEST
from workbench.study.manifest.patches import Draft, Settings
from workbench.study.manifest.runs import run_names
from workbench.study.snapshot import Snapshot
from workbench.study.store.events import Change
from workbench.study.store.settings import changes_in_words


def edit_run(snapshot: Snapshot, name: str | None, changes: Settings) -> Change | None:
    """Return the edit that sets keys of the named `[[run]]` in study.toml, or None if none changes.

    If `name` is None, a new run with the role "target" is added. An empty value deletes its key.
    """
    draft = Draft(snapshot.folder)
    if name is None:
        draft.setdefault("run", []).append({"role": "target"})
    elif name not in (names := run_names(draft.manifest.run)):
        cause = f"{MANIFEST} no longer has it"
        raise InputError(f'Run "{name}"', cause, "Read the study again.")
    run = draft["run"][-1 if name is None else names.index(name)]
    before = dict(run)
    for key, value in changes.items():
        run.pop(key, None)
        run |= {key: value} if value else {}
    told = changes_in_words(before, run)
    what = f'Run "{name or "Target"}": {told}'
    return Change.edit(what, settings=draft.patches(), summary=f"{what}.") if told else None


def block_size(typed: str) -> int:
    """Read a block size as people type it, such as 1500, 1,500 or 1 500."""
    digits = "".join(typed.replace(",", "").split())
    if not (digits.isascii() and digits.isdigit() and len(digits) < 9):
        raise InputError(f'Block size "{typed}"', "it is not a whole number", "Try 1000.")
    check_block(int(digits))
    return int(digits)
