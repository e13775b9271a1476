"""Which texts and which claims a user means."""

from collections.abc import Sequence

from workbench.errors import InputError, listing
from workbench.questions.authorship.claims import VerificationOptions, claimed_author, judge_for
from workbench.questions.samples.sampler import usable_text
from workbench.study.references.own import own_references
from workbench.study.selection import fold, known
from workbench.study.snapshot import Snapshot


def asked_texts(snapshot: Snapshot, typed: Sequence[str], terms: VerificationOptions) -> list[str]:
    """With none typed, those whose author is not known."""
    if typed:
        return list(dict.fromkeys(usable_text(snapshot, each) for each in typed))
    labels = own_references(snapshot, names := snapshot.names_partition(terms.names)).labels
    if texts := [text for text in snapshot.corpus.tokens if text not in labels]:
        return texts
    cause = f'every text has a label under "{names}"'
    raise InputError(str(snapshot.folder), cause, "Name the disputed one after the study.")


def asked_claims(
    snapshot: Snapshot,
    typed: Sequence[str],
    terms: VerificationOptions,
    author: str | None = None,
    claimed: str | None = None,
    audit: bool = False,
) -> dict[str, str]:
    """Each text, and the author for whom it is claimed."""
    names, usable = snapshot.names_partition(terms.names), snapshot.corpus.tokens
    if author and claimed:
        raise InputError("--author and --claimed", "both say who is claimed", "Give one of them.")
    if audit and (typed or not author):
        raise InputError(
            "--audit", "it tests all of one author's texts", "Give --author, and no text."
        )
    if author:
        author = judge_for(snapshot, terms).author(author)
        own = [t for t in usable if fold(claimed_author(snapshot, t, names) or "") == fold(author)]
        return dict.fromkeys(own if audit else asked_texts(snapshot, typed, terms), author)
    if claimed:
        column = snapshot.labels.analyst[known(claimed, snapshot.labels.analyst)]
        supposed = {text: column[text] for text in usable if text in column}
    else:
        texts = usable if typed else usable.keys() & snapshot.disputed
        found = ((text, claimed_author(snapshot, text, names)) for text in usable if text in texts)
        supposed = {text: name for text, name in found if name}
    chosen = asked_texts(snapshot, typed, terms) if typed else list(supposed)
    if not chosen or (open_ones := [text for text in chosen if text not in supposed]):
        subject = listing(open_ones) if chosen else str(snapshot.folder)
        cause = "no author is claimed" + (f' under "{claimed}"' if claimed else "")
        raise InputError(
            subject, cause, "Give --author NAME, or a column that has one as --claimed."
        )
    return {text: supposed[text] for text in chosen}
