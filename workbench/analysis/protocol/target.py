"""This module tests whether style follows the names or a rival, and says what the figures show.

The names are the column of labels under test, usually the authors. A rival is another column, such
as genre, that might explain the style instead.
"""

from dataclasses import dataclass
from enum import StrEnum

from workbench.analysis.explore.axis import Axis, find_axes
from workbench.analysis.methods.nulls import TIE, Null, holm
from workbench.analysis.prepared_corpus import Labeling
from workbench.analysis.protocol.alignment import Alignment, align
from workbench.analysis.protocol.comparison import Identical, shared_labels
from workbench.analysis.protocol.plan import Plan, Rules
from workbench.analysis.protocol.power import Power
from workbench.analysis.protocol.separation import Separation, separate
from workbench.errors import InputError, attempt
from workbench.progress import Progress, silent

Outcome = Separation | InputError


@dataclass(frozen=True, eq=False)
class Rival:
    """This holds the tests of a column of labels, such as genre, that competes with the names.

    The names are the labels under test, usually the authors. `free` tests the rival alone,
    `within_names` shuffles it only inside each name, and `names_within` shuffles the names only
    inside each of its classes. The rival `holds` if it is significant both alone, after Holm's
    correction, and within the names.
    """

    partition: str
    free: Outcome
    adjusted_p: float | None  # Holm, across the rivals
    found: bool  # significant by the adjusted p
    within_names: Outcome  # or among whole names, if `by_name`
    by_name: bool  # every name lies inside one of its classes
    names_within: Outcome
    alignment: Alignment | InputError
    on_shared: tuple[Alignment, Alignment] | None  # the names' and its own, on texts both label
    holds: bool

    @property
    def has_larger_share(self) -> bool:
        """This is true if the rival explains more of PC1's variance than the labels under test do.

        Both shares are taken on the texts that have a label in both columns.
        """
        if self.on_shared is None:
            return False
        names, rival = self.on_shared
        return rival.share.observed > names.share.observed


@dataclass(frozen=True, eq=False)
class Contest:
    """A contest holds the tests of the names, usually the authors, and of the competing labels.

    Each competing column of labels, such as genre, is a rival. The names hold if they are
    significant both alone and when shuffled only within the classes of each rival.
    """

    names: Separation
    alignment: Alignment
    axes: dict[str, Axis]
    rivals: tuple[Rival, ...]
    names_hold: bool


class StyleFollows(StrEnum):
    """This says whether style follows the labels under test ("names"), something else or both."""

    NAMES = "names"
    OTHER = "other"
    BOTH = "both"
    UNDECIDABLE = "undecidable"


@dataclass(frozen=True)
class Pointer:
    """This is the answer on whether style follows the labels under test, with the reason for it.

    `rule` names the rule that decided, such as "names hold". `rival` is the competing column of
    labels, such as genre, on which the answer turned, if there is one. The answer becomes the
    verdict only if nothing stands in its way, such as a failed control.
    """

    answer: StyleFollows
    rule: str
    rival: str | None = None


@dataclass(frozen=True)
class Borderline:
    """This is a deciding test whose p is too near its threshold to say on which side it lies."""

    partition: str
    within: str | None
    null: Null
    threshold: float
    on_axis: bool = False  # the test is of the partition's share of the first axis


def significant(outcome: Outcome, alpha: float) -> bool:
    """Return whether a test could be carried out and passes at the level `alpha`."""
    return isinstance(outcome, Separation) and outcome.passes(alpha)


def p_of(outcome: Outcome) -> float | None:
    """Return the p-value of a test, or None if the test has none or could not be carried out."""
    return outcome.mean.p if isinstance(outcome, Separation) else None


