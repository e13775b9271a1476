"""This module defines what a user can ask about the hands in one text."""

from dataclasses import dataclass

from workbench.analysis.features.windows import Windows
from workbench.analysis.seams.scanner import Pair
from workbench.analysis.seams.unknown import MOST_HANDS, TOKENS_A_HAND
from workbench.analysis.segmenters.seam import SHORTEST_TEXT
from workbench.errors import InputError


@dataclass(frozen=True)
class LocalizeRequest:
    """This says which text to divide, among which authors (hands), and how to draw its curve.

    `between` names two labels, and `among` names any number. By default two labels near the text
    are chosen. The search uses no known works by the candidates if there are not two, if
    `no_references` is set, or if only the number of `hands` is given.
    """

    text: str
    between: Pair | None = None
    partition: str | None = None
    axis: str | None = None
    family: str | None = None  # if None, the target's; or for the contrast axis, its own
    window: int = Windows.size
    step: int = Windows.step
    among: tuple[str, ...] = ()
    no_references: bool = False
    hands: int | None = None  # how many, if that is known
    by: str | None = None  # a level, such as scene
    against: str | None = None  # a scholar's division, written out

    @property
    def unreferenced(self) -> bool:
        """This is true if the request asks for a search that uses no work as a reference."""
        return self.no_references or bool(self.hands and not (self.among or self.between))

    def check(self, tokens: int) -> None:
        """Raise InputError if the request conflicts with itself, or with a text of this length."""
        if sum(map(bool, (self.between, self.among, self.no_references))) > 1:
            remedy = "Give only one of them."
            raise InputError("--between, --among and --no-references", "they conflict", remedy)
        if (self.among or self.unreferenced or self.by or self.against) and tokens < SHORTEST_TEXT:
            cause = f"it has {tokens:,} tokens, and dividing a text takes {SHORTEST_TEXT:,}"
            raise InputError(
                self.text, cause, "Ask whose the whole is, with `workbench attribute`."
            )
        if self.hands is None:
            return
        if not 2 <= self.hands <= (most := min(max(tokens // TOKENS_A_HAND, 2), MOST_HANDS)):
            cause = f"a text of {tokens:,} tokens can be divided among 2 to {most}"
            raise InputError(f"{self.hands:,} hands", cause, "Ask for such a number, or for none.")
        if (
            named := len({hand.partition("=")[0] for hand in self.among or self.between or ()})
        ) and self.hands != max(named, 2):
            remedy = "Name every hand, or leave out the number."
            raise InputError(f"{self.hands} hands", f"{named} are named", remedy)
