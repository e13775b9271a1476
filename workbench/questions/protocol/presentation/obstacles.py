"""This module says what blocks a verdict, and what would remove each obstacle."""

from workbench.analysis.protocol.plan import Rules
from workbench.analysis.protocol.projection import Projection
from workbench.analysis.protocol.runs import Run
from workbench.analysis.protocol.series import BlindControl, Obstacle, Series
from workbench.errors import listing
from workbench.questions.wording import (
    ROLE_NUMBERS,
    count,
    figure,
    joined,
    kappa,
    tested,
    threshold,
)
from workbench.study.bundled.sets import advice


def failure(run: Run, rules: Rules) -> tuple[str, str]:
    """Return the reason why a control run on known authors did not pass, and a possible remedy."""
    retry = "Try larger blocks or other controls, and report the failure beside whatever follows."
    if run.problem:
        return run.problem.cause, run.problem.remedy
    if run.neighbours:
        cause = "the share of the author's works that lie nearest to another of them is "
        cause += tested(run.neighbours.mean)
        if run.neighbours.mean.observed >= rules.neighbours:
            return cause, "Add works by other authors, so that chance cannot do as well."
        return cause, retry
    if run.separation:
        cause = (
            f"its authors are told apart with a balanced accuracy of {tested(run.separation.mean)}"
        )
        return f"{cause}, where guessing gets {figure(run.separation.chance)}", retry
    if isinstance(run.projection, Projection) and not run.projection.unprojected:
        label, body = min(run.projection.bodies.items(), key=lambda pair: pair[1].mean)
        return f"{label} gets {body.mean:.1%} of its held-out blocks", retry
    return "it is one-sided", "Hold out a body of each label."


def describe(obstacle: Obstacle, series: Series) -> tuple[str, str, str]:
    """Put into words something that blocks a verdict, such as a failed control.

    Return what is wrong, the texts, runs or readers concerned (in parentheses), and the remedy.
    """
    subjects = obstacle.subjects
    names, one = f" ({listing(subjects)})", len(subjects) == 1
    texts = f"{count(len(subjects), 'text')} {'is' if one else 'are'}"
    match obstacle.kind:
        case "unverified":
            lift = "Read the opening words and accept them, in the app or with `workbench verify`."
            if any(run.plan.borrowed and run.plan.unverified for run in series.runs):
                lift += (
                    " Those of a borrowed folder are accepted when you choose it as the controls."
                )
            return f"{texts} unverified", names, lift
        case "unusable":
            lift = "Restore, mend or accept the files that `workbench verify` names."
            return f"{texts} unreadable or changed", names, lift
        case "parts":
            lift = (
                "Say whether they are, in the app or with `workbench verify STUDY --numbered"
                " parts` (or `works`)."
            )
            if any(run.plan.borrowed and run.plan.possible_parts for run in series.runs):
                lift += " In a borrowed folder, give labels/analyst.csv a column named work."
            return f"{len(subjects):,} numbered texts may be parts of one work", names, lift
        case "missing":
            numbers = joined(ROLE_NUMBERS[role] for role in subjects)
            what = f"control {numbers} is" if one else f"controls {numbers} are"
            language = min(series.target.plan.languages) if series.target else ""
            if any(run.plan.role in subjects for run in series.foreign):
                return f"{what} in another language", names, advice(language)
            return f"{what} missing", names, advice(language)
        case "failed":
            failed = [
                run for run in series.runs if run.passed is False and run not in series.foreign
            ]
            causes, lifts = zip(*(failure(run, series.rules) for run in failed), strict=True)
            named = "; ".join(f"{name}: {why}" for name, why in zip(subjects, causes, strict=True))
            what = "a control" if one else f"{len(subjects)} controls"
            what += " could not be run" if all(run.problem for run in failed) else " failed"
            return what, f" ({named})", " ".join(dict.fromkeys(lifts))
        case "families":
            lift = "Use controls whose texts have those features, or test the labels without them."
            return "the controls could not be run on all the features that are tested", names, lift
        case "seal":
            lift = "Put the sealed labels back with `workbench blind STUDY --restore`."
            return "a blind reader's seal is broken", names, lift
        case "no reader":
            lift = "Have a second reader label the texts blind, with `workbench blind`."
            return "the labels are the analyst's alone", names, lift
    lift = (
        f"Kappa must reach {threshold(series.rules.kappa)} and the figures point the same way "
        "under both readers, and no second reading replaces the first. Reconsider your labels "
        "where the two differ; or make a new column of labels with sharper definitions, "
        "test it in the old one's place, and have it read blind. The record keeps "
        "the first attempt."
    )
    why = (_dissent(control) for control in series.blind if not control.passed)
    return "a blind reader does not bear the labels out", f" ({'; '.join(why)})", lift


def _dissent(control: BlindControl) -> str:
    if control.agrees:
        return f"under the labels of {control.reader} the figures point another way"
    kappas = (
        f"{kappa(agreement.kappa)} on {name}" for name, agreement in control.agreements.items()
    )
    return f"{control.reader} has a kappa of {joined(kappas)}"
