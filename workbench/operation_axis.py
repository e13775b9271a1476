"""These are the functions of the protocol paper's `operation_axis.py` (Sharks 2026), made fast.

They run on workbench's own core. A corpus is {name: [tokens]}, and `group_of` gives a name's label.
Signatures and result keys are the paper's; docs/api.md lists where the answers differ, and why.
"""

import warnings
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from workbench.analysis.arrays import Floats, Ints
from workbench.analysis.features.blocks import encode
from workbench.analysis.features.corpus import SMALLEST_BLOCK
from workbench.analysis.features.items import endings, trigrams
from workbench.analysis.features.spec import ENDINGS, SHORT_WORDS, TRIGRAMS
from workbench.analysis.methods.unsupervised import components, two_means
from workbench.analysis.protocol import paper, separation
from workbench.analysis.protocol.alignment import agreement
from workbench.analysis.protocol.removal import standing
from workbench.errors import InputError, listing, suggest
from workbench.text.paper import GREEK, GREEK_ELISION, LATIN, strip_accents, strip_tei, tokenize

__all__ = [
    "FAMILIES",
    "GREEK",
    "GREEK_ELISION",
    "LATIN",
    "attribute",
    "axis",
    "blocks",
    "compare_partitions",
    "f_endings",
    "f_function_words",
    "f_trigrams",
    "kmeans2",
    "localize",
    "matched_removal",
    "permutation_null",
    "project",
    "report",
    "strip_accents",
    "strip_tei",
    "tokenize",
    "zscore",
]

_Corpus = Mapping[Any, Sequence[str]]
_GroupOf = Callable[[Any], Any]
_Result = dict[str, Any]


def f_function_words(ws: Iterable[str], maxlen: int = 5) -> list[str]:
    """Return the words of at most `maxlen` letters."""
    return [word for word in ws if len(word) <= maxlen]


def f_trigrams(ws: Iterable[str]) -> list[str]:
    """Return the character trigrams of each word, padded with underscores as in `_word_`."""
    return [item for word in ws for item in trigrams(word)]


def f_endings(ws: Iterable[str]) -> list[str]:
    """Return all the words' two-letter endings, followed by all their three-letter endings."""
    given = [endings(word) for word in ws]
    return [items[place] for place in (0, 1) for items in given if len(items) > place]


FAMILIES: dict[str, tuple[paper.Feature, int]] = {
    "function_words": (f_function_words, SHORT_WORDS.size),
    "trigrams": (f_trigrams, TRIGRAMS.size),
    "endings": (f_endings, ENDINGS.size),
}


def _family(name: str, size: int) -> paper.PaperFamily:
    if name not in FAMILIES:
        raise InputError(f'Family "{name}"', "it is not in FAMILIES", suggest(name, FAMILIES))
    if size < SMALLEST_BLOCK:
        warnings.warn(f"Blocks under {SMALLEST_BLOCK} tokens are noise.", stacklevel=3)
    return _custom(*FAMILIES[name])


def _custom(feature: paper.Feature, topk: int) -> paper.PaperFamily:
    return feature, topk, feature in (f_function_words, f_trigrams, f_endings)


def blocks(
    corpus: _Corpus,
    feature: paper.Feature,
    topk: int,
    size: int = 1000,
    vocab: Sequence[str] | None = None,
) -> tuple[Floats, Any, Sequence[str]]:
    """Return relative frequencies (blocks x features), each block's text and the vocabulary."""
    counted = paper.TokenLists(list(corpus.values()), _custom(feature, topk), size)
    names, texts = counted.vectoriser.names, range(len(corpus))
    if vocab is None:
        vocab = [names[column] for column in counted.commonest(texts)]
    column = {name: i for i, name in enumerate(names)}
    used = [place for place, item in enumerate(vocab) if item in column]
    profiles, text_of_block = counted.profile(
        texts, np.array([column[vocab[i]] for i in used], int)
    )
    values = np.zeros((len(profiles), len(vocab)))
    values[:, used] = profiles
    return values, np.array(list(corpus))[text_of_block], vocab


def zscore(X: Floats) -> tuple[Floats, Floats, Floats]:
    """Return the z-scores of `X` (rows x features), and each column's mean and sd."""
    z = paper.scaling_of(X)
    return z(X), z.mean, np.divide(1, z.scale, np.full_like(z.scale, np.inf), where=z.scale > 0)


