"""This module says how claims of authorship were tested, fully enough to test them again."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from workbench.analysis.authorship import (
    comparison,
    distances,
    impostors,
    metre,
    own_range,
    peers,
    phrases,
    testimony,
    witnesses,
)
from workbench.analysis.authorship.authentication import FEWEST_STRANGERS, SHORTEST
from workbench.analysis.authorship.candidates import WORD_LISTS
from workbench.analysis.authorship.choice import SURE_OF_NAME
from workbench.analysis.authorship.ratio_rule import TELLING
from workbench.analysis.authorship.trials import FEWEST_TRIALS
from workbench.analysis.calibration.ratios import SLOPE_SD
from workbench.analysis.dating import contemporaries
from workbench.analysis.features.spec import WORDS
from workbench.analysis.references import references, strangers
from workbench.analysis.samples.draws import SAMPLES, SIZES
from workbench.analysis.samples.signal import RELIABLE
from workbench.analysis.scorers.registry import DEFAULT_SCORER
from workbench.analysis.spaces.authors import WithinAuthorWhitening
from workbench.analysis.spaces.excerpts import LONGEST_PASSAGE, MOST_PASSAGES
from workbench.analysis.spaces.space import SEGMENT
from workbench.questions.authorship.result import ClaimResult
from workbench.questions.wording import METRE_RULE, counting_rules, family_words, formula, joined

STAMATATOS = (
    "Stamatatos, E. (2017). Authorship attribution using text distortion. Proceedings of the 15th "
    "Conference of the European Chapter of the Association for Computational Linguistics, "
    "1138–1149."
)
_SEGMENTS = (
    f"Each text was cut into equal segments of about {SEGMENT} words. A feature's value in a "
    "segment is the square root of its rate, and a passage or a work is the mean of its segments. "
    f"Of a text of over {MOST_PASSAGES * LONGEST_PASSAGE * SEGMENT:,} words, {MOST_PASSAGES} "
    f"evenly spaced passages of {LONGEST_PASSAGE * SEGMENT:,} were used. A text of under "
    f"{SHORTEST} words gets no answer, and nor does one that shares long passages with a known "
    "work."
)
_WITNESSES = (
    "The text was first compared with the author's own works, by two witnesses. Each takes the "
    f"{witnesses.FEATURES} commonest features of those works and the text together, where a work "
    f"counts for at most {witnesses.LONG} segments. The first counts words, ranked by the number "
    "of segments that have them, with ties by the alphabet. The second, for "
    f"grammar, counts pairs of neighbouring words (after Stamatatos 2017). In those, the "
    f"{witnesses.KEPT_WORDS} words of highest median rate over the works stay whole. Any other is "
    f"reduced to its last {witnesses.ENDING} letters, if those are among the "
    f"{witnesses.KEPT_ENDINGS} commonest endings, and otherwise to a blank."
)
_DISTANCE = (
    f"Passages were as long as the text, but no longer than {testimony.LONGEST} segments, nor "
    f"than the median own text (or {testimony.SHORTEST_CUT} segments, if that is more). Each text "
    f"gave up to {distances.MOST_PASSAGES}, evenly spaced. A passage x lies at a distance "
    f"{formula('Σ w((x − m)² − v)')} from the mean m of some works, summed over the features, "
    "where v is the sampling variance of that difference, "
    "as the segments show it. A feature's weight w is 1/(V + the mean V of all features), where V "
    "is its variance over all the passages. The weights were scaled so that the weighted variance "
    "between segments is 100. The works were those of the author's that lie nearest to the text: "
    f"{Fraction(distances.NEAREST_SHARE).limit_denominator(10)} of them, "
    f"but at least {distances.FEWEST_NEAREST}, each weighted by its segments up to "
    f"{distances.FULL_WEIGHT}. A text's distance is the mean of its passages'. Each own work was "
    "measured in the same way against the rest. So the text was measured with one own work left "
    f"out too, and the mean was taken over up to {distances.TURNS} such turns."
)
_RANGE = (
    "The author's range rests on the n works that the text was compared with, and any others that "
    f"are less than {distances.SAME_PART:g} further from it than the nearest. Its centre is the "
    f"median M of their distances. Its variance is "
    f"{formula('(1 + 1/n) (k u² + (n − 1) s²) / (k + n − 2)')}, "
    f"where s² is that of their distances (0 if n is 2), k is {testimony.USUAL_SD_WEIGHT}, and "
    f"{formula(f'u = {testimony.USUAL_SD} c + {testimony.USUAL_SD_GROWTH} M')} is what is "
    "usual among authors. "
    f"The scale c is {witnesses.CommonItems.scale:g} for words and {witnesses.MaskedPairs.scale} "
    "for grammar. To that was added W times any excess of 1/P over the mean of 1/Pᵢ. Here W is "
    "the pooled variance between the passages of one own text, Pᵢ is an own text's number of "
    "passages, and P is the number of whole passages that the text in question fills. "
    f"The standard deviation is never under {testimony.SAMPLING_SD:g}c/(L√P), for passages of "
    "L segments. By Student's t with k + n − 2 degrees of freedom, a text is at the edge of the "
    f"range if at most {own_range.DOUBT:.0%} of genuine works would lie as far, and outside it at "
    f"{testimony.OUTSIDE_SHARE:.0%}. The range is narrow if n is {testimony.FEWEST_WORKS} or more "
    f"and, in words, its edge lies within {testimony.PEER_GAP / 2:g} of its centre. That is half "
    "the distance of a typical imitator in the casebook."
)
_OWN_RULE = (
    "The author's own works say yes if every witness finds the text within a narrow range. They "
    "say no if one finds it outside and none within. If the range is wide, or rests on only "
    f"{testimony.FEWEST_WORKS} works, every witness must find it outside. If it is wide, the "
    "text's score, which is described next, must also be below that of each own work."
)
_PEERS = (
    f"A stranger is a peer if the median distance of their works from the author's mean is "
    f"{peers.SAME_KIND:g} or less. That is the squared distance on {peers.PEER_WORDS} common "
    "words, less sampling variance, as a percentage of the variance between the author's "
    f"segments. Works of under {peers.BUNDLE:,} words were taken together, and a work that is "
    "labelled as of another genre was not counted."
)
_WITHOUT_PEERS = (
    f"Without {FEWEST_TRIALS} works by peers, the score can give a no but never a yes. It gives a "
    f"no if it is below each own work's, and is {TELLING:g} times as likely from a false claim as "
    "from a true one among the strangers. It also does so if it is under half the own works' mean "
    f"and below all but {own_range.FAR:.1%} of genuine works. The error rates that are then quoted "
    "are those of the casebook, on which the method's constants were partly chosen, so they are "
    "not from a blind test."
)
_RATIO = (
    "Scores became likelihood ratios by a logistic regression on claims whose truth is known. "
    "Those were made with passages of about the text's length, and never with its own work. True "
    f"and false claims counted alike, and the slope had a normal prior with a standard deviation "
    f"of {SLOPE_SD}. With n such claims, a ratio was never put above n + 1."
)
_WITH_PEERS = (
    f"Given {FEWEST_TRIALS} works by peers, the known claims were those among the author and the "
    f"peers. This test says yes at a ratio of {TELLING:g}, if no stranger is nearer, and the score "
    f"is not below the point under which {own_range.DOUBT:.0%} of the author's own works would "
    f"fall. It says no at a ratio of 1/{TELLING:g}, among all the strangers too, if the score is "
    "below each own work's. Its error rates were found by cross-validation over the works, and "
    "have 95% Wilson intervals. With peers, a yes needs this test's yes and no objection from the "
    "author's own works. They object if any witness doubts a text on a narrow range or, on a wide "
    "one, if one finds it outside or none within. A no from either test stands unless the other "
    "says yes."
)
_LEAD = (
    f"Where there were at most {comparison.FEW_PEERS} peers and the author had {FEWEST_TRIALS} "
    "works, the text's lead took the place of its score. That is its likeness to the author less "
    "that to the nearer peer, in a space fitted without the peers, and in standard deviations of "
    f"the known works' leads. A yes then needed a ratio of {10**comparison.CLEAR_LEAD:g}, and "
    f"{comparison.SHORTEST_LEAD} segments."
)
_CHECKS = (
    "Any other outcome is reported as unsure. A yes was also withheld if a known imitation got one "
    "too. A shared phrase is a run of words that the text and the author have and no stranger has, "
    f"of the least length that usually carries {phrases.BITS} bits of information. If more of the "
    "text is in such phrases than of any own work, a yes had to stand with them taken out."
)
_RANK = (
    "A passage was also ranked among the windows of its length, which do not overlap. Each was "
    "measured by the Hellinger distance of all its words from those of the other windows."
)
_TIME = (
    "A dated text was heard by the witnesses again, beside only those own works that are nearest "
    f"to it in date: {Fraction(contemporaries.SHARE).limit_denominator(10)} of them, but at least "
    f"{contemporaries.FEWEST}. If those reject it, a yes became unsure. So did a no, if the text "
    "fits them and the author's style drifts in a way that allows its date, or if it lies beyond "
    "the dated works in both date and style."
)
CHOICE = (
    "To choose among candidates, the text was claimed for each. The answer is none of these only "
    "if every claim got a no, and a name takes a yes. Where that has a ratio, it also takes a "
    f"probability of {SURE_OF_NAME:.0%} by Bayes's rule, with the candidates equally likely "
    "beforehand, and an outsider as likely as all of them together."
)
SAMPLE_SIZES = (
    f"Following Eder (2017), {SAMPLES} samples of each size from {SIZES[0]} to {SIZES[-1]:,} words "
    "were drawn from the text at random. Each went to the author of the nearest other work's text "
    "by Burrows's Delta, which is the mean absolute difference of z-scores, on lists of the "
    f"{joined(f'{length:,}' for length in WORD_LISTS)} commonest words. An answer is reliable, or "
    f"steady, from the size at and above which most lists give it to {RELIABLE:.0%} of the samples."
)
OWN_RANGE = (_SEGMENTS, _WITNESSES, _DISTANCE, _RANGE)
"""These paragraphs say how a text is found to lie within an author's range, or outside it."""