def contest(plan: Plan, rules: Rules, progress: Progress = silent) -> Contest:
    """Test the labels in question, `plan.names`, against each competing column in `plan.rivals`.

    Each column is tested alone, and for how much of the first principal component it explains. The
    names are also tested within the classes of each rival, and each rival within the names.
    """
    prepared, setting = plan.prepared, plan.setting
    labels = plan.labels(plan.names)
    names_setting = plan.setting_for(plan.names)
    names = separate(prepared, plan.names, labels, names_setting, progress)
    axes = find_axes(prepared, plan.texts, setting, plan.held_out, plan.anchor, progress)

    steps = [setting.alpha / (n + 1) for n in range(len(plan.rivals))]  # Holm's thresholds

    def free(rival: str) -> Outcome:
        def test() -> Separation:
            shared_labels((plan.names, rival), names.labels, plan.labels(rival))
            rival_setting = plan.setting_for(rival)
            return separate(
                prepared, rival, plan.labels(rival), rival_setting, progress, thresholds=steps
            )

        return attempt(test)

    frees = [free(rival) for rival in plan.rivals]
    adjusted = holm([p_of(outcome) for outcome in frees])
    rivals = tuple(
        _rival(plan, names.labels, axes, partition, outcome, p, rules, progress)
        for partition, outcome, p in zip(plan.rivals, frees, adjusted, strict=True)
    )
    tests = [names, *(rival.names_within for rival in rivals)]
    return Contest(
        names=names,
        alignment=align(prepared, axes, plan.names, plan.column(plan.names), names_setting),
        axes=axes,
        rivals=rivals,
        names_hold=all(significant(test, setting.alpha) for test in tests),
    )


def _rival(
    plan: Plan,
    names: Labeling,
    axes: dict[str, Axis],
    partition: str,
    free: Outcome,
    adjusted_p: float | None,
    rules: Rules,
    progress: Progress,
) -> Rival:
    prepared, setting = plan.prepared, plan.setting
    names_setting, rival_setting = plan.setting_for(plan.names), plan.setting_for(partition)
    shared = attempt(lambda: shared_labels((plan.names, partition), names, plan.labels(partition)))
    if isinstance(shared, InputError):
        return Rival(partition, shared, None, False, shared, False, shared, shared, None, False)
    name, rival = shared
    by_name = len({(name[text], rival[text]) for text in name}) == len(set(name.values()))
    among, within = (name, None) if by_name else (None, name)

    def rival_within_names() -> Outcome:
        if plan.names == plan.author_column and rival_setting.authors:
            return free  # that test has allowed for the authors already
        return separate(
            prepared, partition, rival, rival_setting, progress, within=within, among=among
        )

    def names_within_rival() -> Separation:
        allowed_for = partition == plan.author_column and names_setting.authors
        strata = plan.strata(partition)
        return separate(
            prepared,
            plan.names,
            name,
            names_setting,
            progress,
            within=None if allowed_for else {text: strata[text] for text in name},
            thresholds=[rules.absent],
        )

    within_names, names_within = attempt(rival_within_names), attempt(names_within_rival)
    # Shares of the first axis can be compared only if both are taken over works.
    on_shared = attempt(
        lambda: (
            align(prepared, axes, plan.names, name, setting),
            align(prepared, axes, partition, rival, setting),
        )
    )
    passes_holm = adjusted_p is not None and adjusted_p <= setting.alpha + TIE
    found = passes_holm and significant(free, setting.alpha)
    return Rival(
        partition=partition,
        free=free,
        adjusted_p=adjusted_p,
        found=found,
        within_names=within_names,
        by_name=by_name,
        names_within=names_within,
        alignment=attempt(
            lambda: align(prepared, axes, partition, plan.column(partition), rival_setting)
        ),
        on_shared=None if isinstance(on_shared, InputError) else on_shared,
        holds=found and significant(within_names, setting.alpha),
    )


def _may_pass(test: Outcome, threshold: float) -> bool:
    return significant(test, threshold) or (
        isinstance(test, Separation) and test.mean.near(threshold)
    )


