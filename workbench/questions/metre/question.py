"""This question asks how a text scans, and what its metrical habits are."""

from collections.abc import Sequence
from dataclasses import dataclass

from workbench.analysis.features.metre import Verse, verse_of
from workbench.analysis.metre.profile import HabitRate, metrical_profile
from workbench.errors import InputError, attempt
from workbench.progress import Progress
from workbench.questions.question import Question, every_text
from workbench.study.features.scansion import (
    can_be_scanned,
    file_scansion,
    first_tokens,
    own_scansion,
    verse_layer,
)
from workbench.study.references.own import own_references
from workbench.study.selection import one_of
from workbench.study.snapshot import Snapshot
from workbench.study.store.events import Shown
from workbench.study.texts.loading import StudyText
from workbench.text.metre.lines import Line
from workbench.text.metre.scansion import Scansion


@dataclass(frozen=True)
class MetreRequest:
    """This names the text or the passage to scan."""

    text: str
    rescan: bool = False  # scan it even if its file has a scansion
    author: str | None = None  # with whose works to compare it; by default, its claimed author's
    with_profile: bool = True


@dataclass(frozen=True)
class CitedLine:
    """This is one line as it is printed, cited and scanned."""

    citation: str
    token: int  # its first
    printed: str
    scansion: Line


@dataclass(frozen=True)
class Profile:
    """This gives the habits of a text's lines in its main form of verse."""

    form: str
    lines: int
    source: str  # of the scansion on which all its figures rest
    habits: Sequence[HabitRate]
    author: str | None
    known: tuple[str, ...]  # the author's texts in the same form


@dataclass(frozen=True)
class ScannedText:
    """This holds every line of a text, with its profile or the reason why it can have none."""

    text: str
    source: str
    lines: Sequence[CitedLine]
    profile: Profile | str | None  # None if it was not asked for


def _shown_scansion(item: StudyText, rescan: bool = False) -> Scansion:
    """Return a text's scansion for a reader, which is its file's if it has one."""
    if not can_be_scanned(item.text):
        cause = "only Latin and Ancient Greek verse can be scanned"
        remedy = "If it is in one of those, set its language to la or grc (--language for a file)."
        raise InputError(f'Text "{item.id}"', cause, remedy)
    return (None if rescan else file_scansion(item)) or own_scansion(item)


def _cited_lines(item: StudyText, scansion: Scansion) -> list[CitedLine]:
    """Return a scansion's lines with their citations and their words."""
    text = item.text
    return [
        CitedLine(text.cite(token), token, text.printed[line.start : line.stop], line)
        for token, line in zip(first_tokens(scansion, text), scansion.lines, strict=True)
    ]


def _run(snapshot: Snapshot, request: MetreRequest, progress: Progress) -> ScannedText:
    item = snapshot.text_of(snapshot.usable_text(request.text))
    progress("Scanning", 0, 0)
    scansion = _shown_scansion(item, request.rescan)
    profile = (
        _profile(snapshot, request, item, scansion, progress) if request.with_profile else None
    )
    return ScannedText(item.id, scansion.source, _cited_lines(item, scansion), profile)


def _profile(
    snapshot: Snapshot, request: MetreRequest, item: StudyText, shown: Scansion, progress: Progress
) -> Profile | str:
    """Describe a text's habits. Beside an author's works, all are counted as workbench scans."""
    author, texts = _authors_texts(snapshot, request, item)
    verse = Verse.of(verse_layer(shown, item.text))
    if verse.obstacle:
        return verse.obstacle
    own = Verse.of(verse_layer(own_scansion(item), item.text)) if texts else verse
    known = {}
    for done, text in enumerate(texts):
        progress("Scanning the author's works", done, len(texts))
        if (other := verse_of(snapshot.corpus, text)).is_like(own):
            known[text] = other
    verse = own if known else verse
    habits = metrical_profile(verse, list(known.values()))
    return Profile(verse.form, verse.lines, verse.source, habits, author, tuple(known))


def _authors_texts(
    snapshot: Snapshot, request: MetreRequest, item: StudyText
) -> tuple[str | None, list[str]]:
    """Return the author to compare a text with, and that author's texts from other works."""
    partition = snapshot.author_column or attempt(snapshot.names_partition)
    if isinstance(partition, InputError):
        if request.author:
            raise InputError("--author", "no text has an author", "Label some in a study.")
        return None, []
    passage, canons = snapshot.passage(item.id), own_references(snapshot, partition).canons
    host = passage.host if passage else item.id
    disputed = snapshot.disputed.get(item.id)
    author = (disputed and disputed.author) or snapshot.labels.analyst[partition].get(host)
    if request.author:
        author = one_of(request.author, list(canons), "Author")
    works = (work for work in canons.get(author or "", ()) if host not in work.texts)
    return author, [text for work in works for text in work.texts]


def _shown(snapshot: Snapshot, result: ScannedText) -> Shown | None:
    """Count only a comparison with an author's works as a result that could sway a label."""
    compared = isinstance(result.profile, Profile) and result.profile.known
    return every_text(snapshot, result) if compared else None


METRE = Question("metre", _run, _shown, borrows=lambda _: False)
