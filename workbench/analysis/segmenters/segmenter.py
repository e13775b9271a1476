"""A segmenter gives each segment of a text to one of several states, which stand for hands."""

from typing import NamedTuple, Protocol

import numpy as np

from workbench.analysis.arrays import Floats, Ints


def changes(path: Ints) -> Ints:
    """Return the indices of the segments whose state differs from that of the segment before."""
    return np.flatnonzero(np.diff(path)) + 1


class Segmentation(NamedTuple):
    """This gives each segment's state, and its log-likelihood in each (segments x states)."""

    path: Ints
    fits: Floats

    def log_likelihood(self, costs: Floats) -> float:
        """Return the path's log-likelihood, less what its changes of state cost."""
        fits = self.fits[np.arange(len(self.path)), self.path]
        return float(fits.sum() - costs[changes(self.path)].sum())


class Segmenter(Protocol):
    """A segmenter is a frozen dataclass, whose fields are the constants of its search."""

    def segment(self, scores: Floats, costs: Floats) -> Segmentation:
        """Divide some scores (segments x axes) among states.

        `costs` gives what a change of state costs on entering each segment, in nats.
        """


def likeliest(segmenters: list[Segmenter], scores: Floats, costs: Floats) -> Segmentation:
    """Run several segmenters on the same scores, and return the likeliest of their results."""
    results = (segmenter.segment(scores, costs) for segmenter in segmenters)
    return max(results, key=lambda result: result.log_likelihood(costs))
