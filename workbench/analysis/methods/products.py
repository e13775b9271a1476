"""This module multiplies rows by class sums, giving less weight to each row's own work."""

import numpy as np
import scipy

from workbench.analysis.arrays import Floats, Ints, Sparse
from workbench.analysis.features.blocks import grouping


class Products:
    """This gives dot products of rows with class sums, weighting a row's own work by `own`.

    `rows` is rows x features, and `sums` (texts x features) holds each text's sum, from which a
    class's sum is made. `row_work` and `work` give the work number of each row and of each text.

    With few texts, `matrix` holds the row-by-text products. With more texts than features it is
    cheaper, and linear in the texts, to multiply in feature space and subtract the `excess`, which
    is what a row's own work then adds beyond its weight.
    """

    def __init__(self, rows: Floats, row_work: Ints, sums: Floats, work: Ints, own: float) -> None:
        self.excess: Sparse | None = None
        if len(sums) <= sums.shape[1]:
            self.matrix = rows @ sums.T
            self.matrix[row_work[:, None] == work] *= own
            return
        self.matrix = rows
        row, text = (grouping(row_work).T @ grouping(work)).nonzero()
        pieces = np.array_split(np.arange(len(row)), len(row) // 256 + 1)
        dots = [np.einsum("ij,ij->i", rows[row[piece]], sums[text[piece]]) for piece in pieces]
        excess = (1 - own) * np.concatenate(dots)
        self.excess = scipy.sparse.coo_array((excess, (row, text)), (len(rows), len(sums))).tocsr()

    def __call__(self, member: Floats | Sparse, total: Floats, rows: Ints | None) -> Floats:
        """Return the products (rows x classes) for the given `rows`, or for all if None.

        `member` (texts x classes) says how many times each text counts in each class, and `total`
        holds the class sums (features x classes).
        """
        matrix = self.matrix if rows is None else self.matrix[rows]
        if self.excess is None:
            return np.ascontiguousarray(matrix @ member)
        product: Floats = matrix @ total
        excess = (self.excess if rows is None else self.excess[rows]) @ member
        product -= excess if isinstance(excess, np.ndarray) else excess.toarray()
        return product
