"""These functions measure more about a finished run, when the user asks for it in the app."""

from workbench.analysis.protocol.alignment import Alignment, align
from workbench.analysis.protocol.comparison import Comparison, compare
from workbench.analysis.protocol.plan import Design
from workbench.analysis.protocol.runs import Run
from workbench.errors import InputError
from workbench.progress import Progress, silent
from workbench.study.bundled.controls import lent_set
from workbench.study.snapshot import Snapshot


def compare_partitions(
    snapshot: Snapshot, design: Design, first: str, second: str, progress: Progress
) -> Comparison:
    """Test which of two columns of labels the style follows better, on the texts of one run.

    The run must be on the study's own texts, and not on borrowed ones.
    """
    labels, prepared = (design.labels(first), design.labels(second)), snapshot.prepared
    setting = design.setting_for(first)
    if prepared.works(design.setting_for(second)) != prepared.works(setting):
        cause = "whole authors are held out for only one of them, so no order would be fair"
        raise InputError(f"{first} and {second}", cause, "Read each against its own null.")
    return compare(prepared, (first, second), *labels, setting, progress)


def align_axis(snapshot: Snapshot, run: Run, partition: str) -> Alignment:
    """Measure how well a column of labels matches a run's first principal component."""
    design = run.plan
    owner = lent_set(snapshot, design.borrowed, silent) if design.borrowed else snapshot
    if isinstance(owner, InputError):
        raise owner
    setting = design.setting_for(partition)
    return align(owner.prepared, run.axes or {}, partition, design.column(partition), setting)
