"""This module gathers the Home tab's answers, each with its warnings and a small picture."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from rich.text import Text

from workbench.analysis.samples.signal import read_signal
from workbench.errors import InputError, attempt
from workbench.questions.authorship.cases import claim_or_choice
from workbench.questions.authorship.claim_selection import claimed_author
from workbench.questions.authorship.presentation import claims
from workbench.questions.authorship.presentation.answer import whose_answer
from workbench.questions.authorship.request import VerificationOptions
from workbench.questions.authorship.result import ChoiceResult
from workbench.questions.dating.presentation import words as dating
from workbench.questions.dating.question import reported_chronologies
from workbench.questions.explore.presentation.answer import view_answer
from workbench.questions.explore.presentation.words import view_notes
from workbench.questions.explore.question import EXPLORE
from workbench.questions.explore.settings import kept_views, view_of
from workbench.questions.runner import Runner
from workbench.questions.samples.presentation.curves import curve_notes, reading_sentence
from workbench.questions.samples.question import SAMPLE_SIZE, SampleSizeRequest
from workbench.questions.seams.presentation.answer import division_answer, division_cautions
from workbench.questions.seams.saved_analyses import kept_divisions
from workbench.questions.topics import Topic
from workbench.study.references.own import own_references, works_by_author
from workbench.tui.naming import Naming
from workbench.tui.panes.home import pictures

_MOST_SHOWN = 2
_LARGEST_TREE = 300  # texts; a larger tree is computed only when the user asks for it


@dataclass(frozen=True)
class Reply:
    """This is one answer to a question. `picture` draws it in a given width."""

    said: str
    warnings: Sequence[str] = ()
    picture: Callable[[int], Text] | None = None
    texts: Sequence[str] = ()  # the study's warnings about these texts bear on it too


def kept_answers(runner: Runner, names: Naming) -> Iterator[tuple[Topic, list[Reply]]]:
    """Yield questions with their answers from what is kept for the report, quickest first."""
    yield Topic.WHOSE, _whose(runner)
    yield Topic.PARTS, _parts(runner, names)
    yield Topic.WHEN, _dates(runner)
    yield Topic.LIKE, _views(runner, names)
    yield Topic.LENGTH, _length(runner)


def _with_rest(replies: list[Reply], total: int) -> list[Reply]:
    """Return the first few replies, the last of them saying how many more there are."""
    shown = replies[:_MOST_SHOWN]
    if more := total - len(shown):
        shown[-1] = replace(shown[-1], said=f"{shown[-1].said} Its tab has {more:,} more.")
    return shown


def _whose(runner: Runner) -> list[Reply]:
    snapshot = runner.snapshot

    def reply(text: str) -> Reply:
        result = claim_or_choice(
            runner, text, claimed_author(snapshot, text), VerificationOptions()
        )
        claim = result.nearest if isinstance(result, ChoiceResult) else result
        said = whose_answer(snapshot.title_of(text), result)
        return Reply(said, claims.cautions(claim), partial(pictures.of_claim, claim), [text])

    tried = (attempt(partial(reply, text)) for text in [*snapshot.disputed][:_MOST_SHOWN])
    replies = [Reply(str(r)) if isinstance(r, InputError) else r for r in tried]
    return _with_rest(replies, len(snapshot.disputed))


def _parts(runner: Runner, names: Naming) -> list[Reply]:
    return [
        Reply(str(seen))
        if isinstance(seen, InputError)
        else Reply(
            division_answer(seen),
            [*division_cautions(seen)],
            partial(pictures.of_hands, seen, names),
            seen.text.ids,
        )
        for seen in kept_divisions(runner)
    ]


def _dates(runner: Runner) -> list[Reply]:
    replies = []
    for result in reported_chronologies(runner):
        if isinstance(result, InputError):
            replies.append(Reply(str(result)))
            continue
        picture = partial(pictures.of_timeline, result)
        replies += [
            Reply(said, [*dating.cautions(result)], picture) for said in dating.answers(result)
        ]
    return _with_rest(replies, len(replies))


def _views(runner: Runner, names: Naming) -> list[Reply]:
    """Answer from the kept views, or else from a tree, if the study suits one and is not large."""
    views, snapshot = kept_views(runner.snapshot), runner.snapshot
    if not views and works_by_author(snapshot)[1:] and len(snapshot.catalogue.ids) <= _LARGEST_TREE:
        views = [view_of(kind="tree")]
    return [
        Reply(said, [*view_notes(seen)], partial(pictures.of_view, seen, names))
        for seen in runner.ask_each(EXPLORE, views)
        if not isinstance(seen, InputError) and (said := view_answer(seen))
    ]


def _length(runner: Runner) -> list[Reply]:
    """Measure how long a sample must be, on a known work of a disputed text's supposed author.

    That is the work nearest to it in length. A text that is claimed for nobody is sampled itself.
    """
    snapshot, requests = runner.snapshot, []
    for text in [*snapshot.disputed][:1]:
        author, names = attempt(partial(claimed_author, snapshot, text)), snapshot.author_column
        labels = own_references(snapshot, names).labels if names else {}
        sizes = snapshot.corpus.length
        known = (own for own, label in labels.items() if label == author and own in sizes)
        gaps = {own: abs(sizes[own] - sizes.get(text, 0)) for own in known}
        requests.append(SampleSizeRequest(min(gaps, key=gaps.__getitem__, default=text)))
    return [
        Reply(
            f"{runner.snapshot.title_of(curves.text)}. "
            + reading_sentence(curves, read_signal(curves)),
            [*curve_notes(curves)],
            partial(pictures.of_samples, curves),
        )
        for curves in runner.ask_each(SAMPLE_SIZE, requests)
        if not isinstance(curves, InputError)
    ]