def kmeans2(Z: Floats, restarts: int = 20, iters: int = 100, seed: int = 0) -> Ints:
    """Split the rows of `Z` in two by k-means, and return the cluster, 0 or 1, of each row."""
    return two_means(Z, restarts, iters, seed)


def axis(
    corpus: _Corpus, family: str = "function_words", size: int = 1000, anchor: Any = None
) -> _Result:
    """Return the first principal component (PC1) and two k-means clusters of the corpus's blocks.

    No labels are used. The sign of PC1 is chosen so that the `anchor` text scores negative.
    """
    values, names, vocab = blocks(corpus, *_family(family, size)[:2], size)
    z, _, _ = zscore(values)
    directions, shares = components(z)
    direction = directions[:, 0]
    if anchor is not None and anchor not in names:
        raise InputError(f'Anchor "{anchor}"', "no such text fills a block", "Name one that does.")
    if anchor is not None and (z[names == anchor] @ direction).mean() > 0:
        direction = -direction
    pc1 = z @ direction
    return {
        "pc1": pc1,
        "labels": names,
        "per_text": {name: float(pc1[names == name].mean()) for name in dict.fromkeys(names)},
        "variance_explained": float(shares[0]),
        "loadings": {vocab[i]: direction[i] for i in np.argsort(-np.abs(direction))[:25]},
        "clusters": kmeans2(z),
    }


def attribute(
    corpus: _Corpus,
    group_of: _GroupOf,
    family: str = "function_words",
    size: int = 1000,
    fold_vocab: bool = True,
) -> _Result:
    """Return the accuracy of nearest-centroid attribution, with each text held out in turn.

    With `fold_vocab`, the vocabulary too is chosen without the held-out text.
    """
    sealed = paper.HeldOutTexts(corpus, _family(family, size), size)
    classes, codes = sealed.labeling(group_of)
    result = separation.classify(sealed.folds(fold_vocab), classes, codes)
    texts = zip(sealed.names, result.votes.values(), codes, strict=True)
    return {
        "balanced": result.balanced,
        "block_accuracy": result.block_accuracy,
        "text_accuracy": result.text_accuracy,
        "recalls": result.recalls,
        "confusion": {
            f"{classes[true]}->{classes[given]}": result.confusion[true][given]
            for true, given in np.argwhere(result.confusion)
        },
        "per_text": {name: votes[code] / sum(votes) for name, votes, code in texts},
        "n_blocks": sum(map(sum, result.confusion)),
        "majority_baseline": result.text_baseline,
        "fold_vocab": fold_vocab,
    }


def permutation_null(
    corpus: _Corpus,
    group_of: _GroupOf,
    family: str = "function_words",
    size: int = 1000,
    n: int = 150,
    seed: int = 0,
) -> Floats:
    """Return the balanced accuracy under each of `n` permutations of the texts' labels.

    One vocabulary is used for all the folds.
    """
    sealed = paper.HeldOutTexts(corpus, _family(family, size), size)
    _, codes = sealed.labeling(group_of)
    return paper.shuffled(sealed.folds(False), codes, n, seed)


def compare_partitions(
    corpus: _Corpus,
    a_of: _GroupOf,
    b_of: _GroupOf,
    family: str = "function_words",
    size: int = 1000,
    n: int = 150,
    seed: int = 0,
) -> _Result:
    """Test whether partition b is recovered better than a, by a paired bootstrap over the texts."""
    sealed = paper.HeldOutTexts(corpus, _family(family, size), size)
    first, second = (sealed.labeling(group_of)[1] for group_of in (a_of, b_of))
    folds = sealed.folds(False)
    a, b = (float(folds.balanced(codes[:, None], codes.max() + 1)[0]) for codes in (first, second))
    lead, p = paper.bootstrapped(folds, first, second, seed)
    return {
        "a": a,
        "b": b,
        "difference": lead.value,
        "null_mean": float(paper.shuffled(folds, second, n, seed).mean() - a),
        "p_difference": p,
        "interval": (lead.low, lead.high),
    }


