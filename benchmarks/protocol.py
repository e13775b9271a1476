"""The protocol's speed against the paper's implementation, on the demo, in one run."""

import tempfile
from pathlib import Path

from benchmarks.common import empty_cache, load_oracle, timed
from workbench.analysis.features.blocks import encode
from workbench.analysis.features.corpus import Corpus, TokenText
from workbench.analysis.features.spec import SHORT_WORDS
from workbench.analysis.methods.nulls import relabel
from workbench.analysis.prepared_corpus import PreparedCorpus, Setting
from workbench.analysis.protocol.separation import separate
from workbench.questions.protocol.question import control_series
from workbench.study.bundled.demo import create_demo
from workbench.study.study import Study

PERMUTATIONS, ORACLE_PERMUTATIONS = 2000, 3


def instrument_of(words):
    """Each text is held out alone, as in the paper. A study holds overlapping ones out together."""
    corpus = Corpus(TokenText.from_words(text, own) for text, own in words.items())
    corpus.work = {text: text for text in words}
    return PreparedCorpus(corpus)


def null_from_words(words, labels):
    """From lists of words to a fully sealed null: all the preparation is inside."""
    texts = sorted(words)
    folds = instrument_of(words).folds(texts, Setting(families=(SHORT_WORDS,)))["short_words"]
    classes, codes = encode([labels[text] for text in texts])
    return folds.balanced(relabel(codes, texts, PERMUTATIONS, 0).labelings, len(classes))


def main():
    import scipy.sparse  # noqa: F401 - neither side pays for its imports

    oracle = load_oracle()
    oracle.FAMILIES["function_words"] = (lambda ws: oracle.f_function_words(ws, 6), 120)
    with tempfile.TemporaryDirectory() as scratch:
        empty_cache(scratch)
        create_demo(Path(scratch) / "demo")
        study = Study(Path(scratch) / "demo").load()
        series_time, series = timed(lambda: control_series(study.snapshot))
    corpus, target = study.snapshot.corpus, series.target.separation
    words = {text: [corpus.types[i] for i in corpus.tokens[text]] for text in target.labels}
    print(f"The demo's target: {len(words)} texts, {sum(map(len, words.values())):,} tokens")

    ours, _ = timed(lambda: null_from_words(words, target.labels))
    theirs, _ = timed(
        lambda: oracle.permutation_null(words, target.labels.get, n=ORACLE_PERMUTATIONS)
    )
    ours, theirs = ours / PERMUTATIONS, theirs / ORACLE_PERMUTATIONS
    print(f"One permutation: {ours * 1e6:.0f} µs against {theirs:.2f} s")
    print(f"  {theirs / ours:,.0f} times cheaper (target: 3,000)")

    oracle_time = 0
    alone = separate(instrument_of(words), "author", target.labels, Setting())
    for family, found in zip(oracle.FAMILIES, alone.families.values(), strict=True):
        seconds, result = timed(lambda f=family: oracle.attribute(words, target.labels.get, f))
        oracle_time += seconds
        print(f"{family}: balanced {found.balanced:.6f}, the oracle's {result['balanced']:.6f}")
        if abs(found.balanced - result["balanced"]) > 1e-6:
            raise SystemExit("The two disagree.")
    print(f"The full series: {series_time:.1f} s against {oracle_time:.1f} s for three attribute()")
    print(f"  {series_time / oracle_time:.3f} of the oracle's time (target: under 0.333)")


if __name__ == "__main__":
    main()
