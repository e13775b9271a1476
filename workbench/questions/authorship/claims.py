"""Asking a study whether a text is by an author, and whose it is."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial

from workbench.analysis.authorship.authentication import Authentication, Authenticator, oddest_first
from workbench.analysis.authorship.choice import Choice, choose
from workbench.analysis.authorship.known import KnownWorks
from workbench.analysis.features.language_groups import language_groups
from workbench.analysis.features.spec import WORDS, Family
from workbench.analysis.features.spelling import SpellingGap, spelling_gaps
from workbench.analysis.memo import Memo
from workbench.analysis.prepared_corpus import frozen
from workbench.analysis.references.references import References
from workbench.errors import InputError, attempt, suggest
from workbench.progress import Progress, silent
from workbench.study.manifest.disputed import DisputedEntry
from workbench.study.references.borrowed import all_columns, all_references, all_selected
from workbench.study.selection import fold, one_of
from workbench.study.snapshot import Snapshot

_KINDS = {"genre", "form", "kind", "type", "register", "metre", "meter"}


@dataclass(frozen=True)
class VerificationOptions:
    """How claims are to be weighed. What is left out is as the study's question has it."""

    names: str | None = None
    strangers: Mapping[str, Sequence[str]] = field(default_factory=dict)
    family: str | None = None  # for General Impostors

    @classmethod
    def of(cls, entry: DisputedEntry | None) -> "VerificationOptions":
        return cls(entry.names, entry.strangers, entry.family) if entry else cls()

    def over(self, other: "VerificationOptions") -> "VerificationOptions":
        """With the other's, where these say nothing."""
        strangers = self.strangers or other.strangers
        return VerificationOptions(
            self.names or other.names, strangers, self.family or other.family
        )


@dataclass(frozen=True, eq=False)
class Judgement:
    """An answer, with all that a reader must be told beside it."""

    claim: Authentication
    family: Family
    impostors: float | InputError | None
    lacking: tuple[str, Sequence[str]] | None  # a partition, and the author's labels in it
    foreign: int  # labelled texts in another language
    selection: Mapping[str, Sequence[str]]

    @cached_property
    def spelling(self) -> list[SpellingGap]:
        claim = self.claim
        labels = {text: claim.author for work in claim.known for text in work.texts}
        return spelling_gaps(claim.weighing.space.known.corpus, labels | {claim.text: claim.text})


