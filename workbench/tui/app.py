"""This module draws the app's frame, shows one pane in it, and handles the keys of every tab."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from textual.app import ComposeResult
from textual.containers import Container
from textual.widgets import Static

from workbench.errors import InputError, grouped
from workbench.questions.glossary import terms_grid
from workbench.questions.protocol.presentation.verdict import state
from workbench.questions.protocol.question import can_be_asked
from workbench.questions.wording import count
from workbench.render.parts import Part
from workbench.render.plain import plain
from workbench.render.terminal import render
from workbench.study import edits
from workbench.study.manifest.file import MANIFEST
from workbench.study.single_file.opening import is_lone_study, reading_rules, save_as_study
from workbench.study.store.disk import typed_path
from workbench.study.store.events import Change
from workbench.study.study import Study
from workbench.tui import messages, ui_state
from workbench.tui.actions import Action, Offer, bindings, offers
from workbench.tui.chrome import KeyLine, status_line, tab_line
from workbench.tui.concordance import ask_for_word
from workbench.tui.dialogs import Ask, Choose, FullScreen, Read
from workbench.tui.editor import edit
from workbench.tui.help import Menu, help_parts, key_line
from workbench.tui.jobs import Jobs
from workbench.tui.panes.base import Pane
from workbench.tui.panes.controls.pane import ControlsPane
from workbench.tui.panes.corpus.pane import CorpusPane
from workbench.tui.panes.explore.pane import ExplorePane
from workbench.tui.panes.home.pane import HomePane
from workbench.tui.panes.labels.pane import LabelsPane
from workbench.tui.panes.samples.pane import SamplesPane
from workbench.tui.panes.seams.pane import SeamsPane
from workbench.tui.panes.whose.pane import WhosePane
from workbench.tui.publish import ask_for_report, ask_to_export
from workbench.tui.session import StudyApp

PANES: dict[str, type[Pane]] = {
    "Home": HomePane,
    "Corpus": CorpusPane,
    "Labels": LabelsPane,
    "Seams": SeamsPane,
    "Controls": ControlsPane,
    "Explore": ExplorePane,
    "Samples": SamplesPane,
    "Whose": WhosePane,
}
TABS = tuple(PANES)
_EDITING = ("Corpus", "Labels")  # here the status line has the verdict, to show it move
_LONE = "One file, read {rules}."
_NO_VERDICT = (
    "The verdict answers the question of tab 4, and this study asks none there. For the reasons "
    "behind another answer, go to its tab and press Enter."
)
_THEMES = {
    "textual-dark": "Dark",
    "textual-light": "Light",
    "ansi-dark": "The terminal's own colours",
}
_NOTE_SECONDS = 10
_POLL = 1.0  # seconds between looks at the study's files


class Workbench(StudyApp):
    """This is the app in which a study is explored and edited."""

    CSS_PATH = [f"styles/{name.lower()}.tcss" for name in ("common", "workbench", *TABS)]
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (130, "-wide")]
    ENABLE_COMMAND_PALETTE = False
    ACTIONS = (
        Action("menu", "List all that can be done here", "a,ctrl+p", "actions"),
        Action("concordance", "Find a word or phrase in every text (concordance)", "c"),
        Action("explain", "Explain the figure under the cursor, and the terms", "i"),
        Action("problems", "List the warnings and problems", "exclamation_mark"),
        Action("verdict", "Read the verdict on the labels, with its reasons"),
        Action("report", "Write the report", "w"),
        Action("save", "Save this file as a study"),
        Action("undo", "Undo the last edit", "u"),
        Action("redo", "Redo the edit last undone", "ctrl+r"),
        Action("copy", "Copy the table or the citation to your clipboard", "y"),
        Action("reload", "Read the files again, and rerun", "r"),
        Action("edit", "Edit study.toml in your editor", "e"),
        Action("colours", "Choose a dark or a light theme"),
        Action("help", "Help on this tab", "question_mark", "help"),
        Action("quit", "Quit; every edit is saved already", "q", "quit"),
    )
    BINDINGS = bindings(
        ACTIONS, ("escape", "cancel"), *((str(n), f"tab({n})") for n in range(len(TABS)))
    )

    def __init__(self, study: Study, notes: Sequence[str] = ()) -> None:
        """Take the study to show, and any notes on how a lone file was opened, to show once."""
        super().__init__(study)
        self._notes = notes
        self.panes: dict[str, Pane] = {}
        self._outdated: set[str] = set()
        self._awaited: Action | None = None  # chosen from another tab, and due once this is ready
        self._places = ui_state.recall(study.folder)
        left = self._places.get("app", {})
        self.lone = is_lone_study(study.folder)
        self.tab = left["tab"] if left.get("tab") in TABS else TABS[0]
        self.tab = "Seams" if self.lone else self.tab
        if str(left.get("theme")) in self.available_themes and not self.native_ansi_color:
            self.theme = left["theme"]

    @property
    def pane(self) -> Pane | None:
        """This is the pane of the tab that is showing, once it has been made."""
        return self.panes.get(self.tab)

    @property
    def all_jobs(self) -> list[Jobs]:
        """These are the app's own background jobs, and those of each pane."""
        return [self.jobs, *(pane.jobs for pane in self.panes.values())]

    def _inform_panes(self) -> None:
        state = self.state
        for pane in self.panes.values():
            pane.receive(state)

    def on_go_to_tab(self, message: messages.GoToTab) -> None:
        self.action_tab(message.number)
        if self.pane and message.topic:
            self.pane.turn_to(message.topic)

    def on_export(self, message: messages.Export) -> None:
        ask_to_export(self, message)

    def compose(self) -> ComposeResult:
        self._tabs, self._status, self._keys = KeyLine(), Static(id="status"), KeyLine()
        self._opening = Static("Reading the texts…", id="opening", markup=False)
        self._deck = Container(self._opening, id="panes")
        yield from (self._tabs, self._deck, self._status, self._keys)

    def on_mount(self) -> None:
        self.screen.bindings_updated_signal.subscribe(self, lambda _: self._show_lines())
        self.set_interval(_POLL, self._poll)
        self.call_after_refresh(self.changed)
        if self._notes:
            self.notify(plain(" ".join(self._notes)), timeout=_NOTE_SECONDS, markup=False)

    def on_resize(self) -> None:
        self.call_after_refresh(self._show_lines)

    def busy(self) -> bool:
        mounting = self.pane is not None and self.tab in self._outdated
        is_due = bool(self._awaited and self.pane and not self.pane.jobs.running)
        return mounting or is_due or self.writes > 0

    def show_snapshot(self) -> None:
        remedy = f"Press e to edit {MANIFEST}, or r to try again."
        self._opening.update(plain(f"{self.error}\n\n{remedy}") if self.error else "")
        self._outdated = set(self.panes)
        self._show_pane()

    def show_figures(self) -> None:
        self._inform_panes()
        if self.pane and self.pane.is_mounted:
            self.pane.show_figures()
        self.show_status()

    def _poll(self) -> None:
        self._keep_place()
        self.poll()

    def _keep_place(self) -> None:
        here = {name: pane.place() for name, pane in self.panes.items() if pane.is_mounted}
        theme = self._places.get("app", {}).get("theme") if self.ansi_color else self.theme
        places = {**self._places, **here, "app": {"tab": self.tab, "theme": theme}}
        if places != self._places:
            self._places = places
            ui_state.keep(self.study.folder, places)

    def _show_pane(self) -> None:
        self._show_lines()
        if not self.loaded:
            return
        self._opening.display = False
        self._inform_panes()
        for name, pane in self.panes.items():
            pane.display = name == self.tab
        if self.pane is None:
            pane = self.panes[self.tab] = PANES[self.tab](self._places.get(self.tab))
            pane.receive(self.state)
            self._outdated.add(self.tab)
            self.call_next(self._mount_pane, pane)
        elif self.pane.is_mounted:
            if self.tab in self._outdated:
                self._outdated.discard(self.tab)
                self.pane.update()
            self.pane.show_figures()
            self.show_status()
            focused = self.screen_stack[0].focused
            if focused is None or self.pane not in focused.ancestors_with_self:
                self.pane.take_focus()

    async def _mount_pane(self, pane: Pane) -> None:
        await self._deck.mount(pane)
        self._show_pane()

    def _show_lines(self) -> None:
        width = self.size.width
        self._tabs.update(
            tab_line(TABS, TABS.index(self.tab), self.snapshot.title, width), layout=False
        )
        own, everywhere = ([action for _, action in some] for some in self._on_tab())
        self._keys.update(key_line(own, everywhere, width), layout=False)

    def _on_tab(self) -> tuple[list[Offer], list[Offer]]:
        """Return the actions on offer on the tab that is showing, and those of every tab."""
        pane, focused = self.pane, self.screen_stack[0].focused
        if not (pane and pane.is_mounted):
            return [], list(offers([self]))
        nodes = focused.ancestors_with_self if focused else []
        nodes = nodes[: nodes.index(pane) + 1] if pane in nodes else [pane]
        own = sorted(offers(nodes), key=lambda offer: offer[0] is focused)  # the filter comes last
        return own, list(offers([self]))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "save" or self.lone

    def show_status(self) -> None:
        jobs = self.jobs.running
        at_work = [job for owner in self.all_jobs for job in owner.running.values()]
        verdict = str(self.error or "")
        if self.current and self.series:
            is_shown = self.tab in _EDITING and can_be_asked(self.snapshot, self.series)
            statement = state(self.series) if is_shown else None
            hint = _LONE.format(rules=reading_rules(self.snapshot.manifest.language))
            verdict = statement.sentence if statement else hint if self.lone else ""
            now = "Current" if self.series.full or "figures" in jobs else "Current, checks stopped"
        elif "figures" in jobs or "study" in jobs:
            now = "Working…"
        else:
            now = "Out of date (r reruns)"
        if now.startswith("Current") and (pane := self.pane):
            if pane.jobs.running or self.tab in self._outdated:
                now = "Working…"
            elif pane.jobs.stopped:
                now = "Out of date (r reruns)"
        flags = ["read-only"] if self.snapshot.read_only else []
        if problems := len(self.snapshot.problems):
            flags.append(f"{count(problems, 'problem')} (!)")
        elif warnings := self._all_warnings():
            flags.append(f"{count(len(warnings), 'warning')} (!)")
        self._status.set_class(self.tab in _EDITING or bool(self.error), "-long")
        self._status.update(
            status_line(now, at_work, flags, verdict, self.size.width - 2), layout=False
        )
        if self._awaited:
            self.call_after_refresh(self._take_awaited)

    async def _take_awaited(self) -> None:
        """Carry out the action that was chosen from another tab, once its own has an answer."""
        action, pane = self._awaited, self.pane
        if not (action and pane) or self.tab in self._outdated or pane.jobs.running:
            return
        self._awaited = None
        if len(self.screen_stack) > 1:  # the user has gone on to something else
            return
        if (pane, action) not in offers([pane]):
            self.tell("That cannot be done in this view. Press v for another.")
        elif action.edits:
            self.action_menu(action.title)
        else:
            await self.run_action(action.method, pane)

    def action_tab(self, number: int) -> None:
        self._awaited = None
        while isinstance(self.screen, FullScreen):
            self.pop_screen()
        if self.pane and self.tab != TABS[number]:
            self.pane.leave()
        self.tab = TABS[number]
        self._show_pane()
        self.show_status()

    def action_cancel(self) -> None:
        self._awaited = None
        for jobs in self.all_jobs:
            jobs.cancel()

    def action_reload(self) -> None:
        self.changed(afresh=True)

    def action_edit(self) -> None:
        try:
            edit(self, self.study.folder / MANIFEST)
        except InputError as error:
            self.tell(error)
        else:
            self.changed()

    def action_undo(self) -> None:
        if self.loaded:
            self.write(partial(self.study.edit, edits.undo), partial(self._replayed, "undo"))

    def action_redo(self) -> None:
        if self.loaded:
            self.write(partial(self.study.edit, edits.redo), partial(self._replayed, "redo"))

    def _replayed(self, verb: str, change: Change | None) -> None:
        done = {"undo": "Undone", "redo": "Redone", "skipped": "Not undone"}
        self.tell(
            f"{done[change.how]}: {change.what}" if change else f"There is nothing to {verb}."
        )

    def action_report(self) -> None:
        ask_for_report(self)

    def action_save(self) -> None:
        def save(typed: str) -> None:
            self.write(partial(save_as_study, self.study.folder, typed_path(typed)), saved)

        def saved(folder: Path) -> None:
            self._keep_place()
            ui_state.keep(folder, self._places)
            self.saved_as = folder
            self.exit()

        self.ask(Ask("Save as a study, in a new folder", f"{self.snapshot.title}-study"), save)

    def action_copy(self) -> None:
        if text := self.pane and self.pane.copy_text():
            self.copy_to_clipboard(plain(text))
        self.notify("Sent to your terminal's clipboard." if text else "Nothing to copy here.")

    def action_help(self) -> None:
        own, everywhere = ([action for _, action in some] for some in self._on_tab())
        parts = list(help_parts(self.pane, own, everywhere))
        self.push_screen(Read(f"Help: {self.tab}", render(parts)))

    def action_concordance(self) -> None:
        if (pane := self.pane) and pane.is_mounted:
            ask_for_word(pane)

    def action_colours(self) -> None:
        self.ask(Choose("Theme", _THEMES, self.theme), partial(setattr, self, "theme"))

    def action_explain(self) -> None:
        if (pane := self.pane) and pane.is_mounted:
            parts: list[Part] = [*filter(None, [pane.explain()]), terms_grid(pane.TERMS)]
            self.push_screen(Read("What this means", render(parts)))

    def action_verdict(self) -> None:
        statement = state(self.series) if self.series and self.current else None
        lines = (
            statement.paragraphs() if statement else [_NO_VERDICT if self.current else self.caveat]
        )
        self.push_screen(Read("Verdict", render(["\n\n".join(lines)])))

    def _all_warnings(self) -> list[str]:
        """Return the warnings that stand on this tab, and then the rest of the study's."""
        here = self.pane.warnings() if self.pane and self.pane.is_mounted else ()
        return [*dict.fromkeys([*here, *self.warnings])]

    def action_problems(self) -> None:
        problems = [self.error, *grouped(self.snapshot.problems)]
        lines = [f"Problem: {problem}" for problem in problems if problem]
        lines += [f"Warning: {warning}" for warning in self._all_warnings()]
        self.push_screen(Read("Problems and warnings", render(["\n\n".join(lines) or "None."])))

    async def action_quit(self) -> None:
        self._keep_place()
        self.exit()

    def action_menu(self, at: str | None = None) -> None:
        pane, screen = self.pane, self.screen
        elsewhere: dict[str, tuple[str, Action]] = {}
        if isinstance(screen, FullScreen):
            subject, here = "", list(offers([screen, *filter(None, [screen.focused])]))
        else:
            own, (_, *everywhere) = self._on_tab()  # the first is the menu itself
            subject, here = pane.subject() if own and pane else "", [*own, *everywhere]
            others = (tab for tab in TABS[1:] if tab != self.tab and self.loaded)
            elsewhere = {f"{t}: {a.title}": (t, a) for t in others for a in PANES[t].ACTIONS}
        by_title = {action.title: (node, action) for node, action in here}

        def chosen(title: str) -> None:
            if title in by_title:
                node, action = by_title[title]
                self.call_next(self.run_action, action.method, node)
                return
            tab, action = elsewhere[title]
            self.action_tab(TABS.index(tab))
            self._awaited = action
            self.show_status()

        keys = {title: f"tab {TABS.index(tab)}" for title, (tab, _) in elsewhere.items()}
        menu = Menu(subject, [action for _, action in here], keys, at)
        columns, listed = " ".join(self.snapshot.labels.analyst), by_title | elsewhere
        menu.unseen = {title: columns for title, (_, action) in listed.items() if action.by_column}
        self.ask(menu, chosen)
