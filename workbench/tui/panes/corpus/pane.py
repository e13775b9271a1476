"""The Corpus tab lists the texts, so that they can be verified, corrected, added and removed."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from rich.text import Text
from textual.app import ComposeResult
from textual.widgets import Static

from workbench.errors import InputError
from workbench.questions.wording import count
from workbench.render.plain import one_line
from workbench.render.terminal import render
from workbench.report import texts as corpus
from workbench.study.bundled.controls import fetch_study
from workbench.study.texts.cleaning import unify
from workbench.study.texts.edits import (
    accept,
    add_texts,
    correct,
    correctable,
    divide,
    remove_text,
    settle_parts,
    unlisted,
    unsettled,
)
from workbench.study.texts.loading import StudyText
from workbench.text.groups import grouping_title
from workbench.text.spelling import bare
from workbench.tui.actions import Action, bindings
from workbench.tui.dialogs import Ask, Choose, ChooseMany, Confirm
from workbench.tui.messages import Reload
from workbench.tui.numbered import ask_about_series
from workbench.tui.panes.base import Pane
from workbench.tui.panes.corpus.cleaner import suggest_debris
from workbench.tui.panes.corpus.pager import Pager
from workbench.tui.widgets.answer import Answer, warning_text
from workbench.tui.widgets.panel import entitle, panel
from workbench.tui.widgets.table import Cell, Column, Table

_STYLES = {"verified": "green", "unverified": "yellow"}
_UNSORTED = "study order"
_ORDERS = (_UNSORTED, "title", "status", "words", "edition", "repository")
_USUAL_BLOCK = 1000
_ACCEPT = "press space"


def _columns(width: int) -> list[Column]:
    return [
        Column("Title", least=24),
        Column("Status"),
        Column("Words", right=True),
        Column("Blocks", right=True, optional=True),
        Column("Opens", least=max(width // 3, 20), named=False),
        Column("Edition", least=14, optional=True),
        Column("Repository", least=14, optional=True),
    ]


class CorpusPane(Pane):
    """Check that each file is the text it is said to be: read its first words, then accept it.

    An unverified text is analysed, with a warning. One that has changed since it was accepted,
    or that does not open as study.toml says (a mismatch), is left out.
    """

    TERMS = ("token", "block", "work")
    ACTIONS = (
        Action("accept", "Accept this text as the right one", "space", "accept", edits=True),
        Action("accept_all", "Accept all the texts listed"),
        Action("read", "Read the text", "enter", "read"),
        Action("debris", "Look for debris, such as title pages and running heads"),
        Action("changes", "Show what was dropped and normalised"),
        Action("correct", "Correct its title, edition, work or opening"),
        Action("divide", "Divide it into a text for each book, scene or speaker"),
        Action("works", "Say whether numbered texts are parts of one work"),
        Action("unify", "Unify spellings that differ between editions"),
        Action("add", "Add files from the study's folder"),
        Action("remove", "Remove this text from the study; its file stays", "delete"),
        Action("sort", "Sort the texts", "v", "sort"),
        Action("fetch", "Fetch the texts that have an address"),
    )
    BINDINGS = bindings(ACTIONS)

    def compose(self) -> ComposeResult:
        self._order, self._reverse = _UNSORTED, False
        self._tally, self._about = Answer(), panel(Static(id="about"))
        self._table = panel(Table("No texts yet. Put files in the study's folder, and press a."))
        yield from (self._tally, self._table, self._about)

    def subject(self) -> str:
        return self.names.title(self._table.key or "")

    def text_at_cursor(self) -> str | None:
        return self._table.key

    def words_shown(self) -> list[str]:
        text = self.snapshot.catalogue.texts.get(self._table.key or "")
        return re.findall(r"\w+", text.opening) if text else []

    def explain(self) -> str:
        return (
            "A text is verified once you have read its opening words and accepted it as the text "
            "that it is said to be. A verdict needs that of all its texts."
        )

    def place(self) -> dict[str, Any]:
        return {"text": self._table.key}

    def update(self) -> None:
        catalogue, first_time = self.snapshot.catalogue, not self._table.all_keys
        sizes, ids = self._block_sizes(), list(catalogue.ids)
        if self._order != _UNSORTED:
            ids.sort(key=self._rank, reverse=self._reverse)
        self._rows = [self._row(id, sizes.get(id, _USUAL_BLOCK)) for id in ids]
        self._table.fill(_columns(self.screen.size.width), self._rows, ids)
        if first_time:
            self._table.go_to(self.left_at.get("text"))
        entitle(self._table, "Texts" if self._order == _UNSORTED else f"Texts, by {self._order}")
        self._tally.say(f"{corpus.tally(catalogue)}.")

    def show_figures(self) -> None:
        self._describe()

    def on_resize(self) -> None:
        if keys := self._table.all_keys:
            self._table.fill(_columns(self.screen.size.width), self._rows, keys)

    def _block_sizes(self) -> dict[str, int]:
        """Map each text to the block size of the first run that has it, targets first."""
        sizes: dict[str, int] = {}
        for run in [*self.snapshot.targets, *self.snapshot.manifest.run]:
            with suppress(InputError):  # the Controls pane says what is wrong with the run
                texts = self.snapshot.select(run.texts, run.held_out)
                sizes = dict.fromkeys(texts, max(run.block, 1)) | sizes
        return sizes

    def _row(self, id: str, block: int) -> list[Cell]:
        catalogue = self.snapshot.catalogue
        state = corpus.state(catalogue, id)
        status = Text(f"{corpus.MARKS[state]} {state}", _STYLES.get(state, "bold red"))
        if (text := catalogue.texts.get(id)) is None:
            return [id, status, "", "", catalogue.unreadable[id].cause, "", ""]
        sizes = f"{len(text.text):,}", f"{len(text.text) // block:,}"
        return [self.names.title(id), status, *sizes, text.opening, text.edition, text.repository]

    def _rank(self, id: str) -> tuple[int, str]:
        catalogue = self.snapshot.catalogue
        if self._order == "status":
            return -list(corpus.MARKS).index(corpus.state(catalogue, id)), ""
        if (text := catalogue.texts.get(id)) is None:
            return 0, bare(id.casefold())
        if self._order == "words":
            return len(text.text), ""
        return 1, bare(getattr(text, self._order).casefold())

    def _describe(self) -> None:
        catalogue, id = self.snapshot.catalogue, self._table.key
        about = Text()
        if id is not None and (text := catalogue.texts.get(id)):
            facts = [
                id,
                text.edition or "no edition given",
                text.repository or "no repository given",
                f"part of {text.work}" if text.work != id else "",
                corpus.encoding_note(text.encoding),
            ]
            about.append(f"{one_line(text.opening)} …\n", "italic")
            about.append(one_line(" · ".join(filter(None, facts))) + "\n")
            if catalogue.status(id) == "unverified":
                about.append("If that is how this text begins, press space.\n", "bold")
        if id and id in catalogue.ids:
            troubles = [corpus.trouble(catalogue, id, _ACCEPT), *self.state.warnings_about(id)]
            about += warning_text([*filter(None, troubles)], self.size.width, is_tall=True)
        entitle(self._about, self.subject())
        self._about.update(about, layout=False)

    def on_table_moved(self) -> None:
        self._describe()

    def on_table_opened(self) -> None:
        self.action_read()

    def _with_text(self, act: Callable[[StudyText], object]) -> None:
        catalogue, id = self.snapshot.catalogue, self._table.key or ""
        if text := catalogue.texts.get(id):
            act(text)
        elif error := catalogue.unreadable.get(id):
            self.tell(error)

    def action_accept(self) -> None:
        def accept_one(text: StudyText) -> None:
            catalogue = self.snapshot.catalogue
            if text.unlike_pin or catalogue.status(text.id) == "mismatch":
                self.tell(f"Not accepted. {corpus.trouble(catalogue, text.id, _ACCEPT)}")
            elif catalogue.status(text.id) == "verified":
                self.tell(f"{text.title} is verified already.")
            else:
                self._table.action_move(1)
                self.edit(accept, [text.id])

        self._with_text(accept_one)

    def action_accept_all(self) -> None:
        catalogue = self.snapshot.catalogue
        ids = [id for id in self._table.keys if corpus.state(catalogue, id) == "unverified"]
        if not ids:
            self.tell("No text listed is unverified.")
            return
        question = f"Have you read the opening words? Accept {count(len(ids), 'unverified text')}?"
        self.ask(Confirm(question), lambda _: self.edit(accept, ids))

    def action_read(self) -> None:
        self._with_text(lambda text: self.open(Pager(self, text)))

    def action_debris(self) -> None:
        suggest_debris(self)

    def action_divide(self) -> None:
        def choose(text: StudyText) -> None:
            counts = text.text.unit_counts()
            if options := {name: f"{grouping_title(name)} ({n:,})" for name, n in counts.items()}:
                dialog = Choose(f"Divide {text.title} into one text for each", options)
                self.ask(dialog, lambda level: self.edit(divide, text, level))
            else:
                self.tell(f"{text.id} has no books, chapters or scenes.")

        self._with_text(choose)

    def action_works(self) -> None:
        if unclear := unsettled(self.snapshot):
            ask_about_series(self.ask, unclear, lambda answers: self.edit(settle_parts, answers))
        else:
            self.tell("No numbered texts are in doubt.")

    def action_unify(self) -> None:
        rules = self.snapshot.manifest.rules
        if options := {name: str(option["about"]) for name, option in rules.options.items()}:
            dialog = ChooseMany("Where editions differ", options, rules.chosen)
            self.ask(dialog, lambda chosen: self.edit(unify, chosen))
        else:
            self.tell(f"There are no such options for {rules.name}.")

    def action_changes(self) -> None:
        def show(text: StudyText) -> None:
            self.jobs.start(
                "changes",
                lambda _: render(list(corpus.reading_parts(text))),
                lambda page: self.read(f"How {text.title} was read", page),
            )

        self._with_text(show)

    def action_correct(self) -> None:
        def choose(text: StudyText) -> None:
            options = {key: f"{key}: {value}" for key, value in correctable(text).items()}
            self.ask(Choose(f"Correct {text.entry.id}", options), partial(ask, text))

        def ask(text: StudyText, key: str) -> None:
            dialog = Ask(f"{text.entry.id}: {key}", correctable(text)[key])
            self.ask(dialog, lambda value: self.edit(correct, text, key, value))

        self._with_text(choose)

    def action_add(self) -> None:
        def offer(paths: list[str]) -> None:
            if not paths:
                self.tell("No new text is in the study's folder. Put the files there.")
                return
            dialog = ChooseMany("Add which files? Tick them with space.", {p: p for p in paths})
            self.ask(dialog, lambda chosen: self.edit(add_texts, chosen))

        snapshot = self.snapshot
        self.jobs.start("unlisted", lambda _: unlisted(snapshot), offer)

    def action_remove(self) -> None:
        if id := self._table.key:
            question = f"Take {self.subject()} out? Its file stays, and reports will say so."
            self.ask(Confirm(question), lambda _: self.edit(remove_text, id))

    def action_sort(self) -> None:
        def order(key: str) -> None:
            self._order, self._reverse = key, key == self._order and not self._reverse
            self.update()
            self._table.action_move(-len(self._table.keys))

        self.ask(Choose("Sort by", _ORDERS, self._order), order)

    def action_fetch(self) -> None:
        def fetched(_: None) -> None:
            self.tell("Every source with a url is here.")
            self.send(Reload(afresh=True))

        self.jobs.start("fetch", partial(fetch_study, self.snapshot.folder), fetched)
