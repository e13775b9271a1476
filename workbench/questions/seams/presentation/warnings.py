"""This module lists the warnings that must stand beside the answer about a text's hands."""

from workbench.questions.seams.presentation import words
from workbench.questions.seams.result import Localization


def seam_warnings(seen: Localization) -> list[str]:
    """Return, in a sentence each, whatever could spoil the answer, the gravest first."""
    found = []
    if seen.scan.seams and seen.axis_fails:
        found.append("This search fails on works whose hands are known, so its seams prove little.")
    if seen.scan.seams and seen.unreferenced:
        found.append("With no known works to compare, a change of style is no proof of a new hand.")
    found += words.spelling_sentences(seen)
    return [*found, *(f"Left out. {error}" for error in seen.left_out)]
