"""These commands explore the corpus with trees, Zeta, and tables of distances and frequencies."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

import typer

from workbench.console.bar import progress_line
from workbench.console.common import (
    AsJson,
    StudyPath,
    console,
    opened,
    show,
    show_json,
    warn,
)
from workbench.render.plain import plain

if TYPE_CHECKING:
    from workbench.questions.explore.result import Exploration
    from workbench.questions.question import Question
    from workbench.study.manifest.views import ViewEntry
    from workbench.study.store.outputs import Output
    from workbench.study.study import Study

commands = typer.Typer()
T = TypeVar("T")

Mfw = Annotated[
    str | None, typer.Option(metavar="N", help="How many of the commonest. Default: 500.")
]
CullingShare = Annotated[
    str | None, typer.Option(metavar="C", help="Keep items found in at least C% of the texts.")
]
FeaturesName = Annotated[
    str | None, typer.Option(metavar="NAME", help="A family, in place of words.")
]
Method = Annotated[str, typer.Option(metavar="M", help="delta, eder, cosine or minmax.")]
Chosen = Annotated[
    list[str] | None,
    typer.Option("--texts", metavar="PARTITION=LABEL", help="Only these texts; repeatable."),
]
Marking = Annotated[str | None, typer.Option(metavar="NAME", help="The column of labels.")]
CsvFile = Annotated[Path | None, typer.Option(metavar="F.csv", help="For Gephi.")]


def _view_output(folder: Path, out: Path | None, kind: str) -> "Output | None":
    from workbench.questions.explore.presentation.export import view_formats
    from workbench.study.store.outputs import Outputs

    return Outputs(folder).file(out, view_formats(kind)) if out else None


def _asked(
    question: "Question[ViewEntry, T]", study: "Study", texts: list[str] | None, **keys: Any
) -> T:
    from workbench.questions.asking import asking
    from workbench.questions.explore.settings import view_of
    from workbench.study.selection import typed_selection

    view = view_of(texts=typed_selection(texts), **keys)
    with asking(study) as runner:
        return runner.ask(question, view)


def _explored(study: "Study", texts: list[str] | None, **keys: Any) -> "Exploration":
    from workbench.questions.explore.question import EXPLORE

    return _asked(EXPLORE, study, texts, **keys)


def _write(seen: "Exploration", output: "Output", data: bytes | None = None) -> None:
    from workbench.questions.explore.presentation.export import export_view, misread_ids

    if data is None:
        with progress_line("Drawing"):
            export_view(seen, output)
    else:
        output.write(data)
    if output.ending == ".csv" and seen.view.kind != "zeta":
        for warning in misread_ids(seen.texts):
            warn(warning)
    print(plain(f"Wrote {output.path}."), file=sys.stderr)


def _present(study: "Study", seen: "Exploration", output: "Output | None", as_json: bool) -> None:
    from workbench.questions.explore.presentation.json import view_json
    from workbench.questions.explore.presentation.views import view_parts

    if as_json:
        show_json(view_json(seen))
    else:
        show(view_parts(seen, console().width, study.snapshot.spellings))
    if output:
        _write(seen, output)


@commands.command()
def tree(
    folder: StudyPath,
    mfw: Annotated[
        str | None, typer.Option(metavar="N", help="500 by default; 100-1000/100 for a consensus.")
    ] = None,
    culling: CullingShare = None,
    features: FeaturesName = None,
    method: Method = "delta",
    partition: Marking = None,
    texts: Chosen = None,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help=".nwk, .svg, .pdf or .png.")
    ] = None,
    edges: CsvFile = None,
    nodes: CsvFile = None,
    as_json: AsJson = False,
) -> None:
    """Draw a dendrogram or a consensus tree, with the support of each branch."""
    from workbench.questions.explore.presentation.export import nodes_csv, view_csv, view_formats
    from workbench.study.store.outputs import Outputs

    outputs = Outputs(folder)
    drawing = outputs.file(out, view_formats("tree")) if out else None
    tables = [
        (outputs.file(path, (".csv",)), table)
        for path, table in ((edges, view_csv), (nodes, nodes_csv))
        if path
    ]
    keys: dict[str, Any] = {"mfw": mfw, "culling": culling, "features": features, "method": method}
    seen = _explored(study := opened(folder), texts, kind="tree", partition=partition, **keys)
    _present(study, seen, drawing, as_json)
    for output, table in tables:
        _write(seen, output, table(seen))


@commands.command()
def distances(
    folder: StudyPath,
    mfw: Mfw = None,
    culling: CullingShare = None,
    features: FeaturesName = None,
    method: Method = "delta",
    texts: Chosen = None,
    out: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="The table as .csv; a map as .svg, .pdf or .png."),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Give each text's neighbours, and write the distances between all texts."""
    keys: dict[str, Any] = {"mfw": mfw, "culling": culling, "features": features, "method": method}
    output = _view_output(folder, out, "map")
    _present(study := opened(folder), _explored(study, texts, kind="map", **keys), output, as_json)


@commands.command()
def frequencies(
    folder: StudyPath,
    out: Annotated[Path, typer.Option(metavar="F.csv", help="Texts by items, in percent.")],
    mfw: Mfw = None,
    culling: CullingShare = None,
    features: FeaturesName = None,
    texts: Chosen = None,
) -> None:
    """Write the table of frequencies."""
    from workbench.questions.explore.presentation.export import frequencies_csv
    from workbench.questions.explore.presentation.words import view_notes
    from workbench.questions.explore.question import FREQUENCIES
    from workbench.study.store.outputs import Outputs

    output = Outputs(folder).file(out, (".csv",))
    keys: dict[str, Any] = {"mfw": mfw, "culling": culling, "features": features}
    table = _asked(FREQUENCIES, opened(folder), texts, kind="map", **keys)
    for note in view_notes(table.about):
        warn(note)
    _write(table.about, output, frequencies_csv(table))


@commands.command()
def zeta(
    folder: StudyPath,
    between: Annotated[
        tuple[str, str] | None,
        typer.Option(metavar="A B", help="Two labels. Default: those with the most texts."),
    ] = None,
    segment: Annotated[int, typer.Option(metavar="N", help="Words in a segment.")] = 2000,
    features: FeaturesName = None,
    partition: Marking = None,
    texts: Chosen = None,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help=".csv, .svg, .pdf or .png.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """List the words that each of two labels prefers, and place every text by them."""
    keys: dict[str, Any] = {
        "between": between,
        "segment": segment,
        "features": features,
        "partition": partition,
    }
    output = _view_output(folder, out, "zeta")
    _present(study := opened(folder), _explored(study, texts, kind="zeta", **keys), output, as_json)
