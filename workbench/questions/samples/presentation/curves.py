"""This module presents the sample-size experiment in words and tables."""

from collections.abc import Iterator, Sequence

from workbench.analysis.features.spec import WORDS, Family
from workbench.analysis.samples.curves import Curves, Trial
from workbench.analysis.samples.draws import SIZES
from workbench.analysis.samples.signal import (
    RELIABLE,
    Signal,
    crowding,
    destinations,
    read_signal,
    reliable_from,
)
from workbench.questions.wording import NONE, count, family_title, figure, joined, percent
from workbench.render.parts import Grid, Heading, Part

METHOD_TITLES = {
    "delta": "Burrows's Delta",
    "eder": "Eder's Delta",
    "cosine": "Cosine Delta",
    "minmax": "Min-max",
    "nsc": "Nearest shrunken centroids",
    "svm": "Linear SVM",
}
DRAW_TITLES = {"words": "random words", "passages": "passages"}
READINGS = {
    "clear": "clear signal",
    "word_list": "depends on the word list",
    "unsettled": "never settles",
    "misattributed": "consistently misattributed",
    "inconsistent": "inconsistent",
    "steady": "steady, unchecked",
}
NEAREST_ONLY = (
    "An answer is only the nearest of the candidates given: the author may be none of them."
)
_MILESTONES = (1000, 2000, 5000, 10_000)
_MOST_CANDIDATES = 8


def trial_title(trial: Trial) -> str:
    title = f"{METHOD_TITLES[trial.method]}, {DRAW_TITLES[trial.draw]}"
    return title if trial.family == WORDS else f"{title}, {family_title(trial.family.name).lower()}"


def reading_sentence(curves: Curves, signal: Signal) -> str:
    """Say what kind of signal a text shows, and from what sample size its attribution settles."""
    whose, largest = curves.label if signal.checked else signal.leader, f"{curves.sizes[-1]:,}"
    what = {
        "clear": "",
        "steady": "",
        "word_list": f"some lists give it to {whose} and others do not",
        "unsettled": f"it leans to {whose}",
        "misattributed": f"the samples go to {signal.leader}, not {whose}",
        "inconsistent": f"the samples scatter, with {signal.leader} first",
    }[signal.reading]
    if signal.settles is None:
        size = f"No size up to {largest} words is {'reliable' if signal.checked else 'steady'}."
    elif signal.checked:
        size = f"Reliable from {signal.settles:,} words."
    else:
        size = f"From {signal.settles:,} words it goes to {whose}, which may be steadily wrong."
    return f"{READINGS[signal.reading].capitalize()}{': ' if what else ''}{what}. {size}"


def size_sentence(curves: Curves, size: int) -> str:
    """Say which candidate got most of the samples of this size, and what share of them."""
    name, shares = next(iter(destinations(curves, size).items()))
    return (
        f"Samples of {size:,} words were drawn from {curves.text}, and each given to the nearest "
        f"candidate. Most went to {name}: {percent(min(shares))} to {percent(max(shares))} of "
        "them, by the number of common words compared. Each lettered line is one such list."
    )


def lists_sentence(curves: Curves, signal: Signal) -> list[str]:
    """Return a sentence on how the word lists differ in the sample size that they need.

    The list is empty if they all need the same size.
    """
    if len(set(signal.by_list)) == 1:
        return []
    pairs = list(zip(signal.by_list, curves.lengths, strict=True))
    settled = sorted((size, length) for size, length in pairs if size)
    if never := [f"{length:,}" for size, length in pairs if size is None]:
        worst = f"{'those' if never[1:] else 'that'} of {joined(never)} at no size"
    else:
        worst = f"that of {settled[-1][1]:,} only at {settled[-1][0]:,}"
    return [f"The list of {settled[0][1]:,} settles at {settled[0][0]:,} words; {worst}."]


def curve_notes(curves: Curves) -> list[str]:
    """Return cautions on a text's curves, such as what was left out and why it has no accuracy."""
    notes = []
    if curves.label is None:
        notes.append("No accuracy: the text has no label among the candidates.")
    elif not curves.answerable and curves.training[curves.candidates.index(curves.label)]:
        notes.append(
            f"No accuracy: only {curves.label} has two works, so always naming {curves.label} "
            "would look perfect."
        )
    elif not curves.answerable:
        notes.append(f"No accuracy: {curves.label} has no other work, so no answer can be right.")
    notes += crowding_notes([curves])
    if curves.tokens < SIZES[-1]:
        notes.append(
            f"Sizes above {curves.sizes[-1]:,} are left out: the text has {curves.tokens:,} words."
        )
    if curves.tokens < 2 * curves.sizes[-1]:
        notes.append(
            f"Samples of more than {curves.tokens // 2:,} words share most of their words, "
            "so their agreeing says little."
        )
    return notes + cut_lists(curves.lengths[-1], curves.trial.family)


