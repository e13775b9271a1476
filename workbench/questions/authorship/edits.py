"""These edits name a text as disputed or as an imitation in study.toml, or take that away."""

from collections.abc import Sequence

from workbench.errors import InputError
from workbench.questions.authorship.request import VerificationOptions
from workbench.study.manifest.patches import Draft
from workbench.study.selection import fold
from workbench.study.snapshot import Snapshot
from workbench.study.store.events import Change


def dispute(
    snapshot: Snapshot,
    text: str,
    author: str | None,
    options: VerificationOptions,
    among: Sequence[str],
) -> Change | None:
    """Name a text as disputed, with these options, in place of any entry that it had."""
    draft = Draft(snapshot.folder)
    strangers = {partition: list(labels) for partition, labels in options.strangers.items()}
    keys: dict[str, object] = {
        "text": text,
        "author": author,
        "names": options.names,
        "among": list(among),
    }
    keys |= {"strangers": strangers, "family": options.family}
    keys |= {"features": options.features, "scorer": options.scorer}
    entry = {key: value for key, value in keys.items() if value}
    entries = draft.setdefault("disputed", [])
    place = next(iter(_places(draft, text)), len(entries))
    entries[place : place + 1] = [entry]
    summary = f"{text} was named as disputed" + (f", and claimed for {author}." if author else ".")
    patches = draft.patches()
    return Change.edit(f"dispute {text}", settings=patches, summary=summary) if patches else None


def undispute(snapshot: Snapshot, text: str) -> Change | None:
    """Take a text's entry out of those that are disputed, if it has one."""
    draft = Draft(snapshot.folder)
    for place in _places(draft, text):
        del draft["disputed"][place]
        summary = f"{text} is no longer named as disputed."
        return Change.edit(f"stop disputing {text}", settings=draft.patches(), summary=summary)
    return None


def mark_imitation(snapshot: Snapshot, text: str, author: str) -> Change:
    """Mark a text as known not to be an author's, or take that mark away if it has it."""
    if snapshot.passage(text):
        cause = "only a whole text can be marked as an imitation"
        raise InputError(text, cause, "Split it from its host first.")
    draft = Draft(snapshot.folder)
    entries, marked = draft.setdefault("imitation", []), draft.manifest.imitation
    place = next((i for i, e in enumerate(marked) if fold(e.text) == fold(text)), len(entries))
    if marked[place:] and fold(marked[place].of) == fold(author):
        del entries[place]
        summary = f"{text} is no longer marked as not {author}'s."
        return Change.edit(f"unmark {text}", settings=draft.patches(), summary=summary)
    entries[place : place + 1] = [{"text": text, "of": author}]
    summary = f"{text} was marked as not {author}'s, and is a control in claims for that author."
    return Change.edit(f"mark {text} as an imitation", settings=draft.patches(), summary=summary)


def _places(draft: Draft, text: str) -> list[int]:
    return [i for i, entry in enumerate(draft.manifest.disputed) if fold(entry.text) == fold(text)]
