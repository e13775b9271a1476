"""The Whose tab holds the chosen text and claim, and starts the work that they need."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from textual.app import ComposeResult

from workbench.analysis.features.spec import WORDS
from workbench.errors import attempt
from workbench.questions.authorship.cases import claim_or_choice
from workbench.questions.authorship.claim_selection import (
    asked_claims,
    claimed_author,
    kept_passages,
    known_authors,
    oddest_first,
)
from workbench.questions.authorship.edits import dispute, mark_imitation, undispute
from workbench.questions.authorship.presentation import claims, evidence
from workbench.questions.authorship.presentation.answer import whose_answer
from workbench.questions.authorship.presentation.attribution import answer_words, attribution_parts
from workbench.questions.authorship.presentation.export import CLAIM_FORMATS, export_claims
from workbench.questions.authorship.question import ATTRIBUTE, AUTHENTICATE
from workbench.questions.authorship.request import ChoiceRequest, VerificationOptions
from workbench.questions.authorship.result import ChoiceResult, ClaimResult
from workbench.questions.runner import Runner
from workbench.questions.topics import Topic
from workbench.questions.wording import family_words
from workbench.render.parts import Part
from workbench.render.terminal import render
from workbench.study.snapshot import Snapshot
from workbench.study.store.events import Change
from workbench.study.store.outputs import Output
from workbench.study.texts.passages import host_and_range
from workbench.text.ranges import example_range
from workbench.tui.actions import Action, bindings
from workbench.tui.borrowing import ask_to_borrow
from workbench.tui.dialogs import Ask, Choose, ChooseMany
from workbench.tui.listing import Listing, columns_of
from workbench.tui.messages import Answered, Export
from workbench.tui.panes.base import Pane
from workbench.tui.panes.corpus.pager import Pager
from workbench.tui.panes.whose.evidence import list_departures, list_passages, list_phrases
from workbench.tui.panes.whose.marking import MarkingPager
from workbench.tui.panes.whose.views import COLUMNS, ShownClaim, WhoseView
from workbench.tui.selecting import ask_for_labels, features_dialog
from workbench.tui.widgets.table import Cell

_ONE, _MORE = "whose", "whose, more"
_ANYONE = ""


class WhosePane(Pane):
    """Is this text by the author for whom it is claimed? If it is claimed for nobody, whose is it?

    The text is set aside with the rest of its work, and compared first with the author's own
    works, in common words and in grammar. It gets a yes only if both fit, and the test could have
    rejected someone of the author's kind. In the picture, ● is an own work and ▲ the text.

    A text marked * is named as disputed in study.toml: it stands in the report, and is no known
    work of anyone's, whatever its label. One marked × is known not to be the author's, and is
    tested beside every claim for that author: if it passes, there is no yes.
    """

    TERMS = ("witness", "peer", "stranger", "score", "ratio", "General Impostors", "work")
    ACTIONS = (
        Action("read", "Read the answer, with all its figures", "enter", "details"),
        Action("text", "Choose the text to ask about", "t", "text"),
        Action("author", "Claim this text for an author, or ask whose it is", "h", "author"),
        Action(
            "dispute", "Keep it for the report as disputed, or no longer", "m", "keep", edits=True
        ),
        Action("departures", "List where it departs from the author"),
        Action("words", "List the words that count for and against"),
        Action("phrases", "List the phrases that it may have borrowed"),
        Action("passages", "Score each passage, and read it"),
        Action("open_text", "Read the text, with its scansion if it is verse"),
        Action("passage", "Ask about one passage, by citation or by marking it"),
        Action("imitation", "Mark it as a known imitation, or no longer", edits=True),
        Action("audit", "Survey the author's own texts, the oddest first", "s"),
        Action("borrow", "Borrow strangers to compare with", "o"),
        Action("strangers", "Limit the strangers to some labels"),
        Action("among", "Limit the candidates"),
        Action("names", "Choose the column of labels that gives the authors", "l"),
        Action("family", "Choose the features that are counted", "f"),
        Action("export", "Export the claim as a figure or a table", "x", "export"),
    )
    BINDINGS = bindings(ACTIONS)

    def __init__(self, place: dict[str, Any] | None = None) -> None:
        super().__init__(place)
        self.view, self.options = WhoseView(), VerificationOptions()
        self._among: list[str] = []
        self._asked: dict[str, str] = {}  # the author chosen in this tab, by text
        self._answers: dict[str, str] = {}
        self._passages: list[str] = []  # those asked about in this tab
        if isinstance(author := self.left_at.get("author"), str):
            self._asked[str(self.left_at.get("text"))] = author

    def compose(self) -> ComposeResult:
        yield self.view

    def place(self) -> dict[str, Any]:
        text = self.view.texts.key or str(self.left_at.get("text"))
        return {"text": text, "author": self._asked.get(text)}

    def subject(self) -> str:
        return self.names.title(self.view.texts.key or "")

    def text_at_cursor(self) -> str | None:
        return self.view.texts.key

    def words_shown(self) -> list[str]:
        if (shown := self.view.shown) is None:
            return []
        result, spellings = shown.result, self.snapshot.spellings
        habits = [evidence.habit(result, departure, spellings) for departure in result.departures]
        listed = [row[0] for row in evidence.words_grid(result, spellings, len(result.words)).rows]
        return [word for word in (*habits, *listed) if word.isalpha()]

    def show_figures(self) -> None:
        self.view.warn(self.state.warnings_about(*filter(None, [self.view.texts.key])))

    def explain(self) -> str:
        return " ".join(evidence.basis(self.view.shown.result)) if self.view.shown else ""

    def _candidates(self, text: str) -> tuple[str, ...]:
        return ChoiceRequest(text, among=tuple(self._among)).candidates(self.snapshot)

    def _claimed(self, text: str) -> str:
        if text in self._asked:
            return self._asked[text]
        author = attempt(partial(claimed_author, self.snapshot, text, self.options.names))
        return author if isinstance(author, str) else _ANYONE

    def update(self) -> None:
        first = not self.view.texts.all_keys
        self._answers = {}
        self.jobs.drop(_MORE)
        self._list()
        if first:
            open_ones = (text for text in self.view.texts.keys if not self._claimed(text))
            for text in (
                next(open_ones, None),
                *[*self.snapshot.disputed][:1],
                self.left_at.get("text"),
            ):
                self.view.texts.go_to(text)
        self.on_table_moved()

    def _list(self) -> None:
        snapshot = self.snapshot
        texts = [
            *dict.fromkeys([*snapshot.corpus.tokens, *kept_passages(snapshot), *self._passages])
        ]
        marks = dict.fromkeys(snapshot.disputed, "*") | dict.fromkeys(snapshot.imitations, "×")
        rows: list[list[Cell]] = [
            [
                marks.get(text, "") + self.names.title(text),
                self.names.label(self._claimed(text) or "anyone?"),
                self._answers.get(text, ""),
            ]
            for text in texts
        ]
        self.view.texts.fill(COLUMNS, rows, texts)

    def on_table_moved(self) -> None:
        if (text := self.view.texts.key) is None:
            self.jobs.drop(_ONE)
            hint = "" if self.view.texts.all_keys else " The Corpus tab (1) adds some."
            self.view.say(f"There is no text to ask about.{hint}")
            return
        self.view.say(f"Weighing {self.subject()}…")
        asked = text, self._claimed(text), self.options, tuple(self._among)
        self.run_job(
            _ONE,
            lambda runner: claim_or_choice(runner, *asked),
            partial(self._show, self.snapshot, text),
            lambda error: self.view.say(f"{error} (h chooses an author; tab 2 edits labels.)"),
            partial(self.view.say, "Stopped. Press Enter to go on."),
        )

    def _show(self, snapshot: Snapshot, id: str, result: ClaimResult | ChoiceResult) -> None:
        text = snapshot.text_of(id)
        self._answers[text.id] = (
            answer_words(result.choice) if isinstance(result, ChoiceResult) else result.claim.answer
        )
        self._list()
        self.view.spellings = snapshot.spellings
        self.view.show(text, result)
        self.show_figures()
        self.send(Answered(Topic.WHOSE, whose_answer(text.title, result), self.view.warnings))

    def _with_answer(self, then: Callable[[ShownClaim], object]) -> None:
        if self.view.shown:
            then(self.view.shown)
        else:
            self.tell("There is no answer for this text yet.")

    def on_table_opened(self) -> None:
        self.action_read()

    def action_read(self) -> None:
        if (seen := self.view.shown) is None:
            self.on_table_moved()
            return
        text, width = seen.text.id, self.size.width - 3
        request = ChoiceRequest(text, self.options, tuple(self._among))

        def parts(runner: Runner) -> list[Part]:
            if seen.choice:
                return list(attribution_parts(runner.ask(ATTRIBUTE, request), width))
            return list(claims.claim_parts(seen.result, runner.snapshot, width))

        self.run_job(_MORE, parts, lambda page: self.read(seen.text.title, render(page)))

    def action_words(self) -> None:
        def listed(seen: ShownClaim) -> None:
            grid = evidence.words_grid(seen.result, self.snapshot.spellings, len(seen.result.words))
            title = f"For and against {seen.result.claim.author}: uses in 1,000 words"
            self.read(title, render([replace(grid, title="")]))

        self._with_answer(listed)

    def action_open_text(self) -> None:
        self._with_answer(
            lambda seen: self.open(Pager(self, seen.text, scanned=bool(seen.result.claim.metre)))
        )

    def action_passages(self) -> None:
        self._with_answer(partial(list_passages, self))

    def action_departures(self) -> None:
        self._with_answer(partial(list_departures, self))

    def action_phrases(self) -> None:
        self._with_answer(partial(list_phrases, self))

    def action_audit(self) -> None:
        options = self.options

        def audit(author: str, runner: Runner) -> list[ClaimResult]:
            requests = asked_claims(runner.snapshot, (), options, author, audit=True)
            return oddest_first(runner.ask_many(AUTHENTICATE, requests).results)

        def listed(results: list[ClaimResult]) -> None:
            grid, author = claims.claims_grid(results), results[0].claim.author
            note = (
                "Each is tested against the other works, and ranked by how far beyond their range"
                " it lies, in standard deviations. One must come first."
            )
            pairs = zip((result.claim.text for result in results), grid.rows, strict=True)
            rows = {text: [self.names.title(text), *row[1:]] for text, row in pairs}
            dialog = Listing(f"{author}'s texts, the oddest first", columns_of(grid), rows, note)
            self.ask(dialog, lambda text: self._claim(text, author))

        self._with_answer(
            lambda seen: self.run_job(_MORE, partial(audit, seen.result.claim.author), listed)
        )

    def _claim(self, text: str, author: str) -> None:
        self._asked[text] = author
        self._answers.pop(text, None)
        self._list()
        self.view.texts.go_to(text)
        self.on_table_moved()

    def _authors(self) -> dict[str, str]:
        authors = attempt(partial(known_authors, self.snapshot, self.options.names))
        return {name: name for name in authors} if isinstance(authors, list) else {}

    def action_author(self) -> None:
        if text := self.view.texts.key:
            options = {_ANYONE: "Anyone: whose is it?", **self._authors()}
            dialog = Choose(f"Is {self.subject()} by", options, self._claimed(text))
            self.ask(dialog, partial(self._claim, text))

    def action_text(self) -> None:
        titles = {text: self.names.title(text) for text in self.view.texts.all_keys}
        dialog = Choose("Ask about which text?", titles, self.view.texts.key)
        self.ask(dialog, lambda text: self._claim(text, self._claimed(text)))

    def action_dispute(self) -> None:
        if (text := self.view.texts.key) is None:
            return
        options = self.options.for_text(self.snapshot, text)
        question = text, self._claimed(text) or None, options, self._candidates(text)

        def toggle(snapshot: Snapshot) -> Change | None:
            return dispute(snapshot, *question) or undispute(snapshot, text)

        self.edit(toggle, then=lambda change: self.tell(change.summary) if change else None)

    def action_imitation(self) -> None:
        def mark(seen: ShownClaim) -> None:
            marked = self.snapshot.imitations.get(seen.text.id)
            author = marked.of if marked else seen.result.claim.author
            self.edit(
                partial(mark_imitation, text=seen.text.id, author=author),
                then=lambda change: self.tell(change.summary) if change else None,
            )

        self._with_answer(mark)

    def action_passage(self) -> None:
        if (text := self.view.texts.key) is None:
            return
        snapshot, author = self.snapshot, self._claimed(text)
        host = snapshot.text_of((host_and_range(text, snapshot.catalogue.ids) or [text])[0])

        def asked(cited: str) -> None:
            if not cited:
                self.open(MarkingPager(self, host, asked))
                return
            self._passages.append(passage := f"{host.id}:{cited}")
            self._claim(passage, author)

        def check(cited: str) -> str:
            if cited:
                snapshot.passage(f"{host.id}:{cited}")
            return cited

        prompt = (
            f"Which passage of {host.title}? Give its chapters or lines as FROM-TO, or leave it "
            "empty to mark one as you read."
        )
        self.ask(Ask(prompt, placeholder=example_range(host.text), check=check), asked)

    def _set(self, **changes: Any) -> None:
        self.options = replace(self.options, **changes)
        self.update()

    def action_strangers(self) -> None:
        now = self.options.strangers
        ask_for_labels(self, "the strangers", now, lambda chosen: self._set(strangers=chosen))

    def action_borrow(self) -> None:
        languages, usual = self.snapshot.corpus.language, self.snapshot.manifest.language
        ask_to_borrow(
            self, languages.get(self.view.texts.key or "", usual), "strangers and controls"
        )

    def action_among(self) -> None:
        def keep(among: list[str]) -> None:
            self._among = among
            self.update()

        dialog = ChooseMany(
            "Keep these candidates (none ticked: all)", self._authors(), self._among
        )
        self.ask(dialog, keep)

    def action_names(self) -> None:
        def chosen(names: str) -> None:
            self._asked, self._among = {}, []
            self._set(names=names)

        self.ask(Choose("Take the authors from", list(self.snapshot.labels.analyst)), chosen)

    def action_family(self) -> None:
        dialog = features_dialog(self.snapshot, family_words(WORDS), self.options.features)
        self.ask(dialog, lambda name: self._set(features=name or None))

    def action_export(self) -> None:
        def ask(seen: ShownClaim) -> None:
            name = f"{seen.text.id}-{seen.result.claim.author}.svg".replace(":", "-")

            def write(output: Output, runner: Runner) -> None:
                export_claims([seen.result], output)

            self.send(Export("claim", name, CLAIM_FORMATS, write))

        self._with_answer(ask)