def crowding_notes(every: Sequence[Curves]) -> list[str]:
    """Return a warning for each leading candidate who has far more texts than the others.

    Such a candidate tends to get short samples whoever wrote them.
    """
    names = {name for c in every if (name := crowding(c)) and name == read_signal(c).leader}
    return [
        f"{name} has far more texts than the others, and may draw short samples whoever wrote them."
        for name in sorted(names)
    ]


def cut_lists(longest: int, family: Family = WORDS) -> list[str]:
    """Return a note that the word lists were cut to `longest`, or no note if they were not."""
    if longest == family.size:
        return []
    return [f"Word lists are cut to {longest:,}: the other works have no more different words."]


def shortest_cell(signal: Signal) -> str:
    """Format the sample size from which a text's attribution settles, for a table cell.

    The size is in parentheses if the attribution is only steady, with no known label to check it.
    """
    if signal.settles is None:
        return "none" if signal.checked else NONE
    return f"{signal.settles:,}" if signal.checked else f"({signal.settles:,})"


def destination_grid(curves: Curves, size: int) -> Grid:
    """Tabulate the share of samples of this size that each candidate got, by word list."""
    went = destinations(curves, size)
    rows = [
        [f"✓ {name}" if name == curves.label else name, *map(percent, shares)]
        for name, shares in list(went.items())[:_MOST_CANDIDATES]
    ]
    more = f" (the first {len(rows)} of {len(went)})" if len(went) > len(rows) else ""
    title = f"Where samples of {size:,} words went, by word list{more}"
    return Grid(["Candidate", *(f"{n:,}" for n in curves.lengths)], rows, title)


def text_parts(curves: Curves) -> Iterator[Part]:
    """Yield one text's sample-size results: a summary, any cautions and the tables."""
    signal = read_signal(curves)
    about = f"{curves.label or 'no label'}, {count(curves.tokens, 'word')}"
    yield Heading(f"{curves.text} ({about}): {trial_title(curves.trial)}")
    yield reading_sentence(curves, signal)
    yield from lists_sentence(curves, signal)
    yield from curve_notes(curves)
    accuracy, simpson = curves.accuracy, curves.simpson
    shares = curves.share(signal.leader) if accuracy is None else accuracy
    rows = [
        [
            f"{size:,}",
            *(
                f"{percent(a)} {figure(s):>4}"
                for a, s in zip(shares.T[i], simpson.T[i], strict=True)
            ),
        ]
        for i, size in enumerate(curves.sizes)
    ]
    title = f"{share_title(signal)} and Simpson's index, by word list"
    yield Grid(["Size", *(f"{n:,}" for n in curves.lengths)], rows, title, words=())
    yield destination_grid(curves, curves.sizes[-1])
    yield NEAREST_ONLY


def share_title(signal: Signal) -> str:
    return "Accuracy" if signal.checked else f"Share of {signal.leader}"


def corpus_sentence(signals: Sequence[Signal]) -> str:
    """Say how many texts are reliably attributed from each of a few round sample sizes."""
    if not (checked := reliable_from(signals, 0)[1]):
        return "No text has an accuracy: that needs two authors with two works each."
    steps = [f"{reliable_from(signals, size)[0]} from {size:,}" for size in _MILESTONES]
    return f"Of {count(checked, 'text')} with an accuracy, reliable: {joined(steps)} words."


def corpus_parts(every: Sequence[Curves]) -> Iterator[Part]:
    """Yield the table of each text's shortest reliable sample, and notes on the table.

    All the curves must come from one trial.
    """
    signals = [read_signal(curves) for curves in every]
    rows = [
        [c.text, c.label or NONE, f"{c.tokens:,}", shortest_cell(s), READINGS[s.reading], s.leader]
        for c, s in zip(every, signals, strict=True)
    ]
    headers = ["Text", "Label", "Words", "Reliable from", "Reading", "Most went to"]
    yield Grid(headers, rows, trial_title(every[0].trial), words=(0, 1, 4, 5))
    yield corpus_sentence(signals)
    yield from crowding_notes(every)
    yield f"Reliable: most word lists score {percent(RELIABLE)} at that size and all larger ones."
    if unchecked := sum(not signal.checked for signal in signals):
        yield (
            f"No accuracy for {count(unchecked, 'text')} with no label, or whose author has no "
            "other work or is the only one who has. A size in brackets is where the answer "
            "becomes steady, right or wrong."
        )
    if short := sum(curves.tokens < SIZES[-1] for curves in every):
        yield (
            f"Sizes beyond a text's length are left out ({count(short, 'text')} under "
            f"{SIZES[-1]:,} words). Samples of more than half a text share most of their words."
        )
    yield from cut_lists(min(curves.lengths[-1] for curves in every), every[0].trial.family)
    yield NEAREST_ONLY
