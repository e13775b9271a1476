"""Each kind of item against a naive count, and what a held-out work must not decide."""

from collections import Counter
from dataclasses import fields, replace
from math import ceil

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.generated import make, words
from tests.samples.naive import sample_curves
from tests.texts.making import one, tei
from workbench.analysis.authorship.candidates import Candidates
from workbench.analysis.features.blocks import Blocks
from workbench.analysis.features.corpus import Corpus, TokenText
from workbench.analysis.features.fold_vocabularies import Tally, fold_features
from workbench.analysis.features.items import trigrams
from workbench.analysis.features.spec import TRIGRAMS, Family, Kind
from workbench.analysis.features.vectoriser import ItemCounts, Vectoriser
from workbench.analysis.features.windows import Windows
from workbench.analysis.prepared_corpus import PreparedCorpus, Setting
from workbench.analysis.protocol.projection import project
from workbench.analysis.protocol.separation import separate
from workbench.analysis.references.references import References
from workbench.analysis.samples.curves import Trial
from workbench.analysis.seams.axes import AxisKind
from workbench.analysis.seams.scanner import Scanner, TrainingSet
from workbench.errors import InputError, attempt

WORD = st.text("abc", min_size=1, max_size=4)
TEXTS = st.lists(st.lists(WORD, min_size=1, max_size=25), min_size=1, max_size=3)


def numbered(values):
    types = sorted(set(values))
    return types, np.array([types.index(value) for value in values], np.int32)


def corpus_of(texts, exclude=(), layers=None, works=None):
    """`layers` gives a text's layers, by name, from its words."""

    def made(id, own):
        given = {name: numbered(each) for name, each in (layers(own) if layers else {}).items()}
        return replace(TokenText.from_words(id, own, (works or {}).get(id)), layer=given.get)

    return Corpus((made(id, own) for id, own in texts.items()), exclude)


def counted(corpus, family, text, size=None):
    """A counter for each block."""
    vectoriser = Vectoriser.of(corpus, family, [text])
    assert list(vectoriser.names) == sorted(vectoriser.names)
    rows = (vectoriser.stream.blocks([text], size) @ vectoriser.of_type).toarray()
    return [+Counter(dict(zip(vectoriser.names, row.tolist(), strict=True))) for row in rows]


def runs(sequence, n):
    return [sequence[i : i + n] for i in range(len(sequence) - n + 1)]


@given(TEXTS, st.integers(1, 8), st.sets(WORD, max_size=2))
def test_word_and_character_ngrams_and_endings_equal_a_naive_count(texts, n, exclude):
    corpus = corpus_of({str(i): own for i, own in enumerate(texts)}, exclude)
    for place, own in enumerate(texts):
        line = "".join(f"_{'X' if word in exclude else word}" for word in own) + "_"
        characters = runs(line, n) if n > 1 else line[:-1].replace("_X", "")
        truths = {
            Kind.WORDS: [" ".join(run) for run in runs(own, n) if exclude.isdisjoint(run)],
            Kind.CHARACTERS: [run for run in characters if "X" not in run],
            Kind.ENDINGS: [word[-n:] for word in own if len(word) > n and word not in exclude],
        }
        for kind, truth in truths.items():
            assert counted(corpus, Family("f", kind, 9, n), str(place)) == [Counter(truth)]


@given(TEXTS, st.integers(1, 4))
def test_runs_of_punctuation_equal_a_naive_count(texts, n):
    def marks(own):
        return {"punctuation": [w[1:].translate(str.maketrans("abc", ",.;")) for w in own]}

    corpus = corpus_of({str(i): own for i, own in enumerate(texts)}, layers=marks)
    for place, own in enumerate(texts):
        truth = Counter(runs("".join(marks(own)["punctuation"]), n))
        assert counted(corpus, Family("f", Kind.PUNCTUATION, 9, n), str(place)) == [truth]


def test_a_pair_belongs_to_the_block_in_which_it_starts_and_a_list_keeps_its_own():
    corpus, pairs = corpus_of({"t": list("ababc"), "u": list("ca")}), Family("f", Kind.WORDS, 9, 2)
    assert counted(corpus, pairs, "t", 2) == [{"a b": 1, "b a": 1}, {"a b": 1, "b c": 1}]
    assert counted(corpus, replace(pairs, listed=("a b", "c c")), "t") == [{"a b": 2}]