def borderline(result: Contest, rules: Rules) -> list[Borderline]:
    """Return the deciding tests whose p is too near its threshold to say on which side it lies."""
    names, alpha = result.names.partition, rules.alpha
    tests: list[tuple[str, str | None, Outcome, float]] = [(names, None, result.names, alpha)]
    for rival in result.rivals:
        rival_name, adjusted = rival.partition, rival.adjusted_p
        tests.append((names, rival_name, rival.names_within, alpha))
        # A rival holds by two tests. Where one clearly fails, the other decides nothing.
        holm_alpha = alpha * (p_of(rival.free) or 0) / adjusted if adjusted else 0
        if _may_pass(rival.free, holm_alpha) and _may_pass(rival.within_names, alpha):
            tests += [
                (rival_name, names, rival.within_names, alpha),
                (rival_name, None, rival.free, holm_alpha),
            ]
        elif p_of(rival.names_within) is None:
            tests.append(
                (rival_name, None, rival.free, alpha)
            )  # it may be confounded with the names
        if rival.holds:
            tests.append((names, rival_name, rival.names_within, rules.absent))
    doubtful = [
        Borderline(partition, within, test.mean, threshold)
        for partition, within, test, threshold in tests
        if isinstance(test, Separation) and test.mean.near(threshold)
        if test.beats_guessing or threshold == rules.absent  # or it fails whatever its p
    ]
    if result.names_hold and result.alignment.share.near(alpha):
        doubtful.append(Borderline(names, None, result.alignment.share, alpha, on_axis=True))
    return doubtful


def prevailing_rival(result: Contest, rules: Rules) -> tuple[str, Separation] | None:
    """Return a competing column of labels that seems to explain the style in place of the names.

    The names are the labels under test. Such a rival is significant alone and within the names,
    while the names within it have a p above `rules.absent`. Return its name and that last test, or
    None if there is no such rival. Of several, the one whose test has the most works is returned.
    Only a power analysis can confirm that the names are absent.
    """
    holding = [
        (rival.partition, test)
        for rival in result.rivals
        if rival.holds and isinstance(test := rival.names_within, Separation)
        if (test.mean.p or 0) > rules.absent
    ]
    return max(holding, key=lambda pair: pair[1].works, default=None)


def point(result: Contest, power: Power | InputError | None, rules: Rules) -> Pointer:
    """Decide from a contest's tests whether style follows the names, something else or both.

    The names are the labels under test. The rules are tried in order, and the first that fits
    decides. `power` says how often known authors are told apart in as little text, and it must
    reach `rules.power` before a competing column of labels is said to displace the names.
    """
    for rival in result.rivals:
        # Names with no p inside the rival have too few labelings there, or none.
        no_room = p_of(rival.names_within) is None
        if isinstance(rival.free, Identical) or (significant(rival.free, rules.alpha) and no_room):
            sparse = isinstance(rival.free, Separation) and isinstance(
                rival.names_within, InputError
            )
            return Pointer(
                StyleFollows.UNDECIDABLE, "sparse" if sparse else "confounded", rival.partition
            )
    prevailing = prevailing_rival(result, rules)
    if prevailing and isinstance(power, Power) and power.share >= rules.power:
        return Pointer(StyleFollows.OTHER, "displaced", prevailing[0])
    if result.names_hold:
        for rival in result.rivals:
            if rival.holds and rival.has_larger_share:
                return Pointer(StyleFollows.BOTH, "larger share", rival.partition)
        if not result.alignment.share.within(rules.alpha):
            return Pointer(StyleFollows.BOTH, "unexplained axis")
        return Pointer(StyleFollows.NAMES, "names hold")
    if prevailing:
        return Pointer(StyleFollows.UNDECIDABLE, "low power", prevailing[0])
    if result.names.mean.p is None:
        return Pointer(StyleFollows.UNDECIDABLE, "too few works")
    if not result.names.passes(rules.alpha):
        if holder := next((rival.partition for rival in result.rivals if rival.holds), None):
            return Pointer(StyleFollows.UNDECIDABLE, "names faint", holder)
        traced = result.names.mean.within(rules.alpha)
        return Pointer(StyleFollows.UNDECIDABLE, "negligible" if traced else "names not found")
    failed = next(r for r in result.rivals if not significant(r.names_within, rules.alpha))
    rule = "untested rival" if p_of(failed.names_within) is None else "names in doubt"
    return Pointer(StyleFollows.UNDECIDABLE, rule, failed.partition)
