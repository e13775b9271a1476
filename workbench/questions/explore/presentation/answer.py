"""This module says in a sentence or two what a view shows."""

from workbench.questions.explore.presentation import words
from workbench.questions.explore.result import Exploration


def view_answer(seen: Exploration) -> str:
    """Return the sentences that sum up a tree or a Zeta analysis, or "" for any other kind."""
    if seen.view.kind == "zeta":
        return f"The words of {' and '.join(seen.zeta.sides)}. {words.zeta_sentence(seen.zeta)}"
    return " ".join(words.tree_sentences(seen, drawn=False)) if seen.view.kind == "tree" else ""
