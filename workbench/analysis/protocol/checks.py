"""These reruns show how much the main test's figures depend on analysts' and editors' choices."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from workbench.analysis.explore.axis import find_axes
from workbench.analysis.prepared_corpus import Labeling, PreparedCorpus, Setting
from workbench.analysis.protocol.alignment import Alignment, align
from workbench.analysis.protocol.plan import Plan
from workbench.analysis.protocol.separation import Separation, separate
from workbench.errors import InputError, attempt
from workbench.progress import Progress


@dataclass(frozen=True, eq=False)
class Check:
    """This is the outcome of testing one column of labels again under a changed condition."""

    kind: str  # inside class, by text, as printed or inside edition
    partition: str
    where: str  # the class or edition
    outcome: Separation | InputError
    alignment: Alignment | None = None  # with the axis of these texts alone


def rerun(plan: Plan, rivals: Sequence[str], progress: Progress) -> Iterator[Check]:
    """Repeat a study's main test under changed conditions, and yield each outcome.

    The labels under test, `plan.names`, are tested inside each class of the `rivals`, which are
    competing columns of labels such as genre. Where the plan allows, they and the rivals are also
    tested with single texts held out, without editorial normalisation, and inside each edition.
    """
    partitions = (plan.names, *rivals)

    def check(
        kind: str,
        partition: str,
        where: str = "",
        texts: tuple[str, ...] = plan.texts,
        prepared: PreparedCorpus = plan.prepared,
        setting: Setting | None = None,
        with_axis: bool = False,
    ) -> Check:
        column, setting = plan.column(partition), setting or plan.setting_for(partition)
        labels = {text: column[text] for text in texts if text in column}
        outcome = attempt(lambda: separate(prepared, partition, labels, setting, progress))
        if not with_axis or isinstance(outcome, InputError):
            return Check(kind, partition, where, outcome)
        axes = find_axes(prepared, texts, plan.setting, progress=progress)
        alignment = align(prepared, axes, partition, labels, setting)
        return Check(kind, partition, where, outcome, alignment)

    names = plan.labels(plan.names)
    for rival in rivals:
        for label, texts in _members(plan.labels(rival)).items():
            if len({names[text] for text in texts if text in names}) > 1:
                yield check("inside class", plan.names, f"{rival}: {label}", texts)

    if plan.setting.unit == "work" and plan.has_parts:
        for partition in partitions:
            yield check("by text", partition, setting=replace(plan.setting, unit="text"))

    if plan.as_printed is not None:
        for partition in partitions:
            yield check("as printed", partition, prepared=plan.as_printed(), with_axis=True)

    editions = _members({t: plan.editions[t] for t in plan.texts if plan.editions.get(t)})
    for edition, texts in editions.items():
        for partition in partitions if len(texts) < len(plan.texts) else ():
            result = check("inside edition", partition, edition, texts, with_axis=True)
            if isinstance(result.outcome, Separation):
                yield result


def _members(labels: Labeling) -> dict[str, tuple[str, ...]]:
    members: dict[str, list[str]] = {}
    for text, label in labels.items():
        members.setdefault(label, []).append(text)
    return {label: tuple(texts) for label, texts in sorted(members.items())}
