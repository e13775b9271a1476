"""This module says how texts were dated or put in order, fully enough to do it again."""

from collections.abc import Iterator, Sequence

from workbench.analysis.dating import dater, estimate, ordering, validation
from workbench.analysis.dating.dated_works import FEWEST_DATES
from workbench.analysis.dating.drift import USABLE
from workbench.analysis.dating.regression import PENALTY
from workbench.analysis.spaces.excerpts import LONGEST_PASSAGE, MOST_PASSAGES
from workbench.analysis.spaces.space import SEGMENT
from workbench.questions.dating.result import Chronology
from workbench.questions.wording import counting_rules, family_words, percent, threshold

_REGRESSION = (
    "Years were estimated by ridge regression. Style and years were both measured from the "
    f"author's own mean, and the penalty was {PENALTY} times the works' mean squared distance from "
    "that centre. A date that is a span counted as its middle. An author's works of one year were "
    "held out together, or those of several years in a large corpus, and the features and their "
    "scale were fitted again without them. The error is the mean number of years by which the "
    "held-out estimates miss. Guessing gives each work the median or the mean year of the others, "
    "whichever errs less."
)
_RANGES = (
    f"For a text's range, up to {validation.MOST_PASSAGES} passages of about its length were taken "
    "from each held-out work and dated, with every work counting alike. The range reaches each way "
    f"by the larger of two margins: the point under which {estimate.COVERAGE:.0%} of their errors "
    "lie, and that given by Student's t on the root of their mean square. A text is too short to "
    f"date if their mean error is over {percent(USABLE)} of that of guessing, and over "
    f"{estimate.AS_GOOD} times that of whole works. It is called later or earlier if its estimate "
    "lies beyond the dated years, or beyond all that the last or first works get. It is called "
    "unlike the dated works if it lies further from the line of drift than every such passage, and "
    f"than {estimate.ALIKE:.1%} would by Student's t on the logarithms, unless it is later or "
    f"earlier and has a cosine of {estimate.ON_THE_LINE} with that line."
)
_ORDER = (
    "For an order, each work was measured from the mean of the author's works. It was divided by "
    f"√(q + {ordering.DAMPING} times the median q), where q is its squared length less sampling "
    "variance, so that an eccentric work cannot make the axis. The order is that of the first "
    "principal component. Where some works were given as early or late, it is that of a work's "
    "mean product with the late ones, less that with the early ones, leaving itself out. Each work "
    f"was cut into up to {ordering.CHUNKS} stretches. Those and the features were drawn again with "
    f"replacement {ordering.RESAMPLINGS} times, and a range holds the middle 90% of the ranks."
)


def dating_method(results: Sequence[Chronology], short_length: int) -> list[str]:
    """Return paragraphs on each step that any of these timelines or orders took."""
    return list(dict.fromkeys(p for result in results for p in _paragraphs(result, short_length)))


def _paragraphs(result: Chronology, short_length: int) -> Iterator[str]:
    counted = family_words(result.family).removeprefix("the ").replace(" commonest", "")
    yield (
        f"Each text was cut into equal segments of about {SEGMENT} words, of which at most "
        f"{MOST_PASSAGES * LONGEST_PASSAGE} were used, in {MOST_PASSAGES} evenly spaced runs. A "
        "feature's value in a work is the mean over its segments of the square root of its rate. "
        f"The features were {counted}: those of highest median value over the works. Each was "
        "divided by its standard deviation over the works, plus that of the median feature. "
        f"{counting_rules([result.family], short_length)}"
    ).rstrip()
    if result.drifts:
        yield _REGRESSION
        yield (
            f"An author with works of {FEWEST_DATES} different years was tested alone, and the "
            "others together. The gain over guessing was set beside that with the years shuffled "
            f"within authors, at least {dater.PERMUTATIONS:,} times or in every possible way. A "
            "test across authors held out and shuffled whole authors instead. Style was said to "
            f"drift at p ≤ {threshold(result.alpha)}, after Holm's correction. It was used for "
            f"dating only if its error was at most {percent(USABLE)} of that of guessing."
        )
    yield from [_RANGES] if any(found.span for found in result.estimates) else ()
    yield from [_ORDER] if result.orderings else ()
