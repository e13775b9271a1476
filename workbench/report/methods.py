"""This module writes a report's quotable account of its methods, and lists the works cited."""

from collections.abc import Iterator, Sequence

from workbench.analysis.protocol.separation import Separation
from workbench.analysis.protocol.series import Series
from workbench.analysis.seams.detection import THRESHOLD
from workbench.report.wording import (
    authors_allowed_for,
    count,
    family_words,
    joined,
    percent,
    threshold,
)
from workbench.study.snapshot import Snapshot
from workbench.version import __version__

_REFERENCES = {
    "Burrows 2002": "Burrows, J. (2002). 'Delta': a measure of stylistic difference and a guide to "
    "likely authorship. Literary and Linguistic Computing 17(3), 267–287.",
    "Burrows 2007": "Burrows, J. (2007). All the way through: testing for authorship in different "
    "frequency strata. Literary and Linguistic Computing 22(1), 27–47.",
    "Eder 2017": "Eder, M. (2017). Short samples in authorship attribution: a new approach. "
    "Digital Humanities 2017: Conference Abstracts.",
    "Eder et al. 2016": "Eder, M., Rybicki, J. and Kestemont, M. (2016). Stylometry with R: a "
    "package for computational text analysis. The R Journal 8(1), 107–121.",
    "Kestemont et al. 2016": "Kestemont, M., Stover, J., Koppel, M., Karsdorp, F. and Daelemans, "
    "W. (2016). Authenticating the writings of Julius Caesar. Expert Systems with Applications "
    "63, 86–96.",
    "Koppel and Winter 2014": "Koppel, M. and Winter, Y. (2014). Determining if two documents are "
    "written by the same author. Journal of the Association for Information Science and "
    "Technology 65(1), 178–187.",
    "Sharks 2026": "Sharks, L. (2026). Measuring the Operation, Not the Name, version 0.4. Crimson "
    "Hexagonal Archive.",
}
_SEAMS = (
    "A text was divided by scoring its segments of 250 tokens on the rates of common items, and "
    "finding the likeliest sequence of hands. Known works, where used, never included the work "
    f"divided. A seam had to reach a strength of {THRESHOLD}, a bar set on English novels, unless "
    "the number of hands was given."
)
_CLAIMS = (
    "A claim of authorship was scored by the cosine between the text and the author's other works, "
    "on the square roots of the rates of up to 1,000 common words, standardised against other "
    "authors. Scores became likelihood ratios by trials on works of known authorship. A yes needed "
    "a ratio of 3 and a score within the author's own range. General Impostors (Koppel and Winter "
    "2014; Kestemont et al. 2016) gave a second opinion. Sample sizes, where given, follow "
    "Eder (2017)."
)
_DISTANCES = (
    "Distances (Burrows 2002), and trees by Ward's method, were computed as in stylo (Eder et al. "
    "2016), with the settings that head each figure."
)
_ZETA = "Preferred words were ranked by Zeta (Burrows 2007), and tested on works held out in turn."


def _protocol(series: Series, permutations: int) -> str:
    run, rules = series.target or series.runs[0], series.rules
    plan, tests = (
        run.plan,
        [run.separation, *(rival.free for rival in (run.contest.rivals if run.contest else ()))],
    )
    allowances = (authors_allowed_for(test) for test in tests if isinstance(test, Separation))
    allowed = "".join(f"{sentence} " for sentence in allowances if sentence)
    unit, counted = (
        plan.setting_for(plan.names).held_out_by,
        joined(map(family_words, plan.setting.families)),
    )
    within = (
        f", and again with shuffles only within each {joined(plan.rivals)}" if plan.rivals else ""
    )
    return (
        f"Following Sharks (2026), texts were cut into blocks of {plan.setting.block:,} tokens, "
        f"described by {counted}. Each {unit} was held out in turn, and its blocks given to the "
        f"nearest centroid of {plan.names}, with vocabulary and z-scores fitted without it. The "
        f"mean balanced accuracy was compared with {permutations:,} permutations of whole "
        f"{unit}s' labels (all of them, where there were fewer; up to 10,000 for a p near its "
        f"threshold){within}, at p ≤ {threshold(rules.alpha)}. It also had to come a tenth of the "
        f"way from guessing to always being right, or be twice that of guessing. {allowed}"
        "Intervals are from a paired "
        f"bootstrap. A verdict required three controls on known authors: "
        f"{threshold(rules.neighbours)} of one author's works nearest to each other, several "
        f"authors told apart, and {percent(rules.projected)} of unseen works' blocks placed "
        f"rightly; and, for labels that are the analyst's judgement, a blind reader's kappa of "
        f"{threshold(rules.kappa)}. Authors were held absent within another partition at "
        f"p > {threshold(rules.absent)}, given a power of {percent(rules.power)}."
    )


def method_paragraphs(
    snapshot: Snapshot, series: Series, permutations: int, seams: bool
) -> Iterator[str]:
    """Yield paragraphs that describe the corpus and each method that the study used."""
    texts, manifest = snapshot.catalogue.texts.values(), snapshot.manifest
    size = f"{count(len(texts), 'text')} ({sum(len(each.text) for each in texts):,} tokens)"
    opening = (
        f"The corpus of {size} was analysed with workbench {__version__}, seed {manifest.seed}."
    )
    kinds = {view.kind == "zeta" for view in manifest.view}
    said = [
        _protocol(series, permutations) if series.runs else "",
        _SEAMS if seams else "",
        _CLAIMS if manifest.disputed else "",
        " ".join([_DISTANCES] * (False in kinds) + [_ZETA] * (True in kinds)),
    ]
    if not series.target:  # the runs are then only controls
        said.append(said.pop(0))
    first, *rest = [*filter(None, said)] or [""]
    yield from (f"{opening} {first}".rstrip(), *rest)


def references(paragraphs: Sequence[str]) -> list[str]:
    """Return the bibliography entries of the works that these paragraphs cite."""
    said = " ".join(paragraphs).replace("(", "")
    return [entry for cited, entry in _REFERENCES.items() if cited in said]
