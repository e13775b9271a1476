"""The Whose tab draws the answer, its picture, and the list of texts beside the evidence."""

from collections.abc import Sequence
from dataclasses import dataclass

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.widgets import Static

from workbench.analysis.authorship.choice import Choice
from workbench.analysis.authorship.evidence import ScoredPassage, TellingWord
from workbench.questions.authorship.claims import Judgement
from workbench.questions.authorship.presentation import claims
from workbench.questions.authorship.presentation.attribution import candidates_grid, choice_sentence
from workbench.questions.authorship.presentation.place import place_drawing
from workbench.questions.wording import item, score_words
from workbench.render.parts import Grid, Part
from workbench.render.plain import one_line
from workbench.render.terminal import render
from workbench.study.texts.loading import StudyText
from workbench.tui.widgets.table import Column, Table

COLUMNS = (Column("Text", least=12), Column("Claim", least=8), Column("Answer", least=6))
_TALL = 32  # lines at which every sentence has room


@dataclass(frozen=True, eq=False)
class Weighed:
    """This is all that the screen shows of one claim. It is computed off the UI thread."""

    text: StudyText
    judgement: Judgement
    words: Sequence[TellingWord]
    passages: Sequence[ScoredPassage]
    cautions: Sequence[str]
    choice: Choice | None = None  # set if no author was claimed, so the nearest one was tested


class WhoseView(Vertical):
    """This widget shows the answer to one claim, above the list of texts and the evidence."""

    SCOPED_CSS = False
    DEFAULT_CSS = """
    WhoseView > Static { height: auto; padding: 0 1; }
    WhoseView #answer { min-height: 2; background: $panel; }
    WhoseView #place { text-wrap: nowrap; margin-bottom: 1; }
    WhoseView Horizontal { height: 1fr; min-height: 4; border-top: solid $panel-lighten-2; }
    WhoseView Table { width: 9fr; height: 100%; }
    WhoseView VerticalScroll { width: 11fr; padding-left: 1; scrollbar-size-vertical: 1; }
    .-wide WhoseView Table { width: 7fr; }
    """

    def __init__(self) -> None:
        super().__init__()
        self.texts = Table()
        self.weighed: Weighed | None = None
        self._answer, self._place, self._rates, self._beside = (
            Static(id=name, markup=False) for name in ("answer", "place", "rates", "beside")
        )

    def compose(self) -> ComposeResult:
        yield from (self._answer, self._place, self._rates)
        yield Horizontal(self.texts, VerticalScroll(self._beside))

    def say(self, message: str) -> None:
        """Show a message in place of the figures, keeping their room so the list does not jump."""
        self.weighed = None
        self._answer.update(one_line(message))
        for part in (self._place, self._rates):
            part.update("\n" * max(part.size.height - 1, 0))
        self._beside.update("")

    def show(self, weighed: Weighed) -> None:
        self.weighed, claim, choice = weighed, weighed.judgement.claim, weighed.choice
        title, tall = weighed.text.title, self.size.height >= _TALL
        if choice:
            question, words = f"Whose is {title}?", choice_sentence(choice)
        else:
            question = f"Is {title} by {claim.author}? {claim.answer.upper()}."
            words = claims.reason(claim)
        self._answer.update(Text.assemble((one_line(question), "bold"), " ", one_line(words)))
        self._place.update(render([place_drawing(claim, self.size.width - 2)]))
        cautions = [
            sentence if tall else sentence.partition(": ")[0].rstrip(".") + "."
            for sentence in weighed.cautions
        ]
        sentences = [*cautions, claims.ratio_sentence(claim), claims.errors_sentence(claim)]
        if tall:
            sentences += [
                claims.impostors_sentence(weighed.judgement),
                *claims.basis(weighed.judgement),
            ]
        self._rates.update(
            ("\n" if tall else " ").join(one_line(sentence) for sentence in sentences if sentence)
        )
        self._beside.update(render(self._evidence(weighed, tall), spaced=tall))

    def _evidence(self, weighed: Weighed, tall: bool) -> list[Part]:
        claim, text = weighed.judgement.claim, weighed.text.text
        if weighed.choice:
            grid = candidates_grid(weighed.choice, None)
            return [grid if tall else Grid(grid.headers[:4], [row[:4] for row in grid.rows])]
        if tall and weighed.words:
            passages = claims.passages_grid(claim, text, weighed.passages)
            return [*passages, claims.words_grid(claim, weighed.words)]
        sides = {
            "For": [word for word in weighed.words if word.share > 0],
            "Against": [word for word in weighed.words[::-1] if word.share < 0],
        }
        parts: list[Part] = [
            f"{side}: {' '.join(_marked(word) for word in words[:5])}"
            for side, words in sides.items()
            if words
        ]
        parts += ["(+ used more than strangers do, − less)"] if parts else []
        if len(weighed.passages) > 1:
            least = min(weighed.passages, key=lambda passage: passage.score)
            parts.append(f"Least alike: {text.cite(least.start)} ({score_words(least.score)})")
        if isinstance(second := weighed.judgement.impostors, float):
            parts.append(f"General Impostors: {second * 100:.0f} rounds of 100")
        return parts

    def on_resize(self) -> None:
        self.call_after_refresh(self._redraw)

    def _redraw(self) -> None:
        if self.weighed:
            self.show(self.weighed)


def _marked(word: TellingWord) -> str:
    return ("+" if word.more else "−") + item(word.word)
