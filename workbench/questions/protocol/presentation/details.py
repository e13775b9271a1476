"""This module gives the detailed results behind one row of the control series."""

from collections.abc import Iterator

from workbench.analysis.methods.nulls import Null
from workbench.analysis.protocol.comparison import Comparison
from workbench.analysis.protocol.neighbours import Neighbours
from workbench.analysis.protocol.plan import Rules
from workbench.analysis.protocol.power import Power
from workbench.analysis.protocol.projection import Projection
from workbench.analysis.protocol.removal import Removal
from workbench.analysis.protocol.runs import Run
from workbench.analysis.protocol.separation import Separation
from workbench.analysis.protocol.series import BlindControl
from workbench.errors import InputError, listing
from workbench.questions.explore.presentation.axis import alignment_grid
from workbench.questions.protocol.presentation.mistakes import confusion, misses
from workbench.questions.protocol.presentation.reasons import unlabelled
from workbench.questions.protocol.presentation.series import Row
from workbench.questions.wording import (
    authors_allowed_for,
    count,
    effect_size,
    family_title,
    figure,
    items_line,
    kappa,
    null_of,
    order,
    p_value,
    percent,
    power_share,
    threshold,
    unreachable,
)
from workbench.render.parts import Drawing, Grid, Part
from workbench.render.plot import BARS
from workbench.text.usual_spellings import UsualSpellings

_BINS = 50


def caption(row: Row) -> str:
    """Return a row's title with the block size and the held-out unit of its test."""
    if row.run is None:
        return row.said
    subject = row.subject
    setting = subject.setting if isinstance(subject, Separation) else row.run.plan.setting
    return f"{row.said} · blocks of {setting.block:,} · held out by {setting.held_out_by}"


def details(row: Row, rules: Rules, spellings: UsualSpellings | None = None) -> list[Part]:
    """Return the sentences, tables and drawings that explain one row's result."""
    parts: list[Part] = []
    match subject := row.subject:
        case Separation():
            if row.run and row.run.neighbours:
                parts.append("This row is for information: control 1 rests on the neighbours.")
            parts += separation_parts(subject, spellings)
            if row.check and row.check.alignment:
                parts.append(alignment_grid({subject.partition: row.check.alignment}))
        case Neighbours():
            parts += _neighbours(subject, rules)
        case Projection():
            parts += _projection(subject, rules, row.run)
        case Comparison():
            parts += comparison_parts(subject)
        case Removal():
            parts += removal_parts(subject, spellings)
        case Power():
            parts += _power(subject, rules)
        case BlindControl():
            parts += _blind(subject, rules)
        case InputError():
            parts.append(str(subject))
    if row.run and row.depth == 0 and not isinstance(subject, BlindControl):
        parts += left_out(row.run)
    return parts


def left_out(run: Run) -> Iterator[str]:
    """Yield sentences that say what was left out of a run, and why."""
    yield from (f"Left out. {error}" for error in run.plan.left_out)
    yield from unlabelled(run)
    if run.plan.disputed and run.passed is not None:
        yield f"Left out of this control, as disputed: {listing(sorted(run.plan.disputed), 40)}."
    if run.plan.overruled:
        yield "Its own features are set aside: a control counts what the study's test does."
    if run.short:
        yield (
            f"Left out, with no whole block of {run.plan.setting.block:,} tokens: "
            f"{listing(run.short, 40)}. Use a smaller block, or pool short texts."
        )
    if run.plan.unusable:
        yield (
            f"Left out, as unreadable or not what was verified: {listing(run.plan.unusable, 40)}. "
            "`workbench verify` says why."
        )


def separation_parts(result: Separation, spellings: UsualSpellings | None) -> Iterator[Part]:
    """Yield the account of a test of how well labels are recovered from held-out works.

    It has a summary, the confusion matrix, the misclassified texts, the null distribution and the
    items that each class uses most distinctively.
    """
    if result.mean.p is None:
        yield unreachable(result.mean, result.setting.alpha, result.shuffled)
    yield separation_sentence(result)
    yield from filter(None, [authors_allowed_for(result), *result.notes])
    yield from confusion(result)
    yield misses(result)
    yield from null_parts(result)
    yield markers_grid(result, spellings)


