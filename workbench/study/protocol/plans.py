"""Turning the runs of study.toml into plans that the analysis can carry out."""

from collections import Counter
from dataclasses import replace
from typing import TYPE_CHECKING

from workbench.analysis.instrument import Instrument, Setting
from workbench.analysis.protocol.plan import Plan
from workbench.errors import InputError, suggest
from workbench.study.manifest.runs import RunEntry
from workbench.study.selection import fold, known

if TYPE_CHECKING:
    from workbench.study.study import Study

_TITLES = {
    "bounded": "Bounded author",
    "distinct": "Distinct authors",
    "projected": "Projected",
    "target": "Target",
    "persona": "Persona",
}


def run_names(entries: tuple[RunEntry, ...]) -> list[str]:
    """Each run's name, numbered where two would be alike."""
    seen: Counter[str] = Counter()
    names = []
    for entry in entries:
        name = entry.name or _TITLES[entry.role]
        seen[name] += 1
        names.append(name if seen[name] == 1 else f"{name} {seen[name]}")
    return names


def plan_runs(study: "Study", permutations: int) -> list[Plan]:
    entries = study.manifest.run
    pairs = zip(entries, run_names(entries), strict=True)
    return [plan_run(study, entry, name, permutations) for entry, name in pairs]


def plan_run(study: "Study", entry: RunEntry, name: str, permutations: int) -> Plan:
    """A run that cannot be resolved still gets its row, which says why."""
    manifest = study.manifest
    setting = Setting(
        entry.block, entry.unit, permutations, manifest.seed, manifest.thresholds.alpha
    )
    bare = Plan(name, entry.role, study.instrument(), (), study.labels.analyst, setting=setting)
    try:
        return _resolve(study, entry, bare)
    except InputError as error:
        return replace(bare, names=entry.names, problem=error)


def _resolve(study: "Study", entry: RunEntry, bare: Plan) -> Plan:
    catalogue, sheet = study.catalogue, bare.sheet
    names = known(entry.names, sheet)
    # A declared rival that nobody has labelled yet stays in the run, and holds the verdict back.
    declared = {fold(name): partition for name, partition in study.manifest.partition.items()}
    rivals = tuple(dict.fromkeys(known(rival, {**declared, **sheet}) for rival in entry.rivals))
    rivals = tuple(known(r, sheet) if fold(r) in map(fold, sheet) else r for r in rivals)

    held_out = study.select(entry.held_out) if entry.held_out is not None else []
    unseen = set(held_out)
    texts = [text for text in study.select(entry.texts) if text not in unseen]
    usable = bare.instrument.corpus.tokens

    author = None
    if entry.author:
        labels = {fold(sheet[names][t]): sheet[names][t] for t in texts if t in sheet[names]}
        if (author := labels.get(fold(entry.author))) is None:
            cause = f'no text of this run has that label under "{names}"'
            raise InputError(
                f'Author "{entry.author}"', cause, suggest(entry.author, labels.values())
            )

    def as_printed() -> Instrument:
        return study.instrument(normalise=False)

    every = [*texts, *held_out]
    return replace(
        bare,
        texts=tuple(text for text in texts if text in usable),
        names=names,
        rivals=rivals,
        author=author,
        held_out=tuple(text for text in held_out if text in usable),
        remove=tuple(study.select(entry.remove)) if entry.remove else None,
        anchor=entry.anchor,
        by_analyst=tuple(
            p for p in (names, *rivals) if fold(p) in declared and declared[fold(p)].by_analyst
        ),
        editions={text: catalogue.texts[text].edition for text in texts if text in usable},
        as_printed=as_printed if study.manifest.normalise else None,
        unverified=tuple(t for t in every if t in usable and catalogue.status(t) != "verified"),
        unusable=tuple(text for text in every if text not in usable),
    )
