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
    labels = design.labels(first), design.labels(second)
    return compare(snapshot.prepared, (first, second), *labels, design.setting, progress)


def align_axis(snapshot: Snapshot, run: Run, partition: str) -> Alignment:
    """Measure how well a column of labels matches a run's first principal component."""
    design = run.plan
    owner = lent_set(snapshot, design.borrowed, silent) if design.borrowed else snapshot
    if isinstance(owner, InputError):
        raise owner
    return align(owner.prepared, run.axes or {}, partition, design.sheet[partition], design.setting)
