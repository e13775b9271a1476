"""This module tests claims against a study's references, and gathers what explains each answer."""

from collections.abc import Mapping, Sequence

from workbench.analysis.authorship.authentication import Authenticator, Claim
from workbench.analysis.authorship.choice import Choice, choose
from workbench.analysis.authorship.evidence import scored_passages, stranger_scores, telling_words
from workbench.analysis.authorship.impostors import Impostors
from workbench.analysis.features.language_groups import language_groups
from workbench.analysis.features.spec import WORDS, Family
from workbench.analysis.features.spelling import spelling_gaps
from workbench.analysis.features.vectoriser import Vectoriser, countable
from workbench.analysis.memo import Memo
from workbench.analysis.prepared_corpus import frozen
from workbench.analysis.references.references import References
from workbench.analysis.scorers.registry import DEFAULT_SCORER, all_scorers
from workbench.analysis.spaces.space import SEGMENT
from workbench.errors import InputError, attempt
from workbench.progress import Progress
from workbench.questions.authorship.request import VerificationOptions
from workbench.questions.authorship.result import ClaimResult, StrangerSummary
from workbench.study.references.borrowed import all_columns, all_references, all_selected
from workbench.study.selection import fold, one_of
from workbench.study.snapshot import Snapshot

_KINDS = {"genre", "form", "kind", "type", "register", "metre", "meter"}


class Verifier:
    """A verifier tests claims for one partition's authors, each among texts of its own language."""

    def __init__(
        self,
        references: References,
        strangers: frozenset[str],
        kinds: Mapping[str, Mapping[str, str]],
        family: Family,
        scorer: str,
        seed: int,
    ) -> None:
        """Take the references, of which only the texts `strangers` may serve as such.

        `kinds` holds the partitions, such as genre, in which the strangers should match the author.
        """
        self._references, self._strangers, self._kinds = references, strangers, kinds
        self._family, self._scorer, corpus = family, scorer, references.corpus
        self._language = corpus.findings(
            "language_groups", lambda: language_groups(corpus, corpus.tokens)
        )
        self._authenticators, self._impostors = Memo(4), Memo(4)
        self._seed = seed

    def _in_language_of(self, text: str) -> list[str]:
        language = self._language[text]
        return [other for other in self._references.labels if self._language[other] == language]

    def _authenticator(self, text: str) -> Authenticator:
        corpus = self._references.corpus
        Vectoriser.of(corpus, self._family, [text])  # it refuses a text that lacks the layer

        def make() -> Authenticator:
            texts = countable(corpus, self._family, self._in_language_of(text))
            references = self._references.only(texts)
            return Authenticator(references, self._strangers, self._family, self._scorer)

        return self._authenticators(self._language[text], make)

    def choice(self, text: str, authors: Sequence[str], progress: Progress) -> Choice:
        """Claim a text for each of these authors who has another work, and choose among them."""
        authenticator, claims = self._authenticator(text), []
        work, canons = authenticator.corpus.work[text], authenticator.references.canons
        for done, author in enumerate(authors):
            progress("Weighing the candidates", done, len(authors))
            if any(other.name != work for other in canons.get(author, ())):
                claims.append(authenticator.authenticate(text, author, progress))
        if not claims:
            cause = "no candidate has another work in its language"
            raise InputError(f'Text "{text}"', cause, "Label works of the candidates.")
        return choose(claims)

    def result(
        self,
        text: str,
        author: str,
        selection: Mapping[str, Sequence[str]],
        impostors_family: Family | None,
        with_evidence: bool,
        progress: Progress,
    ) -> ClaimResult:
        """Test one claim. `selection` is how the strangers were limited, for the reader's sake."""
        counted = impostors_family or self._family
        impostors = self._impostors(
            counted, lambda: Impostors(self._references.corpus, counted, self._seed)
        )
        authenticator = self._authenticator(text)
        claim, corpus = authenticator.claim(text, author, progress), authenticator.corpus
        sides = {own: author for work in claim.known for own in work.texts} | {text: text}
        in_language = len(self._in_language_of(text))
        with_evidence = with_evidence and bool(claim.strangers)
        return ClaimResult(
            claim=authenticator.judge(claim, progress),
            family=self._family,
            scorer=claim.points.scorer.description,
            strangers=StrangerSummary(
                tuple(sorted({work.author for work in claim.strangers})),
                tuple(stranger_scores(claim)),
                sum(work.borrowed for work in claim.strangers),
                dict(selection),
                self._missing_kind(claim),
            ),
            impostors=attempt(lambda: impostors.score(claim)) if claim.strangers else None,
            impostors_family=counted,
            foreign=len(self._references.labels) - in_language,
            uncountable=in_language - len(authenticator.references.labels),
            passage_tokens=claim.length * SEGMENT if claim.passages[1:] else None,
            spelling=spelling_gaps(corpus, sides),
            words=telling_words(claim) if with_evidence else (),
            passages=scored_passages(claim) if with_evidence else (),
        )

    def _missing_kind(self, claim: Claim) -> tuple[str, tuple[str, ...]] | None:
        """Find a kind of writing that is the author's and no stranger's."""
        for name, column in self._kinds.items():
            own, theirs = (
                {fold(column[t]): column[t] for work in works for t in work.texts if t in column}
                for works in (claim.known, claim.strangers)
            )
            if own and theirs and not own.keys() & theirs.keys():
                return name, tuple(sorted(own.values()))
        return None


def verifier_for(snapshot: Snapshot, options: VerificationOptions, progress: Progress) -> Verifier:
    """Return a verifier, which is the same object while the texts and the labels stand."""
    names, sheet = snapshot.names_partition(options.names), snapshot.labels.analyst
    family = snapshot.families.named([options.features])[0] if options.features else WORDS
    scorer = one_of(options.scorer or DEFAULT_SCORER, list(all_scorers()), "Scorer")
    references, seed = all_references(snapshot, names, progress), snapshot.manifest.seed
    strangers, columns = all_selected(snapshot, options.strangers), all_columns(snapshot)
    rivals = {fold(rival) for run in snapshot.targets for rival in run.rivals}
    kinds = {
        name: columns[name] for name in sheet if fold(name) in _KINDS | rivals and name != names
    }
    labelings = ((name, frozen(column)) for name, column in kinds.items())
    key = references.corpus, frozen(references.labels), strangers, family, scorer, seed, *labelings
    recent = snapshot.prepared.remember("verifiers", lambda: Memo(2))
    return recent(key, lambda: Verifier(references, strangers, kinds, family, scorer, seed))
