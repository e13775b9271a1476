"""Claims whose truth is known: is it by X, and which of these wrote it?

    python -m benchmarks.authorship claims outsiders pan speed
    python -m benchmarks.authorship tuning    # the authors on whom the constants were chosen

The constants were chosen on every other author of the novels, in alphabetical order. The figures
are for the rest. No text in question, nor its work, is among the known works.
"""

import shutil
import sys
import tempfile
from collections import Counter
from pathlib import Path

import numpy as np
from sklearn.metrics import roc_auc_score

from benchmarks.common import MIRROR, empty_cache, timed
from benchmarks.hands import LANGUAGES, library_of, novels
from benchmarks.impostors import looped_impostors
from workbench.analysis.authorship.authentication import Authenticator
from workbench.analysis.authorship.choice import choose
from workbench.analysis.authorship.impostors import Impostors, draws, rounds_won
from workbench.analysis.calibration.ratios import cllr
from workbench.analysis.features.corpus import Corpus, TokenText
from workbench.analysis.features.spec import WORDS
from workbench.analysis.features.vectoriser import Vectoriser
from workbench.analysis.references.references import References
from workbench.questions.authorship.presentation.json import claim_json
from workbench.questions.authorship.question import AUTHENTICATE
from workbench.questions.authorship.request import ClaimRequest
from workbench.questions.runner import Runner
from workbench.study.labels.sheets import write_sheet
from workbench.study.starting import create_study
from workbench.study.store.cache import cache_folder
from workbench.study.study import Study

PAN = {"du_essays": "nl", "en_essays": "en", "gr_articles": "el", "sp_articles": "es"}
SIZES = 500, 2000, 5000
PASSAGES = 5  # of each work in question, at each size


def questions(library, turn, rng, absent):
    """Two works of each author are known, and passages of a third are in question.

    The `absent` authors have no known work at all, as the author of a forgery has none.
    """
    corpus, texts, labels, asked = library.corpus, [], {}, {}
    for author in library.authors:
        works = library.long(2 * SIZES[-1], author)
        works = works[turn % max(len(works), 1) :] + works[: turn % max(len(works), 1)]
        tried, known = (works[:1], works[1:3]) if len(works) > 2 else ([], works)
        for text in known if author not in absent else ():
            texts.append(TokenText(text, corpus.types, corpus.tokens[text], text))
            labels[text] = author
        for text, size, n in ((t, s, n) for t in tried for s in SIZES for n in range(PASSAGES)):
            passage = library.stretch(rng, text, size)
            texts.append(TokenText(name := f"{text} {size} {n}", corpus.types, passage, text))
            asked[name] = author, size
    return Authenticator(References.labelled(Corpus(texts), labels)), asked


def rounds(library, turns=4):
    rng = np.random.default_rng(0)
    for turn in range(turns):
        absent = library.authors[turn % 4 :: 4]
        yield *questions(library, turn, rng, absent), absent, rng


def tried_claims(library, turns=4):
    """For each size, a row for each claim: whether it is true, its score and ratio, whether it got
    a yes and a no, General Impostors' score, and the two error rates that the study foretold."""
    found = {size: [] for size in SIZES}
    for authenticator, asked, _, rng in rounds(library, turns):
        impostors = Impostors(authenticator.corpus, WORDS, 0)
        pairs = [author for author, own in authenticator.references.canons.items() if len(own) == 2]
        for text, (author, size) in asked.items():
            others = rng.choice([each for each in pairs if each != author], 2, replace=False)
            for claimed in [*others.tolist(), *({author} & set(pairs))]:
                claim = authenticator.judge(prepared := authenticator.claim(text, claimed))
                row = claimed == author, claim.score, claim.log10_lr or 0
                said = claim.trials and claim.trials.rates
                second = impostors.score(prepared)
                told = (said.wrong_yes.share, said.wrong_no.share) if said else (np.nan, np.nan)
                found[size].append(
                    (*row, claim.answer == "yes", claim.answer == "no", second, *told)
                )
    return found


def _mean(figures):
    """The mean of those figures that there are, or NaN if there are none."""
    return np.nan if np.isnan(figures).all() else np.nanmean(figures)


def claims_in(name, library):
    for size, rows in tried_claims(library).items():
        same, scores, ratios, yes, no, second, *told = np.array(rows).T
        same, sure = same > 0, yes + no
        print(
            f"{name}, {size:,} words, {same.sum()} true and {(~same).sum()} false claims: "
            f"AUC {roc_auc_score(same, scores):.3f}, wrong yes {yes[~same].mean():.1%}, wrong no "
            f"{no[same].mean():.1%}, answered {(sure[same].mean() + sure[~same].mean()) / 2:.1%} "
            f"(true {sure[same].mean():.0%}), Cllr {cllr(ratios, same, np.ones(len(same))):.2f}; "
            f"General Impostors AUC {roc_auc_score(same, second):.3f}; the study's own trials "
            f"foretold {_mean(told[0]):.1%} and {_mean(told[1]):.1%}"
        )


def outsiders_in(name, library):
    found = {(size, there): Counter() for size in SIZES for there in (True, False)}
    for authenticator, asked, absent, _ in rounds(library, 4):
        for text, (author, size) in asked.items():
            if int(text[-1]) >= (3 if author in absent else 1):  # each takes a claim a candidate
                continue
            claims = [
                authenticator.authenticate(text, each) for each in authenticator.references.canons
            ]
            answer = (choice := choose(claims)).named or choice.outcome.value
            kind = (
                "right" if answer == author else answer if answer in ("none", "unsure") else "wrong"
            )
            found[size, author not in absent][kind] += 1
    for (size, there), tally in found.items():
        shares = ", ".join(f"{kind} {n / tally.total():.1%}" for kind, n in sorted(tally.items()))
        print(
            f"{name}, {size:,} words, author {'there' if there else 'absent'} ({tally.total()}): "
            f"{shares}"
        )