def read(folder, content, family, name="a.txt", language="en"):
    (found,) = counted(one(folder, content, "", language, name).prepared.corpus, family, "a")
    return found


def test_punctuation_is_counted_whatever_the_typesetter_chose(tmp_path):
    family = Family("f", Kind.PUNCTUATION, 9)
    curly = read(tmp_path, "So “no”, he said—well… don’t [sic].", family)
    assert curly == read(tmp_path, 'So "no", he said--well. . . don\'t _sic_.', family)
    assert curly == {'"': 2, ",": 1, "—": 1, "…": 1, "'": 1, ".": 1}


def test_names_are_told_by_their_capitals_inside_a_sentence(tmp_path):
    family = Family("f", Kind.WORDS, 9, proper_names=False)
    text = "Emma came. The wind blew, and I saw Emma in the rain.\nRain fell on Bath"
    found = read(tmp_path, text, family)
    assert (found["emma"], found["bath"], found["the"], found["i"], found["rain"]) == (
        0,
        0,
        2,
        1,
        2,
    )
    for content, language in ((text.lower(), "en"), ("Der Wind und Emma.", "de")):
        with pytest.raises(InputError, match=r"capitals do not tell.*`exclude`"):
            read(tmp_path, content, family, language=language)


def test_lemmas_and_tags_follow_their_words_through_cutting_and_the_cache(tmp_path):
    tagged = zip(
        ["Vidi", "uiros", "vident", "uir"], ["video", "vir", "uideo", "vir"], "VNVN", strict=True
    )
    body = " ".join(f'<w lemma="{lemma}" pos="{pos}">{w}</w>' for w, lemma, pos in tagged)
    lemmas, tags = Family("f", Kind.WORDS, 9, layer="lemma"), Family("f", Kind.WORDS, 9, 2, "pos")
    for _ in ("read", "recalled"):
        assert read(tmp_path, tei(body), lemmas, "a.xml", "la") == {"uideo": 2, "uir": 2}
    cut = one(tmp_path, tei(body), "tokens = [1, 4]", "la", "a.xml").prepared.corpus
    assert counted(cut, tags, "a") == [{"n v": 1, "v n": 1}]
    with pytest.raises(InputError, match="no lemma layer in a"):
        read(tmp_path, tei(f"{body} sine nota"), lemmas, "a.xml", "la")


def naive_vocabulary(counters, family):
    needed = ceil(family.culling * len(counters) / 100)
    total, found = sum(counters, Counter()), Counter(item for own in counters for item in own)
    kept = (item for item in total if found[item] >= needed)
    return sorted(kept, key=lambda item: (-total[item], item))[: family.size]


