"""This module cleans texts without a text editor.

It finds what looks like debris, shows what a pattern would remove, and makes the edit.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from workbench.errors import InputError, listing
from workbench.progress import Progress, silent
from workbench.study.manifest.patches import Draft
from workbench.study.snapshot import Snapshot
from workbench.study.store.events import Change
from workbench.study.texts.loading import StudyText, read_all
from workbench.study.texts.split_points import bounds_of
from workbench.text.debris import debris_in, edge_lines, like_line
from workbench.text.enclitics import APART
from workbench.text.parts import matches
from workbench.text.readers.tei import ELEMENTS

_FEWEST_FILES = 3  # that must share a line before it is taken for their source's boilerplate


@dataclass(frozen=True)
class Excision:
    """This is a regular expression for text to delete, with the passages that it would remove.

    `entries` holds the ids of the entries of study.toml that it applies to, and `kind` describes
    the passages, as "Title page" does.
    """

    kind: str
    pattern: str
    entries: tuple[str, ...]
    found: tuple[str, ...]

    @property
    def words(self) -> int:
        return sum(len(passage.split()) for passage in self.found)


def excision(snapshot: Snapshot, kind: str, pattern: str, texts: Sequence[StudyText]) -> Excision:
    """Return what adding the regular expression `pattern` to `drop` would remove from some texts.

    A pattern applies to whole entries of study.toml, and so to every piece and part of these texts'
    files. `kind` describes the passages for the user.
    """
    origin, every = snapshot.history.origin, snapshot.catalogue.texts.values()
    wholes = {origin.get(text.entry.id, text.entry.id) for text in texts}
    met: dict[str, list[str]] = defaultdict(list)
    for text in (t for t in every if origin.get(t.entry.id, t.entry.id) in wholes):
        printed = text.text.printed.replace(APART, "")
        met[text.entry.id] += [match[0] for match in matches(pattern, printed, text.id)]
    hit = {origin.get(id, id) for id, passages in met.items() if passages}
    entries = tuple(id for id in met if origin.get(id, id) in hit)
    if fixed := _fixed(snapshot, pattern) & set(entries):
        cause = "it is a range of tokens, which this would shift"
        raise InputError(
            listing(fixed), cause, "Clean a text before you split it: u undoes a split."
        )
    return Excision(kind, pattern, entries, tuple(passage for id in entries for passage in met[id]))


def _fixed(snapshot: Snapshot, pattern: str) -> set[str]:
    """Return the ids of the entries whose range of tokens would be shifted by a drop pattern.

    The parts of a split text stay on their words, unless the pattern removes a whole end of the
    text.
    """
    following = () if pattern.startswith("(?s)") else bounds_of(snapshot.manifest, snapshot.history)
    return {
        entry.id for entry in snapshot.manifest.text if entry.tokens and entry.id not in following
    }


def suspected_debris(snapshot: Snapshot, progress: Progress = silent) -> list[Excision]:
    """Propose patterns that would remove what is not the author's text, such as title pages.

    TEI files are not searched, because their markup already says what is text.
    """
    texts = [t for t in snapshot.catalogue.texts.values() if ELEMENTS not in t.contents]
    suspects: dict[tuple[str, str], list[StudyText]] = defaultdict(list)
    shared: dict[str, list[StudyText]] = defaultdict(list)
    for done, text in enumerate(texts):
        progress(f"Looking through {text.id}", done, len(texts))
        for kind, pattern in debris_in(text.text.printed):
            if text.entry.id not in _fixed(snapshot, pattern) and not (
                text.piece and kind == "Title page"
            ):
                suspects[kind, pattern].append(text)
        # A line with a verse reference is text, even if it is a greeting that every letter has.
        cited = any(level.name == "verse" for level in text.text.levels)
        for line in () if text.entry.tokens or cited else edge_lines(text.text.printed):
            shared[like_line(line)].append(text)
    for pattern, affected in sorted(shared.items()):
        if len({text.file for text in affected}) >= _FEWEST_FILES:
            suspects["Line that many files share", pattern] = affected
    excisions = (
        excision(snapshot, kind, pattern, affected)
        for (kind, pattern), affected in suspects.items()
    )
    return [proposed for proposed in excisions if proposed.found]


def clean(snapshot: Snapshot, excisions: Sequence[Excision]) -> Change | None:
    """Return the edit that adds the excisions' patterns to study.toml, or None if none matches.

    A text that was verified stays verified, because the user has seen what is removed.
    """
    if not (excisions := [removal for removal in excisions if removal.found]):
        return None
    # An end of the text is found by the words beside it, which another pattern might remove.
    excisions = sorted(excisions, key=lambda removal: not removal.pattern.startswith("(?s)"))
    draft, places = Draft(snapshot.folder), set()
    for place, entry in enumerate(draft.manifest.text):
        for removal in (removal for removal in excisions if entry.id in removal.entries):
            had = draft["text"][place].get("drop", [])
            draft["text"][place]["drop"] = [
                *([had] if isinstance(had, str) else had),
                removal.pattern,
            ]
            places.add(place)
    ids = listing(dict.fromkeys(id for removal in excisions for id in removal.entries))
    kinds = listing(dict.fromkeys(removal.kind.lower() for removal in excisions))
    summary = f"Cleaned {ids}: {kinds} ({sum(removal.words for removal in excisions):,} words)."
    return _still_verified(snapshot, draft, places, f"clean {ids:.40}", summary)


def unify(snapshot: Snapshot, options: Sequence[str]) -> Change | None:
    """Return the edit that sets the study's spelling options, or None if they are unchanged."""
    draft = Draft(snapshot.folder)
    if tuple(options) == draft.manifest.unify:
        return None
    draft["unify"] = list(options) or None
    what = f"the spelling options became {listing(options) or 'none'}"
    places = set(range(len(draft.manifest.text)))
    return _still_verified(snapshot, draft, places, what, f"{what.capitalize()}.")


def _still_verified(
    snapshot: Snapshot, draft: Draft, places: set[int], what: str, summary: str
) -> Change:
    """Return the draft's changes as an edit that keeps the verified texts verified.

    `places` holds the indices of the `[[text]]` entries that the changes affect, which are read
    again. `what` and `summary` describe the edit.
    """
    after, rules = draft.saved(draft.patches())[1], {}
    settings = after.model_copy(
        update={"text": tuple(after.text[place] for place in sorted(places))}
    )
    bounds = bounds_of(after, snapshot.history)
    for id, text in read_all(snapshot.folder, settings, silent, bounds):
        if isinstance(text, InputError):
            if id not in snapshot.catalogue.unreadable:
                raise text
        elif id in snapshot.catalogue.texts and snapshot.catalogue.status(id) == "verified":
            rules[id] = text.rules
            if text.opens_as_expected is False:
                draft["text"][after.text.index(text.entry)]["opens"] = text.opening
    return Change.edit(what, settings=draft.patches(), rules=rules, summary=summary)
