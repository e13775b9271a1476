"""Borrowing a set of texts, as controls and as strangers."""

from functools import partial

from workbench.study.bundled.controls import CONTROLS, advice, borrow, fetch_controls, suited
from workbench.study.store.events import Change
from workbench.tui.dialogs import Choose
from workbench.tui.panes.base import Pane


def ask_to_borrow(pane: Pane, language: str, purpose: str) -> None:
    app, names = pane.app, suited(language)
    if not (names or pane.snapshot.manifest.controls):
        app.tell(advice(language))
        return

    def fetch(name: str) -> None:
        chosen = [name] if name else []
        work = partial(fetch_controls, chosen)
        app.runner.start("borrowing", work, lambda _: pane.edit(borrow, chosen, then=rerun))

    def rerun(change: Change | None) -> None:
        if change is None:  # the study named this set already, and now it is fetched
            app.changed()

    options = {name: CONTROLS[name].description for name in names} | {"": "None"}
    app.ask(Choose(f"Borrow {purpose}. Their texts are downloaded once.", options), fetch)