def separation_sentence(result: Separation) -> str:
    """Say how often held-out blocks get the right label, compared with shuffled labels."""
    low, high = map(percent, result.mean.central())
    how = {"within": " within each group", "among": " in whole groups"}.get(result.shuffled, "")
    found = result.mean.within(result.setting.alpha)
    effect = f"The effect is {effect_size(result)}:" if found else "That could be chance;"
    return (
        f"Blocks of an unseen {result.setting.held_out_by} get their right {result.partition} "
        f"{percent(result.mean.observed)} of the time, and with labels shuffled{how} {low} to "
        f"{high}. {effect} guessing gets {percent(result.chance)}."
    )


def null_parts(result: Separation) -> Iterator[Part]:
    """Yield the histogram of a test's null and a table of each family's accuracies and p-value."""
    yield histogram(result.mean)
    rows = [
        [
            family_title(family),
            *_null_cells(result.nulls[family]),
            f"{percent(figures.block_accuracy)} ({percent(figures.block_baseline)})",
            f"{len(figures.votes) - len(figures.misses)}/{len(figures.votes)}, "
            f"{percent(figures.texts_right)} ({percent(figures.text_baseline)})",
        ]
        for family, figures in result.families.items()
    ]
    headers = ["", "Accuracy", "Shuffled", "p", "Blocks right", "Texts right"]
    caption = "Its accuracy on each kind of feature, beside that with the labels shuffled."
    yield Grid(headers, [*rows, ["Mean", *_null_cells(result.mean), "", ""]], caption=caption)
    shares = ", ".join(percent(figures.text_accuracy) for figures in result.families.values())
    yield (
        "In brackets: what always naming the commonest label gets. The share of a text's own "
        f"blocks that are placed rightly, averaged over the texts, is {shares}."
    )


def markers_grid(result: Separation, spellings: UsualSpellings | None) -> Grid:
    """Tabulate, by family, the items that each class uses more than the other classes do."""
    markers = [
        [
            label,
            *(
                items_line((name for name, _ in figures.markers[label][:8]), family, spellings)
                for family, figures in zip(
                    result.setting.families, result.families.values(), strict=True
                )
            ),
        ]
        for label in result.classes
    ]
    title = "What each label's texts use more than the others, the most telling first"
    headers = ["", *map(family_title, result.families)]
    return Grid(headers, markers, title, words=tuple(range(len(headers))))


def _null_cells(null: Null) -> list[str]:
    return [figure(null.observed), null_of(null), p_value(null.p)]