class Judge:
    """One partition's authors, each among the texts of its own language."""

    def __init__(
        self,
        references: References,
        names: str,
        strangers: frozenset[str],
        kinds: Mapping[str, Mapping[str, str]],
        seed: int,
    ) -> None:
        """`strangers` are the texts that may be such; `kinds` has the columns like genre."""
        self.references, self.names, self._strangers = references, names, strangers
        self._kinds, self._seed = kinds, seed
        self.labels = {
            t: name for t, name in references.labels.items() if t not in references.borrowed
        }
        self.authors = sorted(set(self.labels.values()))
        corpus = references.corpus
        self._tongue = corpus.findings(
            "language_groups", lambda: language_groups(corpus, corpus.tokens)
        )
        self._authenticators, self._claims = Memo(4), Memo(256)

    def author(self, typed: str) -> str:
        if isinstance(found := attempt(lambda: one_of(typed, self.authors, "Author")), InputError):
            cause = f'no undisputed text has that label under "{self.names}"'
            remedy = suggest(typed, self.authors, "Label a work of that author's.")
            raise InputError(f'Author "{typed}"', cause, remedy)
        return found

    def _authenticator(self, text: str) -> Authenticator:
        references, tongue = self.references, self._tongue[text]

        def make() -> Authenticator:
            labels = {t: name for t, name in references.labels.items() if self._tongue[t] == tongue}
            known = KnownWorks(references.corpus, labels, references.borrowed, self._strangers)
            return Authenticator(known, self._seed)

        return self._authenticators(tongue, make)

    def claim(self, text: str, author: str, progress: Progress = silent) -> Authentication:
        own = self._authenticator(text)
        return self._claims((text, author), lambda: own.authenticate(text, author, progress))

    def choice(self, text: str, among: Sequence[str] = (), progress: Progress = silent) -> Choice:
        known, claims = self._authenticator(text).known, []
        for done, author in enumerate(authors := [*map(self.author, among)] or self.authors):
            progress("Weighing the candidates", done, len(authors))
            if any(w.name != known.corpus.work[text] for w in known.canons.get(author, ())):
                claims.append(self.claim(text, author, progress))
        if not claims:
            cause = "no candidate has another work in its language"
            raise InputError(f'Text "{text}"', cause, "Label works of the candidates.")
        return choose(claims)

    def judgement(
        self, claim: Authentication, family: Family, selection: Mapping[str, Sequence[str]]
    ) -> Judgement:
        own = self._authenticator(claim.text)
        impostors = attempt(lambda: own.impostors(claim, family))
        foreign = len(self.references.labels) - len(own.known.labels)
        return Judgement(claim, family, impostors, self._lacking(claim), foreign, selection)

    def _lacking(self, claim: Authentication) -> tuple[str, list[str]] | None:
        """A kind of writing that is the author's and no stranger's."""
        for name, column in self._kinds.items() if claim.strangers else ():
            own, theirs = (
                {fold(column[t]): column[t] for work in works for t in work.texts if t in column}
                for works in (claim.known, claim.strangers)
            )
            if own and theirs and not own.keys() & theirs.keys():
                return name, sorted(own.values())
        return None


def judge_for(snapshot: Snapshot, terms: VerificationOptions, progress: Progress = silent) -> Judge:
    """The same object while the texts and the labels stand."""
    names, sheet = snapshot.names_partition(terms.names), snapshot.labels.analyst
    references, seed = all_references(snapshot, names, progress), snapshot.manifest.seed
    strangers, columns = all_selected(snapshot, terms.strangers), all_columns(snapshot)
    rivals = {fold(rival) for run in snapshot.targets for rival in run.rivals}
    kinds = {
        name: columns[name] for name in sheet if fold(name) in _KINDS | rivals and name != names
    }
    labelings = ((name, frozen(column)) for name, column in kinds.items())
    key = references.corpus, names, frozen(references.labels), strangers, seed, *labelings
    kept = snapshot.prepared.remember("judges", lambda: Memo(2))
    return kept(key, lambda: Judge(references, names, strangers, kinds, seed))


def claimed_author(snapshot: Snapshot, text: str, partition: str) -> str | None:
    """The author that study.toml claims for a text, or else its label."""
    entry = snapshot.disputed.get(text)
    return (entry and entry.author) or snapshot.labels.analyst[partition].get(text)


def weigh(
    snapshot: Snapshot,
    claims: Mapping[str, str],
    terms: VerificationOptions,
    progress: Progress = silent,
) -> list[Judgement | InputError]:
    """Each text for its claimed author, or why it cannot be. A disputed text has its own terms."""
    judges: dict[str, Judge] = {}
    disputed = snapshot.disputed

    def one(text: str, author: str) -> Judgement:
        own = terms.over(VerificationOptions.of(disputed.get(text)))
        if (key := repr(own)) not in judges:
            judges[key] = judge_for(snapshot, own, progress)
        family = snapshot.families.named([own.family])[0] if own.family else WORDS
        claim = judges[key].claim(text, judges[key].author(author), progress)
        return judges[key].judgement(claim, family, own.strangers)

    found = []
    for done, pair in enumerate(claims.items()):
        progress("Weighing the claims", done, len(claims))
        found.append(attempt(partial(one, *pair)))
    return found


def ranked(judgements: Sequence[Judgement]) -> list[Judgement]:
    """The oddest first."""
    by_claim = {each.claim: each for each in judgements}
    return [by_claim[claim] for claim in oddest_first(list(by_claim))]