def claims_method(results: Sequence[ClaimResult], short_length: int) -> list[str]:
    """Return paragraphs on each step that any of these claims took."""
    claims = [result.claim for result in results]
    weighings = [claim.comparison.weighing for claim in claims]
    compared = [result for result in results if result.strangers.authors]
    paragraphs = [_SEGMENTS] if results else []
    if any(claim.own_works for claim in claims):
        paragraphs += [" ".join([_WITNESSES, *_further_witnesses(results, short_length)])]
        paragraphs += [_DISTANCE, _RANGE, _OWN_RULE]
    paragraphs += map(_score, compared)
    paragraphs += [f"{_PEERS} {_RATIO}"] if compared else []
    paragraphs += [_WITH_PEERS] if any(weighings) else []
    paragraphs += [_LEAD] if any(w and w.by_lead for w in weighings) else []
    paragraphs += [_WITHOUT_PEERS] if compared and not all(weighings) else []
    paragraphs += [_CHECKS] if results else []
    paragraphs += _metre(results)
    paragraphs += [_TIME] if any(result.time for result in results) else []
    paragraphs += [_RANK] if any(result.ranks for result in results) else []
    paragraphs += (_impostors(r) for r in results if isinstance(r.impostors, float))
    return list(dict.fromkeys(paragraphs))


