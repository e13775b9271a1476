"""This module builds the concordance of a marker word that Zeta has found."""

from workbench.analysis.explore.zeta import Marker, marker_places
from workbench.progress import Progress
from workbench.questions.concordance.presentation import Line, line_at
from workbench.questions.explore.result import Exploration
from workbench.study.snapshot import Snapshot

_LINES, _TEXTS = 300, 15  # about how many lines to show, and the most texts from each side


def marker_lines(
    snapshot: Snapshot, seen: Exploration, marker: Marker, progress: Progress
) -> tuple[int, dict[tuple[str, int], Line]]:
    """Return a count and a concordance of a word that Zeta found one of two labels to prefer.

    The count is over the texts of both labels. The lines are sampled from all through the texts,
    and the label that prefers the word comes first. They map (text, token position) to (words
    before, word, words after).
    """
    zeta = seen.zeta
    places = marker_places(snapshot.corpus, zeta, marker)
    sides = zeta.sides if marker.zeta > 0 else zeta.sides[::-1]
    texts = [[text for text in places if seen.labels.get(text) == side] for side in sides]
    shown = [text for own in texts for text in own[:_TEXTS]]
    lines: dict[tuple[str, int], Line] = {}
    for done, text in enumerate(shown):
        progress("Finding the word", done, len(shown))
        some = places[text][:: -(-len(places[text]) * len(shown) // _LINES)].tolist()
        printed = snapshot.catalogue.texts[text].text
        lines |= {(text, token): line_at(printed, token) for token in some}
    return sum(len(places[text]) for own in texts for text in own), lines
