"""This module defines the three questions of authorship.

`AUTHENTICATE` tests one claim, and `CHOOSE` makes a claim for every candidate. `ATTRIBUTE` adds to
that choice the candidate that each of Eder's classifiers would name, which takes longer.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from workbench.analysis.authorship.attribution import Attribution, attribute, track_records
from workbench.analysis.authorship.candidates import Candidates
from workbench.analysis.features.spec import Family
from workbench.errors import InputError
from workbench.progress import Progress
from workbench.questions.authorship.claim_selection import known_author, known_authors
from workbench.questions.authorship.request import ChoiceRequest, ClaimRequest, VerificationOptions
from workbench.questions.authorship.result import AttributionResult, ChoiceResult, ClaimResult
from workbench.questions.authorship.verifier import verifier_for
from workbench.questions.question import Question
from workbench.questions.samples.candidates import candidate_set
from workbench.study.snapshot import Snapshot

_RecordKey = tuple[Candidates, str | None, tuple[Family, ...]]
"""Texts share a record's fits if they have the same candidates, work left out and families."""


def _family(snapshot: Snapshot, options: VerificationOptions) -> Family | None:
    return snapshot.families.named([options.family])[0] if options.family else None


def _authenticate(snapshot: Snapshot, request: ClaimRequest, progress: Progress) -> ClaimResult:
    snapshot, text = snapshot.for_text(request.text)
    options = request.options.for_text(snapshot, text)
    verifier = verifier_for(snapshot, options, progress)
    author = known_author(snapshot, request.author, options.names)
    result = verifier.result(
        text, author, options.strangers, _family(snapshot, options), request.with_evidence, progress
    )
    passage = snapshot.catalogue.passage
    return replace(result, ranks=verifier.ranks(passage, author)) if passage else result


def _choose(snapshot: Snapshot, request: ChoiceRequest, progress: Progress) -> ChoiceResult:
    snapshot, text = snapshot.for_text(request.text)
    options = request.options.for_text(snapshot, text)
    verifier = verifier_for(snapshot, options, progress)
    among = {known_author(snapshot, name, options.names) for name in request.candidates(snapshot)}
    choice = verifier.choice(
        text, sorted(among) or known_authors(snapshot, options.names), progress
    )
    nearest = ClaimRequest(text, choice.claims[0].author, options, with_evidence=True)
    return ChoiceResult(choice, _authenticate(snapshot, nearest, progress))


def _attribute_together(
    snapshot: Snapshot, requests: Sequence[ChoiceRequest], progress: Progress
) -> Iterator[tuple[int, AttributionResult | InputError]]:
    waiting: dict[_RecordKey, list[tuple[int, ChoiceResult, Attribution]]] = {}
    for index, request in enumerate(requests):
        try:
            study, text = snapshot.for_text(request.text)
            names = request.options.for_text(study, text).names
            candidates = candidate_set(study, names, request.candidates(study)).for_text(text)
            named = request.families and snapshot.families.named(request.families)
            cells = attribute(
                candidates, text, families := named or snapshot.target_families, progress
            )
            chosen = _choose(study, request, progress)
        except InputError as error:
            yield index, error
            continue
        work = study.corpus.work[text]
        key = candidates, work if work in candidates.works else None, families
        waiting.setdefault(key, []).append((index, chosen, cells))
    for (candidates, left_out, families), texts in waiting.items():
        undisputed = candidates if left_out is None else candidates.without(left_out)
        lengths = sorted({cells.tokens for _, _, cells in texts})
        records = track_records(undisputed, lengths, families, progress)
        for index, chosen, cells in texts:
            record = records.get(cells.tokens)
            yield index, AttributionResult(chosen.choice, chosen.nearest, cells, record)


def _attribute(snapshot: Snapshot, request: ChoiceRequest, progress: Progress) -> AttributionResult:
    [(_, outcome)] = _attribute_together(snapshot, [request], progress)
    if isinstance(outcome, InputError):
        raise outcome
    return outcome


AUTHENTICATE = Question("authenticate", _authenticate)
CHOOSE = Question("choose", _choose)
ATTRIBUTE = Question("attribute", _attribute, run_together=_attribute_together)