@given(
    st.integers(0, 999),
    st.sampled_from([Kind.WORDS, Kind.CHARACTERS]),
    st.integers(1, 3),
    st.sampled_from([2, 10, 5000]),
    st.sampled_from([0, 30, 60, 100]),
)
def test_a_held_out_work_has_no_say_in_its_folds_vocabulary(seed, kind, n, size, culling):
    texts = {f"t{i}": words(60 * (1 + i % 2), seed, i, own=(i // 2, 1.5)) for i in range(7)}
    works = {text: f"w{i // 2}" for i, text in enumerate(texts)}
    corpus, family = corpus_of(texts, works=works), Family("f", kind, size, n, culling=culling)
    blocks = Blocks(tuple(texts), tuple(works.values()), np.array([1, 2] * 4)[:7], 60)
    vectoriser = Vectoriser.of(corpus, family, texts)
    counts = blocks.counts(vectoriser.stream)
    refitted = Tally(counts, vectoriser).features(blocks, np.arange(counts.shape[0]))
    candidates = Candidates(
        References.labelled(corpus, {text: "ab"[i % 2] for i, text in enumerate(texts)})
    )
    for fold, work in enumerate(dict.fromkeys(works.values())):
        # A corpus that has never seen the work is the truth.
        rest = corpus_of({text: own for text, own in texts.items() if works[text] != work})
        truth = naive_vocabulary([counted(rest, family, text)[0] for text in rest.tokens], family)
        for features in (fold_features(blocks, ItemCounts(counts, vectoriser)), refitted):
            chosen = features.columns[features.chosen[fold]]
            assert [vectoriser.names[column] for column in chosen] == sorted(truth)
        if truth:
            columns = candidates.fold({work}, family).columns
            assert [vectoriser.names[column] for column in columns] == truth


MADE = make(works=3, length=720, author=0.15)
COMMON = [word for word, _ in Counter(MADE.texts["ann-1"]).most_common(40)]
CHANGES = {
    "name": ["f", "g"],
    "items": [Kind.WORDS, Kind.CHARACTERS, Kind.ENDINGS, Kind.PUNCTUATION],
    "size": [40, 5],
    "n": [1, 2],
    "layer": ["form", "lemma"],
    "culling": [0, 100],
    "listed": [None, tuple(sorted(COMMON[10:]))],
    "proper_names": [True, False],
    "problem": [None, InputError("f", "its list is missing", "Put it back.")],
    "lemmatiser": ["", "a dictionary"],
}


def layers(own):
    return {
        "lemma": [word[:2] for word in own],
        "dictionary lemma": [word[:3] for word in own],
        "punctuation": [{"a": ",", "o": ".", "i": ";"}.get(word[-1], "") for word in own],
        "proper names": ["name" if word in COMMON[::3] else "" for word in own],
    }


def fresh_corpus():
    corpus = corpus_of(MADE.texts, layers=layers)
    return (
        (prepared := PreparedCorpus(corpus)),
        Scanner(prepared),
        Candidates(References.labelled(corpus, LABELS)),
    )


LABELS = MADE.sheet["author"]


def results(tools, family):
    prepared, scanner, candidates = tools
    setting = Setting(350, permutations=19, families=(family,))
    known = scanner.without(TrainingSet(tuple(LABELS), LABELS, ("ann", "bob")), {"ann-1"})

    def curve(axis):
        reference = replace(known, family=family if axis == "contrast" else None)
        return scanner.scan(
            reference, ["ann-1"], AxisKind(axis), [family], Windows(350)
        ).lean.tolist()

    def separation():
        found = separate(prepared, "author", LABELS, setting)
        return found.mean.values.tolist(), {n: f.markers for n, f in found.families.items()}

    analyses = (
        separation,
        lambda: project(prepared, LABELS, ["bob-1"], LABELS, setting).texts,
        lambda: sample_curves(candidates, "ann-1", Trial(family=family)).votes.tolist(),
        lambda: curve("lean"),
        lambda: curve("contrast"),
    )
    return [attempt(analysis) for analysis in analyses]


def test_every_field_of_a_specification_is_put_to_the_test():
    assert list(CHANGES) == [field.name for field in fields(Family)]


@pytest.mark.parametrize("field", CHANGES)
def test_changing_any_one_field_changes_the_warm_result(field):
    tools, first = fresh_corpus(), Family(**{key: values[0] for key, values in CHANGES.items()})
    first = replace(first, layer="lemma") if field == "lemmatiser" else first
    changed = replace(first, **{field: CHANGES[field][1]})
    before, warm = results(tools, first), results(tools, changed)
    assert before != warm == results(fresh_corpus(), changed)


@given(st.lists(st.sampled_from([(k, v) for k in CHANGES for v in CHANGES[k]]), max_size=4))
def test_warm_results_equal_cold_ones_after_any_changes(changes):
    tools, family = fresh_corpus(), Family(**{key: values[0] for key, values in CHANGES.items()})
    for key, value in changes:
        results(tools, family)
        family = replace(family, **{key: value})
    assert results(tools, family) == results(fresh_corpus(), family)


def test_a_rate_of_words_is_over_the_tokens_and_of_characters_over_the_items():
    corpus = corpus_of({"t": ["ab", "ab", "c", "d"]}, exclude=["d"])
    for family, name, rate in (
        (Family("f", Kind.WORDS, 9), "ab", 2 / 4),
        (Family("f", Kind.CHARACTERS, 9, 2), "ab", 2 / 8),
    ):
        own = Vectoriser.of(corpus, family, ["t"])
        assert own.rates(own.stream.blocks(["t"]), np.array([own.names.index(name)])) == rate


@given(st.lists(st.text(min_size=1, max_size=6), min_size=1, max_size=8, unique=True))
def test_trigrams_of_any_letters_are_those_of_each_word(forms):
    corpus = Corpus([TokenText.from_words("a", forms)])
    vectoriser = Vectoriser.of(corpus, TRIGRAMS, ["a"])
    assert vectoriser.names == sorted({each for word in forms for each in trigrams(word)})
    for word, row in zip(forms, vectoriser.of_type.toarray(), strict=True):
        assert row.tolist() == [trigrams(word).count(name) for name in vectoriser.names]
