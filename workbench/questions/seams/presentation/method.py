"""This module says how texts were divided among known hands, fully enough to do it again."""

from collections.abc import Iterator, Sequence

from workbench.analysis.features import spelling
from workbench.analysis.features.spec import ENDINGS, TRIGRAMS
from workbench.analysis.seams import (
    comparison,
    contrast,
    known,
    known_texts,
    marked,
    naming,
    own_evidence,
    styles,
)
from workbench.analysis.seams.axes import AxisKind
from workbench.analysis.seams.division import ANOTHER_STYLE, NONE_OF_THESE, SURE_OF_SCENE, SUREST
from workbench.analysis.segmenters import hidden_markov
from workbench.analysis.segmenters.seam import GRAIN, SHORTEST_PIECE, TEMPER, THRESHOLD
from workbench.analysis.spaces.space import SEGMENT
from workbench.questions.authorship.presentation.method import OWN_RANGE
from workbench.questions.seams.presentation.unknown_method import unknown_paragraphs
from workbench.questions.seams.result import Localization
from workbench.questions.wording import counting_rules, family_words, formula, joined

_AXES = {
    AxisKind.LEAN: "The curve called lean is a window's distance from the second hand's mean "
    "block, less that from the first's, in z-scores. Seams do not depend on it.",
    AxisKind.PC1: "The curve called PC1 is the first principal component of the known works' "
    "blocks, in z-scores. Seams do not depend on it.",
}
_PATH = (
    "Hands that take turns were sought with a hidden Markov model over segments of "
    f"{SEGMENT} words. Each hand's scores are normal about its mean, with the covariance that "
    "the differences between neighbouring segments show. A change of hand costs "
    f"{hidden_markov.CHANGE_COST:g} nats. Where a text has chapters or scenes, "
    f"{hidden_markov.AT_DIVISIONS:.0%} of all changes are expected at their starts, and the costs "
    f"are shifted to match, but not below {hidden_markov.LEAST_CHANGE_COST}. The likeliest path "
    "(Viterbi) and the hands' means were refitted in turn."
)
_PLACE = (
    f"A seam stands at the median of its likelihood, on a grid of {GRAIN} words. The "
    f"log-likelihood was divided by {TEMPER:g}, since neighbouring passages are not independent."
)
_SCHOLAR = (
    "A scholar's division was compared with ours word by word. Its p is the share of its circular "
    f"shifts along the text (at most {comparison.MOST_SHIFTS}, and itself) that give as large a "
    "sum of squares between the hands, on the segments' scores."
)


def divisions_method(searches: Sequence[Localization], short_length: int) -> list[str]:
    """Return paragraphs on each step that any of these searches took."""
    searched = [seen for seen in searches if seen.division]
    with_works = [seen for seen in searched if not seen.unreferenced]
    without = [seen for seen in searched if seen.unreferenced]
    paragraphs = [
        *(_axis(seen, short_length) for seen in with_works),
        _spelling() if without or any(seen.spelling for seen in searched) else "",
        _single_seams() if with_works else "",
        *unknown_paragraphs(without),
        f"{_PATH} {_PLACE}" if searched else "",
        *(" ".join(_turns(seen)) for seen in with_works),
        *([_naming(), _errors()] if with_works else []),
        *(OWN_RANGE if any(map(_has_another_style, with_works)) else ()),
        *(_AXES.get(seen.axis, "") for seen in with_works),
        *map(_resemblance, searched),
        _SCHOLAR if any(seen.scholar for seen in searched) else "",
    ]
    return list(dict.fromkeys(filter(None, paragraphs)))


def _has_another_style(seen: Localization) -> bool:
    assert seen.division
    judged = *seen.division.stretches, *(seen.units.stretches if seen.units else ())
    return any(stretch.hand == ANOTHER_STYLE for stretch in judged)


def _axis(seen: Localization, short_length: int) -> str:
    if family := seen.training.known.family:
        features = f"{family_words(family)}. {counting_rules([family], short_length)}"
    else:
        features = (
            f"the {contrast.WORDS:,} commonest words, {TRIGRAMS.size} trigrams and {ENDINGS.size} "
            "endings. They were ranked without the work that uses each word most, so that a "
            f"character's name gets no weight. {counting_rules([TRIGRAMS, ENDINGS])}"
        )
    passages = (
        f" Passages that were marked as one hand's served as its known works, in {marked.PARTS} "
        "parts, and no part was scored by a fit that included it."
    )
    return (
        "The hands were learnt from their known works, which never included the work divided. The "
        f"features were the rates per word of {features.rstrip()} Each feature was scaled by its "
        "standard "
        f"deviation in up to {contrast.MOST_BLOCKS} evenly spaced blocks of {contrast.BLOCK:,} "
        f"words. The contrast axis between two hands is w = (S + {contrast.RIDGE:g}I)⁻¹d, where d "
        "is the difference of their mean rates, and S is the covariance of the blocks about their "
        "own hand's mean. It was scaled so that the two means score +1 and −1. A passage's score "
        "is its place on that axis." + passages * bool(seen.training.known.marked)
    )


