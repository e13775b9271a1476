"""This module works out which texts and which claims a user means."""

from collections.abc import Sequence

from workbench.analysis.authorship.authentication import oddness
from workbench.errors import InputError, attempt, listing, suggest
from workbench.questions.authorship.request import ClaimRequest, VerificationOptions
from workbench.questions.authorship.result import ClaimResult
from workbench.study.references.own import own_references
from workbench.study.selection import fold, known, one_of
from workbench.study.snapshot import Snapshot
from workbench.study.texts.passages import host_and_range


def known_authors(snapshot: Snapshot, names: str | None) -> list[str]:
    """Return, in order, the labels that the study's undisputed texts have in a partition."""
    return sorted(set(own_references(snapshot, snapshot.names_partition(names)).labels.values()))


def known_author(snapshot: Snapshot, typed: str, names: str | None) -> str:
    """Return the label of the author whose name was typed, or raise InputError if there is none."""
    authors = known_authors(snapshot, names)
    if isinstance(author := attempt(lambda: one_of(typed, authors, "Author")), InputError):
        cause = f'no undisputed text has that label under "{snapshot.names_partition(names)}"'
        remedy = suggest(typed, authors, "Label a work of that author's.")
        raise InputError(f'Author "{typed}"', cause, remedy)
    return author


def claimed_author(snapshot: Snapshot, text: str, names: str | None = None) -> str | None:
    """Return the author for whom study.toml claims a text, or else its label, or else None.

    A passage is by default claimed for the same author as its host.
    """
    entry, marked = snapshot.disputed.get(text), snapshot.imitations.get(text)
    partition = snapshot.names_partition(names or (entry.names if entry else None))
    if author := (entry and entry.author) or snapshot.labels.analyst[partition].get(text):
        return author
    if parts := host_and_range(text, snapshot.catalogue.ids):
        return claimed_author(snapshot, parts[0], partition)
    return marked.of if marked else None


def kept_passages(snapshot: Snapshot) -> list[str]:
    """Return the ids of the passages that study.toml names as disputed."""
    return [text for text in snapshot.disputed if text not in snapshot.catalogue.ids]


def asked_texts(snapshot: Snapshot, typed: Sequence[str], names: str | None) -> list[str]:
    """Return the ids of the texts that were typed, or with none, of those of no known author."""
    if typed:
        return list(dict.fromkeys(map(snapshot.usable_text, typed)))
    labels = own_references(snapshot, names := snapshot.names_partition(names)).labels
    unknown = (text for text in snapshot.corpus.tokens if text not in labels)
    if texts := [*unknown, *kept_passages(snapshot)]:
        return texts
    cause = f'every text has a label under "{names}"'
    raise InputError(str(snapshot.folder), cause, "Name the disputed one after the study.")


def asked_claims(
    snapshot: Snapshot,
    typed: Sequence[str],
    options: VerificationOptions,
    author: str | None = None,
    claimed: str | None = None,
    audit: bool = False,
) -> list[ClaimRequest]:
    """Return a request for each claim that these arguments of `authenticate` mean.

    A claim that is asked for alone comes with its evidence.
    """
    if author and claimed:
        raise InputError("--author and --claimed", "both say who is claimed", "Give one of them.")
    if audit and (typed or not author):
        remedy = "Give --author, and no text."
        raise InputError("--audit", "it tests all of one author's texts", remedy)
    if author:
        author = known_author(snapshot, author, options.names)
        texts = (
            _texts_of(snapshot, author, options.names)
            if audit
            else asked_texts(snapshot, typed, options.names)
        )
        claims = dict.fromkeys(texts, author)
    else:
        claims = _standing_claims(snapshot, typed, options.names, claimed)
    return [ClaimRequest(text, name, options, len(claims) == 1) for text, name in claims.items()]


def _texts_of(snapshot: Snapshot, author: str, names: str | None) -> list[str]:
    claims = ((text, claimed_author(snapshot, text, names)) for text in snapshot.corpus.tokens)
    return [text for text, name in claims if fold(name or "") == fold(author)]


def _standing_claims(
    snapshot: Snapshot, typed: Sequence[str], names: str | None, claimed: str | None
) -> dict[str, str]:
    """Map each text to its author in the column `claimed`, or else to the one claimed for it."""
    texts = asked_texts(snapshot, typed, names) if typed else list(snapshot.corpus.tokens)
    if claimed:
        column = snapshot.labels.analyst[known(claimed, snapshot.labels.analyst)]
        supposed = {text: column[text] for text in texts if text in column}
    else:
        if not typed:
            disputed = snapshot.disputed
            texts = [*(text for text in texts if text in disputed), *kept_passages(snapshot)]
        claims = ((text, claimed_author(snapshot, text, names)) for text in texts)
        supposed = {text: name for text, name in claims if name}
    chosen = texts if typed else list(supposed)
    if not chosen or (unclaimed := [text for text in chosen if text not in supposed]):
        subject = listing(unclaimed) if chosen else str(snapshot.folder)
        cause = "no author is claimed" + (f' under "{claimed}"' if claimed else "")
        remedy = "Give --author NAME, or a column that has one as --claimed."
        raise InputError(subject, cause, remedy)
    return {text: supposed[text] for text in chosen}


def oddest_first(results: Sequence[ClaimResult]) -> list[ClaimResult]:
    """Sort an audit's results by how far each text lies beyond the author's other works."""
    return sorted(results, key=lambda result: oddness(result.claim))
