"""The Whose tab draws the answer, its picture, and the list of texts beside the evidence."""

from dataclasses import dataclass

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.widgets import Static

from workbench.analysis.authorship.choice import Choice
from workbench.analysis.authorship.departures import Departure
from workbench.questions.authorship.presentation.attribution import candidates_grid, choice_sentence
from workbench.questions.authorship.presentation.claims import cautions, checks
from workbench.questions.authorship.presentation.evidence import (
    departures_grid,
    habit,
    metre_grid,
    passages_grid,
    words_grid,
)
from workbench.questions.authorship.presentation.place import place_drawings
from workbench.questions.authorship.presentation.rates import errors_sentence, ratio_sentence
from workbench.questions.authorship.presentation.reasons import reason
from workbench.questions.authorship.presentation.witnesses import (
    controls_sentence,
    ranks_sentence,
    witness_answers,
    witnesses_grid,
)
from workbench.questions.authorship.result import ChoiceResult, ClaimResult
from workbench.render.parts import Grid, Part
from workbench.render.plain import one_line
from workbench.render.terminal import render
from workbench.study.texts.loading import StudyText
from workbench.text.usual_spellings import UsualSpellings
from workbench.tui.widgets.table import Column, Table

COLUMNS = (Column("Text", least=12), Column("Claim", least=8), Column("Answer", least=6))
_TALL = 32  # lines at which every sentence has room


@dataclass(frozen=True, eq=False)
class ShownClaim:
    """This is the claim on screen, with its text and any choice among candidates that led to it."""

    text: StudyText
    answer: ClaimResult | ChoiceResult
    result: ClaimResult
    choice: Choice | None

    @classmethod
    def of(cls, text: StudyText, answer: ClaimResult | ChoiceResult) -> "ShownClaim":
        """Return what to show of an answer. Of a choice, it is the nearest candidate's claim."""
        if isinstance(answer, ChoiceResult):
            return cls(text, answer, answer.nearest, answer.choice)
        return cls(text, answer, answer, None)


class WhoseView(Vertical):
    """This widget shows the answer to one claim, above the list of texts and the evidence."""

    def __init__(self) -> None:
        super().__init__()
        self.texts = Table()
        self.spellings = UsualSpellings({})
        self.shown: ShownClaim | None = None
        self._answer, self._place, self._rates, self._beside = (
            Static(id=name, markup=False) for name in ("answer", "place", "rates", "beside")
        )

    def compose(self) -> ComposeResult:
        yield from (self._answer, self._place, self._rates)
        yield Horizontal(self.texts, VerticalScroll(self._beside))

    def say(self, message: str) -> None:
        """Show a message in place of the figures, keeping their room so the list does not jump."""
        self.shown = None
        self._answer.update(one_line(message))
        for part in (self._place, self._rates):
            part.update("\n" * max(part.size.height - 1, 0))
        self._beside.update("")

    def show(self, text: StudyText, result: ClaimResult | ChoiceResult) -> None:
        """Show the answer about a text. For a choice, the picture is of the nearest candidate."""
        self.shown = shown = ShownClaim.of(text, result)
        claim, tall = shown.result.claim, self.size.height >= _TALL
        if shown.choice:
            question, words = f"Whose is {text.title}?", choice_sentence(shown.choice)
        else:
            question = f"Is {text.title} by {claim.author}? {claim.answer.upper()}."
            words = reason(claim)
        self._answer.update(Text.assemble((one_line(question), "bold"), " ", one_line(words)))
        drawings = place_drawings(shown.result, self.size.width - 2)
        self._place.update(render(drawings if tall else drawings[:1]))
        self._rates.update("\n".join(map(one_line, filter(None, _sentences(shown.result, tall)))))
        self._beside.update(render(self._evidence(shown, tall), spaced=tall))

    def _evidence(self, shown: ShownClaim, tall: bool) -> list[Part]:
        result, text = shown.result, shown.text.text
        if shown.choice:
            grid = candidates_grid(shown.choice, None)
            return [grid if tall else Grid(grid.headers[:4], [row[:4] for row in grid.rows])]
        if tall:
            grids = (
                departures_grid(result, text, self.spellings),
                metre_grid(result, text),
                words_grid(result, self.spellings),
                passages_grid(result, text),
            )
            return [*witnesses_grid(result.claim), *(grid for grid in grids if grid.rows)]
        claim, parts = result.claim, list[Part]()
        parts += [f"{name.capitalize()}: {said}" for name, said in witness_answers(claim).items()]
        if habits := [d for d in result.departures if d.width == 1][:5]:
            marked = (_sign(d) + habit(result, d, self.spellings) for d in habits)
            parts.append(f"Departs in (d): {' '.join(marked)}")
        if claim.phrases and claim.phrases.count:
            many = ", more than usual" * claim.phrases.excessive
            parts.append(f"Shared phrases (b): {claim.phrases.count:,}{many}")
        if len(result.passages) > 1:
            least = min(result.passages, key=lambda passage: passage.score)
            parts.append(f"Least alike (l): {text.cite(least.start)}")
        return parts

    def on_resize(self) -> None:
        self.call_after_refresh(self._redraw)

    def _redraw(self) -> None:
        if self.shown:
            self.show(self.shown.text, self.shown.answer)


def _sentences(result: ClaimResult, tall: bool) -> list[str]:
    """Return the lines under the picture. A low screen has only those that matter most."""
    claim = result.claim
    figures = f"{ratio_sentence(claim)} {errors_sentence(claim)}"
    if tall:
        return [*cautions(result), *checks(result), figures]
    first = *cautions(result), ranks_sentence(result), controls_sentence(claim)
    return [" ".join([*first, figures])]


def _sign(departure: Departure) -> str:
    return "+" if departure.rate > departure.own[1] else "−"
