"""The Home tab lists the questions, each with its answer or what it still lacks."""

from dataclasses import replace
from functools import partial
from itertools import zip_longest

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.table import Column, Table
from rich.text import Text
from textual.app import ComposeResult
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
from workbench.study.references.own import works_by_author
from workbench.tui.actions import Action, bindings
from workbench.tui.messages import GoToTab
from workbench.tui.naming import Naming
from workbench.tui.panes.base import Pane
from workbench.tui.panes.home import pictures
from workbench.tui.panes.home.answers import Reply, kept_answers
from workbench.tui.panes.home.replies import invitations, style_reply
from workbench.tui.widgets.answer import Answer, cut_to_lines, warning_text
from workbench.tui.widgets.panel import entitle

_TABS = {
    Topic.PARTS: 3,
    Topic.STYLE: 4,
    Topic.LIKE: 5,
    Topic.WHEN: 5,
    Topic.LENGTH: 6,
    Topic.WHOSE: 7,
}
_JOB = "answers"
_BRIEF = 2  # lines for an answer on a small screen, unless it is under the cursor
_PICTURE_SHARE = 0.45  # of the width


class HomePane(Pane):
    """This tab lists the questions, each with its present answer or what it still lacks.

    The number beside a question is the key of its tab, and 0 comes back here. Tab 1 has the texts,
    and tab 2 their labels.

    The answers are the verdict, what you last looked at, and what you have kept for the report.
    """

    TERMS = ("verdict", "control", "seam", "false alarm", "stranger", "drift", "90% range", "p")
    ACTIONS = (
        Action("move(1)", "Move to the next question", "down", "choose"),
        Action("open", "Go to this question's tab", "enter", "open"),
        Action("app.explain", "Read about the study, and the terms", "i", "about"),
        Action("app.report", "Write the report", "w", "write report"),
    )
    BINDINGS = bindings(ACTIONS, ("up", "move(-1)"))
    can_focus = True

    def compose(self) -> ComposeResult:
        snapshot, kept = self.snapshot, self.snapshot.manifest
        asked = {
            Topic.PARTS: kept.division,
            Topic.STYLE: snapshot.targets and works_by_author(snapshot)[1:],
            Topic.WHOSE: kept.disputed,
            Topic.WHEN: snapshot.has_dates,
            Topic.LIKE: kept.view,
        }
        self._cursor = next((topic for topic, entries in asked.items() if entries), Topic.PARTS)
        self._lead = Answer()
        self._rows = {topic: Static(classes="question") for topic in _TABS}
        self._listed = list(_TABS)
        self._kept: dict[Topic, list[Reply]] = {}
        self._drawn: dict[Topic, object] = {}  # what each row was last drawn from
        self._asked = False
        self._invitations = invitations(snapshot)
        self._style: tuple[list[Reply], str] = [], ""
        yield self._lead
        yield VerticalScroll(*self._rows.values(), can_focus=False)

    def take_focus(self) -> None:
        self.focus()

    def subject(self) -> str:
        return self._question(self._cursor)

    def warnings(self) -> list[str]:
        replies = (reply for topic in self._listed for reply in self._replies(topic)[0])
        return [warning for reply in replies for warning in reply.warnings]

    def update(self) -> None:
        snapshot = self.snapshot
        self.jobs.drop(_JOB)
        self._kept, self._asked, self._invitations = {}, False, invitations(snapshot)
        dated = snapshot.has_dates or bool(kept_requests(snapshot))
        self._listed = [topic for topic in _TABS if dated or topic is not Topic.WHEN]
        self._rows[Topic.WHEN].display = dated
        self._cursor = self._cursor if self._cursor in self._listed else Topic.PARTS
        about = f"{tally(snapshot.catalogue)}."
        about += " Press 1 to check them." if "unverified" in about else ""
        about = about if snapshot.catalogue.ids else "No texts yet. Press 1, then a, to add some."
        self._lead.say(f"{snapshot.title}.", reason=about)

    def show_figures(self) -> None:
        state = self.state
        self._style = [], state.caveat
        if state.current and state.series:
            said, step = style_reply(self.snapshot, state.series)
            reply = Reply(said, state.warnings, partial(pictures.of_series, state.series))
            self._style = [reply] * bool(said), step
            if not self._asked:  # started only now, so that these answers never delay the verdict
                self._asked, work = True, partial(self._answer, self.names)
                self.run_job(_JOB, work, lambda _: self._draw(), cancelled=self._draw)
        self._draw()

    def leave(self) -> None:
        if _JOB in self.jobs.running:
            self.jobs.drop(_JOB)
            self._asked = False

    def _answer(self, names: Naming, runner: Runner) -> None:
        for topic, replies in kept_answers(runner, names):
            self.show_early(runner, partial(self._answered, topic, replies))

    def _answered(self, topic: Topic, replies: list[Reply]) -> None:
        self._kept[topic] = replies
        self._draw()

    def _question(self, topic: Topic) -> str:
        return one_line(style_question(self.snapshot) if topic is Topic.STYLE else topic)

    def _replies(self, topic: Topic) -> tuple[list[Reply], str]:
        """Return the answers to a question, and a hint on what to do next."""
        if topic is Topic.STYLE:
            return self._style
        about, last = self.state.warnings_about, self.state.answers.get(topic)
        replies = [
            replace(reply, warnings=[*reply.warnings, *about(*reply.texts)])
            for reply in self._kept.get(topic, [])
        ]
        if last and not any(reply.said.startswith(last.said) for reply in replies):
            replies = [Reply(*last), *replies]
        if replies:
            return replies, ""
        if topic is Topic.LENGTH:
            return [Reply(length_answer(self.snapshot))], self._invitations[topic]
        manifest = self.snapshot.manifest
        awaited = {Topic.PARTS: manifest.division, Topic.WHOSE: manifest.disputed, Topic.WHEN: True}
        at_work = _JOB in self.jobs.running or not self._asked
        if awaited.get(topic) and topic not in self._kept and at_work:
            return [], "Measuring…"
        return [], self._invitations[topic]

    def on_resize(self) -> None:
        self._draw()

    def _draw(self) -> None:
        width, is_wide = self.screen.size.width, self.screen.has_class("-wide")
        every = {topic: self._replies(topic) for topic in self._listed}
        whole = (_words(*replies, width - 6, is_tall=False) for replies in every.values())
        lines = sum(1 + len(text.wrap(self.app.console, max(width - 6, 1))) for text in whole)
        has_room = lines < self.size.height - 1
        for topic, (replies, step) in every.items():
            row, here = self._rows[topic], topic is self._cursor
            title = f"{_TABS[topic]}  {self._question(topic)}"
            row.set_class(is_wide, "panel").set_class(here, "-here")
            basis = title, replies, step, width, has_room, here and not is_wide
            if basis != self._drawn.get(topic):
                self._drawn[topic] = basis
                entitle(row, title)
                if is_wide:
                    row.update(_beside_picture(replies, step, width - 5))
                else:
                    row.update(_under_title(title, replies, step, width - 6, here, has_room))

    def explain(self) -> str:
        manifest = self.snapshot.manifest
        return " ".join(filter(None, [manifest.question, manifest.credit]))

    def copy_text(self) -> str | None:
        return "\n".join(reply.said for reply in self._replies(self._cursor)[0])

    def action_move(self, step: int) -> None:
        every = self._listed
        self._cursor = every[(every.index(self._cursor) + step) % len(every)]
        self._draw()
        self.call_after_refresh(self._rows[self._cursor].scroll_visible, animate=False)

    def on_click(self, event: Click) -> None:
        for topic, row in self._rows.items():
            if event.widget is row:
                self._cursor = topic
                self.action_open()

    def action_open(self) -> None:
        self.send(GoToTab(_TABS[self._cursor], self._cursor))


