"""These are the error rates to quote for an author who has no peers in the study.

They are the totals of the casebook's peer trials, which docs/casebook.md describes. A test runs
those trials, and fails if its counts are not these.
"""

from workbench.analysis.calibration.rates import Rate

WRONG_YES = Rate(0, 114)  # of the peers' works
RIGHT_NO = Rate(88, 114)
WRONG_NO = Rate(4, 134)  # of the authors' own works
RIGHT_YES = Rate(105, 134)
ANSWERED = (
    (WRONG_YES.count + RIGHT_NO.count) / WRONG_YES.trials
    + (WRONG_NO.count + RIGHT_YES.count) / WRONG_NO.trials
) / 2
"""This is the share that got a yes or a no, as a mean of the two kinds of work."""
