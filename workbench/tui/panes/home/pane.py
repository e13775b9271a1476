"""The Home tab lists the questions, each with its answer or what it still lacks."""

from functools import partial
from textwrap import wrap

from rich.console import Group
from rich.padding import Padding
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.events import Click
from textual.widgets import Static

from workbench.questions.dating.question import kept_requests
from workbench.questions.protocol.presentation.answer import style_question
from workbench.questions.runner import Runner
from workbench.questions.samples.presentation.answer import length_answer
from workbench.questions.topics import Topic
from workbench.render.plain import one_line
from workbench.report.texts import tally
from workbench.tui.messages import GoToTab
from workbench.tui.panes.base import Pane
from workbench.tui.panes.home.replies import invitations, kept_answers, style_reply

_TABS = dict(zip(Topic, (4, 3, 7, 5, 6, 5), strict=True))
_JOB = "answers"


class HomePane(Pane):
    """This tab lists the questions, each with its present answer or what it still lacks.

    The number beside a question is the key of its tab, and 0 comes back here.

    The answers are the verdict, what you last looked at, and what you have kept for the report.
    """

    TERMS = ("target", "verdict", "control", "seam", "false alarm", "stranger", "p")
    BINDINGS = [
        Binding("down", "move(1)", "Choose", key_display="↑↓", tooltip="Choose a question"),
        Binding("up", "move(-1)", show=False),
        Binding("enter", "open", "Open", tooltip="Go to the question's tab"),
        Binding("V", "verdict", "Reasons", tooltip="Read the verdict and its reasons"),
        Binding(
            "i", "app.explain", "About", tooltip="The study's question and sources, and the terms"
        ),
        Binding("R", "app.report", "Report", tooltip="Write the report"),
    ]
    can_focus = True

    def compose(self) -> ComposeResult:
        snapshot, kept = self.snapshot, self.snapshot.manifest
        asked = zip(
            Topic, (snapshot.targets, kept.division, kept.disputed, kept.view), strict=False
        )
        self._cursor = next((question for question, entries in asked if entries), Topic.STYLE)
        self._lead = Static(id="lead")
        self._rows = {question: Static(classes="question") for question in Topic}
        self._listed = list(Topic)
        self._kept: dict[Topic, list[str]] = {}
        self._asked = False
        self._invitations = invitations(snapshot)
        self._style = "", ""
        yield self._lead
        yield VerticalScroll(*self._rows.values(), can_focus=False)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "verdict" or bool(self.snapshot.targets)

    def action_verdict(self) -> None:
        self.call_next(self.run_action, "app.verdict")

    def take_focus(self) -> None:
        self.focus()

    def update(self) -> None:
        snapshot = self.snapshot
        self.jobs.drop(_JOB)
        self._kept, self._asked, self._invitations = {}, False, invitations(snapshot)
        dated = snapshot.has_dates or bool(kept_requests(snapshot))
        self._listed = [question for question in Topic if dated or question is not Topic.WHEN]
        self._rows[Topic.WHEN].display = dated
        self._cursor = self._cursor if self._cursor in self._listed else Topic.STYLE
        about = f"{tally(snapshot.catalogue)}."
        about += " Press 1 to check them." if "unverified" in about else ""
        about = about if snapshot.catalogue.ids else "No texts yet. Press 1, then +, to add some."
        self._lead.update(Text.assemble((one_line(snapshot.title), "bold"), f". {about}"))

    def show_figures(self) -> None:
        state = self.state
        self._style = "", state.caveat
        if state.current and state.series:
            self._style = style_reply(self.snapshot, state.series)
            if not self._asked:  # started only now, so that these answers never delay the verdict
                self._asked = True
                self.run_job(_JOB, self._answer, lambda _: self._draw(), cancelled=self._draw)
        self._draw()

    def leave(self) -> None:
        if _JOB in self.jobs.running:
            self.jobs.drop(_JOB)
            self._asked = False

    def _answer(self, runner: Runner) -> None:
        for question, said in kept_answers(runner):
            self.show_early(runner, partial(self._answered, question, said))

    def _answered(self, question: Topic, said: list[str]) -> None:
        self._kept[question] = said
        self._draw()

    def _reply(self, question: Topic) -> tuple[list[str], str]:
        """Return the answers to a question, and a hint on what to do next."""
        if question is Topic.STYLE:
            return [self._style[0]], self._style[1]
        said = [
            *dict.fromkeys([self.state.answers.get(question, ""), *self._kept.get(question, ())])
        ]
        if any(said):
            return said, ""
        if question is Topic.LENGTH:
            return [length_answer(self.snapshot)], self._invitations[question]
        manifest = self.snapshot.manifest
        awaited = {Topic.PARTS: manifest.division, Topic.WHOSE: manifest.disputed, Topic.WHEN: True}
        if (
            awaited.get(question)
            and question not in self._kept
            and (_JOB in self.jobs.running or not self._asked)
        ):
            return [], "Measuring…"
        return [], self._invitations[question]

    def on_resize(self) -> None:
        self._draw()

    def _draw(self) -> None:
        width = max(min(self.size.width, 120) - 6, 10)
        lines = len(wrap(str(self._lead.content), width + 4))
        for question in self._listed:
            here, (said, step) = question is self._cursor, self._reply(question)
            words = style_question(self.snapshot) if question is Topic.STYLE else question
            title = Text.assemble(
                "▸" if here else " ",
                (f" {_TABS[question]} ", "bold reverse" if here else "bold"),
                (f" {one_line(words)}", "bold"),
            )
            body = Text("\n".join(map(one_line, filter(None, said))))
            body.append(f"{' ' if body and step else ''}{step}", "italic")
            self._rows[question].update(Group(title, Padding(body, (0, 0, 0, 5))))
            lines += 2 + sum(len(wrap(line, width)) for line in body.plain.splitlines())
        self.set_class(lines > self.size.height, "-tight")

    def explain(self) -> str:
        return " ".join(
            filter(None, [self.snapshot.manifest.question, self.snapshot.manifest.credit])
        )

    def copy_text(self) -> str | None:
        return "\n".join(filter(None, self._reply(self._cursor)[0]))

    def action_move(self, step: int) -> None:
        every = self._listed
        self._cursor = every[(every.index(self._cursor) + step) % len(every)]
        self._draw()
        self._rows[self._cursor].scroll_visible(animate=False)

    def on_click(self, event: Click) -> None:
        for question, row in self._rows.items():
            if event.widget is row:
                self._cursor = question
                self.action_open()

    def action_open(self) -> None:
        self.send(GoToTab(_TABS[self._cursor], self._cursor))
