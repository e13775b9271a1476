"""The Samples tab draws the curves above, and the texts and candidates below."""

from collections.abc import Iterable, Sequence
from time import monotonic

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.widgets import Static

from workbench.analysis.samples.curves import Curves, Trial
from workbench.analysis.samples.signal import Signal, destinations, read_signal
from workbench.questions.samples.candidates import CandidateSet
from workbench.questions.samples.presentation.charts import (
    LIST_MARKS,
    LIST_STYLES,
    charts,
    size_position,
)
from workbench.questions.samples.presentation.curves import (
    READINGS,
    corpus_sentence,
    curve_notes,
    lists_sentence,
    reading_sentence,
    share_title,
    shortest_cell,
    trial_title,
)
from workbench.questions.wording import NONE, count, figure, percent
from workbench.render.plain import one_line
from workbench.tui.naming import Naming
from workbench.tui.widgets.answer import Answer
from workbench.tui.widgets.panel import entitle, panel
from workbench.tui.widgets.plot import Plot
from workbench.tui.widgets.table import Cell, Column, Table

_FRAME = 0.15  # seconds between drawings of a growing curve
_PAPERS_SIZE = 2000
_STOPPED = "Stopped. Press Enter to go on."
_BRIEFLY = {"word_list": "by word list", "misattributed": "misattributed", "steady": "steady"}
_COLUMNS = (
    Column("Text", least=12),
    Column("From", right=True),
    Column("Reading", least=12),
    Column("Label", optional=True),
    Column("Words", right=True, optional=True),
)


class TextList(Table):
    """This table lists every text, with its shortest reliable sample once that is known."""

    def __init__(self) -> None:
        super().__init__(id="texts")
        self._rows: dict[str, list[Cell]] = {}
        self._read: dict[str, tuple[Curves, Signal]] = {}

    def start(self, candidates: CandidateSet | None, names: Naming) -> None:
        """List the texts to sample, with no results yet. With None, empty the table."""
        self._rows, self._read = {}, {}
        if candidates:
            for text in candidates.texts:
                words = f"{candidates.references.corpus.length[text]:,}"
                label = names.label(candidates.references.labels.get(text, NONE))
                self._rows[text] = [names.title(text), "", "", label, words]
        self.add(())

    def add(self, finished: Iterable[Curves]) -> None:
        """Fill in the rows of the texts whose curves are finished."""
        for curves in finished:
            signal = read_signal(curves)
            self._read[curves.text] = curves, signal
            reading = _BRIEFLY.get(signal.reading, READINGS[signal.reading])
            self._rows[curves.text][1:3] = shortest_cell(signal), reading
        self.fill(_COLUMNS, list(self._rows.values()), list(self._rows))

    def sampled(self) -> list[Curves]:
        """Return the curves of the texts sampled so far, in the table's order."""
        return [self._read[text][0] for text in self._rows if text in self._read]

    def summary(self) -> str:
        """Return a sentence that sums up the results of the texts sampled so far."""
        return corpus_sentence([signal for _, signal in self._read.values()])


def _went(curves: Curves, size: int, width: int, height: int) -> Text:
    """Return a table of the candidates that samples of one size went to, by word list.

    The table's header also serves as the charts' legend.
    """
    room = max(8, min(24, width - 5 * len(curves.lengths)))

    def line(name: str, cells: Iterable[str], styles: Sequence[str] = ()) -> Text:
        text = Text(one_line(name))
        text.truncate(room, overflow="ellipsis", pad=True)
        for i, cell in enumerate(cells):
            text.append(f"{cell:>5}", styles[i] if styles else None)
        return text

    went = list(destinations(curves, size).items())
    if len(went) > (fits := max(2, height - 3)):
        rest = [shares for _, shares in went[fits - 1 :]]
        went[fits - 1 :] = [(f"{len(rest)} others", sum(rest[1:], rest[0]))]
    lines = [
        line(f"At {size:,}", LIST_MARKS[: len(curves.lengths)], LIST_STYLES),
        line("Words", map(str, curves.lengths), LIST_STYLES),
        *(
            line(f"✓{name}" if name == curves.label else name, map(percent, shares))
            for name, shares in went
        ),
        line("Simpson", map(figure, curves.simpson[:, curves.sizes.index(size)])),
    ]
    lines[0].stylize("bold")
    return Text("\n", no_wrap=True).join(lines)


