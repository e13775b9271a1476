"""The Whose tab holds the chosen text and claim, and starts the work that they need."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from textual.app import ComposeResult
from textual.binding import Binding

from workbench.analysis.authorship.evidence import scored_passages, telling_words
from workbench.analysis.features.spec import WORDS
from workbench.errors import InputError, attempt
from workbench.progress import Progress
from workbench.questions.authorship.claim_selection import asked_claims
from workbench.questions.authorship.claims import (
    Judgement,
    VerificationOptions,
    claimed_author,
    ranked,
    weigh,
)
from workbench.questions.authorship.disputed import ascribe, dispute, judged, undispute
from workbench.questions.authorship.presentation import claims
from workbench.questions.authorship.presentation.answer import whose_answer
from workbench.questions.authorship.presentation.attribution import answer_words, ascription_parts
from workbench.questions.authorship.presentation.export import CLAIM_FORMATS, export_judgements
from workbench.questions.topics import Topic
from workbench.questions.wording import family_words
from workbench.render.parts import Part
from workbench.render.terminal import render
from workbench.study.references.own import own_references
from workbench.study.snapshot import Snapshot
from workbench.study.store.events import Change, Shown
from workbench.tui.borrowing import ask_to_borrow
from workbench.tui.dialogs import Choose, ChooseMany, Read
from workbench.tui.listing import Listing, columns_of
from workbench.tui.panes.base import Pane
from workbench.tui.panes.corpus.pager import Pager
from workbench.tui.panes.whose.views import COLUMNS, Weighed, WhoseView
from workbench.tui.publish import ask_to_export
from workbench.tui.selecting import ask_for_labels
from workbench.tui.widgets.table import Column

_ONE, _MORE = "whose", "whose, more"
_ANYONE = ""


class WhosePane(Pane):
    """Is this text by the author for whom it is claimed? If it is claimed for nobody, whose is it?

    The text is set aside with the rest of its work, and tested twice. Is it nearer to the author
    than strangers come? And is it as near as the author's own works are to each other? A yes needs
    both. In the picture, the bars are the strangers' works, ● the author's own, and ▲ the text.

    A text marked * is named as disputed in study.toml: it stands in the report, and is no known
    work of anyone's, whatever its label.
    """

    TERMS = ("stranger", "score", "ratio", "General Impostors", "work")
    BINDINGS = [
        Binding(
            "h", "author", "Author", tooltip="Claim the text for an author, or ask whose it is"
        ),
        Binding("enter", "read", "Details", tooltip="Read all the figures and notes"),
        Binding("c", "words", "Words", tooltip="The words that count for and against"),
        Binding("l", "passages", "Passages", tooltip="Score each passage, and read it"),
        Binding(
            "S", "audit", "Survey", tooltip="Test each of the author's texts, the oddest first"
        ),
        Binding("m", "dispute", "Keep", tooltip="Keep it for the report as disputed, or no longer"),
        Binding("t", "text", "Text", tooltip="Find a text by name"),
        Binding("K", "strangers", "Strangers", tooltip="Take strangers only from some labels"),
        Binding("o", "borrow", "Borrow", tooltip="Borrow a set of strangers"),
        Binding("k", "among", "Candidates", tooltip="Choose which candidates to keep"),
        Binding("p", "names", "Partition", tooltip="Choose the partition that gives the authors"),
        Binding("f", "family", "Features", tooltip="Choose the features for General Impostors"),
        Binding("x", "export", "Export", tooltip="Export the claim as CSV, SVG or PDF"),
    ]

    def __init__(self, place: dict[str, Any] | None = None) -> None:
        super().__init__(place)
        self.view, self.terms = WhoseView(), VerificationOptions()
        self._among: list[str] = []
        self._asked: dict[str, str] = {}  # the author chosen in this tab, by text
        self._answers: dict[str, str] = {}
        if isinstance(author := self.left_at.get("author"), str):
            self._asked[str(self.left_at.get("text"))] = author

    def compose(self) -> ComposeResult:
        yield self.view

    def place(self) -> dict[str, Any]:
        text = self.view.texts.key or str(self.left_at.get("text"))
        return {"text": text, "author": self._asked.get(text)}

    def explain(self) -> str:
        return " ".join(claims.basis(self.view.weighed.judgement)) if self.view.weighed else ""

    def _terms(self, text: str) -> VerificationOptions:
        return self.terms.over(VerificationOptions.of(self.snapshot.disputed.get(text)))

    def _candidates(self, text: str) -> list[str]:
        entry = self.snapshot.disputed.get(text)
        return self._among or list(entry.among if entry else ())

    def _claimed(self, text: str) -> str:
        if text in self._asked:
            return self._asked[text]
        names = attempt(partial(self.snapshot.names_partition, self.terms.names))
        return (isinstance(names, str) and claimed_author(self.snapshot, text, names)) or _ANYONE

    def update(self) -> None:
        first = not self.view.texts.keys
        self._answers = {}
        self.app.runner.drop(_MORE)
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
        texts, disputed = list(self.snapshot.corpus.tokens), self.snapshot.disputed
        rows = [
            [
                f"*{t}" if t in disputed else t,
                self._claimed(t) or "anyone?",
                self._answers.get(t, ""),
            ]
            for t in texts
        ]
        self.view.texts.fill(COLUMNS, rows, texts)

    def on_table_moved(self) -> None:
        if (text := self.view.texts.key) is None:
            self.app.runner.drop(_ONE)
            self.view.say("There is no text to ask about. The Corpus tab (1) adds some.")
            return
        self.view.say(f"Weighing {text}…")
        question = text, self._claimed(text), self._terms(text), self._candidates(text)
        self.app.runner.start(
            _ONE,
            partial(_weighed, self.snapshot, *question),
            self._show,
            lambda error: self.view.say(f"{error} (h chooses an author; tab 2 edits labels.)"),
            partial(self.view.say, "Stopped. Press Enter to go on."),
        )

    def _show(self, weighed: Weighed) -> None:
        choice = weighed.choice
        self._answers[weighed.text.id] = (
            answer_words(choice) if choice else weighed.judgement.claim.answer
        )
        self._list()
        self.view.show(weighed)
        self.app.answers[Topic.WHOSE] = whose_answer(weighed.text.title, weighed.judgement, choice)
        self.app.record_shown(self.snapshot, Shown.of(self.snapshot.corpus.tokens))

    def _with_answer(self, then: Callable[[Weighed], object]) -> None:
        if self.view.weighed:
            then(self.view.weighed)
        else:
            self.app.tell("There is no answer for this text yet.")

    def on_table_opened(self) -> None:
        self.action_read()

    def action_read(self) -> None:
        if (seen := self.view.weighed) is None:
            self.on_table_moved()
            return
        snapshot, text, width = self.snapshot, seen.text.id, self.size.width - 3
        terms, among = self._terms(text), self._candidates(text)

        def parts(progress: Progress) -> list[Part]:
            if not seen.choice:
                return list(claims.judgement_parts(seen.judgement, seen.text.text, width))
            if isinstance(
                found := ascribe(snapshot, [text], terms, among, (), progress)[0], InputError
            ):
                raise found
            return list(ascription_parts(found, width))

        self.app.runner.start(
            _MORE, parts, lambda each: self.app.push_screen(Read(text, render(each)))
        )

    def action_words(self) -> None:
        def listed(seen: Weighed) -> None:
            grid = claims.words_grid(claim := seen.judgement.claim, seen.words, len(seen.words))
            title = f"For and against {claim.author}: uses in 1,000 words"
            self.app.push_screen(Read(title, render([replace(grid, title="")])))

        self._with_answer(listed)

    def action_passages(self) -> None:
        def listed(seen: Weighed) -> None:
            rows = {
                str(each.start): claims.passage_row(seen.text.text, each) for each in seen.passages
            }
            columns = (
                Column("From", least=40),
                Column("Score", right=True),
                Column("Opens", least=20, named=False),
            )
            title = f"How like {seen.judgement.claim.author} each passage is"
            note = "The least alike is under the cursor. Being short, passages score low and vary."
            least = str(min(seen.passages, key=lambda passage: passage.score).start)
            dialog = Listing(title, columns, rows, note, least)
            self.app.ask(dialog, lambda start: self.app.push_screen(Pager(seen.text, int(start))))

        self._with_answer(listed)

    def action_audit(self) -> None:
        snapshot, terms = self.snapshot, self.terms

        def audit(author: str, progress: Progress) -> list[Judgement]:
            outcomes = weigh(
                snapshot, asked_claims(snapshot, (), terms, author, audit=True), terms, progress
            )
            if judgements := [outcome for outcome in outcomes if isinstance(outcome, Judgement)]:
                return ranked(judgements)
            raise next(outcome for outcome in outcomes if isinstance(outcome, InputError))

        def listed(judgements: list[Judgement]) -> None:
            grid, author = claims.judgements_grid(judgements), judgements[0].claim.author
            note = (
                "Each is tested whole against the other works, and ranked by how rare so low a"
                " score is at its length. One must come first."
            )
            rows = {row[0]: row for row in grid.rows}
            dialog = Listing(f"{author}'s texts, the oddest first", columns_of(grid), rows, note)
            self.app.ask(dialog, lambda text: self._claim(text, author))

        self._with_answer(
            lambda seen: self.app.runner.start(
                _MORE, partial(audit, seen.judgement.claim.author), listed
            )
        )

    def _claim(self, text: str, author: str) -> None:
        self._asked[text] = author
        self._answers.pop(text, None)
        self._list()
        self.view.texts.go_to(text)
        self.on_table_moved()

    def _authors(self) -> dict[str, str]:
        names = attempt(partial(self.snapshot.names_partition, self.terms.names))
        labels = (
            own_references(self.snapshot, names).labels.values() if isinstance(names, str) else ()
        )
        return {name: name for name in sorted(set(labels))}

    def action_author(self) -> None:
        if text := self.view.texts.key:
            options = {_ANYONE: "Anyone: whose is it?", **self._authors()}
            self.app.ask(
                Choose(f"Is {text} by", options, self._claimed(text)), partial(self._claim, text)
            )

    def action_text(self) -> None:
        dialog = Choose("Text", list(self.view.texts.keys), self.view.texts.key)
        self.app.ask(dialog, lambda text: self._claim(text, self._claimed(text)))

    def action_dispute(self) -> None:
        if (text := self.view.texts.key) is None:
            return
        question = text, self._claimed(text) or None, self._terms(text), self._candidates(text)

        def toggle(snapshot: Snapshot) -> Change | None:
            return dispute(snapshot, *question) or undispute(snapshot, text)

        self.edit(toggle, then=lambda change: self.app.tell(change.summary) if change else None)

    def _set(self, **terms: Any) -> None:
        self.terms = replace(self.terms, **terms)
        self.update()

    def action_strangers(self) -> None:
        now = self.terms.strangers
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
        self.app.ask(dialog, keep)

    def action_names(self) -> None:
        def chosen(names: str) -> None:
            self._asked, self._among = {}, []
            self._set(names=names)

        self.app.ask(Choose("Take the authors from", list(self.snapshot.labels.analyst)), chosen)

    def action_family(self) -> None:
        families = {"": WORDS, **self.snapshot.families.by_name}
        options = {
            name: f"{name}: {family_words(f)}".removeprefix(": ") for name, f in families.items()
        }
        dialog = Choose("General Impostors counts", options, self.terms.family)
        self.app.ask(dialog, lambda name: self._set(family=name or None))

    def action_export(self) -> None:
        def ask(seen: Weighed) -> None:
            name = f"{seen.text.id}-{seen.judgement.claim.author}.svg"
            ask_to_export(
                self.app,
                "claim",
                name,
                CLAIM_FORMATS,
                lambda path, _: export_judgements([seen.judgement], path),
            )

        self._with_answer(ask)


def _weighed(
    snapshot: Snapshot,
    text: str,
    author: str,
    terms: VerificationOptions,
    among: list[str],
    progress: Progress,
) -> Weighed:
    """Judge a claim and gather its evidence. This is slow, so it runs off the UI thread."""
    judgement, choice = judged(snapshot, text, author, terms, among, progress)
    claim, cautions = judgement.claim, claims.cautions(judgement)
    _ = claim.stranger_scores, claim.trials and claim.trials.rates  # computed off the UI thread
    words, passages = telling_words(claim), scored_passages(claim)
    return Weighed(snapshot.catalogue.texts[text], judgement, words, passages, cautions, choice)
