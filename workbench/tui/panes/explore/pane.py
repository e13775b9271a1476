"""The Explore tab holds the chosen view and its settings, and starts the work that they need."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from textual.app import ComposeResult

from workbench.analysis.methods.distances import DISTANCES
from workbench.errors import InputError, attempt
from workbench.questions.explore.presentation import words
from workbench.questions.explore.presentation.answer import view_answer
from workbench.questions.explore.presentation.concordance import marker_lines
from workbench.questions.explore.presentation.views import view_parts
from workbench.questions.explore.question import EXPLORE
from workbench.questions.explore.result import Exploration
from workbench.questions.explore.settings import USUAL_LENGTH, ViewSettings, keep_view, view_of
from workbench.questions.runner import Runner
from workbench.questions.samples.presentation.curves import METHOD_TITLES
from workbench.questions.topics import Topic
from workbench.questions.wording import item
from workbench.render.terminal import render
from workbench.study.labels.sheets import WORK
from workbench.study.manifest.views import DATING_KINDS, ViewEntry, list_lengths_of
from workbench.tui.actions import Action, bindings
from workbench.tui.dialogs import Ask, Choose
from workbench.tui.messages import Answered
from workbench.tui.panes.base import STOPPED, Pane
from workbench.tui.panes.explore.axis import AxisView
from workbench.tui.panes.explore.canvas import ExploreCanvas
from workbench.tui.panes.explore.exports import ask_to_export_network, ask_to_export_view
from workbench.tui.panes.explore.markers import list_marker
from workbench.tui.panes.explore.timeline import TimelineView
from workbench.tui.selecting import ask_for_labels, features_dialog
from workbench.tui.study_state import StudyState

VIEWS = {
    "tree": "Tree: what joins what",
    "consensus": "Consensus tree: what most list lengths agree on",
    "map": "Distance map, and each text's neighbours",
    "pca": "Scatter of principal components",
    "mds": "Scatter of the distances (MDS)",
    "zeta": "Zeta: the words that two labels prefer",
    "axis": "First axis of a run's blocks, against its labels",
    "timeline": "Timeline: when was it written?",
    "order": "Order of the works, with no years",
}
_LENGTHS = (10, 20, 30, 50, 75, *range(100, 1000, 100), *range(1000, 3000, 250), 3000, 4000, 5000)
_SEGMENTS = (100, 250, 500, 1000, 2000, 3000, 5000, 10_000)
_CULLINGS = tuple(range(0, 101, 20))
_COUNTED, _TREES = ("tree", "consensus", "map", "pca", "mds"), ("tree", "consensus")
_ONLY_IN = {
    "culling": _COUNTED,
    "method": (*_TREES, "map", "mds"),
    "fold": _TREES,
    "fold_alike": _TREES,
    "network": _TREES,
    "timeline": tuple(kind for kind in VIEWS if kind != "timeline"),
    "point_names": ("pca", "mds"),
    "between": ("zeta",),
    "list": ("zeta",),
    **dict.fromkeys(("family", "partition", "texts"), (*_COUNTED, "zeta", *DATING_KINDS)),
}
_JOB, _MORE = "explore", "explore, more"


class ExplorePane(Pane):
    """What resembles what, and by which words? Every view is of your own texts, labelled or not.

    In a tree, texts that are alike join early, on the left. A branch is heavy if it comes back in
    70% of resamplings of the texts. Distrust the light ones, and any that a step of + or − undoes.

    Zeta lists the words that each of two labels prefers. Enter gives a word's concordance.

    The first axis (PC1) is the direction in which a run's blocks differ most. The bar is a text's
    mean ± one standard deviation, │ is zero, and a text marked * was held out.

    The timeline sets each work's date │ beside the year ● that its style gives it when it is held
    out, and dates the undated. d types a date, and l chooses the column that holds them.
    """

    TERMS = ("Delta", "support", "Zeta", "first axis", "drift", "90% range", "p", "column")
    ACTIONS = (
        Action("view", "Choose the view: tree, map, scatter, Zeta, timeline", "v", "view"),
        Action("read", "Read it all; on a word, its concordance", "enter", "details"),
        Action("timeline", "Date the texts: when was it written?"),
        Action("partition", "Choose the column of labels, or of dates", "l", "labels"),
        Action("between", "Choose the two labels that Zeta compares", "h", "sides"),
        Action("list", "List the texts in place of the words, or back"),
        Action("step(1)", "Count more words; in Zeta, longer segments", "plus,equals_sign", "more"),
        Action("step(-1)", "Count fewer words; in Zeta, shorter segments", "minus", "fewer"),
        Action("length", "Type the number of words, or a range"),
        Action("culling", "Cull the words that some texts lack"),
        Action("method", "Choose the distance"),
        Action("family", "Choose the features that are counted", "f"),
        Action("texts", "Look only at the texts of some labels", "t"),
        Action("fold(False)", "Open this branch (← folds it)", "right"),
        Action("fold_alike", "Fold every branch of one label, or open all", "z"),
        Action("point_names", "Name every point that has room, or only one", "z"),
        Action("keep", "Keep this view for the report, or no longer", "m", "keep", edits=True),
        Action("export", "Export it as a figure, a table or a Newick tree", "x", "export"),
        Action("network", "Export edges and nodes for Gephi"),
    )
    BINDINGS = bindings(ACTIONS, ("left", "fold(True)"))

    def __init__(self, place: dict[str, Any] | None = None) -> None:
        super().__init__(place)
        self.canvas, self.axis = ExploreCanvas(), AxisView(self.left_at)
        self.timeline, self.dates = TimelineView(self.jobs), self.left_at.get("dates")
        self.kind = kind if (kind := str(self.left_at.get("view"))) in VIEWS else "tree"
        keys = self.left_at.get("settings")
        self.keys: dict[str, Any] = keys if isinstance(keys, dict) else {}
        self.range = str(self.left_at.get("range", "100-1000/100"))

    def receive(self, state: StudyState) -> None:
        super().receive(state)
        self.axis.receive(state)
        self.timeline.receive(state)
        self.canvas.kept = state.snapshot.manifest.view
        self.canvas.colours = state.names.colours
        self.canvas.spellings = state.snapshot.spellings

    def compose(self) -> ComposeResult:
        yield from (self.canvas, self.axis, self.timeline)

    def place(self) -> dict[str, Any]:
        return self.axis.place() | {
            "view": self.kind,
            "settings": dict(self.keys),
            "range": self.range,
            "dates": self.dates,
        }

    def turn_to(self, topic: Topic) -> None:
        if (topic is Topic.WHEN) != (self.kind in DATING_KINDS):
            kept = (view.kind for view in self.snapshot.manifest.view if view.kind in DATING_KINDS)
            self._show(next(kept, "timeline") if topic is Topic.WHEN else "tree")

    def leave(self) -> None:
        if (seen := self._drawn()) and (seen.view.kind != "tree" or seen.support is not None):
            self.send(Answered(Topic.LIKE, view_answer(seen), [*words.view_notes(seen)]))

    def subject(self) -> str:
        return VIEWS[self.kind]

    def text_at_cursor(self) -> str | None:
        return self.canvas.table.key if self.canvas.display else None

    def words_shown(self) -> list[str]:
        if not ((seen := self._drawn(("zeta",))) and self.canvas.marker):
            return []
        listed = [self.canvas.marker.word, *self.canvas.table.keys]
        return [item(word, seen.family, self.snapshot.spellings) for word in listed]

    def explain(self) -> str:
        if self.kind in DATING_KINDS:
            return self.timeline.explain()
        seen, key = self._drawn(), self.canvas.table.key
        if seen is None or self.kind == "axis":
            return ""
        if self.kind == "zeta":
            marker = self.canvas.marker
            return words.marker_sentence(seen, marker, self.snapshot.spellings) if marker else ""
        said = [words.nearest_sentence(seen, seen.texts.index(key))] if key in seen.texts else []
        return " ".join([*said, words.tree_method(seen)] if self.kind in _TREES else said)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action == "view" or self.kind in _ONLY_IN.get(action, (*_COUNTED, "zeta"))

    def _view(self) -> ViewEntry:
        keys = self.keys | {"kind": self.kind} | ({} if self.kind == "zeta" else {"between": None})
        return view_of(
            **keys | ({"kind": "tree", "mfw": self.range} if self.kind == "consensus" else {})
        )

    def _view_of_time(self) -> ViewEntry:
        """Return the timeline or the order of the chosen texts, by the chosen column of dates."""
        column = self.dates if self.dates in list(self.snapshot.labels.analyst) else None
        self.dates = None if column == self.snapshot.date_column else column
        keys = {key: self.keys.get(key) for key in ("texts", "features")}
        if view := self._if_valid(partial(view_of, kind=self.kind, partition=self.dates, **keys)):
            return view
        self.keys = {}
        return view_of(kind=self.kind, partition=self.dates)

    def _if_valid(self, make: Callable[[], ViewEntry]) -> ViewEntry | None:
        """Make a view, or return None if something chosen for it has been renamed or deleted."""
        try:
            ViewSettings(self.snapshot, view := make())
        except InputError:
            return None
        return view

    def show_figures(self) -> None:
        if self.kind == "axis":
            self.axis.show_figures()

    def update(self) -> None:
        on_axis, in_time = self.kind == "axis", self.kind in DATING_KINDS
        self.axis.display, self.timeline.display = on_axis, in_time
        self.canvas.display = not (on_axis or in_time)
        self.jobs.drop(_MORE)
        self.timeline.stop()
        if in_time:
            self.timeline.show(self._view_of_time())
        if on_axis or in_time:
            self.jobs.drop(_JOB)
            return
        if (view := self._if_valid(self._view)) is None:
            self.keys, self.range = {}, "100-1000/100"
            view = self._view()

        def work(runner: Runner) -> Exploration:
            def draw(stage: Exploration) -> None:
                if stage.view.kind == "tree" and stage.support is None:
                    self.show_early(runner, partial(self.canvas.show, stage))

            return runner.ask_in_stages(EXPLORE, view, draw)

        if self.canvas.seen is None:
            self.canvas.say(VIEWS[self.kind], "Counting…")
        self.canvas.add_class("-stale")
        self.run_job(
            _JOB,
            work,
            self.canvas.show,
            lambda error: self.canvas.say(VIEWS[self.kind], str(error)),
            partial(self.canvas.say, VIEWS[self.kind], STOPPED),
        )

    def _set(self, **keys: Any) -> None:
        self.keys |= keys
        self.update()

    def _show(self, kind: str) -> None:
        self.kind = kind
        if self.is_mounted:
            self.update()
            self.show_figures()
            self.call_after_refresh(self.take_focus)
            self.refresh_bindings()

    def action_view(self) -> None:
        self.ask(Choose("Which view?", VIEWS, self.kind), self._show)

    def action_timeline(self) -> None:
        self._show("timeline")

    def action_step(self, way: int) -> None:
        view, seen = self._view(), self.canvas.seen
        if self.kind == "zeta":
            self._set(segment=_stepped(_SEGMENTS, view.segment, way))
        elif self.kind == "consensus":
            first, *_, last = list_lengths_of(self.range)
            last = max(_stepped(_LENGTHS, last, way), first + 100)
            self._typed_length(f"{first}-{last}/100")
        else:
            usual = seen.asked[-1] if seen else USUAL_LENGTH
            self._set(
                mfw=_stepped(_LENGTHS, list_lengths_of(view.mfw)[0] if view.mfw else usual, way)
            )

    def _typed_length(self, typed: str) -> None:
        if isinstance(view := attempt(partial(view_of, mfw=typed)), InputError):
            self.tell(view)
        elif len(list_lengths_of(typed)) > 1:
            self.kind, self.range = "consensus", typed
            self.update()
        else:
            self.kind = "tree" if self.kind == "consensus" else self.kind
            self._set(mfw=typed)
        self.refresh_bindings()

    def action_length(self) -> None:
        self.ask(
            Ask("How many items? A range, as 100-1000/100, gives a consensus."), self._typed_length
        )

    def action_culling(self) -> None:
        options = {str(n): f"Only words that {n}% of the texts have" for n in _CULLINGS}
        options["0"], now = "Every word", f"{self._view().culling or 0:.0f}"
        self.ask(Choose("Count which words?", options, now), lambda n: self._set(culling=int(n)))

    def action_method(self) -> None:
        options = {name: METHOD_TITLES.get(name, name) for name in DISTANCES}
        dialog = Choose("Which distance?", options, self._view().method)
        self.ask(dialog, lambda name: self._set(method=name))

    def action_family(self) -> None:
        dialog = features_dialog(self.snapshot, "The commonest words", self._view().features or "")
        self.ask(dialog, lambda name: self._set(features=name or None))

    def action_partition(self) -> None:
        names = [name for name in self.snapshot.labels.analyst if name != WORK]
        if self.kind in DATING_KINDS:

            def chosen(name: str) -> None:
                self.dates = name
                self.update()

            now = self.dates or self.snapshot.date_column
            self.ask(Choose("Take the dates from", names, now), chosen)
            return
        dialog = Choose(
            "Mark the texts by", names, self.canvas.seen.partition if self.canvas.seen else None
        )
        self.ask(dialog, lambda name: self._set(partition=name, between=None))

    def action_texts(self) -> None:
        ask_for_labels(self, "the texts", self._view().texts, lambda texts: self._set(texts=texts))

    def action_between(self) -> None:
        if isinstance(
            seen := attempt(lambda: ViewSettings(self.snapshot, self._view())), InputError
        ):
            return
        labels = sorted(set(seen.labels.values()))

        def second(first: str) -> None:
            dialog = Choose(f"{first}, against", [label for label in labels if label != first])
            self.ask(
                dialog, lambda other: self._set(between=[first, other], partition=seen.partition)
            )

        self.ask(
            Choose(f"Zeta between which labels of {seen.partition}? (l changes that)", labels),
            second,
        )

    def action_fold(self, shut: bool) -> None:
        if self._drawn(_TREES):
            self.canvas.fold(shut)

    def action_fold_alike(self) -> None:
        if self._drawn(_TREES):
            self.canvas.fold_alike()

    def _drawn(self, kinds: Sequence[str] = tuple(VIEWS)) -> Exploration | None:
        """Return the exploration on screen, or None if it is stale or not one of `kinds`."""
        seen = self.canvas.seen
        current = self.kind not in DATING_KINDS and not self.canvas.has_class("-stale")
        return seen if seen and current and self.kind in kinds else None

    def action_point_names(self) -> None:
        self.canvas.all_named = not self.canvas.all_named
        self.canvas.on_table_moved()

    def action_list(self) -> None:
        if seen := self._drawn():
            self.canvas.by_text = not self.canvas.by_text
            self.canvas.show(seen)

    def on_table_opened(self) -> None:
        if self.canvas.display:
            self.action_read()

    def action_read(self) -> None:
        if (seen := self._drawn()) is None:
            return
        width, spellings = self.size.width - 3, self.snapshot.spellings
        if marker := self.canvas.marker:
            listed = partial(list_marker, self, seen, item(marker.word, seen.family, spellings))
            self.jobs.start(_MORE, partial(marker_lines, self.snapshot, seen, marker), listed)
        else:
            self.run_job(
                _MORE,
                lambda runner: list(view_parts(runner.ask(EXPLORE, seen.view), width, spellings)),
                lambda parts: self.read(VIEWS[self.kind], render(parts)),
            )

    def action_keep(self) -> None:
        if seen := self._drawn():
            self.edit(
                keep_view,
                seen.settled,
                then=lambda change: self.tell(f"Done: {change.what}."),
            )

    def action_export(self) -> None:
        if seen := self._drawn():
            ask_to_export_view(self, seen, f"{self.kind}.svg")

    def action_network(self) -> None:
        if seen := self._drawn(_TREES):
            ask_to_export_network(self, seen)


def _stepped(steps: Sequence[int], now: float, way: int) -> int:
    """Return the next of `steps` above `now` (`way` 1) or below it (-1), stopping at the ends."""
    further = [step for step in steps[::way] if (step - now) * way > 0]
    return further[0] if further else steps[::way][-1]
