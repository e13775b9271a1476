"""This module exports a view of the Explore tab, as a figure, a table or a network."""

from workbench.questions.explore.presentation.export import (
    export_view,
    nodes_csv,
    view_csv,
    view_formats,
)
from workbench.questions.explore.question import EXPLORE
from workbench.questions.explore.result import Exploration
from workbench.questions.runner import Runner
from workbench.study.store.outputs import Output
from workbench.tui.dialogs import Choose
from workbench.tui.messages import Export
from workbench.tui.panes.base import Pane

_NETWORK_TABLES = {"edges": view_csv, "nodes": nodes_csv}


def ask_to_export_view(pane: Pane, seen: Exploration, name: str) -> None:
    """Ask for a file, suggesting `name`, and write the view to it."""

    def write(output: Output, runner: Runner) -> None:
        export_view(runner.ask(EXPLORE, seen.view), output)

    pane.send(Export("view", name, view_formats(seen.view.kind), write))


def ask_to_export_network(pane: Pane, seen: Exploration) -> None:
    """Ask for a tree's edges or its nodes, and write that table for Gephi."""

    def chosen(what: str) -> None:
        def write(output: Output, runner: Runner) -> None:
            output.write(_NETWORK_TABLES[what](runner.ask(EXPLORE, seen.view)))

        pane.send(Export(what, f"{what}.csv", (".csv",), write))

    pane.ask(Choose("For Gephi, export the", list(_NETWORK_TABLES)), chosen)