def _metre(results: Sequence[ClaimResult]) -> Iterator[str]:
    heard = filter(None, (result.claim.metre for result in results))
    if not (sources := dict.fromkeys(test.source for test in heard)):
        return
    yield (
        "Verse was also compared with the author's works in the same metre, as scanned by "
        f"{' or '.join(sources)}. {METRE_RULE} The distance and the range were found as for the "
        f"other witnesses, with c = {metre.MetreWitness.scale:g}, on segments of equally many "
        "lines. Metre can give no yes. It speaks against a text only if, on "
        f"{testimony.FEWEST_WORKS} works or more, at most {metre.FAR_OUTSIDE:.1%} of genuine works "
        "would lie as far. The answer is then no if another witness doubts the text, unless the "
        "peers' test or a witness with a narrow range speaks for it. Otherwise a yes becomes "
        "unsure."
    )


def _further_witnesses(results: Sequence[ClaimResult], short_length: int) -> Iterator[str]:
    for family in dict.fromkeys(result.family for result in results if result.family != WORDS):
        rule = counting_rules([family], short_length)
        yield f"A further witness chose its features from {family_words(family)}. {rule}".rstrip()


def _score(result: ClaimResult) -> str:
    whitening, family = WithinAuthorWhitening(), result.family
    counted = family_words(family).removeprefix("the ").replace(" commonest", "")
    space = (
        f"It rests on {counted}: those of highest median value over the strangers' works. Each was "
        "centred on the strangers' mean, and divided by its standard deviation in their blocks of "
        f"{whitening.block} segments, plus a tenth of the median such deviation. The values were "
        f"then whitened by S + {whitening.ridge:g}I, where S is the covariance of those blocks "
        "about their own author's mean. Neither the text's work nor the claimed author had any "
        "part in that."
    )
    own_space = result.scorer != DEFAULT_SCORER
    return (
        "The text was also scored beside strangers, who are the other authors in its language. An "
        f"answer takes {FEWEST_STRANGERS} of them, and at most {strangers.MOST_WORKS} works were "
        f"used. The likeness of a passage to the author is {result.scorer_description} between it "
        "and the mean of the author's works, in which a work of under "
        f"{references.FULL_WEIGHT:,} words is weighted by the root of its share of that length. "
        f"{space}{' A scorer other than the cosine may choose another space.' * own_space} The "
        "score is the mean of two z-scores of that likeness: among the strangers' likenesses to "
        "the author, and among their likenesses to the passage, with each stranger counting alike. "
        "Passages were as long as the text, but no longer than the median own text (or "
        f"{testimony.SHORTEST_CUT} segments, if that is more), nor than {LONGEST_PASSAGE} "
        "segments. Each own work was scored against the rest."
    )


def _impostors(result: ClaimResult) -> str:
    return (
        "General Impostors (Koppel and Winter 2014; Kestemont et al. 2016) gave a second opinion, "
        f"which decided nothing. It took the rates of {family_words(result.impostors_family)}, "
        "each divided by its standard deviation among the strangers. Each of "
        f"{impostors.ROUNDS} rounds drew half the features and half the strangers' works (at most "
        f"{impostors.MOST_IMPOSTORS}), and asked whether a work of the author's was the nearest by "
        "min-max, which is Σ min / Σ max."
    )