def libraries():
    yield "English novels", novels(1)
    yield "German plays", library_of(*LANGUAGES["German plays"])
    latin = library_of(*LANGUAGES["Latin"])
    labels = {text: name for text, name in latin.labels.items() if name in LATIN_PROSE}
    yield "Latin prose", type(latin)(latin.corpus, labels)


# Perseus's groups of prose whose author is not in doubt. Seneca's is that of the dialogues.
LATIN_PROSE = [
    "phi0448",
    "phi0474",
    "phi0588",
    "phi0631",
    "phi0845",
    "phi0860",
    "phi0914",
    "phi1002",
    "phi1014",
    "phi1038",
    "phi1056",
    "phi1212",
    "phi1242",
    "phi1254",
    "phi1318",
    "phi1348",
    "phi1351",
    "stoa0023",
    "stoa0203",
    "stoa0255",
    "stoa0275",
]


def claims():
    for name, library in libraries():
        claims_in(name, library)


def outsiders():
    for name, library in libraries():
        outsiders_in(name, library)


def pan_study(root, code, folder):
    """Each problem's known texts are one author's, and its unknown text is claimed for that one."""
    paths = {f"{path.parent.name}-{path.stem}": path for path in sorted(root.glob("*/*.txt"))}
    entries = "".join(f"[[text]]\nid = '{id}'\npath = '{path}'\n" for id, path in paths.items())
    Path(folder, "study.toml").write_text(f"language = '{code}'\n{entries}")
    sheet = {"author": {}, "claimed": {}}
    for id, path in paths.items():
        sheet["claimed" if path.stem == "unknown" else "author"][id] = path.parent.name
    write_sheet(Path(folder), sheet, list(paths))
    return Study(Path(folder)).load().snapshot


def weigh(snapshot, claims):
    return Runner(snapshot).ask_each(AUTHENTICATE, [ClaimRequest(*c) for c in claims.items()])


def pan():
    areas = []
    for name, code in PAN.items():
        (root,) = MIRROR.glob(f"mikekestemont/ruzicka/*/data/2014/{name}/train")
        truth = dict(
            map(str.split, (root / "truth.txt").read_text("utf-8-sig").strip().split("\n"))
        )
        with tempfile.TemporaryDirectory() as scratch:
            snapshot = pan_study(root, code, scratch)
        found = weigh(snapshot, snapshot.labels.analyst["claimed"])
        same = np.array([truth[each.claim.author] == "Y" for each in found])
        yes, no = (np.array([each.claim.answer == a for each in found]) for a in ("yes", "no"))
        areas.append(roc_auc_score(same, [each.claim.score for each in found]))
        print(
            f"PAN 2014, {name}, {len(found)} problems: AUC {areas[-1]:.3f}, wrong yes "
            f"{yes[~same].mean():.1%}, wrong no {no[same].mean():.1%}, answered "
            f"{(yes | no).mean():.0%}; General Impostors AUC "
            f"{roc_auc_score(same, [each.impostors for each in found]):.3f}"
        )
    print(f"PAN 2014: mean AUC {np.mean(areas):.3f}")


def speed():
    with tempfile.TemporaryDirectory() as scratch:
        empty_cache(scratch)
        create_study("novels", folder := Path(scratch, "novels"))

        def seconds(claims):
            # Tokens stay cached, but no call may find the results of the last.
            shutil.rmtree(cache_folder() / "results", ignore_errors=True)
            snapshot = Study(folder).load().snapshot
            return timed(lambda: [claim_json(each) for each in weigh(snapshot, claims)])[0]

        snapshot = Study(folder).load().snapshot
        corpus, labels = snapshot.corpus, snapshot.labels.analyst["author"]
        texts, authors = list(corpus.tokens), sorted(set(labels.values()))
        kinds = {
            "each for its own author": {text: labels.get(text, authors[0]) for text in texts},
            "all for one author": dict.fromkeys(texts, authors[0]),
            "each for another author": {
                t: authors[7 * i % len(authors)] for i, t in enumerate(texts)
            },
        }
        one = min(seconds({texts[-1]: labels[texts[-1]]}) for _ in range(2))
        for name, claims in kinds.items():
            many = seconds(claims)
            print(
                f"{len(claims)} claims, {name}: {many:.1f} s, {many / one:.1f} times one "
                f"({one:.1f} s)"
            )
    counter, counts = Vectoriser.of(corpus, WORDS, texts), corpus.blocks(texts)
    rates = counter.rates(counts, counter.vocabulary(counts))
    drawn = draws(0, rates.shape[1], len(rates) - 3)
    cases = [(rates[i], rates[1:3], rates[3:], drawn) for i in (0, 1, 50)] * 5
    (slow, theirs), (fast, ours) = (
        timed(lambda each=each: [each(*case) for case in cases])
        for each in (looped_impostors, rounds_won)
    )
    assert ours == theirs
    print(f"General Impostors: {slow / fast:.0f} times faster than a loop over rounds and texts")


def tuning():
    claims_in("Tuning novels", novels(0))
    outsiders_in("Tuning novels", novels(0))


if __name__ == "__main__":
    for each in sys.argv[1:] or ("claims", "outsiders", "pan", "speed"):
        globals()[each]()