def matched_removal(
    corpus: _Corpus,
    group_of: _GroupOf,
    removed: Collection[Any],
    family: str = "function_words",
    size: int = 1000,
    n: int = 120,
    seed: int = 0,
) -> _Result:
    """Compare the accuracy without the `removed` texts with that after other, matched removals.

    Up to `n` other removals of the same shape are tried.
    """
    if unknown := [str(name) for name in removed if name not in corpus]:
        raise InputError("Matched removal", f"there is no {listing(unknown)}", "Check the names.")
    sealed = paper.HeldOutTexts(corpus, _family(family, size), size)
    gone = {text for text, name in enumerate(sealed.names) if name in removed}
    real = sealed.without(gone, group_of)
    others = sealed.matched_removals(gone, group_of, n, seed)
    stands = standing(real, others)
    return {
        "real": real,
        "matched_mean": stands.mean,
        "matched_sd": stands.sd,
        "fraction_at_or_below_real": stands.at_or_below,
        "n": len(others),
    }


def _training(
    train: _Corpus, group_of: _GroupOf, scored: Sequence[str], size: int
) -> dict[int, Any]:
    """Return the training texts' labels by index, leaving out any text identical to `scored`."""
    labels, words = {}, list(scored)
    for place, (name, tokens) in enumerate(train.items()):
        if len(tokens) == len(words) and list(tokens) == words:
            warnings.warn(f'"{name}" is scored, so it was left out of training.', stacklevel=3)
        else:
            # A text with no block adds to the vocabulary, and needs no label.
            labels[place] = group_of(name) if len(tokens) >= size else None
    return labels


def project(
    train: _Corpus,
    group_of: _GroupOf,
    held_out: _Corpus,
    family: str = "function_words",
    size: int = 1000,
) -> _Result:
    """Score unseen texts between the two training centroids.

    A positive lean is towards the group that the result names under "toward".
    """
    counted = paper.TokenLists([*train.values(), *held_out.values()], _family(family, size), size)
    groups = sorted({group_of(name) for name, words in train.items() if len(words) >= size})
    if len(groups) != 2:
        raise InputError("Projection", f"there are {len(groups)} groups", "Train on exactly two.")
    batches: dict[tuple[Any, ...], list[int]] = {}
    for place, words in enumerate(held_out.values(), len(train)):
        batches.setdefault(tuple(_training(train, group_of, words, size).items()), []).append(place)
    leans: dict[int, Floats] = {}
    for labels, places in batches.items():
        leans |= dict(zip(places, paper.leans(counted, dict(labels), places), strict=True))
    texts = {
        name: {
            "n_blocks": len(lean),
            "mean_lean": float(lean.mean()),
            f"pct_nearer_{groups[0]}": float((lean > 0).mean()),
        }
        for place, name in enumerate(held_out, len(train))
        if len(lean := leans[place])
    }
    return {"toward": groups[0], "away": groups[1], "texts": texts}


def localize(
    text_tokens: Sequence[str],
    train: _Corpus,
    group_of: _GroupOf,
    family: str = "function_words",
    window: int = 1000,
    step: int = 250,
) -> list[tuple[int, float]]:
    """Return the first token and the lean of each rolling window of a text.

    A positive lean is towards the first group.
    """
    texts, steps = [*train.values(), text_tokens], [window] * len(train) + [step]
    counted = paper.TokenLists(texts, _family(family, window), window, steps)
    labels = _training(train, group_of, text_tokens, window)
    (lean,) = paper.leans(counted, labels, [len(train)], thin=True)
    return [(place * step, value) for place, value in enumerate(lean.tolist())]


def report(
    corpus: _Corpus,
    group_of: _GroupOf,
    anchor: Any = None,
    families: Iterable[str] = ("function_words", "trigrams", "endings"),
) -> list[_Result]:
    """Return a row for each family, with PC1's variance and its agreement with the labels.

    The row also gives the accuracy of attribution beside its baseline. The agreement is None unless
    there are exactly two labels.
    """
    rows = []
    for family in families:
        first, attribution = (
            axis(corpus, family, anchor=anchor),
            attribute(corpus, group_of, family),
        )
        classes, codes = encode([group_of(name) for name in first["per_text"]])
        sides = np.array(list(first["per_text"].values())) < 0
        agrees = float(agreement(sides, codes[:, None])[0]) if len(classes) == 2 else None
        rows.append(
            {
                "family": family,
                "pc1_variance": first["variance_explained"],
                "axis_agrees_with_labels": agrees,
                "attribution_accuracy": attribution["text_accuracy"],
                "baseline": attribution["majority_baseline"],
                "balanced": attribution["balanced"],
            }
        )
    return rows
