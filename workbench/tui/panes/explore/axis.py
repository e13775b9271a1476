"""This view of the Explore tab shows what the style follows when no label is given."""

from collections.abc import Iterator
from typing import Any

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.widgets import Static

from workbench.analysis.explore.axis import Axis, Position
from workbench.analysis.prepared_corpus import Labeling
from workbench.analysis.protocol.alignment import Alignment
from workbench.analysis.protocol.runs import Run
from workbench.questions.explore.presentation.axis import (
    alignment_grid,
    alignments,
    axis_sentence,
    loadings_grid,
    neighbours,
    pole,
    score,
    variance_grid,
)
from workbench.questions.explore.presentation.scatter import (
    axis_marks,
    marks_legend,
    scatter,
    spread_bars,
)
from workbench.questions.protocol.follow_up import align_axis
from workbench.questions.wording import abbreviations, family_title
from workbench.render.parts import Part
from workbench.render.plain import one_line
from workbench.render.terminal import render
from workbench.tui.dialogs import Choose
from workbench.tui.panes.base import Pane
from workbench.tui.widgets.plot import Plot
from workbench.tui.widgets.table import Column, Table

_BAR = 25
_ROOMY = 158  # columns at which the agreement table fits beside the texts


class AxisView(Pane):
    """This view lists a run's texts in their order on the first principal component (PC1).

    It sits inside the Explore tab, but has its own key bindings.
    """

    BINDINGS = [
        Binding("enter", "open", "Agreement", tooltip="Variance, k-means agreement and loadings"),
        Binding("z", "scatter", "Scatter", tooltip="Show or hide the PC1-PC2 scatter"),
        Binding("f", "family", "Family", tooltip="Order and plot by the next feature family"),
        Binding("p", "partition", "Mark by", tooltip="Mark the texts by another partition"),
        Binding("t", "run", "Run", tooltip="Show the axis of another run"),
    ]

    def compose(self) -> ComposeResult:
        left = self.left_at
        self._family = str(left.get("family"))
        self._run_name, self._marked = str(left.get("run")), str(left.get("partition"))
        self._aligned: dict[str, Alignment] = {}
        self._table, self._plot, self._summary = Table(), Plot(), Static()
        self._heading, self._poles = (Static(id=id, classes="line") for id in ("heading", "poles"))
        self._legend, self._near = Static(classes="line"), Static(classes="line")
        yield self._heading
        with Horizontal():
            yield self._table
            yield Vertical(
                self._plot, self._legend, VerticalScroll(self._summary, id="summary"), id="side"
            )
        yield from (self._poles, self._near)

    @property
    def runs(self) -> dict[str, Run]:
        """These are the runs that have a first axis, by name, with the targets first."""
        with_axes = [run for run in self.state.series.runs if run.axes] if self.state.series else []
        return {run.plan.name: run for run in sorted(with_axes, key=lambda r: r.contest is None)}

    @property
    def run(self) -> Run | None:
        """This is the run that the user chose, or else the first that is not borrowed, if any."""
        unborrowed = (run for run in self.runs.values() if not run.plan.borrowed)
        return self.runs.get(self._run_name) or next(unborrowed, None)

    def _partition(self, run: Run) -> str:
        return self._marked if self._marked in run.plan.sheet else run.plan.names

    def show_figures(self) -> None:
        self.set_class(not self.state.current, "-stale")
        self.jobs.drop("axis")
        if (run := self.run) is None or (axes := run.axes) is None:
            empty = "The axis is that of a run, and none was measured: tab 4 says why."
            self._table.empty = empty if self.state.current else self.state.caveat
            self._table.fill([], [], [])
            self._plot.show(None)
            for line in (self._heading, self._poles, self._legend, self._near, self._summary):
                line.update("")
            return
        self._family = self._family if self._family in axes else next(iter(axes))
        axis, partition = axes[self._family], self._partition(run)
        labels = run.plan.column(partition)
        shares = ", ".join(
            f"{family_title(f).lower()} {a.variance[0]:.1%}" for f, a in axes.items()
        )
        stale = "" if self.state.current else f"{self.state.caveat} · "
        self._heading.update(
            Text.assemble(
                (one_line(stale + axis_sentence(run)), "bold"),
                " ",
                one_line(f"{run.plan.name} · PC1's variance: {shares}"),
            )
        )
        self._fill(axes, labels, partition)
        self._plot.show(scatter(axis, labels))
        key = marks_legend(axis_marks(axis, labels), max(self.size.width // 2, 50))
        self._legend.update(Text(f"{family_title(self._family)}: PC1 → PC2 ↑  {key}"))
        minus, plus = (pole(axis, sign, self.snapshot.spellings) for sign in (-1, 1))
        self._poles.update(Text(f"− {minus}\n+ {plus}"))
        self._align(run, partition)
        self.on_table_moved()

    def on_resize(self) -> None:
        self.set_class(self.size.width >= _ROOMY, "-roomy")

    def _fill(self, axes: dict[str, Axis], labels: Labeling, partition: str) -> None:
        first, axis = not self._table.keys, axes[self._family]
        places = {family: axis.texts | axis.held_out for family, axis in axes.items()}
        bars = spread_bars(places[self._family], _BAR)
        rows = [
            [
                f"{text} *" if text in axis.held_out else text,
                labels.get(text, ""),
                bar,
                *(score(by_text[text].pc1) for by_text in places.values()),
            ]
            for text, bar in bars.items()
        ]
        columns = [
            Column("Text", least=12),
            Column(partition, least=8),
            Column(f"− {family_title(self._family)} +".center(_BAR), optional=True),
            *(Column(short, right=True, optional=True) for short in abbreviations(axes).values()),
        ]
        self._table.fill(columns, rows, list(bars))
        if first:
            self._table.go_to(self.left_at.get("text"))

    def _align(self, run: Run, partition: str) -> None:
        """Show how well the partitions agree with the run's axes.

        The run's own partitions are aligned already. Any other `partition` is measured in the
        background.
        """
        plan, axes = run.plan, run.axes or {}

        def show(more: dict[str, Alignment]) -> None:
            self._aligned = alignments(run) | more
            self._summary.update(render(self._parts(axes)))

        show({})
        if self.state.current and partition not in self._aligned and partition in plan.sheet:
            snapshot = self.snapshot
            self.jobs.start(
                "axis",
                lambda _: {partition: align_axis(snapshot, run, partition)},
                show,
            )

    def _parts(self, axes: dict[str, Axis]) -> Iterator[Part]:
        yield from (alignment_grid(self._aligned), variance_grid(axes))
        yield loadings_grid(axes, self.snapshot.spellings)

    def _positions(self) -> dict[str, Position]:
        axis = self.run.axes.get(self._family) if self.run and self.run.axes else None
        return axis.texts | axis.held_out if axis else {}

    def on_table_moved(self) -> None:
        if self.run and self.run.axes and (text := self._table.key):
            axes = (
                self.run.axes
                if len(self.run.axes) <= 3
                else {self._family: self.run.axes[self._family]}
            )
            self._near.update(Text("\n".join(map(one_line, neighbours(axes, text)))))
            place = self._positions()[text]
            self._plot.point(place.pc1, place.pc2)

    def on_plot_picked(self, event: Plot.Picked) -> None:
        if (canvas := self._plot.canvas) and (places := self._positions()):

            def cells_away(text: str) -> int:
                return canvas.cells_between(
                    (places[text].pc1, places[text].pc2), (event.x, event.y)
                )

            self._table.go_to(min(places, key=cells_away))
            self.on_table_moved()

    def place(self) -> dict[str, Any]:
        here = {"family": self._family, "run": self._run_name, "partition": self._marked}
        return {**here, "text": self._table.key or self.left_at.get("text")}

    def action_open(self) -> None:
        if self.state.current and self.run and self.run.axes:
            title = (
                f"{self.run.plan.name}: the first axis · blocks of {self.run.plan.setting.block:,}"
            )
            self.read(title, render(self._parts(self.run.axes)))

    def action_scatter(self) -> None:
        self.toggle_class("-scatter")

    def action_family(self) -> None:
        if self.run and self._family in (names := list(self.run.axes or ())):
            self._family = names[(names.index(self._family) + 1) % len(names)]
            self.show_figures()

    def action_partition(self) -> None:
        def chosen(name: str) -> None:
            self._marked = name
            self.show_figures()

        if run := self.run:
            dialog = Choose("Mark the texts by", list(run.plan.sheet), self._partition(run))
            self.ask(dialog, chosen)

    def action_run(self) -> None:
        def chosen(name: str) -> None:
            self._run_name = name
            self.show_figures()

        if runs := self.runs:
            self.ask(
                Choose("Whose axis?", list(runs), self.run.plan.name if self.run else None), chosen
            )
