"""Learn the scanner's lexicons again, and write them into the package.

    python -m benchmarks.metre_tables [la] [grc]

Only the words of the poems are used, and nobody's scansion. The first round knows no vowel's
length. Each round scans every line, keeps those that have one clearly best reading, and fits a
logistic regression to the answers that those readings needed.
"""

import gc
import sys
import tomllib
from collections import Counter, defaultdict
from hashlib import sha256

import numpy as np
import tomlkit
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from benchmarks.common import MIRROR
from workbench.study.texts.loading import read_file
from workbench.text.metre.lexicon import TABLES, contexts
from workbench.text.metre.metres import LONG, SHORT
from workbench.text.metre.runs import runs
from workbench.text.metre.scansion import PROSODIES, readings, scanner_for
from workbench.text.metre.words import Onset

SOURCES = TABLES / "sources.toml"
ROUNDS = 2
MARGIN = 1.5  # by which a line's best reading must beat the next, for it to be learnt from
PENALTY = 0.25  # on the sum of the weights' sizes


class FirstGuess(dict):
    """These are the log odds that a school grammar gives, by the start of a doubt's kind."""

    ODDS = {
        "consonant i initial": 3,
        "consonant u initial": 5,
        "consonant i after a vowel": 2,
        "consonant u after a vowel": 5,
        "consonant i after a prefix": 1,
        "consonant u after a prefix": 1,
        "consonant u after ng": 3,
        "consonant u after a liquid": 0,
        "consonant u in a listed word": 4,
        "consonant": -4,
        "joined in a listed word": 4,
        "joined ae": 4,
        "joined oe": 3,
        "joined au": 5,
        "joined eu": -0.5,
        "joined in a diphthong": 6,
        "joined as an adscript": 3,
        "joined in synizesis of ε": -3,
        "joined": -5,
        "long ae": 5,
        "long before j": 3,
        "long vowel before vowel": -2,
        "long by nature": 4,
        "long ε or ο before mute_and_liquid": 1,
        "long ε or ο": -6,
        "long α, ι or υ before mute_and_liquid": 1,
        "long α, ι or υ": -1,
    }

    def __init__(self, texts):
        kinds = {
            doubt.kind
            for text in texts
            for scanner in [scanner_for(text, {})]
            for line in text.printed.splitlines()[::5]
            for _, word, _ in scanner.words(line)
            for divisions in word.by_onset.values()
            for division in divisions
            for doubt in filter(None, (*division.doubts, *dict(division.answers)))
        }
        for kind in kinds:
            self[kind] = next((odds for k, odds in self.ODDS.items() if kind.startswith(k)), 0)


def answers(text, weights):
    """Yield each word of the lines that scan clearly, with a doubt and the answer that it got."""
    scanner = scanner_for(text, weights)
    lines = list(readings(text, scanner))
    costs = [{path.metre: path.cost for path in reversed(paths)} for _, _, paths in lines]
    states = runs(costs, [line.after_gap for line, _, _ in lines])
    for (_, words, paths), state in zip(lines, states, strict=True):
        paths = [path for path in paths if state and path.metre is state.metre]
        if not paths or (paths[1:] and paths[1].cost < paths[0].cost + MARGIN):
            continue
        counts = paths[0].counts
        pairs = zip(words[1:], counts[1:], strict=True)
        onsets = [*(scanner.onset(placed, c.division.onset) for placed, c in pairs), Onset.NONE]
        for (_, word, _), (quantities, _, division), onset in zip(
            words, counts, onsets, strict=True
        ):
            shown = [quantity == LONG for quantity in quantities[: len(division.doubts) - 1]]
            # A last vowel shows its length only where neither position nor elision hides it.
            telling = Onset.VOWEL if division.coda or word.spelling.elided else Onset.CONSONANT
            if onset is telling and division.coda != "m" and quantities[len(shown) :]:
                shown.append(quantities[-1] != SHORT)
            if onset is Onset.NONE and len(quantities) < len(division.doubts):
                continue
            for doubt, yes in (*division.answers, *zip(division.doubts, shown, strict=False)):
                if doubt:
                    yield word.spelling._replace(marks="", places=()), doubt, yes


def fitted(code, seen):
    """Return the weights of a sparse logistic regression. A common word counts by its root."""
    cases = sorted(seen)
    totals = Counter()
    for word, doubt, _ in cases:
        totals[word, doubt] = seen[word, doubt, True] + seen[word, doubt, False]
    columns = DictVectorizer(dtype=np.float32)
    rows = (dict.fromkeys(sorted(contexts(PROSODIES[code], *case[:2])), 1) for case in cases)
    matrix = columns.fit_transform(rows)
    matrix.indices, matrix.indptr = matrix.indices.astype("i4"), matrix.indptr.astype("i4")
    model = LogisticRegression(
        l1_ratio=1, C=1 / PENALTY, solver="liblinear", fit_intercept=False, tol=1e-3, random_state=0
    )
    shares = [seen[case] / totals[case[:2]] ** 0.5 for case in cases]
    model.fit(matrix, [yes for _, _, yes in cases], shares)
    weights = zip(columns.feature_names_, model.coef_[0].round(1).tolist(), strict=True)
    return {context: weight for context, weight in weights if weight}


def learn(code, texts):
    weights = FirstGuess(texts)
    for number in range(1, ROUNDS + 1):
        seen = Counter(answer for text in texts for answer in answers(text, weights))
        weights = fitted(code, seen)
        print(f"{code}, round {number}: {seen.total():,} answers, {len(weights):,} weights")
    return weights


def learnt_from(code):
    """Return the paths in the mirror of the poems from which a language's lexicon is learnt."""
    entry = tomllib.loads(SOURCES.read_text("utf-8"))[code]
    found = [sorted((MIRROR / entry["repository"]).glob(pattern)) for pattern in entry["files"]]
    if not all(found):
        raise SystemExit(f"Some of the poems are not under {MIRROR}. Set WORKBENCH_SHARED.")
    return [path for paths in found for path in paths]


def write(code, weights):
    rows = defaultdict(list)
    for context, weight in sorted(weights.items(), key=lambda pair: pair[::-1]):
        rows[weight].append(context)
    table = "".join("\t".join([str(w), *row]) + "\n" for w, row in rows.items()).encode()
    (TABLES / f"{code}.tsv").write_bytes(table)
    sources = tomlkit.parse(SOURCES.read_text("utf-8"))
    sources[code]["sha256"] = sha256(table).hexdigest()
    SOURCES.write_text(tomlkit.dumps(sources), "utf-8")


if __name__ == "__main__":
    gc.disable()  # millions of small tuples are alive at once, and none is in a cycle
    for code in sys.argv[1:] or PROSODIES:
        write(code, learn(code, [read_file(path, code)[0] for path in learnt_from(code)]))
