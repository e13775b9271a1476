"""This module says in a sentence or two what a view shows."""

from workbench.questions.explore.presentation import words
from workbench.questions.explore.result import Exploration
from workbench.questions.wording import features_named


def view_answer(seen: Exploration) -> str:
    """Return the sentences that sum up a tree or a Zeta analysis, or "" for any other kind."""
    if seen.view.kind == "zeta":
        return f"The words of {' and '.join(seen.zeta.sides)}. {words.zeta_sentence(seen.zeta)}"
    if seen.view.kind != "tree":
        return ""
    said = " ".join(words.tree_sentences(seen, drawn=False))
    if not seen.view.features:
        return said
    return f"Counting {features_named([seen.view.features])}, {said[0].lower()}{said[1:]}"
