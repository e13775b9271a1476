"""This module defines the exploratory questions, whose request is a view's settings."""

from collections.abc import Iterator
from dataclasses import replace

from workbench.analysis.explore.table import FrequencyTable, following, nearest_three
from workbench.analysis.explore.zeta import zeta_between
from workbench.progress import Progress
from workbench.questions.explore.result import Exploration, Frequencies
from workbench.questions.explore.settings import ViewSettings
from workbench.questions.question import Question, last_stage
from workbench.study.manifest.views import ViewEntry
from workbench.study.references.own import own_references
from workbench.study.snapshot import Snapshot
from workbench.study.store.events import Shown

STEADY_LENGTH = 2000  # words, under which a text's place varies much by chance


def _blank(snapshot: Snapshot, settings: ViewSettings) -> Exploration:
    """Return a result that holds an analysis's texts and labels, with nothing yet computed."""
    corpus, texts = snapshot.corpus, set(settings.texts)
    pairs = ((overlap.first, overlap.second) for overlap in corpus.overlaps if overlap.joins)
    return Exploration(
        view=settings.view,
        settled=settings.settled(),
        texts=settings.texts,
        titles=[snapshot.title_of(text) for text in settings.texts],
        family=settings.family,
        sheet=settings.sheet,
        partition=settings.partition,
        alpha=snapshot.manifest.thresholds.alpha,
        asked=settings.asked,
        foreign=settings.foreign,
        twins=[pair for pair in pairs if texts.issuperset(pair)],
        short=[text for text in settings.texts if corpus.length[text] < STEADY_LENGTH],
    )


def _counted(snapshot: Snapshot, settings: ViewSettings) -> tuple[Exploration, FrequencyTable]:
    table = FrequencyTable.of(snapshot.corpus, settings.texts, settings.family)
    lengths = tuple(sorted({min(length, len(table.items)) for length in settings.asked}))
    return replace(_blank(snapshot, settings), lengths=lengths), table


def _stages(snapshot: Snapshot, view: ViewEntry, progress: Progress) -> Iterator[Exploration]:
    """Compute the exploratory analysis that `view` describes, and yield its result.

    A tree is yielded twice: first as soon as it can be drawn, and then with the support of its
    branches and the tests of whether it follows the labels.
    """
    settings = ViewSettings(snapshot, view)
    if view.kind == "zeta":
        labels = own_references(snapshot, settings.partition).labels
        asked = labels, settings.sides(), settings.family, view.segment
        zeta = zeta_between(snapshot.corpus, settings.texts, *asked, progress)
        yield replace(_blank(snapshot, settings), markers=zeta)
        return
    drawn, table = _counted(snapshot, settings)
    method, lengths = view.method, drawn.lengths
    if view.kind != "map" or len(drawn.texts) > 2:
        drawn = replace(drawn, clustering=table.tree(method, lengths))
    square = table.square(method, lengths[-1])
    drawn = replace(drawn, neighbours=nearest_three(square), resamplings=table.resamplings)
    if view.kind == "map":
        yield replace(drawn, square=square)
    elif view.kind == "tree":
        yield drawn
        yield _tested(drawn, table, settings, snapshot.manifest.seed, progress)
    else:
        coordinates = table.projection(method if view.kind == "mds" else None, lengths[-1])
        yield replace(drawn, coordinates=coordinates)


def _tested(
    drawn: Exploration, table: FrequencyTable, settings: ViewSettings, seed: int, progress: Progress
) -> Exploration:
    followings, method = {}, drawn.view.method
    for done, (name, labels) in enumerate(drawn.sheet.items()):
        progress("Shuffling the labels", done, len(drawn.sheet))
        authors = settings.author_groups(name)
        if test := following(table, drawn.tree, labels, seed, drawn.alpha, authors):
            followings[name] = test
    return replace(
        drawn,
        followings=followings,
        support=table.support(method, drawn.lengths, seed, progress),
        network=table.network(method, drawn.lengths),
    )


def _frequencies(snapshot: Snapshot, view: ViewEntry, progress: Progress) -> Frequencies:
    about, table = _counted(snapshot, ViewSettings(snapshot, view))
    length = about.lengths[-1]
    return Frequencies(about, table.items[:length], table.rates[:, :length])


EXPLORE = Question(
    "explore",
    last_stage(_stages),
    shown=lambda snapshot, result: Shown.of(result.texts),
    borrows=lambda result: False,
    run_in_stages=_stages,
)
# A table of frequencies tests no label, so the journal need not note that it was shown.
FREQUENCIES = Question(
    "frequencies", _frequencies, shown=lambda *_: None, borrows=lambda result: False
)