def _words(replies: list[Reply], step: str, width: int, is_tall: bool) -> Text:
    """Return each answer in full above its own warnings, and the hint after the last answer.

    A warning that the next answer has too is given only there.
    """
    lines = []
    for reply, after in zip_longest(replies, replies[1:]):
        lines.append(Text(one_line(reply.said)))
        if step and not after:
            lines[-1].append(f" {step}", "italic")
        if own := [w for w in dict.fromkeys(reply.warnings) if not (after and w in after.warnings)]:
            lines.append(warning_text(own, width, is_tall))
    return Text("\n").join(lines) if lines else Text(step, "italic")


def _under_title(
    title: str, replies: list[Reply], step: str, width: int, here: bool, has_room: bool
) -> RenderableType:
    """Lay a question out for a small screen. If room is short, it is whole only at the cursor."""
    heading = Text.assemble("▸" if here else " ", (f" {title} ", f"bold {'reverse' * here}"))
    body = _words(replies, step, width, is_tall=False)
    if replies and not (here or has_room):
        mark = " (!)" * any(reply.warnings for reply in replies)
        said = one_line(" ".join([*(reply.said for reply in replies), step]))
        body = Text(cut_to_lines(said + mark, width, _BRIEF, f" …{mark}"))
    return Group(heading, Padding(body, (0, 0, 0, 5)))


def _beside_picture(replies: list[Reply], step: str, width: int) -> RenderableType:
    """Lay a question out for a large screen, with the picture of its first answer that has one."""
    room = int(width * _PICTURE_SHARE)
    words = _words(replies, step, width - room - 2, is_tall=True)
    if not (picture := next((reply.picture for reply in replies if reply.picture), None)):
        return words
    grid = Table.grid(Column(ratio=1), Column(width=room), padding=(0, 2), expand=True)
    grid.add_row(words, picture(room))
    return grid
