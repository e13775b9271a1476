"""This module tests claims against a study's references, and gathers what explains each answer."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from workbench.analysis.authorship.authentication import Authentication, Authenticator
from workbench.analysis.authorship.choice import Choice, choose
from workbench.analysis.authorship.claims import Claim
from workbench.analysis.authorship.departures import Departure, departures
from workbench.analysis.authorship.evidence import (
    TellingWord,
    scored_passages,
    stranger_scores,
    telling_words,
)
from workbench.analysis.authorship.habits import style_words
from workbench.analysis.authorship.impostors import Impostors
from workbench.analysis.authorship.windows import window_rank
from workbench.analysis.authorship.witnesses import COMMON_WORDS, GRAMMAR
from workbench.analysis.dating.contemporaries import (
    OfItsTime,
    allowing_for_time,
    compare_with_its_time,
)
from workbench.analysis.dating.dates import Date, read_dates
from workbench.analysis.dating.periods import years_in
from workbench.analysis.dating.years import work_years
from workbench.analysis.features.language_groups import corpus_languages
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
from workbench.questions.authorship.result import ClaimResult, PassageRanks, StrangerSummary
from workbench.study.references.borrowed import all_columns, all_references, all_selected
from workbench.study.selection import fold, one_of
from workbench.study.snapshot import Snapshot
from workbench.study.texts.passages import CitedPassage

_KINDS = {"genre", "form", "kind", "type", "register", "metre", "meter"}


@dataclass(frozen=True, eq=False)
class Grounds:
    """This is all that a study gives to the test of a claim."""

    references: References
    strangers: frozenset[str]  # the references that may serve as such
    kinds: Mapping[str, Mapping[str, str]]
    """These are the partitions, such as genre, in which the strangers should match the author."""
    imitations: Mapping[str, Sequence[str]]  # the texts marked as not each author's
    family: Family
    scorer: str
    seed: int
    passage: CitedPassage | None  # one that the corpus has for this question alone
    dates: Mapping[str, str]  # as they were typed


class Verifier:
    """A verifier tests claims for one partition's authors, each among texts of its own language."""

    def __init__(self, grounds: Grounds) -> None:
        self._grounds, self._references = grounds, grounds.references
        self._family, passage = grounds.family, grounds.passage
        hosts = {passage.id: passage.host} if passage else {}
        self._language = corpus_languages(grounds.references.corpus, hosts)
        self._authenticators, self._impostors = Memo(4), Memo(4)
        self._dates = read_dates(grounds.dates)

    def _in_language_of(self, text: str) -> list[str]:
        language = self._language[text]
        return [other for other in self._references.labels if self._language[other] == language]

    def _authenticator(self, text: str) -> Authenticator:
        corpus = self._references.corpus
        Vectoriser.of(corpus, self._family, [text])  # it refuses a text that lacks the layer

        def make() -> Authenticator:
            texts = countable(corpus, self._family, self._in_language_of(text))
            grounds, language = self._grounds, self._language[text]
            genres = {
                name: {text: fold(label) for text, label in column.items()}
                for name, column in grounds.kinds.items()
                if fold(name) in _KINDS
            }
            imitations = {
                author: [t for t in marked if self._language[t] == language]
                for author, marked in grounds.imitations.items()
            }
            references = self._references.only(texts)
            return Authenticator(
                references, grounds.strangers, self._family, grounds.scorer, genres, imitations
            )

        return self._authenticators(self._language[text], make)

    def choice(self, text: str, authors: Sequence[str], progress: Progress) -> Choice:
        """Claim a text for each of these authors who has another work, and choose among them."""
        authenticator, claims = self._authenticator(text), []
        work, canons = authenticator.corpus.work[text], authenticator.references.canons
        for done, author in enumerate(authors):
            progress("Weighing the candidates", done, len(authors))
            if any(other.name != work for other in canons.get(author, ())):
                claim = authenticator.claim(text, author, progress)
                claims.append(self._in_its_time(claim, authenticator.judge(claim, progress))[0])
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
            counted, lambda: Impostors(self._references.corpus, counted, self._grounds.seed)
        )
        authenticator = self._authenticator(text)
        claim, corpus = authenticator.claim(text, author, progress), authenticator.corpus
        sides = {own: author for work in claim.known for own in work.texts} | {text: text}
        in_language = len(self._in_language_of(text))
        with_evidence = with_evidence and bool(claim.strangers)
        self._check_imitations(text, author)
        timeless = authenticator.judge(claim, progress, in_full=with_evidence)
        answer, time = self._in_its_time(claim, timeless)
        words, departed = self._evidence(claim, answer) if with_evidence else ((), ())
        return ClaimResult(
            claim=answer,
            family=self._family,
            scorer=self._grounds.scorer,
            scorer_description=claim.points.scorer.description,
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
            words=words,
            passages=scored_passages(claim) if with_evidence else (),
            departures=departed,
            time=time,
        )

    def _in_its_time(
        self, claim: Claim, answer: Authentication
    ) -> tuple[Authentication, OfItsTime | None]:
        """Compare a dated text with the works of its time, which may withhold the answer."""
        grounds, passage = self._grounds, self._grounds.passage
        date = self._dates.get(passage.host if passage and passage.id == claim.text else claim.text)
        if not isinstance(date, Date) or date.year is None or date.vague:
            return answer, None
        years, corpus = work_years(claim.known, grounds.dates).years, self._references.corpus
        time = compare_with_its_time(corpus, answer, date.year, years, self._family, grounds.seed)
        return allowing_for_time(answer, time), time

    def _check_imitations(self, text: str, author: str) -> None:
        """Refuse an imitation that cannot be tested as a control, for being in another language."""
        if self._language[text] == self._language[self._references.canons[author][0].texts[0]]:
            for marked in self._grounds.imitations.get(author, ()):
                if self._language[marked] != self._language[text]:
                    cause = f"its words are not of the same language as those of {text}"
                    raise InputError(
                        f'Imitation "{marked}"', cause, "Check the file, or unmark it."
                    )

    def _evidence(
        self, claim: Claim, answer: Authentication
    ) -> tuple[Sequence[TellingWord], Sequence[Departure]]:
        """Find the telling words, and the departures from the author, leaving out the subject."""
        corpus, own = self._references.corpus, answer.own_works
        texts = [claim.text, *(work.texts[0] for work in claim.known)]
        style = style_words(corpus, [*claim.known, *claim.strangers], texts)
        words = telling_words(claim, style if self._family == WORDS else None)
        return words, [
            departure
            for witness in (COMMON_WORDS, GRAMMAR)
            for departure in (
                departures(witness, corpus, claim.pool, own.length, style) if own else ()
            )
        ]

    def ranks(self, passage: CitedPassage, author: str) -> PassageRanks:
        """Rank a passage among the windows of its host, and of the author's other works."""
        corpus, canons = self._references.corpus, self._authenticator(passage.id).references.canons
        works = (work for work in canons.get(author, ()) if work.name != corpus.work[passage.id])
        in_canon = window_rank(corpus, passage.id, [text for w in works for text in w.texts])
        in_host = window_rank(corpus, passage.id, [passage.host])
        return PassageRanks(passage.host, passage.start, passage.stop, in_host, in_canon)

    def _missing_kind(self, claim: Claim) -> tuple[str, tuple[str, ...]] | None:
        """Find a kind of writing that is the author's and no stranger's."""
        for name, column in self._grounds.kinds.items():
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
        name: columns[name]
        for name in sheet
        if fold(name) in _KINDS | rivals and name != names
        if not years_in(name, sheet[name], snapshot.corpus.work)  # a year is no kind of writing
    }
    dates = sheet.get(snapshot.date_column or "", {})
    labelings = ((name, frozen(column)) for name, column in kinds.items())
    imitations = _imitations(snapshot, references)
    key = references.corpus, frozen(references.labels), strangers, family, scorer, seed, *labelings
    passage = snapshot.catalogue.passage
    grounds = Grounds(
        references, strangers, kinds, imitations, family, scorer, seed, passage, dates
    )
    recent = snapshot.prepared.remember("verifiers", lambda: Memo(2))
    return recent((*key, frozen(dates), *imitations.items()), lambda: Verifier(grounds))


def _imitations(snapshot: Snapshot, references: References) -> dict[str, tuple[str, ...]]:
    """Map each known author to the texts that are marked as not that author's.

    A marked text that cannot be read is refused, as is an author who has no text, since a yes would
    else go unchecked.
    """
    marked: dict[str, tuple[str, ...]] = {}
    authors = {fold(author): author for author in references.canons}
    labels = {label for column in snapshot.labels.analyst.values() for label in column.values()}
    for entry in snapshot.manifest.imitation:
        named = one_of(entry.of, sorted(labels), f'Imitation "{entry.text}": author')
        if author := authors.get(fold(named)):
            text = one_of(entry.text, snapshot.catalogue.ids, "Imitation")
            marked[author] = *marked.get(author, ()), snapshot.usable_text(text)
    return marked
