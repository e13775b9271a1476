"""General Impostors as it is usually written: a loop over rounds and texts."""

import numpy as np


def looped_impostors(text, own, impostors, drawn):
    won = 0
    for features, chosen in zip(*drawn, strict=True):
        ours = text[features]

        def nearest(works, features=features, ours=ours):
            theirs = (work[features] for work in works)
            return max(np.minimum(ours, w).sum() / np.maximum(ours, w).sum() for w in theirs)

        won += nearest(own) > nearest(impostors[chosen])
    return won / len(drawn[0])
