"""The Whose tab draws the answer, its picture, and the list of texts beside the evidence."""

from dataclasses import dataclass

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.widgets import Static

from workbench.analysis.authorship.choice import Choice
from workbench.analysis.authorship.evidence import TellingWord
from workbench.questions.authorship.presentation import claims
from workbench.questions.authorship.presentation.attribution import candidates_grid, choice_sentence
from workbench.questions.authorship.presentation.place import place_drawing
from workbench.questions.authorship.result import ChoiceResult, ClaimResult
from workbench.questions.wording import item, score_words
from workbench.render.parts import Grid, Part
from workbench.render.plain import one_line
from workbench.render.terminal import render
from workbench.study.texts.loading import StudyText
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
            words = claims.reason(claim)
        self._answer.update(Text.assemble((one_line(question), "bold"), " ", one_line(words)))
        self._place.update(render([place_drawing(shown.result, self.size.width - 2)]))
        cautions = [
            sentence if tall else sentence.partition(": ")[0].rstrip(".") + "."
            for sentence in claims.cautions(shown.result)
        ]
        sentences = [*cautions, claims.ratio_sentence(claim), claims.errors_sentence(claim)]
        if tall:
            sentences += [claims.impostors_sentence(shown.result), *claims.basis(shown.result)]
        self._rates.update(
            ("\n" if tall else " ").join(one_line(sentence) for sentence in sentences if sentence)
        )
        self._beside.update(render(self._evidence(shown, tall), spaced=tall))

    def _evidence(self, shown: ShownClaim, tall: bool) -> list[Part]:
        result, text = shown.result, shown.text.text
        if shown.choice:
            grid = candidates_grid(shown.choice, None)
            return [grid if tall else Grid(grid.headers[:4], [row[:4] for row in grid.rows])]
        if tall and result.words:
            return [*claims.passages_grid(result, text), claims.words_grid(result)]
        sides = {
            "For": [word for word in result.words if word.share > 0],
            "Against": [word for word in result.words[::-1] if word.share < 0],
        }
        parts: list[Part] = [
            f"{side}: {' '.join(_marked(word) for word in words[:5])}"
            for side, words in sides.items()
            if words
        ]
        parts += ["(+ used more than strangers do, − less)"] if parts else []
        if len(result.passages) > 1:
            least = min(result.passages, key=lambda passage: passage.score)
            parts.append(f"Least alike: {text.cite(least.start)} ({score_words(least.score)})")
        if isinstance(second := result.impostors, float):
            parts.append(f"General Impostors: {second * 100:.0f} rounds of 100")
        return parts

    def on_resize(self) -> None:
        self.call_after_refresh(self._redraw)

    def _redraw(self) -> None:
        if self.shown:
            self.show(self.shown.text, self.shown.answer)


def _marked(word: TellingWord) -> str:
    return ("+" if word.more else "−") + item(word.word)