def _spelling() -> str:
    letters = (f"{chr(old)}/{chr(new)}" for old, new in spelling.LETTERS.items())
    groups = (f"{old}/{new}" for old, new in spelling.VARIED.items())
    return (
        "Two words count as spellings of one if they are the same but for accents, doubled "
        f"letters, an e at the end or before a final s, and {joined([*letters, *groups])}. Two "
        f"bodies of text differ in spelling if {spelling.FEWEST_VARIANTS} or more common words, "
        f"making {spelling.LEAST_SHARE:.1%} of one body, have such a spelling there and all but "
        f"never (at most {spelling.NEVER:.0%} of their uses) in the other. Such variants were then "
        "counted as one word."
    )


def _single_seams() -> str:
    search = known.SINGLE_SEAMS
    strength = (
        f"(|m₁ − m₂| − {search.same_side} s) / (σ √(1/n₁ + 1/n₂ + {search.drift})) − "
        f"{search.search} ln(N / min(n₁, n₂)) − {search.search} ln R"
    )
    return (
        f"Between two hands, the text was cut wherever the mean scores of the {SHORTEST_PIECE:,} "
        "words on each side differ most, leaving no piece shorter than that. The weakest cut was "
        "then removed, and its neighbours moved to their best places, until every cut had a "
        f"strength of {THRESHOLD}. A cut with a two-sample t under {search.noise_t:g} went first. "
        f"Strength is {formula(strength)}. Here m and n are the mean "
        f"scores and the lengths of the two pieces, and N is the text's length, in segments of "
        f"{SEGMENT} words. σ² is the variance of the segments about their pieces' means, with "
        f"{search.prior_segments:g} further segments of variance {search.prior_variance} added. If "
        "both means have one sign, s is the distance of the nearer from 0, and otherwise it is 0. "
        "R is the number of labels from which the second hand was picked. These constants were "
        "chosen on English novels, so the bar is a calibration and not a p-value."
    )


def _turns(seen: Localization) -> Iterator[str]:
    yield (
        f"With known works, each hand's mean started at {known.UNSEEN} of the way from the middle "
        "to its works' score, and that start kept the weight of "
        f"{hidden_markov.KnownStates.prior_segments:g} segments. The segments of every two hands "
        "were pooled and given a strength as above, which was multiplied by "
        f"{formula(f'√(1 − {known.TURN:g}(c − 2)/t²)')} if there were c > 2 changes. "
        "A hand was dropped if that "
        f"was under {THRESHOLD}, unless the number of hands was given. Between two hands, the path "
        f"replaced the single cuts only if it had {known.MORE_TURNS} more changes, and gave each "
        f"hand {known.LEAST_SHARE:.0%} of the text."
    )
    if NONE_OF_THESE in seen.training.known.hands:
        yield (
            f'Other people\'s works stood for "{NONE_OF_THESE}", which cost a further '
            f"{known.STRANGER_COST} nats in each segment."
        )


def _naming() -> str:
    return (
        "Each stretch, scene or chapter was then judged on its own mean score. A hand's known "
        "works were held out in turn and scored. Their mean, with one further work at "
        f"±{known.UNSEEN}, was the centre of a Student's t with {own_evidence.FREEDOM} degrees of "
        "freedom. Its variance was that between the works, with "
        f"{own_evidence.PRIOR_WORKS} further works of standard deviation {known.SCATTER}, plus "
        "that between their passages of the same length. A third writer had a prior probability "
        f"of {known.OUTSIDER}, and a standard deviation of {known.OUTSIDER_SCATTER} about the "
        "midpoint. A hand's probability follows by Bayes's rule. It is the least that the hand "
        f"gets against any other, and never over {SUREST:.0%}. A stretch needed "
        f"{naming.SURE_OF_STRETCH:.0%} to be named, and a scene {SURE_OF_SCENE:.0%} and "
        f"{own_evidence.SHORTEST} words. A hand's share of {naming.SHORTEST_TESTED:,} words or "
        'more was called "another style" if it lay outside the range of that hand\'s own works '
        "both in common words and in grammar, by the test that is used for a claim of authorship."
    )


def _errors() -> str:
    return (
        f"To count false alarms, each known work was held out (in at most {known_texts.FOLDS} "
        "folds), cut to the length of the text, and searched in the same way. To plant seams, "
        f"pieces of up to {known_texts.PLANTED_FOLDS} pairs of held-out works were joined at "
        f"random. One counted as found if a seam fell within {SHORTEST_PIECE:,} words of the join."
    )


def _resemblance(seen: Localization) -> str:
    if not seen.units:
        return ""
    said = "The likeness of two scenes or chapters is the cosine between the sums of their segments"
    if seen.unreferenced and not seen.units.scattered:
        return f"{said}, as placed for the search."
    return (
        f"{said}. For this a segment is √(count + 1) of the text's {styles.OWN_ITEMS} steadiest "
        "words, centred, divided by each word's noise between neighbouring segments, and shrunk in "
        "the directions in which neighbours differ by more than chance."
    )
