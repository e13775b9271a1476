"""This module puts running text together from the pieces that markup leaves."""

import re
from unicodedata import normalize

from workbench.text.document import Dropped

_HYPHENS = ("-", "‐", "¬", "⸗", "\xad")
_BROKEN_WORD = re.compile(r"(?<=[-‐¬⸗\xad])[^\S\n]*\n\s*(?=\S)")


class Typesetter:
    """This joins pieces of text. White space waits for the next word, so it can be cancelled."""

    def __init__(self) -> None:
        self.length = 0
        self.dropped: list[Dropped] = []
        self._pieces = [""]
        self._waiting = ""
        self._joining = False
        self._word_ends = False

    def text(self) -> str:
        return "".join(self._pieces)

    def write(self, text: str) -> None:
        if text[:1].isspace():
            self.space(" ")
        if not (lines := [" ".join(line.split()) for line in _BROKEN_WORD.split(text)])[0]:
            return
        piece = normalize("NFC", "\n".join(lines))
        if self._word_ends and piece[0].isalpha() and not self._waiting:
            self._waiting = " "
        piece = self._waiting + piece if self.length else piece
        self._pieces.append(piece)
        self.length += len(piece)
        self._joining = self._word_ends = False
        self._waiting = " " if text[-1].isspace() else ""
        if "\n" in text[len(text.rstrip()) :]:
            self.may_break()

    def space(self, space: str) -> None:
        """Ask for a space, a line end or a blank line, unless something wider is waiting."""
        if not self._joining and (
            space.count("\n") > self._waiting.count("\n") or not self._waiting
        ):
            self._waiting = space

    def block(self, space: str) -> None:
        self._joining = False
        self.space(space)

    def end_word(self) -> None:
        self._word_ends = not self._joining and self._pieces[-1][-1:].isalpha()

    def end_numeral(self) -> None:
        """Mark the end of a Greek numeral, so that its stroke is not taken for an elision."""
        if self._pieces[-1].endswith(tuple("'’ʼ᾽´")):
            self._pieces[-1] = f"{self._pieces[-1][:-1]}\u02b9"

    def may_break(self) -> None:
        """Note that a line may have ended here, as it did if a hyphen stands before this place."""
        if self._pieces[-1].endswith(_HYPHENS):
            self.space("\n")

    def join(self) -> None:
        """Cancel any waiting white space, so that the present word goes on."""
        self._waiting, self._word_ends, self._joining = "", False, False
        self.may_break()
        self._joining = True

    def break_word(self) -> None:
        """End the line and the word too, even after a hyphen."""
        if self._pieces[-1].endswith(_HYPHENS):
            self._pieces.append(" \u2060")  # no word is joined across this
            self.length += 2
        self.block("\n")

    def omit(self, reason: str, text: str, once_read: bool = False) -> None:
        if text.strip():
            self.dropped.append(Dropped.of(self.length, reason, text, once_read))
