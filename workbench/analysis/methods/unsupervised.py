"""This module finds principal components, two clusters and nearest neighbours in z-scores."""

import numpy as np

from workbench.analysis.arrays import Floats, Ints


def components(z: Floats) -> tuple[Floats, Floats]:
    """Return the first two principal directions (features x 2) and their shares of variance.

    `z` is rows x features, and must be centred.
    """
    if len(z) < z.shape[1] // 2:  # a long vocabulary and few blocks: the other product is smaller
        values, vectors = np.linalg.eigh(z @ z.T)
        vectors = z.T @ vectors[:, -2:]
        vectors /= np.maximum(np.linalg.norm(vectors, axis=0), 1e-300)
    else:
        values, vectors = np.linalg.eigh(z.T @ z)
    directions, shares = np.zeros((z.shape[1], 2)), np.zeros(2)
    kept = min(2, len(values))
    directions[:, :kept] = vectors[:, ::-1][:, :kept]
    shares[:kept] = np.maximum(values[::-1][:kept], 0) / values.sum()
    heaviest = directions[np.abs(directions).argmax(axis=0), [0, 1]]
    return directions * np.where(heaviest < 0, -1, 1), shares


def two_means(z: Floats, starts: int = 20, rounds: int = 100, seed: int = 0) -> Ints:
    """Return each row's cluster, 0 or 1, from the best of several k-means starts run together."""
    rng = np.random.default_rng(seed)
    pairs = np.array([rng.choice(len(z), 2, replace=False) for _ in range(starts)])
    first, second = z[pairs[:, 0]], z[pairs[:, 1]]
    side = np.zeros((starts, len(z)), bool)
    moving, total = np.arange(starts), z.sum(axis=0)
    for _ in range(rounds):
        a, b = first[moving], second[moving]
        now = (b - a) @ z.T > ((b**2).sum(axis=1) - (a**2).sum(axis=1))[:, None] / 2
        moved = (now != side[moving]).any(axis=1)
        side[moving] = now
        moving, now = moving[moved], now[moved]
        if not len(moving):
            break
        count, sums = now.sum(axis=1)[:, None], now.astype(np.float64) @ z
        second[moving] = sums / np.maximum(count, 1)
        first[moving] = (total - sums) / np.maximum(len(z) - count, 1)
    size = side.sum(axis=1)
    explained = size * (second**2).sum(axis=1) + (len(z) - size) * (first**2).sum(axis=1)
    best: Ints = side[np.argmax(explained >= explained.max() * (1 - 1e-12))].astype(np.intp)
    return best


def nearest(points: Floats, works: Ints, count: int) -> list[Ints]:
    """Return, for each point (row), the indices of the nearest `count` points of other works.

    `works` gives the work number of each point.
    """
    found, halves = [], np.einsum("ij,ij->i", points, points) / 2
    for start in range(0, len(points), 128):
        # Half the squared distance, less a constant of the row.
        gaps = points[start : start + 128] @ points.T
        np.subtract(halves, gaps, out=gaps)
        gaps[works[start : start + 128, None] == works] = np.inf
        rows, order, finite = np.arange(len(gaps)), [], np.zeros(len(gaps), int)
        for _ in range(min(count, len(points))):  # quicker than sorting, and ties go the same way
            order.append(gaps.argmin(axis=1))
            finite += np.isfinite(gaps[rows, order[-1]])
            gaps[rows, order[-1]] = np.inf
        found += [own[:n] for own, n in zip(np.transpose(order), finite.tolist(), strict=True)]
    return found