def histogram(null: Null) -> Drawing:
    """Draw a null distribution over the range 0 to 1, with the observed value marked beneath."""
    counts, place = null.histogram(_BINS)
    top = max(counts)
    bars = "".join(BARS[-(-height * 8 // top)] for height in counts)
    label = f"{figure(null.observed)}, p {p_value(null.p)}"
    kind = "in all {:,} ways" if null.exact else "{:,} times"
    title = f"With the labels shuffled {kind.format(len(null.values))}: {null_of(null)}"
    return Drawing([f"0▕{bars}▏1", f"{' ' * (place + 2)}▲ {label}"], title)


def _neighbours(neighbours: Neighbours, rules: Rules) -> Iterator[Part]:
    yield (
        f"{percent(neighbours.mean.observed)} of {neighbours.author}'s works have another of theirs"
        f" as their nearest neighbour, where chance gives {percent(neighbours.mean.mean)}."
    )
    if neighbours.mean.p is None:
        yield unreachable(neighbours.mean, rules.alpha)
    rows = [
        [family_title(family), *_null_cells(null), "{}/{}".format(*neighbours.three[family])]
        for family, null in neighbours.nulls.items()
    ]
    title = (
        f"Share of {neighbours.author}'s {neighbours.works} works whose nearest neighbour is theirs"
    )
    headers = ["", "Share", "Shuffled", "p", "Of 3 nearest"]
    yield Grid(headers, [*rows, ["Mean", *_null_cells(neighbours.mean), ""]], title)
    strays = [
        [*pair, family_title(family).lower()]
        for family, pairs in neighbours.strays.items()
        for pair in pairs
    ]
    if strays:
        yield Grid(
            ["Work", "Its nearest neighbour", "By"],
            sorted(strays),
            "Works that lie nearest to another author's",
            (0, 1, 2),
        )
    else:
        yield "No work lies nearest to another author's."
    yield (
        f"Passes at a mean of {threshold(rules.neighbours)} with p ≤ {threshold(rules.alpha)}. "
        "Two authors under one name can pass too: this does not certify one hand."
    )
    yield histogram(neighbours.mean)


def _projection(projection: Projection, rules: Rules, run: Run | None) -> Iterator[Part]:
    yield "These texts were kept out of training, and each block given to the nearest label."
    rows = []
    for text, scored in projection.texts.items():
        nearest, _ = projection.placed(text)
        label = scored.label if scored.label in projection.classes else nearest
        shares = (percent(projection.share(text, family, label)) for family in scored.votes)
        missed = projection.missed(text)
        note = f"missed → {missed}" if missed else "" if scored.label else "unlabelled"
        rows.append([text, str(scored.blocks), label, *shares, note])
    chance = percent(projection.chance)
    title = f"The share of each held-out text's blocks that went to a label (chance: {chance})"
    headers = ["Text", "Blocks", "To", *map(family_title, scored.votes), ""]
    yield Grid(headers, rows, title, (0, 2, len(headers) - 1))
    yield from projection.notes
    if run and run.plan.role == "projected":
        yield f"Passes when every label gets {percent(rules.projected)} of its own held-out blocks."
        if projection.unprojected:
            yield (
                f"One-sided: nothing of {listing(projection.unprojected)} is held out, so a "
                "classifier that gave every stranger to one side would look right. Hold out a "
                "body of each label."
            )


def comparison_parts(result: Comparison) -> Iterator[Part]:
    """Yield the difference between two partitions' accuracies, with its bootstrap interval."""
    gaps = {family_title(f): gap for f, gap in result.families.items()} | {"Mean": result.mean}
    rows = [
        [title, *(figure(value, signed=True) for value in (gap.value, gap.low, gap.high))]
        for title, gap in gaps.items()
    ]
    title = f"Balanced accuracy of {result.second} less that of {result.first}"
    yield Grid(["", "Difference", "95% from", "to"], rows, title)
    yield (
        f"From {len(result.draws):,} paired bootstrap draws of {count(result.works, 'work')}, on "
        f"the {count(result.texts, 'text')} that have both labels: {order(result)}."
    )


def removal_parts(result: Removal, spellings: UsualSpellings | None) -> Iterator[Part]:
    """Yield the accuracy without some texts, beside that after other removals of the same size."""
    spreads = {family_title(f): s for f, s in result.families.items()} | {"Mean": result.mean}
    rows = [
        [title, figure(s.real), f"{figure(s.mean)}±{figure(s.sd)}", percent(s.at_or_below)]
        for title, s in spreads.items()
    ]
    title = f"{result.remainder.partition} without {listing(result.removed, 40)}"
    yield Grid(["", "Accuracy", "Without others", "Others as low"], rows, title)
    yield (
        f"It is set beside {count(result.draws, 'other removal')} of as many texts of each label. "
        "Only a figure below nearly all of them suggests that these particular texts mattered."
    )
    yield from separation_parts(result.remainder, spellings)


def _power(power: Power, rules: Rules) -> Iterator[str]:
    yield (
        "Control 2's known authors were cut down to the study's works per author and blocks per"
        f" work {power.subsamples} times, and found in {power_share(power)} of them (by chance:"
        f" {percent(rules.alpha)}). Saying that style does not follow the authors needs"
        f" {percent(rules.power)}. Where another explanation would take their place, only the works"
        " that it labels count."
    )
    if power.lower_bound:
        yield "Control 2 is smaller than the study in places, so this is a lower bound."


def _blind(control: BlindControl, rules: Rules) -> Iterator[Part]:
    for partition, agreement in control.agreements.items():
        rows = [
            [label, *map(str, row)]
            for label, row in zip(agreement.classes, agreement.table, strict=True)
        ]
        title = (
            f"{partition}: agreed on {agreement.agreed} of {count(agreement.texts, 'text')} "
            f"(chance: {percent(agreement.chance)}), kappa {kappa(agreement.kappa)}"
        )
        yield Grid([f"Analyst ↓ {control.reader} →", *agreement.classes], rows, title)
        named = ", ".join(f"{text} ({a} / {b})" for text, a, b in agreement.disagreements)
        yield f"Disagreements: {named or 'none'}."
    yield (
        "Under this reader's labels the figures point"
        f" {'the same' if control.same_way else 'another'} way. This passes when kappa is "
        "at least "
        f"{threshold(rules.kappa)} and they point as the analyst's do: a convention, not a "
        "measurement."
    )
