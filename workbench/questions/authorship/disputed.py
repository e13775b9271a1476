"""The texts that study.toml calls disputed: naming them, and all that a report says of each."""

from collections.abc import Sequence
from dataclasses import dataclass

from workbench.analysis.authorship.attribution import Attribution, TrackRecord
from workbench.analysis.authorship.choice import Choice
from workbench.analysis.samples.curves import Curves
from workbench.errors import InputError, attempt
from workbench.progress import Progress, silent
from workbench.questions.authorship.claims import (
    Judgement,
    VerificationOptions,
    claimed_author,
    judge_for,
    weigh,
)
from workbench.questions.samples.sampler import USUAL_TRIAL, Sampler, sampler_for, usable_text
from workbench.study.manifest.patches import Draft
from workbench.study.selection import fold
from workbench.study.snapshot import Snapshot
from workbench.study.store.events import Change


@dataclass(frozen=True, eq=False)
class Ascription:
    """Whose a text is: one answer, and the nearest candidate under every setting."""

    choice: Choice
    cells: Attribution
    record: TrackRecord | None
    named: Judgement | None = None  # the claim of whoever is named, for its cautions


def judged(
    snapshot: Snapshot,
    text: str,
    author: str | None,
    terms: VerificationOptions,
    among: Sequence[str],
    progress: Progress = silent,
) -> tuple[Judgement, Choice | None]:
    """With no author, whose it is, and the claim of the nearest candidate."""
    choice = None if author else judge_for(snapshot, terms, progress).choice(text, among, progress)
    claimed = choice.claims[0].author if choice else author or ""
    if isinstance(judgement := weigh(snapshot, {text: claimed}, terms, progress)[0], InputError):
        raise judgement
    return judgement, choice


def judged_as_kept(
    snapshot: Snapshot, text: str, progress: Progress = silent
) -> tuple[Judgement, Choice | None]:
    terms = VerificationOptions.of(entry := snapshot.disputed[text])
    usable_text(snapshot, text)
    author = claimed_author(snapshot, text, snapshot.names_partition(terms.names))
    return judged(snapshot, text, author, terms, entry.among, progress)


def ascribe(
    snapshot: Snapshot,
    texts: Sequence[str],
    terms: VerificationOptions,
    among: Sequence[str] = (),
    families: Sequence[str] = (),
    progress: Progress = silent,
) -> list[Ascription | InputError]:
    """Whose each text is, or why that cannot be asked. A disputed text has its own terms."""
    found: dict[str, Ascription | InputError] = {}
    waiting: dict[Sampler, dict[str, tuple[Choice, Attribution]]] = {}
    named: dict[str, Judgement] = {}
    disputed = snapshot.disputed
    for text in texts:
        entry = disputed.get(text)
        own, candidates = (
            terms.over(VerificationOptions.of(entry)),
            among or (entry.among if entry else ()),
        )
        try:
            sampler = sampler_for(snapshot, own.names, candidates, families)
            cells = sampler.attribute(text, progress)
            choice = judge_for(snapshot, own, progress).choice(text, sampler.among, progress)
            if choice.named:
                named[text], _ = judged(snapshot, text, choice.named, own, (), progress)
            waiting.setdefault(sampler, {})[text] = choice, cells
        except InputError as error:
            found[text] = error
    for sampler, each in waiting.items():  # texts that are asked about together share their fits
        records = sampler.records(list(each), progress)
        found |= {
            text: Ascription(*pair, records[text], named.get(text)) for text, pair in each.items()
        }
    return [found[text] for text in texts]


@dataclass(frozen=True, eq=False)
class Case:
    text: str
    judgement: Judgement | InputError | None  # None if it is claimed for nobody
    ascription: Ascription | InputError
    curves: Curves | InputError


def cases(snapshot: Snapshot, progress: Progress = silent) -> list[Case]:
    return [_case(snapshot, text, progress) for text in snapshot.disputed]


def _case(snapshot: Snapshot, text: str, progress: Progress) -> Case:
    terms = VerificationOptions.of(entry := snapshot.disputed[text])
    try:
        usable_text(snapshot, text)
        author = claimed_author(snapshot, text, snapshot.names_partition(terms.names))
    except InputError as error:
        return Case(text, error, error, error)
    judgement = weigh(snapshot, {text: author}, terms, progress)[0] if author else None
    sampler = attempt(lambda: sampler_for(snapshot, entry.names, entry.among))
    if isinstance(sampler, InputError):
        return Case(text, judgement, sampler, sampler)
    ascription = ascribe(snapshot, [text], terms, progress=progress)[0]
    curves = attempt(
        lambda: sampler.curves(text, USUAL_TRIAL, lambda _: progress("Sampling", 0, 0))
    )
    return Case(text, judgement, ascription, curves)


def dispute(
    snapshot: Snapshot,
    text: str,
    author: str | None,
    terms: VerificationOptions,
    among: Sequence[str],
) -> Change | None:
    """Name a text as disputed, on these terms, in place of any entry that it had."""
    draft = Draft(snapshot.folder)
    strangers = {partition: list(labels) for partition, labels in terms.strangers.items()}
    keys: dict[str, object] = {
        "text": text,
        "author": author,
        "names": terms.names,
        "among": list(among),
    }
    keys |= {"strangers": strangers, "family": terms.family}
    entry = {key: value for key, value in keys.items() if value}
    entries = draft.setdefault("disputed", [])
    place = next(iter(_places(draft, text)), len(entries))
    entries[place : place + 1] = [entry]
    summary = f"{text} was named as disputed" + (f", and claimed for {author}." if author else ".")
    patches = draft.patches()
    return Change.edit(f"dispute {text}", settings=patches, summary=summary) if patches else None


def undispute(snapshot: Snapshot, text: str) -> Change | None:
    draft = Draft(snapshot.folder)
    for place in _places(draft, text):
        del draft["disputed"][place]
        summary = f"{text} is no longer named as disputed."
        return Change.edit(f"stop disputing {text}", settings=draft.patches(), summary=summary)
    return None


def _places(draft: Draft, text: str) -> list[int]:
    return [i for i, each in enumerate(draft.manifest.disputed) if fold(each.text) == fold(text)]
