"""These dialogs choose controls and strangers: a set, a folder, or the study's own texts."""

from collections import Counter
from functools import partial

from workbench.errors import InputError
from workbench.progress import Progress
from workbench.questions.protocol.borrowed_plans import borrowed_plans
from workbench.questions.protocol.presentation.sets import set_lines
from workbench.questions.wording import count
from workbench.render.parts import Grid, Part
from workbench.render.terminal import render
from workbench.study.bundled import controls
from workbench.study.bundled.design import mark_controls
from workbench.study.bundled.sets import offers
from workbench.study.snapshot import Snapshot
from workbench.study.store.events import Change
from workbench.tui.dialogs import Agree, AskFolder, Choose, ChooseMany
from workbench.tui.messages import Reload, Write
from workbench.tui.panes.base import Pane

_FOLDER, _OWN, _VERIFY = "\nfolder", "\nown", "\nverify"


def ask_to_borrow(pane: Pane, language: str, purpose: str, own: bool = False) -> None:
    """Ask what to borrow in a language. With `own`, the study's texts can be marked as controls."""
    series, snapshot = pane.state.series, pane.snapshot
    others = {_OWN: "Some of this study's own authors…"} if own else {}
    others[_FOLDER] = "A folder of texts whose authors are beyond doubt…"
    options = offers(language, snapshot.catalogue.texts.values(), others)
    if snapshot.manifest.controls:
        options[""] = "Borrow nothing (controls of the study's own stay)"
    if series and any(run.plan.borrowed and run.plan.unverified for run in series.runs):
        options = {_VERIFY: "Verify the texts of the borrowed folder…"} | options

    def chosen(answer: str) -> None:
        if answer == _FOLDER:
            prompt = "The folder. Its authors come from a table, the headers or the names."
            pane.ask(AskFolder(prompt), lambda typed: _borrow(pane, typed) if typed else None)
        elif answer == _OWN:
            _mark(pane)
        elif answer == _VERIFY:
            _review(pane, pane.snapshot)
        else:
            _borrow(pane, answer)

    pane.ask(Choose(f"Borrow {purpose}. A set is downloaded once.", options), chosen)


def _borrow(pane: Pane, typed: str) -> None:
    folder = pane.snapshot.folder

    def fetch(progress: Progress) -> list[str]:
        names = [controls.set_name(typed, folder)] if typed else []
        controls.fetch_controls(names, progress, folder)
        return names

    def borrowed(change: Change | None) -> None:
        if change is None:  # the study named this set already, and now it is fetched
            pane.send(Reload())
        pane.send(Write(lambda study: study.snapshot, partial(_review, pane)))

    pane.jobs.start(
        "borrowing", fetch, lambda names: pane.edit(controls.borrow, names, then=borrowed)
    )


def _review(pane: Pane, snapshot: Snapshot) -> None:
    """Say what a set lacks, or show a folder's labels and openings for the user to accept."""

    def look(progress: Progress) -> list[Part]:
        plans = borrowed_plans(snapshot, 0, progress)
        if problem := next((plan.problem for plan in plans if plan.problem), None):
            raise problem
        if not any(plan.unverified for plan in plans):
            return []
        rows = [
            [id, lender.labels.analyst.get("author", {}).get(id, ""), text.opening]
            for lender in controls.own_sets(snapshot).values()
            if not isinstance(lender, InputError)
            for id, text in lender.catalogue.texts.items()
        ]
        return [*set_lines(plans), Grid(["Text", "Author", "Opens"], rows, words=(0, 1, 2))]

    def show(parts: list[Part]) -> None:
        if parts:
            title, keys = (
                "Are these the right texts and authors?",
                "enter accept them · esc not now",
            )
            pane.open(
                Agree(title, render(parts), keys, lambda: pane.edit(controls.accept_borrowed))
            )

    pane.jobs.start("borrowing", look, show)


def _mark(pane: Pane) -> None:
    def mark(authors: list[str]) -> None:
        pane.edit(mark_controls, {"author": (*authors,)}, then=lambda c: pane.tell(c.summary))

    sizes = Counter(pane.snapshot.labels.analyst.get("author", {}).values())
    options = {name: f"{name} ({count(n, 'text')})" for name, n in sorted(sizes.items())}
    prompt = "Tick three or so undoubted authors. A test of authors then leaves them out."
    if options:
        pane.ask(ChooseMany(prompt, options), lambda ticked: mark(ticked) if ticked else None)
    else:
        pane.tell("No text has an author yet. Give them on the Labels tab (2).")
