"""This module turns the runs of study.toml into plans that the analysis can carry out."""

from dataclasses import replace

from workbench.analysis.prepared_corpus import Setting, frozen
from workbench.analysis.protocol.plan import Plan
from workbench.analysis.protocol.series import CONTROLS
from workbench.errors import InputError, suggest
from workbench.study.manifest.runs import RunEntry, run_names
from workbench.study.references.own import texts_in_question
from workbench.study.selection import fold, known
from workbench.study.snapshot import Snapshot
from workbench.study.texts.numbered_parts import undeclared_parts

EDITING_PERMUTATIONS = 1000


def plan_runs(snapshot: Snapshot, permutations: int) -> list[Plan]:
    """Return a plan for each of the study's own runs, in the order of study.toml."""
    entries = snapshot.manifest.run
    pairs = zip(entries, run_names(entries), strict=True)
    return [plan_run(snapshot, entry, name, permutations) for entry, name in pairs]


def plan_run(snapshot: Snapshot, entry: RunEntry, name: str, permutations: int) -> Plan:
    """Return the plan of one run. If the run cannot be resolved, the plan holds the reason."""
    manifest = snapshot.manifest
    setting = Setting(
        entry.block,
        entry.unit,
        permutations,
        manifest.seed,
        manifest.thresholds.alpha,
        snapshot.families.named(entry.families),
    )
    bare = Plan(
        name,
        entry.role,
        (),
        snapshot.labels.analyst,
        setting=setting,
        language=manifest.language,
        prepared=snapshot.prepared,
    )
    try:
        return _resolve(snapshot, entry, bare)
    except InputError as error:
        return replace(bare, names=entry.names, problem=error)


def _resolve(snapshot: Snapshot, entry: RunEntry, bare: Plan) -> Plan:
    catalogue, sheet = snapshot.catalogue, bare.sheet
    names = known(entry.names, sheet)
    # A declared rival that nobody has labelled yet stays in the run, and holds the verdict back.
    declared = {fold(name): partition for name, partition in snapshot.manifest.partition.items()}
    rivals = tuple(dict.fromkeys(known(rival, {**declared, **sheet}) for rival in entry.rivals))
    rivals = tuple(known(r, sheet) if fold(r) in map(fold, sheet) else r for r in rivals)

    held_out = snapshot.select(entry.held_out)
    unseen = set(held_out)
    texts = [text for text in snapshot.select(entry.texts) if text not in unseen]
    disputed = texts_in_question(snapshot, names).intersection([*texts, *held_out])
    if entry.role in CONTROLS:  # a control is a test on works of undoubted authorship
        texts, held_out = ([t for t in group if t not in disputed] for group in (texts, held_out))
    usable = bare.prepared.corpus.tokens

    author = None
    if entry.author:
        labels = {fold(sheet[names][t]): sheet[names][t] for t in texts if t in sheet[names]}
        if (author := labels.get(fold(entry.author))) is None:
            cause = f'no text of this run has that label under "{names}"'
            raise InputError(
                f'Author "{entry.author}"',
                cause,
                suggest(entry.author, labels.values(), "Label its texts first."),
            )

    every = [*texts, *held_out]
    return replace(
        bare,
        texts=tuple(text for text in texts if text in usable),
        names=names,
        rivals=rivals,
        author=author,
        held_out=tuple(text for text in held_out if text in usable),
        remove=tuple(snapshot.select(entry.remove)) if entry.remove else None,
        anchor=entry.anchor,
        author_column=(snapshot.author_column or names) if entry.role == "target" else None,
        possible_parts=_possible_parts(snapshot, every) if entry.unit == "work" else (),
        disputed=disputed,
        by_analyst=tuple(
            p for p in (names, *rivals) if fold(p) in declared and declared[fold(p)].by_analyst
        ),
        editions={text: catalogue.texts[text].edition for text in texts if text in usable},
        as_printed=catalogue.as_printed if snapshot.manifest.normalise else None,
        unverified=tuple(t for t in every if t in usable and catalogue.status(t) != "verified"),
        unusable=tuple(text for text in every if text not in usable),
    )


def _possible_parts(snapshot: Snapshot, texts: list[str]) -> tuple[str, ...]:
    """Return those of these texts that may be parts of one work, but are held out separately.

    They are numbered texts of which the study does not say whether they belong together.
    """
    catalogue, work = snapshot.catalogue, snapshot.corpus.work
    authors = snapshot.labels.analyst.get(snapshot.author_column or "", {})
    groups = snapshot.prepared.remember(
        ("possible parts", frozen(authors)),
        lambda: undeclared_parts(catalogue, catalogue.works, authors),
    )
    in_run = work.keys() & texts
    tested = ([text for text in group if text in in_run] for group in groups)
    return tuple(text for group in tested if len({work[t] for t in group}) > 1 for text in group)