class SamplesView(Vertical):
    """This widget shows one text's sample-size curves above the list of all the texts."""

    def __init__(self) -> None:
        super().__init__()
        self.texts, self.reading = panel(TextList(), "Texts"), Answer()
        self.beside = panel(Static(id="beside", markup=False), "Where the samples went")
        self._plots = panel(Plot()), panel(Plot())
        self._title = self._about = ""
        self.curves: Curves | None = None
        self._sample_size = _PAPERS_SIZE
        self._only: int | None = None
        self._drawn = 0.0

    def compose(self) -> ComposeResult:
        yield from (self.reading, Horizontal(*self._plots, id="charts"))
        yield Horizontal(self.texts, self.beside, id="below")

    def say(self, about: str, message: str) -> None:
        """Show a heading and a message in place of the figures."""
        self._clear()
        self.reading.say(f"{about}.", reason=message)

    def begin(self, candidates: CandidateSet, text: str, title: str, trial: Trial) -> None:
        """Clear the figures, and show which text is being sampled and with what settings."""
        self._clear()
        among = count(len(candidates.for_text(text).candidates), "candidate")
        self._title, self._about = title, f"{trial_title(trial)} · {among}"
        self.reading.say(f"{title}. Sampling…")

    def _clear(self) -> None:
        self.curves = None
        self._drawn = monotonic()
        self.beside.update("")
        for plot in self._plots:
            plot.show(None)

    def grow(self, curves: Curves) -> None:
        """Draw unfinished curves, unless the last drawing was less than a frame ago."""
        if monotonic() - self._drawn > _FRAME:
            self.show_curves(curves)

    def show_curves(self, curves: Curves) -> None:
        self.curves, signal = curves, read_signal(curves)
        if self._only is not None and self._only >= len(curves.lengths):
            self._only = None
        only = "" if self._only is None else f", list of {curves.lengths[self._only]:,}"
        entitle(self._plots[0], f"{share_title(signal)}, %{only}")
        entitle(self._plots[1], f"Agreement (Simpson's index){only}")
        for plot, chart in zip(self._plots, charts(curves, self._only), strict=True):
            plot.show(chart)
        if curves.finished:
            reason = " ".join([*lists_sentence(curves, signal), f"({self._about})"])
            said = f"{self._title}. {reading_sentence(curves, signal)}"
            self.reading.say(said, [*curve_notes(curves)], reason)
        self.step_size(0)
        self._drawn = monotonic()

    def sample_size(self, curves: Curves) -> int:
        """Return the sample size under the cursor, capped at the largest size in `curves`."""
        return min(self._sample_size, curves.sizes[-1])

    def step_size(self, step: int) -> None:
        """Move the size cursor by `step` sizes, and show where the samples of that size went."""
        if (curves := self.curves) is None:
            return
        sizes = curves.sizes
        place = sizes.index(self.sample_size(curves))
        size = sizes[max(0, min(place + step, len(sizes) - 1))]
        if step:
            self._sample_size = size
        for plot in self._plots:
            plot.point(size_position(size))
        self.beside.update(_went(curves, size, *self.beside.size), layout=False)

    def on_plot_picked(self, event: Plot.Picked) -> None:
        if self.curves:
            sizes = self.curves.sizes
            self._sample_size = min(sizes, key=lambda size: abs(size_position(size) - event.x))
            self.step_size(0)

    def next_list(self) -> None:
        """Show the next word list's curves alone, or all the curves after the last list."""
        if self.curves:
            self._only = 0 if self._only is None else self._only + 1
            self.show_curves(self.curves)

    def stopped(self) -> None:
        """Say that the sampling was stopped. The partial curves stay, since they are still true."""
        self.reading.say(_STOPPED)

    def on_resize(self) -> None:
        self.call_after_refresh(self._redraw)

    def _redraw(self) -> None:
        if self.curves:
            self.show_curves(self.curves)
