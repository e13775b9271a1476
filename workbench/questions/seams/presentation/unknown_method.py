"""This module says how a text was divided with no known works, fully enough to do it again."""

from collections.abc import Iterator, Sequence

from workbench.analysis.seams import causes, language_profile, styles, two_way_split, unknown
from workbench.analysis.seams.baseline import MANY_CHANGES, Baseline, Knowledge
from workbench.analysis.seams.division import SURE_OF_SCENE
from workbench.analysis.seams.many_hands import FEWEST_CHAPTERS
from workbench.analysis.seams.measured import CHAPTERS_APART
from workbench.analysis.segmenters.seam import SHORTEST_PIECE, THRESHOLD
from workbench.analysis.spaces.space import SEGMENT
from workbench.questions.seams.result import Localization
from workbench.questions.wording import family_words

_SEGMENTS = (
    f"With no known works, the text was cut into segments of {SEGMENT} words. A feature's value "
    "in a segment is √(count + 1), less its mean in the text, and divided by the root of its "
    "noise. Its noise is half the mean squared difference between neighbouring segments."
)
_SPACES = {
    Knowledge.PROFILE: f"The features were {language_profile.ITEMS:,} common words from "
    "workbench's profile of the language, a table that is published with the program. The noise "
    "was averaged with the profile's. Each word was divided by its drift within one author, and "
    f"each of the {language_profile.DIRECTIONS} main directions of that drift, of variance v, was "
    f"shrunk by 1/√(1 + v/{language_profile.RIDGE:g}). The {language_profile.TELLING_WORDS} words "
    "that differ most between authors, for how little they do within one, were kept. They were "
    f"weighted by (rank + {language_profile.RANK_OFFSET})⁻² in the test, and by the fourth root of "
    "that in the search.",
    Knowledge.STRANGERS: f"The features were the {language_profile.ITEMS:,} of highest median rate "
    "in works by other people, and the noise was averaged with theirs. The values were whitened by "
    f"the covariance of those works' blocks of {language_profile.BLOCK} segments, with "
    f"{language_profile.RIDGE:g} times its diagonal added. Each was weighted by its standard "
    "deviation between those works.",
    Knowledge.NONE: f"The features were the {styles.OWN_ITEMS} of highest median rate over "
    f"{styles.PARTS} equal parts of the text, with equal weights. Each principal direction of the "
    "differences between neighbouring segments was shrunk by 1/√(1 + e), where e is the excess of "
    f"its variance over {styles.EDGE} (1 + √(features / segments))².",
}
_SPLIT = (
    "The text was split in two by the one cut that explains the greatest sum of squares, leaving "
    f"{SHORTEST_PIECE:,} words on each side. It was also split by the best path with turns, as "
    "described below, starting from that cut and from the text's slowest principal components. No "
    "segment was scored by a mean that included it or its near neighbours. A split's separation "
    "is the weighted mean of |t| over the features, where t is measured against the wandering of "
    f"moving sums of 1/{two_way_split.BLOCKS} of the text within each side."
)
_CAUSES = (
    "Unless the number of hands was given, a split was put down to another cause in these cases: "
    f"the sides differ in spelling; {causes.MOSTLY:.0%} of the lesser side is front or back "
    f"matter; or their shares of verse differ by {causes.VERSE_GAP}. If the sides share their "
    f"rarer words (a cosine of {causes.SHARED_SUBJECT}) and the strength is under "
    f"{causes.BEYOND_A_VOICE:g}, it was also enough that their shares of dialogue differ by "
    f"{causes.DIALOGUE_GAP}, or that the narration of one has {causes.NARRATOR_RATIO} times as "
    f"many pronouns of the first person, and at least {causes.NARRATOR_RATE:.1%}. The difference "
    "was then taken out of the text, and the search repeated."
)
_WITH_PROFILE = (
    "With a profile, two sides that differ in subject were taken for one author's if they depart "
    "from the language's usual habits more alike than nearly any two of the profile's authors do. "
    f"A text of {FEWEST_CHAPTERS} chapters or more was also divided if the median distance between "
    f"neighbouring chapters, a weighted mean of |t|, passed {CHAPTERS_APART[2]}. Its chapters were "
    f"then clustered by average linkage, up to a distance of {CHAPTERS_APART[1]}. The text's own "
    f"common words could move a change by up to {unknown.REACH} segments, but could not make one."
)
_SCENES = (
    "With no known works, a scene or chapter was judged against the hands' means in the rest of "
    f"the text, and named from a probability of {SURE_OF_SCENE:.0%}."
)


def unknown_paragraphs(searches: Sequence[Localization]) -> Iterator[str]:
    """Yield paragraphs on searches that had no known works. Some may repeat."""
    for seen in searches:
        assert seen.unreferenced
        knowledge, family = seen.unreferenced.knowledge, seen.training.known.family
        counted = (
            f" In place of words, they were taken from {family_words(family)}." if family else ""
        )
        yield f"{_SEGMENTS} {_SPACES[knowledge]}{counted}"
        yield from (_SPLIT, _bar(seen, knowledge), _CAUSES)
        yield from [_WITH_PROFILE] if knowledge is Knowledge.PROFILE else ()
        yield from [_SCENES] if seen.units else ()


def _bar(seen: Localization, knowledge: Knowledge) -> str:
    usual, cut, turns = Baseline(knowledge).bars(seen.scan.length)
    rising = f", reached at {MANY_CHANGES} changes and rising with the logarithm of their number"
    return (
        f"Strength is {THRESHOLD} (1 + (separation − bar) / (c − u)), where u is the median "
        "separation of a cut in English novels by one author, and c is the bar for a cut. At the "
        f"length of {seen.text.title}, u is {usual:.3f} and c is {cut:.3f}. The bar for a path "
        f"with turns is {turns:.3f}{rising * (knowledge is Knowledge.PROFILE)}. A split counts "
        f"from {THRESHOLD}, and is called a lead from {unknown.LEAD}. Each side was split again, "
        f"and a further hand needed {THRESHOLD + unknown.FURTHER_HAND[knowledge]:g}. Where the "
        "number of hands was given, the strongest splits were taken whatever their strength."
    )
