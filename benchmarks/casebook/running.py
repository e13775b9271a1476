"""Putting each kind of case to the workbench, and scoring what it answers."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from hashlib import sha256
from typing import Any

from benchmarks.casebook import product
from benchmarks.casebook.library import Library, Text
from benchmarks.casebook.schema import Case, Change, Doubt, Trial, Whole
from benchmarks.casebook.scoring import Outcome, Span, score_change, score_claim, score_whole
from benchmarks.casebook.truth import true_division

SEED = 0


@dataclass(frozen=True)
class Result:
    """One answer of the workbench's, scored. It is totalled with its `standing` and `group`."""

    standing: str
    group: str
    case: str
    text: str
    outcome: Outcome
    answer: str
    tokens_right: float | None = None
    half: str | None = None
    without_metre: Outcome | None = None  # given for a claim on which metre was heard


def is_quick(case: Case) -> bool:
    """Whether the case belongs to the quick part, as only one with a documented answer can."""
    return not isinstance(case, Doubt) and bool(case.quick)


def run_case(case: Case, library: Library, quick: bool = False) -> Iterator[Result]:
    """The results of one case. With `quick`, only a seeded draw of whole texts is searched."""
    match case:
        case Change():
            return _run_change(case, library)
        case Trial():
            return _run_trial(case, library)
        case Doubt():
            return _run_doubt(case, library)
        case Whole():
            return _run_whole(case, library, quick)


def _division(localized: Mapping[str, Any]) -> list[Span]:
    return [Span(each["start"], each["stop"], each["hand"]) for each in localized["stretches"]]


def _run_change(case: Change, library: Library) -> Iterator[Result]:
    [text] = library.texts({"id": case.id, **case.text})
    searches: dict[str, list[Text]] = {"changes of hand, alone": []}
    if case.references:
        searches["changes of hand, with references"] = library.shelved(case.references)
    with product.scratch_folder() as scratch:
        truth = true_division(case, text, scratch)
    for group, references in searches.items():
        among = sorted({reference.author or "" for reference in references})
        with product.scratch_folder() as scratch:
            study = product.write_study(scratch / "study", [text], references)
            localized = product.localize(study, text.id, among)
        score = score_change(localized["outcome"], _division(localized), truth, bool(references))
        yield Result(case.standing, group, case.id, text.id, *score)


def _run_whole(case: Whole, library: Library, quick: bool) -> Iterator[Result]:
    texts = library.shelved(case.shelves)
    if quick:  # a hash, unlike a generator of random numbers, draws alike in every version
        texts.sort(key=lambda text: sha256(f"{SEED} {text.id}".encode()).digest())
        texts = texts[: case.quick]
    for text in texts:
        with product.scratch_folder() as scratch:
            localized = product.localize(product.write_study(scratch / "study", [text]), text.id)
        score = score_whole(localized["outcome"], _division(localized))
        yield Result("documented", f"one author: {case.id}", case.id, text.id, *score)


def _answers(
    case: Trial | Doubt, library: Library, others: Sequence[Text], claimed: Sequence[Text]
) -> dict[str, Mapping[str, Any]]:
    """Claim texts for the case's author, in a study where the `others` have no label.

    Neither he nor an author of the others is left among the strangers.
    """
    involved = {case.author, *(text.author for text in others)} - {None}
    strangers = [text for text in library.shelved(case.strangers) if text.author not in involved]
    labelled = [*library.shelved(case.known), *strangers]
    with product.scratch_folder() as scratch:
        study = product.write_study(scratch / "study", others, labelled)
        return product.authenticate(study, [text.id for text in claimed], case.author)


def _scored(claim: Mapping[str, Any], genuine: bool | None) -> dict[str, Any]:
    """The fields of a claim's result. If metre was heard, the answer without it is scored too."""
    outcome, answer, *_ = score_claim(claim["answer"], genuine)
    heard = claim.get("metre_deviation") is not None
    without = score_claim(claim["answer_without_metre"], genuine)[0] if heard else None
    return {"outcome": outcome, "answer": answer, "without_metre": without}


def _run_trial(case: Trial, library: Library) -> Iterator[Result]:
    known = library.shelved(case.known)
    peers = [text for text in library.shelved(case.peers) if text.author != case.author]
    answers = _answers(case, library, peers, [*peers, *known])
    for group, texts, genuine in (("peers' works", peers, False), ("own works", known, True)):
        for text in texts:
            score = _scored(answers[text.id], genuine)
            yield Result("documented", group, case.id, text.id, **score, half=case.half)


def _run_doubt(case: Doubt, library: Library) -> Iterator[Result]:
    rejected, disputed = library.shelved(case.rejected), library.shelved(case.disputed)
    answers = _answers(case, library, [*rejected, *disputed], [*rejected, *disputed])
    for text in rejected:
        score = _scored(answers[text.id], genuine=False)
        yield Result("majority view", "rejected works", case.id, text.id, **score)
    for text in disputed:
        score = _scored(answers[text.id], genuine=None)
        yield Result("in dispute", "disputed works", case.id, text.id, **score)
